//! The calls of one function, with what the IR says of whether each returns.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::analysis::model::{
    Definition, Departure, Effect, FunctionId, Linker, Program, Resolved, effect,
};
use crate::ir::syntax::{Attributes, Symbols};
use crate::ir::{Block, BlockId, Body, Callee, Instruction, Kind, Module, Terminator};

/// How many functions that never return are followed, to see how the last one leaves.
const DEEPEST: usize = 4;

#[derive(Debug)]
pub(super) struct Call {
    pub block: BlockId,
    pub instruction: usize,
    pub handler: Handler,
    pub is_indirect: bool,
    /// Those that have counts.
    pub callees: Resolved,
    /// What it does if it enters no function that has counts.
    pub behaviour: Behaviour,
    /// Whomever it enters.
    pub never_returns: bool,
    pub may_unwind: bool,
}

/// Which exceptions take an unwind edge from a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Handler {
    None,
    /// The unwinder skips a landing pad that has no cleanup and no clause for the type.
    SomeTypes,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Behaviour {
    /// It is taken to return, unless the profile shows otherwise.
    Returns {
        may_call_back: bool,
        may_exit: bool,
    },
    Leaves(Departure),
    MayExit,
    SetsJump,
    Forks,
    /// Takes the address of a coroutine's part that destroys it, for the next call.
    DestroysCoroutine,
    /// The coroutine that it resumes may return in this one's place.
    TransfersCoroutine,
    /// Once a coroutine has been resumed, it returns from here.
    EndsCoroutine,
}

/// Reads each function's calls once, when they are first wanted.
pub(super) struct CallIndex<'a> {
    pub program: &'a Program,
    pub linker: Linker<'a>,
    symbols: RefCell<HashMap<*const Module, Rc<Symbols<'a>>>>,
    calls: RefCell<HashMap<FunctionId, Rc<[Call]>>>,
    departures: RefCell<HashMap<FunctionId, Option<Departure>>>,
}

impl<'a> CallIndex<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            linker: Linker::new(program),
            symbols: RefCell::default(),
            calls: RefCell::default(),
            departures: RefCell::default(),
        }
    }

    /// In the order of the IR.
    pub fn calls(&self, id: FunctionId) -> Rc<[Call]> {
        let read = || {
            let Some((definition, body)) = self.program.functions[id].code() else {
                return Rc::from([]);
            };
            let symbols = self.symbols(definition);
            let blocks = body.blocks.keys();
            (blocks.flat_map(|block| self.read_block(definition, &symbols, body, block))).collect()
        };
        Rc::clone(self.calls.borrow_mut().entry(id).or_insert_with(read))
    }

    pub fn symbols(&self, definition: &'a Definition) -> Rc<Symbols<'a>> {
        let mut symbols = self.symbols.borrow_mut();
        let entry = symbols.entry(Arc::as_ptr(&definition.module));
        Rc::clone(entry.or_insert_with(|| Symbols::new(&definition.module).into()))
    }

    fn read_block(
        &self,
        definition: &Definition,
        symbols: &Symbols,
        body: &Body,
        position: BlockId,
    ) -> Vec<Call> {
        let block = &body.blocks[position];
        let mut calls: Vec<Call> = Vec::new();
        for instruction in block.instructions.clone() {
            let call = &body.instructions[instruction];
            let Kind::Call(callee) = call.kind else {
                continue;
            };
            let is_invoke =
                block.terminator == Terminator::Invoke && instruction + 1 == block.instructions.end;
            let name = symbol(&definition.module, callee);
            if matches!(callee, Callee::Intrinsic(_)) && !is_invoke && !is_of_note(name) {
                continue;
            }
            let attributes = symbols.call_attributes(call);
            let mut callees = match callee {
                Callee::Direct(name) => self.linker.resolve(definition, name),
                _ => Resolved::default(),
            };
            let departure = self.departure_of(&callees);
            (callees.functions).retain(|&it| self.program.functions[it].cfg().is_some());
            callees.is_sure &= !callees.functions.is_empty();
            calls.push(Call {
                block: position,
                instruction,
                handler: match is_invoke {
                    true => handler(&definition.module, body, block.successors[1]),
                    false => Handler::None,
                },
                // The wrapper of `await_suspend` is an argument of its intrinsic.
                is_indirect: callee == Callee::Indirect || name.starts_with("llvm.coro.await."),
                callees,
                behaviour: match departure {
                    Some(departure) => Behaviour::Leaves(departure),
                    None => behaviour(&definition.module, call, name, attributes),
                },
                never_returns: attributes.contains(Attributes::NORETURN) || departure.is_some(),
                may_unwind: !attributes.contains(Attributes::NOUNWIND),
            });
        }
        let is_cut_short = calls.iter().any(|it| it.never_returns);
        if block.terminator == Terminator::Unreachable
            && let Some(last) = calls.last_mut().filter(|_| !is_cut_short)
        {
            last.never_returns = true;
        }
        for call in &mut calls {
            if call.never_returns && !matches!(call.behaviour, Behaviour::Leaves(_)) {
                call.behaviour = Behaviour::Leaves(Departure::Unknown);
            }
        }
        calls
    }

    /// How it leaves, if it has no counts and cannot return. A contextual build gives no counters
    /// to such a function.
    pub fn departure_of(&self, callees: &Resolved) -> Option<Departure> {
        let &[id] = &callees.functions[..] else {
            return None;
        };
        let function = &self.program.functions[id];
        (function.cfg().is_none()).then(|| self.departure(id, 0))?
    }

    /// Whether some function has no counts, ends in `longjmp`, and is named other than by a call.
    pub fn has_hidden_jump(&self) -> bool {
        let jumps = Some(Effect::Leaves(Departure::Jump));
        let mut declared = self.linker.modules.iter().flat_map(|it| &it.declarations);
        declared.any(|it| effect(&it.name) == jumps)
            && self.program.functions.iter().any(|(id, function)| {
                function.cfg().is_none()
                    && self.departure(id, 0) == Some(Departure::Jump)
                    && self.linker.is_address_taken(id)
            })
    }

    fn departure(&self, id: FunctionId, depth: usize) -> Option<Departure> {
        if let Some(&known) = self.departures.borrow().get(&id) {
            return known;
        }
        let (definition, body) = self.program.functions[id].code()?;
        let module = &definition.module;
        let returns = |block: &Block| module.opcode(body.terminator_of(block)) == "ret";
        let of_call = |call: &Instruction| {
            let Kind::Call(callee @ Callee::Direct(name)) = call.kind else {
                return None;
            };
            match (
                effect(symbol(module, callee)),
                &self.linker.resolve(definition, name).functions[..],
            ) {
                (Some(Effect::Leaves(departure)), _) => Some(departure),
                (_, &[next]) if depth < DEEPEST => self.departure(next, depth + 1),
                _ => None,
            }
        };
        let found = (!body.blocks.values().any(returns)).then(|| {
            let ways = body.instructions.iter().filter_map(of_call);
            let way = ways.reduce(|a, b| if a == b { a } else { Departure::Unknown });
            way.unwrap_or(Departure::Unknown)
        });
        self.departures.borrow_mut().insert(id, found);
        found
    }
}

fn handler(module: &Module, body: &Body, pad: BlockId) -> Handler {
    let mut instructions = body.instructions_of(&body.blocks[pad]).iter();
    let Some(landing) = instructions.find(|it| module.opcode(it) == "landingpad") else {
        return Handler::All;
    };
    match module.catches_all(landing) {
        true => Handler::All,
        false => Handler::SomeTypes,
    }
}

/// Without its `@`. Empty if the call has none.
pub(crate) fn symbol(module: &Module, callee: Callee) -> &str {
    match callee {
        Callee::Direct(name) | Callee::Intrinsic(name) => &module.slice(name)[1..],
        Callee::Indirect | Callee::Other => "",
    }
}

/// Whether an intrinsic may do anything but return.
pub(super) fn is_of_note(intrinsic: &str) -> bool {
    let prefixes = [
        "llvm.coro.await.",
        "llvm.coro.subfn.",
        "llvm.coro.end",
        "llvm.eh.sjlj.",
    ];
    intrinsic.ends_with("trap") || prefixes.iter().any(|it| intrinsic.starts_with(it))
}

pub(super) fn behaviour(
    module: &Module,
    call: &Instruction,
    name: &str,
    attributes: Attributes,
) -> Behaviour {
    let arguments = || module.argument_values(call);
    match (effect(name), name) {
        (Some(Effect::Leaves(departure)), _) => Behaviour::Leaves(departure),
        (Some(Effect::EndsThread), _) => Behaviour::Leaves(Departure::Exit),
        (Some(Effect::MayExit), _) => Behaviour::MayExit,
        (Some(Effect::ExitsOnStatus), _) if arguments().first() != Some(&"0") => Behaviour::MayExit,
        (Some(Effect::SetsJump), _) => Behaviour::SetsJump,
        (Some(Effect::Forks), _) if module.counter_guarantees().is_fork_safe => Behaviour::Forks,
        (_, "llvm.coro.subfn.addr") if arguments().last() == Some(&"1") => {
            Behaviour::DestroysCoroutine
        }
        (_, "llvm.coro.await.suspend.handle") => Behaviour::TransfersCoroutine,
        (_, "llvm.coro.end") => Behaviour::EndsCoroutine,
        (None, _) if attributes.contains(Attributes::RETURNS_TWICE) => Behaviour::SetsJump,
        (effect, _) => {
            let may_exit =
                !attributes.contains(Attributes::WILLRETURN) && !name.starts_with("llvm.");
            let is_leaf = attributes.contains(Attributes::LEAF) && effect != Some(Effect::Sorts);
            Behaviour::Returns {
                may_call_back: may_exit && !is_leaf,
                may_exit,
            }
        }
    }
}

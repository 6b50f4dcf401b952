//! Allocas that are copies of constant memory: a ranking of them, and their removal.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::code::{head, place};
use super::containers::require_text;
use super::focus::Focus;
use super::lookup::Run;
use super::{Error, Workspace};
use crate::analysis::{Bounded, FunctionId, Scope};
use crate::ir::{self, Body, Function, Module};
use crate::profile::Weighting;
use crate::rewrite::forward::{Candidate, Forwarder, Miss};

const LONGEST_INSTRUCTION: usize = 200;
/// A round reads the whole module, and takes one link off each chain of copies.
const MOST_ROUNDS: usize = 64;

/// An alloca that constant memory is copied into.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConstantCopy {
    /// The function's key.
    pub function: String,
    pub name: String,
    /// As the module now writes it: `%table`, or `%3`. Forwarding another can lower the number.
    pub alloca: String,
    /// `@table`, `@table+16` or `%argument`.
    pub source: String,
    /// `None` if the length is not a constant.
    pub bytes: Option<u64>,
    pub executions: Option<Bounded>,
    pub copy: Spot,
    /// `None` if it can be forwarded.
    pub obstacle: Option<Hindrance>,
}

/// Where an instruction is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// The block's index, which forwarding never changes.
    pub block: usize,
    pub label: String,
    /// `file.c:12`.
    pub place: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hindrance {
    /// A clause about the alloca: `its address escapes`.
    pub reason: String,
    pub at: Spot,
    pub instruction: String,
}

/// What was forwarded, as it was before.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forwarded {
    pub function: String,
    pub name: String,
    pub alloca: String,
    pub source: String,
    pub bytes: Option<u64>,
}

#[derive(Debug)]
pub struct AllForwarded {
    pub text: String,
    /// Ranked, and with the allocas' names in the module as it was given.
    pub copies: Vec<ConstantCopy>,
}

#[doc(hidden)]
impl Workspace {
    /// Those that can be forwarded and the near misses, by the bytes that they copied in the run.
    /// A copy with no count ranks as if it had run once. Bitcode is not searched.
    pub fn constant_copies(&self, weighting: Weighting) -> Result<Vec<ConstantCopy>, Error> {
        self.require_ir()?;
        let run = self.run();
        let (mut copies, mut forwarders) = (Vec::new(), HashMap::new());
        for (id, function) in &run.functions {
            let Some(definition) = function
                .definition
                .as_ref()
                .filter(|it| !it.module.is_bitcode())
            else {
                continue;
            };
            let (module, function) = (&*definition.module, definition.function());
            let forwarder = forwarders.entry(Arc::as_ptr(&definition.module));
            let found = forwarder
                .or_insert_with(|| Forwarder::new(module))
                .candidates(function);
            let found = found.map_err(|cause| Error::in_module(module, &cause))?;
            copies.extend(rows(run, id, weighting, module, function, &found)?);
        }
        rank(&mut copies);
        Ok(copies)
    }

    /// Takes the names that [`Self::constant_copies`] gives now. A failure changes nothing.
    pub fn forward(&mut self, function: &str, alloca: &str) -> Result<Forwarded, Error> {
        self.require_ir()?;
        let run = self.run();
        let id = run.find(function)?;
        let name = run.short_name(id);
        let definition = (run.functions[id].definition.as_ref())
            .ok_or_else(|| Error::new(format!("none of the modules defines `{name}`")))?;
        let old = Arc::clone(&definition.module);
        require_text(&old)?;
        let mut forwarder = Forwarder::new(&old);
        let found = forwarder.forward(definition.function(), |it| it.alloca == alloca);
        let found = found.map_err(|cause| Error::in_module(&old, &cause))?;
        let chosen = found
            .into_iter()
            .find(|it| it.alloca == alloca)
            .ok_or_else(|| {
                Error::new(format!(
                    "`{name}` copies no constant memory into an alloca `{alloca}`"
                ))
            })?;
        if let Some(Miss { obstacle, .. }) = chosen.miss {
            return Err(Error::new(format!(
                "`{alloca}` in `{name}` cannot be forwarded: {obstacle}"
            )));
        }
        let forwarded = Forwarded {
            function: run.key(id),
            name: name.to_owned(),
            alloca: chosen.alloca,
            source: chosen.source,
            bytes: chosen.bytes,
        };
        let new = read_again(&old, &forwarder.finish())?;
        self.exchange(&old, new);
        Ok(forwarded)
    }

    /// Forwards all that can be in the only module, and then those that this enables.
    pub fn forward_all(&mut self, weighting: Weighting) -> Result<AllForwarded, Error> {
        let first = self.only_module("rewrite")?;
        let (first, run) = (Arc::clone(first), self.run());
        let (mut module, mut copies) = (Arc::clone(&first), Vec::new());
        let mut open: Vec<Open> = Open::all(run, &first);
        for _ in 0..MOST_ROUNDS {
            let mut forwarder = Forwarder::new(&module);
            let mut changed = Vec::new();
            for mut it in open {
                let function = &module.functions[it.index];
                let found = forwarder.forward(function, |_| true);
                let mut found = found.map_err(|cause| Error::in_module(&module, &cause))?;
                found.retain(|it| it.miss.is_none());
                if !found.is_empty() {
                    it.restore_names(&module, &mut found)?;
                    copies.extend(rows(run, it.id, weighting, &module, function, &found)?);
                    changed.push(it);
                }
            }
            if changed.is_empty() {
                break;
            }
            let text = forwarder.finish();
            (module, open) = (read_again(&module, &text)?, changed);
        }
        rank(&mut copies);
        let text = format!("{}\n", module.slice(module.span).trim_end());
        self.exchange(&first, module);
        Ok(AllForwarded { text, copies })
    }

    fn exchange(&mut self, old: &Arc<Module>, new: Arc<Module>) {
        if let Some(module) = self
            .inputs
            .modules
            .iter_mut()
            .find(|it| Arc::ptr_eq(it, old))
        {
            *module = new;
        }
    }
}

/// A function that the next round may change.
struct Open {
    id: FunctionId,
    index: usize,
    /// The first names of the allocas that are left. Empty before the first change.
    allocas: Vec<String>,
}

impl Open {
    fn all(run: &Run, module: &Module) -> Vec<Self> {
        let open = |(index, function): (usize, &Function)| {
            let id = run.seen_from(module, &function.name)?;
            let allocas = Vec::new();
            Some(Self { id, index, allocas })
        };
        module
            .functions
            .iter()
            .enumerate()
            .filter_map(open)
            .collect()
    }

    /// Undoes the renumbering of earlier rounds.
    fn restore_names(&mut self, module: &Module, forwarded: &mut [Candidate]) -> Result<(), Error> {
        if self.allocas.is_empty() {
            let instructions = body(module, &module.functions[self.index])?
                .instructions
                .iter();
            let allocas = instructions.filter(|it| module.opcode(it) == "alloca");
            let name = |it| module.result(it).map_or("", |it| it.text).to_owned();
            self.allocas = allocas.map(name).collect();
        }
        for candidate in forwarded.iter_mut() {
            candidate
                .alloca
                .clone_from(&self.allocas[candidate.position]);
        }
        let gone: HashSet<usize> = forwarded.iter().map(|it| it.position).collect();
        let mut positions = 0..;
        (self.allocas).retain(|_| positions.next().is_some_and(|it| !gone.contains(&it)));
        Ok(())
    }
}

fn body<'a>(module: &Module, function: &'a Function) -> Result<&'a Body, Error> {
    (module.body(function)).map_err(|cause| Error::in_module(module, cause))
}

fn read_again(old: &Module, text: &str) -> Result<Arc<Module>, Error> {
    let read = ir::read_modules(&old.file, text);
    let modules = read.map_err(|cause| Error::at_line(&old.file, text, &cause))?;
    match <[Module; 1]>::try_from(modules) {
        Ok([new]) if new.functions.len() == old.functions.len() => Ok(Arc::new(new)),
        _ => Err(Error::new(format!(
            "{}: the rewritten text is not one module",
            old.file
        ))),
    }
}

/// `module` may be a rewritten form of the run's: the blocks are the same.
fn rows(
    run: &Run,
    id: FunctionId,
    weighting: Weighting,
    module: &Module,
    function: &Function,
    candidates: &[Candidate],
) -> Result<Vec<ConstantCopy>, Error> {
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    let body = body(module, function)?;
    let focus = Focus::new(run, id, Scope::Whole, weighting);
    let spot = |instruction: usize| {
        let block = (body.blocks).partition_point(|it| it.instructions.end <= instruction);
        let lines = module.source_lines(&body.instructions[instruction]);
        Spot {
            block,
            label: body.blocks[block].label.clone(),
            place: lines.last().map(place),
        }
    };
    let hindrance = |miss: Miss| Hindrance {
        reason: miss.obstacle.to_string(),
        at: spot(miss.instruction),
        instruction: head(
            module.slice(body.instructions[miss.instruction].code()),
            LONGEST_INSTRUCTION,
        ),
    };
    let row = |candidate: &Candidate| {
        let copy = spot(candidate.copy);
        ConstantCopy {
            function: run.key(id),
            name: run.short_name(id).to_owned(),
            alloca: candidate.alloca.clone(),
            source: candidate.source.clone(),
            bytes: candidate.bytes,
            executions: focus.counts.as_ref().and_then(|it| it.block(copy.block)),
            copy,
            obstacle: candidate.miss.map(hindrance),
        }
    };
    Ok(candidates.iter().map(row).collect())
}

fn rank(copies: &mut [ConstantCopy]) {
    copies.sort_by_key(|it| {
        let [bytes, times] =
            [it.bytes, it.executions.map(|it| it.count)].map(|it| u128::from(it.unwrap_or(1)));
        Reverse((bytes * times, bytes))
    });
}

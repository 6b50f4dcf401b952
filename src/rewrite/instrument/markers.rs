//! The calls to `llvm.instrprof.*` in one function.

use std::cell::LazyCell;

use super::funclets;
use crate::ir::{BlockId, Body, Callee, Instruction, Kind, Module, Span};
use crate::pgo::instrumentation::{Placed, ValueKind};
use crate::rewrite::reshape::Reshaper;
use crate::rewrite::splice::{Splice, copied_attachment};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Intrinsic {
    CallSite,
    Increment,
    Step,
    Value,
}

impl Intrinsic {
    pub fn name(self) -> &'static str {
        match self {
            Self::CallSite => "llvm.instrprof.callsite",
            Self::Increment => "llvm.instrprof.increment",
            Self::Step => "llvm.instrprof.increment.step",
            Self::Value => "llvm.instrprof.value.profile",
        }
    }

    pub fn parameters(self) -> &'static str {
        match self {
            Self::CallSite => "ptr, i64, i32, i32, ptr",
            Self::Increment => "ptr, i64, i32, i32",
            Self::Step => "ptr, i64, i32, i32, i64",
            Self::Value => "ptr, i64, i64, i32, i32",
        }
    }
}

/// A value that a marker takes as 64 bits.
struct Operand {
    value: Span,
    /// The opcode and the type that it takes to get there.
    conversion: Option<String>,
}

pub(super) struct Markers<'a> {
    module: &'a Module,
    body: &'a Body,
    placed: &'a Placed,
    /// Each with the instruction that it goes before.
    steps: Vec<(usize, Operand)>,
    call_sites: Option<Vec<(usize, Span)>>,
    /// Also with its kind and its number.
    values: Vec<(usize, ValueKind, usize, Operand)>,
}

impl<'a> Markers<'a> {
    pub fn new(
        module: &'a Module,
        body: &'a Body,
        placed: &'a Placed,
        is_contextual: bool,
    ) -> Self {
        let step = |&select: &usize| {
            let value = module.select_condition(&body.instructions[select])?;
            let conversion = (folded(module.slice(value)).is_none()).then(|| "zext i1".into());
            Some((select, Operand { value, conversion }))
        };
        let mut values = Vec::new();
        for kind in ValueKind::ALL.into_iter().filter(|_| !is_contextual) {
            for (number, &site) in placed.sites.of(kind).iter().enumerate() {
                let operand = profiled_value(module, &body.instructions[site], kind);
                values.extend(operand.map(|operand| (site, kind, number, operand)));
            }
        }
        Self {
            module,
            body,
            placed,
            steps: placed.sites.selects.iter().filter_map(step).collect(),
            call_sites: is_contextual.then(|| call_sites(module, body)),
            values,
        }
    }

    /// The instructions whose marker needs a new value, ascending.
    pub fn conversions(&self) -> Vec<usize> {
        let steps = self.steps.iter().map(|(at, operand)| (*at, operand));
        let all = steps.chain(self.values.iter().map(|(at, .., operand)| (*at, operand)));
        let converted = all.filter(|(_, operand)| operand.conversion.is_some());
        let mut instructions: Vec<usize> = converted.map(|(at, _)| at).collect();
        instructions.sort_unstable();
        instructions
    }

    /// Those that LLVM declares for this function, in its order.
    pub fn intrinsics(&self) -> impl Iterator<Item = Intrinsic> {
        let uses = [
            (Intrinsic::CallSite, self.call_sites.is_some()),
            (
                Intrinsic::Increment,
                !self.placed.instrumented.counters.is_empty(),
            ),
            (Intrinsic::Step, !self.steps.is_empty()),
            (Intrinsic::Value, !self.values.is_empty()),
        ];
        (uses.into_iter()).filter_map(|(intrinsic, is_used)| is_used.then_some(intrinsic))
    }

    /// Writes those that go in the function's own blocks. Returns each node's increments.
    pub fn write(
        &self,
        splice: &mut Splice,
        subject: &str,
        reshaper: &Reshaper,
        change: usize,
    ) -> Vec<Vec<String>> {
        let (instrumented, total) = (&self.placed.instrumented, self.placed.counter_count());
        let call = |intrinsic: Intrinsic, rest: String| {
            let (name, hash) = (intrinsic.name(), self.placed.hash);
            format!("call void @{name}(ptr {subject}, i64 {hash}, {rest})")
        };
        let mut put = |before: usize, code: &str| {
            let instruction = &self.body.instructions[before];
            let location = copied_attachment(self.module, instruction, "!dbg");
            splice.insert(instruction.span.start(), format!("{code}{location}\n  "));
        };
        let widen = |put: &mut dyn FnMut(usize, &str), before, operand: &Operand| {
            let value = reshaper.text(change, operand.value);
            match (&operand.conversion, reshaper.new_value(change, before)) {
                (Some(conversion), Some(name)) => {
                    put(before, &format!("{name} = {conversion} {value} to i64"));
                    name.to_owned()
                }
                _ => folded(&value).map(str::to_owned).unwrap_or(value),
            }
        };

        let mut increments = vec![Vec::new(); instrumented.graph.node_count()];
        for (index, &(node, _)) in instrumented.counters.iter().enumerate().rev() {
            let rest = format!("i32 {total}, i32 {index}");
            increments[node].push(call(Intrinsic::Increment, rest));
        }
        for (block, &node) in &instrumented.nodes {
            for increment in &increments[node] {
                put(self.start_of_work(block), increment);
            }
        }
        for (index, (select, operand)) in (instrumented.counters.len()..).zip(&self.steps) {
            let step = widen(&mut put, *select, operand);
            let rest = format!("i32 {total}, i32 {index}, i64 {step}");
            put(*select, &call(Intrinsic::Step, rest));
        }
        let call_sites = self.call_sites.as_deref().unwrap_or_default();
        for (index, &(site, callee)) in call_sites.iter().enumerate() {
            let (total, callee) = (call_sites.len(), reshaper.text(change, callee));
            let rest = format!("i32 {total}, i32 {index}, ptr {callee}");
            put(site, &call(Intrinsic::CallSite, rest));
        }
        let pads = LazyCell::new(|| funclets::enclosing_pads(self.module, self.body));
        for (site, kind, number, operand) in &self.values {
            let value = widen(&mut put, *site, operand);
            let rest = format!("i64 {value}, i32 {}, i32 {number}", *kind as u32);
            let pad = funclets::pad_of_call(self.module, self.body, *site, &pads);
            let pad =
                pad.map(|it| format!(" [ \"funclet\"(token {}) ]", reshaper.text(change, it)));
            let marker = call(Intrinsic::Value, rest) + &pad.unwrap_or_default();
            put(*site, &marker);
        }
        increments
    }

    /// The first instruction after those that must lead the block, and the entry's fixed allocas.
    fn start_of_work(&self, block: BlockId) -> usize {
        let (module, contents) = (self.module, &self.body.blocks[block]);
        let pad = module.pad(self.body, contents);
        let leads = |instruction: &Instruction| {
            let opcode = module.opcode(instruction);
            instruction.kind == Kind::DebugRecord
                || opcode == "phi"
                || Some(opcode) == pad
                || (block == BlockId::ENTRY && is_preamble(module, instruction))
        };
        let mut all = contents.instructions.clone();
        let first = all.find(|&index| !leads(&self.body.instructions[index]));
        first.unwrap_or(contents.instructions.end - 1)
    }
}

fn is_preamble(module: &Module, instruction: &Instruction) -> bool {
    if let Kind::Call(Callee::Intrinsic(name)) = instruction.kind {
        return module.slice(name) == "@llvm.pseudoprobe";
    }
    let tokens = module.tokens(instruction.code());
    let mut pairs = tokens.clone().zip(tokens.skip(1));
    module.opcode(instruction) == "alloca"
        && !pairs.any(|(first, second)| {
            second.text == "inalloca" || (first.is_integer_type() && second.text.starts_with('%'))
        })
}

/// What a constant condition is as a number.
fn folded(condition: &str) -> Option<&'static str> {
    match condition {
        "true" => Some("1"),
        "false" | "undef" => Some("0"),
        "poison" => Some("poison"),
        _ => None,
    }
}

/// Each call but those to intrinsics and to assembly, with its callee.
fn call_sites(module: &Module, body: &Body) -> Vec<(usize, Span)> {
    let site = |(index, instruction): (usize, &Instruction)| match instruction.kind {
        Kind::Call(Callee::Direct(name)) => Some((index, name)),
        Kind::Call(Callee::Indirect | Callee::Other) => {
            let callee = module.call(instruction)?.callee;
            (!module.slice(callee).starts_with("asm")).then_some((index, callee))
        }
        _ => None,
    };
    let instructions = body.instructions.iter().enumerate();
    instructions.filter_map(site).collect()
}

fn profiled_value(module: &Module, site: &Instruction, kind: ValueKind) -> Option<Operand> {
    let call = module.call(site)?;
    if kind == ValueKind::CallTarget {
        let mut head = module.tokens(call.head);
        let first = head.find(|it| matches!(it.text, "addrspace" | "void" | "ptr"));
        let space = (first.filter(|it| it.text == "addrspace")).and_then(|_| head.nth(1));
        let space = space.map(|it| format!(" addrspace({})", it.text));
        return Some(Operand {
            value: call.callee,
            conversion: Some(format!("ptrtoint ptr{}", space.unwrap_or_default())),
        });
    }
    let size = call.arguments.get(2)?.span();
    let mut tokens = module.tokens(size);
    let of_type = tokens.next()?.text;
    let is_value = |text: &str| {
        text.starts_with('%')
            || matches!(
                text,
                "undef" | "poison" | "ptrtoint" | "add" | "sub" | "xor" | "trunc"
            )
    };
    let value = tokens.find(|it| is_value(it.text))?;
    let opcode = match of_type.strip_prefix('i')?.parse::<u32>().ok()? {
        _ if folded(value.text).is_some() => None,
        ..64 => Some("zext"),
        64 => None,
        _ => Some("trunc"),
    };
    Some(Operand {
        value: Span::new(value.start, size.end()),
        conversion: opcode.map(|opcode| format!("{opcode} {of_type}")),
    })
}

//! A function's indirect calls, and whether each can be promoted at all.

use std::collections::HashMap;

use super::{Obstacle, Reference};
use crate::analysis::{CounterSites, Counts, FunctionCfg, FunctionId, Program, Site};
use crate::ir::syntax::{Lexer, Signature};
use crate::ir::{Body, Function, Instruction, Instrumentation, Kind, Module, Span, Token};
use crate::profile::Weighting;

/// The pointer of the first is signed, and the token of the second belongs to one call.
const UNCOPYABLE_BUNDLES: [&str; 2] = ["\"ptrauth\"", "\"preallocated\""];

/// A function that a contextual profile fits, and that nothing bars from promotion as a whole.
#[derive(Debug)]
pub struct Caller<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub(super) body: &'a Body,
    pub(super) cfg: &'a FunctionCfg,
    /// How many counters, and call sites, are taken.
    pub(super) counters: usize,
    pub(super) sites: usize,
    /// The markers of each call site.
    markers: HashMap<u32, Vec<&'a Instruction>>,
    /// Tells which counts are known.
    known: Counts,
}

/// A call that can be promoted to any target that fits it.
#[derive(Debug)]
pub struct IndirectCall<'a> {
    pub site: Site,
    pub(super) marker: &'a Instruction,
    pub(super) instruction: &'a Instruction,
    pub(super) result: Option<Token<'a>>,
    /// The instruction less its result and its attachments.
    pub(super) operation: Span,
    pub(super) signature: Signature<'a>,
    /// The label that an `invoke` returns to.
    pub(super) normal: Option<Token<'a>>,
}

impl<'a> Caller<'a> {
    pub fn new(program: &'a Program, id: FunctionId) -> Result<Self, Obstacle> {
        let found = &program.functions[id];
        let (definition, cfg) =
            (found.definition.as_ref().zip(found.cfg())).ok_or(Obstacle::NoMarkers)?;
        let (module, function) = (&*definition.module, definition.function());
        let body = module.body(function).map_err(|_| Obstacle::NoMarkers)?;
        if module.instrumentation(function) != Instrumentation::Contextual {
            return Err(Obstacle::NoMarkers);
        }
        if module.is_partial {
            return Err(Obstacle::Partial);
        }
        let mut markers: HashMap<u32, Vec<&Instruction>> = HashMap::new();
        for instruction in &body.instructions {
            if let Kind::Increment(marker) | Kind::CallSite(marker) = instruction.kind
                && marker.is_own
            {
                let index = marker.index.ok_or(Obstacle::Merged)?;
                if matches!(instruction.kind, Kind::CallSite(_)) {
                    markers.entry(index).or_default().push(instruction);
                }
            }
        }
        let counter_sites = CounterSites::new(body, true);

        let lengths = || {
            found
                .counter_sets()
                .map(|it| it.counters(&program.profile).len())
        };
        // Padding them would turn counts that are not known into zeros.
        if lengths().any(|length| length < counter_sites.counters.used) {
            return Err(Obstacle::ShortRecords);
        }
        Ok(Self {
            module,
            function,
            body,
            cfg,
            counters: lengths().max().unwrap_or(counter_sites.counters.used),
            sites: counter_sites.sites.most(),
            markers,
            known: Counts::solve(cfg, &[], Weighting::Observed),
        })
    }

    /// `site` is one of the function's indirect calls.
    pub fn call(&self, site: Site) -> Result<IndirectCall<'a>, Obstacle> {
        let Some(&[marker]) = self.markers.get(&site.index).map(Vec::as_slice) else {
            return Err(Obstacle::Copied);
        };
        let (module, instruction) = (self.module, &self.body.instructions[site.instruction]);
        let tokens = module.after_result(instruction);
        let opcode = tokens.peek().ok_or(Obstacle::Unreadable)?;
        if opcode.text == "musttail" {
            return Err(Obstacle::MustTail);
        }
        let bundles = module
            .call(instruction)
            .map_or(Vec::new(), |it| it.bundles());
        let mut tags = bundles.iter().map(|it| it.first.text);
        if let Some(tag) = tags.find(|it| UNCOPYABLE_BUNDLES.contains(it)) {
            return Err(Obstacle::Bundle(tag.to_owned()));
        }
        let call = IndirectCall {
            site,
            marker,
            instruction,
            result: module.result(instruction),
            operation: Span::new(opcode.start, instruction.code().end()),
            signature: signature(module, tokens)?,
            normal: module.labels(instruction).find(|_| opcode.text == "invoke"),
        };
        let knows_arms = || self.known.arms(&self.cfg.graph, site.block).is_some();
        match self.known.blocks[site.block].is_some() && (!call.is_invoke() || knows_arms()) {
            true => Ok(call),
            false => Err(Obstacle::Uncounted),
        }
    }
}

impl IndirectCall<'_> {
    pub fn accepts(&self, target: &Reference) -> Result<(), Obstacle> {
        Ok(self.signature.fits(&target.signature)?)
    }

    pub(super) fn is_invoke(&self) -> bool {
        self.normal.is_some()
    }
}

pub(super) fn signature<'a>(
    module: &'a Module,
    tokens: Lexer<'a>,
) -> Result<Signature<'a>, Obstacle> {
    match Signature::read(module, tokens) {
        Some(signature) if signature.is_in_default_space => Ok(signature),
        Some(_) => Err(Obstacle::AddressSpace),
        None => Err(Obstacle::Unreadable),
    }
}

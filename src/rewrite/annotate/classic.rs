//! A classic profile on IR that has its counters, and what that shares with IR that has none.

use super::Annotator;
use super::verdict::Verdict;
use crate::analysis::{CounterSites, FunctionCfg, FunctionId, Program, Scope, classic_plan};
use crate::ir::{BlockId, Body, ByBlock, Function, Instruction, Kind, Module, Terminator};
use crate::pgo::instrumentation::ValueKind;
use crate::pgo::{irreducible_headers, slot_graph};
use crate::profile::instr::InstrProfRecord;
use crate::rewrite::value_profile;

impl<'a> Annotator<'a> {
    pub(super) fn annotate_classic(
        &mut self,
        (function, body): (&'a Function, &Body),
        cfg: &FunctionCfg,
        program: &Program,
        id: FunctionId,
    ) {
        let counter_sets = program.counter_sets(id, &Scope::Whole);
        let counters = program.counters(&counter_sets, self.weighting);
        if counters.iter().all(|&count| count == 0) {
            return self.verdicts.push((function, Verdict::NeverRan));
        }
        // An indirect invoke has room for one `!prof`, and LLVM keeps its targets.
        if let Some(record) = program.functions[id].record(&program.profile) {
            self.list_marked_values(body, record);
        }
        let counter_sites = CounterSites::new(body, false);
        let sums = classic_plan(self.module, body, &counter_sites, counters.len());
        let blocks = self.weigh_branches(function, body, &counter_sites, sums, &counters);
        for (block, is_header) in self.heads_a_tangle(function, body) {
            if let Some(count) = blocks[block].filter(|_| is_header) {
                self.set_header_weight(body, block, count);
            }
        }
        if let Some(entries) = program.solved(cfg, &counter_sets, self.weighting).entries {
            let blocks = blocks.values().copied().collect();
            (self.verdicts).push((function, Verdict::Ran { entries, blocks }));
        }
    }

    /// A marker is for the next call in its block.
    fn list_marked_values(&mut self, body: &Body, record: &InstrProfRecord) {
        let own_hash = format!("i64 {}", record.hash);
        for block in body.blocks.values() {
            let mut site = None;
            for instruction in body.instructions_of(block) {
                match instruction.kind {
                    Kind::TargetSite(number) => {
                        site = Some((ValueKind::CallTarget, number as usize));
                    }
                    Kind::OtherInstrumentation => {
                        site = size_site(self.module, instruction, &own_hash)
                            .map(|number| (ValueKind::Size, number));
                    }
                    Kind::Call(_) => {
                        let fits =
                            |&(kind, _): &_| ValueKind::suits(kind, self.module, instruction);
                        if let Some((kind, number)) = site.take_if(|it| fits(it)) {
                            self.list_values(instruction, record, kind, number);
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    pub(super) fn list_values(
        &mut self,
        call: &Instruction,
        record: &InstrProfRecord,
        kind: ValueKind,
        number: usize,
    ) {
        if let Some(operands) = value_profile::commonest(record, kind, number) {
            self.splice.set_profile(call.attachments(), ", ", operands);
        }
    }

    /// For each block, whether it heads an irreducible loop. The target of an `indirectbr` may come to.
    pub(super) fn heads_a_tangle(&mut self, function: &Function, body: &Body) -> ByBlock<bool> {
        let graph = slot_graph(body);
        let heads = irreducible_headers(&graph).unwrap_or_else(|why| {
            let what = format!("gets no weights for irreducible loops: {why}");
            self.warn(function, &what);
            vec![false; body.blocks.len()]
        });
        let mut heads = ByBlock::from(heads);
        for block in (body.blocks.values()).filter(|it| it.terminator == Terminator::Other) {
            if self.module.opcode(body.terminator_of(block)) == "indirectbr" {
                for &target in &block.successors {
                    heads[target] = true;
                }
            }
        }
        heads
    }

    pub(super) fn set_header_weight(&mut self, body: &Body, block: BlockId, count: u64) {
        let attachments = body.terminator_of(&body.blocks[block]).attachments();
        (self.splice).attach(attachments, ", ", "!irr_loop", header_weight(count));
    }
}

pub(super) fn header_weight(count: u64) -> String {
    format!("!\"loop_header_weight\", i64 {}", count.cast_signed())
}

/// The number that a marker gives to a size, unless it came along with an inlined function.
fn size_site(module: &Module, marker: &Instruction, own_hash: &str) -> Option<usize> {
    let call = module.call(marker)?;
    let arguments = Vec::from_iter(call.arguments.iter().map(|it| module.slice(it.span())));
    match (module.slice(call.callee), &arguments[..]) {
        ("@llvm.instrprof.value.profile", &[_, hash, _, "i32 1", number]) if hash == own_hash => {
            number.strip_prefix("i32 ")?.parse().ok()
        }
        _ => None,
    }
}

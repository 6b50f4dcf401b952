//! Writes a contextual profile's weights, as LLVM's `PGOCtxProfFlattening` does.

use std::collections::HashMap;

use super::Annotator;
use crate::analysis::{self, CounterSites, FunctionId, Program, Scope, llvm_plan};
use crate::guid::Guid;
use crate::ir::{Body, Callee, Function};
use crate::rewrite::value_profile;

impl Annotator<'_> {
    pub(super) fn annotate_contextual(
        &mut self,
        (function, body): (&Function, &Body),
        program: &Program,
        id: FunctionId,
    ) {
        let counters = program.counters(&program.counter_sets(id, &Scope::Whole), self.weighting);
        self.set_entry_count(function, counters[0]);
        let sums = llvm_plan(self.module, function, body);
        // An indirect invoke has room for one `!prof`, and LLVM keeps its weights.
        let counter_sites = CounterSites::new(body, true);
        self.weigh_branches(function, body, &counter_sites, sums, &counters);
        self.list_targets(body, program, id);
    }

    pub(super) fn mark_cold(&mut self, function: &Function, body: &Body) {
        self.set_entry_count(function, 0);
        for block in body.blocks.values() {
            let attachments = body.terminator_of(block).attachments();
            if let Some(old) = self.module.attachment(attachments, "!prof") {
                self.splice.replace(old.whole, String::new());
            }
        }
    }

    fn list_targets(&mut self, body: &Body, program: &Program, id: FunctionId) {
        let sites = program.functions[id].cfg().map_or(&[][..], |s| &s.sites);
        let mut indirect = (sites.iter().filter(|site| site.callee == Callee::Indirect)).peekable();
        if indirect.peek().is_none() {
            return;
        }
        let mut targets = analysis::targets(program, &program.counter_sets(id, &Scope::Whole));
        targets.sort_by_key(|target| target.counter_sets[0].context());
        let mut by_site: HashMap<u32, Vec<(Guid, u64)>> = HashMap::new();
        for target in targets {
            let guid = program.functions[target.callee].guid;
            let count = program.entries(&target.counter_sets, self.weighting);
            by_site.entry(target.site).or_default().push((guid, count));
        }
        for site in indirect {
            if let Some(targets) = by_site.get(&site.index) {
                let call = body.instructions[site.instruction].attachments();
                let operands = value_profile::operands(targets.clone());
                self.splice.set_profile(call, ", ", operands);
            }
        }
    }
}

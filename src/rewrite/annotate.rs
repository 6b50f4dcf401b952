//! Replaces instrumentation by `!prof` metadata, as LLVM does when it uses a profile.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::splice::Splice;
use super::{summary, value_profile};
use crate::analysis::{
    self, Feed, FunctionId, Probes, Program, Scope, Status, classic_plan, llvm_plan, names,
    plain_calls,
};
use crate::flow::{Graph, Plan};
use crate::guid::Guid;
use crate::ir::{Body, Callee, Function, Instruction, Kind, Module};
use crate::profile::Weighting;
use crate::syntax::SyntaxError;

#[derive(Debug)]
pub struct Annotated {
    pub text: String,
    pub warnings: Vec<String>,
}

/// LLVM takes a module whose file is named by a number to be specialized for the root with that
/// GUID, and annotates it from that root alone.
pub fn root_of_specialized(module: &Module) -> Option<Guid> {
    let stem = Path::new(&module.file).file_stem()?.to_str()?;
    stem.parse().ok().map(Guid)
}

/// `program` holds this module alone. Without one, the instrumentation is only removed.
pub fn annotate(
    module: &Arc<Module>,
    program: Option<&Program>,
    weighting: Weighting,
) -> Result<Annotated, SyntaxError> {
    let mut annotator = Annotator {
        module,
        weighting,
        splice: Splice::new(module),
        warnings: Vec::new(),
    };
    let functions = program.into_iter().flat_map(|program| &program.functions);
    let defined = functions.filter(|(_, function)| function.definition.is_some());
    let ids: HashMap<&str, FunctionId> = defined.map(|(id, it)| (&*it.name, id)).collect();
    for function in &module.functions {
        let body = module.body(function).map_err(Clone::clone)?;
        for instruction in body.instructions.iter().filter(|i| i.is_instrumentation()) {
            annotator.splice.delete_line(instruction.span);
        }
        if let Some((program, &id)) = program.zip(ids.get(&*function.name)) {
            annotator.annotate(function, body, program, id);
        }
    }
    if let Some(program) = program {
        let flat = program.profile.flatten(weighting);
        let classic = program
            .profile
            .classic_records()
            .iter()
            .map(|it| &it.counters[..]);
        let lists: Vec<&[u64]> = flat.values().map(Vec::as_slice).chain(classic).collect();
        summary::set_summary(&mut annotator.splice, module, &lists);
        if !ids.values().any(|&id| program.functions[id].is_profiled()) {
            let outcome = if program.feed == Feed::Classic {
                "none is annotated"
            } else {
                "all are cold"
            };
            annotator.warnings.push(format!(
                "the profile has none of this module's functions, so {outcome}"
            ));
        }
    }
    Ok(Annotated {
        text: annotator.splice.finish(),
        warnings: annotator.warnings,
    })
}

struct Annotator<'a> {
    module: &'a Module,
    weighting: Weighting,
    splice: Splice<'a>,
    warnings: Vec<String>,
}

impl Annotator<'_> {
    fn annotate(&mut self, function: &Function, body: &Body, program: &Program, id: FunctionId) {
        let is_classic = program.feed == Feed::Classic;
        let shape = match &program.functions[id].status {
            Status::Matched(shape) => shape,
            Status::Mismatched(it) => {
                return self.warn(function, &format!("is not annotated: {}", it.evidence));
            }
            _ => {
                if let Some((_, evidence)) = program.moved(id) {
                    self.warn(function, &format!("is not matched, as {evidence}"));
                }
                if !is_classic {
                    self.mark_cold(function, body);
                }
                return;
            }
        };
        let samples = program.samples(id, &Scope::Whole);
        let counters = program.counters(&samples, self.weighting);
        let probes = Probes::new(body, !is_classic);
        // An indirect invoke has room for one `!prof`. The contextual pass keeps its weights, and
        // the classic one its targets.
        if is_classic {
            if let Some(entries) = program.counts(shape, &samples, self.weighting).entries {
                let has_run = counters.iter().any(|&count| count > 0);
                self.set_entry_count(function, entries.max(has_run.into()));
            }
            self.list_classic_targets(body, program, id);
            let sums = classic_plan(body, &probes, counters.len());
            self.weigh_branches(function, body, &probes, sums, &counters);
        } else {
            self.set_entry_count(function, counters[0]);
            let sums = llvm_plan(self.module, function, body);
            self.weigh_branches(function, body, &probes, sums, &counters);
            self.list_targets(body, program, id);
        }
    }

    fn warn(&mut self, function: &Function, what: &str) {
        let name = names::brief(&function.name);
        self.warnings.push(format!("{name} {what}"));
    }

    fn set_entry_count(&mut self, function: &Function, count: u64) {
        let operands = format!("!\"function_entry_count\", i64 {}", count.cast_signed());
        self.splice.set_profile(function.suffix, " ", operands);
    }

    fn mark_cold(&mut self, function: &Function, body: &Body) {
        self.set_entry_count(function, 0);
        for block in &body.blocks {
            let attachments = body.terminator_of(block).attachments();
            if let Some(old) = self.module.attachment(attachments, "!prof") {
                self.splice.replace(old.whole, String::new());
            }
        }
    }

    fn weigh_branches(
        &mut self,
        function: &Function,
        body: &Body,
        probes: &Probes,
        (graph, plan): (Graph, Plan),
        counters: &[u64],
    ) {
        let flow = plan.solve(counters, |a, b| self.weighting.add(a, b));
        let mut is_solved = true;
        for (position, block) in body.blocks.iter().enumerate() {
            if plan.knows_node(position) && flow.nodes[position] > 0 {
                self.weigh_selects(
                    body.instructions_of(block),
                    probes,
                    flow.nodes[position],
                    counters,
                );
            }
            let edges = graph.outgoing(position);
            if edges.len() < 2 {
                continue;
            }
            match edges.clone().all(|edge| plan.knows_edge(edge)) {
                true => self.set_weights(body.terminator_of(block), &flow.edges[edges]),
                false => is_solved = false,
            }
        }
        if !is_solved {
            let what = "has branches that its counters do not determine; they get no weights";
            self.warn(function, what);
        }
        if flow.went_negative {
            let what = "has a count that came out below zero; its weights may be wrong";
            self.warn(function, what);
        }
        if probes.were_optimised() {
            let what = "has counters that the optimiser copied or merged; its weights may be \
                        wrong, as LLVM's would be";
            self.warn(function, what);
        }
    }

    fn weigh_selects(
        &mut self,
        block: &[Instruction],
        probes: &Probes,
        count: u64,
        counters: &[u64],
    ) {
        let mut taken = None;
        for instruction in block {
            match (instruction.kind, taken) {
                (Kind::Step(marker), _) => {
                    taken = probes
                        .in_profile(marker)
                        .index
                        .and_then(|index| counters.get(index as usize));
                }
                (Kind::Select, Some(&taken)) => {
                    self.set_weights(instruction, &[taken, count.saturating_sub(taken)]);
                }
                _ => {}
            }
        }
    }

    /// Writes nothing if all counts are zero, and so keeps any weights that were there.
    fn set_weights(&mut self, instruction: &Instruction, counts: &[u64]) {
        let limit = u64::from(u32::MAX);
        let divisor = match counts.iter().copied().max().unwrap_or(0) {
            0 => return,
            most if most < limit => 1,
            most => most / limit + 1,
        };
        let weights = (counts.iter()).map(|count| format!(", i32 {}", (count / divisor) as i32));
        let operands = "!\"branch_weights\"".to_owned() + &weights.collect::<String>();
        (self.splice).set_profile(instruction.attachments(), ", ", operands);
    }

    fn list_classic_targets(&mut self, body: &Body, program: &Program, id: FunctionId) {
        for call in plain_calls(program, id)
            .iter()
            .filter(|call| !call.targets.is_empty())
        {
            let attachments = body.instructions[call.instruction].attachments();
            self.splice
                .set_profile(attachments, ", ", value_profile::commonest(&call.targets));
        }
    }

    fn list_targets(&mut self, body: &Body, program: &Program, id: FunctionId) {
        let sites = program.functions[id].shape().map_or(&[][..], |s| &s.sites);
        let mut indirect = (sites.iter().filter(|site| site.callee == Callee::Indirect)).peekable();
        if indirect.peek().is_none() {
            return;
        }
        let mut targets = analysis::targets(program, &program.samples(id, &Scope::Whole));
        targets.sort_by_key(|target| target.samples[0].context());
        let mut by_site: HashMap<u32, Vec<(Guid, u64)>> = HashMap::new();
        for target in targets {
            let guid = program.functions[target.callee].guid;
            let count = program.entries(&target.samples, self.weighting);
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

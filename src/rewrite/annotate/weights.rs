//! The weights of branches and selects.

use super::Annotator;
use crate::analysis::CounterSites;
use crate::flow::{Graph, Plan};
use crate::ir::{Body, ByBlock, Function, Instruction, Kind};

impl Annotator<'_> {
    /// Returns the count of each block, where that is determined.
    pub(super) fn weigh_branches(
        &mut self,
        function: &Function,
        body: &Body,
        counter_sites: &CounterSites,
        (graph, plan): (Graph, Plan),
        counters: &[u64],
    ) -> ByBlock<Option<u64>> {
        let flow = plan.solve(counters, |a, b| self.weighting.add(a, b));
        let mut is_solved = true;
        for (position, block) in body.blocks.values().enumerate() {
            if let count @ 1.. = flow.nodes[position]
                && plan.knows_node(position)
            {
                self.weigh_selects(body.instructions_of(block), counter_sites, count, counters);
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
            self.warn_of_negative_count(function);
        }
        if counter_sites.were_optimised() {
            let what = "has counters that the optimiser copied or merged; its weights may be \
                        wrong, as LLVM's would be";
            self.warn(function, what);
        }
        let count = |(block, &count)| plan.knows_node(block).then_some(count);
        flow.nodes.iter().enumerate().map(count).collect()
    }

    pub(super) fn warn_of_negative_count(&mut self, function: &Function) {
        let what = "has a count that came out below zero; its weights may be wrong";
        self.warn(function, what);
    }

    fn weigh_selects(
        &mut self,
        block: &[Instruction],
        counter_sites: &CounterSites,
        count: u64,
        counters: &[u64],
    ) {
        let mut taken = None;
        for instruction in block {
            match (instruction.kind, taken) {
                (Kind::Step(marker), _) => {
                    let index = counter_sites.in_profile(marker).index;
                    taken = index.and_then(|index| counters.get(index as usize));
                }
                (Kind::Select, Some(&taken)) => {
                    self.set_weights(instruction, &[taken, count.saturating_sub(taken)]);
                }
                _ => {}
            }
        }
    }

    /// Writes nothing if all counts are zero, and so keeps any weights that were there.
    pub(super) fn set_weights(&mut self, instruction: &Instruction, counts: &[u64]) {
        let most = counts.iter().copied().max().unwrap_or(0);
        self.set_scaled_weights(instruction, counts, most);
    }

    /// Divides the counts by what it takes for `most` to fit 32 bits.
    pub(super) fn set_scaled_weights(
        &mut self,
        instruction: &Instruction,
        counts: &[u64],
        most: u64,
    ) {
        let limit = u64::from(u32::MAX);
        let divisor = match most {
            0 => return,
            most if most < limit => 1,
            most => most / limit + 1,
        };
        self.write_weights(
            instruction,
            counts.iter().map(|count| (count / divisor) as u32),
        );
    }

    pub(super) fn write_weights(
        &mut self,
        instruction: &Instruction,
        weights: impl IntoIterator<Item = u32>,
    ) {
        let weights = weights
            .into_iter()
            .map(|it| format!(", i32 {}", it.cast_signed()));
        let operands = "!\"branch_weights\"".to_owned() + &weights.collect::<String>();
        (self.splice).set_profile(instruction.attachments(), ", ", operands);
    }
}

//! A classic profile on IR without counters, as `PGOInstrumentationUse` reads it: the counters are
//! placed again, to learn what each counts.

use std::collections::HashMap;

use super::Annotator;
use super::classic::header_weight;
use super::verdict::Verdict;
use crate::analysis::{FunctionId, Program};
use crate::flow::{Flow, Graph};
use crate::ir::{Body, Function, Terminator};
use crate::pgo::MstEdge;
use crate::pgo::instrumentation::SECOND_PASS;
use crate::pgo::instrumentation::{Part, Placed, Placer, Role, ValueKind};
use crate::profile::instr::InstrProfRecord;
use crate::rewrite::reshape::{Change, Filling, Reshaper};

/// A function as LLVM leaves it.
pub(super) struct Reshaped<'a> {
    function: &'a Function,
    body: &'a Body,
    placed: Placed,
    /// For the branches of new blocks, by node.
    attachments: HashMap<usize, String>,
}

impl<'a> Annotator<'a> {
    /// `None` for a function that LLVM leaves alone.
    pub(super) fn annotate_plain(
        &mut self,
        placer: &Placer,
        (function, body): (&'a Function, &'a Body),
        program: &Program,
        id: FunctionId,
    ) -> Option<Reshaped<'a>> {
        let counter_sets = program.functions[id].outside.iter();
        let records = counter_sets.filter_map(|it| it.classic(&program.profile));
        let records = Vec::from_iter(records.filter(|it| it.hash & SECOND_PASS == 0));
        let unmatched = || {
            Some(Reshaped {
                function,
                body,
                placed: placer.place_nothing(function, body).ok()??,
                attachments: HashMap::new(),
            })
        };
        if records.is_empty() {
            self.warn_if_moved(function, program, id);
            return unmatched();
        }
        let placed = placer.place(function, body, program.profile.classic()?.placement);
        let placed = placed
            .map_err(|why| self.warn(function, &format!("is not annotated: {why}")))
            .ok()??;
        let Some(record) = records.iter().find(|it| it.hash == placed.hash) else {
            let hashes = Vec::from_iter(records.iter().map(|it| it.hash.to_string()));
            let (hash, hashes) = (placed.hash, hashes.join(" or "));
            let evidence = format!("the hash is {hash} in the IR, but {hashes} in the profile");
            self.warn(function, &format!("is not annotated: {evidence}"));
            self.verdicts.push((function, Verdict::OtherHash));
            return unmatched();
        };
        let mut reshaped = Reshaped {
            function,
            body,
            placed,
            attachments: HashMap::new(),
        };
        let (expected, recorded) = (reshaped.placed.counter_count(), record.counters.len());
        if expected != recorded {
            let sizes = format!("{expected} in the IR, but {recorded} in the profile");
            let what = format!("is not annotated: the number of counters is {sizes}");
            self.warn(function, &what);
        } else if record.counters.iter().all(|&count| count == 0) {
            self.verdicts.push((function, Verdict::NeverRan));
        } else {
            self.use_record(&mut reshaped, record);
        }
        Some(reshaped)
    }

    fn use_record(&mut self, reshaped: &mut Reshaped<'a>, record: &InstrProfRecord) {
        let (function, body, placed) = (reshaped.function, reshaped.body, &reshaped.placed);
        let mut flow = placed.propagate(&record.counters);
        if placed.mst_edges.iter().any(|it| it.1 == Role::Uncountable) {
            let what = "has an edge that can have no counter; as in LLVM, its weights take that \
                        edge never to have run";
            self.warn(function, what);
        }
        for kind in ValueKind::ALL {
            let sites = placed.sites.of(kind);
            let recorded = match kind {
                ValueKind::CallTarget => record.targets.len(),
                ValueKind::Size => record.sizes.len(),
            };
            if recorded == sites.len() {
                for (number, &site) in sites.iter().enumerate() {
                    self.list_values(&body.instructions[site], record, kind, number);
                }
            } else if recorded > 0 {
                let what = "has another number of value sites in the profile; they get no values";
                self.warn(function, what);
            }
        }
        self.weigh_placed_selects(body, placed, &record.counters, &mut flow);
        self.weigh_placed_branches(body, placed, &flow);
        if flow.went_negative {
            self.warn_of_negative_count(function);
        }

        let heads = self.heads_a_tangle(function, body);
        for (node, &part) in placed.parts.iter().enumerate() {
            match part {
                Part::Whole(block) if heads[block] => {
                    self.set_header_weight(body, block, flow.nodes[node]);
                }
                Part::IndirectDoor(_) => {
                    let reference = self.splice.node(header_weight(flow.nodes[node]));
                    (reshaped.attachments).insert(node, format!(", !irr_loop {reference}"));
                }
                _ => {}
            }
        }
        let verdict = Verdict::Ran {
            entries: flow.nodes[0],
            blocks: Some(flow.nodes),
        };
        self.verdicts.push((function, verdict));
    }

    /// A block is taken to have run at least as often as any of its selects was true.
    fn weigh_placed_selects(
        &mut self,
        body: &Body,
        placed: &Placed,
        counters: &[u64],
        flow: &mut Flow,
    ) {
        let steps = &counters[placed.instrumented.counters.len()..];
        for (&select, &taken) in placed.sites.selects.iter().zip(steps) {
            let block = body.block_of(select);
            let count = &mut flow.nodes[placed.instrumented.nodes[block]];
            flow.went_negative |= taken > *count;
            *count = taken.max(*count);
            self.set_weights(&body.instructions[select], &[taken, *count - taken]);
        }
    }

    fn weigh_placed_branches(&mut self, body: &Body, placed: &Placed, flow: &Flow) {
        let graph = &placed.instrumented.graph;
        // Of parallel edges, the first slot gets the count of the one that LLVM lists last.
        let (firsts, mut weights) = (first_parallel(graph), vec![0; graph.edges().len()]);
        for &(mst_edge, _) in &placed.mst_edges {
            if let MstEdge::Edge(edge) = mst_edge {
                weights[firsts[edge]] = flow.edges[edge];
            }
        }
        for (block, &node) in body.blocks.values().zip(placed.instrumented.nodes.values()) {
            let edges = graph.outgoing(node);
            let takes_weights = edges.len() > 1 && block.terminator != Terminator::CatchSwitch;
            if takes_weights && flow.nodes[node] > 0 {
                let most = flow.edges[edges.clone()].iter().copied().max().unwrap_or(0);
                self.set_scaled_weights(body.terminator_of(block), &weights[edges], most);
            }
        }
    }

    pub(super) fn reshape(&mut self, functions: &[Reshaped]) {
        let changes = Vec::from_iter(functions.iter().map(|it| Change {
            function: it.function,
            body: it.body,
            placed: &it.placed,
            new_values: Vec::new(),
        }));
        Reshaper::new(self.module, &changes).apply(&mut self.splice, |change, node| Filling {
            instructions: Vec::new(),
            attachments: (functions[change].attachments.get(&node).cloned()).unwrap_or_default(),
        });
    }
}

/// For each edge, the first that has the same ends.
fn first_parallel(graph: &Graph) -> Vec<usize> {
    let mut firsts = HashMap::new();
    let edges = graph.edges().iter().enumerate();
    (edges.map(|(edge, ends)| *firsts.entry(ends).or_insert(edge))).collect()
}

//! The function as the spanning tree finds it, once `SplitIndirectBrCriticalEdges` has divided the
//! targets of each `indirectbr`.

use std::collections::{HashMap, HashSet};

use cranelift_entity::EntityRef;

use super::Part;
use crate::flow::Graph;
use crate::ir::{BlockId, Body, Function, Module, Terminator, Token};
use crate::pgo::{BlockFrequencyInfo, Probability};

pub(super) struct Draft<'a> {
    pub graph: Graph,
    pub nodes: Vec<Node<'a>>,
    /// For each edge, of going to its target by any slot.
    pub probabilities: Vec<Probability>,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub part: Part,
    pub frequency: u64,
    pub pad: Option<&'a str>,
    pub jumps_indirectly: bool,
    /// It is a switch whose default suspends a coroutine.
    pub suspends: bool,
}

impl<'a> Draft<'a> {
    pub fn new(
        module: &'a Module,
        function: &Function,
        body: &Body,
        graph: &Graph,
        bfi: &BlockFrequencyInfo,
    ) -> Self {
        let suspensions = suspensions(module, function, body);
        let whole = |(id, block): (BlockId, _)| {
            let terminator = body.terminator_of(block);
            let is_suspension = |it: Token| suspensions.contains(it.text);
            Node {
                part: Part::Whole(id),
                frequency: bfi.frequencies[id.index()],
                pad: module.pad(body, block),
                jumps_indirectly: block.terminator == Terminator::Other
                    && module.opcode(terminator) == "indirectbr",
                suspends: block.terminator == Terminator::Switch
                    && module.first_operand(terminator).is_some_and(is_suspension),
            }
        };
        let blocks: Vec<Node> = body.blocks.iter().map(whole).collect();
        let mut probabilities = bfi.target_probabilities.clone();
        let mut divided = Vec::new();
        for block in to_divide(body, graph, &blocks) {
            sum_by_target(graph, block, bfi, &mut probabilities);
            let share = |&edge: &usize| {
                let source = &blocks[graph.edges()[edge].from];
                (!source.jumps_indirectly).then(|| probabilities[edge].scale(source.frequency))
            };
            let shares = graph.incoming(block).iter().filter_map(share);
            divided.push((block, shares.fold(0, u64::saturating_add)));
        }
        Self::divide(graph, &blocks, &probabilities, &divided)
    }

    /// `divided` holds blocks, each with the frequency at which plain branches enter it.
    fn divide(
        graph: &Graph,
        blocks: &[Node<'a>],
        probabilities: &[Probability],
        divided: &[(usize, u64)],
    ) -> Self {
        let door = |part, frequency| Node {
            part,
            frequency,
            pad: None,
            jumps_indirectly: false,
            suspends: false,
        };
        let direct_frequencies: HashMap<usize, u64> = divided.iter().copied().collect();
        let (mut nodes, mut labelled) = (Vec::new(), Vec::new());
        for (block, &node) in blocks.iter().enumerate() {
            labelled.push(nodes.len());
            if let Some(&direct) = direct_frequencies.get(&block) {
                let indirect = node.frequency.saturating_sub(direct);
                let part = Part::Rest(BlockId::new(block));
                nodes.push(door(Part::IndirectDoor(BlockId::new(block)), indirect));
                nodes.push(Node { part, ..node });
            } else {
                nodes.push(node);
            }
        }
        let mut branched_to = labelled.clone();
        for &(block, frequency) in divided {
            branched_to[block] = nodes.len();
            nodes.push(door(Part::DirectDoor(BlockId::new(block)), frequency));
        }

        let mut edge_probabilities = Vec::new();
        let successors = nodes.iter().map(|node| match node.part {
            Part::IndirectDoor(block) | Part::DirectDoor(block) => {
                edge_probabilities.push(Probability::ONE);
                vec![labelled[block.index()] + 1]
            }
            Part::Whole(block) | Part::Rest(block) => {
                edge_probabilities.extend(&probabilities[graph.outgoing(block.index())]);
                let entrances = match node.jumps_indirectly {
                    true => &labelled,
                    false => &branched_to,
                };
                graph
                    .successors(block.index())
                    .map(|it| entrances[it])
                    .collect()
            }
            Part::Split => Vec::new(),
        });
        Self {
            graph: Graph::new(successors),
            nodes,
            probabilities: edge_probabilities,
        }
    }

    pub fn is_suspension(&self, edge: usize) -> bool {
        let ends = self.graph.edges()[edge];
        self.nodes[ends.from].suspends && self.graph.successors(ends.from).next() == Some(ends.to)
    }
}

/// The blocks that one `indirectbr` slot enters, and otherwise only `br` and `switch`. They are in
/// the order in which an `indirectbr` names them.
fn to_divide(body: &Body, graph: &Graph, blocks: &[Node]) -> Vec<usize> {
    let is_plain = |&block: &usize| {
        let terminator = body.blocks[BlockId::new(block)].terminator;
        matches!(terminator, Terminator::Branch | Terminator::Switch)
    };
    let has_two_doors = |&block: &usize| {
        let plain = graph.predecessors(block).filter(is_plain).count();
        plain > 0 && plain + 1 == graph.incoming(block).len() && blocks[block].pad.is_none()
    };
    let mut seen = HashSet::new();
    let jumps = (0..blocks.len()).filter(|&block| blocks[block].jumps_indirectly);
    let targets = jumps.flat_map(|block| graph.successors(block));
    (targets.filter(|&it| seen.insert(it) && has_two_doors(&it))).collect()
}

/// A terminator that moves takes its slots' rounded probabilities along, even if they were even.
fn sum_by_target(
    graph: &Graph,
    block: usize,
    bfi: &BlockFrequencyInfo,
    probabilities: &mut [Probability],
) {
    let mut sums: HashMap<usize, Probability> = HashMap::new();
    for (edge, target) in graph.outgoing(block).zip(graph.successors(block)) {
        let sum = sums.entry(target).or_default();
        *sum = [*sum, bfi.probabilities[edge]].into_iter().sum();
    }
    for (edge, target) in graph.outgoing(block).zip(graph.successors(block)) {
        probabilities[edge] = sums[&target];
    }
}

/// The results of `llvm.coro.suspend`, in a coroutine that is yet to be split.
fn suspensions<'a>(module: &'a Module, function: &Function, body: &Body) -> HashSet<&'a str> {
    let calls = body.instructions.iter().filter(|it| module.is_suspend(it));
    let results = calls.filter_map(|call| module.result(call));
    let mut results: HashSet<&str> = results.map(|it| it.text).collect();
    // A dump of single functions lacks attributes, but only such a coroutine has these calls.
    if !(results.is_empty()
        || module.is_partial
        || module.has_attribute(function, "presplitcoroutine"))
    {
        results.clear();
    }
    results
}

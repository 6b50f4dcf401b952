//! Derives every block's and edge's count from the few that have counters.
//!
//! Which sums give which counts depends on the graph alone, so it is worked out once, as a
//! [`Plan`] that is then replayed for any counters.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;

/// What is known of a graph's counts before any sum is taken.
#[derive(Debug, Clone, Default)]
pub struct Evidence {
    /// Each counter's index, with the nodes whose counts add up to it.
    pub counters: Vec<(usize, Vec<usize>)>,
    pub zero_nodes: Vec<usize>,
    /// Edges that count as absent.
    pub dead_edges: Vec<usize>,
    /// Whether to assume, when all else is spent, that each entry ends at a node with no successor.
    pub exits_balance_entry: bool,
}

/// A node's count, an edge's, or a counter's value: they are numbered in that order.
type Variable = usize;

/// `total` is the sum of `parts`.
struct Equation {
    total: Variable,
    parts: Vec<Variable>,
    unknown_parts: usize,
    /// Its place in a sweep over the graph.
    turn: usize,
}

/// `target` is the sum of the plan's next terms, or else what `minuend` leaves of it. Every function keeps its steps,
/// so they are narrow.
#[derive(Debug, Clone)]
struct Step {
    target: u32,
    minuend: Option<u32>,
    term_count: u32,
}

#[derive(Debug, Clone)]
pub struct Plan {
    node_count: usize,
    /// The counters that follow the nodes and edges as variables.
    counters: Vec<usize>,
    steps: Vec<Step>,
    terms: Vec<u32>,
    known: Vec<bool>,
}

/// Counts by node and by edge. Those that the plan does not determine are 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Flow {
    pub nodes: Vec<u64>,
    pub edges: Vec<u64>,
    /// A difference fell below zero and was clamped: control left a block other than by an edge.
    pub went_negative: bool,
}

impl Plan {
    /// Takes the sums in the order that LLVM's sweeps do, which decides the result when counters
    /// contradict each other. A queue stands in for the sweeps, so the work is near linear.
    pub fn new(graph: &Graph, evidence: &Evidence) -> Self {
        let first_counter = graph.node_count() + graph.edges().len();
        let variable_count = first_counter + evidence.counters.len();
        let mut compiler = Compiler {
            plan: Self {
                node_count: graph.node_count(),
                counters: evidence.counters.iter().map(|(index, _)| *index).collect(),
                steps: Vec::new(),
                terms: Vec::new(),
                known: vec![false; variable_count],
            },
            equations: Vec::new(),
            uses: vec![Vec::new(); variable_count],
            queue: BinaryHeap::new(),
            now: (0, 0),
        };
        compiler.seed(graph, evidence);
        compiler.add_conservation(graph, evidence);
        compiler.run();
        if evidence.exits_balance_entry {
            let exits = (0..graph.node_count()).filter(|&node| graph.outgoing(node).is_empty());
            compiler.add_equation(0, exits.filter(|&node| node != 0).collect(), 0);
            compiler.run();
        }
        // Every function keeps its plan, and a clone's lists have just the size that they need.
        compiler.plan.clone()
    }

    pub fn knows_node(&self, node: usize) -> bool {
        self.known[node]
    }

    pub fn knows_edge(&self, edge: usize) -> bool {
        self.known[self.node_count + edge]
    }

    /// `add` decides what a sum does at 64 bits. A counter past the end reads as 0.
    pub fn solve(&self, counters: &[u64], add: impl Fn(u64, u64) -> u64) -> Flow {
        let mut values = Vec::new();
        let went_negative = self.replay(counters, add, &mut values);
        let edges = values[self.node_count..self.known.len() - self.counters.len()].to_vec();
        values.truncate(self.node_count);
        Flow {
            nodes: values,
            edges,
            went_negative,
        }
    }

    /// Leaves the nodes' counts at the start of `values`, and says whether any count went negative.
    pub fn replay(
        &self,
        counters: &[u64],
        add: impl Fn(u64, u64) -> u64,
        values: &mut Vec<u64>,
    ) -> bool {
        let first_counter = self.known.len() - self.counters.len();
        values.clear();
        values.resize(self.known.len(), 0);
        for (value, &index) in values[first_counter..].iter_mut().zip(&self.counters) {
            *value = counters.get(index).copied().unwrap_or(0);
        }
        let mut went_negative = false;
        let mut terms = self.terms.iter();
        for step in &self.steps {
            let terms = terms.by_ref().take(step.term_count as usize);
            let sum = terms.fold(0, |sum, &term| add(sum, values[term as usize]));
            values[step.target as usize] = step.minuend.map_or(sum, |minuend| {
                let whole = values[minuend as usize];
                went_negative |= sum > whole;
                whole.saturating_sub(sum)
            });
        }
        went_negative
    }
}

struct Compiler {
    plan: Plan,
    equations: Vec<Equation>,
    /// The equations that each variable appears in.
    uses: Vec<Vec<usize>>,
    /// Turns to take, each as (sweep, turn, equation).
    queue: BinaryHeap<Reverse<(usize, usize, usize)>>,
    now: (usize, usize),
}

/// Within a node, LLVM sums the edges out, then in; then it subtracts, out and then in.
const TURNS_PER_NODE: usize = 4;
const SUBTRACTION_DELAY: usize = 2;

impl Compiler {
    fn seed(&mut self, graph: &Graph, evidence: &Evidence) {
        let first_counter = graph.node_count() + graph.edges().len();
        self.plan.known[first_counter..].fill(true);
        for (position, (_, nodes)) in evidence.counters.iter().enumerate() {
            match nodes[..] {
                [node] => self.learn(node, None, vec![first_counter + position]),
                _ => {
                    let after_all_nodes = graph.node_count() * TURNS_PER_NODE;
                    self.add_equation(first_counter + position, nodes.clone(), after_all_nodes);
                }
            }
        }
        let dead_edges = (evidence.dead_edges.iter()).map(|edge| graph.node_count() + edge);
        for variable in evidence.zero_nodes.iter().copied().chain(dead_edges) {
            self.learn(variable, None, Vec::new());
        }
    }

    fn add_conservation(&mut self, graph: &Graph, evidence: &Evidence) {
        let mut is_live = vec![true; graph.edges().len()];
        for &edge in &evidence.dead_edges {
            is_live[edge] = false;
        }
        let live = |edge: usize| is_live[edge].then_some(graph.node_count() + edge);
        for node in 0..graph.node_count() {
            let turn = node * TURNS_PER_NODE;
            self.add_equation(node, graph.outgoing(node).filter_map(live).collect(), turn);
            // The entry is also entered by the caller, along no edge.
            if node != 0 {
                let incoming = graph.incoming(node).iter().copied();
                self.add_equation(node, incoming.filter_map(live).collect(), turn + 1);
            }
        }
    }

    fn add_equation(&mut self, total: Variable, parts: Vec<Variable>, turn: usize) {
        if parts.is_empty() {
            return;
        }
        let index = self.equations.len();
        for &variable in parts.iter().chain([&total]) {
            self.uses[variable].push(index);
        }
        let unknown_parts = parts.iter().filter(|&&part| !self.plan.known[part]).count();
        self.equations.push(Equation {
            total,
            parts,
            unknown_parts,
            turn,
        });
        self.schedule(index);
    }

    /// Queues the equation if it has exactly one unknown.
    fn schedule(&mut self, index: usize) {
        let equation = &self.equations[index];
        let turn = match (self.plan.known[equation.total], equation.unknown_parts) {
            (false, 0) => equation.turn,
            (true, 1) => equation.turn + SUBTRACTION_DELAY,
            _ => return,
        };
        let (sweep, current_turn) = self.now;
        let sweep = sweep + usize::from(turn < current_turn);
        self.queue.push(Reverse((sweep, turn, index)));
    }

    fn run(&mut self) {
        while let Some(Reverse((sweep, turn, index))) = self.queue.pop() {
            self.now = (sweep, turn);
            let Equation { total, parts, .. } = &self.equations[index];
            let (known, unknown): (Vec<_>, Vec<_>) =
                parts.iter().partition(|&&part| self.plan.known[part]);
            match unknown[..] {
                [part] => self.learn(part, Some(*total), known),
                _ => self.learn(*total, None, known),
            }
        }
    }

    /// The first way to a count stands.
    fn learn(&mut self, target: Variable, minuend: Option<Variable>, terms: Vec<Variable>) {
        if std::mem::replace(&mut self.plan.known[target], true) {
            return;
        }
        self.plan.terms.extend(terms.iter().map(|&it| it as u32));
        self.plan.steps.push(Step {
            target: target as u32,
            minuend: minuend.map(|it| it as u32),
            term_count: terms.len() as u32,
        });
        for index in std::mem::take(&mut self.uses[target]) {
            let equation = &mut self.equations[index];
            equation.unknown_parts -= usize::from(equation.total != target);
            self.schedule(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn counted(nodes: impl IntoIterator<Item = usize>) -> Evidence {
        Evidence {
            counters: nodes.into_iter().map(|node| (node, vec![node])).collect(),
            ..Evidence::default()
        }
    }

    #[test]
    fn leaves_unknown_what_the_counters_do_not_determine() {
        let diamond = Graph::new([vec![1, 2], vec![3], vec![3], vec![]]);
        let mut evidence = counted([0]);
        evidence.exits_balance_entry = true;
        let plan = Plan::new(&diamond, &evidence);
        let known = [0, 1, 2, 3].map(|node| plan.knows_node(node));
        assert_eq!(known, [true, false, false, true]);
    }

    #[test]
    fn a_copied_counter_is_the_sum_of_its_copies() {
        let fork = Graph::new([vec![1, 2, 3], vec![], vec![], vec![]]);
        let mut evidence = counted([0, 1]);
        evidence.counters.push((2, vec![1, 2]));
        let flow = Plan::new(&fork, &evidence).solve(&[10, 3, 8], u64::saturating_add);
        assert_eq!(flow.nodes, [10, 3, 5, 2]);
    }

    #[test]
    fn clamps_and_flags_a_negative_edge() {
        let fork = Graph::new([vec![1, 2], vec![], vec![]]);
        let flow = Plan::new(&fork, &counted([0, 1])).solve(&[4, 6], u64::saturating_add);
        assert_eq!((flow.edges, flow.went_negative), (vec![6, 0], true));
    }

    /// The plain sweep that the plan has to agree with.
    fn sweep(graph: &Graph, mut nodes: Vec<Option<u64>>) -> Vec<Option<u64>> {
        let mut edges: Vec<Option<u64>> = vec![None; graph.edges().len()];
        for _ in 0..=nodes.len() + edges.len() {
            for (node, count) in nodes.iter_mut().enumerate() {
                let sides: [Vec<usize>; 2] =
                    [graph.outgoing(node).collect(), graph.incoming(node).into()];
                for side in sides.iter().filter(|side| !side.is_empty()) {
                    *count = count.or(side.iter().map(|&edge| edges[edge]).sum());
                }
                for side in &sides {
                    let unknown: Vec<_> = side.iter().filter(|&&e| edges[e].is_none()).collect();
                    if let (Some(count), &[&edge]) = (*count, &unknown[..]) {
                        let known: u64 = side.iter().filter_map(|&edge| edges[edge]).sum();
                        edges[edge] = Some(count.saturating_sub(known));
                    }
                }
            }
        }
        edges
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn agrees_with_the_sweep_on_contradictory_counters(
            nodes in vec((vec(1..9usize, 0..4), proptest::option::of(0..50u64)), 9),
        ) {
            let (successors, counts): (Vec<_>, Vec<_>) = nodes.into_iter().unzip();
            let graph = Graph::new(successors);
            let plan = Plan::new(&graph, &counted((0..9).filter(|&node| counts[node].is_some())));
            let counters: Vec<u64> = counts.iter().map(|count| count.unwrap_or(0)).collect();
            let edges = plan.solve(&counters, u64::saturating_add).edges.into_iter().enumerate();
            let solved: Vec<_> = edges.map(|(e, count)| plan.knows_edge(e).then_some(count)).collect();
            prop_assert_eq!(solved, sweep(&graph, counts));
        }
    }
}

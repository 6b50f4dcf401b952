//! Runs random functions on paper, and recovers what they did from their counters alone.

use irheat::internals::flow::{Evidence, Flow, Plan};
use irheat::internals::pgo::InstrumentedCfg;

use crate::placement::generator::{Dice, PLAIN, Style};
use crate::placement::{VARIANTS, module, place_all};

const WALKS: usize = 8;
const MOST_STEPS: usize = 200;

/// The sum of those random walks that come to an end.
pub fn walk(instrumented: &InstrumentedCfg, dice: &mut Dice) -> Flow {
    let graph = &instrumented.graph;
    let mut flow = Flow {
        nodes: vec![0; graph.node_count()],
        edges: vec![0; graph.edges().len()],
        went_negative: false,
    };
    for _ in 0..WALKS {
        let (mut node, mut path) = (0, Vec::new());
        while !graph.outgoing(node).is_empty() && path.len() < MOST_STEPS {
            let edge = graph.outgoing(node).start + dice.below(graph.outgoing(node).len());
            path.push(edge);
            node = graph.edges()[edge].to;
        }
        if graph.outgoing(node).is_empty() {
            flow.nodes[0] += 1;
            for edge in path {
                flow.edges[edge] += 1;
                flow.nodes[graph.edges()[edge].to] += 1;
            }
        }
    }
    flow
}

fn plan(instrumented: &InstrumentedCfg) -> Plan {
    let graph = &instrumented.graph;
    let holders = instrumented.counters.iter().map(|&(node, _)| vec![node]);
    let evidence = Evidence {
        counters: holders.enumerate().collect(),
        zero_nodes: (1..graph.node_count())
            .filter(|&node| graph.incoming(node).is_empty())
            .collect(),
        dead_edges: Vec::new(),
        exits_balance_entry: true,
    };
    Plan::new(graph, &evidence)
}

/// Returns how many functions ran, and how many have an edge that can have no counter.
fn check(style: Style) -> (usize, usize) {
    let (module, mut dice) = (module(&style.module()), Dice::new());
    let (mut ran, mut with_gaps) = (0, 0);
    for options in VARIANTS {
        for (function, placed) in module.functions.iter().zip(place_all(&module, options)) {
            let instrumented = placed.unwrap().instrumented;
            let (truth, plan) = (walk(&instrumented, &mut dice), plan(&instrumented));
            let counters = Vec::from_iter(instrumented.counters.iter().map(|it| truth.nodes[it.0]));
            let solved = plan.solve(&counters, u64::saturating_add);
            let (source, is_whole) = (
                module.slice(function.span),
                instrumented.uncountable.is_empty(),
            );
            assert!(!solved.went_negative, "{source}");
            for (node, &count) in truth.nodes.iter().enumerate() {
                let found = plan.knows_node(node).then(|| solved.nodes[node]);
                assert!(found.map_or(!is_whole, |it| it == count), "{source}");
            }
            for (edge, &count) in truth.edges.iter().enumerate() {
                let found = plan.knows_edge(edge).then(|| solved.edges[edge]);
                assert!(found.map_or(!is_whole, |it| it == count), "{source}");
            }
            ran += usize::from(truth.nodes[0] > 0);
            with_gaps += usize::from(!is_whole);
        }
    }
    (ran, with_gaps)
}

#[test]
fn counters_determine_every_count_of_a_graph_without_pads() {
    let (ran, with_gaps) = check(Style {
        pads: 0,
        wild: 40,
        ..PLAIN
    });
    assert!(ran > 500);
    assert_eq!(with_gaps, 0);
}

#[test]
fn an_edge_that_can_have_no_counter_leaves_counts_unknown_but_never_wrong() {
    let (ran, with_gaps) = check(Style {
        pads: 25,
        indirect: 15,
        suspending: 10,
        ..PLAIN
    });
    assert!(ran > 500 && with_gaps > 100);
}

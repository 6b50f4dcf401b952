mod checker;

use std::iter::{once, repeat_n};

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Boxes, Layout, Rect, Size, lay_out};
use crate::flow::{Graph, LoopForest, single_entry_regions};

const BLOCK: Size = Size::new(176, 52);

/// Each node's successors, with the weight of the edge to each.
type Weighted = Vec<Vec<(usize, u64)>>;

fn unchecked(nodes: &Weighted, sizes: &[Size]) -> (Graph, LoopForest, Layout) {
    let graph = Graph::new(nodes.iter().map(|edges| edges.iter().map(|&(to, _)| to)));
    let weights: Vec<u64> = nodes.iter().flatten().map(|&(_, weight)| weight).collect();
    let loops = LoopForest::new(&graph);
    let layout = lay_out(&graph, &loops, &Boxes::default(), sizes, &weights);
    (graph, loops, layout)
}

fn checked(nodes: &Weighted) -> Layout {
    let sizes = vec![BLOCK; nodes.len()];
    let (graph, loops, layout) = unchecked(nodes, &sizes);
    checker::check(&graph, &loops, &sizes, &layout);
    layout
}

fn cold<Targets: IntoIterator<Item = usize>>(nodes: impl IntoIterator<Item = Targets>) -> Weighted {
    let edges = |targets: Targets| targets.into_iter().map(|to| (to, 0)).collect();
    nodes.into_iter().map(edges).collect()
}

fn has_crossing(nodes: &Weighted) -> bool {
    let layout = checked(nodes);
    let targets = nodes.iter().flatten().map(|&(to, _)| to);
    let lines: Vec<(usize, Rect)> = targets
        .zip(&layout.routes)
        .flat_map(|(to, route)| checker::segments(&route.points).map(move |line| (to, line)))
        .collect();
    lines.iter().any(|a| {
        lines
            .iter()
            .any(|b| a.0 != b.0 && checker::touches(a.1, b.1))
    })
}

/// Mostly short steps forwards, as in real code, with some jumps to anywhere.
fn graphs() -> impl Strategy<Value = (Weighted, Vec<Size>)> {
    let weight = prop_oneof![Just(0), 0..1000u64, Just(u64::MAX)];
    let edge = (0..10usize, 0..1000usize, weight);
    let edges = prop_oneof![9 => vec(edge.clone(), 1..3), 2 => vec(edge, 0..8)];
    let size = prop_oneof![3 => Just(BLOCK), 1 => (4..300, 4..90).prop_map(|(width, height)| Size { width, height })];
    (vec((edges, size), 1..36), 0..8usize).prop_map(|(nodes, wildness)| {
        let count = nodes.len();
        let target = |from: usize, kind: usize, random: usize| match kind {
            _ if kind < wildness => random % count,
            9 => from.saturating_sub(random % 5),
            _ => (from + 1 + random % 3).min(count - 1),
        };
        let node = |(from, (edges, size)): (usize, (Vec<_>, Size))| {
            let edge = |(kind, random, weight)| (target(from, kind, random), weight);
            (edges.into_iter().map(edge).collect::<Vec<_>>(), size)
        };
        nodes.into_iter().enumerate().map(node).unzip()
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_graph_has_a_valid_layout((nodes, sizes) in graphs()) {
        let (graph, loops, layout) = unchecked(&nodes, &sizes);
        checker::check(&graph, &loops, &sizes, &layout);
        prop_assert_eq!(layout, unchecked(&nodes, &sizes).2);
    }

    #[test]
    fn any_labels_give_boxes_around_just_their_nodes((nodes, sizes) in graphs(), stretch in 1..12usize, shift in 0..9usize) {
        let (graph, loops, _) = unchecked(&nodes, &sizes);
        let mut boxes = Boxes { innermost: vec![None; nodes.len()], ..Boxes::default() };
        for length in [4 * stretch, 2 * stretch, stretch] {
            let labels = Vec::from_iter((0..nodes.len()).map(|it| Some((it + shift) / length)));
            let entries = single_entry_regions(&graph, &loops, &labels);
            for entry in (0..nodes.len()).filter(|&it| entries[it] == Some(it)) {
                boxes.parents.push(boxes.innermost[entry]);
                (0..nodes.len()).filter(|&it| entries[it] == Some(entry)).for_each(|it| boxes.innermost[it] = Some(boxes.entries.len()));
                boxes.entries.push(entry);
            }
        }
        let layout = lay_out(&graph, &loops, &boxes, &sizes, &[]);
        checker::check(&graph, &loops, &sizes, &layout);
        checker::check_boxes(&boxes, &layout);
    }

    #[test]
    fn the_hottest_path_of_an_acyclic_graph_is_straight((mut nodes, sizes) in graphs()) {
        for (from, edges) in nodes.iter_mut().enumerate() {
            edges.retain(|&(to, _)| to > from);
            edges.iter_mut().for_each(|(_, weight)| *weight %= 1000);
            if let Some((_, weight)) = edges.first_mut() {
                *weight = 1_000_000;
            }
        }
        let (graph, _, layout) = unchecked(&nodes, &sizes);
        let mut node = 0;
        while let Some(edge) = graph.outgoing(node).next() {
            prop_assert_eq!(layout.routes[edge].points.len(), 2);
            node = graph.edges()[edge].to;
        }
    }
}

#[test]
fn an_empty_graph_has_an_empty_layout() {
    assert_eq!(checked(&Vec::new()), Layout::default());
}

#[test]
fn missing_and_absurd_sizes_do_not_panic() {
    let nodes = cold([vec![1, 2, 3], vec![0], vec![3], vec![]]);
    for length in [i32::MIN, 0, i32::MAX] {
        unchecked(&nodes, &[Size::new(length, length); 3]);
    }
}

#[test]
fn nested_conditions_in_a_loop_do_not_cross() {
    let nodes = cold([
        vec![1],
        vec![2, 9],
        vec![3, 6],
        vec![4, 5],
        vec![7],
        vec![7],
        vec![8],
        vec![8],
        vec![1],
        vec![],
    ]);
    assert!(!has_crossing(&nodes));
}

#[test]
fn interleaved_skips_take_opposite_sides() {
    let mut nodes = cold([vec![1, 3], vec![2, 4], vec![3], vec![4], vec![]]);
    nodes
        .iter_mut()
        .filter_map(|edges| edges.first_mut())
        .for_each(|edge| edge.1 = 1);
    assert!(!has_crossing(&nodes));
}

#[test]
fn edges_to_one_landing_pad_share_a_lane() {
    let calls = (0..40).map(|call| vec![call + 1, 41]);
    let layout = checked(&cold(calls.chain([vec![], vec![]])));
    assert!(layout.size.width < 3 * BLOCK.width);
}

#[test]
fn landing_pads_of_one_cleanup_stack_beside_one_lane() {
    let calls = (0..40).map(|call| vec![call + 1, call + 42]);
    let nodes = cold(calls.chain([vec![41], vec![]]).chain(vec![vec![41]; 40]));
    assert!(checked(&nodes).size.width < 4 * BLOCK.width);
}

#[test]
fn a_block_widens_only_when_its_ports_need_it() {
    let switch = |arms: usize| checked(&cold(once(1..arms + 1).chain(repeat_n(0..0, arms))));
    assert_eq!(switch(4).nodes[0].width, BLOCK.width);
    assert!(switch(5).nodes[0].width > BLOCK.width);
}

/// Loops inside one another, with exits from the innermost to every latch and every header.
fn nest(depth: usize) -> Weighted {
    let headers = (0..depth).map(|level| vec![level + 1]);
    let innermost = (0..=2 * depth).collect();
    let latches = (0..depth).map(|level| vec![depth - 1 - level, depth + 2 + level]);
    cold(headers.chain([innermost]).chain(latches).chain([vec![]]))
}

#[test]
fn exits_from_deep_inside_a_nest_are_valid() {
    checked(&nest(14));
}

#[test]
fn huge_graphs_need_no_deep_stack() {
    let count = 20_000;
    let chain = cold((1..count).map(|next| vec![next]).chain([vec![]]));
    let switch = cold(
        [(1..count).collect()]
            .into_iter()
            .chain(vec![vec![count]; count - 1])
            .chain([vec![]]),
    );
    for nodes in [chain, switch, nest(count / 4)] {
        let (_, _, layout) = unchecked(&nodes, &vec![BLOCK; nodes.len()]);
        assert_eq!(layout.nodes.len(), nodes.len());
    }
}

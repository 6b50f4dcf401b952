//! The flow that is nearest to the samples, as LLVM's `SampleProfileInference` ("profi") finds it.

use super::adjustment::{FlowFunction, UNLIKELY_COST};
use crate::flow::{
    DepthFirst, Edge, Effort, Graph, Network, TooTangled, UNBOUNDED, mark_backwards,
};

/// Larger weights are scaled down, to stay clear of the network's own infinity.
const MOST_WEIGHT: u64 = 1 << 44;

/// Gives the counts of the blocks, and of the edges.
pub(super) fn infer(
    graph: &Graph,
    is_unlikely: &[bool],
    samples: &[Option<u64>],
    effort: &Effort,
) -> Result<(Vec<u64>, Vec<u64>), TooTangled> {
    let (mut blocks, mut edges) = (vec![0; samples.len()], vec![0; graph.edges().len()]);
    let members = on_some_path(graph);
    let most = members
        .iter()
        .filter_map(|&it| samples[it])
        .max()
        .unwrap_or(0);
    if members.len() <= 1 || most == 0 {
        members
            .iter()
            .for_each(|&it| blocks[it] = samples[it].unwrap_or(0));
        return Ok((blocks, edges));
    }
    let position = |block: usize| members.binary_search(&block).ok();
    let all_edges = members.iter().flat_map(|&it| graph.outgoing(it));
    let kept_edges =
        Vec::from_iter(all_edges.filter(|&it| position(graph.edges()[it].to).is_some()));
    let scale = most / MOST_WEIGHT + 1;
    let mut weights = Vec::from_iter(members.iter().map(|&it| Some(samples[it]?.div_ceil(scale))));
    weights[0] = weights[0].map(|it| it.max(1));
    let mut function = FlowFunction {
        graph: Graph::new(
            members
                .iter()
                .map(|&it| graph.successors(it).filter_map(position)),
        ),
        is_unlikely: kept_edges.iter().map(|&it| is_unlikely[it]).collect(),
        weights,
        blocks: Vec::new(),
        edges: Vec::new(),
    };
    solve(&mut function, effort)?;
    function.adjust(effort)?;
    for (counts, positions, flows) in [
        (&mut blocks, &members, &function.blocks),
        (&mut edges, &kept_edges, &function.edges),
    ] {
        for (&at, flow) in positions.iter().zip(flows) {
            counts[at] = flow.saturating_mul(scale);
        }
    }
    Ok((blocks, edges))
}

/// The blocks between the entry and an exit, ascending.
pub(super) fn on_some_path(graph: &Graph) -> Vec<usize> {
    let mut reaches_exit = vec![false; graph.node_count()];
    for exit in (0..graph.node_count()).filter(|&it| graph.outgoing(it).is_empty()) {
        mark_backwards(graph, exit, &mut reaches_exit);
    }
    let mut members = DepthFirst::new(graph).reverse_postorder;
    members.retain(|&it| reaches_exit[it]);
    members.sort_unstable();
    members
}

/// What it costs to raise a block's count by one, and to lower it.
fn costs(block: usize, weight: Option<u64>) -> [i64; 2] {
    match weight {
        None => [0, 0],
        _ if block == 0 => [40, 10],
        Some(0) => [11, 20],
        Some(_) => [10, 20],
    }
}

/// A block is two nodes. Its weight is supplied at its way out and demanded at its way in, so a
/// maximum flow is a circulation, and the arcs between the two correct the weight at a cost.
fn solve(function: &mut FlowFunction, effort: &Effort) -> Result<(), TooTangled> {
    let graph = &function.graph;
    let [start, end, supply, demand] = [0, 1, 2, 3].map(|it| 2 * graph.node_count() + it);
    let mut network = Network::new(demand + 1, supply, demand);
    let mut raisings = Vec::new();
    for (block, &weight) in function.weights.iter().enumerate() {
        let (way_in, way_out, [raising, lowering]) =
            (2 * block, 2 * block + 1, costs(block, weight));
        if block == 0 {
            network.add_arc([start, way_in], UNBOUNDED, 0);
        } else if graph.outgoing(block).is_empty() {
            network.add_arc([way_out, end], UNBOUNDED, 0);
        }
        raisings.push(network.add_arc([way_in, way_out], UNBOUNDED, raising));
        if let Some(weight @ 1..) = weight.map(u64::cast_signed) {
            network.add_arc([way_out, way_in], weight, lowering);
            network.add_arc([supply, way_out], weight, 0);
            network.add_arc([way_in, demand], weight, 0);
        }
    }
    let arcs = Vec::from_iter(graph.edges().iter().zip(&function.is_unlikely).map(
        |(edge, &is_unlikely)| {
            let cost = if is_unlikely { UNLIKELY_COST as i64 } else { 0 };
            network.add_arc([2 * edge.from + 1, 2 * edge.to], UNBOUNDED, cost)
        },
    ));
    network.add_arc([end, start], UNBOUNDED, 0);
    network.solve(effort)?;
    // A block that jumps to itself keeps only the trips that its own weight asks for.
    let flow = |(edge, &arc): (&Edge, &usize)| {
        let idle = if edge.from == edge.to {
            network.flow(raisings[edge.from])
        } else {
            0
        };
        (network.flow(arc) - idle).max(0).cast_unsigned()
    };
    let edges = Vec::from_iter(graph.edges().iter().zip(&arcs).map(flow));
    let count = |block| match block {
        0 => graph.outgoing(0).map(|it| edges[it]).sum(),
        _ => graph
            .incoming(block)
            .iter()
            .map(|&it| edges[it])
            .sum::<u64>(),
    };
    function.blocks = (0..graph.node_count()).map(count).collect();
    function.edges = edges;
    Ok(())
}

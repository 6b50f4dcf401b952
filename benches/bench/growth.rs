//! How layout time grows with a graph. A quadratic step would make it 100 times.

use fastrand::Rng;
use irheat::internals::flow::Graph;

use crate::generate::Body;
use crate::layout::Function;
use crate::measure::in_turns;
use crate::table::Line;

pub fn lines() -> Vec<Line> {
    vec![
        compare("a generated 10,000-block function", 10_000, generated),
        compare("a 100,000-block chain", 100_000, chain),
        compare("a 100,000-arm switch", 100_000, switch),
    ]
}

fn compare(name: &str, size: usize, make: fn(usize) -> Function) -> Line {
    let functions = [size / 10, size].map(make);
    let times = in_turns(functions.each_ref().map(|it| || it.lay_out().1));
    Line::growth(format!("Layout of {name}"), 30.0, times)
}

fn generated(blocks: usize) -> Function {
    let mut random = Rng::with_seed(1);
    let body = Body::new(blocks, &mut random);
    let graph = Graph::new(body.blocks.iter().map(|block| block.successors.clone()));
    let counts = body.run(1_000_000, &mut random);
    let edges = graph.edges().iter();
    let weights = edges.map(|it| counts[it.from].min(counts[it.to])).collect();
    Function { graph, weights }
}

fn chain(blocks: usize) -> Function {
    evenly_weighted((1..=blocks).map(|next| Vec::from_iter((next < blocks).then_some(next))))
}

fn switch(arms: usize) -> Function {
    evenly_weighted((0..=arms + 1).map(|block| match block {
        0 => (1..=arms).collect(),
        _ if block <= arms => vec![arms + 1],
        _ => Vec::new(),
    }))
}

fn evenly_weighted(successors: impl Iterator<Item = Vec<usize>>) -> Function {
    let graph = Graph::new(successors);
    let weights = vec![1; graph.edges().len()];
    Function { graph, weights }
}

//! Spreads the weights of rarely run blocks to the blocks that can only lead to them.
//!
//! A weight is final once it is set, and a cycle is looked at again only on certain events. So the
//! result depends on the order of the work, which is kept to LLVM's.

use std::iter::{Peekable, successors};

use super::dominators::post_dominators;
use super::search::components;
use super::tree::Tree;
use super::{Edge, Graph, NaturalLoops};

/// What has a weight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Block(usize),
    /// By its header.
    Loop(usize),
    /// A strongly connected component. Those of its blocks that are in no loop belong to it.
    Component(usize),
}

/// A value for each place.
struct ByPlace<T>([Vec<Option<T>>; 3]);

impl<T> ByPlace<T> {
    fn new(counts: [usize; 3]) -> Self {
        Self(counts.map(|count| (0..count).map(|_| None).collect()))
    }

    fn position(place: Place) -> (usize, usize) {
        match place {
            Place::Block(index) => (0, index),
            Place::Loop(index) => (1, index),
            Place::Component(index) => (2, index),
        }
    }

    fn get(&self, place: Place) -> Option<&T> {
        let (kind, index) = Self::position(place);
        self.0[kind][index].as_ref()
    }

    fn slot(&mut self, place: Place) -> &mut Option<T> {
        let (kind, index) = Self::position(place);
        &mut self.0[kind][index]
    }
}

/// How often blocks run, relative to each other, where something is known.
pub struct Estimates<'a> {
    loops: &'a NaturalLoops,
    component_of: Vec<Option<usize>>,
    weights: ByPlace<u32>,
}

impl<'a> Estimates<'a> {
    /// `seed` gives the weight that a block has by its own contents. Zero means never.
    pub fn new(
        graph: &Graph,
        loops: &'a NaturalLoops,
        seed: impl Fn(usize) -> Option<u32>,
    ) -> Self {
        let components = components(graph, &loops.reverse_postorder);
        let mut component_of = vec![None; graph.node_count()];
        for (index, component) in components.iter().enumerate() {
            for &node in component {
                component_of[node] = Some(index);
            }
        }
        let counts = [graph.node_count(), graph.node_count(), components.len()];
        let mut estimates = Self {
            loops,
            component_of,
            weights: ByPlace::new(counts),
        };
        let seeds: Vec<(usize, u32)> = (loops.reverse_postorder.iter())
            .filter_map(|&node| Some((node, seed(node)?)))
            .collect();
        if !seeds.is_empty() {
            let component_of = estimates.component_of.clone();
            let spread = Spread {
                graph,
                loops,
                components: &components,
                component_of: &component_of,
                post_dominators: post_dominators(graph),
                estimates: &mut estimates,
                waits: ByPlace::new(counts),
                blocks: Vec::new(),
                cycles: Vec::new(),
            };
            spread.run(seeds);
        }
        estimates
    }

    /// That of the cycle which the edge enters, or else that of its target.
    pub fn weight(&self, edge: Edge) -> Option<u32> {
        let place = self.cycle_apart(edge.to, edge.from);
        let place = place.unwrap_or(Place::Block(edge.to));
        self.weights.get(place).copied()
    }

    pub fn leaves_cycle(&self, edge: Edge) -> bool {
        self.cycle_apart(edge.from, edge.to).is_some()
    }

    fn cycle(&self, node: usize) -> Option<Place> {
        let innermost = self.loops.innermost(node).map(Place::Loop);
        innermost.or(self.component_of[node].map(Place::Component))
    }

    /// The cycle of `node`, if `other` is outside it.
    fn cycle_apart(&self, node: usize, other: usize) -> Option<Place> {
        self.cycle(node).filter(|&cycle| match cycle {
            Place::Loop(header) => !self.loops.contains(header, other),
            _ => self.cycle(other) != Some(cycle),
        })
    }

    fn has(&self, place: Place) -> bool {
        self.weights.get(place).is_some()
    }
}

/// How far the ways out of a place are known to have weights, so that none is looked at twice.
struct Wait<'a> {
    edges: Peekable<Box<dyn Iterator<Item = Edge> + 'a>>,
    heaviest: Option<u32>,
}

struct Spread<'a, 'b> {
    graph: &'a Graph,
    loops: &'a NaturalLoops,
    components: &'a [Vec<usize>],
    component_of: &'a [Option<usize>],
    post_dominators: Tree,
    estimates: &'a mut Estimates<'b>,
    waits: ByPlace<Wait<'a>>,
    /// The places to look at, last first.
    blocks: Vec<usize>,
    cycles: Vec<Place>,
}

impl<'a> Spread<'a, '_> {
    fn run(mut self, seeds: Vec<(usize, u32)>) {
        for (node, weight) in seeds {
            self.weigh_line(node, weight);
        }
        while !(self.cycles.is_empty() && self.blocks.is_empty()) {
            while let Some(cycle) = self.cycles.pop() {
                if let Some(weight) = self.heaviest_exit(cycle) {
                    self.weigh_cycle(cycle, weight);
                }
            }
            while let Some(node) = self.blocks.pop() {
                if self.loops.is_reachable(node)
                    && let Some(weight) = self.heaviest_exit(Place::Block(node))
                {
                    self.weigh_line(node, weight);
                }
            }
        }
    }

    /// For a place that has no weight yet, once every way out of it has one.
    fn heaviest_exit(&mut self, place: Place) -> Option<u32> {
        if self.estimates.has(place) {
            return None;
        }
        if self.waits.get(place).is_none() {
            *self.waits.slot(place) = Some(Wait {
                edges: self.exits(place).peekable(),
                heaviest: None,
            });
        }
        let wait = self.waits.slot(place).as_mut()?;
        while let Some(&edge) = wait.edges.peek() {
            wait.heaviest = wait.heaviest.max(Some(self.estimates.weight(edge)?));
            wait.edges.next();
        }
        wait.heaviest
    }

    fn exits(&self, place: Place) -> Box<dyn Iterator<Item = Edge> + 'a> {
        let (graph, component_of) = (self.graph, self.component_of);
        let outgoing = move |node| graph.edges()[graph.outgoing(node)].iter().copied();
        match place {
            Place::Block(node) => Box::new(outgoing(node)),
            Place::Loop(header) => Box::new(self.loops.exits(graph, header)),
            Place::Component(index) => Box::new(
                (self.components[index].iter().copied().flat_map(outgoing))
                    .filter(move |edge| component_of[edge.to] != Some(index)),
            ),
        }
    }

    /// Weighs a block, and the dominators that run exactly as often.
    fn weigh_line(&mut self, node: usize, weight: u32) {
        let dominators = &self.loops.dominators;
        for above in successors(Some(node), |&it| dominators.parent(it)) {
            if !self.post_dominators.contains(node, above) {
                break;
            }
            if let Some(cycle) = self.estimates.cycle_apart(above, node) {
                self.revisit(cycle);
            } else if self.estimates.cycle_apart(node, above).is_none() {
                if self.estimates.has(Place::Block(above)) {
                    break;
                }
                self.weigh_block(above, weight);
            }
        }
    }

    fn weigh_block(&mut self, node: usize, weight: u32) {
        *self.estimates.weights.slot(Place::Block(node)) = Some(weight);
        for source in latest_first(self.graph, node) {
            match self.estimates.cycle_apart(source, node) {
                Some(cycle) => self.revisit(cycle),
                None => self.blocks.push(source),
            }
        }
    }

    fn weigh_cycle(&mut self, cycle: Place, weight: u32) {
        // A cycle that is never left can still be entered once.
        *self.estimates.weights.slot(cycle) = Some(weight.max(1));
        let (graph, component_of) = (self.graph, self.component_of);
        match cycle {
            Place::Loop(node) | Place::Block(node) => self.blocks.extend(latest_first(graph, node)),
            // LLVM goes on with a component's entries themselves, not with what leads to them.
            Place::Component(index) => {
                let is_outside = |node: usize| component_of[node] != Some(index);
                let is_entry = |&&node: &&usize| graph.predecessors(node).any(is_outside);
                (self.blocks).extend(self.components[index].iter().filter(is_entry));
            }
        }
    }

    fn revisit(&mut self, cycle: Place) {
        if !self.estimates.has(cycle) && self.cycles.last() != Some(&cycle) {
            self.cycles.push(cycle);
        }
    }
}

/// A node's predecessors in the order that LLVM has after reading a function's text.
fn latest_first(graph: &Graph, node: usize) -> impl Iterator<Item = usize> {
    let edges = graph.incoming(node).iter().rev();
    edges.map(|&edge| graph.edges()[edge].from)
}

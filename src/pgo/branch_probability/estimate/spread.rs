//! Gives a place the heaviest weight among its exits, once all of them have one.
//!
//! A weight is final once it is set, and a cycle is looked at again only on certain events. So the
//! result depends on the order of the work, which is kept to LLVM's.

use std::iter::{Peekable, successors};

use super::places::{ByPlace, Cycle, Edges, Place, Places};
use crate::flow::Tree;
use crate::flow::post_dominators;
use crate::flow::{Effort, Graph};

/// Takes blocks with their weights, in reverse postorder.
pub(super) fn weights(
    places: &Places,
    seeds: impl Iterator<Item = (usize, u32)>,
    effort: &Effort,
) -> ByPlace<u32> {
    let mut seeds = seeds.peekable();
    if seeds.peek().is_none() {
        return ByPlace::new(places);
    }
    let post_dominators = post_dominators(places.graph, effort);
    let mut spread = Spread {
        places,
        effort,
        post_dominators: &post_dominators,
        weights: ByPlace::new(places),
        waits: ByPlace::new(places),
        blocks: Vec::new(),
        revisits: Vec::new(),
    };
    for (node, weight) in seeds {
        spread.weigh_line(node, weight);
    }
    while !(spread.revisits.is_empty() && spread.blocks.is_empty()) {
        spread.settle_cycles();
        spread.settle_blocks();
    }
    spread.weights
}

struct Spread<'a> {
    places: &'a Places<'a>,
    effort: &'a Effort,
    post_dominators: &'a Tree,
    weights: ByPlace<u32>,
    waits: ByPlace<Wait<'a>>,
    /// What to look at, last first.
    blocks: Vec<usize>,
    revisits: Vec<Revisit>,
}

/// How far a place's exits are known to have weights, so that none is looked at twice.
struct Wait<'a> {
    edges: Peekable<Edges<'a>>,
    heaviest: Option<u32>,
}

enum Revisit {
    Cycle(Cycle),
    /// The cycles on a node's line, from `start` up. Many nodes can have the same long line, so
    /// they are not listed until they are due.
    Line {
        node: usize,
        start: usize,
    },
}

impl<'a> Spread<'a> {
    fn settle_cycles(&mut self) {
        while let Some(revisit) = self.revisits.pop() {
            match revisit {
                Revisit::Cycle(cycle) => {
                    if let Some(weight) = self.heaviest_exit(Place::Cycle(cycle)) {
                        self.weigh_cycle(cycle, weight);
                    }
                }
                Revisit::Line { node, start } => {
                    let line = self.line(node, start);
                    let cycles = line.filter_map(|above| self.places.cycle_apart(above, node));
                    self.revisits.extend(cycles.map(Revisit::Cycle));
                }
            }
        }
    }

    fn settle_blocks(&mut self) {
        while let Some(node) = self.blocks.pop() {
            if self.places.loops.is_reachable(node)
                && let Some(weight) = self.heaviest_exit(Place::Block(node))
            {
                self.weigh_line(node, weight);
            }
        }
    }

    /// `None` for a place that has its weight already.
    fn heaviest_exit(&mut self, place: Place) -> Option<u32> {
        if self.weights[place].is_some() {
            return None;
        }
        let wait = self.waits[place].get_or_insert_with(|| Wait {
            edges: self.places.exits(place).peekable(),
            heaviest: None,
        });
        while let Some(&edge) = wait.edges.peek() {
            self.effort.spend(1).ok()?;
            let weight = self.weights[self.places.entered_by(edge)]?;
            wait.heaviest = wait.heaviest.max(Some(weight));
            wait.edges.next();
        }
        wait.heaviest
    }

    /// The dominators of a node that always lead to it, from `start` up.
    fn line(&self, node: usize, start: usize) -> impl Iterator<Item = usize> + use<'a> {
        let (before, after) = (&self.places.loops.dominators, self.post_dominators);
        let effort = self.effort;
        successors(Some(start), |&it| before.parent(it))
            .take_while(move |&above| after.contains(node, above) && effort.spend(1).is_ok())
    }

    /// Weighs a block, and those on its line that run exactly as often.
    fn weigh_line(&mut self, node: usize, weight: u32) {
        let places = self.places;
        for above in self.line(node, node) {
            if (places.cycle(node)).is_some_and(|own| !places.contains(own, above)) {
                return self.revisits.push(Revisit::Line { node, start: above });
            }
            match places.cycle_apart(above, node) {
                Some(cycle) => self.revisits.push(Revisit::Cycle(cycle)),
                None if self.weights[Place::Block(above)].is_some() => return,
                None => self.weigh_block(above, weight),
            }
        }
    }

    fn weigh_block(&mut self, node: usize, weight: u32) {
        self.weights[Place::Block(node)] = Some(weight);
        for source in latest_first(self.places.graph, node) {
            match self.places.cycle_apart(source, node) {
                Some(cycle) => self.revisits.push(Revisit::Cycle(cycle)),
                None => self.blocks.push(source),
            }
        }
    }

    fn weigh_cycle(&mut self, cycle: Cycle, weight: u32) {
        // A cycle that is never left can still be entered once.
        self.weights[Place::Cycle(cycle)] = Some(weight.max(1));
        match cycle {
            Cycle::Loop(header) => self.blocks.extend(latest_first(self.places.graph, header)),
            // LLVM goes on with the entries themselves, and not with what leads to them.
            Cycle::Component(index) => self.blocks.extend(self.places.entries(index)),
        }
    }
}

/// A node's predecessors in the order that LLVM has after reading a function's text.
fn latest_first(graph: &Graph, node: usize) -> impl Iterator<Item = usize> {
    let edges = graph.incoming(node).iter().rev();
    edges.map(|&edge| graph.edges()[edge].from)
}

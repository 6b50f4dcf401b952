//! The blocks and cycles that can have a weight.

use std::ops::{Index, IndexMut};

use super::exits::Exits;
use crate::flow::components;
use crate::flow::{Edge, Graph, NaturalLoops};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Block(usize),
    Cycle(Cycle),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cycle {
    /// By its header.
    Loop(usize),
    /// A strongly connected component. It stands for those of its blocks that are in no loop.
    Component(usize),
}

pub(super) type Edges<'a> = Box<dyn Iterator<Item = Edge> + 'a>;

pub(super) struct Places<'a> {
    pub graph: &'a Graph,
    pub loops: &'a NaturalLoops,
    loop_exits: Exits<'a>,
    components: Vec<Vec<usize>>,
    component_of: Vec<Option<usize>>,
}

impl<'a> Places<'a> {
    pub fn new(graph: &'a Graph, loops: &'a NaturalLoops) -> Self {
        let components = components(graph, &loops.reverse_postorder);
        let mut component_of = vec![None; graph.node_count()];
        for (index, component) in components.iter().enumerate() {
            for &node in component {
                component_of[node] = Some(index);
            }
        }
        Self {
            graph,
            loops,
            loop_exits: Exits::new(graph, loops),
            components,
            component_of,
        }
    }

    pub fn cycle(&self, node: usize) -> Option<Cycle> {
        let innermost = self.loops.innermost(node).map(Cycle::Loop);
        innermost.or(self.component_of[node].map(Cycle::Component))
    }

    pub fn contains(&self, cycle: Cycle, node: usize) -> bool {
        match cycle {
            Cycle::Loop(header) => self.loops.contains(header, node),
            Cycle::Component(index) => self.component_of[node] == Some(index),
        }
    }

    /// The cycle of `node`, if going to `other` leaves it. Going into a loop leaves a component.
    pub fn cycle_apart(&self, node: usize, other: usize) -> Option<Cycle> {
        self.cycle(node).filter(|&cycle| match cycle {
            Cycle::Loop(_) => !self.contains(cycle, other),
            Cycle::Component(_) => self.cycle(other) != Some(cycle),
        })
    }

    pub fn entered_by(&self, edge: Edge) -> Place {
        (self.cycle_apart(edge.to, edge.from)).map_or(Place::Block(edge.to), Place::Cycle)
    }

    pub fn exits(&self, place: Place) -> Edges<'_> {
        let outgoing = |node| {
            self.graph.edges()[self.graph.outgoing(node)]
                .iter()
                .copied()
        };
        match place {
            Place::Block(node) => Box::new(outgoing(node)),
            Place::Cycle(Cycle::Loop(header)) => Box::new(self.loop_exits.of(header)),
            Place::Cycle(cycle @ Cycle::Component(index)) => {
                let edges = self.components[index].iter().copied().flat_map(outgoing);
                Box::new(edges.filter(move |edge| !self.contains(cycle, edge.to)))
            }
        }
    }

    /// The blocks of a component that an edge enters from outside.
    pub fn entries(&self, component: usize) -> impl Iterator<Item = usize> {
        let is_outside = move |node: usize| self.component_of[node] != Some(component);
        let nodes = self.components[component].iter().copied();
        nodes.filter(move |&node| self.graph.predecessors(node).any(is_outside))
    }
}

/// An optional value for each place.
pub(super) struct ByPlace<T>(Vec<[Option<T>; 3]>);

impl<T> ByPlace<T> {
    pub fn new(places: &Places) -> Self {
        let nodes = 0..places.graph.node_count();
        Self(nodes.map(|_| [None, None, None]).collect())
    }
}

impl Place {
    fn row_and_column(self) -> (usize, usize) {
        match self {
            Self::Block(node) => (node, 0),
            Self::Cycle(Cycle::Loop(header)) => (header, 1),
            Self::Cycle(Cycle::Component(index)) => (index, 2),
        }
    }
}

impl<T> Index<Place> for ByPlace<T> {
    type Output = Option<T>;

    fn index(&self, place: Place) -> &Option<T> {
        let (row, column) = place.row_and_column();
        &self.0[row][column]
    }
}

impl<T> IndexMut<Place> for ByPlace<T> {
    fn index_mut(&mut self, place: Place) -> &mut Option<T> {
        let (row, column) = place.row_and_column();
        &mut self.0[row][column]
    }
}

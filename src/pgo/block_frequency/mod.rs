//! Block frequencies from branch probabilities, to the same integers as LLVM's `BlockFrequencyInfo`.
//!
//! From the inside out, a unit of mass is poured through each loop once. What fails to come back
//! gives the trip count, and the loop is from then on one node whose edges are its exits. Last,
//! masses and trip counts are multiplied from the outside in.
//!
//! Nodes here are numbered in reverse postorder, and a collapsed loop goes by its lowest.

mod headers;
mod irreducible;
mod scaled_number;
mod split;

use std::mem::take;

use super::Probability;
use crate::flow::{DisjointSets, Effort, Graph, NaturalLoops, TooTangled};
pub use headers::irreducible_headers;
use scaled_number::ScaledNumber;
use split::{Share, split};

/// The mass that stands for one. An amount `m` stands for `(m + 1) / 2⁶⁴`.
const FULL: u64 = u64::MAX;
const HOTTEST: ScaledNumber = ScaledNumber::power_of_two(54);
const ENDLESS_TRIPS: ScaledNumber = ScaledNumber::power_of_two(12);

/// The hottest node gets about 2⁵⁴, one that the entry does not reach 0, and any other at least 1.
///
/// Takes a probability for each edge. `header_weight` gives how often a node ran, where that was
/// recorded, and is asked only of the headers of irreducible loops.
pub fn frequencies(
    graph: &Graph,
    loops: &NaturalLoops,
    probabilities: &[Probability],
    header_weight: impl Fn(usize) -> Option<u64>,
    effort: &Effort,
) -> Result<Vec<u64>, TooTangled> {
    let order = &loops.reverse_postorder;
    let mut numbers = vec![0; graph.node_count()];
    for (number, &node) in order.iter().enumerate() {
        numbers[node] = number;
    }
    let share = |edge: usize| {
        let weight = probabilities[edge].numerator().into();
        (numbers[graph.edges()[edge].to], weight)
    };
    let mut solver = Solver {
        outflows: (order.iter())
            .map(|&node| graph.outgoing(node).map(share).collect())
            .collect(),
        trips: vec![ScaledNumber::ONE; order.len()],
        collapsed: DisjointSets::new(order.len()),
        positions: vec![None; order.len()],
        regions: Vec::new(),
        header_weight: &|number| header_weight(order[number]),
    };
    let (mut bodies, mut function) = (vec![Vec::new(); order.len()], Vec::new());
    for (number, &node) in order.iter().enumerate() {
        if loops.is_header(node) {
            bodies[number].push(number);
        }
        let header = loops.nesting.parent(node);
        (header.map_or(&mut function, |header| &mut bodies[numbers[header]])).push(number);
    }
    let bodies = bodies.into_iter().rev().filter(|body| !body.is_empty());
    for body in bodies.chain([function]) {
        // The exits of an inner loop are poured again at each level that they leave.
        effort.spend(body.iter().map(|&node| solver.outflows[node].len()).sum())?;
        solver.solve_natural(body);
    }

    let values = solver.multiply_out();
    let factor = HOTTEST
        / values
            .iter()
            .copied()
            .fold(ScaledNumber::ZERO, ScaledNumber::max);
    let mut frequencies = vec![0; graph.node_count()];
    for (&node, value) in order.iter().zip(values) {
        frequencies[node] = (value * factor).floor().max(1);
    }
    Ok(frequencies)
}

struct Solver<'a> {
    /// A block's successors and their probabilities, or a collapsed loop's exits and their masses.
    outflows: Vec<Vec<Share>>,
    /// One for a block.
    trips: Vec<ScaledNumber>,
    collapsed: DisjointSets,
    /// Where each node is among the members of the region at hand.
    positions: Vec<Option<usize>>,
    /// Inner ones first, each with its lowest member first.
    regions: Vec<Vec<Member>>,
    header_weight: &'a dyn Fn(usize) -> Option<u64>,
}

/// A block or an inner loop, as a part of a loop or of the function.
struct Member {
    node: usize,
    trips: ScaledNumber,
    mass: u64,
}

/// What became of the mass that was poured through a region.
struct Pass {
    /// For each member.
    masses: Vec<u64>,
    /// For each header.
    returned: Vec<u64>,
    exits: Vec<Share>,
}

impl Solver<'_> {
    /// Takes a region with one header, in ascending order.
    fn solve_natural(&mut self, mut members: Vec<usize>) {
        self.collapse_irreducible(&members);
        members.retain(|&node| self.collapsed.find(node) == node);
        let pass = self.pour(&members, vec![FULL]);
        self.collapse(&members, pass);
    }

    /// The headers come first among `members`, and start with these masses.
    fn pour(&mut self, members: &[usize], mut masses: Vec<u64>) -> Pass {
        let (mut returned, mut exits) = (vec![0u64; masses.len()], Vec::new());
        masses.resize(members.len(), 0);
        self.within(members, |solver| {
            for (position, &node) in members.iter().enumerate() {
                let mut shares = take(&mut solver.outflows[node]);
                for (target, weight) in &mut shares {
                    (*target, *weight) = (solver.collapsed.find(*target), (*weight).max(1));
                }
                for (target, mass) in split(masses[position], shares) {
                    match solver.positions[target] {
                        Some(position) => {
                            let sum = returned.get_mut(position).unwrap_or(&mut masses[position]);
                            *sum = sum.saturating_add(mass);
                        }
                        None => exits.push((target, mass)),
                    }
                }
            }
        });
        Pass {
            masses,
            returned,
            exits,
        }
    }

    fn within<T>(&mut self, members: &[usize], work: impl FnOnce(&mut Self) -> T) -> T {
        for (position, &node) in members.iter().enumerate() {
            self.positions[node] = Some(position);
        }
        let result = work(self);
        for &node in members {
            self.positions[node] = None;
        }
        result
    }

    fn collapse(&mut self, members: &[usize], pass: Pass) {
        let member = |(&node, mass): (&usize, u64)| Member {
            node,
            trips: self.trips[node],
            mass,
        };
        let region = members.iter().zip(pass.masses).map(member).collect();
        self.regions.push(region);
        let first = members[0];
        for &node in members {
            self.collapsed.merge(node, first);
        }
        self.outflows[first] = pass.exits;
        self.trips[first] = match pass.returned.into_iter().fold(FULL, u64::saturating_sub) {
            0 => ENDLESS_TRIPS,
            left => ScaledNumber::ONE / fraction(left),
        };
    }

    /// How often each block runs for one run of the function.
    fn multiply_out(self) -> Vec<ScaledNumber> {
        let mut values = vec![ScaledNumber::ONE; self.trips.len()];
        for region in self.regions.iter().rev() {
            let passes = values[region[0].node];
            for member in region {
                values[member.node] = passes * member.trips * fraction(member.mass);
            }
        }
        values
    }
}

fn fraction(mass: u64) -> ScaledNumber {
    ScaledNumber::new(u128::from(mass) + 1, -64)
}

//! The variables of the equations for one hypothesis.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::graph::CallGraph;
use super::hypothesis::{Circumstances, Hypothesis};
use crate::analysis::model::{ByEdge, CounterSet, Disruption};
use crate::flow::{LinearSystem, Variable};
use crate::ir::{BlockId, ByBlock};

/// Left by an exception.
pub(super) const UNWOUND: usize = 0;
/// Left by `exit` or `longjmp`, which pass by any handler.
pub(super) const ABANDONED: usize = 1;
/// Copied by `fork`, so that it ends once more.
pub(super) const CLONED: usize = 2;
pub(super) const WAYS: [usize; 3] = [UNWOUND, ABANDONED, CLONED];

/// Some calls, and how they ended: calls + cloned = returns + unwound + abandoned.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Passage {
    pub calls: Variable,
    pub returns: Variable,
    pub ways: [Variable; 3],
}

impl Passage {
    pub fn returning(calls: Variable) -> Self {
        Self {
            calls,
            returns: calls,
            ways: Default::default(),
        }
    }

    /// The calls may end in the ways that are `open`, or return.
    pub fn new(system: &mut LinearSystem, calls: Variable, open: [bool; 3]) -> Self {
        if open == [false; 3] || system.value(calls).high == 0 {
            return Self::returning(calls);
        }
        let ways = open.map(|is_open| {
            if is_open {
                system.unknown()
            } else {
                Variable::ZERO
            }
        });
        let returns = system.unknown();
        system.equate(
            &[calls, ways[CLONED]],
            &[returns, ways[UNWOUND], ways[ABANDONED]],
        );
        Self {
            calls,
            returns,
            ways,
        }
    }

    pub fn sum(system: &mut LinearSystem, parts: &[Self]) -> Self {
        Self {
            calls: system.sum(parts.iter().map(|it| it.calls)),
            returns: system.sum(parts.iter().map(|it| it.returns)),
            ways: WAYS.map(|way| system.sum(parts.iter().map(|it| it.ways[way]))),
        }
    }
}

/// A counter set that may have been left early.
#[derive(Debug, Default)]
pub(super) struct Member {
    pub blocks: ByBlock<Variable>,
    pub edges: ByEdge<Variable>,
    /// How often each select ran.
    pub selects: Vec<Variable>,
    pub own: Passage,
    pub is_coroutine: bool,
    /// By way: all that reached it, also what a `setjmp` of its own then caught.
    pub arrivals: [Variable; 3],
    /// By way: what started here, or came from code without counts.
    pub started: [Variable; 3],
    /// By way: what came from a target that is not recorded.
    pub from_any_target: [Variable; 3],
    /// The part of its own calls that came from no known caller.
    pub unexplained: Passage,
    pub points: Vec<Point>,
    pub loops: Vec<PromotingLoop>,
}

/// An instruction at which control may not have gone straight on.
#[derive(Debug)]
pub(super) struct Point {
    pub block: BlockId,
    pub instruction: usize,
    pub disruption: Disruption,
    pub times: Variable,
}

/// A loop whose counters may be kept in registers.
#[derive(Debug, Default)]
pub(super) struct PromotingLoop {
    /// Each with its recorded value.
    pub counters: Vec<(Variable, u64)>,
    /// Positions in [`Member::points`].
    pub points: Vec<usize>,
    pub callees: Vec<CounterSet>,
    /// Positions among the function's selects.
    pub selects: Vec<usize>,
}

/// The terms of the equations that span the program.
#[derive(Debug, Default)]
pub(super) struct Terms {
    pub throws: Vec<Variable>,
    pub resumes: Vec<Variable>,
    pub landings: Vec<Variable>,
    pub jumps: Vec<Variable>,
    pub caught_jumps: Vec<Variable>,
    pub exits: Vec<Variable>,
    pub forks: Vec<Variable>,
    /// By way: what came out of code without counts.
    pub from_libraries: [Vec<Variable>; 3],
    pub destroy_calls: Vec<Variable>,
    pub destructions: Vec<Variable>,
}

/// By way: what started in code with counts, what started elsewhere, and what came out of code
/// without counts.
pub(super) type Events = [[Variable; 3]; 3];

pub(super) struct Model<'a> {
    pub graph: &'a CallGraph<'a>,
    pub circumstances: &'a Circumstances,
    pub hypothesis: Hypothesis,
    pub system: LinearSystem,
    /// In the order of `members`.
    pub counter_sets: IndexSet<CounterSet>,
    pub members: Vec<Member>,
    /// By callee: the calls that each member makes to it.
    pub incoming: BTreeMap<CounterSet, Vec<(usize, Passage)>>,
    pub terms: Terms,
    pub events: Events,
}

impl Model<'_> {
    pub fn may_be_nonzero(&self, variable: Variable) -> bool {
        self.system.value(variable).high > 0
    }

    pub fn leaves_anywhere(&self) -> bool {
        self.circumstances.leaves_anywhere(self.hypothesis)
    }

    /// Whether it may have been left other than by an edge.
    fn is_left_early(&self, member: &Member, promoting: &PromotingLoop) -> bool {
        let mut points = promoting.points.iter().map(|&it| &member.points[it]);
        points.any(|it| it.disruption.leaves() && self.may_be_nonzero(it.times))
    }

    /// The loops of all members that may have been left early, or else those that cannot.
    pub fn loops(&self, left_early: bool) -> impl Iterator<Item = &PromotingLoop> {
        self.members.iter().flat_map(move |member| {
            (member.loops.iter()).filter(move |it| self.is_left_early(member, it) == left_early)
        })
    }

    /// A variable between 0 and `whole`.
    pub fn part_of(&mut self, whole: &[Variable]) -> Variable {
        let [part, rest] = [self.system.unknown(), self.system.unknown()];
        self.system.equate(whole, &[part, rest]);
        part
    }

    pub fn unknown_if(&mut self, is_possible: bool) -> Variable {
        match is_possible {
            true => self.system.unknown(),
            false => Variable::ZERO,
        }
    }
}

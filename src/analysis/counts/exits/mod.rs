//! Counts for functions that are left by `exit`, `longjmp` or an exception, or that `setjmp`, `fork`
//! or a coroutine's resumption enters in mid-block.
//!
//! Within a function, spanning-tree counters cannot show that a call did not return. But the
//! program as a whole can: a block that throws has a count, so has a landing pad, and so has each
//! callee's entry. So each call gets variables for the ways that it may end, and all that is known
//! becomes linear equations. A count that they determine is exact, and any other gets their bounds.

mod at_calls;
mod between;
mod calls;
mod graph;
mod hypothesis;
mod members;
mod model;
mod promotion;
mod readout;
mod results;
mod seeds;
mod within;

use std::collections::HashSet;

use crate::analysis::model::{CounterSet, Counts, Program};
use crate::flow::{Contradiction, LinearSystem};
use calls::CallIndex;
pub(crate) use calls::symbol;
use graph::CallGraph;
use hypothesis::{Circumstances, Hypothesis};
use members::members;
use model::{Model, WAYS};

/// Of variables and terms together.
const MOST_UNKNOWNS: usize = 20_000_000;
/// Each may let the next narrow further. Stopping early only leaves ranges wider.
const MOST_ROUNDS: usize = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// All counts agree, with the corrections.
    #[default]
    Consistent,
    /// No way of leaving functions explains the counts, so the corrections may be wrong too.
    Contradicted,
    TooLarge,
}

#[derive(Debug, Default)]
pub(crate) struct Exits {
    pub verdict: Verdict,
    /// The observed counts of the counter sets in which not every call returned once.
    pub corrected: foldhash::HashMap<CounterSet, Counts>,
    /// Unless all is consistent, the counter sets that may have been left early.
    pub unsettled: HashSet<CounterSet>,
    /// How many calls are known to have been left early, or how many throws, jumps and exits there
    /// may have been, if that is more.
    pub departures: u64,
}

impl Program {
    pub(crate) fn exits(&self) -> &Exits {
        self.analysis(Exits::new)
    }

    /// A wider range rests on the depth of a recursion or on what a loop has lost, which no
    /// counter records.
    pub fn widest_range(&self, counts: &Counts) -> u64 {
        let blocks = counts.blocks.keys().filter_map(|it| counts.block(it));
        let largest = blocks.map(|it| it.range.low).max().unwrap_or(0);
        (self.exits().departures.min(largest.saturating_add(1))).saturating_mul(2)
    }
}

impl Exits {
    #[inline(never)]
    fn new(program: &Program) -> Self {
        if !program.profile_kind.has_counters() {
            return Self::default();
        }
        let index = CallIndex::new(program);
        let seeds = seeds::seeds(&index);
        if seeds.is_empty() {
            return Self::default();
        }
        let graph = CallGraph::new(index);
        let circumstances = Circumstances::new(&graph);
        // Counts that threads have lost would pass for exits.
        let hypotheses = Hypothesis::all()
            .filter(|it| !(it.exits && program.has_races()))
            .filter(|it| it.throws || !circumstances.hides_jumps);
        let mut may_have_losses = true;
        for hypothesis in hypotheses.chain([Hypothesis::LAST_RESORT]) {
            if hypothesis.has_losses && !hypothesis.is_open && !may_have_losses {
                continue;
            }
            let Some(mut model) = Model::new(&graph, &circumstances, hypothesis, &seeds) else {
                let members = members(&graph, &seeds, Hypothesis::default(), &circumstances);
                return Self {
                    verdict: Verdict::TooLarge,
                    unsettled: members.into_iter().collect(),
                    ..Self::default()
                };
            };
            may_have_losses = circumstances.forks
                || (model.members.iter()).any(|it| it.is_coroutine || !it.loops.is_empty());
            let outcome = model.solve();
            if hypothesis.is_open {
                return Self::contradicted(&model);
            } else if outcome.is_ok() {
                return Self {
                    corrected: model.corrected().collect(),
                    departures: model.departures(),
                    ..Self::default()
                };
            }
        }
        Self::default()
    }

    /// A counter set whose own counts are impossible keeps them, and the anomaly that says so.
    fn contradicted(model: &Model) -> Self {
        let is_possible = |it| model.graph.solved(it).is_some_and(|it| !it.went_negative);
        let corrected =
            foldhash::HashMap::from_iter(model.corrected().filter(|it| is_possible(it.0)));
        let impossible = model.counter_sets.iter().filter(|&&it| !is_possible(it));
        Self {
            verdict: Verdict::Contradicted,
            unsettled: corrected.keys().chain(impossible).copied().collect(),
            corrected,
            departures: model.departures(),
        }
    }
}

impl<'a> Model<'a> {
    /// `None` if it would be over the limit.
    fn new(
        graph: &'a CallGraph<'a>,
        circumstances: &'a Circumstances,
        hypothesis: Hypothesis,
        seeds: &[CounterSet],
    ) -> Option<Self> {
        let counter_sets = members(graph, seeds, hypothesis, circumstances);
        let mut model = Self {
            graph,
            circumstances,
            hypothesis,
            system: LinearSystem::default(),

            counter_sets: counter_sets.clone(),
            members: Vec::new(),
            incoming: Default::default(),
            terms: Default::default(),
            events: Default::default(),
        };
        for counter_set in counter_sets {
            model.add_member(counter_set)?;
            if model.system.size() > MOST_UNKNOWNS {
                return None;
            }
        }
        Some(model)
    }

    fn solve(&mut self) -> Result<(), Contradiction> {
        let closable = self.tie_callers_to_callees();
        self.events = self.balance_program();
        self.narrow()?;
        self.close(&closable)?;
        self.narrow()?;
        match !self.hypothesis.has_losses && self.has_blank_loop() {
            true => Err(Contradiction),
            false => Ok(()),
        }
    }

    fn narrow(&mut self) -> Result<(), Contradiction> {
        let mut rounds = 0..MOST_ROUNDS;
        loop {
            match self.hypothesis.is_open {
                true => self.system.propagate_what_holds(),
                false => self.system.propagate()?,
            }
            if rounds.next().is_none() {
                return Ok(());
            }
            let narrowed = WAYS.map(|way| self.follow_stacks(way));
            if !self.trust_finished_loops() && narrowed == [false; 3] {
                rounds = 0..0;
            }
        }
    }
}

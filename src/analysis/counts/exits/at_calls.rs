//! The equations at one call: whom it entered, and how each of those calls ended.

use super::calls::{Behaviour, Call, Handler};
use super::graph::{Dispatch, Others};
use super::model::{ABANDONED, CLONED, Passage, UNWOUND, WAYS};
use super::within::Within;
use crate::analysis::model::{Departure, Disruption};
use crate::flow::{Interval, Variable};
use crate::ir::BlockId;

impl Within<'_, '_> {
    /// Gives how often control went on from the call, and how often by its unwind edge.
    pub fn add_call(
        &mut self,
        call: &Call,
        dispatch: &Dispatch,
        count: Variable,
    ) -> (Variable, Variable) {
        let is_whole = dispatch.callees.len() + usize::from(dispatch.others.is_some()) == 1;
        let share = |within: &mut Self, recorded: Option<u64>| match recorded {
            None if is_whole => count,
            None => within.model.system.unknown(),
            Some(calls) => within.model.system.variable(Interval::exactly(calls)),
        };
        let mut parts = Vec::new();
        for &(callee, recorded) in &dispatch.callees {
            let calls = share(self, recorded);
            let open = [true, true, self.model.circumstances.forks];
            let open = open.map(|it| it && self.model.counter_sets.contains(&callee));
            let passage = Passage::new(&mut self.model.system, calls, open);
            let key = (callee, call.handler != Handler::None);
            self.sums.calls.entry(key).or_default().push(passage);
            parts.push(passage);
            if let Some(promoting) = self.promoting_loop(self.cfg.node_of(call.block)) {
                promoting.callees.push(callee);
            }
        }
        if let Some(others) = dispatch.others {
            let calls = share(self, dispatch.other_calls);
            let passage = self.enter_library(call, others, calls);
            for way in WAYS
                .into_iter()
                .filter(|&way| call.handler == Handler::None || way != UNWOUND)
            {
                self.sums.uncounted[way].push(passage.ways[way]);
            }
            parts.push(passage);
        }
        let system = &mut self.model.system;
        let all = Passage::sum(system, &parts);
        system.equate(&[count], &[all.calls]);
        if call.never_returns {
            system.restrict(all.returns, Interval::exactly(0));
        }
        let at = (call.block, call.instruction);
        if call.handler != Handler::SomeTypes {
            self.add_point(at, Disruption::Throws, all.ways[UNWOUND]);
        }
        self.add_point(at, Disruption::Leaves, all.ways[ABANDONED]);
        self.add_point(at, Disruption::ReturnsAgain, all.ways[CLONED]);
        (all.returns, self.land(call, all.ways[UNWOUND]))
    }

    /// How many of a call's exceptions took its unwind edge, if it has one.
    fn land(&mut self, call: &Call, unwound: Variable) -> Variable {
        if call.handler != Handler::SomeTypes || !self.model.may_be_nonzero(unwound) {
            return unwound;
        }
        let [landed, passed] = [self.model.system.unknown(), self.model.system.unknown()];
        self.model.system.equate(&[unwound], &[landed, passed]);
        self.sums.uncounted[UNWOUND].push(passed);
        self.add_point((call.block, call.instruction), Disruption::Throws, passed);
        landed
    }

    fn enter_library(&mut self, call: &Call, others: Others, calls: Variable) -> Passage {
        let at = (call.block, call.instruction);
        let solved = self.solved.blocks[call.block];
        match call.behaviour {
            Behaviour::Leaves(departure) => self.depart(call, departure, calls),
            Behaviour::MayExit if solved > Some(0) => {
                let passage = Passage::new(&mut self.model.system, calls, [false, true, false]);
                let most = solved
                    .unwrap_or(0)
                    .saturating_add(self.model.circumstances.runs);
                self.model
                    .system
                    .restrict(passage.ways[ABANDONED], Interval::at_most(most));
                self.abandon(passage.ways[ABANDONED], Departure::Unknown);
                passage
            }
            Behaviour::SetsJump => {
                let again = self.model.system.unknown();
                self.sums.caught_jumps.push(again);
                self.add_point(at, Disruption::ReturnsAgain, again);
                self.tie_zero_result(call, calls);
                Passage {
                    returns: self.model.system.sum([calls, again]),
                    ..Passage::returning(calls)
                }
            }
            Behaviour::Forks => self.fork(call, calls),
            Behaviour::EndsCoroutine if !self.body.blocks[call.block].successors.is_empty() => {
                let [returns, stops] = [self.model.system.unknown(), self.model.system.unknown()];
                self.model.system.equate(&[calls], &[returns, stops]);
                self.sums.stops.push(stops);
                self.add_point(at, Disruption::Transfers, stops);
                Passage {
                    returns,
                    ..Passage::returning(calls)
                }
            }
            Behaviour::DestroysCoroutine => {
                self.model.terms.destroy_calls.push(calls);
                Passage::returning(calls)
            }
            _ => {
                let [unwinds, abandons] = self.model.hypothesis.leaves(call, others);
                let clones = self.model.circumstances.forks
                    && abandons
                    && (others == Others::AnyTarget || self.model.hypothesis.calls_back);
                self.pass(calls, [unwinds, abandons, clones], others)
            }
        }
    }

    /// Calls that may be left by something that started elsewhere.
    fn pass(&mut self, calls: Variable, open: [bool; 3], others: Others) -> Passage {
        let passage = Passage::new(&mut self.model.system, calls, open);
        for way in WAYS.into_iter().filter(|&way| open[way]) {
            let times = passage.ways[way];
            match others {
                Others::AnyTarget => self.sums.from_any_target[way].push(times),
                Others::Library => {
                    self.sums.started[way].push(times);
                    self.model.terms.from_libraries[way].push(times);
                }
            }
        }
        passage
    }

    /// A signal, or the end of the process while this thread runs. Gives how often control went on.
    pub fn interrupt(&mut self, block: BlockId, count: Variable) -> Variable {
        let passage = self.pass(count, [false, true, false], Others::Library);
        let at = (block, self.body.blocks[block].instructions.start);
        self.sums.uncounted[ABANDONED].push(passage.ways[ABANDONED]);
        self.add_point(at, Disruption::Interrupted, passage.ways[ABANDONED]);
        passage.returns
    }

    fn depart(&mut self, call: &Call, departure: Departure, calls: Variable) -> Passage {
        let departure = if self.model.hypothesis.is_open {
            Departure::Unknown
        } else {
            departure
        };
        // Most such calls abort, and a run that aborts writes no profile.
        let is_presumed_idle = self.solved.blocks[call.block].is_none();
        let open = match departure {
            Departure::Throw => [true, false, false],
            Departure::Unknown => [call.may_unwind, !is_presumed_idle, false],
            Departure::Jump | Departure::Exit => [false, true, false],
        };
        let passage = Passage::new(&mut self.model.system, calls, open);
        self.model
            .system
            .restrict(passage.returns, Interval::exactly(0));
        self.sums.started[UNWOUND].push(passage.ways[UNWOUND]);
        self.model.terms.throws.push(passage.ways[UNWOUND]);
        self.abandon(passage.ways[ABANDONED], departure);
        passage
    }

    fn abandon(&mut self, times: Variable, departure: Departure) {
        self.sums.started[ABANDONED].push(times);
        let is_possible = self.model.may_be_nonzero(times);
        let exits = self
            .model
            .unknown_if(is_possible && departure != Departure::Jump);
        let jumps = self
            .model
            .unknown_if(is_possible && departure != Departure::Exit);
        self.model.system.equate(&[times], &[exits, jumps]);
        self.model.terms.exits.push(exits);
        self.model.terms.jumps.push(jumps);
    }

    /// Only the processes that write a profile are seen to return from it.
    fn fork(&mut self, call: &Call, calls: Variable) -> Passage {
        let open = [false, self.model.hypothesis.has_losses, true];
        let passage = Passage::new(&mut self.model.system, calls, open);
        for way in [ABANDONED, CLONED] {
            let most = self.model.part_of(&[calls]);
            self.model.system.equate(&[passage.ways[way]], &[most]);
        }
        self.abandon(passage.ways[ABANDONED], Departure::Exit);
        self.sums.started[CLONED].push(passage.ways[CLONED]);
        self.model.terms.forks.push(passage.ways[CLONED]);
        self.tie_zero_result(call, passage.ways[CLONED]);
        passage
    }
}

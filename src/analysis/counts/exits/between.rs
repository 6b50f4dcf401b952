//! The equations between counter sets: each one's entries are its callers' calls, and each time that it
//! is left early, so is one of those calls.

use std::collections::{HashMap, HashSet};

use super::model::{ABANDONED, CLONED, Events, Model, Passage, UNWOUND, WAYS};
use crate::analysis::model::CounterSet;
use crate::flow::{Contradiction, Graph, Interval, Reach, Variable, reach};
use crate::ir::Linkage;

/// A function that, by the IR, has no callers but the known ones.
pub(super) struct Closable {
    counter_set: CounterSet,
    unexplained: Passage,
    is_local: bool,
}

impl Model<'_> {
    pub fn tie_callers_to_callees(&mut self) -> Vec<Closable> {
        for &counter_set in &self.counter_sets {
            self.incoming.entry(counter_set).or_default();
        }
        let callees = Vec::from_iter(self.incoming.keys().copied());
        let mut solved = HashMap::new();
        let mut closable = Vec::new();
        for callee in callees {
            let mut parts = Vec::from_iter(self.incoming[&callee].iter().map(|it| it.1));
            let parent = self.graph.parent(callee);
            let others = parent.map_or_else(|| self.graph.record_callers(callee), |_| &[]);
            for &(caller, position) in others
                .iter()
                .filter(|it| !self.counter_sets.contains(&it.0))
            {
                let counts = solved
                    .entry(caller)
                    .or_insert_with(|| self.graph.solved(caller));
                let calls = self
                    .graph
                    .calls_made(caller, position, callee, counts.as_ref());
                parts.push(Passage::returning(self.system.variable(calls)));
            }
            let is_closed = parent
                .and_then(|it| self.graph.fitted(it))
                .is_some_and(|it| !it.1.is_late);
            let unexplained = self.tie(callee, parts, is_closed);
            closable.extend(self.closable(callee, unexplained));
        }
        closable
    }

    /// Gives the calls of `callee` that are not among `parts`.
    fn tie(&mut self, callee: CounterSet, mut parts: Vec<Passage>, is_closed: bool) -> Passage {
        let calls = self.unknown_if(!is_closed);
        let Some(position) = self.counter_sets.get_index_of(&callee) else {
            let entries = self.graph.solved(callee).and_then(|it| it.entries);
            let entries = self
                .system
                .variable(entries.map_or(Interval::ANY, Interval::exactly));
            let calls_made = Vec::from_iter(parts.iter().map(|it| it.calls).chain([calls]));
            self.system.equate(&[entries], &calls_made);
            return Passage::returning(calls);
        };
        let (own, is_coroutine) = (
            self.members[position].own,
            self.members[position].is_coroutine,
        );
        let open = own.ways.map(|it| self.may_be_nonzero(it));
        let unexplained = match is_coroutine {
            // Whoever resumes it is a caller too.
            true => Passage {
                ways: open.map(|it| self.unknown_if(it)),
                ..Passage::returning(calls)
            },
            false => Passage::new(&mut self.system, calls, open),
        };
        parts.push(unexplained);
        let all = Passage::sum(&mut self.system, &parts);
        self.system.equate(&[own.calls], &[all.calls]);
        if !is_coroutine {
            self.system.equate(&[own.returns], &[all.returns]);
        }
        for way in WAYS {
            self.system.equate(&[own.ways[way]], &[all.ways[way]]);
        }
        self.members[position].unexplained = unexplained;
        match is_coroutine {
            true => Passage::returning(calls),
            false => unexplained,
        }
    }

    fn closable(&self, counter_set: CounterSet, unexplained: Passage) -> Option<Closable> {
        let (graph, linker) = (self.graph, &self.graph.index.linker);
        let (id, _) = graph
            .fitted(counter_set)
            .filter(|_| matches!(counter_set, CounterSet::Classic(_)))?;
        let is_local = graph.program.functions[id].linkage()? == Linkage::Local;
        let is_open = self.hypothesis.is_open
            || (self.circumstances.lacks_ir && !is_local)
            || linker.main() == Some(id)
            || linker.is_address_taken(id);
        (!is_open).then_some(Closable {
            counter_set,
            unexplained,
            is_local,
        })
    }

    /// A library may call a function by its name, which shows as more entries than calls. So does a
    /// loop that has lost its counts, and that is the likelier.
    pub fn close(&mut self, closable: &[Closable]) -> Result<(), Contradiction> {
        let loops = self.loops(true).filter(|_| !self.hypothesis.has_losses);
        let called_from_loops: HashSet<_> = loops.flat_map(|it| it.callees.clone()).collect();
        for it in closable {
            let Passage { calls, ways, .. } = it.unexplained;
            if self.system.value(calls).low == 0 {
                for variable in ways.into_iter().chain([calls]) {
                    self.system.restrict(variable, Interval::exactly(0));
                }
            } else if called_from_loops.contains(&it.counter_set)
                || (it.is_local && !self.circumstances.lacks_ir)
            {
                return Err(Contradiction);
            }
        }
        Ok(())
    }

    /// Whatever starts must end somewhere: in a handler, or with the process or the thread.
    pub fn balance_program(&mut self) -> Events {
        let (hypothesis, circumstances) = (self.hypothesis, self.circumstances);
        let terms = std::mem::take(&mut self.terms);
        let main = (self.graph.index.linker.main()).filter(|_| circumstances.starts_in_main);
        let is_main = |counter_set| self.graph.fitted(counter_set).map(|it| it.0) == main;
        let main = self.counter_sets.iter().position(|&it| is_main(it));
        let from_main = main.map_or_else(Default::default, |it| self.members[it].unexplained.ways);
        let Model {
            system, members, ..
        } = self;
        let others = || {
            (members.iter().enumerate())
                .filter(|it| Some(it.0) != main)
                .map(|it| it.1)
        };
        let out = WAYS.map(|way| system.sum(others().map(|it| it.unexplained.ways[way])));
        let targets = WAYS.map(|way| system.sum(members.iter().map(|it| it.from_any_target[way])));
        let mut total = |terms: &Vec<Variable>| system.sum(terms.iter().copied());
        let libraries = terms.from_libraries.each_ref().map(&mut total);
        let [throws, resumes, landings] =
            [&terms.throws, &terms.resumes, &terms.landings].map(&mut total);
        let [jumps, caught, exits, forks] = [
            &terms.jumps,
            &terms.caught_jumps,
            &terms.exits,
            &terms.forks,
        ]
        .map(total);

        let [hidden_throws, hidden_jumps] = [(); 2].map(|()| self.unknown_if(hypothesis.throws));
        let most_exits =
            (circumstances.runs).saturating_mul(circumstances.threads.saturating_add(1));
        let most_exits = if hypothesis.exits { most_exits } else { 0 };
        let hidden_exits = self.system.variable(Interval::at_most(most_exits));
        // What a library catches, and what ends a stack that does not start in `main`.
        let [absorbed_throws, absorbed_jumps] =
            [throws, jumps].map(|it| match hypothesis.calls_back {
                true => self.part_of(&[it]),
                false => Variable::ZERO,
            });
        let has_other_stacks = !circumstances.starts_in_main
            || hypothesis.is_open
            || circumstances.ends_threads
            || (circumstances.threads > 0 && (hypothesis.calls_back || hypothesis.exits));
        let [ended, cloned] = [(); 2].map(|()| self.unknown_if(has_other_stacks));

        let system = &mut self.system;
        let started = [throws, system.sum([jumps, exits]), forks];
        let hidden = [
            hidden_throws,
            system.sum([hidden_jumps, hidden_exits]),
            Variable::ZERO,
        ];
        let escaped = [absorbed_throws, system.sum([absorbed_jumps, ended]), cloned];
        let stopped = [landings, caught, Variable::ZERO];
        let mut again = [Variable::ZERO; 3];
        again[UNWOUND] = resumes;
        for way in WAYS {
            system.equate(
                &[out[way], hidden[way]],
                &[targets[way], libraries[way], escaped[way]],
            );
            system.equate(
                &[started[way], again[way], targets[way], libraries[way]],
                &[stopped[way], out[way], from_main[way]],
            );
        }
        system.restrict(from_main[UNWOUND], Interval::exactly(0));
        system.equate(
            &[throws, resumes, hidden_throws],
            &[landings, absorbed_throws],
        );
        system.equate(&[jumps, hidden_jumps], &[caught, absorbed_jumps]);
        system.equate(&[exits, hidden_exits], &[from_main[ABANDONED], ended]);
        system.equate(&[forks], &[from_main[CLONED], cloned]);
        if !circumstances.lacks_ir && !hypothesis.is_open {
            system.equate(&terms.destroy_calls, &terms.destructions);
        }
        // Unless all else fails, nothing is taken to pass through library code twice.
        if !(hypothesis.calls_back && hypothesis.exits) {
            for way in WAYS {
                let most = match hypothesis.calls_back {
                    true => self.part_of(&[started[way], hidden[way], hidden[way]]),
                    false => self.part_of(&[hidden[way]]),
                };
                self.system.equate(&[libraries[way]], &[most]);
            }
        }
        WAYS.map(|way| [started[way], hidden[way], libraries[way]])
    }

    /// The equations let counts circle through a recursion with no cause, and add up bounds along
    /// every path. But nothing is left unless something below it was, and then only once, unless it
    /// is recursive. Says whether that narrowed anything.
    pub fn follow_stacks(&mut self, way: usize) -> bool {
        const START: usize = 0;
        const ANY_TARGET: usize = 1;
        let node = |position: usize| position + 2;
        let mut callers = vec![Vec::new(); node(self.members.len())];
        let [started, hidden, from_libraries] =
            self.events[way].map(|it| self.system.value(it).high);
        callers[START].extend((hidden > 0).then_some(ANY_TARGET));
        for (position, member) in self.members.iter().enumerate() {
            let mut link = |from: usize, to: usize, times: Variable| {
                callers[from].extend(self.may_be_nonzero(times).then_some(to));
            };
            link(START, node(position), member.started[way]);
            link(ANY_TARGET, node(position), member.from_any_target[way]);
            link(node(position), ANY_TARGET, member.unexplained.ways[way]);
            for &(caller, passage) in &self.incoming[&self.counter_sets[position]] {
                link(node(position), node(caller), passage.ways[way]);
            }
        }
        let most = started.saturating_add(hidden.max(from_libraries));
        let reach = reach(&Graph::new(callers));
        let mut is_narrowed = false;
        for (member, reach) in self.members.iter().zip(&reach[node(0)..]) {
            let most = match reach {
                Reach::Never => 0,
                Reach::Once => most,
                Reach::Repeatedly => continue,
            };
            is_narrowed |= self
                .system
                .restrict(member.arrivals[way], Interval::at_most(most));
        }
        is_narrowed
    }

    /// A loop that was never left early has lost nothing. Says whether that narrowed anything.
    pub fn trust_finished_loops(&mut self) -> bool {
        let trusted = Vec::from_iter(self.loops(false).flat_map(|it| it.counters.clone()));
        let restrict = |(counter, value)| self.system.restrict(counter, Interval::exactly(value));
        trusted.into_iter().map(restrict).filter(|&it| it).count() > 0
    }

    /// Whether some loop may have been left early and has no count at all, as if it had lost them.
    pub fn has_blank_loop(&self) -> bool {
        (self.loops(true)).any(|it| it.counters.iter().all(|it| it.1 == 0))
    }
}

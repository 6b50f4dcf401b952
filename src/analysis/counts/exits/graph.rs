//! Which counter set calls which, as far as the profile and the IR tell.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use super::calls::{Call, CallIndex};
use crate::analysis::counts::calls::plain_calls;
use crate::analysis::model::{CounterSet, Counts, FunctionCfg, FunctionId, Program};
use crate::flow::Interval;
use crate::profile::Weighting;

/// LLVM's runtime keeps this many targets for a call, and then drops the rarest.
const MOST_TARGETS: usize = 24;

/// Whom one call entered, in one counter set of its function.
#[derive(Debug, Default)]
pub(super) struct Dispatch {
    /// Each with its number of calls, if that is recorded.
    pub callees: Vec<(CounterSet, Option<u64>)>,
    pub others: Option<Others>,
    /// How many calls entered those, if that is recorded.
    pub other_calls: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Others {
    /// Code that has no counts.
    Library,
    /// That, or any function whose address is taken.
    AnyTarget,
}

pub(super) struct CallGraph<'a> {
    pub index: CallIndex<'a>,
    pub program: &'a Program,
    /// The flat, unhandled and classic records that fit their IR. Calls to them are not recorded.
    pub records: Vec<CounterSet>,
    functions: HashMap<CounterSet, FunctionId>,
    /// By function and root. A root's own context stands for it outside all roots.
    by_function: HashMap<(FunctionId, Option<usize>), CounterSet>,
    record_calls: OnceCell<RecordCalls>,
}

#[derive(Default)]
struct RecordCalls {
    dispatches: HashMap<CounterSet, Rc<[Dispatch]>>,
    /// Each as its caller, and its position among that one's calls.
    callers: HashMap<CounterSet, Vec<(CounterSet, usize)>>,
}

impl<'a> CallGraph<'a> {
    pub fn new(index: CallIndex<'a>) -> Self {
        let (program, profile) = (index.program, &index.program.profile);
        let (mut records, mut functions) = (Vec::new(), HashMap::new());
        let mut by_function = HashMap::new();
        for (id, function) in &program.functions {
            for &record in function.outside.iter().filter(|_| function.cfg().is_some()) {
                records.push(record);
                functions.insert(record, id);
                by_function.insert((id, record.root(profile)), record);
            }
        }
        for root in profile.contexts().roots() {
            let id = program.function_of(root.context);
            if program.functions[id].cfg().is_some() {
                by_function.insert((id, None), CounterSet::Context(root.context));
            }
        }
        Self {
            index,
            program,
            records,
            functions,
            by_function,
            record_calls: OnceCell::new(),
        }
    }

    /// `None` for a record that does not fit.
    fn function(&self, counter_set: CounterSet) -> Option<FunctionId> {
        match counter_set {
            CounterSet::Context(context) => Some(self.program.function_of(context)),
            _ => self.functions.get(&counter_set).copied(),
        }
    }

    pub fn fitted(&self, counter_set: CounterSet) -> Option<(FunctionId, &'a FunctionCfg)> {
        let id = self.function(counter_set)?;
        Some((id, self.program.functions[id].cfg()?))
    }

    /// On the assumption that every call returned.
    pub fn solved(&self, counter_set: CounterSet) -> Option<Counts> {
        let (_, cfg) = self.fitted(counter_set)?;
        let counters = counter_set.counters(&self.program.profile);
        Some(Counts::solve(cfg, counters, Weighting::Observed))
    }

    /// One for each of its function's calls.
    pub fn dispatches(&self, counter_set: CounterSet) -> Rc<[Dispatch]> {
        match counter_set {
            CounterSet::Context(_) => self.context_dispatches(counter_set),
            _ => (self.record_calls().dispatches.get(&counter_set).cloned()).unwrap_or_default(),
        }
    }

    /// The calls that records make to it, but for those that are known never to have been made.
    pub fn record_callers(&self, counter_set: CounterSet) -> &[(CounterSet, usize)] {
        let callers = self.record_calls().callers.get(&counter_set);
        callers.map_or(&[], Vec::as_slice)
    }

    /// How often a record's call entered `callee`, given that every call of the record returned.
    pub fn calls_made(
        &self,
        caller: CounterSet,
        position: usize,
        callee: CounterSet,
        counts: Option<&Counts>,
    ) -> Interval {
        let Some(((id, _), counts)) = self.fitted(caller).zip(counts) else {
            return Interval::ANY;
        };
        let dispatch = &self.dispatches(caller)[position];
        let recorded = dispatch.callees.iter().find(|it| it.0 == callee);
        let runs = counts.blocks[self.index.calls(id)[position].block];
        match (recorded.and_then(|it| it.1), runs, dispatch.others) {
            (Some(calls), ..) | (_, Some(calls), None) => Interval::exactly(calls),
            (_, Some(most), _) => Interval::at_most(most),
            (_, None, _) => Interval::ANY,
        }
    }

    /// For a context whose caller has counts.
    pub fn parent(&self, counter_set: CounterSet) -> Option<CounterSet> {
        let parent = self.program.contexts().parent(counter_set.context()?)?;
        let parent = CounterSet::Context(parent);
        self.fitted(parent).map(|_| parent)
    }

    fn record_calls(&self) -> &RecordCalls {
        self.record_calls.get_or_init(|| {
            let mut all = RecordCalls::default();
            for &record in &self.records {
                let dispatches = self.record_dispatches(record);
                for (position, dispatch) in dispatches.iter().enumerate() {
                    for &(callee, _) in &dispatch.callees {
                        let callers = all.callers.entry(callee).or_default();
                        callers.push((record, position));
                    }
                }
                all.dispatches.insert(record, dispatches);
            }
            all
        })
    }

    fn context_dispatches(&self, counter_set: CounterSet) -> Rc<[Dispatch]> {
        let (Some((id, cfg)), Some(context)) = (self.fitted(counter_set), counter_set.context())
        else {
            return Rc::default();
        };
        let profile = &self.program.profile;
        let children = profile.contexts().children(context);
        let children = children.into_group_map_by(|&it| profile.contexts().site(it));
        let root = counter_set.root(profile);
        let dispatch = |call: &Call| {
            let site = (cfg.sites).binary_search_by_key(&call.instruction, |it| it.instruction);
            let site = site.ok().map(|position| cfg.sites[position].index);
            let entered = site.and_then(|it| children.get(&it)).into_iter().flatten();
            let entered = entered.map(|&it| CounterSet::Context(it));
            let counted = entered.clone().filter(|&it| self.fitted(it).is_some());
            let callees = Vec::from_iter(counted.map(|it| (it, None)));
            // The runtime may not have known it for the callee that the call named.
            let is_elsewhere = |&callee: &FunctionId| {
                let is_root = self.by_function.get(&(callee, None));
                self.by_function.contains_key(&(callee, root))
                    || is_root.is_some_and(|it| it.context().is_some())
            };
            let is_complete = site.is_some()
                && call.callees.is_sure
                && !cfg.is_late
                && callees.len() == entered.count()
                && !(callees.is_empty() && call.callees.functions.iter().any(is_elsewhere));
            Dispatch {
                callees,
                others: (!is_complete).then_some(Others::Library),
                other_calls: None,
            }
        };
        self.index.calls(id).iter().map(dispatch).collect()
    }

    fn record_dispatches(&self, record: CounterSet) -> Rc<[Dispatch]> {
        let (Some((id, cfg)), Some(counts)) = (self.fitted(record), self.solved(record)) else {
            return Rc::default();
        };
        let (program, calls) = (self.program, self.index.calls(id));
        let root = record.root(&program.profile);
        let counter_set = |id: FunctionId| self.by_function.get(&(id, root)).copied();
        let has_targets = matches!(record, CounterSet::Classic(_)) && !cfg.is_late;
        let mut targets = HashMap::new();
        if has_targets && calls.iter().any(|it| it.is_indirect) {
            targets.extend(
                (plain_calls(program, id).into_iter()).map(|it| (it.instruction, it.targets)),
            );
        }
        let indirect = |call: &Call| {
            let recorded = targets
                .get(&call.instruction)
                .map_or(&[][..], Vec::as_slice);
            let callees = Vec::from_iter(recorded.iter().filter_map(|&(guid, count)| {
                let id = (program.with_guid(guid)).filter(|&it| self.index.linker.is_unique(it))?;
                Some((counter_set(id)?, Some(count)))
            }));
            let made = (recorded.iter()).fold(0, |sum, it| it.1.saturating_add(sum));
            let has_counts = |guid| program.with_guid(guid).and_then(counter_set).is_some();
            let elsewhere = recorded.iter().filter(|it| !has_counts(it.0));
            let is_complete = targets.contains_key(&call.instruction)
                && callees.len() + elsewhere.clone().count() == recorded.len()
                && recorded.len() < MOST_TARGETS
                && counts.blocks[call.block].is_some_and(|count| count <= made);
            let other_calls = elsewhere.map(|it| it.1).reduce(u64::saturating_add);
            Dispatch {
                callees,
                others: match is_complete {
                    true => other_calls.map(|_| Others::Library),
                    false => Some(Others::AnyTarget),
                },
                other_calls: other_calls.filter(|_| is_complete),
            }
        };
        let direct = |call: &Call| {
            let callees = call.callees.functions.iter();
            let callees = Vec::from_iter(callees.filter_map(|&it| Some((counter_set(it)?, None))));
            // A root may have been entered while another thread was collecting for it.
            let is_complete = call.callees.is_sure
                && !cfg.is_late
                && matches!(callees[..], [(only, _)] if !only.is_sampled(&program.profile));
            Dispatch {
                callees,
                others: (!is_complete).then_some(Others::Library),
                other_calls: None,
            }
        };
        let dispatch = |call: &Call| match call.is_indirect {
            true => indirect(call),
            false => direct(call),
        };
        calls.iter().map(dispatch).collect()
    }
}

//! Turns a solved member's variables into counts.

use std::collections::{BTreeMap, HashSet};

use cranelift_entity::{EntityRef, PrimaryMap};

use super::model::{Member, Model};
use crate::analysis::model::{CounterSet, Counts, Culprit, Disruption, Ranges};
use crate::flow::{Interval, Variable};
use crate::ir::BlockId;

impl Model<'_> {
    /// Leaves out the counter sets whose counts are just as if every call had returned.
    pub fn corrected(&self) -> impl Iterator<Item = (CounterSet, Counts)> {
        let members = self.counter_sets.iter().zip(&self.members);
        members.filter_map(|(&counter_set, member)| {
            let solved = self.graph.solved(counter_set)?;
            let counts = self.counts(counter_set, member, solved.clone())?;
            (counts != solved).then_some((counter_set, counts))
        })
    }

    /// See [`super::Exits::departures`].
    pub fn departures(&self) -> u64 {
        let sum = |variables: &mut dyn Iterator<Item = Variable>| -> Interval {
            variables.map(|it| self.system.value(it)).sum()
        };
        let left = sum(&mut self.members.iter().flat_map(|it| it.own.ways));
        let events = sum(&mut self.events.iter().flat_map(|it| [it[0], it[1]]));
        let most = Some(events).filter(|it| it.is_bounded());
        left.low.max(most.map_or(events.low, |it| it.high))
    }

    /// Moves each known count into its variable's range, and gives the ranges that are not exact.
    fn clamp<K: EntityRef + Ord>(
        &self,
        counts: &mut PrimaryMap<K, Option<u64>>,
        variables: &PrimaryMap<K, Variable>,
    ) -> BTreeMap<K, Interval> {
        let ranges = counts.iter_mut().filter_map(|(at, count)| {
            let range = self.system.value(variables[at]);
            *count = Some(range.clamp((*count)?));
            (!range.is_exact()).then_some((at, range))
        });
        ranges.collect()
    }

    fn counts(
        &self,
        counter_set: CounterSet,
        member: &Member,
        mut counts: Counts,
    ) -> Option<Counts> {
        let (_, cfg) = self.graph.fitted(counter_set)?;
        let is_unsure = |variable: Variable| !self.system.value(variable).is_exact();
        let lossy = (member.loops.iter()).filter(|it| it.counters.iter().any(|it| is_unsure(it.0)));
        let lossy = Vec::from_iter(lossy);
        let value = |variable: Variable| self.system.value(variable);
        let mut ranges = Ranges {
            blocks: self.clamp(&mut counts.blocks, &member.blocks),
            edges: self.clamp(&mut counts.edges, &member.edges),
            ..Ranges::default()
        };
        for &select in lossy.iter().flat_map(|it| &it.selects) {
            counts.selects[select] = None;
        }
        for (position, (select, &runs)) in
            counts.selects.iter_mut().zip(&member.selects).enumerate()
        {
            let (Some([taken, other]), runs) = (select, value(runs)) else {
                continue;
            };
            let range = runs.less(*taken);
            *other = range.clamp(*other);
            ranges
                .selects
                .extend((!range.is_exact()).then_some((position, range)));
        }
        if !cfg.is_contextual {
            counts.entries = counts.blocks[BlockId::ENTRY];
        }
        if !ranges.is_empty() {
            let lost: HashSet<_> = lossy.iter().flat_map(|it| &it.points).collect();
            let points = member.points.iter().zip((0..).map(|it| lost.contains(&it)));
            let blamed = points.filter(|(it, is_lossy)| {
                is_unsure(it.times) || (*is_lossy && self.may_be_nonzero(it.times))
            });
            ranges
                .culprits
                .extend(blamed.map(|(point, is_lossy)| Culprit {
                    block: point.block,
                    instruction: point.instruction,
                    disruption: if is_lossy {
                        Disruption::LosesLoop
                    } else {
                        point.disruption
                    },
                    times: self.system.value(point.times),
                }));
        }
        Some(Counts {
            ranges,
            went_negative: false,
            ..counts
        })
    }
}

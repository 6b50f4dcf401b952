//! Turns a solved member's variables into counts.

use super::model::{Member, Model};
use crate::analysis::model::{CounterSet, Counts, Culprit, Disruption, Ranges};
use crate::flow::{Interval, Variable};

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
        let mut ranges = Ranges::default();
        for (counts, variables, ranges) in [
            (&mut counts.blocks, &member.blocks, &mut ranges.blocks),
            (&mut counts.edges, &member.edges, &mut ranges.edges),
        ] {
            for (position, (count, &variable)) in counts.iter_mut().zip(variables).enumerate() {
                let (Some(count), range) = (count, value(variable)) else {
                    continue;
                };
                *count = range.clamp(*count);
                ranges.extend((!range.is_exact()).then_some((position, range)));
            }
        }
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
            counts.entries = counts.blocks[0];
        }
        if !ranges.is_empty() {
            let mut is_lossy = vec![false; member.points.len()];
            lossy
                .iter()
                .flat_map(|it| &it.points)
                .for_each(|&it| is_lossy[it] = true);
            let points = member.points.iter().zip(is_lossy);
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

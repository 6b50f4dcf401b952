//! Merges the remarks that repeat, and drops the misses that a later pass made good.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::advice::Topic;
use super::places::{Place, symbol};
use crate::remarks::{Remark, RemarkKind, Remarks};

/// For one loop. It bounds the search for the loop's verdict.
const MOST_REASONS: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub all: &'a Remarks,
    pub file: usize,
    pub position: usize,
    /// That of the record whose place it goes by.
    pub anchor: usize,
}

impl<'a> Record<'a> {
    pub fn remark(self) -> &'a Remark {
        &self.all.records[self.position]
    }

    pub fn place(self) -> Option<Place<'a>> {
        let place = self.all.records[self.anchor]
            .place
            .filter(|it| it.line > 0)?;
        Some((&self.all[place.file], [place.line, place.column]))
    }

    /// The vectoriser gives its reasons at the instructions to blame, and then its verdict at the loop.
    pub fn at_its_loop(self) -> Self {
        let all = self.all;
        let mut following = all.records[self.position..]
            .iter()
            .take(MOST_REASONS)
            .take_while(|it| &all[it.pass] == "loop-vectorize");
        let verdict = following
            .position(|it| it.kind != RemarkKind::Analysis)
            .map(|it| self.position + it);
        let verdict = verdict.filter(|&it| &all[all.records[it].name] == "MissedDetails");
        Self {
            anchor: verdict.unwrap_or(self.position),
            ..self
        }
    }

    pub fn function(self) -> &'a str {
        symbol(&self.all[self.remark().function])
    }

    pub fn callee(self) -> Option<&'a str> {
        self.remark().callee.map(|it| &self.all[it])
    }

    /// What was tried, on which code.
    fn attempt(self) -> Option<(Topic, Place<'a>, Option<&'a str>)> {
        let (all, remark) = (self.all, self.remark());
        let topic = Topic::of_pass(&all[remark.pass])?;
        // This moves all of a location's accesses, and has the place of just one.
        if &all[remark.name] == "PromoteLoopAccessesToScalar" {
            return self
                .place()
                .map(|(file, [line, _])| (topic, (file, [line, 0]), None));
        }
        // Only loads are reported as not hoisted, and their addresses have the same place.
        let is_other_work = topic == Topic::NotHoisted && !all[remark.message].contains("load");
        let callee = self
            .callee()
            .filter(|_| topic == Topic::NotInlined)
            .map(symbol);
        Some((topic, self.place().filter(|_| !is_other_work)?, callee))
    }
}

/// Each group is in the order of its records, and is not empty.
pub(super) fn merged<'a>(records: &[Record<'a>]) -> Vec<Vec<Record<'a>>> {
    let (mut successes, mut inlined) = (HashMap::<_, HashMap<_, _>>::new(), HashSet::new());
    for &record in records
        .iter()
        .filter(|it| it.remark().kind == RemarkKind::Passed)
    {
        if let Some(attempt) = record.attempt() {
            successes
                .entry(attempt)
                .or_default()
                .insert(record.function(), record);
            inlined.extend(attempt.2.map(|callee| (callee, record.function())));
        }
    }
    // The link's remarks are in another file than the compile's, and come later.
    let was_made_good = |miss: Record<'a>| {
        let on_its_line = |(topic, (file, [line, _]), callee): (_, Place<'a>, _)| {
            (topic, (file, [line, 0]), callee)
        };
        let Some(later) = miss.attempt().and_then(|it| {
            successes
                .get(&it)
                .or_else(|| successes.get(&on_its_line(it)))
        }) else {
            return false;
        };
        let is_later = |it: &Record| it.file != miss.file || it.position > miss.position;
        later.get(miss.function()).is_some_and(is_later)
            || later
                .values()
                .any(|it| is_later(it) && inlined.contains(&(miss.function(), it.function())))
    };
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for &record in records {
        let (all, remark) = (record.all, record.remark());
        if remark.kind == RemarkKind::Passed || !was_made_good(record) {
            // The message about a call names its caller, which changes as that is inlined.
            let subject = record.callee().unwrap_or(&all[remark.message]);
            let place = record.place().ok_or(record.function());
            groups
                .entry((
                    remark.kind,
                    &all[remark.pass],
                    &all[remark.name],
                    place,
                    subject,
                ))
                .or_default()
                .push(record);
        }
    }
    groups.into_values().collect()
}

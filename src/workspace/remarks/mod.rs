//! The optimiser's remarks, ranked by how often their places ran.

mod advice;
mod consequence;
mod edits;
mod index;
mod merging;
mod places;

use std::cmp::Reverse;

use serde::Serialize;

pub use self::advice::Topic;
pub(crate) use self::consequence::consequence;
pub(crate) use self::index::{IndexedRemark, RemarkIndex};
use self::merging::{Record, merged};
use self::places::{PlaceCounts, Subject, symbol};
use super::call_graph::ends;
use super::{Error, Query, Snapshot, file_name};
use crate::analysis::{Bounded, FunctionId};
use crate::demangle;
use crate::ir::BlockId;
use crate::lean::require_whole;
use crate::remarks::RemarkKind;

/// `irheat remarks --json` prints these fields by name.
#[derive(Debug, Serialize)]
pub struct RankedRemark<'a> {
    pub kind: RemarkKind,
    pub pass: &'a str,
    pub name: &'a str,
    pub function: &'a str,
    pub file: Option<&'a str>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub count: Option<u64>,
    /// The range of the count, if the run leaves it open.
    pub low: Option<u64>,
    pub high: Option<u64>,
    /// The count is what LLVM believed, and does not come from the run.
    pub is_hotness: bool,
    /// The count is an estimate in units of samples.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_sampled: bool,
    pub message: &'a str,
    pub callee: Option<&'a str>,
    /// How many records it stands for.
    pub repeats: usize,
    /// For a miss that "Hot and missed" lists.
    pub topic: Option<Topic>,
    pub advice: Option<&'static str>,
    /// The function of the run that has most of its count, and the block.
    #[serde(skip)]
    home: Option<(FunctionId, BlockId)>,
}

impl RankedRemark<'_> {
    /// With short names in place of the symbols.
    pub fn plain_message(&self) -> String {
        plain(self.message, self.callee, self.function)
    }
}

/// The hottest first. With `is_raw`, every record as it was written, with its own hotness.
pub fn remarks<'a>(
    snapshot: &'a Snapshot,
    query: &Query,
    is_raw: bool,
) -> Result<Vec<RankedRemark<'a>>, Error> {
    let records = records(snapshot)?;
    Ok(match is_raw {
        true => records.map(|it| row(&[it], None)).collect(),
        false => ranked(snapshot, query, records),
    })
}

/// The same for people: each reason for which a loop is not vectorised has the place and the count of that loop.
pub(crate) fn remarks_by_loop<'a>(
    snapshot: &'a Snapshot,
    query: &Query,
) -> Result<Vec<RankedRemark<'a>>, Error> {
    Ok(ranked(
        snapshot,
        query,
        records(snapshot)?.map(Record::at_its_loop),
    ))
}

fn records(snapshot: &Snapshot) -> Result<impl Iterator<Item = Record<'_>>, Error> {
    if snapshot.remarks.is_empty() {
        return Err(Error::new(
            "none of the files holds remarks; `irheat cc --use` keeps them, and so does -fsave-optimization-record",
        ));
    }
    let records = snapshot
        .remarks
        .values()
        .enumerate()
        .flat_map(|(file, all)| {
            (0..all.records.len()).map(move |position| Record {
                all,
                file,
                position,
                anchor: position,
            })
        });
    Ok(records)
}

fn ranked<'a>(
    snapshot: &'a Snapshot,
    query: &Query,
    records: impl Iterator<Item = Record<'a>>,
) -> Vec<RankedRemark<'a>> {
    require_whole();
    let groups = merged(&Vec::from_iter(records));
    let places = groups.iter().filter_map(|it| it[0].place());
    let counts = PlaceCounts::new(snapshot.run(), query.weighting, places);
    let ranked = |group: &Vec<Record<'a>>| {
        let functions = group.iter().map(|it| it.function()).collect();
        let subject = match (
            group[0].callee(),
            Topic::of_pass(&group[0].all[group[0].remark().pass]),
        ) {
            (Some(callee), Some(Topic::NotInlined)) => Subject::Call(symbol(callee).into()),
            (_, Some(Topic::NotHoisted)) => Subject::Load,
            _ => Subject::Any,
        };
        let (ran, home) = group[0]
            .place()
            .filter(|it| !snapshot.edited_files().contains(file_name(it.0)))
            .and_then(|it| counts.count(it, subject, &functions))
            .unzip();
        RankedRemark {
            home,
            is_sampled: snapshot.run().profile_kind.is_sampled(),
            ..row(group, ran.flatten().filter(|_| snapshot.has_profile()))
        }
    };
    let mut rows = Vec::from_iter(groups.iter().map(ranked));
    rows.sort_by_key(|it| (Reverse(it.count), it.kind));
    rows
}

fn row<'a>(repeats: &[Record<'a>], ran: Option<Bounded>) -> RankedRemark<'a> {
    // A copy that was inlined has a part of the original's hotness, so a sum would count that twice.
    let hottest = repeats
        .iter()
        .max_by_key(|it| it.remark().hotness)
        .unwrap_or(&repeats[0]);
    let (all, remark, place) = (hottest.all, hottest.remark(), hottest.place());
    let (pass, name, message) = (&all[remark.pass], &all[remark.name], &all[remark.message]);
    let [low, high] = ran.map(ends).unwrap_or_default();
    RankedRemark {
        kind: remark.kind,
        pass,
        name,
        function: &all[remark.function],
        file: place.map(|it| it.0),
        line: place.map(|it| it.1[0]),
        column: place.map(|it| it.1[1]),
        count: ran.map(|it| it.count).or(remark.hotness),
        low,
        high,
        home: None,
        is_hotness: ran.is_none() && remark.hotness.is_some(),
        is_sampled: false,
        message,
        callee: hottest.callee(),
        repeats: repeats.len(),
        topic: Topic::of_miss(remark.kind, pass, name, message),
        advice: advice::advice(name, message).filter(|_| remark.kind != RemarkKind::Passed),
    }
}

fn plain(message: &str, callee: Option<&str>, function: &str) -> String {
    let symbols = callee
        .into_iter()
        .chain([function])
        .filter(|it| !it.is_empty());
    // The register allocator follows each figure by a cost, which is in no unit.
    let parts = message.split_inclusive(" cost ").map(|part| {
        match part
            .rsplit_once(" total ")
            .and_then(|it| it.0.rsplit_once(' '))
        {
            Some((figure, cost)) if cost.contains('e') && cost.parse::<f64>().is_ok() => {
                format!("{figure}, ")
            }
            _ => part.to_owned(),
        }
    });
    symbols.fold(
        String::from_iter(parts)
            .replace(", generated in", " generated in")
            .trim()
            .to_owned(),
        |text, it| text.replace(it, &demangle::brief(it)),
    )
}

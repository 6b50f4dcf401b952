//! The optimiser's remarks, ranked by how often their places ran.

mod advice;
mod merging;
mod places;

use std::cmp::Reverse;

use serde::Serialize;

pub use self::advice::Topic;
use self::merging::{Record, merged};
use self::places::PlaceCounts;
use super::{Error, Query, Snapshot};
use crate::analysis::Bounded;
use crate::demangle;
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
    pub message: &'a str,
    pub callee: Option<&'a str>,
    /// How many records it stands for.
    pub repeats: usize,
    /// For a miss that "Hot and missed" lists.
    pub topic: Option<Topic>,
    pub advice: Option<&'static str>,
}

impl RankedRemark<'_> {
    /// With short names in place of the symbols.
    pub fn plain_message(&self) -> String {
        let symbols = self
            .callee
            .into_iter()
            .chain([self.function])
            .filter(|it| !it.is_empty());
        let plain = |text: String, symbol| text.replace(symbol, &demangle::brief(symbol));
        symbols.fold(self.message.trim().to_owned(), plain)
    }
}

/// The hottest first. With `is_raw`, every record as it was written, with its own hotness.
pub fn remarks<'a>(
    snapshot: &'a Snapshot,
    query: &Query,
    is_raw: bool,
) -> Result<Vec<RankedRemark<'a>>, Error> {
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
            })
        });
    if is_raw {
        return Ok(records.map(|it| row(&[it], None)).collect());
    }
    let groups = merged(&Vec::from_iter(records));
    let places = groups.iter().filter_map(|it| it[0].place());
    let counts = snapshot
        .has_profile()
        .then(|| PlaceCounts::new(snapshot.run(), query.weighting, places));
    let count = |group: &[Record]| {
        let functions = group.iter().map(|it| it.function()).collect();
        counts.as_ref()?.count(group[0].place()?, &functions)
    };
    let mut rows = Vec::from_iter(groups.iter().map(|it| row(it, count(it))));
    rows.sort_by_key(|it| (Reverse(it.count), it.kind));
    Ok(rows)
}

fn row<'a>(repeats: &[Record<'a>], ran: Option<Bounded>) -> RankedRemark<'a> {
    // A copy that was inlined has a part of the original's hotness, so a sum would count that twice.
    let hottest = repeats
        .iter()
        .max_by_key(|it| it.remark().hotness)
        .unwrap_or(&repeats[0]);
    let (all, remark, place) = (hottest.all, hottest.remark(), hottest.place());
    let (pass, name, message) = (&all[remark.pass], &all[remark.name], &all[remark.message]);
    let range = ran.and_then(Bounded::inexact);
    RankedRemark {
        kind: remark.kind,
        pass,
        name,
        function: &all[remark.function],
        file: place.map(|it| it.0),
        line: place.map(|it| it.1[0]),
        column: place.map(|it| it.1[1]),
        count: ran.map(|it| it.count).or(remark.hotness),
        low: range.map(|it| it.low),
        high: range.filter(|it| it.is_bounded()).map(|it| it.high),
        is_hotness: ran.is_none() && remark.hotness.is_some(),
        message,
        callee: hottest.callee(),
        repeats: repeats.len(),
        topic: Topic::of_miss(remark.kind, pass, name, message),
        advice: advice::advice(name, message).filter(|_| remark.kind != RemarkKind::Passed),
    }
}

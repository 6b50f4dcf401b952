//! `irheat remarks`.

use std::collections::HashSet;

use clap::Args;

use super::messages::{Failure, warn};
use super::opening::open_for;
use super::options::{Ranking, list};
use super::tables::table;
use crate::Query;
use crate::demangle::brief;
use crate::draw::number::grouped;
use crate::draw::ranged::about;
use crate::workspace::{RankedRemark, Topic, file_name, remarks, remarks_by_loop};

const FIRST_ROWS: usize = 20;

/// Rank the optimiser's remarks by how often their places ran
#[derive(Debug, Args)]
#[command(after_help = "\
The table has the 20 hottest misses. JSON has every remark.

Example:
  irheat cc --use irheat-out -- clang -O2 app.c -o app
  irheat remarks irheat-out irheat-out-use")]
pub struct Arguments {
    #[command(flatten)]
    ranking: Ranking,
    /// List remarks of every kind in the table too
    #[arg(long)]
    all: bool,
    /// List every record as it was written, with LLVM's own hotness
    #[arg(long)]
    raw: bool,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let Ranking {
            inputs,
            scaling,
            mut listing,
        } = self.ranking;
        let query = Query::new().weighting(scaling.weighting);
        let workspace = open_for(&query, &inputs)?;
        let is_for_people = !listing.json && !self.raw;
        let mut rows = match is_for_people {
            true => remarks_by_loop(&workspace, &query)?,
            false => remarks(&workspace, &query, self.raw)?,
        };
        warn(workspace.edit_warning().as_slice());
        if is_for_people {
            rows.retain(|it| self.all || it.topic.is_some() && it.count != Some(0));
            // A loop has one row, with a reason that can be acted on if it has any.
            let place = |it: &RankedRemark| (it.file.map(str::to_owned), it.line, it.column);
            let is_loop = |it: &RankedRemark| !self.all && it.topic == Some(Topic::NotVectorised);
            let advised = HashSet::<_>::from_iter(
                rows.iter()
                    .filter(|it| is_loop(it) && it.advice.is_some())
                    .map(place),
            );
            let mut seen = HashSet::new();
            rows.retain(|it| {
                !is_loop(it)
                    || (it.advice.is_some() || !advised.contains(&place(it)))
                        && seen.insert(place(it))
            });
            listing.limit.get_or_insert(FIRST_ROWS);
        }
        list("remarks", &rows, &listing, listed)
    }
}

/// A piece of advice is given once.
fn listed(rows: &[RankedRemark], shown: usize) -> String {
    if rows.is_empty() {
        return "No miss is in code that was seen to run. --all lists the other remarks.\n"
            .to_owned();
    }
    let mut given = HashSet::new();
    let lines = rows[..shown].iter().flat_map(|row| {
        let own = [
            row.count.map_or("?".to_owned(), |it| {
                about(row.is_hotness || row.low.is_some(), grouped(it))
            }),
            row.topic.map_or(row.pass, |it| it.words()).to_owned(),
            row.file.zip(row.line).map_or_else(
                || brief(row.function),
                |(file, line)| format!("{}:{line}", file_name(file)),
            ),
            row.plain_message().replace('\n', " "),
        ];
        let advice = row.advice.filter(|&it| given.insert(it));
        [own]
            .into_iter()
            .chain(advice.map(|it| ["", "", "", it].map(String::from)))
    });
    let rest = Some(rows.len() - shown).filter(|&it| it > 0);
    let unit = if rows[0].is_sampled {
        "samples"
    } else {
        "count"
    };
    table([unit, "what", "where", "remark"], 1, lines)
        + &rest.map_or(String::new(), |it| {
            format!("and {} more\n", grouped(it as u64))
        })
}

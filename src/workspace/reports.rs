//! The answers that the command prints, and that programs may rely on.

use std::cmp::Reverse;

use serde::Serialize;

use super::code::Code;
use super::focus::{Focus, Query, problem};
use super::{Error, Workspace};
use crate::analysis::{Grouping, Status, groups, loss, overcalled_blocks};

/// One function's blocks and their counts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionCounts {
    /// The name in the IR.
    pub name: String,
    /// A demangled name, just long enough to tell it from the other functions.
    pub short_name: String,
    /// The name of the file that defines it.
    pub module: String,
    /// In decimal.
    pub guid: String,
    /// Why it has no counts, or why they are in doubt.
    pub note: Option<String>,
    /// In the order of the IR.
    pub blocks: Vec<BlockCount>,
}

/// How often one block ran.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BlockCount {
    /// Without its `%`.
    pub label: String,
    /// `None` if it is unknown.
    pub count: Option<u64>,
    /// What the count rests on.
    pub basis: Basis,
    /// `file.c:12`, if the IR has debug info.
    pub line: Option<String>,
}

/// What a count rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// It is read from a counter.
    Measured,
    /// It is solved from counters, on the assumption that control leaves each block by an edge.
    Derived,
    /// The counters do not determine it.
    Unknown,
}

/// The work that one function does itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionCost {
    /// The name in the IR.
    pub name: String,
    /// A demangled name, just long enough to tell it from the other functions.
    pub short_name: String,
    /// The name of the file that defines it.
    pub module: String,
    /// In decimal.
    pub guid: String,
    /// How often it was entered.
    pub entries: u64,
    /// The IR instructions that it executed, without its callees'.
    #[serde(rename = "self")]
    pub cost: u64,
    /// Some blocks have unknown counts, so the true cost is at least this.
    pub is_partial: bool,
}

/// The work that a function does in one context.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ContextCost {
    /// As [`Query::context`] takes it.
    pub path: String,
    /// How often the function was entered there.
    pub entries: u64,
    /// The IR instructions that it executed there, without its callees'.
    #[serde(rename = "self")]
    pub cost: u64,
    /// Some blocks have unknown counts, so the true cost is at least this.
    pub is_partial: bool,
}

/// What flattening loses in one function.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The name in the IR.
    pub name: String,
    /// A demangled name, just long enough to tell it from the other functions.
    pub short_name: String,
    /// The name of the file that defines it.
    pub module: String,
    /// In decimal.
    pub guid: String,
    /// The branch executions that a per-context profile predicts and the flat one does not.
    pub loss: u64,
    /// Some branches have unknown counts, so the true loss is at least this.
    pub is_partial: bool,
    /// The source line, or else the label, of the branch that loses most.
    pub worst_branch: String,
}

/// Each of these fails if IR or a profile is missing, if the query names nothing, or if a function
/// that it needs is malformed.
impl Workspace {
    /// Block counts, for the functions in the order of the IR.
    pub fn counts(&self, query: &Query) -> Result<Vec<FunctionCounts>, Error> {
        self.focuses(query)?.iter().map(function_counts).collect()
    }

    /// The functions that the profile fits, the costliest first.
    pub fn hot(&self, query: &Query) -> Result<Vec<FunctionCost>, Error> {
        let row = |focus: &Focus| {
            let (function, cost) = (focus.function(), focus.cost());
            Some(FunctionCost {
                entries: focus.counts.as_ref()?.entries,
                name: function.name.clone(),
                short_name: focus.run.short_name(focus.id).to_owned(),
                module: function.module_name().to_owned(),
                guid: function.guid.to_string(),
                cost: cost.instructions,
                is_partial: cost.is_partial,
            })
        };
        let mut rows: Vec<_> = self.readable(query)?.iter().filter_map(row).collect();
        rows.sort_by_key(|row| Reverse(row.cost));
        Ok(rows)
    }

    /// The contexts of the query's function, the costliest first. It needs no IR.
    pub fn contexts(&self, query: &Query) -> Result<Vec<ContextCost>, Error> {
        self.require_profile()?;
        let run = self.run();
        let focus = Focus::of(run, query)?;
        let shape = focus.function().shape();
        let mut rows = Vec::new();
        for group in groups(run, focus.id, Grouping::Context) {
            if !focus.scope.holds(run, group.samples[0]) {
                continue;
            }
            let scope = group.scope(run, Grouping::Context);
            let cost = run.cost(shape, &group.samples, query.weighting);
            rows.push(ContextCost {
                path: run.context(&scope).unwrap_or_default(),
                entries: run.entries(&group.samples, query.weighting),
                cost: cost.instructions,
                is_partial: cost.is_partial,
            });
        }
        rows.sort_by_key(|row| Reverse((row.cost, row.entries)));
        Ok(rows)
    }

    /// The functions whose branches flattening misjudges, the largest loss first.
    pub fn diverge(&self, query: &Query) -> Result<Vec<Divergence>, Error> {
        let mut rows = Vec::new();
        for focus in self.readable(query)? {
            let (function, loss) = (focus.function(), loss(focus.run, focus.id, query.weighting));
            if let Some(&(worst, _)) = loss.branches.first() {
                rows.push(Divergence {
                    name: function.name.clone(),
                    short_name: focus.run.short_name(focus.id).to_owned(),
                    module: function.module_name().to_owned(),
                    guid: function.guid.to_string(),
                    loss: loss.total,
                    is_partial: loss.is_partial,
                    worst_branch: Code::new(focus.run, focus.id)?.title(worst),
                });
            }
        }
        rows.sort_by_key(|row| Reverse(row.loss));
        Ok(rows)
    }

    /// A message for each function that is left out because the profile does not fit it, and one
    /// if the profile and the IR have no function in common.
    pub fn mismatches(&self) -> Vec<String> {
        let run = self.run();
        let message = |(id, function)| {
            problem(function).map(|problem| format!("{}: {problem}", run.short_name(id)))
        };
        let mut messages: Vec<String> = run.functions.iter().filter_map(message).collect();
        let is_apart = |status: &Status| matches!(status, Status::NoIr | Status::NotInProfile);
        let has_both = self.has_profile() && !self.modules.is_empty();
        if has_both && run.functions.values().all(|f| is_apart(&f.status)) {
            messages.push("the profile and the IR have no function in common".to_owned());
        }
        messages
    }

    pub(super) fn readable(&self, query: &Query) -> Result<Vec<Focus<'_>>, Error> {
        let focuses = self.focuses(query)?;
        for focus in &focuses {
            if let Status::Unreadable(_) = focus.function().status {
                Code::new(focus.run, focus.id)?;
            }
        }
        Ok(focuses)
    }
}

fn function_counts(focus: &Focus) -> Result<FunctionCounts, Error> {
    let (function, code) = (focus.function(), Code::new(focus.run, focus.id)?);
    let block = |block: usize| {
        let count = focus
            .counts
            .as_ref()
            .and_then(|counts| counts.blocks[block]);
        BlockCount {
            label: code.body.blocks[block].label.clone(),
            count,
            basis: basis(focus, block),
            line: code.place(block),
        }
    };
    Ok(FunctionCounts {
        name: function.name.clone(),
        short_name: focus.run.short_name(focus.id).to_owned(),
        module: function.module_name().to_owned(),
        guid: function.guid.to_string(),
        note: match function.status {
            Status::NotInProfile => Some("not in the profile".to_owned()),
            _ => problem(function).or_else(|| doubt(focus, &code)),
        },
        blocks: (0..code.body.blocks.len()).map(block).collect(),
    })
}

pub(super) fn basis(focus: &Focus, block: usize) -> Basis {
    match focus.counts.as_ref().zip(focus.function().shape()) {
        Some((counts, _)) if counts.blocks[block].is_none() => Basis::Unknown,
        Some((_, shape)) if shape.is_measured(block) => Basis::Measured,
        Some(_) => Basis::Derived,
        None => Basis::Unknown,
    }
}

/// Any sign that control left a block other than by an edge.
pub(super) fn doubt(focus: &Focus, code: &Code) -> Option<String> {
    let sign = if focus.counts.as_ref()?.went_negative {
        "a count came out below zero, and is shown as zero".to_owned()
    } else {
        let overcalled = overcalled_blocks(focus.run, focus.function().shape()?, &focus.samples);
        let block = code.title(*overcalled.first()?);
        format!("the call at {block} was made more often than its block ran")
    };
    Some(format!(
        "derived counts are in doubt: {sign}; threads, `exit` and exceptions can cause this"
    ))
}

//! The one front door. A [`Workspace`] holds the files, and lends a [`Snapshot`] of them. Each query is a
//! function of that snapshot, and answers with plain data.

mod archives;
mod beliefs;
mod blame;
mod bundles;
mod call_graph;
mod code;
mod compare;
mod containers;
mod divergence;
mod error;
mod export;
mod files;
mod focus;
pub(crate) mod graph;
mod host;
mod left_out;
mod lookup;
mod outline;
mod overlap;
mod pairing;
mod passes;
mod precision;
mod problems;
mod read;
mod reading;
mod remarks;
mod replay;
mod reports;
mod rewrites;
mod screening;
mod snapshot;
mod source_files;
mod stacks;
mod stages;
mod subtotals;
mod summing;
mod warnings;

pub use self::{
    archives::*, blame::*, bundles::*, call_graph::*, compare::*, divergence::*, error::*,
    export::*, files::*, focus::*, host::*, left_out::*, passes::*, precision::*, problems::*,
    remarks::*, reports::*, rewrites::*, snapshot::*, stacks::*, subtotals::*, warnings::*,
};
pub(crate) use self::{
    code::*, containers::require_text, lookup::*, outline::*, overlap::*, pairing::*, read::*,
    reading::*, replay::*, screening::*, source_files::*, stages::*, summing::*,
};

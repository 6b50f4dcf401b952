//! The command, as a user runs it: on files that are written by hand, and on real builds.

mod builds;
mod logs;
mod recipe;
mod samples;
mod shop;
#[path = "../support/mod.rs"]
mod support;

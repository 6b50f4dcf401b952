//! The contexts as folded stacks, which speedscope and flamegraph tools read.

use std::fmt;

use cranelift_entity::EntityRef;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::LeftOut;
use super::error::{Error, bail, fault};
use super::focus::{Focus, Query, focuses};
use super::snapshot::Snapshot;
use crate::analysis::{Cost, FunctionId, Scope};
use crate::profile::Weighting;

const OUTSIDE: &str = "[outside any context]";
/// The format has no way to say that a number is only a lower bound, so the frame's name does.
const PARTLY_UNKNOWN: &str = " [cost partly unknown]";
const RANGED: &str = " [cost from ranges]";
const MOST_BYTES: u64 = 1 << 30;

/// A line for each path of functions: their names joined by `;`, and the last one's own cost.
pub fn stacks(snapshot: &Snapshot, weighting: Weighting) -> Result<Stacks, Error> {
    snapshot.require_heat()?;
    if (focuses(snapshot, &Query::new())?.iter()).all(|focus| focus.counts.is_none()) {
        bail!("no cost is known: the profile fits none of the functions");
    }
    let run = snapshot.run();
    let frame = |id: FunctionId, cost: Cost| {
        let ranged = if cost.is_ranged() && !run.profile_kind.is_sampled() {
            RANGED
        } else {
            ""
        };
        escaped(run.short_name(id))
            + if cost.is_partial {
                PARTLY_UNKNOWN
            } else {
                ranged
            }
    };
    let (mut stacks, mut by_context) = (Stacks::default(), Vec::new());
    for context in run.contexts().preorder() {
        let caller = (run.contexts().parent(context)).map(|it| by_context[it.index()]);
        let cost = run.context_cost(context, weighting);
        by_context.push(stacks.add(caller, frame(run.function_of(context), cost), cost));
    }
    let outside = (run.profile_kind.has_contexts())
        .then(|| stacks.add(None, OUTSIDE.to_owned(), Cost::default()));
    for id in run.functions.keys() {
        let focus = Focus::new(run, id, Scope::Outside, weighting);
        let cost = focus.cost();
        if cost.instructions > 0 || !focus.counter_sets.is_empty() {
            stacks.add(outside, frame(id, cost), cost);
        }
    }
    // A viewer takes its shares of the sum of all lines, and draws no frame that is 0 wide.
    let left_out = LeftOut::of(run, weighting, usize::MAX);
    let heading = format!(
        "[left out: {}, as wide as its {}]",
        left_out.extent(),
        if left_out.is_sampled {
            "samples"
        } else {
            "counters"
        }
    );
    let heading = stacks.add(None, heading, Cost::default());
    for function in &left_out.functions {
        let width = Cost::of(Some(function.counts.into()), 1);
        stacks.add(Some(heading), escaped(&function.short_name), width);
    }
    let listed = stacks.stacks.values().filter(|it| it.is_listed());
    match listed.map(|it| it.length).sum::<u64>() > MOST_BYTES {
        true => Err(fault!(
            "the stacks are over the limit of {} MiB",
            MOST_BYTES >> 20
        )),
        false => Ok(stacks),
    }
}

fn escaped(name: &str) -> String {
    name.replace(';', ",").replace(char::is_control, " ")
}

/// A tree, as the text of a recursion's stacks is quadratic in its depth.
#[derive(Debug, Default)]
pub struct Stacks {
    /// By their callers and their last frames, which are positions in `frames`.
    stacks: IndexMap<(Option<usize>, usize), Stack>,
    frames: IndexSet<String>,
}

#[derive(Debug)]
struct Stack {
    /// Of its text.
    length: u64,
    cost: Cost,
}

impl Stacks {
    fn add(&mut self, caller: Option<usize>, frame: String, cost: Cost) -> usize {
        let length = caller.map_or(0, |it| self.stacks[it].length + 1) + frame.len() as u64;
        let entry = self
            .stacks
            .entry((caller, self.frames.insert_full(frame).0));
        let position = entry.index();
        let empty = Stack {
            length,
            cost: Cost::default(),
        };
        entry.or_insert(empty).cost += cost;
        position
    }
}

impl Stack {
    fn is_listed(&self) -> bool {
        self.cost != Cost::default()
    }
}

/// A line at a time. Each stack comes before its callees', and those in order of name.
impl fmt::Display for Stacks {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let keys = self.stacks.keys().zip(0..);
        let order = Vec::from_iter(
            keys.map(|(&(caller, frame), at)| (caller, &self.frames[frame], at))
                .sorted(),
        );
        let callees = |caller| {
            let start = order.partition_point(|it| it.0 < caller);
            order[start..order.partition_point(|it| it.0 <= caller)]
                .iter()
                .rev()
        };
        let (mut pending, mut line) = (Vec::from_iter(callees(None)), String::new());
        while let Some(&(_, frame, at)) = pending.pop() {
            let stack = &self.stacks[at];
            line.truncate(stack.length as usize - frame.len());
            line += frame;
            if stack.is_listed() {
                writeln!(out, "{line} {}", stack.cost.instructions)?;
            }
            line.push(';');
            pending.extend(callees(Some(at)));
        }
        Ok(())
    }
}

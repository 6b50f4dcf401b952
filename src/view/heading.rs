//! Which function is on screen, in which context, and what the user should know of its counts.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::comparison;
use super::scene::Scene;
use crate::analysis::overlay::InstrumentationOverhead;
use crate::analysis::{Bounded, Cost, Counts, ProfileKind, Status};
use crate::demangle;
use crate::draw::number::{grouped, plural};
use crate::share::ContextPath;
use crate::share::excerpt::Trail;
use crate::workspace::{Code, Error, Focus, Outline, graph, problem, unmatched_move};

const REDONE: &str = "these counts are inferred: the IR has no counters, so they are taken to sit \
                      where LLVM 22 would place them";
const RELINKED: &str = "matched although it is `static` in only one of the IR and the profile";
const PROPAGATED: &str = "it is over the limit for minimum-cost flow, so its counts are propagated";
const CUT: &str = "the profile has so many contexts that some have lost their callers";
const MOVED: &str = "matched although its file has another path in the profile";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub key: String,
    pub ir_name: String,
    pub name: String,
    pub full_name: String,
    pub module: String,
    /// The contexts on screen, in a few words.
    pub scope: String,
    pub trail: Option<Trail>,
    /// The trail as keys, if its functions can be opened.
    pub path: Option<ContextPath>,
    pub entries: Option<Bounded>,
    pub cost: Cost,
    pub contexts: usize,
    pub notes: Vec<String>,
    /// With the counters on show, what they cost.
    pub overhead: Option<InstrumentationOverhead>,
    /// For a picture of the graph that stands alone.
    pub title: String,
}

#[derive(Debug, Default)]
pub(super) struct Identity {
    pub ir_name: String,
    pub name: String,
    pub module: String,
}

pub(super) fn heading(scene: &Scene) -> Heading {
    let (identity, shown) = (&scene.identity, &scene.shown);
    let note = shown.doubt.as_ref().or(scene.gap.as_ref());
    let against = (scene.against.as_ref()).filter(|against| against.counts.is_some());
    let scope = shown.counts.as_ref().map(|_| match against {
        Some(against) => {
            let [against, shown] = comparison::names([against, shown]);
            format!("{shown}, against {against}")
        }
        None => shown.name.clone(),
    });
    let ranges = shown.counts.as_ref().and_then(ranges);
    let notes = [
        note,
        shown.sampling.as_ref(),
        ranges.as_ref(),
        scene.no_overlay.as_ref(),
    ];
    Heading {
        key: scene.view.function.clone().unwrap_or_default(),
        ir_name: identity.ir_name.clone(),
        name: identity.name.clone(),
        full_name: match &*identity.ir_name {
            "" => identity.name.clone(),
            ir_name => demangle::demangle(ir_name),
        },
        module: identity.module.clone(),
        scope: shown.name.clone(),
        trail: shown.trail.clone(),
        path: scene.path.clone(),
        entries: shown.bounded_entries(),
        cost: shown.cost,
        contexts: shown.contexts,
        notes: scene
            .notices
            .iter()
            .chain(notes.into_iter().flatten())
            .cloned()
            .collect(),
        overhead: (scene.overlay.as_ref().zip(shown.counts.as_ref()))
            .filter(|_| !scene.counters.is_empty())
            .map(|(overlay, counts)| overlay.overhead(&scene.counters, &counts.blocks)),
        title: graph::title(
            &identity.name,
            scope,
            shown.weighting,
            shown.doubt.is_some(),
        ),
    }
}

/// How many counts are ranges, and how wide.
fn ranges(counts: &Counts) -> Option<String> {
    let ranges = counts.ranges.blocks.values();
    let width = match ranges.clone().max_by_key(|it| it.width())? {
        widest if widest.is_bounded() => format!("at most {} wide", grouped(widest.width())),
        _ => "in part with no upper bound".to_owned(),
    };
    Some(format!(
        "not every call here returned, which leaves {} of {} with a range, {width}",
        grouped(ranges.len() as u64),
        plural(counts.blocks.len(), "block"),
    ))
}

/// Why some or all of a function's counts are missing, or what else they rest on.
pub(super) fn gap(focus: &Focus, code: &Result<Code, Error>) -> Option<String> {
    let (run, function) = (focus.run, focus.function());
    let text = match (&function.status, code, run.profile_kind) {
        (Status::NoIr, ..) if function.explanation.is_some() => return problem(function),
        (Status::NoIr, ..) => "no open module defines this function; add its IR to see its graph",
        (_, Err(error), _) => return Some(format!("its IR is malformed: {error}")),
        (.., ProfileKind::Nothing) => "add a profile to see counts",
        (Status::NotInProfile, _, ProfileKind::Weights) => {
            "its IR has no entry count, so there is nothing to infer counts from"
        }
        (Status::Matched(_), _, ProfileKind::Weights) => {
            "these counts are inferred from the IR's `!prof` weights, as LLVM infers them"
        }
        (Status::NotInProfile, ..) => {
            let absent = match run.profile_kind.is_sampled() {
                true => {
                    "no samples: it may have run too briefly to be seen, or only where it is inlined"
                }
                false => {
                    "not in the profile: it did not run while the profile was collected, or \
                    was not instrumented"
                }
            };
            return Some(
                unmatched_move(run, focus.id)
                    .or_else(|| run.absence(focus.id))
                    .unwrap_or_else(|| absent.to_owned()),
            );
        }
        (Status::Matched(cfg), Ok(code), _) => {
            let unknown = cfg.unknown_blocks();
            let moved = if function.is_relinked {
                RELINKED
            } else {
                MOVED
            };
            let notes = [
                problem(function),
                cfg.is_redone().then(|| REDONE.to_owned()),
                cfg.sampled
                    .as_ref()
                    .filter(|it| it.is_over_limit())
                    .map(|_| PROPAGATED.to_owned()),
                run.sampling.is_cut.then(|| CUT.to_owned()),
                run.moved(focus.id).map(|_| moved.to_owned()),
                (unknown > 0).then(|| {
                    let (unknown, all) = (plural(unknown, "block"), code.blocks().len());
                    format!("the counters do not determine {unknown} of {all}")
                }),
            ];
            return Some(notes.iter().flatten().join("; ")).filter(|it| !it.is_empty());
        }
        _ => return problem(function),
    };
    Some(text.to_owned())
}

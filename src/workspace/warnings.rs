//! Why some counts are missing, or not to be trusted.

use std::sync::Arc;

use super::code::Code;
use super::error::Error;
use super::focus::{Focus, Query, focuses, problem};
use super::lookup::Run;
use super::outline::Outline;
use super::snapshot::Snapshot;
use crate::analysis::{CountAnomaly, FunctionId, ProfileKind, Status};
use crate::draw::number::{grouped, plural};
use crate::ir::Module;
use crate::profile::Weighting;
use crate::rewrite::instrument::is_instrumented;

/// Says so if any count is inferred.
pub fn inference(snapshot: &Snapshot) -> Option<String> {
    let run = snapshot.run();
    let cfgs = run.functions.values().filter_map(|it| it.cfg());
    match cfgs.filter(|cfg| cfg.is_redone()).count() {
        _ if run.profile_kind == ProfileKind::Weights => {
            Some("with no profile, counts are inferred from the IR's weights".to_owned())
        }
        _ if run.profile_kind.is_sampled() => Some(sampling_caveats(run)),
        0 => None,
        count => Some(format!(
            "counts are inferred for {} with no counters in the IR, and are right only if it \
             is from just before LLVM 22 placed them",
            plural(count, "function")
        )),
    }
}

fn sampling_caveats(run: &Run) -> String {
    let cut = "; there are so many contexts that some have lost their callers";
    "counts are estimates from samples: ± is a 95% margin, and a block with none may have run"
        .to_owned()
        + if run.sampling.is_cut { cut } else { "" }
}

/// The same for `annotate`, which places counters only in a module that has none.
pub fn annotation_inference(snapshot: &Snapshot) -> Option<String> {
    let is_placed = snapshot.has_profile()
        && snapshot.current.sum.samples().is_none()
        && !snapshot.modules.iter().any(|it| is_instrumented(it));
    is_placed.then(|| inference(snapshot))?
}

/// For each file that holds several dumps of something, which one is used; and for each
/// bundle, what it has rewritten.
pub fn notes(snapshot: &Snapshot) -> Vec<String> {
    let note = |module: &Arc<Module>| Some(format!("{} {}", module.file, module.note()?));
    let dumps = snapshot.modules.iter().filter_map(note);
    let rewrites = (snapshot.replayed.iter())
        .flat_map(|(name, record)| record.notes().map(move |it| format!("{name}: {it}")));
    dumps.chain(rewrites).collect()
}

/// See [`crate::Workspace::mismatches`]. `run` is either side's.
pub(crate) fn mismatches(snapshot: &Snapshot, run: &Run) -> Vec<String> {
    let message = |(id, function)| {
        let problem = problem(function).or_else(|| unmatched_move(run, id))?;
        Some(format!("{}: {problem}", run.short_name(id)))
    };
    let mut messages: Vec<String> = run.functions.iter().filter_map(message).collect();
    let is_apart = |status: &Status| matches!(status, Status::NoIr | Status::NotInProfile);
    let has_both = (run.profile_kind.has_counters() || run.profile_kind.is_sampled())
        && !snapshot.modules.is_empty();
    if has_both && run.functions.values().all(|f| is_apart(&f.status)) {
        messages.push("the profile and the IR have no function in common".to_owned());
    }
    messages
}

pub fn baseline_mismatches(snapshot: &Snapshot) -> Vec<String> {
    (snapshot.baseline_run()).map_or_else(Vec::new, |run| mismatches(snapshot, run))
}

/// A message for each function of the query whose derived counts show signs of being wrong.
pub fn doubts(snapshot: &Snapshot, query: &Query) -> Vec<String> {
    let message = |focus: &Focus| {
        let doubt = doubt(focus)?;
        Some(format!("{}: {doubt}", focus.run.short_name(focus.id)))
    };
    let focuses = focuses(snapshot, query).unwrap_or_default();
    focuses.iter().filter_map(message).collect()
}

/// With no counts at all, an empty list of findings would read as an all-clear.
pub(crate) fn require_counts(focuses: &[Focus]) -> Result<(), Error> {
    match focuses.iter().any(|focus| focus.counts.is_some()) {
        true => Ok(()),
        false => Err(Error::new(
            "there are no counts to compare: the profile fits none of these functions",
        )),
    }
}

/// For a local function that the profile has under another path, and that is not matched anyway.
pub(crate) fn unmatched_move(run: &Run, id: FunctionId) -> Option<String> {
    let (_, evidence) = run.moved(id).filter(|_| !run.functions[id].is_profiled())?;
    Some(format!("not matched, as {evidence}"))
}

/// Any sign that the counts are wrong.
pub(crate) fn doubt(focus: &Focus) -> Option<String> {
    let Focus { run, id, .. } = *focus;
    // Sampling and merging break the flow too, and `problem` names those.
    if focus.function().explanation.is_some() {
        return None;
    }
    let counts = focus.counts.as_ref()?;
    let anomaly = run.anomaly(id, &focus.counter_sets, counts, focus.weighting)?;
    let evidence = describe(run, id, anomaly);
    Some(match anomaly {
        CountAnomaly::Overflow(_)
        | CountAnomaly::Wraps
        | CountAnomaly::Raced
        | CountAnomaly::Repeated
        | CountAnomaly::TooLarge => {
            format!("counts are in doubt: {evidence}")
        }
        CountAnomaly::Unbalanced(_) | CountAnomaly::Contradicted if run.is_mixed() => {
            format!(
                "counts are in doubt: {evidence}, as the profile holds runs of another build too"
            )
        }
        _ if focus.weighting == Weighting::Llvm => {
            format!("derived counts are in doubt: {evidence}, as LLVM takes every call to return")
        }
        _ => format!("derived counts are in doubt: {evidence}; threads can cause this"),
    })
}

pub(crate) fn describe(run: &Run, id: FunctionId, anomaly: CountAnomaly) -> String {
    match anomaly {
        CountAnomaly::Overflow(count) => format!("a count of {} is an overflow", grouped(count)),
        CountAnomaly::Wraps => "a count overflows when LLVM multiplies it by its root's entries".to_owned(),
        CountAnomaly::Negative => "a count came out below zero, and is shown as zero".to_owned(),
        CountAnomaly::Overcalled(block) => {
            let block = Code::new(run, id)
                .map(|code| code.title(block))
                .unwrap_or_default();
            format!("the call at {block} was made more often than its block ran")
        }
        CountAnomaly::Raced if run.profile_kind == ProfileKind::Contextual => "threads share its counters outside the roots, so those may be too low".to_owned(),
        CountAnomaly::Raced => "it may have run on several threads with counters that are not atomic, so they may be too low".to_owned(),
        CountAnomaly::Repeated => "it may have run before a `fork`, and then each process counts that".to_owned(),
        CountAnomaly::Contradicted => "it may have been left early, and the program's counts contradict each other".to_owned(),
        CountAnomaly::TooLarge => "it may have been left early, and too many contexts may have been to work that out".to_owned(),
        CountAnomaly::NeverEntered => "some of its blocks ran, but its entry came out as zero".to_owned(),
        CountAnomaly::Unbalanced(it) => {
            let [calls, entries] = [it.calls, it.entries].map(grouped);
            let callee = if it.callee == id {
                "it"
            } else {
                run.short_name(it.callee)
            };
            format!(
                "{callee} has an entry count of {entries}, but the calls to it add up to {calls}"
            )
        }
    }
}

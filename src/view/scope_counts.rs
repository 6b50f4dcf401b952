//! A function's counts in some contexts, as plain data that no longer needs the files.

use crate::analysis::{Origin, ProfileKind, Scope};
use crate::profile::Weighting;
use crate::share::excerpt::{ScopeCounts, Trail};
use crate::workspace::{Focus, Run, doubt, site_place};

pub(super) fn scope_counts(focus: &Focus) -> ScopeCounts {
    counts_of_last(focus, usize::MAX)
}

/// Its trail has only the last `calls`.
pub(super) fn counts_of_last(focus: &Focus, calls: usize) -> ScopeCounts {
    let run = focus.run;
    ScopeCounts {
        context: run.context(&focus.scope),
        is_baseline: false,
        weighting: focus.weighting,
        name: focus.scope_name(),
        trail: trail(run, &focus.scope, calls),
        contexts: focus
            .counter_sets
            .iter()
            .filter_map(|s| s.context())
            .count(),
        entries: focus.entries(),
        recorded: match run.profile_kind {
            ProfileKind::Contextual => run.entries(&focus.counter_sets, Weighting::Observed),
            ProfileKind::Samples => (focus.counts.as_ref().and_then(|it| it.most_samples()))
                .unwrap_or_else(|| run.volume(&focus.counter_sets, focus.weighting)),
            _ => focus.entries().unwrap_or(0),
        },
        cost: focus.cost(),
        doubt: doubt(focus),
        sampling: focus.sampling(),
        counts: focus.counts.clone(),
        ..ScopeCounts::default()
    }
}

/// With only the last `calls`.
pub(super) fn trail(run: &Run, scope: &Scope, calls: usize) -> Option<Trail> {
    let Scope::Contexts(pattern) = scope else {
        return None;
    };
    let call = |(caller, site)| {
        [
            run.short_name(caller).to_owned(),
            site_place(run, caller, site),
        ]
    };
    let left_out = pattern.calls.len().saturating_sub(calls);
    Some(Trail {
        root: match pattern.origin {
            Origin::Under(root) => Some(run.short_name(root).to_owned()),
            Origin::Root | Origin::Anywhere => None,
        },
        is_whole: pattern.origin == Origin::Root && left_out == 0,
        calls: pattern.call_sites().skip(left_out).map(call).collect(),
    })
}

//! The calls of a function that has no contexts: direct ones run as often as their blocks.

use std::collections::BTreeMap;

use super::calls::{CallSite, Target};
use crate::analysis::{Bounded, FunctionId, PlainCall, ProfileKind, plain_calls, scale_targets};
use crate::guid::Guid;
use crate::ir::Callee;
use crate::workspace::{Code, Focus, Outline, Run, call_place};

/// Those that ran, in the order of the IR.
pub(super) fn sites(focus: &Focus) -> BTreeMap<u32, CallSite> {
    let (run, id) = (focus.run, focus.id);
    let Ok(code) = Code::new(run, id) else {
        return BTreeMap::new();
    };
    let descent = |callee: Option<FunctionId>| callee.map(|callee| (run.key(callee), None));
    let count = |call: &PlainCall| focus.counts.as_ref()?.block(call.block);
    // The optimiser may have copied a call, and the copies share their targets.
    let has_own_targets = run.profile_kind == ProfileKind::Classic
        && focus.function().cfg().is_some_and(|it| !it.is_late);
    let site = |call: &PlainCall| {
        let mut targets = call.targets.clone();
        let recorded = targets.iter().fold(0, |sum, it| it.1.saturating_add(sum));
        let more =
            count(call).filter(|it| has_own_targets && recorded > 0 && it.range.low > recorded);
        let is_scaled = more.is_some() && run.is_threaded();
        if let Some(runs) = more.filter(|_| is_scaled) {
            scale_targets(&mut targets, runs.count);
        }
        let reached = targets.iter().map(|&(guid, calls)| Target {
            name: Some(target_name(run, guid)),
            calls: Some(calls.into()),
            descent: descent(run.with_guid(guid)),
            fate: None,
        });
        let named = call.targets.is_empty().then(|| Target {
            name: Some(code.callee(call.callee).unwrap_or_default()),
            calls: count(call),
            descent: descent(code.called(call.callee)),
            fate: None,
        });
        let mut site = CallSite {
            is_scaled,
            place: call_place(run, id, call.instruction).unwrap_or_else(|| code.label(call.block)),
            block: Some(call.block),
            is_indirect: call.callee == Callee::Indirect,
            targets: reached.chain(named).collect(),
            mixes: Vec::new(),
        };
        if more.is_some() && !is_scaled {
            site.add_unfollowed(more);
        }
        site
    };
    let calls = plain_calls(run, id);
    let ran = calls
        .iter()
        .filter(|call| !count(call).is_some_and(Bounded::is_zero) || !call.targets.is_empty());
    (0..).zip(ran.map(site)).collect()
}

pub(super) fn target_name(run: &Run, guid: Guid) -> String {
    match run.with_guid(guid) {
        Some(id) => run.short_name(id).to_owned(),
        None if guid == Guid(0) => "other functions".to_owned(),
        None => format!("GUID {guid}"),
    }
}

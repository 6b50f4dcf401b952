//! The calls of a function that has no contexts: direct ones run as often as their blocks.

use std::collections::BTreeMap;

use super::calls::{CallSite, Target};
use crate::analysis::{FunctionId, PlainCall, plain_calls};
use crate::guid::Guid;
use crate::ir::Callee;
use crate::workspace::code::{Code, call_place};
use crate::workspace::focus::Focus;
use crate::workspace::lookup::Run;
use crate::workspace::outline::Outline;

/// Those that ran, in the order of the IR.
pub(super) fn sites(focus: &Focus) -> BTreeMap<u32, CallSite> {
    let (run, id) = (focus.run, focus.id);
    let Ok(code) = Code::new(run, id) else {
        return BTreeMap::new();
    };
    let descent = |callee: Option<FunctionId>| callee.map(|callee| (run.key(callee), None));
    let site = |call: &PlainCall| {
        let reached = call.targets.iter().map(|&(guid, calls)| Target {
            name: target_name(run, guid),
            calls: Some(calls),
            descent: descent(run.with_guid(guid)),
        });
        let named = call.targets.is_empty().then(|| Target {
            name: code.callee(call.callee).unwrap_or_default(),
            calls: focus.count(call.block),
            descent: descent(code.called(call.callee)),
        });
        CallSite {
            place: call_place(run, id, call.instruction).unwrap_or_else(|| code.label(call.block)),
            block: Some(call.block),
            is_indirect: call.callee == Callee::Indirect,
            targets: reached.chain(named).collect(),
            mixes: Vec::new(),
        }
    };
    let calls = plain_calls(run, id);
    let ran = calls
        .iter()
        .filter(|call| focus.count(call.block) != Some(0) || !call.targets.is_empty());
    (0..).zip(ran.map(site)).collect()
}

pub(super) fn target_name(run: &Run, guid: Guid) -> String {
    match run.with_guid(guid) {
        Some(id) => run.short_name(id).to_owned(),
        None if guid == Guid(0) => "other functions".to_owned(),
        None => format!("GUID {guid}"),
    }
}

//! What the optimiser made of a branch on which two callers disagree.

use itertools::Itertools;

use super::RemarkIndex;
use crate::draw::number::percent;
use crate::draw::ranged::about;
use crate::workspace::{Caller, Dispute, Focus, Outcome};

const SECOND_PASS: &str =
    "a second profile that is counted after inlining (`-fcs-profile-generate`)";

/// The calls through which a group enters the function, each with whether it was inlined.
fn calls(
    whole: &Focus,
    group: &Caller,
    remarks: &RemarkIndex,
) -> Option<Vec<(impl PartialEq + use<>, Option<bool>)>> {
    let (run, contexts) = (whole.run, whole.run.contexts());
    let counter_sets = run.counter_sets(whole.id, &run.scope(Some(&group.context)).ok()?);
    let own = counter_sets.iter().filter_map(|it| it.context());
    let calls =
        own.filter_map(|it| Some((run.function_of(contexts.parent(it)?), contexts.site(it))));
    let was_inlined = |(caller, site)| {
        let caller = &run.functions[caller];
        let ((definition, body), call) = (caller.code()?, caller.cfg()?.site(site)?);
        let line = definition
            .module
            .lines_outward(&body.instructions[call.instruction])
            .next()?;
        remarks.was_inlined(&line, &whole.function().name)
    };
    Some(calls.unique().map(|it| (it, was_inlined(it))).collect())
}

/// Two sentences: what follows, and what would keep the difference. `None` if the remarks do not tell.
pub(crate) fn consequence(
    whole: &Focus,
    dispute: &Dispute,
    remarks: &RemarkIndex,
) -> Option<String> {
    let [first, second] = &dispute.callers;
    let sides = [
        calls(whole, first, remarks)?,
        calls(whole, second, remarks)?,
    ];
    let share = |it: &Outcome| about(it.is_ranged, percent(it.taken, it.total));
    let (flat, seen) = (
        share(&dispute.flat),
        format!(
            "where they see {} and {}",
            share(&first.outcome),
            share(&second.outcome)
        ),
    );
    if sides[0].iter().any(|it| sides[1].contains(it)) {
        return Some(format!(
            "Both reach it through one call, which gets the flat {flat}, {seen}. To keep the difference, the callers above that call must be inlined or copied too."
        ));
    }
    let [a, b] = sides.map(|calls| {
        calls
            .into_iter()
            .map(|it| it.1)
            .all_equal_value()
            .ok()
            .flatten()
    });
    Some(match (a?, b?) {
        (true, true) => format!(
            "It is inlined into both callers with the flat {flat}, {seen}. To keep the difference, add {SECOND_PASS}."
        ),
        (false, false) => format!(
            "It is inlined into neither, so one copy serves both with the flat {flat}, {seen}. To keep the difference, write a copy for each, or mark it `always_inline` and add {SECOND_PASS}."
        ),
        (is_first, _) => format!(
            "It is inlined only under {}, and both copies get the flat {flat}, {seen}. To keep the difference, add {SECOND_PASS}.",
            if is_first { &first.name } else { &second.name }
        ),
    })
}

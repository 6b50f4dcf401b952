//! Finds a function's contexts in another run, whose call sites may have other numbers.

use std::collections::HashMap;

use super::functions::counterpart;
use super::pairs::{Pairs, Ties};
use super::places::Places;
use super::signature;
use crate::analysis::{FunctionId, Origin, Pattern, Scope};
use crate::lean::require_whole;
use crate::workspace::code::Code;
use crate::workspace::error::{Error, fault};
use crate::workspace::focus::Focus;
use crate::workspace::lookup::Run;

/// The same function in the same contexts. `None` if `other` lacks the function.
pub fn same_focus<'a>(focus: &Focus, other: &'a Run) -> Result<Option<Focus<'a>>, Error> {
    require_whole();
    let Some(id) = counterpart(focus.run, focus.id, other) else {
        return Ok(None);
    };
    let scope = match &focus.scope {
        Scope::Whole => return Ok(Some(Focus::new(other, id, Scope::Whole, focus.weighting))),
        _ if !other.profile_kind.has_contexts() => None,
        Scope::Outside => Some(Scope::Outside),
        Scope::Contexts(pattern) => same_pattern(focus.run, pattern, other).map(Scope::Contexts),
    };
    let found = scope.map(|scope| Focus::new(other, id, scope, focus.weighting));
    let found = found
        .filter(|it| !it.counter_sets.is_empty())
        .ok_or_else(|| {
            fault!(
                "the baseline has no counts of `{}` for the context `{}`",
                focus.run.short_name(focus.id),
                focus.run.context(&focus.scope).unwrap_or_default()
            )
        })?;
    Ok(Some(found))
}

fn same_pattern(run: &Run, pattern: &Pattern, other: &Run) -> Option<Pattern> {
    let (mut functions, mut sites) = (HashMap::new(), HashMap::new());
    let mut function = |id| *(functions.entry(id)).or_insert_with(|| counterpart(run, id, other));
    let mut calls = Vec::new();
    for ((caller, site), &(_, callee)) in pattern.call_sites().zip(&pattern.calls) {
        let callers = [caller, function(caller)?];
        let numbers = (sites.entry(caller)).or_insert_with(|| site_numbers([run, other], callers));
        let site = numbers.as_ref().map_or(Some(&site), |it| it.get(&site))?;
        calls.push((*site, function(callee)?));
    }
    Some(Pattern {
        is_folded: pattern.is_folded,
        origin: match pattern.origin {
            Origin::Under(root) => Origin::Under(function(root)?),
            origin => origin,
        },
        top: function(pattern.top)?,
        calls,
    })
}

/// From the first run's numbers to the second's. `None` if nothing shows that they differ.
fn site_numbers(runs: [&Run; 2], ids: [FunctionId; 2]) -> Option<HashMap<u32, u32>> {
    let [one, other] = [0, 1].map(|side| &runs[side].functions[ids[side]]);
    if one.definition == other.definition && runs[0].profile_kind == runs[1].profile_kind {
        return None;
    }
    let sites = [&one.cfg()?.sites, &other.cfg()?.sites];
    let [one, other] = [0, 1].map(|side| Code::new(runs[side], ids[side]).ok());
    let codes = [&one?, &other?];
    let places = Places::new(codes);
    let call = |side: usize, at: usize| &codes[side].body.instructions[sites[side][at].instruction];
    let callee = |side: usize, at| signature::of_instruction(codes[side], call(side, at));
    let mut pairs = Pairs::new(sites.map(Vec::len));
    pairs.join_by(Ties::InOrder, |side, at| {
        let lines = codes[side].module.source_lines(call(side, at));
        Some((places.key(side, &lines)?, callee(side, at)))
    });
    pairs.join_by(Ties::InOrder, |side, at| Some(callee(side, at)));
    let numbers = |[a, b]: [usize; 2]| (sites[0][a].index, sites[1][b].index);
    Some(pairs.iter().map(numbers).collect())
}

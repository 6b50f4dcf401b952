//! The share of a function's profile that one pass made wrong.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::Serialize;

use super::belief::Belief;
use crate::demangle::brief;
use crate::draw::number::{grouped, share, total};
use crate::ir::BlockId;
use crate::workspace::INDIRECT_CALL;

/// The largest part of a pass's damage.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Evidence {
    /// The callee or the access whose count has changed. `None` if a branch has lost its weights.
    pub witness: Option<String>,
    pub place: Option<String>,
    /// That branch, or the nearest above the witness.
    pub branch: Option<String>,
    /// The witness's believed count, or how often the branch runs with weights.
    pub before: u64,
    pub after: u64,
    /// Where that is after the pass.
    #[serde(skip)]
    pub block: Option<BlockId>,
}

impl fmt::Display for Evidence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let phrase = |lead: &str, text: &Option<String>| {
            text.as_ref()
                .map_or(String::new(), |it| format!("{lead}{it}"))
        };
        let (before, after) = (grouped(self.before), grouped(self.after));
        match &self.witness {
            Some(witness) => write!(
                out,
                "{}{} went from {before} to {after} runs{}",
                brief(witness),
                phrase(" at ", &self.place),
                phrase(", below the branch at ", &self.branch)
            ),
            None => write!(
                out,
                "the branch{} had weights for {before} runs, and now for {after}",
                phrase(" at ", &self.branch)
            ),
        }
    }
}

/// From 0 to 1. `first` has the profile's own counts.
pub(super) fn damage(
    first: &Belief,
    before: &Belief,
    after: &Belief,
    pass: &str,
) -> Option<(f64, Evidence)> {
    let found = [
        moved_witnesses(first, before, after, pass.contains("Inlin")),
        dropped_weights(before, after),
    ];
    found
        .into_iter()
        .flatten()
        .max_by(|a, b| a.0.total_cmp(&b.0))
}

fn moved_witnesses(
    first: &Belief,
    before: &Belief,
    after: &Belief,
    is_inliner: bool,
) -> Option<(f64, Evidence)> {
    let (old_entries, new_entries) = before.entries.zip(after.entries)?;
    // One that is gone may have been merged into another, which then rightly runs more often.
    let is_gone = |key, copies| {
        after
            .witnesses
            .get(key)
            .is_none_or(|it| is_inliner && it.copies < copies)
    };
    let gone = before
        .witnesses
        .iter()
        .filter(|(key, it)| is_gone(*key, it.copies));
    let (gone_places, gone_effects): (HashSet<_>, HashSet<_>) =
        gone.map(|((place, effect), _)| (place, effect)).unzip();
    // Without places, an inlined call cannot be told from the function's own.
    let survives = |(place, effect): &(String, String)| match place.is_empty() {
        true => {
            !is_inliner
                && effect != INDIRECT_CALL
                && !gone_effects.contains(effect)
                && !is_promotable(before, place)
        }
        false => !gone_places.contains(place) && (is_inliner || !gone_effects.contains(effect)),
    };
    // The calls that promotion makes of an indirect one have its place.
    let identity = |(place, effect): &(String, String)| match is_promotable(before, place) {
        true => (place.clone(), INDIRECT_CALL.to_owned()),
        false => (place.clone(), effect.clone()),
    };
    let mut pairs = BTreeMap::<_, [u64; 2]>::new();
    for (key, witness) in before.witnesses.iter().filter(|it| survives(it.0)) {
        let pair = pairs.entry(identity(key)).or_default();
        pair[0] = pair[0].saturating_add(witness.count);
    }
    for (key, witness) in &after.witnesses {
        let is_counted = !before.witnesses.contains_key(key) || survives(key);
        if let Some(pair) = pairs.get_mut(&identity(key)).filter(|_| is_counted) {
            pair[1] = pair[1].saturating_add(witness.count);
        }
    }
    // Inlining takes entries from a callee and leaves its proportions. Making a loop of a recursion does the opposite.
    let scaled = |old: u64| (old as f64 * share(new_entries, old_entries)).round() as u64;
    let change = |&[old, new]: &[u64; 2]| old.abs_diff(new).min(scaled(old).abs_diff(new));
    // A pass that brings a count back towards the profile's has mended it.
    for (key, [old, new]) in &mut pairs {
        let truth = first.witnesses.get(key).map(|it| {
            (it.count as f64 * share(new_entries, first.entries.unwrap_or(0))).round() as u64
        });
        if truth.is_some_and(|it| it.abs_diff(*new) < it.abs_diff(*old)) {
            *old = *new;
        }
    }
    let ((place, effect), worst) = pairs
        .iter()
        .max_by_key(|it| change(it.1))
        .filter(|it| change(it.1) > 0)?;
    let whole = total(pairs.values().map(|it| it[0].max(it[1]))).max(before.busiest_block);
    let survivor = after.witnesses.get(&(place.clone(), effect.clone()));
    let evidence = Evidence {
        witness: Some(effect.clone()),
        place: Some(place.clone()).filter(|it| !it.is_empty()),
        branch: survivor.and_then(|it| it.branch.clone()),
        block: survivor.map(|it| it.block.1),
        before: worst[0],
        after: worst[1],
    };
    Some((share(total(pairs.values().map(change)), whole), evidence))
}

fn is_promotable(belief: &Belief, place: &str) -> bool {
    belief
        .witnesses
        .contains_key(&(place.to_owned(), INDIRECT_CALL.to_owned()))
}

fn dropped_weights(before: &Belief, after: &Belief) -> Option<(f64, Evidence)> {
    // A label may be another block's once blocks have come or gone.
    let is_same = |name: &str| !name.starts_with('%') || before.blocks == after.blocks;
    let dropped = before
        .branches
        .iter()
        .filter(|it| is_same(it.0))
        .filter_map(|(name, old)| {
            let new = after.branches.get(name)?;
            let lost = old.with_weights.saturating_sub(new.with_weights);
            (lost > 0 && new.without_weights > 0 && old.without_weights == 0).then_some((
                lost,
                name,
                old.with_weights,
            ))
        });
    let dropped = Vec::from_iter(dropped);
    let &(lost, name, old) = dropped.iter().max_by_key(|it| it.0)?;
    let whole = total(
        before
            .branches
            .values()
            .map(|it| it.with_weights.saturating_add(it.without_weights)),
    );
    let evidence = Evidence {
        witness: None,
        place: Some(name.clone()).filter(|it| !it.starts_with('%')),
        branch: Some(name.clone()),
        before: old,
        after: old - lost,
        block: Some(after.branches[name].block.1),
    };
    Some((share(total(dropped.iter().map(|it| it.0)), whole), evidence))
}

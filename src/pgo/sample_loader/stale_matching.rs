//! Guesses where a changed function's probes are in its profile, as LLVM's `SampleProfileMatcher`
//! does: by the longest common sequence of the functions that it calls.

use std::collections::{BTreeMap, HashMap};

use super::locations::{Role, SampleLocations};
use super::naming::profile_guid;
use crate::flow::{Effort, TooTangled};
use crate::guid::Guid;
use crate::ir::{Body, Module};
use crate::profile::sample::{FunctionSamples, Location, Traits};

/// `None` stands for an indirect call.
pub(super) type Anchor = (Location, Option<Guid>);
/// For each location, its callee if it is a call.
type IrLocations = BTreeMap<Location, Option<Option<Guid>>>;

fn ir_locations(
    (module, body): (&Module, &Body),
    locations: &SampleLocations,
    traits: Traits,
) -> IrLocations {
    let mut in_ir = IrLocations::new();
    for spot in &locations.spots {
        let (location, callee) = match locations.outermost_call(spot.place.0) {
            Some((site, callee)) => (site, Some(Some(callee))),
            None => {
                let called = || module.called_function(&body.instructions[spot.instruction]);
                let callee =
                    (spot.role == Role::Call).then(|| called().map(|it| profile_guid(&it, traits)));
                (Location::new(spot.place.1.line_offset, 0), callee)
            }
        };
        in_ir.entry(location).or_insert(callee);
    }
    in_ir
}

fn calls(in_ir: &IrLocations) -> Vec<Anchor> {
    in_ir
        .iter()
        .filter_map(|(&at, &callee)| Some((at, callee?)))
        .collect()
}

pub(super) fn ir_anchors(module: &Module, body: &Body, traits: Traits) -> Vec<Anchor> {
    let locations = SampleLocations::new(module, body, traits);
    calls(&ir_locations((module, body), &locations, traits))
}

pub(super) fn profile_anchors(samples: &FunctionSamples) -> Vec<Anchor> {
    let mut recorded = BTreeMap::new();
    for &(location, callee) in samples
        .targets
        .keys()
        .filter(|it| !it.0.is_before_function())
    {
        (recorded.entry(location).and_modify(|it| *it = None)).or_insert(Some(callee));
    }
    recorded.into_iter().collect()
}

/// From the IR's locations to the profile's, where they differ. `None` is before the function's start.
pub fn match_stale_profile(
    code: (&Module, &Body),
    locations: &SampleLocations,
    (samples, traits): (&FunctionSamples, Traits),
    is_renamed: impl FnMut(Guid, Guid) -> bool,
) -> Result<HashMap<Location, Option<Location>>, TooTangled> {
    let in_ir = ir_locations(code, locations, traits);
    let anchors = common_sequence(
        &calls(&in_ir),
        &profile_anchors(samples),
        is_renamed,
        &Effort::default(),
    )?;

    let (mut moves, mut shift, mut since_anchor) = (HashMap::new(), 0, Vec::new());
    let mut note = |from: Location, to: Option<Location>| {
        if to != Some(from) {
            moves.entry(from).or_insert(to);
        }
    };
    for &location in in_ir.keys() {
        if let Some(&anchor) = anchors.get(&location) {
            note(location, Some(anchor));
            shift = i32::from(anchor.line_offset) - i32::from(location.line_offset);
            // Of those between two anchors, the later half is nearer to this one.
            let later = since_anchor.len().div_ceil(2);
            for location in since_anchor.drain(..).skip(later) {
                note(location, Location::shifted(location, shift));
            }
        } else {
            note(location, location.shifted(shift));
            since_anchor.push(location);
        }
    }
    Ok(moves)
}

/// Myers's greedy algorithm. `is_renamed` is asked about two callees that differ, ours first.
pub(super) fn common_sequence(
    ours: &[Anchor],
    theirs: &[Anchor],
    mut is_renamed: impl FnMut(Guid, Guid) -> bool,
    effort: &Effort,
) -> Result<HashMap<Location, Location>, TooTangled> {
    /// Where diagonal `at` starts in the round after `last`, and the diagonal that it comes from.
    fn start(last: &[usize], at: usize) -> (usize, usize) {
        match (at.checked_sub(1).map(|it| last[it]), last.get(at)) {
            (Some(left), above) if above.is_none_or(|&it| left >= it) => (left + 1, at - 1),
            (_, above) => (above.copied().unwrap_or(0), at),
        }
    }
    // After `round` edits, of which `at` skip one of ours, this is how far into theirs a path is.
    let across = |x: usize, at: usize, round: usize| x + round - 2 * at;
    let mut is_same = |(a, b): &(&Anchor, &Anchor)| {
        a.1 == b.1 || a.1.zip(b.1).is_some_and(|(a, b)| is_renamed(a, b))
    };
    let mut rounds = vec![Vec::new()];
    let mut at = loop {
        let round = rounds.len() - 1;
        let (mut furthest, mut done) = (Vec::with_capacity(round + 1), None);
        for at in 0..=round {
            let x = start(&rounds[round], at).0;
            let pairs = ours
                .iter()
                .skip(x)
                .zip(theirs.iter().skip(across(x, at, round)));
            let run = pairs.take_while(&mut is_same).count();
            effort.spend(run + 1)?;
            furthest.push(x + run);
            if x + run >= ours.len() && across(x + run, at, round) >= theirs.len() {
                done = Some(at);
                break;
            }
        }
        rounds.push(furthest);
        if let Some(at) = done {
            break at;
        }
    };
    let mut pairs = HashMap::new();
    for round in (0..rounds.len() - 1).rev() {
        let (first, from) = start(&rounds[round], at);
        let run = first..rounds[round + 1][at];
        pairs.extend(run.map(|x| (ours[x].0, theirs[across(x, at, round)].0)));
        at = from;
    }
    Ok(pairs)
}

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
type Anchor = (Location, Option<Guid>);

/// From the IR's locations to the profile's, where they differ. `None` is before the function's start.
pub fn match_stale_profile(
    (module, body): (&Module, &Body),
    locations: &SampleLocations,
    (samples, traits): (&FunctionSamples, Traits),
) -> Result<HashMap<Location, Option<Location>>, TooTangled> {
    // For each location, its callee if it is a call.
    let mut in_ir: BTreeMap<Location, Option<Option<Guid>>> = BTreeMap::new();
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
    let mut recorded = BTreeMap::new();
    for &(location, callee) in samples
        .targets
        .keys()
        .filter(|it| !it.0.is_before_function())
    {
        (recorded.entry(location).and_modify(|it| *it = None)).or_insert(Some(callee));
    }
    let calls = Vec::from_iter(
        in_ir
            .iter()
            .filter_map(|(&at, &callee)| Some((at, callee?))),
    );
    let anchors = common_sequence(&calls, &Vec::from_iter(recorded))?;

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

/// Myers's greedy algorithm.
fn common_sequence(
    ours: &[Anchor],
    theirs: &[Anchor],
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
    let (effort, mut rounds) = (Effort::default(), vec![Vec::new()]);
    let mut at = loop {
        let round = rounds.len() - 1;
        let mut furthest = Vec::with_capacity(round + 1);
        for at in 0..=round {
            let x = start(&rounds[round], at).0;
            let pairs = ours
                .iter()
                .skip(x)
                .zip(theirs.iter().skip(across(x, at, round)));
            let run = pairs.take_while(|(a, b)| a.1 == b.1).count();
            effort.spend(run + 1)?;
            furthest.push(x + run);
        }
        let is_done =
            |(at, &x): (usize, &usize)| x >= ours.len() && across(x, at, round) >= theirs.len();
        let done = furthest.iter().enumerate().position(is_done);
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

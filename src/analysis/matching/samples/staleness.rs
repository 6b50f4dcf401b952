//! A profile by line has no checksum. Its age shows in samples that land on no instruction, and in
//! calls that are on other lines than they were.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::claims::Claim;
use super::projection::Recorded;
use crate::analysis::model::{Cause, Mismatch, sampling_error::LEAST_TELLING};
use crate::demangle::brief;
use crate::digits::{grouped, total};
use crate::guid::Guid;
use crate::pgo::sample_loader::{Role, profile_guid};
use crate::profile::sample::{Location, SampleProfile};

/// Every shift up to this many lines is tried. So are those that the busiest moved calls suggest.
const NEAR: i32 = 32;
const MOST_SUGGESTED: usize = 16;
const MOST_NAMED: usize = 3;
/// Some shift will place any one or two lines.
const LEAST_PLACED_LINES: i64 = 3;

/// Gives the samples that land on no instruction, if there are any, with where they are.
pub(super) fn examine(
    claim: &Claim,
    recorded: &Recorded,
    profile: &SampleProfile,
) -> Result<Option<(u64, String)>, Mismatch> {
    // A call that the IR has inlined has no instruction, and may still have samples.
    let inlined = HashSet::<_>::from_iter(claim.locations.inlined.iter().map(|it| it.0));
    let is_lost = |place| claim.locations.at(place).next().is_none() && !inlined.contains(&place);
    let lost = recorded
        .lines
        .iter()
        .filter(|(place, samples)| **samples > 0 && is_lost(**place));
    let lost = Vec::from_iter(lost.sorted_by_key(|it| Reverse(it.1)));
    let (unplaced, all) = (
        total(lost.iter().map(|it| *it.1)),
        total(recorded.lines.values().copied()),
    );
    let (spot, unit) = if profile.traits.is_probe_based {
        ("probe", "index")
    } else {
        ("instruction", "offset")
    };
    let mut places = lost.iter().take(MOST_NAMED).map(|((frame, at), _)| {
        let whose = match frame {
            1.. => " of inlined code",
            0 if !profile.traits.is_probe_based && at.is_before_function() => {
                " (no line of its own)"
            }
            0 => "",
        };
        format!("{at}{whose}")
    });
    let evidence = match lost.is_empty() {
        true => String::new(),
        false => format!(
            "{} of its {} samples land on no {spot}, most at {unit} {}",
            grouped(unplaced),
            grouped(all),
            places.join(", ")
        ),
    };
    let suspect = total(lost.iter().filter(|it| is_in_body(it.0.1)).map(|it| *it.1));
    if !profile.traits.is_probe_based {
        let lines = Lines::new(claim, recorded, profile);
        if let Some(shift) = lines.best_shift(suspect) {
            let parts = [lines.describe(shift, profile), evidence];
            return Err(Cause::Shifted.because(parts.iter().filter(|it| !it.is_empty()).join("; ")));
        } else if suspect > all / 2 && suspect > LEAST_TELLING {
            return Err(Cause::Shifted.because(evidence + "; no one shift explains that"));
        }
    }
    Ok((unplaced > 0).then_some((unplaced, evidence)))
}

/// A prologue, and code with no line, have samples but no IR, however fresh the profile.
fn is_in_body(location: Location) -> bool {
    location.line_offset > 0 && !location.is_before_function()
}

/// What is gained by taking the profile's lines from `start` on to be so much further down.
#[derive(Debug, Clone, Copy, Default)]
struct Shift {
    start: u16,
    by: i32,
    gain: Gain,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gain {
    calls: i64,
    samples: i128,
    lines: i64,
}

/// A function's own lines, on both sides.
struct Lines<'a> {
    claim: &'a Claim<'a>,
    /// The IR's calls by line. `None` is an indirect one.
    calls: HashSet<(u16, Option<Guid>)>,
    /// The profile's.
    recorded: BTreeMap<u16, Line>,
}

#[derive(Default)]
struct Line {
    samples: Vec<(Location, u64)>,
    callees: BTreeMap<Guid, u64>,
}

impl<'a> Lines<'a> {
    fn new(claim: &'a Claim<'a>, recorded: &Recorded, profile: &SampleProfile) -> Self {
        let (module, locations) = (&claim.definition.module, &claim.locations);
        let instructions = claim
            .definition
            .body()
            .map_or(&[][..], |it| &it.instructions);
        let own = locations
            .spots
            .iter()
            .filter(|it| it.role == Role::Call && it.place.0 == 0)
            .map(|spot| {
                let callee = module.called_function(&instructions[spot.instruction]);
                (
                    spot.place.1.line_offset,
                    callee.map(|it| profile_guid(&it, profile.traits)),
                )
            });
        let inlined = locations.inlined.iter().filter(|it| it.0.0 == 0);
        let mut lines = BTreeMap::<_, Line>::new();
        let is_own = |&(frame, location): &(usize, Location)| frame == 0 && is_in_body(location);
        for (&(_, location), &samples) in recorded.lines.iter().filter(|it| is_own(it.0)) {
            lines
                .entry(location.line_offset)
                .or_default()
                .samples
                .push((location, samples));
        }
        for (&((_, location), callee), &calls) in recorded.calls.iter().filter(|it| is_own(&it.0.0))
        {
            lines
                .entry(location.line_offset)
                .or_default()
                .callees
                .insert(callee, calls);
        }
        Self {
            claim,
            calls: own
                .chain(inlined.map(|it| (it.0.1.line_offset, Some(it.1))))
                .collect(),
            recorded: lines,
        }
    }

    /// An indirect call does not count, as it would suit any callee.
    fn has_call(&self, line: u16, by: i32, callee: Guid) -> bool {
        u16::try_from(i32::from(line) + by).is_ok_and(|it| self.calls.contains(&(it, Some(callee))))
    }

    /// Each call that the IR does not have on its line, the busiest first.
    fn missing_calls(&self) -> Vec<(u16, Guid)> {
        let calls = self
            .recorded
            .iter()
            .flat_map(|(&line, it)| it.callees.iter().map(move |it| (line, it)));
        let missing = calls.filter(|&(line, (&callee, _))| {
            !self.has_call(line, 0, callee) && !self.calls.contains(&(line, None))
        });
        Vec::from_iter(
            missing
                .sorted_by_key(|it| Reverse(it.1.1))
                .map(|(line, it)| (line, *it.0)),
        )
    }

    fn best_shift(&self, lost: u64) -> Option<Shift> {
        let missing = self.missing_calls();
        if missing.is_empty() && lost == 0 {
            return None;
        }
        let sites: HashMap<_, _> = self
            .calls
            .iter()
            .map(|&(line, callee)| (callee, line))
            .into_group_map();
        let suggested = missing
            .iter()
            .take(MOST_SUGGESTED)
            .filter_map(|&(line, callee)| {
                let distances = sites
                    .get(&Some(callee))?
                    .iter()
                    .map(|&it| i32::from(it) - i32::from(line));
                distances.min_by_key(|&it| (it.abs(), it))
            });
        let explains = |Gain {
                            calls,
                            samples,
                            lines,
                        }: Gain| match calls {
            // The optimiser moves single calls too, but leaves the lines after them in place.
            1.. => samples >= 0 && lines >= 0 && !missing.is_empty(),
            0 => lines >= LEAST_PLACED_LINES && 2 * samples >= lost.into() && lost > LEAST_TELLING,
            _ => false,
        };
        let distances = BTreeSet::from_iter((-NEAR..=NEAR).chain(suggested));
        let shifts = distances
            .into_iter()
            .flat_map(|by| self.shifts(by))
            .filter(|it| explains(it.gain));
        shifts.max_by_key(|it| (it.gain, it.start, Reverse(it.by.abs())))
    }

    /// One for each line to start at.
    fn shifts(&self, by: i32) -> impl Iterator<Item = Shift> {
        let lands = |at: Option<Location>| {
            i64::from(at.is_some_and(|it| self.claim.locations.at((0, it)).next().is_some()))
        };
        self.recorded
            .iter()
            .rev()
            .scan(Gain::default(), move |gain, (&start, line)| {
                for &(location, samples) in &line.samples {
                    let change = lands(location.shifted(by)) - lands(Some(location));
                    gain.lines += change;
                    gain.samples += i128::from(change) * i128::from(samples);
                }
                for &callee in line.callees.keys() {
                    gain.calls += i64::from(self.has_call(start, by, callee))
                        - i64::from(self.has_call(start, 0, callee));
                }
                Some(Shift {
                    start,
                    by,
                    gain: *gain,
                })
            })
    }

    fn describe(&self, Shift { start, by, gain }: Shift, profile: &SampleProfile) -> String {
        let (lines, way) = (by.unsigned_abs(), if by > 0 { "down" } else { "up" });
        let mut text = format!(
            "from offset {start} on, or before, its code has moved {way} by {lines} line{}",
            if lines == 1 { "" } else { "s" }
        );
        let mut moved = self.missing_calls();
        moved.retain(|&(line, callee)| line >= start && self.has_call(line, by, callee));
        let mut calls = moved.iter().take(MOST_NAMED).map(|&(line, callee)| {
            let name = profile
                .name(callee)
                .map_or_else(|| callee.to_string(), brief);
            format!("to {name} from {line} to {}", i32::from(line) + by)
        });
        if !moved.is_empty() {
            text += &format!(", as the call {}", calls.join(", and that "));
        }
        if gain.samples > 0 {
            text += &format!(
                ", which would place {} more samples",
                grouped(gain.samples.try_into().unwrap_or(u64::MAX))
            );
        }
        text
    }
}

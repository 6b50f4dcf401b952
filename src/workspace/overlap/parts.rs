//! Finds the profiles that add up to another. A pool and its answer are positions in `files`.

use std::collections::{BTreeMap, HashMap};

use super::counts::{Budget, Counts, Fingerprint, Spent};
use super::elimination;

/// For the meeting in the middle, which with this many is exhaustive for up to 23 profiles.
const MOST_SUBSETS: usize = 1 << 17;
/// What one entry of a hash table costs, in steps.
const STEPS_PER_SUBSET: usize = 8;

/// Neighbours in the pool's order, as a merge takes all the runs so far or those of one pattern.
pub(super) fn among_neighbours(
    files: &[Counts],
    pool: &[usize],
    sum: Fingerprint,
) -> Option<Vec<usize>> {
    let (mut start, mut total) = (0, Fingerprint::default());
    for (end, &file) in pool.iter().enumerate() {
        total = total + files[file].fingerprint;
        while total.size > sum.size {
            total = total - files[pool[start]].fingerprint;
            start += 1;
        }
        if total == sum {
            return Some(pool[start..=end].to_vec());
        }
    }
    None
}

struct Part {
    file: usize,
    fingerprint: Fingerprint,
    /// By position among the sum's counters.
    counts: Vec<(usize, u64)>,
}

/// Any members of the pool, which is in ascending order of size.
pub(super) fn among_all(
    files: &[Counts],
    pool: &[usize],
    sum: &Counts,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Spent> {
    let mut parts = Vec::new();
    for &file in pool {
        if files[file].is_within(sum, budget)? {
            let placed = |&(key, count): &(u64, u64)| Some((sum.position(key)?, count));
            parts.push(Part {
                file,
                fingerprint: files[file].fingerprint,
                counts: files[file].nonzero().iter().filter_map(placed).collect(),
            });
        }
    }
    let mut rest: Vec<u64> = sum.nonzero().iter().map(|it| it.1).collect();
    let Some(mut chosen) = take_the_necessary(&mut parts, &mut rest, budget)? else {
        return Ok(None);
    };
    let wanted = sum.fingerprint - chosen.iter().map(|&it| files[it].fingerprint).sum();
    let more = match by_elimination(&parts, &rest, wanted, budget) {
        Some(answer) => answer,
        None => by_meeting(&parts, wanted, budget)?,
    };
    Ok(more.map(|more| {
        chosen.extend(more);
        chosen
    }))
}

/// Takes from `rest` each part without which some counter cannot be reached, and drops the parts
/// that then no longer fit. `None` if the sum is out of reach.
fn take_the_necessary(
    parts: &mut Vec<Part>,
    rest: &mut [u64],
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Spent> {
    let mut chosen = Vec::new();
    loop {
        budget.spend(rest.len() + parts.iter().map(|it| it.counts.len()).sum::<usize>())?;
        let mut spare: Vec<i128> = rest.iter().map(|&count| -i128::from(count)).collect();
        for &(at, count) in parts.iter().flat_map(|it| &it.counts) {
            spare[at] += i128::from(count);
        }
        if spare.iter().any(|&count| count < 0) {
            return Ok(None);
        }
        let is_necessary = |part: &mut Part| {
            (part.counts.iter()).any(|&(at, count)| i128::from(count) > spare[at])
        };
        let known = chosen.len();
        for part in parts.extract_if(.., is_necessary) {
            for (at, count) in part.counts {
                let Some(left) = rest[at].checked_sub(count) else {
                    return Ok(None);
                };
                rest[at] = left;
            }
            chosen.push(part.file);
        }
        if chosen.len() == known {
            return Ok(Some(chosen));
        }
        parts.retain(|part| part.counts.iter().all(|&(at, count)| count <= rest[at]));
    }
}

/// The runs of a real program are linearly independent, and then this decides. `None` if it does not.
fn by_elimination(
    parts: &[Part],
    rest: &[u64],
    wanted: Fingerprint,
    budget: &mut Budget,
) -> Option<Option<Vec<usize>>> {
    let groups = Vec::from_iter(parts.chunk_by(|a, b| a.fingerprint == b.fingerprint));
    budget.spend(elimination::steps(groups.len())).ok()?;
    let columns = Vec::from_iter(groups.iter().map(|equals| &*equals[0].counts));
    let Some(solution) = elimination::solve(&columns, rest) else {
        return Some(None);
    };
    let chosen = (groups.iter().zip(&solution.times))
        .flat_map(|(equals, &times)| equals.iter().take(times as usize));
    match chosen.clone().map(|it| it.fingerprint).sum::<Fingerprint>() == wanted {
        true => Some(Some(chosen.map(|it| it.file).collect())),
        false => solution.is_unique.then_some(None),
    }
}

/// Lists the small subsets, and looks for two that together are the parts in the sum, or those
/// outside it (Horowitz and Sahni, 1974).
fn by_meeting(
    parts: &[Part],
    wanted: Fingerprint,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Spent> {
    let unwanted = parts.iter().map(|it| it.fingerprint).sum::<Fingerprint>() - wanted;
    // In a split of some parts into their first and last ones, the first end before the last start.
    // So for each total, it is enough to know the subset that ends soonest.
    let mut soonest: HashMap<Fingerprint, Vec<usize>> = HashMap::from([Default::default()]);
    let mut subsets = vec![(Fingerprint::default(), Vec::new())];
    for size in 1..=parts.len().div_ceil(4).max(1) {
        let next = |subset: &[usize]| subset.last().map_or(0, |last| last + 1)..parts.len();
        let count = subsets.iter().map(|it| next(&it.1).len()).sum::<usize>();
        if size > 1 && count > MOST_SUBSETS {
            return Err(Spent);
        }
        budget.spend(count * STEPS_PER_SUBSET)?;
        subsets = Vec::from_iter(subsets.iter().flat_map(|(total, subset)| {
            next(subset)
                .map(move |at| (*total + parts[at].fingerprint, [subset, &[at][..]].concat()))
        }));
        for (total, subset) in &subsets {
            let known = soonest.entry(*total).or_insert_with(|| subset.clone());
            if subset.last() < known.last() {
                known.clone_from(subset);
            }
        }
        for (total, last) in &subsets {
            for (goal, is_in_sum) in [(wanted, true), (unwanted, false)] {
                let first = soonest.get(&(goal - *total));
                if let Some(first) = first.filter(|it| it.last() < last.first()) {
                    let is_listed = |at: &usize| first.contains(at) || last.contains(at);
                    let chosen = (0..parts.len()).filter(|at| is_listed(at) == is_in_sum);
                    return Ok(Some(chosen.map(|at| parts[at].file).collect()));
                }
            }
        }
    }
    Ok(None)
}

/// For each counter that every one of these has, the least count. A sum holds that twice.
pub(super) fn floor<'a, 'b: 'a>(
    mut files: impl Iterator<Item = &'a Counts<'b>>,
) -> BTreeMap<u64, u64> {
    let first = files.next().map_or(&[][..], Counts::nonzero);
    let mut floor = BTreeMap::from_iter(first.iter().copied());
    for file in files {
        floor.retain(|&key, least| {
            *least = file.get(key).min(*least);
            *least > 0
        });
    }
    floor
}

//! Sums that are made here, so their parts are known.

use super::{Named, Relation, overlaps};
use crate::profile::{Encoding, Format, Profile, instr};

fn profile(encoding: Encoding, counters: &[u64]) -> Profile {
    let record = |(at, count)| format!("f{at}\n7\n1\n{count}\n\n");
    let records = String::from_iter(counters.iter().enumerate().map(record));
    let classic = instr::read_text(&format!(":ir\n{records}")).unwrap();
    Profile::Classic(classic).with_format(Format {
        encoding,
        is_compressed: false,
    })
}

fn add<'a>(parts: impl IntoIterator<Item = &'a Vec<u64>>) -> Vec<u64> {
    let add = |a: Vec<u64>, b: Vec<u64>| a.iter().zip(b).map(|(a, b)| a + b).collect();
    parts.into_iter().cloned().reduce(add).unwrap()
}

/// The relations of the files that have one, by position.
fn relations(files: &[(Encoding, Vec<u64>)]) -> Vec<(usize, Relation)> {
    let read = |(at, (encoding, counters)): (usize, &(_, Vec<_>))| {
        (at.to_string(), profile(*encoding, counters))
    };
    let profiles = Vec::from_iter(files.iter().enumerate().map(read));
    let named: Vec<Named> = profiles.iter().map(|(name, it)| (&**name, it)).collect();
    let mut found = overlaps(&named);
    for sum in found.iter().filter(|it| it.is_restatement()) {
        assert_eq!(
            add(sum.others.iter().map(|&it| &files[it].1)),
            files[sum.file].1
        );
    }
    found.sort_by_key(|it| it.file);
    found.iter().map(|it| (it.file, it.relation)).collect()
}

/// The runs, and last the sum of those that `is_merged` picks.
fn assert_finds_the_sum(runs: &[Vec<u64>], is_merged: impl Fn(usize) -> bool) {
    let parts = (0..runs.len()).filter(|&at| is_merged(at));
    let sum = (Encoding::Indexed, add(parts.map(|at| &runs[at])));
    let mut files = Vec::from_iter(runs.iter().map(|it| (Encoding::Raw, it.clone())));
    files.push(sum);
    let mut found = relations(&files);
    found.retain(|it| it.1 != Relation::Equal);
    assert_eq!(found, [(runs.len(), Relation::Sum)]);
}

#[test]
fn any_of_many_independent_runs_may_be_in_the_sum() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [3, 10, 90] {
        let run = |_| Vec::from_iter((0..120).map(|_| random.u64(500..600)));
        let mut runs = Vec::from_iter((0..count).map(run));
        runs.push(runs[0].clone());
        assert_finds_the_sum(&runs, |at| at % 2 == 0);
        assert_finds_the_sum(&runs, |at| at != 1);
    }
}

#[test]
fn every_subset_of_runs_that_differ_in_one_number_is_found() {
    let runs = [3, 5, 9, 10, 10, 24, 31, 47].map(|n| vec![1, n, 2 * n + 1]);
    for subset in (0..256_u32).filter(|it| it.count_ones() > 1) {
        assert_finds_the_sum(&runs, |at| subset >> at & 1 == 1);
    }
}

#[test]
fn a_sum_of_hundreds_is_found_beside_later_runs_and_with_a_few_missing() {
    let runs = Vec::from_iter((0..700).map(|n| vec![1, 10 + n * n]));
    assert_finds_the_sum(&runs, |at| at < 400);
    assert_finds_the_sum(&runs, |at| at != 17 && at != 333);
}

#[test]
fn sums_of_sums_are_found_though_they_share_a_part() {
    let [a, b, c] = [vec![1, 5, 0], vec![1, 7, 2], vec![1, 20, 1]];
    let sums = [
        add([&a, &b]),
        add([&b, &c]),
        add([&a, &b, &b, &c]),
        add([&a, &b, &c]),
    ];
    let files = Vec::from_iter(
        sums.into_iter()
            .chain([a, b, c])
            .map(|it| (Encoding::Text, it)),
    );
    assert_eq!(
        relations(&files),
        [0, 1, 2, 3].map(|it| (it, Relation::Sum))
    );
}

#[test]
fn what_a_program_wrote_is_a_run_of_its_own() {
    let files = [10, 10, 20, 30].map(|n| (Encoding::Json, vec![n]));
    assert_eq!(relations(&files), [(1, Relation::Equal)]);
}

#[test]
fn the_file_that_is_closest_to_the_run_stays() {
    let files = [Encoding::Text, Encoding::Raw, Encoding::Indexed].map(|it| (it, vec![1, 4]));
    assert_eq!(
        relations(&files),
        [0, 2].map(|it| (it, Relation::Converted))
    );
}

#[test]
fn a_merge_that_cannot_be_proved_is_doubted() {
    let run = (Encoding::Raw, vec![1, 4]);
    let beside = |counters| relations(&[run.clone(), (Encoding::Indexed, counters)]);
    assert_eq!(beside(vec![2, 9]), [(1, Relation::Nested)]);
    assert_eq!(beside(vec![2, 3]), []);
}

#[test]
fn a_search_that_is_given_up_says_so() {
    let mut random = fastrand::Rng::with_seed(1);
    let runs = Vec::from_iter((0..100).map(|_| vec![1, random.u64(..1 << 50)]));
    let mut files = vec![(Encoding::Indexed, add(runs.iter().step_by(2)))];
    files.extend(runs.into_iter().map(|it| (Encoding::Raw, it)));
    assert_eq!(relations(&files), [(0, Relation::Undecided)]);
}

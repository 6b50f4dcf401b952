//! Holds the columns to a plain model: a map from each path of calls to its counters.

use std::collections::BTreeMap;
use std::iter;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

/// A site and a GUID.
type Call = (u32, u64);
/// The order of its keys is preorder.
type Model = BTreeMap<Vec<Call>, Vec<u64>>;

fn models() -> impl Strategy<Value = Model> {
    let count = prop_oneof![1..100u64, 1..=u64::MAX];
    let path = vec(((0..3u32, 0..3u64), vec(count, 3)), 1..6);
    vec(path, 0..12).prop_map(|paths| {
        let mut model = Model::new();
        for steps in paths {
            let mut path = Vec::new();
            for ((site, guid), counters) in steps {
                path.push((if path.is_empty() { 0 } else { site }, guid));
                model.insert(path.clone(), counters[..=guid as usize].to_vec());
            }
        }
        model
    })
}

/// The targets of one site, by descending GUID so that the reader has to sort them.
fn targets_as_text(model: &Model, caller: &[Call], site: u32) -> String {
    let targets = (0..3).rev().filter_map(|guid| {
        let path = [caller, &[(site, guid)]].concat();
        let counters = model.get(&path)?;
        let sites = [0, 1, 2].map(|site| targets_as_text(model, &path, site));
        let total = match caller {
            [] => ", TotalRootEntryCount: 1",
            _ => "",
        };
        let sites = sites.join(", ");
        Some(format!(
            "{{Callsites: [{sites}], Counters: {counters:?}, Guid: {guid}{total}}}"
        ))
    });
    format!("[{}]", targets.collect::<Vec<_>>().join(", "))
}

fn profile_of(model: &Model) -> CtxProfile {
    read_text(&format!("Contexts: {}", targets_as_text(model, &[], 0))).unwrap()
}

fn check(profile: &CtxProfile, model: &Model) {
    assert_eq!(profile.context_count(), model.len());
    for (context, (path, counters)) in profile.preorder().zip(model) {
        let calls = iter::successors(Some(context), |&callee| profile.parent(callee))
            .map(|context| (profile.site(context), profile.guid(context).0));
        assert!(calls.eq(path.iter().rev().copied()));
        assert_eq!(profile.counters(context), counters);
        let below = model.keys().filter(|other| other.starts_with(path));
        assert_eq!(profile.subtree(context).len(), below.count());
        let root = &profile.roots()[profile.root_of(context)];
        assert_eq!(profile.guid(root.context).0, path[0].1);
    }
}

fn add_to<K: Ord>(sums: &mut BTreeMap<K, Vec<u64>>, key: K, counters: &[u64]) {
    let sum = sums.entry(key).or_insert(vec![0; counters.len()]);
    for (total, &count) in sum.iter_mut().zip(counters) {
        *total = total.saturating_add(count);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_format_keeps_the_tree(model in models()) {
        let profile = profile_of(&model);
        check(&read_text(&yaml_of(&profile)).unwrap(), &model);
        check(&read_bitstream(&write_bitstream(&profile)).unwrap(), &model);
    }

    #[test]
    fn flattening_sums_by_function(model in models()) {
        let mut sums = BTreeMap::new();
        for (path, counters) in &model {
            add_to(&mut sums, Guid(path[path.len() - 1].1), counters);
        }
        prop_assert_eq!(profile_of(&model).flatten(Weighting::Observed), sums);
    }

    #[test]
    fn a_sum_adds_path_by_path(mut first in models(), second in models()) {
        let sum = profile_of(&first).sum(&profile_of(&second)).unwrap();
        for (path, counters) in second {
            add_to(&mut first, path, &counters);
        }
        check(&sum, &first);
    }

    #[test]
    fn one_root_keeps_the_paths_that_start_with_it(mut model in models(), guid in 0..3u64) {
        let kept = profile_of(&model).only_root(Guid(guid));
        model.retain(|path, _| path[0].1 == guid);
        check(&kept, &model);
    }

    #[test]
    fn a_damaged_bitstream_is_an_error_or_a_sound_profile(bits in vec(any::<Index>(), 1..3)) {
        let mut bytes = SAMPLE_BITSTREAM.to_vec();
        for bit in bits.iter().map(|bit| bit.index(SAMPLE_BITSTREAM.len() * 8)) {
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
        match read_bitstream(&bytes) {
            Ok(profile) => prop_assert_eq!(read_bitstream(&write_bitstream(&profile)), Ok(profile)),
            Err(error) => prop_assert!(error.offset <= bytes.len()),
        }
    }

    #[test]
    fn damaged_text_is_an_error_or_a_sound_profile(
        original in select(&[SAMPLE_YAML, SAMPLE_JSON]),
        at in any::<Index>(),
        removed in 0..4usize,
        inserted in select(&["", "- ", ":", "\n", "\t", "[", "]", "{", "}", ",", "#", "\"", "é"]),
    ) {
        let start = at.index(original.len() - removed);
        let text = [&original[..start], inserted, &original[start + removed..]].concat();
        match read_text(&text) {
            Ok(profile) => prop_assert_eq!(read_text(&yaml_of(&profile)), Ok(profile)),
            Err(error) => prop_assert!(text.is_char_boundary(error.offset)),
        }
    }
}

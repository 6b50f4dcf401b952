//! `sample.json` is the source. LLVM 22's `llvm-ctxprof-util` made `sample.yaml` from it
//! (`fromYAML`, then `toYAML`), and `sample.ctxprofdata` from that.

mod binary;
mod properties;

use cranelift_entity::EntityRef;

use super::*;
use crate::guid::Guid;
use crate::profile::{SumError, Weighting};

const SAMPLE_JSON: &str = include_str!("sample.json");
const SAMPLE_YAML: &str = include_str!("sample.yaml");
const SAMPLE_BITSTREAM: &[u8] = include_bytes!("sample.ctxprofdata");
/// Above 2^63, so that a signed comparison would put it first.
const LAST_ROOT: u64 = 15822663052811949562;

fn sample() -> CtxProfile {
    read_bitstream(SAMPLE_BITSTREAM).unwrap()
}

fn yaml_of(profile: &CtxProfile) -> String {
    let mut bytes = Vec::new();
    write_yaml(profile, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn reads_and_writes_the_files_of_llvm() {
    assert_eq!(read_text(SAMPLE_JSON), Ok(sample()));
    assert_eq!(read_text(SAMPLE_YAML), Ok(sample()));
    assert_eq!(yaml_of(&sample()), SAMPLE_YAML);
    assert_eq!(write_bitstream(&sample()), SAMPLE_BITSTREAM);
}

#[test]
fn writes_an_empty_profile_as_llvm_does() {
    assert_eq!(yaml_of(&CtxProfile::default()), "{}\n");
    assert!(is_text("{}\n"));
    assert_eq!(read_text("{}\n"), Ok(CtxProfile::default()));
}

#[test]
fn orders_contexts_by_site_then_guid() {
    let profile = sample();
    let id = ContextId::new;
    let calls: Vec<_> = profile
        .preorder()
        .map(|context| (profile.site(context), profile.guid(context).0))
        .collect();
    let last_root = (0, LAST_ROOT);
    assert_eq!(
        calls,
        [
            (0, 10),
            (1, 20),
            (1, 30),
            (0, 20),
            (3, 50),
            last_root,
            (0, 20)
        ]
    );
    assert!(profile.children(id(0)).eq([1, 2, 4].map(id)));
    assert_eq!(profile.subtree(id(2)), 2..4);
    assert_eq!(profile.parent(id(3)), Some(id(2)));
    assert_eq!(profile.parent(id(5)), None);
    assert_eq!(profile.child(id(0), 1, Guid(30)), Some(id(2)));
    assert_eq!(profile.child(id(0), 2, Guid(50)), None);
    assert_eq!([4, 5].map(|index| profile.root_of(id(index))), [0, 1]);
}

#[test]
fn flattens_under_each_weighting() {
    let flat = |weighting| sample().flatten(weighting)[&Guid(20)].clone();
    // Under the first root [10, 9], with 4 of 6 entries sampled; under the second [1, 2^63], with
    // 2 of 2; outside both [100, 1].
    assert_eq!(flat(Weighting::Observed), [111, (1 << 63) + 10]);
    assert_eq!(flat(Weighting::Estimated), [116, (1 << 63) + 15]);
    // As `print<ctx-prof-analysis>` has it: twice 2^63 wraps to 0.
    assert_eq!(flat(Weighting::Llvm), [162, 55]);
}

#[test]
fn keeps_one_root_without_the_flat_records() {
    let flat = |guid| sample().only_root(Guid(guid)).flatten(Weighting::Observed);
    assert_eq!(flat(10)[&Guid(20)], [10, 9]);
    assert_eq!(flat(LAST_ROOT)[&Guid(20)], [1, 1 << 63]);
    assert_eq!(sample().only_root(Guid(20)), CtxProfile::default());
}

#[test]
fn sums_totals_and_records_and_saturates() {
    let sum = sample().sum(&sample()).unwrap();
    assert_eq!(sum.roots()[0].total_entries, 12);
    assert_eq!(sum.roots()[0].unhandled[0].counters, [4, 4]);
    assert_eq!(sum.flat_records()[0].counters, [200, 2]);
    assert_eq!(sum.counters(ContextId::new(6)), [2, u64::MAX]);
}

#[test]
fn refuses_to_sum_different_builds() {
    let other = read_text("[{Guid: 10, Counters: [1, 2, 3]}]").unwrap();
    let mismatch = SumError::Mismatch {
        guid: Guid(10),
        first: 2,
        second: 3,
    };
    assert_eq!(sample().sum(&other), Err(mismatch));
}

#[test]
fn notices_where_a_file_is_cut_off() {
    for end in 0..SAMPLE_BITSTREAM.len() {
        assert!(read_bitstream(&SAMPLE_BITSTREAM[..end]).is_err(), "{end}");
    }
    for end in 0..SAMPLE_JSON.trim_end().len() {
        assert!(read_text(&SAMPLE_JSON[..end]).is_err(), "{end}");
    }
    for start in (0..SAMPLE_YAML.len()).map(|end| &SAMPLE_YAML[..end]) {
        // In block style, the lines up to the end of a list make a whole profile.
        let ends_with_a_list = start.trim_end_matches('\n').ends_with(']');
        assert!(ends_with_a_list || read_text(start).is_err(), "{start}");
    }
}

#[test]
fn takes_a_call_chain_deeper_than_any_stack() {
    const DEPTH: usize = 30_000;
    let calls = "{Guid: 1, Counters: [1], Callsites: [[".repeat(DEPTH);
    let profile = read_text(&format!("[{calls}{}]", "]]}".repeat(DEPTH))).unwrap();
    let profile = read_bitstream(&write_bitstream(&profile)).unwrap();
    let twice = profile.sum(&profile.only_root(Guid(1))).unwrap();
    assert_eq!(twice.context_count(), DEPTH);
    assert_eq!(
        twice.flatten(Weighting::Observed)[&Guid(1)],
        [2 * DEPTH as u64]
    );
}

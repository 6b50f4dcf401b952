//! Profiles that no compiler writes. `tests/engine/profiles/` has those that one does.

mod damage;
mod text;

use super::*;
use crate::guid::Guid;
use crate::profile::{self, Profile, SumError};

/// `text` has a blank where a file has a line break.
fn classic(text: &str) -> InstrProfile {
    read_text(&(text.replace(' ', "\n") + "\n")).unwrap()
}

fn sum(first: &str, second: &str) -> Result<Profile, SumError> {
    Profile::Classic(classic(first)).sum(&Profile::Classic(classic(second)))
}

#[test]
fn sums_by_name_and_hash_and_saturates() {
    let first = ":ir f 1 2 3 18446744073709551615 f 2 1 5 g 1 1 7";
    let total = ":ir f 1 2 13 18446744073709551615 f 2 1 5 g 1 1 7 h 1 1 9";
    assert_eq!(
        sum(first, ":ir h 1 1 9 f 1 2 10 1"),
        Ok(classic(total).into())
    );
}

#[test]
fn equally_common_sizes_keep_their_order_until_they_are_summed() {
    let text = ":ir f 1 1 9 1 1 1 3 8:2 4:2 16:3";
    assert_eq!(
        classic(text).records()[0].sizes,
        [[(16, 3), (8, 2), (4, 2)]]
    );
    let total = sum(text, text).unwrap();
    assert_eq!(
        total.classic_records()[0].sizes,
        [[(16, 6), (4, 4), (8, 4)]]
    );
}

#[test]
fn sums_the_targets_of_each_call_and_ranks_them_again() {
    let first = ":ir f 1 1 9 1 0 2 2 a:5 b:4 0";
    let total = sum(first, ":ir f 1 1 9 1 0 2 2 b:3 c:5 1 a:1").unwrap();
    let [a, b, c] = [b"a", b"b", b"c"].map(|name| Guid::of(name));
    let expected = [vec![(b, 7), (a.min(c), 5), (a.max(c), 5)], vec![(a, 1)]];
    assert_eq!(total.classic_records()[0].targets, expected);

    let without_values = ":ir f 1 1 0";
    assert_eq!(sum(without_values, first), Ok(classic(first).into()));
    assert_eq!(sum(first, without_values), Ok(classic(first).into()));
}

#[test]
fn refuses_to_sum_different_builds() {
    let plain = ":ir f 1 1 5";
    for (other, expected) in [
        (":ir f 1 2 5 5", "`f` has 1 counters in one profile and 2"),
        (":ir :entry_first g 1 1 5", "`-pgo-instrument-entry`"),
        (":ir :instrument_loop_entries g 1 1 5", "-loop-entries`"),
    ] {
        let message = sum(plain, other).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let contextual =
        Profile::Contextual(profile::ctx::read_text("[{Guid: 1, Counters: [1]}]").unwrap());
    let plain = Profile::Classic(classic(plain));
    assert_eq!(plain.sum(&contextual), Err(SumError::Kinds));
    assert_eq!(contextual.sum(&plain), Err(SumError::Kinds));
}

#[test]
fn an_empty_profile_goes_with_any_placement() {
    let entry_first = ":ir :entry_first f 1 1 5";
    assert_eq!(sum(":ir", entry_first), Ok(classic(entry_first).into()));
}

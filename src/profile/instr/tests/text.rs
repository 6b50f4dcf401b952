//! `.proftext` as it is edited by hand.

use super::*;
use crate::profile::OtherKind;

#[test]
fn reads_every_spelling_of_one_profile() {
    let clean = ":ir\n-[A b:]\n16\n2\n10\n3\n1\n0\n1\n1\n-[A b:]:4\n";
    let expected = read_text(clean).unwrap();
    let (record, guid) = (&expected.records()[0], Guid::of(b"-[A b:]"));
    assert_eq!((record.guid, record.hash), (guid, 16));
    assert_eq!(record.counters, [10, 3]);
    assert_eq!(record.targets, [[(guid, 4)]]);
    for text in [
        clean.replace(":ir", "\n# IR level\n:IR\n:entry_first\n:not_entry_first"),
        clean.replace(":ir", ":temporal_prof_traces\n1\n1\n1\nf,g,\n:csir"),
        clean.replace("16", "0x10").replace("10\n3", "010\n3"),
        clean.replace("\n3\n", "\n3\n$2\n0x1d\n0\n"),
        clean.replace(":4", ": 4"),
        clean.replace('\n', " \t\r\n\n  # é\n\t"),
        clean.replace('\n', "\r"),
    ] {
        assert!(is_text(&text), "{text}");
        assert_eq!(read_text(&text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn sums_repeated_records_and_joined_files() {
    let total = classic(":ir f 1 1 7");
    assert_eq!(classic(":ir f 1 1 3 f 1 1 4"), total);
    assert_eq!(classic(":ir f 1 1 3 \u{feff}:ir f 1 1 4"), total);
}

#[test]
fn names_the_kinds_that_its_flags_stand_for() {
    for (text, kind) in [
        (":fe\nf\n1\n1\n1", OtherKind::FrontEnd),
        (":entry_first\nf\n1\n1\n1", OtherKind::FrontEnd),
        (":single_byte_coverage\n:ir", OtherKind::Coverage),
    ] {
        assert_eq!(read_text(text), Err(kind.into()));
    }
}

#[test]
fn points_at_each_fault() {
    // `^` marks the offset.
    for (marked, expected) in [
        (":ir ^:new", "a flag such as `:ir`, found `:new`"),
        (":ir f ^g", "a function's hash, found `g`"),
        (":ir ^f 1 0", "at least one counter for `f`"),
        (":ir f 1 1 ^-1", "to 2^64 - 1, found `-1`"),
        (":ir f 1 1 ^1,000", "found `1,000`"),
        (":ir f 1 2 5 ^g 1 1 5", "found `g`"),
        (":ir f 1 1 5 ^6 g 1 1 5", "a function's name, or"),
        (":ir f 1 18446744073709551615 5 ^", "the file is cut off"),
        (":ir f 1 1 50^", "may be cut off"),
        (":ir f 1 1 5 1 0 1 1 g:50^", "may be cut off"),
        (":ir f 1 1 5 #Num^", "may be cut off"),
        (":ir f 1 1 5 $2 0 ^", "a byte of a bitmap, but"),
        (":ir f 1 1 5 1 ^3 0", "a kind of value"),
        (":ir f 1 1 5 1 0 1 1 ^g", "`value:count`, found `g`"),
        (":ir f 1 1 5 ^f 1 2 5 5", "`f` has 1 counters"),
        (":ir f 1 1 5 ^:ir :entry_first", "`-pgo-instrument-entry`"),
    ] {
        let text = marked.replace(' ', "\n").replace('^', "");
        let Err(ReadError::Syntax(error)) = read_text(&text) else {
            panic!("no fault in {marked}");
        };
        assert!(error.message.contains(expected), "{marked}: {error}");
        assert_eq!(Some(error.offset), marked.find('^'), "{marked}: {error}");
    }
}

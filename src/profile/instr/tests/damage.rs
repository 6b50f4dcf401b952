//! Files that are cut short, damaged, or made to unfold to far more than their size.

use std::io::Read;

use flate2::bufread::ZlibEncoder;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

macro_rules! fixture {
    ($include:ident, $name:literal) => {
        $include!(concat!("../../../../tests/data/profiles/", $name))
    };
}

const BINARIES: &[&[u8]] = &[
    fixture!(include_bytes, "raw/v8-32bit.profraw"),
    fixture!(include_bytes, "raw/v9.profraw"),
    fixture!(include_bytes, "raw/v10.profraw"),
    fixture!(include_bytes, "raw/v11.profraw"),
    fixture!(include_bytes, "indexed/v7.profdata"),
    fixture!(include_bytes, "indexed/v13.profdata"),
];
const TEXT: &str = fixture!(include_str, "raw/v10.proftext");
const IR_LEVEL: u64 = 1 << 56;

/// Holds a result to what [`InstrProfile`] and [`SyntaxError`] promise.
fn check(read: Result<InstrProfile, ReadError>, file_size: usize) {
    match read {
        Ok(classic) => {
            let key = |record: &InstrProfRecord| (record.guid, record.hash);
            assert!(classic.records().is_sorted_by(|a, b| key(a) < key(b)));
            for record in classic.records() {
                assert!((1..file_size).contains(&record.counters.len()));
                assert_eq!(record.guid, Guid::of(record.name.as_bytes()));
            }
        }
        Err(ReadError::Syntax(error)) => assert!(error.offset <= file_size),
        Err(ReadError::OtherKind(_)) => {}
    }
}

fn words(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[track_caller]
fn assert_fault(file: &[u8], expected: &str) {
    let message = read_binary(file).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_binary_that_is_cut_short_gives_all_its_counters_or_says_so() {
    let counters = |classic: InstrProfile| classic.records.into_iter().map(|it| it.counters);
    for file in BINARIES {
        for start in (0..file.len()).map(|end| &file[..end]) {
            match read_binary(start) {
                Ok(read) => assert!(counters(read).eq(counters(read_binary(file).unwrap()))),
                Err(_) => assert_fault(start, "the file is cut off"),
            }
        }
    }
}

#[test]
fn no_size_or_offset_is_trusted() {
    for file in BINARIES {
        for at in (0..file.len() - 8).step_by(4) {
            for word in [0, 1, u32::MAX.into(), 1 << 61, u64::MAX - 7, u64::MAX] {
                let mut damaged = file.to_vec();
                damaged[at..at + 8].copy_from_slice(&word.to_le_bytes());
                check(read_binary(&damaged), file.len());
            }
        }
    }
}

/// A raw profile of version 8 with `hash_count` entries for `f`, which share all the counters.
fn raw(hash_count: u64, counter_count: u64, names: &[u8]) -> Vec<u8> {
    let mut file = b"\x81rforpl\xFF".to_vec();
    file.extend(words(&[IR_LEVEL | 8, 0, hash_count, 0, counter_count, 0]));
    file.extend(words(&[names.len() as u64, 0, 0, 1]));
    for hash in 0..hash_count {
        let distance = (48 * hash).wrapping_neg();
        let entry = [Guid::of(b"f").0, hash, distance, 0, 0, counter_count];
        file.extend(words(&entry));
    }
    file.extend(words(&vec![1; counter_count as usize]));
    file.extend(names);
    file.resize(file.len().next_multiple_of(8), 0);
    file
}

#[test]
fn shared_counters_cannot_fill_the_memory() {
    let names = b"\x01\x00f";
    assert_eq!(read_binary(&raw(9, 9, names)).unwrap().records().len(), 9);
    assert_fault(&raw(2000, 20_000, names), "a file of this size");
}

/// LTO leaves such an entry behind, and `llvm-profdata` refuses the whole file for it.
#[test]
fn only_a_weak_definition_that_lost_may_have_too_many_counters() {
    // The second entry's GUID, and its number of counters.
    const GUID: usize = 88 + 48;
    const COUNTER_COUNT: usize = GUID + 40;
    let names = b"\x03\x00f\x01g";
    let mut file = raw(2, 3, names);
    file[COUNTER_COUNT] = 4;
    assert_eq!(read_binary(&file), Ok(classic(":ir f 0 3 1 1 1")));
    file[GUID..GUID + 8].copy_from_slice(&Guid::of(b"g").0.to_le_bytes());
    assert_fault(&file, "the section of counters");
}

#[test]
fn compressed_names_cannot_fill_the_memory() {
    let with_names = |stated_size: usize, size| {
        let mut names = b"f\x01".to_vec();
        names.resize(size, b'g');
        let mut packed = Vec::new();
        let mut encoder = ZlibEncoder::new(&names[..], Default::default());
        encoder.read_to_end(&mut packed).unwrap();
        let leb128 = |it: usize| [it as u8 | 0x80, (it >> 7) as u8 | 0x80, (it >> 14) as u8];
        let sizes = [leb128(stated_size), leb128(packed.len())];
        raw(1, 1, &[sizes.as_flattened(), &packed].concat())
    };
    assert!(read_binary(&with_names(5000, 5000)).is_ok());
    assert_fault(&with_names(1 << 20, 1 << 20), "a file of this size");
    assert_fault(&with_names(5000, 1 << 20), "5000 bytes of names");
    assert_fault(&with_names(5000, 4999), "5000 bytes of names");
}

#[test]
fn a_shared_name_cannot_fill_the_memory() {
    let indexed = |hash_count: u64| {
        let name = [b'f'; 50_000];
        let mut file = b"\xFFlprofi\x81".to_vec();
        // The header, a table of one bucket, and that bucket.
        file.extend(words(&[IR_LEVEL | 7, 0, 0, 40, 1, 1, 64]));
        file.extend([1, 0]);
        file.extend(words(&[Guid::of(&name).0, 50_000, 32 * hash_count]));
        file.extend(name);
        file.extend((0..hash_count).flat_map(|hash| words(&[hash, 1, 1, 8])));
        file
    };
    assert_eq!(read_binary(&indexed(9)).unwrap().records().len(), 9);
    assert_fault(&indexed(2000), "a file of this size");
}

#[test]
fn version_14_packs_its_bitmap_and_adds_bits_of_uniformity() {
    // Hash and counters; 9 bytes of bitmap; 1 byte of uniformity; no values.
    let record = words(&[7, 2, 30, 12, 9, u64::MAX, 1, 1, 3, 8]);
    let mut file = b"\xFFlprofi\x81".to_vec();
    file.extend(words(&[IR_LEVEL | 14, 0, 0, 40, 1, 1, 64]));
    file.extend([1, 0]);
    file.extend(words(&[Guid::of(b"f").0, 1, record.len() as u64]));
    file.extend([b"f", &record[..]].concat());
    assert_eq!(read_binary(&file), Ok(classic(":ir f 7 2 30 12")));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_damaged_binary_is_an_error_or_a_sound_profile(
        original in select(BINARIES),
        changes in vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut file = original.to_vec();
        for (at, byte) in changes {
            *at.get_mut(&mut file) = byte;
        }
        check(read_binary(&file), file.len());
    }

    #[test]
    fn damaged_text_is_an_error_or_a_sound_profile(
        at in any::<Index>(),
        removed in prop_oneof![0..4usize, Just(TEXT.len())],
        inserted in select(&["", "\n", "\r", "#", ":", "\n:ir\n", "$", "0", "99999999999", "é"]),
    ) {
        let start = at.index(TEXT.len());
        let rest = TEXT.get(start + removed..).unwrap_or_default();
        let text = [&TEXT[..start], inserted, rest].concat();
        check(read_text(&text), text.len());
    }
}

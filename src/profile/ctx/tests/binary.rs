//! Binary profiles that LLVM 22 does not write: older ones, and faulty ones.

use std::io;

use super::*;
use crate::bitstream::Writer;

#[derive(Clone, Copy)]
enum Part<'a> {
    Block(u64, &'a [Part<'a>]),
    Record(u64, &'a [u64]),
}
use Part::{Block, Record};

const VERSION_4: Part = Record(1, &[4]);
const GUID: Part = Record(2, &[7]);
const SITE: Part = Record(3, &[1]);
const COUNTERS: Part = Record(4, &[3]);
const TOTAL: Part = Record(5, &[3]);
const UNHANDLED: Part = Block(14, &[]);

fn file(profile: Part) -> Vec<u8> {
    fn write(writer: &mut Writer, part: Part) {
        match part {
            Record(code, operands) => writer.record(code, operands),
            Block(id, parts) => {
                writer.enter_block(id);
                parts.iter().for_each(|&part| write(writer, part));
                writer.end_block();
            }
        }
    }
    let mut writer = Writer::new(*b"CTXP");
    write(&mut writer, profile);
    writer.finish()
}

fn with_root(parts: &[Part]) -> Vec<u8> {
    file(Block(8, &[VERSION_4, Block(9, &[Block(10, parts)])]))
}

fn with_callee(parts: &[Part]) -> Vec<u8> {
    with_root(&[GUID, TOTAL, COUNTERS, UNHANDLED, Block(11, parts)])
}

#[test]
fn reads_version_1_with_or_without_its_magic_number() {
    let text = "[{Guid: 7, Counters: [3], Callsites: [[], [{Guid: 7, Counters: [3]}]]}]";
    for id in [8, 100] {
        let root = [GUID, COUNTERS, Block(id + 1, &[GUID, SITE, COUNTERS])];
        let bytes = file(Block(id, &[Record(1, &[1]), Block(id + 1, &root)]));
        assert_eq!(read_bitstream(&bytes), Ok(read_text(text).unwrap()));
        assert_eq!(read_bitstream(&bytes[4..]), read_text(text));
    }
}

#[test]
fn takes_records_in_any_order_and_skips_unknown_ones() {
    let shuffled = with_callee(&[COUNTERS, Record(99, &[1, 2]), SITE, GUID]);
    let plain = read_bitstream(&with_callee(&[GUID, SITE, COUNTERS])).unwrap();
    assert_eq!(read_bitstream(&shuffled), Ok(plain));
}

#[test]
fn says_what_a_faulty_file_lacks() {
    let cases = [
        (b"BC\xc0\xde".to_vec(), "the magic number"),
        (file(Block(9, &[])), "the profile's block, found block 9"),
        (file(Block(8, &[])), "the version, found the end"),
        (file(Block(8, &[Record(1, &[5])])), "1 to 4, found 5"),
        (file(Block(8, &[VERSION_4, GUID])), "found record 2"),
        ([SAMPLE_BITSTREAM, &[0; 4]].concat(), "the end of the file"),
        (with_root(&[GUID, COUNTERS, UNHANDLED]), "`TotalRootEntry"),
        (with_root(&[GUID, TOTAL, COUNTERS]), "`Unhandled`"),
        (with_root(&[SITE]), "a part of a root, found record 3"),
        (with_callee(&[SITE, COUNTERS]), "`Guid`"),
        (with_callee(&[GUID, COUNTERS]), "`CallsiteIndex`"),
        (with_callee(&[GUID, SITE]), "`Counters`"),
        (with_callee(&[Record(4, &[])]), "at least one counter"),
        (with_callee(&[Record(2, &[])]), "one operand, found 0"),
        (with_callee(&[Record(3, &[1 << 32])]), "below 2^32"),
        (with_callee(&[GUID, GUID]), "only one record"),
        (with_callee(&[COUNTERS, COUNTERS]), "only one record"),
        (with_callee(&[UNHANDLED]), "a context, found block 14"),
    ];
    for (bytes, expected) in cases {
        let error = read_bitstream(&bytes).unwrap_err();
        assert!(error.message.contains(expected), "{expected}: {error}");
    }
}

#[test]
fn refuses_to_spell_out_billions_of_unused_sites() {
    let bytes = with_callee(&[GUID, Record(3, &[u32::MAX.into()]), COUNTERS]);
    let error = write_yaml(&read_bitstream(&bytes).unwrap(), io::sink()).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::InvalidData);
}

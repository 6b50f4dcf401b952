use super::*;
use crate::syntax::SyntaxError;

/// Block 8 holding record 1 with the operand 4, as `llvm-ctxprof-util` writes it.
const ONE_RECORD: &[u8] = b"CTXP\x21\x08\0\0\x01\0\0\0\x07\x01\x01\0";

fn first_error(bytes: &[u8]) -> SyntaxError {
    let mut cursor = Cursor::new(bytes, 4);
    loop {
        if let Err(error) = cursor.next_entry() {
            return error;
        }
    }
}

/// A file of one block with these contents.
fn block_of(words: &[u32]) -> Vec<u8> {
    let mut bytes = ONE_RECORD[..8].to_vec();
    bytes.extend((words.len() as u32).to_le_bytes());
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    bytes
}

#[test]
fn writes_the_bits_that_llvm_writes() {
    let mut writer = Writer::new(*b"CTXP");
    writer.enter_block(8);
    writer.record(1, &[4]);
    writer.end_block();
    assert_eq!(writer.finish(), ONE_RECORD);
}

#[test]
fn reads_back_numbers_of_every_width_and_skips_blocks() {
    let numbers: Vec<u64> = (0..64)
        .flat_map(|shift| [1 << shift, u64::MAX >> shift])
        .collect();
    let mut writer = Writer::new(*b"TEST");
    writer.enter_block(300);
    writer.enter_block(9);
    writer.record(1, &[]);
    writer.end_block();
    writer.record(77, &numbers);
    writer.end_block();
    let bytes = writer.finish();

    let mut cursor = Cursor::new(&bytes, 4);
    assert_eq!(cursor.next_entry(), Ok(Entry::Block(300)));
    assert_eq!(cursor.next_entry(), Ok(Entry::Block(9)));
    cursor.skip_block();
    assert_eq!(cursor.next_entry(), Ok(Entry::Record(77)));
    assert_eq!(cursor.operands(), numbers);
    assert_eq!(cursor.next_entry(), Ok(Entry::End));
    assert_eq!(cursor.offset(), bytes.len());
}

#[test]
fn says_how_long_a_cut_off_file_should_be() {
    assert_eq!(
        first_error(&ONE_RECORD[..14]),
        SyntaxError::new(14, "expected at least 16 bytes, but the file is cut off")
    );
}

#[test]
fn refuses_damaged_blocks() {
    // Tag 3, code 1, then the number of operands.
    let record = 3 | 1 << 2;
    let cases: [(&[u32], &str); 7] = [
        (&[], "expected the block to end by byte 12"),
        (&[0, 0], "expected the block to go on to byte 20"),
        (&[2], "an abbreviation with a code"),
        (&[0x0021, 0], "width of 2 to 32, found 0"),
        (&[0x0821, 9], "fits the block around it"),
        (&[record | 31 << 8], "found 31 operands"),
        (&[record | !0xff, !0, !0, 0], "a number below 2^64"),
    ];
    for (words, expected) in cases {
        let error = first_error(&block_of(words));
        assert!(error.message.ends_with(expected), "{words:x?}: {error}");
        assert_eq!(error.offset / 4, 3, "{words:x?}");
    }
}

/// A file of one block with tags of 3 bits, and these fields: each a value and its width.
fn block_with(fields: &[&[(u64, u32)]]) -> Vec<u8> {
    let bits = (fields.concat().into_iter())
        .flat_map(|(value, width)| (0..width).map(move |bit| (value >> bit & 1) as u32));
    let bits: Vec<u32> = bits.chain([0; 3]).collect();
    let word = |bits: &[u32]| bits.iter().rev().fold(0, |word, bit| word << 1 | bit);
    let mut bytes = block_of(&Vec::from_iter(bits.chunks(32).map(word)));
    bytes[5] = 0x0c;
    bytes
}

fn definition(count: u64) -> [(u64, u32); 2] {
    [(2, 3), (count, 5)]
}

const USE: &[(u64, u32)] = &[(4, 3)];
const CODE_7: &[(u64, u32)] = &[(1, 1), (7, 8)];
const FIXED_3: &[(u64, u32)] = &[(0, 1), (1, 3), (3, 5)];
const VARIABLE_4: &[(u64, u32)] = &[(0, 1), (2, 3), (4, 5)];
const ARRAY: &[(u64, u32)] = &[(0, 1), (3, 3)];
const LETTER: &[(u64, u32)] = &[(0, 1), (4, 3)];
const BLOB: &[(u64, u32)] = &[(0, 1), (5, 3)];

#[test]
fn expands_an_abbreviation_also_from_a_bookmark() {
    let record = [(5, 3), (0b1001, 4), (0b0010, 4), (2, 6), (0, 6), (63, 6)];
    let bytes = block_with(&[
        &definition(5),
        CODE_7,
        FIXED_3,
        VARIABLE_4,
        ARRAY,
        LETTER,
        USE,
        &record,
    ]);
    let expected = [5, 17, b'a'.into(), b'_'.into()];
    let mut cursor = Cursor::new(&bytes, 4);
    assert_eq!(cursor.next_entry(), Ok(Entry::Block(8)));
    assert_eq!(
        (cursor.next_record(), cursor.operands()),
        (Ok(Some(7)), &expected[..])
    );
    let extent = cursor.extent();
    assert_eq!(cursor.next_record(), Ok(None));

    let mut cursor = Cursor::resume(&bytes, &cursor.bookmark_in_last_block());
    cursor.seek(extent);
    assert_eq!(
        (cursor.next_record(), cursor.operands()),
        (Ok(Some(7)), &expected[..])
    );
}

#[test]
fn refuses_abbreviations_that_ask_for_more_than_is_there() {
    let huge = &[(63, 6), (63, 6), (31, 6)];
    let cases: [(&[&[_]], &str); 7] = [
        (&[USE], "a definition before its use"),
        (&[&definition(31), &[(4, 5)]], "at most 64 fields"),
        (
            &[&definition(1), &[(0, 1), (1, 3), (17, 5), (2, 5)]],
            "fields of at most 32 bits",
        ),
        (
            &[&definition(3), CODE_7, BLOB, LETTER],
            "its array or blob at its end",
        ),
        (
            &[&definition(3), CODE_7, ARRAY, LETTER, USE, huge],
            "found 32767 operands",
        ),
        (
            &[&definition(3), CODE_7, ARRAY, CODE_7, USE, huge],
            "found 32767 operands",
        ),
        (
            &[&definition(2), CODE_7, BLOB, USE, huge],
            "found 32767 operands",
        ),
    ];
    for (fields, expected) in cases {
        let error = first_error(&block_with(fields));
        assert!(error.message.ends_with(expected), "{fields:?}: {error}");
    }
}

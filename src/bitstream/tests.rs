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
        (&[2], "found an abbreviation"),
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

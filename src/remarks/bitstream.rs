//! Reads what LLVM's `BitstreamRemarkSerializer` writes.

use super::record::{Place, Remark, RemarkKind, Remarks, StringId, append, names_callee};
use crate::bitstream::{Cursor, Entry, block_info};
use crate::lean::require_whole;
use crate::syntax::SyntaxError;

const MAGIC: &[u8] = b"RMRK";
const META_BLOCK: u64 = 8;
const REMARK_BLOCK: u64 = 9;
const STRING_TABLE: u64 = 3;
const HEADER: u64 = 5;
const DEBUG_LOCATION: u64 = 6;
const HOTNESS: u64 = 7;
const ARGUMENT_WITH_LOCATION: u64 = 8;
const ARGUMENT: u64 = 9;
const NO_STRINGS: &str = "expected a string table: the file is cut off, or from before LLVM 22; for those, use \
    -fsave-optimization-record=yaml";

pub fn is_bitstream(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub fn read_bitstream(bytes: &[u8]) -> Result<Remarks, SyntaxError> {
    require_whole();
    let (mut remarks, mut strings) = (Remarks::default(), None);
    for_each_block(bytes, META_BLOCK, |cursor| {
        while let Some(code) = cursor.next_record()? {
            if code == STRING_TABLE {
                let table = String::from_utf8_lossy(&bytes[cursor.blob()]);
                strings = Some(Vec::from_iter(
                    table.split_terminator('\0').map(|it| remarks.intern(it)),
                ));
            }
        }
        Ok(())
    })?;
    let strings = strings.ok_or(SyntaxError::new(bytes.len(), NO_STRINGS))?;
    for_each_block(bytes, REMARK_BLOCK, |cursor| {
        let remark = read_remark(cursor, &strings, &mut remarks)?;
        remarks.records.push(remark);
        Ok(())
    })?;
    Ok(remarks)
}

fn for_each_block(
    bytes: &[u8],
    id: u64,
    mut read: impl FnMut(&mut Cursor) -> Result<(), SyntaxError>,
) -> Result<(), SyntaxError> {
    let mut cursor = Cursor::new(bytes, MAGIC.len());
    while cursor.offset() < bytes.len() {
        match cursor.next_entry()? {
            Entry::Block(block_info::BLOCK) => while cursor.next_record()?.is_some() {},
            Entry::Block(found) if found == id => read(&mut cursor)?,
            Entry::Block(_) => cursor.skip_block(),
            _ => return Err(cursor.error("expected the start of a block")),
        }
    }
    Ok(())
}

fn read_remark(
    cursor: &mut Cursor,
    strings: &[StringId],
    remarks: &mut Remarks,
) -> Result<Remark, SyntaxError> {
    let (mut header, mut place, mut hotness, mut callee, mut message) =
        (None, None, None, None, String::new());
    while let Some(code) = cursor.next_record()? {
        let string = |number: u64| {
            let found = usize::try_from(number).ok().and_then(|it| strings.get(it));
            found
                .copied()
                .ok_or_else(|| cursor.error("expected a string of the table"))
        };
        match (code, cursor.operands()) {
            (HEADER, &[kind @ 1..=6, name, pass, function]) => {
                let kind = match kind {
                    1 => RemarkKind::Passed,
                    2 | 6 => RemarkKind::Missed,
                    _ => RemarkKind::Analysis,
                };
                header = Some((kind, string(name)?, string(pass)?, string(function)?));
            }
            (DEBUG_LOCATION, &[file, line, column]) => {
                let [line, column] = [line, column].map(|it| it.try_into().unwrap_or(0));
                place = Some(Place {
                    file: string(file)?,
                    line,
                    column,
                });
            }
            (HOTNESS, &[count]) => hotness = Some(count),
            (ARGUMENT | ARGUMENT_WITH_LOCATION, &[key, value, ..]) => {
                let (key, value) = (string(key)?, string(value)?);
                append(&mut message, &remarks[value]);
                callee = Some(value)
                    .filter(|_| names_callee(&remarks[key]))
                    .or(callee);
            }
            _ => return Err(cursor.error("expected a remark's header, place, hotness or argument")),
        }
    }
    let (kind, name, pass, function) =
        header.ok_or_else(|| cursor.error("expected a remark with a header"))?;
    Ok(Remark {
        kind,
        pass,
        name,
        function,
        place,
        hotness,
        message: remarks.intern(&message),
        callee,
    })
}

//! A raw profile's names: one chunk for each object file, plain or compressed with zlib.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use flate2::bufread::ZlibDecoder;

use crate::guid::Guid;
use crate::profile::instr::bytes::{Allowance, Bytes};
use crate::syntax::SyntaxError;

const SEPARATOR: u8 = 1;

/// The names that have one of the `wanted` GUIDs.
pub(super) fn read(
    mut section: Bytes,
    wanted: &BTreeSet<Guid>,
    allowance: &mut Allowance,
) -> Result<BTreeMap<Guid, String>, SyntaxError> {
    let mut names = BTreeMap::new();
    // A linker may pad around the chunks.
    section.skip_zeros();
    while !section.is_empty() {
        for name in chunk(&mut section, allowance)?.split(|&byte| byte == SEPARATOR) {
            let guid = Guid::of(name);
            if wanted.contains(&guid) {
                names.insert(guid, String::from_utf8_lossy(name).into_owned());
            }
        }
        section.skip_zeros();
    }
    Ok(names)
}

fn chunk<'a>(
    section: &mut Bytes<'a>,
    allowance: &mut Allowance,
) -> Result<Cow<'a, [u8]>, SyntaxError> {
    let size = section.leb128("the size of a list of names")?;
    let packed_size = section.leb128("the size of a list of names")?;
    if packed_size == 0 {
        return Ok(section.take(size, "names")?.rest().into());
    }
    let packed = section.take(packed_size, "compressed names")?;
    allowance.spend(size, packed.offset())?;
    let mut names = Vec::new();
    // One byte more takes the decoder to its checksum, or shows that the size is wrong.
    let mut decoder = ZlibDecoder::new(packed.rest()).take(size + 1);
    match decoder.read_to_end(&mut names) {
        Ok(length) if length as u64 == size => Ok(names.into()),
        _ => Err(packed.expected(&format!("{size} bytes of names, compressed with zlib"))),
    }
}

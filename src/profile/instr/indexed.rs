//! `.profdata`: a hash table from names to records, which `llvm-profdata merge` writes.

use super::ReadError;
use super::bytes::{Allowance, Bytes, WORD};
use super::model::{InstrProfRecord, InstrProfile};
use super::sum::Sum;
use super::values::{Values, read_values};
use super::version::{Flag, Version};
use crate::guid::Guid;
use crate::profile::other_kinds::OtherKind;
use crate::syntax::SyntaxError;

/// LLVM 23's. Records have had one layout, but for their bitmaps, since IR-level profiles began.
const NEWEST_VERSION: u32 = 14;
const FIRST_VERSION_WITH_BITMAPS: u32 = 11;
const FIRST_VERSION_WITH_UNIFORMITY: u32 = 14;

pub(super) fn read(file: &[u8]) -> Result<InstrProfile, ReadError> {
    let mut header = Bytes::new(file);
    header.word("the magic number")?;
    let version = Version(header.word("the version")?);
    if version.number() > NEWEST_VERSION {
        return Err(OtherKind::NewerIndexed(version.number()).into());
    }
    header.take_array(2, WORD, "the header")?;
    let mut table = at(file, header.word("the header")?)?;
    let bucket_count = table.word("the table of functions")?;
    let mut names_left = table.word("the table of functions")?;
    let buckets = table.words(bucket_count, "the table of functions")?;
    if names_left == 0 && version.has(Flag::MemProf) {
        return Err(OtherKind::MemProf.into());
    } else if names_left == 0 {
        // Merging only empty files leaves even the kind unset.
        return Ok(InstrProfile::default());
    }

    let mut reader = Reader {
        version,
        allowance: Allowance::new(file),
        sum: Sum::default(),
    };
    reader.sum.read_header(version.placement()?, 0)?;
    // The buckets that are in use lie end to end, so one pass reads each name once.
    let first = buckets.into_iter().filter(|&offset| offset != 0).min();
    let mut bytes = at(file, first.ok_or_else(|| table.expected("a function"))?)?;
    while names_left > 0 {
        let size = bytes.number(2, "a bucket of functions")?;
        names_left = (names_left.checked_sub(size))
            .ok_or_else(|| bytes.expected("no more functions than the table counts"))?;
        for _ in 0..size {
            reader.function(&mut bytes)?;
        }
    }
    Ok(reader.sum.finish())
}

fn at(file: &[u8], offset: u64) -> Result<Bytes<'_>, SyntaxError> {
    let mut bytes = Bytes::new(file);
    let message = "expected the table of functions, but the file is cut off";
    let skipped = bytes.take(offset, "");
    skipped.map_err(|_| SyntaxError::new(file.len(), message))?;
    Ok(bytes)
}

struct Reader {
    version: Version,
    allowance: Allowance,
    sum: Sum,
}

impl Reader {
    /// Reads a name, and its record for each hash.
    fn function(&mut self, bytes: &mut Bytes) -> Result<(), SyntaxError> {
        let guid = Guid(bytes.word("a function's GUID")?);
        let name_size = bytes.word("the size of a name")?;
        let records_size = bytes.word("the size of a function's records")?;
        let name = bytes.take(name_size, "a name")?;
        if Guid::of(name.rest()) != guid {
            return Err(name.expected(&format!("the name whose GUID is {guid}")));
        }
        let mut records = bytes.take(records_size, "a function's records")?;
        while !records.is_empty() {
            let offset = records.offset();
            self.allowance.spend(name_size, offset)?;
            let hash = records.word("a function's hash")?;
            let counter_count = records.word("the number of counters")?;
            let counters = records.words(counter_count, "a function's counters")?;
            if self.version.number() >= FIRST_VERSION_WITH_UNIFORMITY {
                for what in ["a bitmap", "the bits of uniformity"] {
                    let size = records.word(what)?;
                    records.take_padded(size, what)?;
                }
            } else if self.version.number() >= FIRST_VERSION_WITH_BITMAPS {
                let size = records.word("the size of a bitmap")?;
                records.take_array(size, WORD, "a bitmap")?;
            }
            let Values { targets, sizes } = read_values(&mut records, Guid)?;
            let record = InstrProfRecord {
                guid,
                name: String::from_utf8_lossy(name.rest()).into_owned(),
                hash,
                counters,
                targets,
                sizes,
            };
            self.sum.read_record(record, offset)?;
        }
        Ok(())
    }
}

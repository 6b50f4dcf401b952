//! A raw profile's header, and the sections whose sizes it gives.

use std::ops::RangeInclusive;

use crate::profile::instr::ReadError;
use crate::profile::instr::bytes::{Bytes, WORD};
use crate::profile::instr::version::{Flag, Version};
use crate::profile::other_kinds::OtherKind;

/// Those of LLVM 14 to 23.
const VERSIONS: RangeInclusive<u32> = 8..=11;

/// Each with the size of the program's pointers, and whether it is big-endian.
const MAGICS: [(&[u8], u64, bool); 4] = [
    (b"\x81rforpl\xFF", 8, false),
    (b"\x81Rforpl\xFF", 4, false),
    (b"\xFFlprofr\x81", 8, true),
    (b"\xFFlprofR\x81", 4, true),
];

pub fn has_magic(bytes: &[u8]) -> bool {
    MAGICS.iter().any(|(magic, ..)| bytes.starts_with(magic))
}

/// What the shape of the program's tables depends on.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub pointer_size: u64,
    pub has_bitmaps: bool,
    has_vtables: bool,
    /// A GPU counts in these how often all of a wave's threads came.
    pub has_uniform_counters: bool,
}

impl Layout {
    pub fn value_kinds(self) -> u64 {
        2 + u64::from(self.has_vtables)
    }

    /// GUID and hash; three pointers; the numbers of counters and of each kind's sites; and for a
    /// bitmap, a pointer and a size; for uniform counters, a pointer and the size of a wave.
    pub fn function_size(self) -> u64 {
        let bitmap = u64::from(self.has_bitmaps) * (self.pointer_size + 4);
        let uniform = u64::from(self.has_uniform_counters) * (self.pointer_size + 2);
        let size = 2 * WORD + 3 * self.pointer_size + 4 + 2 * self.value_kinds() + bitmap + uniform;
        size.next_multiple_of(WORD)
    }

    /// GUID, pointer and size.
    fn vtable_size(self) -> u64 {
        (WORD + self.pointer_size + 4).next_multiple_of(WORD)
    }
}

pub(super) struct Sections<'a> {
    pub version: Version,
    pub layout: Layout,
    pub functions: Bytes<'a>,
    pub names: Bytes<'a>,
    pub counters: Bytes<'a>,
    /// From the table of functions to the counters, in the program's memory.
    counters_distance: u64,
}

impl<'a> Sections<'a> {
    /// Reads up to the profiled values, whose size the header does not give.
    pub fn read(bytes: &mut Bytes<'a>) -> Result<Self, ReadError> {
        let (version, layout) = read_format(bytes)?;
        let mut field = |is_present: bool| match is_present {
            true => bytes.word("the rest of the header"),
            false => Ok(0),
        };
        let binary_ids_size = field(true)?;
        let function_count = field(true)?;
        let padding_after_functions = field(true)?;
        let counter_count = field(true)?;
        let padding_after_counters = field(true)?;
        let bitmaps_size = field(layout.has_bitmaps)?;
        let padding_after_bitmaps = field(layout.has_bitmaps)?;
        let uniform_count = field(layout.has_uniform_counters)?;
        let padding_after_uniform = field(layout.has_uniform_counters)?;
        let _uniform_distance = field(layout.has_uniform_counters)?;
        let names_size = field(true)?;
        let counters_distance = field(true)?;
        let _bitmaps_distance = field(layout.has_bitmaps)?;
        let _names_address = field(true)?;
        let vtable_count = field(layout.has_vtables)?;
        let vtable_names_size = field(layout.has_vtables)?;
        let _last_value_kind = field(true)?;
        // A program with the runtime but no instrumented code sets no flag.
        if counter_count > 0 {
            check_kind(version, function_count)?;
        }

        bytes.take(binary_ids_size, "the binary ids")?;
        let size = layout.function_size();
        let functions = bytes.take_array(function_count, size, "the table of functions")?;
        bytes.take(padding_after_functions, "padding")?;
        let counters = bytes.take_array(counter_count, WORD, "the counters")?;
        bytes.take(padding_after_counters, "padding")?;
        bytes.take(bitmaps_size, "the bitmaps")?;
        bytes.take(padding_after_bitmaps, "padding")?;
        bytes.take_array(uniform_count, WORD, "the uniform counters")?;
        bytes.take(padding_after_uniform, "padding")?;
        let names = bytes.take_padded(names_size, "the functions' names")?;
        bytes.take_array(vtable_count, layout.vtable_size(), "the vtables")?;
        bytes.take_padded(vtable_names_size, "the vtables' names")?;
        Ok(Self {
            version,
            layout,
            functions,
            names,
            counters,
            counters_distance,
        })
    }

    /// Where in their section the counters are that lay at `distance` from the entry at `offset`.
    pub fn counters_start(&self, offset: usize, distance: u64) -> u64 {
        let from_table = distance.wrapping_add((offset - self.functions.offset()) as u64);
        let pointer_mask = u64::MAX >> (u64::BITS as u64 - 8 * self.layout.pointer_size);
        from_table.wrapping_sub(self.counters_distance) & pointer_mask
    }

    pub fn counters(&self, start: u64, count: u64) -> Option<Bytes<'a>> {
        let mut counters = self.counters;
        counters.take(start, "").ok()?;
        counters.take_array(count, WORD, "").ok()
    }
}

/// Reads the magic number and the version, and sets the byte order.
fn read_format(bytes: &mut Bytes) -> Result<(Version, Layout), ReadError> {
    let start = *bytes;
    let magic = bytes.take(WORD, "a raw profile's magic number")?.rest();
    let known = MAGICS.into_iter().find(|(known, ..)| *known == magic);
    let (_, pointer_size, is_big_endian) =
        known.ok_or_else(|| start.expected("a raw profile, or the end of the file"))?;
    bytes.is_big_endian = is_big_endian;
    let version = Version(bytes.word("the version")?);
    if !VERSIONS.contains(&version.number()) {
        return Err(OtherKind::OtherRaw(version.number()).into());
    }
    let layout = Layout {
        pointer_size,
        has_bitmaps: version.number() >= 9,
        has_vtables: version.number() >= 10,
        has_uniform_counters: version.number() >= 11,
    };
    Ok((version, layout))
}

fn check_kind(version: Version, function_count: u64) -> Result<(), OtherKind> {
    version.placement()?;
    if version.has(Flag::DebugInfoCorrelation) {
        Err(OtherKind::NeedsDebugInfo)
    } else if function_count == 0 {
        Err(OtherKind::NeedsBinary)
    } else {
        Ok(())
    }
}

//! `.profraw`: an image of a program's own tables, which its runtime writes.

mod names;
mod runs;
mod sections;

use std::collections::BTreeSet;

use super::ReadError;
use super::bytes::{Allowance, Bytes, WORD};
use super::model::{InstrProfRecord, InstrProfile};
use super::sum::Sum;
use super::values::{Values, read_values};
use super::version::Flag;
use crate::guid::Guid;
use crate::syntax::SyntaxError;
use sections::Sections;

pub use runs::RunSum;
pub use sections::has_magic;

/// Each shared library and each process may append a profile of its own. They are summed.
pub(super) fn read(file: &[u8]) -> Result<InstrProfile, ReadError> {
    let (mut bytes, mut allowance) = (Bytes::new(file), Allowance::new(file));
    let mut sum = Sum::of_raw_profiles();
    loop {
        read_profile(&mut bytes, &mut allowance, &mut sum)?;
        bytes.skip_zeros();
        if bytes.is_empty() {
            return Ok(sum.finish());
        }
    }
}

/// An entry of the program's table of functions.
struct Function<'a> {
    offset: usize,
    guid: Guid,
    hash: u64,
    /// 0 if it cannot be called indirectly.
    address: u64,
    counters_start: u64,
    /// `None` if they would reach beyond their section.
    counters: Option<Bytes<'a>>,
    has_values: bool,
}

fn read_profile(
    bytes: &mut Bytes,
    allowance: &mut Allowance,
    sum: &mut Sum,
) -> Result<(), ReadError> {
    let offset = bytes.offset();
    let sections = Sections::read(bytes)?;
    let functions = read_functions(&sections)?;
    if functions.is_empty() {
        return Ok(());
    }
    sum.read_header(sections.version.placement()?, offset)?;
    let guids = functions.iter().map(|function| function.guid);
    let names = names::read(sections.names, &guids.collect(), allowance)?;
    let callee = callees(&functions);
    let with_counters: BTreeSet<_> = (functions.iter())
        .filter(|function| function.counters.is_some())
        .map(|function| (function.guid, function.counters_start))
        .collect();
    let values_follow = values_follow(bytes.rest());
    let mut counted = BTreeSet::new();

    for function in functions {
        let Function { offset, guid, .. } = function;
        let expected = |what| SyntaxError::new(offset, format!("expected {what} function {guid}"));
        let name = names.get(&guid).ok_or_else(|| expected("a name for"))?;
        let Values { targets, sizes } = match function.has_values && values_follow {
            true => read_values(bytes, &callee)?,
            false => Values::default(),
        };
        let Some(mut counters) = function.counters else {
            // A weak definition that lost points at the winner's counters, which may be fewer.
            if with_counters.contains(&(guid, function.counters_start)) {
                continue;
            }
            return Err(expected("the section of counters to hold those of").into());
        };
        if sections.version.has(Flag::Temporal) {
            counters.word("the time of the first call")?;
        }
        let size = counters.rest().len() as u64;
        allowance.spend(size + name.len() as u64, offset)?;
        let record = InstrProfRecord {
            guid,
            name: name.clone(),
            hash: function.hash,
            counters: counters.words(size / WORD, "counters")?,
            targets,
            sizes,
        };
        // The table is in the linker's order, and of weak definitions the linker keeps the first.
        if !counted.insert((guid, function.counters_start)) {
            sum.note_repeat((guid, record.hash), &record.counters);
        }
        sum.read_record(record, offset)?;
    }
    Ok(())
}

/// Whom the address that an indirect call went to stands for.
fn callees(functions: &[Function]) -> impl Fn(u64) -> Guid + use<> {
    let mut by_address = Vec::from_iter(
        functions
            .iter()
            .filter(|it| it.address != 0)
            .map(|it| (it.address, it.guid)),
    );
    // Of several with one address, the first stays first.
    by_address.sort_by_key(|it| it.0);
    move |address| {
        let found = by_address.get(by_address.partition_point(|it| it.0 < address));
        found
            .filter(|it| it.0 == address)
            .map_or(Guid(0), |it| it.1)
    }
}

/// Continuous mode and `__llvm_profile_write_buffer` leave all values out, and no flag says so.
fn values_follow(rest: &[u8]) -> bool {
    !has_magic(rest) && rest.iter().take(WORD as usize).any(|&byte| byte != 0)
}

fn read_functions<'a>(sections: &Sections<'a>) -> Result<Vec<Function<'a>>, SyntaxError> {
    const WHAT: &str = "a function's entry";
    let (layout, mut table) = (sections.layout, sections.functions);
    let mut functions = Vec::new();
    while !table.is_empty() {
        let offset = table.offset();
        let mut entry = table.take(layout.function_size(), WHAT)?;
        let (guid, hash) = (Guid(entry.word(WHAT)?), entry.word(WHAT)?);
        let distance = entry.number(layout.pointer_size, WHAT)?;
        let other_pointers = u64::from(layout.has_uniform_counters) + u64::from(layout.has_bitmaps);
        entry.take_array(other_pointers, layout.pointer_size, WHAT)?;
        let address = entry.number(layout.pointer_size, WHAT)?;
        // Where the program kept the values.
        entry.take(layout.pointer_size, WHAT)?;
        let counter_count = entry.number(4, WHAT)?;
        let site_counts = entry.take_array(layout.value_kinds(), 2, WHAT)?;
        let counters_start = sections.counters_start(offset, distance);
        functions.push(Function {
            offset,
            guid,
            hash,
            address,
            counters_start,
            counters: sections.counters(counters_start, counter_count),
            has_values: site_counts.rest().iter().any(|&byte| byte != 0),
        });
    }
    Ok(functions)
}

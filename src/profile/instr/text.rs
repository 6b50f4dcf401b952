//! `.proftext`: one item a line, which `llvm-profdata merge --text` writes.

use super::ReadError;
use super::model::{InstrProfRecord, InstrProfile, Placement};
use super::sum::Sum;
use super::values::{CALL_TARGETS, SIZES, Values};
use crate::guid::Guid;
use crate::profile::lines::{Lines, unfinished_line};
use crate::profile::number;
use crate::profile::other_kinds::OtherKind;
use crate::syntax::SyntaxError;

const UNKNOWN_CALLEE: &str = "** External Symbol **";

#[derive(Clone, Copy)]
enum Flag {
    IrLevel,
    FrontEnd,
    Entry(bool),
    LoopEntries,
    SingleByte,
    Traces,
}

const FLAGS: [(&str, Flag); 8] = [
    (":ir", Flag::IrLevel),
    (":csir", Flag::IrLevel),
    (":fe", Flag::FrontEnd),
    (":entry_first", Flag::Entry(true)),
    (":not_entry_first", Flag::Entry(false)),
    (":instrument_loop_entries", Flag::LoopEntries),
    (":single_byte_coverage", Flag::SingleByte),
    (":temporal_prof_traces", Flag::Traces),
];

fn flag(line: &str) -> Option<Flag> {
    let is_named = |(name, _): &(&str, _)| line.eq_ignore_ascii_case(name);
    FLAGS.into_iter().find(is_named).map(|(_, flag)| flag)
}

/// Whether the text starts with one of a classic profile's flags.
pub fn is_text(text: &str) -> bool {
    Lines::new(text).peek().and_then(flag).is_some()
}

/// Reads a `.proftext`, or the sum of several that were joined end to end.
pub fn read_text(text: &str) -> Result<InstrProfile, ReadError> {
    let (mut lines, mut sum) = (Lines::new(text), Sum::default());
    loop {
        let offset = lines.offset();
        sum.read_header(read_flags(&mut lines)?, offset)?;
        while lines.peek().is_some_and(|line| flag(line).is_none()) {
            let offset = lines.offset();
            sum.read_record(read_record(&mut lines)?, offset)?;
        }
        if lines.peek().is_some() {
            continue;
        }
        let profile = sum.finish();
        return match text.ends_with(char::is_whitespace) || profile.records().is_empty() {
            true => Ok(profile),
            false => Err(unfinished_line(text.len()).into()),
        };
    }
}

fn read_flags(lines: &mut Lines) -> Result<Placement, ReadError> {
    let (mut placement, mut is_ir_level, mut is_coverage) = (Placement::default(), false, false);
    while lines.peek().is_some_and(|line| line.starts_with(':')) {
        match lines.read("a flag such as `:ir`", flag)? {
            Flag::IrLevel => is_ir_level = true,
            Flag::FrontEnd => return Err(OtherKind::FrontEnd.into()),
            Flag::Entry(is_counted) => placement.counts_entry = is_counted,
            Flag::LoopEntries => placement.counts_loop_entries = true,
            Flag::SingleByte => is_coverage = true,
            Flag::Traces => skip_traces(lines)?,
        }
    }
    match (is_ir_level, is_coverage) {
        (false, _) => Err(OtherKind::FrontEnd.into()),
        (true, true) => Err(OtherKind::Coverage.into()),
        (true, false) => Ok(placement),
    }
}

fn skip_traces(lines: &mut Lines) -> Result<(), SyntaxError> {
    let trace_count = lines.read("the number of traces", number::parse)?;
    lines.read("the size of the stream of traces", number::parse)?;
    for _ in 0..trace_count {
        lines.read("a trace's weight", number::parse)?;
        lines.read("a trace's functions", Some)?;
    }
    Ok(())
}

fn read_record(lines: &mut Lines) -> Result<InstrProfRecord, SyntaxError> {
    let name = lines.read("a function's name", Some)?;
    let hash = lines.read("a function's hash", number::parse)?;
    let counter_count = lines.read("the number of counters", decimal)?;
    let counter = |_| lines.read("a count from 0 to 2^64 - 1", decimal);
    let counters = (0..counter_count).map(counter).collect::<Result<_, _>>()?;
    let bitmap_size = |line: &str| number::parse(line.strip_prefix('$')?.trim_ascii());
    for _ in 0..lines.eat(bitmap_size).unwrap_or(0) {
        lines.read("a byte of a bitmap", number::parse)?;
    }
    let Values { targets, sizes } = read_values(lines)?;
    Ok(InstrProfRecord {
        guid: Guid::of(name.as_bytes()),
        name: name.to_owned(),
        hash,
        counters,
        targets,
        sizes,
    })
}

fn read_values(lines: &mut Lines) -> Result<Values, SyntaxError> {
    let mut found = Values::default();
    if lines.peek().and_then(decimal).is_none() {
        return Ok(found);
    }
    // Any other number here is most likely one counter too many.
    let among = |least, most| move |line| decimal(line).filter(|it| (least..=most).contains(it));
    let what = "a function's name, or from 1 to 3 kinds of value";
    for _ in 0..lines.read(what, among(1, 3))? {
        let kind = lines.read("a kind of value from 0 to 2", among(0, 2))?;
        for _ in 0..lines.read("the number of sites", decimal)? {
            let value_count = lines.read("the number of values", decimal)?;
            if kind == SIZES {
                let sizes = (0..value_count).map(|_| lines.read("`size:count`", counted_size));
                found.sizes.push(sizes.collect::<Result<_, _>>()?);
                continue;
            }
            let values = (0..value_count).map(|_| lines.read("`value:count`", counted_value));
            let values: Vec<_> = values.collect::<Result<_, _>>()?;
            if kind == CALL_TARGETS {
                found.targets.push(values.into_iter().map(target).collect());
            }
        }
    }
    Ok(found)
}

/// A name may hold colons of its own.
fn counted_value(line: &str) -> Option<(&str, u64)> {
    let (value, count) = line.rsplit_once(':')?;
    Some((value.trim_ascii(), decimal(count.trim_ascii())?))
}

fn counted_size(line: &str) -> Option<(u64, u64)> {
    let (size, count) = counted_value(line)?;
    Some((decimal(size)?, count))
}

fn target((name, count): (&str, u64)) -> (Guid, u64) {
    match name {
        UNKNOWN_CALLEE => (Guid(0), count),
        _ => (Guid::of(name.as_bytes()), count),
    }
}

fn decimal(line: &str) -> Option<u64> {
    line.parse().ok()
}

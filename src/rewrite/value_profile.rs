//! The `VP` metadata that lists an indirect call's targets, or the sizes of a copy.

use std::iter::once;

use itertools::Itertools;

use crate::guid::Guid;
use crate::pgo::instrumentation::ValueKind;
use crate::profile::instr::InstrProfRecord;

/// The size of LLVM's hash table while it holds few targets.
const SLOTS: usize = 64;
const MOST_CLASSIC_TARGETS: usize = 3;
const MOST_SIZES: usize = 4;

/// The operands of the node, for targets and their counts in the order that LLVM meets them.
pub(super) fn operands(mut targets: Vec<(Guid, u64)>) -> String {
    if targets.len() < SLOTS * 3 / 4 {
        targets = in_table_order(&targets);
    }
    targets.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let total = (targets.iter()).fold(0u64, |sum, &(_, count)| sum.wrapping_add(count));
    call_targets(total, &targets)
}

/// The same, for targets that are in order already.
pub(super) fn call_targets(total: u64, targets: &[(Guid, u64)]) -> String {
    list(ValueKind::CallTarget, total, &as_numbers(targets))
}

/// The operands of the node for one of a classic record's sites, unless that saw no value.
pub(super) fn commonest(record: &InstrProfRecord, kind: ValueKind, site: usize) -> Option<String> {
    let (values, limit) = match kind {
        ValueKind::CallTarget => (as_numbers(record.targets.get(site)?), MOST_CLASSIC_TARGETS),
        ValueKind::Size => (record.sizes.get(site)?.clone(), MOST_SIZES),
    };
    let counts = values.iter().map(|&(_, count)| count);
    let total = counts.reduce(u64::saturating_add)?;
    Some(list(kind, total, &values[..limit.min(values.len())]))
}

fn as_numbers(targets: &[(Guid, u64)]) -> Vec<(u64, u64)> {
    targets
        .iter()
        .map(|&(guid, count)| (guid.0, count))
        .collect()
}

fn list(kind: ValueKind, total: u64, values: &[(u64, u64)]) -> String {
    let pairs = values.iter().flat_map(|&(value, count)| [value, count]);
    let mut numbers = once(total)
        .chain(pairs)
        .map(|it| format!("i64 {}", it.cast_signed()));
    format!("!\"VP\", i32 {}, {}", kind as u32, numbers.join(", "))
}

/// LLVM lists equal counts as its hash table holds them, and the first is promoted first.
fn in_table_order(targets: &[(Guid, u64)]) -> Vec<(Guid, u64)> {
    let mut table = [None; SLOTS];
    for &target in targets {
        let mixed = target.0.0.wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mut slot = (mixed ^ (mixed >> 31)) as usize % SLOTS;
        let mut stride = 0;
        while table[slot].is_some() {
            stride += 1;
            slot = (slot + stride) % SLOTS;
        }
        table[slot] = Some(target);
    }
    table.into_iter().flatten().collect()
}

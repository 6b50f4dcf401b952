//! The `VP` metadata that lists an indirect call's targets.

use crate::guid::Guid;

/// The size of LLVM's hash table while it holds few targets.
const SLOTS: usize = 64;
const MOST_CLASSIC_TARGETS: usize = 3;

/// The operands of the node, for targets and their counts in the order that LLVM meets them.
pub(super) fn operands(mut targets: Vec<(Guid, u64)>) -> String {
    if targets.len() < SLOTS * 3 / 4 {
        targets = in_table_order(&targets);
    }
    targets.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    list(&targets, targets.len())
}

/// The operands of the node for a classic profile's targets, which come the most called first.
pub(super) fn commonest(targets: &[(Guid, u64)]) -> String {
    list(targets, MOST_CLASSIC_TARGETS)
}

fn list(targets: &[(Guid, u64)], limit: usize) -> String {
    let total = (targets.iter()).fold(0u64, |sum, &(_, count)| sum.wrapping_add(count));
    let pairs = targets
        .iter()
        .take(limit)
        .flat_map(|&(guid, count)| [guid.0, count]);
    let numbers = [total].into_iter().chain(pairs);
    let numbers: Vec<String> = numbers
        .map(|n| format!("i64 {}", n.cast_signed()))
        .collect();
    format!("!\"VP\", i32 0, {}", numbers.join(", "))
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

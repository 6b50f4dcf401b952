//! The block of profiled values that follows a function's counters in both binary formats.

use super::bytes::{Bytes, WORD};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

/// The other kinds of value are the sizes of memory operations, and vtables.
pub(super) const CALL_TARGETS: u64 = 0;

/// Each indirect call's callees and their counts.
pub(super) type Targets = Vec<Vec<(Guid, u64)>>;

/// Reads one block, and keeps its call targets. `callee` says whom a value stands for.
pub(super) fn read_targets(
    bytes: &mut Bytes,
    callee: impl Fn(u64) -> Guid,
) -> Result<Targets, SyntaxError> {
    const WHAT: &str = "a function's profiled values";
    // The size counts itself.
    let size = bytes.number(4, WHAT)?;
    let mut block = bytes.take(size.saturating_sub(4), WHAT)?;
    let mut targets = Targets::new();
    for _ in 0..block.number(4, WHAT)? {
        let kind = block.number(4, WHAT)?;
        let site_count = block.number(4, WHAT)?;
        for &value_count in block.take_padded(site_count, WHAT)?.rest() {
            let mut pairs = block.take_array(value_count.into(), 2 * WORD, WHAT)?;
            if kind == CALL_TARGETS {
                let pair = |_| Ok((callee(pairs.word(WHAT)?), pairs.word(WHAT)?));
                targets.push((0..value_count).map(pair).collect::<Result<_, _>>()?);
            }
        }
    }
    Ok(targets)
}

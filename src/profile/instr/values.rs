//! The block of profiled values that follows a function's counters in both binary formats.

use super::bytes::{Bytes, WORD};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

/// The third kind of value is the vtable.
pub(super) const CALL_TARGETS: u64 = 0;
pub(super) const SIZES: u64 = 1;

/// For each site, its values and their counts.
#[derive(Default)]
pub(super) struct Values {
    pub targets: Vec<Vec<(Guid, u64)>>,
    pub sizes: Vec<Vec<(u64, u64)>>,
}

/// Reads one block. `callee` says whom the value of a call target stands for.
pub(super) fn read_values(
    bytes: &mut Bytes,
    callee: impl Fn(u64) -> Guid,
) -> Result<Values, SyntaxError> {
    const WHAT: &str = "a function's profiled values";
    // The size counts itself.
    let size = bytes.number(4, WHAT)?;
    let mut block = bytes.take(size.saturating_sub(4), WHAT)?;
    let mut values = Values::default();
    for _ in 0..block.number(4, WHAT)? {
        let kind = block.number(4, WHAT)?;
        let site_count = block.number(4, WHAT)?;
        for &value_count in block.take_padded(site_count, WHAT)?.rest() {
            let mut pairs = block.take_array(value_count.into(), 2 * WORD, WHAT)?;
            if kind == CALL_TARGETS {
                let pair = |_| Ok((callee(pairs.word(WHAT)?), pairs.word(WHAT)?));
                values
                    .targets
                    .push((0..value_count).map(pair).collect::<Result<_, _>>()?);
            } else if kind == SIZES {
                let pair = |_| Ok((pairs.word(WHAT)?, pairs.word(WHAT)?));
                values
                    .sizes
                    .push((0..value_count).map(pair).collect::<Result<_, _>>()?);
            }
        }
    }
    Ok(values)
}

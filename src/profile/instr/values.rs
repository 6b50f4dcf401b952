//! The block of profiled values that follows a function's counters in both binary formats.

use itertools::Itertools;

use super::bytes::Bytes;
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
            let words = block.words(2 * u64::from(value_count), WHAT)?;
            let pairs = words.into_iter().tuples();
            let target = |(value, count)| (callee(value), count);
            match kind {
                CALL_TARGETS => values.targets.push(pairs.map(target).collect()),
                SIZES => values.sizes.push(pairs.collect()),
                _ => {}
            }
        }
    }
    Ok(values)
}

impl Values {
    /// Each value stays listed once.
    pub fn add(&mut self, other: Self) {
        merge(&mut self.targets, other.targets);
        merge(&mut self.sizes, other.sizes);
    }
}

fn merge<T: Copy + Ord>(sums: &mut Vec<Vec<(T, u64)>>, sites: Vec<Vec<(T, u64)>>) {
    sums.resize_with(sums.len().max(sites.len()), Vec::new);
    for (sum, values) in sums.iter_mut().zip(sites) {
        for (value, count) in values {
            match sum.binary_search_by_key(&value, |it| it.0) {
                Ok(at) => sum[at].1 = sum[at].1.saturating_add(count),
                Err(at) => sum.insert(at, (value, count)),
            }
        }
    }
}

//! Counts that may be ranges, as people read them.

use super::number::{self, compact, grouped};
use crate::analysis::{Bounded, Cost};

/// In characters: what a block has room for.
const LONGEST_BRIEF: usize = 15;

/// `1,800`, `1,800–2,700`, `≥1,800` or `unknown`.
pub fn count(count: Option<Bounded>) -> String {
    match count.and_then(Bounded::inexact) {
        Some(range) if range.is_bounded() => {
            format!("{}–{}", grouped(range.low), grouped(range.high))
        }
        Some(range) => format!("≥{}", grouped(range.low)),
        None => number::count(count.map(|it| it.count)),
    }
}

/// The same, but a long range is only marked, and a huge count is rounded.
pub fn brief(bounded: Option<Bounded>) -> String {
    let text = count(bounded);
    match bounded {
        Some(it) if it.count >= 100_000_000_000 => about(!it.is_exact(), compact(it.count as f64)),
        Some(it) if text.chars().count() > LONGEST_BRIEF && it.range.is_bounded() => {
            about(true, grouped(it.count))
        }
        _ => text,
    }
}

/// A cost that is only marked, and does not say how far off it can be.
pub fn brief_cost(cost: Cost) -> String {
    match cost.is_partial {
        true => number::cost(cost),
        false => about(cost.is_ranged(), grouped(cost.instructions)),
    }
}

/// Marks a figure that is made from ranges.
pub fn about(is_ranged: bool, figure: String) -> String {
    if is_ranged {
        format!("≈{figure}")
    } else {
        figure
    }
}

/// `whole` is the sum of `part` and others. A share that is only a bound needs no mark if it holds
/// at both ends of the range, and nor does all of the whole.
pub fn percent(part: Bounded, whole: Bounded) -> String {
    let text = number::percent(part.count, whole.count);
    let ends = [
        (part.range.low, whole.range.high),
        (part.range.high, whole.range.low),
    ];
    let holds = |(part, whole)| number::percent(part, whole) == text;
    let is_sure = part == whole || (text.starts_with(['<', '>']) && ends.into_iter().all(holds));
    about(!whole.is_exact() && !part.is_zero() && !is_sure, text)
}

/// The share of a cost is marked if its own range or the others' can change its digits.
pub fn fine_percent(part: Cost, whole: Cost) -> String {
    let text = |part: u64, rest: u64| number::fine_percent(part, part.saturating_add(rest));
    let rest = whole.instructions.saturating_sub(part.instructions);
    let others = whole.margin.saturating_sub(part.margin);
    let ends = [rest.saturating_sub(others), rest.saturating_add(others)]
        .map(|it| text(part.instructions, it));
    about(
        part.is_ranged() || ends[0] != ends[1],
        number::fine_percent(part.instructions, whole.instructions),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flow::Interval;

    #[test]
    fn a_range_is_spelt_out_where_there_is_room() {
        let ranged = |count, low, high| Some(Bounded::new(count, Some(Interval { low, high })));
        let counts = [
            ranged(7, 7, 7),
            ranged(0, 0, 1_800),
            ranged(5, 5, u64::MAX),
            ranged(19_000_000, 19_000_000, 19_000_300),
        ];
        assert_eq!(
            counts.map(count),
            ["7", "0–1,800", "≥5", "19,000,000–19,000,300"]
        );
        assert_eq!(counts.map(brief), ["7", "0–1,800", "≥5", "≈19,000,000"]);
    }

    #[test]
    fn a_share_is_marked_if_it_may_be_off() {
        let ranged = |low, high| Bounded::new(low, Some(Interval { low, high }));
        let whole = ranged(1_000, 1_010);
        let parts = [ranged(500, 510), ranged(1, 11), ranged(1, 2), whole];
        assert_eq!(
            parts.map(|it| percent(it, whole)),
            ["≈50%", "≈<1%", "<1%", "100%"]
        );

        let cost = |instructions, margin| Cost {
            instructions,
            margin,
            is_partial: false,
        };
        assert_eq!(fine_percent(cost(500, 1), cost(1_000, 1)), "≈50.0%");
        assert_eq!(fine_percent(cost(500, 0), cost(1_000, 100)), "≈50.0%");
        assert_eq!(fine_percent(cost(500_000, 0), cost(1_000_000, 1)), "50.0%");
    }
}

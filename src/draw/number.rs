//! Numbers as people read them.

use crate::analysis::Cost;

pub use crate::digits::{grouped, total};

/// As [`grouped`], or `unknown`.
pub fn count(count: Option<u64>) -> String {
    count.map_or_else(|| "unknown".to_owned(), grouped)
}

/// `3 blocks`, `1 block`.
pub fn plural(number: usize, noun: &str) -> String {
    counted(number as u64, noun)
}

/// The same for a count, which may not fit a `usize` on the page.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// Three digits at most: `0.042`, `7.5`, `312`, `1.23M`.
pub fn compact(mut value: f64) -> String {
    let mut unit = "";
    for larger in ["k", "M", "G", "T", "P", "E"] {
        if value.abs() >= 999.5 {
            (value, unit) = (value / 1000.0, larger);
        }
    }
    let text = match value.abs() {
        99.95.. => return format!("{value:.0}{unit}"),
        9.995.. => format!("{value:.1}"),
        0.1.. | 0.0 => format!("{value:.2}"),
        0.001.. => format!("{value:.3}"),
        _ => return format!("{value:.0e}"),
    };
    let trimmed = text.trim_end_matches('0').trim_end_matches('.');
    format!("{trimmed}{unit}")
}

/// A whole percentage that says 0% only for none and 100% only for all.
pub fn percent(part: u64, whole: u64) -> String {
    match 100.0 * share(part, whole) {
        _ if whole == 0 => "–".to_owned(),
        ..0.5 if part > 0 => "<1%".to_owned(),
        99.5.. if part < whole => ">99%".to_owned(),
        percent => format!("{:.0}%", percent.round()),
    }
}

/// A percentage with one decimal, which says 0.0% only for none.
pub fn fine_percent(part: u64, whole: u64) -> String {
    match 100.0 * share(part, whole) {
        ..0.05 if part > 0 => "<0.1%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

pub fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// `≥` marks a cost of which a part is unknown, and `±` says how far ranges can put it off.
pub fn cost(cost: Cost) -> String {
    let least = cost.instructions.saturating_sub(cost.margin);
    match cost {
        Cost::UNKNOWN => count(None),
        _ if cost.is_partial => format!("≥{}", grouped(least)),
        _ if cost.is_ranged() => {
            format!("{} ±{}", grouped(cost.instructions), grouped(cost.margin))
        }
        _ => grouped(cost.instructions),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_hides_a_rare_outcome() {
        let shown = [0, 1, 380, 999, 1000].map(|part| percent(part, 1000));
        assert_eq!(shown, ["0%", "<1%", "38%", ">99%", "100%"]);
    }

    #[test]
    fn compact_numbers_have_three_digits() {
        let numbers = [0.0, 0.042, 7.5, 10.0, 300.0, 999.7, -1_234_567.0];
        let expected = ["0", "0.042", "7.5", "10", "300", "1k", "-1.23M"];
        assert_eq!(numbers.map(compact), expected);
        assert_eq!(grouped(u64::MAX), "18,446,744,073,709,551,615");
    }
}

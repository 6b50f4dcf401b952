//! Figures that come from samples, as people read them.

use super::number::{percent, share};
use super::ranged::about;
use crate::analysis::sampling_error::share_interval;

/// A share that chance can put further off than this is marked.
const CLOSE: f64 = 0.05;

pub const UNSURE: &str = "≈ rests on few samples";

/// What a profile's figures are called.
pub fn unit(is_sampled: bool) -> &'static str {
    if is_sampled { "samples" } else { "counts" }
}

/// `entries`, or `sampled entries`.
pub fn qualified(is_sampled: bool, noun: &str) -> String {
    format!("{}{noun}", if is_sampled { "sampled " } else { "" })
}

/// What a count of zero means.
pub fn zero(is_sampled: bool) -> &'static str {
    if is_sampled {
        "no samples"
    } else {
        "never ran"
    }
}

/// `62%` or `≈62%`, where there is no room for more.
pub fn marked_share(part: u64, whole: u64) -> String {
    let is_far = |end: &f64| (end - share(part, whole)).abs() > CLOSE;
    about(
        whole > 0 && share_interval(part, whole).iter().any(is_far),
        percent(part, whole),
    )
}

/// `62% (55–69%)`, unless chance cannot change its digits.
pub fn share_with_interval(part: u64, whole: u64) -> String {
    let [low, high] = share_interval(part, whole).map(|it| (100.0 * it).round());
    match percent(part, whole) {
        text if whole == 0 || low == high => text,
        text => format!("{text} ({low}–{high}%)"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_shows_its_uncertainty_until_that_is_too_small_to_see() {
        assert_eq!(share_with_interval(1600, 3200), "50% (40–60%)");
        assert_eq!(share_with_interval(16_000_000, 32_000_000), "50%");
        assert_eq!(
            [marked_share(1600, 3200), marked_share(16_000, 32_000)],
            ["≈50%", "50%"]
        );
    }
}

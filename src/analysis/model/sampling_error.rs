//! How far chance can put samples off.
//!
//! One interrupt records up to 32 taken branches. In a loop, they may all be the same one, going the
//! same way for the same reason. So `n` samples are taken to be `n / 32` independent draws.

const RECORDS_PER_DRAW: f64 = 32.0;
/// In standard errors, for 95% confidence.
const CONFIDENT: f64 = 1.96;
/// The same for a finding that is picked from thousands of branches and contexts.
const SIGNIFICANT: f64 = 3.0;

/// Fewer samples than this cannot show anything, however they fall.
pub(crate) const LEAST_TELLING: u64 = (SIGNIFICANT * SIGNIFICANT * RECORDS_PER_DRAW) as u64;

/// How far off an amount can be that is in proportion to so many samples.
pub fn margin(amount: u64, samples: u64) -> u64 {
    (amount as f64 * CONFIDENT * (RECORDS_PER_DRAW / samples.max(1) as f64).sqrt()).ceil() as u64
}

/// Wilson's interval for the true share, from 0 to 1.
pub fn share_interval(part: u64, whole: u64) -> [f64; 2] {
    let (draws, share) = (
        whole.max(1) as f64 / RECORDS_PER_DRAW,
        part.min(whole) as f64 / whole.max(1) as f64,
    );
    let doubt = CONFIDENT * CONFIDENT / draws;
    let reach = (doubt * (share * (1.0 - share) + doubt / 4.0)).sqrt();
    [-reach, reach].map(|it| ((share + doubt / 2.0 + it) / (1.0 + doubt)).clamp(0.0, 1.0))
}

/// Whether one arm's lead over another is more than chance gives.
pub fn is_clear_lead(more: u64, fewer: u64) -> bool {
    let (lead, both) = (more as f64 - fewer as f64, more as f64 + fewer as f64);
    lead > SIGNIFICANT * (RECORDS_PER_DRAW * both).sqrt()
}

/// Whether some arm's shares of two lists of samples have intervals that do not meet.
pub fn differ_clearly(a: &[u64], b: &[u64]) -> bool {
    let wholes = [a, b].map(crate::digits::total);
    a.iter().zip(b).any(|(&a, &b)| {
        let [a, b] = [share_interval(a, wholes[0]), share_interval(b, wholes[1])];
        a[1] < b[0] || b[1] < a[0]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_is_wilsons_for_a_thirty_second_of_the_samples() {
        // The textbook interval for 50 of 100.
        let [low, high] = share_interval(50 * 32, 100 * 32);
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
        // One interrupt says next to nothing.
        assert!(share_interval(32, 32)[0] < 0.21);
    }

    #[test]
    fn a_few_interrupts_in_one_loop_are_no_finding() {
        assert!(!is_clear_lead(LEAST_TELLING, 0) && is_clear_lead(LEAST_TELLING + 1, 0));
        assert!(!is_clear_lead(5_500, 4_500) && is_clear_lead(55_000, 45_000));
    }
}

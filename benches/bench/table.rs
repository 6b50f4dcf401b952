//! The results, as Markdown.

use std::process::ExitCode;
use std::time::Duration;

pub struct Line {
    pub work: String,
    pub target: String,
    pub measured: String,
    pub holds: bool,
}

impl Line {
    /// Ours must be `factor` times as fast as the peer's.
    pub fn race(work: String, peer: &str, factor: f64, [ours, theirs]: [Duration; 2]) -> Self {
        let ratio = theirs.div_duration_f64(ours);
        Self {
            work,
            target: format!("{factor}× as fast as `{peer}`"),
            measured: format!("{ratio:.1}×: {} against {}", time(ours), time(theirs)),
            holds: ratio >= factor,
        }
    }

    /// The larger input may take `factor` times as long as the smaller.
    pub fn growth(work: String, factor: f64, [small, large]: [Duration; 2]) -> Self {
        let ratio = large.div_duration_f64(small);
        Self {
            work,
            target: format!("under {factor}× the time of a tenth the size"),
            measured: format!("{ratio:.2}×: {} against {}", time(large), time(small)),
            holds: ratio < factor,
        }
    }

    pub fn with_floor(mut self, floor: Duration) -> Self {
        self.measured += &format!("; floor {}", time(floor));
        self
    }

    pub fn within(work: String, limit: Duration, taken: Duration) -> Self {
        Self {
            work,
            target: format!("under {limit:?}"),
            measured: time(taken),
            holds: taken < limit,
        }
    }
}

/// Prints each line as it comes, and fails if any misses its target.
pub fn print(lines: impl Iterator<Item = Line>) -> ExitCode {
    println!("| Work | Target | Measured | Holds |\n|---|---|---|---|");
    let mut status = ExitCode::SUCCESS;
    for line in lines {
        let verdict = if line.holds { "yes" } else { "**no**" };
        println!(
            "| {} | {} | {} | {verdict} |",
            line.work, line.target, line.measured
        );
        if !line.holds {
            status = ExitCode::FAILURE;
        }
    }
    status
}

pub fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds @ 0.01.. => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{:.2} ms", seconds * 1e3),
    }
}

pub fn memory(bytes: u64) -> String {
    format!("{} MiB", bytes >> 20)
}

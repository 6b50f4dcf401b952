//! The engine on 10 million contexts and 500 MB of IR, and on a tenth of that.

use std::time::Duration;

use crate::generate;
use crate::measure::{median, peak_memory};
use crate::table::{Line, memory};
use crate::viewer::Visit;

const WORK: &str = "Engine: 10 million contexts and 500 MB of IR";
const MOST_GROWTH: f64 = 12.0;
const RUNS: usize = 5;

pub fn lines() -> Vec<Line> {
    let folder = tempfile::tempdir().unwrap();
    let inputs =
        [0.1, 1.0].map(|scale| generate::write(&folder.path().join(scale.to_string()), scale));
    let round = |_| inputs.each_ref().map(|files| Visit::measure(files));
    let rounds: Vec<_> = (0..RUNS).map(round).collect();
    let times = |step: fn(&Visit) -> Duration| {
        [0, 1].map(|size| median(rounds.iter().map(|round| step(&round[size]))))
    };
    let [small, large] = inputs.map(|files| peak_memory(&Visit::command(&files)));
    let growth = large as f64 / small as f64;
    let later_view = |what: &str, step| {
        Line::within(
            format!("{WORK}, then {what}"),
            Duration::from_millis(100),
            times(step)[1],
        )
    };
    vec![
        Line::growth(
            format!("{WORK} to a heat map"),
            MOST_GROWTH,
            times(Visit::to_heat_map),
        ),
        Line {
            work: format!("{WORK}, peak memory"),
            target: format!("under 2 GiB, and {MOST_GROWTH}× that of a tenth the size"),
            measured: format!("{growth:.1}×: {} against {}", memory(large), memory(small)),
            holds: large < 2 << 30 && growth <= MOST_GROWTH,
        },
        later_view("another function", |visit| visit.other_function),
        later_view("a context", |visit| visit.context),
    ]
}

//! Colours a graph by what LLVM believes over what ran.

use super::number::compact;
use super::ranged::about;
use super::{Legend, NodePaint, Paint, Shade};

/// A ratio of this or more, either way, gets the strongest colour.
const EXTENT: f64 = 4.0;

/// LLVM's count of an instruction, and the run's.
#[derive(Debug, Clone, Copy)]
pub struct Ratio {
    pub believed: u64,
    pub ran: u64,
    pub is_approximate: bool,
}

impl Ratio {
    /// `0.67×`, `≈2×`.
    pub fn text(self) -> String {
        match (self.believed, self.ran) {
            (0, 0) => "1×".to_owned(),
            (_, 0) => "ran 0".to_owned(),
            (believed, ran) => about(
                self.is_approximate,
                compact(believed as f64 / ran as f64) + "×",
            ),
        }
    }

    /// One run more on each side keeps a single run from filling the scale.
    fn shade(self) -> Shade {
        let ratio = (self.believed as f64 + 1.0) / (self.ran as f64 + 1.0);
        Shade::Shift(ratio.log(EXTENT).clamp(-1.0, 1.0))
    }
}

impl NodePaint {
    pub fn show_ratio(&mut self, ratio: Option<Ratio>) {
        self.rows.iter_mut().for_each(|it| it.shade = Shade::Plain);
        match ratio.filter(|it| it.believed > 0 || it.ran > 0) {
            Some(ratio) => {
                let own = compact(self.count.unwrap_or(0) as f64);
                (self.shade, self.text) = (ratio.shade(), format!("{own} · {}", ratio.text()));
            }
            None if self.shade == Shade::Zero => {}
            None => self.shade = Shade::Plain,
        }
    }
}

impl Paint {
    pub fn show_ratio_legend(&mut self) {
        self.legend = Some(Legend::diverging(
            "Believed over ran",
            ["¼×", "1×", "4×"].map(String::from),
        ));
    }
}

//! Colour scales. All are ordered by lightness, so they read without telling red from green.

use colorous::Color;
use serde::{Deserialize, Serialize};

use super::number::compact;

/// Counts this many times below the largest all get the coldest colour. A wider range would leave
/// too few colours for the blocks that matter.
const HEAT_RANGE: f64 = 1e4;
const SHIFT_RANGE: f64 = 30.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    pub fn pick<T>(self, light: T, dark: T) -> T {
        match self {
            Self::Light => light,
            Self::Dark => dark,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Shade {
    /// There are no counts to show.
    #[default]
    Plain,
    Unknown,
    Zero,
    /// From 0 for the coldest to 1 for the hottest.
    Heat(f64),
    /// From -1 for the largest fall to 1 for the largest rise.
    Shift(f64),
}

/// As `#rrggbb`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Colours {
    pub fill: String,
    pub text: &'static str,
}

impl Shade {
    pub fn colours(self, theme: Theme) -> Colours {
        let rgb = |[r, g, b]: [u8; 3]| Color { r, g, b };
        let fill = match (self, theme) {
            (Self::Heat(heat), Theme::Light) => {
                colorous::YELLOW_ORANGE_RED.eval_continuous(0.02 + 0.88 * heat * heat.sqrt())
            }
            (Self::Heat(heat), Theme::Dark) => {
                colorous::INFERNO.eval_continuous(0.16 + 0.74 * heat)
            }
            (Self::Shift(shift), Theme::Light) => {
                // Its pale middle alone: further out, neither dark text nor white reads well.
                colorous::RED_BLUE.eval_continuous(0.5 - 0.28 * shift)
            }
            (Self::Shift(shift), Theme::Dark) => {
                let end = if shift < 0.0 {
                    [84, 170, 255]
                } else {
                    [255, 138, 92]
                };
                let mix = |(from, to): (u8, u8)| {
                    (f64::from(from) + (f64::from(to) - f64::from(from)) * shift.abs()) as u8
                };
                rgb([(46, end[0]), (50, end[1]), (58, end[2])].map(mix))
            }
            (Self::Unknown, _) => rgb(theme.pick([221, 225, 232], [58, 63, 73])),
            _ => rgb(theme.pick([255, 255, 255], [26, 29, 35])),
        };
        let [r, g, b] = fill
            .as_array()
            .map(|part| (f64::from(part) / 255.0).powf(2.2));
        let text = match self {
            Self::Zero => theme.pick("#6b7380", "#8b93a1"),
            _ if 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.2 => "#14161a",
            _ => "#ffffff",
        };
        let fill = format!("#{fill:x}");
        Colours { fill, text }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Legend {
    pub title: String,
    /// Evenly spaced along the scale.
    pub shades: Vec<Shade>,
    /// For the scale's start, middle and end.
    pub labels: [String; 3],
}

impl Legend {
    pub(super) fn diverging(title: &str, labels: [String; 3]) -> Self {
        let shade = |position| Shade::Shift(2.0 * position - 1.0);
        Self {
            title: title.to_owned(),
            shades: legend_positions().map(shade).collect(),
            labels,
        }
    }
}

const LEGEND_STEPS: u8 = 24;

fn legend_positions() -> impl Iterator<Item = f64> {
    (0..=LEGEND_STEPS).map(|step| f64::from(step) / f64::from(LEGEND_STEPS))
}

/// Logarithmic, over the values that are above zero.
pub struct HeatScale {
    low: f64,
    high: f64,
    is_clamped: bool,
}

impl HeatScale {
    pub fn new(values: impl Iterator<Item = u64> + Clone) -> Self {
        let high = values.clone().max().unwrap_or(0).max(1) as f64;
        let least = values.filter(|&value| value > 0).min().unwrap_or(1) as f64;
        Self {
            low: least.max(high / HEAT_RANGE).min((high / 10.0).max(1.0)),
            high,
            is_clamped: least < high / HEAT_RANGE,
        }
    }

    pub fn shade(&self, value: Option<u64>) -> Shade {
        match value {
            None => Shade::Unknown,
            Some(0) => Shade::Zero,
            Some(_) if self.low == self.high => Shade::Heat(0.0),
            Some(value) => {
                let heat = (value as f64 / self.low).ln() / (self.high / self.low).ln();
                Shade::Heat(heat.clamp(0.0, 1.0))
            }
        }
    }

    pub fn legend(&self, title: &str) -> Legend {
        let at_most = if self.is_clamped { "≤" } else { "" };
        let middle = (self.low * self.high).sqrt();
        let [low, middle, high] = [self.low, middle, self.high].map(|value| compact(value.round()));
        Legend {
            title: title.to_owned(),
            shades: legend_positions().map(Shade::Heat).collect(),
            labels: [format!("{at_most}{low}"), middle, high],
        }
    }
}

/// Symmetric about zero, and logarithmic away from it.
pub struct ShiftScale {
    extent: f64,
}

impl ShiftScale {
    pub fn new(shifts: impl Iterator<Item = f64>) -> Self {
        // The floor keeps a difference too small to matter from filling the scale.
        let extent = shifts.map(f64::abs).fold(0.05, f64::max);
        Self { extent }
    }

    pub fn shade(&self, shift: f64) -> Shade {
        let size = (SHIFT_RANGE * shift.abs() / self.extent).ln_1p() / SHIFT_RANGE.ln_1p();
        Shade::Shift(size.copysign(shift))
    }

    pub fn legend(&self, title: &str) -> Legend {
        let extent = compact(self.extent);
        Legend::diverging(
            title,
            [format!("−{extent}"), "0".to_owned(), format!("+{extent}")],
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heat_is_logarithmic_and_zero_is_not_on_the_scale() {
        let scale = HeatScale::new([0, 1, 10, 100].into_iter());
        let shades = [None, Some(0), Some(1), Some(10), Some(100)].map(|value| scale.shade(value));
        let heats = [0.0, 0.5, 1.0].map(Shade::Heat);
        assert_eq!(shades[..2], [Shade::Unknown, Shade::Zero]);
        assert_eq!(shades[2..], heats);
    }
}

//! How large a picture is as a PNG.

/// Enough to fill the width of a 4K slide.
const WIDTH: f64 = 3840.0;
const SCALES: [f64; 2] = [2.0, 4.0];
/// What the common browsers allow a canvas.
const LONGEST_SIDE: f64 = 16_000.0;
const MOST_PIXELS: f64 = 64e6;

/// Pixels for each unit of an SVG file of this size.
pub fn pixel_scale(width: f64, height: f64) -> f64 {
    ((WIDTH / width).clamp(SCALES[0], SCALES[1]))
        .min(LONGEST_SIDE / width.max(height))
        .min((MOST_PIXELS / (width * height)).sqrt())
}

//! A laid-out graph and its heat, and the pictures made from them.
//!
//! A [`Figure`] is the geometry, which depends on the whole run alone. A [`Paint`] colours it for
//! one set of counts, so choosing another context never moves a block.

mod colour;
mod dot;
mod figure;
pub mod number;
mod paint;
mod svg;

pub use colour::{Colours, HeatScale, Legend, Shade, Theme};
pub use dot::dot;
pub use figure::{BlockText, Diagram, Figure, Link, Node};
pub use paint::{EdgePaint, Metric, NodePaint, Paint};
pub use svg::svg;

/// The text if it has at most `limit` characters, and else its start and its end.
pub fn clip(text: &str, limit: usize) -> String {
    let length = text.chars().count();
    if length <= limit {
        return text.to_owned();
    }
    let head = limit / 3;
    let tail = text.chars().skip(length + head + 1 - limit.max(1));
    text.chars().take(head).chain(['…']).chain(tail).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn clipping_keeps_the_line_number() {
        assert_eq!(super::clip("a_long_header.h:1378", 12), "a_lo….h:1378");
        assert_eq!(super::clip("a.c:7", 5), "a.c:7");
    }
}

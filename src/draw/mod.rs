//! A laid-out graph and its heat, and the pictures made from them.
//!
//! A [`Figure`] is the geometry, which depends on the whole run alone. A [`Paint`] colours it for
//! one set of counts, so choosing another context never moves a block.

mod colour;
mod comparison;
mod counters;
mod dot;
mod figure;
mod graph_svg;
mod node;
pub mod number;
mod paint;
mod phrase;
mod pixels;
pub mod ranged;
mod ratios;
pub mod sampled;
pub mod sheet;
mod trips;

pub use colour::{Colours, HeatScale, Legend, Shade, ShiftScale, Theme};
pub use counters::Stroke;
pub use dot::dot;
pub use figure::{CallBox, Diagram, Figure, Link, Sketch};
pub use graph_svg::graph_svg;
pub use node::{Action, ArmRow, Control, Detail, Face, Fold, Inscription, Kind, Node};
pub use paint::{EdgePaint, Metric, NodePaint, Paint, branch_share};
pub use phrase::Phrase;
pub use pixels::pixel_scale;
pub use ratios::Ratio;
pub use sheet::TILDE;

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

/// A function's name in at most `limit` characters. It gives up its arguments, then its scopes,
/// then its middle.
pub fn abridge(name: &str, limit: usize) -> String {
    let mut depth = 0usize;
    let is_outside_brackets = |&character: &char| {
        let opened = depth + usize::from("<(".contains(character));
        depth = opened.saturating_sub(usize::from(">)".contains(character)));
        opened == 0
    };
    let bare: String = name.chars().filter(is_outside_brackets).collect();
    let bare = if bare.contains("operator") || bare.trim().is_empty() {
        name
    } else {
        bare.trim()
    };
    let last = bare.rsplit("::").next().unwrap_or(bare);
    let fits = |text: &&str| text.chars().count() <= limit;
    if let Some(text) = [name, bare, last].into_iter().find(fits) {
        return text.to_owned();
    }
    // Names with one prefix differ at their ends, but a name is known by its start.
    let end = last
        .chars()
        .skip(last.chars().count() - limit.saturating_sub(1) / 3);
    last.chars()
        .take(limit.saturating_sub(1) - limit.saturating_sub(1) / 3)
        .chain(['…'])
        .chain(end)
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn clipping_keeps_the_line_number() {
        assert_eq!(super::clip("a_long_header.h:1378", 12), "a_lo….h:1378");
        assert_eq!(super::clip("a.c:7", 5), "a.c:7");
    }

    #[test]
    fn a_name_gives_up_its_least_telling_parts_first() {
        let abridged = [30, 12, 6, 4].map(|limit| super::abridge("vec<a<b>>::insert(int)", limit));
        assert_eq!(
            abridged,
            ["vec<a<b>>::insert(int)", "vec::insert", "insert", "in…t"]
        );
    }
}

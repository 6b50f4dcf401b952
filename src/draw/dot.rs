//! A painted figure in Graphviz's language. Graphviz lays it out afresh.

use itertools::{Itertools, chain};

use super::phrase::Phrase;
use super::{Figure, Paint, Theme};

pub fn dot(title: &str, figure: &Figure, paint: &Paint) -> String {
    let title = quoted(&[title]);
    let mut lines = vec![
        format!("digraph {title} {{"),
        format!("  label={title}; labelloc=t; fontname=Helvetica;"),
        "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica];".to_owned(),
        "  edge [fontname=Helvetica];".to_owned(),
    ];
    for (index, (node, paint)) in figure.nodes.iter().zip(&paint.nodes).enumerate() {
        let colours = paint.shade.colours(Theme::Light);
        let rows = node
            .rows
            .iter()
            .zip(&paint.rows)
            .map(|(row, it)| format!("{} {} {}", row.name, it.text, it.cost));
        let (lines_of_code, Phrase { place, note, .. }) =
            (node.lines.iter().map(Phrase::text), node.phrase());
        let texts = chain!(
            [node.arm.clone()],
            lines_of_code,
            [place, note, &paint.text].map(String::clone),
            rows
        )
        .collect_vec();
        let label = quoted(&Vec::from_iter(texts.iter().map(String::as_str)));
        lines.push(format!(
            "  n{index} [label={label}, tooltip={}, fillcolor=\"{}\", fontcolor=\"{}\"];",
            quoted(&[&node.label]),
            colours.fill,
            colours.text
        ));
    }
    for (link, paint) in figure.links.iter().zip(&paint.links) {
        let style = if paint.is_cold { "dashed" } else { "solid" };
        lines.push(format!(
            "  n{} -> n{} [label={}, penwidth={:.1}, style={style}];",
            link.from,
            link.to,
            quoted(&[&paint.label]),
            paint.width
        ));
    }
    lines.join("\n") + "\n}\n"
}

/// Graphviz expands both backslash escapes and HTML entities in a label.
fn quoted(lines: &[&str]) -> String {
    let escape = |line: &&str| {
        let printable = line.replace(char::is_control, "\u{fffd}");
        (printable.replace('\\', "\\\\").replace('"', "\\\"")).replace('&', "&amp;")
    };
    let mut lines = lines.iter().filter(|line| !line.is_empty()).map(escape);
    format!("\"{}\"", lines.join("\\n"))
}

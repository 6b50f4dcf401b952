//! A painted figure as an SVG file that stands alone.

use std::fmt::{self, Write};

use super::clip;
use super::colour::{Legend, Shade, Theme};
use super::figure::{Figure, Node};
use super::paint::{NodePaint, Paint};
use crate::layout::Rect;

const HEADER_HEIGHT: i32 = 84;
const LEAST_WIDTH: i32 = 520;
const STYLE: &str = "text{font:12px system-ui,sans-serif;fill:#14161a}\
    .small{font-size:10px}.strong{font-weight:600}\
    .loop{fill:#3b5b8c;fill-opacity:.05;stroke:#c9d1de}\
    .edge{fill:none;stroke:#667085;stroke-linejoin:round}.head{fill:#667085}\
    .cold{opacity:.45;stroke-dasharray:3 3}.block{stroke:#14161a;stroke-opacity:.3}";

/// Text that stays text inside an element or a quoted attribute.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' | '>' | '&' | '"' | '\'' => write!(out, "&#{};", u32::from(character)),
            // XML has no way to spell these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => out.write_char(char::REPLACEMENT_CHARACTER),
            _ => out.write_char(character),
        })
    }
}

pub fn svg(title: &str, figure: &Figure, paint: &Paint) -> String {
    let mut out = String::new();
    // Writing to a `String` cannot fail.
    let _ = write_svg(&mut out, title, figure, paint);
    out
}

fn write_svg(out: &mut String, title: &str, figure: &Figure, paint: &Paint) -> fmt::Result {
    let width = figure.size.width.max(LEAST_WIDTH);
    let height = figure.size.height + HEADER_HEIGHT;
    let heading = clip(title, width as usize / 8);
    let (title, heading) = (Escaped(title), Escaped(&heading));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{title}</title><style>{STYLE}</style><rect width="100%" height="100%" fill="white"/>
<text x="16" y="24" class="strong">{heading}</text>"#
    )?;
    if let Some(legend) = &paint.legend {
        write_legend(out, legend)?;
    }
    let left = (width - figure.size.width) / 2;
    writeln!(out, r#"<g transform="translate({left} {HEADER_HEIGHT})">"#)?;
    for (rect, caption) in figure.loops.iter().zip(&paint.loops) {
        let (x, y) = (rect.x + 6, rect.y + 13);
        writeln!(
            out,
            r#"<rect {} class="loop"/><text x="{x}" y="{y}" class="small">{caption}</text>"#,
            bounds(*rect)
        )?;
    }
    for (link, paint) in figure.links.iter().zip(&paint.links) {
        let class = if paint.is_cold { "cold" } else { "taken" };
        let (line, head) = (link.line(paint.width), link.arrowhead(paint.width));
        writeln!(
            out,
            r#"<g class="{class}"><path d="{line}" class="edge" stroke-width="{:.1}"/><path d="{head}" class="head"/></g>"#,
            paint.width
        )?;
        if !paint.label.is_empty() {
            let ((at, anchor), label) = (link.label_at(), Escaped(&paint.label));
            writeln!(
                out,
                r#"<text x="{}" y="{}" class="small" text-anchor="{anchor}">{label}</text>"#,
                at.x, at.y
            )?;
        }
    }
    for (node, paint) in figure.nodes.iter().zip(&paint.nodes) {
        write_node(out, node, paint)?;
    }
    writeln!(out, "</g></svg>")
}

fn bounds(rect: Rect) -> String {
    let Rect {
        x,
        y,
        width,
        height,
    } = rect;
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" rx="5""#)
}

fn write_node(out: &mut String, node: &Node, paint: &NodePaint) -> fmt::Result {
    let colours = paint.shade.colours(Theme::Light);
    let count = (paint.count).map_or("unknown".to_owned(), |count| count.to_string());
    let dashes = if paint.shade == Shade::Zero {
        "3 3"
    } else {
        "none"
    };
    write!(
        out,
        r#"<g data-block="{}" data-count="{count}"><rect {} class="block" fill="{}" stroke-dasharray="{dashes}"/>"#,
        node.blocks[0],
        bounds(node.rect),
        colours.fill
    )?;
    let Rect { x, y, width, .. } = node.rect;
    let (title, subtitle) = node.text.fitted(&paint.text);
    let mut texts = vec![(x + 9, y + 18, "", "start", &title)];
    if !node.is_stub() {
        texts.push((x + 9, y + 36, "strong", "start", &paint.text));
        texts.push((x + width - 9, y + 36, "small", "end", &subtitle));
    }
    for (x, y, class, anchor, text) in texts {
        write!(
            out,
            r#"<text x="{x}" y="{y}" class="{class}" text-anchor="{anchor}" style="fill:{}">{}</text>"#,
            colours.text,
            Escaped(text)
        )?;
    }
    writeln!(out, "</g>")
}

fn write_legend(out: &mut String, legend: &Legend) -> fmt::Result {
    const STEP: usize = 8;
    let title = &legend.title;
    writeln!(out, r#"<text x="16" y="44" class="small">{title}</text>"#)?;
    for (position, shade) in legend.shades.iter().enumerate() {
        let (x, fill) = (16 + position * STEP, shade.colours(Theme::Light).fill);
        write!(
            out,
            r#"<rect x="{x}" y="50" width="{STEP}" height="10" fill="{fill}"/>"#
        )?;
    }
    for ((label, anchor), half) in legend
        .labels
        .iter()
        .zip(["start", "middle", "end"])
        .zip(0..)
    {
        let x = 16 + half * legend.shades.len() * STEP / 2;
        writeln!(
            out,
            r#"<text x="{x}" y="73" class="small" text-anchor="{anchor}">{label}</text>"#
        )?;
    }
    Ok(())
}

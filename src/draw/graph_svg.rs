//! A painted figure as an SVG file, with its legend.

use super::node::{Detail, Face, Inscription, Node};
use super::sampled;
use super::sheet::{Escaped, MARGIN, Mark, Sheet, Svg};
use super::{EdgePaint, Figure, Legend, Link, NodePaint, Paint, Shade, Stroke, Theme};
use crate::flow::Interval;
use crate::ir::BlockId;
use crate::layout::Rect;

const CHANGED: &str = "#067a5b";
const LEAST_WIDTH: i32 = 560;
const RAMP_STEP: i32 = 8;

/// With a `window`, only what is inside that. The `selected` block is ringed.
pub fn graph_svg(
    title: &str,
    figure: &Figure,
    paint: &Paint,
    window: Option<Rect>,
    detail: Detail,
    selected: Option<BlockId>,
) -> Svg {
    let window = window.map_or(figure.bounds(), |window| window.within(figure.bounds()));
    let mut sheet = Sheet::new(title, window.width.max(LEAST_WIDTH));
    if let Some(legend) = &paint.legend {
        ramp(&mut sheet, legend);
    }
    key(&mut sheet, paint);
    let (x, y, width, height) = (window.x, window.y, window.width, window.height);
    let (left, top) = ((sheet.width - width) / 2, sheet.top + 8);
    sheet.markup(&format!(
        r#"<svg x="{left}" y="{top}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#
    ));
    let loops = figure.loops.iter().zip(&paint.loops);
    for (&rect, caption) in loops.filter(|(rect, _)| rect.overlaps(window)) {
        sheet.rect(rect, 5, "loop", "none");
        sheet.text([rect.x + 6, rect.y + 13], "small", caption);
    }
    let boxes = figure.boxes.iter().zip(&paint.boxes);
    for (call, cost) in boxes.filter(|it| it.0.rect.overlaps(window)) {
        sheet.rect(call.rect, 5, "inlined", "none");
        sheet.text(
            [call.rect.x + 6, call.rect.y + 13],
            "small strong",
            &call.caption(cost),
        );
    }
    let links = figure.links.iter().zip(&paint.links);
    let mut links = Vec::from_iter(links.filter(|(link, _)| link.crosses(window)));
    // Edges share lanes, and the one on top should be the one that matters.
    links.sort_by_key(|(_, paint)| (!paint.is_cold, paint.count));
    for (link, paint) in links {
        edge(&mut sheet, link, paint);
    }
    let nodes = figure.nodes.iter().zip(&paint.nodes);
    for (node, paint) in nodes.filter(|(node, _)| node.rect.overlaps(window)) {
        block(
            &mut sheet,
            node,
            paint,
            &node.face(paint, detail.max(Detail::Labels), window.x),
        );
    }
    if let Some(node) = selected.and_then(|block| figure.node_of(block)) {
        sheet.rect(figure.nodes[node].rect, 5, "selected", "none");
    }
    sheet.markup("</svg>");
    sheet.top = top + height;
    sheet.finish()
}

fn edge(sheet: &mut Sheet, link: &Link, paint: &EdgePaint) {
    let plain = if paint.is_cold { "cold" } else { "taken" };
    let class = paint.stroke.map_or(plain, Stroke::name);
    let (line, head) = (link.line(paint.width), link.arrowhead(paint.width));
    sheet.markup(&format!(
        r#"<g class="{class}"><path d="{line}" class="edge" stroke-width="{:.1}"/><path d="{head}" class="head"/></g>"#,
        paint.width
    ));
    if !paint.label.is_empty() {
        let (at, anchor) = link.label_at(paint.stroke.is_some());
        let class = match anchor {
            "end" => "small end",
            _ => "small",
        };
        sheet.text([at.x, at.y], class, &paint.label);
    }
}

fn block(sheet: &mut Sheet, node: &Node, paint: &NodePaint, face: &Face) {
    let colours = paint.shade.colours(Theme::Light);
    let count = (paint.count).map_or("unknown".to_owned(), |count| count.to_string());
    let range = paint
        .range
        .map_or_else(String::new, |Interval { low, high }| {
            format!(r#" data-low="{low}" data-high="{high}""#)
        });
    sheet.markup(&format!(
        r#"<g data-block="{}" data-count="{count}"{range}>"#,
        node.block
    ));
    let class = match paint.shade {
        Shade::Zero => "block zero",
        _ => "block",
    };
    let radius = if node.is_stub() { 12 } else { 5 };
    sheet.rect(node.rect, radius, class, &colours.fill);
    let Rect { x, y, width, .. } = node.rect;
    let placed = |it: Rect| Rect::new(x + it.x, y + it.y, it.width, it.height);
    let write = |sheet: &mut Sheet, texts: &[Inscription], ink: &str| {
        for Inscription { at, class, parts } in texts {
            let (x, y, [before, own, after]) = (
                at[0] + f64::from(x),
                at[1] + f64::from(y),
                parts.each_ref().map(|it| Escaped(it)),
            );
            sheet.markup(&format!(r#"<text x="{x}" y="{y}" class="{class}" style="fill:{ink}" xml:space="preserve">{before}<tspan class="strong">{own}</tspan>{after}</text>"#));
        }
    };
    write(sheet, &face.texts, colours.text);
    for control in &face.controls {
        let shade = control.row.map_or(paint.shade, |at| {
            paint.rows.get(at).map_or(Shade::Plain, |it| it.shade)
        });
        let (rect, colours) = (control.rect, shade.colours(Theme::Light));
        sheet.rect(placed(rect), 2, "block", &colours.fill);
        write(sheet, &control.texts, colours.text);
    }
    if !paint.tag.is_empty() {
        sheet.text([x + width / 2 - 8, y - 4], "small end", &paint.tag);
    }
    if paint.is_changed {
        sheet.rect(Rect::new(x - 7, y, 4, node.rect.height), 2, "", CHANGED);
    }
    if !paint.missed.is_empty() {
        let flag = node.flag(&paint.missed);
        sheet.rect(placed(flag), 3, "block", "#f7f8fa");
        sheet.text(
            [x + flag.x + flag.width / 2, y],
            "small middle",
            &paint.missed,
        );
    }
    if paint.range.is_some() {
        sheet.tilde([x + 3, y]);
    }
    if paint.loss > 0 {
        sheet.diamond([x + width - 3, y], 8);
    }
    sheet.markup("</g>");
}

fn ramp(sheet: &mut Sheet, legend: &Legend) {
    let (top, length) = (sheet.top, legend.shades.len() as i32 * RAMP_STEP);
    for (shade, step) in legend.shades.iter().zip(0..) {
        let start = step * RAMP_STEP;
        // Each overlaps the next, or a scaled picture would show the seams.
        let rect = Rect::new(MARGIN + start, top + 4, length - start, 11);
        sheet.rect(rect, 0, "", &shade.colours(Theme::Light).fill);
    }
    let title = format!("{}, on a log scale", legend.title);
    sheet.text([MARGIN + length + 10, top + 14], "", &title);
    let classes = ["small", "small middle", "small end"];
    for ((label, class), half) in legend.labels.iter().zip(classes).zip(0..) {
        sheet.text([MARGIN + half * length / 2, top + 27], class, label);
    }
    sheet.top += 32;
}

fn key(sheet: &mut Sheet, paint: &Paint) {
    let unknown = Mark::Fill(Shade::Unknown.colours(Theme::Light).fill);
    let range = "a range, as a call did not always return";
    let entries = [
        (
            paint.has(Shade::Zero),
            (Mark::Dashed, sampled::zero(paint.is_sampled)),
        ),
        (
            paint.has_unsure_shares(),
            (Mark::Fill("#fff".to_owned()), sampled::UNSURE),
        ),
        (paint.has(Shade::Unknown), (unknown, "unknown")),
        (paint.has_ranges(), (Mark::Tilde, range)),
        (
            paint.has_changes(),
            (Mark::Line(CHANGED.to_owned()), "changed by this pass"),
        ),
        (paint.has_loss(), (Mark::Diamond, "flips with its context")),
    ];
    let entries = entries.map(|(is_used, entry)| is_used.then_some(entry));
    let strokes = paint.strokes().map(|it| (Mark::Edge(it.name()), it.name()));
    sheet.key(entries.into_iter().flatten().chain(strokes));
}

//! The source pane and the IR pane.

use super::prelude::*;
use super::rows::Rows;
use crate::draw::Metric;
use crate::ir::{Lexer, Span, TokenKind};

const LINE_HEIGHT: f64 = 18.0;

pub fn source(subject: &Rc<Subject>, view: &View, theme: Theme, go: &Go) -> Html {
    let Some(source) = &subject.source else {
        return html! {
            <p class="empty">
                { "Source lines need IR with debug info. Compile with -gline-tables-only." }
            </p>
        };
    };
    let (shared, selected, go) = (Rc::clone(subject), view.block, go.clone());
    let line = Callback::from(move |at: usize| {
        let rows = shared.source.as_ref().map_or(&[][..], |it| &it.rows);
        let row = &rows[at];
        let position = row.blocks.iter().position(|&block| Some(block) == selected);
        // Each click goes on to the line's next block.
        let next = position.map_or(0, |position| (position + 1) % row.blocks.len());
        let follows_gap = at > 0 && rows[at - 1].number + 1 < row.number;
        let live = (!row.blocks.is_empty()).then_some("live");
        html! {
            <div
                class={classes!("line", follows_gap.then_some("after-gap"), live)}
                aria-current={position.is_some().to_string()}
                data-line={row.number.to_string()}
                onclick={row.blocks.get(next).map(|&block| go.to_block(block))}
            >
                <span
                    class="gutter"
                    style={(!row.count.is_empty()).then(|| shade_style(row.shade, theme))}
                >
                    { &row.count }
                </span>
                <span class={classes!("number", row.remarks.iter().any(|it| it.1).then_some("missed"))}>{ row.number }</span>
                { &row.text }
                <span class="outcomes">{ for row.remarks.iter().map(|(words, is_miss, all)| outcome(words, *is_miss, Some(all.clone()))) }</span>
            </div>
        }
    });
    html! {
        <>
            <p class="caption split">
                <span class="name" title={source.path.clone()}>{ &source.path }</span>
                if view.metric == Metric::Cost && source.differing.is_none() {
                    <span class="end">{ sampled::unit(subject.profile_kind.is_sampled()) }{ ", coloured by cost" }</span>
                }
            </p>
            if let Some(sides) = &subject.comparison {
                <p class="caption">{ "The counts are those of " }<b>{ "B" }</b>{ ", " }{ &sides.names[1] }{ "." }</p>
            }
            if !source.has_text && !subject.is_excerpt {
                <p class="note">
                    { "Drop this file, or its folder, on the page to see its text." }
                </p>
            }
            if let Some(name) = &source.differing {
                <p class="note differing">
                    { format!("{name} differs from the file that was compiled, so its lines get no counts. Add that version, or rebuild and run again.") }
                </p>
            }
            if source.is_unchecked {
                <p class="caption">
                    { "The IR has no checksum for this file, so it may not be the version that was compiled." }
                </p>
            }
            <Rows
                class="code lines"
                height={LINE_HEIGHT}
                key={format!("{} {}", subject.heading.key, source.has_text)}
                count={source.rows.len()}
                anchor={source.anchor}
                query={source.path.clone()}
                style={gutter(source.rows.iter().map(|row| &row.count))}
                row={line}
            />
        </>
    }
}

/// `near` is the block that the graph was on when the pane was opened.
pub fn ir(screen: &Screen, near: Option<BlockId>, theme: Theme, go: &Go) -> Html {
    let (Some((figure, paint)), Some(subject)) = (&screen.graph, &screen.subject) else {
        return html! { <p class="empty">{ "There is no IR for this function." }</p> };
    };
    let (listing, selected, go) = (Rc::clone(&screen.listing), screen.view.block, go.clone());
    let shown = selected
        .or(near)
        .or(Some(figure.nodes[paint.hottest.0].block));
    let anchor = listing.lines.iter().position(|line| line.block == shown);
    let anchor = anchor.unwrap_or(0);
    let style = gutter(paint.blocks.iter().map(|node| &node.text));
    let (count, paint) = (listing.lines.len(), Rc::clone(paint));
    let line = Callback::from(move |at: usize| {
        let line = &listing.lines[at];
        let paint = line
            .block
            .and_then(|block| paint.blocks.get(block.as_u32() as usize));
        let class = classes!(
            "line",
            line.block.map(|_| "live"),
            line.is_label.then_some("label"),
            (!line.is_work).then_some("aside")
        );
        html! {
            <div
                {class}
                aria-current={(selected.is_some() && line.block == selected).to_string()}
                onclick={line.block.map(|block| go.to_block(block))}
            >
                <span class="gutter" style={paint.map(|paint| shade_style(paint.shade, theme))}>
                    { for paint.filter(|_| line.is_label).map(|paint| paint.text.clone()) }
                </span>
                if line.is_work && !line.is_label {
                    { highlighted(&line.text) }
                } else {
                    { &line.text }
                }
            </div>
        }
    });
    let key = subject.heading.key.clone();
    html! { <Rows {key} class="code lines" height={LINE_HEIGHT} {count} {anchor} {style} row={line} /> }
}

/// Makes every line's gutter as wide as the longest count.
fn gutter<'a>(counts: impl Iterator<Item = &'a String>) -> String {
    let longest = counts.map(|it| it.chars().count()).max().unwrap_or(0);
    format!("--gutter:{longest}ch")
}

/// A line of IR with syntax colour.
pub fn highlighted(text: &str) -> Html {
    let (mut parts, mut shown, mut has_opcode) = (Vec::new(), 0, false);
    let starts_number = |c: char| c.is_ascii_digit() || c == '-';
    for token in Lexer::new(text, Span::new(0, text.len())) {
        let class = match token.kind {
            TokenKind::Local => "local",
            TokenKind::Global => "global",
            TokenKind::Metadata => "metadata",
            TokenKind::String => "literal",
            TokenKind::Word if token.text.starts_with(starts_number) => "literal",
            TokenKind::Word if !has_opcode => {
                has_opcode = token.text != "tail";
                "opcode"
            }
            _ => continue,
        };
        parts.push(html! {
            <>
                { &text[shown..token.start] }
                <span {class}>{ token.text }</span>
            </>
        });
        shown = token.end();
    }
    html! { <>{ for parts }{ &text[shown..] }</> }
}

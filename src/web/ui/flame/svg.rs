//! The flame graph as an SVG file, with its key.

use super::canvas::{Picture, ROW};
use crate::analysis::Cost;
use crate::draw::sheet::{Escaped, MARGIN, Mark, Sheet, Svg};
use crate::layout::Rect;
use crate::view::{Flame, Look};
use crate::web::ui::prelude::*;

const WIDTH: i32 = 1100;

pub fn svg(flame: &Rc<Flame>, view: &View) -> Svg {
    let looks = Rc::new(flame.looks(view));
    let picture = Picture {
        flame: flame.clone(),
        looks: looks.clone(),
        cursor: None,
        size: [f64::from(WIDTH - 2 * MARGIN), 0.0],
        scroll: 0.0,
        theme: Theme::Light,
    };
    let title = match flame.is_inverted {
        true => "Each function’s own cost, and its callers below it",
        false if flame.is_apportioned => "Functions by cost, with callees below their callers",
        false => "Contexts by cost, with callees below their callers",
    };
    let mut sheet = Sheet::new(title, WIDTH);
    sheet.text([MARGIN, sheet.top + 10], "muted", &measure(flame, view));
    sheet.top += 16;
    if let Some(left_out) = &flame.left_out {
        sheet.text([MARGIN, sheet.top + 10], "muted", &format!("{left_out}."));
        sheet.top += 16;
    }
    let first = |look: Look, is_known: bool| {
        let has_cost =
            |at: usize| look != Look::Plain || is_known == (flame.frames[at].cost != Cost::UNKNOWN);
        (0..looks.len()).find(|&at| looks[at] == look && has_cost(at))
    };
    let name = |frame: usize| &*flame.functions[flame.frames[frame].function][1];
    let entries = [
        first(Look::Chosen, true).map(|frame| (frame, "the chosen context")),
        first(Look::Found, true).map(|frame| (frame, "found by the search")),
        first(Look::Related, true).map(|frame| (frame, name(frame))),
        first(Look::Plain, false).map(|frame| {
            (
                frame,
                if flame.is_sampled {
                    "cost unknown: as wide as its samples"
                } else {
                    "cost unknown: as wide as its entries"
                },
            )
        }),
    ];
    let mark = |(frame, meaning)| (Mark::Fill(picture.tile(frame).fill.to_owned()), meaning);
    sheet.key(entries.into_iter().flatten().map(mark));
    let top = sheet.top + 8;
    for (index, frame) in flame.frames.iter().enumerate() {
        let tile = picture.tile(index);
        let x = MARGIN + tile.x as i32;
        let y = top + frame.depth as i32 * ROW as i32;
        let rect = Rect::new(x, y, tile.width.ceil() as i32, ROW as i32 - 1);
        let (name, cost) = (Escaped(name(index)), number::cost(frame.cost));
        sheet.markup(&format!("<g><title>{name}: {cost}</title>"));
        sheet.rect(rect, 0, "", tile.fill);
        if let Some(label) = &tile.label {
            sheet.coloured_text([x + 4, y + 13], "small", tile.ink, label);
        }
        sheet.markup("</g>");
        sheet.top = sheet.top.max(rect.bottom() + MARGIN);
    }
    sheet.finish()
}

fn measure(flame: &Flame, view: &View) -> String {
    let weighting = view.weighting;
    let mut text = match flame.is_sampled {
        true => "Width is IR instructions sampled.".to_owned(),
        false => format!("Width is IR instructions executed, in the {weighting} weighting."),
    };
    text.extend(
        flame
            .is_apportioned
            .then_some(" It is an estimate: a callee’s cost is apportioned by calls."),
    );
    text.extend(flame.is_folded.then_some(" Recursion is folded."));
    text.extend(view.flame_zoom.as_ref().map(|_| " Zoomed to one context."));
    if let Some(outside) = flame.outside_share() {
        text.push_str(&format!(" Outside any context, and not shown: {outside}."));
    }
    text
}

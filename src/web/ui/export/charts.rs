//! The charts that are on screen, as SVG files with their names and keys.

use super::Picture;
use crate::draw::sheet::{MARGIN, Mark, Sheet, Svg};
use crate::draw::{abridge, clip};
use crate::profile::Weighting;
use crate::view::{Bias, Breakdown, CallSite, GroupRow, Label, Mix};
use crate::web::ui::chart::{self, AXIS_HEIGHT, Kind};
use crate::web::ui::contexts::{Contest, amount, amounts_title};
use crate::web::ui::prelude::*;

const WIDTH: i32 = 680;
const ROW: u32 = 40;
const LONGEST_NAME: usize = 62;
const LONGEST_FOOTNOTE: usize = 100;

struct Table {
    title: String,
    kind: Kind,
    /// What each part of a bar stands for.
    key: Vec<String>,
    rows: Vec<Row>,
    footnote: Option<String>,
}

struct Row {
    name: String,
    value: String,
    bar: Vec<u64>,
}

pub(super) fn pictures(subject: &Subject, weighting: Weighting) -> Vec<Picture> {
    let weighting =
        (weighting != Weighting::Observed).then(|| format!("in the {weighting} weighting"));
    let caveats = weighting.iter().chain(&subject.heading.notes);
    let caveats: Vec<String> = caveats.map(|caveat| sentence(caveat)).collect();
    let function = &subject.heading.name;
    let mut pictures = Vec::new();
    let mut add = |name: &str, suffix, table: Table| {
        let caveats = caveats.clone();
        pictures.push(Picture::new(name, suffix, move || table.svg(&caveats)));
    };
    if let Some(breakdown) = &subject.breakdown {
        if let Some(bias) = &breakdown.bias {
            let table = branch(function, bias, breakdown);
            add("Chart of the branch", "-branch", table);
        }
        add("Chart of the cost", "-cost", costs(function, breakdown));
    }
    for site in subject.calls.iter().filter(|site| !site.mixes.is_empty()) {
        let name = format!("Chart of the call at {}", clip(&site.place, 16));
        add(&name, "-targets", targets(function, site));
    }
    pictures
}

fn name(label: &Label, is_flat: bool) -> String {
    let name = if is_flat { "flat" } else { &label.name };
    let at = |place: &String| format!(", at {}", abridge(place, LONGEST_NAME / 2));
    let place = label.place().map(at).unwrap_or_default();
    clip(name, LONGEST_NAME.saturating_sub(place.chars().count())) + &place
}

fn branch(function: &str, bias: &Bias, breakdown: &Breakdown) -> Table {
    let Contest { rows, footnote, .. } = Contest::new(bias, breakdown);
    let arm = clip(&bias.arms[0], 16);
    let row = |group: &GroupRow| Row {
        name: name(&group.label, group.context.is_none()),
        value: format!("{arm}: {} of {}", group.bias(), group.runs()),
        bar: group.arms.clone(),
    };
    Table {
        title: format!("{function} (the branch at {})", bias.title),
        kind: Kind::Shares,
        key: bias.arms.clone(),
        rows: rows.into_iter().map(row).collect(),
        footnote,
    }
}

fn costs(function: &str, breakdown: &Breakdown) -> Table {
    let whole = breakdown.whole.cost.instructions;
    let row = |group: &GroupRow| Row {
        name: name(&group.label, false),
        value: match whole {
            0 => grouped(group.entries),
            _ => format!("{} · {}", number::cost(group.cost), breakdown.share(group)),
        },
        bar: amount(group, breakdown),
    };
    let key = match whole {
        _ if breakdown.whole.is_sampled => amounts_title(breakdown),
        0 => "Entries",
        _ => "IR instructions executed",
    };
    let groups = breakdown.groups.iter().chain(&breakdown.rest);
    Table {
        title: format!("{function} (by context)"),
        kind: Kind::Amounts,
        key: vec![key.to_owned()],
        rows: groups.map(row).collect(),
        footnote: None,
    }
}

fn targets(function: &str, site: &CallSite) -> Table {
    let row = |mix: &Mix| Row {
        name: name(&mix.label, mix.context.is_none()),
        value: format!("{} calls", grouped(total(&mix.calls))),
        bar: mix.calls.clone(),
    };
    Table {
        title: format!("{function} (the call at {})", site.place),
        kind: Kind::Shares,
        key: Vec::from_iter(site.targets.iter().map(|it| it.label().to_owned())),
        rows: site.mixes.iter().map(row).collect(),
        footnote: None,
    }
}

impl Table {
    fn svg(&self, caveats: &[String]) -> Svg {
        let mut sheet = Sheet::new(&self.title, WIDTH);
        let key = self.key.iter().enumerate();
        let flat = (self.kind == Kind::Shares).then(|| (Mark::Line("#66707e".to_owned()), "flat"));
        let key = key.map(|(at, name)| (Mark::Fill(chart::colour(at)), &**name));
        sheet.key(key.chain(flat));
        sheet.top += 8;
        let bars: Vec<Vec<u64>> = self.rows.iter().map(|row| row.bar.clone()).collect();
        let plot = chart::plot(self.kind, &bars, ROW, WIDTH as u32 - 10, Theme::Light);
        let top = sheet.top;
        sheet.markup(&format!(r#"<g transform="translate(2 {top})">{plot}</g>"#));
        for row in &self.rows {
            let y = sheet.top + 16;
            sheet.text([MARGIN, y], "", &row.name);
            sheet.text([WIDTH - MARGIN - 12, y], "strong end", &row.value);
            sheet.top += ROW as i32;
        }
        sheet.top += AXIS_HEIGHT as i32 + MARGIN;
        for footnote in self.footnote.iter().chain(caveats) {
            let footnote = clip(footnote, LONGEST_FOOTNOTE);
            sheet.text([MARGIN, sheet.top], "muted", &footnote);
            sheet.top += MARGIN;
        }
        sheet.finish()
    }
}

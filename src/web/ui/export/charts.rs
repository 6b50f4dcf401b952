//! The charts that are on screen, as SVG files with their names and keys.

use yew::Callback;

use super::Picture;
use crate::draw::number::{self, grouped, total};
use crate::draw::ranged;
use crate::draw::sheet::{MARGIN, Mark, Sheet, Svg};
use crate::draw::{Theme, abridge, clip};
use crate::profile::Weighting;
use crate::view::{Bias, Breakdown, CallSite, GroupRow, Label, Mix, Subject};
use crate::web::ui::chart::{self, AXIS_HEIGHT, Kind};
use crate::web::ui::contexts::{Contest, amount};
use crate::web::ui::widgets::sentence;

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
    let picture = |name: String, suffix, table: Table| {
        let caveats = caveats.clone();
        Picture {
            name,
            suffix,
            draw: Callback::from(move |()| table.svg(&caveats)),
        }
    };
    let mut pictures = Vec::new();
    if let Some(breakdown) = &subject.breakdown {
        pictures.extend(breakdown.bias.as_ref().map(|bias| {
            let name = "Chart of the branch".to_owned();
            picture(name, "-branch", branch(function, bias, breakdown))
        }));
        pictures.push(picture(
            "Chart of the cost".to_owned(),
            "-cost",
            costs(function, breakdown),
        ));
    }
    let sites = subject.calls.iter().filter(|site| !site.mixes.is_empty());
    pictures.extend(sites.map(|site| {
        picture(
            format!("Chart of the call at {}", clip(&site.place, 16)),
            "-targets",
            targets(function, site),
        )
    }));
    pictures
}

fn name(label: &Label, is_flat: bool) -> String {
    let name = if is_flat { "flat" } else { &label.name };
    let place = label
        .place()
        .map(|it| format!(", at {}", abridge(it, LONGEST_NAME / 2)));
    let place = place.unwrap_or_default();
    clip(name, LONGEST_NAME.saturating_sub(place.chars().count())) + &place
}

fn branch(function: &str, bias: &Bias, breakdown: &Breakdown) -> Table {
    let Contest { rows, footnote, .. } = Contest::new(bias, breakdown);
    let row = |group: &GroupRow| Row {
        name: name(&group.label, group.context.is_none()),
        value: format!(
            "{}: {} of {}",
            clip(&bias.arms[0], 16),
            group.bias(),
            group.runs()
        ),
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
            _ => format!(
                "{} · {}",
                number::cost(group.cost),
                ranged::fine_percent(group.cost, breakdown.whole.cost)
            ),
        },
        bar: amount(group, breakdown),
    };
    Table {
        title: format!("{function} (by context)"),
        kind: Kind::Amounts,
        key: vec![
            if whole > 0 {
                "IR instructions executed"
            } else {
                "Entries"
            }
            .to_owned(),
        ],
        rows: breakdown
            .groups
            .iter()
            .chain(&breakdown.rest)
            .map(row)
            .collect(),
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
        key: site
            .targets
            .iter()
            .map(|it| it.label().to_owned())
            .collect(),
        rows: site.mixes.iter().map(row).collect(),
        footnote: None,
    }
}

impl Table {
    fn svg(&self, caveats: &[String]) -> Svg {
        let mut sheet = Sheet::new(&self.title, WIDTH);
        let key = self.key.iter().enumerate();
        let flat = (self.kind == Kind::Shares).then(|| (Mark::Line("#66707e".to_owned()), "flat"));
        sheet.key(
            key.map(|(at, name)| (Mark::Fill(chart::colour(at)), &**name))
                .chain(flat),
        );
        sheet.top += 8;
        let bars: Vec<Vec<u64>> = self.rows.iter().map(|row| row.bar.clone()).collect();
        let plot = chart::plot(self.kind, &bars, ROW, WIDTH as u32 - 10, Theme::Light);
        sheet.markup(&format!(
            r#"<g transform="translate(2 {})">{plot}</g>"#,
            sheet.top
        ));
        for row in &self.rows {
            sheet.text([MARGIN, sheet.top + 16], "", &row.name);
            sheet.text(
                [WIDTH - MARGIN - 12, sheet.top + 16],
                "strong end",
                &row.value,
            );
            sheet.top += ROW as i32;
        }
        sheet.top += AXIS_HEIGHT as i32 + MARGIN;
        for footnote in self.footnote.iter().chain(caveats) {
            sheet.text(
                [MARGIN, sheet.top],
                "muted",
                &clip(footnote, LONGEST_FOOTNOTE),
            );
            sheet.top += MARGIN;
        }
        sheet.finish()
    }
}

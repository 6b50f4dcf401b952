//! A function's contexts in groups: how a branch goes in each, and what each costs.

use yew::prelude::*;

use super::chart::{Chart, Kind, swatch};
use super::comparison::comparison;
use super::widgets::{choice, place_link};
use crate::analysis::Grouping;
use crate::draw::Theme;
use crate::draw::number::{self, fine_percent, grouped, percent, plural, share, total};
use crate::share::{Against, View};
use crate::web::screen::Go;
use crate::workspace::page::{Bias, Breakdown, GroupRow, Subject};

const MOST_SITES: u8 = 8;
const MOST_BIASES: usize = 6;
const LOSS_HINT: &str = "Executions that a per-context profile predicts and the flat one does not";

pub fn contexts(subject: &Subject, view: &View, theme: Theme, go: &Go) -> Html {
    let Some(breakdown) = &subject.breakdown else {
        return html! { <p class="empty">{ "No open profile has counts for this function." }</p> };
    };
    html! {
        <>
            <div class="toolbar">{ grouping(view.grouping, subject, go) }</div>
            <div class="scroll">
                if let Some(sides) = &subject.comparison {
                    { comparison(sides, view, go) }
                }
                if let Some(branch) = &breakdown.bias {
                    { bias(branch, breakdown, view, theme, go) }
                }
                { costs(breakdown, view, theme, go) }
            </div>
        </>
    }
}

pub fn grouping(current: Grouping, subject: &Subject, go: &Go) -> Html {
    let sites = (1..=MOST_SITES).map(Grouping::Sites);
    let option = |grouping: Grouping| {
        let name = match grouping {
            Grouping::Root => "root".to_owned(),
            Grouping::Sites(1) => "last call site".to_owned(),
            Grouping::Sites(sites) => format!("last {sites} call sites"),
            Grouping::Context => "whole path".to_owned(),
        };
        (
            name,
            grouping == current,
            go.on(move |view| view.grouping = grouping),
        )
    };
    let all = [Grouping::Root]
        .into_iter()
        .chain(sites)
        .chain([Grouping::Context]);
    if subject.is_excerpt {
        return html! { <span class="muted">{ format!("Grouped by {}", option(current).0) }</span> };
    }
    html! { <label>{ "Group by" }{ choice("Group by", all.map(option).collect()) }</label> }
}

/// A group's name, with the place of its last call.
pub fn group_name(name: &str, places: &[String]) -> Html {
    html! {
        <span class="name" title={format!("{name}\n{}", places.join(" › "))}>
            { name }
            if let Some(place) = places.last() {
                <span class="muted">{ " " }{ place }</span>
            }
        </span>
    }
}

fn few_samples(samples: u64) -> Html {
    let text = format!("only {}", plural(samples as usize, "sample"));
    html! { <span class="badge warning" title="Too few to go by">{ text }</span> }
}

/// What the chart of a branch shows.
pub struct Contest<'a> {
    /// The flat profile, the two groups that disagree most, and the busiest others.
    pub rows: Vec<&'a GroupRow>,
    pub rivals: Option<[&'a GroupRow; 2]>,
    /// The arm whose share is quoted.
    pub arm: usize,
    /// How many more groups ran the branch.
    pub hidden: usize,
}

impl<'a> Contest<'a> {
    pub fn new(bias: &Bias, breakdown: &'a Breakdown) -> Self {
        let is_rival = |at: usize| bias.rivals.is_some_and(|(a, b)| at == a || at == b);
        let mut groups: Vec<(usize, &GroupRow)> = breakdown.groups.iter().enumerate().collect();
        groups.retain(|(_, group)| total(&group.arms) > 0);
        groups.sort_by_key(|&(at, group)| std::cmp::Reverse((is_rival(at), total(&group.arms))));
        let shown = groups.iter().take(MOST_BIASES).map(|&(_, group)| group);
        let rivals = (bias.rivals).map(|(a, b)| [&breakdown.groups[a], &breakdown.groups[b]]);
        Self {
            rows: [&breakdown.whole].into_iter().chain(shown).collect(),
            rivals,
            arm: rivals.map_or(0, |[a, b]| disputed_arm(&a.arms, &b.arms)),
            hidden: groups.len().saturating_sub(MOST_BIASES),
        }
    }
}

fn bias(bias: &Bias, breakdown: &Breakdown, view: &View, theme: Theme, go: &Go) -> Html {
    let Contest {
        rows,
        rivals,
        arm,
        hidden,
    } = Contest::new(bias, breakdown);
    let row = |group: &&GroupRow| {
        let runs = total(&group.arms);
        let name = group.context.as_ref().map_or("flat", |_| &group.name);
        html! {
            <button
                class="bar"
                aria-current={(group.context == view.context).to_string()}
                onclick={go.to_context(group.context.clone())}
            >
                { group_name(name, &group.places) }
                <span class="value">
                    <b>{ percent(group.arms[arm], runs) }</b>
                    <span class="muted">{ format!(" of {}", grouped(runs)) }</span>
                </span>
            </button>
        }
    };
    let key =
        |(position, name): (usize, &String)| html! { <span>{ swatch(position) }{ name }</span> };
    html! {
        <section class="bias">
            <h2>
                { "Branch at " }
                { place_link(&bias.title, go.to_block(bias.block)) }
                if bias.loss > 0 {
                    <span class="badge loss" title={LOSS_HINT}>
                        { format!("loses {}", grouped(bias.loss)) }
                    </span>
                }
            </h2>
            if let Some(rivals) = rivals {
                { verdict(&bias.arms[arm], arm, rivals, &breakdown.whole, go) }
            } else if bias.loss > 0 {
                <p>{ "No two of these groups disagree. Group by more call sites." }</p>
            }
            <p class="key">
                { for bias.arms.iter().enumerate().map(key) }
                <span>
                    <i class="tick" />
                    { "flat" }
                </span>
            </p>
            <Chart
                kind={Kind::Shares}
                row_height=38
                {theme}
                bars={Vec::from_iter(rows.iter().map(|g| g.arms.clone()))}
            >
                { for rows.iter().map(row) }
            </Chart>
            if hidden > 0 {
                <p class="muted">
                    { format!("Not shown: {}, with fewer runs.", plural(hidden, "group")) }
                </p>
            }
        </section>
    }
}

/// Of a condition's two arms, people quote the first.
fn disputed_arm(a: &[u64], b: &[u64]) -> usize {
    let gap = |arm: usize| (share(a[arm], total(a)) - share(b[arm], total(b))).abs();
    let arms = 0..if a.len() == 2 { 1 } else { a.len() };
    arms.max_by(|&x, &y| gap(x).total_cmp(&gap(y))).unwrap_or(0)
}

fn verdict(name: &str, arm: usize, [a, b]: [&GroupRow; 2], whole: &GroupRow, go: &Go) -> Html {
    let bias = |group: &GroupRow| html! { <b>{ percent(group.arms[arm], total(&group.arms)) }</b> };
    let under = |group: &GroupRow| {
        let place = group.places.last().filter(|_| a.name == b.name);
        html! {
            <>
                { " under " }
                <b>{ &group.name }</b>
                { for place.map(|place| format!(" at {place}")) }
            </>
        }
    };
    let (context, against) = (b.context.clone(), a.context.clone());
    let onclick = go.on(move |view| {
        view.context = context;
        view.against = Some(Against {
            context: against,
            is_baseline: false,
        });
    });
    html! {
        <p class="verdict">
            <code>{ name }</code>
            { " is taken " }
            { bias(a) }
            { " of the time" }
            { under(a) }
            { ", and " }
            { bias(b) }
            { under(b) }
            { ". Flat, " }
            { bias(whole) }
            { ". " }
            <button class="link" {onclick}>{ "Compare the two" }</button>
        </p>
    }
}

/// A group's bar: its cost, or its entries if no cost is known.
pub fn amount(group: &GroupRow, breakdown: &Breakdown) -> Vec<u64> {
    match breakdown.whole.cost.instructions {
        0 => vec![group.entries],
        _ => vec![group.cost.instructions],
    }
}

fn costs(breakdown: &Breakdown, view: &View, theme: Theme, go: &Go) -> Html {
    let whole = breakdown.whole.cost.instructions;
    let row = |group: &GroupRow| {
        let is_current = group.context.is_some() && group.context == view.context;
        let against = Some(Against {
            context: group.context.clone(),
            is_baseline: false,
        });
        let is_against = against == view.against;
        let contexts =
            (group.contexts > 0).then(|| format!(" · {}", plural(group.contexts, "context")));
        let entries = if group.entries == 1 {
            "entry"
        } else {
            "entries"
        };
        let cost = number::cost(group.cost);
        html! {
            <div class="group">
                <button
                    class="bar"
                    aria-current={is_current.to_string()}
                    disabled={group.context.is_none()}
                    onclick={go.to_context(group.context.clone().filter(|_| !is_current))}
                >
                    { group_name(&group.name, &group.places) }
                    <span class="value">
                        if whole > 0 {
                            <b>{ fine_percent(group.cost.instructions, whole) }</b>
                        }
                    </span>
                    <span class="detail muted">
                        { format!("cost {cost} · {} {entries}", grouped(group.entries)) }
                        { for contexts }
                        { for group.few_samples.map(few_samples) }
                    </span>
                </button>
                if group.context.is_some() {
                    <button
                        class="versus"
                        aria-pressed={is_against.to_string()}
                        title="Compare the graph with this group"
                        aria-label={format!("Compare with {}", group.name)}
                        onclick={go.on(move |view| view.against = against.filter(|_| !is_against))}
                    >
                        { "vs" }
                    </button>
                }
            </div>
        }
    };
    let groups = || breakdown.groups.iter().chain(&breakdown.rest);
    html! {
        <section class="costs">
            <h2>{ if whole > 0 { "Instructions executed" } else { "Entries" } }</h2>
            <Chart
                kind={Kind::Amounts}
                row_height=56
                {theme}
                bars={Vec::from_iter(groups().map(|group| amount(group, breakdown)))}
            >
                { for groups().map(row) }
            </Chart>
        </section>
    }
}

//! A function's contexts in groups: how a branch goes in each, and what each costs.

use itertools::chain;

use super::chart::{Chart, Kind, swatch};
use super::comparison::comparison;
use super::prelude::*;
use crate::analysis::Grouping;
use crate::share::Against;
use crate::view::{Bias, Breakdown, GroupRow, Label};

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
            // A new comparison starts at the top, where its table is.
            <Scroller top_for={view.against.clone()}>
                if let Some(sides) = &subject.comparison {
                    { comparison(sides, view, go) }
                }
                if let Some(branch) = &breakdown.bias {
                    { bias(branch, subject, breakdown, view, theme, go) }
                }
                { costs(breakdown, view, theme, go) }
            </Scroller>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ScrollerProps {
    top_for: Option<Against>,
    children: Html,
}

#[component]
fn Scroller(props: &ScrollerProps) -> Html {
    let node = use_node_ref();
    let scroller = node.clone();
    use_effect_with(props.top_for.clone(), move |against| {
        if let Some(scroller) = scroller.cast::<Element>().filter(|_| against.is_some()) {
            scroller.set_scroll_top(0);
        }
    });
    html! { <div class="scroll" ref={node}>{ props.children.clone() }</div> }
}

pub fn grouping(chosen: Option<Grouping>, subject: &Subject, go: &Go) -> Html {
    let current = chosen.unwrap_or_default();
    let name = |grouping| match grouping {
        Grouping::Root => "root".to_owned(),
        Grouping::Sites(1) => "last call site".to_owned(),
        Grouping::Sites(sites) => format!("last {sites} call sites"),
        Grouping::Context => "whole path".to_owned(),
    };
    if subject.is_excerpt {
        return html! { <span class="muted">{ format!("Grouped by {}", name(current)) }</span> };
    }
    let sites = (1..=MOST_SITES).map(Grouping::Sites);
    let options = chain!([Grouping::Root], sites, [Grouping::Context]).map(|it| (it, name(it)));
    let set = |view: &mut View, grouping| view.grouping = Some(grouping);
    html! { <label>{ "Group by" }{ choice("Group by", options, &current, go, set) }</label> }
}

/// A group's name, with the place of a call. A place that tells it from another is never cut off.
fn group_name(label: &Label, is_flat: bool) -> Html {
    let name = if is_flat { "flat" } else { &label.name };
    html! {
        <span class="label" title={format!("{name}\n{}", label.places.join(" › "))}>
            <span class="name">
                { name }
                if let (Some(place), None) = (label.place(), &label.telling) {
                    <span class="muted">{ " " }{ place }</span>
                }
            </span>
            if let Some(place) = &label.telling {
                <span class="name muted telling">{ place }</span>
            }
        </span>
    }
}

/// A row of a chart of shares, which leads to its group.
pub fn group_bar(label: &Label, group: &Option<String>, value: Html, view: &View, go: &Go) -> Html {
    let is_current = (*group == view.context).to_string();
    html! {
        <button class="bar" aria-current={is_current} onclick={go.to_context(group.clone())}>
            { group_name(label, group.is_none()) }
            { value }
        </button>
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
    /// How much of the branch the rows leave out.
    pub footnote: Option<String>,
}

impl<'a> Contest<'a> {
    pub fn new(bias: &Bias, breakdown: &'a Breakdown) -> Self {
        let is_rival = |at: usize| bias.rivals.is_some_and(|(a, b)| at == a || at == b);
        let mut groups: Vec<(usize, &GroupRow)> = breakdown.groups.iter().enumerate().collect();
        groups.retain(|(_, group)| total(&group.arms) > 0);
        groups.sort_by_key(|&(at, group)| std::cmp::Reverse((is_rival(at), total(&group.arms))));
        let shown = groups.iter().take(MOST_BIASES).map(|&(_, group)| group);
        let rivals = (bias.rivals).map(|(a, b)| [&breakdown.groups[a], &breakdown.groups[b]]);
        let runs = |group: &GroupRow| total(&group.arms);
        let hidden = (shown.clone().map(runs)).fold(runs(&breakdown.whole), u64::saturating_sub);
        let hidden = grouped(hidden);
        let has_more = groups.len() > MOST_BIASES || breakdown.rest.iter().any(|it| runs(it) > 0);
        Self {
            rows: [&breakdown.whole].into_iter().chain(shown).collect(),
            rivals,
            footnote: has_more
                .then(|| format!("Not shown: {hidden} of the runs, in other groups.")),
        }
    }
}

fn bias(
    bias: &Bias,
    subject: &Subject,
    breakdown: &Breakdown,
    view: &View,
    theme: Theme,
    go: &Go,
) -> Html {
    let contest = Contest::new(bias, breakdown);
    let (rows, rivals) = (contest.rows, contest.rivals);
    let row = |group: &&GroupRow| {
        let value = html! {
            <span class="value">
                <b>{ group.bias() }</b>
                <span class="muted" title={group.is_sampled.then_some("samples")}>{ format!(" of {}", group.runs()) }</span>
            </span>
        };
        group_bar(&group.label, &group.context, value, view, go)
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
                        { format!("loses {}", ranged::about(breakdown.whole.has_ranged_arms || breakdown.whole.is_sampled, grouped(bias.loss))) }
                    </span>
                }
            </h2>
            if let Some(rivals) = rivals {
                { verdict(&bias.arms[0], rivals, &breakdown.whole, go) }
            }
            for (_, words) in subject.consequences.iter().filter(|it| it.0 == bias.block) {
                <p class="consequence">{ with_code(words) }</p>
            }
            if rivals.is_none() && bias.loss > 0 {
                <p>{ "No two of these groups disagree. Group by more call sites." }</p>
            } else if rivals.is_none() && breakdown.whole.is_sampled && rows.len() > 2 {
                <p>{ "These groups differ by no more than chance can explain." }</p>
            } else if let Some(loss) = bias.scant_loss {
                <p>{ format!("These groups show {} of the loss. Group by more call sites.", grouped(loss)) }</p>
            }
            <p class="key">
                { for bias.arms.iter().enumerate().map(key) }
                { legend_entry("tick", None, "flat") }
            </p>
            <Chart
                kind={Kind::Shares}
                row_height=38
                {theme}
                bars={Vec::from_iter(rows.iter().map(|g| g.arms.clone()))}
            >
                { for rows.iter().map(row) }
            </Chart>
            if let Some(footnote) = contest.footnote {
                <p class="muted">{ footnote }</p>
            }
        </section>
    }
}

fn verdict(name: &str, [a, b]: [&GroupRow; 2], whole: &GroupRow, go: &Go) -> Html {
    let bias = |group: &GroupRow| html! { <b class="unbroken">{ group.bias() }</b> };
    let under = |group: &GroupRow| {
        let place = group.label.telling.as_ref();
        html! {
            <>
                { " under " }
                <b>{ breakable(&group.label.name) }</b>
                { for place.map(|place| format!(" at {place}")) }
            </>
        }
    };
    let (context, against) = (b.context.clone(), Against::new(a.context.clone(), false));
    let onclick = go.on(move |view| (view.context, view.against) = (context, Some(against)));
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

pub fn amounts_title(breakdown: &Breakdown) -> &'static str {
    match (
        breakdown.whole.cost.instructions,
        breakdown.whole.is_sampled,
    ) {
        (0, false) => "Entries",
        (0, true) => "Entries sampled",
        (_, false) => "Instructions executed",
        (_, true) => "Instructions sampled",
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
        let against = Some(Against::new(group.context.clone(), false));
        let is_against = against == view.against;
        let contexts =
            (group.contexts > 0).then(|| format!(" · {}", plural(group.contexts, "context")));
        let entries = match group.entries {
            1 => "entry",
            _ => "entries",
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
                    { group_name(&group.label, false) }
                    <span class="value">
                        if whole > 0 {
                            <b>{ breakdown.share(group) }</b>
                        }
                    </span>
                    <span class="detail muted">
                        <span class="name">
                            { format!("cost {cost} · {} {entries}", grouped(group.entries)) }
                            { for contexts }
                        </span>
                        { for group.few_samples.map(few_samples) }
                    </span>
                </button>
                if group.context.is_some() {
                    <button
                        class="versus"
                        aria-pressed={is_against.to_string()}
                        title="Compare the graph with this group"
                        aria-label={format!("Compare with {}", group.label.name)}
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
            <h2>{ amounts_title(breakdown) }</h2>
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

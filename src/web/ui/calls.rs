//! The function's call sites and their callees.

use super::chart::{Chart, Kind, swatch};
use super::contexts::{group_bar, grouping};
use super::prelude::*;
use crate::view::{CallSite, Mix, Target};
use crate::workspace::{Calls, Neighbour};

const FIRST_CALLERS: usize = 6;
const SCALED: &str =
    "Threads lost some counts of these targets, so they are scaled up to the call’s own";

pub fn calls(subject: &Subject, view: &View, theme: Theme, go: &Go) -> Html {
    let site = |site: &CallSite| {
        let targets = site.targets.iter().enumerate();
        let charted = site.mixes.first().map_or(0, |mix| mix.calls.len());
        html! {
            <section class="site">
                <h2>
                    if let Some(block) = site.block {
                        { place_link(&site.place, go.to_block(block)) }
                    } else {
                        { &site.place }
                    }
                    if site.is_indirect {
                        <span class="badge">{ "indirect" }</span>
                    }
                    if site.is_scaled {
                        <span class="badge warning" title={SCALED}>{ "scaled" }</span>
                    }
                </h2>
                { for targets.map(|(at, each)| target(each, subject.is_excerpt, (at < charted).then_some(at), go)) }
                if !site.mixes.is_empty() {
                    <Chart
                        kind={Kind::Shares}
                        row_height=38
                        {theme}
                        bars={Vec::from_iter(site.mixes.iter().map(|m| m.calls.clone()))}
                    >
                        { for site.mixes.iter().map(|each| mix(each, site, subject.profile_kind.is_sampled(), view, go)) }
                    </Chart>
                }
            </section>
        }
    };
    html! {
        <>
            if subject.calls.iter().any(|site| !site.mixes.is_empty()) {
                <div class="toolbar">{ grouping(view.grouping, subject, go) }</div>
            }
            <div class="scroll calls">
                { for subject.neighbours.as_ref().map(|it| callers(it, go)) }
                <p class="caption">{ format!("{} made by {} ({})", if subject.profile_kind.is_sampled() { "Sampled calls" } else { "Calls" }, subject.heading.name, subject.heading.scope) }</p>
                { for subject.calls.iter().map(site) }
                if subject.calls.is_empty() {
                    <p class="empty">{ if subject.profile_kind.is_sampled() { "No call from this function was sampled." } else { "No call from this function is counted." } }</p>
                }
            </div>
        </>
    }
}

fn callers(calls: &Calls, go: &Go) -> Html {
    let row = |caller: &Neighbour| {
        let total = caller.total.map(|it| {
            format!(
                "\nAbout {} instructions with callees, apportioned by calls",
                grouped(it)
            )
        });
        html! {
            <button class="row" title={format!("{}{}", caller.short_name, total.unwrap_or_default())} onclick={go.to_function(caller.key.clone(), None)}>
                { clipped_name(&caller.short_name, caller.short_name.rfind(" (").unwrap_or(0)) }
                <span class="value end">{ ranged::about(caller.low.is_some(), grouped(caller.count)) }</span>
            </button>
        }
    };
    let (first, rest) = calls
        .callers
        .split_at(calls.callers.len().min(FIRST_CALLERS));
    html! {
        <section class="callers">
            <p class="caption">{ format!("Callers of {} (whole run)", calls.short_name) }</p>
            { for first.iter().map(row) }
            if !rest.is_empty() {
                <details><summary>{ format!("{} more", rest.len()) }</summary>{ for rest.iter().map(row) }</details>
            }
            if calls.other_entries > 0 {
                <button class="row" disabled=true title="Such as a library, the system, or code outside the roots">
                    <span class="name">{ "not recorded" }</span>
                    <span class="value end">{ grouped(calls.other_entries) }</span>
                </button>
            }
        </section>
    }
}

fn target(target: &Target, is_excerpt: bool, series: Option<usize>, go: &Go) -> Html {
    let descent = target.descent.clone();
    let hint = match (&descent, target.calls) {
        (Some(_), _) => "Go into this call",
        (None, Some(calls)) if calls.is_zero() => "Not called in this context",
        (None, _) if is_excerpt => "The link does not hold this callee",
        (None, _) => "The profile does not follow this call",
    };
    html! {
        <button
            class="row"
            disabled={descent.is_none()}
            title={format!("{}\n{hint}", target.label())}
            onclick={descent.map(|(function, context)| go.to_function(function, context))}
        >
            <span class="name">{ for series.map(swatch) }{ target.label() }</span>
            { for target.fate.iter().map(|[words, all]| outcome(words, words.starts_with("not "), Some(all.clone()))) }
            <span class="value">{ ranged::count(target.calls) }</span>
        </button>
    }
}

fn mix(mix: &Mix, site: &CallSite, is_sampled: bool, view: &View, go: &Go) -> Html {
    let calls = total(&mix.calls);
    let called = site.targets.iter().zip(&mix.calls).filter(|it| *it.1 > 0);
    let share = if is_sampled {
        sampled::share_with_interval
    } else {
        percent
    };
    let shares =
        called.map(|(target, &count)| format!("{} {}", share(count, calls), target.label()));
    let title = Vec::from_iter(shares).join("\n");
    let value = html! { <span class="value muted" {title}>{ grouped(calls) }</span> };
    group_bar(&mix.label, &mix.context, value, view, go)
}

//! The function's call sites and their callees.

use super::chart::{Chart, Kind, swatch};
use super::contexts::{group_bar, grouping};
use super::prelude::*;
use crate::view::{CallSite, Mix, Target};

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
                        <button
                            class="link name"
                            title="Show its block"
                            onclick={go.to_block(block)}
                        >
                            { &site.place }
                        </button>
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
                        { for site.mixes.iter().map(|each| mix(each, site, view, go)) }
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
            <p
                class="caption"
            >
                { format!("Calls made by {} ({})", subject.heading.name, subject.heading.scope) }
            </p>
            <div class="scroll calls">
                { for subject.calls.iter().map(site) }
                if subject.calls.is_empty() {
                    <p class="empty">{ "No call from this function is counted." }</p>
                }
            </div>
        </>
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
            <span class="value">{ ranged::count(target.calls) }</span>
        </button>
    }
}

fn mix(mix: &Mix, site: &CallSite, view: &View, go: &Go) -> Html {
    let calls = total(&mix.calls);
    let called = site.targets.iter().zip(&mix.calls).filter(|it| *it.1 > 0);
    let shares =
        called.map(|(target, &count)| format!("{} {}", percent(count, calls), target.label()));
    let title = Vec::from_iter(shares).join("\n");
    let value = html! { <span class="value muted" {title}>{ grouped(calls) }</span> };
    group_bar(&mix.label, &mix.context, value, view, go)
}

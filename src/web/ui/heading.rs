//! The function's name, the breadcrumb of its context, and the choice of a comparison.

use yew::prelude::*;

use super::widgets::{CopyButton, choice, sentence, with_code};
use crate::analysis::Cost;
use crate::analysis::overlay::InstrumentationOverhead;
use crate::draw::number::{self, plural};
use crate::draw::ranged;
use crate::share::{Against, Start};
use crate::state::Screen;
use crate::view::{Heading, Role};
use crate::web::screen::Go;

/// A longer path shows its root and its end, and the rest on request.
const MOST_CRUMBS: usize = 5;

pub fn heading(heading: &Heading, screen: &Screen, go: &Go) -> Html {
    let has_contexts = screen
        .subject
        .as_ref()
        .is_some_and(|it| it.profile_kind.has_contexts());
    let has_baseline = screen.inventory.count(Role::Baseline) > 0;
    let has_mismatch = screen
        .inventory
        .diagnosis
        .as_ref()
        .is_some_and(|it| !it.is_match);
    let note = |note: &String| {
        html! {
            <p class="note" role="note">
                { with_code(&sentence(note)) }
                if has_mismatch && heading.cost.is_partial {
                    { " " }<button class="link" popovertarget="problems">{ "See the cause and the cure" }</button>
                }
            </p>
        }
    };
    html! {
        <div class="heading">
            <div class="title">
                <h1 class="name" title={heading.full_name.clone()}>{ &heading.name }</h1>
                <CopyButton text={heading.full_name.clone()} label="Copy name" />
                <span class="muted name module" title={heading.module.clone()}>
                    { &heading.module }
                </span>
                if heading.entries.is_some() || heading.cost != Cost::UNKNOWN {
                    <span class="figures">
                        <span>
                            { "entries " }
                            <b>{ ranged::count(heading.entries) }</b>
                        </span>
                        <span>
                            { "instructions " }
                            <b>{ number::cost(heading.cost) }</b>
                        </span>
                    </span>
                }
            </div>
            if (has_contexts && heading.entries.is_some()) || has_baseline {
                <div class="place">
                    <Breadcrumb
                        key={screen.view.context.clone().unwrap_or_default()}
                        heading={heading.clone()}
                        is_whole={screen.view.context.is_none()}
                        {go}
                    />
                    { comparison(screen, has_contexts, go) }
                </div>
            }
            { for heading.overhead.map(overhead) }
            { for heading.notes.iter().map(note) }
        </div>
    }
}

pub fn overhead(overhead: InstrumentationOverhead) -> Html {
    let figure = |name: &str, title: &'static str, count| {
        html! { <span {title}>{ name }<b>{ number::count(count) }</b></span> }
    };
    html! {
        <p class="figures bill">
            { figure("Increments executed ", "By the counters of edges. Those of selects are left out.", Some(overhead.executed)) }
            { figure("counting every block ", "With a counter in each block", overhead.every_block) }
            { figure("best tree ", "The least that any spanning tree could cost for these counts", overhead.least) }
        </p>
    }
}

#[derive(PartialEq, Properties)]
struct BreadcrumbProps {
    heading: Heading,
    is_whole: bool,
    go: Go,
}

#[component]
fn Breadcrumb(
    BreadcrumbProps {
        heading,
        is_whole,
        go,
    }: &BreadcrumbProps,
) -> Html {
    let is_spelled_out = use_state(|| false);
    let gap = html! { <li class="muted">{ "…" }</li> };
    let mut crumbs = Vec::new();
    if let Some(trail) = &heading.trail {
        let path = heading.path.as_ref();
        if let Some(name) = &trail.root {
            let onclick = path.and_then(|path| match &path.start {
                Start::Under(key) => Some(go.to_function(key.clone(), Some(key.clone()))),
                Start::Root | Start::Anywhere => None,
            });
            crumbs.push(crumb(name, None, onclick));
        }
        crumbs.extend((!trail.is_whole).then_some(gap));
        let steps = trail.calls.len();
        let hidden = if *is_spelled_out || steps <= MOST_CRUMBS {
            0..0
        } else {
            1..steps + 2 - MOST_CRUMBS
        };
        for (at, [name, place]) in trail.calls.iter().enumerate() {
            if !hidden.contains(&at) {
                let onclick = path.map(|path| {
                    let path = path.up_to(at);
                    go.to_function(path.function().to_owned(), Some(path.to_string()))
                });
                crumbs.push(crumb(
                    name,
                    Some(format!("Makes the next call at {place}")),
                    onclick,
                ));
            } else if at == hidden.start {
                let setter = is_spelled_out.setter();
                let text = plural(hidden.len(), "more call");
                crumbs.push(html! {
                    <li>
                        <button class="link muted" onclick={move |_| setter.set(true)}>
                            { text }
                        </button>
                    </li>
                });
            }
        }
        crumbs.push(html! { <li aria-current="location">{ &heading.name }</li> });
    } else if !is_whole {
        crumbs.push(html! { <li aria-current="location">{ &heading.scope }</li> });
    }
    html! {
        <nav class="breadcrumb" aria-label="Context">
            <button class="chip" aria-pressed={is_whole.to_string()} onclick={go.to_context(None)}>
                { "Whole run" }
            </button>
            <ol>{ for crumbs }</ol>
            if heading.contexts > 1 {
                <span class="muted">{ plural(heading.contexts, "context") }</span>
            }
        </nav>
    }
}

/// In an excerpt a caller is only a name.
fn crumb(name: &str, title: Option<String>, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! {
        <li {title}>
            if let Some(onclick) = onclick {
                <button class="link" {onclick}>{ name }</button>
            } else {
                { name }
            }
        </li>
    }
}

fn comparison(screen: &Screen, has_contexts: bool, go: &Go) -> Html {
    let view = &screen.view;
    let against = |context: &Option<String>, is_baseline| {
        Some(Against {
            context: context.clone(),
            is_baseline,
        })
    };
    let mut options = vec![("No comparison".to_owned(), None)];
    if has_contexts {
        options.push(("Against the whole run".to_owned(), against(&None, false)));
    }
    if view.context.is_some() {
        options.push((
            "Against this context: now pick another".to_owned(),
            against(&view.context, false),
        ));
    }
    if screen.inventory.count(Role::Baseline) > 0 {
        options.push(("Against the baseline".to_owned(), against(&None, true)));
        if view.context.is_some() {
            options.push((
                "Against this context in the baseline".to_owned(),
                against(&view.context, true),
            ));
        }
    }
    let comparison = screen.subject.as_ref().and_then(|s| s.comparison.as_ref());
    if let Some(comparison) = comparison.filter(|_| options.iter().all(|o| o.1 != view.against)) {
        options.push((
            format!("Against {}", comparison.names[0]),
            view.against.clone(),
        ));
    }
    let option = |(name, against): (String, Option<Against>)| {
        (
            name,
            against == view.against,
            go.on(move |view| view.against = against),
        )
    };
    choice("Comparison", options.into_iter().map(option).collect())
}

//! The function's name, the breadcrumb of its context, and the choice of a comparison.

use super::prelude::*;
use crate::analysis::Cost;
use crate::analysis::overlay::InstrumentationOverhead;
use crate::share::{Against, Start};
use crate::view::Heading;

/// A longer path shows its root and its end, and the rest on request.
const MOST_CRUMBS: usize = 5;

pub fn heading(heading: &Heading, screen: &Screen, go: &Go) -> Html {
    let has_contexts = screen.has_contexts();
    let has_baseline = screen.inventory.count(Role::Baseline) > 0;
    let has_mismatch = screen.inventory.diagnosis.iter().any(|it| !it.is_match);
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
                        { named_figure(&qualified(screen.is_sampled(), "entries "), ranged::count(heading.entries)) }
                        { named_figure(&qualified(screen.is_sampled(), "instructions "), number::cost(heading.cost)) }
                    </span>
                }
                if (has_contexts && heading.entries.is_some()) || has_baseline {
                    <div class={classes!("place", screen.view.context.as_ref().map(|_| "long"))}>
                        <Breadcrumb
                            key={screen.view.context.clone().unwrap_or_default()}
                            heading={heading.clone()}
                            is_whole={screen.view.context.is_none()}
                            {go}
                        />
                        { comparison(screen, go) }
                    </div>
                }
            </div>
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
fn Breadcrumb(props: &BreadcrumbProps) -> Html {
    let (heading, is_whole, go) = (&props.heading, props.is_whole, &props.go);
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
                let title = format!("Makes the next call at {place}");
                crumbs.push(crumb(name, Some(title), onclick));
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

fn comparison(screen: &Screen, go: &Go) -> Html {
    let (context, current) = (&screen.view.context, &screen.view.against);
    let mut options = vec![(None, "No comparison".to_owned())];
    let mut offer = |name: &str, context: &Option<String>, is_baseline| {
        let against = Against::new(context.clone(), is_baseline);
        options.push((Some(against), name.to_owned()));
    };
    if screen.has_contexts() {
        offer("Against the whole run", &None, false);
    }
    if context.is_some() {
        offer("Against this context: now pick another", context, false);
    }
    if screen.inventory.count(Role::Baseline) > 0 {
        offer("Against the baseline", &None, true);
        if context.is_some() {
            offer("Against this context in the baseline", context, true);
        }
    }
    let comparison = screen.subject.as_ref().and_then(|s| s.comparison.as_ref());
    if let Some(comparison) = comparison.filter(|_| options.iter().all(|it| it.0 != *current)) {
        options.push((current.clone(), format!("Against {}", comparison.names[0])));
    }
    let set = |view: &mut View, against| view.against = against;
    choice("Comparison", options, current, go, set)
}

//! The control-flow graph, with its toolbar.

mod camera;
mod overlays;
mod scene;
mod viewport;

use super::hooks::use_submit;
use super::prelude::*;
use crate::draw::{Figure, Fold, Metric, Paint};
use crate::share::{Folds, Stage};
use viewport::Viewport;

const COUNTERS_HINT: &str = "Show which edges have counters, and which follow from those";

#[derive(Clone, PartialEq, Properties)]
pub struct GraphProps {
    pub figure: Rc<Figure>,
    pub paint: Rc<Paint>,
    pub subject: Rc<Subject>,
    pub view: Rc<View>,
    pub step: Option<usize>,
    pub lookout: Lookout,
    pub search: Search,
    pub on_search: Callback<Search>,
    pub theme: Theme,
    pub go: Go,
}

#[component]
pub fn GraphPane(props: &GraphProps) -> Html {
    let (figure, paint, subject) = (&props.figure, &props.paint, &props.subject);
    let (view, theme, go) = (&props.view, props.theme, &props.go);
    let node = use_node_ref();
    let size = use_size(&node);
    // On a phone the lists are below the graph.
    let stage = node.clone();
    use_effect_with(subject.heading.key.clone(), move |_| {
        if let Some(Ok(Some(panes))) = stage.cast::<Element>().map(|it| it.closest(".panes")) {
            panes.set_scroll_top(0);
        }
    });
    // `None` stands for the beliefs.
    let metrics = [
        (Some(Metric::Cost), "Colour by cost"),
        (
            Some(Metric::Count),
            if paint.is_sampled {
                "Colour by samples"
            } else {
                "Colour by count"
            },
        ),
        (None, "Believed over ran"),
    ];
    let metrics = metrics
        .into_iter()
        .filter(|it| it.0.is_some() || subject.has_beliefs || view.shows_beliefs)
        .map(|it| (it.0, it.1.to_owned()));
    let metric = Some(view.metric).filter(|_| !view.shows_beliefs);
    let set_metric = |view: &mut View, metric: Option<Metric>| {
        (view.metric, view.shows_beliefs) = (metric.unwrap_or_default(), metric.is_none())
    };
    html! {
        <>
            <div class="toolbar">
                <BlockSearch ..props.clone() />
                <span class="muted end">{ plural(figure.block_count(), "block") }</span>
                { folding(figure, &view.folds, go) }
                if !subject.is_excerpt && view.stage == Stage::Ran && !subject.profile_kind.is_sampled() || view.shows_counters {
                    { toggle("Counters", COUNTERS_HINT, view.shows_counters, go.on(|view| view.shows_counters ^= true)) }
                }
                if paint.legend.is_some() && view.against.is_none() {
                    { choice("Colour", metrics, &metric, go, set_metric) }
                }
            </div>
            <div class="stage"><div class="sight" ref={node}>
                if size[0] > 0.0 {
                    <Viewport
                        key={subject.heading.key.clone()}
                        ir_name={subject.heading.ir_name.clone()}
                        {figure}
                        {paint}
                        {size}
                        selected={view.block}
                        edge={view.selected_edge().filter(|_| view.shows_counters)}
                        noted={view.noted_block.filter(|_| view.note.is_some())}
                        framing={view.framing}
                        step={props.step}
                        stage={view.stage}
                        lookout={&props.lookout}
                        found={subject.found.clone()}
                        {theme}
                        {go}
                    />
                }
            </div></div>
            { overlays::legend(paint, subject, view.shows_beliefs, theme) }
        </>
    }
}

#[component]
fn BlockSearch(props: &GraphProps) -> Html {
    let (subject, view, search) = (&props.subject, &props.view, &props.search);
    let (typed, found) = (search.clone(), &subject.found);
    let on_input = props.on_search.reform(move |blocks| Search {
        blocks,
        ..typed.clone()
    });
    let at = found.iter().position(|&block| Some(block) == view.block);
    let next = at.map_or(0, |at| (at + 1) % found.len());
    let next = found.get(next).copied();
    let select = props.go.on(move |view| view.block = next.or(view.block));
    let onsubmit = use_submit(subject.sought == search.blocks, select);
    let tally = match at {
        Some(at) => format!("{} of {} ›", at + 1, found.len()),
        None if found.is_empty() => "none found".to_owned(),
        None => format!("{} found ›", found.len()),
    };
    html! {
        <form class="find" {onsubmit}>
            { search_field("Find a label, callee or line", &search.blocks, on_input) }
            if !search.blocks.trim().is_empty() {
                // Never disabled, as a browser would then ignore that early Enter.
                <button class="quiet" title="Go to the next (Enter)">{ tally }</button>
            }
        </form>
    }
}

fn folding(figure: &Figure, folds: &Folds, go: &Go) -> Html {
    let stubs = figure
        .nodes
        .iter()
        .filter(|it| !folds.all_open && it.fold().is_some_and(|it| !matches!(it, Fold::Arms(_))));
    let folded: usize = stubs.map(|node| node.blocks.len()).sum();
    html! {
        <>
            if *folds != Folds::default() {
                <button data-once="" onclick={go.on(|view| view.folds = Folds::default())}>
                    { "Fold again" }
                </button>
            }
            if folded > 0 {
                <button title={format!("Draw the {} that are folded in cold regions, runs and inlined calls", plural(folded, "block"))} data-once="" onclick={go.on(|view| view.folds.all_open = true)}>
                    { "Unfold all" }
                </button>
            }
        </>
    }
}

//! The panes, side by side.

use super::dividers::{PaneSizes, Side};
use super::prelude::*;
use super::{
    block, calls, code, contents, contexts, counters, findings, flame, graph, heading, ranking,
    rewrite_candidates, sides, stages, steps,
};
use crate::share::List;

const LISTS: [(List, &str); 4] = [
    (List::Hot, "Hot"),
    (List::Diverging, "Diverging"),
    (List::Calls, "Calls"),
    (List::WhatIf, "What if"),
];
const PANES: [(Pane, &str); 4] = [
    (Pane::Contexts, "Contexts"),
    (Pane::Outline, "Outline"),
    (Pane::Source, "Source"),
    (Pane::Ir, "IR"),
];

pub fn panes(props: &Props, subject: &Rc<Subject>, theme: Theme, sizes: &PaneSizes) -> Html {
    let (screen, search, send, go) = (&props.screen, &props.search, &props.send, &props.go);
    let view = &screen.view;
    // An excerpt has no ranking, and source text and calls only if they were on screen.
    let has_contexts = subject.profile_kind.has_contexts();
    let lists = LISTS.into_iter().filter(|&(list, _)| match list {
        List::Hot | List::WhatIf => !subject.is_excerpt,
        List::Diverging => {
            !subject.is_excerpt && subject.stages.map_or(has_contexts, |it| it.has_contexts)
        }
        _ => true,
    });
    // The lists about the optimiser share a tab.
    let shared = subject.stages.and_then(|it| findings::lists(it).next());
    let shared = shared.map(|it| {
        (
            if view.list.is_of_optimiser() {
                view.list
            } else {
                it.0
            },
            "Optimiser",
        )
    });
    let lists = lists.chain(shared);
    let panes = PANES.into_iter().filter_map(|(pane, name)| match pane {
        Pane::Contexts if !has_contexts => Some((pane, "Outline")),
        Pane::Outline if !has_contexts => None,
        Pane::Source if subject.is_excerpt && !subject.has_source => None,
        _ => Some((pane, name)),
    });
    let has_lists = !subject.is_excerpt || view.list == List::Calls;
    let class = classes!(
        "panes",
        matches!(view.pane, Pane::Source | Pane::Ir).then_some("with-code"),
        (!has_lists).then_some("without-lists")
    );
    html! {
        <main {class} style={sizes.style()}>
            if has_lists && sizes.is_open(Side::Lists) {
                <nav class="lists" aria-label="Functions">
                    { tabs(lists, view.list, |list| go.on(move |view| view.list = list)) }
                    if view.list == List::Calls {
                        { calls::calls(subject, view, theme, go) }
                    } else if let Some(stages) = subject.stages.filter(|_| view.list.is_of_optimiser()) {
                        { findings::findings(props, stages) }
                    } else if view.list == List::WhatIf {
                        { rewrite_candidates::rewrite_candidates(props) }
                    } else {
                        { memo(
                            (screen.ranking.clone(), subject.heading.key.clone(), view.list, search.clone(), send.clone(), go.clone()),
                            |(rows, key, list, search, send, go)| ranking::ranking(rows, (key, *list == List::Hot), search, send, go),
                        ) }
                    }
                </nav>
            }
            if has_lists {
                { sizes.divider(Side::Lists) }
            }
            <section class="centre" aria-label="Graph">
                { heading::heading(&subject.heading, screen, go) }
                { sides::bar(props, subject) }
                { stages::bar(props, subject) }
                { steps::note_bar(props) }
                { graph(props, subject, theme) }
            </section>
            if !screen.flame.frames.is_empty() {
                { sizes.divider(Side::Flame) }
                if sizes.is_open(Side::Flame) {
                    <flame::FlamePane flame={&screen.flame} {view} {theme} {go} search={search.clone()} on_search={send.reform(Message::Search)} />
                }
            }
            { sizes.divider(Side::Details) }
            if sizes.is_open(Side::Details) {
                <aside class="details" aria-label="Details">
                    { tabs(panes, view.pane, |pane| open_pane(props, subject, pane)) }
                    { pane(props, subject, theme) }
                    if let Some(card) = &subject.block {
                        { block::card(card, view, go) }
                    }
                </aside>
            }
        </main>
    }
}

/// The code panes open at the graph's place.
fn open_pane(props: &Props, subject: &Subject, pane: Pane) -> Callback<MouseEvent> {
    let (props, key) = (props.clone(), subject.heading.key.clone());
    Callback::from(move |_| {
        let near = props
            .lookout
            .sight
            .get()
            .and_then(|it| Some((key.clone(), it.middle?)));
        props.go.now(move |view| view.pane = pane);
        props.send.emit(Message::Search(Search {
            near,
            ..props.search.clone()
        }));
    })
}

pub fn graph(props: &Props, subject: &Rc<Subject>, theme: Theme) -> Html {
    let Some((figure, paint)) = &props.screen.graph else {
        return counters::counters(&subject.counters);
    };
    // A promotion makes another graph of the same function, so the camera starts afresh.
    let promotions = (subject.sides.as_ref()).map_or(0, |it| it.promotions(it.in_force));
    html! {
        <graph::GraphPane
            key={promotions}
            {figure}
            {paint}
            {subject}
            {theme}
            view={&props.screen.view}
            step={props.screen.at}
            lookout={&props.lookout}
            go={&props.go}
            on_search={props.send.reform(Message::Search)}
            search={props.search.clone()}
        />
    }
}

pub fn pane(
    Props {
        screen, go, search, ..
    }: &Props,
    subject: &Rc<Subject>,
    theme: Theme,
) -> Html {
    match screen.view.pane {
        Pane::Contexts if !subject.profile_kind.has_contexts() => {
            contents::contents(subject, &screen.view, go)
        }
        Pane::Outline => contents::contents(subject, &screen.view, go),
        Pane::Contexts => memo(
            (subject.clone(), screen.view.clone(), theme, go.clone()),
            |(subject, view, theme, go)| contexts::contexts(subject, view, *theme, go),
        ),
        Pane::Source => code::source(subject, &screen.view, theme, go),
        Pane::Ir => code::ir(
            screen,
            search
                .near
                .as_ref()
                .filter(|it| it.0 == subject.heading.key)
                .map(|it| it.1),
            theme,
            go,
        ),
    }
}

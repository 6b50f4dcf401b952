//! The components. They draw view models and send changes of view, and compute nothing else.

mod block;
mod calls;
mod chart;
mod code;
mod comparison;
mod contexts;
mod flame;
mod graph;
mod header;
mod heading;
mod hooks;
mod notices;
mod ranking;
mod welcome;
mod widgets;

use std::rc::Rc;

use yew::prelude::*;

use super::app::Message;
use super::library::{Notice, Progress};
use super::screen::{Go, Screen};
use crate::draw::Theme;
use crate::share::{List, Pane};
use crate::workspace::page::{Search, Subject};
use widgets::tabs;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub screen: Screen,
    pub search: Search,
    pub progress: Option<Progress>,
    pub notices: Vec<Notice>,
    /// The names of the second profiles.
    pub undecided: Vec<String>,
    pub is_busy: bool,
    pub send: Callback<Message>,
    pub go: Go,
}

#[component]
pub fn Shell(props: &Props) -> Html {
    let Props {
        screen, send, go, ..
    } = props;
    let (theme, switch_theme) = hooks::use_theme();
    let is_dragging = hooks::use_file_drag();
    let pickers = header::Pickers {
        files: use_node_ref(),
        folder: use_node_ref(),
    };
    let scheme = if theme == Theme::Dark {
        "dark"
    } else {
        "light"
    };
    html! {
        <div class={classes!("shell", scheme)} aria-busy={props.is_busy.to_string()}>
            { header::header(screen, &pickers, switch_theme, send, go) }
            { notices::notices(&props.notices, &props.undecided, send) }
            if let Some(subject) = &screen.subject {
                { bench(props, subject, theme) }
            } else {
                { welcome::welcome(&screen.inventory, &pickers, go) }
            }
            if let Some(progress) = &props.progress {
                { notices::progress(progress, send) }
            }
            if is_dragging {
                <div class="drop-target">{ "Drop IR, profiles, sources or a folder" }</div>
            }
        </div>
    }
}

fn bench(props: &Props, subject: &Rc<Subject>, theme: Theme) -> Html {
    let Props {
        screen,
        search,
        send,
        go,
        ..
    } = props;
    let view = &screen.view;
    let on_search = send.reform(Message::Search);
    let lists = [
        (List::Hot, "Hot"),
        (List::Diverging, "Diverging"),
        (List::Calls, "Calls"),
    ];
    let panes = [
        (Pane::Contexts, "Contexts"),
        (Pane::Source, "Source"),
        (Pane::Ir, "IR"),
    ];
    html! {
        <main class={classes!("bench", (view.pane != Pane::Contexts).then_some("with-code"))}>
            <nav class="lists" aria-label="Functions">
                { tabs(lists, view.list, |list| go.on(move |view| view.list = list)) }
                if view.list == List::Calls {
                    { calls::calls(subject, view, theme, go) }
                } else {
                    { ranking::ranking(&screen.ranking, &subject.heading.key, search, &on_search, go) }
                }
            </nav>
            <section class="centre" aria-label="Graph">
                { heading::heading(&subject.heading, screen, go) }
                if let Some((figure, paint)) = &screen.graph {
                    <graph::GraphPane
                        {figure}
                        {paint}
                        {subject}
                        {view}
                        {theme}
                        {go}
                        {on_search}
                        search={search.clone()}
                    />
                }
            </section>
            if !screen.flame.frames.is_empty() {
                <flame::FlamePane flame={&screen.flame} {view} {theme} {go} />
            }
            <aside
                class="details"
                aria-label="Details"
            >
                { tabs(panes, view.pane, |pane| go.on(move |view| view.pane = pane)) }
                { match view.pane {
                    Pane::Contexts => contexts::contexts(subject, view, theme, go),
                    Pane::Source => code::source(subject, view, theme, go),
                    Pane::Ir => code::ir(screen, theme, go),
                } }
                if let Some(card) = &subject.block {
                    { block::card(card, view.pane, go) }
                }
            </aside>
        </main>
    }
}

//! The bar at the top.

use super::files::{self, Pickers};
use super::prelude::*;
use super::welcome::{examples, recipe};
use super::{export, problems, share, steps, talk};
use crate::profile::Weighting;
use crate::web::site;

const WEIGHTINGS: [(Weighting, &str, &str); 3] = [
    (
        Weighting::Observed,
        "Observed",
        "Counters as they were recorded.",
    ),
    (
        Weighting::Estimated,
        "Estimated",
        "Each root is scaled by its total entries over its sampled entries.",
    ),
    (
        Weighting::Llvm,
        "LLVM",
        "Each root is multiplied by its total entries, as LLVM 22 does for the optimiser.",
    ),
];

const SAMPLES: &str = "Counts are estimates, and code with no samples may have run.";

pub fn header(props: &Props, pickers: &Pickers, switch_theme: Callback<MouseEvent>) -> Html {
    let (screen, link, send, go) = (&props.screen, &props.link, &props.send, &props.go);
    let (inventory, current) = (&screen.inventory, screen.view.weighting);
    let is_excerpt = screen.subject.as_ref().is_some_and(|it| it.is_excerpt);
    let has_roots = screen
        .subject
        .iter()
        .any(|it| it.profile_kind.has_counted_contexts());
    html! {
        <header>
            { files::inputs(pickers, send) }
            <span class="brand">
                { "ir" }
                <b>{ "heat" }</b>
            </span>
            if !inventory.files.is_empty() {
                <button popovertarget="files" class="menu name">{ files::summary(inventory) }</button>
                { files::menu(props, pickers) }
            }
            if !is_excerpt {
                { memo((inventory.clone(), link.paths, go.clone()), problems::problems) }
            }
            <div class="weighting">
                if is_excerpt {
                    { excerpt(Some(current).filter(|_| has_roots)) }
                } else if screen.is_sampled() {
                    <span class="muted name" title={SAMPLES}><b>{ "Samples. " }</b>{ SAMPLES }</span>
                } else if has_roots {
                    { weighting(current, go) }
                }
            </div>
            if let Some(subject) = &screen.subject {
                if link.source != Source::Files && !site::is_exported() {
                    <button class="quiet" title="Go to your own files, or the start" onclick={send.reform(|_| Message::Reopen(None))}>
                        { "Close" }
                    </button>
                }
                <button popovertarget="steps" class="menu">{ "Steps" }</button>
                { steps::menu(props) }
                <button onclick={present(props)}>{ "Present" }</button>
                <button popovertarget="export" class="menu">{ "Export" }</button>
                { export::menu(props, subject) }
                <button popovertarget="share" class="primary">{ "Share" }</button>
                { share::dialog(props) }
                <button popovertarget="help" class="quiet">{ "Help" }</button>
                { memo(go.clone(), help) }
            }
            <button
                class="quiet"
                aria-label="Switch between light and dark"
                title="Switch between light and dark"
                onclick={switch_theme}
            >
                { "◐" }
            </button>
        </header>
    }
}

fn present(Props { lookout, go, .. }: &Props) -> Callback<MouseEvent> {
    let lookout = lookout.clone();
    go.0.reform(move |_| {
        talk::fill_screen();
        let framing = lookout.framing();
        Box::new(move |link: &mut Link| {
            (link.mode, link.view.framing) = (Mode::Present, framing);
            link.turn_to_step(0);
        })
    })
}

fn excerpt(weighting: Option<Weighting>) -> Html {
    let named = WEIGHTINGS.iter().find(|it| Some(it.0) == weighting);
    let weighting = named.map_or_else(String::new, |it| format!(" Weighting: {}.", it.1));
    let text = format!("from a link: it holds only what its sender chose.{weighting}");
    html! {
        <span class="name excerpt" title={format!("An excerpt {text}")}>
            <b>{ "An excerpt " }</b>
            <span class="muted">{ text }</span>
        </span>
    }
}

fn weighting(current: Weighting, go: &Go) -> Html {
    let options = WEIGHTINGS.map(|(weighting, name, _)| (weighting, name.to_owned()));
    let set = |view: &mut View, weighting| view.weighting = weighting;
    let choice = choice("Weighting", options, &current, go, set);
    let meaning = WEIGHTINGS.iter().find(|w| w.0 == current).map(|w| w.2);
    html! {
        <>
            <label><span>{ "Weighting" }</span>{ choice }</label>
            <span class="muted name" title={meaning}>{ meaning.unwrap_or_default() }</span>
        </>
    }
}

fn help(go: &Go) -> Html {
    let examples = examples("Examples, each with a tour", go);
    html! { <div id="help" popover="auto">{ keys() }{ examples }{ recipe() }</div> }
}

fn keys() -> Html {
    let keys = [
        ["↓ ↑", "Step along the hot path"],
        ["Shift + arrows, drag, scroll", "Pan the graph"],
        ["+ −, Ctrl + scroll, pinch", "Zoom"],
        ["F, H", "Fit the whole graph; go to its hottest loop"],
        [
            "Enter, Shift + Enter",
            "Unfold the selected node; fold the inlined call around it",
        ],
        ["Esc", "Clear the selection"],
        [
            "Arrows, Enter, Z",
            "In the flame graph: move, choose a context, zoom to it",
        ],
        [
            "→ ←, a clicker; Esc",
            "When presenting: the next and the previous step; exit",
        ],
    ];
    let row = |[keys, action]: [&str; 2]| {
        html! {
            <tr>
                <th>{ keys }</th>
                <td>{ action }</td>
            </tr>
        }
    };
    html! {
        <>
            <h3>{ "Keys" }</h3>
            <table class="keys">{ for keys.map(row) }</table>
        </>
    }
}

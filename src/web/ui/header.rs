//! The bar at the top: the files, the weighting and the downloads.

use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::welcome::recipe;
use super::widgets::{choice, sentence};
use crate::draw::number::{grouped, plural};
use crate::profile::Weighting;
use crate::web::app::Message;
use crate::web::intake;
use crate::web::screen::{Go, Screen};
use crate::workspace::page::{Download, Inventory, Role};

const MOST_MISMATCHES: usize = 100;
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

/// The hidden inputs that open the browser's dialogs.
pub struct Pickers {
    pub files: NodeRef,
    pub folder: NodeRef,
}

pub fn pick(input: &NodeRef) -> Callback<MouseEvent> {
    let input = input.clone();
    Callback::from(move |_| drop(input.cast().inspect(HtmlElement::click)))
}

pub fn header(
    screen: &Screen,
    pickers: &Pickers,
    switch_theme: Callback<MouseEvent>,
    send: &Callback<Message>,
    go: &Go,
) -> Html {
    let inventory = &screen.inventory;
    let onchange = send.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = input.files().map(|files| intake::picked(&files));
        // Otherwise choosing the same file again would go unnoticed.
        input.set_value("");
        Message::Add(Ok(files.unwrap_or_default()))
    });
    html! {
        <header>
            <input type="file" multiple=true hidden=true ref={&pickers.files} onchange={&onchange} />
            <input type="file" webkitdirectory=true hidden=true ref={&pickers.folder} {onchange} />
            <span class="brand">
                { "ir" }
                <b>{ "heat" }</b>
            </span>
            if !inventory.files.is_empty() {
                <button popovertarget="files" class="menu">{ summary(inventory) }</button>
                { files(inventory, pickers, send, go) }
            }
            <div
                class="weighting"
            >
                if inventory.count(Role::Profile) > 0 {
                    { weighting(screen.view.weighting, go) }
                }
            </div>
            if screen.subject.is_some() {
                <button popovertarget="downloads" class="menu">{ "Download" }</button>
                { downloads(screen, send) }
                <button popovertarget="help" class="quiet">{ "Help" }</button>
                <div id="help" popover="auto">{ keys() }{ recipe() }</div>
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

fn summary(inventory: &Inventory) -> Html {
    let mut parts = vec![
        plural(inventory.modules.len(), "module"),
        plural(inventory.count(Role::Profile), "profile"),
    ];
    parts.extend((inventory.count(Role::Baseline) > 0).then(|| "a baseline".to_owned()));
    if inventory.profiled > 0 && !inventory.modules.is_empty() {
        let [matched, profiled] =
            [inventory.matched, inventory.profiled].map(|n| grouped(n as u64));
        parts.push(format!(
            "{matched} of {profiled} profiled functions matched"
        ));
    }
    html! {
        <>
            { parts.join(" · ") }
            if !inventory.mismatched.is_empty() {
                <span class="badge warning">
                    { format!("{} mismatched", inventory.mismatched.len()) }
                </span>
            }
        </>
    }
}

fn files(inventory: &Inventory, pickers: &Pickers, send: &Callback<Message>, go: &Go) -> Html {
    let file = |(name, role, holds): &(String, Role, String)| {
        let role = match role {
            Role::Ir => "IR",
            Role::Profile => "profile",
            Role::Baseline => "baseline",
            Role::Source => "source",
        };
        let removed = name.clone();
        html! {
            <li>
                <span class="badge">{ role }</span>
                <span class="name" title={name.clone()}>{ name }</span>
                <span class="muted">{ holds }</span>
                <button
                    class="quiet"
                    aria-label={format!("Remove {name}")}
                    title="Remove"
                    onclick={send.reform(move |_| Message::Remove(removed.clone()))}
                >
                    { "×" }
                </button>
            </li>
        }
    };
    let mismatch = |[key, name, why]: &[String; 3]| {
        let onclick = go.to_function(key.clone(), None);
        html! {
            <p>
                <button class="link" {onclick}>{ name }</button>
                { " " }
                { sentence(why) }
            </p>
        }
    };
    html! {
        <div id="files" popover="auto">
            <div class="actions">
                <button onclick={pick(&pickers.files)}>{ "Add files" }</button>
                <button onclick={pick(&pickers.folder)}>{ "Add a folder" }</button>
                <button onclick={send.reform(|_| Message::RemoveAll)}>{ "Remove all" }</button>
            </div>
            <ul>{ for inventory.files.iter().map(file) }</ul>
            if !inventory.mismatched.is_empty() {
                <h3>{ "Mismatched, and so not painted" }</h3>
                { for inventory.mismatched.iter().take(MOST_MISMATCHES).map(mismatch) }
                if inventory.mismatched.len() > MOST_MISMATCHES {
                    <p class="muted">{ "The list of functions marks the rest." }</p>
                }
            }
        </div>
    }
}

fn weighting(current: Weighting, go: &Go) -> Html {
    let options = WEIGHTINGS.map(|(weighting, name, _)| {
        (
            name.to_owned(),
            weighting == current,
            go.on(move |view| view.weighting = weighting),
        )
    });
    let meaning = WEIGHTINGS.iter().find(|w| w.0 == current).map(|w| w.2);
    html! {
        <>
            <label>{ "Weighting" }{ choice("Weighting", options.into()) }</label>
            <span class="muted name" title={meaning}>{ meaning.unwrap_or_default() }</span>
        </>
    }
}

fn downloads(screen: &Screen, send: &Callback<Message>) -> Html {
    let item = |what: Download, name: &str, detail: &str| {
        html! {
            <button
                class="item"
                popovertarget="downloads"
                onclick={send.reform(move |_| Message::Download(what))}
            >
                { name }
                <span class="muted">{ detail }</span>
            </button>
        }
    };
    let has_profile = screen.inventory.count(Role::Profile) > 0;
    let module = |(position, name): (usize, &String)| match has_profile {
        true => item(
            Download::Annotated(position),
            &format!("Annotated {name}"),
            "With the weights that LLVM would give",
        ),
        false => item(
            Download::Annotated(position),
            name,
            "Without its instrumentation",
        ),
    };
    html! {
        <div id="downloads" popover="auto">
            if screen.graph.is_some() {
                { item(Download::Svg, "Graph as SVG", "As it is folded and coloured now") }
            }
            if has_profile {
                { item(Download::FlatProfile, "Flat profile", "Each function's counters, in this weighting") }
            }
            { for screen.inventory.modules.iter().enumerate().map(module) }
        </div>
    }
}

fn keys() -> Html {
    let keys = [
        ["↓ ↑", "Step along the hot path"],
        ["Shift + arrows, drag, scroll", "Pan the graph"],
        ["+ −, Ctrl + scroll, pinch", "Zoom"],
        ["F, H", "Fit the whole graph; go to its hottest loop"],
        ["Esc", "Clear the selection"],
        [
            "Arrows, Enter, Z",
            "In the flame graph: move, choose a context, zoom to it",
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

//! The menu of the open files, and the inputs that add more.

use web_sys::{HtmlElement, HtmlInputElement};

use super::prelude::*;
use crate::state::Label;
use crate::web::intake;
use crate::workspace::Diagnosis;

/// The hidden inputs that open the browser's dialogs.
pub struct Pickers {
    pub files: NodeRef,
    pub folder: NodeRef,
}

pub fn pick(input: &NodeRef) -> Callback<MouseEvent> {
    let input = input.clone();
    Callback::from(move |_| drop(input.cast().inspect(HtmlElement::click)))
}

pub fn inputs(pickers: &Pickers, send: &Callback<Message>) -> Html {
    let onchange = send.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = input.files().map(|files| intake::picked(&files));
        // Otherwise choosing the same file again would go unnoticed.
        input.set_value("");
        Message::Add(files.unwrap_or_default())
    });
    html! {
        <>
            <input type="file" multiple=true hidden=true ref={&pickers.files} onchange={&onchange} />
            <input type="file" webkitdirectory=true hidden=true ref={&pickers.folder} {onchange} />
        </>
    }
}

pub fn summary(inventory: &Inventory) -> String {
    let some = |count, noun, none: &str| match count {
        0 => none.to_owned(),
        _ => plural(count, noun),
    };
    let mut parts = vec![
        some(inventory.modules.len(), "module", "No IR"),
        some(inventory.count(Role::Profile), "profile", "no profile"),
    ];
    let has_baseline = inventory.files.iter().any(|it| it.1.is_before());
    parts.extend(has_baseline.then(|| "a baseline".to_owned()));
    let percents = [&inventory.baseline_diagnosis, &inventory.diagnosis]
        .map(|it| it.as_ref().map(Diagnosis::percent));
    parts.extend(match percents {
        [Some(before), Some(after)] if before != after => {
            Some(format!("matched {before} before, {after} after"))
        }
        [before, after] => after.or(before).map(|it| format!("{it} matched")),
    });
    let late = inventory.diagnosis.as_ref().and_then(Diagnosis::late);
    parts.join(" · ") + late.map_or("", |_| ", but late IR")
}

fn list((inventory, send): &(Rc<Inventory>, Callback<Message>)) -> Html {
    let file = |(name, role, holds): &(String, Role, String)| {
        let role = match role {
            Role::Ir => "IR",
            Role::Profile => "profile",
            Role::Baseline => "baseline",
            Role::BaselineIr => "old IR",
            Role::Source => "source",
            Role::Remarks => "remarks",
        };
        let removed = name.clone();
        let remove = send.reform(move |_| Message::Remove(removed.clone()));
        html! {
            <li>
                <span class="badge">{ role }</span>
                <span class="name" title={name.clone()}>{ name }</span>
                <span class="muted">{ holds }</span>
                { cross(format!("Remove {name}"), Some("Remove"), remove) }
            </li>
        }
    };
    html! { <ul>{ for inventory.files.iter().map(file) }</ul> }
}

pub fn menu(props: &Props, pickers: &Pickers) -> Html {
    let Props { screen, send, .. } = props;
    let inventory = &screen.inventory;
    html! {
        <div id="files" popover="auto">
            <div class="actions">
                <button onclick={pick(&pickers.files)}>{ "Add files" }</button>
                <button onclick={pick(&pickers.folder)}>{ "Add a folder" }</button>
                <button onclick={send.reform(|_| Message::RemoveAll)}>{ "Remove all" }</button>
            </div>
            { memo((inventory.clone(), send.clone()), list) }
            { for inventory.notes.iter().map(|note| html! { <p class="remark">{ note }{ "." }</p> }) }
            { storage(props) }
        </div>
    }
}

/// What the browser keeps, and the ways to reopen it and to clear it.
pub fn storage(props: &Props) -> Html {
    let Props { stored, send, .. } = props;
    let has_own = props.link.source == Source::Files && !props.screen.inventory.files.is_empty();
    let labels = stored.labels.iter().filter(|label| !label.names.is_empty());
    let (own, others): (Vec<&Label>, Vec<&Label>) =
        labels.partition(|it| has_own && Some(it.set) == stored.set);
    let text = match (own.is_empty(), others.is_empty()) {
        _ if has_own && stored.has_refused => {
            "This browser would not keep these files, so a reload closes them. "
        }
        (false, _) => "This browser keeps a copy of these files, for your next visit. ",
        (true, false) => "This browser keeps a copy of files that you opened earlier. ",
        (true, true) => return Html::default(),
    };
    let other = |label: &&Label| {
        let (set, names) = (label.set, label.names.join(", "));
        html! {
            <button class="link name" title={names.clone()} onclick={send.reform(move |_| Message::Reopen(Some(set)))}>
                { "Reopen " }{ names }
            </button>
        }
    };
    html! {
        <div class="storage muted">
            <p>
                { text }
                <button class="link" onclick={send.reform(|_| Message::ClearStorage)}>{ "Clear the storage" }</button>
            </p>
            { for others.iter().map(other) }
        </div>
    }
}

//! The dialog that makes a link.

use web_sys::HtmlInputElement;

use super::prelude::*;
use crate::draw::sheet::Escaped;
use crate::share::excerpt::{COMFORTABLE_LENGTH, Shared};
use crate::state::Errand;
use crate::web::site;

pub fn dialog(props: &Props) -> Html {
    let (link, offer, send, go) = (&props.link, &props.offer, &props.send, &props.go);
    let ontoggle = send.reform(|event: Event| {
        let dialog: Element = event.target_unchecked_into();
        Message::Share(dialog.matches(":popover-open").unwrap_or(false))
    });
    if !offer.is_open {
        return html! { <div id="share" popover="auto" {ontoggle} /> };
    }
    let is_ticked = |event: Event| event.target_unchecked_into::<HtmlInputElement>().checked();
    let on_note = go.0.reform(|event: InputEvent| {
        let note = Some(typed(&event)).filter(|note| !note.is_empty());
        Box::new(|link: &mut Link| {
            link.view.noted_block = link.view.noted_block.filter(|_| note.is_some());
            link.view.note = note;
        })
    });
    let on_pin = go.0.reform(move |event| {
        let is_pinned = is_ticked(event);
        Box::new(move |link: &mut Link| {
            link.view.noted_block = link.view.block.filter(|_| is_pinned)
        })
    });
    let view = &link.view;
    html! {
        <div id="share" popover="auto" {ontoggle}>
            <h3>{ "A link to this view" }</h3>
            <input
                type="text"
                aria-label="Note"
                placeholder="Add a note (optional)"
                value={view.note.clone().unwrap_or_default()}
                oninput={on_note}
            />
            if view.note.is_some() && view.block.or(view.noted_block).is_some() {
                <label>
                    <input type="checkbox" checked={view.noted_block.is_some() && view.block.is_none_or(|it| view.noted_block == Some(it))} onchange={on_pin} />
                    { "Pin the note to the selected block" }
                </label>
            }
            if !matches!(link.source, Source::Example(_)) {
                <label>
                    <input
                        type="checkbox"
                        checked={offer.is_shape_only}
                        onchange={send.reform(move |event| Message::ShapeOnly(is_ticked(event)))}
                    />
                    { "Shape only: the graph and its counts, with no source text, instructions, names or paths" }
                </label>
            }
            { match offer.shared.as_deref() {
                None => html! { <p class="muted">{ "Making the link…" }</p> },
                Some(Ok(shared)) => outcome(shared, props),
                Some(Err(why)) => html! { <p class="note">{ sentence(why) }{ " " }{ bundle(props) }</p> },
            } }
        </div>
    }
}

fn outcome(shared: &Shared, props: &Props) -> Html {
    let source = Escaped(&shared.embedded).to_string();
    let frame = format!(
        r#"<iframe src="{}" title="irheat" width="100%" height="640" style="border: 1px solid #ccc"></iframe>"#,
        source.replace("&#38;", "&amp;")
    );
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <>
            // Until the worker answers, the link is that of the last choices.
            <fieldset disabled={props.is_busy}>
                <input type="text" aria-label="Link" readonly=true value={shared.url.clone()} onfocus={select} />
                <CopyButton text={shared.url.clone()} label="Copy link" class="primary" />
                <CopyButton text={frame} label="Copy as iframe" class="plain" />
            </fieldset>
            <p class="length">
                <b>{ plural(shared.url.len(), "character") }</b>
                { ". Nothing is uploaded. Anyone who has the link can read:" }
            </p>
            <ul>{ for shared.disclosure.iter().map(|line| html! { <li>{ line }</li> }) }</ul>
            { for shared.omissions.iter().map(|it| html! { <p class="note" role="alert">{ it }{ " " }{ bundle(props) }</p> }) }
            if !site::has_public_home() {
                <p class="note" role="alert">
                    { with_code("This link opens on this computer alone. To make one for others, give the command `--base` with the address of a hosted irheat, or export one HTML file.") }
                </p>
            }
            if shared.url.len() > COMFORTABLE_LENGTH {
                <p class="note" role="alert">
                    { "Some chat programs and trackers cut a link this long. " }
                    { bundle(props) }
                </p>
            }
        </>
    }
}

fn bundle(Props { send, .. }: &Props) -> Html {
    html! {
        <button class="link" onclick={send.reform(|_| Message::Run(Errand::Bundle))}>
            { "Export a bundle instead, which holds the open files whole" }
        </button>
    }
}

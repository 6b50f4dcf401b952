//! The steps of a talk, and the note that a view may have.

use gloo::utils::document;
use web_sys::{HtmlElement, HtmlInputElement};

use super::prelude::*;

pub fn stepper(link: &Link, go: &Go) -> Html {
    let (count, number) = (link.steps.len(), link.current_step().map(|at| at + 1));
    let is_first = link.at.is_none() || number == Some(1);
    html! {
        if count > 0 {
            <span class="stepper">
                <button aria-label="Previous step" disabled={is_first} onclick={go.on_link(Link::step_back)}>{ "‹" }</button>
                <span class="muted">{ number.map_or("–".to_owned(), |number| number.to_string()) }{ " / " }{ count }</span>
                <button aria-label="Next step" disabled={link.at == Some(count - 1)} onclick={go.on_link(Link::step_forward)}>{ "›" }</button>
            </span>
        }
    }
}

/// Above the graph. Its look sets a sender's words apart from the page's own.
pub fn note_bar(props: &Props) -> Html {
    let (screen, link, go) = (&props.screen, &props.link, &props.go);
    let view = &screen.view;
    let Some(note) = &view.note else {
        return html! {
            if !link.steps.is_empty() {
                <div class="note-bar">
                    <p class="words muted">
                        if link.at.is_none() {
                            { format!("This comes with a tour of {}. ", plural(link.steps.len(), "step")) }
                            <button class="link" onclick={go.on_link(|link| link.turn_to_step(0))}>{ "Start" }</button>
                        } else if let (Some(at), None) = (link.at, link.current_step()) {
                            <button class="link" onclick={go.on_link(Link::step_back)}>{ format!("Back to step {}", at + 1) }</button>
                        }
                    </p>
                    { stepper(link, go) }
                </div>
            }
        };
    };
    let figure = screen.graph.as_ref().map(|(figure, _)| figure);
    let place = view.noted_block.zip(figure).and_then(|(block, figure)| {
        let node = &figure.nodes[figure.node_of(block)?];
        let title = Some(node.phrase().place.clone()).filter(|it| !it.is_empty());
        Some(place_link(
            &title.unwrap_or_else(|| node.label.clone()),
            go.to_block(block),
        ))
    });
    let remove = go.on(|view| (view.note, view.noted_block) = (None, None));
    let is_caption = link
        .at
        .and_then(|at| link.steps.get(at))
        .is_some_and(|it| it.note == view.note);
    html! {
        <div class="note-bar">
            if !is_caption {
                <span class="muted">{ if place.is_some() { "Note on" } else { "Note" } }</span>
            }
            { for place }
            <p class="words">{ note }</p>
            { stepper(link, go) }
            if !is_caption {
                { cross("Remove the note".to_owned(), Some("Remove the note"), remove) }
            }
        </div>
    }
}

pub fn menu(props: &Props) -> Html {
    let Props { link, go, .. } = props;
    let (lookout, adding) = (props.lookout.clone(), go.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let form: Element = event.target_unchecked_into();
        let Ok(Some(field)) = form.query_selector("input") else {
            return;
        };
        let field: HtmlInputElement = field.unchecked_into();
        let (caption, framing) = (field.value(), lookout.framing());
        field.set_value("");
        adding.0.emit(Box::new(move |link| {
            link.view.framing = framing;
            link.add_step(caption);
        }));
    };
    html! {
        <div id="steps" popover="auto">
            if link.steps.is_empty() {
                <p class="muted">
                    { "Save views as steps, and Present goes through them with the arrow keys or a \
                       clicker. They travel in links, bundles and HTML files." }
                </p>
            }
            <ol>{ for link.steps.iter().enumerate().map(|(at, step)| row(link, at, step, go)) }</ol>
            <form {onsubmit}>
                <input type="text" aria-label="Caption" placeholder="A caption for the view on screen" />
                <button class="primary" data-once="">{ "Add as a step" }</button>
            </form>
        </div>
    }
}

fn row(link: &Link, at: usize, step: &View, go: &Go) -> Html {
    let number = at + 1;
    let oninput = go.0.reform(move |event: InputEvent| {
        let caption = typed(&event);
        Box::new(move |link: &mut Link| link.caption_step(at, caption))
    });
    // The focus goes with the step, so that the same key moves it on.
    let shift = |action: &'static str, to: usize| {
        go.0.reform(move |_| {
            let find = |label: &str| {
                document()
                    .query_selector(&format!("#steps [aria-label='{label} {}']:enabled", to + 1))
                    .ok()?
            };
            if let Some(next) = find(&format!("{action}: step")).or_else(|| find("Caption of step"))
            {
                _ = next.unchecked_into::<HtmlElement>().focus();
            }
            Box::new(move |link: &mut Link| link.swap_steps(at, to))
        })
    };
    let tool = |sign: &str, action: &str, is_possible: bool, onclick: Callback<MouseEvent>| {
        let label = format!("{action}: step {number}");
        html! {
            <button class="quiet" aria-label={label} title={action.to_owned()} data-once="" disabled={!is_possible} {onclick}>{ sign }</button>
        }
    };
    html! {
        <li>
            <button
                aria-pressed={(link.current_step() == Some(at)).to_string()}
                title="Show this step"
                onclick={go.on_link(move |link| link.turn_to_step(at))}
            >
                { number }
            </button>
            <input type="text" aria-label={format!("Caption of step {number}")} value={step.note.clone().unwrap_or_default()} {oninput} />
            { tool("↑", "Move up", at > 0, shift("Move up", at.saturating_sub(1))) }
            { tool("↓", "Move down", number < link.steps.len(), shift("Move down", at + 1)) }
            { tool("×", "Remove", true, go.on_link(move |link| link.remove_step(at))) }
        </li>
    }
}

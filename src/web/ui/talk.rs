//! The view without its chrome, for a projector or an iframe.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, document_element, window};

use super::prelude::*;
use super::{calls, panes, sides, stages, steps};
use crate::profile::Weighting;
use crate::share::List;

/// A browser that refuses still gives the whole window.
pub fn fill_screen() {
    if document().fullscreen_enabled() {
        let _ = document_element().request_fullscreen();
    }
}

#[derive(PartialEq, Properties)]
pub struct TalkProps {
    pub shell: Props,
    pub subject: Rc<Subject>,
    pub theme: Theme,
}

#[component]
pub fn Talk(props: &TalkProps) -> Html {
    let (shell, subject, theme) = (&props.shell, &props.subject, props.theme);
    let (screen, link, go) = (&shell.screen, &shell.link, &shell.go);
    let (view, heading, is_embedded) = (&screen.view, &subject.heading, link.mode == Mode::Embed);
    use_effect_with((is_embedded, go.clone()), |(is_embedded, go)| {
        let (listeners, is_embedded) = (listeners(go, *is_embedded), *is_embedded);
        move || {
            drop(listeners);
            if !is_embedded && document().fullscreen_element().is_some() {
                document().exit_fullscreen();
            }
        }
    });
    let comparison = subject.comparison.as_ref();
    let against = comparison.map(|it| format!(", against {}", it.names[0]));
    let weighting =
        (view.weighting != Weighting::Observed).then(|| format!("{} weighting", view.weighting));
    let badges = itertools::chain(weighting, subject.is_excerpt.then(|| "excerpt".to_owned()));
    let class = classes!(
        "talk",
        if is_embedded { "embedded" } else { "presented" },
        matches!(view.pane, Pane::Source | Pane::Ir).then_some("with-code"),
        view.block.is_none().then_some("unselected")
    );
    html! {
        <main {class}>
            <div class="marquee">
                <div class="title">
                    <h1 class="name" title={heading.full_name.clone()}>{ &heading.name }</h1>
                    <span class="name scope">{ &heading.scope }{ for against }</span>
                    { for badges.map(|text| html! { <span class="badge">{ text }</span> }) }
                </div>
                { for heading.overhead.map(super::heading::overhead) }
                { for heading.notes.iter().map(|note| html! { <p class="note" role="note">{ with_code(&sentence(note)) }</p> }) }
                { sides::bar(shell, subject) }
                { stages::bar(shell, subject) }
            </div>
            <section class="centre" aria-label="Graph">{ panes::graph(shell, subject, theme) }</section>
            <aside class="details" aria-label="Details">
                if view.list == List::Calls && view.pane == Pane::Contexts {
                    { calls::calls(subject, view, theme, go) }
                } else {
                    { panes::pane(shell, subject, theme) }
                }
            </aside>
            <footer class={classes!((!link.steps.is_empty()).then_some("with-steps"))}>
                <p class="words" aria-live="polite">{ for view.note.clone() }</p>
                { steps::stepper(link, go) }
                { way_out(link, go) }
            </footer>
        </main>
    }
}

fn way_out(link: &Link, go: &Go) -> Html {
    if link.mode == Mode::Embed {
        let href = format!("#{}", link.in_mode(Mode::Work).to_fragment());
        return html! { <a {href} target="_blank" rel="noopener">{ "Open in irheat" }</a> };
    }
    html! {
        <>
            <button class="quiet fill" onclick={|_| fill_screen()}>{ "Full screen" }</button>
            <button class="quiet" title="Esc" onclick={go.on_link(leave)}>{ "Exit" }</button>
        </>
    }
}

fn leave(link: &mut Link) {
    link.mode = Mode::Work;
}

fn listeners(go: &Go, is_embedded: bool) -> [EventListener; 2] {
    // Before the graph, which has its own use for the arrows.
    let first = EventListenerOptions {
        phase: EventListenerPhase::Capture,
        passive: false,
    };
    let (on_key, on_leave) = (go.clone(), go.on_link(leave));
    [
        EventListener::new_with_options(&window(), "keydown", first, move |event| {
            if let Some(edit) = action(event.unchecked_ref(), is_embedded) {
                event.prevent_default();
                event.stop_propagation();
                on_key.0.emit(Box::new(edit));
            }
        }),
        // In full screen, the browser keeps Esc for itself.
        EventListener::new(&document(), "fullscreenchange", move |_| {
            if !is_embedded && document().fullscreen_element().is_none() {
                on_leave.emit(());
            }
        }),
    ]
}

/// A clicker sends Page Down and Page Up, or arrows.
fn action(event: &KeyboardEvent, is_embedded: bool) -> Option<fn(&mut Link)> {
    let is_on_button = event
        .target_dyn_into::<Element>()
        .is_some_and(|it| it.tag_name() == "BUTTON");
    match &*event.key() {
        _ if event.shift_key() || event.ctrl_key() || event.meta_key() || event.alt_key() => None,
        "ArrowRight" | "ArrowDown" | "PageDown" => Some(Link::step_forward),
        " " if !is_on_button => Some(Link::step_forward),
        "ArrowLeft" | "ArrowUp" | "PageUp" => Some(Link::step_back),
        "Home" => Some(|link| link.turn_to_step(0)),
        "End" => Some(|link| link.turn_to_step(link.steps.len().saturating_sub(1))),
        "Escape" if !is_embedded => Some(leave),
        _ => None,
    }
}

//! State that comes from the browser.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, FocusOptions, HtmlElement, ResizeObserver};
use yew::prelude::*;

use crate::draw::Theme;
use crate::web::browser::dark_preference;
use crate::web::intake::holds_files;

/// An element's inner width and height. Both are zero until it is laid out.
#[hook]
pub fn use_size(node: &NodeRef) -> [f64; 2] {
    let size = use_state_eq(|| [0.0; 2]);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let watch = node.cast::<Element>().and_then(|element| {
            let watched = element.clone();
            let measure = move || {
                setter.set([watched.client_width(), watched.client_height()].map(f64::from))
            };
            // The observer's first report would come a frame later.
            measure();
            let listener = Closure::<dyn Fn()>::new(measure);
            let observer = ResizeObserver::new(listener.as_ref().unchecked_ref()).ok()?;
            observer.observe(&element);
            Some((observer, listener))
        });
        move || drop(watch.inspect(|(observer, _)| observer.disconnect()))
    });
    *size
}

/// The system's theme, until the user switches it.
#[hook]
pub fn use_theme() -> (Theme, Callback<MouseEvent>) {
    let prefers_dark = || dark_preference().is_some_and(|query| query.matches());
    let is_dark = use_state_eq(prefers_dark);
    let setter = is_dark.setter();
    use_effect_with((), move |()| {
        let follow = move |_: &Event| setter.set(prefers_dark());
        let listener = dark_preference().map(|query| EventListener::new(&query, "change", follow));
        move || drop(listener)
    });
    let theme = if *is_dark { Theme::Dark } else { Theme::Light };
    (theme, Callback::from(move |_| is_dark.set(!*is_dark)))
}

/// When the control that has the focus goes away, the graph takes it, and the keyboard keeps its place.
#[hook]
pub fn use_focus_rescue() {
    let last = use_mut_ref(|| None::<Element>);
    let noted = last.clone();
    use_effect_with((), move |()| {
        let note = move |event: &Event| *noted.borrow_mut() = event.target_dyn_into();
        let listener = EventListener::new(&window(), "focusin", note);
        move || drop(listener)
    });
    use_effect(move || {
        let gone = last.borrow_mut().take_if(|it| !it.is_connected());
        if gone.is_some()
            && let Ok(Some(graph)) = document().query_selector(".panes .graph")
        {
            let options = FocusOptions::new();
            options.set_prevent_scroll(true);
            _ = graph
                .unchecked_into::<HtmlElement>()
                .focus_with_options(&options);
        }
    });
}

/// Whether files are being dragged over the window.
#[hook]
pub fn use_file_drag() -> bool {
    let is_over = use_state_eq(|| false);
    let setter = is_over.setter();
    use_effect_with((), move |()| {
        let listeners = ["dragover", "dragleave", "drop"].map(|name| {
            let setter = setter.clone();
            EventListener::new(&window(), name, move |event| {
                let event = event.unchecked_ref::<DragEvent>();
                let has_files = event.data_transfer().is_some_and(|it| holds_files(&it));
                let is_inside = name == "dragover" || event.related_target().is_some();
                setter.set(has_files && is_inside);
            })
        });
        move || drop(listeners)
    });
    *is_over
}

/// A control with `data-once` may move or go away, and the second click of a double click would then land on
/// another.
#[hook]
pub fn use_single_clicks() {
    use_effect_with((), |()| {
        let mut was_once = false;
        let first = EventListenerOptions {
            phase: EventListenerPhase::Capture,
            passive: false,
        };
        let listener = EventListener::new_with_options(&window(), "click", first, move |event| {
            if event
                .dyn_ref::<MouseEvent>()
                .is_none_or(|it| it.detail() < 2)
            {
                let target = event.target_dyn_into::<Element>();
                was_once =
                    target.is_some_and(|it| matches!(it.closest("[data-once]"), Ok(Some(_))));
            } else if was_once {
                event.prevent_default();
                event.stop_propagation();
            }
        });
        move || drop(listener)
    });
}

/// A search form's handler. Enter may come before the worker has answered for what was typed, and then waits.
#[hook]
pub fn use_submit(is_answered: bool, act: Callback<()>) -> Callback<SubmitEvent> {
    let is_wanted = use_state_eq(|| false);
    let setter = is_wanted.setter();
    use_effect_with(*is_wanted && is_answered, move |&is_due| {
        if is_due {
            setter.set(false);
            act.emit(());
        }
    });
    Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        is_wanted.set(true);
    })
}

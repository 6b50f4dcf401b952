//! The bar that names the rewrites, and switches between before and after.

use super::prelude::*;
use crate::share::RewriteSummary;
use crate::state::Errand;
use crate::view::{Download, Sides};

pub fn bar(props: &Props, subject: &Subject) -> Html {
    let Some(sides) = &subject.sides else {
        return Html::default();
    };
    let summary = |(at, summary): (usize, &RewriteSummary)| {
        html! {
            <li class={classes!((at >= sides.in_force).then_some("idle"))}>
                <b>{ summary.kind.verb() }</b>{ " " }{ with_code(&summary.object) }
                { for summary.warnings.iter().map(|it| html! { <p class="caveat">{ format!("Note: {it}.") }</p> }) }
            </li>
        }
    };
    let can_edit = !subject.is_excerpt && props.link.mode == Mode::Work;
    html! {
        <section class="rewrites" aria-label="Rewrites">
            if !sides.summaries.is_empty() {
                { switch(sides, &props.go) }
            }
            <ol>
                { for sides.summaries.iter().enumerate().map(summary) }
                if let Some(failure) = &sides.failure {
                    <li class="caveat" role="note">{ with_code(&sentence(failure)) }</li>
                }
            </ol>
            if can_edit {
                { actions(sides, props) }
            }
        </section>
    }
}

fn switch(sides: &Sides, go: &Go) -> Html {
    let side = |name: &str, in_force: usize, fragment: &Option<String>| {
        let is_shown = sides.in_force == in_force;
        let other = fragment.as_deref().filter(|_| !is_shown);
        let other = other.map(View::from_fragment);
        html! {
            <button
                aria-pressed={is_shown.to_string()}
                disabled={fragment.is_none()}
                title={fragment.is_none().then_some("The link does not hold this side of this function")}
                onclick={other.map(|other| go.on(move |view| *view = other))}
            >
                { name }
            </button>
        }
    };
    let [before, after] = &sides.fragments;
    html! {
        <div class="switch" role="group" aria-label="Side">
            { side("Before", 0, before) }
            { side("After", sides.summaries.len(), after) }
        </div>
    }
}

fn actions(sides: &Sides, props: &Props) -> Html {
    let save = |what: Download, name: &str, title: String| {
        let onclick = (props.send).reform(move |_| Message::Run(Errand::Download(what)));
        html! { <button class="name" {title} {onclick}>{ "↓ " }{ name }</button> }
    };
    let module = |(position, name): &(usize, String)| {
        let title = format!("Download {name} as it is after the rewrites");
        let name = if sides.modules.len() == 1 { "IR" } else { name };
        save(Download::Rewritten(*position), name, title)
    };
    let remaps = sides.remaps.clone();
    html! {
        <div class="actions">
            { for sides.modules.iter().map(module) }
            if sides.promotions(usize::MAX) > 0 {
                { save(Download::Profile, "Profile", "Download the profile that fits the new IR, as bitstream".to_owned()) }
            }
            <button
                title="Take back the last rewrite"
                data-once=""
                onclick={props.go.on_link(move |link| link.undo_rewrite(&remaps))}
            >
                { "Undo" }
            </button>
        </div>
    }
}

//! The bar that switches between a function as it ran, as optimised, and after each pass.

use super::prelude::*;
use super::timeline::Timeline;
use crate::share::Stage;
use crate::view::Stages;

pub fn bar(props: &Props, subject: &Subject) -> Html {
    let (view, go) = (&props.screen.view, &props.go);
    let stages = subject
        .stages
        .filter(|it| props.link.mode == Mode::Work && (it.has_optimised || it.has_logs));
    if stages.is_none() && !subject.is_believed {
        return Html::default();
    }
    // The slider follows the hand, and the graph may be a moment behind.
    let wanted = match props.link.view.stage {
        Stage::Pass(at) if matches!(view.stage, Stage::Pass(_)) => Some(at),
        _ => None,
    };
    let words = subject
        .is_believed
        .then_some("Counts are what LLVM believes, from the weights in the optimised IR.");
    html! {
        <section class="stages" aria-label="Stage">
            { for stages.map(|it| switch(it, view.stage, go)) }
            if let Some(timeline) = &subject.timeline {
                <Timeline timeline={timeline.clone()} {wanted} can_step={!subject.is_excerpt} {go} />
            } else {
                <span class="muted name" title={words}>{ for words }</span>
            }
        </section>
    }
}

fn switch(stages: Stages, current: Stage, go: &Go) -> Html {
    let button = |name: &str, stage: Stage, obstacle: Option<&'static str>| {
        let is_shown = std::mem::discriminant(&stage) == std::mem::discriminant(&current);
        let onclick = (!is_shown).then(|| go.on(move |view| view.turn_to_stage(stage)));
        html! { <button aria-pressed={is_shown.to_string()} disabled={obstacle.is_some()} title={obstacle} {onclick}>{ name }</button> }
    };
    html! {
        <div class="switch" role="group" aria-label="Stage">
            { button(if stages.has_run { "As it ran" } else { "As optimised" }, Stage::Ran, None) }
            if stages.has_optimised {
                { button("As optimised", Stage::Optimised, None) }
            }
            if stages.has_logs {
                { button("Pass by pass", Stage::Pass(0), (!stages.has_passes).then_some("No open log follows this function")) }
            }
        </div>
    }
}

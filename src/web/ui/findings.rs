//! The lists about the optimiser.

use super::prelude::*;
use crate::share::{List, Stage};
use crate::view::{Finding, Stages};

/// Each with its name.
pub fn lists(stages: Stages) -> impl Iterator<Item = (List, &'static str)> {
    let all = [
        (stages.has_remarks, List::Missed, "Hot and missed"),
        (stages.has_beliefs, List::Beliefs, "Believed against ran"),
        (stages.has_logs, List::Damage, "Damage by passes"),
    ];
    all.into_iter().filter(|it| it.0).map(|it| (it.1, it.2))
}

pub fn findings(props: &Props, stages: Stages) -> Html {
    let (findings, view, go) = (&props.screen.findings, &props.screen.view, &props.go);
    let (caption, if_empty) = match view.list {
        List::Beliefs => (
            "The runs that LLVM’s counts are off by, at calls and computed jumps",
            "LLVM’s counts are within 1% of the run at every call that can be compared.",
        ),
        List::Damage => (
            "The share of a function’s profile that a pass made wrong, the costliest first",
            "No pass damaged the profile.",
        ),
        _ if props.screen.ranking.is_sampled => (
            "The samples that are estimated for the place of each miss",
            "No miss is in code that has samples.",
        ),
        _ if stages.has_run => (
            "How often the place of each miss ran. ≈ marks a range, or LLVM’s own belief.",
            "No miss is in code that ran.",
        ),
        _ => (
            "How often LLVM believed the place of each miss to run",
            "No miss is in code that LLVM believed to run.",
        ),
    };
    let options = lists(stages).map(|it| (it.0, it.1.to_owned()));
    html! {
        <>
            <div class="toolbar findings">{ choice("List", options, &view.list, go, |view, it| view.list = it) }</div>
            <p class="caption">{ caption }</p>
            { for findings.note.iter().map(|it| html! { <p class="note" role="note">{ with_code(&sentence(it)) }</p> }) }
            <div class="scroll ranking findings" key={format!("{:?}", view.list)}>
                { for findings.rows.iter().map(|it| row(it, view, go)) }
                if findings.more > 0 {
                    { more_rows(findings.more, &props.search, &props.send) }
                } else if findings.rows.is_empty() && findings.note.is_none() {
                    <p class="empty">{ if_empty }</p>
                }
            </div>
        </>
    }
}

fn row(finding: &Finding, view: &View, go: &Go) -> Html {
    let (stage, block) = (finding.stage, finding.block);
    let is_current = (&view.function, view.stage, view.block) == (&finding.function, stage, block);
    let onclick = finding.function.clone().map(|function| {
        go.on(move |view| {
            view.turn_to(function.clone(), None);
            match stage {
                // A miss shows as well in the optimised code.
                Stage::Ran if view.stage == Stage::Optimised => {}
                _ => view.turn_to_stage(stage),
            }
            view.turn_to_place(function, block, stage);
            view.shows_beliefs |= stage == Stage::Optimised;
        })
    });
    html! {
        <button class="row finding" aria-current={is_current.to_string()} disabled={onclick.is_none()} style={bar_style(finding.bar)} onkeydown={step_along_rows} {onclick}>
            <span class="head"><b class="name">{ &finding.title }</b><span class="value">{ &finding.value }</span></span>
            <span class="name" title={finding.place.clone()}>{ &finding.place }</span>
            <span class="muted detail" title={finding.detail.clone()}>{ &finding.detail }</span>
            { for finding.advice.iter().map(|it| html! { <span class="advice">{ with_code(it) }</span> }) }
        </button>
    }
}

//! Why some of the profile does not match, by cause.

use super::prelude::*;
use crate::analysis::{Cause, Paths, Severity};
use crate::workspace::{Affected, Diagnosis, Problem};

const FIRST_FUNCTIONS: usize = 4;

/// The button in the header, with the panel that it opens.
pub fn problems((inventory, paths, go): &(Rc<Inventory>, Paths, Go)) -> Html {
    let sides = [
        ("", &inventory.diagnosis),
        ("in the baseline, ", &inventory.baseline_diagnosis),
    ];
    let sides = sides.map(|(side, diagnosis)| Some(side).zip(diagnosis.as_ref()));
    let sides = Vec::from_iter(sides.into_iter().flatten());
    if sides.is_empty() && inventory.overlaps.is_empty() {
        return Html::default();
    }
    let problems = sides.iter().flat_map(|it| &it.1.problems);
    let serious = problems.filter(|it| it.severity != Severity::Note).count()
        + usize::from(!inventory.overlaps.is_empty());
    let is_match = sides.iter().all(|it| it.1.is_match);
    let compare = go.on_link(|link| link.paths = Paths::Compare);
    let side = |&(side, diagnosis): &(&str, &Diagnosis)| {
        html! {
            <>
                <h2>{ sentence(&format!("{side}{}", diagnosis.summary())) }</h2>
                <div class="meter" style={bar_style(diagnosis.matched_share)} />
                { for diagnosis.problems.iter().map(|it| problem(go, it, diagnosis)) }
            </>
        }
    };
    html! {
        <>
            <button popovertarget="problems" class="menu">
                { "Problems" }
                if serious > 0 {
                    <span class={classes!("badge", if is_match { "warning" } else { "mismatch" })}>{ serious }</span>
                }
            </button>
            <div id="problems" popover="auto" role="dialog" aria-label="Problems">
                { for sides.iter().map(side) }
                if !inventory.overlaps.is_empty() {
                    { overlaps(&inventory.overlaps) }
                } else if sides.iter().all(|it| it.1.problems.is_empty()) {
                    <p class="muted">{ "Nothing is amiss." }</p>
                }
                if *paths == Paths::Ignore {
                    <p class="muted">
                        { "Local functions are matched whatever their files’ paths. " }
                        <button class="link" onclick={compare}>{ "Compare paths again" }</button>
                    </p>
                }
            </div>
        </>
    }
}

fn overlaps(warnings: &[String]) -> Html {
    html! {
        <section>
            <h3>
                <span class="badge warning">{ "warning" }</span>
                { "A run may count twice" }
            </h3>
            <p>{ "If these are not separate runs, remove the copy in the menu of files." }</p>
            { for warnings.iter().map(|it| html! { <p class="muted">{ it }{ "." }</p> }) }
        </section>
    }
}

fn problem(go: &Go, problem: &Problem, whole: &Diagnosis) -> Html {
    let severity = problem.severity.name();
    let row = |function: &Affected| {
        html! {
            <li>
                <span class="value" title={format!("Its {} add up to {}", if whole.is_sampled { "samples" } else { "counters" }, grouped(function.counts))}>
                    { if function.counts == 0 { "–".to_owned() } else { fine_percent(function.counts, whole.counts) } }
                </span>
                <button class="link name" title={function.short_name.clone()} popovertarget="problems" onclick={go.to_function(function.key.clone(), None)}>
                    { &function.short_name }
                </button>
                <span class="muted">{ with_code(&function.evidence) }</span>
            </li>
        }
    };
    // What is only a note should not push the next cause out of sight.
    let shown = match problem.severity {
        Severity::Note => 0,
        _ => FIRST_FUNCTIONS.min(problem.functions.len()),
    };
    let (first, others) = problem.functions.split_at(shown);
    let left_out = problem.affected - problem.functions.len();
    html! {
        <section data-cause={format!("{:?}", problem.cause)}>
            <h3>
                <span class={classes!("badge", (problem.severity != Severity::Note).then_some(severity))}>{ severity }</span>
                { &problem.title }
                <span class="muted end">{ problem.extent(whole) }</span>
            </h3>
            <p>{ with_code(&problem.cure) }</p>
            if problem.cause == Cause::Path {
                <button class="primary" onclick={go.on_link(|link| link.paths = Paths::Ignore)}>{ "Match them anyway" }</button>
            }
            <ul>{ for first.iter().map(row) }</ul>
            if !others.is_empty() {
                <details>
                    <summary>
                        { if shown == 0 { "List them".to_owned() } else { format!("{} more", grouped((problem.affected - shown) as u64)) } }
                    </summary>
                    <ul>{ for others.iter().map(row) }</ul>
                    if left_out > 0 {
                        <p class="muted">{ with_code(&format!("`irheat check --json` lists the other {}.", grouped(left_out as u64))) }</p>
                    }
                </details>
            }
        </section>
    }
}

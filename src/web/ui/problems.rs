//! Why some of the profile does not match, by cause.

use std::rc::Rc;

use yew::prelude::*;

use super::widgets::{sentence, with_code};
use crate::analysis::{Cause, Paths, Severity};
use crate::draw::number::{fine_percent, grouped};
use crate::web::screen::Go;
use crate::workspace::page::Inventory;
use crate::workspace::{Affected, Diagnosis, Problem};

const FIRST_FUNCTIONS: usize = 4;

/// The button in the header, with the panel that it opens.
pub fn problems((inventory, paths, go): &(Rc<Inventory>, Paths, Go)) -> Html {
    let Some(diagnosis) = &inventory.diagnosis else {
        return Html::default();
    };
    let serious = diagnosis
        .problems
        .iter()
        .filter(|it| it.severity != Severity::Note)
        .count();
    let compare = go.on_link(|link| link.paths = Paths::Compare);
    html! {
        <>
            <button popovertarget="problems" class="menu">
                { "Problems" }
                if serious > 0 {
                    <span class={classes!("badge", if diagnosis.is_match { "warning" } else { "mismatch" })}>{ serious }</span>
                }
            </button>
            <div id="problems" popover="auto" role="dialog" aria-label="Problems">
                <h2>{ sentence(&diagnosis.summary()) }</h2>
                <div class="meter" style={format!("--bar:{:.1}%", 100.0 * diagnosis.matched_share)} />
                if *paths == Paths::Ignore {
                    <p class="muted">
                        { "Local functions are matched whatever their files’ paths. " }
                        <button class="link" onclick={compare}>{ "Compare paths again" }</button>
                    </p>
                }
                { for diagnosis.problems.iter().map(|it| problem(go, it, diagnosis)) }
                if diagnosis.problems.is_empty() {
                    <p class="muted">{ "Nothing is amiss." }</p>
                }
            </div>
        </>
    }
}

fn problem(go: &Go, problem: &Problem, whole: &Diagnosis) -> Html {
    let severity = problem.severity.name();
    let row = |function: &Affected| {
        html! {
            <li>
                <span class="value" title={format!("Its counters add up to {}", grouped(function.counts))}>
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

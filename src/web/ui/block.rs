//! The selected block: its count, where its branch goes, and its instructions.

use cranelift_entity::EntityRef;

use super::code::highlighted;
use super::prelude::*;
use crate::analysis::Basis;
use crate::share::excerpt::BlockRemark;
use crate::view::{Arm, BlockCard, Line, Sum};
use crate::workspace::Blame;

const FIRST_ARMS: usize = 6;

pub fn card(card: &BlockCard, view: &View, go: &Go) -> Html {
    let basis = match card.basis {
        _ if card.samples.is_some() => (
            "inferred",
            "As LLVM infers it from the samples of all this function’s blocks",
        ),
        Basis::Unknown => ("", ""),
        Basis::Measured => ("measured", "Read from a counter"),
        Basis::Inferred => (
            "inferred",
            "From branch weights, or from counters placed as LLVM would place them",
        ),
        Basis::Derived => (
            "derived",
            "Solved from the counters of this function, and of its callers and callees",
        ),
    };
    let origin = |(depth, [place, function]): (usize, &[String; 2])| {
        let lead = if depth == 0 { "" } else { "inlined at " };
        html! {
            <p class="name muted" title={format!("{place} in {function}")}>
                { format!("{lead}{place} in {function}") }
            </p>
        }
    };
    let arm = |arm: &Arm| {
        html! {
            <tr>
                <th>
                    <div class="arm">
                        <span class="name" title={arm.name.clone()}>{ &arm.name }</span>
                        { " → " }
                        { place_link(&arm.target_title, go.to_block(arm.target)) }
                    </div>
                </th>
                <td>{ ranged::count(arm.count) }</td>
                <td>{ &arm.share }</td>
            </tr>
        }
    };
    let (first_arms, other_arms) = card.arms.split_at(card.arms.len().min(FIRST_ARMS));
    let line = |(line, note): &(Line, String)| {
        html! {
            <div>
                if !note.is_empty() {
                    <span class="badge">{ note }</span>
                }
                { highlighted(&line.text) }
            </div>
        }
    };
    let deselect = go.on(|view| view.block = None);
    html! {
        <section class="card" aria-label="Selected block">
            <h2>
                <code class="name" title={card.label.clone()}>{ &card.label }</code>
                <span class="figures">
                    { named_figure("count ", ranged::count(card.count)) }
                    if card.count.is_some() {
                        <span class="badge" title={basis.1}>{ basis.0 }</span>
                    }
                </span>
                { cross("Clear the selection".to_owned(), None, deselect) }
            </h2>
            <div class="scroll">
                if let Some(samples) = &card.samples {
                    <p class="samples">{ samples }</p>
                }
                { for card.origins.iter().enumerate().map(origin) }
                if !card.blames.is_empty() {
                    <ul class="blames" aria-label="Why this is a range">
                        { for card.blames.iter().map(|it| blame(it, go)) }
                        if card.hidden_blames > 0 {
                            <li class="muted">{ format!("and {} more, further away", card.hidden_blames) }</li>
                        }
                    </ul>
                }
                { for card.belief.iter().map(|it| html! { <p class="belief">{ it }</p> }) }
                if !card.remarks.is_empty() {
                    <ul class="remarks" aria-label="Remarks">
                        { for card.remarks.iter().map(remark) }
                        if card.hidden_remarks > 0 {
                            <li class="muted">{ format!("and {} more", card.hidden_remarks) }</li>
                        }
                    </ul>
                }
                { for card.sums.iter().map(|it| sum(it, view, go)) }
                <table>{ for first_arms.iter().map(arm) }</table>
                if !other_arms.is_empty() {
                    <details>
                        <summary>
                            { format!("{} less taken", other_arms.len() + card.hidden_arms) }
                        </summary>
                        <table>{ for other_arms.iter().map(arm) }</table>
                        if card.hidden_arms > 0 {
                            <p class="muted">{ format!("and {} more", card.hidden_arms) }</p>
                        }
                    </details>
                }
                if view.pane != Pane::Ir {
                    <div class="code instructions">{ for card.lines.iter().map(line) }</div>
                    if card.lines.is_empty() {
                        <p class="muted">{ "The link leaves out this block’s instructions." }</p>
                    }
                    if card.hidden_lines > 0 {
                        <p class="muted">
                            { format!("The IR pane has {} more.", card.hidden_lines) }
                        </p>
                    }
                }
            </div>
        </section>
    }
}

fn remark(remark: &BlockRemark) -> Html {
    html! {
        <li title={remark.place.clone()}>
            { outcome(&remark.outcome, remark.is_miss, None) }{ &remark.message }
            { for remark.advice.iter().map(|it| html! { <span class="advice">{ with_code(it) }</span> }) }
        </li>
    }
}

fn blame(blame: &Blame, go: &Go) -> Html {
    html! {
        <li>
            { "At " }{ place_link(&blame.place, go.to_block(BlockId::new(blame.block))) }
            { ", " }{ with_code(&blame.cause) }{ "." }
        </li>
    }
}

fn sum(sum: &Sum, view: &View, go: &Go) -> Html {
    let edge = view.block.zip(sum.target).map(<[_; 2]>::from);
    html! {
        <button class="sum" aria-current={(edge == view.selected_edge()).to_string()} onclick={go.on(move |view| view.edge = edge)}>
            <span class="name">{ &sum.name }<span class="muted">{ " " }{ &sum.role }</span></span>
            <span>
                <b>{ &sum.terms }</b>
                if !sum.values.is_empty() {
                    { " = " }{ &sum.values }
                }
            </span>
        </button>
    }
}

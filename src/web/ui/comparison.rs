//! The table of a comparison.

use super::prelude::*;
use crate::view::Comparison;
use crate::workspace::{MovedBranch, Outcome};

/// The columns are narrow, so how far off a figure can be goes below it.
fn stacked(text: &str) -> Html {
    let (figure, margin) = text.split_at(text.find(" ±").or(text.find(" (")).unwrap_or(text.len()));
    html! { <>{ figure }if !margin.is_empty() { <small class="muted">{ margin }</small> }</> }
}

pub fn comparison(comparison: &Comparison, view: &View, go: &Go) -> Html {
    let (names, branches) = (&comparison.names, &comparison.branches);
    let cell = |text: String| html! { <td>{ stacked(&text) }</td> };
    let outcome = |outcome: Outcome| {
        let Outcome { taken, total, .. } = outcome;
        html! {
            <td title={format!("{} of {}", grouped(taken), grouped(total))}>
                { stacked(&outcome.bias()) }
            </td>
        }
    };
    let row = |branch: &MovedBranch| {
        html! {
            <tr aria-current={(view.block == Some(branch.block)).to_string()}>
                <th>
                    <div class="arm">
                        { place_link(&branch.place, go.to_block(branch.block)) }
                        <span class="name muted" title={branch.arm.clone()}>{ &branch.arm }</span>
                    </div>
                </th>
                { outcome(branch.before) }
                { outcome(branch.after) }
            </tr>
        }
    };
    let note = match branches.as_deref() {
        None if comparison.is_absent => {
            Some("Only B has this function, so the graph shows B alone.")
        }
        None => Some("One side has no counts for this IR, so the graph shows B alone."),
        Some([]) if comparison.is_same => {
            Some("Both sides are the same. Pick another context or group.")
        }
        Some([]) if comparison.are_sampled.contains(&true) => {
            Some("No branch that both sides reach has moved by more than chance can explain.")
        }
        Some([]) => Some("No branch that both sides reach has moved by a percent."),
        Some(_) => None,
    };
    html! {
        <section class="comparison">
            <h2>
                { "Comparison" }
                <button class="link end" onclick={go.on(|view| view.against = None)}>
                    { "End" }
                </button>
            </h2>
            <p>
                <b>{ "A " }</b>
                { &names[0] }
                <br />
                <b>{ "B " }</b>
                { &names[1] }
            </p>
            <table>
                <tr class="head">
                    <th />
                    <td>{ "A" }</td>
                    <td>{ "B" }</td>
                </tr>
                if let Some(shares) = comparison.shares.clone() {
                    <tr>
                        <th>{ "share of cost" }</th>
                        { for shares.map(cell) }
                    </tr>
                }
                if comparison.are_sampled.contains(&true) {
                    <tr class="muted">
                        <th>{ "unit" }</th>
                        { for comparison.are_sampled.map(|it| cell(sampled::unit(it).to_owned())) }
                    </tr>
                }
                <tr>
                    <th>{ "entries" }</th>
                    { for comparison.entries.map(ranged::count).map(cell) }
                </tr>
                <tr>
                    <th>{ "instructions" }</th>
                    { for comparison.costs.map(number::cost).map(cell) }
                </tr>
            </table>
            if let Some(branches) = branches.as_ref().filter(|branches| !branches.is_empty()) {
                <table>
                    <tr class="head">
                        <th>{ "Branches that moved most" }</th>
                        <td>{ "A" }</td>
                        <td>{ "B" }</td>
                    </tr>
                    { for branches.iter().map(row) }
                </table>
            }
            if let Some(pairing) = &comparison.pairing {
                <p class="muted pairing">{ pairing }</p>
            }
            if let Some(note) = note {
                <p class="note">{ note }</p>
            }
        </section>
    }
}

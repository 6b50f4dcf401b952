//! The table of a comparison.

use yew::prelude::*;

use super::widgets::place_link;
use crate::draw::number::{self, grouped, percent};
use crate::draw::ranged;
use crate::share::View;
use crate::view::Comparison;
use crate::web::screen::Go;
use crate::workspace::{MovedBranch, Outcome};

pub fn comparison(comparison: &Comparison, view: &View, go: &Go) -> Html {
    let Comparison {
        names,
        entries,
        costs,
        branches,
        is_absent,
        pairing,
    } = comparison;
    let cell = |text: String| html! { <td>{ text }</td> };
    let outcome = |Outcome {
                       taken,
                       total,
                       is_ranged,
                   }: Outcome| {
        html! {
            <td title={format!("{} of {}", grouped(taken), grouped(total))}>
                { ranged::about(is_ranged, percent(taken, total)) }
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
        None if *is_absent => Some("Only B has this function, so the graph shows B alone."),
        None => Some("One side has no counts for this IR, so the graph shows B alone."),
        Some([]) if names[0] == names[1] => {
            Some("Both sides are the same. Pick another context or group.")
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
                <tr>
                    <th>{ "entries" }</th>
                    { for entries.map(ranged::count).map(cell) }
                </tr>
                <tr>
                    <th>{ "instructions" }</th>
                    { for costs.map(number::cost).map(cell) }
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
            if let Some(pairing) = pairing {
                <p class="muted pairing">{ pairing }</p>
            }
            if let Some(note) = note {
                <p class="note">{ note }</p>
            }
        </section>
    }
}

//! The costliest blocks of a function that has no contexts.

use super::comparison::comparison;
use super::prelude::*;
use crate::view::HotBlock;

pub fn hot_blocks(subject: &Subject, view: &View, go: &Go) -> Html {
    let (blocks, whole) = (&subject.hot_blocks, subject.heading.cost);
    let row = |hot: &HotBlock| {
        html! {
            <button
                class="row"
                aria-current={(view.block == Some(hot.block)).to_string()}
                title={format!("{} {}\n{} instructions executed", hot.title, hot.subtitle, number::cost(hot.cost))}
                style={bar_style(share(hot.cost.instructions, blocks[0].cost.instructions))}
                onclick={go.to_block(hot.block)}
            >
                <span class="value">{ ranged::fine_percent(hot.cost, whole) }</span>
                <span class="name">{ &hot.title }<span class="muted">{ " " }{ &hot.subtitle }</span></span>
                <span class="muted end">{ ranged::brief(Some(hot.count)) }</span>
            </button>
        }
    };
    let if_empty = match subject.heading.entries {
        Some(entries) if entries.is_zero() => "This function never ran.",
        Some(entries) if !entries.is_exact() => {
            "This function may have been entered, and then left early."
        }
        _ => "There are no counts for this function’s blocks.",
    };
    html! {
        <div class="scroll">
            if let Some(sides) = &subject.comparison {
                { comparison(sides, view, go) }
            }
            if blocks.is_empty() {
                <p class="empty">{ if_empty }</p>
            } else {
                <section class="ranking hot-blocks">
                    <h2>{ "Costliest blocks" }<span class="muted end">{ "count" }</span></h2>
                    { for blocks.iter().map(row) }
                </section>
            }
        </div>
    }
}

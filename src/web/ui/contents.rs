//! The Outline pane.

use super::comparison::comparison;
use super::prelude::*;
use crate::view::{Entry, Section, Topic};

pub fn contents(subject: &Subject, view: &View, go: &Go) -> Html {
    let if_empty = match subject.heading.entries {
        _ if subject.profile_kind.is_sampled() => "No sample landed on this function’s blocks.",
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
            { for subject.contents.iter().map(|it| section(it, subject, view, go)) }
            if subject.contents.is_empty() {
                <p class="empty">{ if_empty }</p>
            }
        </div>
    }
}

fn section(section: &Section, subject: &Subject, view: &View, go: &Go) -> Html {
    let (class, title, extent) = match section.topic {
        Topic::Loops => ("hot-loops", "Loops", "in the loop and those inside it"),
        Topic::InlinedCalls => ("hot-calls", "Inlined calls", "in its blocks"),
        Topic::Arms => ("hot-arms", "Arms", "in all that it alone leads to"),
        Topic::Blocks => ("hot-blocks", "Costliest blocks", "in the block"),
    };
    let row = |entry: &Entry| {
        let Entry {
            phrase,
            cost,
            count,
            block,
        } = entry;
        let [before, own, after] = phrase.clipped(32);
        let (text, runs) = (phrase.text(), ranged::count(*count));
        html! {
            <button
                class="row"
                aria-current={(view.block == Some(*block)).to_string()}
                title={format!("{text}\n{} {}\ncount {runs}\n{} {} {extent}", phrase.place, phrase.note, number::cost(*cost), qualified(subject.profile_kind.is_sampled(), "instructions"))}
                style={bar_style(share(cost.instructions, section.rows[0].cost.instructions))}
                onclick={go.to_block(*block)}
            >
                <span class="value">{ ranged::fine_percent(*cost, section.whole) }</span>
                <code class="name"><span class="muted">{ before }</span>{ own }<span class="muted">{ after }</span></code>
                <span class="muted end line-number">{ for phrase.place.split(':').nth(1).map(|it| format!(":{it}")) }</span>
            </button>
        }
    };
    html! {
        <section class={classes!("ranking", "outline", class)}>
            <h2>
                { title }
                if section.more > 0 {
                    <span class="muted end">{ format!("{} of {}", section.rows.len(), section.rows.len() + section.more) }</span>
                }
            </h2>
            { for section.rows.iter().map(row) }
        </section>
    }
}

//! What a list of functions leaves out of the profile.

use yew::prelude::*;

use crate::draw::number::{fine_percent, grouped};
use crate::web::screen::Go;
use crate::{LeftOut, LeftOutFunction};

/// Without `go`, the functions are the baseline's, which cannot be opened.
pub fn left_out(left_out: &LeftOut, go: Option<&Go>) -> Html {
    let Some(summary) = left_out.summary() else {
        return Html::default();
    };
    let row = |function: &LeftOutFunction| {
        let (key, name) = (function.key.clone(), &function.short_name);
        html! {
            <li title={name.clone()}>
                <span class="value">{ fine_percent(function.counts, left_out.all_counts) }</span>
                if let Some(go) = go {
                    <button class="link name" onclick={go.on(move |view| view.turn_to(key, None))}>
                        { name }
                    </button>
                } else {
                    <span class="name">{ name }</span>
                }
                <span class="end">{ function.reason() }</span>
            </li>
        }
    };
    let side = if go.is_some() {
        ""
    } else {
        "In the baseline, "
    };
    html! {
        <details class="note apart left-out">
            <summary>{ format!("{side}{summary}.") }</summary>
            <ul>
                { for left_out.functions.iter().map(row) }
                { more(left_out.affected - left_out.functions.len()) }
            </ul>
        </details>
    }
}

pub fn more(count: usize) -> Html {
    html! {
        if count > 0 {
            <li>{ format!("and {} more", grouped(count as u64)) }</li>
        }
    }
}

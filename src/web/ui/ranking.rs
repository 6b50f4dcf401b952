//! The list of functions.

use web_sys::HtmlElement;

use super::left_out::{baseline, left_out};
use super::prelude::*;
use super::rows::Rows;
use crate::view::{Measure, Ranking, Row, Standing};

const ROW_HEIGHT: f64 = 26.0;

pub fn ranking(
    ranking: &Rc<Ranking>,
    current: &str,
    search: &Search,
    send: &Callback<Message>,
    go: &Go,
) -> Html {
    let typed = search.clone();
    let on_search = send.reform(Message::Search);
    let on_input = on_search.reform(move |functions| Search {
        functions,
        more_rows: 0,
        ..typed.clone()
    });
    let (caption, if_empty) = match ranking.measure {
        Measure::Loss => (
            "Branch executions that a per-context profile predicts and the flat one does not",
            "No known branch goes another way in one context than in the flat profile.",
        ),
        Measure::Cost if ranking.is_partial => {
            ("Share of the known cost, not of the whole run", "")
        }
        Measure::Cost => ("Share of the IR instructions executed", ""),
        Measure::Counters => ("Share of the sum of all counters", ""),
        Measure::Size => ("Lines of IR", ""),
    };
    let omitted = left_out(&ranking.left_out, Some(go));
    let compared = baseline(&ranking.baseline, go);
    // One row is a tab stop, and the arrow keys reach the others.
    let current = ranking.rows.iter().position(|row| row.key == current);
    let (stop, shared, go) = (current.unwrap_or(0), Rc::clone(ranking), go.clone());
    let row = move |at: usize| row(&shared.rows[at], Some(at) == current, at == stop, &go);
    let if_empty = match search.functions.is_empty() {
        true => if_empty,
        false => "No function here has that name.",
    };
    html! {
        <>
            <div class="toolbar">
                { search_field("Search functions", &search.functions, on_input) }
            </div>
            { omitted }
            { compared }
            <p class="caption">
                { caption }
                if ranking.is_estimated {
                    { ", estimated from a sample" }
                }
            </p>
            <Rows
                class="ranking"
                height={ROW_HEIGHT}
                count={ranking.rows.len()}
                anchor={stop}
                query={format!("{:?} {}", ranking.measure, search.functions)}
                {row}
            >
                if ranking.more > 0 {
                    { more_rows(ranking.more, search, send) }
                } else if ranking.rows.is_empty() {
                    <p class="empty">{ if_empty }</p>
                }
            </Rows>
        </>
    }
}

fn row(row: &Row, is_current: bool, is_stop: bool, go: &Go) -> Html {
    let (key, worst) = (row.key.clone(), row.worst);
    let onclick = go.on(move |view| {
        view.turn_to(key, None);
        if worst.is_some() {
            (view.block, view.grouping, view.pane) = (worst, None, Pane::Contexts);
        }
    });
    let class = match row.standing {
        Standing::Counted => None,
        Standing::Mismatched => Some("mismatched"),
        Standing::NoIr | Standing::NotInProfile => Some("muted"),
    };
    html! {
        <button
            key={&*row.key}
            onkeydown={step}
            class={classes!("row", class)}
            aria-current={is_current.to_string()}
            {onclick}
            tabindex={if is_stop { "0" } else { "-1" }}
            title={row.hover.clone()}
            style={bar_style(row.bar)}
        >
            <span class="value">{ &row.value }</span>
            <span class="name">{ &row.name }</span>
            if row.is_in_doubt {
                <span class="badge warning end">{ "in doubt" }</span>
            }
        </button>
    }
}

fn step(event: KeyboardEvent) {
    let row: HtmlElement = event.target_unchecked_into();
    let next = match &*event.key() {
        "ArrowDown" => row.next_element_sibling(),
        "ArrowUp" => row.previous_element_sibling(),
        _ => None,
    };
    if let Some(next) = next.and_then(|next| next.dyn_into::<HtmlElement>().ok()) {
        event.prevent_default();
        let _ = next.focus();
        next.click();
    }
}

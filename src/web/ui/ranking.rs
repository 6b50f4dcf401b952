//! The list of functions.

use super::hooks::use_submit;
use super::left_out::{baseline, left_out};
use super::prelude::*;
use super::rows::Rows;
use crate::share::{Ranked, Stage};
use crate::view::{Measure, Ranking, Row, Standing};

const RANKINGS: [(Ranked, &str); 5] = [
    (Ranked::Functions, "By own cost"),
    (Ranked::Totals, "By cost with callees"),
    (Ranked::Inlined, "By inlined function"),
    (Ranked::Files, "By file"),
    (Ranked::Crates, "By crate or library"),
];
const ROW_HEIGHT: f64 = 26.0;

pub fn ranking(
    ranking: &Rc<Ranking>,
    (current, is_hot): (&str, bool),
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
        Measure::Loss if ranking.is_sampled => (
            "Sampled branches that a per-context profile predicts and the flat one does not",
            "No branch differs between contexts by more than chance can explain.",
        ),
        Measure::Loss => (
            "Branch executions that a per-context profile predicts and the flat one does not",
            "No known branch goes another way in one context than in the flat profile.",
        ),
        Measure::Cost if ranking.ranked == Ranked::Totals && ranking.is_apportioned => (
            "Share with callees, whose cost is apportioned by calls: an estimate",
            "",
        ),
        Measure::Cost if ranking.ranked == Ranked::Totals => {
            ("Share of the cost, with callees", "")
        }
        Measure::Cost if ranking.is_partial => {
            ("Share of the known cost, not of the whole run", "")
        }
        Measure::Cost if ranking.is_sampled => ("Share of the IR instructions sampled", ""),
        Measure::Counters if ranking.is_sampled => ("Share of all samples", ""),
        Measure::Cost => ("Share of the IR instructions executed", ""),
        Measure::Counters => ("Share of the sum of all counters", ""),
        Measure::Size => ("Lines of IR", ""),
    };
    let (opening, is_sum) = (
        go.clone(),
        !matches!(ranking.ranked, Ranked::Functions | Ranked::Totals),
    );
    let omitted = left_out(&ranking.left_out, Some(go));
    let compared = baseline(&ranking.baseline, go);
    // One row is a tab stop, and the arrow keys reach the others.
    let current = ranking
        .rows
        .iter()
        .position(|row| row.key == current && !is_sum);
    let (stop, shared, go) = (current.unwrap_or(0), Rc::clone(ranking), go.clone());
    let row = move |at: usize| {
        row(
            &shared.rows[at],
            Some(at) == current,
            at == stop,
            choose(&shared, at, &go),
        )
    };
    let if_empty = match search.functions.is_empty() {
        true => if_empty,
        false => "No function here has that name.",
    };
    html! {
        <>
            <div class="toolbar">
                <FunctionSearch {ranking} text={search.functions.clone()} {on_input} go={&opening} />
            </div>
            if is_hot && ranking.measure == Measure::Cost {
                <div class="toolbar rank">{ choice("Rank", RANKINGS.map(|it| (it.0, it.1.to_owned())), &ranking.ranked, &opening, |view, it| view.ranked = it) }</div>
            }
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

#[derive(PartialEq, Properties)]
struct SearchProps {
    ranking: Rc<Ranking>,
    text: String,
    on_input: Callback<String>,
    go: Go,
}

/// Enter opens the first row.
#[component]
fn FunctionSearch(props: &SearchProps) -> Html {
    let first = (!props.ranking.rows.is_empty()).then(|| choose(&props.ranking, 0, &props.go));
    let onsubmit = use_submit(
        props.ranking.sought == props.text,
        first.unwrap_or_default(),
    );
    html! { <form class="search" {onsubmit}>{ search_field("Search functions", &props.text, props.on_input.clone()) }</form> }
}

fn choose<E>(ranking: &Ranking, at: usize, go: &Go) -> Callback<E> {
    let (Row { key, worst, .. }, is_loss) =
        (ranking.rows[at].clone(), ranking.measure == Measure::Loss);
    go.on(move |view| {
        view.turn_to_place(key, worst, Stage::Ran);
        if is_loss {
            view.turn_to_stage(Stage::Ran);
            (view.grouping, view.pane) = (None, Pane::Contexts);
        }
    })
}

fn row(row: &Row, is_current: bool, is_stop: bool, onclick: Callback<MouseEvent>) -> Html {
    let class = match row.standing {
        Standing::Counted => None,
        Standing::Mismatched => Some("mismatched"),
        Standing::NoIr | Standing::NotInProfile => Some("muted"),
    };
    html! {
        <button
            key={format!("{} {}", row.key, row.name)}
            onkeydown={step_along_rows}
            class={classes!("row", class)}
            aria-current={is_current.to_string()}
            {onclick}
            tabindex={if is_stop { "0" } else { "-1" }}
            title={row.hover.clone()}
            style={bar_style(row.bar)}
        >
            <span class="value">{ &row.value }</span>
            { clipped_name(&row.name, row.telling) }
            if row.is_in_doubt {
                <span class="badge warning end">{ "in doubt" }</span>
            }
        </button>
    }
}

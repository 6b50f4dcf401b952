//! What a list of functions leaves out of the profile, and of a comparison.

use super::prelude::*;
use crate::view::{Baseline, LoneFunction, OneSided};
use crate::{LeftOut, LeftOutFunction};

/// Without `go`, the functions are the baseline's, which cannot be opened.
pub fn left_out(left_out: &LeftOut, go: Option<&Go>) -> Html {
    let Some(summary) = left_out.summary() else {
        return Html::default();
    };
    let row = |function: &LeftOutFunction| {
        html! {
            <li>
                <span class="value">{ fine_percent(function.counts, left_out.all_counts) }</span>
                { name(&function.short_name, &function.key, go) }
                <span class="end">{ function.reason() }</span>
            </li>
        }
    };
    let side = go.map_or("In the baseline, ", |_| "");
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

pub fn baseline(baseline: &Baseline, go: &Go) -> Html {
    let [removed, added] = &baseline.one_sided;
    html! {
        <>
            { left_out(&baseline.left_out, None) }
            { one_sided("Only in the baseline", removed, None) }
            { one_sided("Not in the baseline", added, Some(go)) }
        </>
    }
}

fn one_sided(title: &str, list: &OneSided, go: Option<&Go>) -> Html {
    let row = |function: &LoneFunction| {
        html! {
            <li>
                { name(&function.name, &function.key, go) }
                <span class="end" title="IR instructions executed">
                    { number::cost(function.cost) }
                </span>
            </li>
        }
    };
    html! {
        if list.count > 0 {
            <details class="apart one-sided">
                <summary>{ format!("{title}: {}", plural(list.count, "function")) }</summary>
                <ul>
                    { for list.functions.iter().map(row) }
                    { more(list.count - list.functions.len()) }
                </ul>
            </details>
        }
    }
}

fn name(name: &str, key: &str, go: Option<&Go>) -> Html {
    let (title, key) = (name.to_owned(), key.to_owned());
    html! {
        if let Some(go) = go {
            <button class="link name" {title} onclick={go.to_function(key, None)}>
                { name }
            </button>
        } else {
            <span class="name" {title}>{ name }</span>
        }
    }
}

fn more(count: usize) -> Html {
    html! {
        if count > 0 {
            <li>{ format!("and {} more", grouped(count as u64)) }</li>
        }
    }
}

//! A function's bare counters, where its graph would be.

use super::prelude::*;
use crate::view::CounterList;

pub fn counters(lists: &[CounterList]) -> Html {
    html! { <div class="scroll counters">{ for lists.iter().map(list) }</div> }
}

fn list(list: &CounterList) -> Html {
    let most = list.values.iter().map(|value| value.1).max().unwrap_or(0);
    let row = |(name, value): &(String, u64)| {
        html! {
            <tr class={classes!((*value == 0).then_some("muted"))} style={bar_style(share(*value, most))}>
                <th title={name.clone()}>{ name }</th>
                <td>{ grouped(*value) }</td>
                <td class="length" />
            </tr>
        }
    };
    html! {
        <section>
            <h2>{ &list.title }</h2>
            <table>{ for list.values.iter().map(row) }</table>
            if list.left_out > 0 {
                <p class="muted">{ format!("and {} more", grouped(list.left_out as u64)) }</p>
            }
        </section>
    }
}

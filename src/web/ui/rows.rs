//! A list of rows of one height, of which only those on screen are drawn.

use super::prelude::*;
use crate::web::browser;

const SPARE_ROWS: usize = 10;

#[derive(PartialEq, Properties)]
pub struct RowsProps {
    pub class: &'static str,
    /// Of each row, in pixels. The style sheet must agree.
    pub height: f64,
    pub count: usize,
    /// The row to bring into view.
    pub anchor: usize,
    /// What the rows answer. When it changes, the anchor comes into view again.
    #[prop_or_default]
    pub query: String,
    /// Of the element that holds the rows.
    #[prop_or_default]
    pub style: Option<String>,
    pub row: Callback<usize, Html>,
    /// What follows the last row.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Rows(props: &RowsProps) -> Html {
    let (node, height) = (use_node_ref(), props.height);
    let [_, room] = use_size(&node);
    let first = use_state_eq(|| 0);
    // The card of a selected block takes some of the room, and must not cover its line.
    let scroller = node.clone();
    use_effect_with(
        (props.anchor, props.query.clone(), room),
        move |&(anchor, ..)| {
            if let Some(scroller) = scroller.cast::<Element>() {
                browser::reveal(&scroller, anchor as f64 * height, height);
            }
        },
    );
    let setter = first.setter();
    let onscroll = move |event: Event| {
        let top = event.target_unchecked_into::<Element>().scroll_top();
        setter.set((f64::from(top) / height) as usize);
    };
    let end = (*first + (room / height) as usize + SPARE_ROWS).min(props.count);
    let start = first.saturating_sub(SPARE_ROWS).min(end);
    let [above, all] = [start, props.count].map(|rows| rows as f64 * height);
    html! {
        <div class={classes!("scroll", "rows", props.class)} style={props.style.clone()} ref={node} tabindex="0" {onscroll}>
            <div style={format!("height:{all}px;padding-top:{above}px")}>
                { for (start..end).map(|at| props.row.emit(at)) }
            </div>
            { props.children.clone() }
        </div>
    }
}

//! Controls that several panes use.

use gloo::timers::callback::Timeout;
use web_sys::{HtmlElement, HtmlInputElement, HtmlSelectElement};

use super::prelude::*;
use crate::draw::Shade;
use crate::web::browser;

const CONFIRMATION_MS: u32 = 1500;

/// The style that gives an element's `--fill` and `--ink` the colours of a shade.
pub fn shade_style(shade: Shade, theme: Theme) -> String {
    let colours = shade.colours(theme);
    format!("--fill:{};--ink:{}", colours.fill, colours.text)
}

/// The style that fills this share of an element's bar.
pub fn bar_style(share: f64) -> String {
    format!("--bar:{:.1}%", 100.0 * share)
}

/// A name whose lines may break after a scope or a bracket.
pub fn breakable(name: &str) -> Html {
    let scopes = name.split_inclusive("::");
    let parts = scopes.flat_map(|scope| scope.split_inclusive(['<', '(']));
    html! { for part in parts { { part }<wbr /> } }
}

/// Short of room, it gives up what lies before `telling`, the offset of the part that tells it from other names.
pub fn clipped_name(name: &str, telling: usize) -> Html {
    match name.split_at_checked(telling).filter(|_| telling > 0) {
        Some((start, end)) => {
            html! { <span class="name split-name"><span class="name">{ start }</span><span class="name">{ end }</span></span> }
        }
        None => html! { <span class="name">{ name }</span> },
    }
}

pub fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).chain(['.']).collect()
}

/// Messages are shared with the command, and quote code in backticks.
pub fn with_code(text: &str) -> Html {
    if text.matches('`').count() % 2 == 1 {
        return text.into();
    }
    let part = |(at, part): (usize, &str)| match at % 2 {
        0 => part.into(),
        _ => html! { <code>{ part }</code> },
    };
    text.split('`').enumerate().map(part).collect()
}

/// A link to a block by its title. Short of room, it gives up the file's name, not the line.
pub fn place_link(title: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button class="link name to-block" title={title.to_owned()} {onclick}>
            <bdi>{ title }</bdi>
        </button>
    }
}

pub fn tabs<T: Copy + PartialEq>(
    tabs: impl Iterator<Item = (T, &'static str)>,
    current: T,
    choose: impl Fn(T) -> Callback<MouseEvent>,
) -> Html {
    let tab = |(tab, name): (T, &str)| {
        let selected = (tab == current).to_string();
        html! { <button role="tab" aria-selected={selected} onclick={choose(tab)}>{ name }</button> }
    };
    html! { <div class="tabs" role="tablist">{ for tabs.map(tab) }</div> }
}

pub fn cross(label: String, title: Option<&'static str>, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="quiet" aria-label={label} data-once="" {title} {onclick}>{ "×" }</button> }
}

/// Asks for more of a list's rows, of which `count` are left out.
pub fn more_rows(count: usize, search: &Search, send: &Callback<Message>) -> Html {
    let mut search = search.clone();
    search.more_rows += 1;
    let onclick = send.reform(move |_| Message::Search(search.clone()));
    let text = format!("{} more", grouped(count as u64));
    html! { <button class="link more" {onclick}>{ text }</button> }
}

/// What the optimiser did, or missed.
pub fn outcome(words: &str, is_miss: bool, title: Option<String>) -> Html {
    html! { <span class={classes!("badge", "outcome", is_miss.then_some("missed"))} {title}>{ words }</span> }
}

pub fn named_figure(name: &str, value: String) -> Html {
    html! { <span>{ name }<b>{ value }</b></span> }
}

/// An entry of a legend.
pub fn legend_entry(class: &'static str, style: Option<String>, meaning: &str) -> Html {
    html! { <span><i {class} {style} />{ meaning }</span> }
}

pub fn toggle(name: &str, hint: &'static str, is_on: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button aria-pressed={is_on.to_string()} title={hint} {onclick}>{ name }</button> }
}

/// A list of values, each with its text. Choosing one has `set` put it in the view.
pub fn choice<T: Clone + PartialEq + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, String)>,
    current: &T,
    go: &Go,
    set: fn(&mut View, T),
) -> Html {
    let (values, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let current = values.iter().position(|it| it == current).unwrap_or(0);
    let action = |value| go.on(move |view| set(view, value));
    let actions = Vec::from_iter(values.into_iter().map(action));
    html! { <Choice {label} {names} {actions} {current} /> }
}

#[derive(PartialEq, Properties)]
struct ChoiceProps {
    label: &'static str,
    names: Vec<String>,
    actions: Vec<Callback<()>>,
    current: usize,
}

#[component]
fn Choice(props: &ChoiceProps) -> Html {
    let node = use_node_ref();
    let (select, current, actions) = (node.clone(), props.current, props.actions.clone());
    // Once the user has chosen, a browser no longer heeds `selected`.
    use_effect(move || {
        if let Some(select) = select.cast::<HtmlSelectElement>() {
            select.set_selected_index(current as i32);
        }
    });
    let onchange = Callback::from(move |event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        if let Some(action) = actions.get(select.selected_index() as usize) {
            action.emit(());
        }
    });
    html! {
        <select ref={node} aria-label={props.label} {onchange}>
            { for props.names.iter().map(|name| html! { <option>{ name }</option> }) }
        </select>
    }
}

pub fn typed(event: &InputEvent) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub fn search_field(label: &'static str, value: &str, on_input: Callback<String>) -> Html {
    let oninput = on_input.reform(|event| typed(&event));
    html! {
        <input
            type="search"
            aria-label={label}
            placeholder={label}
            spellcheck="false"
            value={value.to_owned()}
            {oninput}
        />
    }
}

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub text: AttrValue,
    pub label: &'static str,
    #[prop_or("quiet")]
    pub class: &'static str,
}

#[component]
pub fn CopyButton(props: &CopyProps) -> Html {
    let outcome = use_state(|| None);
    let (text, setter) = (props.text.clone(), outcome.setter());
    let onclick = Callback::from(move |_| {
        let (text, setter) = (text.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let is_copied = browser::copy(&text).await;
            setter.set(Some(if is_copied { "Copied" } else { "Cannot copy" }));
            Timeout::new(CONFIRMATION_MS, move || setter.set(None)).forget();
        });
    });
    html! { <button class={classes!(props.class, "copy")} {onclick}>{ outcome.unwrap_or(props.label) }</button> }
}

/// Draws again only when the input has changed, which the closure must otherwise not depend on.
pub fn memo<T: PartialEq + 'static>(input: T, draw: impl Fn(&T) -> Html + 'static) -> Html {
    let draw: Box<dyn Fn(&T) -> Html> = Box::new(draw);
    html! { <Memo<T> {input} {draw} /> }
}

#[derive(Properties)]
struct MemoProps<T: PartialEq> {
    input: T,
    draw: Box<dyn Fn(&T) -> Html>,
}

impl<T: PartialEq> PartialEq for MemoProps<T> {
    fn eq(&self, other: &Self) -> bool {
        self.input == other.input
    }
}

#[component]
fn Memo<T: PartialEq>(props: &MemoProps<T>) -> Html {
    (props.draw)(&props.input)
}

/// The arrow keys choose the row above or below.
pub fn step_along_rows(event: KeyboardEvent) {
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

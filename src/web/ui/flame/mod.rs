//! The flame graph of the contexts, with its toolbar.

mod canvas;
mod svg;

use web_sys::HtmlCanvasElement;

use super::prelude::*;
use crate::analysis::Cost;
use crate::view::Flame;
use crate::web::browser;
use canvas::{Look, Picture, ROW, frame_at};
pub use svg::svg;

#[derive(Clone, PartialEq, Properties)]
pub struct FlameProps {
    pub flame: Rc<Flame>,
    pub view: Rc<View>,
    pub theme: Theme,
    pub go: Go,
}

#[component]
pub fn FlamePane(props: &FlameProps) -> Html {
    let FlameProps { flame, view, .. } = props;
    let (scroller, canvas) = (use_node_ref(), use_node_ref());
    let size = use_size(&scroller);
    let (scroll, search) = (use_state_eq(|| 0.0), use_state_eq(String::new));
    let pointed = use_state_eq(|| None);
    let cursor = pointed.filter(|&frame: &usize| frame < flame.frames.len());
    let looks = use_memo(
        (flame.clone(), view.clone(), (*search).clone()),
        |(flame, view, search)| looks(flame, view, search),
    );
    let chosen = looks.iter().position(|&look| look == Look::Chosen);

    let picture = Picture {
        flame: flame.clone(),
        looks: looks.clone(),
        cursor,
        size,
        scroll: *scroll,
        theme: props.theme,
    };
    let drawn = use_mut_ref(|| None);
    use_effect_with((picture, canvas.clone()), move |(picture, canvas)| {
        if let Some(canvas) = canvas.cast::<HtmlCanvasElement>() {
            picture.draw(&canvas, drawn.replace(Some(picture.clone())).as_ref());
        }
    });
    let depth = chosen.map_or(flame.zoom_depth, |frame| flame.frames[frame].depth);
    use_effect_with(
        (depth, flame.is_inverted, scroller.clone()),
        |(depth, _, scroller)| reveal(scroller, *depth),
    );

    let at = {
        let (flame, scroll) = (flame.clone(), *scroll);
        move |e: &MouseEvent| {
            let [x, y] = [e.offset_x(), e.offset_y()].map(f64::from);
            frame_at(&flame, x / size[0], y + scroll)
        }
    };
    let on_frame = |act: fn(&FlameProps, usize)| {
        let (props, at) = (props.clone(), at.clone());
        move |event: MouseEvent| at(&event).into_iter().for_each(|frame| act(&props, frame))
    };
    let (onclick, ondblclick) = (on_frame(choose), on_frame(zoom));
    let point = Callback::from(move |frame| pointed.set(frame));
    let onkeydown = {
        let (props, point, scroller) = (props.clone(), point.clone(), scroller.clone());
        move |event: KeyboardEvent| {
            if let Some(frame) = press_key(&props, cursor.or(chosen), &event.key()) {
                event.prevent_default();
                reveal(&scroller, props.flame.frames[frame].depth);
                point.emit(Some(frame));
            }
        }
    };
    let onscroll =
        move |e: Event| scroll.set(e.target_unchecked_into::<Element>().scroll_top().into());
    let depths = flame.frames.iter().map(|frame| frame.depth);
    let rows = depths.max().map_or(0, |deepest| deepest + 1);
    let status = match cursor {
        Some(frame) => details(flame, frame),
        None => summary(flame, &looks, &search),
    };
    html! {
        <section class="flame" aria-label="Flame graph">
            { toolbar(props, &search, chosen, status) }
            <div class="scroll" ref={scroller} {onscroll}>
                <div style={format!("height:{}px", size[1].max(rows as f64 * ROW))}>
                    <canvas
                        ref={canvas}
                        tabindex="0"
                        role="application"
                        style={format!("height:{}px", size[1])}
                        aria-label="Contexts. The arrows move, Enter chooses and Z zooms."
                        {onclick}
                        {ondblclick}
                        {onkeydown}
                        onmouseleave={point.reform(|_| None)}
                        onmousemove={point.reform(move |event| at(&event))}
                    />
                </div>
            </div>
        </section>
    }
}

fn toolbar(
    props: &FlameProps,
    search: &UseStateHandle<String>,
    chosen: Option<usize>,
    status: Html,
) -> Html {
    let (FlameProps { view, go, .. }, setter, shared) = (props, search.setter(), props.clone());
    let invert = go.on(|view| (view.invert_flame, view.flame_zoom) = (!view.invert_flame, None));
    let fold = go.on(|view| (view.fold_recursion, view.flame_zoom) = (!view.fold_recursion, None));
    let on_search = Callback::from(move |text| setter.set(text));
    let fold_hint = "Merge a recursive call into its caller's frame";
    let invert_hint = "Start from each function's own cost, and go on to its callers";
    html! {
        <div class="toolbar">
            { search_field("Search contexts", search, on_search) }
            <span class="name status" aria-live="polite">{ status }</span>
            if let Some(frame) = chosen.filter(|_| view.flame_zoom != view.context) {
                <button onclick={move |_| zoom(&shared, frame)}>{ "Zoom to context" }</button>
            }
            if view.flame_zoom.is_some() {
                <button onclick={go.on(|view| view.flame_zoom = None)}>{ "Reset zoom" }</button>
            }
            { toggle("Fold recursion", fold_hint, view.fold_recursion, fold) }
            { toggle("Callers", invert_hint, view.invert_flame, invert) }
        </div>
    }
}

fn looks(flame: &Flame, view: &View, search: &str) -> Vec<Look> {
    let search = search.trim().to_lowercase();
    let by_function: Vec<Look> = (flame.functions.iter())
        .map(|[key, name]| match view.function.as_ref() == Some(key) {
            _ if !search.is_empty() && name.to_lowercase().contains(&search) => Look::Found,
            true if search.is_empty() => Look::Related,
            _ => Look::Plain,
        })
        .collect();
    let mut looks = Vec::from_iter(flame.frames.iter().map(|it| by_function[it.function]));
    if let Some(frame) = view.context.as_deref().and_then(|it| flame.frame_of(it)) {
        looks[frame] = Look::Chosen;
    }
    looks
}

fn choose(props: &FlameProps, frame: usize) {
    let path = props.flame.path(frame);
    let (function, context) = (path.function().to_owned(), Some(path.to_string()));
    props.go.now(move |view| view.turn_to(function, context));
}

fn zoom(props: &FlameProps, frame: usize) {
    let path = props.flame.path(frame).to_string();
    props.go.now(move |view| view.flame_zoom = Some(path));
}

/// The frame that the cursor is on afterwards, or `None` if the key means nothing here.
fn press_key(props: &FlameProps, cursor: Option<usize>, key: &str) -> Option<usize> {
    let frames = &props.flame.frames;
    let leftmost = |a: &usize, b: &usize| frames[*a].left.total_cmp(&frames[*b].left);
    let all = || 0..frames.len();
    let Some(at) = cursor else {
        let tops = all().filter(|&f| frames[f].parent.is_none());
        return tops.min_by(leftmost).filter(|_| key.starts_with("Arrow"));
    };
    let row = || all().filter(|&f| frames[f].depth == frames[at].depth);
    let next = match key {
        "ArrowUp" => frames[at].parent,
        "ArrowDown" => all()
            .filter(|&f| frames[f].parent == Some(at))
            .min_by(leftmost),
        "ArrowLeft" => row().filter(|f| leftmost(f, &at).is_lt()).max_by(leftmost),
        "ArrowRight" => row().filter(|f| leftmost(f, &at).is_gt()).min_by(leftmost),
        "Enter" | " " => {
            choose(props, at);
            None
        }
        "z" | "Z" => {
            zoom(props, at);
            None
        }
        _ => return None,
    };
    next.or(cursor)
}

fn reveal(scroller: &NodeRef, depth: usize) {
    if let Some(scroller) = scroller.cast::<Element>() {
        browser::reveal(&scroller, depth as f64 * ROW, ROW);
    }
}

fn details(flame: &Flame, frame: usize) -> Html {
    let frame = &flame.frames[frame];
    let share = flame.share(frame);
    let cost = match frame.cost {
        Cost::UNKNOWN => "cost unknown".to_owned(),
        cost if flame.is_inverted => format!("{share} · {} instructions", number::cost(cost)),
        cost => format!("{share} · {} instructions with callees", number::cost(cost)),
    };
    let text = format!("{cost} · {} entries · ", grouped(frame.entries));
    html! {
        <>
            { text }
            <b>{ &flame.functions[frame.function][1] }</b>
        </>
    }
}

fn summary(flame: &Flame, looks: &[Look], search: &str) -> Html {
    let text = if !search.trim().is_empty() {
        let found = looks.iter().filter(|&&look| look == Look::Found).count();
        plural(found, "frame") + " found, of those wide enough to draw"
    } else if let Some(left_out) = &flame.left_out {
        return html! { <span class="left-out">{ format!("{left_out}.") }</span> };
    } else if let Some(outside) = flame.outside_share() {
        format!("Double-click to zoom. Outside any context: {outside}.")
    } else {
        "Click to choose a context, double-click to zoom.".to_owned()
    };
    html! { <span class="muted">{ text }</span> }
}

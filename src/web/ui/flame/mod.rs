//! The flame graph of the contexts, with its toolbar.

mod canvas;
mod svg;

use web_sys::HtmlCanvasElement;

use super::prelude::*;
use crate::analysis::Cost;
use crate::view::{Flame, Look};
use crate::web::browser;
use canvas::{Picture, ROW, frame_at};
pub use svg::svg;

#[derive(Clone, PartialEq, Properties)]
pub struct FlameProps {
    pub flame: Rc<Flame>,
    pub view: Rc<View>,
    pub search: Search,
    pub on_search: Callback<Search>,
    pub theme: Theme,
    pub go: Go,
}

#[component]
pub fn FlamePane(props: &FlameProps) -> Html {
    let FlameProps { flame, view, .. } = props;
    let (scroller, canvas) = (use_node_ref(), use_node_ref());
    let size = use_size(&scroller);
    let scroll = use_state_eq(|| 0.0);
    // By its path, as a zoom numbers the frames anew.
    let pointed = use_state_eq(|| None::<String>);
    let cursor = pointed.as_deref().and_then(|it| flame.frame_of(it));
    let looks = use_memo((flame.clone(), view.clone()), |(flame, view)| {
        flame.looks(view)
    });
    let chosen = view.context.as_deref().and_then(|it| flame.frame_of(it));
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
    let found = || {
        (0..looks.len())
            .filter(|&it| looks[it] == Look::Found)
            .min_by(|&a, &b| flame.frames[b].width.total_cmp(&flame.frames[a].width))
    };
    let depth = found().or(chosen).map(|frame| flame.frames[frame].depth);
    use_effect_with(
        (
            depth,
            flame.last_full_row(),
            flame.is_inverted,
            scroller.clone(),
        ),
        |(depth, full, _, scroller)| {
            match (depth, scroller.cast::<Element>()) {
                (Some(depth), _) => reveal(scroller, *depth),
                // Rows that one frame fills tell nothing.
                (None, Some(scroller)) => scroller.set_scroll_top((*full as f64 * ROW) as i32),
                (None, None) => {}
            }
        },
    );

    let at = {
        let (flame, scroll) = (flame.clone(), *scroll);
        move |e: &MouseEvent| {
            let [x, y] = [e.offset_x(), e.offset_y()].map(f64::from);
            frame_at(&flame, x / size[0], y + scroll)
        }
    };
    // The first click of two may scroll the frames.
    let clicked = use_mut_ref(|| None);
    let onclick = {
        let (props, at, clicked) = (props.clone(), at.clone(), clicked.clone());
        move |event: MouseEvent| {
            if event.detail() < 2 {
                *clicked.borrow_mut() = at(&event).map(|frame| props.flame.path(frame).to_string());
                at(&event)
                    .into_iter()
                    .for_each(|frame| choose(&props, frame));
            }
        }
    };
    let ondblclick = props.go.0.reform(move |_| {
        let path = clicked.take();
        Box::new(move |link: &mut Link| link.view.flame_zoom = path.or(link.view.flame_zoom.take()))
    });
    let paths = flame.clone();
    let point = Callback::from(move |frame: Option<usize>| {
        pointed.set(frame.map(|it| paths.path(it).to_string()))
    });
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
        None => summary(flame, &looks),
    };
    html! {
        <section class="flame" aria-label="Flame graph">
            { toolbar(props, chosen, status) }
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

fn toolbar(props: &FlameProps, chosen: Option<usize>, status: Html) -> Html {
    let (FlameProps { view, go, .. }, typed, shared) = (props, props.search.clone(), props.clone());
    let invert = go.on(|view| (view.invert_flame, view.flame_zoom) = (!view.invert_flame, None));
    let fold = go.on(|view| (view.fold_recursion, view.flame_zoom) = (!view.fold_recursion, None));
    let on_search = props.on_search.reform(move |contexts| Search {
        contexts,
        ..typed.clone()
    });
    let fold_hint = "Merge a recursive call into its caller's frame";
    let invert_hint = "Start from each function's own cost, and go on to its callers";
    html! {
        <div class="toolbar">
            { search_field("Search contexts", &props.search.contexts, on_search) }
            if props.flame.is_apportioned {
                <span class="badge warning">{ "estimate" }</span>
            }
            <span class="name status" aria-live="polite">{ status }</span>
            if let Some(frame) = chosen.filter(|_| view.flame_zoom != view.context) {
                <button onclick={move |_| zoom(&shared, frame)}>{ "Zoom to context" }</button>
            }
            if view.flame_zoom.is_some() {
                <button onclick={go.on(|view| view.flame_zoom = None)}>{ "Reset zoom" }</button>
            }
            if !props.flame.is_apportioned {
                { toggle("Fold recursion", fold_hint, view.fold_recursion, fold) }
            }
            { toggle("Callers", invert_hint, view.invert_flame, invert) }
        </div>
    }
}

fn choose(props: &FlameProps, frame: usize) {
    let path = props.flame.path(frame);
    let (function, context) = (
        path.function().to_owned(),
        Some(path.to_string()).filter(|_| !props.flame.is_apportioned),
    );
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
    let [instructions, entries] =
        ["instructions", "entries"].map(|it| qualified(flame.is_sampled, it));
    let cost = match frame.cost {
        Cost::UNKNOWN => "cost unknown".to_owned(),
        cost if flame.is_inverted => format!("{share} · {} {instructions}", number::cost(cost)),
        cost => format!(
            "{share} · {} {instructions} with callees",
            number::cost(cost)
        ),
    };
    let text = format!(
        " · {}{cost} · {} {entries}",
        if flame.is_apportioned { "about " } else { "" },
        grouped(frame.entries)
    );
    html! {
        <>
            <b>{ &flame.functions[frame.function][1] }</b>
            { text }
        </>
    }
}

fn summary(flame: &Flame, looks: &[Look]) -> Html {
    let text = if flame.found.is_some() {
        let found = looks.iter().filter(|&&look| look == Look::Found).count();
        plural(found, "frame") + " found"
    } else if let Some(left_out) = &flame.left_out {
        return html! { <span class="left-out">{ format!("{left_out}.") }</span> };
    } else if flame.is_apportioned {
        "Each callee’s cost is apportioned by calls. Double-click to zoom.".to_owned()
    } else if let Some(outside) = flame.outside_share() {
        format!("Double-click to zoom. Outside any context: {outside}.")
    } else {
        "Click to choose a context, double-click to zoom.".to_owned()
    };
    html! { <span class="muted">{ text }</span> }
}

//! The menu of files to save.

mod charts;

use super::flame;
use super::prelude::*;
use crate::draw::sheet::Svg;
use crate::draw::{Detail, graph_svg};
use crate::state::Errand;
use crate::view::Download;
use crate::web::browser::describe;
use crate::web::export::{Format, save_picture, stem};

/// Drawn only when it is asked for.
struct Picture {
    name: String,
    /// The end of its file's name.
    suffix: &'static str,
    draw: Callback<(), Svg>,
}

impl Picture {
    fn new(name: &str, suffix: &'static str, draw: impl Fn() -> Svg + 'static) -> Self {
        let (name, draw) = (name.to_owned(), Callback::from(move |()| draw()));
        Self { name, suffix, draw }
    }
}

pub fn menu(props: &Props, subject: &Subject) -> Html {
    let item = |errand: Errand, name: &str, detail: &str| {
        html! {
            <button class="item" popovertarget="export" onclick={props.send.reform(move |_| Message::Run(errand))}>
                { name }
                <span class="muted">{ detail }</span>
            </button>
        }
    };
    let inventory = &props.screen.inventory;
    let has_profile = inventory.count(Role::Profile) > 0;
    let module = |(position, name): (usize, &String)| {
        let errand = Errand::Download(Download::Annotated(position));
        let annotated = format!("Annotated {name}");
        match has_profile {
            true => item(errand, &annotated, "With the weights that LLVM would give"),
            false => item(errand, name, "Without its instrumentation"),
        }
    };
    html! {
        <div id="export" popover="auto">
            { for pictures(props, subject).into_iter().map(|picture| row(picture, props)) }
            <hr />
            if !subject.is_excerpt {
                { item(Errand::Bundle, "Bundle", "The open files, the view and the steps, as one zip") }
            }
            { item(Errand::Html, "One HTML file", "All that is open, with the app inside. It needs no network.") }
            if has_profile {
                <hr />
                if inventory.diagnosis.as_ref().is_some_and(|it| it.matched > 0) {
                    { item(Errand::Download(Download::Stacks), "Folded stacks", "For speedscope and flamegraph tools") }
                }
                { item(Errand::Download(Download::FlatProfile), "Flat profile", if subject.profile_kind.is_sampled() { "Each function's samples, as LLVM flattens them" } else { "Each function's counters, in this weighting" }) }
            }
            { for inventory.modules.iter().enumerate().map(module) }
        </div>
    }
}

fn pictures(props: &Props, subject: &Subject) -> Vec<Picture> {
    let (screen, lookout) = (&props.screen, &props.lookout);
    let mut pictures = Vec::new();
    let block = screen.view.block;
    let graphs = [
        ("Graph, the part on screen", "-detail", true),
        ("Graph, whole", "", false),
    ];
    for (name, suffix, is_cropped) in graphs {
        let (title, lookout) = (subject.heading.title.clone(), lookout.clone());
        if let Some((figure, paint)) = screen.graph.clone() {
            let draw = move || {
                let sight = lookout.sight.get().filter(|_| is_cropped);
                graph_svg(
                    &title,
                    &figure,
                    &paint,
                    sight.map(|it| it.visible),
                    sight.map_or(Detail::Labels, |it| it.detail),
                    block,
                )
            };
            pictures.push(Picture::new(name, suffix, draw));
        }
    }
    if !screen.flame.frames.is_empty() {
        let (flame, view) = (screen.flame.clone(), screen.view.clone());
        let draw = move || flame::svg(&flame, &view);
        pictures.push(Picture::new("Flame graph", "-flame", draw));
    }
    pictures.extend(charts::pictures(subject, screen.view.weighting));
    pictures
}

fn row(picture: Picture, props: &Props) -> Html {
    let button = |(format, text): (Format, &str)| {
        let (draw, send) = (picture.draw.clone(), props.send.clone());
        let stem = stem(&props.screen) + picture.suffix;
        let onclick = move |_| {
            let (svg, stem, send) = (draw.emit(()), stem.clone(), send.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let saved = save_picture(&stem, &svg, format).await;
                saved.unwrap_or_else(|error| send.emit(Message::Fail(describe(&error))));
            });
        };
        let label = format!("{} as {text}", picture.name);
        html! { <button popovertarget="export" aria-label={label} {onclick}>{ text }</button> }
    };
    html! {
        <div class="picture">
            <span class="name" title={picture.name.clone()}>{ &picture.name }</span>
            { for [(Format::Svg, "SVG"), (Format::Png, "PNG")].map(button) }
        </div>
    }
}

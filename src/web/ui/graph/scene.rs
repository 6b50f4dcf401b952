//! The blocks, edges and loops in one window on the figure.

use crate::analysis::Bounded;
use crate::draw::{
    CallBox, Control, Detail, EdgePaint, Figure, Fold, Inscription, Kind, Link, Node, NodePaint,
    Paint, Phrase, Shade, Stroke, TILDE,
};
use crate::layout::Rect;
use crate::web::ui::prelude::*;

/// What is visible and some more, in steps, so that most pans and zooms draw nothing anew.
pub fn window(visible: Rect) -> Rect {
    let step = (visible.width.max(visible.height).max(2) as u32 / 2).next_power_of_two() as i32;
    let [x, y] = [visible.x, visible.y].map(|at| at.div_euclid(step) * step);
    let reach = |start: i32, end: i32| (end - start).div_euclid(step) * step + step;
    Rect::new(x, y, reach(x, visible.right()), reach(y, visible.bottom()))
}

#[derive(PartialEq, Properties)]
pub struct SceneProps {
    pub figure: Rc<Figure>,
    pub paint: Rc<Paint>,
    pub window: Rect,
    /// Where the view begins, if a very wide node is in it.
    pub left: i32,
    pub detail: Detail,
    pub theme: Theme,
    /// Nodes.
    pub selected: Option<usize>,
    pub edge: Option<[usize; 2]>,
    pub noted: Option<usize>,
    pub found: Vec<usize>,
}

#[component]
pub fn Scene(props: &SceneProps) -> Html {
    let (figure, paint) = (&props.figure, &props.paint);
    let (window, detail) = (props.window, props.detail);
    let loops = (figure.loops.iter().zip(&paint.loops)).filter(|(rect, _)| rect.overlaps(window));
    let loops = loops.map(|(rect, caption)| {
        html! {
            <g class="loop" transform={translate(*rect)}>
                <rect width={rect.width.to_string()} height={rect.height.to_string()} rx="8" />
                if detail > Detail::Boxes {
                    <text x="7" y="13">{ caption }</text>
                }
            </g>
        }
    });
    let boxes = figure.boxes.iter().zip(&paint.boxes).enumerate();
    let boxes = boxes.filter(|(_, (call, _))| call.rect.overlaps(window));
    let frames = boxes.clone().map(|(_, (CallBox { rect, .. }, _))| {
        html! { <rect transform={translate(*rect)} width={rect.width.to_string()} height={rect.height.to_string()} rx="6" /> }
    });
    let captions = boxes.filter(|_| detail > Detail::Boxes).map(|(at, (call, cost))| {
        html! {
            <text x={(call.rect.x + 7).to_string()} y={(call.rect.y + 14).to_string()} data-box={at.to_string()}>
                <title>{ format!("{}, inlined. Click to fold it.", call.name) }</title>
                { call.caption(cost) }
            </text>
        }
    });
    let links = figure.links.iter().zip(&paint.links).enumerate();
    let mut links = Vec::from_iter(links.filter(|(_, (link, _))| link.crosses(window)));
    let is_selected = |link: &Link| match props.edge {
        Some(ends) => ends == [link.from, link.to],
        None => [Some(link.from), Some(link.to)].contains(&props.selected),
    };
    // Edges share lanes, and the one on top should be the one that matters.
    links.sort_by_key(|(_, (link, paint))| (is_selected(link), !paint.is_cold, paint.count));
    let labels = links
        .iter()
        .filter(|(_, (_, paint))| detail > Detail::Boxes && !paint.label.is_empty());
    let labels = labels.map(|(key, (link, paint))| {
        let (at, anchor) = link.label_at(paint.stroke.is_some());
        html! {
            <text key={*key} class={paint.stroke.map(Stroke::name)} x={at.x.to_string()} y={at.y.to_string()} text-anchor={anchor}>
                { &paint.label }
            </text>
        }
    });
    let nodes = figure.nodes.iter().zip(&paint.nodes).enumerate();
    let nodes = nodes.filter(|(_, (node, _))| node.rect.overlaps(window));
    html! {
        <g class={classes!((detail == Detail::Boxes).then_some("far"))}>
            <g>{ for loops }</g>
            <g class="inlined">{ for frames }</g>
            if detail == Detail::Boxes {
                { memo((Shared(figure.clone()), window), all_edges) }
                <g>{ far_edges(links.iter().map(|&(_, (link, paint))| (link, paint, is_selected(link)))) }</g>
            } else {
                <g>
                    { for links.iter().map(|&(key, (link, paint))| edge(key, link, paint, is_selected(link))) }
                </g>
            }
            <g class="inlined">{ for captions }</g>
            <g class="shares">{ for labels }</g>
            <g>{ for nodes.map(|(index, (_, paint))| block(index, paint, props)) }</g>
        </g>
    }
}

fn translate(rect: Rect) -> String {
    format!("translate({} {})", rect.x, rect.y)
}

fn edge_classes(paint: &EdgePaint, is_selected: bool) -> [Option<&'static str>; 2] {
    let cold = paint.is_cold.then_some("cold");
    let kind = paint.stroke.map(Stroke::name).or(cold);
    [kind, is_selected.then_some("selected")]
}

/// As if none had run, which holds for most, and stays when the counts change.
fn all_edges((Shared(figure), window): &(Shared, Rect)) -> Html {
    let links = figure.links.iter().filter(|link| link.crosses(*window));
    html! { <g class="edge cold"><path d={String::from_iter(links.map(Link::whole_line))} /></g> }
}

/// Those that cover [`all_edges`]. From afar all are as thin, so those of one look are one path.
fn far_edges<'a>(edges: impl Iterator<Item = (&'a Link, &'a EdgePaint, bool)>) -> Html {
    let looks = edges.map(|(link, paint, is_selected)| (edge_classes(paint, is_selected), link));
    let others = looks.filter(|(look, _)| *look != [Some("cold"), None]);
    let lines = others.map(|(look, link)| (look, link.whole_line()));
    let path = |([kind, selected], lines): ([Option<&'static str>; 2], String)| {
        html! { <g class={classes!("edge", kind, selected)}><path d={lines} /></g> }
    };
    joined(lines).into_iter().map(path).collect()
}

/// One path for each look, in the order in which the looks first come.
pub fn joined<K: PartialEq>(paths: impl Iterator<Item = (K, String)>) -> Vec<(K, String)> {
    let mut all: Vec<(K, String)> = Vec::new();
    for (look, path) in paths {
        match all.iter_mut().find(|it| it.0 == look) {
            Some((_, others)) => others.push_str(&path),
            None => all.push((look, path)),
        }
    }
    all
}

fn edge(key: usize, link: &Link, paint: &EdgePaint, is_selected: bool) -> Html {
    let [kind, selected] = edge_classes(paint, is_selected);
    let class = classes!("edge", kind, selected);
    html! {
        <g {key} {class} data-link={paint.stroke.map(|_| key.to_string())}>
            if paint.stroke.is_some() {
                <path class="halo" d={link.line(paint.width)} />
            }
            <path d={link.line(paint.width)} stroke-width={format!("{:.1}", paint.width)} />
            <path class="head" d={link.arrowhead(paint.width)} />
        </g>
    }
}

/// It is drawn again only if it changes, and most blocks of a large function never run.
fn block(index: usize, paint: &NodePaint, props: &SceneProps) -> Html {
    html! {
        <Block
            key={index}
            {index}
            figure={Shared(props.figure.clone())}
            paint={paint.clone()}
            left={if props.figure.nodes[index].is_wide() { props.left } else { 0 }}
            detail={props.detail}
            theme={props.theme}
            is_selected={props.selected == Some(index)}
            is_found={props.found.binary_search(&index).is_ok()}
            is_noted={props.noted == Some(index)}
        />
    }
}

/// Compared by its address, as every block compares it.
struct Shared(Rc<Figure>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
struct BlockProps {
    figure: Shared,
    index: usize,
    paint: NodePaint,
    left: i32,
    detail: Detail,
    theme: Theme,
    is_selected: bool,
    is_found: bool,
    is_noted: bool,
}

#[component]
fn Block(props: &BlockProps) -> Html {
    let (index, paint) = (props.index, &props.paint);
    let node = &props.figure.0.nodes[index];
    let class = classes!(
        if node.is_stub() { "stub" } else { "block" },
        (paint.shade == Shade::Zero).then_some("zero"),
        (paint.shade == Shade::Unknown).then_some("unknown"),
        props.is_selected.then_some("selected"),
        props.is_found.then_some("found"),
    );
    let [width, height] = [node.rect.width, node.rect.height].map(|length| length.to_string());
    let own = (!node.is_stub()).then_some(node.block);
    let face = node.face(paint, props.detail, props.left);
    html! {
        <g
            {class}
            transform={translate(node.rect)}
            style={shade_style(paint.shade, props.theme)}
            data-node={index.to_string()}
            data-block={own.map(|block| block.to_string())}
            data-count={own.and(paint.count).map(|count| count.to_string())}
            data-low={paint.range.map(|range| range.low.to_string())}
            data-high={paint.range.map(|range| range.high.to_string())}
        >
            <rect {width} {height} rx={if node.is_stub() { "12" } else { "5" }} />
            { for face.texts.iter().map(inscription) }
            { for face.controls.iter().enumerate().map(|(at, it)| control(at, it, paint, props.theme)) }
            if !paint.tag.is_empty() && props.detail > Detail::Boxes {
                <text class="tag" x={(node.rect.width / 2 - 8).to_string()} y="-4">{ &paint.tag }</text>
            }
            if paint.is_changed {
                <path class="changed" d={format!("M-5 2V{}", node.rect.height - 2)} />
            }
            if !paint.missed.is_empty() && props.detail > Detail::Boxes {
                { flag(node.flag(&paint.missed), &paint.missed) }
            }
            if props.is_noted {
                <path class="noted" d="M-9-13h20v14h-11l-5 5v-5h-4Z" />
            }
            if paint.range.is_some() && props.detail > Detail::Boxes {
                { range_mark() }
            }
            if paint.loss > 0 {
                <path
                    class="guilty"
                    transform={format!("translate({} 0)", node.rect.width - 3)}
                    d="M0-8 8 0 0 8-8 0Z"
                />
            }
        </g>
    }
}

fn flag(rect: Rect, text: &str) -> Html {
    html! {
        <g class="missed" transform={translate(rect)}>
            <rect width={rect.width.to_string()} height={rect.height.to_string()} rx="3" />
            <text class="small middle" x={(rect.width / 2).to_string()} y="10">{ text }</text>
        </g>
    }
}

pub fn range_mark() -> Html {
    html! { <g class="range"><circle r="7" /><path d={TILDE} /></g> }
}

fn inscription(
    Inscription {
        at: [x, y],
        class,
        parts: [before, own, after],
    }: &Inscription,
) -> Html {
    html! {
        <text class={*class} x={x.to_string()} y={y.to_string()}>
            { before }
            if !own.is_empty() {
                <tspan class="strong">{ own }</tspan>
                { after }
            }
        </text>
    }
}

fn control(at: usize, control: &Control, paint: &NodePaint, theme: Theme) -> Html {
    let row = control
        .row
        .map(|row| paint.rows.get(row).cloned().unwrap_or_default());
    let block = match control.action.0 {
        Fold::Arm(block) => Some(block.to_string()),
        _ => None,
    };
    let Rect {
        x,
        y,
        width,
        height,
    } = control.rect;
    let [x, y, width, height] = [x, y, width, height].map(|it| it.to_string());
    html! {
        <g
            class={if row.is_some() { "control arm-row" } else { "control chip" }}
            style={row.as_ref().map(|it| shade_style(it.shade, theme))}
            data-control={at.to_string()}
            data-count={row.as_ref().and_then(|it| it.count).filter(|_| block.is_some()).map(|it| it.to_string())}
            data-block={block}
        >
            <rect {x} {y} {width} {height} rx="2" />
            { for control.texts.iter().map(inscription) }
        </g>
    }
}

/// What a node says when the pointer rests on it.
pub fn hover(node: &Node, paint: &NodePaint, is_sampled: bool) -> String {
    let blocks = plural(node.blocks.len(), "block");
    let folded = match node.kind {
        Kind::Folded(Fold::Cold(_)) => {
            return format!(
                "{blocks} {}. Click to open.",
                if is_sampled {
                    "with no samples, which may have run"
                } else {
                    "that never ran"
                }
            );
        }
        Kind::Folded(Fold::Arms(_)) => {
            return format!("{blocks} of the arms that are not open. Click to list all arms.");
        }
        _ => node.fold().map(|_| {
            format!(
                "{blocks}, with {} of the function’s cost. Click + or press Enter to unfold them.",
                paint.cost
            )
        }),
    };
    let loss = (paint.loss > 0).then(|| format!("flattening loses {} here", grouped(paint.loss)));
    let range = paint.range.map(|range| {
        let range = ranged::count(Some(Bounded::new(range.low, Some(range))));
        format!("ran {range} times; click to see which call is to blame")
    });
    let Phrase { note, place, .. } = node.phrase();
    let facts = [
        format!("{place} {}", node.label),
        note.clone(),
        paint.text.clone(),
    ];
    let lines = itertools::chain!(
        node.lines.iter().map(Phrase::text),
        facts,
        folded,
        range,
        loss
    );
    Vec::from_iter(
        lines
            .map(|it| it.trim().to_owned())
            .filter(|it| !it.is_empty()),
    )
    .join("\n")
}

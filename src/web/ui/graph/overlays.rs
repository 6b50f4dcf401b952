//! The minimap and the legend.

use super::scene::{joined, range_mark};
use crate::draw::{Figure, Legend, Node, NodePaint, Paint, Shade, Stroke};
use crate::layout::Rect;
use crate::web::ui::prelude::*;

const MINIMAP: [f64; 2] = [40.0, 420.0];
const LARGEST_SCALE: f64 = 0.11;
/// A very tall or wide figure is stretched to this, so that it stays more than a line.
const THINNEST: [f64; 2] = [40.0, 120.0];

#[derive(PartialEq, Properties)]
pub struct MinimapProps {
    pub figure: Rc<Figure>,
    pub paint: Rc<Paint>,
    pub theme: Theme,
    pub visible: Rect,
    /// Gets the point of the figure to centre on.
    pub on_move: Callback<[f64; 2]>,
}

#[component]
pub fn Minimap(props: &MinimapProps) -> Html {
    let size = [props.figure.size.width, props.figure.size.height].map(f64::from);
    let scale = (MINIMAP[0] / size[0])
        .min(MINIMAP[1] / size[1])
        .min(LARGEST_SCALE);
    let [width, height] = [0, 1].map(|axis| (size[axis] * scale).max(THINNEST[axis]));
    let (node, on_move) = (use_node_ref(), props.on_move.clone());
    let map = node.clone();
    let follow = Callback::from(move |event: PointerEvent| {
        if let Some(map) = map.cast::<Element>().filter(|_| event.buttons() == 1) {
            let _ = map.set_pointer_capture(event.pointer_id());
            let area = map.get_bounding_client_rect();
            on_move.emit([
                (f64::from(event.client_x()) - area.x()) / area.width() * size[0],
                (f64::from(event.client_y()) - area.y()) / area.height() * size[1],
            ]);
        }
    });
    html! {
        <svg
            class="minimap"
            ref={node}
            aria-hidden="true"
            width={format!("{width:.0}")}
            height={format!("{height:.0}")}
            viewBox={format!("0 0 {} {}", size[0], size[1])}
            preserveAspectRatio="none"
            onpointerdown={&follow}
            onpointermove={follow}
        >
            { memo((props.figure.clone(), props.paint.clone(), props.theme), specks) }
            <path class="viewport" d={outline(props.visible)} />
        </svg>
    }
}

fn outline(rect: Rect) -> String {
    let (x, y, width, height) = (rect.x, rect.y, rect.width, rect.height);
    format!("M{x} {y}h{width}v{height}h-{width}Z")
}

fn specks((figure, paint, theme): &(Rc<Figure>, Rc<Paint>, Theme)) -> Html {
    let speck = |(node, paint): (&Node, &NodePaint)| {
        let is_coloured = matches!(paint.shade, Shade::Heat(_) | Shade::Shift(_));
        let style = is_coloured.then(|| shade_style(paint.shade, *theme));
        (style, outline(node.rect))
    };
    let specks = joined(figure.nodes.iter().zip(&paint.nodes).map(speck)).into_iter();
    let path = |(style, d): (Option<String>, String)| html! { <path {d} {style} /> };
    html! { <g class="specks">{ for specks.map(path) }</g> }
}

fn ramp(legend: &Legend, theme: Theme) -> Html {
    let colours = legend.shades.iter().map(|shade| shade.colours(theme).fill);
    let colours = Vec::from_iter(colours).join(",");
    let style = format!("background:linear-gradient(90deg,{colours})");
    html! {
        <>
            <span>{ &legend.title }</span>
            <span class="scale muted">
                { &legend.labels[0] }
                <i class="ramp" {style} title={format!("Logarithmic; the middle is {}", legend.labels[1])} />
                { &legend.labels[2] }
            </span>
        </>
    }
}

fn stroke(stroke: Stroke) -> Html {
    let title = match stroke {
        Stroke::Tree => "In the spanning tree: its count follows from the counters",
        Stroke::Counted => "Its counter is in the block at one of its ends",
        Stroke::Split => "A critical edge: it gets a block of its own for its counter",
        Stroke::Unsplittable => "Outside the tree, but it cannot be split for a counter",
    };
    html! { <span {title}><i class={classes!("stroke", stroke.name())} />{ stroke.name() }</span> }
}

pub fn legend(paint: &Paint, subject: &Subject, shows_beliefs: bool, theme: Theme) -> Html {
    html! {
        <div class="legend">
            { for paint.legend.iter().map(|legend| ramp(legend, theme)) }
            { for paint.strokes().map(stroke) }
            if paint.has(Shade::Zero) {
                { legend_entry("swatch zero", None, sampled::zero(paint.is_sampled)) }
            }
            if paint.has_unsure_shares() {
                <span class="unsure" title="Chance can put it more than 5 points off. Select the block to see how far.">{ sampled::UNSURE }</span>
            }
            if paint.has(Shade::Unknown) {
                { legend_entry("swatch", Some(shade_style(Shade::Unknown, theme)), "unknown") }
            }
            if paint.has_ranges() {
                <span title="A call did not always return. Click such a block to see which.">
                    <svg viewBox="-8 -8 16 16" width="14" height="14" aria-hidden="true">{ range_mark() }</svg>
                    { "a range" }
                </span>
            }
            if shows_beliefs && paint.has(Shade::Plain) {
                { legend_entry("swatch plain", None, "not compared") }
            }
            if subject.timeline.is_some() {
                { legend_entry("swatch changed", None, "changed") }
            }
            if paint.has_loss() {
                { legend_entry("swatch guilty", None, "flips with its context") }
            }
        </div>
    }
}

//! A function's size, believed cost and damage over the passes, and the controls that step through them.

use gloo::events::EventListener;
use gloo::utils::window;
use plotters::prelude::*;
use web_sys::HtmlInputElement;

use super::chart::{series, swatch};
use super::prelude::*;
use crate::share::Stage;
use crate::share::excerpt::{PassPoint, PassTimeline};
use crate::state::Edit;

const HEIGHT: u32 = 46;
const DAMAGE: RGBColor = RGBColor(0xd6, 0x3b, 0x30);

#[derive(PartialEq, Properties)]
pub struct TimelineProps {
    pub timeline: PassTimeline,
    /// The position that the user has last asked for.
    pub wanted: Option<usize>,
    /// A link holds only the passes that it shows.
    pub can_step: bool,
    pub go: Go,
}

/// From the pass that is wanted, so that no press is lost while the screen catches up.
fn step<E>(go: &Go, by: isize, count: usize) -> Callback<E> {
    go.on(move |view| {
        if let Stage::Pass(at) = view.stage {
            view.turn_to_stage(Stage::Pass(at.saturating_add_signed(by).min(count - 1)));
        }
    })
}

fn listen(go: &Go, count: usize) -> EventListener {
    let [back, forward] = [-1, 1].map(|by| step(go, by, count));
    EventListener::new(&window(), "keydown", move |event| {
        let is_typing = event
            .target_dyn_into::<HtmlInputElement>()
            .is_some_and(|it| it.type_() != "range");
        match &*event.unchecked_ref::<KeyboardEvent>().key() {
            "[" if !is_typing => back.emit(()),
            "]" if !is_typing => forward.emit(()),
            _ => {}
        }
    })
}

#[component]
pub fn Timeline(props: &TimelineProps) -> Html {
    let (
        PassTimeline {
            passes,
            at,
            evidence,
            changed,
        },
        go,
    ) = (&props.timeline, &props.go);
    let (node, count, pass) = (use_node_ref(), passes.len(), &passes[*at]);
    let [width, _] = use_size(&node);
    let svg = use_memo((passes.clone(), width as u32), |(passes, width)| {
        plot(passes, *width).map(AttrValue::from)
    });
    use_effect_with(
        (go.clone(), count, props.can_step),
        |(go, count, can_step)| {
            let listener = can_step.then(|| listen(go, *count));
            move || drop(listener)
        },
    );
    let oninput = go.0.reform(|event: InputEvent| -> Edit {
        let at = typed(&event).parse().unwrap_or(0);
        Box::new(move |link| link.view.turn_to_stage(Stage::Pass(at)))
    });
    let wanted = props.wanted.unwrap_or(*at).min(count - 1);
    let worst = (0..count)
        .filter(|&it| passes[it].damage > 0)
        .max_by_key(|&it| passes[it].damage);
    let damage = format!("{:.0}%", f64::from(pass.damage) / 10.0);
    let verdict = match (evidence, at) {
        (Some(evidence), _) => format!("Damage {damage}: {evidence}."),
        (None, _) if passes[at.saturating_sub(1)..=*at].iter().any(|it| it.cost.is_none()) => {
            "It cannot be judged: a dump has weights only with -print-prof-data or -print-module-scope.".to_owned()
        }
        (None, 0) => "This is the first dump that has its counts.".to_owned(),
        (None, _) => format!(
            "It changed {}, with no damage that a witness shows.",
            plural(changed.len(), "block")
        ),
    };
    html! {
        <>
            if props.can_step {
                <div class="switch">
                    <button aria-label="Previous pass" title="Previous pass ([)" onclick={step(go, -1, count)}>{ "‹" }</button>
                    <button aria-label="Next pass" title="Next pass (])" onclick={step(go, 1, count)}>{ "›" }</button>
                </div>
            }
            <span class="muted position">{ format!("{} of {count}", at + 1) }</span>
            <b class="name pass" title={pass.name.clone()}>{ &pass.name }</b>
            if let Some(worst) = worst.filter(|_| props.can_step) {
                <button class="link" onclick={go.on(move |view| view.turn_to_stage(Stage::Pass(worst)))}>{ "Most damage" }</button>
            }
            <div class="timeline" ref={node} style={format!("--passes:{count};--at:{wanted};height:{HEIGHT}px")}>
                <div class="plot" aria-hidden="true">{ for svg.iter().cloned().map(Html::from_html_unchecked) }</div>
                <input type="range" aria-label="Pass" aria-valuetext={pass.name.clone()} min="0" max={(count - 1).to_string()} value={wanted.to_string()} disabled={!props.can_step} {oninput} />
            </div>
            <div class="key">
                <span>{ swatch(0) }<b>{ grouped(pass.blocks as u64) }</b>{ " blocks" }</span>
                <span>{ swatch(1) }<b>{ pass.cost.map_or("?".to_owned(), |it| number::compact(it as f64)) }</b>{ " believed cost" }</span>
                <span><i class="swatch damage" /><b>{ damage }</b>{ " damage" }</span>
            </div>
            <p class={classes!("name", "evidence", evidence.as_ref().map(|_| "damaged"))} role="status" title={verdict.clone()}>{ verdict }</p>
        </>
    }
}

/// Each line starts from zero and reaches the top. Damage is on a square-root scale, so that a little of it shows.
fn plot(passes: &[PassPoint], width: u32) -> Option<String> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (Some(width).filter(|&it| it > 0)?, HEIGHT))
            .into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .build_cartesian_2d(0.0..passes.len() as f64, -0.04..1.06)
            .ok()?;
        let places = || passes.iter().zip((0..).map(f64::from));
        let bar = |(it, x): (&PassPoint, f64)| {
            Rectangle::new(
                [(x, 0.0), (x + 1.0, (f64::from(it.damage) / 1000.0).sqrt())],
                DAMAGE.filled(),
            )
        };
        chart
            .draw_series(places().filter(|it| it.0.damage > 0).map(bar))
            .ok()?;
        let measures: [fn(&PassPoint) -> u64; 2] =
            [|it| it.blocks as u64, |it| it.cost.unwrap_or(0)];
        for (position, measure) in measures.into_iter().enumerate() {
            let most = passes.iter().map(measure).max().unwrap_or(0);
            let points =
                places().flat_map(|(it, x)| [x, x + 1.0].map(|x| (x, share(measure(it), most))));
            chart
                .draw_series([PathElement::new(
                    Vec::from_iter(points),
                    series(position).stroke_width(2),
                )])
                .ok()?;
        }
        area.present().ok()?;
    }
    Some(svg)
}

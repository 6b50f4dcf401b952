//! The sizes of the panes around the graph, which the user can change and the browser remembers.

use gloo::utils::window;

use super::prelude::*;
use crate::web::site;

const KEY: &str = "irheat-panes";
const KEY_STEP: f64 = 24.0;
const SMALLEST: [f64; 3] = [160.0, 220.0, 90.0];
/// In a lower window the flame graph starts closed, so that the graph has half of it.
const TALL_WINDOW: f64 = 1000.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Lists,
    Details,
    Flame,
}

/// By side.
#[derive(Clone, PartialEq)]
pub struct PaneSizes(UseStateHandle<[Extent; 3]>);

#[derive(Debug, Clone, Copy, PartialEq)]
struct Extent {
    is_open: bool,
    /// 0 leaves it to the style sheet.
    pixels: f64,
}

fn storage() -> Option<web_sys::Storage> {
    window()
        .local_storage()
        .ok()?
        .filter(|_| !site::is_exported())
}

#[hook]
pub fn use_pane_sizes() -> PaneSizes {
    PaneSizes(use_state_eq(|| {
        let stored = storage()
            .and_then(|it| it.get_item(KEY).ok()?)
            .unwrap_or_default();
        let is_tall = window().inner_height().ok().and_then(|it| it.as_f64()) >= Some(TALL_WINDOW);
        let mut words = stored.split(' ');
        [true, true, is_tall].map(
            |is_open| match words.next().and_then(|it| it.split_once(':')) {
                Some((state, pixels)) => Extent {
                    is_open: state == "open",
                    pixels: pixels.parse().unwrap_or(0.0),
                },
                None => Extent {
                    is_open,
                    pixels: 0.0,
                },
            },
        )
    }))
}

impl PaneSizes {
    pub fn is_open(&self, side: Side) -> bool {
        self.0[side as usize].is_open
    }

    pub fn style(&self) -> String {
        let property = |(name, extent): (&str, &Extent)| match extent {
            Extent { is_open: false, .. } => format!("--{name}:0px;"),
            Extent { pixels: 1.0.., .. } => format!("--{name}:{:.0}px;", extent.pixels),
            _ => String::new(),
        };
        ["lists", "details", "flame"]
            .into_iter()
            .zip(&*self.0)
            .map(property)
            .collect()
    }

    pub fn toggle<E>(&self, side: Side) -> Callback<E> {
        let (sizes, extent) = (self.clone(), self.0[side as usize]);
        Callback::from(move |_| {
            sizes.set(
                side,
                Extent {
                    is_open: !extent.is_open,
                    ..extent
                },
            )
        })
    }

    fn resize(&self, side: Side, pixels: f64) {
        self.set(
            side,
            Extent {
                is_open: true,
                pixels: pixels.max(SMALLEST[side as usize]),
            },
        );
    }

    fn set(&self, side: Side, extent: Extent) {
        let mut all = *self.0;
        all[side as usize] = extent;
        let words = all.map(|it| {
            format!(
                "{}:{:.0}",
                if it.is_open { "open" } else { "closed" },
                it.pixels
            )
        });
        // Without storage, the sizes last as long as the page.
        _ = storage().map(|it| it.set_item(KEY, &words.join(" ")));
        self.0.set(all);
    }

    /// The edge between a pane and the graph, with a button that closes the pane.
    pub fn divider(&self, side: Side) -> Html {
        let (class, name, [shrink, grow]) = match side {
            Side::Lists => ("of-lists", "the lists", ["ArrowLeft", "ArrowRight"]),
            Side::Details => ("of-details", "the details", ["ArrowRight", "ArrowLeft"]),
            Side::Flame => ("of-flame", "the flame graph", ["ArrowDown", "ArrowUp"]),
        };
        let distance = move |event: &Event, [x, y]: [f64; 2]| {
            let panes = event
                .target_dyn_into::<Element>()?
                .closest(".panes")
                .ok()??
                .get_bounding_client_rect();
            Some([x - panes.left(), panes.right() - x, panes.bottom() - y][side as usize])
        };
        let (dragged, pressed) = (self.clone(), self.clone());
        let onpointerdown = |event: PointerEvent| {
            event.prevent_default();
            _ = event
                .target_unchecked_into::<Element>()
                .set_pointer_capture(event.pointer_id());
        };
        let onpointermove = move |event: PointerEvent| {
            let is_held = event
                .target_unchecked_into::<Element>()
                .has_pointer_capture(event.pointer_id());
            if let Some(pixels) =
                distance(&event, [event.client_x(), event.client_y()].map(f64::from))
                    .filter(|_| is_held)
            {
                dragged.resize(side, pixels);
            }
        };
        let onkeydown = move |event: KeyboardEvent| {
            let edge = event
                .target_unchecked_into::<Element>()
                .get_bounding_client_rect();
            let step = [(shrink, -KEY_STEP), (grow, KEY_STEP)]
                .into_iter()
                .find(|it| it.0 == event.key());
            if let Some((now, (_, step))) = distance(
                &event,
                [
                    edge.x() + edge.width() / 2.0,
                    edge.y() + edge.height() / 2.0,
                ],
            )
            .zip(step)
            {
                event.prevent_default();
                pressed.resize(side, now + step);
            }
        };
        let is_open = self.is_open(side);
        let label = format!("{} {name}", if is_open { "Hide" } else { "Show" });
        html! {
            <div class={classes!("divider", class)}>
                <div
                    role="separator"
                    tabindex="0"
                    aria-label={format!("Resize {name}")}
                    aria-orientation={if side == Side::Flame { "horizontal" } else { "vertical" }}
                    {onpointerdown}
                    {onpointermove}
                    {onkeydown}
                />
                <button aria-expanded={is_open.to_string()} title={label.clone()} aria-label={label} data-once="" onclick={self.toggle(side)}>
                    { match side {
                        Side::Flame => "Flame graph",
                        _ if is_open == (side == Side::Lists) => "‹",
                        _ => "›",
                    } }
                </button>
            </div>
        }
    }
}

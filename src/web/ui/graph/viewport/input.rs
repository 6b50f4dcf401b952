//! What the pointer, the wheel and the keys do in the viewport.

use super::{Message, Viewport, ViewportProps, ZOOM_STEP};
use crate::draw::Fold;
use crate::web::ui::prelude::*;

const PAN_STEP: f64 = 120.0;
/// A pointer that moves less than this between press and release has clicked.
const CLICK_SLOP: f64 = 4.0;
const DOUBLE_CLICK_MS: f64 = 250.0;

pub(super) struct Drag {
    /// Each one's id and last position. Two fingers pinch.
    pointers: Vec<(i32, [f64; 2])>,
    distance: f64,
    node: Option<usize>,
    link: Option<usize>,
    control: Option<usize>,
    call: Option<usize>,
}

impl Drag {
    /// The middle of the first pointer and the last, and how far apart they are.
    fn grip(&self) -> ([f64; 2], f64) {
        let [a, b] = [0, self.pointers.len() - 1].map(|at| self.pointers[at].1);
        let middle = [0, 1].map(|axis| a[axis].midpoint(b[axis]));
        (middle, (a[0] - b[0]).hypot(a[1] - b[1]))
    }
}

impl Viewport {
    pub(super) fn press(&mut self, event: &PointerEvent) {
        let Some(svg) = self.svg.cast::<Element>().filter(|_| event.button() == 0) else {
            return;
        };
        let pointer = (event.pointer_id(), position(event));
        let _ = svg.set_pointer_capture(pointer.0);
        match self.drag.as_mut().filter(|_| !event.is_primary()) {
            Some(drag) => {
                drag.pointers.push(pointer);
                drag.distance = CLICK_SLOP;
            }
            None => {
                self.drag = Some(Drag {
                    pointers: vec![pointer],
                    distance: 0.0,
                    node: part_at(event, "data-node"),
                    link: part_at(event, "data-link"),
                    control: part_at(event, "data-control"),
                    call: part_at(event, "data-box"),
                });
            }
        }
    }

    pub(super) fn release(&mut self, event: &PointerEvent, props: &ViewportProps) {
        let drag = self.drag.take_if(|drag| {
            drag.pointers.retain(|it| it.0 != event.pointer_id());
            drag.pointers.is_empty()
        });
        let is_click = |drag: &Drag| event.type_() == "pointerup" && drag.distance < CLICK_SLOP;
        // After a fold has moved the graph, the second half of a double click would land on something else.
        let is_late = event.time_stamp() - self.folded_at > DOUBLE_CLICK_MS;
        let Some(drag) = drag.filter(|it| is_click(it) && is_late) else {
            return;
        };
        let figure = &props.figure;
        let link = drag
            .link
            .and_then(|link| figure.links.get(link))
            .map(|it| [it.from, it.to]);
        // An edge of a stub stands for several, so the stub opens first.
        let stub = link
            .into_iter()
            .flatten()
            .find(|&end| figure.nodes[end].is_stub());
        let node = stub.or(drag.node).and_then(|it| figure.nodes.get(it));
        let control = node
            .zip(drag.control)
            .and_then(|(node, at)| Some((node.block, *node.actions().get(at)?)));
        let opening = node
            .filter(|it| it.is_stub())
            .and_then(|it| Some((it.block, (it.fold()?, true))));
        let closing = drag
            .call
            .and_then(|it| figure.boxes.get(it))
            .map(|it| (figure.nodes[it.entry].block, (Fold::Call(it.call), false)));
        if let Some((block, action)) = control.or(opening).or(closing) {
            (self.clicked, self.folded_at) = (Some(block), event.time_stamp());
            return props.go.now(move |view| view.set_fold(action));
        }
        let edge = link.map(|ends| ends.map(|end| figure.nodes[end].block));
        let block = edge.map(|it| it[0]).or(node.map(|it| it.block));
        self.clicked = block;
        props
            .go
            .now(move |view| (view.block, view.edge) = (block, edge));
    }

    pub(super) fn follow(&mut self, event: &PointerEvent) {
        let Some(drag) = &mut self.drag else {
            self.hovered = part_at(event, "data-node");
            return;
        };
        let (from, old_span) = drag.grip();
        for (_, at) in (drag.pointers.iter_mut()).filter(|it| it.0 == event.pointer_id()) {
            *at = position(event);
        }
        let (to, span) = drag.grip();
        let by = [0, 1].map(|axis| from[axis] - to[axis]);
        drag.distance += by[0].hypot(by[1]);
        let magnification = self.magnification();
        self.camera = self.camera.panned(by.map(|pixels| pixels / magnification));
        if (span / old_span).is_normal() {
            self.zoom_at(to, span / old_span);
        }
    }

    /// Keeps in place what is at this point of the window.
    fn zoom_at(&mut self, point: [f64; 2], factor: f64) {
        if let Some(svg) = self.svg.cast::<Element>() {
            let area = svg.get_bounding_client_rect();
            let middle = [
                area.x() + area.width() / 2.0,
                area.y() + area.height() / 2.0,
            ];
            let offset = [0, 1].map(|axis| (point[axis] - middle[axis]) / self.magnification());
            self.camera = self.camera.zoomed(factor, offset);
        }
    }

    /// A presentation is enlarged as a whole, so its pixels are larger than the pointer's.
    fn magnification(&self) -> f64 {
        let ratio =
            |svg: Element| svg.get_bounding_client_rect().width() / f64::from(svg.client_width());
        (self.svg.cast().map(ratio))
            .filter(|it| it.is_normal())
            .unwrap_or(1.0)
    }

    /// A pinch on a touchpad arrives as a wheel with Ctrl.
    pub(super) fn scroll(&mut self, event: &WheelEvent) {
        let unit = match event.delta_mode() {
            WheelEvent::DOM_DELTA_PIXEL => 1.0,
            _ => 16.0,
        };
        let [x, y] = [event.delta_x() * unit, event.delta_y() * unit];
        if event.ctrl_key() || event.meta_key() {
            self.zoom_at(position(event), (-y.clamp(-30.0, 30.0) / 100.0).exp());
        } else {
            let is_sideways = event.shift_key() && x == 0.0;
            self.camera = (self.camera).panned(if is_sideways { [y, 0.0] } else { [x, y] });
        }
    }

    pub(super) fn press_key(&mut self, event: &KeyboardEvent, context: &Context<Self>) {
        let (props, link) = (context.props(), context.link());
        match (&*event.key(), event.shift_key()) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            ("ArrowDown", false) => step(props, true),
            ("ArrowUp", false) => step(props, false),
            ("ArrowDown", true) => self.camera = self.camera.panned([0.0, PAN_STEP]),
            ("ArrowUp", true) => self.camera = self.camera.panned([0.0, -PAN_STEP]),
            ("ArrowRight", _) => self.camera = self.camera.panned([PAN_STEP, 0.0]),
            ("ArrowLeft", _) => self.camera = self.camera.panned([-PAN_STEP, 0.0]),
            ("+" | "=", _) => link.send_message(Message::Zoom(ZOOM_STEP)),
            ("-", _) => link.send_message(Message::Zoom(1.0 / ZOOM_STEP)),
            ("f" | "F", _) => link.send_message(Message::Fit),
            ("h" | "H", _) => link.send_message(Message::Hottest),
            ("Enter", is_closing) => toggle_fold(props, is_closing),
            ("Escape", _) => props.go.now(|view| view.block = None),
            _ => return,
        }
        event.prevent_default();
    }
}

/// Opens what the selected node folds, or closes the inlined call around it.
fn toggle_fold(props: &ViewportProps, is_closing: bool) {
    let figure = &props.figure;
    let action = props
        .selected
        .and_then(|it| figure.node_of(it))
        .and_then(|node| {
            let node = &figure.nodes[node];
            let around = figure.boxes.iter().rfind(|it| it.rect.overlaps(node.rect));
            match is_closing {
                true => Some((Fold::Call(around?.call), false)),
                false => node.actions().pop(),
            }
        });
    if let Some(action) = action {
        props.go.now(move |view| view.set_fold(action));
    }
}

/// From a block off the hot path, the step is onto it.
fn step(props: &ViewportProps, is_forward: bool) {
    let figure = Rc::clone(&props.figure);
    props.go.now(move |view| {
        let path = &figure.hot_path;
        let node = view.block.and_then(|block| figure.node_of(block));
        let height = |node: usize| figure.nodes[node].rect.y;
        let next = match (path.iter().position(|&on| Some(on) == node), node) {
            (Some(at), _) if is_forward => path.get(at + 1),
            (Some(at), _) => path.get(at.saturating_sub(1)),
            (None, Some(node)) => path
                .iter()
                .min_by_key(|&&on| height(on).abs_diff(height(node))),
            (None, None) => path.first(),
        };
        if let Some(&node) = next {
            view.block = Some(figure.nodes[node].block);
        }
    });
}

fn position(event: &MouseEvent) -> [f64; 2] {
    [event.client_x(), event.client_y()].map(f64::from)
}

/// The number in this attribute of the element that the event is on.
fn part_at(event: &Event, attribute: &str) -> Option<usize> {
    let target = event.target_dyn_into::<Element>()?;
    let part = target.closest(&format!("[{attribute}]")).ok()??;
    part.get_attribute(attribute)?.parse().ok()
}

//! The graph's viewport: keeps the camera, and draws what it sees.

mod input;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;

use super::camera::{Camera, centre_of};
use super::overlays::Minimap;
use super::scene::{Scene, hover, window};
use crate::draw::{Detail, Figure, Paint};
use crate::layout::Rect;
use crate::share::{Framing, Stage};
use crate::web::browser::mark_when_painted;
use crate::web::screen::Sight;
use crate::web::ui::prelude::*;
use input::Drag;

const ZOOM_STEP: f64 = 1.4;
const REST_MS: u32 = 200;

#[derive(PartialEq, Properties)]
pub struct ViewportProps {
    pub ir_name: AttrValue,
    pub figure: Rc<Figure>,
    pub paint: Rc<Paint>,
    pub size: [f64; 2],
    /// Blocks.
    pub selected: Option<BlockId>,
    pub edge: Option<[BlockId; 2]>,
    pub noted: Option<BlockId>,
    pub found: Vec<BlockId>,
    pub framing: Option<Framing>,
    /// Each step of a talk starts from its own picture.
    pub step: Option<usize>,
    pub stage: Stage,
    pub lookout: Lookout,
    pub theme: Theme,
    pub go: Go,
}

pub enum Message {
    Press(PointerEvent),
    Move(PointerEvent),
    Release(PointerEvent),
    Wheel(WheelEvent),
    Key(KeyboardEvent),
    Zoom(f64),
    Fit,
    Hottest,
    CentreOn([f64; 2]),
}

/// Who put the camera where it is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Placement {
    #[default]
    Page,
    View(Framing),
    User,
}

/// There is one for each function, so it starts with that function's first view.
#[derive(Default)]
pub struct Viewport {
    camera: Camera,
    placement: Placement,
    drag: Option<Drag>,
    hovered: Option<usize>,
    /// The block that was last clicked, which the camera need not bring into view.
    clicked: Option<BlockId>,
    /// When a fold was last opened or closed by the pointer.
    folded_at: f64,
    svg: NodeRef,
    wheel: Option<EventListener>,
    rest: Option<Timeout>,
    /// The figure that has been marked as on screen.
    marked: Option<Rc<Figure>>,
}

impl Component for Viewport {
    type Message = Message;
    type Properties = ViewportProps;

    fn create(context: &Context<Self>) -> Self {
        let mut viewport = Self::default();
        viewport.start(context.props());
        viewport
    }

    fn changed(&mut self, context: &Context<Self>, old: &ViewportProps) -> bool {
        let props = context.props();
        // The heading above grows with its breadcrumb, and the graph should not move for that.
        let shrinkage = old.size[1] - props.size[1];
        self.camera = self.camera.panned([0.0, shrinkage / 2.0]);
        let is_other_stage = props.stage != old.stage;
        if is_other_stage {
            (self.hovered, self.placement) = (None, Placement::User);
            self.follow_code(old, props);
        } else if props.figure != old.figure {
            self.hovered = None;
            match props.figure.block_count() == old.figure.block_count()
                && old.paint.legend.is_some()
            {
                true => self.hold_still(&old.figure, &props.figure),
                false => self.camera = Camera::first(&props.figure, &props.paint, props.size),
            }
        }
        let [is_wider, is_taller] = [0, 1].map(|axis| props.size[axis] != old.size[axis]);
        let is_resized = match self.placement {
            // Only the window changes both lengths, as when it goes full screen.
            Placement::Page => is_wider && is_taller,
            Placement::View(_) => is_wider,
            Placement::User => false,
        };
        let is_cued = (props.step.is_some() && props.step != old.step)
            || props.framing != old.framing && !(is_other_stage && props.framing.is_none());
        if is_cued || is_resized {
            self.start(props);
        } else if props.selected != old.selected && props.selected != self.clicked.take() {
            self.reveal(props);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        let before = (self.camera, self.hovered);
        match message {
            Message::Press(event) => self.press(&event),
            Message::Move(event) => self.follow(&event),
            Message::Release(event) => self.release(&event, props),
            Message::Wheel(event) => self.scroll(&event),
            Message::Key(event) => self.press_key(&event, context),
            Message::Zoom(factor) => self.camera = self.camera.zoomed(factor, [0.0; 2]),
            Message::Fit => self.camera = Camera::fitting(props.figure.bounds(), props.size),
            Message::Hottest => {
                self.camera = Camera::first(&props.figure, &props.paint, props.size)
            }
            Message::CentreOn(centre) => self.camera.centre = centre,
        }
        self.camera = self.camera.tethered(&props.figure);
        if self.camera != before.0 {
            self.placement = Placement::User;
        }
        before != (self.camera, self.hovered)
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let (figure, paint, size, theme) = (&props.figure, &props.paint, props.size, props.theme);
        let visible = self.camera.visible(size);
        let node_of = |block| figure.node_of(block);
        let mut found = Vec::from_iter(props.found.iter().copied().filter_map(node_of));
        found.sort_unstable();
        let is_all_visible = figure.bounds().within(visible) == figure.bounds();
        let hover = |node: usize| hover(&figure.nodes[node], &paint.nodes[node], paint.is_sampled);
        let title = self.hovered.map(hover);
        let zoom = |sign: &str, label: &'static str, factor: f64| {
            let onclick = link.callback(move |_| Message::Zoom(factor));
            html! { <button aria-label={label} {onclick}>{ sign }</button> }
        };
        html! {
            <>
                <div class="canvas" {title}>
                    <svg
                        class="graph"
                        ref={&self.svg}
                        tabindex="0"
                        role="application"
                        data-function={&props.ir_name}
                        aria-label="Control-flow graph. The up and down arrows step along the hot path, and Enter unfolds."
                        onpointerdown={link.callback(Message::Press)}
                        onpointermove={link.callback(Message::Move)}
                        onpointerup={link.callback(Message::Release)}
                        onpointercancel={link.callback(Message::Release)}
                        onkeydown={link.callback(Message::Key)}
                    >
                        <g transform={self.camera.transform(size)}>
                            <Scene
                                {figure}
                                {paint}
                                window={window(visible)}
                                detail={Detail::at(self.camera.scale)}
                                {theme}
                                left={if figure.nodes.iter().any(|it| it.is_wide() && it.rect.overlaps(visible)) { visible.x } else { 0 }}
                            {found}
                                noted={props.noted.and_then(node_of)}
                                edge={props.edge.and_then(|[from, to]| Some([node_of(from)?, node_of(to)?]))}
                                selected={props.selected.and_then(node_of)}
                            />
                        </g>
                    </svg>
                </div>
                <div class="zoom">
                    { zoom("+", "Zoom in", ZOOM_STEP) }
                    { zoom("−", "Zoom out", 1.0 / ZOOM_STEP) }
                    <button
                        title="Show the whole graph (F)"
                        onclick={link.callback(|_| Message::Fit)}
                    >
                        { "Fit" }
                    </button>
                    <button
                        title="Go to the hottest part (H)"
                        onclick={link.callback(|_| Message::Hottest)}
                    >
                        { "Hottest" }
                    </button>
                </div>
                if !is_all_visible {
                    <Minimap
                        {figure}
                        {paint}
                        {theme}
                        {visible}
                        on_move={link.callback(Message::CentreOn)}
                    />
                }
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if let Some(svg) = self.svg.cast::<Element>().filter(|_| is_first) {
            let is_embedded = matches!(svg.closest(".embedded"), Ok(Some(_)));
            let link = context.link().clone();
            let scroll = move |event: &Event| {
                let event: WheelEvent = event.clone().unchecked_into();
                // In an iframe, plain scrolling belongs to the page around it.
                if event.ctrl_key() || event.meta_key() || !is_embedded {
                    event.prevent_default();
                    link.send_message(Message::Wheel(event));
                }
            };
            // Yew's own wheel listeners are passive, and could not keep the page from zooming.
            let active = EventListenerOptions::enable_prevent_default();
            let wheel = EventListener::new_with_options(&svg, "wheel", active, scroll);
            self.wheel = Some(wheel);
        }
        let props = context.props();
        let (figure, size, lookout) = (&props.figure, &props.size, &props.lookout);
        let on_rest = lookout.on_rest.clone();
        self.rest = (self.placement == Placement::User)
            .then(|| Timeout::new(REST_MS, move || on_rest.emit(())));
        lookout.sight.set(Some(Sight {
            visible: self.camera.visible(*size),
            detail: Detail::at(self.camera.scale),
            middle: self
                .camera
                .middle_node(figure)
                .filter(|_| self.placement != Placement::Page)
                .map(|it| it.block),
            framing: match self.placement {
                Placement::Page => None,
                Placement::View(framing) => Some(framing),
                Placement::User => self.camera.framing(figure, *size),
            },
        }));
        let is_marked = self.marked.iter().any(|it| Rc::ptr_eq(it, figure));
        if props.paint.legend.is_some() && !is_marked {
            self.marked = Some(Rc::clone(figure));
            mark_when_painted("heatmap");
        }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        context.props().lookout.sight.set(None);
    }
}

impl Viewport {
    /// The picture that the view alone gives, and so the one that a link to it opens on.
    fn start(&mut self, props: &ViewportProps) {
        let ViewportProps { figure, size, .. } = props;
        (self.camera, self.placement, self.clicked) = (
            Camera::first(figure, &props.paint, *size),
            Placement::Page,
            None,
        );
        self.reveal(props);
        if let Some(framing) = props.framing
            && let Some(camera) = Camera::framed(framing, figure, *size)
        {
            (self.camera, self.placement) = (camera, Placement::View(framing));
        }
    }

    fn reveal(&mut self, props: &ViewportProps) {
        let ViewportProps { figure, size, .. } = props;
        let block = props.selected.or(props.noted);
        if let Some(node) = block.and_then(|block| figure.node_of(block)) {
            let before = self.camera;
            self.camera = before.showing(figure.nodes[node].rect, figure, *size);
            if self.camera != before && self.placement != Placement::Page {
                self.placement = Placement::User;
            }
        }
    }

    /// In another stage the blocks are numbered anew. This keeps the selected one where it is, or else the nearest to
    /// the middle that both figures have.
    fn follow_code(&mut self, old: &ViewportProps, new: &ViewportProps) {
        let selected =
            |it: &ViewportProps| Some(it.figure.nodes[it.figure.node_of(it.selected?)?].rect);
        let visible = self.camera.visible(old.size);
        let selection = selected(old)
            .filter(|it| it.overlaps(visible))
            .zip(selected(new));
        match selection.or_else(|| old.figure.common_node(&new.figure, self.camera.centre)) {
            Some((from, to)) => self.shift(from, to),
            None => self.camera = Camera::first(&new.figure, &new.paint, new.size),
        }
    }

    /// A switch grows downwards as it lists more arms, so a node is held by its top.
    fn shift(&mut self, from: Rect, to: Rect) {
        let [from, to] = [from, to].map(|it| centre_of(Rect { height: 0, ..it }));
        self.camera.centre = [0, 1].map(|axis| self.camera.centre[axis] + to[axis] - from[axis]);
    }

    /// When folds open or close, keeps the clicked block, or else the middle one, where it is.
    fn hold_still(&mut self, old: &Figure, new: &Figure) {
        let block = (self.clicked).or(self.camera.middle_node(old).map(|node| node.block));
        let rect = |figure: &Figure| Some(figure.nodes[figure.node_of(block?)?].rect);
        if let Some((from, to)) = rect(old).zip(rect(new)) {
            self.shift(from, to);
        }
    }
}

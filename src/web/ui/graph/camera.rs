//! Which part of the figure is on screen.

use crate::draw::{Figure, Node, Paint};
use crate::layout::Rect;
use crate::share::Framing;

const SMALLEST: f64 = 0.01;
const LARGEST: f64 = 5.0;
/// The scale at which a block's text is easy to read.
const LEGIBLE: f64 = 0.9;
/// Down to this scale, the first view holds the whole figure.
const READABLE: f64 = 0.8;
const MARGIN: f64 = 24.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Camera {
    /// The point of the figure at the middle of the viewport.
    pub centre: [f64; 2],
    pub scale: f64,
}

pub fn centre_of(rect: Rect) -> [f64; 2] {
    [(rect.x, rect.width), (rect.y, rect.height)]
        .map(|(at, length)| f64::from(at) + f64::from(length) / 2.0)
}

fn lengths(rect: Rect) -> [f64; 2] {
    [rect.width, rect.height].map(f64::from)
}

impl Camera {
    fn on(rect: Rect, scale: f64) -> Self {
        let centre = centre_of(rect);
        Self { centre, scale }
    }

    pub fn fitting(rect: Rect, viewport: [f64; 2]) -> Self {
        let [x, y] =
            [0, 1].map(|axis| (viewport[axis] - 2.0 * MARGIN) / lengths(rect)[axis].max(1.0));
        Self::on(rect, x.min(y).clamp(SMALLEST, 1.1))
    }

    /// All of a small figure. Of a large one, the hottest loop from its header on, as far as stays legible.
    pub fn first(figure: &Figure, paint: &Paint, viewport: [f64; 2]) -> Self {
        let whole = Self::fitting(figure.bounds(), viewport);
        if whole.scale >= READABLE {
            return whole;
        }
        let node = figure.nodes[paint.hottest.0].rect;
        let around = paint.hottest.1.map_or(node, |id| figure.loops[id]);
        let scale = Self::fitting(around, viewport).scale.clamp(LEGIBLE, 1.0);
        // What a switch has opened lies below it, and not always straight below.
        let below = Rect {
            height: (viewport[1] / scale) as i32,
            ..Rect {
                y: node.y,
                ..around
            }
        };
        let hot = figure
            .nodes
            .iter()
            .zip(&paint.nodes)
            .filter(|it| it.0.rect.overlaps(below) && it.1.count > Some(0));
        let reach = (viewport[0] / scale) as i32 - node.width - 2 * MARGIN as i32;
        let hot = hot
            .map(|it| it.0.rect)
            .filter(|it| node.x - it.x <= reach && it.right() - node.right() <= reach);
        let [left, right] = hot.fold([node.x, node.right()], |[left, right], it| {
            [left.min(it.x), right.max(it.right())]
        });
        let slack = f64::from(reach.max(0)) / 2.0;
        let x = f64::from(left)
            .midpoint(right.into())
            .clamp(centre_of(node)[0] - slack, centre_of(node)[0] + slack);
        let camera = Self {
            centre: [x, centre_of(node)[1]],
            scale,
        }
        .within(around, viewport);
        camera.within(figure.bounds(), viewport)
    }

    /// Shows all that the framing holds, whatever the viewport's shape.
    pub fn framed(framing: Framing, figure: &Figure, viewport: [f64; 2]) -> Option<Self> {
        let anchor = centre_of(figure.nodes[figure.node_of(framing.block)?].rect);
        let [x, y] = [0, 1].map(|axis| viewport[axis] / f64::from(framing.size[axis].max(1)));
        let camera = Self {
            centre: [0, 1].map(|axis| anchor[axis] + f64::from(framing.offset[axis])),
            scale: x.min(y).clamp(SMALLEST, LARGEST),
        };
        Some(camera.tethered(figure))
    }

    pub fn framing(self, figure: &Figure, viewport: [f64; 2]) -> Option<Framing> {
        let node = self.middle_node(figure)?;
        // Empty room would make the graph small in a window of another shape.
        let (bounds, margin) = (figure.bounds(), (MARGIN / self.scale) as i32);
        let seen = self.visible(viewport).within(Rect::new(
            -margin,
            -margin,
            bounds.width + 2 * margin,
            bounds.height + 2 * margin,
        ));
        let is_whole = bounds.within(seen) == bounds;
        let (mut centre, mut size) = (self.centre, viewport.map(|it| it / self.scale));
        // The fuller direction keeps its length, and with it the scale in a window of this shape.
        let emptier = usize::from(lengths(seen)[1] / size[1] < lengths(seen)[0] / size[0]);
        if is_whole {
            (centre[emptier], size[emptier]) = (centre_of(seen)[emptier], lengths(seen)[emptier]);
        }
        Some(Framing {
            block: node.block,
            offset: [0, 1].map(|axis| (centre[axis] - centre_of(node.rect)[axis]).round() as i32),
            size: size.map(|length| length.round() as i32),
        })
    }

    pub fn middle_node(self, figure: &Figure) -> Option<&Node> {
        figure.nodes.iter().min_by_key(|node| {
            let [x, y] = centre_of(node.rect);
            (
                node.is_stub(),
                (x - self.centre[0]).hypot(y - self.centre[1]) as u64,
            )
        })
    }

    /// Moves as little as it can to waste no room outside `rect`.
    fn within(self, rect: Rect, viewport: [f64; 2]) -> Self {
        let centre = [0, 1].map(|axis| {
            let room = (viewport[axis] - 2.0 * MARGIN) / self.scale;
            let slack = (lengths(rect)[axis] - room).max(0.0) / 2.0;
            let middle = centre_of(rect)[axis];
            self.centre[axis].clamp(middle - slack, middle + slack)
        });
        Self { centre, ..self }
    }

    /// Stays put if `rect` is already there to be read.
    pub fn showing(self, rect: Rect, figure: &Figure, viewport: [f64; 2]) -> Self {
        let is_inside = |axis: usize| {
            let reach =
                (centre_of(rect)[axis] - self.centre[axis]).abs() + lengths(rect)[axis] / 2.0;
            reach * self.scale <= viewport[axis] / 2.0 - MARGIN
        };
        if self.scale >= READABLE && is_inside(0) && is_inside(1) {
            return self;
        }
        let scale = if self.scale < READABLE {
            LEGIBLE
        } else {
            self.scale
        };
        // A block's successors lie below it.
        Self::on(rect, scale)
            .panned([0.0, viewport[1] / 6.0])
            .within(figure.bounds(), viewport)
    }

    /// By this many pixels of the screen.
    pub fn panned(self, by: [f64; 2]) -> Self {
        let centre = [0, 1].map(|axis| self.centre[axis] + by[axis] / self.scale);
        Self { centre, ..self }
    }

    /// Keeps in place the point that is `offset` pixels from the middle of the viewport.
    pub fn zoomed(self, factor: f64, offset: [f64; 2]) -> Self {
        let scale = (self.scale * factor).clamp(SMALLEST, LARGEST);
        let centre = self.panned(offset).centre;
        Self { centre, scale }.panned(offset.map(|pixels| -pixels))
    }

    /// Keeps the middle of the viewport over the figure, so that it cannot be lost.
    pub fn tethered(self, figure: &Figure) -> Self {
        let size = lengths(figure.bounds());
        let centre = [0, 1].map(|axis| self.centre[axis].clamp(0.0, size[axis]));
        Self { centre, ..self }
    }

    pub fn visible(self, viewport: [f64; 2]) -> Rect {
        let [width, height] = viewport.map(|length| length / self.scale);
        let (x, y) = (self.centre[0] - width / 2.0, self.centre[1] - height / 2.0);
        Rect::new(x as i32, y as i32, width as i32, height as i32)
    }

    pub fn transform(self, viewport: [f64; 2]) -> String {
        let [x, y] = [0, 1].map(|axis| viewport[axis] / 2.0 - self.centre[axis] * self.scale);
        format!("translate({x:.0} {y:.0}) scale({:.4})", self.scale)
    }
}

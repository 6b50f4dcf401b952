//! What a layout is made of, in pixels, with y growing downwards.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn overlaps(self, other: Self) -> bool {
        let overlaps_across = self.x <= other.right() && other.x <= self.right();
        overlaps_across && self.y <= other.bottom() && other.y <= self.bottom()
    }

    /// The part of it that is inside `outer`.
    pub fn within(self, outer: Self) -> Self {
        let (x, y) = (self.x.max(outer.x), self.y.max(outer.y));
        let width = self.right().min(outer.right()) - x;
        let height = self.bottom().min(outer.bottom()) - y;
        Self::new(x, y, width.max(0), height.max(0))
    }
}

/// Runs from the bottom of an edge's source to the top of its target, along the axes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub points: Vec<Point>,
    pub is_back: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub size: Size,
    /// One for each node. A node is wider than was asked if its edges need the room.
    pub nodes: Vec<Rect>,
    /// One for each edge. Edges that join the same two nodes have equal routes.
    pub routes: Vec<Route>,
    /// One for each loop.
    pub loops: Vec<Rect>,
    pub boxes: Vec<Rect>,
}

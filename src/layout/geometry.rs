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

impl Rect {
    pub fn overlaps(self, other: Self) -> bool {
        self.x <= other.x + other.width
            && other.x <= self.x + self.width
            && self.y <= other.y + other.height
            && other.y <= self.y + self.height
    }

    /// The part of it that is inside `outer`.
    pub fn within(self, outer: Self) -> Self {
        let (x, y) = (self.x.max(outer.x), self.y.max(outer.y));
        Self {
            x,
            y,
            width: ((self.x + self.width).min(outer.x + outer.width) - x).max(0),
            height: ((self.y + self.height).min(outer.y + outer.height) - y).max(0),
        }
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
}

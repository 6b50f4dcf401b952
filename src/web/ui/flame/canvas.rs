//! Draws the flame graph's frames, and finds the one at a point.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::analysis::Cost;
use crate::draw::number::grouped;
use crate::draw::{Theme, abridge};
use crate::view::{Flame, FlameFrame, Look};

pub const ROW: f64 = 19.0;
const CHARACTER: f64 = 6.3;

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub flame: Rc<Flame>,
    /// By frame.
    pub looks: Rc<Vec<Look>>,
    pub cursor: Option<usize>,
    pub size: [f64; 2],
    pub scroll: f64,
    pub theme: Theme,
}

/// How one frame looks.
pub struct Tile {
    pub x: f64,
    pub width: f64,
    pub fill: &'static str,
    pub ink: &'static str,
    pub label: Option<String>,
}

pub fn frame_at(flame: &Flame, share: f64, y: f64) -> Option<usize> {
    let depth = (y / ROW) as usize;
    // A thin frame that a search has found is drawn wider than it is.
    let holds =
        |f: &FlameFrame| f.depth == depth && (f.left..f.left + f.width.max(0.001)).contains(&share);
    flame.frames.iter().position(holds)
}

impl Picture {
    /// `before` is what the canvas shows now.
    pub fn draw(&self, canvas: &HtmlCanvasElement, before: Option<&Self>) -> Option<()> {
        let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        let density = gloo::utils::window().device_pixel_ratio();
        let pixels = self.size.map(|length| (length * density) as u32);
        let before = before.filter(|_| pixels == [canvas.width(), canvas.height()]);
        let changed = before.and_then(|before| self.rows_changed_from(before));
        let top = |depth: usize| depth as f64 * ROW - self.scroll;
        if let Some(depths) = &changed {
            for &depth in depths {
                pen.clear_rect(0.0, top(depth) - 0.5, self.size[0], ROW);
            }
        } else {
            canvas.set_width(pixels[0]);
            canvas.set_height(pixels[1]);
            pen.scale(density, density).ok()?;
            pen.set_font("11px system-ui, sans-serif");
        }
        let frames = self.flame.frames.iter().enumerate();
        let visible = frames
            .filter(|(_, frame)| changed.as_ref().is_none_or(|it| it.contains(&frame.depth)))
            .map(|(index, frame)| (index, top(frame.depth)))
            .filter(|(_, y)| (-ROW..self.size[1]).contains(y));
        // Setting a colour costs more than filling a frame, so it goes colour by colour.
        let mut tiles = Vec::from_iter(visible.map(|(index, y)| (index, y, self.tile(index))));
        tiles.sort_unstable_by_key(|(index, _, tile)| {
            (self.looks[*index] == Look::Found, tile.fill)
        });
        for alike in tiles.chunk_by(|a, b| a.2.fill == b.2.fill) {
            pen.set_fill_style_str(alike[0].2.fill);
            for (_, y, tile) in alike {
                pen.fill_rect(tile.x, *y, tile.width, ROW - 1.0);
            }
        }
        for (index, y, tile) in &tiles {
            let Tile { x, width, ink, .. } = tile;
            if self.cursor == Some(*index) {
                pen.set_stroke_style_str(ink);
                pen.stroke_rect(x + 0.5, y + 0.5, width - 1.0, ROW - 2.0);
            }
            if let Some(label) = &tile.label {
                pen.set_fill_style_str(ink);
                let _ = pen.fill_text_with_max_width(label, x + 4.0, y + 13.0, width - 8.0);
            }
        }
        Some(())
    }

    /// By depth, or `None` if more has changed than the frames' looks and the cursor.
    fn rows_changed_from(&self, before: &Self) -> Option<Vec<usize>> {
        let frame = |it: &Self| (Rc::as_ptr(&it.flame), it.size, it.scroll, it.theme);
        (frame(self) == frame(before)).then(|| {
            let changed = (0..self.looks.len()).filter(|&at| self.looks[at] != before.looks[at]);
            let changed = changed.chain(self.cursor).chain(before.cursor);
            let mut depths = Vec::from_iter(changed.map(|at| self.flame.frames[at].depth));
            depths.sort_unstable();
            depths.dedup();
            depths
        })
    }

    pub fn tile(&self, index: usize) -> Tile {
        let frame = &self.flame.frames[index];
        let x = (frame.left * self.size[0]).round();
        let width = (((frame.left + frame.width) * self.size[0]).round() - x - 1.0).max(
            if self.looks[index] == Look::Found {
                2.0
            } else {
                0.6
            },
        );
        let [fill, ink] = self.colours(frame, self.looks[index]);
        let room = ((width - 8.0) / CHARACTER) as usize;
        let label = (room >= 5).then(|| {
            let name = &self.flame.functions[frame.function][1];
            let entries =
                (frame.cost == Cost::UNKNOWN).then(|| format!(" ×{}", grouped(frame.entries)));
            match entries.filter(|text| 2 * text.len() < room) {
                Some(entries) => abridge(name, room - entries.len()) + &entries,
                None => abridge(name, room),
            }
        });
        Tile {
            x,
            width,
            fill,
            ink,
            label,
        }
    }

    fn colours(&self, frame: &FlameFrame, look: Look) -> [&'static str; 2] {
        let theme = self.theme;
        let light = ["#d6dce6", "#cbd3e0", "#dee2e9"];
        let plain = theme.pick(light, ["#303744", "#384152", "#2b313b"]);
        let fill = match look {
            Look::Chosen => return ["#2563d9", "#ffffff"],
            Look::Found => theme.pick("#ffd970", "#7d6412"),
            Look::Related => theme.pick("#94b8f3", "#31548f"),
            Look::Plain if frame.cost == Cost::UNKNOWN => theme.pick("#ebe8e2", "#35322c"),
            Look::Plain => plain[frame.function % plain.len()],
        };
        [fill, theme.pick("#1b1f27", "#e6e9ef")]
    }
}

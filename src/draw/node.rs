//! One node of a figure: the blocks that it stands for, its size, and all that is written on it.
//!
//! The screen and the exported pictures both draw just what [`Node::face`] gives.

use serde::{Deserialize, Serialize};

use super::paint::NodePaint;
use super::phrase::Phrase;
use super::{abridge, clip};
use crate::ir::BlockId;
use crate::layout::{Rect, Size};

/// In characters.
const LONGEST_LINE: usize = 42;
const LONGEST_NOTE: usize = 24;
/// The widths of a character of code, and of small print.
const CODE: f64 = 7.25;
const SMALL: f64 = 5.8;
const PADDING: i32 = 8;
const LINE: i32 = 16;
const FOOTER: i32 = 24;
const COUNT_ROOM: i32 = 88;
const CHIP: i32 = 34;
const ROW: i32 = 20;
const TABLE_WIDTH: i32 = 384;
const STUB: Size = Size::new(108, 24);

/// Something that can be drawn as one node or in full.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fold {
    /// The region that never ran around this block.
    Cold(BlockId),
    /// An inlined call, by its number in the function.
    Call(usize),
    /// The straight run that starts at this block.
    Run(BlockId),
    /// The arm of a wide switch that starts at this block.
    Arm(BlockId),
    /// The list of this wide switch's lesser arms.
    Arms(BlockId),
}

/// What a click does: it opens a fold, or closes it.
pub type Action = (Fold, bool);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Block,
    /// A block whose arms are listed in it.
    Switch,
    Folded(Fold),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub rect: Rect,
    pub kind: Kind,
    /// The one whose count it shows, and that a click selects.
    pub block: BlockId,
    pub blocks: Vec<BlockId>,
    /// Never empty. The last gives its place and its note.
    pub lines: Vec<Phrase>,
    /// Of its block, with the `%`.
    pub label: String,
    /// Its block's first instructions, for when the view is close enough.
    pub preview: Vec<String>,
    /// The name of the switch's arm that it starts.
    pub arm: String,
    pub rows: Vec<ArmRow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArmRow {
    pub name: String,
    pub action: Action,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Boxes,
    Labels,
    Instructions,
}

impl Detail {
    pub fn at(scale: f64) -> Self {
        match scale {
            ..0.35 => Self::Boxes,
            ..2.2 => Self::Labels,
            _ => Self::Instructions,
        }
    }
}

/// A line of text. Its middle part is picked out.
#[derive(Debug)]
pub struct Inscription {
    pub at: [f64; 2],
    pub class: &'static str,
    pub parts: [String; 3],
}

/// A part of a node that can be clicked.
#[derive(Debug)]
pub struct Control {
    pub rect: Rect,
    pub action: Action,
    /// The position of the row that it is, which has its own colour.
    pub row: Option<usize>,
    pub texts: Vec<Inscription>,
}

/// Its coordinates are from the node's corner.
#[derive(Debug, Default)]
pub struct Face {
    pub texts: Vec<Inscription>,
    pub controls: Vec<Control>,
}

fn write(x: i32, y: impl Into<f64>, class: &'static str, text: String) -> Inscription {
    Inscription {
        at: [x.into(), y.into()],
        class,
        parts: [text, String::new(), String::new()],
    }
}

fn length(text: &str, character: f64) -> i32 {
    (text.chars().count() as f64 * character).ceil() as i32
}

impl Node {
    /// It stands for blocks that have no count in common.
    pub fn is_stub(&self) -> bool {
        matches!(self.kind, Kind::Folded(Fold::Cold(_) | Fold::Arms(_)))
    }

    /// The fold that its chip opens.
    pub fn fold(&self) -> Option<Fold> {
        match self.kind {
            Kind::Folded(fold) => Some(fold).filter(|_| self.blocks.len() > 1 || self.is_stub()),
            Kind::Block | Kind::Switch => None,
        }
    }

    /// Those of its face's controls, in their order.
    pub fn actions(&self) -> Vec<Action> {
        self.fold()
            .map(|it| (it, true))
            .into_iter()
            .chain(self.rows.iter().map(|it| it.action))
            .collect()
    }

    /// The tab on its top edge that tells what the optimiser missed, from the node's corner.
    pub fn flag(&self, missed: &str) -> Rect {
        let width = length(missed, SMALL) + 8;
        Rect::new(
            self.rect.width.min(TABLE_WIDTH) - width - 14,
            -10,
            width,
            13,
        )
    }

    pub fn phrase(&self) -> &Phrase {
        &self.lines[self.lines.len() - 1]
    }

    /// What it needs for its text. Its edges may make it wider.
    pub fn size(&self) -> Size {
        let lines = self
            .lines
            .iter()
            .map(|it| length(&it.clipped(LONGEST_LINE).concat(), CODE));
        let width = match self.kind {
            Kind::Folded(Fold::Cold(_)) => return STUB,
            Kind::Folded(Fold::Arms(_)) => return Size::new(2 * STUB.width, STUB.height),
            Kind::Switch => TABLE_WIDTH,
            _ => {
                lines.fold(
                    COUNT_ROOM + length(&self.footnote(), SMALL) + self.chip_room(),
                    i32::max,
                ) + 2 * PADDING
            }
        };
        let rows = self.rows.len() as i32 * ROW + if self.rows.is_empty() { 0 } else { 4 };
        Size::new(width, self.footer() + 7 + rows)
    }

    /// Its edges have made it much wider than its text.
    pub fn is_wide(&self) -> bool {
        self.rect.width > TABLE_WIDTH + 100
    }

    fn first_line(&self) -> i32 {
        LINE + if self.arm.is_empty() { 0 } else { LINE }
    }

    /// The baseline of its count.
    fn footer(&self) -> i32 {
        self.first_line() + (self.lines.len() as i32 - 1) * LINE + FOOTER - 7
    }

    fn chip_room(&self) -> i32 {
        self.fold().map_or(0, |_| CHIP + 4)
    }

    fn footnote(&self) -> String {
        let Phrase { note, place, .. } = self.phrase();
        format!(
            "{}  {}",
            abridge(note, LONGEST_NOTE),
            clip(place, LONGEST_NOTE)
        )
        .trim()
        .to_owned()
    }

    /// `left` is where the view begins, so that the text of a very wide node can stay in it.
    pub fn face(&self, paint: &NodePaint, detail: Detail, left: i32) -> Face {
        let (needed, is_wide) = (self.size().width, self.is_wide());
        let start = if is_wide {
            (left - self.rect.x).clamp(0, self.rect.width - needed)
        } else {
            0
        };
        let end = if is_wide {
            start + needed
        } else {
            self.rect.width
        };
        let mut face = Face::default();
        match detail {
            Detail::Boxes => {}
            _ if self.is_stub() => {
                let text = self.phrase().text() + &paint.cost;
                face.texts
                    .push(write((start + end) / 2, 16, "small middle", text));
            }
            Detail::Instructions if self.kind == Kind::Block => {
                self.write_instructions(&mut face, paint, [start, end])
            }
            _ => self.write_lines(&mut face, paint, [start, end]),
        }
        face
    }

    fn write_lines(&self, face: &mut Face, paint: &NodePaint, [start, end]: [i32; 2]) {
        let (x, footer) = (start + PADDING, self.footer());
        if !self.arm.is_empty() {
            face.texts.push(write(
                x,
                LINE,
                "strong",
                clip(&self.arm, ((end - x) / 9) as usize),
            ));
        }
        for (line, y) in self
            .lines
            .iter()
            .zip((self.first_line()..).step_by(LINE as usize))
        {
            let class = if line.is_source {
                "source"
            } else {
                "source from-ir"
            };
            face.texts.push(Inscription {
                at: [x.into(), y.into()],
                class,
                parts: line.clipped(LONGEST_LINE),
            });
        }
        face.texts
            .push(write(x, footer, "count strong", paint.text.clone()));
        face.texts.push(write(
            end - PADDING - self.chip_room(),
            footer,
            "small end",
            self.footnote(),
        ));
        if let Some(fold) = self.fold() {
            let rect = Rect::new(end - CHIP - 4, footer - 11, CHIP, 15);
            let texts = vec![write(
                rect.x + CHIP / 2,
                footer,
                "small middle",
                format!("+{}", paint.cost),
            )];
            face.controls.push(Control {
                rect,
                action: (fold, true),
                row: None,
                texts,
            });
        }
        for (at, row) in self.rows.iter().enumerate() {
            let rect = Rect::new(
                start + 3,
                footer + 8 + at as i32 * ROW,
                end - start - 6,
                ROW,
            );
            let (y, mark) = (rect.y + 14, if row.action.1 { '▸' } else { '▾' });
            let mut texts = vec![write(
                x,
                y,
                "source",
                format!("{mark} {}", clip(&row.name, 24)),
            )];
            if let Some(paint) = paint.rows.get(at) {
                texts.push(write(end - 92, y, "end", paint.text.clone()));
                texts.push(write(end - PADDING, y, "end", paint.cost.clone()));
            }
            face.controls.push(Control {
                rect,
                action: row.action,
                row: Some(at),
                texts,
            });
        }
    }

    fn write_instructions(&self, face: &mut Face, paint: &NodePaint, [start, end]: [i32; 2]) {
        let room = ((end - start - PADDING) as f64 / 2.4) as usize;
        let title = format!("{}  {}", self.label, self.phrase().text());
        face.texts.push(write(
            start + 4,
            6.5,
            "near strong",
            clip(&title, room.saturating_sub(16)),
        ));
        face.texts
            .push(write(end - 4, 6.5, "near strong end", paint.text.clone()));
        for (at, line) in self.preview.iter().enumerate() {
            let line = Phrase::plain(line.clone()).clipped(room).concat();
            face.texts
                .push(write(start + 4, 12.5 + 5.0 * at as f64, "near", line));
        }
    }
}

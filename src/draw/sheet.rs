//! An SVG file that stands alone, with a title and a key. All text in it stays text.

use std::fmt::{self, Write};

use super::clip;
use crate::layout::{Rect, Size};

pub const MARGIN: i32 = 16;
const STYLE: &str = "text{font:12px system-ui,sans-serif;fill:#14161a}\
    .title{font-size:16px}.small{font-size:10px}.strong,.title{font-weight:600}\
    .source,.near{font-family:monospace}.from-ir{font-style:italic}.near{font-size:4px}\
    .inlined{fill:none;stroke:#8a93a2}\
    .muted{fill:#616b79}.middle{text-anchor:middle}.end{text-anchor:end}\
    .loop{fill:#3b5b8c;fill-opacity:.05;stroke:#c9d1de}\
    .edge{fill:none;stroke:#667085;stroke-linejoin:round}.head{fill:#667085}\
    .counted>.edge,.split>.edge{stroke:#067a5b}.counted>.head,.split>.head{fill:#067a5b}\
    .unsplittable>.edge{stroke:#b3261e}.unsplittable>.head{fill:#b3261e}\
    .split{stroke-dasharray:7 3}.unsplittable{stroke-dasharray:2 3}\
    .cold{opacity:.45;stroke-dasharray:3 3}.block{stroke:#14161a;stroke-opacity:.3}\
    .zero{stroke-dasharray:3 3}.selected{stroke:#1f5bd0;stroke-width:3}.guilty{fill:#7a3fd1;stroke:#fff}\
    .range{fill:#fff;stroke:#14161a}.range path{fill:none}";
/// `≈`, about the origin.
pub const TILDE: &str = "M-4-1q2-3 4-1t4-1M-4 3q2-3 4-1t4-1";
/// Generous widths of a character, as nothing here can measure text.
const TITLE_CHARACTER: i32 = 10;
const KEY_CHARACTER: i32 = 7;
const KEY_HEIGHT: i32 = 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Svg {
    pub text: String,
    pub size: Size,
}

/// Text that stays text inside an element or a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' | '>' | '&' | '"' | '\'' => write!(out, "&#{};", u32::from(character)),
            // XML has no way to spell these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => out.write_char(char::REPLACEMENT_CHARACTER),
            _ => out.write_char(character),
        })
    }
}

#[derive(Debug)]
pub struct Sheet {
    body: String,
    pub width: i32,
    /// Where the next part starts.
    pub top: i32,
}

impl Sheet {
    pub fn new(title: &str, width: i32) -> Self {
        let mut sheet = Self {
            body: format!("<title>{}</title>", Escaped(title)),
            width,
            top: MARGIN - 8,
        };
        let room = ((width - 2 * MARGIN) / TITLE_CHARACTER) as usize;
        let lines = match title.split_once(" (") {
            Some((name, rest)) if title.chars().count() > room => {
                vec![name.into(), format!("({rest}")]
            }
            _ => vec![title.to_owned()],
        };
        for line in lines {
            sheet.top += 22;
            sheet.text([MARGIN, sheet.top], "title", &clip(&line, room));
        }
        sheet.top += 10;
        sheet
    }

    /// The caller vouches that it holds none of the user's text.
    pub fn markup(&mut self, markup: &str) {
        self.body.push_str(markup);
        self.body.push('\n');
    }

    pub fn text(&mut self, [x, y]: [i32; 2], class: &'static str, text: &str) {
        self.markup(&format!(
            r#"<text x="{x}" y="{y}" class="{class}">{}</text>"#,
            Escaped(text)
        ));
    }

    pub fn coloured_text(&mut self, [x, y]: [i32; 2], class: &'static str, ink: &str, text: &str) {
        let text = Escaped(text);
        self.markup(&format!(
            r#"<text x="{x}" y="{y}" class="{class}" style="fill:{ink}">{text}</text>"#
        ));
    }

    pub fn rect(&mut self, rect: Rect, radius: i32, class: &'static str, fill: &str) {
        let (x, y, width, height) = (rect.x, rect.y, rect.width, rect.height);
        self.markup(&format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" class="{class}" fill="{fill}"/>"#
        ));
    }

    /// Rows of marks, each with what it means.
    pub fn key<'a>(&mut self, entries: impl IntoIterator<Item = (Mark, &'a str)>) {
        let room = ((self.width - 4 * MARGIN) / KEY_CHARACTER) as usize;
        let mut x = self.width;
        for (mark, meaning) in entries {
            let meaning = clip(meaning, room);
            let length = 30 + meaning.chars().count() as i32 * KEY_CHARACTER;
            if x + length > self.width {
                (x, self.top) = (MARGIN, self.top + KEY_HEIGHT);
            }
            let square = Rect::new(x, self.top - 15, 11, 11);
            match mark {
                Mark::Fill(fill) => self.rect(square, 2, "", &fill),
                Mark::Dashed => self.rect(square, 2, "block zero", "#fff"),
                Mark::Line(fill) => self.rect(Rect::new(x + 5, square.y, 2, 11), 0, "", &fill),
                Mark::Edge(class) => self.markup(&format!(
                    r#"<g class="{class}"><path d="M{x} {}h14" class="edge" stroke-width="2"/></g>"#,
                    self.top - 9
                )),
                Mark::Tilde => self.tilde([x + 5, self.top - 9]),
                Mark::Diamond => self.diamond([x + 5, self.top - 9], 6),
            }
            self.text([x + 16, self.top - 5], "", &meaning);
            x += length;
        }
    }

    /// The mark of a range.
    pub fn tilde(&mut self, [x, y]: [i32; 2]) {
        self.markup(&format!(
            r#"<g class="range" transform="translate({x} {y})"><circle r="7"/><path d="{TILDE}"/></g>"#
        ));
    }

    pub fn diamond(&mut self, [x, y]: [i32; 2], radius: i32) {
        let (top, r) = (y - radius, radius);
        self.markup(&format!(
            r#"<path d="M{x} {top}l{r} {r} -{r} {r} -{r} -{r}z" class="guilty"/>"#
        ));
    }

    pub fn finish(self) -> Svg {
        let (width, height, body) = (self.width, self.top, self.body);
        Svg {
            text: format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>{STYLE}</style><rect width="100%" height="100%" fill="white"/>
{body}</svg>
"#
            ),
            size: Size { width, height },
        }
    }
}

/// A colour is `#rrggbb`.
#[derive(Debug)]
pub enum Mark {
    Fill(String),
    Line(String),
    /// An edge of this class.
    Edge(&'static str),
    Dashed,
    Tilde,
    Diamond,
}

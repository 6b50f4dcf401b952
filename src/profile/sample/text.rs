//! The text format. A record is a heading, and the indented lines below it.

use memchr::{memchr, memmem, memrchr};

use super::location::{Location, decimal};
use super::names::Name;
use super::record::Record;
use crate::profile::excerpt;
use crate::syntax::SyntaxError;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const HEADING: &str = "`NAME:SAMPLES:HEAD_SAMPLES`";
const ENTRY: &str = "`LINE[.DISCRIMINATOR]: SAMPLES [TARGET:CALLS]...` or \
    `LINE[.DISCRIMINATOR]: CALLEE:SAMPLES`, with a line up to 65535";
const METADATA: &str = "`!CFGChecksum: NUMBER` or `!Attributes: NUMBER`";

/// Whether it starts with a function's heading. So does a compiler's `file.c:12:5`.
pub fn starts_with_heading(text: &[u8]) -> bool {
    let first = Reader::new(text, 0).line;
    first.is_some_and(|it| it.depth == 0 && heading(it.text).is_some())
}

/// Whether it starts with headings, and goes on as only a sample profile does.
pub fn is_text(text: &[u8]) -> bool {
    let mut reader = Reader::new(text, 0);
    while (reader.line).is_some_and(|it| it.depth == 0 && heading(it.text).is_some()) {
        reader.advance();
    }
    let is_entry = |text: &[u8]| text.starts_with(b"!") || located(text).is_some();
    starts_with_heading(text) && (reader.line).is_some_and(|it| it.depth > 0 && is_entry(it.text))
}

#[derive(Clone, Copy)]
struct Line<'a> {
    offset: usize,
    depth: usize,
    /// Without the blanks around it.
    text: &'a [u8],
}

/// Always rests on a line that is neither blank nor a comment, or at the end.
pub(super) struct Reader<'a> {
    text: &'a [u8],
    line: Option<Line<'a>>,
    next: usize,
    /// The frames that a line may belong to, by its depth.
    open: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a [u8], offset: usize) -> Self {
        let mut reader = Self {
            text,
            line: None,
            next: offset,
            open: Vec::new(),
        };
        reader.advance();
        reader
    }

    /// That of the next record.
    pub fn offset(&self) -> Option<usize> {
        self.line.map(|it| it.offset)
    }

    fn advance(&mut self) {
        self.line = None;
        while self.line.is_none() && self.next < self.text.len() {
            let (offset, rest) = (self.next, &self.text[self.next..]);
            let length = memchr(b'\n', rest).unwrap_or(rest.len());
            self.next += length + 1;
            // Files that were joined end to end each bring their mark.
            let whole = &rest[..length];
            let whole = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole);
            let depth = whole.iter().take_while(|&&it| it == b' ').count();
            let text = whole[depth..].trim_ascii_end();
            if !matches!(text.first(), None | Some(b'#')) {
                self.line = Some(Line {
                    offset,
                    depth,
                    text,
                });
            }
        }
    }

    fn take(&mut self, what: &str, is_sound: bool) -> Result<(), SyntaxError> {
        let Line { offset, text, .. } = self.line.expect("a line was looked at");
        if !is_sound {
            let found = excerpt(&String::from_utf8_lossy(text));
            let message = format!("expected {what}, found `{found}`");
            return Err(SyntaxError::new(offset, message));
        }
        self.advance();
        Ok(())
    }

    /// Leaves the record empty at the end of the text.
    pub fn read(
        &mut self,
        record: &mut Record,
        name: &mut impl FnMut(&'a [u8]) -> Name,
    ) -> Result<(), SyntaxError> {
        record.clear();
        let Some(line) = self.line else {
            return Ok(());
        };
        let own = heading(line.text).filter(|_| line.depth == 0);
        let own = own.and_then(|(context, total, head)| {
            let frame = push_context(context, record, name)?;
            record.set_body(frame, total, head);
            Some(frame)
        });
        self.take(HEADING, own.is_some())?;
        self.open.clear();
        self.open.extend(own);
        while let Some(line) = self.line.filter(|it| it.depth > 0) {
            self.open.truncate(line.depth);
            let frame = self.open[self.open.len() - 1];
            let (what, outcome) = match line.text.strip_prefix(b"!") {
                Some(text) => (METADATA, metadata(text, record, frame)),
                None => (ENTRY, self.entry(line.text, record, frame, name)),
            };
            self.take(what, outcome.is_some())?;
        }
        Ok(())
    }

    fn entry(
        &mut self,
        text: &'a [u8],
        record: &mut Record,
        frame: usize,
        name: &mut impl FnMut(&'a [u8]) -> Name,
    ) -> Option<()> {
        let (location, rest) = located(text)?;
        let (first, mut targets) = rest.split_at(memchr(b' ', rest).unwrap_or(rest.len()));
        if let Some(samples) = decimal(first) {
            record.lines.push((frame, location, samples));
            while !targets.is_empty() {
                let (callee, calls, more) = target(targets.trim_ascii_start())?;
                record.targets.push((frame, location, name(callee), calls));
                targets = more;
            }
        } else if first != b"vtables" {
            let (callee, total) = counted(rest)?;
            let inlined = record.push(Some(frame), location, name(callee));
            record.set_body(inlined, total, 0);
            self.open.push(inlined);
        }
        Some(())
    }
}

/// `TEXT:NUMBER`
fn counted(text: &[u8]) -> Option<(&[u8], u64)> {
    let colon = memrchr(b':', text).filter(|&it| it > 0)?;
    Some((&text[..colon], decimal(&text[colon + 1..])?))
}

fn heading(text: &[u8]) -> Option<(&[u8], u64, u64)> {
    let (rest, head) = counted(text)?;
    let (context, total) = counted(rest)?;
    Some((context, total, head))
}

/// `LOCATION: REST`
fn located(text: &[u8]) -> Option<(Location, &[u8])> {
    let colon = text.iter().position(|&it| it == b':')?;
    let rest = text[colon + 1..].strip_prefix(b" ")?.trim_ascii_start();
    Some((Location::parse(&text[..colon])?, rest))
}

/// A name that is not mangled may hold colons and spaces, so it ends at the first `:NUMBER`.
fn target(text: &[u8]) -> Option<(&[u8], u64, &[u8])> {
    memchr::memchr_iter(b':', text).find_map(|colon| {
        let rest = &text[colon + 1..];
        let (digits, rest) =
            rest.split_at(rest.iter().take_while(|it| it.is_ascii_digit()).count());
        let calls = decimal(digits).filter(|_| colon > 0 && matches!(rest, [] | [b' ', ..]))?;
        Some((&text[..colon], calls, rest))
    })
}

/// `NAME` or `[CALLER:SITE @ … @ NAME]`. Gives the last frame.
fn push_context<'a>(
    context: &'a [u8],
    record: &mut Record,
    name: &mut impl FnMut(&'a [u8]) -> Name,
) -> Option<usize> {
    let (mut parent, mut site) = (None, Location::default());
    let Some(frames) = context.strip_prefix(b"[") else {
        return Some(record.push(parent, site, name(context)));
    };
    let (frames, mut start) = (frames.strip_suffix(b"]")?, 0);
    let called_at = |frame: &'a [u8]| match memchr(b':', frame) {
        _ if frame.is_empty() => None,
        Some(colon) => Some((&frame[..colon], Location::parse(&frame[colon + 1..])?)),
        None => Some((frame, Location::default())),
    };
    for end in memmem::find_iter(frames, b" @ ") {
        let (caller, next_site) = called_at(&frames[start..end])?;
        parent = Some(record.push(parent, site, name(caller)));
        (site, start) = (next_site, end + b" @ ".len());
    }
    record.has_context = true;
    Some(record.push(parent, site, name(called_at(&frames[start..])?.0)))
}

fn metadata(text: &[u8], record: &mut Record, frame: usize) -> Option<()> {
    let number = |key: &[u8]| decimal(text.strip_prefix(key)?.trim_ascii_start());
    if let Some(checksum) = number(b"CFGChecksum:") {
        record.frames[frame].checksum = checksum;
    } else if text != b"Flat" {
        record.frames[frame].attributes = number(b"Attributes:")?.try_into().ok()?;
    }
    Some(())
}

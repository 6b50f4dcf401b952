//! Walks a log line by line, and finds its dumps and the messages that landed inside them.
//!
//! LLVM writes a dump token by token, so a parallel job's output can land anywhere in a line. Its
//! line break then leaves a blank line, or one that LLVM would not print. Only there are lines
//! read closely, which keeps the walk fast and lets an edited dump pass.

mod body;
mod outer;
mod section;

use memchr::memmem;

use super::banner::{MARK, Moment};
use super::chatter::{has_foreign_text, is_carets, is_excerpt};
use super::dump::Dump;
use super::faults::{interleaved, not_ir, wrapped};
use crate::ir::bytes::end_of_line;
use crate::ir::define::unclosed;
use crate::ir::entity::{Entity, MODULE_ID, classify};
use crate::ir::statement::cut_off;
use crate::ir::syntax::Span;
use crate::syntax::SyntaxError;
use section::Section;

#[derive(Debug, Default)]
pub(super) struct Log<'a> {
    pub dumps: Vec<Dump<'a>>,
    /// Whole lines that are no part of the dump around them, in order.
    pub messages: Vec<Span>,
}

#[derive(Default)]
struct Splitter<'a> {
    text: &'a str,
    log: Log<'a>,
    section: Section<'a>,
    job: usize,
    /// Where the function starts that has not yet ended.
    function: Option<usize>,
    /// The line before this one, if it passed for IR at a glance.
    unexamined: Option<Span>,
    follows_message: bool,
    is_from_powershell: bool,
}

#[inline(never)]
pub(super) fn split(text: &str) -> Result<Log<'_>, SyntaxError> {
    let mut splitter = Splitter {
        text,
        ..Splitter::default()
    };
    splitter.begin(Moment::Unknown, 0, false)?;
    let mut marks = memmem::find_iter(text.as_bytes(), MARK);
    let (mut position, mut mark) = (0, marks.next());
    while position < text.len() {
        let line = Span::new(position, end_of_line(text.as_bytes(), position));
        position = splitter.read(line, mark)?;
        while mark.is_some_and(|mark| mark < position) {
            mark = marks.next();
        }
    }
    if let Some(start) = splitter.function {
        return Err(unclosed(start));
    }
    splitter.begin(Moment::Unknown, text.len(), false)?;
    Ok(splitter.log)
}

impl<'a> Splitter<'a> {
    /// Returns where to go on. `mark` is that of the next banner.
    #[inline(never)]
    fn read(&mut self, line: Span, mark: Option<usize>) -> Result<usize, SyntaxError> {
        let is_outer = self.function.is_none() && self.text.as_bytes()[line.start()] != b'!';
        if (self.follows_message || is_outer) && is_carets(self.line_at(line.end() + 1)) {
            self.skip(line);
        } else if let Some(mark) = mark
            && mark < line.end()
            && let Some(end) = self.banner(line, mark)?
        {
            return Ok(end);
        } else if let Some(start) = self.function {
            self.body_line(line, start)?;
        } else {
            let end = self.outer_line(line)?;
            return Ok(self.later_nodes(line, mark).unwrap_or(end) + 1);
        }
        Ok(line.end() + 1)
    }

    fn line_at(&self, start: usize) -> &'a str {
        let start = start.min(self.text.len());
        &self.text[start..end_of_line(self.text.as_bytes(), start)]
    }

    fn begin(
        &mut self,
        moment: Moment<'a>,
        at: usize,
        has_banner: bool,
    ) -> Result<(), SyntaxError> {
        self.examine_last()?;
        // A module's first line, and then another job's turn.
        if has_banner && self.section.has_banner && self.section.is_bare_id() {
            return Err(self.fault(at));
        }
        let dump = Dump {
            text: self.text,
            moment,
            heading: at,
            job: self.job,
            ..Dump::default()
        };
        let next = Section {
            dump,
            has_banner,
            is_printed: has_banner,
            ..Section::default()
        };
        let ended = std::mem::replace(&mut self.section, next);
        self.log.dumps.extend(ended.into_dumps());
        Ok(())
    }

    /// Where the banner ends, or `None` if the line only speaks of one.
    fn banner(&mut self, line: Span, mark: usize) -> Result<Option<usize>, SyntaxError> {
        let (before, rest) = (&self.text[line.start()..mark], &self.text[mark..line.end()]);
        let lead = (before.strip_suffix("; ").or(before.strip_suffix("# "))).unwrap_or(before);
        let section = &self.section;
        let is_mention = match lead {
            // Someone has pasted a function into a module, banner and all.
            "" => {
                let is_unfinished = section.stray.is_none() && !section.has_first_node;
                let is_in_module = section.has_entities && !section.has_banner && is_unfinished;
                is_in_module && before == "; " && !self.line_at(line.end() + 1).contains("ModuleID")
            }
            _ if rest.contains('"') || is_excerpt(lead) => true,
            _ => !section.has_banner && classify(before) != Entity::Chatter,
        };
        if is_mention {
            return Ok(None);
        }
        let is_prompt = [": ", "... ", "\r"].iter().any(|end| lead.ends_with(end))
            && classify(lead) == Entity::Chatter;
        let is_apart = lead.trim().is_empty() || !section.is_printed || is_prompt;
        match Moment::read(rest) {
            Some((moment, length)) if is_apart && self.function.is_none() => {
                self.begin(moment, mark, true)?;
                self.follows_message = false;
                Ok(Some(mark + length))
            }
            None if line.end() + 1 >= self.text.len() => Err(cut_off(mark, "a dump")),
            None if !lead.is_empty() && !section.is_printed => Ok(None),
            _ => Err(self.fault(line.start())),
        }
    }

    fn add_function(&mut self, span: Span) {
        self.section.dump.functions.push(span);
        self.section.extend(span);
    }

    fn skip(&mut self, line: Span) {
        self.follows_message = true;
        if self.section.stray.is_none() {
            self.log.messages.push(line);
        }
    }

    fn examine_last(&mut self) -> Result<(), SyntaxError> {
        (self.unexamined.take()).map_or(Ok(()), |line| self.examine(line))
    }

    /// Whatever is wrong with the file's last line, it was cut off.
    fn examine(&self, lines: Span) -> Result<(), SyntaxError> {
        let is_judged = self.section.is_printed && lines.end() + 1 < self.text.len();
        match is_judged && has_foreign_text(&self.text[lines.range()]) {
            true => Err(self.fault(lines.start())),
            false => Ok(()),
        }
    }

    fn fault(&self, offset: usize) -> SyntaxError {
        let rest = &self.text[offset..];
        let goes_on = rest.starts_with('}') || rest.contains("\n}") || rest.contains(MARK);
        // Only a log, or the output of several compilers, can have been written by two at once.
        let may_be_shared = self.section.has_banner
            || !self.log.dumps.is_empty()
            || rest.contains(MARK)
            || self.text.matches(MODULE_ID).count() > 1;
        match self.function {
            _ if self.is_from_powershell => wrapped(offset),
            Some(start) if !goes_on => unclosed(start),
            _ if !may_be_shared => not_ir(offset, self.line_at(offset)),
            _ => interleaved(offset),
        }
    }
}

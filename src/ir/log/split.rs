//! Walks a log line by line, and finds its dumps and the messages that landed inside them.
//!
//! LLVM writes a dump token by token, so a parallel job's output can land anywhere in a line. Its
//! line break then leaves a blank line, or one that LLVM would not print. Only there are lines
//! read closely, which keeps the walk fast and lets an edited dump pass.

use memchr::memmem;

use super::banner::{MARK, Moment};
use super::chatter::{has_foreign_text, is_carets, is_excerpt, is_message, separates_jobs};
use super::dump::Dump;
use super::faults::{interleaved, stray, wrapped};
use super::printed::{closes_function, is_body_line, opens_function};
use crate::ir::define::{define, unclosed};
use crate::ir::entity::{Entity, classify};
use crate::ir::lexer::{Lexer, Span, end_of_line};
use crate::ir::statement::{cut_off, statement};
use crate::syntax::SyntaxError;

#[derive(Debug, Default)]
pub(super) struct Log<'a> {
    pub dumps: Vec<Dump<'a>>,
    /// Whole lines that are no part of the dump around them, in order.
    pub messages: Vec<Span>,
}

/// The text from one banner or module header to the next.
struct Section<'a> {
    dump: Dump<'a>,
    has_banner: bool,
    /// A banner or a module's ID shows that LLVM printed it.
    is_printed: bool,
    has_entities: bool,
    has_first_node: bool,
    /// The first line that is neither IR nor a known message. No more of a module may follow.
    stray: Option<usize>,
}

impl<'a> Section<'a> {
    fn new(dump: Dump<'a>, has_banner: bool) -> Self {
        Self {
            dump,
            has_banner,
            is_printed: has_banner,
            has_entities: false,
            has_first_node: false,
            stray: None,
        }
    }

    /// Functions, loops or machine code, and no module around them.
    fn holds_fragments(&self) -> bool {
        self.has_banner && !self.dump.is_module
    }

    fn extend(&mut self, line: Span) {
        let is_first = self.dump.span.range().is_empty();
        let first = if is_first { line } else { self.dump.span };
        self.dump.span = Span::new(first.start(), line.end());
    }
}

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

pub(super) fn split(text: &str) -> Result<Log<'_>, SyntaxError> {
    let mut splitter = Splitter {
        text,
        log: Log::default(),
        section: Section::new(Dump::new(text, Moment::Unknown, 0, 0), false),
        job: 0,
        function: None,
        unexamined: None,
        follows_message: false,
        is_from_powershell: false,
    };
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
    fn read(&mut self, line: Span, mark: Option<usize>) -> Result<usize, SyntaxError> {
        if self.follows_message && is_carets(self.line_at(line.end() + 1)) {
            self.skip(line);
        } else if let Some(mark) = mark
            && mark < line.end()
            && let Some(end) = self.banner(line, mark)?
        {
            return Ok(end);
        } else if let Some(start) = self.function {
            self.body_line(line, start)?;
        } else {
            return Ok(self.outer_line(line)? + 1);
        }
        Ok(line.end() + 1)
    }

    fn line_at(&self, start: usize) -> &'a str {
        let start = start.min(self.text.len());
        &self.text[start..end_of_line(self.text.as_bytes(), start)]
    }

    fn begin(&mut self, moment: Moment<'a>, at: usize, has_banner: bool) -> Result<(), SyntaxError> {
        self.examine_last()?;
        let next = Section::new(Dump::new(self.text, moment, at, self.job), has_banner);
        let ended = std::mem::replace(&mut self.section, next);
        if ended.holds_fragments() {
            let blank = Dump::new(self.text, ended.dump.moment, ended.dump.heading, ended.dump.job);
            let single = |&span: &Span| Dump {
                span,
                functions: vec![span],
                ..blank.clone()
            };
            (self.log.dumps).extend(ended.dump.functions.iter().map(single));
        } else if ended.has_entities {
            self.log.dumps.push(ended.dump);
        }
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
        let is_prompt = [": ", "... ", "\r"].iter().any(|end| lead.ends_with(end));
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

    fn body_line(&mut self, line: Span, function: usize) -> Result<(), SyntaxError> {
        let text = &self.text[line.range()];
        let is_usual = is_body_line(text);
        if is_usual && !self.follows_message {
            self.unexamined = Some(line);
            return Ok(());
        }
        self.examine_last()?;
        let is_expected = is_usual || matches!(text.trim_end(), "" | "}");
        if !is_expected {
            if is_message(text) && !self.is_from_powershell {
                self.skip(line);
                return Ok(());
            }
            let is_header = matches!(classify(text), Entity::Define | Entity::SourceFilename);
            let is_remnant = self.follows_message || text.starts_with(" preds =");
            if is_header || is_remnant || self.is_from_powershell {
                return Err(self.fault(line.start()));
            }
        }
        self.examine(line)?;
        self.follows_message = false;
        if closes_function(text) {
            self.function = None;
            self.add_function(Span::new(function, line.end()));
        }
        Ok(())
    }

    fn add_function(&mut self, span: Span) {
        self.section.dump.functions.push(span);
        self.section.extend(span);
    }

    /// Returns the end of the last line that it has read.
    fn outer_line(&mut self, line: Span) -> Result<usize, SyntaxError> {
        let text = &self.text[line.range()];
        // Loops, machine code and differences are indented.
        let entity = match self.section.holds_fragments() && text.starts_with(' ') {
            true => Entity::Chatter,
            false => classify(text),
        };
        match entity {
            Entity::Chatter => return self.chatter(line),
            Entity::Comment => {
                self.examine_last()?;
                if self.section.stray.is_none() && !text.trim().is_empty() {
                    self.section.extend(line);
                }
            }
            _ => return self.entity(entity, line),
        }
        Ok(line.end())
    }

    fn entity(&mut self, entity: Entity, line: Span) -> Result<usize, SyntaxError> {
        let text = &self.text[line.range()];
        self.follows_message = false;
        if matches!(entity, Entity::ModuleId | Entity::SourceFilename) {
            self.header(entity, line)?;
        } else if !self.section.dump.is_module {
            let is_function = matches!(entity, Entity::Define | Entity::Declare);
            match (self.section.has_banner, is_function) {
                (true, true) => self.section.stray = None,
                // The end of a module whose start is in another section.
                (true, false) if !self.log.dumps.is_empty() => return Err(self.fault(line.start())),
                _ => self.section.dump.is_module = true,
            }
        }
        if let Some(offset) = self.section.stray.take()
            && self.section.has_entities
        {
            return Err(self.stray(offset));
        }
        if let [b'!', b'0', b' ', ..] = text.as_bytes()
            && std::mem::replace(&mut self.section.has_first_node, true)
        {
            return Err(self.fault(line.start()));
        }
        self.section.has_entities |= entity != Entity::ModuleId;
        self.section.extend(line);
        self.unexamined = Some(line);
        match entity {
            Entity::Define => return self.define(line),
            Entity::Global if text.contains(" alias ") => {
                let name = Lexer::new(self.text, line).next();
                self.section.dump.aliases.extend(name.map(|name| name.text));
            }
            _ => {}
        }
        Ok(line.end())
    }

    fn header(&mut self, entity: Entity, line: Span) -> Result<(), SyntaxError> {
        let section = &self.section;
        let is_next = match entity {
            Entity::ModuleId => section.has_entities || section.stray.is_some(),
            _ => section.dump.source_filename.is_some(),
        };
        if is_next {
            self.begin(Moment::Unknown, line.start(), false)?;
        }
        let section = &mut self.section;
        section.dump.is_module = true;
        match entity {
            Entity::ModuleId => (section.is_printed, section.dump.job) = (true, self.job),
            _ => section.dump.source_filename = Lexer::new(self.text, line).nth(2),
        }
        Ok(())
    }

    fn define(&mut self, line: Span) -> Result<usize, SyntaxError> {
        if self.section.is_printed && opens_function(&self.text[line.range()]) {
            self.function = Some(line.start());
            return Ok(line.end());
        }
        self.examine_last()?;
        if self.is_from_powershell {
            return Err(self.fault(line.start()));
        }
        let (_, function) = define(self.text, line.start())?;
        self.add_function(function.span);
        Ok(end_of_line(self.text.as_bytes(), function.span.end()))
    }

    fn chatter(&mut self, line: Span) -> Result<usize, SyntaxError> {
        let text = &self.text[line.range()];
        if let Some(end) = self.continued(line)? {
            return Ok(end);
        }
        self.examine_last()?;
        self.job += usize::from(separates_jobs(text));
        self.is_from_powershell |= text.trim_end().ends_with(": NativeCommandError");
        if is_message(text) && !(self.is_from_powershell && self.section.has_entities) {
            self.skip(line);
            return Ok(line.end());
        }
        self.follows_message = true;
        let section = &mut self.section;
        let first = *section.stray.get_or_insert(line.start());
        if !section.has_entities {
            section.dump.span = Span::default();
        }
        // What is left of a function whose first line is damaged is not chatter.
        let is_remnant = text.trim_end() == "}" || text.starts_with("define ");
        match is_remnant && (section.has_entities || section.has_banner) {
            true if is_carets(self.line_at(line.end() + 1)) => Ok(line.end()),
            true => Err(self.stray(first)),
            false => Ok(line.end()),
        }
    }

    /// Where the entity before this line ends, if someone has spread it over several lines.
    fn continued(&mut self, line: Span) -> Result<Option<usize>, SyntaxError> {
        let Some(last) = self.unexamined else {
            return Ok(None);
        };
        let so_far = statement(&self.text[..last.end()], last.start());
        let text = self.text[line.range()].trim_start();
        let goes_on = !so_far.is_balanced
            || self.text[..so_far.end].ends_with(',')
            || text.starts_with(['[', ',']) && !has_foreign_text(text);
        if !goes_on {
            return Ok(None);
        }
        if self.is_from_powershell {
            return Err(self.fault(line.start()));
        }
        let end = end_of_line(self.text.as_bytes(), statement(self.text, last.start()).end);
        let whole = Span::new(last.start(), end.max(line.end()));
        self.examine_last()?;
        self.examine(whole)?;
        self.section.extend(whole);
        Ok(Some(whole.end()))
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
        match self.function {
            _ if self.is_from_powershell => wrapped(offset),
            Some(start) if !rest.contains("\n}") && !rest.contains(MARK) => unclosed(start),
            _ => interleaved(offset),
        }
    }

    fn stray(&self, offset: usize) -> SyntaxError {
        if self.text[offset..].trim_end().contains('\n') {
            match self.section.is_printed {
                true => self.fault(offset),
                false => stray(offset),
            }
        } else {
            cut_off(offset, "a definition")
        }
    }
}

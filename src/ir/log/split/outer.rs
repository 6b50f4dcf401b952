//! The lines outside functions: a module's entities, and all that is not IR.

use super::Splitter;
use crate::ir::bytes::end_of_line;
use crate::ir::define::define;
use crate::ir::entity::{Entity, classify, numbered_node};
use crate::ir::log::banner::{MARK, Moment};
use crate::ir::log::chatter::{has_foreign_text, is_like_ir, is_message, separates_jobs};
use crate::ir::statement::{cut_off, statement};
use crate::ir::syntax::{Lexer, Span};
use crate::syntax::SyntaxError;

impl Splitter<'_> {
    /// Returns the end of the last line that it has read.
    pub(super) fn outer_line(&mut self, line: Span) -> Result<usize, SyntaxError> {
        let text = &self.text[line.range()];
        // Loops, machine code and differences are indented.
        let entity = match self.section.holds_fragments() && text.starts_with(' ') {
            true => Entity::Chatter,
            false => classify(text),
        };
        match entity {
            Entity::Chatter => return self.chatter(line),
            Entity::Comment => {
                if let Some(end) = self.continued(line)? {
                    return Ok(end);
                }
                if self.is_usual_gap(line) {
                    self.unexamined = None;
                }
                self.examine_last()?;
                if self.section.stray.is_none() && !text.trim().is_empty() {
                    self.section.extend(line);
                }
            }
            _ => return self.entity(entity, line),
        }
        Ok(line.end())
    }

    /// If `line` was a node, passes over the nodes that follow it at once, as they tell nothing
    /// more, and gives the end of the last. They are most of the lines of a module with debug info.
    pub(super) fn later_nodes(&mut self, line: Span, mark: Option<usize>) -> Option<usize> {
        let bytes = self.text.as_bytes();
        numbered_node(&bytes[line.range()])?;
        let mut last = line;
        // Node 0 may be another module's, and a banner may have landed in any.
        while let Some(rest @ [b'!', b'1'..=b'9', ..]) = bytes.get(last.end() + 1..)
            && numbered_node(rest).is_some()
            && let next = Span::new(last.end() + 1, end_of_line(bytes, last.end() + 1))
            && mark.is_none_or(|mark| mark >= next.end())
        {
            last = next;
        }
        self.section.extend(last);
        self.unexamined = Some(last);
        Some(last.end())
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
        if self.section.novel.take().is_some() {
            self.section.stray = None;
        }
        if let Some(offset) = self.section.stray.take()
            && (self.section.has_entities || self.section.is_printed)
        {
            return Err(self.stray(offset));
        }
        if let [b'!', b'0', b' ', ..] = text.as_bytes()
            && std::mem::replace(&mut self.section.has_first_node, true)
            && self.section.is_printed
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
        let text = self.text[line.range()].trim_end();
        if self.section.is_printed && text.starts_with("define ") && text.ends_with(" {") {
            self.function = Some(line.start());
            return Ok(line.end());
        }
        self.examine_last()?;
        if self.is_from_powershell {
            return Err(self.fault(line.start()));
        }
        let is_closed_later = || self.text[line.end()..].contains("\n}");
        let function = match define(self.text, line.start()) {
            Err(_) if self.section.is_printed && is_closed_later() => Err(self.fault(line.start())),
            read => read.map(|(_, function)| function),
        }?;
        self.examine(Span::new(line.start(), function.suffix.end()))?;
        self.add_function(function.span);
        Ok(end_of_line(self.text.as_bytes(), function.span.end()))
    }

    fn chatter(&mut self, line: Span) -> Result<usize, SyntaxError> {
        let text = &self.text[line.range()];
        // Most of a long log is the code of loops and of the machine.
        if self.section.stray.is_some()
            && self.section.novel.is_none()
            && text.starts_with("  ")
            && text.contains(['%', '$'])
        {
            return Ok(line.end());
        }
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
        if let Some(end) = self.novel(line) {
            return Ok(end);
        }
        self.follows_message = true;
        let section = &mut self.section;
        section.novel = None;
        let first = *section.stray.get_or_insert(line.start());
        if !section.has_entities {
            section.dump.span = Span::default();
        }
        // What is left of a torn function or node is not chatter.
        let is_node = text.starts_with('!') && !text.starts_with("!!");
        let is_remnant = is_node || text.trim_end() == "}" || text.starts_with("define ");
        match is_remnant && (section.has_entities || section.has_banner) {
            true => Err(self.stray(first)),
            false => Ok(line.end()),
        }
    }

    /// Takes a statement that a newer LLVM may have printed, and gives its end.
    fn novel(&mut self, line: Span) -> Option<usize> {
        let (text, section) = (&self.text[line.range()], &mut self.section);
        let is_torn_function =
            text.starts_with("define") || text.contains('(') && text.ends_with('{');
        // After a message comes the rest of any line that it has torn.
        if !section.dump.is_module
            || self.follows_message
            || section.stray.is_some() && section.novel.is_none()
            || is_torn_function
            || text.starts_with('!')
            || self.is_from_powershell
        {
            return None;
        }
        let is_later_line = section.novel.is_some() && text.starts_with(' ');
        let starts_with_word = text.starts_with(|it: char| it.is_ascii_lowercase());
        let above = self.text[..line.start()].lines().next_back();
        let may_end_comment = above.is_some_and(|it| it.starts_with(';'));
        let is_plain =
            section.is_printed && !may_end_comment && starts_with_word && !has_foreign_text(text);
        if !is_later_line && !is_plain && !is_like_ir(text) {
            return None;
        }
        let extent = statement(self.text, line.start());
        let end = end_of_line(self.text.as_bytes(), extent.end.max(line.end()));
        // A message that had landed in it would have left the rest of it below.
        let below = self.text.get(end + 1..).and_then(|it| it.lines().next());
        let next = below.unwrap_or_default();
        let may_be_rest =
            classify(next) == Entity::Chatter && !next.starts_with("  ") && !is_like_ir(next);
        let is_torn = may_be_rest && has_foreign_text(text);
        if !extent.is_balanced || is_torn || self.text[line.start()..end].contains(MARK) {
            return None;
        }
        section.novel = Some(Span::new(*section.stray.get_or_insert(line.start()), end));
        Some(end)
    }

    /// Whether LLVM would print just this one blank line here. A message that lands at the end of a
    /// line leaves one more, so where there is none, odd words in that line are only new syntax.
    fn is_usual_gap(&self, line: Span) -> bool {
        let Some(last) = self.unexamined.filter(|_| line.range().is_empty()) else {
            return false;
        };
        let next = self.line_at(line.end() + 1);
        match (classify(&self.text[last.range()]), classify(next)) {
            _ if next.is_empty() => false,
            (Entity::Declare, Entity::Declare) => true,
            (Entity::ModuleId | Entity::SourceFilename | Entity::Define, _)
            | (_, Entity::Chatter) => false,
            (above, below) => above != below,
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
            || text.starts_with(['[', ',']) && !has_foreign_text(text)
            || text.starts_with('"') && statement(self.text, last.start()).end >= line.end();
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

    fn stray(&self, offset: usize) -> SyntaxError {
        let is_last_line = !self.text[offset..].trim_end().contains('\n');
        match is_last_line {
            true => cut_off(offset, "a definition"),
            false => self.fault(offset),
        }
    }
}

//! Finds the IR in a file, which may be a build's whole log.
//!
//! `split` finds the dumps, `choose` picks one of each module and function, and only those are
//! opened. Unless they are nearly all of the file they are copied, with every line break, so that
//! the copy's lines are numbered as the file's.

mod banner;
mod chatter;
mod choose;
mod cleaning;
mod comments;
mod dump;
mod faults;
mod history;
mod note;
mod passes;
mod split;
#[cfg(test)]
mod tests;

use std::iter::repeat_n;
use std::sync::Arc;

use memchr::memchr_iter;

use super::entity::{Entity, classify};
use super::module::Module;
use super::scan::scan;
use super::statement::CUT_OFF;
use super::syntax::Span;
use super::text::Text;
use crate::syntax::SyntaxError;
use choose::Choice;

pub use comments::Subprograms;
pub use passes::{FEWEST_PASSES, PassDump, PassLog, job_and_position};

/// Whether any line of the text starts a dump, a module or a function.
pub fn is_ir(text: &str) -> bool {
    let has_start = text.lines().any(|line| {
        let starts_ir = matches!(
            classify(line),
            Entity::ModuleId | Entity::SourceFilename | Entity::Define | Entity::Declare
        );
        starts_ir || line.contains(banner::MARK)
    });
    has_start || cleaning::prefix(text).is_some()
}

/// As [`open_modules`], on a copy of the text.
pub fn read_modules(file: &str, text: &str) -> Result<Vec<Module>, SyntaxError> {
    open_modules(file, &text.to_owned().into())
}

/// Opens each module of a file, at least one. Of several dumps of the same code, one is used.
pub fn open_modules(file: &str, text: &Text) -> Result<Vec<Module>, SyntaxError> {
    if u32::try_from(text.len()).is_err() {
        return Err(SyntaxError::new(0, "expected less than 4 GiB of IR"));
    }
    let plain = cleaning::cleaned(text);
    let log = PassLog::to_keep(file, &plain).map(Arc::new);
    let functions = log.as_ref().and_then(|it| it.last_functions(file)?.ok());
    let mut modules = match functions.filter(|it| !it.is_empty()) {
        Some(functions) => functions,
        None => read_plain(file, &plain).or_else(|fault| {
            let whole = log
                .as_ref()
                .filter(|_| fault.message.ends_with(CUT_OFF))
                .and_then(|it| it.without_last());
            let mut modules = whole
                .and_then(|it| read_plain(file, &it).ok())
                .ok_or_else(|| moved(fault, &plain, text))?;
            modules.iter_mut().for_each(|it| {
                it.note = Some("is cut off, and is read without its last dump".to_owned())
            });
            Ok(modules)
        })?,
    };
    modules.iter_mut().for_each(|it| it.passes.clone_from(&log));
    Ok(modules)
}

fn read_plain(file: &str, text: &Text) -> Result<Vec<Module>, SyntaxError> {
    let log = split::split(text)?;
    let last = log.dumps.last().ok_or_else(faults::no_function)?;
    let choices = choose::choose(&log.dumps);
    let (copy, spans) = in_place(text, &log.messages, &choices)
        .unwrap_or_else(|| copy_used(text, &log.messages, &choices));
    let mut lines = Lines::default();
    let open = |(choice, span): (&Choice, Span)| {
        let first = choice.used[0].0;
        let source_filename = choice.source_filename.map(|name| name.bytes());
        let module = Module {
            file: file.to_owned(),
            text: copy.clone(),
            span,
            source_filename: source_filename.as_deref().unwrap_or(file.as_bytes()).into(),
            is_partial: !first.is_module,
            note: note::note(choice, lines.advance(text, first.heading)),
            ..Module::default()
        };
        scan(module).map_err(|fault| match moved(fault, &copy, text) {
            // It was not the file's end that cut it short, but another dump.
            fault if fault.message.ends_with(CUT_OFF) && first.span != last.span => {
                faults::interleaved(first.span.end())
            }
            fault => fault,
        })
    };
    choices.iter().zip(spans).map(open).collect()
}

/// The text itself, if each choice lies there in one piece and a copy would drop little.
fn in_place(text: &Text, messages: &[Span], choices: &[Choice]) -> Option<(Text, Vec<Span>)> {
    let whole = |choice: &Choice| {
        let [(dump, _)] = choice.used[..] else {
            return None;
        };
        let next = messages.get(messages.partition_point(|it| it.start() < dump.span.start()));
        (next.is_none_or(|it| it.end() > dump.span.end())).then_some(dump.span)
    };
    let spans: Vec<Span> = choices.iter().map(whole).collect::<Option<_>>()?;
    let used: usize = spans.iter().map(|span| span.range().len()).sum();
    (text.is_lean() && used > text.len() / 10 * 9).then(|| (text.clone(), spans))
}

/// The dumps that are used, less the messages inside them, and where each choice has come to lie.
fn copy_used(text: &str, messages: &[Span], choices: &[Choice]) -> (Text, Vec<Span>) {
    let used = choices
        .iter()
        .flat_map(|it| &it.used)
        .map(|it| it.0.span.range().len());
    let room = (used.sum::<usize>() + line_breaks(text)).min(text.len());
    let (mut copy, mut spans, mut position) = (String::with_capacity(room), Vec::new(), 0);
    for choice in choices {
        let mut start = None;
        for (dump, _) in &choice.used {
            let dropped = &text[position.min(dump.span.start())..dump.span.start()];
            copy.extend(repeat_n('\n', line_breaks(dropped)));
            start.get_or_insert(copy.len());
            position = dump.span.start();
            let later = &messages[messages.partition_point(|it| it.start() < position)..];
            for message in later.iter().take_while(|it| it.end() <= dump.span.end()) {
                copy.push_str(&text[position..message.start()]);
                position = message.end();
            }
            copy.push_str(&text[position..dump.span.end()]);
            position = dump.span.end();
        }
        spans.push(Span::new(start.unwrap_or_default(), copy.len()));
    }
    copy.shrink_to_fit();
    (copy.into(), spans)
}

fn line_breaks(text: &str) -> usize {
    memchr_iter(b'\n', text.as_bytes()).count()
}

/// Numbers the lines of ascending offsets.
#[derive(Default)]
struct Lines {
    offset: usize,
    breaks: usize,
}

impl Lines {
    fn advance(&mut self, text: &str, offset: usize) -> usize {
        self.breaks += line_breaks(&text[self.offset.min(offset)..offset]);
        self.offset = self.offset.max(offset);
        self.breaks + 1
    }
}

/// Moves a fault to the same line of another text.
fn moved(fault: SyntaxError, from: &str, to: &str) -> SyntaxError {
    let breaks = memchr_iter(b'\n', &from.as_bytes()[..fault.offset.min(from.len())]).count();
    let line_break = memchr_iter(b'\n', to.as_bytes()).take(breaks).last();
    SyntaxError::new(line_break.map_or(0, |at| at + 1), fault.message)
}

//! The dumps of a log of passes, in order, each of which is read only when it is asked for.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use memchr::memmem;

use super::banner::{MARK, Moment};
use super::{cleaning, read_modules};
use crate::ir::bytes::{end_of_line, line_start};
use crate::ir::{Instruction, Module, Text};
use crate::syntax::SyntaxError;

/// A log without its colours and the prefixes of its lines.
pub struct PassLog(Text);

pub struct PassDump<'a> {
    /// The pass that has just run. `None` at the start, and for a dump from before a pass.
    pub pass: Option<&'a str>,
    /// It is the first of another compilation.
    pub starts_job: bool,
    /// The functions that the pass ran on. `None` stands for all.
    unit: Option<&'a str>,
    pub text: &'a str,
}

impl PassLog {
    pub fn new(text: &Text) -> Self {
        Self(cleaning::cleaned(text))
    }

    /// Those that hold a function.
    pub fn dumps(&self) -> Vec<PassDump<'_>> {
        let (text, bytes) = (&*self.0, self.0.as_bytes());
        let starts_line =
            |&at: &usize| matches!(text[line_start(bytes, at)..at].trim(), "" | ";" | "#");
        let marks = Vec::from_iter(memmem::find_iter(bytes, "*** IR ").filter(starts_line));
        let ends = marks
            .iter()
            .skip(1)
            .map(|&it| line_start(bytes, it))
            .chain([text.len()]);
        let mut seen_once = HashSet::new();
        let dump = |(&start, end): (&usize, usize)| {
            let banner = &text[start..end_of_line(bytes, start)];
            let (moment, length) = Moment::read(banner).filter(|it| it.0 != Moment::Unknown)?;
            let text = text.get(start + length..end)?.trim_start();
            // `-print-loop-func-scope` names the loop on a line of its own.
            let text = text
                .strip_prefix("(loop: ")
                .and_then(|it| it.split_once('\n'))
                .map_or(text, |it| it.1);
            let starts_job = moment.comes_once() && !seen_once.insert(banner);
            if starts_job {
                seen_once = HashSet::from([banner]);
            }
            let unit = banner[MARK.len()..]
                .split(" ***")
                .next()?
                .split_once(" on ")
                .map(|it| it.1);
            let unit = unit
                .filter(|&it| it != "[module]")
                .map(|it| it.rsplit(" in function ").next().unwrap_or(it));
            let pass = if let Moment::After(pass) = moment {
                Some(pass)
            } else {
                None
            };
            (starts_job || text.contains("define ")).then_some(PassDump {
                pass,
                starts_job,
                unit,
                text,
            })
        };
        marks.iter().zip(ends).filter_map(dump).collect()
    }
}

impl PassDump<'_> {
    /// The symbols of the functions that it ran on, or `None` if that is the whole module.
    pub fn functions(&self) -> Option<Vec<&str>> {
        let unit = self.unit?;
        match unit.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
            // LLVM shortens a long list.
            Some(list) => Some(list.split(", ").collect()).filter(|_| !list.contains("...")),
            None => Some(vec![unit]),
        }
    }

    pub fn modules(&self, file: &str) -> Result<Vec<Module>, SyntaxError> {
        read_modules(file, &with_profile_nodes(self.text))
    }
}

/// A dump of a function has no metadata, but `-print-prof-data` puts each `!prof` node beside its use. This
/// turns them into IR.
fn with_profile_nodes(text: &str) -> Cow<'_, str> {
    if !text
        .lines()
        .any(|it| it.starts_with("define ") && it.contains(" = !{!\""))
    {
        return text.into();
    }
    let (mut ir, mut nodes) = (String::with_capacity(text.len()), BTreeSet::new());
    for line in text.split_inclusive('\n') {
        let is_define = line.starts_with("define ");
        let node = line
            .find(" = !{!\"")
            .filter(|_| is_define || line.starts_with(' '))
            .and_then(|at| Some(line[..at].rfind('!')?..at + line[at..].find('}')? + 1));
        nodes.extend(node.clone().map(|it| &line[it]));
        match node.filter(|_| is_define) {
            Some(node) => ir.extend([&line[..node.start], &line[node.end..]]),
            None => ir.push_str(line),
        }
    }
    if !text.contains("; ModuleID = ") {
        // What follows the last function may be another tool's output.
        ir.truncate(ir.rfind("\n}").map_or(ir.len(), |it| it + 2));
        ir.extend(nodes.into_iter().flat_map(|it| ["\n", it]));
        // No reference may lie past the last node.
        ir.push_str("\n!4294967294 = !{}\n");
        ir.insert_str(0, "; ModuleID = 'functions'\n");
    }
    ir.into()
}

impl Module {
    /// As `-print-inst-debug-locs` writes it after an instruction: `a.c:4:3 @[ a.c:9:5 ]`.
    pub fn commented_place(&self, instruction: &Instruction) -> Option<&str> {
        let rest = self.text.get(instruction.span.end()..)?.lines().next()?;
        rest.split(" ; ")
            .nth(1)
            .filter(|it| !it.starts_with('!'))
            .map(str::trim)
    }
}

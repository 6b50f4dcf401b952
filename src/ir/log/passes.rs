//! The dumps of a log of passes, in order, each of which is read only when it is asked for.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::banner::{MARK, Moment};
use super::comments::{Subprograms, as_module};
use super::{cleaning, open_modules};
use crate::ir::bytes::{end_of_line, line_start};
use crate::ir::{Module, Text};
use crate::syntax::SyntaxError;

/// Fewer are the dumps of a recipe, and show no pipeline.
pub const FEWEST_PASSES: usize = 3;

type Dumps<'a> = Vec<PassDump<'a>>;

self_cell::self_cell!(
    /// A log without its colours and the prefixes of its lines.
    pub struct PassLog {
        owner: Text,
        #[covariant]
        dependent: Dumps,
    }
);

pub struct PassDump<'a> {
    /// The pass that has just run. `None` at the start, and for a dump from before a pass.
    pub pass: Option<&'a str>,
    /// A pass since this function's last dump that deleted a loop, after which `-print-changed` prints nothing.
    pub unprinted: Option<&'a str>,
    /// It is the first of another compilation.
    pub starts_job: bool,
    /// The functions that the pass ran on. `None` stands for all.
    unit: Option<&'a str>,
    pub text: &'a str,
}

impl fmt::Debug for PassLog {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "PassLog of {} dumps", self.dumps().len())
    }
}

/// For a file of `-ir-dump-directory`, which LLVM names `NUMBER-MODULE-…`: what its compilation's files have in
/// common, and its position among them.
pub fn job_and_position(path: &Path) -> Option<(PathBuf, u64)> {
    let name = path.file_name()?.to_str()?;
    // A pass that deletes its loop has the last ending, and the number of the pass before it.
    let endings = ["-before.ll", "-after.ll", "-invalidated.ll"];
    let ending = endings.iter().position(|it| name.ends_with(it))?;
    let mut parts = name.split('-');
    let position = parts.next()?.parse::<u64>().ok()?.saturating_mul(4) | ending as u64;
    Some((path.with_file_name(parts.next()?), position))
}

fn holds(text: &str, part: &str) -> bool {
    memmem::find(text.as_bytes(), part.as_bytes()).is_some()
}

impl PassLog {
    pub fn read(text: &Text) -> Self {
        Self::new(cleaning::cleaned(text), |it| dumps(it))
    }

    /// `None` unless the file may follow a profile through the optimiser. A log that has counters is of a
    /// training build, and need not be kept.
    pub(super) fn to_keep(file: &str, plain: &Text) -> Option<Self> {
        if !holds(plain, MARK) || holds(plain, "@llvm.instrprof.") || holds(plain, "@__profc_") {
            return None;
        }
        let log = Self::new(plain.clone(), |it| dumps(it));
        let passes = log.dumps().iter().filter(|it| it.pass.is_some()).count();
        let is_part = passes > 0 && job_and_position(file.as_ref()).is_some();
        (is_part || passes >= FEWEST_PASSES && log.has_counts()).then_some(log)
    }

    /// All but its last dump, which a compiler that was stopped has cut off.
    pub(super) fn without_last(&self) -> Option<Text> {
        let text = self.borrow_owner();
        Some(
            text[..line_start(text.as_bytes(), text.rfind(MARK)?)]
                .to_owned()
                .into(),
        )
    }

    pub fn has_counts(&self) -> bool {
        holds(self.borrow_owner(), "!\"function_entry_count\"")
    }

    /// Those that hold a function.
    pub fn dumps(&self) -> &[PassDump<'_>] {
        self.borrow_dependent()
    }

    /// Each function's last dump, if the log has counts but no whole module to take them from.
    pub(super) fn last_functions(&self, file: &str) -> Option<Result<Vec<Module>, SyntaxError>> {
        let read = || {
            let (mut modules, mut seen) = (Vec::new(), HashSet::new());
            for dump in self.dumps().iter().rev() {
                if dump
                    .functions()
                    .is_none_or(|all| all.iter().any(|&it| !seen.contains(it)))
                {
                    for mut module in dump.modules(file, &Subprograms::default())? {
                        module.functions.retain(|it| seen.insert(it.name.clone()));
                        modules.extend(Some(module).filter(|it| !it.functions.is_empty()));
                    }
                }
                if dump.starts_job {
                    seen.clear();
                }
            }
            modules.reverse();
            Ok(modules)
        };
        (self.has_counts() && !holds(self.borrow_owner(), MODULE_ID)).then(read)
    }
}

const MODULE_ID: &str = "; ModuleID = ";

fn dumps(text: &str) -> Vec<PassDump<'_>> {
    let bytes = text.as_bytes();
    let starts_line =
        |&at: &usize| matches!(text[line_start(bytes, at)..at].trim(), "" | ";" | "#");
    let marks = Vec::from_iter(memmem::find_iter(bytes, "*** IR ").filter(starts_line));
    let ends = marks
        .iter()
        .skip(1)
        .map(|&it| line_start(bytes, it))
        .chain([text.len()]);
    let (mut seen_once, mut last_unit, mut unprinted) = (HashSet::new(), None, HashMap::new());
    let dump = |(&start, end): (&usize, usize)| {
        let banner = &text[start..end_of_line(bytes, start)];
        if let Some(pass) = banner
            .strip_prefix("*** IR Pass ")
            .and_then(|it| it.strip_suffix(" invalidated ***"))
        {
            unprinted.entry(last_unit?).or_insert(pass);
        }
        let unit = unit(banner);
        last_unit = unit.or(last_unit);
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

        let pass = if let Moment::After(pass) = moment {
            Some(pass)
        } else {
            None
        };
        (starts_job || holds(text, "define ")).then(|| PassDump {
            unprinted: unit.and_then(|it| unprinted.remove(it)),
            pass,
            starts_job,
            unit,
            text,
        })
    };
    marks.iter().zip(ends).filter_map(dump).collect()
}

/// The function that a banner names, or its list of functions.
fn unit(banner: &str) -> Option<&str> {
    let (_, unit) = banner
        .strip_prefix(MARK)?
        .split(" ***")
        .next()?
        .split_once(" on ")?;
    let unit = [" (invalidated)", " omitted because no change"]
        .iter()
        .fold(unit, |unit, it| unit.trim_end_matches(it));
    unit.rsplit(" in function ")
        .next()
        .filter(|&it| it != "[module]")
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

    /// `subprograms` name the code in a dump that has its places only in comments.
    pub fn modules(
        &self,
        file: &str,
        subprograms: &Subprograms,
    ) -> Result<Vec<Module>, SyntaxError> {
        let is_partial = !holds(self.text, MODULE_ID);
        let text = match is_partial {
            true => as_module(self.text, subprograms),
            false => self.text.to_owned(),
        };
        let mut modules = open_modules(file, &text.into())?;
        modules.iter_mut().for_each(|it| it.is_partial = is_partial);
        Ok(modules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_that_deletes_a_loop_follows_the_one_whose_number_it_has() {
        let names = [
            "9-m-loop-f-IndVarSimplifyPass-after.ll",
            "10-m-loop-f-SimpleLoopUnswitchPass-before.ll",
            "10-m-loop-f-SimpleLoopUnswitchPass-after.ll",
            "10-m-loop-f-LoopDeletionPass-invalidated.ll",
            "12-m-loop-f-LoopIdiomRecognizePass-after.ll",
        ];
        let positions = names.map(|it| job_and_position(it.as_ref()).unwrap());
        assert!(positions.is_sorted_by(|a, b| a < b));
    }
}

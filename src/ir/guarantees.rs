//! What a module says of how its classic counters are updated.
//!
//! The IR is printed before its counters are lowered, so its code does not show that. A comment
//! does, or else the command line that clang has recorded in it.

use super::lexer::Span;
use super::module::Module;

/// Starts the comment. The words for the guarantees that hold follow it.
pub(super) const COMMENT: &str = "; irheat-counters:";
const ATOMIC: &str = "atomic";
const UNPROMOTED: &str = "unpromoted";
const FORK_SAFE: &str = "fork-safe";

/// LLVM's own options, without their dashes.
pub const ATOMIC_OPTION: &str = "instrprof-atomic-counter-update-all";
pub const PROMOTION_OPTION: &str = "do-counter-promotion";
/// Before it, only the front end's counters heed `-fprofile-update`.
pub const FIRST_CLANG_WITH_PROFILE_UPDATE: u32 = 17;

/// The ways in which a build is known not to lose or repeat counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CounterGuarantees {
    /// Threads do not overwrite each other's increments.
    pub is_atomic: bool,
    /// No loop keeps its counts in registers, where `exit` or an exception would lose them.
    pub is_unpromoted: bool,
    /// What ran before a `fork` is counted once. The functions that are running at the time still
    /// return in both processes.
    pub is_fork_safe: bool,
}

impl CounterGuarantees {
    /// Those that the arguments of clang, or of `clang -cc1`, give.
    pub fn of_command(words: &[&str], clang: Option<u32>) -> Self {
        let mut latest_first = words.iter().rev();
        let update = latest_first.find_map(|word| word.strip_prefix("-fprofile-update="));
        let is_heeded = clang.is_some_and(|it| it >= FIRST_CLANG_WITH_PROFILE_UPDATE);
        Self {
            is_atomic: is_heeded && matches!(update, Some("atomic" | "prefer-atomic"))
                || llvm_switch(words, ATOMIC_OPTION) == Some(true),
            is_unpromoted: llvm_switch(words, PROMOTION_OPTION) == Some(false),
            is_fork_safe: false,
        }
    }

    /// The line that records them in a module.
    pub fn comment(self) -> String {
        let words = [
            (self.is_atomic, ATOMIC),
            (self.is_unpromoted, UNPROMOTED),
            (self.is_fork_safe, FORK_SAFE),
        ];
        let held = words.into_iter().filter(|&(holds, _)| holds);
        held.fold(COMMENT.to_owned(), |line, (_, word)| line + " " + word) + "\n"
    }

    fn of_comment(line: &str) -> Self {
        let has = |word| line.split_ascii_whitespace().any(|it| it == word);
        Self {
            is_atomic: has(ATOMIC),
            is_unpromoted: has(UNPROMOTED),
            is_fork_safe: has(FORK_SAFE),
        }
    }

    /// Those that hold for both.
    pub fn and(self, other: Self) -> Self {
        Self {
            is_atomic: self.is_atomic && other.is_atomic,
            is_unpromoted: self.is_unpromoted && other.is_unpromoted,
            is_fork_safe: self.is_fork_safe && other.is_fork_safe,
        }
    }
}

/// The value that a command line gives to one of LLVM's boolean options.
pub fn llvm_switch(words: &[&str], name: &str) -> Option<bool> {
    words.iter().rev().find_map(|word| {
        let option = word.strip_prefix("-mllvm=").unwrap_or(word);
        let option = option.strip_prefix('-')?.trim_start_matches('-');
        let (found, value) = option.split_once('=').unwrap_or((option, ""));
        (found == name).then_some(!matches!(value, "0" | "false" | "False" | "FALSE"))
    })
}

/// The major version in what clang says of itself.
pub fn clang_version(text: &str) -> Option<u32> {
    let (_, rest) = text.split_once("clang version ")?;
    rest.split('.').next()?.parse().ok()
}

/// Where a module may say how it was built.
#[derive(Debug, Default)]
pub(super) struct BuildRecords {
    pub comments: Vec<Span>,
    /// The lists of `!llvm.dbg.cu`, `!llvm.commandline` and `!llvm.ident`.
    pub units: Option<Span>,
    pub command_lines: Option<Span>,
    pub compilers: Option<Span>,
}

impl Module {
    /// All are false unless the module says otherwise.
    pub fn counter_guarantees(&self) -> CounterGuarantees {
        self.guarantees
    }

    /// irheat's own lines, which LLVM would not have written.
    pub fn guarantee_comments(&self) -> &[Span] {
        &self.build_records.comments
    }

    pub(super) fn read_guarantees(&self) -> CounterGuarantees {
        if let Some(&comment) = self.build_records.comments.last() {
            return CounterGuarantees::of_comment(self.slice(comment));
        }
        let compilers = self.listed_strings(self.build_records.compilers, None);
        let versions = compilers.iter().map(|it| clang_version(it));
        let clang = versions.min().flatten();
        let of_line = |line: &String| {
            let words = Vec::from_iter(line.split(' '));
            // Without this flag, the profile is from some other build.
            match words.iter().any(|it| it.starts_with("-fprofile-generate")) {
                true => CounterGuarantees::of_command(&words, clang),
                false => CounterGuarantees::default(),
            }
        };
        let mut lines = self.listed_strings(self.build_records.command_lines, None);
        if lines.is_empty() {
            lines = self.listed_strings(self.build_records.units, Some("flags"));
        }
        let each = lines.iter().map(of_line);
        each.reduce(CounterGuarantees::and).unwrap_or_default()
    }

    /// For each node in a list, the string in its `field`, or else in its first operand.
    fn listed_strings(&self, list: Option<Span>, field: Option<&str>) -> Vec<String> {
        let string = |node: Span| {
            let operands = self.operands(node)?;
            let found = (operands.iter()).find(|it| field.is_none_or(|f| it.first.text == f))?;
            Some(found.last.name().into_owned())
        };
        let nodes = list.and_then(|it| self.operands(it)).unwrap_or_default();
        let strings = nodes.iter().map(|node| string(node.last.span()));
        strings.map(Option::unwrap_or_default).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::read_modules;

    const CODE: &str = "source_filename = \"a.c\"\ndefine void @f() {\n  ret void\n}\n";

    fn guarantees(text: &str) -> [bool; 3] {
        let it = read_modules("a.ll", text).unwrap()[0].counter_guarantees();
        [it.is_atomic, it.is_unpromoted, it.is_fork_safe]
    }

    #[test]
    fn a_comment_counts_at_either_end_of_a_module() {
        assert_eq!(guarantees(CODE), [false; 3]);
        let first = format!("; ModuleID = 'a.c'\n; irheat-counters: unpromoted fork-safe\n{CODE}");
        assert_eq!(guarantees(&first), [false, true, true]);
        let last = format!("{CODE}!0 = !{{}}\n; irheat-counters: atomic unpromoted\n");
        assert_eq!(guarantees(&last), [true, true, false]);
    }

    #[test]
    fn a_recorded_command_line_is_read_as_clang_would() {
        let (update, all) = (
            "-fprofile-generate -fprofile-update=atomic",
            "-fprofile-generate=x -mllvm --instrprof-atomic-counter-update-all",
        );
        for (clang, flags, more, expected) in [
            (
                22,
                update,
                "-mllvm -do-counter-promotion=false",
                [true, true],
            ),
            (22, update, "-fprofile-update=single", [false, false]),
            (22, update, "-mllvm -do-counter-promotion", [true, false]),
            (16, update, "-mllvm=-do-counter-promotion=0", [false, true]),
            (14, all, "", [true, false]),
            (22, "-S", "-fprofile-update=atomic", [false, false]),
        ] {
            let line = format!("\"clang {flags} {more} a.c\"");
            let start =
                format!("{CODE}!llvm.ident = !{{!0}}\n!0 = !{{!\"clang version {clang}.0.1\"}}\n");
            for record in [
                format!("!llvm.commandline = !{{!1}}\n!1 = !{{!{line}}}\n"),
                format!("!llvm.dbg.cu = !{{!1}}\n!1 = distinct !DICompileUnit(flags: {line})\n"),
            ] {
                let found = guarantees(&format!("{start}{record}"));
                assert_eq!(found, [expected[0], expected[1], false], "{record}");
            }
        }
    }
}

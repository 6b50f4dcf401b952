//! What a module says of how its classic counters are updated.
//!
//! The IR is printed before its counters are lowered, so its code does not show that. A comment
//! does, or else the command line that clang has recorded in it.

use super::syntax::Span;

/// Starts the comment. The words for the guarantees that hold follow it.
pub(super) const COMMENT: &str = "; irheat-counters:";
const ATOMIC: &str = "atomic";
const UNPROMOTED: &str = "unpromoted";
const FORK_SAFE: &str = "fork-safe";
/// With the burst and the period after it, as in `sampled=200/65536`.
const SAMPLED: &str = "sampled=";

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
    pub fn comment(self, sampling: Option<Sampling>) -> String {
        let words = [
            (self.is_atomic, ATOMIC),
            (self.is_unpromoted, UNPROMOTED),
            (self.is_fork_safe, FORK_SAFE),
        ];
        let held = words.into_iter().filter(|&(holds, _)| holds);
        let line = held.fold(COMMENT.to_owned(), |line, (_, word)| line + " " + word);
        match sampling {
            Some(Sampling { burst, period }) => format!("{line} {SAMPLED}{burst}/{period}\n"),
            None => line + "\n",
        }
    }

    pub(super) fn of_comment(line: &str) -> Self {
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

/// Of every `period` increments, the program makes only the first `burst`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sampling {
    pub burst: u32,
    pub period: u32,
}

impl Sampling {
    pub fn of_command(words: &[&str]) -> Option<Self> {
        let is_on = llvm_switch(words, "sampled-instrumentation")
            .or_else(|| llvm_switch(words, "enable-sampled-instrumentation"))?;
        let number = |name| llvm_value(words, name)?.parse().ok();
        let sampling = Self {
            burst: number("sampled-instr-burst-duration").unwrap_or(200),
            period: number("sampled-instr-period").unwrap_or(65536),
        };
        is_on.then_some(sampling)
    }

    pub(super) fn of_comment(line: &str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        let (burst, period) = words
            .find_map(|it| it.strip_prefix(SAMPLED))?
            .split_once('/')?;
        Some(Self {
            burst: burst.parse().ok()?,
            period: period.parse().ok()?,
        })
    }
}

/// The value that a command line gives to one of LLVM's boolean options.
pub fn llvm_switch(words: &[&str], name: &str) -> Option<bool> {
    llvm_value(words, name).map(|value| !matches!(value, "0" | "false" | "False" | "FALSE"))
}

fn llvm_value<'a>(words: &[&'a str], name: &str) -> Option<&'a str> {
    words.iter().rev().find_map(|word| {
        let option = word.strip_prefix("-mllvm=").unwrap_or(word);
        let option = option.strip_prefix('-')?.trim_start_matches('-');
        let (found, value) = option.split_once('=').unwrap_or((option, ""));
        (found == name).then_some(value)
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

//! The little that irheat needs to know of cargo's arguments.

use std::ffi::OsString;
use std::process::Command;

use super::settings::Purpose;
use crate::cli::wrapper::failure::Failure;

/// Those that may come before the command, and take the next word.
const GLOBAL_OPTIONS: [&str; 4] = ["--config", "--color", "-Z", "-C"];

pub(super) struct CommandLine {
    /// `+nightly`, for rustup.
    toolchain: Option<OsString>,
    /// Up to the command's name, and with it.
    start: Vec<OsString>,
    /// From there to any `--`.
    options: Vec<OsString>,
    /// The rest, which is the program's.
    rest: Vec<OsString>,
    pub purpose: Purpose,
    /// The user's `--target-dir`.
    pub target_folder: Option<String>,
}

impl CommandLine {
    pub fn new(mut words: Vec<OsString>) -> Result<Self, Failure> {
        let starts_with = |word: &OsString, mark| word.as_encoded_bytes().first() == Some(&mark);
        let toolchain = words
            .first()
            .is_some_and(|it| starts_with(it, b'+'))
            .then(|| words.remove(0));
        let is_value = |at: usize| at > 0 && GLOBAL_OPTIONS.iter().any(|&it| words[at - 1] == it);
        let command = (0..words.len()).find(|&at| !starts_with(&words[at], b'-') && !is_value(at));
        let command = command.ok_or(Failure::CargoCommand)?;
        let purpose = match words[command].to_str() {
            Some("run" | "r" | "build" | "b") => Purpose::Programs,
            Some("test" | "t") => Purpose::Tests,
            Some("bench") => Purpose::Benchmarks,
            _ => return Err(Failure::CargoCommand),
        };
        let mut options = words.split_off(command + 1);
        let rest = options.split_off(
            options
                .iter()
                .position(|it| it == "--")
                .unwrap_or(options.len()),
        );
        let mut line = Self {
            toolchain,
            start: words,
            options,
            rest,
            purpose,
            target_folder: None,
        };
        line.target_folder = line.values("--target-dir").pop();
        Ok(line.without("--target-dir"))
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args(&self.toolchain);
        cargo
    }

    pub fn runs_programs(&self) -> bool {
        let builds = self
            .start
            .last()
            .is_some_and(|it| it == "build" || it == "b");
        !builds && !self.options.iter().any(|it| it == "--no-run")
    }

    pub fn values(&self, flag: &str) -> Vec<String> {
        values(&[&self.start[..], &self.options].concat(), flag)
    }

    pub fn without(mut self, flag: &str) -> Self {
        self.options = without(self.options, flag, |_| true);
        self
    }

    /// `added` comes straight after the command, as `cargo run` gives the program all from its first plain word on.
    pub fn words_with(self, added: Vec<OsString>) -> Vec<OsString> {
        [self.start, added, self.options, self.rest].concat()
    }
}

/// The value that starts at this word, and how many words it takes: `--flag=V`, `-FV`, or either with a space.
fn value_at(words: &[OsString], flag: &str) -> Option<(String, usize)> {
    match words.first()?.to_str()?.strip_prefix(flag)? {
        "" => Some((words.get(1)?.to_string_lossy().into_owned(), 2)),
        joined if flag.starts_with("--") => Some((joined.strip_prefix('=')?.to_owned(), 1)),
        joined => Some((joined.to_owned(), 1)),
    }
}

/// Each value that a flag is given, by cargo's and rustc's rules.
pub(super) fn values(words: &[OsString], flag: &str) -> Vec<String> {
    (0..words.len())
        .filter_map(|at| Some(value_at(&words[at..], flag)?.0))
        .collect()
}

/// Leaves out the flag wherever its value is unwanted.
pub(super) fn without(
    words: Vec<OsString>,
    flag: &str,
    is_unwanted: fn(&str) -> bool,
) -> Vec<OsString> {
    let (mut kept, mut rest) = (Vec::new(), &words[..]);
    while let [first, ..] = rest {
        let unwanted = value_at(rest, flag).filter(|it| is_unwanted(&it.0));
        kept.extend(unwanted.is_none().then(|| first.clone()));
        rest = &rest[unwanted.map_or(1, |it| it.1)..];
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> Result<CommandLine, Failure> {
        CommandLine::new(text.split(' ').map(Into::into).collect())
    }

    #[test]
    fn a_programs_arguments_are_not_taken_for_cargos() {
        let line =
            line("+beta --color never t --target-dir=x --target arm -- --target-dir y --no-run")
                .unwrap();
        assert_eq!(
            (line.purpose, line.target_folder.as_deref()),
            (Purpose::Tests, Some("x"))
        );
        assert_eq!(line.values("--target"), ["arm"]);
        assert!(line.runs_programs());
        let words = line.words_with(vec!["ADDED".into()]).join(" ".as_ref());
        assert_eq!(
            words,
            "--color never t ADDED --target arm -- --target-dir y --no-run"
        );
    }

    #[test]
    fn other_commands_are_refused() {
        assert!(line("check").is_err() && line("--config run").is_err());
    }
}

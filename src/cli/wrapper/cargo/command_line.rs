//! The little that irheat needs to know of cargo's arguments.

use std::ffi::OsString;
use std::process::Command;

use super::settings::Purpose;
use crate::cli::wrapper::failure::Failure;

/// The options of cargo itself and of `cargo run` that take the next word.
const WITH_VALUES: &str = "--config --color -Z -C -p --package --bin --example -F --features -j --jobs --profile \
    --target --target-dir --manifest-path --lockfile-path --message-format";

pub(super) struct CommandLine {
    /// `+nightly`, for rustup.
    toolchain: Option<OsString>,
    /// Up to the command's name, and with it.
    start: Vec<OsString>,
    /// From there to any `--`, or for `run`, to the first plain word.
    options: Vec<OsString>,
    /// The rest, which is the program's.
    rest: Vec<OsString>,
    pub purpose: Purpose,
    /// The user's `--target-dir`.
    pub target_folder: Option<String>,
}

impl CommandLine {
    pub fn new(mut words: Vec<OsString>) -> Result<Self, Failure> {
        let toolchain = words
            .first()
            .is_some_and(|it| it.as_encoded_bytes().starts_with(b"+"))
            .then(|| words.remove(0));
        let command = first_plain_word(&words).ok_or(Failure::CargoCommand)?;
        let purpose = match words[command].to_str() {
            Some("run" | "r" | "build" | "b") => Purpose::Programs,
            Some("test" | "t") => Purpose::Tests,
            Some("bench") => Purpose::Benchmarks,
            _ => return Err(Failure::CargoCommand),
        };
        let mut options = words.split_off(command + 1);
        let is_run = words[command] == "run" || words[command] == "r";
        let ends = [
            options.iter().position(|it| it == "--"),
            first_plain_word(&options).filter(|_| is_run),
        ];
        let rest = options.split_off(ends.into_iter().flatten().min().unwrap_or(options.len()));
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

    pub fn tool(&self, name: &str) -> Command {
        let mut tool = Command::new(name);
        tool.args(&self.toolchain);
        tool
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

    pub fn words_with(self, added: Vec<OsString>) -> Vec<OsString> {
        [self.start, added, self.options, self.rest].concat()
    }
}

fn first_plain_word(words: &[OsString]) -> Option<usize> {
    let is_value =
        |at: usize| at > 0 && WITH_VALUES.split_whitespace().any(|it| words[at - 1] == it);
    (0..words.len()).find(|&at| !words[at].as_encoded_bytes().starts_with(b"-") && !is_value(at))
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
    fn run_gives_the_program_all_from_the_first_plain_word_on() {
        let line = line("run -p app input --target-dir x --no-run").unwrap();
        assert!(line.target_folder.is_none() && line.runs_programs());
    }

    #[test]
    fn other_commands_are_refused() {
        assert!(line("check").is_err() && line("--config run").is_err());
    }
}

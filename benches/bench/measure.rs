//! Times and peak memory.

use std::ffi::OsStr;
use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

pub const IRHEAT: &str = env!("CARGO_BIN_EXE_irheat");
pub const RUNS: usize = 11;

pub fn command(program: impl AsRef<OsStr>, arguments: &[&dyn AsRef<OsStr>]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

/// The standard output of a command that must succeed.
pub fn run(command: &mut Command) -> String {
    let output = (command.output()).unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {complaint}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

pub fn median<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> T {
    let mut values = Vec::from_iter(values);
    values.sort();
    values[values.len() / 2]
}

/// The median of each. They take turns, so that a busy moment slows them alike.
pub fn in_turns<const N: usize>(mut works: [impl FnMut() -> Duration; N]) -> [Duration; N] {
    let round = |_| works.each_mut().map(|work| work());
    let rounds: Vec<_> = (0..RUNS).map(round).collect();
    std::array::from_fn(|work| median(rounds.iter().map(|round| round[work])))
}

pub fn race<const N: usize>(commands: [&mut Command; N]) -> [Duration; N] {
    in_turns(commands.map(|command| move || timed(|| run(command)).1))
}

/// The time that it takes just to read these files, and perhaps to write the first again.
pub fn floor(files: &[PathBuf], writes: bool) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let mut copy = command(
        "sh",
        &[
            &"-c",
            &r#"cat "$@" > /dev/null; [ -z "$COPY" ] || dd if="$1" of="$COPY" bs=128k status=none"#,
            &"sh",
        ],
    );
    copy.args(files).env(
        "COPY",
        if writes {
            folder.path().join("copy")
        } else {
            PathBuf::new()
        },
    );
    race([&mut copy])[0]
}

/// The largest resident set, in bytes. GNU time starts the command, as Linux would count this
/// program's own memory towards a child's.
pub fn peak_memory(measured: &Command) -> u64 {
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut time = command("time", &[&"--format=%M", &"--output", &report.path()]);
    run(time.arg(measured.get_program()).args(measured.get_args()));
    let kibibytes = std::fs::read_to_string(report).unwrap();
    kibibytes.trim().parse::<u64>().unwrap() << 10
}

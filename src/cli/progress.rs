//! Shows on a terminal what the command is doing, once that has taken a while.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

static BAR: OnceLock<ProgressBar> = OnceLock::new();
/// Keeps the line from appearing between the start and the end of a message.
static APPEARING: Mutex<()> = Mutex::new(());

pub(super) fn start() {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let Some(style) = style.ok().filter(|_| io::stderr().is_terminal()) else {
        return;
    };
    let bar = BAR.get_or_init(|| ProgressBar::hidden().with_style(style));
    // Without the thread there is just no progress.
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(PATIENCE);
        let _alone = APPEARING.lock();
        if !bar.is_finished() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(TICK);
        }
    });
}

pub(super) fn show(task: impl FnOnce() -> String) {
    BAR.get().inspect(|bar| bar.set_message(task()));
}

/// For writing a message above the line.
pub(super) fn suspend(write: impl FnOnce()) {
    let _alone = APPEARING.lock();
    match BAR.get().filter(|it| !it.is_finished()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Before the answer is printed.
pub(super) fn finish() {
    let _alone = APPEARING.lock();
    BAR.get()
        .filter(|it| !it.is_finished())
        .inspect(|bar| bar.finish_and_clear());
}

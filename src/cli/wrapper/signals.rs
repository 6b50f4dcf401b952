//! Lets an interrupted command finish its work on the folder before it ends.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::Mutex;

/// The signal that has come, if any, and the compiler's process while it runs.
static STATE: Mutex<(Option<i32>, Option<u32>)> = Mutex::new((None, None));

/// Notes a signal or a process, and passes the one on to the other.
fn note(signal: Option<i32>, process: Option<Option<u32>>) {
    let mut state = STATE.lock().unwrap_or_else(|it| it.into_inner());
    *state = (signal.or(state.0), process.unwrap_or(state.1));
    if let (Some(signal), Some(process)) = *state {
        system::send(signal, process);
    }
}

/// From now on, a request to stop goes to the compiler, and ends irheat only in [`obey`].
pub(super) fn defer() {
    system::listen(|signal| note(Some(signal), None));
}

pub(super) fn run(command: &mut Command) -> io::Result<ExitStatus> {
    let mut child = command.spawn()?;
    note(None, Some(Some(child.id())));
    let status = child.wait();
    note(None, Some(None));
    status
}

/// A shell stops its script only if the command has died of the signal.
pub(super) fn obey() {
    if let Some(signal) = STATE.lock().ok().and_then(|state| state.0) {
        system::die_of(signal);
    }
}

#[cfg(unix)]
mod system {
    use rustix::process::{Pid, Signal, kill_process};
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    /// `SIGHUP` is left alone, as a handler would undo `nohup`.
    pub fn listen(on_signal: fn(i32)) {
        if let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) {
            std::thread::spawn(move || signals.forever().for_each(on_signal));
        }
    }

    pub fn send(signal: i32, process: u32) {
        let process = Pid::from_raw(process.cast_signed());
        if let Some((process, signal)) = process.zip(Signal::from_named_raw(signal)) {
            // It may have ended already.
            let _ = kill_process(process, signal);
        }
    }

    pub fn die_of(signal: i32) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// The next command clears up after one that was interrupted.
#[cfg(not(unix))]
mod system {
    pub fn listen(_: fn(i32)) {}
    pub fn send(_: i32, _: u32) {}
    pub fn die_of(_: i32) {}
}

//! irheat as a program's runner: it gives the folder the program's IR, and then starts the program.

use std::ffi::OsString;
use std::process::{Command, ExitStatus};

use clap::Args;

use super::publish::publish;
use super::settings::{PROFILE_VARIABLE, Settings};
use super::unit::Unit;
use crate::cli::wrapper::failure::Failure;

#[derive(Debug, Args)]
#[command(disable_help_flag = true)]
pub struct Program {
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

impl Program {
    pub fn run(self) -> Result<ExitStatus, Failure> {
        let settings = Settings::inherited().ok_or(Failure::CargoCommand)?;
        let words = [&settings.runner[..], &self.words].concat();
        let mut program = Command::new(&words[0]);
        settings.withhold(program.args(&words[1..]));
        if let Some(unit) = Unit::that_made(self.words[0].as_ref(), &settings.store) {
            let path = std::path::absolute(&self.words[0]).into_iter();
            publish(vec![unit], &Vec::from_iter(path), &settings)?;
            program.env(PROFILE_VARIABLE, &settings.profile);
        }
        hand_over(&mut program)
    }
}

/// Where it can, the command takes this process's place, and so gets each signal just once.
pub(super) fn hand_over(command: &mut Command) -> Result<ExitStatus, Failure> {
    #[cfg(unix)]
    let outcome = Err(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    let outcome = command.status();
    outcome.map_err(Failure::running(command))
}

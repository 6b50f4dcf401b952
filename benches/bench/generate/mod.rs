//! A made-up C++ program of any size: its modules, and a contextual profile that fits them.
//!
//! The proportions follow the corpus. About half the text is debug info, most blocks never run,
//! and a few small inline functions, which many modules define, have most of the contexts.

mod body;
mod module;
mod profile;
mod program;

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;

pub use body::Body;
use program::Program;

const CONTEXTS: f64 = 10e6;
const MODULES: f64 = 200.0;
const MODULE_BYTES: usize = 2_500_000;

/// Gives the files, with the profile last. The same scale always gives the same bytes.
pub fn write(folder: &Path, scale: f64) -> Vec<PathBuf> {
    let mut random = Rng::with_seed(1);
    let program = Program::new((MODULES * scale).ceil() as usize, &mut random);
    fs::create_dir_all(folder).unwrap();
    let save = |name: &str, bytes: &[u8]| {
        fs::write(folder.join(name), bytes).unwrap();
        folder.join(name)
    };
    let mut files = Vec::new();
    for number in 0..program.modules {
        let text = module::text(&program, number, MODULE_BYTES, &mut random);
        files.push(save(&format!("unit{number:03}.ll"), text.as_bytes()));
    }
    let profile = profile::bitstream(&program, (CONTEXTS * scale) as usize, &mut random);
    files.push(save("profile.ctxprofdata", &profile));
    files
}

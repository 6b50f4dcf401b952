//! Hands the targets that `cargo test` tries briefly to libFuzzer. Run `scripts/fuzz.sh`.

#[path = "../../tests/engine/mutation/targets/mod.rs"]
pub mod targets;

use std::fs;

use libfuzzer_sys::fuzzer_mutate;

#[macro_export]
macro_rules! fuzz {
    ($name:ident) => {
        use $crate::targets::$name::{run, seeds};

        libfuzzer_sys::fuzz_target!(init: $crate::sow(stringify!($name), seeds), |input: &[u8]| {
            run(input);
        });
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate(data, size, most, seed)
        });
    };
}

/// Runs before libFuzzer reads the corpus.
pub fn sow(target: &str, seeds: fn(&str) -> Vec<Vec<u8>>) {
    let fuzz = env!("CARGO_MANIFEST_DIR");
    let corpus = format!("{fuzz}/corpus/{target}");
    fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in seeds(&format!("{fuzz}/..")).into_iter().enumerate() {
        fs::write(format!("{corpus}/seed-{number}"), seed).unwrap();
    }
}

/// Takes turns with libFuzzer, whose own edits know nothing of words and lines.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut dice = fastrand::Rng::with_seed(seed.into());
    if dice.bool() {
        return fuzzer_mutate(data, size, most);
    }
    let edited = targets::edits::edit(&data[..size], &mut dice);
    let size = edited.len().min(most);
    data[..size].copy_from_slice(&edited[..size]);
    size
}

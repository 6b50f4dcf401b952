//! Asks LLVM 22.

use std::fs;
use std::process::Command;

use tempfile::NamedTempFile;

use crate::probabilities::Figures;
use crate::support::LLVM;

/// For each function that the module defines.
pub fn figures(text: &str) -> Vec<Figures> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let output = Command::new(LLVM.join("opt"))
        .args([
            "-passes=print<branch-prob>,print<block-freq>",
            "-disable-output",
        ])
        .arg(file.path())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{printed:.2000}");
    let functions = printed.split("---- Branch Probabilities ----").skip(1);
    functions.map(parse).collect()
}

fn parse(printed: &str) -> Figures {
    let numbers = |label: &str, radix: u32| -> Vec<u64> {
        let number = |rest: &str| {
            let digits = rest.split(|it: char| !it.is_digit(radix)).next().unwrap();
            u64::from_str_radix(digits, radix).unwrap()
        };
        printed.split(label).skip(1).map(number).collect()
    };
    let probabilities = numbers(" probability is 0x", 16).into_iter();
    Figures {
        probabilities: probabilities.map(|it| it.try_into().unwrap()).collect(),
        frequencies: numbers(", int = ", 10),
        counts: numbers(", count = ", 10),
    }
}

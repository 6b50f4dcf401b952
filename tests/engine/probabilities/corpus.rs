//! The functions of real programs, which `.ci/run` builds.

use std::path::PathBuf;
use std::{env, fs};

use crate::probabilities::{Figures, assert_agrees_with_opt};

#[test]
#[ignore = "needs IRHEAT_CORPUS, a folder to a line, each with IR in weighted/, plain/ and classic/"]
fn real_programs_have_the_same_figures() {
    let corpus = env::var("IRHEAT_CORPUS").unwrap();
    assert!(!corpus.trim().is_empty());
    for case in corpus.lines().map(PathBuf::from) {
        for folder in ["weighted", "plain", "classic"].map(|name| case.join(name)) {
            let files = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path());
            let functions: Vec<Figures> = files
                .filter(|file| file.extension().is_some_and(|it| it == "ll"))
                .flat_map(|file| assert_agrees_with_opt(&fs::read_to_string(file).unwrap()))
                .collect();
            assert!(!functions.is_empty());
            let total = |size: fn(&Figures) -> usize| functions.iter().map(size).sum::<usize>();
            println!(
                "{}: {} functions, with {} probabilities, {} frequencies and {} counts, all equal",
                folder.display(),
                functions.len(),
                total(|it| it.probabilities.len()),
                total(|it| it.frequencies.len()),
                total(|it| it.counts.len()),
            );
        }
    }
}

//! The functions of real programs, which `.ci/run` builds.

use std::path::PathBuf;
use std::{env, fs};

use crate::VARIANTS;
use crate::opt::assert_placed_as_by_opt;

#[test]
#[ignore = "needs IRHEAT_CORPUS, a folder to a line, each with IR in plain/ and classic/"]
fn real_programs_get_the_same_counters() {
    let corpus = env::var("IRHEAT_CORPUS").unwrap();
    for case in corpus.lines().map(PathBuf::from) {
        for file in fs::read_dir(case.join("plain")).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            assert_placed_as_by_opt(&text, VARIANTS[0]);
        }
    }
}

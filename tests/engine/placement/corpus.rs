//! The functions of real programs, which `.ci/run` builds.

use std::path::PathBuf;
use std::{env, fs};

use crate::placement::module;
use crate::placement::opt::{assert_annotated_as_by_opt, assert_instrumented_as_by_opt, outlines};

#[test]
#[ignore = "needs IRHEAT_CORPUS, a folder to a line, each with IR in plain/ and classic/"]
fn real_programs_get_the_same_counters_and_weights() {
    let corpus = env::var("IRHEAT_CORPUS").unwrap();
    assert!(!corpus.trim().is_empty());
    for case in corpus.lines().map(PathBuf::from) {
        let files = fs::read_dir(case.join("plain")).unwrap();
        let names = Vec::from_iter(files.map(|it| it.unwrap().file_name()));
        assert!(!names.is_empty());
        for name in names {
            let read = |folder| fs::read_to_string(case.join(folder).join(&name)).unwrap();
            let plain = read("plain");
            let ours = outlines(&module(&assert_instrumented_as_by_opt(&plain)));
            assert!(ours == outlines(&module(&read("classic"))), "{name:?}");
            assert_annotated_as_by_opt(&plain, fs::read(case.join("profile.profraw")).unwrap());
            let counters: usize = ours.iter().flatten().map(|it| it.counter_count).sum();
            let (name, functions) = (name.display(), ours.len());
            println!("{name}: {functions} functions, with {counters} counters, all equal");
        }
    }
}

//! Real programs, which `.ci/run` builds.

use std::path::Path;
use std::{env, fs};

use crate::bitcode::compare::{Text, with_llvm_dis};

#[test]
#[ignore = "needs IRHEAT_CORPUS, a folder to a line, each with thinlto/*.o"]
fn real_programs_read_as_llvm_dis_prints_them() {
    let mut instructions = 0;
    for case in env::var("IRHEAT_CORPUS").unwrap().lines() {
        for entry in fs::read_dir(Path::new(case).join("thinlto")).unwrap() {
            instructions += with_llvm_dis(&entry.unwrap().path(), Text::AsWritten).instructions;
        }
    }
    println!("{instructions} instructions agree");
    assert!(instructions > 0);
}

//! Files that are cut off, or in which bits have changed.

use std::fs;

use irheat::internals::ir;
use irheat::internals::workspace;
use irheat::{Query, Workspace};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::bitcode::fixture;
use crate::support::Project;

/// Asks for all that is read lazily. Returns how many functions could be read.
fn read_everything(bytes: &[u8]) -> usize {
    let modules = ir::read_bitcode("a", bytes, 0).unwrap_or_else(|fault| {
        assert!(fault.offset <= bytes.len());
        Vec::new()
    });
    let mut readable = 0;
    for module in &modules {
        module.mentions();
        for function in &module.functions {
            module.slice(function.span);
            module.entry_count(function);
            match module.body(function) {
                Ok(body) => {
                    readable += 1;
                    for instruction in &body.instructions {
                        module.source_lines(instruction);
                        module.branch_weights(instruction);
                    }
                }
                Err(fault) => assert!(fault.offset <= bytes.len()),
            }
        }
    }
    readable
}

/// Flips a few bits of `original`, in many ways that are the same in every run.
fn mutate(original: &[u8], cases: u32, check: impl Fn(&[u8])) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let flips = prop::collection::vec((any::<Index>(), 0..8u32), 1..4);
    let outcome = TestRunner::new(config).run(&flips, |flips| {
        let mut bytes = original.to_vec();
        for (position, bit) in flips {
            *position.get_mut(&mut bytes) ^= 1u8 << bit;
        }
        check(&bytes);
        Ok(())
    });
    outcome.unwrap();
}

fn archive() -> Vec<u8> {
    let project = Project::of_fixtures(&["portable21.bc"]);
    project.write("a.c", "int a(int n) { return n ? 1 : 2; }");
    project.run("clang -c -fembed-bitcode a.c; llvm-ar rc lib.a a.o portable21.bc");
    project.bytes("lib.a")
}

#[test]
fn changed_bits_cause_no_panic() {
    let project = Project::of_fixtures(&["recent.ll", "portable15.bc", "retired15.bc"]);
    project.run("llvm-as recent.ll");
    for (name, functions) in [("recent.bc", 1), ("portable15.bc", 12), ("retired15.bc", 1)] {
        let bytes = project.bytes(name);
        assert_eq!(read_everything(&bytes), functions);
        mutate(&bytes, 500, |bytes| _ = read_everything(bytes));
    }
}

#[test]
fn changed_bits_in_an_archive_cause_no_panic() {
    mutate(&archive(), 200, |bytes| {
        let mut workspace = Workspace::new();
        if workspace.open("lib.a", bytes).is_ok() {
            _ = workspace.counts(&Query::new());
        }
    });
}

#[test]
fn bitcode_that_is_cut_off_says_where() {
    let bytes = fs::read(fixture("portable21.bc")).unwrap();
    let mut whole = 0;
    for length in 4..bytes.len() {
        match Workspace::new().open("a.bc", &bytes[..length]) {
            Ok(()) => whole += 1,
            Err(error) => {
                let message = error.to_string();
                assert!(
                    message.starts_with(&format!("a.bc: byte {length}: ")),
                    "{message}"
                );
                assert!(message.ends_with("the file is cut off"), "{message}");
            }
        }
    }
    // The table of symbols is not needed, so the file may end just before it.
    assert!(whole <= 1);
}

#[test]
fn an_archive_that_is_cut_off_says_where() {
    let bytes = archive();
    for length in 9..bytes.len() {
        let error = Workspace::new()
            .open("lib.a", &bytes[..length])
            .unwrap_err();
        assert!(
            error.to_string().starts_with("lib.a: byte "),
            "{length}: {error}"
        );
    }
}

#[test]
fn a_fault_in_a_member_has_its_offset_in_the_archive() {
    let mut bytes = archive();
    let start = bytes
        .windows(4)
        .rposition(|it| it == b"BC\xC0\xDE")
        .unwrap();
    // The first block's length.
    bytes[start + 11] = 0x7f;
    let mut workspace = Workspace::new();
    workspace.open("lib.a", &bytes).unwrap();
    let note = workspace::notes(&workspace).remove(0);
    let expected = format!(
        "is read without 1 member: lib.a(portable21.bc): byte {}: expected at least",
        bytes.len()
    );
    assert!(note.contains(&expected), "{note}");
}

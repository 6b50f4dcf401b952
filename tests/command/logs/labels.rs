//! The names and hashes of classic counters, against those in the profile of a run.

use std::collections::BTreeSet;

use irheat::internals::ir::{Instrumentation, Kind};

use super::*;

type Record = (String, u64, usize);

fn in_ir(module: &Module) -> BTreeSet<Record> {
    let records = module.functions.iter().filter_map(|function| {
        let Instrumentation::Classic(hash) = module.instrumentation(function) else {
            return None;
        };
        let instructions = &module.body(function).unwrap().instructions;
        let own = instructions.iter().filter(|it| match it.kind {
            Kind::Increment(marker) | Kind::Step(marker) => marker.is_own,
            _ => false,
        });
        Some((function.profile_name()?.to_owned(), hash, own.count()))
    });
    records.collect()
}

/// A record of a `.proftext` starts with its name, its hash and its number of counters.
fn in_profile(text: &str) -> BTreeSet<Record> {
    let records = text.split_terminator("\n\n").map(|record| {
        let items: Vec<&str> = (record.lines().filter(|it| !it.starts_with(['#', ':']))).collect();
        (
            items[0].to_owned(),
            items[1].parse().unwrap(),
            items[2].parse().unwrap(),
        )
    });
    records.collect()
}

#[test]
fn names_hashes_and_counters_are_those_of_the_profile() {
    let project = Project::new();
    for build in [
        "clang copy/app.c",
        "clang copy/app.c -mllvm -static-func-full-module-prefix=false",
        "clang++ shapes.cpp",
    ] {
        let log = project.log(&format!("{build} -O2 -fprofile-generate {AT_PLACEMENT}"));
        let profile = project.log(
            "LLVM_PROFILE_FILE=a.profraw ./a.out > /dev/null
             llvm-profdata merge --text a.profraw",
        );
        assert_eq!(in_ir(&only(&log)), in_profile(&profile), "{build}");
    }
}

#[test]
fn every_label_of_a_rust_program_finds_its_function() {
    let log = Project::new().log(
        "rustc -O digits.rs --emit=obj -Cprofile-generate=out -Ccodegen-units=1 \
         -Cllvm-args=-print-after=ctx-instr-gen,pgo-instr-gen",
    );
    let labels = log
        .lines()
        .filter(|line| line.contains("__profn_") && line.starts_with('@'));
    let names: BTreeSet<&str> = labels
        .filter_map(|line| line.split(" c\"").nth(1)?.split('"').next())
        .collect();
    let records = in_ir(&only(&log));
    assert!(names.iter().any(|name| name.contains(';')));
    assert!(records.iter().map(|record| &record.0).eq(&names));
}

#[test]
fn inlined_counters_are_not_the_functions_own() {
    let project = Project::new();
    let build = format!("{CLASSIC} app.c -mllvm -disable-preinline");
    let placed = in_ir(&only(&project.log(&format!("{build} {AT_PLACEMENT}"))));
    project.log(&format!("{build} {AT_PLACEMENT} -w 2> app.ll"));
    let module = only(&project.log("opt -S -passes=inline -inline-threshold=9999 app.ll"));
    let run = module.functions.iter().find(|it| it.name == "run").unwrap();
    assert!(module.slice(run.span).contains("@__profn_app.c_my_helper"));
    let inlined = in_ir(&module);
    assert!(inlined.len() == placed.len() - 1 && inlined.is_subset(&placed));
}

//! One module, dumped many times.

use irheat::internals::ir::Function;

use super::*;

#[test]
fn the_dump_at_placement_is_picked_from_all() {
    let project = Project::new();
    for (build, moment, pass) in [
        (CLASSIC, AT_PLACEMENT, "PGOInstrumentationGen"),
        (
            CONTEXTUAL,
            "-mllvm -print-after=assign-guid",
            "AssignGUIDPass",
        ),
    ] {
        let clean = project.clean(&format!("{build} app.c {moment}"));
        for print in [
            "-print-after-all",
            "-print-changed",
            "-print-after-all -mllvm -print-module-scope",
        ] {
            let log = project.log(&format!("{build} app.c -Wall -mllvm {print}"));
            let module = only(&log);
            assert_eq!(text(&module), clean, "{print}");
            let banner = format!("IR Dump After {pass} ");
            let line = log.lines().position(|it| it.contains(&banner)).unwrap() + 1;
            let ending = format!("; the one after {pass}, at line {line}, is used");
            assert!(module.note().unwrap().ends_with(&ending), "{print}");
        }
    }
}

#[test]
fn dumps_before_passes_are_chosen_among_too() {
    let project = Project::new();
    let clean = project.clean(&format!("{CLASSIC} app.c -mllvm -print-before=instrprof"));
    let print = "-mllvm -print-before=ctx-instr-gen,instrprof,globaldce";
    let module = only(&project.log(&format!("{CLASSIC} app.c {print}")));
    assert_eq!(text(&module), clean);
    assert!(
        module
            .note()
            .unwrap()
            .contains("before InstrProfilingLoweringPass")
    );
}

/// Each block with its successors and the kinds of its instrumentation.
fn outline(module: &Module, function: &Function) -> Vec<String> {
    let body = module.body(function).unwrap();
    let blocks = body.blocks.values().map(|block| {
        let markers = (body.instructions_of(block).iter()).filter(|it| it.is_instrumentation());
        let markers: Vec<_> = markers.map(|it| it.kind).collect();
        format!("{} {:?} {markers:?}", block.label, block.successors)
    });
    blocks.collect()
}

#[test]
fn single_functions_have_the_counters_of_the_module() {
    let project = Project::new();
    let whole = only(&project.clean(&format!("{CLASSIC} app.c {AT_PLACEMENT}")));
    let filter = "-mllvm -print-after-all -mllvm -filter-print-funcs=helper,run,main";
    let singles = only(&project.log(&format!("{CLASSIC} app.c {filter}")));
    assert!(singles.is_partial && singles.functions.len() == 3);
    for single in &singles.functions {
        let same = whole.functions.iter().find(|it| it.name == single.name);
        let same = same.unwrap();
        assert_eq!(outline(&singles, single), outline(&whole, same));
        assert_eq!(singles.instrumentation(single), whole.instrumentation(same));
        let label = same
            .profile_name()
            .map(irheat::internals::ir::counter_label);
        assert_eq!(singles.undefined_label(single), label);
    }
}

#[test]
fn a_log_is_annotated_as_its_clean_dump_is() {
    let project = Project::new();
    let clean = project.clean(&format!(
        "{CONTEXTUAL} app.c -mllvm -print-after=assign-guid"
    ));
    project.write("clean.ll", &clean);
    let module = only(&clean);
    let run = module.functions.iter().find(|it| it.name == "run").unwrap();
    let profile = format!(
        "FlatProfiles: [{{Guid: {}, Counters: [9, 1, 1, 0, 0]}}]",
        run.guid
    );
    project.write("flat.yaml", &profile);
    project.log(&format!(
        "{CONTEXTUAL} app.c -Wall -mllvm -print-after-all 2> all.log
         irheat annotate all.log flat.yaml > from-log.ll
         irheat annotate clean.ll flat.yaml | cmp - from-log.ll
         grep branch_weights from-log.ll
         opt -passes=verify -disable-output from-log.ll"
    ));
}

#[test]
fn a_disassembled_summary_is_part_of_the_module() {
    let project = Project::new();
    let log = project.log("clang -w -O2 -g -flto=thin -c app.c; llvm-dis app.o -o -");
    assert!(log.contains("\n^0 = "));
    assert_eq!(text(&only(&log)), log.trim_end());
}

//! Every kind of record, as each release of LLVM writes it.

use std::fs;

use irheat::internals::ir::{self, Instrumentation};

use crate::bitcode::compare::{Text, with_llvm_dis, with_text};
use crate::bitcode::fixture;
use crate::support::Project;

const OPCODES: &str = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul \
    fdiv frem fneg trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint inttoptr \
    bitcast addrspacecast icmp fcmp select freeze phi extractelement insertelement shufflevector \
    extractvalue insertvalue alloca getelementptr load store cmpxchg atomicrmw fence va_arg call \
    tail musttail notail invoke callbr ret br switch indirectbr unreachable resume landingpad \
    catchswitch catchpad catchret cleanuppad cleanupret";

#[test]
fn llvm_22_has_every_instruction_read() {
    let project = Project::of_fixtures(&["portable.ll", "recent.ll"]);
    project.run("llvm-as portable.ll; llvm-as recent.ll");
    with_llvm_dis(&project.path("portable.bc"), Text::AsWritten).assert_has(OPCODES);
    let seen = with_llvm_dis(&project.path("recent.bc"), Text::AsWritten);
    seen.assert_has("ptrtoaddr #dbg_assign #dbg_value #dbg_declare_value");
}

#[test]
fn llvm_15_to_21_have_every_instruction_read() {
    for release in 15..=21 {
        let path = fixture(&format!("portable{release}.bc"));
        let kind = if release < 19 {
            Text::Upgraded
        } else {
            Text::AsWritten
        };
        with_llvm_dis(&path, kind).assert_has(OPCODES);
    }
}

#[test]
fn what_llvm_22_no_longer_has_reads_as_it_was_written() {
    let text = fs::read_to_string(fixture("retired.ll")).unwrap();
    let seen = with_text(
        &fs::read(fixture("retired15.bc")).unwrap(),
        &text,
        Text::AsWritten,
    );
    assert_eq!(seen.instructions, 10);
}

#[test]
fn typed_pointers_read_as_opaque_ones() {
    let bytes = fs::read(fixture("typed15.bc")).unwrap();
    let module = &ir::read_bitcode("a.bc", &bytes, 0).unwrap()[0];
    let function = &module.functions[0];
    assert_eq!(
        module.instrumentation(function),
        Instrumentation::Classic(5)
    );
    let instructions = &module.body(function).unwrap().instructions[1..];
    assert_eq!(
        Vec::from_iter(instructions.iter().map(|it| module.slice(it.span))),
        [
            "%slot = alloca i32, align 4",
            "%field = getelementptr inbounds %node, ptr %n, i64 0, i32 1",
            "%bytes = bitcast ptr %field to ptr",
            "call void @old(ptr %bytes)",
            "%value = load i32, ptr %field, align 4",
            "ret i32 %value",
        ]
    );
}

#[test]
fn mentions_are_counted_as_in_text() {
    let text = fs::read_to_string(fixture("portable.ll")).unwrap();
    let bytes = fs::read(fixture("portable21.bc")).unwrap();
    let text = ir::read_modules("a.ll", &text).unwrap()[0]
        .mentions()
        .unwrap();
    let module = &ir::read_bitcode("a.bc", &bytes, 0).unwrap()[0];
    let mentions = module.mentions().unwrap();
    // Its definition, a table and a return.
    assert_eq!(mentions["taken"], 3);
    for function in module.functions.iter().filter(|it| it.name != "1") {
        assert_eq!(
            mentions[&function.name], text[&function.name],
            "{}",
            function.name
        );
    }
}

#[test]
fn the_modules_flags_can_be_read() {
    let bytes = fs::read(fixture("portable15.bc")).unwrap();
    let module = &ir::read_bitcode("a.bc", &bytes, 0).unwrap()[0];
    let first = module.tokens(module.flags.unwrap()).next().unwrap();
    let operands = module.operands(first.span()).unwrap();
    let values = Vec::from_iter(operands.iter().map(|it| it.last.name()));
    assert_eq!(values, ["2", "Debug Info Version", "3"]);
}

#[test]
fn llvm_23s_bytes_and_flags_read_as_its_text() {
    let bytes = std::fs::read(crate::bitcode::fixture("bytes23.bc")).unwrap();
    let module = irheat::internals::ir::read_bitcode("bytes23.bc", &bytes, 0)
        .unwrap()
        .remove(0);
    let body = module.body(&module.functions[0]).unwrap();
    let printed = Vec::from_iter(body.instructions.iter().map(|it| module.slice(it.span)));
    let lines = include_str!("../../data/bitcode/bytes.ll").lines();
    assert_eq!(
        printed,
        Vec::from_iter(lines.filter_map(|it| it.strip_prefix("  ")))
    );
}

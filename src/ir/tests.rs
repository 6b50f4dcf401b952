use cranelift_entity::EntityRef;

use super::*;
use crate::guid::Guid;

fn module(text: &str) -> Module {
    read_modules("test.ll", text).unwrap().remove(0)
}

/// Each block of the first function as `label>successor,successor`.
fn shape(text: &str) -> Vec<String> {
    let module = module(text);
    let blocks = &module.body(&module.functions[0]).unwrap().blocks;
    let describe = |block: &Block| {
        let labels: Vec<&str> = (block.successors.iter())
            .map(|&to| &*blocks[to].label)
            .collect();
        format!("{}>{}", block.label, labels.join(","))
    };
    blocks.values().map(describe).collect()
}

/// The line of the first fault, and its message.
fn fault(text: &str) -> (usize, String) {
    let error = match read_modules("test.ll", text) {
        Err(error) => error,
        Ok(modules) => (modules[0].body(&modules[0].functions[0]).unwrap_err()).clone(),
    };
    let line = text[..error.offset].matches('\n').count() + 1;
    (line, error.message)
}

#[test]
fn numbers_unnamed_blocks_after_unnamed_parameters_and_values() {
    let text = "define void @f(i32, ptr %named, %pair, i1 %2, ...) {
          %4 = add i32 %0, 1
          br i1 %2, label %5, label %\"a b\\22\"
        ; <label>:5:
          br label %6
        6:  ret void
        \"a b\\22\":  ; preds = %3 } \"
          unreachable }";
    assert_eq!(shape(text), ["3>5,a b\"", "5>6", "6>", "a b\">"]);
}

#[test]
fn a_metadata_name_may_have_escapes() {
    let text = "; ModuleID = 'a.c'\ndefine void @f() {\n  ret void, !a\\20b !0\n}\n\n\
                !\\23pragma = !{!0}\n\n!0 = !{}\n";
    assert_eq!(shape(text), ["0>"]);
}

#[test]
fn reads_every_terminator_in_successor_order() {
    let text = "define void @f(ptr %p) personality ptr @handler {
        start:
          switch i8 0, label %a [
            i8 1, label %b
            i8 -2, label %b
          ], !prof !0
        a:
          invoke void @g()
                  to label %b unwind label %dispatch
        b:
          callbr void asm \"jmp ${0:l}; }\", \"!i\"()
                  to label %to [label %a]
        to:
          indirectbr ptr %p, [label %a, label %pad]
        dispatch:
          %s = catchswitch within none [label %catch] unwind label %cleanup
        catch:
          %c = catchpad within %s [ptr null]
          catchret from %c to label %a
        cleanup:
          %d = cleanuppad within none []
          cleanupret from %d unwind to caller
        pad:
          %e = landingpad { ptr, i32 }
                  cleanup
                  catch ptr null
          resume { ptr, i32 } %e
        }";
    let expected = [
        "start>a,b,b",
        "a>b,dispatch",
        "b>to,a",
        "to>a,pad",
        "dispatch>cleanup,catch",
        "catch>a",
        "cleanup>",
        "pad>",
    ];
    assert_eq!(shape(text), expected);
    let module = module(text);
    let body = module.body(&module.functions[0]).unwrap();
    assert_eq!(body.blocks[BlockId::new(7)].instructions.len(), 2);
    let conditions = module.successor_conditions(body, &body.blocks[BlockId::ENTRY]);
    assert_eq!(conditions, ["default", "1", "-2"]);
}

#[test]
fn tells_callees_apart() {
    let module = module(
        "define void @f(ptr %p) {
          %a = tail call %pair (i32, ...) @direct(i32 1)
          call fastcc { i32 } %p(ptr @argument)
          call void bitcast (void (i8*)* @cast to void ()*)()
          call void asm sideeffect \"nop\", \"\"()
            #dbg_value(i32 0, !1, !DIExpression(), !2)
          call void @llvm.instrprof.increment(ptr @f, i64 7, i32 3, i32 2)
          ret void
        }",
    );
    let body = module.body(&module.functions[0]).unwrap();
    let kinds: Vec<String> = (body.instructions.iter())
        .map(|instruction| match instruction.kind {
            Kind::Call(Callee::Direct(name)) => module.slice(name).to_owned(),
            kind => format!("{kind:?}"),
        })
        .collect();
    let increment = "Increment(Marker { is_own: true, total: 3, index: Some(2) })";
    let expected = [
        "@direct",
        "Call(Indirect)",
        "@cast",
        "Call(Other)",
        "DebugRecord",
        increment,
        "Other",
    ];
    assert_eq!(kinds, expected);
}

#[test]
fn takes_guids_from_attachments_then_from_names() {
    let module = module(
        "source_filename = \"dir/a.c\"
        define internal void @loc() { ret void }
        define void @\"\\01main\"() { ret void }
        define void @other() !guid !0 { ret void }
        define void @inline() !guid !{i64 5} { ret void }
        !0 = !{ i64 -1 }",
    );
    let guids: Vec<Guid> = module.functions.iter().map(|f| f.guid).collect();
    let expected = [4244603095735804922, 15822663052811949562, u64::MAX, 5];
    assert_eq!(guids, expected.map(Guid));
}

#[test]
fn finds_modules_among_a_compilers_messages() {
    let first = "; ModuleID = 'a.c'\nsource_filename = \"a.c\"\ndeclare void @f()";
    let second = "; *** IR Dump ***\n; ModuleID = 'b.c'\ndefine void @g() {\n  ret void\n}";
    let log = format!(
        "a.c:1:2: warning: unused\n    1 | int x; }}\n{first}\nmake: b.o\n{second}\n1 warning generated.\n"
    );
    let modules = read_modules("build.log", &log).unwrap();
    let texts: Vec<&str> = modules.iter().map(|m| m.slice(m.span)).collect();
    assert_eq!(texts, [first, second.split_once('\n').unwrap().1]);
}

#[test]
fn resolves_inlined_locations() {
    let module = module(
        "define void @f() {\n ret void, !dbg !1\n}
        !1 = !DILocation(line: 7, scope: !2, inlinedAt: !4)
        !2 = distinct !DILexicalBlock(scope: !3, file: !6, line: 6)
        !3 = distinct !DISubprogram(name: \"inner\", file: !6)
        !4 = distinct !DILocation(line: 20, column: 3, scope: !5)
        !5 = distinct !DISubprogram(name: \"f\", file: !7)
        !6 = !DIFile(filename: \"/include/a.h\", directory: \"/src\")
        !7 = !DIFile(filename: \"a.c\", directory: \"/src\")",
    );
    let body = module.body(&module.functions[0]).unwrap();
    let lines: Vec<String> = (module.source_lines(&body.instructions[0]).iter())
        .map(|at| format!("{} {}:{}", at.function, at.file.path, at.line))
        .collect();
    assert_eq!(lines, ["inner /include/a.h:7", "f /src/a.c:20"]);
}

#[test]
fn says_where_a_file_is_cut_off_or_malformed() {
    let cases = [
        ("\ndefine void @f() {\n  ret void\n", 2, "`}`"),
        ("declare void @g()\ndefine void", 2, "a definition"),
        ("declare void @g()\n!0 = !{i32 1,", 2, "cut off"),
        ("source_filename = \"a\"\n!0 = !{!1}\n", 2, "of !1"),
        ("declare void @g()\nnoise\n!0 = !{}", 2, "a definition"),
        ("define void @f() {\n br label %x\n}", 2, "named %x"),
        ("define void @f() {\na:\nb:\n ret void\n}", 3, "terminator"),
        ("define void @f() {\n 12 + 3\n}", 2, "an instruction"),
        ("define void @f() {\n make all\n}", 2, "an instruction"),
    ];
    for (text, line, part) in cases {
        let (found, message) = fault(text);
        assert!(found == line && message.contains(part), "{text}: {message}");
    }
}

#[test]
fn an_unknown_instruction_passes_through() {
    let text = "define void @f(ptr %p) {\n fence seq_cst\n frob ptr %p\n %a = frob\n unreachable }";
    assert_eq!(shape(text), ["0>"]);
}

#[test]
fn a_node_number_inside_a_string_is_no_reference() {
    let module = module("source_filename = \"a\"\n@s = constant [3 x i8] c\"!99\" ; !98\n");
    assert_eq!(module.next_node_number(), 0);
}

#[test]
fn a_name_of_digits_is_not_that_number() {
    let text = "define void @f(i1 %0) {\n br i1 %0, label %\"2\", label %2\n\
                \"2\":\n br label %2\n2:\n ret void\n}";
    assert_eq!(shape(text), ["1>\"2\",2", "\"2\">2", "2>"]);
}

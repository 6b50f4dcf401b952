//! Syntax that no LLVM has printed yet must pass through, wherever it stands.

use cranelift_entity::EntityRef;

use super::*;

/// Each replaces a piece of the module.
const INVENTIONS: [(&str, &str); 17] = [
    (
        "%pair =",
        "module asm(cpu: \"x\")\n    \".globl a\"\n    \"cc -c\"\n\n%pair =",
    ),
    (
        "%pair =",
        "module glue\n    \"one\"\n    Kind: \"two\"\n\n%pair =",
    ),
    (
        "%pair =",
        "target endianness = \"middle\"\n\nstrictness high\n\n%pair =",
    ),
    ("$shared =", "%shape = layout [4 x Packed.Low]\n\n$shared ="),
    (
        "$shared =",
        "&region = arena \"r\" {\n  size: 4\n}\n\n$shared =",
    ),
    ("-1.500000e+00", "f0x3FD5555555555555"),
    ("-1.500000e+00", "-huge.Q'7"),
    ("@handler(...)", "@handler(...) Pure<all:ways> ~7"),
    ("\"all\" }", "\"all\" Effects/none }"),
    ("ret i32 0", "ret i32 -wobble.X"),
    (
        "  unreachable",
        "  quiesce\n  %q = conjure Q7 -x\n  unreachable",
    ),
    ("  unreachable", "  halt forever"),
    (
        "  resume { ptr, i32 } %caught",
        "  toss i1 true, label %done, label %0",
    ),
    (
        "unwind label %pad",
        "unwind label %pad\n          retrying i32 3",
    ),
    ("    #dbg_value", "    #hint_cold(!2)\n    #dbg_value"),
    ("!{!\"a compiler\"}", "!\"a compiler\""),
    ("scope: !1)\n", "scope: !1)\n\nseal = \"abc\"\n"),
];

#[test]
fn what_is_new_stays_in_the_module_and_leaves_its_blocks() {
    for (old, new) in INVENTIONS {
        let text = MODULE.replacen(old, new, 1);
        assert_ne!(text, MODULE);
        for log in [text.clone(), after("X", &text) + "1 warning generated.\n"] {
            let module = only(&log);
            assert_eq!(code(&module), without_blanks(&text), "{new}");
            let body = module.body(&module.functions[0]);
            assert_eq!(body.map(|it| it.blocks.len()), Ok(5), "{new}");
        }
    }
}

#[test]
fn a_new_terminator_goes_where_its_labels_say() {
    let text = "define void @f() {\na:\n  toss label %c, label %b\nb:\n  %x = leap i8 0\n          \
                onto label %c\nc:\n  halt\n}\n";
    let module = only(text);
    let blocks = &module.body(&module.functions[0]).unwrap().blocks;
    let successors = Vec::from_iter(
        blocks
            .values()
            .map(|it| Vec::from_iter(it.successors.iter().map(|to| to.index()))),
    );
    assert_eq!(successors, [vec![2, 1], vec![2], vec![]]);
}

use super::*;
use crate::ir::is_ir;

/// Each may land between any two lines of a dump.
pub(super) const MESSAGES: [&str; 14] = [
    "clang -O2 -c b.c -o b.o\n",
    "make[1]: Entering directory '/src/it's'\n",
    "[ 50%] Building C object b.c.o\n",
    "[2/7] Linking C executable app\n",
    "-- Configuring done\n",
    "  CC       b.o\n",
    "   Compiling app v0.1.0 (/src/app)\n",
    "2 warnings generated.\n",
    "b.c:9:1: remark: 'f' inlined into 'g' [-Rpass=inline]\n",
    "b.c:3:9: warning: odd [-Wodd]\n    3 | char c = '\"'; }\n      |      ^\n",
    "C:\\my src\\b.c:4:1: warning: no return\n}\n^\n",
    "b.c:5:1: note: here\ndefine void @f() {\n^~~~~~\n",
    "b.c:6:1: note: here\n; *** IR Dump After X on f ***\n  ^\n",
    "warning: unused\n --> b.rs:1:5\n  |\n1 | let s = \"; *** IR Dump After\n  |\n  = note: on\n",
];

#[test]
fn a_whole_message_is_passed_over_wherever_it_stands() {
    let log = after("X", MODULE);
    let line_starts = log.match_indices('\n').map(|(at, _)| at + 1).chain([0]);
    for at in line_starts {
        for message in MESSAGES {
            let module = only(&[&log[..at], message, &log[at..]].concat());
            assert_eq!(code(&module), without_blanks(MODULE), "{message} at {at}");
            assert_eq!(module.body(&module.functions[0]).unwrap().blocks.len(), 5);
            assert_eq!(module.note(), None);
        }
    }
}

#[test]
fn any_text_may_stand_around_a_dump() {
    let noise = "[INFO] { \" (\nto do\n\n \"/bin/clang\" -cc1\n@echo off\n  ret void\n; so\n";
    let module = only(&[noise, &after("X", MODULE), noise].concat());
    assert_eq!(module.slice(module.span), MODULE.trim_end());
}

#[test]
fn colours_and_a_prompt_before_the_banner_are_dropped() {
    let warning = "\x1b[1ma.c:1:1: \x1b[0;1;35mwarning: \x1b[0mno\n}\n\x1b[0;1;32m^\n\x1b[0m";
    for lead in [warning, "compiling a.c... ", "[==> ] 1/2\r\x1b[K"] {
        let log = [MODULE, lead, &after("X", &MODULE.replace("a.c", "b.c"))].concat();
        assert_eq!(read(&log).len(), 2);
    }
}

#[test]
fn the_old_pass_managers_banner_may_share_the_modules_line() {
    let module = only(&format!("*** IR Dump After Simplify the CFG ***{MODULE}"));
    assert_eq!(module.slice(module.span), MODULE.trim_end());
}

#[test]
fn powershells_account_is_passed_over_but_its_wrapping_is_refused() {
    let account = "clang : ; *** IR Dump After X on [module] ***
At line:1 char:1
+ clang -c a.c -mllvm -print-after=x 2> a.ll
+ ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    + CategoryInfo          : NotSpecified: (; *** IR Dump A...le] ***:String) [], RemoteException
    + FullyQualifiedErrorId : NativeCommandError
 \n";
    assert_eq!(
        code(&only(&[account, MODULE].concat())),
        without_blanks(MODULE)
    );
    for (whole, wrapped) in [
        ("i32 @handler(i32", "i32 @hand\nler(i32"),
        ("pick\", spFlags", "pick\", \nspFlags"),
        ("#0 personality", "#0 \npersonality"),
        ("+00, align 8", "+00, align \n8"),
    ] {
        let log = [account, &MODULE.replace(whole, wrapped)].concat();
        assert!(refusal(&log).contains("PowerShell"), "{wrapped}");
    }
}

#[test]
fn an_edited_dump_is_still_read() {
    let edits = [
        ("  unreachable", "\n\n\tunreachable ; Never! {"),
        ("  ret i32 0\n}", "  ret i32 0 }"),
        ("line: 12, ", "line: 12,\n  ; Why?\n    "),
        (
            "declare",
            "; *** IR Dump After Y on g ***\ndefine void @g()\n{ ret void }\ndeclare",
        ),
    ];
    let edited = (edits.iter()).fold(MODULE.to_owned(), |text, (old, new)| text.replace(old, new));
    let module = only(&edited);
    assert_eq!(module.slice(module.span), edited.trim_end());
    assert_eq!(module.functions.len(), 2);
}

#[test]
fn a_summary_is_part_of_the_module() {
    let text = format!("{MODULE}\n^0 = module: (path: \"a.o\", hash: (0, 0))\n^1 = flags: 8\n\n");
    assert_eq!(code(&only(&text)), without_blanks(&text));
}

#[test]
fn lines_keep_their_numbers() {
    let broken = MODULE.replace("label %0", "label %nowhere");
    let log = [
        "\x1b[1mmake: x\n",
        &after("X", MODULE),
        &after("Y", &broken),
    ]
    .concat();
    let log = log
        .replace("@llvm.instrprof.", "@")
        .replace("entry:\n", "entry:\nmake: y\n");
    let module = only(&log);
    let fault = module.body(&module.functions[0]).unwrap_err();
    let line = module.text[..fault.offset].matches('\n').count();
    assert!(log.lines().nth(line).unwrap().ends_with("%nowhere"));
}

#[test]
fn a_log_of_loops_and_machine_code_says_what_it_lacks() {
    let log =
        "; *** IR Dump After LICMPass on loop %3 in function f ***\n\n; Loop:\n3:\n  br label %3
# *** IR Dump After Greedy (greedy) ***:\n# Machine code for function f:\nbb.0:\n  RET 0\n";
    assert!(is_ir(log) && refusal(log).contains("-print-module-scope"));
}

#[test]
fn a_prefix_on_each_line_is_dropped() {
    let prefixes: [fn(usize) -> String; 5] = [
        |n| format!("2031-01-02T03:04:05.{n:07}Z "),
        |n| format!("2031-01-02T03:04:05.{n:06}Z 01E "),
        |n| format!("[03:04:{n:02}] "),
        |n| format!("#8 {n}.125 "),
        |_| "build-1  | ".to_owned(),
    ];
    for log in [
        MODULE.to_owned(),
        ["make: a.o\n", &after("X", MODULE)].concat(),
    ] {
        for prefix in prefixes {
            let line = |(n, line)| format!("{}\n", (prefix(n) + line).trim_end());
            let log: String = log.lines().enumerate().map(line).collect();
            assert!(is_ir(&log));
            assert_eq!(code(&only(&log)), without_blanks(MODULE), "{log}");
        }
    }
}

#[test]
fn a_block_comment_is_no_code() {
    let text = MODULE
        .replace("%pair =", "/* One\ndefine void @g() {\n \" */\n%pair =")
        .replace("  unreachable", "  /* } ; */ unreachable/**/ ; /* not one")
        .replace("a compiler", "/* a compiler");
    let log = [
        "rm -f out/*.o\n    3 | /* in a source\n",
        &after("X", &text),
    ]
    .concat();
    let tokens = |it: Module| Vec::from_iter(it.tokens(it.span).map(|it| it.text.to_owned()));
    let expected = MODULE.replace("a compiler", "/* a compiler");
    assert_eq!(tokens(only(&log)), tokens(only(&expected)));
}

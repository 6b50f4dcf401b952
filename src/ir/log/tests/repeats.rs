use super::*;

const PLAIN: &str = "";
const LOWERED: &str = "  store i64 1, ptr @__profc_f\n";

fn counter(global: &str, hash: u32) -> String {
    format!("  call void @llvm.instrprof.increment(ptr @{global}, i64 {hash}, i32 1, i32 0)\n")
}

/// It returns `tag`, which shows which dump was used.
fn function(header: &str, body: &str, tag: u32) -> String {
    format!("define {header} {{\n{body}  ret i32 {tag}\n}}\n")
}

fn main(body: &str, tag: u32) -> String {
    function("i32 @main()", body, tag)
}

fn helper(body: &str, tag: u32) -> String {
    function("internal i32 @helper()", body, tag)
}

fn module(source: &str, functions: &str) -> String {
    format!("; ModuleID = '{source}'\nsource_filename = \"{source}\"\n{functions}")
}

fn log(dumps: &[(&str, String)]) -> String {
    dumps.iter().map(|(pass, code)| after(pass, code)).collect()
}

/// The tags of each module's functions.
#[track_caller]
fn tags(log: &str) -> Vec<Vec<u32>> {
    let tags = |module: &Module| {
        let code = code(module);
        let tags = code.lines().filter_map(|it| it.strip_prefix("  ret i32 "));
        tags.map(|tag| tag.parse().unwrap()).collect()
    };
    read(log).iter().map(tags).collect()
}

#[test]
fn the_first_module_with_counters_is_used() {
    let counted = counter("__profn_main", 7);
    let log = log(&[
        ("A", module("a.c", &main(PLAIN, 1))),
        ("B", module("a.c", &main(&counted, 2))),
        ("C", main(&counted, 3)),
        ("D", module("a.c", &main(&counted, 4))),
        ("E", module("a.c", &main(LOWERED, 5))),
    ]);
    assert_eq!(tags(&log), [[2]]);
    let module = only(&log);
    let note = "holds 4 dumps of a.c and 1 of its single functions; \
                  the one after B, at line 7, is used";
    assert_eq!(module.note(), Some(note));
    assert!(!module.is_partial && !module.text.contains("ret i32 1"));
}

#[test]
fn without_counters_the_last_module_is_used() {
    let dumps = [1, 2].map(|tag| ("A", module("a.c", &main(PLAIN, tag))));
    let note = "holds 2 dumps of a.c; the one after A, at line 7, is used";
    assert_eq!(only(&log(&dumps)).note(), Some(note));
    let around = log(&[("F", helper(PLAIN, 3)), ("F", main(PLAIN, 4))]);
    assert_eq!(tags(&[&*around, &log(&dumps), &around].concat()), [[2]]);
    let output = module("a.c", &main(PLAIN, 5));
    assert_eq!(tags(&(log(&dumps) + &output)), [[5]]);
}

#[test]
fn guids_are_preferred_unless_the_code_has_changed() {
    let counted = counter("main", 7);
    let named = |tag| function("i32 @main() !guid !0", &counted, tag) + "!0 = !{i64 5}\n";
    for (tag, guid) in [(1, 5), (2, 15822663052811949562)] {
        let dumps = [main(&counted, 1), named(tag)].map(|it| module("a.c", &it));
        let log = after("Gen", &dumps[0]) + &after("Later", &dumps[1]);
        assert_eq!(only(&log).functions[0].guid.0, guid);
    }
}

#[test]
fn each_single_function_gets_its_own_choice() {
    let log = log(&[
        ("A", main(PLAIN, 1) + &helper(PLAIN, 2)),
        ("B", main(&counter("__profn_main", 7), 3)),
        ("B", helper(&counter("__profn_inlined", 8), 4)),
        ("L", "\n; Loop:\n3:\n  br label %3\n".to_owned()),
        ("C", main(&counter("__profn_main", 7), 5)),
        ("C", helper(PLAIN, 6)),
    ]);
    assert_eq!(tags(&log), [[3, 6]]);
    let note = "holds 6 dumps of 2 functions; each function's first dump with counters, \
                  or else its last, is used, starting with the one after B, at line 8";
    assert_eq!(only(&log).note(), Some(note));
    assert!(only(&log).is_partial);
}

#[test]
fn single_functions_with_counters_outrank_a_module_without() {
    let log = log(&[
        ("A", module("a.c", &helper(PLAIN, 1))),
        ("B", helper(&counter("helper", 7), 2)),
    ]);
    assert_eq!(tags(&log), [[2]]);
    assert_eq!(only(&log).source_filename, b"a.c");
}

#[test]
fn a_local_function_whose_guid_cannot_be_known_is_remarked_on() {
    let module = only(&after("B", &helper(&counter("helper", 7), 2)));
    assert!(module.note().unwrap().starts_with("names no source file"));
}

#[test]
fn namesakes_in_other_modules_stay() {
    let whole = |source, tag| module(source, &main(PLAIN, tag));
    let once = "PGOInstrumentationGen";
    let more = module(
        "a.c",
        &(main(PLAIN, 2) + &function("i32 @more()", PLAIN, 3)),
    );
    let cases = [
        log(&[("A", whole("a.c", 1)), ("A", whole("b.c", 2))]),
        log(&[(once, whole("a.c", 1)), (once, whole("a.c", 2))]),
        after("A", &whole("a.c", 1)) + "clang -c a.c\n" + &after("A", &whole("a.c", 2)),
        whole("a.c", 1) + &whole("a.c", 2),
        after("A", &whole("a.c", 1)) + &after("A", &more),
    ];
    for log in cases {
        let firsts: Vec<u32> = tags(&log).iter().map(|tags| tags[0]).collect();
        assert_eq!(firsts, [1, 2], "{log}");
    }
    assert_eq!(tags(&after(once, &whole("a.c", 1)).repeat(2)), [[1]]);
}

#[test]
fn namesakes_among_single_functions_stay() {
    let counted = |file: &str| counter(&format!("__profn_{file}_helper"), 7);
    let other = |body, tag| function("i32 @other()", body, tag);
    let by_label = log(&[
        ("A", helper(&counted("a.c"), 1)),
        ("A", helper(&counted("b.c"), 2)),
    ]);
    assert_eq!(tags(&by_label), [[1], [2]]);
    let by_stage = log(&[
        ("A", main(PLAIN, 1)),
        ("A", main(LOWERED, 2)),
        ("A", other(PLAIN, 3) + &main(PLAIN, 4)),
        ("A", other(LOWERED, 5) + &main(LOWERED, 6)),
    ]);
    assert_eq!(tags(&by_stage), [vec![2], vec![5, 6]]);
    let second = after("A", &(other(PLAIN, 2) + &main(PLAIN, 3)));
    let by_build_line = after("A", &main(PLAIN, 1)) + "[2/2] Building b.o\n" + &second;
    assert_eq!(tags(&by_build_line), [vec![1], vec![2, 3]]);
}

//! Functions that are left by `exit`, `longjmp` or an exception, and coroutines.

use serde_json::{Value, json};

use crate::builds::Project;

const PRELUDE: &str = r"
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))
volatile int sink;
";
const UNPROMOTED: &str = "-grecord-command-line -fprofile-update=atomic \
                          -mllvm -do-counter-promotion=false";

/// `check` throws for 30 of its 90 numbers, all in the first call. Of the 60 others, 30 are odd.
const THROWS: &str = r#"
extern "C" {
NOINLINE void check(int n) { if (n % 3 == 0) throw n; }
NOINLINE void odd(void) { sink++; }
NOINLINE void pass(int n) { check(n); if (n & 1) odd(); else sink--; sink *= 3; }
NOINLINE void run(void) {
  for (int n = 0; n < 90; n++) try { pass(n); } catch (int) { sink = 0; }
}
}
int main() { run(); }
"#;

/// The two calls of `check` share a callee, so only contexts tell which of them threw.
const TWO_CALLS: &str = include_str!("../../data/two_calls.cpp");

fn built(file: &str, source: &str, flags: &str) -> Project {
    let project = Project::with(&[(file, &[PRELUDE, source].concat())]);
    project.build("app", &format!("{file} -lstdc++ -pthread {flags}"));
    project
}

fn contextual(file: &str, source: &str) -> Project {
    let project = Project::with(&[(file, &[PRELUDE, source].concat())]);
    project.build_contextual("app", file);
    project
}

fn function(project: &Project, name: &str) -> Value {
    let script =
        format!("irheat counts app.ll $(ls app.profraw app.json) --function {name} --json");
    project.json(&script)["functions"][0].take()
}

#[track_caller]
fn block<'a>(function: &'a Value, label: &str) -> &'a Value {
    let mut blocks = function["blocks"].as_array().unwrap().iter();
    let found = blocks.find(|it| it["label"] == label);
    found.unwrap_or_else(|| panic!("no {label} in {function}"))
}

#[track_caller]
fn assert_exact(project: &Project, name: &str, expected: &[(&str, u64)]) {
    let function = function(project, name);
    for &(label, count) in expected {
        let block = block(&function, label);
        assert_eq!(block["count"], count, "{name}: {block}");
        assert!(block["low"].is_null(), "{name}: {block}");
    }
    assert!(function["note"].is_null(), "{function}");
}

/// Gives the ends of the range, or the count twice.
#[track_caller]
fn assert_holds(function: &Value, label: &str, truth: u64) -> [u64; 2] {
    let block = block(function, label);
    let first = |fields: [&str; 3]| fields.into_iter().find_map(|it| block[it].as_u64());
    let low = first(["low", "at_least", "count"]).unwrap();
    let high = first(["high", "at_most", "count"]).unwrap_or(u64::MAX);
    assert!((low..=high).contains(&truth), "{truth} for {block}");
    [low, high]
}

#[test]
fn an_exception_through_a_plain_call_is_taken_from_the_blocks_after_it() {
    for project in [
        built("app.cpp", THROWS, UNPROMOTED),
        contextual("app.cpp", THROWS),
    ] {
        let blocks = [
            ("entry", 90),
            ("if.then", 30),
            ("if.else", 30),
            ("if.end", 60),
        ];
        assert_exact(&project, "pass", &blocks);
    }
}

#[test]
fn annotate_still_writes_what_llvm_writes() {
    let project = built("app.cpp", THROWS, UNPROMOTED);
    let weights = "grep -o 'branch_weights.*\\|function_entry_count.*' | sort -u";
    let theirs = project.run(&format!(
        "llvm-profdata merge app.profraw -o app.profdata
         clang -O2 -c app.cpp -fprofile-use=app.profdata -mllvm -print-after=pgo-instr-use 2>&1 | {weights}"
    ));
    assert!(theirs.contains("branch_weights"));
    let ours = project.run(&format!("irheat annotate app.ll app.profraw | {weights}"));
    assert_eq!(ours, theirs);
}

#[test]
fn exit_ends_every_function_on_the_stack() {
    let source = r"
        NOINLINE void step(int n) { if (n == 40) exit(0); }
        NOINLINE void turn(int n) { step(n); if (n % 4 == 1) sink++; else sink = sink * 3 + 1; sink--; }
        NOINLINE void run(void) { for (int n = 0; sink != 12345; n++) turn(n); }
        int main(void) { run(); if (sink) sink = 2; }";
    let project = built("app.c", source, UNPROMOTED);
    assert_exact(
        &project,
        "main",
        &[("entry", 1), ("if.then", 0), ("if.end", 0)],
    );
    for project in [project, contextual("app.c", source)] {
        assert_exact(&project, "turn", &[("entry", 41), ("if.end", 40)]);
        assert_exact(&project, "run", &[("entry", 1), ("for.body", 41)]);
    }
}

#[test]
fn longjmp_leaves_one_function_and_enters_another_again() {
    let source = r"
        static jmp_buf back;
        NOINLINE void check(int n) { if (n % 5 == 0) longjmp(back, 1); }
        NOINLINE void good(void) { sink++; }
        NOINLINE void bad(void) { sink--; }
        NOINLINE void pass(int n) { check(n); if (n & 1) good(); sink *= 3; }
        NOINLINE void guard(int n) { if (setjmp(back)) bad(); else pass(n); sink *= 5; }
        int main(void) { for (int n = 0; n < 50; n++) guard(n); }";
    let project = built("app.c", source, UNPROMOTED);
    assert_exact(
        &project,
        "pass",
        &[("entry", 50), ("if.then", 20), ("if.end", 40)],
    );
    let blocks = [
        ("entry", 50),
        ("if.then", 10),
        ("if.else", 50),
        ("if.end", 50),
    ];
    assert_exact(&project, "guard", &blocks);
}

#[test]
fn a_thread_that_ends_itself_leaves_its_callers() {
    let source = r"
        NOINLINE void step(int n) { if (n == 9) pthread_exit(0); }
        NOINLINE void turn(int n) { step(n); if (n & 1) sink++; sink--; }
        static void *work(void *none) { for (int n = 0; sink != 12345; n++) turn(n); return none; }
        int main(void) {
          pthread_t thread;
          for (int n = 0; n < 3; n++) pthread_create(&thread, 0, work, 0), pthread_join(thread, 0);
        }";
    let project = built("app.c", source, UNPROMOTED);
    assert_exact(
        &project,
        "turn",
        &[("entry", 30), ("if.then", 12), ("if.end", 27)],
    );
}

#[test]
fn a_count_that_the_profile_leaves_open_is_a_range_with_its_call() {
    let project = built("app.cpp", TWO_CALLS, UNPROMOTED);
    let pass = function(&project, "pass");
    let truths = [
        ("entry", 120),
        ("if.then", 40),
        ("if.end", 100),
        ("if.end5", 70),
    ];
    let ranges = truths.map(|(label, truth)| assert_holds(&pass, label, truth));
    assert!(ranges.iter().any(|[low, high]| low < high), "{pass}");
    assert!(ranges.iter().all(|[low, high]| high - low <= 50), "{pass}");
    assert_eq!(pass["blames"][0]["callee"], "check");

    let files = "app.ll app.profraw";
    let hot = project.json(&format!("irheat hot {files} --json"));
    let mut rows = hot["functions"].as_array().unwrap().iter();
    let row = rows.find(|it| it["name"] == "pass").unwrap();
    assert_eq!(
        [&row["is_ranged"], &row["is_partial"]],
        [&json!(true), &json!(false)]
    );
    assert!(project.run(&format!("irheat hot {files}")).contains(" ±"));
    let table = project.run(&format!("irheat counts {files} --function pass"));
    assert!(table.contains('–') && table.contains("the call of `check` threw"));

    assert_exact(&contextual("app.cpp", TWO_CALLS), "pass", &truths);
}

#[test]
fn nothing_has_a_range_if_nothing_was_thrown() {
    let source = TWO_CALLS.replace("throw n", "{ if (sink == 12345) throw n; }");
    let project = built("app.cpp", &source, UNPROMOTED);
    assert_exact(&project, "pass", &[("if.end", 120), ("if.end5", 120)]);
    let all = project.run("irheat counts app.ll app.profraw --json");
    assert!(!all.contains("\"low\"") && !all.contains("at_least"));
}

#[test]
fn an_unwound_recursion_gets_bounds_and_no_wrong_number() {
    let source = r#"
        extern "C" NOINLINE void dive(int depth, bool fails) {
          if (depth == 0) { if (fails) throw 1; return; }
          dive(depth - 1, fails);
          if (depth & 1) sink++;
          sink *= 3;
        }
        int main() { for (int n = 0; n < 10; n++) try { dive(20, n < 4); } catch (int) {} }"#;
    let dive = function(&built("app.cpp", source, UNPROMOTED), "dive");
    assert_holds(&dive, "entry", 10 * 21);
    assert_holds(&dive, "if.then4", 6 * 10);
    assert_holds(&dive, "if.end5", 6 * 20);
}

#[test]
fn counts_that_a_loop_lost_from_its_registers_are_not_called_measured() {
    let source = r"
        NOINLINE void step(int n) { if (n == 90) exit(0); }
        NOINLINE void spin(void) { for (int n = 0; sink >= 0; n++) { step(n); if (n % 3 == 0) sink++; } }
        int main(void) { spin(); }";
    let spin = function(&built("app.c", source, ""), "spin");
    assert_holds(&spin, "for.body", 91);
    assert_holds(&spin, "if.then", 30);
}

#[test]
fn a_generator_that_is_destroyed_half_way_is_exact() {
    let source = r#"
        #include <coroutine>
        struct Numbers {
          struct promise_type {
            Numbers get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
            std::suspend_always initial_suspend() noexcept { return {}; }
            std::suspend_always final_suspend() noexcept { return {}; }
            std::suspend_always yield_value(int n) noexcept { sink = n; return {}; }
            void return_void() {}
            void unhandled_exception() {}
          };
          std::coroutine_handle<promise_type> handle;
        };
        NOINLINE Numbers upto(int end) { for (int n = 0; n < end; n++) co_yield n; }
        int main() {
          for (int end = 0; end < 10; end++) {
            auto handle = upto(end).handle;
            for (int n = 0; n < 6 && !handle.done(); n++) handle.resume();
            handle.destroy();
          }
        }"#;
    // Six generators yield 0 to 5 numbers and end. Four are destroyed at their sixth.
    let blocks = [("entry", 10), ("for.body", 15 + 24), ("for.cond", 21 + 24)];
    let project = built("app.cpp", source, &format!("-std=c++20 {UNPROMOTED}"));
    assert_exact(&project, "upto", &blocks);
}

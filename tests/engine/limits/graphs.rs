//! Functions of a hundred thousand blocks, in the shapes that invite quadratic work.

use serde_json::json;

use crate::limits::{MANY, Trial, repeat};

const WITH_A_PROFILE: &[&str] = &[
    "hot",
    "counts",
    "diverge",
    "annotate",
    "promote",
    "cfg --function f",
    "cfg --function f --format dot",
    "view views",
];

fn module(blocks: &str) -> String {
    format!(
        "declare void @rare() cold\n\
         define void @f(i1 %c, i32 %x, ptr %p) !guid !{{i64 1}} {{\n{blocks}}}\n"
    )
}

fn profile(counters: usize) -> String {
    let counters = vec!["7"; counters].join(", ");
    format!("Contexts:\n- Guid: 1\n  TotalRootEntryCount: 7\n  Counters: [ {counters} ]\n")
}

/// With a counter in each block, all at 7.
fn counted(blocks: &str) -> Trial {
    let (size, mut next) = (blocks.matches(":\n").count(), 0..);
    let count = |line: &str| match line.ends_with(':') {
        true => format!(
            "{line}\ncall void @llvm.instrprof.increment(ptr @f, i64 0, i32 {size}, i32 {})\n",
            next.next().unwrap()
        ),
        false => format!("{line}\n"),
    };
    let text = module(&String::from_iter(blocks.lines().map(count)));
    Trial::with(&[("f.ll", &text), ("f.yaml", &profile(size))])
}

fn bare(blocks: &str) -> Trial {
    let text = module(blocks);
    let weighted = text.replace("!guid", "!prof !{!\"function_entry_count\", i64 7} !guid");
    Trial::with(&[("f.ll", &text), ("weighted.ll", &weighted)])
}

/// With counters, with weights, and with neither.
#[track_caller]
fn assert_is_handled(blocks: &str) {
    let trial = counted(blocks);
    trial.run_each(WITH_A_PROFILE, "f.ll f.yaml");
    let counts = trial.json("counts f.ll f.yaml");
    let counts = counts["functions"][0]["blocks"].as_array().unwrap();
    assert_eq!(counts.len(), blocks.matches(":\n").count());
    assert!(counts.iter().all(|block| block["count"] == 7));

    let trial = bare(blocks);
    trial.run_each(&["instrument", "forward-constants"], "f.ll");
    let hot = trial.json("hot weighted.ll");
    assert_eq!(hot["functions"][0]["entries"], json!(7));
}

fn chain(link: impl Fn(usize) -> String) -> String {
    repeat(MANY, |it| format!("b{it}:\n{}\n", link(it))) + &format!("b{MANY}:\nret void\n")
}

fn switch(arm: impl Fn(usize) -> String) -> String {
    let cases = repeat(MANY, |it| format!("i32 {it}, label %b{it}\n"));
    format!("entry:\nswitch i32 %x, label %b{MANY} [\n{cases}]\n") + &chain(arm)
}

/// Each level's header may leave by `exit`.
fn nest(depth: usize, exit: impl Fn(usize) -> String) -> String {
    let header = |it| format!("h{it}:\nbr i1 %c, label %h{}, label {}\n", it + 1, exit(it));
    let latch = |it| {
        let level = depth - it;
        format!(
            "l{level}:\nbr i1 %c, label %h{level}, label %l{}\n",
            level - 1
        )
    };
    let middle = format!("h{depth}:\nbr label %l{depth}\n");
    repeat(depth, header) + &middle + &repeat(depth, latch) + "l0:\nret void\n"
}

#[test]
#[ignore = "needs a release build"]
fn a_chain() {
    let blocks = chain(|it| format!("br label %b{}", it + 1));
    assert_is_handled(&blocks);
    let trial = counted(&blocks);
    let link = "link f.ll f.yaml --function f --base http://localhost/";
    trial.refuses(link, "limit of 20000 blocks");
}

#[test]
#[ignore = "needs a release build"]
fn a_switch() {
    assert_is_handled(&switch(|_| format!("br label %b{MANY}")));
}

#[test]
#[ignore = "needs a release build"]
fn a_switch_whose_arms_fall_through() {
    assert_is_handled(&switch(|it| format!("br label %b{}", it + 1)));
}

#[test]
#[ignore = "needs a release build"]
fn a_chain_that_can_be_left_anywhere() {
    assert_is_handled(&chain(|it| {
        format!("br i1 %c, label %b{}, label %b{MANY}", it + 1)
    }));
}

#[test]
#[ignore = "needs a release build"]
fn a_loop_with_a_latch_in_every_block() {
    let links = chain(|it| format!("br i1 %c, label %b{}, label %b0", it + 1));
    assert_is_handled(&format!("entry:\nbr label %b0\n{links}"));
}

#[test]
#[ignore = "needs a release build"]
fn a_nest_of_loops() {
    assert_is_handled(&nest(MANY / 2, |level| format!("%l{level}")));
}

#[test]
#[ignore = "needs a release build"]
fn a_nest_whose_frequencies_take_quadratic_work() {
    let exits = repeat(MANY / 3, |it| format!("x{it}:\nret void\n"));
    let blocks = nest(MANY / 3, |level| format!("%x{level}")) + &exits;
    counted(&blocks).run_each(WITH_A_PROFILE, "f.ll f.yaml");
    let counts = bare(&blocks).messages("counts weighted.ll");
    assert!(counts.contains("limit of 20 million steps"), "{counts}");
}

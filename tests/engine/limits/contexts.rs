//! Context trees that are a hundred thousand deep, or as wide.

use serde_json::json;

use crate::limits::{MANY, Trial, repeat};

const COMMANDS: &[&str] = &[
    "hot",
    "check",
    "diverge",
    "promote",
    "annotate",
    "contexts --function f --limit 5",
    "cfg --function f",
    "link --function f --base http://localhost/",
    "view views",
];

/// `f` makes each call through a pointer, on one side of a branch.
fn module(sites: usize) -> String {
    let call = |it| {
        format!(
            "call void @llvm.instrprof.callsite(ptr @f, i64 0, i32 {sites}, i32 {it}, ptr %p)\n\
             call void %p(i1 %c, ptr %p)\n"
        )
    };
    let count = |it| format!("call void @llvm.instrprof.increment(ptr @f, i64 0, i32 2, i32 {it})");
    format!(
        "define void @f(i1 %c, ptr %p) !guid !{{i64 1}} {{\n{}\n\
         br i1 %c, label %calls, label %end\ncalls:\n{}\n{}br label %end\nend:\nret void\n}}\n",
        count(0),
        count(1),
        repeat(sites, call),
    )
}

/// The root is a context of `f`, and each of `sites` is a list of contexts.
fn profile(sites: &str) -> String {
    format!(
        "Contexts:\n- {{Guid: 1, TotalRootEntryCount: 1, Counters: [1, 1], Callsites: [{sites}]}}\n"
    )
}

fn leaf(guid: usize) -> String {
    format!("{{Guid: {guid}, Counters: [1, 0]}}")
}

fn tower(guid: impl Fn(usize) -> usize) -> Trial {
    let open = |it| format!("[{{Guid: {}, Counters: [1, 1], Callsites: [", guid(it));
    let sites = format!("{}[{}]{}", repeat(MANY, open), leaf(1), "]}]".repeat(MANY));
    Trial::with(&[("f.ll", &module(1)), ("f.yaml", &profile(&sites))])
}

#[test]
#[ignore = "needs a release build"]
fn a_deep_recursion() {
    let trial = tower(|_| 1);
    trial.run("convert f.yaml --to ctxprofdata -o f.ctxprofdata");
    trial.run_each(COMMANDS, "f.ll f.ctxprofdata");
    let twice = trial.json("hot f.ll f.yaml f.ctxprofdata");
    assert_eq!(twice["functions"][0]["entries"], json!(2 * (MANY + 2)));
    trial.run("diff f.yaml f.ctxprofdata f.ll");
    trial.run("promote f.ll f.yaml --function f --target f -o g.ll --profile-out g.ctxprofdata");

    trial.refuses("stacks f.ll f.yaml", "limit of 1024 MiB");
    trial.refuses(
        "contexts f.ll f.yaml --function f --json",
        "limit of 50 million calls",
    );
    let far = format!(
        "counts f.ll f.yaml --context ...{}",
        "/0:f".repeat(2000).replacen("0:", "", 1)
    );
    trial.refuses(&far, "limit of 1000 calls");
}

#[test]
#[ignore = "needs a release build"]
fn a_deep_path_of_distinct_functions() {
    let trial = tower(|depth| depth + 2);
    trial.run_each(&["flatten", "view views"], "f.yaml");
    trial.run_each(COMMANDS, "f.ll f.yaml");
    assert_eq!(trial.json("hot f.ll f.yaml")["functions"][0]["entries"], 2);
}

#[test]
#[ignore = "needs a release build"]
fn one_site_with_many_targets() {
    let site = format!("[{}]", Vec::from_iter((1..=MANY).map(leaf)).join(", "));
    let trial = Trial::with(&[("f.ll", &module(1)), ("f.yaml", &profile(&site))]);
    trial.run_each(COMMANDS, "f.ll f.yaml");
    assert_eq!(trial.json("hot f.ll f.yaml")["functions"][0]["entries"], 2);
}

#[test]
#[ignore = "needs a release build"]
fn many_sites() {
    let sites = vec![format!("[{}]", leaf(1)); MANY].join(", ");
    let trial = Trial::with(&[("f.ll", &module(MANY)), ("f.yaml", &profile(&sites))]);
    let commands = COMMANDS
        .iter()
        .copied()
        .filter(|it| !it.starts_with("link"));
    trial.run_each(&Vec::from_iter(commands), "f.ll f.yaml");
    let hot = trial.json("hot f.ll f.yaml");
    assert_eq!(hot["functions"][0]["entries"], json!(MANY + 1));
}

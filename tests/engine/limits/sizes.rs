//! Long lines, many functions, the largest counts, and files past the limits.

use std::fs::File;

use serde_json::json;

use crate::limits::{MANY, Trial, repeat};

const IR: &str = include_str!("../../data/shop.ll");
const PROFILE: &str = include_str!("../../data/shop.yaml");
const COMMANDS: &[&str] = &[
    "hot",
    "counts",
    "diverge",
    "stacks",
    "promote",
    "annotate",
    "contexts --function 3",
    "cfg --function 3",
    "view views",
];

#[test]
#[ignore = "needs a release build"]
fn a_line_of_ten_megabytes() {
    const LENGTH: usize = 10_000_000;
    let word = "x".repeat(LENGTH);
    let nested = format!("{}i8{}", "{".repeat(LENGTH / 2), "}".repeat(LENGTH / 2));
    let arguments = format!("call i32 @many({}i8 0)", "i8 0, ".repeat(LENGTH / 6));
    for (old, new) in [
        ("add i32 1, 2", arguments),
        ("add i32 1, 2", format!("alloca {nested}")),
        ("%price", format!("%{word}")),
        ("<dear>", word.clone()),
        (
            "_ZN4shop8classifyEb",
            format!("_Z1f{}i", "P".repeat(LENGTH)),
        ),
        ("Two roots", word),
    ] {
        let trial = Trial::with(&[("shop.ll", &IR.replace(old, &new)), ("shop.yaml", PROFILE)]);
        trial.run_each(COMMANDS, "shop.ll shop.yaml");
        trial.run("check shop.ll shop.yaml");
        let counts = trial.json("counts shop.ll shop.yaml --function 3");
        assert_eq!(counts["functions"][0]["blocks"][1]["count"], 18);
    }
}

#[test]
#[ignore = "needs a release build"]
fn many_functions_of_nearly_one_name() {
    let function = |it| format!("define void @_Z1fILi{it}EEvv() {{\nret void\n}}\n");
    let functions = repeat(MANY, function);
    let trial = Trial::with(&[
        ("more.ll", &functions),
        ("shop.ll", IR),
        ("shop.yaml", PROFILE),
    ]);
    trial.run_each(&["hot", "check", "view views"], "shop.ll more.ll shop.yaml");
    trial.run_each(&["instrument", "forward-constants"], "more.ll");
    let counts = trial.json("counts more.ll shop.ll shop.yaml --function _Z1fILi77EEvv");
    assert_eq!(counts["functions"][0]["short_name"], "f<77>");
}

#[test]
#[ignore = "needs a release build"]
fn the_largest_counts_saturate() {
    let most = u64::MAX.to_string();
    let counts = PROFILE.replace("[ 10", "[ N").replace("[ 5", "[ N");
    let profile = counts
        .replace(": 20", ": N")
        .replace(": 5", ": N")
        .replace('N', &most);
    let trial = Trial::with(&[("shop.ll", IR), ("shop.yaml", &profile)]);
    trial.run_each(COMMANDS, "shop.ll shop.yaml");
    trial.run("link shop.ll shop.yaml --function 3 --base http://localhost/");
    let hot = trial.json("hot shop.ll shop.yaml");
    assert_eq!(hot["functions"][0]["self"], json!(u64::MAX));
}

#[test]
#[ignore = "needs a release build"]
fn a_file_over_the_limit_is_refused_unread() {
    let trial = Trial::with(&[("out/shop.ll", IR), ("out/shop.yaml", PROFILE)]);
    let sparse = File::create(trial.0.path("out/core")).unwrap();
    sparse.set_len(5 << 30).unwrap();
    trial.refuses("hot out/core", "limit of 4 GiB");
    assert!(trial.messages("hot out").contains("limit of 4 GiB"));
}

#[test]
#[ignore = "needs a release build"]
fn unpacking_stops_at_the_limit() {
    let trial = Trial::with(&[]);
    let member = "head -c 16777216 /dev/zero | gzip > one.gz";
    let many = "for _ in $(seq 300); do cat one.gz; done > bomb.gz";
    trial.0.run(&format!("{member}; {many}"));
    trial.refuses("hot bomb.gz", "1024 MiB");
}

//! `check` as a gate on how much of a kept profile still matches.

use crate::support::Project;

const MATCHING: &str = include_str!("../../../docs/matching.md");
/// Its counters sum to 100: 98 and 1 in `hottest`, and 1 in `main`.
const APP: &str = r"
volatile int sink;
__attribute__((noinline)) void hottest(int n) { for (int i = 0; i < n; i++) sink += i; }
__attribute__((noinline)) void unused(int n) { sink = n; }
int main(int count, char **words) { hottest(98 * count); }
";
const BUILD: &str = "irheat cc -- clang -O2 app.c -o app";

fn trained() -> Project {
    let project = Project::with(&[
        ("app.c", APP),
        ("Makefile", "app: app.c\n\t$(CC) -O2 app.c -o app\n"),
    ]);
    project.run(&format!(
        "{BUILD}; ./app; llvm-profdata merge irheat-out/*.profraw -o app.profdata"
    ));
    project
}

#[test]
fn the_matched_share_decides_the_exit_status() {
    let (_, section) = MATCHING.split_once("# Guarding a build\n").unwrap();
    let recipe = section
        .split_once("```sh\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    let project = trained();
    project.write("app.c", APP.replace("sink = n;", "if (n > 7) sink = 0;"));
    project.run(&format!("rm app\n{recipe}"));
    project.expect("irheat check irheat-out app.profdata", 1, "");
    project.run("irheat check irheat-out app.profdata --fail-under 100");

    project.write("app.c", APP.replace("hottest", "renamed"));
    project.expect(
        &format!("rm app\n{recipe}"),
        1,
        "less than 95% of the profile matched",
    );
    project.run("irheat check irheat-out app.profdata --fail-under 1%");
    project.expect(
        "irheat check irheat-out app.profdata --fail-under 1.01 --json",
        1,
        "less than 1.01%",
    );
    project.expect(
        "irheat check irheat-out --fail-under NaN",
        2,
        "from 0 to 100",
    );
}

#[test]
fn a_rebuilt_folder_is_checked_against_the_last_profile_that_it_had() {
    let project = trained();
    project.run(&format!("{BUILD}; ./app; ./app"));
    project.write("app.c", APP.replace("hottest", "renamed"));
    project.run(&format!("{BUILD}; {BUILD}"));
    project.expect(
        "irheat check irheat-out --fail-under 50",
        1,
        "the profile from before it",
    );
    let report = project.json("irheat check irheat-out --json");
    assert_eq!([&report["matched_counts"], &report["counts"]], [2, 200]);
    project.run("./app; irheat check irheat-out --fail-under 100");
}

//! Two versions of a program are compared, each on its own IR.

use crate::browser::Page;
use crate::support::Project;

/// Both versions of `step` have one hash and two counters, but the later one is shorter, and a line
/// further down. `rare` runs in 10 of 100 calls before, and in 25 after.
const OLD: &str = "volatile int sink;
void rare(void);
__attribute__((noinline)) static void gone(void) { sink = 1; }
__attribute__((noinline)) static void step(int n) {
  if (n % 10 == 0)
    rare();
  sink++; sink++; sink++; sink++;
}
int main(void) { gone(); for (int n = 0; n < 100; n++) step(n); }
";
const RARE: &str = "extern volatile int sink;\nvoid rare(void) { sink = 0; }\n";

/// `old/` and `new/` each hold `app.ll`, `rare.ll` and `run.profraw`. `rare.ll` is the same in both.
fn versions() -> Project {
    let new = format!("\n{OLD}").replace("n % 10", "n % 4");
    let new = new
        .replace(" sink++; sink++;\n", "\n")
        .replace("gone", "added");
    let project = Project::with(&[("old.c", OLD), ("new.c", &new), ("rare.c", RARE)]);
    project.run(
        "for version in old new; do
           mkdir -p both/$version
           cp $version.c app.c
           for unit in app rare; do
             clang -O1 -gline-tables-only -fprofile-generate -c $unit.c \
               -mllvm -print-after=ctx-instr-gen 2> both/$version/$unit.ll
           done
           clang -fprofile-generate app.o rare.o -o app
           LLVM_PROFILE_FILE=both/$version/run.profraw ./app
         done",
    );
    project
}

fn add(page: &Page, project: &Project, version: &str, names: &str) {
    let path = |name| project.path(&format!("both/{version}/{name}"));
    let paths = names.split(' ').map(|it| path(it).display().to_string());
    page.press("input[type=file]", &Vec::from_iter(paths).join("\n"));
}

fn start_over(page: &Page) {
    page.click("header .menu", "module");
    page.click("#files button", "Remove all");
}

/// Each `sink++` is three instructions, and `step` runs 100 times, so it has lost 600. It has gained
/// 15 calls of `rare`, each with a branch.
#[track_caller]
fn assert_each_side_has_its_own_ir(page: &Page) {
    page.click(".ranking .row", "step");
    page.expect(
        "header .menu",
        "2 modules · 1 profile · a baseline · 100% matched",
    );
    let row = &page.texts(".comparison tr")[2];
    let costs = row.split(' ').skip(1).map(|it| it.replace(',', ""));
    let costs = Vec::from_iter(costs.map(|it| it.parse::<i64>().unwrap()));
    assert_eq!(costs[1] - costs[0], -600 + 2 * 15, "{row}");
    page.expect(".comparison", "app.c:6 true 10% 25%");
    page.expect(".comparison", "Every block is paired");
    page.expect(".one-sided", "Only in the baseline: 1 function");
    page.expect(".one-sided", "Not in the baseline: 1 function");
}

#[test]
fn two_folders_are_compared_in_either_order_or_dropped_together() {
    let (project, page) = (versions(), Page::open(""));
    for (folders, answer) in [
        (&["both/old", "both/new"][..], "this is after"),
        (&["both/new", "both/old"], "this is before"),
        (&["both"], "this is before"),
    ] {
        for folder in folders {
            page.drop_folder(&project.path(folder));
        }
        page.expect(".question", "It comes with 2 modules of another build");
        page.expect("header .menu", "2 modules · 1 profile · 100% matched");
        page.click(".question button", answer);
        assert_each_side_has_its_own_ir(&page);
        start_over(&page);
    }
}

#[test]
fn a_rebuild_under_the_same_names_is_compared_whichever_file_comes_first() {
    let (project, page) = (versions(), Page::open(""));
    for goes in [
        &["app.ll run.profraw"][..],
        &["app.ll", "run.profraw"],
        &["run.profraw", "app.ll"],
    ] {
        add(&page, &project, "old", "app.ll rare.ll run.profraw");
        goes.iter().for_each(|it| add(&page, &project, "new", it));
        page.click(".question button", "this is after");
        assert_each_side_has_its_own_ir(&page);
        start_over(&page);
    }
    for (first, second, answer) in [("old", "new", "after"), ("new", "old", "before")] {
        add(&page, &project, first, "app.ll rare.ll run.profraw");
        add(&page, &project, second, "run.profraw");
        page.click(".question button", &format!("this is {answer}"));
        add(&page, &project, second, "app.ll");
        page.expect(".notice", "is now counted on the new app.ll");
        assert_each_side_has_its_own_ir(&page);
        start_over(&page);
    }
}

#[test]
fn both_versions_outlive_a_reload_and_travel_in_a_bundle() {
    let (project, page) = (versions(), Page::open(""));
    add(&page, &project, "old", "app.ll rare.ll run.profraw");
    add(&page, &project, "new", "app.ll run.profraw");
    page.click(".question button", "this is after");
    page.reload();
    assert_each_side_has_its_own_ir(&page);
    let bundle = page.export("Bundle", "step.irheat");
    start_over(&page);
    page.choose_bytes("step.irheat", &bundle);
    assert_each_side_has_its_own_ir(&page);

    project.write("step.irheat", bundle);
    let branches = |script: &str| {
        let functions = project.json(script)["functions"].take();
        let step = (functions.as_array().unwrap().iter()).find(|it| it["short_name"] == "step");
        ["before", "after", "branches"].map(|field| step.unwrap()[field].clone())
    };
    assert_eq!(
        branches("irheat diff step.irheat --json"),
        branches("irheat diff both/old both/new --json")
    );
}

#[test]
fn another_builds_ir_shares_the_fate_of_its_profile() {
    let (project, page) = (versions(), Page::open(""));
    let files = || page.texts("#files li .name");
    page.drop_folder(&project.path("both/old"));
    let old = files();
    page.drop_folder(&project.path("both/new"));
    page.click(".question button", "Leave them out");
    assert_eq!(files(), old);

    page.drop_folder(&project.path("both/new"));
    page.click(".question button", "Replace");
    assert_eq!(files(), ["new/app.ll", "new/rare.ll", "new/run.profraw"]);
    page.expect(".notice", "have replaced old/run.profraw and its IR");
    page.click(".notice button", "Undo");
    assert_eq!(files(), old);
}

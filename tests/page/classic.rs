//! Classic profiles, weighted IR, and the Problems panel, on what clang makes of `classic.c`.

use crate::browser::Page;
use crate::support::Project;

/// A block of `pick`, the costliest function. It runs 20 times of 60.
const THIRD: usize = 1;

fn build() -> Project {
    let source = include_str!("../data/classic.c");
    let project = Project::with(&[("app.c", source), ("src/app.c", source)]);
    project.run(include_str!("../../www/collector/classic.sh"));
    project.run(
        "dump='clang -O2 -c -fprofile-generate -mllvm -print-after=ctx-instr-gen'
         $dump src/app.c 2> moved.ll
         clang -O2 -c -fprofile-generate -mllvm -print-before=ctx-instr-gen app.c 2> before.ll
         clang -O2 -c -emit-llvm -Xclang -disable-llvm-passes -x ir app.ll -o app.bc
         $dump -DEXTRA app.c 2> changed.ll
         cat app.profraw app.profraw > twice.profraw
         irheat annotate app.ll app.profraw -o weighted.ll
         clang -O2 -S -emit-llvm app.c -o plain.ll",
    );
    project
}

fn add(page: &Page, build: &Project, names: &[&str]) {
    let paths = names
        .iter()
        .map(|name| build.path(name).display().to_string());
    page.press("input[type=file]", &Vec::from_iter(paths).join("\n"));
}

fn open(names: &[&str]) -> (Page, Project) {
    let (build, page) = (build(), Page::open(""));
    add(&page, &build, names);
    (page, build)
}

#[test]
fn a_classic_profile_has_every_view_that_needs_no_contexts() {
    let (page, _build) = open(&["app.ll", "app.profraw", "app.c"]);
    assert_eq!((&*page.function(), page.count(THIRD)), ("pick", Some(20)));
    assert_eq!(
        page.texts("[role=tab]"),
        ["Hot", "Calls", "What if", "Outline", "Source", "IR"]
    );
    page.expect("header", "100% matched");
    page.click(".hot-blocks .row", ":12");
    page.expect(".card", "count 20");

    page.click("[role=tab]", "Calls");
    assert_eq!(page.texts(".site .name:not(.link)"), ["other", "third"]);
    assert_eq!(page.texts(".site .value"), ["40", "20"]);
    page.click(".site .row", "third");
    assert_eq!((&*page.function(), page.count(0)), ("third", Some(20)));
}

#[test]
fn a_second_classic_profile_is_summed_or_compared_on_the_users_word() {
    let (page, build) = open(&["app.ll", "app.profraw", "twice.profraw"]);
    page.click(".question button", "Add them up");
    assert_eq!(page.count(THIRD), Some(60));
    page.click("header .menu", "2 profiles");
    page.click("[aria-label='Remove twice.profraw']", "");
    add(&page, &build, &["twice.profraw"]);
    page.click(".question button", "this is after");
    page.select("Comparison", "Against the baseline");
    page.expect(".comparison", "120");
}

#[test]
fn a_profile_alone_shows_its_functions_and_counters() {
    let (page, _build) = open(&["app.profraw"]);
    page.expect("h1", "pick");
    assert_eq!(page.texts(".counters th"), ["0", "1", "other", "third"]);
    assert_eq!(
        page.texts(".counters td:not(.length)"),
        ["60", "20", "40", "20"]
    );
    assert_eq!(page.texts(".ranking .row").len(), 6);
}

#[test]
fn ir_alone_is_inferred_from_its_weights_or_else_uncoloured() {
    let (page, build) = open(&["plain.ll"]);
    page.expect(".heading", "Add a profile");
    assert_eq!(page.count(0), None);

    add(&page, &build, &["weighted.ll"]);
    page.click(".ranking .row", "pick");
    page.click("[data-block='1']", "");
    page.go(&page.share());
    page.expect("header", "An excerpt");
    page.expect(".heading", "inferred from");
    page.expect(".card", "inferred");
    assert_eq!(page.count(THIRD), Some(20));
}

#[test]
fn a_mismatch_leads_to_its_cause_and_cure() {
    let (page, _build) = open(&["changed.ll", "app.profraw"]);
    page.click(".ranking .mismatched", "pick");
    page.click(".note button", "See the cause");
    page.expect(
        "#problems:popover-open h2",
        "60% of the profile's counts matched",
    );
    page.expect("#problems section", "The source or the flags changed");
    page.expect("#problems li", "the hash is");
}

#[test]
fn a_moved_function_is_matched_on_the_users_word_which_outlasts_a_reload() {
    let (page, _build) = open(&["moved.ll", "app.profraw"]);
    page.click("header button", "Problems");
    page.expect(
        "#problems li",
        "src/app.c in the IR, but app.c in the profile",
    );
    page.click("#problems button", "Match them anyway");
    page.expect("header", "100% matched");
    page.click("header button", "Problems");
    page.click(".ranking .row", "pick");
    page.expect(".heading", "Matched although");
    page.element(".storage", "keeps a copy of these files");
    page.reload();
    page.element("[data-function=pick] [data-count='20']", "");
}

#[test]
fn bitcode_opens_as_its_text_does() {
    let (page, _build) = open(&["app.bc", "app.profraw"]);
    assert_eq!((&*page.function(), page.count(THIRD)), ("pick", Some(20)));
    page.expect(".hot-blocks", ":12");
}

#[test]
fn the_overlay_shows_the_counters_and_the_sum_for_an_edge_also_in_a_link() {
    for module in ["before.ll", "app.ll"] {
        let (page, _build) = open(&[module, "app.profraw"]);
        page.click("button", "Counters");
        assert_eq!(page.texts(".shares .counted, .block .tag").len(), 2);
        page.expect(".bill", "Increments executed 80");
        // The short way round the triangle.
        page.script(
            "const edge = document.querySelector('[data-link=\"1\"] .halo');
             for (const type of ['pointerdown', 'pointerup'])
               edge.dispatchEvent(new PointerEvent(type, {bubbles: true, pointerId: 1}))",
        );
        page.settle();
        page.expect(".sum[aria-current=true]", "#0 − #1 = 60 − 20 = 40");
        page.go(&page.share());
        page.expect("header", "An excerpt");
        page.expect(".sum[aria-current=true]", "#0 − #1 = 60 − 20 = 40");
        page.expect(".bill", "best tree 60");
    }
}

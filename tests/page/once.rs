//! Each file counts once, and none is dropped or replaced in silence.

use std::os::unix::fs::symlink;

use crate::browser::Page;
use crate::support::Project;
use crate::{CHEAP, IR, PROFILE, SHOP, later_profile};

/// A block of `pick`. It runs 20 times in each run of the program.
const THIRD: usize = 1;

/// `a.profraw` is of one run and `b.profraw` of two. `old.profraw` is of another version.
fn build() -> Project {
    let project = Project::with(&[("app.c", include_str!("../data/classic.c"))]);
    project.run(include_str!("../../www/collector/classic.sh"));
    project.run(
        "mv app.profraw a.profraw
         for run in 1 2; do LLVM_PROFILE_FILE=twice/%m ./app; done
         mv twice/* b.profraw
         llvm-profdata merge b.profraw -o b.profdata
         llvm-profdata merge -sparse a.profraw b.profraw -o 0.profdata
         clang -O2 -fprofile-generate -DEXTRA app.c -o old
         LLVM_PROFILE_FILE=old.profraw ./old",
    );
    project
}

fn add(page: &Page, build: &Project, names: &str) {
    let paths = names
        .split(' ')
        .map(|it| build.path(it).display().to_string());
    page.press("input[type=file]", &Vec::from_iter(paths).join("\n"));
}

fn shop() -> Page {
    let page = Page::open("");
    page.choose(&SHOP);
    page
}

fn open_files(page: &Page) -> Vec<String> {
    page.texts("#files li .name")
}

#[test]
fn one_run_in_two_formats_is_named_and_added_once() {
    let (build, page) = (build(), Page::open(""));
    add(&page, &build, "app.ll a.profraw");
    add(&page, &build, "b.profdata b.profraw");
    page.expect(
        ".question",
        "b.profraw is a second profile. Also waiting: b.profdata.",
    );
    page.click(".question button", "Add them all up");
    assert_eq!(page.count(THIRD), Some(20 + 40));
    page.expect(
        ".notice",
        "Left out b.profdata: it holds the same counts as b.profraw",
    );
    page.reload();
    assert_eq!(open_files(&page), ["app.ll", "a.profraw", "b.profraw"]);

    add(&page, &build, "0.profdata");
    page.expect(".notice", "it is the sum of a.profraw and b.profraw");
    page.click(".notice button", "Add anyway");
    page.click(".question button", "Add them up");
    assert_eq!(page.count(THIRD), Some(2 * 60));
    page.expect("#problems", "A run may count twice");
}

#[test]
fn a_merge_makes_way_for_its_parts() {
    let (build, page) = (build(), Page::open(""));
    build.run("mkdir out; cp app.ll 0.profdata a.profraw b.profraw out");
    page.drop_folder(&build.path("out"));
    page.expect(".question", "out/0.profdata is the sum of");
    page.click(".question button", "Add them all up");
    assert_eq!(page.count(THIRD), Some(60));

    page.click("header .menu", "2 profiles");
    page.click("#files button", "Remove all");
    add(&page, &build, "app.ll 0.profdata");
    add(&page, &build, "a.profraw b.profraw");
    page.click(".question button", "Add them all up");
    page.expect(".notice", "Closed 0.profdata");
    assert_eq!(page.count(THIRD), Some(60));
}

#[test]
fn two_runs_with_equal_counts_can_both_be_counted() {
    let page = Page::open("");
    page.choose(&[SHOP[0], SHOP[1], ("again.yaml", PROFILE)]);
    page.expect(".question", "holds the same counts");
    page.click(".question button", "Add them up");
    assert_eq!(page.count(CHEAP), Some(2 * 18));

    page.choose(&[SHOP[1]]);
    page.expect(".notice", "Left out shop.yaml");
    page.click(".notice button", "Add anyway");
    page.click(".question button", "Add them up");
    assert_eq!(page.count(CHEAP), Some(3 * 18));
}

#[test]
fn a_second_run_under_the_same_name_is_asked_about_and_both_are_stored() {
    let page = shop();
    page.choose(&[("shop.yaml", &later_profile())]);
    assert_eq!(page.count(CHEAP), Some(18));
    page.choose(&[("shop.yaml", &PROFILE.replace("[ 10, 9 ]", "[ 10, 1 ]"))]);
    page.click(".question button", "Add them all up");
    page.reload();
    assert_eq!(page.count(CHEAP), Some(18 + 9 + 10));
}

#[test]
fn a_cut_off_profile_replaces_the_whole_one_only_on_request_and_the_storage_keeps_that() {
    let page = shop();
    let cut = PROFILE.split("  - Guid: 2").next().unwrap();
    page.choose(&[("shop.yaml", cut)]);
    page.expect(
        ".question",
        "(1 root, 3 contexts) has the name of an open one (2 roots, 5 contexts)",
    );
    page.click(".question button", "Replace");
    assert_eq!(open_files(&page), ["shop.ll", "shop.yaml"]);
    page.expect(".notice", "Undo");
    page.reload();
    assert_eq!(page.count(CHEAP), Some(17));
    page.click("header .menu", "1 module");
    page.click("#files .storage button", "Reopen");
    assert_eq!(page.count(CHEAP), Some(18));
}

#[test]
fn a_module_that_replaces_another_says_what_changed_and_can_be_undone() {
    let page = shop();
    page.choose(&[SHOP[0]]);
    assert_eq!(page.texts(".notice"), [""; 0]);

    let other = [("shop.ll", "define void @other() {\n  ret void\n}\n")];
    page.choose(&other);
    page.expect(
        ".notice",
        "it has 1 function, where that had 4 (4 gone, 1 new)",
    );
    page.press(".notice button", "\n");
    assert_eq!(
        (page.count(CHEAP), page.texts(".notice").len()),
        (Some(18), 0)
    );
    page.reload();
    assert_eq!(page.count(CHEAP), Some(18));

    page.choose(&other);
    page.click(".notice button", "Keep both");
    page.reload();
    assert_eq!(open_files(&page), ["shop.ll", "2/shop.ll", "shop.yaml"]);
}

#[test]
fn what_a_dropped_folder_holds_and_is_not_read_is_named() {
    let page = Page::open("");
    let folder = page.write("out/shop.yaml", PROFILE).with_file_name("");
    page.write("out/other.ll", "define void @other() {\n  ret void\n}\n");
    page.write("out/empty.ll", "");
    page.write("out/empty.profdata", "");
    page.write("out/failed.ll", "failed.c:1:1: error: unknown type\n");
    symlink(page.write("shop.ll", IR), folder.join("link.ll")).unwrap();
    page.drop_folder(&folder);
    page.expect("[role=alert]", "out/empty.ll: the file is empty");
    page.expect("[role=alert]", "out/empty.profdata: the file is empty");
    page.expect("[role=alert]", "out/failed.ll: expected IR or a profile");
    // Chromium does not tell a page that a link is there.
    page.expect(".notice", "symbolic links");
}

#[test]
fn a_baseline_of_another_version_does_not_pass_for_matched() {
    let (build, page) = (build(), Page::open(""));
    add(&page, &build, "app.ll a.profraw");
    add(&page, &build, "old.profraw");
    page.click(".question button", "this is before");
    page.expect("header .menu", "% before, 100% after");
    page.expect("header .badge.mismatch", "1");
    page.click("header button", "Problems");
    page.expect("#problems h2", "In the baseline");
    page.expect("#problems section", "The source or the flags changed");
}

#[test]
fn a_second_before_or_after_says_what_becomes_of_the_baseline() {
    let page = shop();
    let baselines = || {
        let files = page.texts("#files li").into_iter();
        files.filter(|it| it.starts_with("baseline")).count()
    };
    let answer = |name: &str, taken: u8, answer: &str| {
        page.choose(&[(
            name,
            &PROFILE.replace("[ 10, 9 ]", &format!("[ 10, {taken} ]")),
        )]);
        let question = page.text(".question");
        page.click(".question button", answer);
        question
    };
    answer("one.yaml", 0, "this is before");
    assert!(answer("two.yaml", 1, "this is before").contains("The baseline is one.yaml"));
    page.expect(".notice", "The new baseline has replaced one.yaml");
    assert_eq!(open_files(&page), ["shop.ll", "shop.yaml", "two.yaml"]);

    answer("three.yaml", 2, "Add to the baseline");
    assert_eq!(baselines(), 2);

    answer("four.yaml", 3, "this is after");
    page.expect(
        ".notice",
        "now shop.yaml, in the place of three.yaml and two.yaml",
    );
    assert_eq!(baselines(), 1);
    page.click(".notice button", "Undo");
    assert_eq!(
        open_files(&page),
        ["shop.ll", "shop.yaml", "three.yaml", "two.yaml"]
    );
}

#[test]
fn a_double_click_gives_one_answer() {
    let page = shop();
    let runs = ["[ 10, 1 ]", "[ 10, 2 ]"].map(|it| PROFILE.replace("[ 10, 9 ]", it));
    page.choose(&[("one.yaml", &runs[0]), ("two.yaml", &runs[1])]);
    page.double_click(".question button", "Replace");
    assert_eq!(open_files(&page), ["shop.ll", "one.yaml"]);
    page.expect(".question", "two.yaml is a second profile");
    page.press(".question button:last-child", "\n");
    assert_eq!(page.texts(".question"), [""; 0]);
    page.double_click(".notice button", "Undo");
    assert_eq!(open_files(&page), ["shop.ll", "shop.yaml"]);
}

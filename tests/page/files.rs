//! Opening, replacing and removing files, and downloading.

use serde_json::json;

use crate::browser::Page;
use crate::support::Project;
use crate::{CHEAP, IR, PROFILE, SAMPLE, SHOP, later_profile};

fn shop() -> Page {
    let page = Page::open("");
    page.choose(&SHOP);
    page
}

#[test]
fn the_empty_page_explains_itself_and_opens_an_example() {
    let page = Page::open("");
    page.click("summary", "How do I get these files?");
    page.expect(".commands", "-profile-context-root=run");
    page.click("[data-example=branch]", "");
    page.element("[data-function=encode_row]", "");
    page.back();
    page.expect(".welcome", "Nothing leaves your browser");
}

#[test]
fn files_come_in_any_order_and_in_several_goes() {
    let page = Page::open("");
    page.choose(&[("counts", PROFILE)]);
    page.expect(".heading", "No open module defines this function");
    page.expect(".heading", "entries 27");
    page.choose(&[("module.txt", IR)]);
    assert_eq!(page.function(), "_ZN4shop8classifyEb");
    assert_eq!(
        [0, 1, 2, 3].map(|block| page.count(block)),
        [27, 18, 9, 27].map(Some)
    );
    page.click("[data-block='2']", "");
    page.expect(".card", r#"%<dear> & "rare""#);
    assert_eq!(page.attributes("h1", "title"), ["shop::classify(bool)"]);

    page.click("header .menu", "1 module");
    page.click("[aria-label='Remove counts']", "");
    page.expect(".heading", "Add a profile");
    assert_eq!(page.count(0), None);
}

#[test]
fn a_drop_is_taken_anywhere_and_displaces_the_example() {
    let page = Page::open("example=branch");
    page.script(&format!(
        "const dataTransfer = new DataTransfer();
         for (const [name, text] of {}) dataTransfer.items.add(new File([text], name));
         document.querySelector('.flame').dispatchEvent(
           new DragEvent('drop', {{dataTransfer, bubbles: true, cancelable: true}}))",
        json!([["shop.yaml", PROFILE], ["shop.ll", IR]])
    ));
    page.settle();
    assert_eq!(page.texts("#files li .name"), ["shop.ll", "shop.yaml"]);
    assert_eq!(page.count(CHEAP), Some(18));
}

#[test]
fn a_folder_may_hold_other_things() {
    let page = Page::open("");
    page.write("build/ir/shop.ll", IR);
    page.write("build/shop.yaml", PROFILE);
    let folder = page.write("build/Makefile", "all:\n").with_file_name("");
    page.press("input[webkitdirectory]", folder.to_str().unwrap());
    page.element("[data-count='18']", "");
    page.expect(
        ".notice",
        "Passed over 1 file with no IR, profile or source: build/Makefile",
    );
}

#[test]
fn a_second_profile_waits_for_the_users_word() {
    let page = shop();
    page.choose(&[("copy.yaml", PROFILE), ("later.yaml", &later_profile())]);
    page.expect(".notice", "Left out copy.yaml");
    assert_eq!(page.count(CHEAP), Some(18));
    page.click(".question button", "Add them up");
    assert_eq!(page.count(CHEAP), Some(18 + 9));

    page.choose(&[("last.yaml", &PROFILE.replace("[ 10, 9 ]", "[ 10, 1 ]"))]);
    page.click(".question button", "Replace");
    assert_eq!(page.count(CHEAP), Some(10));
    assert_eq!(page.texts("#files li .name"), ["shop.ll", "last.yaml"]);
}

#[test]
fn a_profile_that_cannot_be_summed_can_still_replace_the_open_one() {
    let page = shop();
    page.choose(&[("classic.proftext", ":ir\nserve\n7\n1\n5\n")]);
    page.click(".question button", "Add them up");
    page.expect("[role=alert]", "cannot be added");
    page.click(".question button", "Replace");
    assert_eq!(
        page.texts("#files li .name"),
        ["shop.ll", "classic.proftext"]
    );
    assert_eq!(page.texts("[role=alert]"), [""; 0]);
}

#[test]
fn two_profiles_are_compared_per_entry() {
    let page = shop();
    page.choose(&[("later.yaml", &later_profile())]);
    page.click(".question button", "this is after");
    page.expect("[data-block='1']", "0.67 → 0.33");
    page.expect(".comparison", "%entry true 67% 33%");
}

#[test]
fn a_bad_file_is_named_and_the_others_stay() {
    let page = shop();
    page.choose(&[("shop.yaml", &PROFILE.replace("[ 10, 9 ]", "[ 10, nine ]"))]);
    page.expect("[role=alert]", "shop.yaml: line 7: expected");
    assert_eq!(page.count(CHEAP), Some(18));
}

#[test]
fn a_mismatched_function_is_listed_and_not_painted() {
    let page = Page::open("");
    let stale = IR.replace(
        "classifyEb, i64 0, i32 2, i32 0",
        "classifyEb, i64 0, i32 3, i32 0",
    );
    let stale = stale.replace(
        "classifyEb, i64 0, i32 2, i32 1",
        "classifyEb, i64 0, i32 3, i32 2",
    );
    page.choose(&[("shop.ll", &stale), ("shop.yaml", PROFILE)]);
    page.expect("header .badge.mismatch", "1");
    page.click(".ranking .mismatched", "classify");
    page.expect(".heading", "The profile does not fit");
    assert_eq!(page.attributes("[data-block]", "data-count"), [""; 4]);
}

#[test]
fn cancel_keeps_what_was_open() {
    let page = shop();
    // Presses Cancel as soon as it appears, which is before the worker can have answered.
    page.script(
        "new MutationObserver((_, observer) => {
           const cancel = document.querySelector('.progress button');
           if (cancel) { observer.disconnect(); cancel.click(); }
         }).observe(document.body, {childList: true, subtree: true})",
    );
    page.choose(&[("other.ll", "define void @other() {\n  ret void\n}\n")]);
    assert_eq!(page.texts("#files li .name"), ["shop.ll", "shop.yaml"]);
    page.click(".costs .bar", "batch");
    assert_eq!(page.count(0), Some(5));
}

#[test]
fn counts_reach_the_page_with_all_64_bits() {
    let page = Page::open("");
    let profile = PROFILE.replace("[ 2, 1 ]", "[ 9007199254740968, 1 ]");
    page.choose(&[("shop.ll", IR), ("shop.yaml", &profile)]);
    assert_eq!(page.count(0), Some((1 << 53) + 1));
}

#[test]
fn downloads_hold_what_the_command_writes() {
    let page = Page::open("");
    page.choose(&[SHOP[0], ("shop.yaml", SAMPLE)]);
    page.select("Weighting", "Observed");
    let flat = page.download("Flat profile", "flat-profile-observed.txt");
    assert_eq!(flat, "1 : 10 \n2 : 5 0 \n3 : 27 18 \n");
    assert!(
        page.download("Annotated", "shop.annotated.ll")
            .contains("i32 341, i32 86")
    );
    assert!(
        page.download("Graph, whole as SVG", "classify.svg")
            .contains(r#"data-count="18""#)
    );
}

#[test]
fn an_archive_opens_as_a_folder_and_a_large_stranger_is_not_read() {
    let project = Project::with(&[("d/shop.ll", IR), ("d/shop.yaml", PROFILE)]);
    project
        .run("echo '{}' > d/settings.json; tar -c d | zstd > run.tar.zst; truncate -s 3G d/core");
    let page = Page::open("");
    page.press(
        "input[type=file]",
        project.path("run.tar.zst").to_str().unwrap(),
    );
    assert_eq!(page.count(CHEAP), Some(18));
    page.expect(".notice", "run.tar.zst/d/settings.json");

    page.click("header .menu", "1 module");
    page.click("#files button", "Remove all");
    page.drop_folder(&project.path("d"));
    assert_eq!(page.count(CHEAP), Some(18));
    page.expect(".notice", "Passed over 2 files");
    assert_eq!(page.texts(".notice .error"), [""; 0]);
}

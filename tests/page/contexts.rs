//! The ranking, the groups, the flame graph, calls and comparisons.

use fantoccini::key::Key;

use crate::browser::Page;
use crate::{ENTRY, IN_RUN, PIXELS, ROWS, RUN_TEST, SCREENSHOT_CHANGES};

/// The middle of a row of the flame graph, near its left edge, where the widest frames are.
fn frame(depth: u8) -> [[f64; 2]; 2] {
    [[20.0, 9.0 + 19.0 * f64::from(depth)]; 2]
}

#[test]
fn choosing_a_root_recolours_the_graph_and_moves_nothing() {
    let page = Page::open("example=branch");
    let places = || {
        page.script("return [...document.querySelectorAll('.block > rect')].map(it => it.getBoundingClientRect()).map(it => [it.x, it.y].map(Math.round))")
    };
    let (before, colours) = (places(), page.attributes("[data-block]", "style"));
    assert_eq!(page.count(RUN_TEST), Some(2 * PIXELS));
    assert_eq!(page.texts(".costs .plot rect").len(), 2);
    page.click(".costs .bar", "save_screenshot");
    assert_eq!(page.count(IN_RUN), Some(PIXELS - SCREENSHOT_CHANGES));
    assert_eq!(places(), before);
    assert_ne!(page.attributes("[data-block]", "style"), colours);
    page.back();
    assert_eq!(page.count(RUN_TEST), Some(2 * PIXELS));
}

#[test]
fn the_ranking_is_searched() {
    let page = Page::open("example=branch");
    page.press(".lists input", "HEADER");
    assert_eq!(page.texts(".ranking .name"), ["put_header"]);
    page.click(".ranking .row", "");
    assert_eq!(
        (page.function(), page.count(ENTRY)),
        ("put_header".to_owned(), Some(24))
    );
}

#[test]
fn diverging_leads_to_the_branch_and_the_two_groups() {
    let page = Page::open("example=branch&function=main");
    page.click("[role=tab]", "Diverging");
    page.click(".ranking .row", "");
    page.expect(".block.selected:has(.guilty)", "if (step == 0)");
    page.expect(".verdict", "95%");
    page.expect(".verdict", "save_screenshot");
    page.expect(".verdict", "save_photo");
    page.expect(".bias .bar", "flat 50% of 1,536,000");

    page.click(".verdict button", "Compare the two");
    page.expect(".legend", "Change in runs per entry");
    page.expect("[data-block='5']", "320 → 320");
    assert_eq!(page.texts(".comparison th button")[0], "branch.c:38");
    page.click(".comparison button", "End");
    page.expect(".legend", "Instructions executed");
}

#[test]
fn any_context_is_compared_with_another_or_with_the_flat_profile() {
    let page = Page::open("example=branch&context=save_photo/0:encode_image/1:encode_row");
    page.select("Comparison", "Against the whole run");
    page.expect(".comparison", "entries 4,800 2,400");
    page.select("Comparison", "Against this context");
    page.click(".costs .bar", "save_screenshot");
    page.expect(
        ".comparison",
        "A save_photo › encode_image B save_screenshot",
    );
}

#[test]
fn a_comparison_gives_a_loops_trips_on_both_sides() {
    let page = Page::open(
        "example=interpreter&function=execute&context=sum_random_bytes&against=count_primes",
    );
    // 60,000 rounds of 21 instructions, and three more.
    page.expect(".loop", "→ 1.26M");
}

#[test]
fn contexts_are_grouped_by_their_last_call_sites() {
    let page = Page::open("example=branch&function=put_run");
    page.select("Group by", "last call site");
    let mut groups = page.texts(".costs .bar .label");
    groups.sort();
    assert_eq!(
        groups,
        [40, 45, 54].map(|line| format!("encode_row branch.c:{line}"))
    );
}

#[test]
fn a_frame_shows_its_context_under_a_breadcrumb() {
    let page = Page::open("example=branch");
    page.strokes("canvas", &[frame(2)]);
    assert_eq!(page.count(RUN_TEST), Some(PIXELS));
    assert_eq!(
        page.texts(".breadcrumb li"),
        ["save_photo", "encode_image", "encode_row"]
    );
    page.expect(".flame .status b", "encode_row");
    page.expect(".flame .status", "2,400 entries");
    page.click(".breadcrumb button", "encode_image");
    page.expect(".heading", "entries 12");
}

#[test]
fn the_flame_graph_is_zoomed_searched_inverted_and_walked_by_keys() {
    let page = Page::open("example=branch");
    page.press(".flame input", "encode_row");
    page.expect(".flame .status", "2 frames found");
    page.strokes("canvas", &[frame(1); 2]);
    page.strokes("canvas", &[[[1100.0, 9.0]; 2]]);
    assert_eq!(page.function(), "save_photo");
    page.click("button", "Reset zoom");
    page.strokes("canvas", &[[[1100.0, 9.0]; 2]]);
    assert_eq!(page.function(), "save_screenshot");

    page.click("button", "Callers");
    page.strokes("canvas", &[frame(0)]);
    page.press("canvas", &(Key::Down + "" + &Key::Down + &Key::Enter));
    assert_eq!(page.function(), "encode_row");
    page.expect(".heading", &format!("entries {},400", ROWS / 1000));
}

#[test]
fn recursion_is_folded_on_request_and_frames_need_no_ir() {
    let page = Page::open("");
    let profile = "Contexts: [{Guid: 7, TotalRootEntryCount: 1, Counters: [1], Callsites: [[\
        {Guid: 8, Counters: [20], Callsites: [[{Guid: 8, Counters: [300]}]]}]]}]";
    page.choose(&[("recursive.yaml", profile)]);
    page.strokes("canvas", &[frame(1)]);
    page.expect(".flame .status", "8 · cost unknown · 20 entries");
    page.click("button", "Fold recursion");
    page.strokes("canvas", &[frame(1)]);
    page.expect(".heading", "entries 320");
}

#[test]
fn a_call_leads_down_into_its_context() {
    let page = Page::open("example=branch&context=save_photo&list=calls");
    page.click(".calls .row", "encode_image 12");
    page.click(".calls .row", "encode_row 2,400");
    assert_eq!(
        page.texts(".breadcrumb li"),
        ["save_photo", "encode_image", "encode_row"]
    );
}

#[test]
fn an_indirect_call_shows_its_targets_per_context() {
    let page = Page::open("example=indirect&list=calls&group=3");
    let mut mixes = page.attributes(".calls .bar .value", "title");
    assert_eq!(mixes.remove(0).lines().count(), 3);
    mixes.sort();
    assert_eq!(mixes, ["100% by_name", "100% by_score", "100% by_team"]);
}

#[test]
fn an_address_for_other_files_falls_back_with_a_note() {
    let page = Page::open("example=branch&function=gone&context=gone/0:too&block=900");
    assert_eq!(page.function(), "encode_row");
    page.expect(".heading", "No function is called gone");
}

#[test]
fn the_chart_of_a_branch_accounts_for_every_run() {
    let root = |number: u64| {
        let callee = format!(r#"{{"Guid": 3, "Counters": [10, {}]}}"#, number % 11);
        format!(r#"{{"Guid": {number}, "Counters": [1], "Callsites": [[{callee}]]}}"#)
    };
    let profile = format!("[{}]", Vec::from_iter((100..160).map(root)).join(","));
    let page = Page::open("");
    page.choose(&[("shop.ll", crate::IR), ("roots.json", &profile)]);
    // Of 60 roots with ten runs each, six have a row.
    page.expect(".bias", "Not shown: 540 of the runs");
}

#[test]
fn the_arm_that_is_quoted_leads_the_chart_of_a_switch() {
    let page = Page::open("example=interpreter&function=execute&block=3");
    let quoted = page.text(".verdict code");
    assert_eq!(page.texts(".bias .key > span")[0], quoted);
    let flat = &page.texts(".bias .bar b")[0];
    page.expect(".verdict", &format!("Flat, {flat}."));
}

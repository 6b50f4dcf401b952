//! Reading the graph, and the panes that are tied to it.

use fantoccini::key::Key;

use crate::browser::Page;
use crate::{ENTRY, PIXELS, RUN_TEST};

fn camera(page: &Page) -> String {
    page.attributes(".graph > g", "transform").concat()
}

#[test]
fn a_block_shows_its_instructions_and_its_branch() {
    let page = Page::open("example=branch");
    page.expect(".loop", "loop × 321");
    assert!(page.texts(".shares text").contains(&"50%".to_owned()));
    page.click("[data-block='5']", "");
    page.expect(".card", "count 1,536,000");
    page.expect(".card", "true → branch.c:39");
    page.expect(".instructions", "br i1");
}

#[test]
fn the_graph_pans_and_zooms_and_gains_detail() {
    let page = Page::open("example=interpreter");
    let first = camera(&page);
    page.expect(".block", "switch (opcode)");
    page.strokes(".graph", &[[[5.0, 100.0], [65.0, 160.0]]]);
    let dragged = camera(&page);
    assert_ne!(dragged, first);
    page.strokes(".minimap", &[[[3.0, 3.0]; 2]]);
    assert_ne!(camera(&page), dragged);
    page.press(".graph", "h");
    assert_eq!(camera(&page), first);
    page.press(".graph", "+++");
    page.expect(".near", "%5 = load i32");
    page.press(".graph", "--------");
    assert!(page.texts(".block text").is_empty());
}

#[test]
fn switch_arms_to_one_block_are_one_edge() {
    let page = Page::open("");
    let ir = "define void @f(i8 %c) !guid !0 {
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 2, i32 0)
  switch i8 %c, label %other [ i8 1, label %small i8 2, label %small i8 3, label %small ]
small:
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 2, i32 1)
  ret void
other:
  ret void
}
!0 = !{i64 1}";
    let profile = "Contexts: [{Guid: 1, TotalRootEntryCount: 8, Counters: [8, 6]}]";
    page.choose(&[("f.ll", ir), ("f.yaml", profile)]);
    assert_eq!(page.texts(".edge").len(), 2);
    page.click("[data-block='0']", "");
    page.expect(".card", "case 1, 2, 3 → %small 6 75%");
}

#[test]
fn a_select_says_how_often_it_is_true() {
    let page = Page::open("");
    let ir = "define i8 @f(i1 %c) !guid !{i64 1} {
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 2, i32 0)
  %step = zext i1 %c to i64
  call void @llvm.instrprof.increment.step(ptr @f, i64 0, i32 2, i32 1, i64 %step)
  %chosen = select i1 %c, i8 1, i8 2
  ret i8 %chosen
}";
    let profile = "Contexts: [{Guid: 1, TotalRootEntryCount: 8, Counters: [8, 2]}]";
    page.choose(&[("f.ll", ir), ("f.yaml", profile)]);
    page.click("[data-block='0']", "");
    assert_eq!(page.texts(".instructions .badge"), ["true 25%"]);
}

#[test]
fn cold_regions_fold_and_open() {
    let page = Page::open("");
    let ir = "define void @f(i1 %c) !guid !0 {
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 2, i32 0)
  br i1 %c, label %rare, label %end
rare:
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 2, i32 1)
  br label %rarer
rarer:
  ret void
end:
  ret void
}
!0 = !{i64 1}";
    let profile = "Contexts: [{Guid: 1, TotalRootEntryCount: 9, Counters: [9, 0]}]";
    page.choose(&[("f.ll", ir), ("f.yaml", profile)]);
    assert_eq!(page.count(2), None);
    page.click(".stub", "2 cold blocks");
    assert_eq!(page.count(2), Some(0));
    page.click("button", "Fold again");
    page.press(".find input", &(String::from("rarer") + &Key::Enter));
    assert_eq!(page.attributes(".block.selected", "data-block"), ["2"]);
}

#[test]
fn keys_step_along_the_hot_path() {
    let page = Page::open("example=branch");
    page.press(".graph", &Key::Down);
    assert_eq!(
        page.attributes(".block.selected", "data-block"),
        [ENTRY.to_string()]
    );
    page.press(".graph", &Key::Down.repeat(2));
    assert_eq!(
        page.attributes(".block.selected", "data-count"),
        [(2 * PIXELS).to_string()]
    );
    page.expect(".block.selected", ":38");
    page.press(".graph", &Key::Up);
    page.expect(".block.selected", ":33");
}

#[test]
fn blocks_are_found_by_label_callee_or_line() {
    let page = Page::open("example=branch");
    for (search, title) in [
        ("for.end", ":53"),
        ("put_literal", ":50"),
        ("branch.c:48", ":48"),
    ] {
        let replace = Key::Control + "a" + &Key::Null;
        page.press(".find input", &(replace + search));
        page.press(".find input", &Key::Enter);
        page.expect(".block.selected.found", title);
    }
}

#[test]
fn the_source_pane_is_tied_to_the_graph_both_ways() {
    let page = Page::open("example=branch&pane=source");
    page.expect("[data-line='38']", "1,536,000");
    page.click("[data-line='38']", "if (step == 0)");
    assert_eq!(
        page.attributes(".block.selected", "data-block"),
        [RUN_TEST.to_string()]
    );
    page.click("[data-block='6']", "");
    page.expect(".line[aria-current=true]", "++run == LONGEST_RUN");
}

#[test]
fn the_ir_pane_has_counts_and_colour() {
    let page = Page::open("example=branch&pane=ir");
    page.expect(".lines .opcode", "icmp");
    page.click(".line.label", "if.end5:");
    page.expect(".line.label[aria-current=true] .gutter", "1,536,000");
    page.expect(".block.selected", "if (step == 0)");
}

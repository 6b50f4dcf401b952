//! The What if tab. In `run`, a loop calls `one` 9 times and `two` 7 times through a pointer.

use crate::browser::Page;
use crate::support::Project;

const LOOP: [(&str, &str); 2] = [
    ("loop.ll", include_str!("../data/loop.ll")),
    ("loop.yaml", include_str!("../data/loop.yaml")),
];
/// The exit before the promotion, and the direct call after it.
const FOURTH: usize = 3;

const COPIES: &str = "
@table = constant [2 x i32] [i32 3, i32 4]
@kept = global ptr null

define i32 @look_up(i32 %i) {
  %copy = alloca [2 x i32]
  %leak = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @table, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %leak, ptr @table, i64 8, i1 false)
  store ptr %leak, ptr @kept
  %slot = getelementptr i32, ptr %copy, i32 %i
  %value = load i32, ptr %slot
  ret i32 %value
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
";

fn promoted() -> Page {
    let page = Page::open("");
    page.choose(&LOOP);
    page.click("[role=tab]", "What if");
    // 9 of 16, and 8 + 5 of 16.
    assert_eq!(page.texts(".caught b"), ["56%", "81%"]);
    page.click("[aria-label='Promote one']", "");
    page
}

#[test]
fn a_promotion_has_two_sides_outlasts_a_reload_and_is_undone() {
    let page = promoted();
    assert_eq!((&*page.function(), page.count(FOURTH)), ("run", Some(9)));
    page.click(".switch button", "Before");
    assert_eq!(page.count(FOURTH), Some(2));
    page.click(".switch button", "After");
    page.element(".storage", "keeps a copy of these files");
    page.reload();
    assert_eq!(page.count(FOURTH), Some(9));

    page.click(".rewrites button", "Undo");
    assert_eq!(page.count(FOURTH), Some(2));
    assert_eq!(page.texts(".rewrites"), [""; 0]);
    page.back();
    assert_eq!(page.count(FOURTH), Some(9));
}

#[test]
fn llvm_takes_the_downloads() {
    let (page, project) = (promoted(), Project::with(&[]));
    for (button, name) in [
        ("IR", "loop.rewritten.ll"),
        ("Profile", "loop.rewritten.ctxprofdata"),
    ] {
        page.click(".rewrites button", button);
        project.write(name, page.saved(name));
    }
    let weighted = project.run(
        "opt -S -passes=assign-guid,ctx-prof-flatten-prethinlink loop.rewritten.ll \
           -use-ctx-profile=loop.rewritten.ctxprofdata",
    );
    assert!(weighted.contains(r#"!{!"branch_weights", i32 9, i32 7}"#));
}

#[test]
fn a_promotion_travels_in_a_link_and_a_bundle() {
    let page = promoted();
    let bundle = page.export("Bundle", "run.irheat");
    let link = page.share();
    drop(page);

    let page = Page::open(link.split_once('#').unwrap().1);
    page.expect(".rewrites", "Promoted the call of one in run");
    assert_eq!(page.count(FOURTH), Some(9));
    page.click(".switch button", "Before");
    assert_eq!(page.count(FOURTH), Some(2));

    page.choose_bytes("run.irheat", &bundle);
    assert_eq!(page.count(FOURTH), Some(9));
    page.click(".rewrites button", "Undo");
    assert_eq!(page.count(FOURTH), Some(2));
}

#[test]
fn a_copy_is_forwarded_and_a_near_miss_points_at_its_cause() {
    let page = Page::open("");
    page.choose(&[("copies.ll", COPIES)]);
    page.click("[role=tab]", "What if");
    page.expect(".promotions", "needs a contextual profile");
    page.expect(".obstacle", "its address escapes");
    page.expect(".obstacle code", "store ptr %leak, ptr @kept");
    page.click("[aria-label='Forward %copy']", "");
    page.expect(".lines", "getelementptr i32, ptr @table");
    assert!(!page.text(".lines, .copies").contains("%copy"));
    page.click(".switch button", "Before");
    page.expect(".lines", "getelementptr i32, ptr %copy");
}

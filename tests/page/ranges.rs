//! Counts that exceptions leave open, on what clang makes of `two_calls.cpp`.

use crate::browser::Page;
use crate::support::Project;

/// The block of `pass` that follows its first call, which throws in 0 to 40 of its 120 runs.
const JOIN: &str = "[data-block='2']";

#[test]
fn a_range_shows_in_every_view_and_a_click_names_its_call() {
    let project = Project::with(&[("app.cpp", include_str!("../data/two_calls.cpp"))]);
    project.run("irheat cc -- clang++ -O2 app.cpp -o app && ./app && cp app.cpp irheat-out");
    let page = Page::open("");
    page.drop_folder(&project.path("irheat-out"));
    page.click(".ranking .row", "pass");
    let assert_has_the_range = || {
        page.expect(JOIN, "80–120");
        let ends = ["data-low", "data-high"].map(|it| page.attributes(JOIN, it).concat());
        assert_eq!(ends, ["80", "120"]);
        page.expect(".heading", "±");
        page.click(JOIN, "");
        page.expect(".card", "count 80–120");
        page.expect(
            ".blames",
            "At app.cpp:9, the call of check threw 0–40 times.",
        );
    };
    assert_has_the_range();
    page.expect(".ranking .row[aria-current=true]", "≈");
    assert!(
        page.attributes(".hot-blocks .row", "title")
            .concat()
            .contains("count 80–120")
    );
    page.click("[role=tab]", "Source");
    page.expect(".code", "80–120");
    page.in_new_tab(&page.share(), assert_has_the_range);
}

//! No share reads as one of the whole run when it is not, and no count stands by the wrong line.

use crate::browser::Page;
use crate::{IR, PROFILE, SHOP};

#[test]
fn the_lists_and_the_flame_graph_say_what_they_leave_out() {
    let page = Page::open("");
    // The shop's own counters add up to 60.
    let profile = format!("{PROFILE}  - Guid: 77\n    Counters: [ 900, 40 ]\n");
    page.choose(&[("shop.ll", IR), ("shop.yaml", &profile)]);
    let summary = "94% of the profile's counts are left out, in 1 function";
    page.expect(".lists .caption", "not of the whole run");
    page.expect(".flame .status", summary);
    page.click("[role=tab]", "Diverging");
    page.click(".lists .left-out summary", summary);
    page.expect(".lists .left-out li", "94.0% 77 no IR");
    page.click(".lists .left-out button", "77");
    page.expect(".heading", "No open module defines this function");
}

#[test]
fn a_profile_that_fits_has_no_such_note() {
    let page = Page::open("");
    page.choose(&SHOP);
    page.expect(".lists .caption", "Share of the IR instructions executed");
    assert!(page.texts(".left-out").is_empty());
}

#[test]
fn a_source_file_that_differs_is_said_to_and_gets_no_counts() {
    let source = include_str!("../../www/examples/branch/branch.c");
    let page = Page::open("");
    page.choose(&[
        (
            "branch.ll",
            include_str!("../../www/examples/branch/branch.ll"),
        ),
        ("branch.c", &format!("// A new first line.\n{source}")),
    ]);
    let profile = include_bytes!("../../www/examples/branch/branch.ctxprofdata");
    page.choose_bytes("branch.ctxprofdata", profile);
    page.click(".ranking .row", "encode_row");
    page.click("[role=tab]", "Source");
    page.expect(
        ".differing",
        "branch.c differs from the file that was compiled",
    );
    page.expect("[data-line='39']", "if (step == 0)");
    assert!(page.texts(".lines .gutter").iter().all(String::is_empty));

    page.choose(&[("branch.c", &source.replace('\n', "\r\n"))]);
    page.expect("[data-line='38']", "1,536,000");
    assert!(page.texts(".differing").is_empty());
}

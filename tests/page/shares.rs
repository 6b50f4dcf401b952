//! No share reads as one of the whole run when it is not.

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

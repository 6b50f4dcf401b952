//! Where threads made a profile a sample, new files open on the estimate, and old links as they did.

use crate::browser::Page;
use crate::site::Site;
use crate::{IR, SAMPLE, SHOP, later_profile};

/// The entries of `classify`: 20 recorded under half the entries of `serve`, and 7 others.
const OBSERVED: Option<u64> = Some(20 + 7);
const ESTIMATED: Option<u64> = Some(2 * 20 + 7);

fn names_the_estimate(page: &Page) -> bool {
    page.reload();
    page.script("return location.hash.includes('weighting=estimated')") == true
}

#[test]
fn a_sample_opens_on_the_estimate_until_the_user_chooses_otherwise() {
    let page = Page::open("");
    page.choose(&[SHOP[0], ("shop.yaml", SAMPLE)]);
    assert_eq!(page.count(0), ESTIMATED);
    page.expect(".heading", "Counts are estimates");
    page.expect(".weighting", "total entries over its sampled entries");
    page.expect(".costs", "only 5 samples");
    assert!(names_the_estimate(&page));
    assert_eq!(page.count(0), ESTIMATED);
    page.in_new_tab(&page.share(), || {
        assert_eq!(page.count(0), ESTIMATED);
        page.expect(".heading", "Counts are estimates");
    });

    page.reload();
    page.select("Weighting", "Observed");
    page.expect(".heading", "Counts are only a sample");
    page.choose(&[("other.ll", "define void @other() {\n  ret void\n}\n")]);
    assert_eq!(page.count(0), OBSERVED);
}

#[test]
fn the_weighting_changes_only_once_a_sample_is_open() {
    let page = Page::open("");
    page.choose(&[SHOP[0], ("later.yaml", &later_profile())]);
    assert!(!names_the_estimate(&page));
    page.choose(&[("shop.yaml", SAMPLE)]);
    page.click(".question button", "Replace");
    assert_eq!(page.count(0), ESTIMATED);
}

#[test]
fn an_address_that_names_no_weighting_means_observed() {
    let site = Site::new();
    site.publish("shop.ll", IR);
    site.publish("shop.yaml", SAMPLE);
    let page = Page::at(&format!("{}#ir=shop.ll&profile=shop.yaml", site.url));
    assert_eq!(page.count(0), OBSERVED);
    page.expect(".heading", "Counts are only a sample");

    page.go(&site.url);
    page.choose(&[SHOP[0], ("shop.yaml", SAMPLE)]);
    page.go(&format!("{}#function=3", site.url));
    page.reload();
    assert_eq!(page.count(0), OBSERVED);
}

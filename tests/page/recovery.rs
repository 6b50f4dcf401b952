//! A worker that dies. Chromium is told to give WebAssembly 32 MiB.

use std::fmt::Write;

use crate::browser::Page;
use crate::driver::Browser;
use crate::site::Site;
use crate::{CHEAP, SHOP};

const CRAMPED: Browser = Browser::Chromium(&["--js-flags=--wasm-max-mem-pages=512"]);

fn shop_under_serve(site: &Site) -> Page {
    let page = Page::with(CRAMPED, &site.url);
    page.choose(&SHOP);
    page.click(".costs .bar", "serve");
    page
}

#[track_caller]
fn assert_is_as_before(page: &Page, files: &[&str]) {
    page.settle();
    assert_eq!(page.texts("#files li .name"), files);
    assert_eq!(page.count(CHEAP), Some(17));
    page.click(".costs .bar", "batch");
    assert_eq!(page.count(0), Some(5));
}

#[test]
fn a_file_that_exhausts_the_memory_is_named_and_left_out() {
    let site = Site::new();
    let page = shop_under_serve(&site);
    page.choose(&[("huge.ll", &"; a comment\n".repeat(4 << 20))]);
    page.expect("[role=alert]", "ran out of memory on huge.ll");
    assert_is_as_before(&page, &["shop.ll", "shop.yaml"]);
}

#[test]
fn a_view_that_exhausts_the_memory_gives_way_to_the_last() {
    // It has a counter and is not in the profile, so its body is read only when it is shown.
    let mut long = "define void @long() {\n".to_owned();
    long.push_str("  call void @llvm.instrprof.increment(ptr @long, i64 0, i32 1, i32 0)\n");
    for block in 1..100_000 {
        writeln!(long, "  br label %b{block}\nb{block}:").unwrap();
    }
    long.push_str("  ret void\n}\n");
    let site = Site::new();
    let page = shop_under_serve(&site);
    page.choose(&[("long.ll", &long)]);
    page.click(".ranking .row", "long");
    page.expect("[role=alert]", "ran out of memory on that view");
    assert_is_as_before(&page, &["shop.ll", "long.ll", "shop.yaml"]);
}

//! The main path through the page, in each browser, on a phone and by keyboard alone.

use fantoccini::key::Key;
use serde_json::json;
use tempfile::TempDir;

use crate::browser::Page;
use crate::driver::Browser;
use crate::site::Site;
use crate::support::Project;
use crate::{CHEAP, IR, PROFILE, SHOP, later_profile};

fn go_from_files_to_a_link(browser: Browser) {
    let site = Site::new();
    let page = Page::with(browser, &site.url);
    page.choose(&SHOP);
    assert_eq!(page.count(CHEAP), Some(18));
    page.click("[role=tab]", "Diverging");
    page.click(".ranking .row", "classify");
    page.click(".costs .bar", "serve");
    assert_eq!(page.count(CHEAP), Some(17));
    page.click("[role=tab]", "IR");
    page.expect(".lines", "%price = add i32 1, 2");
    // WebKit's driver can neither store files nor download them.
    let bundle = if let Browser::WebKit = browser {
        page.element(".notice", "would not keep these files");
        include_bytes!("../data/frozen/1/comparison.irheat").to_vec()
    } else {
        page.element(".storage", "keeps a copy of these files");
        page.reload();
        assert_eq!(page.count(CHEAP), Some(17));
        page.export("Bundle", "classify.irheat")
    };
    let link = page.share();
    drop(page);

    let page = Page::with(browser, &link);
    page.expect("header", "An excerpt");
    assert_eq!(page.count(CHEAP), Some(17));
    page.choose_bytes("classify.irheat", &bundle);
    page.click("[role=tab]", "Hot");
    page.click(".ranking .row", "batch");
    assert_eq!(page.count(1), Some(5));
}

#[test]
#[cfg(target_os = "linux")]
fn webkit_goes_from_files_to_a_link() {
    go_from_files_to_a_link(Browser::WebKit);
}

#[test]
#[cfg(target_os = "linux")]
fn a_dropped_folder_is_there_after_the_browser_restarts() {
    let files = [
        ("d/ir/shop.ll", IR),
        ("d/run", PROFILE),
        ("d/README.md", "Hello"),
    ];
    let (site, project) = (Site::new(), Project::with(&files));
    project.write("d/.earlier/run", later_profile());
    for browser in [Browser::Chromium(&[]), Browser::FirefoxOnScreen] {
        let profile = TempDir::new().unwrap();
        let start = || Page::with_profile(browser, &site.url, Some(profile.path()));
        let page = start();
        page.drop_folder(&project.path("d"));
        assert_eq!(page.count(CHEAP), Some(18));
        page.expect(".notice", "d/README.md");
        page.element(".storage", "keeps a copy of these files");
        drop(page);
        assert_eq!(start().count(CHEAP), Some(18));
    }
}

#[test]
fn chromium_goes_from_files_to_a_link() {
    go_from_files_to_a_link(Browser::Chromium(&[]));
}

#[test]
fn firefox_goes_from_files_to_a_link() {
    go_from_files_to_a_link(Browser::Firefox);
}

#[test]
fn a_link_is_read_on_a_phone() {
    let page = Page::open("");
    page.choose(&SHOP);
    let link = page.share();
    let phone = json!({"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": true});
    page.dev_tools("Emulation.setDeviceMetricsOverride", phone);
    page.go(&link);
    page.reload();
    let too_wide = "return [...document.querySelectorAll('button, select, input, .graph')]
        .filter(it => it.getBoundingClientRect().right > 390).map(it => it.outerHTML)";
    assert_eq!(page.script(too_wide), json!([]));

    let width = "return document.querySelector('.block rect').getBoundingClientRect().width";
    let before = page.script(width).as_f64().unwrap();
    let top = "return document.querySelector('.graph').getBoundingClientRect().top";
    let y = page.script(top).as_f64().unwrap() + 60.0;
    let fingers = |apart: u32| json!([{"x": 195 - apart, "y": y, "id": 0}, {"x": 195 + apart, "y": y, "id": 1}]);
    for (kind, points) in [
        ("touchStart", fingers(40)),
        ("touchMove", fingers(80)),
        ("touchEnd", json!([])),
    ] {
        page.dev_tools(
            "Input.dispatchTouchEvent",
            json!({"type": kind, "touchPoints": points}),
        );
    }
    page.settle();
    let zoom = page.script(width).as_f64().unwrap() / before;
    assert!((zoom - 2.0).abs() < 0.05, "{zoom}");

    page.click(".zoom button", "Fit");
    page.click(".costs .bar", "serve");
    assert_eq!(page.count(CHEAP), Some(17));
}

/// Presses Tab until the focus is on such an element, and then the key.
fn reach(page: &Page, selector: &str, text: &str, key: Key) {
    let is_there = format!(
        "const it = document.activeElement; return it.matches({}) && it.textContent.includes({})",
        json!(selector),
        json!(text)
    );
    let is_reached = (0..100).any(|_| {
        page.script(&is_there) == true || {
            page.key(Key::Tab);
            false
        }
    });
    assert!(is_reached, "Tab does not reach {selector} with {text:?}");
    page.key(key);
    page.settle();
}

#[test]
fn the_keyboard_alone_goes_from_the_start_to_a_link() {
    let page = Page::open("");
    reach(&page, ".examples button", "A branch", Key::Enter);
    let first = page.function();
    reach(&page, ".ranking .row", "", Key::Down);
    assert_ne!(page.function(), first);
    page.key(Key::Up);
    page.settle();
    assert_eq!(page.function(), first);
    reach(&page, ".graph", "", Key::Down);
    page.expect(".card", "count 4,800");
    reach(&page, ".costs .bar", "save_photo", Key::Enter);
    page.expect(".card", "count 2,400");
    reach(&page, ".versus", "", Key::Enter);
    reach(&page, ".comparison button", "End", Key::Enter);
    assert_eq!(
        page.script("return document.activeElement.matches('.graph')"),
        true
    );
    reach(&page, "header button", "Share", Key::Enter);
    reach(&page, "[aria-label=Link]", "", Key::Escape);
    assert_eq!(page.texts("#share:popover-open"), [""; 0]);
}

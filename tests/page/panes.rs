//! The room that the graph has, and controls that are used twice in quick succession.

use fantoccini::key::Key;
use serde_json::json;

use crate::browser::Page;
use crate::site::Site;

fn size(page: &Page, selector: &str) -> [f64; 2] {
    let rect = page.script(&format!(
        "return document.querySelector('{selector}').getBoundingClientRect()"
    ));
    ["width", "height"].map(|it| rect[it].as_f64().unwrap())
}

fn captions(page: &Page) -> serde_json::Value {
    page.script("return [...document.querySelectorAll('#steps li input')].map(it => it.value)")
}

#[test]
fn on_a_laptop_the_graph_has_half_of_the_window() {
    let page = Page::open("");
    let metrics = json!({"width": 1600, "height": 857, "deviceScaleFactor": 1, "mobile": false});
    page.dev_tools("Emulation.setDeviceMetricsOverride", metrics);
    page.reload();
    page.choose(&[(
        "branch.ll",
        include_str!("../../www/examples/branch/branch.ll"),
    )]);
    page.choose_bytes(
        "branch.ctxprofdata",
        include_bytes!("../../www/examples/branch/branch.ctxprofdata"),
    );
    let [width, height] = size(&page, ".graph");
    assert!(width * height >= 1600.0 * 857.0 / 2.0, "{width} × {height}");
}

#[test]
fn panes_resize_and_close_and_a_reload_remembers_it() {
    let page = Page::open("example=branch");
    let [first, _] = size(&page, ".lists");
    page.press("[aria-label='Resize the lists']", &Key::Right);
    let [wider, _] = size(&page, ".lists");
    assert!(wider > first + 10.0);
    page.double_click("[aria-label='Hide the flame graph']", "");
    page.reload();
    assert_eq!(
        (size(&page, ".lists")[0], page.texts("canvas").len()),
        (wider, 0)
    );
    page.press("[aria-label='Show the flame graph']", &Key::Enter);
    page.element(".flame canvas", "");
}

#[test]
fn enter_in_the_search_opens_the_first_function() {
    let page = Page::open("example=branch");
    page.press(".lists input", &(String::from("put_head") + &Key::Enter));
    page.element("[data-function=put_header]", "");
}

#[test]
fn after_a_zoom_by_key_enter_opens_the_same_frame() {
    let page = Page::open("example=branch");
    page.press("canvas", &(Key::Down + "" + &Key::Right + &Key::Down));
    page.press("canvas", "z");
    page.press("canvas", &Key::Enter);
    assert_eq!(
        page.texts(".breadcrumb li"),
        ["save_screenshot", "encode_image"]
    );
}

#[test]
fn a_double_click_makes_or_undoes_one_rewrite() {
    let page = Page::open("example=indirect&list=whatif");
    let rewrites = || {
        page.script("return new URLSearchParams(location.hash.slice(1)).getAll('rewrite').length")
    };
    for made in [1, 2] {
        page.double_click("[aria-label^='Promote']", "");
        assert_eq!(rewrites(), made);
    }
    page.double_click(".rewrites button", "Undo");
    assert_eq!(rewrites(), 1);
}

#[test]
fn the_examples_constant_copy_is_forwarded() {
    let page = Page::open("example=copy&at=2");
    page.expect(".lines", "@llvm.memcpy");
    page.double_click("[aria-label^='Forward']", "");
    page.expect(".rewrites", "crc_byte");
    assert!(!page.text(".lines").contains("@llvm.memcpy"));
    assert_eq!(page.count(0), Some(150_000));
}

#[test]
fn a_step_is_added_moved_and_removed_once_for_each_intent() {
    let page = Page::open("example=branch&step=");
    ["a", "b"].into_iter().for_each(|it| page.add_step(it));
    page.click("header button", "Steps");
    page.press("[aria-label=Caption]", "c");
    page.double_click("#steps button", "Add as a step");
    assert_eq!(captions(&page), json!(["a", "b", "c"]));
    page.press("[aria-label='Move up: step 3']", &Key::Enter);
    page.key(Key::Enter);
    page.settle();
    assert_eq!(captions(&page), json!(["c", "a", "b"]));
    page.double_click("[aria-label='Remove: step 1']", "");
    assert_eq!(captions(&page), json!(["a", "b"]));
}

#[test]
fn a_talk_starts_at_its_first_step_and_a_hosted_bundle_opens_at_the_one_named() {
    let site = Site::new();
    let page = Page::at(&format!("{}#example=branch&at=4", site.url));
    let address = site.publish("talk.irheat", page.export("Bundle", "encode_row.irheat"));
    page.click("header button", "Present");
    page.expect(".stepper", "1 / 5");
    drop(page);

    let page = Page::at(&format!("{}#ir={address}&at=2", site.url));
    page.element(".stepper", "2 / 5");
    assert!(!page.text(".note-bar .words").is_empty());
}

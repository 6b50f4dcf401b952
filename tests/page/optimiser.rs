//! The `mixer` example: `write_sample` is called 281,600 times from `play_speech`, and `beep` 200 times.

use fantoccini::key::Key;

use crate::browser::Page;

#[test]
fn a_miss_is_followed_into_the_optimised_code() {
    let page = Page::open("example=mixer");
    page.click("[role=tab]", "Optimiser");
    page.click(
        ".finding",
        "write_sample will not be inlined into play_speech",
    );
    assert_eq!(page.function(), "play_speech");
    page.expect(".card", "281,600");
    page.expect(".card .remarks", "build with LTO");
    page.expect(".graph .missed", "not ");
    page.double_click(".stages button", "As optimised");
    page.expect(".card", "inferred");
    page.expect(".card", "mixer.c:55");
    page.click("[role=tab]", "Source");
    page.expect("[data-line='55']", "not inlined");
}

#[test]
fn passes_are_stepped_through_by_keyboard_and_one_travels_in_a_link() {
    let page = Page::open("example=mixer&list=damage");
    page.click(".finding", "SCCPPass");
    page.expect(".evidence", "from 200 to 1,999 runs");
    let top = || {
        let top = page.script("return document.querySelector('.graph .block.selected > rect').getBoundingClientRect().y");
        top.as_f64().unwrap()
    };
    let (position, place) = (page.text(".stages .position"), top());
    page.press(".timeline input", &Key::Left);
    page.expect(".card h2", "if.then.peel");
    page.expect(".evidence", "no damage");
    // The graph is placed on whole pixels, and a block within it is not.
    assert!((top() - place).abs() < 1.0);
    page.press(".graph", "[[]]]");
    assert_eq!(page.text(".stages .position"), position);
    page.expect(".card h2", "1,999");

    // A link to an example holds no data of its own.
    let file = |ending| {
        std::fs::read_to_string(format!(
            "{}/www/examples/mixer/mixer.{ending}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    drop(page);
    let page = Page::open("");
    page.choose(&[("passes.log", &file("passes.log").replace('\n', "\r\n"))]);
    page.click("[role=tab]", "Optimiser");
    page.click(".finding", "SCCPPass");
    let link = page.share();
    drop(page);
    let page = Page::open(link.split_once('#').unwrap().1);
    assert_eq!(page.text(".stages .position"), position);
    page.expect(".evidence", "from 200 to 1,999 runs");
}

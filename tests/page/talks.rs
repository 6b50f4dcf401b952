//! Steps, presenting and embedding.

use fantoccini::key::Key;
use irheat::internals::share::excerpt::Excerpt;
use irheat::internals::share::{Link, Source};
use serde_json::json;

use crate::browser::Page;
use crate::site::Site;
use crate::{CHEAP, IN_RUN, PIXELS, SCREENSHOT_CHANGES, SHOP};

fn key(page: &Page, key: Key) {
    page.press("body", &key);
}

#[test]
fn steps_are_saved_reordered_and_sent_in_a_link() {
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    for (selector, text) in [
        (".costs .bar", "serve"),
        (".costs .bar", "outside"),
        (".ranking .row", "batch"),
    ] {
        page.click(selector, text);
        page.add_step(&format!("Now {text}"));
    }
    page.click("header button", "Steps");
    page.click("[aria-label='Move up: step 3']", "");
    page.click("[aria-label='Move down: step 1']", "");
    page.press("[aria-label='Caption of step 2']", ", the busy one");
    page.click("[aria-label='Remove: step 3']", "");
    let link = page.share();
    page.expect("#share ul", "2 steps");
    drop(page);

    let page = Page::at(&link);
    page.click("header button", "Present");
    assert_eq!(
        (page.function(), page.text(".words")),
        ("batch".into(), "Now batch".into())
    );
    key(&page, Key::PageDown);
    assert_eq!(
        (page.count(CHEAP), page.text(".words")),
        (Some(17), "Now serve, the busy one".into())
    );
    key(&page, Key::PageDown);
    page.expect(".stepper", "2 / 2");
}

#[test]
fn a_link_that_is_passed_on_loses_the_functions_of_removed_steps() {
    let functions = |url: &str| {
        let link = Link::parse(url.split_once('#').unwrap().1).unwrap();
        let Source::Excerpt(data) = link.source else {
            panic!("{url} holds no excerpt");
        };
        let functions = Excerpt::decode(&data).unwrap().functions;
        Vec::from_iter(functions.into_iter().map(|it| it.name))
    };
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    for function in ["serve", "classify", "batch"] {
        page.click(".ranking .row", function);
        page.add_step(function);
    }
    let link = page.share();
    assert_eq!(functions(&link).len(), 3);
    drop(page);

    let page = Page::at(&link);
    page.click("header button", "Steps");
    page.click("[aria-label='Remove: step 2']", "");
    page.click("[aria-label='Remove: step 1']", "");
    assert_eq!(functions(&page.share()), ["batch"]);
}

#[test]
fn presenting_recolours_the_graph_smoothly_and_moves_nothing() {
    let page = Page::open("example=branch");
    page.click("header button", "Present");
    assert_eq!(
        page.script("return !!document.fullscreenElement"),
        json!(true)
    );
    assert_eq!(page.texts("header, .lists, .flame"), [""; 0]);
    let places = || {
        page.script("return [...document.querySelectorAll('[data-block] rect')].map(it => it.getBoundingClientRect())")
    };
    key(&page, Key::Right);
    let before = places();
    page.script("window.faded = new Set(); addEventListener('transitionrun', event => faded.add(event.propertyName))");
    key(&page, Key::Space);
    assert_eq!(page.count(IN_RUN), Some(PIXELS - SCREENSHOT_CHANGES));
    page.expect("footer", "Under save_screenshot");
    assert_eq!(
        (places(), page.script("return faded.has('fill')")),
        (before, json!(true))
    );

    key(&page, Key::Left);
    page.expect(".stepper", "2 / 5");
    key(&page, Key::End);
    page.element(".comparison", "");
    key(&page, Key::Escape);
    page.expect(".note-bar", "Photos against screenshots");
    page.wait_for("window", || {
        page.script("return document.fullscreenElement").as_null()
    });
}

#[test]
fn each_tour_runs_to_its_end() {
    let site = Site::new();
    let page = Page::at(&site.url);
    for (example, steps) in [
        ("branch", 5),
        ("indirect", 4),
        ("interpreter", 5),
        ("copy", 2),
    ] {
        page.go(&format!("{}#example={example}&present=1", site.url));
        for step in 1..=steps {
            page.expect(".stepper", &format!("{step} / {steps}"));
            assert!(!page.text(".words").is_empty() && page.texts(".note").is_empty());
            key(&page, Key::Down);
        }
    }
}

#[test]
fn an_embedded_view_leaves_the_page_around_it_alone() {
    let (site, blog) = (Site::new(), Site::new());
    let page = Page::at(&format!("{}#example=branch&at=2", site.url));
    page.share();
    page.script("navigator.clipboard.writeText = async text => window.copied = text");
    page.click("#share button", "Copy as iframe");
    page.enter_frame(&blog.publish("post.html", page.script("return copied").as_str().unwrap()));
    let entries = page.script("return history.length");
    assert_eq!(page.texts("header"), [""; 0]);
    page.click("[aria-label='Next step']", "");
    assert_eq!(page.count(IN_RUN), Some(PIXELS - SCREENSHOT_CHANGES));
    assert_eq!(
        page.attributes("footer a", "href"),
        ["#example=branch&at=3"]
    );
    assert_eq!(page.script("return history.length"), entries);
}

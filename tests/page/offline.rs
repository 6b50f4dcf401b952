//! The site without its server, and across an update.

use std::fs;

use crate::browser::Page;
use crate::site::Site;
use crate::{ENTRY, ROWS, SHOP};

fn visited(site: &Site) -> Page {
    let page = Page::at(&site.url);
    let is_controlled = || {
        page.script("return !!navigator.serviceWorker.controller")
            .as_bool()
    };
    page.wait_for("service worker", || is_controlled()?.then_some(()));
    page
}

fn build(page: &Page) -> String {
    let examples = page.attributes("[rel=irheat-examples]", "href").concat();
    examples.split('/').next().unwrap().to_owned()
}

/// Waits until the browser has taken the site's service worker, or turned it down.
fn update(page: &Page) {
    page.script(
        "const registration = await navigator.serviceWorker.ready;
         await registration.update();
         const worker = registration.installing ?? registration.waiting ?? registration.active;
         while (!['activated', 'redundant'].includes(worker.state))
           await new Promise(resolve => worker.onstatechange = resolve);",
    );
}

/// Makes the site's page and service worker those of another build, whose files are not there yet.
fn announce(site: &Site, old: &str, new: &str) {
    for name in ["index.html", "service-worker.js"] {
        site.publish(
            name,
            fs::read_to_string(site.path(name))
                .unwrap()
                .replace(old, new),
        );
    }
}

fn assert_works_offline(site: &mut Site, page: &Page) {
    site.stop();
    page.reload();
    page.click("[data-example=branch]", "");
    assert_eq!(page.count(ENTRY), Some(2 * ROWS));
}

#[test]
fn after_one_visit_the_site_needs_no_server() {
    let mut site = Site::new();
    let page = visited(&site);
    assert_works_offline(&mut site, &page);
}

#[test]
fn a_first_heat_map_and_a_link_do_not_wait_for_the_whole_worker() {
    let site = Site::new();
    let link = {
        let page = Page::at(&site.url);
        let whole = page.attributes("[rel=irheat-engine]", "href").concat();
        page.choose(&SHOP);
        let link = page.share();
        site.publish(&whole, "");
        link
    };
    let page = Page::at(&link);
    page.element(".graph .block", "");
    drop(page);
    let page = Page::at(&site.url);
    page.click("[data-example=branch]", "");
    assert_eq!(page.count(ENTRY), Some(2 * ROWS));
}

#[test]
fn half_an_update_is_not_taken() {
    let mut site = Site::new();
    let page = visited(&site);
    let old = build(&page);
    announce(&site, &old, "build-next");
    update(&page);
    assert_works_offline(&mut site, &page);
    assert_eq!(build(&page), old);
}

#[test]
fn an_open_tab_keeps_its_build_and_a_reload_gets_the_new_one() {
    let mut site = Site::new();
    let page = visited(&site);
    let old = build(&page);
    announce(&site, &old, "build-next");
    fs::rename(site.path(&old), site.path("build-next")).unwrap();
    site.publish(
        "build-next/examples/indirect/indirect.ll",
        "Of the new build.",
    );
    update(&page);
    page.click("[data-example=indirect]", "");
    assert_eq!(page.function(), "merge_runs");
    page.back();
    assert_works_offline(&mut site, &page);
    assert_eq!(build(&page), "build-next");
}

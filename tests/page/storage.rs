//! What the browser keeps between visits.

use serde_json::{Value, json};

use crate::browser::Page;
use crate::site::Site;
use crate::{CHEAP, IR, SAMPLE, SHOP, later_profile};

#[test]
fn files_and_view_come_back_until_the_storage_is_cleared() {
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    page.choose(&[("later.yaml", &later_profile())]);
    page.click(".question button", "this is after");
    page.write("shop.ll", "A rebuild has changed the file.");
    page.reload();
    page.expect("[data-block='1']", "0.67 → 0.33");
    page.in_new_tab(&site.url, || page.expect("[data-block='1']", "0.67 → 0.33"));

    page.click("header .menu", "1 module");
    page.click("#files button", "Clear the storage");
    assert_eq!(page.texts(".storage"), [""; 0]);
    page.reload();
    page.element(".welcome", "");
    assert_eq!(page.texts(".storage"), [""; 0]);
}

#[test]
fn each_tab_gets_its_own_files_and_steps_back() {
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    page.in_new_tab(&site.url, || {
        page.add_step("Of the second tab");
        page.choose(&[("shop.yaml", &later_profile())]);
        page.click(".question button", "Replace");
        page.reload();
        assert_eq!(page.count(CHEAP), Some(9));
    });
    page.reload();
    assert_eq!(
        (page.count(CHEAP), page.texts(".note-bar").len()),
        (Some(18), 0)
    );

    page.click("header .menu", "1 module");
    page.click("[aria-label='Remove shop.yaml']", "");
    page.click("#files .storage button", "Reopen");
    assert_eq!(page.texts("#files li .name"), ["shop.ll", "shop.yaml"]);
}

#[test]
fn back_undoes_whatever_took_the_place_of_the_users_files() {
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    page.add_step("Mine");
    let assert_is_back = || {
        for _ in 0..2 {
            assert_eq!(
                (page.count(CHEAP), page.text(".words")),
                (Some(18), "Mine".into())
            );
            page.reload();
        }
    };
    page.click("header button", "Help");
    page.click("[data-example=branch]", "");
    page.click("header .menu", "1 module");
    page.click("[aria-label='Remove branch.c']", "");
    page.back();
    page.back();
    assert_is_back();

    page.choose_bytes("b", include_bytes!("../data/frozen/1/comparison.irheat"));
    page.back();
    assert_is_back();

    page.click("header .menu", "1 module");
    page.click("#files button", "Remove all");
    page.reload();
    page.in_new_tab(&site.url, || {
        page.expect(".welcome .storage", "Reopen shop.ll, shop.yaml")
    });
    page.back();
    assert_is_back();
}

#[test]
fn files_that_follow_a_broken_link_survive_a_reload_with_the_camera() {
    let page = Page::open("v=1&data=cut");
    page.choose(&SHOP);
    page.click("[aria-label='Zoom in']", "");
    page.wait_for("frame", || {
        page.script("return location.hash.includes('frame=') || null")
            .as_bool()
    });
    let scale = || {
        let transform = page.attributes(".graph > g", "transform").concat();
        transform.split_once("scale").unwrap().1[..4].to_owned()
    };
    let before = scale();
    page.reload();
    assert_eq!((page.count(CHEAP), scale()), (Some(18), before));
}

/// As the first version wrote it. This must never change.
fn store_as_version_1(page: &Page, files: &Value) {
    page.script(&format!(
        "const name = `irheat ${{location.href.replace(/\\/[^/]*$/, '')}}`;
         const done = request => new Promise(resolve => request.onsuccess = request.oncomplete = resolve);
         await done(indexedDB.deleteDatabase(name));
         const request = indexedDB.open(name, 1);
         request.onupgradeneeded = () => {{
           const files = {files}.map(([name, text, is_baseline]) => ({{name, is_baseline, bytes: new Blob([text])}}));
           request.result.createObjectStore('files').put(files, 1);
           const [names, fragment] = [files.map(it => it.name), 'function=3&against=&baseline=1'];
           request.result.createObjectStore('labels').put({{set: 1, names, fragment, used: 1, is_shared: false}}, 1);
         }};
         await done(request);
         request.result.close();"
    ));
    page.reload();
}

#[test]
fn what_version_1_stored_still_opens() {
    let page = Page::open("");
    let files = json!([
        ["shop.ll", IR, false],
        ["now.yaml", SAMPLE, false],
        ["then.yaml", later_profile(), true]
    ]);
    store_as_version_1(&page, &files);
    page.expect("[data-block='1']", "0.33 → 0.67");
}

/// That version summed a run with its copy, and took a text profile with no last line break.
#[test]
fn what_version_1_stored_opens_whole_even_if_it_would_now_be_left_out() {
    let page = Page::open("");
    let run = |count: u64| format!(":ir\nserve\n7\n1\n{count}");
    let files = json!([
        ["a.proftext", run(5), false],
        ["b.proftext", run(12), false],
        ["merged.proftext", run(17), false]
    ]);
    store_as_version_1(&page, &files);
    assert_eq!(
        page.texts("#files li .name"),
        ["a.proftext", "b.proftext", "merged.proftext"]
    );
    assert_eq!(page.texts(".notice"), [""; 0]);
    page.expect("main", "34");
    page.expect("#problems", "merged.proftext is the sum of");
}

fn open_the_menu(page: &Page) {
    page.click("header .menu", "1 module");
}

#[test]
fn back_brings_nothing_back_once_the_storage_is_cleared() {
    let page = Page::open("");
    page.choose(&SHOP);
    open_the_menu(&page);
    page.click("#files button", "Remove all");
    page.click(".welcome .storage button", "Clear the storage");
    page.back();
    page.element(".welcome", "");
    assert_eq!(page.texts(".storage"), [""; 0]);
}

#[test]
fn a_tab_says_so_when_another_has_cleared_or_evicted_its_files() {
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    let clear = || {
        open_the_menu(&page);
        page.click("#files button", "Clear the storage");
    };
    let fill = || store_sets(&page, 6);
    for other_tab in [&clear as &dyn Fn(), &fill] {
        page.in_new_tab(&site.url, other_tab);
        page.element(".notice", "no longer keeps these files");
        assert!(!page.text("#files").contains("a copy of these files"));
        page.click(".notice button", "Keep them again");
        page.expect("#files", "a copy of these files");
    }
    page.reload();
    assert_eq!(page.count(CHEAP), Some(18));
}

/// Closes the open files before each.
fn store_sets(page: &Page, count: usize) {
    for number in 0..count {
        open_the_menu(page);
        page.click("#files button", "Remove all");
        page.choose(&[(&format!("set{number}.ll"), IR)]);
    }
}

#[test]
fn removing_all_files_evicts_no_set() {
    let page = Page::open("");
    page.choose(&SHOP);
    store_sets(&page, 5);
    open_the_menu(&page);
    page.click("#files button", "Remove all");
    page.reload();
    assert_eq!(page.texts(".welcome .storage .name").len(), 6);
    page.expect(".welcome .storage", "Reopen shop.ll, shop.yaml");
}

#[test]
fn a_refusal_to_store_is_said_in_the_open() {
    let page = Page::open("");
    page.script(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
    );
    page.choose(&SHOP);
    page.element(".notice", "would not keep these files");
    page.add_step("More work");
    assert_eq!(page.texts(".notice p").len(), 1);
}

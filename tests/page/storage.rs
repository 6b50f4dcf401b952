//! What the browser keeps between visits.

use serde_json::json;

use crate::browser::Page;
use crate::site::Site;
use crate::{CHEAP, IR, PROFILE, SHOP, later_profile};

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
fn each_tab_gets_its_own_files_back() {
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    page.in_new_tab(&site.url, || {
        page.choose(&[("shop.yaml", &later_profile())]);
        page.reload();
        assert_eq!(page.count(CHEAP), Some(9));
    });
    page.reload();
    assert_eq!(page.count(CHEAP), Some(18));

    page.click("header .menu", "1 module");
    page.click("#files button", "Remove all");
    page.reload();
    page.expect(".welcome .storage", "files that you opened earlier");
}

/// As the first version wrote it. This must never change.
#[test]
fn what_version_1_stored_still_opens() {
    let site = Site::new();
    let page = Page::at(&site.url);
    let files = json!([
        ["shop.ll", IR, false],
        ["now.yaml", PROFILE, false],
        ["then.yaml", later_profile(), true]
    ]);
    page.script(&format!(
        "const name = `irheat ${{location.href.replace(/\\/[^/]*$/, '')}}`;
         const done = request => new Promise(resolve => request.onsuccess = request.oncomplete = resolve);
         await done(indexedDB.deleteDatabase(name));
         const request = indexedDB.open(name, 1);
         request.onupgradeneeded = () => {{
           const files = {files}.map(([name, text, is_baseline]) => ({{name, is_baseline, bytes: new Blob([text])}}));
           request.result.createObjectStore('files').put(files, 1);
           request.result.createObjectStore('views').put('function=3&against=&baseline=1', 1);
         }};
         await done(request);
         request.result.close();"
    ));
    page.reload();
    page.expect("[data-block='1']", "0.33 → 0.67");
}

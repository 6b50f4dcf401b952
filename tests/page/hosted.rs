//! Files that the address names.

use std::io::Write;

use flate2::write::GzEncoder;

use crate::browser::Page;
use crate::site::Site;
use crate::{CHEAP, IR, PROFILE, later_profile};

#[test]
fn files_on_the_pages_own_site_open_at_once() {
    let site = Site::new();
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(IR.as_bytes()).unwrap();
    site.publish("ci/c++.ll.gz", packed.finish().unwrap());
    site.publish("ci/1/run.yaml", PROFILE);
    site.publish("ci/2/run.yaml", later_profile());
    let files =
        "ir=ci/c++.ll.gz&profile=ci/1/run.yaml&profile=ci/2/run.yaml&profile=./ci/1/run.yaml";
    let page = Page::at(&format!("{}#{files}&function=3", site.url));
    assert_eq!(page.count(CHEAP), Some(18 + 9));
    page.click(".costs .bar", "batch");
    page.reload();
    assert_eq!(page.count(0), Some(5 + 5));
}

#[test]
fn another_site_is_asked_only_with_the_users_word_and_gets_no_cookie() {
    let (site, other) = (Site::new(), Site::new());
    let [ir, profile] = [("open/shop.ll", IR), ("open/shop.yaml", PROFILE)]
        .map(|(name, text)| other.publish(name, text));
    let link = format!("{}#ir={ir}&profile={profile}", site.url);
    let page = Page::at(&link);
    // Cookies are by host, whatever the port.
    page.script("document.cookie = 'login=secret; path=/'");
    page.expect(".question", &profile);
    page.click(".question button", "Don’t");
    page.element(".welcome", "");
    assert_eq!(*other.requests.lock().unwrap(), [""; 0]);

    page.back();
    page.click(".question button", "Fetch");
    assert_eq!(page.count(CHEAP), Some(18));
    let mut requests = other.requests.lock().unwrap().clone();
    requests.sort();
    assert_eq!(
        requests,
        ["/some/folder/open/shop.ll", "/some/folder/open/shop.yaml"]
    );
}

#[test]
fn a_failure_says_what_happened_and_what_to_do() {
    let (site, other) = (Site::new(), Site::new());
    let (ir, closed) = (
        site.publish("shop.ll", IR),
        other.publish("closed.yaml", PROFILE),
    );
    let page = Page::at(&format!("{}#ir={ir}&profile=gone.yaml", site.url));
    page.expect(
        "[role=alert]",
        "gone.yaml: the server has no such file (404)",
    );
    assert_eq!(page.function(), "");

    page.go(&format!("{}#ir={ir}&profile={closed}", site.url));
    page.click(".question button", "Fetch");
    page.expect(
        "[role=alert]",
        "(CORS). Have it send Access-Control-Allow-Origin: *, or download it",
    );

    for address in [
        "javascript:faults.push(1)",
        "data:,text",
        page.write("a.ll", IR)
            .to_str()
            .map(|path| format!("file://{path}"))
            .unwrap()
            .as_str(),
    ] {
        page.go(&format!("{}#ir={address}", site.url));
        page.expect("[role=alert]", "is not an http or https address");
    }
}

#[test]
fn a_login_page_in_the_place_of_one_profile_keeps_all_the_files_closed() {
    let site = Site::new();
    site.publish("shop.ll", IR);
    site.publish("one.yaml", PROFILE);
    for name in ["login.html", "two.profdata"] {
        site.publish(name, "<!DOCTYPE html><title>Sign in</title>");
    }
    site.publish("classic", ":ir\nserve\n7\n1\n5\n");
    let page = Page::at(&site.url);
    for (profiles, message) in [
        (
            "one.yaml&profile=two.profdata",
            "two.profdata: expected LLVM IR",
        ),
        (
            "login.html&profile=one.yaml",
            "a web page, perhaps one to log in",
        ),
        ("one.yaml&profile=classic", "classic: cannot be added"),
    ] {
        page.go(&format!("{}#ir=shop.ll&profile={profiles}", site.url));
        page.element("[role=alert]", message);
        page.expect("[role=alert]", "None of the link’s files is opened");
        assert_eq!(page.function(), "");
        assert_eq!(page.texts("#files li"), [""; 0]);
    }
}

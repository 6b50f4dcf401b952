//! Links, made in one browser and opened in a fresh one.

use std::process::Command;

use crate::browser::Page;
use crate::site::Site;
use crate::{CHEAP, IR, MARKUP, PROFILE, RUN_TEST, SHOP, marked_up_ir};

fn sender(site: &Site) -> Page {
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    page
}

#[test]
fn a_link_opens_the_same_view_and_stays_interactive() {
    let site = Site::new();
    let page = sender(&site);
    page.click(".costs .bar", "serve");
    page.click("[data-block='0']", "");
    page.share();
    page.press("[aria-label=Note]", "Nearly always cheap");
    page.click("#share label", "Pin");
    let link = page.share();
    page.expect(
        "#share .length",
        &link.len().to_string()[link.len().to_string().len() - 3..],
    );
    page.expect("#share ul", "The instructions of every block");
    let picture = page.texts("[data-block], .bias, .costs, .card");
    drop(page);

    let page = Page::at(&link);
    assert_eq!(page.texts("[data-block], .bias, .costs, .card"), picture);
    assert_eq!(page.count(CHEAP), Some(17));
    page.expect("header", "An excerpt");
    page.expect(".note-bar", "Note on %entry Nearly always cheap");
    page.element("[data-block='0'] .noted", "");
    page.click(".costs .bar", "batch");
    assert_eq!(page.count(CHEAP), Some(0));
    page.reload();
    assert_eq!(page.count(CHEAP), Some(0));
    page.back();
    assert_eq!(page.count(CHEAP), Some(17));
    page.click("[role=tab]", "IR");
    page.expect(".lines", "%price = add i32 1, 2");
}

#[test]
fn the_command_prints_the_same_link() {
    let site = Site::new();
    let page = sender(&site);
    page.click(".costs .bar", "serve");
    let output = Command::new(env!("CARGO_BIN_EXE_irheat"))
        .arg("link")
        .args(SHOP.map(|(name, text)| page.write(name, text)))
        .args([
            "--function",
            "classify",
            "--context",
            "serve",
            "--base",
            &site.url,
        ])
        .output();
    assert_eq!(
        String::from_utf8(output.unwrap().stdout).unwrap().trim(),
        page.share()
    );
}

#[test]
fn a_shape_shows_counts_and_no_names() {
    let site = Site::new();
    let page = sender(&site);
    page.share();
    page.click("#share label", "Shape only");
    page.click("header button", "Share");
    let link = page.share();
    assert!(!page.text("#share ul").contains("Names"));
    drop(page);

    let page = Page::at(&link);
    page.click("[data-block='2']", "");
    assert_eq!(page.count(CHEAP), Some(18));
    let text = page.text("body");
    assert!(
        ["classify", "batch", "shop", "price"]
            .iter()
            .all(|word| !text.contains(word)),
        "{text}"
    );
    page.expect(".card", "leaves out this block’s instructions");
}

#[test]
fn a_link_to_an_example_is_short_and_keeps_the_camera() {
    let site = Site::new();
    let page = Page::at(&format!("{}#example=branch", site.url));
    assert_eq!(
        page.share(),
        format!("{}#v=1&example=branch&function=encode_row&end", site.url)
    );
    for _ in 0..2 {
        page.click("[aria-label='Zoom in']", "");
    }
    let place = |page: &Page| {
        let block = format!("document.querySelector('[data-block=\"{RUN_TEST}\"]')");
        page.script(&format!(
            "const r = {block}.getBoundingClientRect(); return [r.x, r.y, r.width]"
        ))
    };
    let (link, before) = (page.share(), place(&page));
    drop(page);

    let after = place(&Page::at(&link));
    let gaps = (0..3).map(|at| (before[at].as_f64().unwrap() - after[at].as_f64().unwrap()).abs());
    assert!(gaps.fold(0.0, f64::max) < 3.0, "{before} {after}");
}

#[test]
fn a_long_link_is_given_with_a_warning() {
    let site = Site::new();
    let page = Page::at(&site.url);
    let label = |at: u64| format!("b{:x}", at.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let chain = (0..900).map(|at| format!("  br label %{0}\n{0}:\n", label(at)));
    let ir = IR.replace(
        "  ret i32 0",
        &format!("{}  ret i32 0", String::from_iter(chain)),
    );
    page.choose(&[("shop.ll", &ir), ("shop.yaml", PROFILE)]);
    let link = page.share();
    assert!(link.len() > 8000);
    page.expect("#share [role=alert]", "Export a bundle");
    page.go(&link);
    page.expect(".toolbar", "904 blocks");
}

#[test]
fn a_link_that_is_cut_or_newer_says_so_and_the_users_files_come_back() {
    let site = Site::new();
    let page = sender(&site);
    let link = page.share();
    let flaws = [
        (link[..link.len() - 100].to_owned(), "cut short"),
        (link.replace("#v=1", "#v=2"), "newer version"),
        (link.replace("data=eN", "data=eX"), "damaged"),
    ];
    for (flawed, message) in flaws {
        page.go(&flawed);
        page.expect("[role=alert]", message);
        assert_eq!(page.function(), "");
        page.back();
        assert_eq!(page.texts("#files li .name"), ["shop.ll", "shop.yaml"]);
    }
    page.go(&link);
    page.click("header button", "Close");
    assert_eq!(page.texts("#files li .name"), ["shop.ll", "shop.yaml"]);
}

#[test]
fn names_and_notes_stay_text() {
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&[("shop.ll", &marked_up_ir()), ("shop.yaml", PROFILE)]);
    page.click(".costs .bar", "planted");
    page.click("[data-block='2']", "");
    page.share();
    page.press("[aria-label=Note]", MARKUP);
    let link = page.share();
    assert!(!link.contains(['<', '>', '"', '\'', ' ']), "{link}");
    drop(page);

    let page = Page::at(&link);
    for part in ["h1", ".breadcrumb", ".costs", ".card", ".note-bar"] {
        page.expect(part, MARKUP);
    }
    page.click("header button", "Present");
    page.expect("footer", MARKUP);
    assert_eq!(page.texts("#planted"), [""; 0]);
}

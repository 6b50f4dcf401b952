//! Bundles, HTML files and pictures.

use serde_json::json;

use crate::browser::Page;
use crate::site::Site;
use crate::{CHEAP, MARKUP, PROFILE, SHOP, later_profile, marked_up_ir};

const STEM: &str = "f-title-text-script-img-src";

#[test]
fn a_bundle_takes_files_view_and_steps_to_a_fresh_browser() {
    let page = Page::open("");
    page.choose(&SHOP);
    page.add_step("At first");
    page.choose(&[("later.yaml", &later_profile())]);
    page.click(".question button", "this is after");
    page.write("shop.yaml", "A new run has changed the file.");
    let bundle = page.export("Bundle", "classify.irheat");
    drop(page);

    let page = Page::open("");
    page.choose(&[("other.ll", "define void @other() {\n  ret void\n}\n")]);
    page.choose_bytes("renamed.zip", &bundle);
    assert_eq!(
        page.texts("#files li .name"),
        ["shop.ll", "later.yaml", "shop.yaml"]
    );
    page.reload();
    page.expect("[data-block='1']", "0.67 → 0.33");
    page.click("header button", "Steps");
    page.click("#steps button", "1");
    page.expect(".note-bar", "At first");
    assert_eq!(page.count(CHEAP), Some(9));

    page.choose_bytes("cut.irheat", &bundle[..bundle.len() / 2]);
    page.expect("[role=alert]", "cut.irheat: this bundle is cut short");
    assert_eq!(page.count(CHEAP), Some(9));
}

#[test]
fn an_html_file_works_with_the_server_stopped() {
    let mut site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&[("shop.ll", &marked_up_ir()), ("shop.yaml", PROFILE)]);
    page.click(".costs .bar", "planted");
    page.add_step(MARKUP);
    let html = page.download("One HTML file", &format!("{STEM}.html"));
    assert!(!html.contains("planted"));
    drop(page);
    site.stop();

    site.publish("talk.html", html);
    let page = Page::at(&format!("file://{}", site.path("talk.html").display()));
    assert_eq!(page.count(CHEAP), Some(17));
    page.expect(".note-bar", MARKUP);
    page.click(".ranking .row", "batch");
    assert_eq!(
        (page.function(), page.count(1)),
        ("batch".to_owned(), Some(5))
    );
    assert!(page.share().starts_with(&format!("{}#v=1", site.url)));
    let fetched = page.script("return performance.getEntriesByType('resource').map(it => it.name).filter(it => /^(http|file)/.test(it))");
    assert_eq!((fetched, page.texts("#planted").len()), (json!([]), 0));

    site.publish("again.html", page.export("One HTML file", "batch.html"));
    page.go(&format!(
        "file://{}#present=1",
        site.path("again.html").display()
    ));
    page.expect("footer", MARKUP);
}

#[test]
fn an_excerpt_can_be_saved_as_html_too() {
    let site = Site::new();
    let page = Page::at(&site.url);
    page.choose(&SHOP);
    page.go(&page.share());
    site.publish(
        "excerpt.html",
        page.export("One HTML file", "classify.html"),
    );
    page.go(&format!("file://{}", site.path("excerpt.html").display()));
    page.expect("header", "An excerpt");
    assert_eq!(page.count(CHEAP), Some(18));
}

#[test]
fn pictures_have_their_legends_and_keep_names_as_text() {
    let page = Page::open("");
    page.choose(&[("shop.ll", &marked_up_ir()), ("shop.yaml", PROFILE)]);
    let pictures = [
        ("Graph, whole", "", "Instructions executed, on a log scale"),
        (
            "Graph, the part on screen",
            "-detail",
            "flips with its context",
        ),
        ("Flame graph", "-flame", "Width is IR instructions executed"),
        ("Chart of the branch", "-branch", "true: 67% of 27"),
        ("Chart of the cost", "-cost", "IR instructions executed"),
    ];
    for (name, suffix, legend) in pictures {
        let svg = page.download(&format!("{name} as SVG"), &format!("{STEM}{suffix}.svg"));
        assert!(!svg.contains("<img") && svg.contains("&#60;img"), "{name}");
        assert!(svg.contains(legend), "{name}");
        // The browser draws only an SVG file that is well formed.
        let png = page.export(&format!("{name} as PNG"), &format!("{STEM}{suffix}.png"));
        let width = u32::from_be_bytes(png[16..20].try_into().unwrap());
        assert!(
            png.starts_with(b"\x89PNG") && width >= 1920,
            "{name}: {width}"
        );
    }
}

#[test]
fn a_detail_holds_only_the_blocks_on_screen_and_a_call_has_its_chart() {
    let page = Page::open("example=indirect&function=merge_runs&list=calls&frame=2.0.0.600.400");
    let blocks = |svg: String| svg.matches("data-block").count();
    assert_eq!(
        blocks(page.download("Graph, whole as SVG", "merge_runs.svg")),
        11
    );
    let detail = page.download("Graph, the part on screen as SVG", "merge_runs-detail.svg");
    assert!(detail.contains(r#"data-block="2""#) && !detail.contains(r#"data-block="10""#));
    let chart = page.download(
        "Chart of the call at indirect.c:36 as SVG",
        "merge_runs-targets.svg",
    );
    assert!(
        ["by_score", "by_name", "by_team", "290,869 calls"]
            .iter()
            .all(|text| chart.contains(text))
    );
    let stacks = page.download("Folded stacks", "contexts-observed.folded");
    assert!(
        stacks.contains("\nbuild_leaderboard;sort_table;merge_pass;merge_runs;by_score 582474\n")
    );
}

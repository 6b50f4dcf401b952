//! The `sampled` example. Its figures are sums of the lines of `sampled.prof`.

use crate::browser::Page;

#[test]
fn a_block_with_no_samples_is_not_said_never_to_have_run() {
    let page = Page::open("example=sampled&function=scan&block=9&open=all");
    page.expect(".card", "0 samples");
    page.expect(".legend", "no samples");
    assert!(!page.text("body").contains("never ran"));
    assert!(!page.text(".toolbar").contains("Counters"));
}

#[test]
fn contexts_diverge_with_their_uncertainty_and_travel_in_a_link() {
    let file = |ending| {
        let root = env!("CARGO_MANIFEST_DIR");
        std::fs::read_to_string(format!("{root}/www/examples/sampled/sampled.{ending}")).unwrap()
    };
    let page = Page::open("");
    let profile = format!("\u{feff}{}", file("prof").replace('\n', "\r\n"));
    page.choose(&[("app.ll", &file("ll")), ("app.txt", &profile)]);
    page.expect(".bias .verdict", "under read_metrics");
    let verdict = page.text(".bias .verdict");
    assert!(
        verdict.contains("%)") && !verdict.contains("read_banner"),
        "{verdict}"
    );
    page.expect(".costs", "only 55 samples");
    assert_eq!(page.count(1), Some(10_143));

    let link = page.share();
    drop(page);
    let page = Page::open(link.split_once('#').unwrap().1);
    assert_eq!(page.text(".bias .verdict"), verdict);
    page.expect(".legend", "no samples");
}

//! The list of calls, where some were made outside any context.

use irheat::workspace::page::{Admission, Opened};

use crate::{link, parse, picture, shop, show, url};

#[test]
fn calls_outside_any_context_count() {
    let mut viewer = shop();
    // `serve` runs 100 times more, and `batch` 30.
    let flat =
        "Contexts: []\nFlatProfiles: [{Guid: 1, Counters: [100]}, {Guid: 2, Counters: [30, 0]}]";
    assert_eq!(
        viewer.open("flat.yaml", flat.as_bytes(), Admission::Sum),
        Opened::Added
    );
    let mut calls = |view: &str| {
        let site = show(&mut viewer, &link(&format!("list=calls&{view}")))
            .1
            .calls
            .remove(0);
        let targets = site.targets.into_iter();
        Vec::from_iter(targets.map(|it| format!("{} {}", it.name, it.calls.unwrap().count)))
    };
    assert_eq!(calls("function=serve"), ["classify 110"]);
    assert_eq!(calls("function=serve&context=outside"), ["classify 100"]);
    assert_eq!(calls("function=serve&context=serve"), ["classify 10"]);
    assert_eq!(
        calls("function=batch&context=batch"),
        ["classify 5", "target not recorded 0"]
    );
    assert_eq!(
        calls("function=batch"),
        ["classify 5", "target not recorded 30"]
    );

    let view = link("function=batch&list=calls");
    let sent = parse(&url(&viewer, &view, false));
    let theirs = picture(show(&mut Default::default(), &sent));
    assert_eq!(theirs.1.calls, picture(show(&mut viewer, &view)).1.calls);
}

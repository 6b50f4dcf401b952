//! The list of calls, where the profile has not recorded all their targets.

use irheat::internals::view::{Admission, Opened, Viewer};

use crate::links::{link, parse, picture, shop, show, url};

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
        Vec::from_iter(targets.map(|it| format!("{} {}", it.label(), it.calls.unwrap().count)))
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

/// `main` makes one indirect call 90 times, of which the runtime has recorded 30.
fn targets_after(first_call: &str) -> (bool, Vec<String>) {
    let ir = format!(
        r#"@__profn_main = private constant [4 x i8] c"main"
           define void @main(ptr %f) {{
             call void @llvm.instrprof.increment(ptr @__profn_main, i64 7, i32 1, i32 0)
             call void @{first_call}()
             %target = ptrtoint ptr %f to i64
             call void @llvm.instrprof.value.profile(ptr @__profn_main, i64 7, i64 %target, i32 0, i32 0)
             call void %f()
             ret void
           }}
           declare void @{first_call}()
        "#
    );
    let profile =
        ":ir\nmain\n7\n1\n90\n1\n0\n1\n2\none:20\ntwo:10\n\none\n1\n1\n60\n\ntwo\n1\n1\n30\n";
    let mut viewer = Viewer::default();
    for (name, text) in [("a.ll", &*ir), ("a.proftext", profile)] {
        assert_eq!(
            viewer.open(name, text.as_bytes(), Admission::Sum),
            Opened::Added
        );
    }
    let site = show(&mut viewer, &link("function=main&list=calls"))
        .1
        .calls
        .remove(1);
    let targets = site.targets.iter();
    let targets = targets.map(|it| format!("{} {}", it.label(), it.calls.unwrap().count));
    (site.is_scaled, targets.collect())
}

#[test]
fn targets_that_threads_lost_are_scaled_to_their_call() {
    let (is_scaled, targets) = targets_after("pthread_create");
    assert!(is_scaled);
    assert_eq!(targets, ["one 60", "two 30"]);
    let (is_scaled, targets) = targets_after("puts");
    assert!(!is_scaled);
    assert_eq!(targets, ["one 20", "two 10", "target not recorded 60"]);
}

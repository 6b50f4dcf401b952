//! Counts, links and bundles from bitcode, against those from its text.

use std::fs;

use irheat::internals::share::{Link, View};
use irheat::internals::view::{Admission, Opened, Search, Sharing, Viewer};

use crate::support::Project;

impl Project {
    /// The command's output for `app.bc` must be that for `app.ll`, which is returned.
    #[track_caller]
    fn same_for_both(&self, command: &str) -> String {
        let [bitcode, text] =
            ["app.bc", "app.ll"].map(|file| self.run(&command.replace("APP", file)));
        assert_eq!(bitcode.replace("app.bc", "app.ll"), text, "{command}");
        text
    }

    fn viewer(&self, names: &[&str]) -> Viewer {
        let mut viewer = Viewer::default();
        for name in names {
            assert_eq!(
                viewer.open(name, self.bytes(name), Admission::Sum),
                Opened::Added
            );
        }
        viewer
    }
}

/// The example that has contexts and source lines.
fn example() -> Project {
    let project = Project::with(&[]);
    let path = |extension| {
        format!(
            "{}/www/examples/branch/branch.{extension}",
            env!("CARGO_MANIFEST_DIR")
        )
    };
    project.write("app.ll", fs::read(path("ll")).unwrap());
    project.write("app.ctxprofdata", fs::read(path("ctxprofdata")).unwrap());
    project.run("llvm-as app.ll");
    project
}

fn profiled() -> Project {
    let project = Project::of_fixtures(&["sample.c"]);
    project.run(
        "clang -O1 -g -fprofile-generate sample.c -o app
         LLVM_PROFILE_FILE=app.profraw ./app
         llvm-profdata merge app.profraw -o app.profdata",
    );
    project
}

#[test]
fn a_contextual_profile_gives_the_same_reports() {
    let project = example();
    for command in ["hot", "counts", "diverge"] {
        let report = project.same_for_both(&format!("irheat {command} APP app.ctxprofdata --json"));
        assert!(report.contains("\"guid\""));
    }
    assert!(
        !project
            .same_for_both("irheat stacks APP app.ctxprofdata")
            .is_empty()
    );
}

#[test]
fn a_classic_profile_gives_the_same_counts() {
    let project = profiled();
    project.run(
        "clang -O1 -g -fprofile-generate sample.c -c -mllvm -print-after=ctx-instr-gen \
           -mllvm -print-module-scope 2> app.ll
         llvm-as app.ll",
    );
    let counts = project.same_for_both("irheat counts APP app.profdata --json");
    assert!(
        counts.contains("\"measured\"") && counts.contains("\"total\""),
        "{counts}"
    );
    project.same_for_both("irheat check APP app.profdata --json");
}

#[test]
fn weights_give_the_same_inferred_counts() {
    let project = profiled();
    project.run(
        "clang -O2 -g -fprofile-use=app.profdata -flto=thin -c sample.c -o app.bc; llvm-dis app.bc",
    );
    assert!(
        project
            .same_for_both("irheat counts APP --json")
            .contains("\"inferred\"")
    );
    // Its branches have no weights, so `cold` and `noreturn` decide them.
    let project = Project::of_fixtures(&["portable.ll"]);
    project.run("sed 's/, !prof !24//' portable.ll > app.ll; llvm-as app.ll");
    assert!(
        project
            .same_for_both("irheat counts APP --json")
            .contains("\"inferred\"")
    );
}

#[test]
fn a_link_shows_what_its_sender_saw() {
    let mut sender = example().viewer(&["app.bc", "app.ctxprofdata"]);
    let view = Link::from(View::from_fragment("pane=ir"));
    let sent = sender.show(&view, &Search::default()).unwrap();
    let sharing = Sharing {
        base: "https://someone.github.io/irheat/".to_owned(),
        is_shape_only: false,
    };
    let url = sender.share(&view, &sharing).unwrap().url;
    let link = Link::parse(url.split_once('#').unwrap().1).unwrap();
    let received = Viewer::default().show(&link, &Search::default()).unwrap();
    assert!(sent.figure.is_some() && received.figure == sent.figure);
    let paint = sent.subject.unwrap().paint;
    assert!(paint.is_some() && received.subject.unwrap().paint == paint);
    let first_line = &sent.listing.unwrap().lines[0].text;
    assert!(
        first_line.starts_with("define ") && first_line.contains(" %"),
        "{first_line}"
    );
}

#[test]
fn a_bundle_holds_the_bitcode() {
    let project = example();
    project.run("llvm-ar rc lib.a app.bc; irheat bundle lib.a app.ctxprofdata -o app.irheat");
    let expected = project.run("irheat counts app.ll app.ctxprofdata --json");
    let counts = project.run("irheat counts app.irheat --json");
    assert_eq!(
        counts.replace("app.irheat/lib.a(app.bc)", "app.ll"),
        expected
    );
}

#[test]
fn closing_an_archive_closes_all_its_members() {
    let project = Project::of_fixtures(&["retired15.bc", "typed15.bc"]);
    project.run("llvm-ar rcS lib.a retired15.bc typed15.bc");
    let mut viewer = project.viewer(&["lib.a", "lib.a", "typed15.bc"]);
    let modules = |viewer: &mut Viewer| {
        let update = viewer.show(&View::from_fragment("").into(), &Search::default());
        update.unwrap().inventory.unwrap().modules
    };
    assert_eq!(modules(&mut viewer).len(), 3);
    viewer.close("lib.a").unwrap();
    assert_eq!(modules(&mut viewer), ["typed.c"]);
}

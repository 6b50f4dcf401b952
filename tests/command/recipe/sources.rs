//! The sources that the wrapper keeps, and those that a bundle takes from the disk.

use std::fs;

use irheat::internals::share::bundle::Bundle;

use super::recipe;
use crate::support::Project;

const HEADER: &str = "static inline int twice(int n) { return n > 9 ? n : 2 * n; } // first\n";
const APP: &str =
    "#include <twice>\nint main(int count, char **words) { return twice(count) - 2; }\n";

fn project() -> Project {
    Project::with(&[
        ("app.c", APP),
        ("include/twice", HEADER),
        ("secret.c", "not compiled"),
    ])
}

/// The texts of the sources in a bundle of these files, sorted.
#[track_caller]
fn bundled(project: &Project, arguments: &str) -> Vec<String> {
    let output = project.expect(&format!("irheat bundle {arguments} -o b.irheat"), 0, "");
    let bundle = Bundle::read(&fs::read(project.path("b.irheat")).unwrap())
        .unwrap()
        .unwrap();
    let sources = bundle
        .files
        .iter()
        .filter(|it| !it.name.ends_with(".ll") && !it.name.ends_with(".profraw"));
    let mut texts =
        Vec::from_iter(sources.map(|it| String::from_utf8_lossy(&it.bytes).into_owned()));
    let count = format!("includes {} source", texts.len());
    assert!(String::from_utf8_lossy(&output.stderr).contains(&count));
    texts.sort();
    texts
}

#[test]
fn the_wrapper_keeps_sources_as_they_were_when_compiled() {
    let (project, build) = (
        project(),
        "irheat cc -- clang -O2 -Iinclude app.c -o app; ./app",
    );
    project.run(build);
    let edited = HEADER.replace("first", "second");
    project.write("include/twice", &edited);
    assert_eq!(bundled(&project, "irheat-out"), [APP, HEADER]);
    project.run(build);
    project.expect("grep -rq first irheat-out/sources", 1, "");
    project.run("rm -r app.c include");
    assert_eq!(bundled(&project, "irheat-out"), [APP, &edited]);
    project.run("mv b.irheat first.irheat");
    assert_eq!(bundled(&project, "first.irheat"), [APP, &edited]);
    assert!(bundled(&project, "first.irheat --no-sources").is_empty());
    assert!(bundled(&project, "irheat-out secret.c --no-sources").is_empty());
}

#[test]
fn a_source_is_found_under_a_prefix_map_and_without_a_checksum() {
    for flags in [
        "-ffile-prefix-map=$PWD=/build",
        "-ffile-prefix-map=$PWD=.",
        "-gdwarf-4",
    ] {
        let project = project();
        project.run(&format!(
            "irheat cc -- clang -O2 -Iinclude {flags} $PWD/app.c -o app"
        ));
        assert_eq!(bundled(&project, "irheat-out")[0], APP, "{flags}");
    }
}

#[test]
fn a_kept_source_is_never_taken_for_ir_or_a_profile() {
    let project = Project::with(&[
        (
            "app.c",
            "int main(void) { int a[1] =\n#include \"a.json\"\n; return a[0]; }\n/*\ndefine void @planted() {\n  ret void\n}\n*/\n",
        ),
        ("a.json", "{ 0 }\n"),
    ]);
    project.run("for turn in 1 2; do irheat cc -- clang -O0 -g app.c -o app; ./app; done; irheat check irheat-out");
    assert!(!project.run("irheat counts irheat-out").contains("planted"));
    assert!(bundled(&project, "irheat-out").contains(&project.read("app.c")));
}

#[test]
fn only_a_checksum_in_the_users_own_module_makes_the_command_read_the_disk() {
    let project = project();
    project.run(&format!(
        "export CPATH=include\n{}",
        recipe("The flags by hand")
    ));
    assert_eq!(bundled(&project, "app.ll app.profraw"), [APP, HEADER]);
    assert_eq!(bundled(&project, "app.ll app.profraw app.c"), [APP, HEADER]);
    project.run("llvm-as app.ll -o bitcode.ll; irheat bundle app.ll --no-sources -o sent.irheat; tar czf sent.tgz app.ll");
    assert_eq!(bundled(&project, "bitcode.ll"), [APP, HEADER]);
    assert!(
        bundled(&project, "sent.irheat").is_empty() && bundled(&project, "sent.tgz").is_empty()
    );
    project.run(r#"sed 's/, checksumkind: [^)]*//' app.ll > unchecked.ll; echo >> app.c; echo '// edit' >> app.c"#);
    assert!(bundled(&project, "unchecked.ll").is_empty());
    assert_eq!(bundled(&project, "app.ll"), [HEADER]);
}

#[test]
fn a_source_that_is_embedded_in_the_ir_is_not_said_to_be_left_out() {
    let project = project();
    project.run("irheat cc -- clang -O2 -Iinclude -g -gdwarf-5 -gembed-source -c app.c");
    project.expect(
        "irheat bundle irheat-out --no-sources -o b.irheat",
        1,
        "-gembed-source",
    );
}

//! The list of candidates, and the command's arguments.

use serde_json::json;

use crate::promote::{LOOP_PROFILE, Project};

#[test]
fn a_site_has_its_share_by_the_flat_profile_and_by_context() {
    let project = Project::of_loop();
    let profile = LOOP_PROFILE.replace("[1, 10]", "[1, 14]");
    project.write("old.yaml", profile.replace("Count: 1", "Count: 3"));
    let target =
        |name, calls| json!({"key": name, "short_name": name, "calls": calls, "obstacle": null});
    let expected = |scale: u64| {
        json!({"candidates": [{
            "function": "run", "short_name": "run", "site": 0, "block": 2, "place": null, "margin": 0,
            "calls": 20 * scale, "caught": 9 * scale, "caught_by_context": (8 + 5) * scale,
            "targets": [target("one", 9 * scale), target("two", 7 * scale)],
        }]})
    };
    let list = |flags| project.json(&format!("irheat promote old.* --json {flags}"));
    assert_eq!(list("--weighting observed"), expected(1));
    assert_eq!(list("--function run"), expected(3));
    assert_eq!(list("--function serve"), json!({"candidates": []}));

    let table = project.run("irheat promote old.* --weighting observed");
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let rows: Vec<String> = table.lines().skip(1).map(words).collect();
    assert_eq!(
        rows,
        [
            "20 45% 65% 0 run",
            "9 one",
            "7 two",
            "4 (target not recorded)"
        ]
    );
}

#[test]
fn wrong_arguments_write_nothing() {
    let project = Project::of_loop();
    for (arguments, status, message) in [
        ("--target one", 2, "--function"),
        ("-o new.ll", 2, "--target"),
        (
            "--function run --target one --json",
            2,
            "cannot be used with",
        ),
        (
            "--function run --target one --site 1 -o new.ll",
            1,
            "no indirect call at site 1",
        ),
        (
            "--function serve --target run -o new.ll",
            1,
            "has reached `run`",
        ),
        (
            "--function run --target three -o new.ll",
            1,
            "no function is called",
        ),
        (
            "--function run --target one -o new.ll --profile-out old.yaml",
            1,
            "one of the inputs",
        ),
        (
            "--function run --target one -o new --profile-out ./new",
            1,
            "the module goes there",
        ),
    ] {
        project.expect(
            &format!("irheat promote old.* {arguments}"),
            status,
            message,
        );
        assert!(!project.path("new.ll").exists() && !project.path("new").exists());
    }
    project.expect("irheat promote old.ll", 1, "none of the files is a profile");
}

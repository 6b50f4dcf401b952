//! Who disagrees on a branch, and contexts in groups.

use serde_json::{Value, json};

use super::{Folder, PROFILE};
use crate::support::column;

/// `serve` takes the cheap arm in 9 of 10 calls from one site and in 2 of 10 from the other, and `batch`
/// always. So the roots agree on the likelier arm, and the loss lies between the call sites.
fn with_sites_that_disagree() -> Folder {
    let folder = Folder::new();
    folder.write(
        "shop.yaml",
        PROFILE
            .replace("[ 10, 8 ]", "[ 10, 2 ]")
            .replace("  Counters: [ 5, 0 ]\nFlat", "  Counters: [ 5, 5 ]\nFlat"),
    );
    folder
}

#[test]
fn diverge_names_the_two_callers_with_their_shares() {
    let folder = Folder::new();
    let text = folder.text("diverge shop.ll shop.yaml --function classify");
    for line in [
        "67% `true` when flattened",
        "85% of 20 under serve\n",
        "0% of 5 under batch\n",
    ] {
        assert!(text.contains(line), "{text}");
    }
    assert_eq!(
        folder.json("diverge shop.ll shop.yaml --function serve")["functions"],
        json!([])
    );

    let folder = with_sites_that_disagree();
    let dispute = &folder.json("diverge shop.ll shop.yaml")["functions"][0]["dispute"];
    assert_eq!(
        (&dispute["group_by"], column(&dispute["callers"], "taken")),
        (&json!("1"), json!([9, 2]))
    );
    let text = folder.text("diverge shop.ll shop.yaml");
    assert!(text.contains("20% of 10 under .../serve/1:"), "{text}");
}

#[test]
fn a_view_opens_on_the_grouping_that_shows_the_loss() {
    let link = "link shop.ll shop.yaml --function classify --base https://example.org/";
    assert!(!Folder::new().text(link).contains("group="));
    let folder = with_sites_that_disagree();
    let url = folder.text(link);
    folder.write(
        "views",
        format!(
            "{}function=3\nfunction=3&group=root\n",
            url.split_once('#').unwrap().1
        ),
    );
    let updates = folder.text("view views shop.ll shop.yaml");
    let has_rivals = |line| {
        let update: Value = serde_json::from_str(line).unwrap();
        update["subject"]["breakdown"]["bias"]["scant_loss"].is_null()
    };
    assert_eq!(
        Vec::from_iter(updates.lines().map(has_rivals)),
        [true, true, false]
    );
}

#[test]
fn a_group_has_a_path_that_stands_for_just_its_contexts() {
    let folder = Folder::new();
    for (arguments, entries) in [
        ("--group-by root", json!([20, 5, 2])),
        ("--group-by 0", json!([25, 2])),
        ("--group-by 0 --context serve", json!([20])),
        (
            "--group-by root --context .../serve/1:classify",
            json!([10]),
        ),
    ] {
        let rows = &folder.json(&format!(
            "contexts shop.ll shop.yaml --function classify {arguments}"
        ))["contexts"];
        assert_eq!(column(rows, "entries"), entries, "{arguments}");
        for row in rows.as_array().unwrap() {
            let path = row["path"].as_str().unwrap();
            assert_eq!(
                folder.counts(&format!("shop.ll shop.yaml --function 3 --context {path}"))[0],
                row["entries"]
            );
        }
    }
}

#[test]
fn a_table_of_many_contexts_is_short_and_sums_them_all() {
    let folder = Folder::new();
    let root = |guid| {
        format!(
            r#"{{"Guid":{guid},"TotalRootEntryCount":1,"Counters":[1],"Callsites":[[{{"Guid":2,"Counters":[1],"Callsites":[[{{"Guid":3,"Counters":[2]}}]]}}]]}}"#
        )
    };
    folder.write(
        "many.json",
        format!(
            r#"{{"Contexts":[{}]}}"#,
            Vec::from_iter((100..150).map(root)).join(",")
        ),
    );
    let text =
        |arguments: &str| folder.text(&format!("contexts many.json --function 3{arguments}"));
    assert!(
        text("").ends_with(" 100  .../2/0:3 (50 contexts)\n"),
        "{}",
        text("")
    );
    let lines = ["", " --group-by root", " --limit 99"].map(|it| text(it).lines().count() - 1);
    assert_eq!(lines, [1, 20, 50]);
    assert_eq!(
        folder.json("contexts many.json --function 3")["contexts"]
            .as_array()
            .unwrap()
            .len(),
        50
    );
}

//! Every ranking says how much of the profile it leaves out, and lists it.

use serde_json::json;

use crate::shop::{Folder, IR, PROFILE, column};

/// The shop's counters add up to 60. With these, 90% of all have no IR and 4% do not fit theirs.
const OTHERS: &str = "  - Guid: 77
    Counters: [ 800, 100 ]
  - Guid: 4
    Counters: [ 30, 10 ]
  - Guid: 78
    Counters: [ 0 ]
";

fn partly_matched() -> Folder {
    let folder = Folder::new();
    folder.write("more.yaml", format!("{PROFILE}{OTHERS}"));
    folder
}

#[test]
fn every_ranking_warns_of_what_it_leaves_out() {
    let folder = partly_matched();
    for command in ["hot", "hot --json", "diverge", "stacks", "diff shop.yaml"] {
        let warnings = folder.warnings(&format!("{command} shop.ll more.yaml"));
        let expected = "94% of the profile's counts are left out, in 2 functions";
        assert!(warnings.contains(expected), "{command}: {warnings}");
        assert!(warnings.contains(": 77, unused\n"), "{command}: {warnings}");
    }
}

#[test]
fn json_lists_it_whatever_the_limit() {
    let folder = partly_matched();
    let [hot, diverge, diff] = [
        "hot shop.ll more.yaml --limit 1",
        "diverge shop.ll more.yaml",
        "diff more.yaml shop.yaml shop.ll",
    ]
    .map(|command| folder.json(command)["left_out"].take());
    for left_out in [&hot, &diverge, &diff["before"]] {
        assert_eq!(left_out["share"], 0.94);
        assert_eq!(column(&left_out["functions"], "counts"), json!([900, 40]));
        let has_ir = column(&left_out["functions"], "has_ir");
        assert_eq!(has_ir, json!([false, true]));
    }
    assert_eq!(diff["after"]["functions"], json!([]));
}

#[test]
fn a_table_says_what_its_shares_are_of() {
    let folder = partly_matched();
    let whole = folder.text("hot shop.ll shop.yaml");
    assert!(whole.starts_with("share  instructions") && !whole.contains("left out"));
    let part = folder.text("hot shop.ll more.yaml");
    assert!(part.starts_with("share of known  instructions"), "{part}");
    assert!(part.contains("90.0%     900  no IR     77\n"), "{part}");
    assert!(part.contains("4.0%      40  mismatch  unused\n"), "{part}");
}

#[test]
fn stacks_give_it_a_frame_of_its_own() {
    let stacks = partly_matched().text("stacks shop.ll more.yaml");
    let frame = "[left out: 94% of the profile's counts, as wide as its counters]";
    assert!(stacks.contains(&format!("{frame};77 900\n{frame};unused 40\n")));
}

#[test]
fn its_share_follows_the_weighting() {
    let folder = Folder::sampled();
    let [start, end] = ["define void @serve", "define void @batch"].map(|it| IR.find(it).unwrap());
    folder.write("shop.ll", IR.replace(&IR[start..end], ""));
    // `serve` has sampled half of its entries.
    for (weighting, counts, all) in [("observed", 10, 60), ("estimated", 20, 107)] {
        let report = folder.json(&format!("hot shop.ll shop.yaml --weighting {weighting}"));
        assert_eq!(report["left_out"]["counts"], counts);
        assert_eq!(report["left_out"]["all_counts"], all);
    }
}

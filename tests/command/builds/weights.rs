//! IR with no profile beside it.

use serde_json::json;

use crate::builds::{APP, CLANG};
use crate::support::Project;

#[test]
fn weights_give_back_the_counts_that_they_were_made_from() {
    let project = Project::classic(APP);
    project.run(&format!(
        "llvm-profdata merge app.profraw -o app.profdata
         {CLANG} -fprofile-use=app.profdata -mllvm -disable-icp -S -emit-llvm app.c -o used.ll
         irheat annotate app.ll app.profraw -o annotated.ll"
    ));
    for module in ["used.ll", "annotated.ll"] {
        let arguments = format!("{module} --function pick");
        assert_eq!(project.blocks(&arguments, "count"), json!([60, 20, 60]));
        assert_eq!(project.blocks(&arguments, "basis")[1], "inferred");
        let svg = project.run(&format!("irheat cfg {arguments}"));
        assert!(svg.contains("pick (inferred from weights)"), "{svg}");
    }
    assert_eq!(
        project.json("irheat hot used.ll --json")["functions"][0]["name"],
        "pick"
    );
}

#[test]
fn ir_with_no_entry_counts_has_graphs_but_no_numbers() {
    let project = Project::with(&[("app.c", APP)]);
    project.run(&format!("{CLANG} -S -emit-llvm app.c"));
    assert_eq!(
        project.blocks("app.ll --function pick", "count"),
        json!([null, null, null])
    );
    let svg = project.run("irheat cfg app.ll --function pick");
    assert!(svg.contains("pick (no counts)"));
    assert_eq!(svg.matches("data-count=\"unknown\"").count(), 3);
    project.expect("irheat hot app.ll", 1, "the IR has no entry counts");
}

//! Every format reads alike, and is written as LLVM writes it.

use super::*;

#[test]
fn each_format_gives_the_same_counts_and_is_converted_as_llvm_converts_it() {
    let project = Project::sampled(APP, BY_LINE);
    project.write(
        "vtables.prof",
        LINES.replace(" 4: 1000", " 2: vtables _ZTV1A:9\n 4: 1000"),
    );
    let expected = project.json("irheat counts app.ll app.prof --json");
    for flags in [
        "--binary app.prof",
        "--extbinary app.prof",
        "--extbinary --compress-all-sections app.prof",
        "--extbinary --use-md5 app.prof",
        "--extbinary --split-layout app.prof",
        "--extbinary --extbinary-write-vtable-type-prof vtables.prof",
    ] {
        project.run(&format!("llvm-profdata merge --sample {flags} -o saved"));
        assert_eq!(
            project.json("irheat counts app.ll saved --json"),
            expected,
            "{flags}"
        );
    }
    project
        .run("gzip -k app.prof; iconv -t UTF-16 app.prof > wide; sed 's/$/\\r/' app.prof > crlf");
    for file in ["app.prof.gz", "wide", "crlf", "vtables.prof"] {
        assert_eq!(
            project.json(&format!("irheat counts app.ll {file} --json")),
            expected,
            "{file}"
        );
    }
    let merge = "llvm-profdata merge --sample --text app.prof -o -";
    assert_eq!(
        project.run("irheat convert saved --to text"),
        project.run(merge)
    );
    assert_eq!(
        project.run("irheat flatten saved"),
        project.run(&format!("{merge} --convert-sample-profile-layout=flat"))
    );
}

#[test]
fn nesting_a_profile_changes_no_samples_even_if_each_copy_is_kept_twice() {
    let project = Project::sampled(APP, BY_PROBE);
    project.write_contexts("leaves.prof", [[900, 100], [40, 360]]);
    // LLVM nests a context only in a caller that has samples.
    let up = project.run("grep '!{i64 .*\"up\"}' app.ll | cut -d, -f2 | cut -c6-");
    project.write(
        "app.prof",
        project.read("leaves.prof")
            + &format!(
                "[main:2 @ up]:2000:1000\n 1: 1000\n 2: 1000 pick:1000\n !CFGChecksum: {up}"
            ),
    );
    for merges in [0, 1] {
        project.run(&format!(
            "llvm-profdata merge --sample --text --convert-sample-profile-layout=nest \
             --generate-merged-base-profiles={merges} app.prof -o nested"
        ));
        assert_eq!(
            project.read("nested").contains("!Attributes: 4"),
            merges == 1
        );
        assert_eq!(
            project.blocks("app.ll nested --function pick", "samples"),
            json!([1400, 940, 460, 1400])
        );
        assert_eq!(
            project.blocks("app.ll nested --context up/2:pick", "samples"),
            json!([1000, 900, 100, 1000])
        );
    }
}

#[test]
fn runs_are_summed_and_a_converted_copy_is_left_out() {
    let project = Project::sampled(APP, BY_LINE);
    project.write("more.prof", "pick:6:3\n 1: 3\n 2: 3\n");
    project.run("llvm-profdata merge --sample --extbinary app.prof -o copy.afdo");
    let samples = project.blocks(
        "app.ll app.prof copy.afdo more.prof --function pick",
        "samples",
    );
    assert_eq!(samples, json!([14003, 9403, 4600, null]));
}

#[test]
fn a_damaged_file_gets_its_place_and_its_cause() {
    let project = Project::sampled(APP, BY_LINE);
    project.write("bad.prof", LINES.replace(" 2: 400", " 2; 400"));
    project.expect(
        "irheat hot app.ll bad.prof",
        1,
        "bad.prof: line 8: expected `LINE[.DISCRIMINATOR]: SAMPLES",
    );
    project.run("llvm-profdata merge --sample --binary app.prof -o whole; head -c -3 whole > cut");
    project.expect("irheat hot app.ll cut", 1, "but the file is cut off");
}

#[test]
fn of_a_large_profile_only_what_has_ir_is_decoded_and_the_rest_is_summed() {
    let project = Project::sampled(APP, BY_LINE);
    let others = (0..30_000).map(|it| format!("f{it}:3:1\n 1: 2\n 2: pick:1\n  1: 1\n"));
    project.write(
        "large.prof",
        LINES.to_owned() + &String::from_iter(others.take(2)),
    );
    project.write(
        "rest.prof",
        String::from_iter((0..30_000).map(|it| format!("g{it}:2:1\n 1: 2\n"))),
    );
    let files = "app.ll large.prof rest.prof";
    assert_eq!(
        project.blocks(&format!("{files} --function pick"), "samples"),
        json!([14002, 9400, 4600, null])
    );
    assert_eq!(
        project.blocks(&format!("{files} --context f1/2:pick"), "samples"),
        json!([1, null, null, null])
    );
    let left_out = &project.json(&format!("irheat hot {files} --json"))["left_out"];
    assert_eq!(left_out["counts"], 2 * 30_002);
    assert_eq!(left_out["functions"][0]["name"], "(29,002 other functions)");
    project.expect(
        &format!("irheat hot {files}"),
        0,
        "in 30,002 functions with no IR",
    );
}

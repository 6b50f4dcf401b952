//! What the commands say of samples.

use super::*;

#[test]
fn a_block_has_its_samples_and_an_estimate_over_all_contexts_or_in_one() {
    let project = Project::sampled(APP, BY_LINE);
    let whole = "app.ll app.prof --function pick";
    assert_eq!(
        project.blocks(whole, "samples"),
        json!([14000, 9400, 4600, null])
    );
    // LLVM adds one to the entries, and the last block runs as often as the first.
    assert_eq!(
        project.blocks(whole, "count"),
        json!([14001, 9400, 4600, 14001])
    );
    assert_eq!(
        project.blocks("app.ll app.prof --context down/1:pick", "samples"),
        json!([4000, 400, 3600, null])
    );
    // Its call was inlined, so it has the callee's entries.
    assert_eq!(
        project.blocks("app.ll app.prof --function down", "samples"),
        json!([4000])
    );
    let table = project
        .expect(
            &format!("irheat counts {whole}"),
            0,
            "estimates from samples",
        )
        .stdout;
    assert!(String::from_utf8(table).unwrap().contains("samples"));
    let callers = project.json(&format!("irheat calls {whole} --json"))["callers"].clone();
    assert_eq!(
        [column(&callers, "name"), column(&callers, "count")],
        [json!(["up", "down"]), json!([10000, 4000])]
    );
}

#[test]
fn a_site_with_a_discriminator_is_named_by_it() {
    let project = Project::sampled(APP, BY_LINE);
    project.write("app.prof", "main:7:0\n 1.3: pick:7\n  1: 7\n");
    let contexts = project.json("irheat contexts app.ll app.prof --function pick --json");
    assert_eq!(contexts["contexts"][0]["path"], "main/1.3:pick");
    assert_eq!(
        project.blocks("app.ll app.prof --context main/1.3:pick", "samples")[0],
        7
    );
}

#[test]
fn stacks_add_up_to_the_ranking() {
    let project = Project::sampled(APP, BY_PROBE);
    project.write_contexts("app.prof", [[900, 100], [40, 360]]);
    // A mask, a test and a branch; a call and a branch on either side; a return.
    let expected = format!("main;down;pick {}\nmain;up;pick {}\n", 400 * 6, 1000 * 6);
    assert_eq!(project.run("irheat stacks app.ll app.prof"), expected);
    assert_eq!(
        project.json("irheat hot app.ll app.prof --json")["functions"][0]["self"],
        1400 * 6
    );
}

#[test]
fn diverge_ranks_a_clear_disagreement_and_not_the_same_shares_of_few_samples() {
    let project = Project::sampled(APP, BY_PROBE);
    project.write_contexts("many.prof", [[9000, 1000], [400, 3600]]);
    project.write_contexts("few.prof", [[90, 10], [4, 36]]);
    let found = &project.json("irheat diverge app.ll many.prof --json")["functions"][0];
    assert_eq!(
        (&found["loss"], &found["is_sampled"]),
        (&json!(3200), &json!(true))
    );
    // 1.96 times the root of 32 times 4,000.
    assert_eq!(found["margin"], 702);
    assert_eq!(
        project.json("irheat diverge app.ll few.prof --json")["functions"],
        json!([])
    );
    assert!(
        project
            .run("irheat diverge app.ll few.prof")
            .contains("chance")
    );
}

#[test]
fn optimised_ir_gets_the_samples_of_what_it_has_inlined_as_text_and_as_bitcode() {
    let source = APP
        .replace("void odd", "__attribute__((noinline)) void odd")
        .replace("pick(2)", "pick(sink)");
    let project = Project::sampled(&source, BY_LINE);
    project.run(&format!("for f in '-S -o late.ll' '-c -o late.bc'; do clang -O2 -g {BY_LINE} -emit-llvm $f app.c; done"));
    project.write(
        "app.prof",
        "down:0:0\n 1: 4000\n 1: pick:0\n  1: 4000\n  2: 400 odd:400\n  4: even:0\n   0: 3600\n",
    );
    for module in ["late.ll", "late.bc"] {
        let samples = project.blocks(&format!("{module} app.prof --function down"), "samples");
        let mut samples =
            Vec::from_iter(samples.as_array().unwrap().iter().filter_map(Value::as_u64));
        samples.sort_unstable();
        assert_eq!(samples, [400, 3600, 4000]);
        assert_eq!(
            project.json(&format!("irheat check {module} app.prof --json"))["matched_share"],
            1.0
        );
    }
}

#[test]
fn suffixes_are_dropped_as_llvm_drops_them() {
    let project = Project::sampled(APP, BY_LINE);
    project.write(
        "app.ll",
        project.read("app.ll").replace("@pick(", "@pick.llvm.123("),
    );
    let report = project.json("irheat counts app.ll app.prof --function pick --json");
    assert_eq!(report["functions"][0]["short_name"], "pick");
    assert_eq!(report["functions"][0]["blocks"][0]["samples"], 14000);
}

#[test]
fn a_sampled_run_is_compared_with_a_counted_one_by_shares() {
    let source = APP
        .replace("void ", "__attribute__((noinline)) void ")
        .replace(
            "  up();\n  down();",
            "  for (int i = 0; i < 100; i++) { up(); down(); }",
        );
    let project = Project::sampled(&source, BY_LINE);
    project.run("irheat cc -- clang -O1 -g app.c -o app && ./app");
    let report = project.json("irheat diff irheat-out app.ll app.prof --json");
    let functions = report["functions"].as_array().unwrap();
    for side in ["before", "after"] {
        let shares: f64 = functions
            .iter()
            .filter_map(|it| it[side]["share"].as_f64())
            .sum();
        assert!((shares - 1.0).abs() < 1e-9, "{side}: {shares}");
    }
    let pick = functions.iter().find(|it| it["name"] == "pick").unwrap();
    let [before, after] = ["before", "after"].map(|it| &pick["branches"][0][it]);
    assert_eq!(
        (&before["taken"], &before["total"]),
        (&json!(100), &json!(200))
    );
    assert_eq!(after["total"], 14000);
    assert!(after["interval"][0].as_u64() < after["taken"].as_u64());
}

#[test]
fn the_wrapper_builds_with_a_sample_profile() {
    let project = Project::sampled(APP, BY_LINE);
    project.run("irheat cc --use app.prof -- clang -O2 -gline-tables-only app.c -o app");
    let module = project.run("cat irheat-out-use/*.ll");
    assert!(
        module.contains("!\"SampleProfile\"")
            && module.contains("function_entry_count\", i64 10000")
    );
}

#[test]
fn what_needs_counters_says_so() {
    let project = Project::sampled(APP, BY_LINE);
    project.expect(
        "irheat promote app.ll app.prof",
        1,
        "a sample profile has no counters",
    );
    project.expect("irheat convert app.prof --to yaml", 1, "--to text");
}

#[test]
fn a_build_with_samples_has_its_remarks_ranked_by_them() {
    let source = APP.replace("void odd(void) { sink++; }", "void odd(void);");
    let project = Project::sampled(&source, BY_LINE);
    project.run(&format!(
        "irheat cc --use app.prof --out used -- clang -O2 {BY_LINE} -c app.c"
    ));
    let table = project.run("irheat remarks app.ll app.prof used");
    assert!(table.trim_start().starts_with("samples"), "{table}");
    let rows = project.run("irheat remarks app.ll app.prof used --json");
    let hottest = &serde_json::from_str::<Value>(&rows).unwrap()["remarks"][0];
    assert_eq!(hottest["is_sampled"], true);
}

#[test]
fn a_function_that_starts_with_a_loop_keeps_its_recorded_entries() {
    let source =
        "volatile int sink;\nvoid spin(int n) {\n  do sink++; while (--n);\n  sink = 0;\n}\n";
    let project = Project::sampled(source, BY_LINE);
    project.write("app.prof", "spin:18004:4\n 1: 9000\n 1.2: 9000\n 2: 4\n");
    let hot = project.json("irheat hot app.ll app.prof --json");
    assert_eq!(hot["functions"][0]["entries"], 4);
}

/// `!8` has the duplication factor 4, and each of the two probes would get all of the samples.
#[test]
fn copies_of_a_line_or_a_probe_share_its_samples() {
    let probe = "call void @llvm.pseudoprobe(i64 7, i64 1, i32 0, i64 -1), !dbg !6";
    let module = format!(
        "define void @f(ptr %p) !dbg !4 {{
  br label %body
body:
  {probe}
  {probe}
  store i8 0, ptr %p, !dbg !8
  ret void
}}
declare void @llvm.pseudoprobe(i64, i64, i32, i64)
!llvm.pseudo_probe_desc = !{{!2}}
!1 = !DIFile(filename: \"f.c\", directory: \"/\")
!2 = !{{i64 7, i64 9, !\"f\"}}
!4 = distinct !DISubprogram(name: \"f\", scope: !1, file: !1, line: 1)
!6 = !DILocation(line: 1, scope: !4)
!7 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 17)
!8 = !DILocation(line: 2, scope: !7)
"
    );
    let project = Project::with(&[
        ("f.ll", &module),
        ("lines.prof", "f:4000:999\n 1: 4000\n"),
        ("probes.prof", "f:4000:2000\n 1: 4000\n !CFGChecksum: 9\n"),
    ]);
    for (profile, count) in [("lines.prof", 1000), ("probes.prof", 2000)] {
        let body =
            |field| project.blocks(&format!("f.ll {profile} --function f"), field)[1].clone();
        assert_eq!([body("samples"), body("count")], [4000, count], "{profile}");
    }
}

#[test]
fn a_profile_beside_its_flattened_form_counts_once() {
    let project = Project::sampled(APP, BY_LINE);
    project.write("more.prof", LINES.replace("4: 3600", "4: 3700"));
    project.write("copy.prof", LINES);
    project.write("plain.prof", "up:70:70\n 1: 70\n");
    for (originals, flatten) in [
        ("app.prof", "irheat flatten"),
        ("app.prof more.prof", "irheat flatten"),
        ("app.prof copy.prof", "irheat flatten"),
        ("app.prof plain.prof", "irheat flatten"),
        (
            "app.prof",
            "llvm-profdata merge --sample --extbinary --convert-sample-profile-layout=flat",
        ),
    ] {
        project.run(&format!("{flatten} {originals} -o flat.prof"));
        let command = format!("irheat hot app.ll --json {originals}");
        let beside = format!("{command} flat.prof");
        project.expect(
            &beside,
            0,
            "flat.prof is left out: it is the flat form of app.prof",
        );
        assert_eq!(project.json(&beside), project.json(&command));
    }
}

#[test]
fn a_flat_profile_with_other_call_targets_is_another_run() {
    let project = Project::sampled(APP, BY_LINE);
    let flat = project.run("irheat flatten app.prof | sed 's/ odd:/ other:/' > flat.prof; irheat flatten app.prof flat.prof");
    assert!(flat.contains("up:20000:"), "{flat}");
}

#[test]
fn the_wrapper_keeps_a_profiles_hashes_and_flags() {
    let project = Project::sampled(APP, BY_LINE);
    project.write("more.prof", "up:70:70\n 1: 70\n");
    project.run(
        "mkdir both; merge='llvm-profdata merge --sample --extbinary --use-md5 --gen-partial-profile'
         $merge app.prof -o both/app.afdo; $merge more.prof -o both/more.afdo; gzip both/app.afdo",
    );
    for profile in ["both/app.afdo.gz", "both"] {
        let module = project.run(&format!(
            "irheat cc --use {profile} -- clang -O2 {BY_LINE} -c app.c; cat irheat-out-use/*.ll"
        ));
        assert!(
            module.contains("branch_weights") && module.contains("IsPartialProfile\", i64 1"),
            "{profile}"
        );
    }
}

#[test]
fn the_wrapper_builds_with_samples_however_they_were_saved() {
    let project = Project::sampled(APP, BY_LINE);
    let (pick, callers) = LINES.split_at(LINES.find("down:").unwrap());
    project.write(
        "marked.prof",
        format!("\u{feff}{LINES}").replace('\n', "\r\n"),
    );
    project.write("parts/pick.prof", pick);
    project.write("parts/callers.prof", callers);
    project.run("llvm-profdata merge --sample app.prof -o app.afdo && gzip app.afdo");
    let build = |profile: &str| {
        project.run(&format!(
            "irheat cc --use {profile} -- clang -O2 {BY_LINE} -c app.c"
        ));
        project.run("grep -e branch_weights -e function_entry_count irheat-out-use/*.ll")
    };
    let expected = build("app.prof");
    assert!(expected.contains("branch_weights"));
    for profile in ["marked.prof", "app.afdo.gz", "parts"] {
        assert_eq!(build(profile), expected, "{profile}");
    }
}

/// The inference adds an entry each time, so counts that are inferred apart do not add up.
#[test]
fn a_context_has_one_cost_in_every_report() {
    let project = Project::sampled(APP, BY_LINE);
    let contexts = project.json("irheat contexts app.ll app.prof --function pick --json");
    let mut costs = Vec::from_iter(
        contexts["contexts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["self"].as_u64().unwrap()),
    );
    let stacks = project.run("irheat stacks app.ll app.prof");
    let mut widths = Vec::from_iter(
        stacks
            .lines()
            .filter_map(|it| it.split_once("pick ")?.1.parse::<u64>().ok()),
    );
    costs.sort_unstable();
    widths.sort_unstable();
    assert_eq!((costs.len(), &costs), (2, &widths));
    let hot = project.json("irheat hot app.ll app.prof --json");
    let pick = hot["functions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "pick");
    assert_eq!(pick.unwrap()["self"], costs[0] + costs[1]);
}

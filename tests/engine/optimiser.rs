//! Remarks, and the counts after each pass, against LLVM's own tools.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use irheat::internals::view::{Admission, Subject, Viewer};
use itertools::Itertools;
use serde_json::Value;

use crate::links::{in_repository, link, show};
use crate::support::Project;

/// The counts of the blocks after each pass, as the page has them, less any that repeat the last.
fn counts_by_pass(mut viewer: Viewer, function: &str) -> Vec<Vec<u64>> {
    let mut at = |pass: usize| {
        show(
            &mut viewer,
            &link(&format!("function={function}&stage={pass}&pane=ir")),
        )
        .1
    };
    let passes = at(1).timeline.unwrap().passes.len();
    let counts = |it: Subject| {
        it.paint
            .unwrap()
            .blocks
            .iter()
            .map(|it| it.count.unwrap())
            .collect()
    };
    let mut all = Vec::from_iter((1..=passes).map(at).map(counts));
    all.dedup();
    all
}

/// `optimise` is a command of LLVM's, and `option` what it needs before each of LLVM's own options. Gives the number of
/// distinct states.
fn assert_passes_agree_with_opt(
    project: &Project,
    optimise: &str,
    option: &str,
    function: &str,
) -> usize {
    let options =
        |list: &str| Vec::from_iter(list.split(' ').map(|it| format!("{option} {it}"))).join(" ");
    let chosen = options(&format!("-print-after-all -filter-print-funcs={function}"));
    let printed = project.run(&format!(
        "rm -rf whole comments
         {optimise} {chosen} {}
         {optimise} {chosen} {}
         for dump in $({{ ls whole | grep -v invalidated; ls whole | grep invalidated; }} | sort -ns | tr ' ' '?'); do
           sed '/^ *(\\(function\\|loop\\): /d; /^; \\*\\*\\* IR Dump/d' whole/$dump > now.ll
           cmp -s now.ll last.ll || opt -passes='print<block-freq>' -disable-output now.ll 2>&1 | sed -n '/^block-frequency-info: {function}$/,/^$/p'
           mv now.ll last.ll
         done",
        options("-print-module-scope -ir-dump-directory=whole"),
        options("-print-prof-data -print-inst-debug-locs -print-loop-func-scope -ir-dump-directory=comments"),
    ));
    let counts = |dump: &str| {
        Vec::from_iter(dump.lines().filter_map(|it| {
            it.split(", count = ")
                .nth(1)?
                .split(',')
                .next()?
                .parse::<u64>()
                .ok()
        }))
    };
    let mut expected = Vec::from_iter(
        printed
            .split("block-frequency-info: ")
            .map(counts)
            .filter(|it| !it.is_empty()),
    );
    expected.dedup();
    for folder in ["whole", "comments"] {
        let dumps = fs::read_dir(project.path(folder))
            .unwrap()
            .map(|it| it.unwrap().path());
        let mut viewer = Viewer::default();
        for path in dumps {
            viewer.open(
                path.to_str().unwrap(),
                fs::read(&path).unwrap(),
                Admission::Sum,
            );
        }
        assert_eq!(
            counts_by_pass(viewer, function),
            expected,
            "{function} in {folder}"
        );
    }
    expected.len()
}

#[test]
fn each_pass_in_a_folder_of_dumps_has_the_counts_that_opt_prints() {
    let source =
        |name| fs::read_to_string(in_repository(&format!("www/examples/mixer/{name}"))).unwrap();
    let project = Project::with(&[
        ("mixer.c", &source("mixer.c")),
        ("device.c", &source("device.c")),
    ]);
    project.run("clang -O2 -fprofile-generate=. mixer.c device.c && ./a.out && llvm-profdata merge *.profraw -o p");
    let build = "clang -O2 -gline-tables-only -fprofile-use=p -S -emit-llvm mixer.c";
    assert!(assert_passes_agree_with_opt(&project, build, "-mllvm", "show_level") > 5);
}

fn corpus_modules() -> Vec<(PathBuf, String)> {
    let corpus = env::var("IRHEAT_CORPUS").unwrap();
    let modules = corpus.lines().map(Path::new).flat_map(|case| {
        let profile = case.join("profile.profdata");
        fs::read_dir(case.join("plain")).unwrap().map(move |it| {
            let module = it.unwrap().path();
            let command = format!(
                "opt -passes='pgo-instr-use,default<O2>' -pgo-test-profile-file={} {}",
                profile.display(),
                module.display()
            );
            (module, command)
        })
    });
    modules.collect()
}

#[test]
#[ignore = "needs IRHEAT_CORPUS"]
fn real_programs_have_the_remarks_that_llvm_counts() {
    let (project, mut total) = (Project::with(&[]), 0);
    for (_, optimise) in corpus_modules() {
        let record = "-disable-output -pass-remarks-with-hotness -pass-remarks-output";
        project.run(&format!("{optimise} {record}=r.yaml & {optimise} -pass-remarks-format=bitstream {record}=r.bitstream; wait"));
        let [rows, others] = ["yaml", "bitstream"].map(|it| {
            project.json(&format!("irheat remarks r.{it} --raw --json"))["remarks"].take()
        });
        // The order of GVN's remarks differs from run to run.
        let [sorted, others] =
            [&rows, &others].map(|it| it.as_array().unwrap().iter().map(Value::to_string).sorted());
        assert!(sorted.eq(others));
        for kind in ["passed", "missed"] {
            let mut ours = BTreeMap::new();
            for row in rows
                .as_array()
                .unwrap()
                .iter()
                .filter(|it| it["kind"] == kind)
            {
                *ours.entry(row["function"].as_str().unwrap()).or_insert(0) += 1;
            }
            let theirs = project.run(&format!("llvm-remarkutil count --parser=yaml --group-by=function --remark-type={kind} r.yaml"));
            let theirs = theirs.lines().skip(1).filter_map(|it| it.rsplit_once(','));
            assert_eq!(
                ours,
                theirs
                    .map(|(name, count)| (name, count.parse().unwrap()))
                    .collect()
            );
        }
        let count = rows.as_array().unwrap().len();
        assert!(
            project
                .run("llvm-remarkutil count --parser=yaml --group-by=total r.yaml")
                .contains(&format!("Total,{count}\n"))
        );
        total += count;
    }
    println!("{total} remarks");
    assert!(total > 1000);
}

#[test]
#[ignore = "needs IRHEAT_CORPUS, and takes minutes"]
fn real_programs_have_the_counts_that_opt_prints_after_each_pass() {
    let project = Project::with(&[]);
    for (module, mut optimise) in corpus_modules() {
        let profile = module.parent().unwrap().with_file_name("profile.profdata");
        let hot = project.json(&format!(
            "irheat hot {} {} --json 2> /dev/null",
            module.display(),
            profile.display()
        ));
        // A smaller one is soon inlined everywhere.
        let is_large =
            |it: &&Value| it["self"].as_u64() > it["entries"].as_u64().map(|it| 100 * it);
        let function = hot["functions"].as_array().unwrap().iter().find(is_large);
        let function = function.unwrap()["name"].as_str().unwrap();
        // The whole module is printed after each of some hundred passes.
        if module.metadata().unwrap().len() > 5 << 20 {
            let whole = module.to_str().unwrap();
            project.run(&format!(
                "llvm-extract -S --recursive --func {function} {whole} -o part.ll"
            ));
            optimise = optimise.replace(whole, "part.ll");
        }
        let states = assert_passes_agree_with_opt(
            &project,
            &format!("{optimise} -disable-output"),
            "",
            function,
        );
        println!("{function}: {states} states");
    }
}

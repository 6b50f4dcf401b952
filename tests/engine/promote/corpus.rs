//! The indirect calls of real programs, which `.ci/run` builds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use irheat::internals::workspace;
use irheat::{Query, Weighting, Workspace};
use serde_json::json;

use crate::promote::{Counts, Project, counts_in};

fn open(case: &Path, folder: &str) -> Workspace {
    let modules = fs::read_dir(case.join(folder)).unwrap();
    let mut files: Vec<PathBuf> = modules.map(|it| it.unwrap().path()).collect();
    files.sort();
    let mut workspace = Workspace::new();
    for file in files.iter().chain([&case.join("profile.ctxprofdata")]) {
        let name = file.to_str().unwrap();
        workspace.open(name, &fs::read(file).unwrap()).unwrap();
    }
    workspace
}

fn counts(workspace: &Workspace) -> Counts {
    counts_in(&json!({"functions": workspace.counts(&Query::new()).unwrap()}))
}

/// Gives the modules that have changed, and how many targets of sites were promoted and refused.
fn promote_all(workspace: &mut Workspace) -> (BTreeSet<usize>, usize, usize) {
    let candidates = workspace::promotions(workspace, None, Weighting::Observed).unwrap();
    let (mut pairs, mut refused) = (BTreeMap::<_, Vec<u32>>::new(), BTreeSet::new());
    for candidate in &candidates {
        for target in &candidate.targets {
            let pair @ (function, key) = (&candidate.function, &target.key);
            let Some(obstacle) = &target.obstacle else {
                pairs.entry(pair).or_default().push(candidate.site);
                continue;
            };
            let outcome = workspace::promote(workspace, function, key, Some(candidate.site));
            assert!(outcome.unwrap_err().to_string().ends_with(obstacle));
            refused.insert((pair, candidate.site));
        }
    }
    let (mut modules, mut count) = (BTreeSet::new(), 0);
    for (&pair @ (function, target), sites) in &pairs {
        let choices = match refused.iter().any(|it| it.0 == pair) {
            true => sites.iter().copied().map(Some).collect(),
            false => vec![None],
        };
        for site in choices {
            let promoted = workspace::promote(workspace, function, target, site).unwrap();
            modules.insert(promoted.module);
            count += promoted.sites.len();
        }
    }
    assert_eq!(count, pairs.values().map(Vec::len).sum::<usize>());
    (modules, count, refused.len())
}

/// The promotions are stacked, so that LLVM reads each large module once.
#[test]
#[ignore = "needs IRHEAT_CORPUS, a folder to a line, each with a profile and IR in ctx/ and late/"]
fn every_candidate_of_real_programs_can_be_promoted_or_says_why_not() {
    let corpus = env::var("IRHEAT_CORPUS").unwrap();
    assert!(!corpus.trim().is_empty());
    for case in corpus.lines().map(PathBuf::from) {
        for folder in ["ctx", "late"] {
            let mut workspace = open(&case, folder);
            let before = counts(&workspace);
            let (modules, promoted, refused) = promote_all(&mut workspace);
            let case = case.display();
            println!("{case}/{folder}: {promoted} promoted, {refused} refused");
            assert!(!modules.is_empty());
            let after = counts(&workspace);
            for (block, count) in before {
                assert_eq!(after[&block], count, "{block:?}");
            }
            let project = Project::with(&[]);
            project.write(
                "new.ctxprofdata",
                irheat::internals::profile::ctx::write_bitstream(workspace.current.sum.contexts()),
            );
            for module in modules {
                project.write(
                    "new.ll",
                    workspace::module_text(&workspace, module).unwrap(),
                );
                // LLVM's flattening is not defined where the optimiser has moved counters.
                match folder {
                    "ctx" => project.assert_llvm_agrees(),
                    _ => drop(project.run("opt -passes=verify -disable-output new.ll")),
                }
            }
        }
    }
}

#[test]
#[ignore = "needs IRHEAT_CORPUS, with the image codecs among its folders"]
fn each_context_of_the_jpeg_writer_has_one_target() {
    let corpus = env::var("IRHEAT_CORPUS").unwrap();
    let mut cases = corpus.lines().map(Path::new);
    let case = cases.find(|it| it.join("ctx/encode.ll").exists()).unwrap();
    let function = Some("stbiw__jpg_writeBits");
    let sites = workspace::promotions(&open(case, "ctx"), function, Weighting::Observed);
    let first = &sites.unwrap()[0];
    let targets = first.targets.iter().map(|it| (&*it.key, it.calls));
    assert_eq!(
        Vec::from_iter(targets),
        [("append", 26_457), ("measure", 4_110)]
    );
    assert_eq!((first.site, first.caught), (0, 26_457));
    assert_eq!(first.caught_by_context, 26_457 + 4_110);
}

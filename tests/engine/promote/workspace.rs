//! What a workspace holds after a promotion.

use irheat::internals::workspace::{self, Files};
use irheat::{Query, Weighting, Workspace};

use crate::promote::{LOOP, LOOP_PROFILE};

fn open(files: &[(&str, &str)]) -> Workspace {
    let mut workspace = Workspace::new();
    for (name, text) in files {
        workspace.open(name, text.as_bytes()).unwrap();
    }
    workspace
}

fn blocks_of_run(workspace: &Workspace) -> Vec<u64> {
    let counts = workspace.counts(&Query::new().function("run")).unwrap();
    counts[0]
        .blocks
        .iter()
        .map(|it| it.count.unwrap())
        .collect()
}

#[test]
fn a_fork_changes_alone_and_every_query_follows() {
    let original = open(&[("a.ll", LOOP), ("a.yaml", LOOP_PROFILE)]);
    let mut fork = Workspace::from(Files::clone(&original));
    assert_eq!(blocks_of_run(&fork), [2, 18, 16, 2]);
    assert!(workspace::promote(&mut fork, "run", "serve", Some(0)).is_err());
    assert_eq!(workspace::module_text(&fork, 0).unwrap(), LOOP);

    let promoted = workspace::promote(&mut fork, "run", "one", None).unwrap();
    assert_eq!(promoted.sites, [[0, 1]]);
    assert_eq!(blocks_of_run(&fork), [2, 18, 16, 9, 7, 16, 2]);
    let left = &workspace::promotions(&fork, None, Weighting::Observed).unwrap()[0];
    assert_eq!((left.block.as_u32(), left.calls, left.caught), (4, 7, 7));

    let promoted = workspace::promote(&mut fork, "run", "two", Some(0)).unwrap();
    assert_eq!(promoted.sites, [[0, 2]]);
    assert_eq!(blocks_of_run(&fork), [2, 18, 16, 9, 7, 7, 0, 7, 16, 2]);
    assert_eq!(
        workspace::promotions(&fork, None, Weighting::Observed).unwrap(),
        []
    );
    assert_eq!(blocks_of_run(&original), [2, 18, 16, 2]);
}

#[test]
fn the_other_modules_of_a_log_and_the_parts_of_a_sum_are_kept() {
    let dump = |name: &str, ir: &str| {
        format!("; *** IR Dump After AssignGUIDPass on [module] ***\n; ModuleID = '{name}'\n{ir}")
    };
    let other = |name: &str| {
        let ir =
            format!("source_filename = \"{name}.c\"\ndefine void @{name}() {{\n  ret void\n}}\n");
        dump(name, &ir)
    };
    let log = [other("first"), dump("loop.c", LOOP), other("last")].concat();
    let mut workspace = open(&[
        ("build.log", &log),
        ("a.yaml", LOOP_PROFILE),
        ("b.yaml", LOOP_PROFILE),
    ]);
    let promoted = workspace::promote(&mut workspace, "run", "one", None).unwrap();
    assert_eq!((promoted.module, &*promoted.file), (1, "build.log"));
    for (position, name) in ["@first", "@run", "@last"].into_iter().enumerate() {
        assert!(
            workspace::module_text(&workspace, position)
                .unwrap()
                .contains(name)
        );
    }
    assert_eq!(blocks_of_run(&workspace), [4, 36, 32, 18, 14, 32, 4]);
    workspace.files_mut().close("a.yaml").unwrap();
    assert_eq!(blocks_of_run(&workspace), [2, 18, 16, 9, 7, 16, 2]);
}

#[test]
fn a_baseline_is_carried_along_if_it_fits() {
    let with_baseline = |profile: &str| {
        let mut workspace = open(&[("a.ll", LOOP), ("a.yaml", LOOP_PROFILE)]);
        workspace
            .files_mut()
            .set_baseline(open(&[("b.yaml", profile)]).clone());
        let warnings = workspace::promote(&mut workspace, "run", "one", None)
            .unwrap()
            .warnings;
        (workspace, warnings)
    };
    let (workspace, warnings) = with_baseline(&LOOP_PROFILE.replace("[8]", "[0]"));
    assert_eq!(
        (workspace::baseline_mismatches(&workspace), warnings),
        (vec![], vec![])
    );
    // The old blocks ran alike, so only the guard tells the two apart.
    assert_eq!(
        workspace::diff(&workspace, &Query::new().function("run"))
            .unwrap()
            .len(),
        1
    );

    let (workspace, warnings) = with_baseline(&LOOP_PROFILE.replace("[1, ", "[1, 0, "));
    assert_eq!(
        warnings,
        ["the baseline does not fit run, and is left as it is"]
    );
    assert_eq!(workspace::baseline_mismatches(&workspace).len(), 1);
}

#[test]
fn a_copy_in_another_module_is_never_taken_for_the_promoted_function() {
    let inline = LOOP.replace("define", "define linkonce_odr");
    let with_copy =
        |copy: &str| open(&[("a.ll", &inline), ("b.ll", copy), ("a.yaml", LOOP_PROFILE)]);
    let mut workspace = with_copy(&inline);
    let warnings = workspace::promote(&mut workspace, "run", "one", None)
        .unwrap()
        .warnings;
    assert!(warnings[0].starts_with("the copy of run in b.ll is left"));
    assert_eq!(blocks_of_run(&workspace), [2, 18, 16, 9, 7, 16, 2]);

    let mut workspace = with_copy(&inline.replace("i64 2, i32 2,", "i64 2, i32 4,"));
    let error = workspace::promote(&mut workspace, "run", "one", None).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("could be taken to fit its copy in b.ll")
    );
}

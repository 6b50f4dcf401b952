//! `irheat cc` in a compiler's place: what it keeps, and what it leaves as clang would.

use serde_json::json;

use crate::recipe::{CLASSIFY, Project};

const BUILD: &str = "irheat cc -- clang -O2 app.c classify.c -o app";
const WARNED: &str = "int twice(int n) { int unused; return 2 * n; }";

/// Claims to be from before `-ir-dump-directory`.
const OLD_CLANG: &str = r#"#!/bin/sh
case $* in
  *-###*) clang "$@" 2>&1 | sed 's/clang version [0-9]*/clang version 17/' >&2 ;;
  *ir-dump-directory*) exit 9 ;;
  *) exec clang "$@" ;;
esac
"#;

fn stderr(project: &Project, script: &str) -> String {
    String::from_utf8(project.expect(script, 0, "").stderr).unwrap()
}

fn with_old_clang(project: Project) -> Project {
    project.write("old-clang", OLD_CLANG);
    project.run("chmod +x old-clang");
    project
}

#[test]
fn runs_add_up_until_the_next_build() {
    let project = Project::of_two_sources();
    project.run(&format!("{BUILD}; ./app; cd /; \"$OLDPWD/app\""));
    assert_eq!(project.drawn("irheat-out", "classify"), [42, 122, 122]);

    // The graph stays the same, so LLVM's runtime would add to the old counts.
    project.write("classify.c", CLASSIFY.replace("% 3", "% 10"));
    project.write("irheat-out/notes.txt", "mine");
    project.expect(BUILD, 0, "moved the profiles");
    project.run("ls irheat-out/.earlier/*.profraw");
    assert_eq!(project.kept(), ["app", "classify", "notes"]);
    project.run("./app");
    assert_eq!(project.drawn("irheat-out", "classify"), [6, 61, 61]);
}

#[test]
fn a_module_lives_as_long_as_the_file_that_it_went_into() {
    let project = Project::of_two_sources();
    project.run(
        "irheat cc -- clang -c classify.c -o one.o -Dclassify=first
         irheat cc -- clang -c classify.c -o two.o -Dclassify=second
         mkdir inner; cd inner
         irheat cc --out ../irheat-out -- clang -c ../classify.c -o ../one.o -Dclassify=third",
    );
    let defined = project.run("grep -ho 'void @[a-z]*(i32' irheat-out/* | sort");
    assert_eq!(defined, "void @second(i32\nvoid @third(i32\n");

    project.run("irheat cc -- clang -c app.c -o two.o");
    assert_eq!(project.kept(), ["app", "classify"]);
}

#[test]
fn sources_of_one_name_in_one_command_are_all_kept() {
    let project = Project::of_two_sources();
    project.run(
        "mkdir lib; mv classify.c lib/app.c
         irheat cc -- clang -O2 app.c lib/app.c -o app; ./app",
    );
    assert_eq!(project.kept(), ["app", "app", "default"]);
    project.assert_one_run();
}

#[test]
fn a_failed_compile_changes_nothing() {
    let project = Project::of_two_sources();
    project.run(&format!("{BUILD}; ./app"));
    project.write("classify.c", "int broken(");
    project.expect(BUILD, 1, "classify.c:1:12: error: ");
    assert_eq!(project.kept(), ["app", "classify", "default"]);
    project.assert_one_run();
}

#[test]
fn an_object_that_a_failed_command_leaves_has_its_module() {
    let project = Project::of_two_sources();
    project.write("classify.c", "int broken(");
    project.expect("irheat cc -- clang -c app.c classify.c", 1, "error: ");
    assert_eq!(project.kept(), ["app"]);
}

#[test]
fn diagnostics_are_clangs_own_and_modules_are_clean() {
    let project = with_old_clang(Project::of_two_sources());
    project.write("twice.c", WARNED);
    // The remarks come after the dump, and the warning before it.
    let arguments =
        "-O2 -g -Wall -Rpass-analysis=prologepilog -fcolor-diagnostics -c twice.c app.c";
    let expected = stderr(&project, &format!("clang -fprofile-generate {arguments}"));
    assert!(expected.contains("unused variable") && expected.contains("stack bytes"));
    for clang in ["clang", "./old-clang"] {
        let script = format!("rm -rf irheat-out; irheat cc -- {clang} {arguments}");
        assert_eq!(stderr(&project, &script), expected);
        assert_eq!(project.kept(), ["app", "twice"]);
        let module = project.run("opt -disable-output irheat-out/twice*; cat irheat-out/twice*");
        assert!(module.starts_with("; ModuleID = 'twice.c'\n"));
        assert!(module.contains("call void @llvm.instrprof.increment"));
    }
}

#[test]
fn what_builds_nothing_is_left_to_clang() {
    let project = Project::of_two_sources();
    project.write("empty.S", "#define SECTION .text\nSECTION\n");
    project.write("conftest.c", "int main(void) { return 0; }");
    for arguments in [
        "--version",
        "-dumpmachine",
        "-Wl,--version",
        "-### -c app.c",
        "-E app.c",
        "-M app.c",
        "-Werror -fsyntax-only app.c",
        "-Werror -c empty.S",
        "-c app.c -o /dev/null",
        "conftest.c -o conftest && ./conftest",
        "--no-such-flag app.c",
        "missing.c",
    ] {
        let wrapped = project.shell(&format!("irheat cc --root run -- clang {arguments}"));
        let plain = project.shell(&format!("clang {arguments}"));
        assert_eq!(wrapped, plain, "{arguments}");
        assert!(!project.path("irheat-out").exists(), "{arguments}");
    }
}

#[test]
fn response_files_standard_input_and_launchers_work() {
    let project = Project::of_two_sources();
    project.write(
        "flags",
        "-O2 -Werror -MD -c '-Ia\n \"b' -o \"my app.o\" -- app.c",
    );
    project.run(
        "irheat cc -- ccache clang @flags
         irheat cc -- clang -O2 -Werror 'my app.o' -o app -x c - < classify.c
         ./app",
    );
    assert!(project.read("my app.d").contains("app.c"));
    assert_eq!(project.kept(), ["app", "default", "stdin"]);
    project.assert_one_run();
}

#[test]
fn the_users_flags_overrule_lines_and_names() {
    let project = Project::of_two_sources();
    let module = |flags: &str| {
        project.run(&format!(
            "irheat cc -- clang {flags} -c classify.c; cat irheat-out/*.ll"
        ))
    };
    let (usual, full, bare) = (
        module(""),
        module("-g"),
        module("-g0 -fdiscard-value-names"),
    );
    assert!(usual.contains("LineTablesOnly") && usual.contains("if.then"));
    assert!(full.contains("FullDebug"));
    assert!(!bare.contains("!dbg") && !bare.contains("if.then"));
}

#[test]
fn the_flag_outranks_the_variable_and_any_folder_name_works() {
    let project = Project::of_two_sources();
    for roots in ["", "--root run"] {
        project.run(&format!(
            r#"export IRHEAT_DIR=unused; folder='a "b" \n $é'
               irheat cc {roots} --out "$folder" -- clang -O2 app.c classify.c -o app; ./app
               rm -rf irheat-out; mv "$folder" irheat-out"#
        ));
        project.assert_one_run();
        assert!(!project.path("unused").exists());
    }
    project.expect("irheat cc --out 100%p -- clang -c app.c", 1, "reads %");
}

#[test]
fn an_unoptimized_build_has_classic_counters_but_no_contextual_ones() {
    let project = Project::of_two_sources();
    project.run("irheat cc -- clang app.c classify.c -o app; ./app");
    assert_eq!(
        project.labelled_counts("irheat-out --function classify"),
        json!([["entry", 61], ["if.then", 21], ["if.end", 61]])
    );
    let contextual = "irheat cc --root run -- clang app.c classify.c -o app";
    project.expect(
        contextual,
        0,
        "app.c has no IR to keep: --root places no counters at -O0",
    );
    assert!(project.kept().is_empty());
}

#[test]
fn a_wrong_compiler_is_named() {
    let project = with_old_clang(Project::of_two_sources());
    project.write("gcc", "#!/bin/sh\necho 'gcc (Debian 12.2.0-14) 12.2.0'\n");
    let gcc = "chmod +x gcc; irheat cc -- ./gcc -c app.c";
    project.expect(gcc, 1, "./gcc is not clang");
    project.expect("irheat cc -- ./clagn -c app.c", 1, "cannot run ./clagn: ");
    let too_old = "irheat cc --root run -- ./old-clang -c app.c";
    project.expect(too_old, 1, "--root needs clang 22, and this is clang 17");
}

#[test]
fn the_exit_status_is_the_compilers() {
    let project = Project::of_two_sources();
    for (ending, status) in [("exit 70", 70), ("kill -9 $$", 137)] {
        let script = format!("#!/bin/sh\n[ \"$1\" != -### ] || exec clang \"$@\"\n{ending}\n");
        project.write("crash", &script);
        project.expect("chmod +x crash; irheat cc -- ./crash -c app.c", status, "");
    }
}

/// Between them, only the names of the files differ, so only the first has a dry run.
#[test]
fn a_compile_that_takes_an_earlier_ones_plan_keeps_its_own_module() {
    let project = Project::of_two_sources();
    project.write("conftest.c", WARNED);
    project.run(
        "for it in app classify conftest; do irheat cc -- clang -O2 -MD -MF $it.d -c $it.c -o $it.o; done
         grep -q app.c irheat-out/.plan.json",
    );
    assert_eq!(project.kept(), ["app", "classify"]);
    project.run("irheat cc -- clang app.o classify.o -o app && ./app");
    assert_eq!(project.drawn("irheat-out", "classify"), [21, 61, 61]);
}

#[test]
fn a_compile_with_other_flags_has_its_own_plan() {
    let project = Project::of_two_sources();
    let atomic = project.run(
        "irheat cc -- clang -O2 -c app.c -fprofile-update=atomic
         irheat cc -- clang -O2 -c classify.c -fprofile-update=single
         cd irheat-out; grep -l 'irheat-counters:.* atomic' *.ll | cut -d . -f 1",
    );
    assert_eq!(atomic, "app\n");
}

#[test]
fn a_second_source_that_goes_into_a_joined_output_replaces_the_first() {
    let project = Project::of_two_sources();
    project.run("for it in app classify; do irheat cc -- clang -c $it.c -oapp.o; done");
    assert_eq!(project.kept(), ["classify"]);
}

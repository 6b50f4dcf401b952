//! After any sequence of builds, the wrapper's folder holds the current code and its runs alone.

use crate::recipe::{CLASSIFY, Project};

const CC: &str = "CC='irheat cc -- clang -O2'";

/// Built from objects and run. `other.c` is another `classify`, with the same graph.
fn built() -> Project {
    let project = Project::of_two_sources();
    project.write("other.c", CLASSIFY.replace("% 3", "% 10"));
    project.run(&format!(
        "{CC}; $CC -c app.c classify.c; $CC app.o classify.o -o app; ./app"
    ));
    project
}

#[test]
fn profiles_of_any_name_and_format_are_set_aside() {
    let project = built();
    project.run(&format!(
        "{CC}; cd irheat-out; mkdir runs
         LLVM_PROFILE_FILE=runs/first ../app
         llvm-profdata merge runs/first -o merged.data
         llvm-profdata merge --text runs/first | gzip > text.gz
         echo '[{{Guid: 1, Counters: [1]}}]' > contexts; echo 'Note: mine' > list.yaml
         cd ..; $CC app.o classify.o -o app; ./app"
    ));
    assert_eq!(
        project.kept(),
        ["app", "classify", "default", "list", "runs"]
    );
    project.assert_one_run();
    project.run("cd irheat-out/.earlier; ls runs/first merged.data text.gz contexts");
}

#[test]
fn a_copy_of_a_whole_build_keeps_its_profile() {
    let project = built();
    project.run(&format!(
        "{CC}; cp -r irheat-out before; mv before irheat-out; $CC -c app.c
         ls irheat-out/before/*.profraw"
    ));
}

#[test]
fn a_module_leaves_with_its_object_and_comes_back_with_it() {
    for link in [
        "$CC app.o $OBJECT -o app",
        "rm -f libit.a; ar rc libit.a $OBJECT; $CC app.o -L. -lit -o app",
        "rm -f libit.a; ar rcT libit.a $OBJECT; $CC app.o libit.a -o app",
        "cp $OBJECT copy.o; $CC app.o copy.o -o app",
        "$CC -r $OBJECT -o part.o; $CC app.o part.o -o app",
        "echo $OBJECT > list; $CC app.o -Wl,@list -o app",
    ] {
        let project = built();
        let script = format!("{CC}; $CC -c other.c; OBJECT=other.o; {link}; ./app");
        project.expect(&script, 0, "moved 1 module whose code has left the build");
        assert_eq!(project.kept(), ["app", "default", "other"], "{link}");
        assert_eq!(project.drawn("irheat-out", "classify"), [6, 61, 61]);

        project.run(&format!("{CC}; OBJECT=classify.o; {link}; ./app"));
        assert_eq!(project.kept(), ["app", "classify", "default"], "{link}");
        project.assert_one_run();
    }
}

#[test]
fn an_object_that_is_deleted_leaves_unless_it_was_archived() {
    let project = built();
    project.run(&format!(
        "{CC}; $CC -c other.c classify.c; ar rc libit.a classify.o; rm other.o classify.o
         $CC app.o libit.a -o app; ./app"
    ));
    assert_eq!(project.kept(), ["app", "classify", "default"]);
    project.assert_one_run();
}

#[test]
fn other_programs_keep_their_modules_until_they_are_gone_or_out_of_date() {
    let project = built();
    project.write("tool.c", "int main(void) {}");
    project.run(&format!("{CC}; $CC -c other.c; $CC tool.c -o tool"));
    assert_eq!(project.kept(), ["app", "classify", "other", "tool"]);

    project.write("classify.c", CLASSIFY.replace("% 3", "% 10"));
    project.run(&format!(
        "{CC}; rm tool other.o; $CC app.c classify.c -o renamed; ./renamed"
    ));
    assert_eq!(project.kept(), ["app", "classify", "default"]);
    assert!(project.run("cat irheat-out/classify*").contains(", 10, "));
}

#[test]
fn a_program_that_is_now_linked_from_objects_loses_its_own_modules() {
    let project = built();
    project.run(&format!(
        "{CC}; $CC app.c other.c -o app; $CC app.o classify.o -o app; ./app"
    ));
    assert_eq!(project.kept(), ["app", "classify", "default"]);
}

#[test]
fn no_output_stays_when_the_folder_cannot_be_brought_up_to_date() {
    for (command, output) in [("-c app.c", "app.o"), ("app.o classify.o -o app", "app")] {
        let project = built();
        project.write("irheat-out/.earlier", "a file, where a folder is needed");
        project.expect(&format!("{CC}; $CC {command}"), 1, "irheat-out/default");
        assert!(!project.path(output).exists());
    }
}

#[test]
fn no_rebuild_overwrites_a_profile_that_was_set_aside() {
    let project = built();
    let mut runs = Vec::new();
    for more in ["true", "./app; ./app", "./app; ./app; ./app"] {
        runs.push(project.run(&format!("{more}; cat irheat-out/*.profraw | cksum")));
        project.run(&format!("{CC}; $CC app.o classify.o -o app"));
    }
    let kept = project.run("for it in irheat-out/.earlier/*.profraw; do cksum < $it; done | sort");
    runs.sort();
    assert_eq!(kept, runs.concat());
}

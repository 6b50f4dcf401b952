//! The wrapper under the flags, drivers and accidents of real builds.

use serde_json::json;

use crate::recipe::{APP, CLASSIFY, Project, recipe};

const CC: &str = "irheat cc -- clang -O2 -Werror";

#[test]
fn cmake_with_ninja_builds_cpp20_and_its_modules() {
    let lists = "cmake_minimum_required(VERSION 3.28)
        project(app CXX)
        set(CMAKE_CXX_STANDARD 20)
        add_executable(app app.cpp)
        target_sources(app PRIVATE FILE_SET CXX_MODULES FILES sorting.cppm)";
    let module = "export module sorting; volatile int sink;
        export void classify(int n) { if (n % 3 == 0) sink = n; }";
    let project = Project::with(&[
        ("CMakeLists.txt", lists),
        (
            "app.cpp",
            &APP.replace("void classify(int);", "import sorting;"),
        ),
        ("sorting.cppm", module),
    ]);
    project.run(&format!(
        "export CMAKE_GENERATOR=Ninja\n{}",
        recipe("CMake")
    ));
    project.assert_one_run();
}

#[test]
fn preprocessed_input_gets_its_modules() {
    let project = Project::of_two_sources();
    project.run("clang -E app.c -o one.i; clang -E classify.c -o two.i");
    for build in [
        format!("{CC} one.i two.i -o app"),
        format!("{CC} -c one.i two.i; {CC} one.o two.o -o app"),
        format!("{CC} -no-integrated-cpp app.c classify.c -o app"),
        format!("{CC} -x cpp-output -c - -o one.o < one.i; {CC} one.o two.i -o app"),
    ] {
        let output = project.expect(&format!("rm -rf irheat-out; {build}; ./app"), 0, "");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{build}");
        project.assert_one_run();
    }
}

#[test]
fn each_of_two_architectures_gets_a_module() {
    let project = Project::of_two_sources();
    let flags = "--target=arm64-apple-macos -fuse-lipo=llvm-lipo -arch arm64 -arch x86_64";
    for _ in 0..2 {
        let output = project.expect(&format!("{CC} {flags} -c classify.c"), 0, "");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let triples = project.run("grep -ho 'triple = .[a-z0-9_]*' irheat-out/*.ll | sort");
        assert_eq!(triples, "triple = \"arm64\ntriple = \"x86_64\n");
    }
}

#[test]
fn clang_cl_gets_flags_that_it_knows() {
    let project = Project::of_two_sources();
    for driver in ["clang-cl", "clang --driver-mode=cl"] {
        project.run(&format!(
            "rm -rf irheat-out; irheat cc -- {driver} /c /O2 /WX classify.c"
        ));
        let module = project.run("cat irheat-out/classify.*.ll");
        assert!(module.contains("if.then:") && module.contains("irheat-counters: atomic"));
    }
}

#[test]
fn the_projects_own_profile_flags_still_leave_the_profile_in_the_folder() {
    let project = Project::of_two_sources();
    project.write("flags", "-fprofile-generate=theirs");
    for flags in [
        "-fprofile-generate",
        "-fprofile-generate=theirs",
        "@flags",
        "-ftemporal-profile",
        "-fprofile-continuous",
        "-fprofile-generate -fprofile-continuous",
    ] {
        project.run(&format!(
            "rm -rf irheat-out; {CC} {flags} -E app.c > /dev/null
             {CC} {flags} -c app.c classify.c; {CC} {flags} app.o classify.o -o app; ./app"
        ));
        assert!(!project.path("theirs").exists(), "{flags}");
        project.assert_one_run();
    }
}

#[test]
fn the_collector_is_compiled_with_the_users_sysroot() {
    let project = Project::of_two_sources();
    // This sysroot is the machine's own, but for one header that only the collector includes.
    project.write(
        "root/usr/local/include/pthread.h",
        "#error from the sysroot",
    );
    project.write("flags", "--sysroot=root");
    project.run("ln -s /usr/include /usr/lib /usr/lib64 root/usr; ln -s /lib /lib64 root");
    let build = "irheat cc --root run -- clang -O2 @flags app.c classify.c -o app";
    project.expect(build, 1, "from the sysroot");
    project.run(&format!(
        "rm root/usr/local/include/pthread.h; {build}; ./app"
    ));
    project.assert_one_run();
}

#[test]
fn a_thread_with_a_small_stack_starts_or_is_told_why_not() {
    let source = r"
        #include <pthread.h>
        void classify(int);
        __attribute__((noinline)) void *run(void *none) { classify(3); return none; }
        static _Alignas(4096) char own[1 << 17];
        int main(int count, char **words) {
          pthread_attr_t small;
          pthread_t thread;
          pthread_attr_init(&small);
          if (count > 1) pthread_attr_setstack(&small, own, sizeof own);
          else pthread_attr_setstacksize(&small, sizeof own);
          return pthread_create(&thread, &small, run, 0) ? 3 : pthread_join(thread, 0);
        }";
    let project = Project::with(&[("app.c", source), ("classify.c", CLASSIFY)]);
    project.run("irheat cc --root run -- clang -O2 app.c classify.c -o app && ./app");
    assert_eq!(
        project.labelled_counts("irheat-out --context run/0:classify")[1],
        json!(["if.then", 1])
    );
    project.expect("./app own", 3, "takes 1 MiB of each");
}

/// A clang that signals the wrapper just after it has written its object.
fn interrupted_by(signal: &str) -> Project {
    let project = Project::of_two_sources();
    let script = format!(
        "#!/bin/sh\nclang \"$@\" || exit\ncase \"$*\" in *-###*) ;; *) kill -{signal} $PPID; sleep 0.2;; esac"
    );
    project.write("late-clang", script);
    project.run("chmod +x late-clang; mkdir tmp");
    let output = project.shell("TMPDIR=$PWD/tmp irheat cc -- ./late-clang -O2 -c classify.c");
    assert!(!output.status.success());
    assert_eq!(project.run("ls -A tmp"), "");
    project
}

#[test]
fn an_interrupted_compile_stores_its_module_before_it_ends() {
    for signal in ["INT", "TERM"] {
        let project = interrupted_by(signal);
        assert!(project.path("classify.o").exists());
        assert_eq!(project.kept(), ["classify"]);
        assert_eq!(project.run("ls -A irheat-out/.jobs"), "");
    }
}

#[test]
fn the_next_command_removes_the_object_of_one_that_was_killed() {
    let project = interrupted_by("KILL");
    assert!(project.path("classify.o").exists());
    project.run("cp -r irheat-out copy; irheat cc --out copy -- clang -O2 -c app.c");
    assert!(project.path("classify.o").exists());
    project.expect(&format!("{CC} -c app.c"), 0, "an interrupted command");
    assert!(!project.path("classify.o").exists());
    assert_eq!(project.run("ls -A irheat-out/.jobs"), "");
}

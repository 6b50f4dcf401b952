//! Classic counts under threads, in loops that are left early, and across `fork`.

use crate::recipe::{Project, recipe};

const PRELUDE: &str = r"
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#define NOINLINE __attribute__((noinline))
void before(int times), after(int times);
";
const WORK: &str = r"
volatile int sink;
__attribute__((noinline)) void early(void) { sink++; }
__attribute__((noinline)) void late(void) { sink--; }
void before(int times) { while (times--) early(); }
void after(int times) { while (times--) late(); }
";
const THREADS: &str = r"
static void *worker(void *none) { before(3000000); return none; }
int main(void) {
  pthread_t threads[4];
  for (int n = 0; n < 4; n++) pthread_create(threads + n, 0, worker, 0);
  for (int n = 0; n < 4; n++) pthread_join(threads[n], 0);
}
";
const LEFT_LOOP: &str = r"
volatile int turns;
NOINLINE void step(int n) { if (n == 90) exit(0); }
NOINLINE void spin(void) { for (int n = 0; turns >= 0; n++) { step(n); if (n % 3 == 0) after(1); } }
int main(void) { spin(); }
";
const BUILD: &str = "$CC app.c work.c -o app";

fn project(program: &str) -> Project {
    Project::with(&[("app.c", &[PRELUDE, program].concat()), ("work.c", WORK)])
}

/// `cat` waits for every process that the program leaves running.
fn build_and_run(program: &str, build: &str) -> Project {
    let project = project(program);
    project.run(&format!(
        "CC='irheat cc -- clang -O2 -Werror -pthread'\n{build}\nLD_LIBRARY_PATH=. ./app | cat"
    ));
    project
}

#[track_caller]
fn assert_calls(project: &Project, expected: [u64; 2]) {
    let drawn = ["early", "late"].map(|name| project.drawn("irheat-out", name)[0]);
    assert_eq!(drawn, expected);
}

/// Three children that each make 5 late calls and then reach `ending`, after 70 early ones.
fn forks(ending: &str) -> String {
    format!(
        r#"char *words[] = {{"true", 0}};
           int main(void) {{
             before(40);
             for (int n = 0; n < 3; n++) {{
               before(10);
               if (fork() == 0) {{ after(5); {ending}; abort(); }}
               int status;
               if (wait(&status) < 0 || status != 0) abort();
             }}
           }}"#
    )
}

#[test]
fn threads_lose_no_counts() {
    assert_calls(&build_and_run(THREADS, BUILD), [12_000_000, 0]);
}

#[test]
fn a_loop_that_is_left_by_exit_keeps_its_counts() {
    let project = build_and_run(LEFT_LOOP, &format!("{BUILD} -fprofile-update=single"));
    assert!(project.drawn("irheat-out", "spin").contains(&30));
}

#[test]
fn the_recipe_by_hand_is_as_exact() {
    for (program, function, count) in [(THREADS, "early", 12_000_000), (LEFT_LOOP, "spin", 30)] {
        let project = project(&[WORK, program].concat());
        project.run(recipe("The flags by hand"));
        let drawn = project.drawn("app.ll app.profraw", function);
        assert!(drawn.contains(&count), "{drawn:?}");
    }
}

#[test]
fn the_users_own_choice_wins_and_the_module_records_what_holds() {
    let project = project("");
    for (flags, is_atomic, recorded) in [
        ("", true, " atomic unpromoted fork-safe"),
        ("-fprofile-update=single", false, " unpromoted fork-safe"),
        (
            "-mllvm -do-counter-promotion=false",
            true,
            " atomic unpromoted fork-safe",
        ),
        (
            "-fprofile-update=single -mllvm --do-counter-promotion",
            false,
            "",
        ),
        (
            "-mllvm -instrprof-atomic-counter-update-all=0",
            false,
            " unpromoted fork-safe",
        ),
        (
            "-mllvm -instrprof-atomic-counter-update-all",
            true,
            " atomic unpromoted fork-safe",
        ),
    ] {
        project.run(&format!("irheat cc -- clang -O2 -Werror {flags} -S work.c"));
        assert_eq!(
            project.read("work.s").contains("\tlock"),
            is_atomic,
            "{flags}"
        );
        let line = project.run("grep -h irheat-counters irheat-out/*.ll");
        assert_eq!(line, format!("; irheat-counters:{recorded}\n"), "{flags}");
    }
}

#[test]
fn annotated_ir_has_no_record_of_the_counters() {
    let project = build_and_run("int main(void) { before(1); }", BUILD);
    let annotated = project.run("irheat annotate irheat-out/work* irheat-out/*.profraw");
    assert!(annotated.contains("function_entry_count") && !annotated.contains("irheat-counters"));
}

#[test]
fn work_before_a_fork_counts_once_however_the_child_ends() {
    for ending in [
        "exit(0)",
        "_exit(0)",
        r#"execlp("true", "true", (char *)0)"#,
        r#"execle("/bin/sh", "sh", "-c", "test $A = b", (char *)0, (char *[]){"A=b", 0})"#,
        r#"execvp("true", words)"#,
        r#"execv("/missing", words); exit(0)"#,
        "int __llvm_profile_write_file(void); __llvm_profile_write_file(); _exit(0)",
    ] {
        assert_calls(&build_and_run(&forks(ending), BUILD), [70, 15]);
    }
}

#[test]
fn work_before_a_fork_counts_once_with_every_kind_of_link() {
    for build in [
        "$CC -c app.c work.c; $CC app.o work.o -o app",
        "$CC -fPIC -shared work.c -o libwork.so; $CC app.c -L. -lwork -o app",
        "$CC -static app.c work.c -o app",
        "$CC -flto app.c work.c -o app",
        "$CC --driver-mode=g++ -w -x c++ app.c work.c -o app",
        "export LLVM_PROFILE_FILE=irheat-out/all.profraw; $CC app.c work.c -o app",
    ] {
        for ending in ["exit(0)", "_exit(0)"] {
            assert_calls(&build_and_run(&forks(ending), build), [70, 15]);
        }
    }
}

#[test]
fn a_daemon_writes_what_its_parent_did() {
    let program = "
        void (*volatile call)(int) = before;
        NOINLINE void dispatch(int times) { call(times); }
        int main(void) {
          dispatch(7); dispatch(7);
          if (daemon(1, 1) != 0) abort();
          if (fork()) _exit(0);
          call = after; dispatch(3);
        }";
    let project = build_and_run(program, BUILD);
    assert_calls(&project, [14, 3]);
    // The MD5 hashes of `before` and `after`, each with its calls.
    let targets = "i64 3, i64 4256671750353404975, i64 2, i64 6182821867571915363, i64 1}";
    let text = project.run("irheat annotate irheat-out/app* irheat-out/*.profraw");
    assert!(text.contains(targets), "{text}");
}

#[test]
fn a_fork_takes_nothing_from_threads_that_are_counting() {
    let forking = THREADS.replace(
        "  for (int n = 0; n < 4; n++) pthread_join",
        "  for (int n = 0; n < 20; n++) if (fork()) wait(0); else after(1), exit(0);
           for (int n = 0; n < 4; n++) pthread_join",
    );
    assert_calls(&build_and_run(&forking, BUILD), [12_000_000, 20]);
}

#[test]
fn destructors_are_counted_and_may_fork() {
    let program = "
        struct Last { ~Last() { before(4); if (fork()) wait(0); after(1); } } last;
        int main() { before(2); }";
    let build = "$CC --driver-mode=g++ -x c++ app.c work.c -o app";
    assert_calls(&build_and_run(program, build), [6, 2]);
}

//! Counts that threads or `fork` put at risk.

use serde_json::{Value, json};

use crate::builds::{Project, column};

/// Two threads run `shared`, one after the other, and only the first thread runs `alone`.
const THREADS: &str = r"
#include <pthread.h>
volatile int sink;
__attribute__((noinline)) void shared(void) { sink++; }
__attribute__((noinline)) void alone(void) { sink--; }
__attribute__((noinline)) void run(void) { alone(); }
static void *work(void *none) { shared(); return none; }
int main(void) {
  pthread_t thread;
  run();
  for (int n = 0; n < 2; n++) pthread_create(&thread, 0, work, 0), pthread_join(thread, 0);
}";

const FORK: &str = r"
#include <sys/wait.h>
#include <unistd.h>
volatile int sink;
__attribute__((noinline)) void before(void) { sink++; }
__attribute__((noinline)) void after(void) { sink--; }
int main(void) {
  before();
  if (fork()) wait(0);
  after();
}";

/// The names of the functions that `hot` marks, in order.
fn in_doubt(project: &Project, files: &str) -> Vec<String> {
    let hot = project.json(&format!("irheat hot {files} --json"));
    let rows = hot["functions"].as_array().unwrap().iter();
    let marked = rows.filter(|it| it["is_in_doubt"] == true);
    let mut names = Vec::from_iter(marked.map(|it| it["name"].as_str().unwrap().to_owned()));
    names.sort();
    names
}

fn causes(project: &Project, files: &str) -> Value {
    let report = project.json(&format!("irheat check {files} --json"));
    column(&report["problems"], "cause")
}

#[test]
fn what_threads_run_is_marked_unless_the_counters_are_atomic() {
    let (project, files) = (Project::classic(THREADS), "app.ll app.profraw");
    assert_eq!(in_doubt(&project, files), ["shared", "work"]);
    assert_eq!(causes(&project, files), json!(["threads"]));
    assert!(
        project
            .run(&format!("irheat hot {files}"))
            .contains("shared [in doubt]")
    );

    project.build("app", "app.c -fprofile-update=atomic -grecord-command-line");
    assert_eq!(in_doubt(&project, files), [""; 0]);
}

#[test]
fn a_contextual_profiles_flat_counts_are_marked_under_threads() {
    let project = Project::with(&[("app.c", THREADS)]);
    project.build_contextual("app", "app.c");
    assert_eq!(in_doubt(&project, "app.ll app.json"), ["shared", "work"]);
}

#[test]
fn what_ran_before_a_fork_is_marked_unless_the_wrapper_linked_it() {
    let project = Project::classic(FORK);
    project.run("LLVM_PROFILE_FILE=both-%m.profraw ./app");
    let files = "app.ll both-*.profraw";
    assert_eq!(in_doubt(&project, files), ["before", "main"]);
    assert_eq!(causes(&project, files), json!(["fork"]));

    project.run("irheat cc -- clang -O2 app.c -o app && ./app");
    assert_eq!(in_doubt(&project, "irheat-out"), [""; 0]);
}

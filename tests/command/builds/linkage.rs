//! Names that several modules define.

use serde_json::json;

use crate::support::Project;

/// Calls `hook` 5 times.
const CALLER: &str = "volatile int sink; void hook(void);
__attribute__((noinline)) void run(void) { for (volatile int i = 0; i < 5; i++) hook(); }
int main(void) { run(); }";

#[test]
fn a_strong_definition_overrides_a_weak_one_that_comes_first() {
    let weak = format!("{CALLER}\n__attribute__((weak)) void hook(void) {{}}");
    let strong = "extern volatile int sink; void hook(void) { sink++; }";
    let project = Project::with(&[("a.c", &weak), ("b.c", strong)]);
    project.run("irheat cc -- clang -O2 -gline-tables-only a.c b.c -o app; ./app");
    let hook = "irheat-out --function hook";
    assert_eq!(project.blocks(hook, "line"), json!(["b.c:1"]));
    assert_eq!(project.blocks(hook, "count"), json!([5]));
}

#[test]
fn one_programs_counts_are_not_painted_on_anothers_main() {
    let app = format!("{CALLER}\nvoid hook(void) {{ sink++; }}");
    let project = Project::with(&[("a_test.c", "int main(void) {}"), ("app.c", &app)]);
    project.run("for name in a_test app; do irheat cc -- clang -O2 $name.c -o $name; done; ./app");
    let main = "irheat-out --function main";
    assert_eq!(project.blocks(main, "count"), json!([null]));
    project.expect(
        "irheat hot irheat-out",
        0,
        "both `a_test.c` and `app.c` define it",
    );
}

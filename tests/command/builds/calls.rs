//! Callers, costs with callees, and costs by source.

use serde_json::{Value, json};

use crate::support::{Project, column};

/// `leaf` is called 30 times by `often`, and 10 times by `seldom` through a pointer. `even` and `odd` call each other.
const CALLS: &str = r#"#include "twice.h"
#define FUNCTION __attribute__((noinline, disable_tail_calls)) void
volatile int sink;
FUNCTION leaf(void) { sink = twice(&sink); }
void (*volatile pointer)(void) = leaf;
FUNCTION often(void) { leaf(); }
FUNCTION seldom(void) { pointer(); }
FUNCTION odd(int n);
FUNCTION even(int n) { if (n) odd(n - 1); sink = n; }
FUNCTION odd(int n) { even(n - 1); sink = n; }
FUNCTION run(void) {
  for (volatile int i = 0; i < 30; i++) often();
  for (volatile int i = 0; i < 10; i++) seldom();
  even(6);
}
int main(void) { run(); }
"#;
/// Two loads and an addition.
const HEADER: &str = "static inline int twice(volatile int *it) { return *it + *it; }\n";

fn project() -> Project {
    let project = Project::with(&[("app.c", CALLS), ("twice.h", HEADER)]);
    project.build("app", "app.c");
    project
}

fn field(rows: &Value, name: &str, field: &str) -> u64 {
    let mut rows = rows.as_array().unwrap().iter();
    let row = rows.find(|it| it["name"] == name).unwrap();
    row[field].as_u64().unwrap()
}

#[test]
fn callers_come_from_direct_calls_and_from_the_value_profile() {
    let project = project();
    let calls = |name| {
        project.json(&format!(
            "irheat calls app.ll app.profraw --function {name} --json"
        ))
    };
    let leaf = calls("leaf");
    assert_eq!(column(&leaf["callers"], "name"), json!(["often", "seldom"]));
    assert_eq!(column(&leaf["callers"], "count"), json!([30, 10]));
    assert_eq!(
        (&leaf["callees"], &leaf["other_entries"]),
        (&json!([]), &json!(0))
    );
    assert_eq!(
        column(&calls("run")["callees"], "count"),
        json!([30, 10, 1])
    );
    assert_eq!(column(&calls("even")["callers"], "count"), json!([3, 1]));
    assert_eq!(calls("main")["other_entries"], 1);
    project.expect(
        "irheat calls app.ll app.profraw --function leaf",
        0,
        "apportioned",
    );
}

#[test]
fn a_callees_cost_is_apportioned_by_calls_and_a_cycle_counts_once() {
    let rows = &project().json("irheat hot app.ll app.profraw --by total --json")["functions"];
    let (own, total) = (|it| field(rows, it, "self"), |it| field(rows, it, "total"));
    assert_eq!(total("often"), own("often") + own("leaf") * 3 / 4);
    assert_eq!(total("seldom"), own("seldom") + own("leaf") / 4);
    assert_eq!(total("even"), own("even") + own("odd"));
    let all = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["self"].as_u64().unwrap());
    assert_eq!(
        (&rows[0]["name"], total("main")),
        (&json!("main"), all.sum())
    );
}

#[test]
fn a_contextual_profile_has_recorded_totals() {
    let project = project();
    project.build_contextual("ctx", "app.c");
    let rows = &project.json("irheat hot ctx.ll ctx.json --json")["functions"];
    let own = |names: &str| {
        names
            .split(' ')
            .map(|it| field(rows, it, "self"))
            .sum::<u64>()
    };
    assert_eq!(
        field(rows, "odd", "total"),
        own("odd") + own("even") - first_call(&project)
    );
    assert_eq!(
        field(rows, "run", "total"),
        own("run often seldom leaf even odd")
    );
    let calls = project.json("irheat calls ctx.ll ctx.json --function leaf --json");
    assert_eq!(
        (column(&calls["callers"], "count"), &calls["is_apportioned"]),
        (json!([30, 10]), &json!(false))
    );
}

/// The cost of the one call of `even` that is not below `odd`.
fn first_call(project: &Project) -> u64 {
    let contexts = project.json("irheat contexts ctx.ll ctx.json --function even --json");
    let mut all = contexts["contexts"].as_array().unwrap().iter();
    let first = all.find(|it| !it["path"].as_str().unwrap().contains("odd"));
    first.unwrap()["self"].as_u64().unwrap()
}

#[test]
fn cost_is_summed_where_it_was_written() {
    let project = project();
    let sums = |by| {
        project.json(&format!("irheat hot app.ll app.profraw --by {by} --json"))["sums"].take()
    };
    assert_eq!(field(&sums("file"), "twice.h", "instructions"), 40 * 3);
    assert_eq!(
        field(&sums("inlined"), "twice (twice.h:1)", "instructions"),
        40 * 3
    );
}

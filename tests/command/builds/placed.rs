//! IR from before the counters, and the sums that the overlay shows.

use std::sync::Arc;

use irheat::Weighting;
use irheat::internals::analysis::overlay::{InstrumentationOverhead, Role, Term};
use irheat::internals::analysis::{Paths, Program, Scope};
use serde_json::{Value, json};

use crate::builds::{APP, BEFORE_COUNTERS, CLANG};
use crate::support::{Project, column};

/// Has critical edges, a switch with two arms to one block, a computed goto and landing pads.
const TANGLED: &str = r"
#define NOINLINE __attribute__((noinline))
volatile int sink, limit = 200;
struct Guard { NOINLINE ~Guard() { sink++; } };
NOINLINE void maybe_throw(int n) { if (n % 7 == 0) throw n; }
NOINLINE int jump(int n) {
  static void *const table[] = {&&even, &&odd, &&done};
  if (n % 5 == 0) goto odd;
again: goto *table[n < 2 ? 2 : n & 1];
even: n /= 2; sink++; goto again;
odd: n -= 1; sink--; goto again;
done: return n;
}
int main() {
  for (int n = 0; n < limit; n++) {
    try { Guard guard; if (n & 1) maybe_throw(n); else maybe_throw(n + sink % 2); } catch (int) { sink++; }
    switch (n % 6) { case 0: case 3: sink += jump(n); case 1: sink ^= n; break; case 4: continue; }
    if (n % 3 == 0 && sink > 9) sink = 0;
  }
}";

impl Project {
    fn dump_plain(&self, arguments: &str) {
        self.run(&format!(
            "{CLANG} {BEFORE_COUNTERS} -c {arguments} 2> plain.ll"
        ));
    }

    fn tangled() -> Self {
        let project = Self::with(&[("app.cpp", TANGLED)]);
        project.build("app", "app.cpp -lstdc++");
        project.dump_plain("app.cpp");
        project
    }

    fn program(&self, module: &str) -> Program {
        let modules = irheat::internals::ir::read_modules(module, &self.read(module)).unwrap();
        let profile = irheat::internals::profile::instr::read_binary(
            &std::fs::read(self.path("app.profraw")).unwrap(),
        );
        let modules = Vec::from_iter(modules.into_iter().map(Arc::new));
        Program::new(
            &modules,
            Some(Arc::new(profile.unwrap().into())),
            Paths::Compare,
        )
    }
}

#[test]
fn ir_without_counters_takes_either_kind_of_profile() {
    let project = Project::classic(APP);
    project.build("entry", "app.c -mllvm -pgo-instrument-entry");
    project.build_contextual("ctx", "app.c");
    project.dump_plain("app.c");
    for profile in [
        "app.profraw",
        "entry.profraw",
        "ctx.json",
        "ctx.json --context run/0:pick",
    ] {
        let arguments = format!("plain.ll {profile} --function pick");
        assert_eq!(
            project.blocks(&arguments, "count"),
            json!([60, 20, 60]),
            "{profile}"
        );
        assert_eq!(
            project.blocks(&arguments, "basis"),
            json!(["inferred", "inferred", "inferred"])
        );
    }
    project.run("irheat check plain.ll app.profraw; irheat check plain.ll ctx.json");
    assert_eq!(
        project.blocks("plain.ll app.ll app.profraw --function pick", "basis")[1],
        "measured"
    );
}

#[test]
fn each_block_has_the_count_that_the_compilers_own_counters_give() {
    let project = Project::tangled();
    let report = |module| project.json(&format!("irheat counts {module} app.profraw --json"));
    let [plain, counted] = ["plain.ll", "app.ll"].map(report);
    let functions = |report: &Value| report["functions"].as_array().unwrap().clone();
    let mut compared = 0;
    for (plain, counted) in functions(&plain).iter().zip(functions(&counted)) {
        let blocks = counted["blocks"].as_array().unwrap();
        for block in plain["blocks"].as_array().unwrap() {
            // An `indirectbr`'s target keeps its label, and gives its code to a new block.
            let labels = [
                format!("{}.split", block["label"].as_str().unwrap()).into(),
                block["label"].clone(),
            ];
            let same = labels
                .iter()
                .find_map(|label| blocks.iter().find(|it| it["label"] == *label));
            if !labels[1].as_str().is_some_and(|it| {
                plain["name"] == "_Z4jumpi" && ["even", "odd", "done"].contains(&it)
            }) {
                assert_eq!(block["count"], same.unwrap()["count"], "{block}");
                compared += 1;
            }
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn counters_that_cannot_come_from_the_redone_tree_paint_nothing() {
    let project = Project::classic(APP);
    project.dump_plain("app.c");
    // As from a compiler that gives the two counters of `pick` in the other order.
    let text = project.run("llvm-profdata merge --text app.profraw");
    project.write("other.proftext", text.replace("\n60\n20\n", "\n20\n60\n"));
    let counts = project.blocks("plain.ll other.proftext --function pick", "count");
    assert_eq!(counts, json!([null, null, null]));
    let output = project.expect("irheat check plain.ll other.proftext --json", 1, "");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["problems"][0]["cause"], "placement");
    assert_eq!(
        column(&report["problems"][0]["functions"], "name"),
        json!(["pick"])
    );
}

#[test]
fn each_sum_comes_to_its_count_and_the_uncounted_edges_form_a_tree() {
    let project = Project::tangled();
    for module in ["plain.ll", "app.ll"] {
        let (program, mut roles) = (project.program(module), Vec::new());
        for (id, function) in &program.functions {
            let counter_sets = program.counter_sets(id, &Scope::Whole);
            let counts =
                program.counts(function.cfg().unwrap(), &counter_sets, Weighting::Observed);
            let counters = program.counters(&counter_sets, Weighting::Observed);
            let value = |terms: Vec<Term>| {
                let parts = terms
                    .iter()
                    .map(|&(index, times)| counters[index] as i64 * times);
                parts.sum::<i64>() as u64
            };
            let overlay = program.overlay(id).unwrap();
            let sums = overlay.sums();
            let blocks = overlay
                .nodes
                .values()
                .map(|&node| sums.node(node).map(value));
            let edges = overlay
                .edges
                .values()
                .map(|overlay_edges| sums.overlay_edges(overlay_edges).map(value));
            for (sum, count) in blocks
                .chain(edges)
                .zip(counts.blocks.values().chain(counts.edges.values()))
            {
                assert!(
                    count.is_none() || sum == *count,
                    "{module}: {}",
                    function.name
                );
            }
            let nodes = overlay
                .overlay_edges
                .iter()
                .filter_map(|overlay_edge| overlay_edge.0)
                .max()
                .unwrap()
                + 1;
            let tree = overlay
                .overlay_edges
                .iter()
                .filter(|overlay_edge| overlay_edge.2 == Role::Tree);
            assert_eq!(tree.count(), nodes, "{module}: {}", function.name);
            roles.extend(
                overlay
                    .overlay_edges
                    .iter()
                    .map(|overlay_edge| overlay_edge.2),
            );
        }
        assert!(
            roles.iter().any(|role| matches!(role, Role::Split(_))),
            "{module}"
        );
    }
}

#[test]
fn the_bill_sets_the_tree_beside_every_block_and_the_best_tree() {
    let project = Project::classic(&APP.replace("n % 3 == 0", "n % 6 != 0"));
    project.dump_plain("app.c");
    for module in ["plain.ll", "app.ll"] {
        let program = project.program(module);
        let (id, pick) = program
            .functions
            .iter()
            .find(|it| it.1.name == "pick")
            .unwrap();
        let counter_sets = program.counter_sets(id, &Scope::Whole);
        let counts = program.counts(pick.cfg().unwrap(), &counter_sets, Weighting::Observed);
        let counters = program.counters(&counter_sets, Weighting::Observed);
        // A triangle that is entered 60 times and goes the long way in 50. Two of its five edges
        // need counters: LLVM's are the long way and the entry, and the best are the two ways.
        let overhead = InstrumentationOverhead {
            executed: 50 + 60,
            every_block: Some(60 + 50 + 60),
            least: Some(50 + 10),
        };
        assert_eq!(
            program
                .overlay(id)
                .unwrap()
                .overhead(&counters, &counts.blocks),
            overhead,
            "{module}"
        );
    }
}

#[test]
fn the_ranking_says_that_its_counts_are_inferred() {
    let project = Project::classic(APP);
    project.run(&format!("{CLANG} {BEFORE_COUNTERS} -c app.c 2> before.ll"));
    for (module, is_inferred) in [("before.ll", true), ("app.ll", false)] {
        let output = project.shell(&format!("irheat hot {module} app.profraw --json"));
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["functions"][0]["is_inferred"], is_inferred);
        let note = String::from_utf8(output.stderr).unwrap();
        assert_eq!(note.contains("counts are inferred"), is_inferred);
    }
}

#[test]
fn a_coroutine_has_every_count() {
    let source = "#include <coroutine>
struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};
__attribute__((noinline)) Task count(int n) {
  for (int i = 0; i < n; i++)
    if (i % 3) co_await std::suspend_always{};
}
int main(int argc, char **) {
  auto handle = count(19 + argc).handle;
  while (!handle.done()) handle.resume();
  handle.destroy();
}";
    let project = Project::with(&[("app.cpp", source)]);
    let flags = "-std=c++20 app.cpp";
    project.build("app", &format!("{flags} -lstdc++"));
    project.run(&format!(
        "{CLANG} {BEFORE_COUNTERS} -c {flags} 2> before.ll"
    ));
    for module in ["app.ll", "before.ll"] {
        let counts = project.blocks(
            &format!("{module} app.profraw --function _Z5counti"),
            "count",
        );
        let counts: Vec<u64> = serde_json::from_value(counts).unwrap();
        // One call, 20 rounds and one more test, and a suspension in 13 of them.
        assert_eq!((counts[0], counts.iter().max()), (1, Some(&21)));
        assert!(counts.contains(&13));
    }
}

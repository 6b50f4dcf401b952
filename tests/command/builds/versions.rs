//! Two versions of a program, each counted on its own IR.

use irheat::internals::share::{Link, View};
use irheat::internals::view::{Search, Sharing, Subject, Viewer};
use serde_json::{Value, json};

use crate::support::{Project, column};

/// `judge` is called with 0 to 99.
const OLD: &str = "volatile int sink;
__attribute__((noinline)) static void judge(int n) {
  if (n < 20)
    sink = 1;
  if (n % 4 == 0)
    sink = 2;
}
__attribute__((noinline)) void dropped(void) { sink = 3; }
int main(int count, char **words) {
  for (int n = 0; n < 100 * count; n++)
    judge(n);
  dropped();
}
";

/// `judge` has moved down and has a new branch where its first one was. It is called with 0 to 39.
const NEW: &str = "volatile int sink;

__attribute__((noinline)) void added(void) { sink = 4; sink = 5; }
__attribute__((noinline)) static void judge(int n) {
  if (n > 37)
    sink = 9;
  if (n < 20)
    sink = 1;
  if (n % 4 == 0)
    sink = 2;
}
int main(int count, char **words) {
  added();
  for (int n = 0; n < 40 * count; n++)
    judge(n);
}
";

/// With the folders `old` and `new`. The sources' paths differ, and so the GUIDs of `judge`.
fn versions(sources: [&str; 2], flags: &str) -> Project {
    let project = Project::with(&[("v1/app.c", sources[0]), ("v2/app.c", sources[1])]);
    for (source, folder) in [("v1", "old"), ("v2", "new")] {
        project.run(&format!(
            "mkdir {folder}
             clang -O2 {flags} -fprofile-generate -mllvm -print-after=ctx-instr-gen \
               {source}/app.c -o app 2> {folder}/app.ll
             LLVM_PROFILE_FILE={folder}/app.profraw ./app"
        ));
    }
    project
}

fn row<'a>(report: &'a Value, name: &str) -> &'a Value {
    let mut rows = report["functions"].as_array().unwrap().iter();
    let found = rows.find(|row| row["short_name"] == name);
    found.unwrap_or(&Value::Null)
}

#[track_caller]
fn assert_only_the_first_branch_moved(diff: &Value) {
    let branches = &row(diff, "judge")["branches"];
    let [before, after] = ["before", "after"].map(|side| column(branches, side));
    assert_eq!(
        before,
        json!([{"taken": 20, "total": 100, "is_ranged": false}])
    );
    assert_eq!(
        after,
        json!([{"taken": 20, "total": 40, "is_ranged": false}])
    );
}

#[test]
fn each_side_costs_what_it_does_alone() {
    let project = versions([OLD, NEW], "-gline-tables-only");
    project.run("irheat bundle old -o old.irheat; irheat bundle new -o new.irheat");
    let hot = ["old", "new"].map(|side| project.json(&format!("irheat hot {side} --json")));
    for sides in ["old new", "old.irheat new.irheat", "old.irheat new/*"] {
        let diff = project.json(&format!("irheat diff {sides} --json"));
        assert_eq!(diff["functions"].as_array().unwrap().len(), 4);
        for name in ["judge", "main", "dropped", "added"] {
            for (side, alone) in ["before", "after"].into_iter().zip(&hot) {
                let cost = &row(&diff, name)[side]["self"];
                assert_eq!(*cost, row(alone, name)["self"], "{sides}: {name} {side}");
            }
        }
        let only = ["judge", "dropped", "added"].map(|name| row(&diff, name)["only"].as_str());
        assert_eq!(only, [None, Some("before"), Some("after")]);
    }
    let table = project.run("irheat diff old new --function dropped");
    assert!(
        table.ends_with("2      –  only before  dropped\n"),
        "{table}"
    );
}

#[test]
fn a_branch_pairs_with_itself_wherever_an_edit_has_put_it() {
    let on_one_line = [OLD, NEW].map(|source| source.replace('\n', " "));
    let indented = NEW.replace("\n  ", "\n\n\t\t\t\t");
    for (sources, flags) in [
        ([OLD, NEW], "-gline-tables-only"),
        ([OLD, &indented], "-g"),
        ([&*on_one_line[0], &on_one_line[1]], "-gline-tables-only"),
        ([OLD, NEW], "-gline-tables-only -gno-column-info"),
        ([OLD, NEW], "-g0"),
    ] {
        let diff = versions(sources, flags).json("irheat diff old new --json");
        assert_only_the_first_branch_moved(&diff);
    }
}

#[test]
fn an_inlined_branch_pairs_too() {
    let inlined = [OLD, NEW].map(|it| it.replace("noinline)) static", "always_inline)) static"));
    let project = versions([&inlined[0], &inlined[1]], "-gline-tables-only");
    let diff = project.json("irheat diff old new --json");
    let branch = &row(&diff, "main")["branches"][0];
    assert_eq!(
        branch["before"],
        json!({"taken": 20, "total": 100, "is_ranged": false})
    );
    assert_eq!(
        branch["after"],
        json!({"taken": 20, "total": 40, "is_ranged": false})
    );
}

#[test]
fn a_branch_whose_condition_was_edited_is_still_that_branch() {
    let edited = format!("\n\n{}", OLD.replace("n < 20", "n < 70"));
    let diff = versions([OLD, &edited], "-gline-tables-only").json("irheat diff old new --json");
    let branches = &row(&diff, "judge")["branches"];
    assert_eq!(column(branches, "place"), json!(["app.c:5"]));
    assert_eq!(column(branches, "moved"), json!([50]));
}

#[test]
fn local_functions_of_one_name_pair_by_their_files() {
    let file = |name: &str, calls: u32| {
        format!(
            "extern volatile int sink;
             __attribute__((noinline)) static void step(void) {{ sink = 1; }}
             void {name}(void) {{ for (volatile int i = 0; i < {calls}; i++) step(); }}"
        )
    };
    let main = "volatile int sink; void a(void), b(void); int main(void) { a(); b(); }";
    let project = Project::with(&[("main.c", main)]);
    for (tree, [a, b], order) in [("v1", [1, 20], "a b"), ("v2", [300, 4000], "b a")] {
        project.write(&format!("{tree}/a/util.c"), file("a", a));
        project.write(&format!("{tree}/b/util.c"), file("b", b));
        project.run(&format!(
            "mkdir out-{tree}; number=0
             for part in {order}; do
               number=$((number + 1))
               clang -O2 -fprofile-generate -mllvm -print-after=ctx-instr-gen \
                 -c {tree}/$part/util.c -o $part.o 2> out-{tree}/$number.ll
             done
             clang -O2 main.c -c; clang -fprofile-generate main.o a.o b.o -o app
             LLVM_PROFILE_FILE=out-{tree}/app.profraw ./app"
        ));
    }
    let diff = project.json("irheat diff out-v1 out-v2 --function step --json");
    let entries = ["before", "after"].map(|it| column(&column(&diff["functions"], it), "entries"));
    assert_eq!(entries, [json!([20, 1]), json!([4000, 300])]);
}

#[test]
fn rust_functions_pair_whatever_their_hashes() {
    let module = |hashes: [&str; 3], calls: [u32; 3]| {
        let (mut ir, mut profile) = (String::new(), ":ir\n".to_owned());
        let functions = [("5parse", "i8"), ("4swap", "i32"), ("4swap", "i64")];
        for (at, (name, of_type)) in functions.into_iter().enumerate() {
            let symbol = format!("_ZN3app{name}17h{}E", hashes[at].repeat(16));
            let (length, calls) = (symbol.len(), calls[at]);
            ir += &format!(
                "@__profn_{symbol} = private constant [{length} x i8] c\"{symbol}\"
define {of_type} @{symbol}() {{
  call void @llvm.instrprof.increment(ptr @__profn_{symbol}, i64 7, i32 1, i32 0)
  ret {of_type} 0
}}\n"
            );
            profile += &format!("{symbol}\n7\n1\n{calls}\n\n");
        }
        (ir, profile)
    };
    let (old, new) = (
        module(["1", "2", "3"], [1, 2, 3]),
        module(["a", "c", "b"], [100, 200, 300]),
    );
    let project = Project::with(&[
        ("old/app.ll", &old.0),
        ("old/app.proftext", &old.1),
        ("new/app.ll", &new.0),
        ("new/app.proftext", &new.1),
    ]);
    let diff = project.json("irheat diff old new --json");
    let entries = ["before", "after"].map(|it| column(&column(&diff["functions"], it), "entries"));
    assert_eq!(entries, [json!([3, 2, 1]), json!([300, 200, 100])]);
}

#[test]
fn a_context_is_followed_to_a_call_site_with_another_number() {
    let source = |first: &str, calls: u32| {
        format!(
            "volatile int sink;
             __attribute__((noinline)) void other(void) {{ sink = 0; }}
             __attribute__((noinline)) void leaf(int n) {{ sink = n; }}
             __attribute__((noinline)) void run(void) {{
               {first}
               leaf(1);
               for (volatile int i = 0; i < {calls}; i++) leaf(2);
             }}
             int main(void) {{ run(); }}"
        )
    };
    let project = Project::with(&[("v1.c", &source("", 5)), ("v2.c", &source("other();", 8))]);
    project.build_contextual("v1", "v1.c");
    project.build_contextual("v2", "v2.c");
    let diff = project.json(
        "irheat bundle v1.ll v1.json -o v1.irheat
         irheat diff v1.irheat v2.ll v2.json --context run/2:leaf --json",
    );
    let entries = ["before", "after"].map(|side| row(&diff, "leaf")[side]["entries"].as_u64());
    assert_eq!(entries, [Some(5), Some(8)]);
}

fn show(viewer: &mut Viewer, link: &Link) -> Subject {
    let update = viewer.show(link, &Search::default()).unwrap();
    update.subject.unwrap()
}

#[test]
fn the_page_and_its_links_colour_the_blocks_that_pair() {
    let project = versions([OLD, NEW], "-gline-tables-only");
    let [old, mut new] = ["old", "new"].map(|side| {
        let mut workspace = irheat::Workspace::new();
        for name in ["app.ll", "app.profraw"] {
            let bytes = std::fs::read(project.path(side).join(name)).unwrap();
            workspace.open(name, &bytes).unwrap();
        }
        workspace
    });
    new.files_mut().set_baseline(old.clone());
    let mut viewer = Viewer::from(new);
    let link = |name| Link::from(View::from_fragment(&format!("function={name}&baseline=1")));

    let judge = show(&mut viewer, &link("judge"));
    let nodes = judge.paint.as_ref().unwrap().nodes.iter();
    let texts = Vec::from_iter(nodes.map(|node| &*node.text));
    let same = "1 → 1";
    let expected = [
        "? → 1",
        "? → 0.05",
        same,
        "0.2 → 0.5",
        same,
        "0.25 → 0.25",
        same,
    ];
    assert_eq!(texts, expected);
    let added = show(&mut viewer, &link("added"));
    assert!(added.comparison.as_ref().unwrap().is_absent);

    for (name, sent) in [("judge", judge), ("added", added)] {
        let url = viewer.share(&link(name), &Sharing::default()).unwrap().url;
        let link = Link::parse(url.split_once('#').unwrap().1).unwrap();
        let received = show(&mut Viewer::default(), &link);
        assert_eq!(received.paint, sent.paint);
        assert_eq!(received.comparison, sent.comparison);
    }
}

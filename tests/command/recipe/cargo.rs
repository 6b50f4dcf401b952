//! `irheat cargo` on a workspace with a library and two programs.

use serde_json::Value;

use crate::support::Project;

const LIBRARY: &str = r#"
#[cfg(not(any(mine, doc)))]
compile_error!("the project's rustflags are lost");
/// ```
/// shapes::step(0);
/// ```
#[inline(never)]
pub fn step(n: u64) { std::hint::black_box(n); }
#[inline(never)]
pub fn show<T>(it: T) { std::hint::black_box(it); }
#[test]
fn seven_steps() { (0..7).for_each(step) }
"#;
const THREADS: &str = r"
fn main() {
    std::thread::scope(|scope| for _ in 0..4 { scope.spawn(|| (0..100_000).for_each(shapes::step)); });
    shapes::show(1u8);
    (0..3u64).for_each(shapes::show);
}";
const EXITS: &str = r#"
fn main() {
    println!("{:?}", Vec::from_iter(std::env::args().skip(1)));
    for n in 0.. { shapes::step(n); if std::hint::black_box(n) == 9 { std::process::exit(3) } }
}"#;

fn workspace() -> Project {
    let manifest =
        |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    Project::with(&[
        (
            "Cargo.toml",
            "[workspace]\nmembers = ['app', 'shapes']\nresolver = '2'",
        ),
        (
            ".cargo/config.toml",
            "build.rustflags = ['--cfg', 'mine', '-Awarnings']\n",
        ),
        ("shapes/Cargo.toml", &manifest("shapes")),
        ("shapes/src/lib.rs", LIBRARY),
        (
            "app/Cargo.toml",
            &(manifest("app") + "[dependencies]\nshapes.path = '../shapes'"),
        ),
        ("app/src/bin/with-threads.rs", THREADS),
        ("app/src/bin/exits.rs", EXITS),
    ])
}

impl Project {
    /// The functions of this name, from a folder that draws no warning.
    #[track_caller]
    fn ranked(&self, name: &str) -> Vec<Value> {
        let output = self.expect(
            "irheat check irheat-out > /dev/null; irheat hot irheat-out --json",
            0,
            "",
        );
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let rows = report["functions"].as_array().unwrap().iter();
        rows.filter(|it| it["short_name"].as_str().unwrap().split(['<', ' ']).next() == Some(name))
            .cloned()
            .collect()
    }

    #[track_caller]
    fn steps(&self) -> u64 {
        let steps = self.ranked("step");
        steps.iter().map(|it| it["entries"].as_u64().unwrap()).sum()
    }

    /// The crates that a command compiles.
    fn compiled(&self, script: &str) -> Vec<String> {
        let log = self.run(&format!("{script} 2>&1"));
        let names = log
            .lines()
            .filter_map(|it| it.trim().strip_prefix("Compiling ")?.split(' ').next());
        names.map(str::to_owned).collect()
    }
}

#[test]
fn the_runs_of_several_programs_add_up_exactly() {
    for profile in ["release", "dev"] {
        let project = workspace();
        project.run(&format!(
            "irheat cargo run --profile {profile} --bin with-threads"
        ));
        assert_eq!(project.steps(), 400_000);
        let script =
            format!("irheat cargo run --profile {profile} --bin exits -- -- --help --target x");
        let output = project.expect(&script, 3, "");
        assert_eq!(
            output.stdout,
            b"[\"--\", \"--help\", \"--target\", \"x\"]\n"
        );
        assert_eq!(project.steps(), 400_010);
        let instances = project.ranked("show");
        let entries = |name: &str| {
            let row = instances
                .iter()
                .find(|it| it["short_name"].as_str().unwrap().contains(name))
                .unwrap();
            (row["entries"].as_u64(), row["crate"].as_str())
        };
        assert_eq!(
            [entries("<u8>"), entries("<u64>")],
            [1, 3].map(|it| (Some(it), Some("shapes")))
        );
        assert!(!project.path("target/release").exists() && !project.path("target/debug").exists());
    }
}

#[test]
fn only_what_changed_is_rebuilt_and_old_counts_are_set_aside() {
    let (project, run) = (workspace(), "irheat cargo run --release --bin with-threads");
    assert_eq!(project.compiled(run), ["shapes", "app"]);
    assert_eq!((project.compiled(run).len(), project.steps()), (0, 800_000));
    project.run("rm -r irheat-out");
    assert_eq!((project.compiled(run).len(), project.steps()), (0, 400_000));

    project.write(
        "app/src/bin/with-threads.rs",
        THREADS.replace("100_000", "5"),
    );
    assert_eq!(project.compiled(run), ["app"]);
    assert_eq!(project.steps(), 20);
    project.expect("grep -rq 100_000 irheat-out/sources", 1, "");
    project.run("irheat cargo run --bin with-threads");
    assert_eq!(
        (
            project.steps(),
            project.run("ls irheat-out/shapes*.ll").lines().count()
        ),
        (20, 1)
    );
    assert_eq!((project.compiled(run).len(), project.steps()), (0, 20));

    project.write("shapes/src/lib.rs", "no Rust");
    project.expect(run, 101, "could not compile");
    assert_eq!(project.steps(), 20);
}

#[test]
fn tests_are_counted_apart_from_programs() {
    let project = workspace();
    project.run("irheat cargo run --bin with-threads; irheat cargo test --workspace");
    assert_eq!(project.steps(), 7);
    project.write(
        "shapes/benches/b.rs",
        "fn main() { (0..11).for_each(shapes::step) }",
    );
    project.run("printf '[[bench]]\\nname = \"b\"\\nharness = false\\n' >> shapes/Cargo.toml; irheat cargo bench -p shapes");
    assert_eq!(project.steps(), 11);
    project.expect(
        "find . -name '*.profraw' | grep -v -e ^./irheat-out/ -e ^./target/irheat/",
        1,
        "",
    );
}

#[test]
fn a_program_that_is_only_built_writes_its_profile_to_the_folder() {
    let project = workspace();
    project.run("irheat cargo --out other build --release");
    project.expect(
        "irheat cargo build --release",
        0,
        "release/with-threads writes its profile to",
    );
    project.run("target/irheat/*/release/with-threads");
    assert_eq!(project.steps(), 400_000);
    let messages = project.run("irheat cargo build --release --message-format json");
    assert!(messages.contains("build-finished"));
    assert_eq!(project.steps(), 400_000);
}

#[test]
fn a_projects_own_runner_and_flags_apply_in_a_folder_with_a_space() {
    let project = workspace();
    project.run(
        r#"mkdir 'a b'; mv app shapes Cargo.toml 'a b'; cd 'a b'
        echo "target.$(rustc -vV | sed -n 's/^host: //p').runner = 'sh $PWD/../runner'" | sed 's|/a b/..||' >> ../.cargo/config.toml
        echo 'touch ../was-run; exec "$@"' > ../runner
        export RUSTFLAGS='--cfg mine --remap-path-prefix=shapes=/elsewhere' IRHEAT_DIR=../irheat-out
        irheat cargo run --release --bin with-threads"#,
    );
    assert_eq!(
        (project.steps(), project.path("was-run").exists()),
        (400_000, true)
    );
    project.run("cmp irheat-out/sources/*/elsewhere/src/lib.rs 'a b/shapes/src/lib.rs'");
}

#[test]
fn what_cannot_be_counted_is_refused() {
    workspace().expect(
        "irheat cargo check",
        1,
        "expected run, test, bench or build",
    );
    Project::with(&[]).expect("irheat cargo run", 1, "could not find `Cargo.toml`");
}

#[test]
fn a_program_of_other_code_cannot_add_to_the_folder() {
    let (project, programs) = (workspace(), "target/irheat/*/release");
    project.run(&format!(
        "irheat cargo build --release; {programs}/with-threads"
    ));
    project.write(
        "app/src/bin/with-threads.rs",
        THREADS.replace("100_000", "5"),
    );
    project.write("app/src/bin/broken.rs", "no Rust");
    project.expect(
        "irheat cargo build --release --keep-going",
        101,
        "could not compile",
    );
    project.run(&format!("{programs}/with-threads"));
    assert_eq!(project.steps(), 20);

    project.write(
        "shapes/src/lib.rs",
        LIBRARY.replace("black_box(n)", "black_box(n + 1)"),
    );
    project.run("irheat cargo run --release --bin with-threads");
    project.expect(&format!("{programs}/exits"), 127, "");
    project.expect("irheat cargo run --release --bin exits", 3, "");
    assert_eq!(project.steps(), 30);
}

#[test]
fn the_folder_does_not_make_a_build_script_run_again() {
    let manifest = "[package]\nname = 'app'\nversion = '0.1.0'\nedition = '2021'";
    let project = Project::with(&[
        ("Cargo.toml", manifest),
        ("build.rs", "fn main() {}"),
        ("src/main.rs", "fn main() {\n    println!();\n}"),
    ]);
    assert_eq!(
        [(); 2].map(|()| project.compiled("irheat cargo run").len()),
        [1, 0]
    );
    assert!(
        project
            .run("irheat counts irheat-out --function main")
            .contains("main.rs:2")
    );
}

#[test]
fn programs_may_each_define_one_unmangled_name() {
    let project = workspace();
    let program = |body: &str, calls: u32| {
        format!(
            "#[no_mangle] #[inline(never)] fn hook(n: u64) {{ {body} }}\n#[inline(never)] fn work() {{ (0..{calls}).for_each(hook) }}\nfn main() {{ work() }}"
        )
    };
    project.write("app/src/bin/a.rs", program("shapes::step(n)", 2));
    project.write("app/src/bin/b.rs", program("shapes::step(n)", 3));
    project.write(
        "app/src/bin/c.rs",
        program("shapes::step(n); shapes::step(n * n)", 9),
    );
    project.run("irheat cargo build --release; cd target/irheat/*/release; ./a; ./b");
    assert_eq!(
        (
            project.ranked("hook")[0]["entries"].as_u64(),
            project.steps()
        ),
        (Some(5), 5)
    );
}

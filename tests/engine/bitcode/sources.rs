//! A source file is held to the checksum in its `DIFile`, in text and in bitcode.

use irheat::internals::share::{Link, View};
use irheat::internals::view::{Search, SourceView, Viewer};

use crate::support::Project;

const C: &str = "volatile int sink;\nint main(void) {\n  sink = 1; // é\n}\n";
const RUST: &str = "#[unsafe(no_mangle)]\npub fn main(n: u32) -> u32 {\n    n ^ 5 // é\n}\n";

/// The pane for `main`, which has an entry count and no profile.
fn pane(project: &Project, module: &str, sources: &[(&str, &[u8])]) -> SourceView {
    let mut workspace = irheat::Workspace::new();
    workspace.open(module, &project.bytes(module)).unwrap();
    for (name, bytes) in sources {
        workspace.open(name, bytes).unwrap();
    }
    let link = Link::from(View::from_fragment("function=main&pane=source"));
    let update = Viewer::from(workspace).show(&link, &Search::default());
    update.unwrap().subject.unwrap().source.unwrap()
}

/// Leaves `app.ll` and `app.bc`, in which `main` is entered 7 times.
fn compiled(name: &str, source: &[u8], command: &str) -> Project {
    let project = Project::with(&[]);
    project.write(name, source);
    project.run(&format!("{command} {name} -o app.ll"));
    let entered = r#"!prof !{!"function_entry_count", i64 7} !dbg"#;
    let ir = project.read("app.ll");
    let lines = ir.lines().map(|line| match line.starts_with("define") {
        true => line.replace("!dbg", entered) + "\n",
        false => format!("{line}\n"),
    });
    project.write("app.ll", String::from_iter(lines));
    project.run("llvm-as app.ll");
    project
}

const CLANG: &str = "clang -O1 -gline-tables-only -S -emit-llvm";

#[track_caller]
fn assert_is_counted(pane: &SourceView) {
    assert_eq!(pane.differing, None);
    let row = pane.rows.iter().find(|row| row.number == 3).unwrap();
    assert!(row.text.contains("//") && row.count == "7", "{row:?}");
}

#[test]
fn an_edited_file_is_said_to_differ_and_gets_no_counts() {
    let rustc =
        "RUSTC_BOOTSTRAP=1 rustc -O -g --crate-type=lib --emit=llvm-ir -Zsrc-hash-algorithm";
    for (hash, kind) in [("md5", "MD5"), ("sha1", "SHA1"), ("sha256", "SHA256")] {
        for (name, source, command) in [
            ("app.c", C, format!("{CLANG} -Xclang -gsrc-hash={hash}")),
            ("app.rs", RUST, format!("{rustc}={hash}")),
        ] {
            let project = compiled(name, source.as_bytes(), &command);
            assert!(project.read("app.ll").contains(&format!("CSK_{kind},")));
            for module in ["app.ll", "app.bc"] {
                assert_is_counted(&pane(&project, module, &[(name, source.as_bytes())]));
                let edited = format!("\n{source}");
                let pane = pane(&project, module, &[(name, edited.as_bytes())]);
                assert_eq!(pane.differing.as_deref(), Some(name), "{command} {module}");
                let mut rows = pane.rows.iter();
                assert!(rows.all(|row| row.count.is_empty() && row.blocks.is_empty()));
            }
        }
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_make_no_difference() {
    let windows = C.replace('\n', "\r\n");
    let copies = [
        C,
        &windows,
        &format!("\u{feff}{C}"),
        &format!("\u{feff}{windows}"),
    ];
    let utf16 = Vec::from_iter(copies[3].encode_utf16().flat_map(u16::to_le_bytes));
    for original in copies {
        let project = compiled("app.c", original.as_bytes(), CLANG);
        for copy in copies.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
            assert_is_counted(&pane(&project, "app.ll", &[("app.c", copy)]));
        }
    }
}

#[test]
fn of_several_files_the_one_that_fits_wins() {
    let project = compiled("src/app.c", C.as_bytes(), CLANG);
    let edited = format!("\n{C}");
    let sources = [("src/app.c", edited.as_bytes()), ("zz/app.c", C.as_bytes())];
    assert_is_counted(&pane(&project, "app.bc", &sources));
}

#[test]
fn without_a_checksum_a_file_is_said_to_be_unchecked() {
    for (flag, is_unchecked) in [("-gdwarf-4", true), ("-gdwarf-5", false)] {
        let project = compiled("app.c", C.as_bytes(), &format!("{CLANG} {flag}"));
        let pane = pane(&project, "app.ll", &[("app.c", C.as_bytes())]);
        assert_is_counted(&pane);
        assert_eq!(pane.is_unchecked, is_unchecked);
    }
}

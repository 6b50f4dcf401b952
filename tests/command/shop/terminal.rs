//! What the command does for a person: progress, completions, a PNG, and the way to its page.

use resvg::tiny_skia::Pixmap;

use super::{Folder, IR, PROFILE};
use crate::support::Project;

fn project() -> Project {
    Project::with(&[("shop.ll", IR), ("shop.yaml", PROFILE)])
}

/// The profile comes through a pipe, which is filled only once the progress has appeared.
#[cfg(target_os = "linux")]
#[test]
fn long_work_shows_progress_on_a_terminal_alone() {
    let project = project();
    project.run(
        "mkfifo slow.yaml; export TERM=xterm
         script -qfec 'stty cols 80 rows 24; irheat hot slow.yaml shop.ll' screen < /dev/null > /dev/null &
         timeout 60 sh -c 'until grep -qs Reading screen; do sleep 0.1; done' || true
         cat shop.yaml > slow.yaml; wait",
    );
    let screen = project.read("screen");
    let (progress, answer) = screen.rsplit_once("\x1b[2K").unwrap();
    assert!(
        progress.contains("Reading file 1 of 2: slow.yaml") && answer.contains("instructions"),
        "{screen}"
    );
    let piped = project.expect(
        "{ sleep 1; cat shop.yaml; } | irheat hot /dev/stdin shop.ll",
        0,
        "",
    );
    assert_eq!(piped.stderr, b"");
}

#[test]
fn bash_completes_commands() {
    let script = r#"irheat completions bash > it
        bash -c 'source it; COMP_WORDS=(irheat div) COMP_CWORD=1; _irheat irheat div irheat; echo "${COMPREPLY[@]}"'"#;
    assert_eq!(project().run(script), "diverge\n");
}

#[test]
fn a_png_has_the_graph_with_its_text() {
    let folder = Folder::new();
    let pictures = ["", " --context batch"].map(|context| {
        folder.text(&format!(
            "cfg shop.ll shop.yaml --function classify{context} -o graph.png"
        ));
        Pixmap::decode_png(&folder.read("graph.png")).unwrap()
    });
    assert!(pictures[0].width() > 1000 && pictures[0] != pictures[1]);
    // Only the title is in the top tenth.
    let top = &pictures[0].pixels()[..pictures[0].pixels().len() / 10];
    assert!(top.iter().any(|it| it.red() < 50) && top.iter().all(|it| it.is_opaque()));
}

#[test]
fn a_command_without_the_page_says_how_to_get_it() {
    for command in ["open shop.ll", "bundle shop.ll -o shop.html"] {
        project().expect(&format!("irheat {command}"), 1, "./x install");
    }
}

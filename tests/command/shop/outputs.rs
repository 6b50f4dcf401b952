//! No output takes the place of a file that must stay, and each holds what its name says.

#![cfg(unix)]

use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shop::{Folder, IR, PROFILE};

#[test]
fn an_input_is_spared_under_any_name() {
    let folder = Folder::new();
    folder.prepare("mkdir d; cp shop.* d; ln d/shop.ll hard.ll; ln -s d/shop.ll soft.ll");
    for command in [
        "annotate d -o d/shop.ll",
        "annotate d -o hard.ll",
        "annotate d/shop.ll -o hard.ll",
        "instrument hard.ll -o soft.ll",
        "forward-constants d -o soft.ll",
        "stacks d -o d/shop.yaml",
        "convert d --to yaml -o d/shop.yaml",
    ] {
        assert!(
            folder.error(command).contains("one of the inputs"),
            "{command}"
        );
        assert_eq!(folder.read("d/shop.ll"), IR.as_bytes());
        assert_eq!(folder.read("d/shop.yaml"), PROFILE.as_bytes());
    }
}

#[test]
fn a_file_that_a_folder_passes_over_may_be_written_again() {
    let folder = Folder::new();
    for _ in 0..2 {
        folder.text("cfg . --function 3 -o graph.svg");
        folder.text("stacks . -o all.folded");
        folder.text("bundle . -o all.irheat");
        folder.text("bundle . -o all.irheat.gz");
    }
}

#[test]
fn a_bundle_replaces_no_other_zip() {
    let folder = Folder::new();
    let manifest = r#"{"version": 1, "files": []}"#;
    for names in [&["notes.txt"][..], &["old/irheat.json", "notes.txt"]] {
        let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in names {
            zip.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
            zip.write_all(manifest.as_bytes()).unwrap();
        }
        let bytes = zip.finish().unwrap().into_inner();
        folder.write("mine.zip", &bytes);
        assert!(
            folder
                .error("bundle shop.ll -o mine.zip")
                .contains("not a bundle")
        );
        assert_eq!(folder.read("mine.zip"), bytes);
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    folder.prepare("echo old > out.ll; ln -s out.ll link.ll; $IRHEAT bundle shop.* -o b.irheat");
    let (bundle, names) = (folder.read("b.irheat"), folder.shell("ls -A").stdout);
    for command in [
        "annotate shop.* -o out.ll",
        "annotate shop.* -o link.ll",
        "annotate shop.* -o new.ll",
        "bundle b.irheat -o b.irheat",
    ] {
        let output = folder.shell(&format!("trap '' XFSZ; ulimit -f 1; $IRHEAT {command}"));
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert_eq!(folder.read("out.ll"), b"old\n");
        assert_eq!(folder.read("b.irheat"), bundle);
        assert_eq!(folder.shell("ls -A").stdout, names);
    }
}

#[test]
fn links_permissions_devices_and_pipes_stay_what_they_are() {
    let folder = Folder::new();
    folder.prepare(
        "umask 022; write() { $IRHEAT flatten shop.yaml -o $1; }
         mkdir d; echo old > d/private; chmod 600 d/private; ln -s private d/link; ln -s new d/ahead
         write d/link; write d/ahead; write /dev/null; test -L d/link -a -L d/ahead -a -c /dev/null
         ls -l d/private | grep '^-rw-------'; ls -l d/new | grep '^-rw-r--r--'
         mkfifo pipe; cat pipe > piped & write pipe; wait; test -p pipe
         : > sent; ln sent same; write /dev/stdout > sent",
    );
    let expected = folder.text("flatten shop.yaml");
    for name in ["d/private", "d/new", "piped", "same"] {
        assert_eq!(folder.read(name), expected.as_bytes(), "{name}");
    }
}

#[test]
fn an_extension_of_another_format_is_refused() {
    let folder = Folder::new();
    for (command, offer) in [
        ("cfg shop.ll --function 3 -o out.PDF", "SVG (.svg) or PNG"),
        (
            "cfg shop.ll --function 3 --format dot -o out.svg",
            "DOT (.dot)",
        ),
        ("annotate shop.ll -o out.bc", "(.ll)"),
        ("annotate shop.ll -o out.ll.xz", "(.ll)"),
        ("stacks shop.ll shop.yaml -o out.svg.gz", "(.folded)"),
        (
            "convert shop.yaml --to ctxprofdata -o out.yaml",
            "(.ctxprofdata)",
        ),
        ("bundle shop.ll -o out.tar", "(.irheat)"),
    ] {
        assert!(folder.error(command).contains(offer), "{command}");
    }
    assert_eq!(folder.shell("ls -A").stdout, b"shop.ll\nshop.yaml\n");
}

#[test]
fn a_name_that_says_gzip_gets_it() {
    let folder = Folder::new();
    folder.prepare("$IRHEAT cfg shop.* --function 3 -o a.dot.gz; gzip -d a.dot.gz");
    assert!(folder.read("a.dot").starts_with(b"digraph"));
}

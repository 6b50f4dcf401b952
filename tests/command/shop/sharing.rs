//! Links, bundles and folded stacks.

use std::fs;
use std::io::{Cursor, Read, Write};

use flate2::write::GzEncoder;
use serde_json::{Value, json};
use zip::ZipArchive;

use crate::shop::{Folder, IR, PROFILE};

const LINK: &str = "link --function classify --base https://site.test/irheat/";
const FROZEN: &[u8] = include_bytes!("../../data/frozen/1/comparison.irheat");

fn unzip(bytes: Vec<u8>, path: &str) -> String {
    let (mut zip, mut text) = (ZipArchive::new(Cursor::new(bytes)).unwrap(), String::new());
    zip.by_name(path)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_link_is_one_line_that_does_not_depend_on_the_files_folder() {
    let folder = Folder::new();
    let link = folder.text(&format!(
        "{LINK} shop.ll shop.yaml --context serve --note Look"
    ));
    let start = "https://site.test/irheat/#v=1&function=0&context=1&note=Look&data=";
    assert!(
        link.starts_with(start) && link.ends_with("&end\n"),
        "{link}"
    );
    let whole_path = folder.0.path().join("shop.ll");
    let again = format!(
        "{LINK} {} shop.yaml --context serve --note Look",
        whole_path.display()
    );
    assert_eq!(folder.text(&again), link);
    assert!(
        folder
            .error(&format!("{LINK} shop.ll shop.yaml --context unused"))
            .contains("is not a root")
    );
}

#[test]
fn a_bundle_is_a_zip_of_the_files_as_they_were() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("run")).unwrap();
    folder.write("run/counts", PROFILE.replace('\n', "\r\n"));
    let whole_path = folder.0.path().join("run/counts");
    folder.text(&format!(
        "bundle shop.ll ./shop.ll {} --function batch -o b",
        whole_path.display()
    ));
    let manifest: Value = serde_json::from_str(&unzip(folder.read("b"), "irheat.json")).unwrap();
    let entry =
        |name: &str| json!({"name": name, "path": format!("files/{name}"), "baseline": false});
    let files = ["shop.ll", "counts"].map(entry);
    assert_eq!(
        manifest,
        json!({"version": 1, "link": "#v=1&function=batch&end", "files": files})
    );
    assert_eq!(
        unzip(folder.read("b"), "files/counts"),
        PROFILE.replace('\n', "\r\n")
    );

    folder.write("bad.yaml", "Contexts: [");
    assert!(
        folder
            .error("bundle shop.ll bad.yaml -o c")
            .contains("bad.yaml")
    );
    assert!(!folder.0.path().join("c").exists());
}

#[test]
fn every_command_takes_a_bundle_for_its_files() {
    let folder = Folder::new();
    folder.text("bundle shop.ll shop.yaml -o b.irheat");
    let commands = [
        "hot --json",
        "diverge --json",
        "counts --json",
        "contexts --function classify",
        "cfg --function classify",
        "annotate",
        "flatten",
        "convert --to yaml",
        "stacks",
        LINK,
    ];
    for command in commands {
        let from_bundle = folder
            .text(&format!("{command} b.irheat"))
            .replace("b.irheat/", "");
        assert_eq!(
            from_bundle,
            folder.text(&format!("{command} shop.ll shop.yaml")),
            "{command}"
        );
    }
}

#[test]
fn two_bundles_are_summed_or_compared_though_their_files_have_one_name() {
    let folder = Folder::new();
    folder.text("bundle shop.ll shop.yaml -o before");
    folder.write("shop.yaml", PROFILE.replace("[ 10, 9 ]", "[ 10, 0 ]"));
    folder.text("bundle shop.ll shop.yaml -o after");
    folder.text("bundle before after -o both");
    for files in ["before after", "both"] {
        assert_eq!(
            folder.counts(&format!("{files} --function classify")),
            json!([54, 27, 27, 54])
        );
    }
    folder.write("comparison", FROZEN);
    for files in ["before after", "before shop.yaml", "comparison"] {
        let branch = &folder.json(&format!("diff {files} --weighting observed"))["functions"][0]["branches"]
            [0];
        assert_eq!(
            [&branch["before"]["taken"], &branch["after"]["taken"]],
            [18, 9]
        );
    }
    assert!(
        folder
            .error("diff before")
            .contains("expected two profiles")
    );
}

#[test]
fn adding_a_file_to_a_bundle_keeps_its_steps() {
    let folder = Folder::new();
    folder.write("talk", FROZEN);
    folder.write("shop.c", "void serve(void);");
    folder.text("bundle talk shop.c --weighting llvm -o talk");
    assert!(unzip(folder.read("talk"), "irheat.json").contains("One%2Btarget"));
    assert!(unzip(folder.read("talk"), "irheat.json").contains("weighting=llvm&group=1&block=2"));
    assert_eq!(
        unzip(folder.read("talk"), "files/shop.c"),
        "void serve(void);"
    );
}

#[test]
fn gzip_is_read_and_damage_is_named() {
    let folder = Folder::new();
    let packed = gzip(IR.as_bytes());
    folder.write("shop.ll.gz", &packed);
    assert_eq!(
        folder.counts("shop.ll.gz shop.yaml --function classify"),
        json!([27, 18, 9, 27])
    );
    folder.write("cut.gz", &packed[..packed.len() - 9]);
    assert!(
        folder
            .error("hot cut.gz")
            .contains("cut.gz: this gzip file is cut short")
    );
    folder.write("cut.irheat", &FROZEN[..900]);
    assert!(
        folder
            .error("hot cut.irheat")
            .contains("cut.irheat: this bundle is cut short")
    );
}

#[test]
fn a_bundle_or_a_source_may_be_gzipped() {
    let folder = Folder::new();
    folder.write("b.gz", gzip(FROZEN));
    folder.write("shop.c.gz", gzip(b"void serve(void);"));
    assert_eq!(
        folder.counts("b.gz shop.c.gz --function classify --weighting observed"),
        json!([27, 9, 18, 27])
    );
}

#[cfg(unix)]
#[test]
fn a_bundle_takes_a_link_by_its_own_name_and_reads_a_pipe_once() {
    let folder = Folder::new();
    folder.write("stored", "void serve(void);");
    std::os::unix::fs::symlink("stored", folder.0.path().join("shop.c")).unwrap();
    let script = "cat shop.yaml | \"$0\" bundle shop.ll shop.c /dev/stdin -o b";
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_irheat")])
        .current_dir(folder.0.path());
    assert!(shell.status().unwrap().success());
    assert_eq!(unzip(folder.read("b"), "files/shop.c"), "void serve(void);");
    assert_eq!(
        folder.counts("b --function classify"),
        json!([27, 18, 9, 27])
    );
}

#[test]
fn slips_are_caught() {
    let folder = Folder::new();
    assert!(
        folder
            .error("bundle -o shop.ll shop.yaml")
            .contains("shop.ll: not overwritten")
    );
    assert!(
        folder
            .error("stacks shop.ll shop.yaml -o ./shop.yaml")
            .contains("one of the inputs")
    );
    assert_eq!(
        [folder.read("shop.ll"), folder.read("shop.yaml")],
        [IR.as_bytes(), PROFILE.as_bytes()]
    );
    folder.text("bundle shop.ll shop.yaml -o b");
    assert!(
        folder
            .warnings("hot b shop.yaml")
            .contains("shop.yaml holds the same counts as b/shop.yaml")
    );
    assert!(
        folder
            .warnings(&format!("{LINK} shop.ll"))
            .contains("no heat map: none of the files is a profile")
    );
    assert_eq!(
        folder.run("link b --function batch --base=").status.code(),
        Some(2)
    );
}

#[test]
fn stacks_give_each_path_its_own_cost() {
    let folder = Folder::new();
    // `classify` runs 3 instructions if the price is cheap, and else 4.
    let expected = "[outside any context];classify 7\nbatch 10\nbatch;classify 20\nserve 30\nserve;classify 63\n";
    assert_eq!(folder.text("stacks shop.ll shop.yaml"), expected);

    folder.write("shop.ll", IR.replace("@serve", "@\"a;b\""));
    assert!(
        folder
            .text("stacks shop.ll shop.yaml")
            .contains("\na,b;classify 63\n")
    );

    let (start, end) = (
        IR.find("define void @batch").unwrap(),
        IR.find("define i32").unwrap(),
    );
    folder.write("shop.ll", IR.replace(&IR[start..end], ""));
    assert!(
        folder
            .text("stacks shop.ll shop.yaml")
            .contains("2 [cost partly unknown] 0\n2 [cost partly unknown];classify 20\n")
    );
}

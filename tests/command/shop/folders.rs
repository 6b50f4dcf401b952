//! Folders as people have them: among other files, compressed, and packed into archives.

use serde_json::json;

use crate::shop::Folder;

const ONE_RUN: [u64; 4] = [27, 18, 9, 27];

/// With the shop in `d`.
fn folder(script: &str) -> Folder {
    let folder = Folder::new();
    folder.prepare(&format!("mkdir d; mv shop.ll shop.yaml d; {script}"));
    folder
}

#[test]
fn unrelated_files_are_passed_over_in_silence() {
    let folder = folder(
        "cd d; echo '{}' > settings.json; echo '[]' > compile_commands.json
         printf 'You may\ndefine rules (see @docs), and\ndeclare them (to @us).\n' > README.md
         seq 9000 | gzip | head -c 400 > half.csv.gz; seq 9000 | xz | head -c 400 > half.csv.xz
         printf '\\377\\1' > core.bin; truncate -s 3G core.bin
         seq 90000 | gzip | tail -c +99 > noise.bin; truncate -s 3G noise.bin
         printf 'version https://git-lfs.github.com/spec/v1\n' > logo.png",
    );
    let output = folder.shell("ulimit -v 2000000; $IRHEAT hot d");
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    assert_eq!(folder.counts("d --function 3"), json!(ONE_RUN));
}

#[test]
fn an_input_that_cannot_be_read_is_named_with_its_cause() {
    for (script, cause) in [
        (
            "printf 'version https://git-lfs.github.com/spec/v1\n' > d/a.profdata",
            "git lfs pull",
        ),
        (
            "gzip -c d/shop.ll | head -c 300 > d/a.ll.gz",
            "gzip file is cut short",
        ),
        ("xz -c d/shop.ll | head -c 300 > d/a.ll.xz", "xz file is"),
        (
            "zstd -c d/shop.ll | head -c 300 > d/a.ll.zst",
            "zstd file is",
        ),
        ("printf 'BZh91AY' > d/a.profraw.bz2", "unpack this file"),
        ("tar czf a.tgz d; mv a.tgz d", "open it by itself"),
    ] {
        let folder = folder(script);
        let warnings = folder.warnings("hot d");
        assert!(
            warnings.contains("d/a.") && warnings.contains(cause),
            "{script}: {warnings}"
        );
        assert_eq!(folder.counts("d --function 3"), json!(ONE_RUN));
    }
}

#[test]
fn xz_and_zstd_are_read_also_in_several_parts() {
    for tool in ["xz", "zstd"] {
        let folder = folder(&format!(
            "{tool} -c d/shop.yaml > d/run; rm d/shop.yaml
             (head -n 20 d/shop.ll | {tool}; tail -n +21 d/shop.ll | {tool}) > d/module; rm d/shop.ll"
        ));
        assert_eq!(folder.counts("d --function 3"), json!(ONE_RUN), "{tool}");
    }
}

#[test]
fn an_archive_is_read_as_its_folder() {
    let folder = folder(
        "echo '{}' > d/settings.json; mkdir d/.earlier; sed 's/10, 9/11, 9/' d/shop.yaml > d/.earlier/old
         gzip -c d/shop.yaml > d/again.yaml.gz
         tar cf a.tar d; tar czf a.tar.gz ./d; xz -k a.tar; zstd -q a.tar; zip -qr a.zip d",
    );
    for archive in ["a.tar", "a.tar.gz", "a.tar.xz", "a.tar.zst", "a.zip"] {
        assert_eq!(
            folder.counts(&format!("{archive} --function 3")),
            json!(ONE_RUN),
            "{archive}"
        );
        folder.text(&format!("bundle {archive} -o b"));
        assert_eq!(folder.counts("b --function 3"), json!(ONE_RUN), "{archive}");

        let mut workspace = irheat::Workspace::new();
        for _ in 0..2 {
            workspace.open(archive, &folder.read(archive)).unwrap();
        }
        assert_eq!(
            workspace.hot(&irheat::Query::new()).unwrap()[0].entries,
            Some(27)
        );
    }
}

#[test]
fn an_archive_that_is_cut_off_anywhere_is_refused() {
    let folder = folder("tar cf a.tar d/shop.ll d/shop.yaml; gzip -k a.tar; zip -qr a.zip d");
    for archive in ["a.tar", "a.tar.gz", "a.zip"] {
        let bytes = folder.read(archive);
        let end = bytes.iter().rposition(|&it| it != 0).unwrap();
        for length in (256..end).step_by(256) {
            folder.write("cut", &bytes[..length]);
            assert!(
                folder.error("hot cut").contains("cut: "),
                "{archive} at {length}"
            );
        }
    }
}

#[test]
fn a_module_goes_by_its_source_or_its_crate() {
    let folder = Folder::new();
    let dump = |number: u32| format!("{number}-5e01-module-PGOInstrumentationGen-after.ll");
    for (number, source) in [(1, "src/util.c"), (2, "regex.9a41c0de-cgu.0")] {
        let helper = "define internal void @helper() {\n  ret void\n}\n";
        folder.write(
            &dump(number),
            format!("source_filename = \"{source}\"\n{helper}"),
        );
    }
    let files = format!("{} {}", dump(1), dump(2));
    let table = folder.text(&format!("counts {files}"));
    assert!(table.contains("helper (util.c) in src/util.c"), "{table}");
    assert!(
        table.contains("helper (regex) in regex") && !table.contains("PGO"),
        "{table}"
    );

    // The first release named a local function by its IR's file, and stored views may do so.
    let script = format!("$IRHEAT counts {files} --function 'helper ({})'", dump(2));
    assert!(folder.shell(&script).stdout.starts_with(b"helper (regex)"));
}

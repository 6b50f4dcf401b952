//! Profiles as editors, shells and archivers leave them.

use std::io::Read;

use flate2::read::GzEncoder;

use super::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = GzEncoder::new(bytes, Default::default());
    encoder.read_to_end(&mut packed).unwrap();
    packed
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf_16 = |encode: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(encode).collect();
    let little_endian: Vec<u8> = utf_16(u16::to_le_bytes);
    vec![
        gzip(&little_endian),
        little_endian,
        utf_16(u16::to_be_bytes),
        text.replace('\n', " \t\n").into(),
        format!("\n# From the nightly run\n{}\n", text.trim_end()).into(),
        windows.into(),
    ]
}

/// All that a workspace holds once it has opened the file.
fn opened(name: &str, bytes: &[u8]) -> String {
    let mut workspace = Workspace::new();
    workspace.open(name, bytes).unwrap();
    // Only a raw profile can tell that none of its records repeats another.
    let mut held = format!("{workspace:?}").replace("repeats: Some({})", "repeats: None");
    // The format is kept only to tell a run from its restatements.
    while let Some(start) = held.find("format: Format {") {
        held.replace_range(start..=start + held[start..].find('}').unwrap(), "");
    }
    held
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    for name in ["raw/v10.proftext", "contextual/llvm20.yaml", "calls.json"] {
        let clean = String::from_utf8(fixture(name)).unwrap();
        for form in saved_forms(&clean) {
            assert_eq!(opened("a", &form), opened("a", clean.as_bytes()), "{name}");
        }
    }
}

#[test]
fn neither_gzip_nor_the_extension_matters() {
    let text = fixture("raw/v10.proftext");
    for name in ["a", "a.profdata", "a.ll", "a.yaml", "a.c", "a.gz"] {
        for format in [
            "raw/v10.proftext",
            "raw/v10.profraw",
            "indexed/v13.profdata",
        ] {
            assert_eq!(opened(name, &fixture(format)), opened(name, &text));
            assert_eq!(opened(name, &gzip(&fixture(format))), opened(name, &text));
        }
    }
}

#[test]
fn a_fault_in_text_is_placed_by_line() {
    let message = "a: line 6: expected a count from 0 to 2^64 - 1, found `1.5`";
    for form in &saved_forms(":ir\nf\n1\n2\n3\n1.5\n")[..4] {
        assert_refused("a", form, &[message]);
    }
}

#[test]
fn other_text_is_not_taken_for_a_profile() {
    for text in [
        "12:30:45\n",
        "1\n2\n3\n",
        "a.c:3:5: warning\n",
        ":root {}\n",
        "---\na: 1\n",
    ] {
        let found = format!("found `{}`", text.lines().next().unwrap());
        assert_refused(
            "a",
            text.as_bytes(),
            &["expected LLVM IR", ".profdata", &found],
        );
    }
}

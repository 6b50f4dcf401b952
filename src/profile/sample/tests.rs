use std::sync::Arc;

use super::*;
use crate::guid::Guid;

const NESTED: &str = "main:160:1\n 1: 10\n 2.1: 30 g:20 std::h<a, b>:10\n 2.1: f:120\n  1: 40\n  3: 80\nf:9:3\n 1: 3\n 2: 6\n";

fn read(text: &str) -> SampleProfile {
    SampleProfile::read(Arc::new(text.into())).unwrap()
}

fn written(profile: &SampleProfile, tree: &SampleTree, has_contexts: bool) -> String {
    let mut text = Vec::new();
    write_text(profile, tree, has_contexts, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn guid(name: &str) -> Guid {
    Guid::of(name.as_bytes())
}

#[test]
fn text_is_written_as_it_was_read() {
    let contexts = "[main:2.1 @ f]:7:3\n 1: 7\n !CFGChecksum: 5\n !Attributes: 2\n[main]:1:0\n 1: 1\n !CFGChecksum: 6\n";
    for text in [NESTED, contexts] {
        let profile = read(text);
        assert_eq!(
            written(&profile, &profile.whole(), profile.traits.has_contexts),
            text
        );
    }
}

#[test]
fn line_ends_marks_and_comments_change_nothing() {
    let saved = format!(
        "\u{feff}# a comment\r\n\r\n{}",
        NESTED.replace('\n', " \r\n")
    );
    assert!(is_text(saved.as_bytes()));
    assert_eq!(read(&saved), read(NESTED));
    assert_ne!(read(&NESTED.replace("3: 80", "4: 80")), read(NESTED));
}

#[test]
fn a_compilers_message_is_no_profile() {
    assert!(!is_text(b"main.c:12:5\nmain.c:14:5\n  int x;\n"));
}

#[test]
fn flattening_makes_an_inlined_call_a_line_with_a_target() {
    let profile = read(NESTED);
    let flat =
        "f:129:43\n 1: 43\n 2: 6\n 3: 80\nmain:80:10\n 1: 10\n 2.1: 70 f:40 g:20 std::h<a, b>:10\n";
    assert_eq!(
        written(&profile, &profile.flatten(&|_| true, false), false),
        flat
    );
}

#[test]
fn a_selection_has_only_the_entries_of_other_functions() {
    let profile = read(NESTED);
    let tree = profile.select(&|it| it == guid("main"));
    let nodes = tree
        .nodes
        .iter()
        .map(|(call, it)| (call.2, it.head_estimate, it.lines.len()));
    assert_eq!(
        Vec::from_iter(nodes),
        [(guid("main"), 1, 2), (guid("f"), 40, 0)]
    );
}

#[test]
fn a_copy_that_is_in_its_functions_own_record_too_counts_once() {
    let profile = read("main:5:0\n 2: f:5\n  1: 5\n  !Attributes: 4\nf:8:8\n 1: 8\n");
    let tree = profile.select(&|_| true);
    assert_eq!(tree.root(guid("f")).unwrap().lines[&Location::new(1, 0)], 3);
    assert!(profile.samples_by_function().contains(&(guid("f"), 8)));
}

#[test]
fn flow_sensitive_discriminators_are_summed_by_their_base() {
    let tree = read("f:7:0\n 1.3: 3\n 1.11267: 4\n").select(&|_| true);
    assert_eq!(
        Vec::from_iter(&tree.nodes[0].1.lines),
        [(&Location::new(1, 3), &7)]
    );
}

#[test]
fn a_fault_has_its_place_and_its_cause() {
    for (rest, cause) in [
        (" 70000: 1\n", "up to 65535"),
        (" 1: 2 f\n", "TARGET:CALLS"),
        (" !Checksum: 1\n", "!CFGChecksum"),
        ("g:1\n", "NAME:SAMPLES"),
        ("[f:1 @ g]:1:1\n", "in every heading"),
    ] {
        let start = "f:1:1\n 1: 1\n";
        let fault = SampleProfile::read(Arc::new([start, rest].concat().into())).unwrap_err();
        assert!(
            fault.offset == start.len() && fault.message.contains(cause),
            "{fault:?}"
        );
    }
}

#[test]
fn suffixes_go_by_the_policy() {
    use SuffixPolicy::{All, Selected};
    assert_eq!(canonical_name("f.cold.1", All, true), "f");
    assert_eq!(canonical_name("f.cold.1", Selected, true), "f.cold.1");
    assert_eq!(
        canonical_name("f.__uniq.1.part.2.llvm.3", Selected, true),
        "f.__uniq.1"
    );
    assert_eq!(canonical_name("f.__uniq.1.llvm.3", Selected, false), "f");
}

#[test]
fn a_site_is_spelt_as_its_location() {
    for text in ["7", "7.3", "65535.4095", "100000"] {
        assert_eq!(
            Location::spell_site(Location::parse_site(text).unwrap()),
            text
        );
    }
}

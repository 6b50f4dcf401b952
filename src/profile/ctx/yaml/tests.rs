use super::*;
use crate::guid::Guid;
use crate::profile::Weighting;

const BLOCK_STYLE: &str = "\
Contexts:
  - Guid: 1
    TotalRootEntryCount: 3
    Counters: [2, 8]
    Callsites:
      - []
      - - Guid: 5
          Counters: [16]
";

#[test]
fn reads_every_spelling_of_one_profile() {
    let json = r#"{"Contexts":[{"Callsites":[[],[{"Counters":[16],"Guid":5}]],
        "Counters":[2,8],"Guid":1,"TotalRootEntryCount":3}],"FlatProfiles":null}"#;
    let flow_style = "Contexts: [{Guid: '1', TotalRootEntryCount: 0b11, Counters: [2, 010,],
        Callsites: [~, [{Guid: 0o5, Counters: [0x10]}], []]}]";
    let list_on_the_line_of_its_key = "
Contexts:
  - Guid: 1
    Callsites: - []
               -
                - Guid: 5
                  Counters: [16]
    TotalRootEntryCount: 3
    Counters: [2, 8]";
    let lists_under_their_keys = "
FlatProfiles:
Contexts:
- Guid:
    1
  TotalRootEntryCount: 3
  Counters:
  - 2
  - 8
  Callsites:
  - []
  - - {Guid: 5, Counters: [16]}";
    let expected = read_text(BLOCK_STYLE).unwrap();
    for text in [
        json,
        flow_style,
        list_on_the_line_of_its_key,
        lists_under_their_keys,
        &BLOCK_STYLE.replace('\n', "\r\n"),
        &BLOCK_STYLE.replace('\n', " # é: [\n\n#\n"),
        &format!("\u{feff}%YAML 1.2\n---\n{BLOCK_STYLE}...\n"),
        &format!("{BLOCK_STYLE}    "),
    ] {
        assert!(is_text(text), "{text}");
        assert_eq!(read_text(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn reads_the_bare_list_of_llvm_20() {
    for text in [
        "\n- Guid: 1\n  Counters: [ 4, 2 ]\n",
        r#"[{"Counters": [4, 2], "Guid": 1}]"#,
    ] {
        assert!(is_text(text));
        let profile = read_text(text).unwrap();
        assert!(!profile.roots()[0].total_is_recorded);
        assert_eq!(profile.flatten(Weighting::Llvm)[&Guid(1)], [4, 2]);
    }
}

#[test]
fn leaves_out_what_was_never_entered() {
    let with_idle = "Contexts:
      - {Guid: 7, TotalRootEntryCount: 0, Counters: [1]}
      - {Guid: 8, TotalRootEntryCount: 1, Counters: [0, 1]}
      - Guid: 1
        TotalRootEntryCount: 3
        Callsites:
          - [{Guid: 9, Counters: [0], Callsites: [[{Guid: 2, Counters: [4]}]]}]
          - [{Guid: 5, Counters: [16]}, {Guid: 6, Counters: [0]}]
        Counters: [2, 8]";
    assert_eq!(read_text(with_idle), read_text(BLOCK_STYLE));
}

#[test]
fn takes_no_other_text_for_a_profile() {
    for text in [
        "",
        "# only a comment\n",
        "; ModuleID = 'a.c'\nsource_filename = \"a.c\"",
        "define void @Contexts() {\n}",
        "#include <stdio.h>\nint main() {}",
        "[[nodiscard]] int f();",
        "Contexts::Contexts() {}",
        "# IR level Instrumentation Flag\n:ir\nmain\n",
        r#"{"version": 1, "Contexts": []}"#,
        "- name: build",
    ] {
        assert!(!is_text(text), "{text}");
    }
}

#[test]
fn points_at_each_fault() {
    // `^` marks the offset. Each case continues a root.
    let root = "Contexts:\n- Guid: 1\n  TotalRootEntryCount: 1\n";
    let cases = [
        ("  Counters: [^-1]", "to 2^64 - 1, found `-1`"),
        ("  Counters: [^1.5]", "found `1.5`"),
        ("  Counters: [^0x+1]", "found `0x+1`"),
        ("  Counters: [^18446744073709551616]", "a whole number"),
        ("  Counters: [1 ^2]", "expected `,` or `]`, found `2`"),
        ("  Counters: [1, 2^", "but the file is cut off"),
        ("  Counters: [\"1^", "a closing quote, but"),
        ("  Counters: ^[]", "at least one counter"),
        ("  Counters: ^7", "expected a list, found `7`"),
        ("  Counters: ^*alias", "expected a list, found `*alias`"),
        ("  Counters ^[1]", "expected `:`, found `[`"),
        ("  Counters: [1] ^Guid: 2", "the end of the line"),
        ("  ^Zähler: [1]", "or `Callsites`, found `Zähler`"),
        ("  ^Guid: 2", "only one `Guid`"),
        ("   ^Counters: [1]", "an indentation of 2, found 3"),
        ("\t\t^Counters: [1]", "found a tab"),
        ("  Callsites:\n^", "a list, but the file is cut off"),
        ("  Callsites:\n  - ^Guid: 2", "a list, found `Guid`"),
        ("  Callsites: [[^[]]]", "a mapping, found `[`"),
        ("  Callsites: [[^{Guid: 2}]]", "`Counters` in this entry"),
        ("  Callsites: [[^{Counters: [1]}]]", "`Guid` in this entry"),
        ("  Callsites: [[{^Unhandled: []}]]", "found `Unhandled`"),
        ("  Unhandled:\n  - Guid:\n    ^Counters: [1]", "a number"),
        ("  Counters: [1]\n^---\n{}", "the end of the profile"),
        (
            "  Counters: [1]\n- ^{Guid: 2, Counters: [1]}",
            "`TotalRootEntryCount` in this entry",
        ),
        (
            "  Counters: [1]\n- ^{Guid: 1, TotalRootEntryCount: 1, Counters: [1]}",
            "among the roots, found 1 twice",
        ),
        (
            "  Counters: [1]\n  Callsites: [[{Guid: 2, Counters: [1]}, ^{Guid: 2, Counters: [1]}]]",
            "a call site, found 2 twice",
        ),
        (
            "  Unhandled: [{Guid: 2, Counters: [1]}, ^{Guid: 2, Counters: [1]}]",
            "a list, found 2 twice",
        ),
    ];
    for (rest, expected) in cases {
        let marked = format!("{root}{rest}");
        let error = read_text(&marked.replace('^', "")).unwrap_err();
        assert!(error.message.contains(expected), "{rest}: {error}");
        assert_eq!(Some(error.offset), marked.find('^'), "{rest}: {error}");
    }
}

#[test]
fn a_number_that_ends_the_text_may_be_cut_off() {
    for text in [
        "- Guid: 1\n  Counters:\n  - 12",
        "Contexts:\n- Guid: 1\n  Counters: [3]\n  TotalRootEntryCount: 12",
    ] {
        let message = read_text(text).unwrap_err().message;
        assert!(message.contains("may be cut off"), "{message}");
        assert!(read_text(&format!("{text}\n")).is_ok());
    }
}

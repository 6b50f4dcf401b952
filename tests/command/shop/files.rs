//! Files as people save them, and files that are broken.

use serde_json::json;

use crate::shop::{Folder, IR, PROFILE, column};

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let savings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        utf16,
    ];
    let folder = Folder::new();
    let expected = folder.text("annotate shop.ll shop.yaml");
    for save in savings {
        folder.write("a.txt", save(IR));
        folder.write("b", save(PROFILE));
        assert_eq!(folder.text("annotate b a.txt"), expected);
    }
}

#[test]
fn a_compilers_messages_around_the_ir_are_passed_over() {
    let folder = Folder::new();
    let log = format!(
        "shop.c:3:1: warning: unused [-Wunused]\n; *** IR Dump After X on [module] ***\n{IR}1 warning generated.\n"
    );
    folder.write("log", log);
    assert_eq!(
        folder.counts("log shop.yaml --function 3"),
        json!([27, 18, 9, 27])
    );
}

#[test]
fn profiles_are_summed_but_a_file_named_twice_counts_once() {
    let folder = Folder::new();
    folder.write("again.yaml", PROFILE);
    assert_eq!(
        folder.counts("shop.ll shop.yaml again.yaml --function 3")[0],
        54
    );
    assert_eq!(
        folder.counts("shop.ll shop.yaml ./shop.yaml shop.ll --function 3")[0],
        27
    );
}

#[test]
fn local_functions_stay_apart_and_an_inline_function_is_one() {
    let function = |linkage: &str, name: &str, guid: u8| {
        format!(
            "define {linkage} void @{name}() !guid !{{i64 {guid}}} {{
              call void @llvm.instrprof.increment(ptr @{name}, i64 0, i32 1, i32 0)
              ret void
            }}\n"
        )
    };
    let folder = Folder::new();
    for (file, guid) in [("a.ll", 1), ("b.ll", 2)] {
        let local = function("internal", "helper", guid);
        folder.write(file, local + &function("linkonce_odr", "shared", 3));
    }
    let records = "{Guid: 1, Counters: [5]}, {Guid: 2, Counters: [7]}, {Guid: 3, Counters: [9]}";
    folder.write("flat", format!("FlatProfiles: [{records}]"));
    let rows = &folder.json("hot a.ll b.ll flat")["functions"];
    let names = json!(["shared", "helper (b.ll)", "helper (a.ll)"]);
    assert_eq!(column(rows, "short_name"), names);
    assert_eq!(column(rows, "entries"), json!([9, 7, 5]));
}

#[test]
fn a_bad_file_is_named_with_the_place_and_what_was_expected() {
    let folder = Folder::new();
    folder.text("convert shop.yaml --to ctxprofdata -o whole");
    let whole = folder.read("whole");
    folder.write("cut.bin", &whole[..whole.len() - 8]);
    folder.write("cut.ll", IR.split("done:").next().unwrap());
    folder.write("bad.yaml", PROFILE.replace("[ 10, 9 ]", "[ 10, nine ]"));
    folder.write("label.ll", IR.replace("label %cheap", "label %nowhere"));
    folder.write("notes", "Dear diary");
    for (files, place) in [
        ("shop.ll cut.bin", "cut.bin: byte "),
        ("cut.ll shop.yaml", "cut.ll: line "),
        ("shop.ll bad.yaml", "bad.yaml: line 7: "),
        ("label.ll shop.yaml", "label.ll: line 30: "),
        ("shop.ll notes", "notes: "),
    ] {
        let error = folder.error(&format!("hot {files}"));
        assert!(
            error.contains(place) && error.contains("expected"),
            "{error}"
        );
    }
}

#[test]
fn a_missing_half_is_named() {
    let folder = Folder::new();
    assert!(
        folder
            .error("hot shop.ll")
            .contains("none of the files is a profile")
    );
    assert!(
        folder
            .error("hot shop.yaml")
            .contains("none of the files is LLVM IR")
    );
    assert!(folder.error("hot absent.ll").contains("absent.ll: "));
}

#[test]
fn a_module_that_cannot_be_read_leaves_the_rest_of_its_folder() {
    let folder = Folder::new();
    folder.write(
        "torn.ll",
        "; ModuleID = 'b.c'\n@a = global i8 0\n<<<< ours\n@b = global i8 0\n",
    );
    folder.write("cut.bc", b"BC\xC0\xDE\x35\x14");
    assert_eq!(folder.counts(". --function 3"), json!([27, 18, 9, 27]));
    let warnings = folder.warnings("hot .");
    assert!(warnings.contains("torn.ll: line 3: ") && warnings.contains("cut.bc: byte "));
    assert!(!warnings.contains("parallel"), "{warnings}");
}

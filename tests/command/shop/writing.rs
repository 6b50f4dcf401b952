//! The commands that write files.

use crate::shop::{Folder, IR, PROFILE};

/// The operands of the `!prof` node on the line that holds `marker`.
fn profile_at<'a>(ir: &'a str, marker: &str) -> &'a str {
    let line = ir.lines().find(|line| line.contains(marker)).unwrap();
    let [_, attachment] = line.split("!prof ").collect::<Vec<_>>()[..] else {
        panic!("expected one !prof in {line}");
    };
    let definition = format!("{} = ", attachment.split([' ', ',']).next().unwrap());
    ir.lines()
        .find_map(|line| line.strip_prefix(&definition))
        .unwrap()
}

#[test]
fn annotation_has_llvms_weights() {
    let ir = Folder::sampled().text("annotate shop.ll shop.yaml");
    assert_eq!(
        profile_at(&ir, "br i1"),
        r#"!{!"branch_weights", i32 341, i32 86}"#
    );
    assert_eq!(
        profile_at(&ir, "invoke"),
        r#"!{!"branch_weights", i32 25, i32 0}"#
    );
    assert_eq!(
        profile_at(&ir, "@unused"),
        r#"!{!"function_entry_count", i64 0}"#
    );
    assert!(!ir.contains("instrprof"));
}

#[test]
fn without_a_profile_only_the_instrumentation_goes() {
    let expected: Vec<&str> = IR
        .lines()
        .filter(|line| !line.contains("instrprof"))
        .collect();
    let stripped = Folder::new().text("annotate shop.ll");
    assert_eq!(stripped.trim_end().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_profile_flattens_alike_in_each_format() {
    let folder = Folder::new();
    folder.text("convert shop.yaml --to ctxprofdata -o binary");
    folder.text("convert binary --to yaml -o text");
    for file in ["shop.yaml", "binary", "text"] {
        assert_eq!(
            folder.text(&format!("flatten {file}")),
            "1 : 10 \n2 : 5 0 \n3 : 27 18 \n"
        );
    }
}

#[test]
fn a_label_stays_text_in_each_picture() {
    let folder = Folder::new();
    let picture = |format| {
        folder.text(&format!(
            "cfg shop.ll shop.yaml --function 3 --format {format}"
        ))
    };
    // An SVG has no labels, but a block's words name what it tests.
    let marked = IR.replace("%is_cheap", r#"%"<a> & \22b\22""#);
    folder.write("marked.ll", marked);
    let svg = folder.text("cfg marked.ll shop.yaml --function 3");
    assert!(svg.contains("&#60;a&#62; &#38; &#34;b&#34;"), "{svg}");
    assert!(picture("dot").contains(r#"%<dear> &amp; \"rare\""#));
    assert!(picture("json").contains(r#""<dear> & \"rare\"""#));
}

#[test]
fn a_picture_takes_its_format_from_its_name() {
    let folder = Folder::new();
    folder.text("cfg shop.ll shop.yaml --function 3 -o a.dot");
    assert!(folder.read("a.dot").starts_with(b"digraph"));
}

#[test]
fn a_failure_leaves_the_output_file_alone() {
    let folder = Folder::new();
    folder.error("convert shop.ll --to yaml -o shop.yaml");
    assert_eq!(folder.read("shop.yaml"), PROFILE.as_bytes());
}

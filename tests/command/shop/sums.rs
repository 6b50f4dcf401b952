//! Each run counts once, and no module or profile in a folder goes unnoticed.

use crate::shop::{Folder, IR, PROFILE};

/// In which `classify` is entered 10 times more than in `shop.yaml`, where it is entered 27 times.
fn longer_run() -> String {
    PROFILE.replace("[ 10, 9 ]", "[ 20, 9 ]")
}

fn entries(folder: &Folder, files: &str) -> u64 {
    let counts = folder.counts(&format!("{files} --function 3"));
    counts[0].as_u64().unwrap()
}

#[test]
fn a_contextual_sum_counts_once_whatever_its_name_and_format() {
    for (name, format) in [("a.yaml", "yaml"), ("z", "yaml"), ("m.yaml", "ctxprofdata")] {
        let folder = Folder::new();
        folder.write("long.yaml", longer_run());
        folder.prepare(&format!(
            "$IRHEAT convert shop.yaml long.yaml --to {format} > {name}"
        ));
        folder.write("later.yaml", PROFILE.replace("[ 10, 9 ]", "[ 11, 9 ]"));
        assert_eq!(entries(&folder, "."), 27 + 37 + 28);
        let note = format!("{name} is left out: it is the sum of ./long.yaml and ./shop.yaml");
        assert!(folder.warnings("hot .").contains(&note));
        folder.text("bundle . -o all.irheat");
        assert_eq!(entries(&folder, "all.irheat"), 27 + 37 + 28);
    }
}

#[test]
fn a_named_profile_is_left_out_only_if_its_format_shows_it_to_be_made_from_the_others() {
    let folder = Folder::new();
    folder.write("long.yaml", longer_run());
    folder.text("convert shop.yaml long.yaml --to yaml -o sum.yaml");
    folder.text("convert sum.yaml --to ctxprofdata -o sum.bin");
    let parts = "shop.ll shop.yaml long.yaml";
    assert_eq!(entries(&folder, &format!("{parts} sum.bin")), 64);
    assert_eq!(entries(&folder, &format!("{parts} sum.yaml")), 128);
    let warnings = folder.warnings(&format!("hot {parts} sum.yaml"));
    assert!(warnings.contains("and is added to them"), "{warnings}");
}

#[test]
fn a_folder_leaves_out_the_other_side_of_a_comparison() {
    let folder = Folder::new();
    let sides = |arguments: &str| {
        let diff = folder.json(&format!("diff {arguments} --function 3"));
        ["before", "after"].map(|side| diff["functions"][0][side]["entries"].clone())
    };
    folder.write("long.yaml", longer_run());
    assert_eq!(sides("shop.yaml ."), [27, 37]);
    assert_eq!(sides(". long.yaml shop.ll"), [27, 37]);
    folder.text("convert shop.yaml --to ctxprofdata -o copy");
    folder.text("convert shop.yaml long.yaml --to yaml -o both");
    assert_eq!(sides("shop.yaml ."), [27, 37]);
    assert_eq!(sides("copy ."), [27, 37]);

    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("old")).unwrap();
    folder.write("old/shop.ll", IR);
    folder.write("old/shop.yaml", longer_run());
    let diff = folder.json("diff old . --function 3");
    assert_eq!(diff["functions"][0]["after"]["entries"], 27);
}

#[test]
fn a_module_or_a_profile_that_a_folder_cannot_use_is_named() {
    let folder = Folder::new();
    let empty = [
        "a.ll",
        "b.bc",
        "c.profdata",
        "d.proftext",
        "e.json",
        "f.ctxprofdata",
    ];
    empty.iter().for_each(|name| folder.write(name, ""));
    folder.write(
        "g.ll",
        "g.c:1:1: warning: old\ng.c:3:1: error: unknown type\n",
    );
    folder.write("profile.json", "<html>Log in</html>");
    folder.write("notes.txt", "error: none");
    std::os::unix::fs::symlink("gone", folder.0.path().join("h.ll")).unwrap();
    let warnings = folder.warnings("hot .");
    for name in empty {
        assert!(
            warnings.contains(&format!("{name}: the file is empty")),
            "{warnings}"
        );
    }
    for part in [
        "`error: unknown type`",
        "profile.json: expected",
        "h.ll: this link leads nowhere",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
    assert!(!warnings.contains("notes.txt"), "{warnings}");
}

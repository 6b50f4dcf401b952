//! The files of other releases than LLVM 22.

use std::process::Command;

use super::*;

const RAW: [&str; 5] = ["v8", "v8-32bit", "v9", "v10", "v10-32bit"];

#[test]
fn raw_profiles_read_as_their_own_release_reads_them() {
    for name in RAW {
        let profile = read(&fixture(&format!("raw/{name}.profraw")));
        assert_eq!(profile, read(&fixture(&format!("raw/{name}.proftext"))));
        assert_dice(&profile, 1);
    }
}

#[test]
fn indexed_profiles_of_every_version_hold_the_same() {
    let expected = read(&fixture("raw/v10.proftext"));
    for version in 5..=13 {
        let file = fixture(&format!("indexed/v{version}.profdata"));
        assert_eq!(file[8], version);
        assert_eq!(read(&file), expected, "version {version}");
    }
}

/// No `llvm-profdata` of LLVM 23 is at hand, but the program's counts are known.
#[test]
fn a_raw_profile_of_llvm_23_has_the_programs_counts() {
    let file = fixture("raw/v11.profraw");
    assert_eq!(file[8], 11);
    assert_dice(&read(&file), 1);
    assert_dice(&read(&[file, fixture("raw/v10.profraw")].concat()), 2);
}

#[test]
fn raw_profiles_in_one_file_are_summed() {
    let parts = ["v9", "v10-32bit", "v10"].map(|name| fixture(&format!("raw/{name}.profraw")));
    assert_dice(&read(&parts.concat()), 3);
    assert_dice(&read(&parts.join(&[0; 24][..])), 3);

    let cut = [&parts[0][..], &parts[1][..200]].concat();
    assert_refused("a.profraw", &cut, &["a.profraw: byte ", "cut off"]);
    let with_junk = [&parts[0][..], b"and other bytes"].concat();
    assert_refused("a.profraw", &with_junk, &["a raw profile, or the end"]);
}

#[test]
fn other_versions_are_named_with_a_way_to_read_them() {
    let cure = "llvm-profdata merge --text";
    assert_refused("a", &fixture("raw/v7.profraw"), &["version 7", cure]);
    assert_dice(&read(&fixture("raw/v7.proftext")), 1);
    for (name, version) in [("raw/v10.profraw", 12), ("indexed/v13.profdata", 15)] {
        let mut file = fixture(name);
        file[8] = version;
        assert_refused("a", &file, &[&format!("version {version}"), cure]);
    }
}

#[test]
fn older_contextual_profiles_flatten_alike() {
    for name in [
        "calls.json",
        "contextual/llvm19.ctxprofdata",
        "contextual/llvm20.ctxprofdata",
        "contextual/llvm20.yaml",
    ] {
        let output = Command::new(env!("CARGO_BIN_EXE_irheat"))
            .args(["flatten", &format!("tests/data/profiles/{name}")])
            .output()
            .unwrap();
        // Function 20 is called 5 times under one root and 3 times under the other.
        let expected = "1 : 2 7 \n20 : 8 \n30 : 2 \n15822663052811949562 : 1 3 \n";
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{name}");
    }
}

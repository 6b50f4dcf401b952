//! Bitcode in objects, archives and folders.

use serde_json::{Value, json};

use crate::support::{Project, column};

const FIRST: &str =
    "static int own(int n) { return n ? 2 : 3; } int first(int n) { return own(n); }";
const SECOND: &str = "static int own(int n) { return n; } int second(int n) { return own(n); }";

fn project() -> Project {
    Project::with(&[("first.c", FIRST), ("second.c", SECOND)])
}

impl Project {
    /// A field of each function that these files define.
    fn functions(&self, files: &str, field: &str) -> Value {
        let counts = self.json(&format!("irheat counts {files} --json"));
        column(&counts["functions"], field)
    }

    /// Runs the command that `annotate` gives, and then annotates the text that it makes.
    #[track_caller]
    fn follow_advice(&self, file: &str, text: &str) {
        let refusal = self.expect(
            &format!("irheat annotate {file}"),
            1,
            "rewriting needs text",
        );
        let refusal = String::from_utf8(refusal.stderr).unwrap();
        self.run(refusal.split_once("this makes: ").unwrap().1);
        assert!(
            self.run(&format!("irheat annotate {text}"))
                .contains("@first(")
        );
    }
}

#[test]
fn bitcode_is_found_in_objects_of_every_format() {
    for flags in [
        "-flto=thin",
        "-flto",
        "-flto=thin --target=arm64-apple-macos14",
        "-flto=thin -ffat-lto-objects",
        "-fembed-bitcode",
        "-fembed-bitcode --target=armv7-linux-gnueabihf",
        "-fembed-bitcode --target=arm64-apple-macos14",
        "-fembed-bitcode --target=x86_64-pc-windows-msvc",
    ] {
        let project = project();
        project.run(&format!("clang -c {flags} first.c -o first.o"));
        assert_eq!(
            project.functions("first.o", "name"),
            json!(["first", "own"]),
            "{flags}"
        );
        project.follow_advice("first.o", "first.ll");
    }
}

#[test]
fn one_file_can_hold_several_modules() {
    let project = project();
    project.run(
        "clang -c -emit-llvm first.c second.c
         llvm-cat first.bc second.bc -o shared.bc
         cat first.bc second.bc | gzip > joined.bc.gz
         clang -fembed-bitcode -shared -nostdlib first.c second.c -o linked.so",
    );
    for file in ["shared.bc", "joined.bc.gz", "linked.so"] {
        assert_eq!(
            project.functions(file, "name"),
            json!(["first", "own", "second", "own"])
        );
    }
}

#[test]
fn an_archive_gives_the_members_that_have_bitcode() {
    for format in ["gnu", "bsd", "darwin", "coff"] {
        let project = project();
        project.write("native.c", "int native;");
        project.write("imports.def", "LIBRARY other.dll\nEXPORTS\nimported");
        project.run(&format!(
            "clang -c native.c; clang -c -flto=thin second.c
             clang -c -fembed-bitcode first.c -o a-long-name-for-first.o
             llvm-dlltool -m i386:x86-64 -d imports.def -l imports.lib; llvm-ar x imports.lib
             llvm-ar --format={format} rc lib.a native.o a-long*.o first.c other.dll second.o"
        ));
        let [first, second] = ["lib.a(a-long-name-for-first.o)", "lib.a(second.o)"];
        assert_eq!(
            project.functions("lib.a", "module"),
            json!([first, first, second, second])
        );
        project.follow_advice("lib.a", "a-long-name-for-first.ll");
    }
}

#[test]
fn an_rlib_gives_its_code() {
    let project = Project::with(&[("a.rs", "#[no_mangle] pub fn first(n: u8) -> u8 { n / 3 }")]);
    for flags in ["-Cembed-bitcode=yes", "-Clinker-plugin-lto"] {
        project.run(&format!("rustc --crate-type rlib -O {flags} a.rs"));
        assert_eq!(project.functions("liba.rlib", "name"), json!(["first"]));
    }
}

#[test]
fn a_name_stays_text_in_the_command_that_is_given() {
    let project = project();
    project.run("clang -c -flto=thin first.c -o \"./-it's \\$HOME.o\"; llvm-ar rc 'a b.a' ./-it*");
    project.follow_advice("-- -it*.o", "./-it*.ll && rm ./-it*.ll");
    project.follow_advice("'a b.a'", "./-it*.ll");
}

#[test]
fn what_holds_no_code_says_why_and_is_passed_over_in_a_folder() {
    let project = project();
    project.run(
        "mkdir out; clang -c -flto=thin first.c -o out/first.o; cd out
         clang -c ../second.c -o native.o
         clang -c -fembed-bitcode=marker --target=arm64-apple-macos14 ../second.c -o marker.o
         clang -c --target=x86_64-pc-windows-msvc ../second.c -o native.obj
         llvm-ar rc native.a native.o
         llvm-ar rc --thin thin.a first.o
         llvm-lipo -create marker.o -output universal.o
         llvm-lto -thinlto-action=thinlink first.o -o index.bc
         clang -c -flto=thin -fthin-link-bitcode=small.bc ../second.c -o ../second.o
         head -c 100 native.o > cut.o",
    );
    for (file, message) in [
        ("native.o", "compile with `-flto=thin`"),
        ("marker.o", "compile with `-flto=thin`"),
        ("native.obj", "compile with `-flto=thin`"),
        ("native.a", "compile with `-flto=thin`"),
        ("thin.a", "this is a thin archive"),
        ("universal.o", "`lipo -thin`"),
        ("index.bc", "this is a ThinLTO summary"),
        ("small.bc", "this is a ThinLTO summary"),
        ("cut.o", "bytes 0 to 100: expected a whole object file"),
    ] {
        project.expect(&format!("irheat counts out/{file}"), 1, message);
    }
    assert_eq!(project.functions("out", "name"), json!(["first", "own"]));
}

#[test]
fn a_member_that_cannot_be_read_leaves_the_others() {
    let project = Project::of_fixtures(&["portable21.bc"]);
    project.run("head -c 200 portable21.bc > cut.bc; ar rcS both.a cut.bc portable21.bc");
    let note = "both.a is read without 1 member: both.a(cut.bc): byte ";
    project.expect("irheat cfg both.a --function branches", 0, note);
}

//! The ways to build and run a program that change its classic profile.

use irheat::internals::profile::Profile;
use irheat::internals::profile::instr::Placement;

use super::*;

const DICE: &str = "run -fprofile-generate dice.c";

#[test]
fn flags_that_change_only_the_file_leave_the_counts() {
    for flags in [
        "",
        "-Wl,--build-id=none",
        "-Wl,--build-id=0x010203",
        "-mllvm -enable-name-compression=false",
        "-ftemporal-profile",
    ] {
        assert_dice(&Project::new().profile(&format!("{DICE} {flags}")), 1);
    }
}

#[test]
fn flags_that_move_counters_are_kept() {
    for (flag, counts_entry, counts_loop_entries) in
        [("entry", true, false), ("loop-entries", false, true)]
    {
        let profile = Project::new().profile(&format!("{DICE} -mllvm -pgo-instrument-{flag}"));
        let expected = Placement {
            counts_entry,
            counts_loop_entries,
        };
        assert_eq!(profile.placement, expected);
    }
}

#[test]
fn runs_add_up_however_they_are_merged() {
    let project = Project::new();
    // The runtime merges targets by address, so those must not move between runs.
    let once = Profile::Classic(project.profile(&format!("{DICE} -no-pie")));
    let by_the_runtime = project.profile(
        "export LLVM_PROFILE_FILE=pool-%m; ./app; ./app
         mv pool-* app.profraw",
    );
    assert_dice(&by_the_runtime, 2);
    assert_eq!(once.sum(&once), Ok(by_the_runtime.into()));
}

#[test]
fn continuous_mode_has_counters_and_no_targets() {
    let project = Project::new();
    let script = format!("MODE=%c {DICE} -fprofile-continuous");
    let expected = project.profile(&format!("{script} -mllvm -disable-vp"));
    assert_eq!(record(&expected, "roll").counters, [60]);
    // Its table now promises values, so llvm-profdata takes this one for truncated.
    project.shell(&script);
    let raw = project.file("app.profraw");
    assert_eq!(read(&raw), expected);
    let twice = read(&[&raw[..], &raw].concat());
    assert_eq!(record(&twice, "roll").counters, [120]);
}

#[test]
fn a_context_sensitive_profile_adds_a_hash_to_each_name() {
    let project = Project::new();
    project.profile(DICE);
    let late = project.profile(
        "mv app.profdata first.profdata
         run -fprofile-use=first.profdata -fcs-profile-generate dice.c",
    );
    assert_eq!(record(&late, "odd").counters, [30]);
    let both = read(&project.shell(
        "llvm-profdata merge first.profdata app.profraw -o both.profdata
         cat both.profdata",
    ));
    let odd = both.records().iter().filter(|it| it.name == "odd");
    assert!(odd.map(|it| it.hash >> 60).eq([0, 1]));
    let first = Profile::Classic(read(&project.file("first.profdata")));
    assert_eq!(first.sum(&late.into()), Ok(both.into()));
}

#[test]
fn each_shared_library_appends_a_profile() {
    let profile = Project::new().with("main.c", "int dice(void); int main(void) { dice(); }");
    let profile = profile.profile(
        "sed -i 's/int main(void) {/void dice(void) {/' dice.c
         clang -O1 -fprofile-generate -shared -fPIC -Wl,-Bsymbolic dice.c -o libdice.so
         run -fprofile-generate -Wno-return-type main.c ./libdice.so",
    );
    assert_dice(&profile, 1);
    assert_eq!(record(&profile, "main").counters, [1]);
}

#[test]
fn vtables_and_bitmaps_are_stepped_over() {
    let shapes = "
        struct Shape { virtual int sides() { return 0; } };
        struct Square : Shape { int sides() override { return 4; } };
        Shape shape; Square square; Shape *volatile all[] = {&shape, &square, &square};
        int main() { for (auto &one : all) one->sides(); }";
    let conditions = "int both(int a, int b) { return a && b; }";
    let project = (Project::new().with("shapes.cpp", shapes)).with("both.c", conditions);
    let profile = project.profile(
        "clang -c -fprofile-instr-generate -fcoverage-mapping -fcoverage-mcdc both.c
         run -fprofile-generate -fno-rtti -fno-exceptions -mllvm -enable-vtable-value-profiling \
           both.o shapes.cpp",
    );
    let text = project.shell("llvm-profdata merge --text --keep-vtable-symbols app.profraw -o -");
    let text = String::from_utf8(text).unwrap();
    assert!(
        text.contains("_ZTV6Square:2") && text.contains("Bitmap"),
        "{text}"
    );
    let callees = [("_ZN6Square5sidesEv", 2), ("_ZN5Shape5sidesEv", 1)];
    let callees = callees.map(|(name, calls)| (record(&profile, name).guid, calls));
    assert_eq!(record(&profile, "main").targets, [callees]);
}

#[test]
fn weak_definitions_count_as_llvm_counts_them() {
    let weak =
        |body| format!("extern volatile int sink; __attribute__((weak)) void f() {{{body}}}");
    let project = Project::new()
        .with("main.c", "volatile int sink; void f(); int main() { f(); }")
        .with("short.c", weak("sink++;"))
        .with("long.c", weak(&"if (sink) sink++;".repeat(9)));
    let run = "run -fprofile-generate main.c short.c";
    // Both entries point at one counter, so LLVM doubles it.
    let twice = project.profile(&format!("{run} short.c"));
    assert_eq!(record(&twice, "f").counters, [2]);
    let two_hashes = project.profile(&format!("{run} long.c"));
    let hashes = two_hashes.records().iter().filter(|it| it.name == "f");
    assert_eq!(hashes.count(), 2);
}

#[test]
fn a_run_that_counted_nothing_is_empty_or_explained() {
    let project = Project::new()
        .with("idle.c", "int main(void) {}")
        .with("quit.c", "void _exit(int); int main(void) { _exit(0); }");
    project.shell("clang -c idle.c; run -fprofile-generate idle.o");
    for file in &project.formats()[..2] {
        assert_eq!(read(file), InstrProfile::default());
    }
    project.shell("run -fprofile-generate quit.c");
    let file = project.file("app.profraw");
    assert_refused("app.profraw", &file, &["is empty", "`_exit`"]);
}

#[test]
fn a_function_that_samples_marked_as_hot_has_no_counts() {
    let project = Project::new().with("samples", "unused:9000:9000\n 1: 9000\n");
    project.profile(DICE);
    let text = project.shell(
        "llvm-profdata merge --supplement-instr-with-sample=samples \
           --suppl-min-size-threshold=0 app.profdata -o marked
         llvm-profdata merge --text marked -o -",
    );
    assert!(String::from_utf8_lossy(&text).contains(&u64::MAX.to_string()));
    let profile = read(&project.file("marked"));
    assert_eq!(profile, read(&text));
    assert!(profile.records().iter().all(|it| it.name != "unused"));
    assert_eq!(record(&profile, "roll").counters, [60]);
}

/// No big-endian machine is at hand, so this lays one function out by hand for LLVM to judge.
#[test]
fn a_big_endian_profile_reads_as_llvm_reads_it() {
    const MAIN: u64 = 15822663052811949562;
    let words = |words: &[u64]| words.iter().flat_map(|it| it.to_be_bytes()).collect();
    let header = [1 << 56 | 10, 0, 1, 0, 2, 0, 0, 0, 6, 64, 0, 0, 0, 0, 2];
    let parts: [Vec<u8>; 6] = [
        b"\xFFlprofr\x81".to_vec(),
        words(&header),
        // Two counters and one indirect call.
        words(&[MAIN, 77, 64, 0, 0x1000, 0, 2 << 32 | 1 << 16, 0]),
        words(&[300, 5]),
        b"\x04\x00main\0\0".to_vec(),
        words(&[40 << 32 | 1, 1, 1 << 56, 0x1000, 299]),
    ];
    let profile = Project::new()
        .with("app.profraw", parts.concat())
        .profile("");
    assert_eq!(record(&profile, "main").counters, [300, 5]);
    assert_eq!(record(&profile, "main").targets, [[(Guid(MAIN), 299)]]);
}

//! What random functions do not have.

use crate::placement::opt::{
    assert_annotated_as_by_opt, assert_instrumented_as_by_opt, assert_placed_as_by_opt, numbered,
    opt,
};
use crate::placement::profiles::{made_up, walked};
use crate::placement::{USUAL, VARIANTS, module, place_all};

pub const FUNCLETS: &str = include_str!("funclets.ll");
pub const JUMPS: &str = include_str!("jumps.ll");
pub const SITES: &str = include_str!("sites.ll");

/// As it is, with numbers for names, and with debug info. Returns it with classic counters.
fn check(text: &str) -> String {
    for (throws, options) in VARIANTS.into_iter().enumerate() {
        assert_placed_as_by_opt(text, options);
        assert_annotated_as_by_opt(text, walked(text, options, throws));
    }
    for text in [numbered(text), opt(text, "-passes=debugify")] {
        assert_instrumented_as_by_opt(&text);
        assert_annotated_as_by_opt(&text, made_up(&text, USUAL));
    }
    assert_instrumented_as_by_opt(text)
}

#[test]
fn windows_funclets() {
    assert!(check(FUNCLETS).contains("i32 1, i32 1) [ \"funclet\"(token %caught) ]"));
}

#[test]
fn computed_jumps_coroutines_and_landing_pads() {
    assert!(check(JUMPS).contains("add.clone:"));
}

#[test]
fn selects_calls_switches_and_names() {
    assert!(check(SITES).contains("@__profn_dir_si_tes.c_a_b.1 = private"));
}

#[test]
fn an_edge_into_a_pad_gets_no_counter_and_a_warning() {
    for (text, name) in [(FUNCLETS, "shared_cleanup"), (JUMPS, "pads")] {
        let module = module(text);
        let index = module.functions.iter().position(|it| it.name == name);
        let placed = place_all(&module, USUAL).remove(index.unwrap()).unwrap();
        assert!(!placed.instrumented.uncountable.is_empty());
        let (_, warnings) = assert_annotated_as_by_opt(text, walked(text, USUAL, 0));
        assert!(warnings.contains(&format!("{name} has an edge that can have no counter")));
    }
}

#[test]
fn a_function_of_another_hash_keeps_its_annotations() {
    let profile = ":ir\ninline\n1\n1\n5\nswitches\n2\n1\n5\n";
    let (text, warnings) = assert_annotated_as_by_opt(SITES, profile);
    assert!(text.contains(r#"!{!"kept", !"instr_prof_hash_mismatch"}"#));
    assert!(warnings.contains("in the IR, but 2 in the profile"));
}

#[test]
fn a_debugger_does_not_stop_at_the_branches_into_a_divided_block() {
    let function = "define void @f(i1 %c, ptr %p) {
        start: br i1 %c, label %jump, label %end
        jump: indirectbr ptr %p, [label %end]
        end: ret void
    }";
    let text = opt(function, "-passes=debugify -debugify-atoms");
    assert!(assert_instrumented_as_by_opt(&text).contains("atomGroup"));
}

#[test]
fn a_count_that_is_hot_is_not_also_cold() {
    let text = "define void @f() {\nbr label %again\nagain: br label %again\n}";
    let hash = place_all(&module(text), USUAL).remove(0).unwrap().hash;
    let profile = format!(":ir\nf\n{hash}\n2\n5000000\n1\n");
    let (text, _) = assert_annotated_as_by_opt(text, profile);
    assert!(text.contains("function_entry_count") && !text.contains("cold"));
}

#[test]
fn a_function_with_too_many_critical_edges_is_left_alone() {
    let function = |name: &str, cases: usize| {
        let cases = String::from_iter((0..cases).map(|case| format!("i32 {case}, label %end\n")));
        format!(
            "define void @{name}(i32 %x) {{\nswitch i32 %x, label %end [{cases}]\nend:\nret void\n}}\n"
        )
    };
    let text = function("most", 19_999) + &function("more", 20_000);
    let placed = place_all(&module(&text), USUAL);
    assert_eq!([placed[0].is_some(), placed[1].is_some()], [true, false]);
    assert_placed_as_by_opt(&text, USUAL);
}

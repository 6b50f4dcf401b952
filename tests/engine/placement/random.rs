//! Random functions, in every variant of placement.

use crate::placement::generator::{PLAIN, Style};
use crate::placement::opt::{
    assert_annotated_as_by_opt, assert_instrumented_as_by_opt, assert_placed_as_by_opt, numbered,
};
use crate::placement::profiles::made_up;
use crate::placement::{USUAL, VARIANTS, WITH_BOTH};

fn check(style: Style) {
    let text = style.module();
    for options in VARIANTS {
        assert_placed_as_by_opt(&text, options);
    }
    // Whole modules take longer to compare.
    let functions = style.functions / 2;
    let text = Style { functions, ..style }.module();
    for (text, options) in [(numbered(&text), USUAL), (text, WITH_BOTH)] {
        assert_instrumented_as_by_opt(&text);
        assert_annotated_as_by_opt(&text, made_up(&text, options));
    }
}

#[test]
fn without_weights() {
    check(PLAIN);
}

#[test]
fn with_weights() {
    check(Style {
        weighted: 70,
        ..PLAIN
    });
}

#[test]
fn that_never_end() {
    check(Style { ending: 0, ..PLAIN });
}

#[test]
fn with_many_pads() {
    check(Style { pads: 30, ..PLAIN });
}

#[test]
fn with_indirect_branches() {
    check(Style {
        indirect: 20,
        weighted: 20,
        ..PLAIN
    });
}

#[test]
fn that_are_coroutines() {
    check(Style {
        suspending: 30,
        ..PLAIN
    });
}

#[test]
fn that_are_tangled() {
    check(Style {
        functions: 30,
        most_blocks: 60,
        wild: 50,
        indirect: 3,
        ..PLAIN
    });
}

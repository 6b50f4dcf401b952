//! Functions on which recursion would overflow the stack, and quadratic work would not finish.

use crate::probabilities::{Figures, assert_agrees_with_opt, figures, module};

const HOTTEST: u64 = 1 << 54;

fn function(blocks: impl Iterator<Item = String>) -> String {
    let blocks: String = blocks.collect();
    format!("declare void @rare() cold\ndefine void @f(i1 %c, i32 %x) {{\n{blocks}}}\n")
}

fn ours(text: &str) -> Figures {
    figures(&module(text)).remove(0)
}

#[test]
fn a_chain_is_equally_hot_throughout() {
    const LENGTH: usize = 100_000;
    let links = (0..LENGTH).map(|it| format!("b{it}:\nbr label %b{}\n", it + 1));
    let text = function(links.chain([format!("b{LENGTH}:\nunreachable\n")]));
    assert_eq!(ours(&text).frequencies, vec![HOTTEST; LENGTH + 1]);
}

/// Its default cannot be taken.
fn switch(arms: usize) -> String {
    let cases: String = (0..arms)
        .map(|it| format!("i32 {it}, label %b{it}\n"))
        .collect();
    let entry = format!("switch i32 %x, label %never [\n{cases}]\nnever:\nunreachable\n");
    let arms = (0..arms).map(|it| format!("b{it}:\nret void\n"));
    function([entry].into_iter().chain(arms))
}

#[test]
fn a_switch_shares_out_its_frequency() {
    const ARMS: u64 = 100_000;
    let frequencies = ours(&switch(ARMS as usize)).frequencies;
    assert_eq!(
        (frequencies[0], frequencies.len() as u64),
        (HOTTEST, ARMS + 2)
    );
    assert!(HOTTEST.abs_diff(frequencies[1..].iter().sum()) <= ARMS);
    let even = HOTTEST / ARMS;
    let is_even = |it: &u64| it.abs_diff(even) < even / 10_000;
    assert!(frequencies[2..].iter().all(is_even));
}

/// So many weights pass 32 bits in sum.
#[test]
fn a_wide_switch_is_as_in_llvm() {
    assert_agrees_with_opt(&switch(4500));
}

/// Past 128 headers, LLVM deals out a loop's mass in another order.
#[test]
fn a_ring_that_is_entered_everywhere_is_as_in_llvm() {
    const SIZE: usize = 200;
    let cases: String = (1..SIZE)
        .map(|it| format!("i32 {it}, label %b{it}\n"))
        .collect();
    let entry = format!("switch i32 %x, label %b0 [\n{cases}]\nout:\nret void\n");
    let link = |it| {
        format!(
            "b{it}:\nbr i1 %c, label %out, label %b{}\n",
            (it + 1) % SIZE
        )
    };
    let text = function([entry].into_iter().chain((0..SIZE).map(link)));
    assert_agrees_with_opt(&text);
    let recorded = "label %b8, !irr_loop !{!\"loop_header_weight\", i64 7}\n";
    assert_agrees_with_opt(&text.replace("%out, label %b8\n", &format!("%out, {recorded}")));
}

/// Each latch goes round again with this weight against 1. `escape` is where a header may go.
fn nest(depth: usize, weight: u32, escape: Option<&str>) -> String {
    let header = |it| match escape {
        Some(escape) => format!("h{it}:\nbr i1 %c, label %h{}, label {escape}\n", it + 1),
        None => format!("h{it}:\nbr label %h{}\n", it + 1),
    };
    let weights = format!("!prof !{{!\"branch_weights\", i32 {weight}, i32 1}}");
    let latch = |it| {
        format!(
            "l{it}:\nbr i1 %c, label %h{it}, label %l{}, {weights}\n",
            it - 1
        )
    };
    let middle = format!("h{depth}:\nbr label %l{depth}\n");
    let end = "l0:\ncall void @rare()\nret void\nnever:\nunreachable\n".to_owned();
    let headers = (0..depth).map(header).chain([middle]);
    function(headers.chain((1..=depth).rev().map(latch)).chain([end]))
}

#[test]
fn a_deep_nest_of_loops_that_never_repeat_is_equally_hot() {
    const DEPTH: usize = 50_000;
    let mut frequencies = ours(&nest(DEPTH, 0, Some("%never"))).frequencies;
    frequencies.pop();
    assert_eq!(frequencies.len(), 2 * DEPTH + 2);
    // Even an edge of weight zero is taken once in 2³¹ times.
    let is_hottest = |it: &u64| it.abs_diff(HOTTEST) < HOTTEST / 1000;
    assert!(frequencies.iter().all(is_hottest));
}

/// Past some 530 levels of 2³¹ trips, the product is more than LLVM's numbers hold.
#[test]
fn deep_nests_saturate_as_in_llvm() {
    let hottest = |depth| {
        let figures = assert_agrees_with_opt(&nest(depth, u32::MAX >> 1, None));
        figures[0].frequencies.iter().copied().max().unwrap()
    };
    let hottest = [40, 526, 528, 529, 530, 531, 532, 600].map(hottest);
    assert!(hottest[0] > HOTTEST / 2 && hottest[7] == 1);
}

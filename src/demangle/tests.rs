//! The symbols are what clang and rustc emit for a small shop of carts, tables and shelves.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

const DESTROY: &str = "_ZN4shop5tableIicE4slot7destroyEv";
const PRICE: &str = "_ZN4shop4item5priceEv";
const PRICE_THUNK: &str = "_ZThn8_N4shop4item5priceEv";
const LEGACY_DEBUG: &str =
    "_ZN47_$LT$shop..Cart$u20$as$u20$core..fmt..Debug$GT$3fmt17hedd73c2ecc10b1a1E";
const V0_STOCK: &str = "_RNvMs1_CskK9ONXSS8Nz_4shopINtB5_5ShelfhE5stockB5_";

/// Lines of a symbol and its short name. Each paragraph is named on its own.
const SHORT_NAMES: &str = include_str!("short_names.txt");

fn cases(text: &str) -> Vec<(&str, &str)> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' ')).collect()
}

fn shorten(names: &[impl AsRef<str>]) -> Vec<String> {
    let symbols = names.iter().map(|name| Symbol {
        name: name.as_ref(),
        module: "shop.ll",
        ..Symbol::default()
    });
    short_names(&symbols.collect::<Vec<_>>())
}

fn assert_all_get_names(symbols: &[String]) {
    for symbol in symbols {
        assert!(is_called(symbol, &demangle(symbol)), "{symbol}");
        is_called(symbol, &brief(symbol));
        is_thunk_for(symbol, &symbols[0]);
    }
    let names = shorten(symbols);
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), symbols.len());
    assert_eq!(names, shorten(symbols));
}

#[test]
fn demangles_as_llvm_does() {
    for (symbol, name) in [
        (DESTROY, "shop::table<int, char>::slot::destroy()"),
        (
            "_ZN4shop4cartC2IcEET_i",
            "shop::cart::cart<char>(char, int)",
        ),
        ("_ZN4shop3logIJEEEviDpOT_", "void shop::log<>(int)"),
        ("_Z5abC2IIcEvT_", "void abC2I<char>(char)"),
        ("_ZL4tidyv.cold", "tidy() (.cold)"),
        (PRICE_THUNK, "non-virtual thunk to shop::item::price()"),
        (V0_STOCK, "<shop::Shelf<u8>>::stock"),
    ] {
        assert_eq!(demangle(symbol), name);
    }
}

#[test]
fn demangling_drops_hashes_and_platform_prefixes() {
    assert_eq!(
        demangle(LEGACY_DEBUG),
        "<shop::Cart as core::fmt::Debug>::fmt"
    );
    assert_eq!(demangle("\u{1}__ZL4tidyv"), "tidy()");
}

#[test]
fn other_symbols_come_back_unchanged() {
    // `i` alone is the mangling of the type `int`.
    for symbol in ["", "main", "i", "_Z", "_Reset", "_Z9cut", "größe"] {
        assert_eq!(demangle(symbol), symbol);
        assert_eq!(brief(symbol), symbol);
    }
}

#[test]
fn brief_keeps_the_class_and_drops_the_namespace() {
    for (symbol, name) in [
        (DESTROY, "slot::destroy"),
        ("_ZN4shop4openEv", "open"),
        ("_ZNK4shop4cartcvbEv", "cart::operator bool"),
        ("_ZNK4shop4cartltERKS0_", "cart::operator<"),
        ("_ZN4shop5labelB2v2Ev", "label"),
        ("_ZZ3usevENK3$_0clEv", "use::{lambda $_0}"),
        ("_ZN4shop4packITkNS_5smallEcEEvT_", "pack"),
        ("_ZL4tidyv.llvm.123", "tidy"),
        (LEGACY_DEBUG, "Cart::fmt"),
        (V0_STOCK, "Shelf::stock"),
    ] {
        assert_eq!(brief(symbol), name);
    }
}

#[test]
fn short_names_show_just_what_differs_in_either_order() {
    for paragraph in SHORT_NAMES.split("\n\n") {
        let (mut symbols, mut names): (Vec<_>, Vec<_>) = cases(paragraph).into_iter().unzip();
        assert_eq!(shorten(&symbols), names);
        symbols.reverse();
        names.reverse();
        assert_eq!(shorten(&symbols), names);
    }
}

#[test]
fn local_functions_are_told_apart_by_module() {
    let symbols = [("tidy", "a.ll"), ("_ZL4tidyv", "b.ll"), ("main", "b.ll")];
    let names = short_names(&symbols.map(|(name, module)| Symbol {
        name,
        module,
        ..Symbol::default()
    }));
    assert_eq!(names, ["tidy (a.ll)", "tidy (b.ll)", "main"]);
}

#[test]
fn what_nothing_else_tells_apart_is_numbered() {
    let instances = [
        "_ZN4shop5weigh17h1db57c2f55e6da52E",
        "_ZN4shop5weigh17h80409c046af3f04cE",
    ];
    assert_eq!(shorten(&instances), ["weigh", "weigh #2"]);
    assert_eq!(shorten(&["f", "f", "f #2"]), ["f", "f #3", "f #2"]);
}

#[test]
fn a_function_answers_to_its_symbol_its_name_and_the_end_of_its_path() {
    for (symbol, query) in [
        (DESTROY, DESTROY),
        (DESTROY, "shop::table<int,char>::slot::destroy()"),
        (DESTROY, "shop::table::slot::destroy"),
        (DESTROY, "slot::destroy"),
        (DESTROY, " destroy "),
        ("_ZN4shoplsIcEEbNS_3boxIT_EEi", "shop::operator<<"),
        ("_ZNK4shop4cartcvbEv", "cart::operator bool"),
        ("_ZN4shop4cartD2Ev", "~cart"),
        ("_ZN4shop4packITkNS_5smallEcEEvT_", "shop::pack"),
        ("_ZL4tidyv.llvm.123", "tidy"),
        ("tidy.llvm.123", "tidy"),
        (LEGACY_DEBUG, "shop::Cart::fmt"),
        (V0_STOCK, "Shelf::stock"),
    ] {
        assert!(is_called(symbol, query), "{query}");
    }
}

#[test]
fn a_function_does_not_answer_to_other_parts_of_its_name() {
    for query in ["", "stroy", "slot", "table::destroy", "bank::slot::destroy"] {
        assert!(!is_called(DESTROY, query), "{query}");
    }
    assert!(!is_called("_ZN4shop4cartD2Ev", "cart"));
    assert!(!is_called("_ZZ3usevENK3$_0clEv", "use"));
    assert!(!is_called("_ZL4tidyv.cold", "tidy"));
    assert!(!is_called(PRICE_THUNK, "item::price"));
}

#[test]
fn a_thunk_is_for_its_own_target_alone() {
    assert!(is_thunk_for(PRICE_THUNK, PRICE));
    assert!(is_thunk_for(
        "_ZTv0_n24_N4shop4gift5priceEv",
        "_ZN4shop4gift5priceEv"
    ));
    assert!(is_thunk_for(
        "_ZTchn8_h8_N4shop4item4copyEv",
        "_ZN4shop4item4copyEv"
    ));
    assert!(!is_thunk_for(PRICE_THUNK, "_ZN4shop4gift5priceEv"));
    assert!(!is_thunk_for(PRICE_THUNK, "_Z5priceEv"));
    assert!(!is_thunk_for(PRICE, PRICE));
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for depth in [10, 20, 5_000] {
        let nest = |open: &str, leaf: &str, close: &str| {
            [&open.repeat(depth), leaf, &close.repeat(depth)].concat()
        };
        let symbols = ["i", "c"].map(|leaf| {
            let path = nest("$LT$", leaf, "$GT$");
            [
                format!("_Z1fI{}Evv", nest("3boxI", leaf, "E")),
                format!("_Z1f{}", nest("P", leaf, "")),
                format!("_RINvC4shop1f{}E", nest("T", leaf, "E")),
                format!("_ZN{}{path}1f17h0123456789abcdefE", path.len()),
            ]
        });
        assert_all_get_names(symbols.as_flattened());
    }
}

#[test]
fn a_name_that_doubles_at_each_step_is_not_spelt_out() {
    // Each parameter is a `pair` of two of the one before.
    let steps = ('0'..='9')
        .chain('A'..='Z')
        .map(|last| format!("S_IS{last}_S{last}_E"));
    let symbol = format!("_Z1f4pairIiiE{}", steps.collect::<String>());
    assert_eq!(demangle(&symbol), symbol);
    assert_eq!(brief(&symbol), "f");
}

fn damaged_symbol() -> impl Strategy<Value = String> {
    let symbols: Vec<_> = cases(SHORT_NAMES).into_iter().map(|case| case.0).collect();
    let patch = prop::collection::vec(select(&['E', 'I', 'N', 'S', '_', '1', '.', 'é']), 0..3);
    (select(symbols), any::<Index>(), 0..3usize, patch).prop_map(|(symbol, at, cut, patch)| {
        let (head, tail) = symbol.split_at(at.index(symbol.len()));
        head.chars()
            .chain(patch)
            .chain(tail.chars().skip(cut))
            .collect()
    })
}

/// A legacy Rust symbol can spell any text, balanced or not.
fn symbol_of_any_text() -> impl Strategy<Value = String> {
    let pieces = "<|>|(|)|[|{|}|::|,| | as |impl |operator|operator |{lambda|#|-|a|b|$ue9$";
    let pieces: Vec<_> = pieces.split('|').collect();
    prop::collection::vec(select(pieces), 1..10).prop_map(|pieces| {
        let text = pieces.concat();
        format!("_ZN{}{text}1f17h0123456789abcdefE", text.len())
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_symbols_get_distinct_and_repeatable_names(
        symbols in prop::collection::vec(prop_oneof![damaged_symbol(), symbol_of_any_text()], 1..16)
    ) {
        assert_all_get_names(&symbols);
    }
}

#[test]
fn an_msvc_symbol_that_would_explode_keeps_its_plain_name() {
    let parameters = (0..9).map(|it| format!("P6AX{}@Z", it.to_string().repeat(30)));
    let nested = format!("?f@n@@YAX{}H@Z", "PA".repeat(50_000));
    for symbol in [
        format!("?f@n@@YAXPAH{}@Z", String::from_iter(parameters)),
        nested,
    ] {
        assert_eq!(shorten(&[&symbol]), ["f"]);
    }
}

#[test]
fn no_edit_of_an_msvc_symbol_or_of_a_modules_causes_a_panic() {
    let symbols = [
        "??$twice@V?$vector@HV?$allocator@H@std@@@std@@@geometry@@YA?AV01@AEBV01@P6AXH@Z@Z",
        "??R<lambda_1>@?0??run@@YAXXZ@QEBA?A?<auto>@@Y01H$$QEAH@Z",
        "_ZNK8geometryW6shapesWP5boxes3Box4areaES1_",
    ];
    let mut random = fastrand::Rng::with_seed(18);
    for symbol in symbols.iter().cycle().take(6_000) {
        let mut edited = Vec::from_iter(symbol.chars());
        for _ in 0..3 {
            edited[random.usize(1..symbol.len())] = random
                .choice("?@$0189ABPQXYZ_Wé".chars().collect::<Vec<_>>())
                .unwrap();
        }
        assert!(!shorten(&[String::from_iter(edited)])[0].is_empty());
    }
}

//! Drives the built site in `dist/` with Chromium, Firefox and WebKit, as a user would. `./x test` builds it first.
//!
//! The `branch` example encodes 12 frames of 200 rows of 320 pixels under each of its two roots.
//! A screenshot's frame has 3,172 changes of value: 200 at the rows' starts, 320 at the window's
//! edges, and 68 in each of 39 rows of text.

mod browser;
mod classic;
mod contexts;
mod devices;
mod driver;
mod exports;
mod files;
mod graph;
mod hosted;
mod installed;
mod links;
mod offline;
mod once;
mod optimiser;
mod panes;
mod ranges;
mod recovery;
mod rewrites;
mod samples;
mod shares;
mod site;
mod storage;
#[path = "../support/mod.rs"]
mod support;
mod talks;
mod versions;
mod weighting;

const IR: &str = include_str!("../data/shop.ll");
const PROFILE: &str = include_str!("../data/shop_one_thread.yaml");
/// The same counters, which are now of only 10 of the 20 entries of `serve`.
const SAMPLE: &str = include_str!("../data/shop.yaml");
const SHOP: [(&str, &str); 2] = [("shop.ll", IR), ("shop.yaml", PROFILE)];
/// A block of `classify`. It runs 18 times: 17 under `serve`, and once outside any context.
const CHEAP: usize = 1;
/// Breaks out of an attribute, an element and a script, wherever it is not escaped.
const MARKUP: &str =
    r#""'></title></text></script><img src=x onerror=faults.push(1) id=planted>&amp;"#;

/// In which `CHEAP` runs 9 times.
fn later_profile() -> String {
    PROFILE.replace("[ 10, 9 ]", "[ 10, 0 ]")
}

/// The shop, with markup for the names of a root, a function and a block.
fn marked_up_ir() -> String {
    let name = MARKUP.replace('"', r"\22");
    IR.replace("@_ZN4shop8classifyEb", &format!("@\"f{name}\""))
        .replace("@serve", &format!("@\"r{name}\""))
        .replace(r"<dear> & \22rare\22", &name)
}

const ROWS: u64 = 12 * 200;
const PIXELS: u64 = ROWS * 320;
const SCREENSHOT_CHANGES: u64 = 12 * 3172;

/// Blocks of `encode_row`.
const ENTRY: usize = 0;
const RUN_TEST: usize = 5;
const IN_RUN: usize = 6;

//! Drives the built site in `dist/` with Chromium, as a user would. `./x test` builds it first.
//!
//! The `branch` example encodes 12 frames of 200 rows of 320 pixels under each of its two roots.
//! A screenshot's frame has 3,172 changes of value: 200 at the rows' starts, 320 at the window's
//! edges, and 68 in each of 39 rows of text.

mod browser;
mod contexts;
mod files;
mod graph;

const ROWS: u64 = 12 * 200;
const PIXELS: u64 = ROWS * 320;
const SCREENSHOT_CHANGES: u64 = 12 * 3172;

/// Blocks of `encode_row`.
const ENTRY: usize = 0;
const RUN_TEST: usize = 5;
const IN_RUN: usize = 6;

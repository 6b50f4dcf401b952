//! Runs the engine on a small example while the user looks for their files.
//!
//! A browser compiles each WebAssembly function on its first call, and optimises it only once it
//! has run for a while. Unrehearsed, the user's first view would pay for both.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;

use super::protocol::{Reply, encode};
use crate::analysis::names::brief;
use crate::share::Link;
use crate::workspace::page::{Admission, Search, Viewer};

const FILES: [(&str, &[u8]); 2] = [
    (
        "a.ll",
        include_bytes!("../../www/examples/branch/branch.ll"),
    ),
    (
        "a.ctxprofdata",
        include_bytes!("../../www/examples/branch/branch.ctxprofdata"),
    ),
];
/// The example is C, and C++ names are a fifth of the work on C++.
const SYMBOL: &str = "_ZNK4shop5tableISt6vectorINS_3boxIiEESaIS3_EENSt7__cxx1112basic_stringIcSt11\
                      char_traitsIcESaIcEEEE4findIRKSB_EEPS3_OT_St4pairIS5_lE";

/// In that time the page asks for whatever its address or its storage names.
const DELAY_MS: u32 = 50;
/// The longest that a request can be kept waiting, but for the first turn's compiling.
const TURN_MS: f64 = 20.0;
const TURNS: usize = 20;

/// Ends early once the worker `has_work`.
pub async fn rehearse(has_work: Rc<Cell<bool>>) {
    TimeoutFuture::new(DELAY_MS).await;
    for _ in 0..TURNS {
        TimeoutFuture::new(0).await;
        if has_work.get() {
            return;
        }
        let end = js_sys::Date::now() + TURN_MS;
        while js_sys::Date::now() < end {
            run_through();
        }
    }
}

fn run_through() {
    let mut viewer = Viewer::default();
    for (name, bytes) in FILES {
        viewer.open(name, bytes, Admission::Sum);
    }
    if let Ok(update) = viewer.show(&Link::default(), &Search::default()) {
        drop(encode(&Reply::Shown(Ok(update.into()))));
    }
    for _ in 0..16 {
        black_box(brief(SYMBOL));
    }
}

//! Runs the engine on a small example while the user looks for their files.
//!
//! A browser compiles each WebAssembly function on its first call, and optimises it only once it
//! has run for a while. Unrehearsed, the user's first view would pay for both.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;

use super::bulk::Parcel;
use super::protocol::encode;
use crate::demangle::{Symbol, short_names};
use crate::share::Link;
use crate::state::Reply;
use crate::view::{Search, Viewer};
use crate::workspace::check;
use crate::{Error, Query, Workspace};

const IR: &[u8] = include_bytes!("../../www/examples/branch/branch.ll");
const PROFILE: &[u8] = include_bytes!("../../www/examples/branch/branch.ctxprofdata");
/// The example is C, and names are a fifth of the work on C++. The `?` is for each of `TYPES`.
const SYMBOL: &str = "_ZNK4shop5tableISt6vectorINS_3boxI?EESaIS3_EENSt7__cxx1112basic_stringIcSt11\
                      char_traitsIcESaIcEEEE4findIRKSB_EEPS3_OT_St4pairIS5_lE";

const TYPES: &str = "abcdefghijlmstxy";

/// In that time the page asks for whatever its address or its storage names.
const DELAY_MS: u32 = 50;
/// The longest that a request can be kept waiting, but for the first turn's compiling.
const TURN_MS: f64 = 20.0;
const TURNS: usize = 12;

/// Ends early once the worker `has_work`.
pub async fn warm_up(has_work: Rc<Cell<bool>>) {
    TimeoutFuture::new(DELAY_MS).await;
    for turn in 0..TURNS {
        TimeoutFuture::new(0).await;
        if has_work.get() {
            return;
        }
        let end = js_sys::Date::now() + TURN_MS;
        while js_sys::Date::now() < end {
            drop(read_and_match());
        }
        if turn == 0 {
            drop(read_and_match().map(show));
        }
    }
}

/// What takes the longer the larger the files are. Layout does not, and optimising it would keep
/// the browser's compiler from the rest.
fn read_and_match() -> Result<Workspace, Error> {
    let mut workspace = Workspace::new();
    workspace.open("a.ll", IR)?;
    workspace.open("a.ctxprofdata", PROFILE)?;
    check(&workspace, 0)?;
    workspace.contexts(&Query::new())?;
    let names = Vec::from_iter(TYPES.chars().map(|it| SYMBOL.replace('?', &it.to_string())));
    let symbols = names.iter().map(|name| Symbol {
        name,
        ..Symbol::default()
    });
    black_box(short_names(&Vec::from_iter(symbols)));
    Ok(workspace)
}

fn show(workspace: Workspace) {
    if let Ok(update) = Viewer::from(workspace).show(&Link::default(), &Search::default()) {
        drop(encode(&Parcel::from(Reply::Shown(Ok(Box::new(update))))));
    }
}

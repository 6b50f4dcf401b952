//! The page. Its main thread draws view models, and a worker holds the files and makes them.

mod address;
mod app;
mod browser;
mod bulk;
mod engine;
mod export;
mod hosted;
mod intake;
mod protocol;
mod screen;
mod site;
mod storage;
mod tabs;
mod thread;
mod ui;
mod warmup;
mod watch;
mod worker;

pub use worker::start_lean_worker;

use crate::lean::make_whole;

pub fn start_worker() {
    make_whole();
    start_lean_worker();
}

pub fn start_page() {
    make_whole();
    yew::Renderer::<app::App>::new().render();
    site::work_offline();
}

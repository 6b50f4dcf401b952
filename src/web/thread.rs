//! One running worker.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Url, Worker};
use yew::Callback;

use super::browser::{describe, text_blob};
use super::bulk::Parcel;
use super::protocol::{decode, encode};
use super::site;
use crate::state::{Reply, Request};

/// Dropping it ends the worker, whatever that is doing.
pub struct Thread {
    worker: Worker,
    script: String,
    _listeners: [EventListener; 2],
}

impl Thread {
    /// If the worker fails, `on_reply` gets what became of it, in words that follow "the engine".
    pub fn start(
        is_lean: bool,
        on_reply: Callback<Result<Reply, String>>,
    ) -> Result<Self, JsValue> {
        // Unlike one from an address, a worker from a blob is bound by the page's security policy.
        let script =
            Url::create_object_url_with_blob(&text_blob(&loader(is_lean)?, "text/javascript")?)?;
        let worker = Worker::new(&script)?;
        let on_error = on_reply.clone();
        let replies = EventListener::new(&worker, "message", move |event| {
            let reply = decode(event.unchecked_ref::<MessageEvent>().data());
            let reply = reply.map_err(|error| fate(&describe(&error)));
            on_reply.emit(reply.map(Parcel::open));
        });
        let active = EventListenerOptions::enable_prevent_default();
        let errors = EventListener::new_with_options(&worker, "error", active, move |event| {
            // It is dealt with here, and is no fault of the page's.
            event.prevent_default();
            let fate = event.dyn_ref::<ErrorEvent>().map(|it| fate(&it.message()));
            on_error.emit(Err(fate.unwrap_or_else(|| "did not load".to_owned())));
        });
        Ok(Self {
            worker,
            script,
            _listeners: [replies, errors],
        })
    }

    pub fn send(&self, request: &Request) -> Result<(), JsValue> {
        self.worker.post_message(&encode(request)?)
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
        let _ = Url::revoke_object_url(&self.script);
    }
}

/// The worker turns a panic into an exception with its message. A bare trap is then Rust's
/// allocator giving up.
fn fate(error: &str) -> String {
    match error.contains("RuntimeError: unreachable") {
        true => "ran out of memory".to_owned(),
        false => format!("stopped ({})", error.trim_start_matches("Uncaught ")),
    }
}

fn loader(is_lean: bool) -> Result<String, JsValue> {
    let prefix = if is_lean { "lean-" } else { "" };
    let [script, wasm] = ["worker", "engine"].map(|name| {
        let address =
            site::part(&format!("{prefix}{name}")).ok_or("index.html does not name the worker")?;
        js_sys::JSON::stringify(&address.into()).map(String::from)
    });
    let (script, wasm) = (script?, wasm?);
    Ok(format!(
        "importScripts({script}); wasm_bindgen({{module_or_path: {wasm}}}).catch(reportError);"
    ))
}

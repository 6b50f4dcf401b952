//! The page's end of the worker.

use gloo::events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Url, Worker};
use yew::Callback;

use super::browser::{describe, text_blob};
use super::protocol::{Reply, Request, decode, encode};
use super::site;

/// Dropping it ends the worker, whatever that is doing.
pub struct Engine {
    worker: Worker,
    script: String,
    _listeners: [EventListener; 2],
}

impl Engine {
    /// `on_reply` gets an error if the worker fails.
    pub fn start(on_reply: Callback<Result<Reply, String>>) -> Result<Self, JsValue> {
        // Unlike one from an address, a worker from a blob is bound by the page's security policy.
        let script = Url::create_object_url_with_blob(&text_blob(&loader()?, "text/javascript")?)?;
        let worker = Worker::new(&script)?;
        let on_error = on_reply.clone();
        let replies = EventListener::new(&worker, "message", move |event| {
            let reply = decode(event.unchecked_ref::<MessageEvent>().data());
            on_reply.emit(reply.map_err(|error| describe(&error)));
        });
        let errors = EventListener::new(&worker, "error", move |event| {
            let message = event.dyn_ref().map(ErrorEvent::message);
            on_error.emit(Err(message.unwrap_or_else(|| "it did not load".to_owned())));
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

impl Drop for Engine {
    fn drop(&mut self) {
        self.worker.terminate();
        let _ = Url::revoke_object_url(&self.script);
    }
}

fn loader() -> Result<String, JsValue> {
    let [script, wasm] = ["worker", "engine"].map(|name| {
        let address = site::part(name).ok_or("index.html does not name the worker")?;
        js_sys::JSON::stringify(&address.into()).map(String::from)
    });
    let (script, wasm) = (script?, wasm?);
    Ok(format!(
        "importScripts({script}); wasm_bindgen({{module_or_path: {wasm}}}).catch(reportError);"
    ))
}

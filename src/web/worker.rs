//! The worker: reads the files that it is handed, and answers requests.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::protocol::{Reply, Request, decode, encode};
use crate::share::View;
use crate::workspace::page::{Opened, Viewer};

/// An exception that escapes reaches the page as the worker's `error` event.
pub fn start_worker() {
    let mut viewer = Viewer::default();
    let listener = Closure::<dyn FnMut(_) -> _>::new(move |event: MessageEvent| {
        post(&answer(&mut viewer, decode(event.data())?))
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&Reply::Ready).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &Reply) -> Result<(), JsValue> {
    scope().post_message(&encode(reply)?)
}

fn answer(viewer: &mut Viewer, request: Request) -> Reply {
    match request {
        Request::Open {
            name,
            blob,
            admission,
        } => {
            let read = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&blob));
            Reply::Opened(match read {
                Ok(buffer) => viewer.open(&name, &Uint8Array::new(&buffer).to_vec(), admission),
                Err(_) => Opened::Failed(format!(
                    "{name}: the browser cannot read it; if it has changed, add it again"
                )),
            })
        }
        Request::Close(name) => Reply::Closed(viewer.close(&name).map_err(|e| e.to_string())),
        Request::Show { fragment, search } => Reply::Shown(Box::new(
            viewer.show(&View::from_fragment(&fragment), &search),
        )),
        Request::Download { fragment, what } => {
            let file = viewer.download(what, &View::from_fragment(&fragment));
            Reply::Downloaded(file.map_err(|error| error.to_string()))
        }
    }
}

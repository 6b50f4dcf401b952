//! The worker: reads the files that it is handed, and answers requests.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    Blob, DedicatedWorkerGlobalScope, MessageEvent, ReadableStreamDefaultReader,
    ReadableStreamReadResult,
};

use super::browser::describe;
use super::bulk::Parcel;
use super::protocol::{decode, encode};
use super::warmup::warm_up;
use crate::share::bundle::{Bundle, Member};
use crate::share::excerpt::without_unused_data;
use crate::share::{Link, inflate};
use crate::state::{Bytes, Collection, Kept, Reply, Request};
use crate::view::{Admission, Opened, Viewer};
use crate::workspace::{read_archive, read_bundle, screen};

/// An exception that escapes reaches the page as the worker's `error` event.
pub fn start_lean_worker() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
    let (viewer, has_work) = (Rc::<RefCell<Viewer>>::default(), Rc::new(Cell::new(false)));
    viewer.borrow_mut().is_hasty = true;
    spawn_local(warm_up(Rc::clone(&has_work)));
    // The page sends no request before the last is answered, so the answers keep their order.
    let listener = Closure::<dyn FnMut(_) -> _>::new(move |event: MessageEvent| {
        let request = decode(event.data())?;
        has_work.set(has_work.get() || matches!(request, Request::Open { .. }));
        let (viewer, has_work) = (Rc::clone(&viewer), Rc::clone(&has_work));
        spawn_local(async move {
            let reply = answer(&viewer, request).await;
            has_work.set(has_work.get() || !viewer.borrow().is_empty());
            post(reply).unwrap_throw();
        });
        Ok::<_, JsValue>(())
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(Reply::Ready).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: Reply) -> Result<(), JsValue> {
    scope().post_message(&encode(&Parcel::from(reply))?)
}

async fn answer(viewer: &RefCell<Viewer>, request: Request) -> Reply {
    // The page has read the address already, and wrote these itself.
    let link = |fragment: &str| Link::parse(fragment).unwrap_or_default();
    match request {
        Request::Open {
            name,
            bytes,
            admission,
            is_found,
        } => {
            if is_found && let Err(why) = screen_found(&name, &bytes).await {
                return Reply::Opened(Opened::OtherKind(why));
            }
            let content = read(&name, &bytes).await;
            let opened =
                content.and_then(|it| open(&mut viewer.borrow_mut(), &name, it, admission));
            opened.unwrap_or_else(|why| Reply::Opened(Opened::Failed(why)))
        }
        Request::Close(name) => {
            Reply::Closed(viewer.borrow_mut().close(&name).map_err(|e| e.to_string()))
        }
        Request::Decide(answer) => Reply::Decided(viewer.borrow_mut().decide(answer).into()),
        Request::Show { fragment, search } => {
            let update = viewer.borrow_mut().show(&link(&fragment), &search);
            Reply::Shown(update.map(Box::new).map_err(|flaw| flaw.in_link()))
        }
        Request::Share { fragment, sharing } => {
            let shared = viewer.borrow().share(&link(&fragment), &sharing);
            Reply::Shared(shared.map_err(|error| error.to_string()))
        }
        Request::Download { fragment, what } => {
            let file = viewer.borrow_mut().download(what, &link(&fragment));
            let file = file.map_err(|error| error.to_string());
            Reply::Downloaded(file.and_then(|(name, bytes)| Ok((name, blob(&bytes)?))))
        }
        Request::Bundle(all) => Reply::Bundled(pack(all.files, link(&all.fragment)).await),
    }
}

/// Spares the worker a folder's large files of other kinds.
async fn screen_found(name: &str, bytes: &Bytes) -> Result<(), String> {
    // A compressed block must be whole to be unpacked.
    let end = 4.0 * inflate::HEAD_SIZE as f64;
    let start = bytes.blob().slice_with_f64_and_f64(0.0, end);
    match read(name, &start.map_err(|error| describe(&error))?.into()).await {
        Ok(start) => screen(name, &inflate::head(&start[..])).map_err(|error| error.to_string()),
        // Reading all of it will say why.
        Err(_) => Ok(()),
    }
}

/// As a stream, whose pieces the browser frees as it goes. Those of a blocking read would stay until
/// the file had been parsed.
async fn read(name: &str, bytes: &Bytes) -> Result<Vec<u8>, String> {
    // The most that one allocation can hold.
    if bytes.size > isize::MAX as f64 {
        return Err(format!(
            "{name}: the page reads files of up to 2 GiB; use the command"
        ));
    }
    let fill = async {
        let mut content = vec![0; bytes.size as usize];
        let mut rest = &mut content[..];
        let reader = ReadableStreamDefaultReader::new(&bytes.blob().stream()).ok()?;
        while !rest.is_empty() {
            let result: ReadableStreamReadResult = reader.read().await.ok()?.unchecked_into();
            let piece: Uint8Array = result.get_value().dyn_into().ok()?;
            piece.copy_to(rest.split_off_mut(..piece.length() as usize)?);
        }
        Some(content)
    };
    fill.await.ok_or_else(|| {
        format!("{name}: the browser cannot read it; if it has changed, add it again")
    })
}

fn blob(content: &[u8]) -> Result<Bytes, String> {
    let blob = Blob::new_with_buffer_source_sequence(&Array::of1(&Uint8Array::from(content)));
    blob.map(Bytes::from).map_err(|error| describe(&error))
}

fn open(
    viewer: &mut Viewer,
    name: &str,
    content: Vec<u8>,
    admission: Admission,
) -> Result<Reply, String> {
    let kept = |name, is_baseline, bytes: Vec<u8>| {
        Ok::<_, String>(Kept {
            bytes: blob(&bytes)?,
            name,
            is_baseline,
        })
    };
    if let Some(bundle) = read_bundle(name, &content).map_err(|error| error.to_string())? {
        let files = bundle.files.into_iter();
        let files = files.map(|it| kept(it.name, it.is_baseline, it.bytes));
        Ok(Reply::Unpacked(Collection {
            fragment: bundle.link.to_fragment(),
            files: files.collect::<Result<_, _>>()?,
        }))
    } else if let Some(entries) = read_archive(name, &content).map_err(|error| error.to_string())? {
        let files = entries.into_iter();
        let files = files.map(|(path, bytes)| kept(path, false, bytes));
        Ok(Reply::Extracted(files.collect::<Result<_, _>>()?))
    } else {
        Ok(Reply::Opened(viewer.open(name, content, admission)))
    }
}

async fn pack(kept: Vec<Kept>, link: Link) -> Result<Bytes, String> {
    let mut files = Vec::new();
    for file in kept {
        files.push(Member {
            bytes: read(&file.name, &file.bytes).await?,
            name: file.name,
            is_baseline: file.is_baseline,
        });
    }
    let link = without_unused_data(link).map_err(|flaw| flaw.in_link())?;
    let bytes = Bundle { link, files }.write();
    let bytes = bytes.map_err(|flaw| format!("a bundle of these files {flaw}"))?;
    blob(&bytes)
}

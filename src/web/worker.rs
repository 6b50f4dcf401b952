//! The worker: reads the files that it is handed, and answers requests.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::browser::describe;
use super::protocol::{Bytes, Collection, Kept, Reply, Request, decode, encode};
use super::rehearsal::rehearse;
use crate::share::Link;
use crate::share::bundle::{Bundle, Member};
use crate::workspace::page::{Admission, Opened, Viewer};
use crate::workspace::read_bundle;

const PIECE_BYTES: usize = 1 << 24;

/// An exception that escapes reaches the page as the worker's `error` event.
pub fn start_worker() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
    let (mut viewer, has_work) = (Viewer::default(), Rc::new(Cell::new(false)));
    wasm_bindgen_futures::spawn_local(rehearse(Rc::clone(&has_work)));
    let listener = Closure::<dyn FnMut(_) -> _>::new(move |event: MessageEvent| {
        let reply = answer(&mut viewer, decode(event.data())?);
        has_work.set(has_work.get() || !viewer.is_empty());
        post(&reply)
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
    // The page has read the address already, and wrote these itself.
    let link = |fragment: &str| Link::parse(fragment).unwrap_or_default();
    match request {
        Request::Open {
            name,
            bytes,
            admission,
        } => {
            let opened = open(viewer, &name, &bytes, admission);
            opened.unwrap_or_else(|why| Reply::Opened(Opened::Failed(why), None))
        }
        Request::Close(name) => Reply::Closed(viewer.close(&name).map_err(|e| e.to_string())),
        Request::Show { fragment, search } => {
            let update = viewer.show(&link(&fragment), &search);
            let parcel = update.map(|update| Box::new(update.into()));
            Reply::Shown(parcel.map_err(|flaw| flaw.in_link()))
        }
        Request::Share { fragment, sharing } => {
            let shared = viewer.share(&link(&fragment), &sharing);
            Reply::Shared(shared.map_err(|error| error.to_string()))
        }
        Request::Download { fragment, what } => {
            let file = viewer.download(what, &link(&fragment));
            let file = file.map_err(|error| error.to_string());
            Reply::Downloaded(
                file.and_then(|(name, bytes)| Ok((name, blob(&Uint8Array::from(&bytes[..]))?))),
            )
        }
        Request::Bundle(all) => Reply::Bundled(pack(all.files, link(&all.fragment))),
    }
}

/// The content, and a copy that the browser holds. It is read in pieces, as the whole would
/// otherwise be in the tab's memory twice.
fn read(name: &str, Bytes(file): &Bytes) -> Result<(Vec<u8>, Array), String> {
    // The most that one allocation can hold.
    if file.size() > isize::MAX as f64 {
        return Err(format!(
            "{name}: the page reads files of up to 2 GiB; use the command"
        ));
    }
    let (mut content, copy) = (vec![0; file.size() as usize], Array::new());
    let mut fill = || -> Result<(), JsValue> {
        let reader = FileReaderSync::new()?;
        for (piece, start) in content
            .chunks_mut(PIECE_BYTES)
            .zip((0..).step_by(PIECE_BYTES))
        {
            let slice = file.slice_with_f64_and_f64(start as f64, (start + piece.len()) as f64)?;
            let buffer = reader.read_as_array_buffer(&slice)?;
            let bytes = Uint8Array::new(&buffer);
            if bytes.length() as usize != piece.len() {
                return Err(JsValue::NULL);
            }
            bytes.copy_to(piece);
            if file.has_type::<web_sys::File>() {
                copy.push(&Blob::new_with_buffer_source_sequence(&Array::of1(&bytes))?.into());
            }
            // This frees it now. The collector would not run before the file is parsed.
            _ = buffer.transfer_with_length(0);
        }
        Ok(())
    };
    fill().map_err(|_| {
        format!("{name}: the browser cannot read it; if it has changed, add it again")
    })?;
    Ok((content, copy))
}

fn blob(content: &JsValue) -> Result<Bytes, String> {
    let blob = Blob::new_with_buffer_source_sequence(&Array::of1(content));
    blob.map(Bytes).map_err(|error| describe(&error))
}

fn open(
    viewer: &mut Viewer,
    name: &str,
    bytes: &Bytes,
    admission: Admission,
) -> Result<Reply, String> {
    let (content, pieces) = read(name, bytes)?;
    let Some(bundle) = read_bundle(name, &content).map_err(|error| error.to_string())? else {
        let opened = viewer.open(name, content, admission);
        let is_from_disk = opened == Opened::Added && bytes.0.has_type::<web_sys::File>();
        let copy = is_from_disk.then(|| Blob::new_with_blob_sequence(&pieces).map(Bytes));
        let copy = copy.transpose().map_err(|error| describe(&error))?;
        return Ok(Reply::Opened(opened, copy));
    };
    let kept = |member: Member| {
        Ok::<_, String>(Kept {
            bytes: blob(&Uint8Array::from(&member.bytes[..]))?,
            name: member.name,
            is_baseline: member.is_baseline,
        })
    };
    Ok(Reply::Unpacked(Collection {
        fragment: bundle.link.to_fragment(),
        files: bundle
            .files
            .into_iter()
            .map(kept)
            .collect::<Result<_, _>>()?,
    }))
}

fn pack(files: Vec<Kept>, link: Link) -> Result<Bytes, String> {
    let member = |file: Kept| {
        Ok::<_, String>(Member {
            bytes: read(&file.name, &file.bytes)?.0,
            name: file.name,
            is_baseline: file.is_baseline,
        })
    };
    let files = files.into_iter().map(member).collect::<Result<_, _>>()?;
    let bytes = Bundle { link, files }.write();
    let bytes = bytes.map_err(|flaw| format!("a bundle of these files {flaw}"))?;
    blob(&Uint8Array::from(&bytes[..]))
}

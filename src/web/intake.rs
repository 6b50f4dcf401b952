//! Gets files from a drop, from the file picker, or from the site itself.

use js_sys::{Array, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry,
    FileSystemFileEntry,
};

use super::{browser, site};
use crate::share::Example;
use crate::state::{Incoming, Origin};
use crate::view::Admission;

impl Incoming {
    fn from_file(file: File) -> Self {
        let path = Reflect::get(&file, &"webkitRelativePath".into()).unwrap_or_default();
        match path.as_string().filter(|path| !path.is_empty()) {
            Some(path) => Self::new(path, Blob::from(file), Origin::Folder),
            None => Self::new(file.name(), Blob::from(file), Origin::Chosen),
        }
    }
}

pub fn picked(files: &FileList) -> Vec<Incoming> {
    let files = (0..files.length()).filter_map(|index| files.get(index));
    let mut files: Vec<Incoming> = files.map(Incoming::from_file).collect();
    files.retain(|file| file.origin == Origin::Chosen || !file.name.contains("/."));
    files
}

pub fn holds_files(transfer: &DataTransfer) -> bool {
    transfer.types().includes(&"Files".into(), 0)
}

/// The files, and a message for each that cannot be had. A drop's items can be taken only during its
/// event, so that part is not deferred.
pub fn dropped(
    transfer: &DataTransfer,
) -> impl Future<Output = (Vec<Incoming>, Vec<String>)> + use<> {
    let items = transfer.items();
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        match item.webkit_get_as_entry().ok().flatten() {
            Some(entry) if entry.is_directory() => folders.push(entry),
            _ => files.extend(item.get_as_file().ok().flatten().map(Incoming::from_file)),
        }
    }
    async move {
        let (loose, mut faults) = (files.len(), Vec::new());
        let fault = |entry: &FileSystemEntry| {
            path(entry) + ": the browser cannot read it; it may be a symbolic link"
        };
        while let Some(folder) = folders.pop() {
            let Ok(entries) = entries(folder.unchecked_ref()).await else {
                faults.push(fault(&folder));
                continue;
            };
            for entry in entries {
                match entry.is_directory() {
                    _ if entry.name().starts_with('.') => {}
                    true => folders.push(entry),
                    false => match file_in_folder(entry.unchecked_ref()).await {
                        Ok(file) => files.push(file),
                        Err(_) => faults.push(fault(&entry)),
                    },
                }
            }
        }
        files[loose..].sort_by(|a, b| a.name.cmp(&b.name));
        (files, faults)
    }
}

fn path(entry: &FileSystemEntry) -> String {
    entry.full_path().trim_start_matches('/').to_owned()
}

async fn entries(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut entries) = (folder.create_reader(), Vec::new());
    loop {
        let batch = Promise::new(&mut |resolve, reject| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&resolve, &reject) {
                let _ = reject.call1(&JsValue::NULL, &error);
            }
        });
        let batch: Array = batch.await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(entries);
        }
        entries.extend(batch.iter().map(JsCast::unchecked_into));
    }
}

async fn file_in_folder(entry: &FileSystemFileEntry) -> Result<Incoming, JsValue> {
    let file = Promise::new(&mut |resolve, reject| {
        entry.file_with_callback_and_callback(&resolve, &reject);
    });
    let file: Blob = file.await?.unchecked_into();
    Ok(Incoming::new(path(entry), file, Origin::Folder))
}

pub async fn example(name: &str) -> Result<Vec<Incoming>, JsValue> {
    let found = Example::named(name).zip(site::part("examples"));
    let (example, folder) =
        found.ok_or_else(|| format!("There is no example called `{name}` here."))?;
    let mut files = Vec::new();
    for extension in example.endings {
        let file = format!("{name}.{extension}");
        let blob = browser::fetch(&format!("{folder}{name}/{file}")).await?;
        files.push(Incoming {
            admission: Admission::Sum,
            ..Incoming::new(file, blob, Origin::Example)
        });
    }
    Ok(files)
}

/// The bundle inside an exported page.
pub async fn own_bundle() -> Result<Vec<Incoming>, JsValue> {
    let bundle = browser::fetch(&site::part("bundle").unwrap_or_default()).await;
    let bundle = bundle.map_err(|_| "the data in this file is damaged")?;
    let name = "the data in this file".to_owned();
    Ok(vec![Incoming::new(name, bundle, Origin::Address)])
}

/// As a stream, the copy never lies whole in the tab's memory.
pub async fn copy(file: &Blob) -> Result<Blob, JsValue> {
    let stream = web_sys::Response::new_with_opt_readable_stream(Some(&file.stream()))?;
    Ok(stream.blob()?.await?.unchecked_into())
}

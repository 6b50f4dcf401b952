//! Keeps sets of the user's files in the browser, each with its last view.
//!
//! Each entry of a tab's history knows its set, so a reload and Back bring the right files.

use idb::{Database, ObjectStore, TransactionMode};
use js_sys::{Array, Date, Math, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::protocol::{decode, encode};
use super::site;
use crate::share::bundle::lacks_last_line_break;
use crate::state::{Collection, Kept, Label, Report, SetId, Shelf, StorageTask, Wanted};

/// Of the database. A change to what it holds needs a new one, with an upgrade in [`transact`].
const VERSION: u32 = 1;
/// Both are keyed by set. The files are apart, as their label changes far more often.
const STORES: [&str; 2] = ["files", "labels"];
const MOST_SETS: usize = 6;
/// Enough of a file to tell its kind.
const START_SIZE: i32 = 1 << 16;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

impl SetId {
    pub fn fresh() -> Self {
        Self(Date::now() + Math::random())
    }

    fn key(self) -> JsValue {
        self.0.into()
    }
}

/// Sites under one origin, as on GitHub Pages, each have their own.
pub fn name() -> String {
    let home = site::home();
    let folder = home.rsplit_once('/').map_or(&*home, |(folder, _)| folder);
    format!("irheat {folder}")
}

async fn transact<T>(work: impl AsyncFnOnce(&[ObjectStore; 2]) -> Outcome<T>) -> Outcome<T> {
    let [files, labels] = STORES.map(ObjectStore::builder);
    let database = Database::builder(&name()).version(VERSION);
    let database = database.add_object_store(files).add_object_store(labels);
    let database = database.build().await?;
    let transaction = database.transaction(&STORES, TransactionMode::ReadWrite)?;
    // It closes once the transaction ends, and so never holds up a later version's upgrade.
    database.close();
    let [files, labels] = STORES.map(|name| transaction.object_store(name));
    let value = work(&[files?, labels?]).await?;
    match transaction.await?.is_committed() {
        true => Ok(value),
        false => Err("the browser refused".into()),
    }
}

fn read<T: DeserializeOwned>(value: JsValue) -> Outcome<T> {
    Ok(decode(value).map_err(|_| "it is damaged")?)
}

async fn put(store: &ObjectStore, set: SetId, value: &impl Serialize) -> Outcome<()> {
    let value = encode(value).map_err(|_| "it cannot be stored")?;
    store.put(&value, Some(&set.key()))?.await?;
    Ok(())
}

async fn all_labels(store: &ObjectStore) -> Outcome<Vec<Label>> {
    let labels = store.get_all(None, None)?.await?.into_iter().map(read);
    let mut labels: Vec<Label> = labels.collect::<Outcome<_>>()?;
    labels.sort_by(|a, b| b.used.total_cmp(&a.used));
    Ok(labels)
}

pub async fn perform(task: StorageTask) -> Report {
    match task {
        StorageTask::Save(set, files) => save(set, &files)
            .await
            .map_or(Report::Refused, Report::Saved),
        StorageTask::List => {
            let labels = transact(async |[_, labels]| all_labels(labels).await);
            Report::Listed(labels.await.unwrap_or_default())
        }
        StorageTask::Clear => match clear().await {
            Ok(()) => Report::Cleared,
            Err(error) => Report::NotCleared(error.to_string()),
        },
    }
}

pub async fn load(wanted: Wanted) -> Outcome<(Collection, Shelf)> {
    let (mut collection, shelf) = load_as_stored(wanted).await?;
    for Kept { bytes, .. } in &mut collection.files {
        // If it cannot be read, opening it will say so.
        if let Ok(Some(whole)) = with_last_line_break(bytes.blob()).await {
            *bytes = whole.into();
        }
    }
    Ok((collection, shelf))
}

/// `None` if the file needs none.
async fn with_last_line_break(file: &Blob) -> Result<Option<Blob>, JsValue> {
    let bytes = async |part: Blob| -> Result<Vec<u8>, JsValue> {
        Ok(Uint8Array::new(&part.array_buffer().await?).to_vec())
    };
    let last = bytes(file.slice_with_i32(-1)?).await?;
    let Some(&last) = last.first().filter(|&&last| last != b'\n') else {
        return Ok(None);
    };
    let start = bytes(file.slice_with_i32_and_i32(0, START_SIZE)?).await?;
    let join = || Blob::new_with_blob_sequence(&Array::of2(file, &"\n".into()));
    lacks_last_line_break(&start, last).then(join).transpose()
}

async fn load_as_stored(wanted: Wanted) -> Outcome<(Collection, Shelf)> {
    transact(async |[files, store]| {
        let mut labels = all_labels(store).await?;
        let set = match wanted {
            Wanted::Own(set) => Some(set),
            Wanted::Borrowed(set) => set.or(labels.first().map(|label| label.set)),
        };
        let label = labels
            .iter_mut()
            .find(|it| Some(it.set) == set && !it.names.is_empty());
        let Some(label) = label else {
            return Ok((Collection::default(), Shelf { labels, set: None }));
        };
        label.is_shared |= matches!(wanted, Wanted::Borrowed(_));
        put(store, label.set, label).await?;
        let collection = Collection {
            files: read(files.get(label.set.key())?.await?.unwrap_or_default())?,
            fragment: label.fragment.clone(),
        };
        Ok((collection, Shelf { labels, set }))
    })
    .await
}

/// A set with no files makes the next visit start empty.
async fn save(set: SetId, collection: &Collection) -> Outcome<Shelf> {
    transact(async |stores @ [files, store]| {
        let mut labels = all_labels(store).await?;
        let is_shared = labels.iter().any(|it| it.set == set && it.is_shared);
        let label = Label {
            set: if is_shared { SetId::fresh() } else { set },
            names: collection.files.iter().map(|it| it.name.clone()).collect(),
            fragment: collection.fragment.clone(),
            used: Date::now(),
            is_shared: false,
        };
        let is_stale = |it: &mut Label| it.set == label.set || it.names.is_empty();
        let mut stale: Vec<Label> = labels.extract_if(.., is_stale).collect();
        let room = MOST_SETS - usize::from(!label.names.is_empty());
        stale.extend(labels.drain(labels.len().min(room)..));
        for store in stores {
            for label in &stale {
                store.delete(label.set.key())?.await?;
            }
        }
        put(files, label.set, &collection.files).await?;
        put(store, label.set, &label).await?;
        let set = Some(label.set);
        labels.insert(0, label);
        Ok(Shelf { labels, set })
    })
    .await
}

pub async fn save_view(set: SetId, fragment: String) -> Outcome<()> {
    transact(async |[_, store]| match store.get(set.key())?.await? {
        Some(label) => {
            let mut label: Label = read(label)?;
            (label.fragment, label.used) = (fragment, Date::now());
            put(store, set, &label).await
        }
        // The storage has been cleared, and a view holds names too.
        None => Ok(()),
    })
    .await
}

/// Every tab's.
async fn clear() -> Outcome<()> {
    transact(async |stores| {
        for store in stores {
            store.clear()?.await?;
        }
        Ok(())
    })
    .await
}

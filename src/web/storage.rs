//! Keeps the user's files and view in the browser, for a reload and for the next visit.
//!
//! Each set of files has a number, and a tab remembers the number of its own. So a reload gives a
//! tab what it had, whatever other tabs have opened since. A new tab starts with the newest set.

use gloo::utils::window;
use idb::{Database, ObjectStore, TransactionMode};
use wasm_bindgen::JsValue;
use web_sys::Storage;

use super::protocol::{Collection, Kept, decode, encode};
use super::site;

/// Of the database. A change to what it holds needs a new one, with an upgrade in [`open`].
const VERSION: u32 = 1;
/// Both are keyed by a set's number. The view is apart, as it changes far more often.
const STORES: [&str; 2] = ["files", "views"];
const MOST_SETS: usize = 4;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Sites under one origin, as on GitHub Pages, each have their own.
fn name() -> String {
    let home = site::home();
    format!(
        "irheat {}",
        home.rsplit_once('/').map_or(&*home, |(folder, _)| folder)
    )
}

async fn open() -> Result<Database, idb::Error> {
    let [files, views] = STORES.map(ObjectStore::builder);
    let database = Database::builder(&name()).version(VERSION);
    database
        .add_object_store(files)
        .add_object_store(views)
        .build()
        .await
}

/// A set that a tab shows.
#[derive(Clone, Copy)]
struct Claim {
    number: f64,
    /// The tab made it, so no other is likely to want it once this one has moved on.
    is_own: bool,
}

impl Claim {
    fn memory() -> Option<Storage> {
        window().session_storage().ok()?
    }

    fn read() -> Option<Self> {
        let text = Self::memory()?.get_item(&name()).ok()??;
        let (number, is_own) = text.split_once(' ')?;
        Some(Self {
            number: number.parse().ok()?,
            is_own: is_own.parse().ok()?,
        })
    }

    fn write(self) {
        let text = format!("{} {}", self.number, self.is_own);
        let _ = Self::memory().map(|memory| memory.set_item(&name(), &text));
    }
}

async fn transact<T>(
    mode: TransactionMode,
    work: impl AsyncFnOnce(&[ObjectStore; 2]) -> Outcome<T>,
) -> Outcome<T> {
    let database = open().await?;
    let transaction = database.transaction(&STORES, mode)?;
    // It closes once the transaction ends, and so never holds up a later version's upgrade.
    database.close();
    let [files, views] = STORES.map(|name| transaction.object_store(name));
    let value = work(&[files?, views?]).await?;
    match transaction.await?.is_committed() {
        true => Ok(value),
        false => Err("the browser refused".into()),
    }
}

/// The tab's set, and whether any set at all has files.
pub async fn load() -> Outcome<(Collection, bool)> {
    transact(TransactionMode::ReadOnly, async |[files, views]| {
        let numbers = files.get_all_keys(None, None)?.await?;
        let newest = numbers.last().and_then(JsValue::as_f64);
        let claim = Claim::read().or(newest.map(|number| Claim {
            number,
            is_own: false,
        }));
        let sets = files.get_all(None, None)?.await?.into_iter().map(decode);
        let sets: Vec<Vec<Kept>> = sets
            .collect::<Result<_, _>>()
            .map_err(|_| "it is damaged")?;
        let mut collection = Collection::default();
        if let Some(claim) = claim {
            claim.write();
            let at = numbers.iter().position(|number| *number == claim.number);
            collection.files = at.map_or_else(Vec::new, |at| sets[at].clone());
            let view = views.get(JsValue::from(claim.number))?.await?;
            collection.fragment = view.and_then(|view| view.as_string()).unwrap_or_default();
        }
        Ok((collection, sets.iter().any(|set| !set.is_empty())))
    })
    .await
}

/// Gives whether any set at all now has files.
pub async fn save(collection: &Collection) -> Outcome<bool> {
    let (old, number) = (Claim::read(), js_sys::Date::now());
    // First, so that a reload after a failure does not bring back files that the user has left.
    Claim {
        number,
        is_own: true,
    }
    .write();
    let set = encode(&collection.files).map_err(|_| "it cannot be stored")?;
    transact(
        TransactionMode::ReadWrite,
        async |stores @ [files, views]| {
            let mut others = files.get_all_keys(None, None)?.await?;
            let is_left = |it: &mut JsValue| old.is_some_and(|old| old.is_own && *it == old.number);
            let mut stale: Vec<JsValue> = others.extract_if(.., is_left).collect();
            stale.extend(others.drain(..others.len().saturating_sub(MOST_SETS - 1)));
            for (number, store) in stale
                .iter()
                .flat_map(|it| stores.iter().map(move |store| (it, store)))
            {
                store.delete(number.clone())?.await?;
            }
            files.put(&set, Some(&number.into()))?.await?;
            views
                .put(&(&collection.fragment).into(), Some(&number.into()))?
                .await?;
            let sets = files.get_all(None, None)?.await?;
            Ok(sets.iter().any(|set| js_sys::Array::from(set).length() > 0))
        },
    )
    .await
}

pub async fn save_view(fragment: String) -> Outcome<()> {
    let number = JsValue::from(Claim::read().ok_or("there is no set")?.number);
    transact(TransactionMode::ReadWrite, async |[files, views]| {
        // Another tab may have cleared the storage, and a view holds names too.
        if files.get_key(number.clone())?.await?.is_some() {
            views.put(&fragment.into(), Some(&number))?.await?;
        }
        Ok(())
    })
    .await
}

/// Every tab's.
pub async fn clear() -> Outcome<()> {
    transact(TransactionMode::ReadWrite, async |stores| {
        for store in stores {
            store.clear()?.await?;
        }
        Ok(())
    })
    .await
}

//! Hands the user's files and view to the browser's storage.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, File, Response};

use super::{App, Message};
use crate::share::{Link, Mode, Source};
use crate::web::protocol::Collection;
use crate::web::site;
use crate::web::storage::{self, Label, SetId, Shelf};

const VIEW_SETTLING_MS: u32 = 300;

/// What the browser's storage holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Keeping {
    /// The tab's own files: those that are open, or that a link or an example has set aside.
    pub set: Option<SetId>,
    pub labels: Rc<[Label]>,
    /// It would not take the open files.
    pub has_refused: bool,
}

#[derive(Default)]
pub struct Keeper {
    pub keeping: Keeping,
    /// The open files differ from those that the storage was last given.
    pub is_behind: bool,
    pub is_busy: bool,
    /// How many files are being copied. The storage waits for those.
    pub copies: usize,
    /// The last view of the user's own files, with their steps.
    pub fragment: String,
    view_save: Option<Timeout>,
}

impl App {
    /// An iframe and an exported page show another person's data, and leave nothing behind.
    pub(super) fn may_store(&self) -> bool {
        self.link.mode != Mode::Embed && !site::is_exported()
    }

    /// A browser cannot read a file again once a rebuild has changed it. As a stream, the copy never
    /// lies whole in the tab's memory.
    pub(super) fn copy(&mut self, file: File) {
        let send = self.send.clone();
        self.keeper.copies += 1;
        spawn_local(async move {
            let copy = async {
                let stream = Response::new_with_opt_readable_stream(Some(&file.stream()))?;
                Ok::<Blob, JsValue>(stream.blob()?.await?.unchecked_into())
            };
            let copy = copy.await.ok();
            send.emit(Message::Copied(file.into(), copy));
        });
    }

    pub(super) fn copied(&mut self, original: &Blob, copy: Option<Blob>) {
        self.keeper.copies -= 1;
        if let Some(copy) = copy {
            self.library.replace(original, &copy);
        }
        self.keep();
    }

    /// Stores what has just been shown.
    pub(super) fn keep(&mut self) {
        let is_own = self.link.source == Source::Files && self.library.is_settled();
        let Some(set) = self.keeper.keeping.set.filter(|_| is_own) else {
            return;
        };
        let link = Link {
            mode: Mode::Work,
            ..Link::clone(&self.link)
        };
        let fragment = link.to_fragment();
        self.keeper.fragment.clone_from(&fragment);
        if !self.may_store() || self.keeper.is_busy || self.keeper.copies > 0 {
            return;
        }
        if std::mem::take(&mut self.keeper.is_behind) {
            let collection = Collection {
                files: self.library.kept(),
                fragment,
            };
            self.keeper.view_save = None;
            self.use_storage(async move { storage::save(set, &collection).await.ok() });
        } else if !self.library.is_empty() {
            // The address has the view too, so a failure loses little.
            let save =
                move || spawn_local(async move { drop(storage::save_view(set, fragment).await) });
            self.keeper.view_save = Some(Timeout::new(VIEW_SETTLING_MS, save));
        }
    }

    /// For the empty page, when the address has led to no files.
    pub(super) fn list_sets(&mut self) {
        if self.may_store() && !self.keeper.is_busy {
            self.use_storage(async {
                let labels = storage::list().await.unwrap_or_default();
                Some(Shelf { labels, set: None })
            });
        }
    }

    pub(super) fn clear_storage(&mut self) {
        let (labels, send) = (self.keeper.keeping.labels.to_vec(), self.send.clone());
        self.use_storage(async move {
            let Err(error) = storage::clear().await else {
                return Some(Shelf::default());
            };
            send.emit(Message::Fail(
                format!("cannot clear the storage: {error}").into(),
            ));
            Some(Shelf { labels, set: None })
        });
    }

    /// `work` gives `None` if the storage would not take the files.
    fn use_storage(&mut self, work: impl Future<Output = Option<Shelf>> + 'static) {
        let (set, send) = (self.keeper.keeping.set, self.send.clone());
        self.keeper.is_busy = true;
        spawn_local(async move { send.emit(Message::Kept(set, work.await)) });
    }

    pub(super) fn kept(&mut self, asked_for: Option<SetId>, shelf: Option<Shelf>) {
        let keeping = &mut self.keeper.keeping;
        (self.keeper.is_busy, keeping.has_refused) = (false, shelf.is_none());
        // After a refusal, a reload must not bring back the files as they were before.
        let set = shelf
            .as_ref()
            .map_or(Some(SetId::fresh()), |shelf| shelf.set);
        if let Some(shelf) = shelf {
            keeping.labels = shelf.labels.into();
        }
        if set.is_some() && keeping.set == asked_for {
            keeping.set = set;
            self.address.correct(None, set);
        }
        self.keep();
    }
}

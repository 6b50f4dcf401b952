//! Hands the user's files and view to the browser's storage.

use gloo::timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;

use super::{App, Message};
use crate::share::{Link, Mode, Source};
use crate::web::protocol::Collection;
use crate::web::{site, storage};

const VIEW_SETTLING_MS: u32 = 300;

/// What the browser's storage holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Keeping {
    #[default]
    Nothing,
    /// Files, but not this tab's.
    Others,
    These,
    /// It would not take the open files.
    Refused,
}

impl Keeping {
    /// `has_files` is for the whole storage.
    pub fn of(own: &Collection, has_files: bool) -> Self {
        match (own.files.is_empty(), has_files) {
            (false, _) => Self::These,
            (true, true) => Self::Others,
            (true, false) => Self::Nothing,
        }
    }
}

#[derive(Default)]
pub struct Keeper {
    pub keeping: Keeping,
    /// The open files differ from those that the storage was last given.
    pub is_behind: bool,
    pub writes_under_way: usize,
    /// The last view of the user's own files, with their steps.
    pub fragment: String,
    view_save: Option<Timeout>,
}

impl App {
    /// An iframe and an exported page show another person's data, and leave nothing behind.
    pub(super) fn may_store(&self) -> bool {
        self.link.mode != Mode::Embed && !site::is_exported()
    }

    /// Stores what has just been shown.
    pub(super) fn keep(&mut self) {
        if self.link.source != Source::Files || !self.may_store() || !self.library.is_settled() {
            return;
        }
        let link = Link {
            mode: Mode::Work,
            ..Link::clone(&self.link)
        };
        let (fragment, send) = (link.to_fragment(), self.send.clone());
        self.keeper.fragment.clone_from(&fragment);
        if std::mem::take(&mut self.keeper.is_behind) {
            let collection = Collection {
                files: self.library.kept(),
                fragment,
            };
            self.keeper.writes_under_way += 1;
            self.keeper.view_save = None;
            spawn_local(async move {
                let saved = storage::save(&collection).await;
                send.emit(Message::Kept(
                    saved.map_or(Keeping::Refused, |any| Keeping::of(&collection, any)),
                ));
            });
        } else if !self.library.is_empty() {
            // The address has the view too, so a failure loses little.
            let save = move || spawn_local(async { drop(storage::save_view(fragment).await) });
            self.keeper.view_save = Some(Timeout::new(VIEW_SETTLING_MS, save));
        }
    }

    pub(super) fn clear_storage(&mut self) {
        let (before, send) = (self.keeper.keeping, self.send.clone());
        self.keeper.writes_under_way += 1;
        spawn_local(async move {
            let cleared = storage::clear().await;
            if let Err(error) = &cleared {
                send.emit(Message::Fail(
                    format!("cannot clear the storage: {error}").into(),
                ));
            }
            send.emit(Message::Kept(cleared.map_or(before, |()| Keeping::Nothing)));
        });
    }
}

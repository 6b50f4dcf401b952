//! Hands the user's files and view to the browser's storage.

use std::rc::Rc;

use super::{
    Bytes, Effect, Label, News, Notice, Remedy, Report, SetId, State, StorageTask, StoredSets,
};
use crate::share::{Link, Mode, Source};

const REFUSED: &str = "this browser would not keep these files, so a reload closes them. Export a \
                       bundle to keep them";
const LOST: &str = "this browser no longer keeps these files, as its storage was cleared or another \
                    tab needed the room. A reload closes them";

#[derive(Default)]
pub struct Persistence {
    pub stored: StoredSets,
    /// The open files differ from those that the storage was last given.
    pub is_behind: bool,
    pub is_busy: bool,
    /// Something was shown while the storage was busy.
    is_waiting: bool,
    /// The storage may have changed since its sets were listed.
    is_stale: bool,
    /// How many files are being copied. The storage waits for those.
    pub copies: usize,
    /// The last view of the user's own files, with their steps.
    pub fragment: String,
}

impl State {
    /// An iframe and an exported page show another person's data, and leave nothing behind.
    pub(super) fn may_store(&self) -> bool {
        self.link.mode != Mode::Embed && !self.host.is_exported
    }

    /// A browser cannot read a file again once a rebuild has changed it.
    pub(super) fn copy(&mut self, file: Bytes) {
        self.persistence.copies += 1;
        self.effects.push(Effect::Copy(file));
    }

    pub(super) fn copied(&mut self, original: &Bytes, copy: Option<Bytes>) {
        self.persistence.copies -= 1;
        if let Some(copy) = copy {
            self.library.replace(original, &copy);
        }
        self.keep();
    }

    /// Stores what has just been shown.
    pub(super) fn keep(&mut self) {
        let is_own = self.link.source == Source::Files && self.library.is_settled();
        let Some(set) = self.persistence.stored.set.filter(|_| is_own) else {
            return;
        };
        let fragment = self.link.in_mode(Mode::Work).to_fragment();
        self.persistence.fragment.clone_from(&fragment);
        self.persistence.is_waiting = self.persistence.is_busy;
        if !self.may_store() || self.persistence.is_busy || self.persistence.copies > 0 {
            return;
        }
        if std::mem::take(&mut self.persistence.is_behind) {
            let collection = self.library.collection(fragment);
            self.use_storage(StorageTask::Save(set, collection));
        } else if !self.library.is_empty() {
            self.effects.push(Effect::StoreView(set, fragment));
        }
    }

    /// For a change that needs no new screen, such as a pan.
    pub(super) fn store_view(&mut self, link: &Link) {
        let is_stored =
            link.source == Source::Files && self.may_store() && !self.library.is_empty();
        if let Some(set) = self.persistence.stored.set.filter(|_| is_stored) {
            self.persistence.fragment = link.in_mode(Mode::Work).to_fragment();
            self.effects
                .push(Effect::StoreView(set, self.persistence.fragment.clone()));
        }
    }

    /// For the empty page, when the address has led to no files, and after another tab's news.
    pub(super) fn list_sets(&mut self) {
        self.persistence.is_stale = self.persistence.is_busy;
        if self.may_store() && !self.persistence.is_busy {
            self.use_storage(StorageTask::List);
        }
    }

    pub(super) fn hear(&mut self, news: News) {
        if news == News::Cleared {
            self.forget_closed_files();
        }
        self.list_sets();
    }

    /// Neither Back nor Undo may bring back what the user has asked the browser to forget.
    fn forget_closed_files(&mut self) {
        self.sources.forget_parked();
        self.withdraw_offers();
    }

    pub(super) fn clear_storage(&mut self) {
        self.forget_closed_files();
        self.persistence.is_behind = false;
        self.use_storage(StorageTask::Clear);
    }

    fn use_storage(&mut self, task: StorageTask) {
        self.persistence.is_busy = true;
        self.effects
            .push(Effect::Store(self.persistence.stored.set, task));
    }

    pub(super) fn kept(&mut self, asked_for: Option<SetId>, report: Report) {
        self.persistence.is_busy = false;
        let has_files = self.link.source == Source::Files && !self.library.is_empty();
        match report {
            Report::Saved(shelf) => {
                self.effects.push(Effect::Tell(News::Changed));
                self.note_save(asked_for, shelf.set, false);
                self.persistence.stored.labels = shelf.labels.into();
            }
            Report::Refused => {
                // A reload must not bring back the files as they were before.
                self.note_save(asked_for, Some((self.host.fresh_set)()), true);
                self.notices
                    .extend(has_files.then(|| Notice::Note(REFUSED.to_owned())));
            }
            Report::Cleared => {
                self.effects.push(Effect::Tell(News::Cleared));
                self.persistence.stored.labels = Rc::default();
            }
            Report::NotCleared(why) => self.report(format!("cannot clear the storage: {why}")),
            Report::Listed(labels) => {
                let stored = &mut self.persistence.stored;
                let has_own = |labels: &[Label]| labels.iter().any(|it| Some(it.set) == stored.set);
                if has_files && has_own(&stored.labels) && !has_own(&labels) {
                    (self.notices).push(Notice::Offer(LOST.to_owned(), vec![Remedy::Keep]));
                }
                stored.labels = labels.into();
            }
        }
        if self.persistence.is_stale {
            self.list_sets();
        } else if std::mem::take(&mut self.persistence.is_waiting) {
            self.keep();
        }
    }

    /// The files that were given as the set `asked_for` now go by `set`.
    fn note_save(&mut self, asked_for: Option<SetId>, set: Option<SetId>, has_refused: bool) {
        self.notices
            .retain(|it| *it != Notice::Note(REFUSED.to_owned()));
        let stored = &mut self.persistence.stored;
        stored.has_refused = has_refused;
        if set.is_some() && stored.set == asked_for {
            stored.set = set;
            self.correct_address(None);
        }
    }
}

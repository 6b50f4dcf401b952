//! Gets the data that the address names.

use std::rc::Rc;

use super::incoming::{self};
use super::{Arrival, Collection, Effect, Fetch, Progress, Remote, SetId, State, Wanted};
use crate::analysis::Paths;
use crate::share::{Link, Mode, Source, View};

#[derive(Default)]
pub struct Sources {
    /// The one that the library belongs to. After a failure there is none, so it can be tried again.
    entered: Option<Source>,
    /// The set that was last left, so that it comes back even where there is no storage.
    parked: Option<(SetId, Collection)>,
    /// The set that the user has just asked to see again.
    wanted: Option<Wanted>,
    /// Files to fetch, once the user agrees.
    proposed: Vec<Remote>,
    /// What is on its way.
    awaited: Option<&'static str>,
    /// How many drops are being listed.
    pub drops: usize,
}

impl Sources {
    pub fn is_busy(&self) -> bool {
        self.awaited.is_some() || self.drops > 0
    }

    pub fn progress(&self) -> Option<Progress> {
        Some(Progress {
            task: self.awaited?.to_owned(),
            share: None,
        })
    }

    /// The library holds the tab's own set, and may change it.
    pub fn has_own_files(&self) -> bool {
        self.entered == Some(Source::Files) && self.awaited.is_none()
    }

    pub fn forget_parked(&mut self) {
        self.parked = None;
    }
}

impl State {
    /// The files on other sites that the user is being asked about.
    pub fn foreign(&self) -> Vec<Remote> {
        let proposed = self.sources.proposed.iter();
        proposed.filter(|it| it.origin.is_some()).cloned().collect()
    }

    pub(super) fn leave_source(&mut self) {
        if self.sources.has_own_files() && !self.library.settled().is_empty() {
            let own = self.library.collection(self.persistence.fragment.clone());
            self.sources.parked = self.persistence.stored.set.map(|set| (set, own));
        }
        self.stop_waiting();
        self.persistence.is_behind = false;
        if self.sources.entered.take().is_some() || !self.library.is_empty() {
            (self.library, self.screen, self.search, self.notices) = Default::default();
            self.restart();
        }
    }

    /// Turns to a stored set, or else to the tab's own, with the view that it last had.
    pub(super) fn reopen(&mut self, set: Option<SetId>) {
        self.leave_source();
        let own = self.persistence.stored.set;
        self.sources.wanted = Some(match set.or(own) {
            Some(set) if Some(set) == own => Wanted::Own(set),
            set => Wanted::Borrowed(set),
        });
        self.persistence.stored.set = set.or(own);
        self.edit(|link| *link = Link::default());
    }

    pub(super) fn enter_source(&mut self) {
        let source = self.link.source.clone();
        if self.sources.entered.as_ref() == Some(&source) {
            return;
        }
        self.leave_source();
        self.notices.clear();
        self.sources.entered = Some(source.clone());
        match source {
            Source::Excerpt(_) => {}
            Source::Example(name) => self.wait_for("Fetching the example", Fetch::Example(name)),
            Source::Hosted(files) => match (self.host.remotes)(&files) {
                Ok(remotes) => {
                    self.sources.proposed = remotes;
                    if self.foreign().is_empty() {
                        self.allow(true);
                    }
                }
                Err(why) => self.fail(why),
            },
            Source::Files => self.enter_files(),
        }
    }

    fn enter_files(&mut self) {
        let set = self.persistence.stored.set;
        // An entry of the history has its own view in its address.
        let with_view = self.sources.wanted.is_some() || set.is_none();
        let wanted =
            (self.sources.wanted.take()).unwrap_or(set.map_or(Wanted::Borrowed(None), Wanted::Own));
        let parked = self.sources.parked.take_if(|it| Some(it.0) == set);
        if let Some((_, own)) = parked {
            self.add(incoming::unpacked(own.files));
            if with_view {
                self.take_view_unless_chosen(&own.fragment);
            }
        } else if self.host.is_exported {
            self.wait_for("Unpacking the files", Fetch::OwnBundle);
        } else if self.may_store() {
            let fetch = Fetch::Stored { wanted, with_view };
            self.wait_for("Looking for your files", fetch);
        }
    }

    fn wait_for(&mut self, task: &'static str, fetch: Fetch) {
        self.sources.awaited = Some(task);
        self.effects
            .push(Effect::Fetch(self.link.source.clone(), fetch));
    }

    fn stop_waiting(&mut self) {
        self.sources.proposed.clear();
        self.effects
            .extend(self.sources.awaited.take().map(|_| Effect::AbortFetch));
    }

    /// From now on the library holds the tab's own set.
    pub(super) fn take_over(&mut self) {
        self.stop_waiting();
        self.sources.entered = Some(Source::Files);
    }

    pub(super) fn allow(&mut self, is_allowed: bool) {
        let remotes = std::mem::take(&mut self.sources.proposed);
        match is_allowed {
            true => self.wait_for("Fetching the files", Fetch::Hosted(remotes)),
            false => self.reopen(None),
        }
    }

    pub(super) fn cancel(&mut self) {
        self.stop_waiting();
        self.restart();
        if self.library.is_empty() {
            (self.sources.entered, self.persistence.is_behind) = (None, false);
            self.list_sets();
        }
    }

    pub(super) fn arrive(&mut self, source: &Source, arrival: Result<Arrival, String>) {
        if *source != self.link.source || self.sources.awaited.take().is_none() {
            return;
        }
        match arrival {
            Ok(Arrival::Files(files)) => self.add(files),
            // The user was quicker, and has dropped files already.
            Ok(Arrival::Stored(..)) if !self.library.is_empty() => self.sources.entered = None,
            Ok(Arrival::Stored(collection, shelf)) => {
                self.persistence.stored.labels = shelf.labels.into();
                if shelf.set.is_some() {
                    self.persistence.stored.set = shelf.set;
                    self.add(incoming::unpacked(collection.files));
                    self.take_view_unless_chosen(&collection.fragment);
                }
            }
            Err(why) => self.fail(why),
        }
    }

    pub(super) fn fail(&mut self, why: String) {
        self.report(why);
        self.sources.entered = None;
        self.list_sets();
    }

    /// The address outranks the view that came with the files.
    pub(super) fn take_view_unless_chosen(&mut self, fragment: &str) {
        let mut link = Link::clone(&self.link);
        let theirs = Link::parse(fragment).unwrap_or_default();
        // Their views are of their rewrites.
        let is_compatible = link.rewrites.is_empty() || link.rewrites == theirs.rewrites;
        if link.steps.is_empty() && is_compatible {
            link.rewrites = theirs.rewrites;
            link.steps = theirs.steps;
            link.at = link.at.filter(|&at| at < link.steps.len());
            if let Some(at) = link.at.filter(|_| link.view == View::default()) {
                link.turn_to_step(at);
            } else if link.view == View::default() {
                (link.view, link.at) = (theirs.view, theirs.at);
                if link.mode != Mode::Work {
                    link.turn_to_step(link.at.unwrap_or(0));
                }
            }
        }
        if theirs.paths == Paths::Ignore {
            link.paths = theirs.paths;
        }
        if let Source::Excerpt(_) = theirs.source {
            link.source = theirs.source;
        }
        let link = Rc::new(link);
        self.correct_address(Some(Rc::clone(&link)));
        self.turn_to(link);
    }
}

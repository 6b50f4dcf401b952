//! Gets the data that the address names, and changes the address when the user brings their own.

use wasm_bindgen_futures::spawn_local;
use web_sys::AbortController;

use super::{App, Keeping, Message};
use crate::share::{Link, Mode, Source, View};
use crate::web::browser::describe;
use crate::web::hosted::{self, Remote};
use crate::web::intake::{self, Incoming, Origin};
use crate::web::library::{Notice, Progress};
use crate::web::protocol::{Bytes, Collection};
use crate::web::{site, storage};
use crate::workspace::page::Opened;

pub enum Arrival {
    Files(Vec<Incoming>),
    Stored(Collection, Keeping),
}

#[derive(Default)]
pub struct Sources {
    /// The one that the library belongs to. After a failure there is none, so it can be tried again.
    entered: Option<Source>,
    /// The user's files, while a link or an example is on screen.
    parked: Vec<Incoming>,
    /// Files to fetch, once the user agrees.
    proposed: Vec<Remote>,
    /// What is on its way.
    awaited: Option<&'static str>,
    download: Option<AbortController>,
}

impl Sources {
    pub fn progress(&self) -> Option<Progress> {
        Some(Progress {
            task: self.awaited?.to_owned(),
            share: None,
        })
    }

    /// The files on other sites that the user is being asked about.
    pub fn foreign(&self) -> Vec<Remote> {
        (self
            .proposed
            .iter()
            .filter(|it| it.origin.is_some())
            .cloned())
        .collect()
    }

    fn stop_waiting(&mut self) {
        (self.proposed, self.awaited) = Default::default();
        self.download.take().inspect(AbortController::abort);
    }
}

impl App {
    pub(super) fn leave_source(&mut self) {
        self.sources.stop_waiting();
        let Some(source) = self.sources.entered.take() else {
            return;
        };
        if source == Source::Files {
            self.sources.parked = self.library.settled().to_vec();
        }
        self.close_all();
    }

    fn close_all(&mut self) {
        (self.library, self.screen, self.search, self.notices) = Default::default();
        self.restart();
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
            Source::Example(name) => self.wait_for("Fetching the example", async move {
                let files = intake::example(&name).await;
                files.map(Arrival::Files).map_err(|error| describe(&error))
            }),
            Source::Hosted(files) => match hosted::remotes(&files) {
                Ok(remotes) => {
                    self.sources.proposed = remotes;
                    if self.sources.foreign().is_empty() {
                        self.allow(true);
                    }
                }
                Err(why) => self.notices.push(Notice::Error(why)),
            },
            Source::Files if !self.sources.parked.is_empty() => {
                let parked = std::mem::take(&mut self.sources.parked);
                self.add(parked);
                self.take_view_unless_chosen(&self.keeper.fragment.clone());
            }
            Source::Files if site::is_exported() => self.wait_for("Unpacking the files", async {
                let bundle = intake::own_bundle().await;
                bundle.map(Arrival::Files).map_err(|error| describe(&error))
            }),
            Source::Files if self.may_store() => self.wait_for("Looking for your files", async {
                // A browser that has no storage has nothing to bring back.
                let (collection, has_files) = storage::load().await.unwrap_or_default();
                let keeping = Keeping::of(&collection, has_files);
                Ok(Arrival::Stored(collection, keeping))
            }),
            Source::Files => {}
        }
    }

    fn wait_for(
        &mut self,
        task: &'static str,
        arrival: impl Future<Output = Result<Arrival, String>> + 'static,
    ) {
        self.sources.awaited = Some(task);
        let (source, send) = (self.link.source.clone(), self.send.clone());
        spawn_local(async move { send.emit(Message::Arrived(source, arrival.await)) });
    }

    pub(super) fn allow(&mut self, is_allowed: bool) {
        let remotes = std::mem::take(&mut self.sources.proposed);
        match AbortController::new() {
            Ok(download) if is_allowed => {
                let files = hosted::fetch(remotes, download.signal());
                self.wait_for("Fetching the files", async {
                    files.await.map(Arrival::Files)
                });
                self.sources.download = Some(download);
            }
            _ => self.edit(|link| *link = Link::default()),
        }
    }

    pub(super) fn cancel(&mut self) {
        self.sources.stop_waiting();
        self.restart();
        if self.library.is_empty() {
            self.sources.entered = None;
        }
    }

    pub(super) fn arrive(&mut self, source: &Source, arrival: Result<Arrival, String>) {
        if *source != self.link.source || self.sources.awaited.take().is_none() {
            return;
        }
        match arrival {
            Ok(Arrival::Files(files)) => self.add(files),
            // The user was quicker, and has dropped files already.
            Ok(Arrival::Stored(..)) if !self.library.is_empty() => {}
            Ok(Arrival::Stored(collection, keeping)) => {
                self.keeper.keeping = keeping;
                if !collection.files.is_empty() {
                    self.take_view_unless_chosen(&collection.fragment);
                    self.add(intake::unpacked(collection.files));
                }
            }
            Err(why) => {
                self.notices.push(Notice::Error(why));
                self.sources.entered = None;
            }
        }
    }

    /// The address outranks the view that came with the files.
    fn take_view_unless_chosen(&mut self, fragment: &str) {
        let (mut link, mut theirs) = (
            Link::clone(&self.link),
            Link::parse(fragment).unwrap_or_default(),
        );
        if link.steps.is_empty() {
            link.steps = std::mem::take(&mut theirs.steps);
            if link.view == View::default() {
                (link.view, link.at) = (theirs.view, theirs.at);
                if link.mode != Mode::Work {
                    link.turn_to_step(link.at.unwrap_or(0));
                }
            }
        }
        if let Source::Excerpt(_) = theirs.source {
            link.source = theirs.source;
        }
        self.address.correct(&link);
        self.turn_to(link);
    }

    pub(super) fn opened(&mut self, outcome: Opened, copy: Option<Bytes>) {
        let is_users = self.library.opening().is_some_and(Origin::is_users);
        let is_added = outcome == Opened::Added;
        self.notices.extend(self.library.opened(outcome, copy));
        if is_users && is_added {
            self.adopt(matches!(
                self.link.source,
                Source::Example(_) | Source::Excerpt(_)
            ));
        }
    }

    /// The user has changed which files are open, so the address no longer names them.
    pub(super) fn adopt(&mut self, starts_afresh: bool) {
        self.library.adopt();
        self.take_over();
        if self.link.source != Source::Files {
            self.edit(|link| match starts_afresh {
                true => *link = Link::default(),
                false => link.source = Source::Files,
            });
        }
    }

    fn take_over(&mut self) {
        self.sources.stop_waiting();
        self.sources.parked.clear();
        self.sources.entered = Some(Source::Files);
        (self.keeper.is_behind, self.is_unasked) = (true, true);
    }

    /// A bundle that the user opens takes the place of what was on screen.
    pub(super) fn unpacked(&mut self, Collection { files, fragment }: Collection) {
        let files = intake::unpacked(files);
        if !self.library.opening().is_some_and(Origin::is_users) {
            self.library.expand(files);
            return self.take_view_unless_chosen(&fragment);
        }
        if self.library.opening() == Some(Origin::Folder) {
            return self.opened(Opened::OtherKind(String::new()), None);
        }
        let companions = std::mem::take(&mut self.library).unsettled();
        self.close_all();
        self.add(files.into_iter().chain(companions).collect());
        self.take_over();
        let mut theirs = Link::parse(&fragment).unwrap_or_default();
        if !matches!(theirs.source, Source::Excerpt(_)) {
            theirs.source = Source::Files;
        }
        self.edit(|link| {
            *link = Link {
                mode: link.mode,
                ..theirs
            }
        });
    }

    pub(super) fn remove_all(&mut self) {
        self.close_all();
        self.take_over();
        self.edit(|link| *link = Link::default());
    }
}

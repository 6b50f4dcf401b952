//! The page's state, and what each message does to it.

use std::rc::Rc;

use super::conversation::Conversation;
use super::library::Library;
use super::persistence::Persistence;
use super::sources::Sources;
use super::{
    Effect, Incoming, Message, Notice, Progress, Remote, Screen, SetId, StoredSets, notice,
};
use crate::share::excerpt::Shared;
use crate::share::{Flaw, Framing, Hosted, Link};
use crate::view::{Question, Search};

/// What the state needs to know of the browser at once.
pub struct Host {
    /// The address that links to the page begin with.
    pub home: String,
    /// The page is one HTML file, with its data inside.
    pub is_exported: bool,
    pub fresh_set: fn() -> SetId,
    pub remotes: fn(&Hosted) -> Result<Vec<Remote>, String>,
}

/// The link that the Share dialog offers.
#[derive(Clone, Default, PartialEq)]
pub struct Offer {
    pub is_open: bool,
    pub is_shape_only: bool,
    pub shared: Option<Rc<Result<Shared, String>>>,
}

pub struct State {
    /// What the user wants, which the screen follows.
    pub link: Rc<Link>,
    pub search: Search,
    pub screen: Screen,
    pub offer: Offer,
    pub notices: Vec<Notice>,
    /// What the graph's camera sees. It moves too often to send a message each time.
    pub framing: Option<Framing>,
    pub(super) conversation: Conversation,
    pub(super) library: Library,
    pub(super) sources: Sources,
    pub(super) persistence: Persistence,
    pub(super) host: Host,
    pub(super) effects: Vec<Effect>,
}

impl State {
    /// The first update starts the worker.
    pub fn new(host: Host) -> Self {
        Self {
            link: Rc::default(),
            search: Search::default(),
            screen: Screen::default(),
            offer: Offer::default(),
            notices: Vec::new(),
            framing: None,
            conversation: Conversation::default(),
            library: Library::default(),
            sources: Sources::default(),
            persistence: Persistence::default(),
            host,
            effects: vec![Effect::StartWorker],
        }
    }

    pub fn update(&mut self, message: Message) -> Vec<Effect> {
        match message {
            Message::Fail(error) => self.report(error),
            Message::Add(files) => self.take_in(files, Vec::new()),
            Message::Dropped => self.sources.drops += 1,
            Message::Listed(files, faults) => {
                self.sources.drops -= 1;
                self.take_in(files, faults);
            }
            Message::Arrived(source, arrival) => self.arrive(&source, arrival),
            Message::Allow(is_allowed) => self.allow(is_allowed),
            Message::Remove(name) => {
                self.withdraw_offers();
                self.library.remove(name);
                self.adopt(false);
            }
            Message::RemoveAll => self.remove_all(),
            Message::Answer(answer) => {
                self.library.answer(answer);
                self.conversation.is_unasked = true;
            }
            Message::Remedy(remedy) => self.remedy(remedy),
            Message::Cancel => self.cancel(),
            Message::ClearStorage => self.clear_storage(),
            Message::Copied(original, copy) => self.copied(&original, copy),
            Message::Kept(set, report) => self.kept(set, report),
            Message::News(news) => self.hear(news),
            Message::Reopen(set) => self.reopen(set),
            Message::FilesChanged => self.offer_reload(),
            Message::Edit(edit) => self.edit(edit),
            Message::Search(search) => (self.search, self.conversation.is_unasked) = (search, true),
            Message::AddressChanged(link, set) => self.follow_address(*link, set),
            Message::Looked => self.write_framing(),
            Message::Share(is_open) => {
                (self.offer.is_open, self.offer.shared) = (is_open, None);
                self.renew_offer();
            }
            Message::ShapeOnly(is_shape_only) => {
                self.offer.is_shape_only = is_shape_only;
                self.renew_offer();
            }
            Message::Run(errand) => self.conversation.errands.push_back(errand),
            Message::Dismiss => {
                self.withdraw_offers();
                self.notices.clear();
            }
            Message::Reply(Ok(reply)) => self.receive(reply),
            Message::Reply(Err(fate)) => self.recover(&fate),
        }
        self.ask();
        std::mem::take(&mut self.effects)
    }

    pub fn progress(&self) -> Option<Progress> {
        (self.sources.progress().or(self.library.progress())).or(self.conversation.progress())
    }

    /// About a second profile.
    pub fn question(&self) -> Option<&Question> {
        self.library.question()
    }

    pub fn stored(&self) -> &StoredSets {
        &self.persistence.stored
    }

    pub fn is_busy(&self) -> bool {
        self.conversation.is_busy()
            || self.sources.is_busy()
            || self.persistence.is_busy
            || self.persistence.copies > 0
    }

    pub(super) fn report(&mut self, error: String) {
        self.notices.push(Notice::Error(error));
    }

    fn take_in(&mut self, files: Vec<Incoming>, faults: Vec<String>) {
        self.withdraw_offers();
        self.notices = faults.into_iter().map(Notice::Error).collect();
        self.add(files);
    }

    pub(super) fn add(&mut self, files: Vec<Incoming>) {
        self.library.add(files);
        self.conversation.is_unasked = true;
    }

    /// Has the view on screen, whose function is pinned and whose names are all valid.
    pub(super) fn pinned_link(&self) -> Link {
        let mut link = Link::clone(&self.link);
        if self.conversation.is_current() && self.screen.subject.is_some() {
            link.view.clone_from(&self.screen.view);
        }
        link
    }

    pub(super) fn edit(&mut self, edit: impl FnOnce(&mut Link)) {
        let old = self.pinned_link();
        let mut link = old.clone();
        edit(&mut link);
        if link.rewrites.len() < old.rewrites.len()
            && link.source == old.source
            && link.steps.len() == old.steps.len()
        {
            self.notices
                .extend(notice::of_changed_steps(&old.steps, &link.steps));
        }
        let (link, set) = (Rc::new(link), self.persistence.stored.set);
        self.effects
            .push(Effect::Navigate(old.into(), Rc::clone(&link), set));
        self.turn_to(link);
    }

    /// The screen is not asked to follow, as it is there already.
    fn write_framing(&mut self) {
        if self.conversation.is_current() {
            let mut link = self.pinned_link();
            link.view.framing = self.framing;
            let (link, set) = (Rc::new(link), self.persistence.stored.set);
            self.store_view(&link);
            self.effects
                .push(Effect::Navigate(Rc::clone(&link), link, set));
        }
    }

    pub(super) fn correct_address(&mut self, link: Option<Rc<Link>>) {
        let set = self.persistence.stored.set;
        self.effects.push(Effect::CorrectAddress(link, set));
    }

    fn follow_address(&mut self, link: Result<Link, Flaw>, set: Option<SetId>) {
        if set.is_none() {
            self.correct_address(None);
        } else if set != self.persistence.stored.set {
            self.leave_source();
            self.persistence.stored.set = set;
        }
        match link {
            Ok(link) => self.turn_to(link.into()),
            Err(flaw) => {
                self.leave_source();
                self.link = Rc::default();
                self.notices.clear();
                self.fail(flaw.in_link());
            }
        }
    }

    pub(super) fn turn_to(&mut self, link: Rc<Link>) {
        (self.link, self.conversation.is_unasked) = (link, true);
        self.enter_source();
        self.renew_offer();
    }
}

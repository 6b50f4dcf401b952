//! The page's state, and what each message does to it.

mod adoption;
mod changes;
mod conversation;
mod persistence;
mod recovery;
mod sources;

use std::collections::VecDeque;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use yew::prelude::*;

pub use conversation::Errand;
pub use persistence::StoredSets;

use super::address::Address;
use super::browser::describe;
use super::engine::Engine;
use super::intake::{self, Incoming};
use super::library::Library;
use super::notice::{Notice, Remedy};
use super::protocol::Reply;
use super::screen::{Edit, Go, Lookout, Screen};
use super::storage::SetId;
use super::tabs::{News, Tabs};
use super::ui::Shell;
use crate::share::excerpt::Shared;
use crate::share::{Link, Source};
use crate::workspace::page::{Answer, Search};
use persistence::{Persistence, Report};
use sources::{Arrival, Sources};

pub enum Message {
    Add(Vec<Incoming>),
    /// A drop's folders are being listed. `Listed` follows.
    Dropped,
    /// Files, and a message for each that could not be had.
    Listed(Vec<Incoming>, Vec<String>),
    /// From this source, which the user may have left since.
    Arrived(Source, Result<Arrival, String>),
    /// Whether to fetch files from other sites.
    Allow(bool),
    Remove(String),
    RemoveAll,
    Answer(Answer),
    Remedy(Remedy),
    Cancel,
    ClearStorage,
    /// A file on disk, and its copy if one could be made.
    Copied(Blob, Option<Blob>),
    /// For this set.
    Kept(Option<SetId>, Report),
    /// From another tab.
    News(News),
    /// A stored set, or else the tab's own.
    Reopen(Option<SetId>),
    Edit(Edit),
    Search(Search),
    AddressChanged,
    /// The user has moved the graph's camera, and paused.
    Looked,
    /// Whether the dialog is open.
    Share(bool),
    ShapeOnly(bool),
    Run(Errand),
    Fail(JsValue),
    Dismiss,
    Reply(Result<Reply, String>),
}

/// The link that the Share dialog offers.
#[derive(Clone, Default, PartialEq)]
pub struct Offer {
    pub is_open: bool,
    pub is_shape_only: bool,
    pub shared: Option<Rc<Result<Shared, String>>>,
}

pub struct App {
    engine: Option<Engine>,
    /// The worker is starting, or owes a reply.
    is_busy: bool,
    /// No view has been shown since the worker last failed.
    has_just_failed: bool,
    /// How many drops are being listed.
    drops: usize,
    library: Library,
    sources: Sources,
    persistence: Persistence,
    tabs: Tabs,
    /// The first may be under way.
    errands: VecDeque<Errand>,
    /// What the user wants, which the screen follows.
    link: Rc<Link>,
    search: Search,
    /// The worker has yet to be asked for the view.
    is_unasked: bool,
    /// What it has been asked for, until it answers.
    asked: Option<Rc<Link>>,
    /// What it last answered for.
    shown: Rc<Link>,
    screen: Screen,
    offer: Offer,
    notices: Vec<Notice>,
    address: Address,
    lookout: Lookout,
    send: Callback<Message>,
    go: Go,
    _listeners: [EventListener; 3],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let send = context.link().callback(|message| message);
        let mut app = Self {
            engine: None,
            is_busy: true,
            has_just_failed: false,
            drops: 0,
            library: Library::default(),
            sources: Sources::default(),
            persistence: Persistence::default(),
            tabs: Tabs::new(send.reform(Message::News)),
            errands: VecDeque::new(),
            link: Rc::default(),
            search: Search::default(),
            is_unasked: false,
            asked: None,
            shown: Rc::default(),
            screen: Screen::default(),
            offer: Offer::default(),
            notices: Vec::new(),
            address: Address::default(),
            lookout: Lookout::new(send.reform(|()| Message::Looked)),
            go: Go(send.reform(Message::Edit)),
            _listeners: listeners(context),
            send,
        };
        app.restart();
        app.follow_address();
        app
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Fail(error) => self.report(&error),
            Message::Add(files) => self.take_in(files, Vec::new()),
            Message::Dropped => self.drops += 1,
            Message::Listed(files, faults) => {
                self.drops -= 1;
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
                self.is_unasked = true;
            }
            Message::Remedy(remedy) => self.remedy(remedy),
            Message::Cancel => self.cancel(),
            Message::ClearStorage => self.clear_storage(),
            Message::Copied(original, copy) => self.copied(&original, copy),
            Message::Kept(set, report) => self.kept(set, report),
            Message::News(news) => self.hear(news),
            Message::Reopen(set) => self.reopen(set),
            Message::Edit(edit) => self.edit(edit),
            Message::Search(search) => (self.search, self.is_unasked) = (search, true),
            Message::AddressChanged => self.follow_address(),
            Message::Looked => {
                self.write_framing();
                return false;
            }
            Message::Share(is_open) => {
                self.offer = Offer {
                    is_open,
                    shared: None,
                    ..self.offer
                };
                self.renew_offer();
            }
            Message::ShapeOnly(is_shape_only) => {
                self.offer.is_shape_only = is_shape_only;
                self.renew_offer();
            }
            Message::Run(errand) => self.errands.push_back(errand),
            Message::Dismiss => {
                self.withdraw_offers();
                self.notices.clear();
            }
            Message::Reply(Ok(reply)) => self.receive(reply),
            Message::Reply(Err(fate)) => self.recover(&fate),
        }
        self.ask();
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let is_waiting = self.sources.progress().is_some()
            || self.persistence.is_busy
            || self.persistence.copies > 0
            || self.drops > 0;
        html! {
            <Shell
                screen={self.screen.clone()}
                link={&self.link}
                search={self.search.clone()}
                progress={self.sources.progress().or(self.library.progress()).or(self.packing())}
                notices={self.notices.clone()}
                question={self.library.question().cloned()}
                foreign={self.sources.foreign()}
                stored={self.persistence.stored.clone()}
                offer={self.offer.clone()}
                is_busy={!self.is_current() || !self.errands.is_empty() || is_waiting}
                lookout={self.lookout.clone()}
                send={&self.send}
                go={&self.go}
            />
        }
    }
}

impl App {
    fn report(&mut self, error: &JsValue) {
        self.notices.push(Notice::Error(describe(error)));
    }

    fn take_in(&mut self, files: Vec<Incoming>, faults: Vec<String>) {
        self.withdraw_offers();
        self.notices = faults.into_iter().map(Notice::Error).collect();
        self.add(files);
    }

    fn add(&mut self, files: Vec<Incoming>) {
        self.library.add(files);
        self.is_unasked = true;
    }

    /// The screen shows what the user wants.
    fn is_current(&self) -> bool {
        !self.is_unasked && self.asked.is_none()
    }

    /// Has the view on screen, whose function is pinned and whose names are all valid.
    fn pinned_link(&self) -> Link {
        let mut link = Link::clone(&self.link);
        if self.is_current() && self.screen.subject.is_some() {
            link.view.clone_from(&self.screen.view);
        }
        link
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Link)) {
        let old = self.pinned_link();
        let mut link = old.clone();
        edit(&mut link);
        self.address.write(&old, &link, self.persistence.stored.set);
        self.turn_to(link);
    }

    /// The screen is not asked to follow, as it is there already.
    fn write_framing(&mut self) {
        if self.is_current() {
            let mut link = self.pinned_link();
            link.view.framing = self.lookout.framing();
            self.address
                .write(&link, &link, self.persistence.stored.set);
        }
    }

    fn follow_address(&mut self) {
        let (link, set) = self.address.read();
        if set.is_none() {
            self.address.correct(None, self.persistence.stored.set);
        } else if set != self.persistence.stored.set {
            self.leave_source();
            self.persistence.stored.set = set;
        }
        match link {
            Ok(link) => self.turn_to(link),
            Err(flaw) => {
                self.leave_source();
                self.link = Rc::default();
                self.notices.clear();
                self.fail(flaw.in_link());
            }
        }
    }

    fn turn_to(&mut self, link: Link) {
        (self.link, self.is_unasked) = (Rc::new(link), true);
        self.enter_source();
        self.renew_offer();
    }
}

/// A drop anywhere in the window counts, or the browser would leave the page for the file.
fn listeners(context: &Context<App>) -> [EventListener; 3] {
    let active = EventListenerOptions::enable_prevent_default();
    let (on_drop, on_address) = (context.link().clone(), context.link().clone());
    [
        EventListener::new_with_options(&window(), "dragover", active, Event::prevent_default),
        EventListener::new_with_options(&window(), "drop", active, move |event| {
            let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
            if let Some(transfer) = transfer.filter(intake::holds_files) {
                event.prevent_default();
                let files = intake::dropped(&transfer);
                on_drop.send_message(Message::Dropped);
                on_drop.send_future(async {
                    let (files, faults) = files.await;
                    Message::Listed(files, faults)
                });
            }
        }),
        EventListener::new(&window(), "popstate", move |_| {
            on_address.send_message(Message::AddressChanged);
        }),
    ]
}

//! The page's state, and the one conversation with the worker.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::address::Address;
use super::browser::{self, describe};
use super::engine::Engine;
use super::intake::{self, Incoming};
use super::library::{Library, Notice};
use super::protocol::{Reply, Request};
use super::screen::{Edit, Go, Screen};
use super::ui::Shell;
use crate::share::{Against, View};
use crate::workspace::page::{Admission, Download, Opened, Search};

pub enum Message {
    Add(Result<Vec<Incoming>, JsValue>),
    /// The files of the example with this name.
    Fetched(String, Result<Vec<Incoming>, JsValue>),
    Remove(String),
    RemoveAll,
    Decide(Option<Admission>),
    Cancel,
    Edit(Edit),
    Search(Search),
    AddressChanged,
    Download(Download),
    Dismiss,
    Reply(Result<Reply, String>),
}

pub struct App {
    engine: Option<Engine>,
    /// The worker is starting, or owes a reply.
    is_busy: bool,
    /// No view has been shown since the worker last failed.
    has_just_failed: bool,
    library: Library,
    downloads: Vec<Download>,
    /// The view that the user wants, which the screen follows.
    view: View,
    search: Search,
    /// The worker has yet to be asked for the view, or yet to answer.
    is_unasked: bool,
    is_unanswered: bool,
    screen: Screen,
    notices: Vec<Notice>,
    address: Address,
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
            library: Library::default(),
            downloads: Vec::new(),
            view: View::default(),
            search: Search::default(),
            is_unasked: false,
            is_unanswered: false,
            screen: Screen::default(),
            notices: Vec::new(),
            address: Address::default(),
            go: Go(send.reform(Message::Edit)),
            _listeners: listeners(context),
            send,
        };
        let view = app.address.read();
        app.restart();
        app.turn_to(view);
        app
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Fetched(name, _) if self.view.example.as_ref() != Some(&name) => {}
            Message::Add(Err(error)) | Message::Fetched(_, Err(error)) => self.report(&error),
            Message::Add(Ok(files)) | Message::Fetched(_, Ok(files)) => {
                self.notices.clear();
                self.library.add(files);
                self.is_unasked = true;
            }
            Message::Remove(name) => {
                self.library.remove(name);
                self.is_unasked = true;
            }
            Message::RemoveAll => {
                self.clear();
                self.edit(Box::new(|view| *view = View::default()));
            }
            Message::Decide(admission) => self.decide(admission),
            Message::Cancel => self.restart(),
            Message::Edit(edit) => self.edit(edit),
            Message::Search(search) => (self.search, self.is_unasked) = (search, true),
            Message::AddressChanged => {
                let view = self.address.read();
                self.turn_to(view);
            }
            Message::Download(what) => self.downloads.push(what),
            Message::Dismiss => self.notices.clear(),
            Message::Reply(Ok(reply)) => self.receive(reply),
            Message::Reply(Err(cause)) => self.recover(&cause),
        }
        self.ask();
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let undecided = self.library.undecided.iter().map(|file| file.name.clone());
        html! {
            <Shell
                screen={self.screen.clone()}
                search={self.search.clone()}
                progress={self.library.progress()}
                notices={self.notices.clone()}
                undecided={Vec::from_iter(undecided)}
                is_busy={self.is_unasked || self.is_unanswered}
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

    fn restart(&mut self) {
        self.library.replay();
        (self.is_busy, self.is_unasked, self.is_unanswered) = (true, true, false);
        let engine = Engine::start(self.send.reform(Message::Reply));
        self.engine = engine.map_err(|error| self.report(&error)).ok();
    }

    fn clear(&mut self) {
        (self.library, self.screen, self.search, self.notices) = Default::default();
        self.restart();
    }

    fn recover(&mut self, cause: &str) {
        if std::mem::replace(&mut self.has_just_failed, true) {
            (
                self.engine,
                self.library,
                self.is_unasked,
                self.is_unanswered,
            ) = Default::default();
            return self
                .report(&format!("the engine cannot run ({cause}); reload the page").into());
        }
        self.report(&format!("the engine stopped ({cause}), and was started again").into());
        self.restart();
    }

    /// Starts from the view on screen, whose function is pinned and whose names are all valid.
    fn edit(&mut self, edit: Edit) {
        let is_current = !self.is_unasked && !self.is_unanswered && self.screen.subject.is_some();
        let old = if is_current {
            View::clone(&self.screen.view)
        } else {
            self.view.clone()
        };
        let mut view = old.clone();
        edit(&mut view);
        self.address.write(&old, &view);
        self.turn_to(view);
    }

    fn turn_to(&mut self, mut view: View) {
        if self.library.has_users_files() {
            if view.example.take().is_some() {
                let remark = "this address is an example's; remove your files to open it";
                self.notices = vec![Notice::Remark(remark.to_owned())];
            }
        } else if view.example != self.view.example {
            if self.view.example.is_some() {
                self.clear();
            }
            if let Some(name) = view.example.clone() {
                let send = self.send.clone();
                wasm_bindgen_futures::spawn_local(async move {
                    let files = intake::example(&name).await;
                    send.emit(Message::Fetched(name, files));
                });
            }
        }
        (self.view, self.is_unasked) = (view, true);
    }

    fn decide(&mut self, admission: Option<Admission>) {
        if let Some(Admission::Before | Admission::After) = admission {
            let against = Against {
                context: None,
                is_baseline: true,
            };
            self.edit(Box::new(|view| {
                (view.context, view.against) = (None, Some(against))
            }));
        }
        self.library.decide(admission);
        self.is_unasked = true;
    }

    /// One request is out at a time, so views that the user has already left are never made.
    fn ask(&mut self) {
        if self.is_busy || self.engine.is_none() {
            return;
        }
        let fragment = self.view.to_fragment();
        let request = if let Some(request) = self.library.next_request() {
            request
        } else if std::mem::take(&mut self.is_unasked) {
            self.is_unanswered = true;
            Request::Show {
                fragment,
                search: self.search.clone(),
            }
        } else if let Some(what) = self.downloads.pop() {
            Request::Download { fragment, what }
        } else {
            return;
        };
        match self.engine.as_ref().map(|engine| engine.send(&request)) {
            Some(Err(error)) => self.report(&error),
            _ => self.is_busy = true,
        }
    }

    fn receive(&mut self, reply: Reply) {
        self.is_busy = false;
        match reply {
            Reply::Ready | Reply::Closed(Ok(())) => {}
            Reply::Opened(outcome) => {
                let is_added = outcome == Opened::Added;
                self.notices.extend(self.library.opened(outcome));
                if is_added && self.view.example.is_some() && self.library.has_users_files() {
                    self.edit(Box::new(|view| *view = View::default()));
                }
            }
            Reply::Shown(update) => {
                (self.is_unanswered, self.has_just_failed) = (false, false);
                self.screen.apply(*update);
                self.notices
                    .extend(self.library.settle(&self.screen.inventory));
                let name = self
                    .screen
                    .subject
                    .as_ref()
                    .map(|s| format!("{} · ", s.heading.name));
                document().set_title(&(name.unwrap_or_default() + "irheat"));
            }
            Reply::Downloaded(Ok([name, text])) => {
                browser::save(&name, &text).unwrap_or_else(|error| self.report(&error));
            }
            Reply::Closed(Err(why)) | Reply::Downloaded(Err(why)) => self.report(&why.into()),
        }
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
                on_drop.send_future(async { Message::Add(files.await) });
            }
        }),
        EventListener::new(&window(), "popstate", move |_| {
            on_address.send_message(Message::AddressChanged);
        }),
    ]
}

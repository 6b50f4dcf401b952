//! Drives the state against a real viewer, with the browser's part played here.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::*;
use crate::share::{Link, Pane, View};
use crate::view::Viewer;

const IR: (&str, &[u8]) = (
    "branch.ll",
    include_bytes!("../../www/examples/branch/branch.ll"),
);
const PROFILE: (&str, &[u8]) = (
    "branch.ctxprofdata",
    include_bytes!("../../www/examples/branch/branch.ctxprofdata"),
);

struct Page {
    state: State,
    worker: Viewer,
    /// `None` stands for a worker that is starting.
    owed: VecDeque<Option<Request>>,
    /// Those that the worker has no part in.
    effects: Vec<Effect>,
}

impl Page {
    fn at(fragment: &str) -> Self {
        static SETS: AtomicU32 = AtomicU32::new(0);
        let host = Host {
            home: String::new(),
            is_exported: false,
            fresh_set: || SetId(SETS.fetch_add(1, Ordering::Relaxed).into()),
            remotes: |hosted| {
                let remote = |url: &String| Remote {
                    url: url.clone(),
                    origin: Some("https://example.org".to_owned()),
                    name: "file".to_owned(),
                };
                Ok(hosted.ir.iter().map(remote).collect())
            },
        };
        let mut page = Self {
            state: State::new(host),
            worker: Viewer::default(),
            owed: VecDeque::new(),
            effects: Vec::new(),
        };
        page.send(Message::AddressChanged(Link::parse(fragment).into(), None));
        page.settle();
        page
    }

    fn with_files(fragment: &str) -> Self {
        let mut page = Self::at(fragment);
        page.add(&[IR, PROFILE]);
        page.settle();
        page
    }

    fn add(&mut self, files: &[(&str, &'static [u8])]) {
        let incoming = |&(name, content): &(&str, &'static [u8])| {
            let bytes = Bytes {
                handle: Rc::new(content),
                size: content.len() as f64,
                is_on_disk: false,
                is_html: false,
            };
            Incoming::new(name.to_owned(), bytes, Origin::Chosen)
        };
        self.send(Message::Add(files.iter().map(incoming).collect()));
    }

    fn turn_to(&mut self, pane: Pane) {
        self.send(Message::Edit(Box::new(move |link| link.view.pane = pane)));
    }

    fn send(&mut self, message: Message) {
        for effect in self.state.update(message) {
            match effect {
                Effect::StartWorker => {
                    (self.worker, self.owed) = (Viewer::default(), [None].into())
                }
                Effect::StopWorker => self.owed.clear(),
                Effect::Send(request) => self.owed.push_back(Some(request)),
                other => self.effects.push(other),
            }
        }
        assert!(self.owed.len() <= 1, "one request is out at a time");
    }

    /// Answers until nothing is asked, and tells how many answers that took.
    fn settle(&mut self) -> usize {
        std::iter::from_fn(|| self.answer().then_some(())).count()
    }

    /// Tells whether anything was asked.
    fn answer(&mut self) -> bool {
        let Some(request) = self.owed.pop_front() else {
            return false;
        };
        let reply = match request {
            None => Reply::Ready,
            Some(Request::Open {
                name,
                bytes,
                admission,
                ..
            }) => {
                let content: &&[u8] = bytes.handle.downcast_ref().unwrap();
                Reply::Opened(self.worker.open(&name, *content, admission))
            }
            Some(Request::Decide(answer)) => Reply::Decided(self.worker.decide(answer).into()),
            Some(Request::Show { fragment, search }) => {
                let update = self.worker.show(&Link::parse(&fragment).unwrap(), &search);
                Reply::Shown(Ok(Box::new(update.unwrap())))
            }
            Some(other) => panic!("unexpected {other:?}"),
        };
        self.send(Message::Reply(Ok(reply)));
        true
    }

    fn crash(&mut self) {
        self.owed.clear();
        self.send(Message::Reply(Err("ran out of memory".to_owned())));
    }

    fn files(&self) -> Vec<&str> {
        let files = self.state.screen.inventory.files.iter();
        files.map(|it| it.0.as_str()).collect()
    }

    fn saves(&self) -> Vec<usize> {
        let size = |effect: &Effect| match effect {
            Effect::Store(_, StorageTask::Save(_, collection)) => Some(collection.files.len()),
            _ => None,
        };
        self.effects.iter().filter_map(size).collect()
    }

    #[track_caller]
    fn assert_error(&self, words: &str) {
        let last = self.state.notices.last();
        assert!(
            matches!(last, Some(Notice::Error(it)) if it.contains(words)),
            "{last:?}"
        );
    }
}

#[test]
fn added_files_are_shown_and_then_stored_once() {
    let page = Page::with_files("");
    assert_eq!(page.files(), [IR.0, PROFILE.0]);
    assert!(page.state.screen.graph.is_some());
    assert_eq!(page.saves(), [2]);
}

#[test]
fn an_embedded_page_stores_nothing() {
    let page = Page::with_files("embed=1");
    assert_eq!(page.files().len(), 2);
    assert_eq!(page.saves(), [0; 0]);
}

#[test]
fn views_that_the_user_has_left_are_never_made() {
    let mut page = Page::with_files("");
    for pane in [Pane::Ir, Pane::Source, Pane::Ir, Pane::Source] {
        page.turn_to(pane);
    }
    assert_eq!(page.settle(), 2);
    assert_eq!(page.state.screen.view.pane, Pane::Source);
}

#[test]
fn cancel_keeps_the_files_that_were_on_screen() {
    let mut page = Page::with_files("");
    page.add(&[("late.c", b"int late;")]);
    assert!(page.state.progress().is_some());
    page.send(Message::Cancel);
    page.settle();
    assert_eq!(page.files(), [IR.0, PROFILE.0]);
    assert_eq!(page.state.progress(), None);
}

#[test]
fn a_new_worker_is_spared_the_file_that_the_last_died_of() {
    let mut page = Page::with_files("");
    page.add(&[("huge.c", b"int huge;")]);
    page.crash();
    page.settle();
    page.assert_error("ran out of memory on huge.c");
    assert_eq!(page.files(), [IR.0, PROFILE.0]);
}

#[test]
fn a_new_worker_is_spared_the_view_that_the_last_died_of() {
    let mut page = Page::with_files("");
    page.turn_to(Pane::Source);
    page.settle();
    page.turn_to(Pane::Ir);
    page.crash();
    page.settle();
    page.assert_error("started again on the last");
    assert_eq!(page.state.screen.view.pane, Pane::Source);
}

#[test]
fn two_crashes_in_a_row_end_the_retries() {
    let mut page = Page::with_files("");
    page.crash();
    page.crash();
    page.turn_to(Pane::Ir);
    assert_eq!(page.settle(), 0);
    page.assert_error("reload the page");
}

#[test]
fn another_site_is_asked_only_once_the_user_agrees() {
    let fetches = |page: &Page| {
        (page.effects.iter()).any(|it| matches!(it, Effect::Fetch(_, Fetch::Hosted(_))))
    };
    for is_allowed in [false, true] {
        let mut page = Page::at("ir=https://example.org/a.ll");
        assert_eq!(page.state.foreign().len(), 1);
        assert!(!fetches(&page));
        page.send(Message::Allow(is_allowed));
        assert_eq!(fetches(&page), is_allowed);
    }
}

#[test]
fn a_refusal_to_store_is_told() {
    let mut page = Page::with_files("");
    page.send(Message::Kept(page.state.stored().set, Report::Refused));
    assert!(page.state.stored().has_refused);
    assert!(matches!(&page.state.notices[..], [Notice::Note(it)] if it.contains("would not keep")));
}

#[test]
fn the_last_pan_is_stored_although_it_needs_no_new_screen() {
    let mut page = Page::with_files("");
    page.state.framing = View::from_fragment("frame=0.10.20.300.400").framing;
    page.send(Message::Looked);
    let stored = page.effects.iter().rev().find_map(|it| match it {
        Effect::StoreView(_, fragment) => Some(fragment),
        _ => None,
    });
    assert!(stored.unwrap().contains("frame=0.10.20.300.400"));
}

#[test]
fn a_large_program_shows_its_heat_map_first_and_is_stored_once_the_rest_has_come() {
    let others = (0..500).map(|it| format!("define void @f{it}() {{\n  ret void\n}}\n"));
    let others: &[u8] = String::from_iter(others).leak().as_bytes();
    let [plain, hasty] = [false, true].map(|is_hasty| {
        let mut page = Page::at("");
        page.worker.is_hasty = is_hasty;
        page.add(&[IR, PROFILE, ("others.ll", others)]);
        while page.state.screen.graph.is_none() {
            assert!(page.answer());
        }
        assert_eq!(page.state.screen.inventory.diagnosis.is_none(), is_hasty);
        assert_eq!(page.saves().is_empty(), is_hasty);
        page.settle();
        assert_eq!(page.saves(), [3]);
        page.state.screen
    });
    assert!(plain == hasty);
}

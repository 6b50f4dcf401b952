//! The page's end of the worker. It changes from the lean worker to the whole one unseen: see `lean.rs`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use wasm_bindgen::JsValue;
use yew::Callback;

use super::browser::describe;
use super::site;
use super::thread::Thread;
use crate::lean::NEEDS_WHOLE;
use crate::state::{Bytes, Reply, Request};

/// Reading more than this again would take longer than fetching the whole worker.
const MOST_LEAN_BYTES: f64 = 32e6;

/// If the worker fails, it gives what became of that, in words that follow "the engine".
type Answer = Result<Reply, String>;

/// Dropping it ends the worker, whatever that is doing.
pub struct Engine(Rc<RefCell<Inner>>);

struct Inner {
    thread: Option<Thread>,
    on_reply: Callback<Answer>,
    /// For the lean worker, the requests that have changed its files, and the last request of any kind.
    journal: Option<Vec<Request>>,
    /// What a new whole worker has yet to be sent. Only the answer to the last is passed on.
    backlog: VecDeque<Request>,
}

impl Engine {
    pub fn start(on_reply: Callback<Answer>) -> Result<Self, JsValue> {
        let is_lean = site::part("lean-engine").is_some() && !site::is_at_hand();
        let inner = Inner {
            thread: None,
            on_reply,
            journal: is_lean.then(Vec::new),
            backlog: VecDeque::new(),
        };
        let engine = Self(Rc::new(RefCell::new(inner)));
        engine.start_thread(is_lean)?;
        Ok(engine)
    }

    fn start_thread(&self, is_lean: bool) -> Result<(), JsValue> {
        let weak = Rc::downgrade(&self.0);
        let receive = move |answer| {
            if let Some(inner) = weak.upgrade() {
                Self(inner).receive(answer);
            }
        };
        self.0.borrow_mut().thread = Some(Thread::start(is_lean, receive.into())?);
        Ok(())
    }

    pub fn send(&self, request: Request) -> Result<(), JsValue> {
        let mut inner = self.0.borrow_mut();
        if let Some(journal) = &mut inner.journal {
            journal.pop_if(|it| !it.changes_files());
            journal.push(request.clone());
            if journal
                .iter_mut()
                .filter_map(Request::file)
                .map(|it| it.size)
                .sum::<f64>()
                > MOST_LEAN_BYTES
            {
                drop(inner);
                return self.become_whole();
            }
        }
        inner.thread.iter().try_for_each(|it| it.send(&request))
    }

    /// A file on disk cannot be read again once it has changed.
    pub fn replace(&self, original: &Bytes, copy: &Bytes) {
        let Inner {
            journal, backlog, ..
        } = &mut *self.0.borrow_mut();
        let files = journal
            .iter_mut()
            .flatten()
            .chain(backlog)
            .filter_map(Request::file);
        files
            .filter(|it| Rc::ptr_eq(&it.handle, &original.handle))
            .for_each(|it| *it = copy.clone());
    }

    fn become_whole(&self) -> Result<(), JsValue> {
        let journal = self.0.borrow_mut().journal.take();
        self.0.borrow_mut().backlog = journal.unwrap_or_default().into();
        self.start_thread(false)
    }

    fn receive(&self, answer: Answer) {
        let (is_lean, next, on_reply) = {
            let mut inner = self.0.borrow_mut();
            (
                inner.journal.is_some(),
                inner.backlog.pop_front(),
                inner.on_reply.clone(),
            )
        };
        let outcome = match (answer, next) {
            (Err(fate), _) if is_lean && fate.contains(NEEDS_WHOLE) => self.become_whole(),
            (Ok(_), Some(request)) => self.send(request),
            (answer, _) => return on_reply.emit(answer),
        };
        if let Err(error) = outcome {
            on_reply.emit(Err(format!("did not load ({})", describe(&error))));
        }
    }
}

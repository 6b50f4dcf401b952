//! The one conversation with the worker.

use std::collections::VecDeque;
use std::mem::{replace, take};
use std::rc::Rc;

use super::{Effect, Errand, Progress, Reply, Request, State};
use crate::share::{Link, Source};
use crate::view::{Sharing, Update};

#[derive(Default)]
pub(super) enum Worker {
    /// It is starting, or owes a reply.
    #[default]
    Busy,
    /// It owes the view of this link.
    Showing(Rc<Link>),
    Idle,
    /// It has failed twice in a row.
    Stopped,
}

#[derive(Default)]
pub(super) struct Conversation {
    pub worker: Worker,
    /// The worker has yet to be asked for the view.
    pub is_unasked: bool,
    /// The link that it last answered for.
    pub shown: Rc<Link>,
    /// No view has been shown since it last failed.
    pub has_just_failed: bool,
    /// The first may be under way.
    pub errands: VecDeque<Errand>,
}

impl Conversation {
    /// The screen shows what the user wants.
    pub fn is_current(&self) -> bool {
        !self.is_unasked && !matches!(self.worker, Worker::Showing(_))
    }

    pub fn is_busy(&self) -> bool {
        !self.is_current() || !self.errands.is_empty()
    }

    pub fn progress(&self) -> Option<Progress> {
        matches!(self.errands.front(), Some(Errand::Bundle | Errand::Html)).then(|| Progress {
            task: "Packing the files".to_owned(),
            share: None,
        })
    }
}

impl State {
    pub(super) fn restart(&mut self) {
        self.withdraw_offers();
        self.library.replay();
        self.conversation.errands.clear();
        (self.conversation.worker, self.conversation.is_unasked) = (Worker::Busy, true);
        self.effects.push(Effect::StartWorker);
    }

    /// While the Share dialog is open, its link follows the view.
    pub(super) fn renew_offer(&mut self) {
        let errands = &mut self.conversation.errands;
        let is_waiting = errands.iter().skip(1).any(|it| *it == Errand::Share);
        if self.offer.is_open && !is_waiting {
            errands.push_back(Errand::Share);
        }
    }

    /// One request is out at a time, so views that the user has already left are never made.
    pub(super) fn ask(&mut self) {
        let Worker::Idle = self.conversation.worker else {
            return;
        };
        let (request, worker) = if let Some(request) = self.library.next_request() {
            (request, Worker::Busy)
        } else if take(&mut self.conversation.is_unasked) {
            let (fragment, search) = (self.link.to_fragment(), self.search.clone());
            let showing = Worker::Showing(Rc::clone(&self.link));
            (Request::Show { fragment, search }, showing)
        } else if let Some(&errand) = self.conversation.errands.front() {
            (self.request_for(errand), Worker::Busy)
        } else {
            return;
        };
        self.conversation.worker = worker;
        self.effects.push(Effect::Send(request));
    }

    fn request_for(&self, errand: Errand) -> Request {
        let mut link = self.pinned_link();
        link.view.framing = self.framing;
        link.at = link.current_step();
        match errand {
            Errand::Download(what) => Request::Download {
                fragment: link.to_fragment(),
                what,
            },
            Errand::Share => Request::Share {
                fragment: link.to_fragment(),
                sharing: Sharing {
                    base: self.host.home.clone(),
                    is_shape_only: self.offer.is_shape_only,
                },
            },
            Errand::Bundle | Errand::Html => {
                if !matches!(link.source, Source::Excerpt(_)) {
                    link.source = Source::Files;
                }
                Request::Bundle(self.library.collection(link.to_fragment()))
            }
        }
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        let asked = match replace(&mut self.conversation.worker, Worker::Idle) {
            Worker::Showing(link) => link,
            _ => Rc::default(),
        };
        let errand = match reply {
            Reply::Shared(_) | Reply::Downloaded(_) | Reply::Bundled(_) => {
                self.conversation.errands.pop_front()
            }
            _ => None,
        };
        match reply {
            Reply::Ready | Reply::Closed(Ok(())) => {}
            Reply::Opened(outcome) => self.opened(outcome),
            Reply::Decided(verdict) => self.decided(*verdict),
            Reply::Unpacked(collection) => self.unpacked(collection),
            Reply::Extracted(files) => self.library.extract(files),
            Reply::Shown(update) => {
                self.conversation.has_just_failed = false;
                match update {
                    Ok(update) => self.show(*update, asked),
                    Err(why) => {
                        self.notices.clear();
                        self.fail(why);
                    }
                }
            }
            Reply::Shared(shared) => self.offer.shared = Some(Rc::new(shared)),
            Reply::Downloaded(Ok((name, bytes))) => self.effects.push(Effect::Save(name, bytes)),
            Reply::Bundled(Ok(bundle)) => {
                let is_in_page = errand == Some(Errand::Html);
                self.effects.push(Effect::SaveBundle { bundle, is_in_page });
            }
            Reply::Closed(Err(why)) | Reply::Downloaded(Err(why)) | Reply::Bundled(Err(why)) => {
                self.report(why);
            }
        }
    }

    fn show(&mut self, update: Update, asked: Rc<Link>) {
        let is_early = update.is_early;
        self.screen.apply(update, asked.at);
        self.conversation.shown = asked;
        if is_early {
            // Until the rest has come, the files may yet be more than the worker can bear.
            self.conversation.is_unasked = true;
            return;
        }
        self.notices
            .extend(self.library.settle(&self.screen.inventory));
        let name = (self.screen.subject.as_ref()).map(|it| format!("{} · ", it.heading.name));
        self.effects
            .push(Effect::SetTitle(name.unwrap_or_default() + "irheat"));
        self.keep();
    }
}

//! The one conversation with the worker.

use std::rc::Rc;

use gloo::utils::document;
use wasm_bindgen::JsValue;

use super::{App, Message};
use crate::share::{Link, Source};
use crate::web::engine::Engine;
use crate::web::library::Progress;
use crate::web::protocol::{Bytes, Collection, Reply, Request};
use crate::web::{browser, export, site};
use crate::workspace::page::{Download, Sharing, Update};

/// Work for the worker that changes nothing on screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    Download(Download),
    Share,
    Bundle,
    Html,
}

impl App {
    pub(super) fn restart(&mut self) {
        self.withdraw_offers();
        self.library.replay();
        self.errands.clear();
        (self.is_busy, self.is_unasked, self.asked) = (true, true, None);
        let engine = Engine::start(self.send.reform(Message::Reply));
        self.engine = engine.map_err(|error| self.report(&error)).ok();
    }

    /// While the Share dialog is open, its link follows the view.
    pub(super) fn renew_offer(&mut self) {
        let is_waiting = self.errands.iter().skip(1).any(|it| *it == Errand::Share);
        if self.offer.is_open && !is_waiting {
            self.errands.push_back(Errand::Share);
        }
    }

    pub(super) fn packing(&self) -> Option<Progress> {
        matches!(self.errands.front(), Some(Errand::Bundle | Errand::Html)).then(|| Progress {
            task: "Packing the files".to_owned(),
            share: None,
        })
    }

    /// One request is out at a time, so views that the user has already left are never made.
    pub(super) fn ask(&mut self) {
        if self.is_busy || self.engine.is_none() {
            return;
        }
        let request = if let Some(request) = self.library.next_request() {
            request
        } else if std::mem::take(&mut self.is_unasked) {
            Request::Show {
                fragment: self.asked.insert(Rc::clone(&self.link)).to_fragment(),
                search: self.search.clone(),
            }
        } else if let Some(&errand) = self.errands.front() {
            self.request_for(errand)
        } else {
            return;
        };
        match self.engine.as_ref().map(|engine| engine.send(&request)) {
            Some(Err(error)) => self.report(&error),
            _ => self.is_busy = true,
        }
    }

    fn request_for(&self, errand: Errand) -> Request {
        let mut link = self.pinned_link();
        link.view.framing = self.lookout.framing();
        link.at = link.current_step();
        match errand {
            Errand::Download(what) => Request::Download {
                fragment: link.to_fragment(),
                what,
            },
            Errand::Share => Request::Share {
                fragment: link.to_fragment(),
                sharing: Sharing {
                    base: site::home(),
                    is_shape_only: self.offer.is_shape_only,
                },
            },
            Errand::Bundle | Errand::Html => {
                if !matches!(link.source, Source::Excerpt(_)) {
                    link.source = Source::Files;
                }
                Request::Bundle(Collection {
                    files: self.library.kept(),
                    fragment: link.to_fragment(),
                })
            }
        }
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        self.is_busy = false;
        let is_errand = matches!(
            reply,
            Reply::Shared(_) | Reply::Downloaded(_) | Reply::Bundled(_)
        );
        let errand = is_errand.then(|| self.errands.pop_front()).flatten();
        match reply {
            Reply::Ready | Reply::Closed(Ok(())) => {}
            Reply::Opened(outcome) => self.opened(outcome),
            Reply::Decided(verdict) => self.decided(verdict),
            Reply::Unpacked(collection) => self.unpacked(collection),
            Reply::Extracted(files) => self.library.extract(files),
            Reply::Shown(update) => {
                let asked = self.asked.take().unwrap_or_default();
                self.has_just_failed = false;
                match update {
                    Ok(parcel) => self.show(parcel.open(), asked),
                    Err(why) => {
                        self.notices.clear();
                        self.fail(why);
                    }
                }
            }
            Reply::Shared(shared) => self.offer.shared = Some(Rc::new(shared)),
            Reply::Downloaded(Ok((name, Bytes(blob)))) => {
                browser::save(&name, &blob).unwrap_or_else(|error| self.report(&error));
            }
            Reply::Bundled(Ok(bundle)) => self.save_bundle(bundle, errand == Some(Errand::Html)),
            Reply::Closed(Err(why)) | Reply::Downloaded(Err(why)) | Reply::Bundled(Err(why)) => {
                self.report(&why.into());
            }
        }
    }

    fn show(&mut self, update: Update, asked: Rc<Link>) {
        self.screen.apply(update, asked.at);
        self.shown = asked;
        self.notices
            .extend(self.library.settle(&self.screen.inventory));
        let name = (self.screen.subject.as_ref()).map(|it| format!("{} · ", it.heading.name));
        document().set_title(&(name.unwrap_or_default() + "irheat"));
        self.keep();
    }

    fn save_bundle(&self, Bytes(bundle): Bytes, is_in_page: bool) {
        let (stem, send) = (export::stem(&self.screen), self.send.clone());
        let save = async move {
            match is_in_page {
                true => browser::save(&format!("{stem}.html"), &export::page(&bundle).await?),
                false => browser::save(&format!("{stem}.irheat"), &bundle),
            }
        };
        wasm_bindgen_futures::spawn_local(async move {
            save.await
                .unwrap_or_else(|error: JsValue| send.emit(Message::Fail(error)));
        });
    }
}

//! What follows when a file is opened or a question answered, and the ways to take it back.

use std::rc::Rc;

use super::library::{Earlier, Library};
use super::{Notice, Origin, Remedy, State};
use crate::profile::Weighting;
use crate::share::{Against, Link, Source};
use crate::view::{Opened, Verdict};

const CHANGED: &str = "the files have changed, by a build or a run";

impl State {
    pub(super) fn opened(&mut self, outcome: Opened) {
        let opening = self
            .library
            .opening()
            .map(|it| (it.origin, it.bytes.clone()));
        let (origin, bytes) = opening.unzip();
        let starts_afresh = matches!(self.link.source, Source::Example(_) | Source::Excerpt(_));
        if let (Opened::OtherKind(why), Some(Origin::Hosted))
        | (Opened::Failed(why), Some(Origin::Hosted | Origin::HostedArchive)) =
            (&outcome, origin)
        {
            let cause = bytes
                .is_some_and(|it| it.is_html)
                .then_some(". The server sent a web page, perhaps one to log in");
            return self.refuse_hosted(&format!("{why}{}", cause.unwrap_or_default()));
        }
        let is_open = outcome == Opened::Added;
        let is_taken = is_open || outcome == Opened::Waiting;
        if let Some(file) = bytes.filter(|it| it.is_on_disk && is_taken) {
            self.copy(file);
        }
        self.notices.extend(self.library.opened(outcome));
        if origin.is_some_and(Origin::is_users) && (is_open || (is_taken && starts_afresh)) {
            self.adopt(starts_afresh);
        }
    }

    pub(super) fn decided(&mut self, verdict: Verdict) {
        let is_hosted = self.library.has_hosted_profiles();
        let refusal = verdict.question.as_ref().and_then(|it| it.refusal.as_ref());
        if let Some(why) = refusal.filter(|_| is_hosted) {
            return self.refuse_hosted(why);
        }
        for change in &verdict.changes {
            let keep_both = (!verdict.unrelated.is_empty()).then_some(Remedy::KeepBoth);
            let remedies = self.set_aside().into_iter().chain(keep_both).collect();
            self.notices.push(Notice::Offer(change.clone(), remedies));
        }
        let left_out = verdict.left_out.iter();
        (self.notices)
            .extend(left_out.map(|[_, why]| Notice::Offer(why.clone(), vec![Remedy::Insist])));
        (self.notices).extend(verdict.warnings.iter().cloned().map(Notice::Note));
        let (starts_comparison, brings_sampled_root) =
            (verdict.starts_comparison, verdict.brings_sampled_root);
        if self.library.decided(verdict) {
            self.adopt(false);
        }
        // An address that names its files names their weighting too, if only by leaving it out.
        if brings_sampled_root && !is_hosted && self.link.view.weighting == Weighting::Observed {
            self.edit(|link| link.view.weighting = Weighting::Estimated);
        }
        if starts_comparison {
            let against = Against::new(None, true);
            self.edit(|link| (link.view.context, link.view.against) = (None, Some(against)));
        }
    }

    /// Counts that lack one profile of several would look right.
    fn refuse_hosted(&mut self, why: &str) {
        self.leave_source();
        self.fail(format!("{why}.\nNone of the link’s files is opened."));
    }

    /// Before an open file is lost. The storage keeps the files as they were, as a set of their own.
    fn set_aside(&mut self) -> Option<Remedy> {
        if self.library.earlier.is_none() && !self.library.settled().is_empty() {
            let is_own = self.sources.has_own_files();
            self.library.earlier = Some(Earlier {
                files: self.library.settled().to_vec(),
                link: self.pinned_link(),
                set: self.persistence.stored.set.filter(|_| is_own),
            });
            if is_own {
                self.begin_set(|_| {});
            }
        }
        self.library.earlier.as_ref().map(|_| Remedy::Undo)
    }

    /// The offers are for the last change alone.
    pub(super) fn withdraw_offers(&mut self) {
        self.notices.retain(|it| it.remedies().is_empty());
        self.library.forget_remedies();
    }

    pub(super) fn remedy(&mut self, remedy: Remedy) {
        self.notices.retain(|it| !it.remedies().contains(&remedy));
        self.conversation.is_unasked = true;
        match remedy {
            Remedy::Undo => self.undo(),
            Remedy::KeepBoth => self.library.reopen_replaced(),
            Remedy::Insist => self.library.insist(),
            Remedy::Keep => self.persistence.is_behind = true,
            Remedy::Reload => self.reload(),
        }
    }

    pub(super) fn offer_reload(&mut self) {
        let offer = Notice::Offer(CHANGED.to_owned(), vec![Remedy::Reload]);
        if matches!(self.link.source, Source::Hosted(_)) && !self.notices.contains(&offer) {
            self.notices.push(offer);
        }
    }

    fn reload(&mut self) {
        // A build that has not run yet shows no context, so what the user chose outranks the screen.
        let mut link = match self.link.view.function {
            Some(_) => Link::clone(&self.link),
            None => self.pinned_link(),
        };
        link.view.framing = self.framing;
        let (link, search) = (Rc::new(link), self.search.clone());
        self.leave_source();
        self.search = search;
        self.correct_address(Some(Rc::clone(&link)));
        self.turn_to(link);
    }

    fn undo(&mut self) {
        let Some(Earlier { files, link, set }) = self.library.earlier.take() else {
            return;
        };
        self.library = Library::of(files);
        self.notices.clear();
        self.restart();
        self.persistence.stored.set = Some(set.unwrap_or_else(self.host.fresh_set));
        self.persistence.is_behind = true;
        let source = Source::Files;
        self.edit(|now| *now = Link { source, ..link });
    }
}

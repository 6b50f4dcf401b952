//! What happens to the address when the user changes which files are open.

use super::incoming::{self};
use super::{Collection, Origin, State};
use crate::share::{Link, Source};

impl State {
    /// The open files are now the user's own, whatever the address named.
    pub(super) fn adopt(&mut self, starts_afresh: bool) {
        self.library.adopt();
        if !self.sources.has_own_files() {
            return self.begin_set(|link| match starts_afresh {
                true => *link = Link::default(),
                false => link.source = Source::Files,
            });
        }
        (self.persistence.is_behind, self.conversation.is_unasked) = (true, true);
        if self.persistence.stored.set.is_none() {
            self.persistence.stored.set = Some((self.host.fresh_set)());
            self.correct_address(None);
        }
    }

    /// The last set stays as it is, for Back to return to.
    pub(super) fn begin_set(&mut self, edit: impl FnOnce(&mut Link)) {
        self.take_over();
        (self.persistence.stored.set, self.persistence.is_behind) =
            (Some((self.host.fresh_set)()), true);
        self.edit(edit);
    }

    /// A bundle that the user opens takes the place of what was on screen.
    pub(super) fn unpacked(&mut self, Collection { files, fragment }: Collection) {
        let files = incoming::unpacked(files);
        if self.library.opening().map(|it| it.origin) != Some(Origin::Chosen) {
            self.library.expand(files);
            return self.take_view_unless_chosen(&fragment);
        }
        let companions = self.library.take_unsettled();
        self.leave_source();
        self.add(files.into_iter().chain(companions).collect());
        let mut theirs = Link::parse(&fragment).unwrap_or_default();
        if !matches!(theirs.source, Source::Excerpt(_)) {
            theirs.source = Source::Files;
        }
        self.begin_set(|link| *link = theirs.in_mode(link.mode));
    }

    pub(super) fn remove_all(&mut self) {
        self.leave_source();
        self.begin_set(|link| *link = Link::default());
    }
}

//! What the page does when its worker dies.

use std::rc::Rc;

use super::App;
use crate::share::{Link, Source};

impl App {
    /// `fate` follows "the engine". The new worker is spared whatever the old one died of.
    pub(super) fn recover(&mut self, fate: &str) {
        if std::mem::replace(&mut self.has_just_failed, true) {
            (self.engine, self.library, self.errands) = Default::default();
            (self.is_unasked, self.asked) = (false, None);
            return self
                .report(&format!("the engine {fate}, and cannot go on; reload the page").into());
        }
        let outcome = match self.library.progress() {
            Some(_) => {
                let file = self.library.opening_name().unwrap_or("the new files");
                format!(" on {file}, and was started again without what you last added")
            }
            None if self.retreat() => " on that view, and was started again on the last".to_owned(),
            None => ", and was started again".to_owned(),
        };
        self.report(&format!("the engine {fate}{outcome}").into());
        self.search = Default::default();
        self.restart();
        let lost = || Rc::new(Err(format!("the engine {fate}")));
        self.offer.shared = self.offer.is_open.then(lost);
    }

    /// Whether the worker was making another view than the one on screen, which is then given up.
    fn retreat(&mut self) -> bool {
        let is_other = |asked: &Rc<Link>| match &asked.source {
            Source::Excerpt(_) => *asked != self.shown,
            source => *source == self.shown.source && *asked != self.shown,
        };
        let must = self.asked.as_ref().is_some_and(is_other);
        if must {
            self.turn_to(Link::clone(&self.shown));
            (self.address).correct(Some(&self.link), self.persistence.stored.set);
        }
        must
    }
}

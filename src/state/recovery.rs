//! What the page does when its worker dies.

use std::rc::Rc;

use super::conversation::Worker;
use super::{Effect, State};
use crate::share::Source;

impl State {
    /// `fate` follows "the engine". The new worker is spared whatever the old one died of.
    pub(super) fn recover(&mut self, fate: &str) {
        if std::mem::replace(&mut self.conversation.has_just_failed, true) {
            (self.library, self.conversation.errands) = Default::default();
            (self.conversation.worker, self.conversation.is_unasked) = (Worker::Stopped, false);
            self.effects.push(Effect::StopWorker);
            return self.report(format!(
                "the engine {fate}, and cannot go on; reload the page"
            ));
        }
        let outcome = match self.library.progress() {
            Some(_) => {
                let file = self
                    .library
                    .opening()
                    .map_or("the new files", |it| &it.name);
                format!(" on {file}, and was started again without what you last added")
            }
            None if self.retreat() => " on that view, and was started again on the last".to_owned(),
            None => ", and was started again".to_owned(),
        };
        self.report(format!("the engine {fate}{outcome}"));
        self.search = Default::default();
        self.restart();
        let lost = || Rc::new(Err(format!("the engine {fate}")));
        self.offer.shared = self.offer.is_open.then(lost);
    }

    /// Whether the worker was making another view than the one on screen, which is then given up.
    fn retreat(&mut self) -> bool {
        let Worker::Showing(asked) = &self.conversation.worker else {
            return false;
        };
        let shown = Rc::clone(&self.conversation.shown);
        let can_return = matches!(asked.source, Source::Excerpt(_)) || asked.source == shown.source;
        let must = can_return && *asked != shown;
        if must {
            self.turn_to(shown);
            self.correct_address(Some(Rc::clone(&self.link)));
        }
        must
    }
}

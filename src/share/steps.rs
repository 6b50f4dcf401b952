//! Moving through the steps of a talk, and editing them. A position that names no step does nothing.

use super::{Link, View};

impl Link {
    pub fn turn_to_step(&mut self, at: usize) {
        if let Some(step) = self.steps.get(at) {
            (self.view, self.at) = (step.clone(), Some(at));
        }
    }

    /// The step that was last turned to, unless the user has gone on to another function or note.
    pub fn current_step(&self) -> Option<usize> {
        let is_shown =
            |step: &View| (&step.function, &step.note) == (&self.view.function, &self.view.note);
        self.at
            .filter(|&at| self.steps.get(at).is_some_and(is_shown))
    }

    pub fn step_forward(&mut self) {
        self.turn_to_step(self.at.map_or(0, |at| at + 1));
    }

    /// After a detour, to the step that it began from.
    pub fn step_back(&mut self) {
        let back = usize::from(self.current_step().is_some());
        self.turn_to_step(self.at.unwrap_or(0).saturating_sub(back));
    }

    /// Makes the view the last step. With no caption, a note on the view serves as one.
    pub fn add_step(&mut self, caption: String) {
        let note = (self.view.note.clone())
            .filter(|_| caption.is_empty() && self.current_step().is_none());
        let caption = note.unwrap_or(caption);
        let at = self.steps.len();
        self.view.noted_block = None;
        self.steps.push(self.view.clone());
        self.at = Some(at);
        self.caption_step(at, caption);
    }

    pub fn caption_step(&mut self, at: usize, caption: String) {
        if let Some(step) = self.steps.get_mut(at) {
            let caption = Some(caption).filter(|caption| !caption.is_empty());
            if self.at == Some(at) && self.view.note == step.note {
                self.view.note.clone_from(&caption);
            }
            step.note = caption;
        }
    }

    pub fn swap_steps(&mut self, a: usize, b: usize) {
        if a.max(b) < self.steps.len() {
            self.steps.swap(a, b);
            self.at = match self.at {
                Some(at) if at == a => Some(b),
                Some(at) if at == b => Some(a),
                other => other,
            };
        }
    }

    pub fn remove_step(&mut self, at: usize) {
        if at < self.steps.len() {
            self.caption_step(at, String::new());
            self.steps.remove(at);
            let current = self.at.filter(|&current| current != at);
            self.at = current.map(|current| current - usize::from(current > at));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_becomes_a_caption_and_a_detour_leads_back() {
        let mut link = Link::from(View::from_fragment("function=f&note=Look"));
        for _ in 0..2 {
            link.add_step(String::new());
        }
        assert_eq!(
            [&link.steps[0].note, &link.steps[1].note],
            [&Some("Look".into()), &None]
        );
        link.view.turn_to("g".to_owned(), None);
        assert_eq!(link.current_step(), None);
        link.step_back();
        assert_eq!(link.current_step(), Some(1));
    }

    #[test]
    fn the_current_step_stays_current_while_others_move() {
        let mut link = Link::default();
        for caption in ["a", "b", "c"] {
            link.add_step(caption.to_owned());
        }
        link.swap_steps(2, 1);
        link.remove_step(0);
        assert_eq!((link.at, link.view.note.as_deref()), (Some(0), Some("c")));
        link.step_forward();
        link.step_forward();
        assert_eq!((link.at, link.view.note.as_deref()), (Some(1), Some("b")));
        link.remove_step(1);
        assert_eq!((link.at, link.view.note), (None, None));
    }
}

//! Moving through the steps of a talk, and editing them. A position that names no step does nothing.

use super::Link;

impl Link {
    pub fn turn_to_step(&mut self, at: usize) {
        if let Some(step) = self.steps.get(at) {
            (self.view, self.at) = (step.clone(), Some(at));
        }
    }

    pub fn step_forward(&mut self) {
        self.turn_to_step(self.at.map_or(0, |at| at + 1));
    }

    pub fn step_back(&mut self) {
        self.turn_to_step(self.at.unwrap_or(0).saturating_sub(1));
    }

    /// Makes the view the last step.
    pub fn add_step(&mut self, caption: String) {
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
            self.at = self.at.map(|at| {
                if at == a {
                    b
                } else if at == b {
                    a
                } else {
                    at
                }
            });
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

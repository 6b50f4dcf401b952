//! The files that wait for the worker's verdict, and those that a verdict has put aside.

use std::collections::{HashMap, HashSet};

use itertools::chain;

use super::Library;
use crate::state::incoming::readmission;
use crate::state::{Incoming, Origin};
use crate::view::{Admission, Answer, Question, Reopening, Verdict, free_name};

/// How things stand with the undecided files.
#[derive(Default)]
pub(super) enum Inquiry {
    /// There are none, or the worker is deciding.
    #[default]
    Idle,
    /// The worker must look at them, once it has all the files.
    Due,
    Asking(Question),
    Answered(Answer),
}

impl Library {
    /// The question was about the files as they were.
    pub(super) fn ask_again(&mut self) {
        if let Inquiry::Asking(_) = self.inquiry {
            self.inquiry = Inquiry::Due;
        }
    }

    pub fn question(&self) -> Option<&Question> {
        match &self.inquiry {
            Inquiry::Asking(question) => Some(question),
            _ => None,
        }
    }

    pub fn answer(&mut self, answer: Answer) {
        if self.question().is_some() {
            self.inquiry = Inquiry::Answered(answer);
        }
    }

    pub fn has_hosted_profiles(&self) -> bool {
        self.undecided.iter().any(|it| it.origin.is_hosted())
    }

    pub fn insist(&mut self) {
        let insisted = |file| Incoming {
            admission: Admission::Insist,
            origin: Origin::Chosen,
            ..file
        };
        let files = self.left_out.drain(..).map(insisted).collect();
        self.add(files);
    }

    pub fn reopen_replaced(&mut self) {
        let mut taken: HashSet<String> = self.open_files().map(|it| it.name.clone()).collect();
        let mut files = std::mem::take(&mut self.replaced);
        self.superseded.clear();
        for file in &mut files {
            file.name = free_name(&file.name, |it| taken.contains(it));
            (file.admission, file.origin) = (Admission::Sum, Origin::Chosen);
            taken.insert(file.name.clone());
        }
        self.add(files);
    }

    pub fn forget_remedies(&mut self) {
        (self.earlier, self.replaced, self.left_out) = Default::default();
    }

    /// Whether the verdict has opened a file that the user added.
    pub fn decided(&mut self, verdict: Verdict) -> bool {
        let by_name = |it: Incoming| (it.name.clone(), it);
        let open: HashMap<_, _> = self.open_files().cloned().map(by_name).collect();
        let mut waiting: HashMap<_, _> = self.undecided.drain(..).map(by_name).collect();
        let old = |name: &String| open.get(name).cloned();
        self.replaced
            .extend(verdict.unrelated.iter().filter_map(old));
        if verdict.opens_profile {
            self.superseded.clear();
        }
        for file in verdict.superseded.iter().filter_map(old) {
            if self.superseded.iter().all(|it| it.name != file.name) {
                self.superseded.push(file);
            }
        }

        let mut is_users = !verdict.reopenings.is_empty();
        for [waited_as, name] in verdict.opened {
            if let Some(file) = waiting.remove(&waited_as) {
                is_users |= file.origin.is_users();
                self.bytes.get_or_insert_default();
                self.fresh.push(Incoming { name, ..file });
            }
        }
        let reopened = |it: Reopening| {
            let file = if it.has_waited { &waiting } else { &open }.get(&it.name)?;
            Some(Incoming {
                name: it.new_name,
                ..again(file.clone(), readmission(it.is_before))
            })
        };
        let reopened = Vec::from_iter(verdict.reopenings.into_iter().filter_map(reopened));
        if !reopened.is_empty() {
            self.add(reopened);
        }
        let left_out = verdict.left_out.iter();
        (self.left_out).extend(left_out.filter_map(|[name, _]| waiting.remove(name)));

        if let Some(question) = verdict.question {
            let names = chain!([&question.subject], &question.others, &question.held);
            self.undecided = names.filter_map(|name| waiting.remove(name)).collect();
            self.take_back_rebuild();
            self.inquiry = match self.queue.is_empty() && self.closing.is_empty() {
                true => Inquiry::Asking(question),
                false => Inquiry::Due,
            };
        }
        is_users
    }

    /// A rebuild's profile has followed its IR. The open profile gets its own IR back, and the new
    /// IR waits as if it had come with the new profile.
    fn take_back_rebuild(&mut self) {
        for old in std::mem::take(&mut self.superseded) {
            let new = self.open_files().filter(|it| it.name == old.name).last();
            let new = new.filter(|_| self.undecided.iter().all(|it| it.name != old.name));
            let new = new.map(|it| again(it.clone(), Admission::Ask));
            self.add(chain([again(old, Admission::Sum)], new).collect());
        }
    }
}

/// Handing a file over again is not the user's doing.
fn again(file: Incoming, admission: Admission) -> Incoming {
    Incoming {
        admission,
        origin: Origin::Address,
        ..file
    }
}

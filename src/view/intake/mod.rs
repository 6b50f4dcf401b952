//! Takes files into the page. What the user adds waits until all of it is read, as one file's fate
//! may depend on the others. Which profiles count is decided by `summing`, as for the command.

mod builds;
mod profiles;
mod replacement;
mod verdict;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use verdict::{Answer, Question, Reopening, Verdict};

use super::Viewer;
use crate::workspace::{Arrival, Claim, Content, Error, Files, Side, Workspace, read, read_found};
use builds::Held;

/// How a file comes to be opened. With the first three, it may wait for [`Viewer::decide`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Admission {
    Ask,
    /// An address names it.
    Named,
    /// It was left out as a repeat of others, and the user wants it anyway.
    Insist,
    /// It was open before, as in a bundle or the storage.
    Sum,
    /// The same, on the side that the others are compared with. It may be of any kind.
    Before,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opened {
    Added,
    Waiting,
    /// Not added, for this reason: it is of a kind that is not read.
    OtherKind(String),
    Failed(String),
}

/// The files that are read, and not yet open. No two have one name.
#[derive(Debug, Default)]
pub(super) struct Waiting {
    profiles: Vec<Arrival>,
    /// How many of the profiles have been through a verdict.
    known: usize,
    /// IR and sources.
    held: Vec<Held>,
    /// The side that the last answer gave to a profile whose IR may still follow.
    lacks_ir: Option<Side>,
}

struct Decision<'a> {
    workspace: &'a mut Workspace,
    waiting: &'a mut Waiting,
    verdict: Verdict,
}

impl Viewer {
    pub fn open<'a>(
        &mut self,
        name: &str,
        bytes: impl Into<Cow<'a, [u8]>>,
        admission: Admission,
    ) -> Opened {
        let content = match admission {
            Admission::Ask => read_found(name, bytes.into()),
            _ => read(name, bytes.into()),
        };
        let opened = content.and_then(|content| self.admit(name, content, admission));
        opened.unwrap_or_else(|error| match error.is_foreign() {
            true => Opened::OtherKind(error.to_string()),
            false => Opened::Failed(error.to_string()),
        })
    }

    fn admit(
        &mut self,
        name: &str,
        content: Content,
        admission: Admission,
    ) -> Result<Opened, Error> {
        let claim = match admission {
            Admission::Ask => Some(Claim::Found),
            Admission::Named => Some(Claim::Named),
            Admission::Insist => Some(Claim::Insisted),
            Admission::Sum | Admission::Before => None,
        };
        match (content, claim) {
            (Content::Profile(profile), Some(claim)) => self.waiting.profiles.push(Arrival {
                name: name.to_owned(),
                profile,
                claim,
            }),
            (content, Some(Claim::Found)) => self.waiting.held.push(Held::new(name, content)),
            (content, _) => {
                let side = Side::of(admission == Admission::Before);
                self.workspace.put(name, content, side)?;
                self.forget();
                return Ok(Opened::Added);
            }
        }
        Ok(Opened::Waiting)
    }

    /// Carries out any answer to the last question, settles what needs none, and asks the next.
    pub fn decide(&mut self, answer: Option<Answer>) -> Verdict {
        let had_sampled_root = has_sampled_root(&self.workspace);
        let mut decision = Decision {
            workspace: &mut self.workspace,
            waiting: &mut self.waiting,
            verdict: Verdict::default(),
        };
        let answered = answer.map_or(Ok(()), |answer| decision.carry_out(answer));
        let outcome = answered.and_then(|()| decision.settle_profiles());
        let outcome = outcome.and(decision.settle_held());
        let verdict = Verdict {
            question: decision.question(outcome.err()),
            brings_sampled_root: !had_sampled_root && has_sampled_root(decision.workspace),
            ..decision.verdict
        };
        self.waiting.known = self.waiting.profiles.len();
        if !verdict.opened.is_empty() || !verdict.reopenings.is_empty() {
            self.forget();
        }
        verdict
    }

    pub fn close(&mut self, name: &str) -> Result<(), Error> {
        self.forget();
        self.waiting.lacks_ir = None;
        self.workspace.files_mut().close(name)
    }
}

fn has_sampled_root(files: &Files) -> bool {
    [&files.current, &files.baseline]
        .iter()
        .any(|it| it.sum.contexts().has_sampled_root())
}

/// The name, with a number for a folder if it `is_taken`. A source is matched by its path's end.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut free = name.to_owned();
    for number in 2.. {
        if !is_taken(&free) {
            break;
        }
        free = format!("{number}/{name}");
    }
    free
}

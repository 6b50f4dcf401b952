//! What the page is asked about the files that wait, and what it is told has become of them.

use serde::{Deserialize, Serialize};

/// `Sum` and `Skip` are for all the waiting profiles, and the others for the question's subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Sum,
    Skip,
    Replace,
    /// Those that are open become the baseline.
    After,
    /// It becomes the baseline.
    Before,
    JoinBaseline,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub subject: String,
    /// The other waiting profiles.
    pub others: Vec<String>,
    /// The IR and the sources that wait with the profiles.
    pub held: Vec<String>,
    /// What bears on the answer.
    pub notes: Vec<String>,
    pub has_baseline: bool,
    /// Why the last answer was not carried out.
    pub refusal: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// The name that each file waited under, and the one that it is now open under.
    pub opened: Vec<[String; 2]>,
    /// Whether a profile is among those.
    pub opens_profile: bool,
    pub reopenings: Vec<Reopening>,
    /// The name of each profile that waits no more, as others hold its counts, and words for that.
    pub left_out: Vec<[String; 2]>,
    /// Which open files were closed or replaced, and why.
    pub changes: Vec<String>,
    /// The names of the replaced files of which the new ones are no new versions.
    pub unrelated: Vec<String>,
    /// The names of the replaced modules, if the open profile fitted those no worse than the new.
    pub superseded: Vec<String>,
    pub warnings: Vec<String>,
    pub starts_comparison: bool,
    /// Threads have made an open profile a sample, and none was before.
    pub brings_sampled_root: bool,
    /// `None` if no file waits.
    pub question: Option<Question>,
}

/// A file that the page must hand over again, as a module belongs to one name and one side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reopening {
    pub name: String,
    /// Whether that is the name of a file that waited, and not of one that was open.
    pub has_waited: bool,
    pub new_name: String,
    pub is_before: bool,
}

impl Verdict {
    pub(super) fn leave_out(&mut self, name: &str, predicate: &str) {
        (self.left_out).push([name.to_owned(), format!("left out {name}: it {predicate}")]);
    }
}

//! What the page tells the user about their files, and what it offers to do about it.

use itertools::Itertools;

use crate::analysis::Cause;
use crate::draw::number::plural;
use crate::share::View;
use crate::view::{Inventory, Role};

/// Of the files that a folder has besides those that are read.
const MOST_NAMES: usize = 40;

const HIDDEN_LINKS: &str = "a browser does not show the symbolic links in a folder, or their names. \
                            If a module or a profile is missing, add it with “Add files”";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    Error(String),
    Note(String),
    Offer(String, Vec<Remedy>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    /// Goes back to the files as they were before any was replaced.
    Undo,
    /// Opens the replaced files again, under other names.
    KeepBoth,
    /// Asks about the profiles that were left out.
    Insist,
    /// Gives the open files to the storage again.
    Keep,
    /// Fetches the files again, as they have changed.
    Reload,
}

impl Notice {
    pub fn remedies(&self) -> &[Remedy] {
        match self {
            Self::Offer(_, remedies) => remedies,
            Self::Error(_) | Self::Note(_) => &[],
        }
    }
}

/// For a folder that has been read. `others` are its files of other kinds.
pub fn of_folder(others: &[String], inventory: &Inventory) -> Vec<Notice> {
    let mut notes = Vec::new();
    if !others.is_empty() {
        let (named, rest) = others.split_at(others.len().min(MOST_NAMES));
        let more = (!rest.is_empty()).then(|| format!(" and {} more", rest.len()));
        notes.push(format!(
            "passed over {} with no IR, profile or source: {}{}",
            plural(others.len(), "file"),
            named.join(", "),
            more.unwrap_or_default()
        ));
    }
    let lacks_something = match &inventory.diagnosis {
        Some(diagnosis) => (diagnosis.problems.iter()).any(|it| it.cause == Cause::NoIr),
        None => inventory.count(Role::Ir) == 0 || inventory.count(Role::Profile) == 0,
    };
    notes.extend(lacks_something.then(|| HIDDEN_LINKS.to_owned()));
    notes.into_iter().map(Notice::Note).collect()
}

/// For when a rewrite has been taken back.
pub fn of_changed_steps(old: &[View], new: &[View]) -> Option<Notice> {
    let changed = old
        .iter()
        .zip(new)
        .positions(|(old, new)| old.after != new.after);
    let steps = match &Vec::from_iter(changed.map(|it| (it + 1).to_string()))[..] {
        [] => return None,
        [one] => format!("step {one} showed that rewrite, and now shows"),
        several => format!(
            "steps {} showed that rewrite, and now show",
            several.join(", ")
        ),
    };
    Some(Notice::Note(format!(
        "{steps} the code before it. The browser’s Back button restores both"
    )))
}

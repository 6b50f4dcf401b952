//! The sets of files in the browser's storage, and what can be done with them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Collection;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SetId(pub f64);

/// The storage holds these fields by name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub set: SetId,
    pub names: Vec<String>,
    pub fragment: String,
    /// When it was last looked at, in milliseconds.
    pub used: f64,
    /// Several tabs may be showing it, so one that changes its files must do so in a new set.
    pub is_shared: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wanted {
    /// The one that this entry of the history had.
    Own(SetId),
    /// One that another tab may have. `None` stands for the last that was used.
    Borrowed(Option<SetId>),
}

/// All the sets, the last used first, and the one that the tab now has.
#[derive(Debug, Default)]
pub struct Shelf {
    pub labels: Vec<Label>,
    pub set: Option<SetId>,
}

/// What the browser's storage holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct StoredSets {
    /// The tab's own files: those that are open, or that a link or an example has set aside.
    pub set: Option<SetId>,
    pub labels: Rc<[Label]>,
    /// It would not take the open files.
    pub has_refused: bool,
}

/// Each ends in a [`Report`].
#[derive(Debug)]
pub enum StorageTask {
    Save(SetId, Collection),
    List,
    Clear,
}

/// What has come of a use of the storage.
pub enum Report {
    Saved(Shelf),
    Refused,
    Cleared,
    NotCleared(String),
    Listed(Vec<Label>),
}

/// What another tab tells of the storage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum News {
    /// Some sets may be new, and some gone.
    Changed,
    Cleared,
}

//! What the state machine is told, and what it asks the page to do.

use std::rc::Rc;

use super::{
    Bytes, Collection, Incoming, News, Remedy, Remote, Reply, Report, Request, SetId, Shelf,
    StorageTask, Wanted,
};
use crate::share::{Flaw, Link, Source};
use crate::view::{Answer, Download, Search};

pub type Edit = Box<dyn FnOnce(&mut Link)>;

pub enum Message {
    Add(Vec<Incoming>),
    /// A drop's folders are being listed. `Listed` follows.
    Dropped,
    /// Files, and a message for each that could not be had.
    Listed(Vec<Incoming>, Vec<String>),
    /// From this source, which the user may have left since.
    Arrived(Source, Result<Arrival, String>),
    /// Whether to fetch files from other sites.
    Allow(bool),
    Remove(String),
    RemoveAll,
    Answer(Answer),
    Remedy(Remedy),
    Cancel,
    ClearStorage,
    /// A file on disk, and its copy if one could be made.
    Copied(Bytes, Option<Bytes>),
    /// For this set.
    Kept(Option<SetId>, Report),
    /// From another tab.
    News(News),
    /// A stored set, or else the tab's own.
    Reopen(Option<SetId>),
    /// The files that `irheat open` serves are no longer those that the page has.
    FilesChanged,
    Edit(Edit),
    Search(Search),
    /// An address that was typed or pasted has no set.
    AddressChanged(Box<Result<Link, Flaw>>, Option<SetId>),
    /// The user has moved the graph's camera, and paused.
    Looked,
    /// Whether the dialog is open.
    Share(bool),
    ShapeOnly(bool),
    Run(Errand),
    Fail(String),
    Dismiss,
    /// If the worker has failed, what became of it, in words that follow "the engine".
    Reply(Result<Reply, String>),
}

/// Work for the worker that changes nothing on screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    Download(Download),
    Share,
    Bundle,
    Html,
}

pub enum Arrival {
    Files(Vec<Incoming>),
    Stored(Collection, Shelf),
}

#[derive(Debug)]
pub enum Effect {
    /// Ends any that is running. [`Reply::Ready`] follows.
    StartWorker,
    StopWorker,
    Send(Request),
    /// From the first link to the second, which may make an entry in the history.
    Navigate(Rc<Link>, Rc<Link>, Option<SetId>),
    /// For a change that the user did not make: a view that came with their files, or a set's id.
    CorrectAddress(Option<Rc<Link>>, Option<SetId>),
    SetTitle(String),
    /// [`Message::Arrived`] follows.
    Fetch(Source, Fetch),
    AbortFetch,
    /// [`Message::Copied`] follows.
    Copy(Bytes),
    /// [`Message::Kept`] follows.
    Store(Option<SetId>, StorageTask),
    /// Stores a set's view, once that has stopped changing.
    StoreView(SetId, String),
    Tell(News),
    /// Hands the user a file of this name.
    Save(String, Bytes),
    SaveBundle {
        bundle: Bytes,
        is_in_page: bool,
    },
}

#[derive(Debug)]
pub enum Fetch {
    Example(String),
    Hosted(Vec<Remote>),
    /// The bundle inside an exported page.
    OwnBundle,
    Stored {
        wanted: Wanted,
        with_view: bool,
    },
}

//! The page's state machine: [`State::update`] takes a [`Message`], and gives the [`Effect`]s that
//! the page must perform. It touches no browser, so it is tested natively.

mod adoption;
mod changes;
mod conversation;
mod incoming;
mod library;
mod machine;
mod messages;
mod notice;
mod persistence;
mod protocol;
mod recovery;
mod screen;
mod sets;
mod sources;
#[cfg(test)]
mod tests;

pub use incoming::{Incoming, Origin, Remote};
pub use library::Progress;
pub use machine::{Host, Offer, State};
pub use messages::{Arrival, Edit, Effect, Errand, Fetch, Message};
pub use notice::{Notice, Remedy};
pub use protocol::{Bytes, Collection, Kept, Reply, Request};
pub use screen::Screen;
pub use sets::{Label, News, Report, SetId, Shelf, StorageTask, StoredSets, Wanted};

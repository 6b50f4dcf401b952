//! Classic IR-level profiles: one list of counters for each function, with no contexts.

mod model;

pub use model::{Classic, ClassicRecord, Placement};

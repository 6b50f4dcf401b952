//! Joins IR and profile.

pub mod names;

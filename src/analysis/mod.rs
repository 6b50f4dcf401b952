//! Joins IR and profile.

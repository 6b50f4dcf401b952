//! Finds what keeps a function's counts from being sound.

pub mod absence;
pub mod anomaly;
pub mod balance;
pub mod callers;
pub mod diagnosis;
pub mod screening;
pub mod weak;

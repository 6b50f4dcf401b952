//! The engine: its readers, analyses and rewrites against LLVM's own, and links against their senders.

mod bitcode;
mod forward;
mod groups;
mod limits;
mod links;
mod mutation;
mod optimiser;
mod placement;
mod probabilities;
mod profiles;
mod promote;
#[path = "../support/mod.rs"]
mod support;

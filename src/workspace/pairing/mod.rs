//! Finds the functions, blocks and contexts of one version of a program in another.
//!
//! Each side is counted on its own IR. Pairing only decides which counts are set side by side, and
//! what it cannot tell apart stays unpaired.

mod blocks;
mod contexts;
mod functions;
mod origins;
mod pairs;
mod places;
mod signature;

pub(crate) use blocks::{Carried, carry_over};
pub(crate) use contexts::same_focus;
pub(crate) use functions::{counterpart, function_pairs};
pub(crate) use origins::LastOrigins;

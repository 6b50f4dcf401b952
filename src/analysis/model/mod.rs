//! What a program is made of: its functions, their graphs, and the counter sets of its profile.

mod analyses;
mod catalog;
mod cause;
mod cfg;
mod cfg_counts;
mod cost;
mod counter_set;
mod counter_sites;
mod counts;
mod folded;
mod function;
mod function_cfg;
mod library;
mod linker;
mod program;
mod ranges;
mod sampled_cfg;
pub mod sampling_error;
mod scope;
mod selects;
mod site_indices;
mod tree;

pub use self::{
    catalog::*, cause::*, cfg::*, cost::*, counter_set::*, counter_sites::*, counts::*,
    function::*, function_cfg::*, program::*, ranges::*, sampled_cfg::*, scope::*, site_indices::*,
    tree::*,
};

pub(super) use self::{cfg_counts::busiest, library::*, linker::*};

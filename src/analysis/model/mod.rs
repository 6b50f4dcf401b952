//! What a program is made of: its functions, their graphs, and the counter sets of its profile.

pub mod analyses;
pub mod catalog;
pub mod cause;
pub mod cfg_counts;
pub mod cost;
pub mod counter_set;
pub mod counter_sites;
pub mod counts;
pub mod folded;
pub mod function;
pub mod function_cfg;
pub mod library;
pub mod linker;
pub mod program;
pub mod ranges;
pub mod scope;
pub mod selects;
pub mod site_indices;
pub mod tree;

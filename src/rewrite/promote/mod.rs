//! Promotes indirect calls under a contextual profile: a guard compares the pointer with one
//! target, and calls that target directly. It answers to `promoteCallWithIfThenElse` in
//! `CallPromotionUtils.cpp`.
//!
//! A [`Caller`] says which of its calls can be promoted, and a [`Directory`] how a module can name
//! a target. A [`Promotion`] then rewrites the module, and each profile of it.

use cranelift_entity::EntityRef;

use crate::ir::BlockId;

mod caller;
mod counters;
mod directory;
mod guard;
mod labels;
mod obstacle;

pub use caller::{Caller, IndirectCall};
pub use counters::Guesses;
pub use directory::{Directory, Reference};
pub use obstacle::Obstacle;

/// The promotion of one target at some of a function's calls.
#[derive(Debug)]
pub struct Promotion<'a> {
    caller: &'a Caller<'a>,
    target: Reference<'a>,
    /// In the order of the text.
    guards: Vec<Guard<'a>>,
    /// How many counters, and call sites, the function has afterwards.
    counter_total: u32,
    site_total: u32,
}

/// One promoted call, and the numbers that its new blocks take.
#[derive(Debug)]
pub struct Guard<'a> {
    pub call: &'a IndirectCall<'a>,
    pub direct_site: u32,
    /// That of the direct call's block. The indirect call's follows, and then, for an `invoke`,
    /// that of the direct call's returns.
    first_counter: u32,
    /// The position, afterwards, of the block that ends in the comparison. The direct call's block
    /// is the next, and the indirect call's the one after that.
    pub block: BlockId,
    pub added_blocks: usize,
}

impl<'a> Promotion<'a> {
    /// Each of `calls` must accept the target.
    pub fn new(
        caller: &'a Caller<'a>,
        mut calls: Vec<&'a IndirectCall<'a>>,
        target: Reference<'a>,
    ) -> Result<Self, Obstacle> {
        calls.sort_by_key(|call| call.site.instruction);
        let number = |count: usize| u32::try_from(count).map_err(|_| Obstacle::TooLarge);
        let (mut counters, mut sites, mut new_blocks) = (caller.counters, caller.sites, 0);
        let mut guards = Vec::new();
        for call in calls {
            // With LLVM's two counters alone, no sum tells which of two invokes has unwound. Then
            // the blocks after them lose their counts, and LLVM's flattening has no defined result.
            let counted_blocks = if call.is_invoke() { 3 } else { 2 };
            guards.push(Guard {
                call,
                direct_site: number(sites)?,
                first_counter: number(counters)?,
                block: BlockId::new(call.site.block.index() + new_blocks),
                added_blocks: counted_blocks + 1,
            });
            counters += counted_blocks;
            new_blocks += counted_blocks + 1;
            sites = sites.checked_add(1).ok_or(Obstacle::TooLarge)?;
        }
        Ok(Self {
            caller,
            target,
            guards,
            counter_total: number(counters)?,
            site_total: number(sites)?,
        })
    }

    pub fn guards(&self) -> &[Guard<'a>] {
        &self.guards
    }

    pub fn counter_total(&self) -> usize {
        self.counter_total as usize
    }
}

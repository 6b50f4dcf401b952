//! What the new blocks' counters would have counted.
//!
//! The two sides of a guard always add up to its block, so no count that was known changes. The
//! direct side gets the calls that are known to have reached the target, and all else stays with
//! the indirect call.

use super::{Guard, Obstacle, Promotion};
use crate::analysis::Counts;
use crate::guid::Guid;
use crate::profile::Weighting;
use crate::profile::ctx::CtxProfile;
use crate::profile::ctx::Redirection;

/// How many calls the profile does not place for certain.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Guesses {
    /// Made outside any context, where no targets are recorded.
    pub outside: u64,
    /// Entries of the target beyond the count of the block that calls it.
    pub excess: u64,
    /// Exceptions that may have come from either side.
    pub exceptions: u64,
}

impl Promotion<'_> {
    /// Any profile that fits the function as it was, made to fit it as it will be. The GUIDs are
    /// those of that profile.
    pub fn carry(
        &self,
        profile: &CtxProfile,
        caller: Guid,
        target: Guid,
    ) -> Result<(CtxProfile, Guesses), Obstacle> {
        let sites = (self.guards.iter()).map(|it| (it.call.site.index, it.direct_site));
        let calls = Redirection {
            caller,
            target,
            sites: sites.collect(),
        };
        let mut guesses = Guesses::default();
        let carried = profile.redirect(&calls, |counters, entries| {
            let counts = Counts::solve(self.caller.cfg, counters, Weighting::Observed);
            let mut counters = counters.to_vec();
            counters.resize(self.caller.counters, 0);
            for guard in &self.guards {
                let site = guard.call.site.index;
                let entries = entries.map(|it| it.get(&site).copied().unwrap_or(0));
                self.count(guard, &counts, entries, &mut counters, &mut guesses);
            }
            counters
        });
        if !runs_outside_calls(profile, target) {
            guesses.outside = 0;
        }
        Ok((carried.map_err(|_| Obstacle::TooLarge)?, guesses))
    }

    /// Appends one guard's counters. `entries` are the target's, if they are recorded.
    fn count(
        &self,
        guard: &Guard,
        counts: &Counts,
        entries: Option<u64>,
        counters: &mut Vec<u64>,
        guesses: &mut Guesses,
    ) {
        let add = |sum: &mut u64, more: u64| *sum = sum.saturating_add(more);
        let block = guard.call.site.block;
        let calls = counts.blocks[block].unwrap_or(0);
        let direct = entries.unwrap_or(0).min(calls);
        let indirect = calls - direct;
        counters.extend([direct, indirect]);
        match entries {
            Some(entries) => add(&mut guesses.excess, entries - direct),
            None => add(&mut guesses.outside, calls),
        }
        if guard.call.is_invoke() {
            let arms = counts.arms(&self.caller.cfg.graph, block);
            let unwound = arms.and_then(|it| it.get(1).copied()).unwrap_or(0);
            let (least, most) = (unwound.saturating_sub(indirect), unwound);
            let (least, most) = (least.min(direct), most.min(direct));
            counters.push(direct - least);
            add(&mut guesses.exceptions, most - least);
        }
    }
}

/// Whether a caller that has no context may have reached it: the callee then has none either, or
/// is a root.
fn runs_outside_calls(profile: &CtxProfile, function: Guid) -> bool {
    let roots = profile.roots().iter();
    let unhandled = roots.clone().flat_map(|root| &root.unhandled);
    let mut records = unhandled.chain(profile.flat_records());
    records.any(|record| record.guid == function && record.counters[0] > 0)
        || roots
            .into_iter()
            .any(|it| profile.guid(it.context) == function)
}

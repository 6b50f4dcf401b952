//! A function's call sites, and whom each reached.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::label::{Label, MOST_PLACES};
use super::scope_counts::trail;
use crate::analysis::{
    self, Bounded, FunctionId, Grouping, Origin, Pattern, Scope, groups, targets,
};
use crate::draw::number::total;
use crate::ir::{BlockId, Callee};
use crate::profile::Weighting;
use crate::workspace::{Code, Focus, Run, site_place};

const MOST_MIXES: usize = 12;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CallSite {
    pub place: String,
    pub block: Option<BlockId>,
    pub is_indirect: bool,
    /// Threads lost some of its targets' counts, so they are scaled up to the call's own.
    pub is_scaled: bool,
    /// The most called over the whole run first.
    pub targets: Vec<Target>,
    /// For an indirect call: the flat mix of its targets, then each group's.
    pub mixes: Vec<Mix>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// `None` for the last target of an indirect call, if the profile does not say whom some calls reached.
    pub name: Option<String>,
    /// In the contexts on screen.
    pub calls: Option<Bounded>,
    /// The callee's key, and its context if it has any, if the profile followed the call.
    pub descent: Option<(String, Option<String>)>,
    /// What became of the call, such as `inlined`, and the remarks that say so.
    pub fate: Option<[String; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mix {
    pub label: Label,
    pub context: Option<String>,
    /// By [`CallSite::targets`], less the one that is not recorded.
    pub calls: Vec<u64>,
}

impl Target {
    pub const UNRECORDED: &str = "target not recorded";

    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(Self::UNRECORDED)
    }
}

impl CallSite {
    /// `runs` is how often its block ran. Outside any context, no call is followed.
    pub(super) fn add_unfollowed(&mut self, runs: Option<Bounded>) {
        let followed: Bounded = self.targets.iter().flat_map(|it| it.calls).sum();
        match &mut self.targets[..] {
            [only] if !self.is_indirect => only.calls = runs.map(|runs| runs.max(followed)),
            _ => self.targets.push(Target {
                name: None,
                calls: runs.map(|runs| runs.less(followed.count)),
                descent: None,
                fate: None,
            }),
        }
    }
}

/// For one site, the groups that used it, each with its calls by callee. `None` is the whole run.
type Uses = BTreeMap<Option<usize>, Vec<(FunctionId, u64)>>;

/// Whom each site reached over the whole run, the most called first.
fn callees(run: &Run, flat: &[analysis::Target]) -> HashMap<u32, Vec<FunctionId>> {
    let mut flat = Vec::from_iter(flat);
    flat.sort_by_cached_key(|target| Reverse(target.calls(run, Weighting::Observed)));
    (flat.into_iter().map(|it| (it.site, it.callee))).into_group_map()
}

/// The sites that ran at some time, by number, without their mixes. They and their targets are the
/// same for every context and weighting.
pub(super) fn calls(focus: &Focus) -> BTreeMap<u32, CallSite> {
    let run = focus.run;
    if !run.profile_kind.has_contexts() {
        return super::plain_calls::sites(focus);
    }
    let whole = Focus::new(run, focus.id, Scope::Whole, Weighting::Observed);
    let mut sites = unfollowed_sites(focus, &whole);
    let (flat_sites, flat) = (
        unfollowed_sites(&whole, &whole),
        targets(run, &whole.counter_sets),
    );
    let here = targets(run, &focus.counter_sets);
    for (index, callees) in callees(run, &flat) {
        let target = |&callee: &FunctionId| {
            let found = here.binary_search_by_key(&(index, callee), |t| (t.site, t.callee));
            let found = found.ok().map(|at| &here[at]);
            let calls = found.map_or(0, |it| it.calls(run, focus.weighting));
            Target {
                name: Some(run.short_name(callee).to_owned()),
                calls: Some(calls.into()),
                descent: found.map(|target| (run.key(callee), descend(focus, target))),
                fate: None,
            }
        };
        let site = sites.entry(index).or_default();
        let runs = site.targets.first().map(|it| it.calls);
        site.targets = callees.iter().map(target).collect();
        // A sampled call's targets need not add up to its block's estimate, and one line may have several calls.
        if run.profile_kind.is_sampled() {
            continue;
        }
        site.is_indirect |= callees.len() > 1;
        let followed = flat[flat.partition_point(|it| it.site < index)..].iter();
        let followed = followed
            .take(callees.len())
            .map(|it| it.calls(run, whole.weighting));
        let flat_runs = flat_sites.get(&index).and_then(|it| it.targets[0].calls);
        let has_more = flat_runs.map_or(!whole.function().outside.is_empty(), |runs| {
            runs.range.high > followed.fold(0, u64::saturating_add)
        });
        if let Some(runs) = runs.filter(|_| has_more) {
            site.add_unfollowed(runs);
        }
    }
    for (&index, site) in &mut sites {
        site.place = site_place(run, focus.id, index);
    }
    sites
}

/// The sites in the order of the IR, each indirect one with its mixes.
pub(super) fn add_mixes(
    mut sites: BTreeMap<u32, CallSite>,
    whole: &Focus,
    grouping: Grouping,
) -> Vec<CallSite> {
    let run = whole.run;
    if !sites.values().any(|site| site.is_indirect) {
        return sites.into_values().collect();
    }
    let groups = groups(run, whole.id, grouping);
    let flat = targets(run, &whole.counter_sets);
    let callees = callees(run, &flat);
    let parts = groups.iter().enumerate();
    let parts = parts.map(|(at, it)| (Some(at), targets(run, &it.counter_sets)));
    let mut uses: HashMap<u32, Uses> = HashMap::new();
    for (group, targets) in parts.chain([(None, flat)]) {
        for target in targets {
            let calls = target.calls(run, whole.weighting);
            let uses = uses.entry(target.site).or_default();
            uses.entry(group).or_default().push((target.callee, calls));
        }
    }
    let scope =
        |group: Option<usize>| group.map_or(Scope::Whole, |at| groups[at].scope(run, grouping));
    for (index, callees) in callees {
        if let Some(site) = sites.get_mut(&index).filter(|site| site.is_indirect) {
            site.mixes = mixes(run, &uses[&index], scope, &callees);
        }
    }
    sites.into_values().collect()
}

/// The sites as the IR alone knows them. The profile has no context for a library's function.
fn unfollowed_sites(focus: &Focus, whole: &Focus) -> BTreeMap<u32, CallSite> {
    let (Ok(code), Some(counts), Some(flat)) =
        (Code::new(focus.run, focus.id), &focus.counts, &whole.counts)
    else {
        return BTreeMap::new();
    };
    let mut sites: BTreeMap<u32, CallSite> = BTreeMap::new();
    let sampled = focus.function().cfg().filter(|it| it.sampled.is_some());
    for site in
        (sampled.unwrap_or(&code.cfg).sites.iter()).filter(|site| !flat.never_ran(site.block))
    {
        let known = sites.entry(site.index).or_insert_with(|| CallSite {
            block: Some(site.block),
            is_indirect: site.callee == Callee::Indirect,
            targets: vec![Target {
                name: Some(code.callee(site.callee).unwrap_or_default()),
                calls: Some(Bounded::default()),
                descent: None,
                fate: None,
            }],
            ..CallSite::default()
        });
        // The optimiser may have copied a call, and its copies share a number.
        let calls = &mut known.targets[0].calls;
        *calls = calls.zip(counts.block(site.block)).map(|(a, b)| a + b);
    }
    sites
}

/// The contexts that those on screen reach through this call.
fn descend(focus: &Focus, target: &analysis::Target) -> Option<String> {
    let (is_folded, calls, origin) = match &focus.scope {
        Scope::Contexts(p) if p.origin == Origin::Root => (p.is_folded, usize::MAX, p.origin),
        Scope::Contexts(p) => (p.is_folded, p.calls.len() + 1, p.origin),
        Scope::Whole | Scope::Outside => (false, 1, Origin::Anywhere),
    };
    let tree = focus.run.tree(is_folded);
    let node = tree.node_of(target.counter_sets.first()?.context()?);
    let pattern = Pattern::ending_at(tree, node, calls, origin);
    Some(focus.run.path(&pattern).to_string())
}

/// Only the busiest groups get a row and a scope, as either can be as long as the profile.
fn mixes(
    run: &Run,
    uses: &Uses,
    scope: impl Fn(Option<usize>) -> Scope,
    callees: &[FunctionId],
) -> Vec<Mix> {
    let totals = (uses.iter()).map(|(&group, calls)| (group, [total(calls.iter().map(|it| it.1))]));
    let mix = |(group, _)| {
        let (scope, calls) = (scope(group), &uses[&group]);
        let count = |callee| {
            calls
                .binary_search_by_key(callee, |it| it.0)
                .map_or(0, |at| calls[at].1)
        };
        Mix {
            label: Label::new(
                run.describe(&scope),
                trail(run, &scope, MOST_PLACES).as_ref(),
            ),
            context: run.context(&scope),
            calls: callees.iter().map(count).collect(),
        }
    };
    let busiest = busiest_mixes(totals.collect(), |(_, total)| total);
    told_apart(busiest.into_iter().map(mix).collect())
}

pub(super) fn told_apart(mut mixes: Vec<Mix>) -> Vec<Mix> {
    Label::tell_apart(mixes.iter_mut().map(|mix| &mut mix.label));
    mixes
}

/// The sort is stable, so the flat mix stays first.
pub(super) fn busiest_mixes<T>(mut mixes: Vec<T>, calls: impl Fn(&T) -> &[u64]) -> Vec<T> {
    mixes.retain(|mix| total(calls(mix)) > 0);
    mixes.sort_by_key(|mix| Reverse(total(calls(mix))));
    mixes.truncate(MOST_MIXES + 1);
    mixes
}

/// The busiest sites first.
pub(super) fn by_heat(mut sites: Vec<CallSite>) -> Vec<CallSite> {
    sites.sort_by_key(|site| {
        Reverse(total(
            site.targets
                .iter()
                .flat_map(|it| it.calls)
                .map(Bounded::heat),
        ))
    });
    sites
}

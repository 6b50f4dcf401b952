//! A function's call sites, and whom each reached.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::breakdown::places;
use crate::analysis::{self, FunctionId, Grouping, Origin, Pattern, Scope, groups, targets};
use crate::draw::number::total;
use crate::ir::Callee;
use crate::workspace::code::{Code, site_place};
use crate::workspace::focus::Focus;

const MOST_MIXES: usize = 12;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CallSite {
    pub place: String,
    pub block: Option<usize>,
    pub is_indirect: bool,
    /// The most called over the whole run first.
    pub targets: Vec<Target>,
    /// For an indirect call: the flat mix of its targets, then each group's.
    pub mixes: Vec<Mix>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub name: String,
    /// In the contexts on screen.
    pub calls: Option<u64>,
    /// The callee's key and context, if the profile followed the call.
    pub descent: Option<[String; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mix {
    pub name: String,
    pub places: Vec<String>,
    pub context: Option<String>,
    /// By [`CallSite::targets`].
    pub calls: Vec<u64>,
}

type Calls = HashMap<(u32, FunctionId), u64>;

/// The sites that ran at some time, in the order of the IR.
pub(super) fn calls(focus: &Focus, grouping: Grouping) -> Vec<CallSite> {
    let (run, whole) = (focus.run, focus.whole());
    let entries = |target: &analysis::Target| run.entries(&target.samples, focus.weighting);
    let tally = |samples: &[_]| -> Calls {
        let targets = targets(run, samples).into_iter();
        targets.map(|t| ((t.site, t.callee), entries(&t))).collect()
    };
    let mut flat = targets(run, &whole.samples);
    flat.sort_by_cached_key(|target| Reverse(entries(target)));
    let mut callees: BTreeMap<u32, Vec<FunctionId>> = BTreeMap::new();
    for target in &flat {
        callees.entry(target.site).or_default().push(target.callee);
    }
    let mut sites = unfollowed_sites(focus, &whole);
    let here = targets(run, &focus.samples);
    let mut by_group: Option<Vec<(Scope, Calls)>> = None;
    for (&index, callees) in &callees {
        let site = sites.entry(index).or_default();
        let target = |&callee: &FunctionId| {
            let found = here.binary_search_by_key(&(index, callee), |t| (t.site, t.callee));
            let found = found.ok().map(|at| &here[at]);
            Target {
                name: run.short_name(callee).to_owned(),
                calls: Some(found.map_or(0, entries)),
                descent: found.and_then(|target| Some([run.key(callee), descend(focus, target)?])),
            }
        };
        site.targets = callees.iter().map(target).collect();
        site.is_indirect |= callees.len() > 1;
        if site.is_indirect {
            let by_group = by_group.get_or_insert_with(|| {
                let groups = groups(run, focus.id, grouping).into_iter();
                let groups =
                    groups.map(|group| (group.scope(run, grouping), tally(&group.samples)));
                [(Scope::Whole, tally(&whole.samples))]
                    .into_iter()
                    .chain(groups)
                    .collect()
            });
            site.mixes = mixes(focus, by_group, index, callees);
        }
    }
    let placed = |(index, site): (u32, CallSite)| CallSite {
        place: site_place(run, focus.id, index),
        ..site
    };
    sites.into_iter().map(placed).collect()
}

/// The sites as the IR alone knows them. The profile has no context for a library's function.
fn unfollowed_sites(focus: &Focus, whole: &Focus) -> BTreeMap<u32, CallSite> {
    let (Ok(code), Some(counts), Some(flat)) =
        (Code::new(focus.run, focus.id), &focus.counts, &whole.counts)
    else {
        return BTreeMap::new();
    };
    let mut sites: BTreeMap<u32, CallSite> = BTreeMap::new();
    for site in (code.shape.sites.iter()).filter(|site| flat.blocks[site.block] != Some(0)) {
        let known = sites.entry(site.index).or_insert_with(|| CallSite {
            block: Some(site.block),
            is_indirect: site.callee == Callee::Indirect,
            targets: vec![Target {
                name: code.callee(site.callee).unwrap_or_default(),
                calls: Some(0),
                descent: None,
            }],
            ..CallSite::default()
        });
        // The optimiser may have copied a call, and its copies share a number.
        let calls = &mut known.targets[0].calls;
        *calls = calls
            .zip(counts.blocks[site.block])
            .map(|(a, b)| a.saturating_add(b));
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
    let node = tree.node_of(target.samples[0].context()?);
    let pattern = Pattern::ending_at(tree, node, calls, origin);
    Some(focus.run.path(&pattern).to_string())
}

fn mixes(focus: &Focus, groups: &[(Scope, Calls)], site: u32, callees: &[FunctionId]) -> Vec<Mix> {
    let counts = |calls: &Calls| -> Vec<u64> {
        let count = |&callee: &FunctionId| calls.get(&(site, callee)).copied().unwrap_or(0);
        callees.iter().map(count).collect()
    };
    let mut mixes: Vec<_> = groups
        .iter()
        .map(|(scope, calls)| (scope, counts(calls)))
        .collect();
    mixes.retain(|(_, calls)| total(calls) > 0);
    // The sort is stable, so the flat mix stays first.
    mixes.sort_by_key(|(_, calls)| Reverse(total(calls)));
    let mix = |(scope, calls)| Mix {
        name: focus.run.describe(scope),
        places: places(focus.run, scope),
        context: focus.run.context(scope),
        calls,
    };
    mixes.into_iter().take(MOST_MIXES + 1).map(mix).collect()
}

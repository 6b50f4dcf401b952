//! Ranks indirect calls by what a guard for one target would catch.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::interface::{Meter, Offer, Opportunity};
use super::promote::promotable;
use crate::analysis::{CounterSet, FunctionId, Scope, Site, Target, targets};
use crate::draw::number::{counted, grouped, percent, share};
use crate::draw::ranged;
use crate::ir::{BlockId, Callee};
use crate::profile::Weighting;
use crate::profile::ctx::ContextId;
use crate::rewrite::promote::{Caller, Directory};
use crate::share::Rewrite;
use crate::workspace::code::{Code, call_place};
use crate::workspace::error::Error;
use crate::workspace::lookup::Run;
use crate::workspace::snapshot::Snapshot;

const NEEDS_TEXT: &str = "its IR is bitcode, and rewriting needs text";

/// An indirect call site that ran.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Candidate {
    /// The key of the function that holds it.
    pub function: String,
    pub short_name: String,
    pub site: u32,
    /// A position in the function.
    pub block: BlockId,
    /// The source file and line.
    pub place: Option<String>,
    /// Those with no recorded target included.
    pub calls: u64,
    /// The most by which a range can put `calls` off, either way.
    pub margin: u64,
    /// The most called first.
    pub targets: Vec<CandidateTarget>,
    /// The calls that a guard for the first target would catch.
    pub caught: u64,
    /// The calls caught if each context had a guard for its own commonest target.
    pub caught_by_context: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct CandidateTarget {
    pub key: String,
    pub short_name: String,
    pub calls: u64,
    /// Why it cannot be promoted at this site.
    pub obstacle: Option<String>,
}

impl Candidate {
    pub(super) fn opportunity(&self, run: &Run) -> Opportunity {
        let marked = |figure| ranged::about(self.margin > 0, figure);
        let meter = |(name, caught): (&str, u64)| Meter {
            name: name.to_owned(),
            share: share(caught, self.calls),
            figure: marked(percent(caught, self.calls)),
            detail: format!("{} of {} calls", grouped(caught), grouped(self.calls)),
        };
        let id = run.find(&self.function).ok();
        let definition = id.and_then(|id| run.functions[id].definition.as_ref());
        let bitcode = definition.and_then(|it| it.module.is_bitcode().then_some(NEEDS_TEXT));
        let offer = |target: &CandidateTarget| Offer {
            rewrite: Rewrite::new(&[
                "promote",
                &self.function,
                &self.site.to_string(),
                &target.key,
            ]),
            name: target.short_name.clone(),
            code: None,
            count: Some(target.calls),
            obstacle: (bitcode.or(target.obstacle.as_deref()))
                .map(|it| format!("Cannot be promoted: {it}.")),
            blocker: None,
        };
        let meters = [
            ("flat", self.caught),
            ("by context", self.caught_by_context),
        ];
        Opportunity {
            function: self.function.clone(),
            name: self.short_name.clone(),
            block: self.block,
            place: (self.place.clone()).unwrap_or_else(|| format!("site {}", self.site)),
            amount: marked(counted(self.calls, "call")),
            meters: meters.map(meter).into(),
            offers: self.targets.iter().map(offer).collect(),
            unrecorded: (self.targets.iter().map(|it| it.calls))
                .fold(self.calls, u64::saturating_sub),
        }
    }
}

/// Those that catch the most calls come first. They are of one function, if it is named.
pub fn promotions(
    snapshot: &Snapshot,
    function: Option<&str>,
    weighting: Weighting,
) -> Result<Vec<Candidate>, Error> {
    snapshot.require_ir()?;
    snapshot.require_contexts()?;
    let run = snapshot.run();
    let ids = match function {
        Some(function) => vec![promotable(snapshot, function)?],
        None => run.functions.keys().collect(),
    };
    let mut directory = Directory::new(&snapshot.modules);
    let mut all = Vec::new();
    for id in ids {
        all.extend(candidates(run, &mut directory, id, weighting)?);
    }
    all.sort_by_key(|it| Reverse((it.caught, it.caught_by_context, it.calls)));
    Ok(all)
}

/// Each indirect site, with its calls: several if the optimiser has copied it.
pub(crate) fn indirect_sites(run: &Run, id: FunctionId) -> BTreeMap<u32, Vec<Site>> {
    let mut sites: BTreeMap<u32, Vec<Site>> = BTreeMap::new();
    for &site in run.functions[id].cfg().iter().flat_map(|it| &it.sites) {
        sites.entry(site.index).or_default().push(site);
    }
    sites.retain(|_, copies| {
        copies.sort_by_key(|site| site.callee != Callee::Indirect);
        copies[0].callee == Callee::Indirect
    });
    sites
}

fn candidates<'a>(
    run: &'a Run,
    directory: &mut Directory<'a>,
    id: FunctionId,
    weighting: Weighting,
) -> Result<Vec<Candidate>, Error> {
    let sites = indirect_sites(run, id);
    let Some(cfg) = run.functions[id].cfg().filter(|_| !sites.is_empty()) else {
        return Ok(Vec::new());
    };
    let (code, caller) = (Code::new(run, id)?, Caller::new(run, id));
    let counter_sets = run.counter_sets(id, &Scope::Whole);
    let counts = run.counts(cfg, &counter_sets, weighting);
    let mut reached = (targets(run, &counter_sets).into_iter()).into_group_map_by(|it| it.site);
    let mut found = Vec::new();
    for (index, copies) in sites {
        let (site, reached) = (copies[0], reached.remove(&index).unwrap_or_default());
        let call = (caller.as_ref().map_err(Clone::clone)).and_then(|it| it.call(site));
        let mut obstacle = |target: FunctionId| {
            let call = call.as_ref().map_err(Clone::clone)?;
            call.accepts(&directory.refer(code.module, &run.functions[target])?)
        };
        let describe = |target: &Target| CandidateTarget {
            key: run.key(target.callee),
            short_name: run.short_name(target.callee).to_owned(),
            calls: run.entries(&target.counter_sets, weighting),
            obstacle: obstacle(target.callee).err().map(|it| it.to_string()),
        };
        let mut targets: Vec<CandidateTarget> = reached.iter().map(describe).collect();
        targets.sort_by_key(|target| Reverse(target.calls));
        let add = |sum, count| weighting.add(sum, count);
        let runs = copies.iter().filter_map(|it| counts.blocks[it.block]);
        let calls = (runs.fold(0, add)).max(targets.iter().map(|it| it.calls).fold(0, add));
        if calls == 0 {
            continue;
        }

        found.push(Candidate {
            function: run.key(id),
            short_name: run.short_name(id).to_owned(),
            site: index,
            block: site.block,
            place: call_place(run, id, site.instruction),
            calls,
            margin: (copies.iter().filter_map(|it| counts.block(it.block)))
                .fold(0, |sum, it| it.range.width().saturating_add(sum)),
            caught: targets.first().map_or(0, |target| target.calls),
            caught_by_context: run.entries(&commonest(run, &reached), weighting),
            targets,
        });
    }
    Ok(found)
}

/// For each calling context, the context of the target that it entered most often.
fn commonest(run: &Run, targets: &[Target]) -> Vec<CounterSet> {
    let profile = run.contexts();
    let mut best: BTreeMap<Option<ContextId>, ContextId> = BTreeMap::new();
    let counter_sets = targets.iter().flat_map(|target| &target.counter_sets);
    for context in counter_sets.filter_map(|counter_set| counter_set.context()) {
        let best = best.entry(profile.parent(context)).or_insert(context);
        if profile.entries(context) > profile.entries(*best) {
            *best = context;
        }
    }
    best.into_values().map(CounterSet::Context).collect()
}

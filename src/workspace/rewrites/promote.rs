//! Promotes an indirect call, and puts the new module and profiles in the place of the old.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::indirect_calls::{indirect_sites, promotions};
use super::interface::{Edit, LONGEST_NAME, Opportunities, Rewriter, read_rewritten};
use crate::analysis::{CounterSites, Definition, FunctionId, ProfileKind, Scope, Site, targets};
use crate::draw::clip;
use crate::draw::number::grouped;
use crate::guid::Guid;
use crate::profile::{Profile, Weighting};
use crate::rewrite::promote::{Caller, Directory, Guesses, Obstacle, Promotion};
use crate::share::{Remap, RewriteKind, RewriteSummary};
use crate::workspace::code::site_place;
use crate::workspace::containers::require_text;
use crate::workspace::error::{Error, fault};
use crate::workspace::files::Profiles;
use crate::workspace::focus::problem;
use crate::workspace::host::Workspace;
use crate::workspace::lookup::Run;
use crate::workspace::snapshot::Snapshot;

/// What a promotion has changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Promoted {
    /// A position among the workspace's modules.
    pub module: usize,
    /// The name of the file that it came from.
    pub file: String,
    /// The function's key.
    pub function: String,
    /// In the order of the IR: each indirect call's site, and that of its new direct call.
    pub sites: Vec<[u32; 2]>,
    /// Which of the new counts are assumed, and what is left as it was.
    pub warnings: Vec<String>,
}

pub(super) struct Promote;

impl Rewriter for Promote {
    fn form(&self) -> &'static str {
        "promote:FUNCTION:SITE:TARGET"
    }

    fn edit(&self, snapshot: &Snapshot, fields: &[&str]) -> Option<Result<Edit, Error>> {
        let ["promote", function, site, target] = fields else {
            return None;
        };
        Some(promotion(snapshot, function, target, Some(site.parse().ok()?)).map(|it| it.0))
    }

    fn opportunities(
        &self,
        snapshot: &Snapshot,
        weighting: Weighting,
        most: usize,
    ) -> Opportunities {
        let run = snapshot.run();
        let all = match run.profile_kind {
            ProfileKind::Contextual => promotions(snapshot, None, weighting),
            ProfileKind::Classic => Err(Error::new(
                "promotion needs a contextual profile, and the open one is classic",
            )),
            ProfileKind::Samples => Err(Error::new(
                "promotion needs a contextual profile, and the open one has samples",
            )),
            ProfileKind::Weights | ProfileKind::Nothing => {
                Err(Error::new("promotion needs a contextual profile"))
            }
        };
        let list = Opportunities {
            class: "promotions".to_owned(),
            title: "Promote an indirect call".to_owned(),
            caption: "Calls caught by one guard (flat), or by a guard in each context".to_owned(),
            adds_blocks: true,
            ..Opportunities::default()
        };
        let if_empty = "no indirect call ran in a function that the profile fits";
        list.filled(all, most, if_empty, |it| it.opportunity(run))
    }
}

/// Without a site, at each one that has called the target. A failure changes nothing.
pub fn promote(
    workspace: &mut Workspace,
    function: &str,
    target: &str,
    site: Option<u32>,
) -> Result<Promoted, Error> {
    let (edit, promoted) = promotion(workspace, function, target, site)?;
    edit.apply_to(workspace);
    Ok(promoted)
}

/// The IR of the module at this position, as it now stands.
pub fn module_text(snapshot: &Snapshot, position: usize) -> Option<String> {
    let module = snapshot.modules.get(position)?;
    Some(format!("{}\n", module.slice(module.span).trim_end()))
}

/// A function that has IR, which the profile fits.
pub(crate) fn promotable(snapshot: &Snapshot, name: &str) -> Result<FunctionId, Error> {
    let run = snapshot.run();
    let id = run.find(name)?;
    let function = &run.functions[id];
    let reason = match function.cfg() {
        Some(_) => return Ok(id),
        None if function.definition.is_none() => "none of the modules defines it".to_owned(),
        None => problem(function).unwrap_or("it is not in the profile".to_owned()),
    };
    let name = run.short_name(id);
    Err(fault!("no call in `{name}` can be promoted: {reason}"))
}

impl Profiles {
    /// The parts too, as the sum is made anew from them when a file is opened or closed.
    fn carry(
        &mut self,
        promotion: &Promotion,
        [caller, target]: [Guid; 2],
    ) -> Result<Guesses, Obstacle> {
        let carry = |profile: &Profile| {
            let (contexts, guesses) = promotion.carry(profile.contexts(), caller, target)?;
            Ok::<_, Obstacle>((Profile::Contextual(contexts), guesses))
        };
        let (sum, guesses) = carry(&self.sum)?;
        let sum = Arc::new(sum);
        for part in self.by_name.values_mut() {
            *part = match Arc::ptr_eq(part, &self.sum) {
                true => Arc::clone(&sum),
                false => Arc::new(carry(part)?.0),
            };
        }
        self.sum = sum;
        Ok(guesses)
    }
}

fn choose_sites(
    run: &Run,
    id: FunctionId,
    target: FunctionId,
    site: Option<u32>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Site>, Error> {
    let [name, target_name] = [id, target].map(|id| run.short_name(id));
    let calls = targets(run, &run.counter_sets(id, &Scope::Whole)).into_iter();
    let reaching: BTreeSet<u32> =
        (calls.filter(|it| it.callee == target).map(|it| it.site)).collect();
    let mut sites = indirect_sites(run, id);
    sites.retain(|index, _| site.map_or(reaching.contains(index), |site| site == *index));
    match (site, sites.is_empty()) {
        (None, true) => Err(fault!(
            "no indirect call in `{name}` has reached `{target_name}`"
        )),
        (Some(site), true) => Err(fault!("`{name}` has no indirect call at site {site}")),
        (_, false) => {
            let idle = site.filter(|site| !reaching.contains(site));
            warnings.extend(idle.map(|site| {
                format!("no context of {name} has reached {target_name} at site {site}")
            }));
            Ok(sites.into_values().map(|copies| copies[0]).collect())
        }
    }
}

/// A contextual profile has no hash, so the number of counters is all that would tell them apart.
fn may_fit(copy: &Definition, promotion: &Promotion) -> bool {
    let body = copy.body();
    body.is_ok_and(|body| {
        (CounterSites::new(body, true).counters).admits(promotion.counter_total())
    })
}

enum Baseline {
    /// With the GUIDs that it has for the function and the target.
    Fits([Guid; 2]),
    Lacks,
    Differs,
}

fn guids_in(baseline: &Run, run: &Run, id: FunctionId, target: FunctionId) -> Baseline {
    let counterpart = |id: FunctionId| {
        let definition = run.functions[id].definition.as_ref()?;
        let is_same = |it: &Definition| it.function().guid == definition.function().guid;
        (baseline.functions.values()).find(|it| it.definition.as_ref().is_some_and(is_same))
    };
    match counterpart(id).filter(|function| function.is_profiled()) {
        None => Baseline::Lacks,
        Some(it) if it.cfg().is_some() && it.definition == run.functions[id].definition => {
            let target = counterpart(target).unwrap_or(&run.functions[target]);
            Baseline::Fits([it.guid, target.guid])
        }
        Some(_) => Baseline::Differs,
    }
}

fn assumptions(guesses: &Guesses, name: &str, target: &str) -> impl Iterator<Item = String> {
    let messages = [
        (
            guesses.outside,
            format!(
                "the profile has no targets for the calls that {name} made outside any context; \
             they are assumed not to reach {target}"
            ),
        ),
        (
            guesses.exceptions,
            format!(
                "the profile does not say which target threw in {name}; where others were called too, \
             exceptions are assumed not to come from {target}"
            ),
        ),
        (
            guesses.excess,
            format!(
                "{target} was entered more often than the block of {name} that calls it ran; the \
             direct call gets the block's count, and loses the excess"
            ),
        ),
    ];
    let assumed = messages.into_iter().filter(|&(count, _)| count > 0);
    assumed.map(|(count, message)| format!("{message} ({} in all)", grouped(count)))
}

fn promotion(
    snapshot: &Snapshot,
    function: &str,
    target: &str,
    site: Option<u32>,
) -> Result<(Edit, Promoted), Error> {
    snapshot.require_ir()?;
    snapshot.require_contexts()?;
    let run = snapshot.run();
    let (id, target) = (promotable(snapshot, function)?, run.find(target)?);
    let [name, target_name] = [id, target].map(|id| run.short_name(id));
    let refuse = |place: &str, reason: &dyn std::fmt::Display| {
        fault!("`{target_name}` cannot be promoted {place} `{name}`: {reason}")
    };
    let refuse_all = |obstacle: Obstacle| refuse("in", &obstacle);
    let mut warnings = Vec::new();

    (run.functions[id].definition.iter()).try_for_each(|it| require_text(&it.module))?;
    let caller = Caller::new(run, id).map_err(refuse_all)?;
    let sites = choose_sites(run, id, target, site, &mut warnings)?;
    let reference = Directory::new(&snapshot.modules).refer(caller.module, &run.functions[target]);
    let reference = reference.map_err(refuse_all)?;
    let call = |site: Site| {
        let call = caller.call(site);
        call.and_then(|call| call.accepts(&reference).map(|()| call))
            .map_err(|obstacle| refuse(&format!("at site {} of", site.index), &obstacle))
    };
    let calls = sites.into_iter().map(call).collect::<Result<Vec<_>, _>>()?;
    let promotion = Promotion::new(&caller, calls.iter().collect(), reference);
    let promotion = promotion.map_err(refuse_all)?;

    for copy in other_copies(snapshot, &caller) {
        let file = &copy.module.file;
        if may_fit(&copy, &promotion) {
            let reason = format!("the new profile could be taken to fit its copy in {file}");
            return Err(refuse("in", &reason));
        }
        warnings.push(format!(
            "the copy of {name} in {file} is left as it is, so the new profile does not fit it"
        ));
    }

    let profiles = carry_profiles(snapshot, &promotion, [id, target], &mut warnings);
    let profiles = profiles.map_err(refuse_all)?;

    let modules = &snapshot.modules;
    let position = (modules
        .iter()
        .take_while(|it| !std::ptr::eq(&***it, caller.module)))
    .count();
    let new = read_rewritten(caller.module, &promotion.rewrite())?;
    let changed = new
        .functions
        .iter()
        .find(|it| it.guid == caller.function.guid);
    let changed = changed.ok_or_else(|| refuse("in", &"the function has another GUID"))?;
    (new.body(changed)).map_err(|it| refuse("in", &format!("the result is malformed: {it}")))?;

    let (first, [name, target_name]) = (
        &promotion.guards()[0],
        [name, target_name].map(|it| clip(it, LONGEST_NAME)),
    );
    let place = site_place(run, id, first.call.site.index);
    let edit = Edit {
        modules: [Arc::clone(&modules[position]), new],
        profiles: Some(profiles),
        function: run.key(id),
        summary: RewriteSummary {
            kind: RewriteKind::Promote,
            object: format!("the call of `{target_name}` in `{name}`, at {place}"),
            warnings: warnings.clone(),
        },
        remap: Some(Remap {
            function: run.key(id),
            target: run.key(target),
            sites: [first.call.site.index, first.direct_site],
            block: first.block,
            added: first.added_blocks as isize,
        }),
    };
    let sites = (promotion.guards().iter()).map(|it| [it.call.site.index, it.direct_site]);
    let promoted = Promoted {
        module: position,
        file: caller.module.file.clone(),
        function: run.key(id),
        sites: sites.collect(),
        warnings,
    };
    Ok((edit, promoted))
}

/// The current profiles and the baseline's, as they would be had the run made the promoted calls.
fn carry_profiles(
    snapshot: &Snapshot,
    promotion: &Promotion,
    [id, target]: [FunctionId; 2],
    warnings: &mut Vec<String>,
) -> Result<[Profiles; 2], Obstacle> {
    let run = snapshot.run();
    let [name, target_name] = [id, target].map(|id| run.short_name(id));
    let [mut current, mut earlier] = [&snapshot.current, &snapshot.baseline].map(Clone::clone);
    let guids = [id, target].map(|id| run.functions[id].guid);
    let guesses = current.carry(promotion, guids)?;
    warnings.extend(assumptions(&guesses, name, target_name));
    // A baseline that has IR of its own is not rewritten.
    let baseline = snapshot
        .baseline_run()
        .filter(|_| snapshot.baseline_modules.is_empty());
    match baseline.map(|it| guids_in(it, run, id, target)) {
        None | Some(Baseline::Lacks) => {}
        Some(Baseline::Fits(guids)) => {
            let guesses = earlier.carry(promotion, guids)?;
            let assumed = assumptions(&guesses, name, target_name);
            warnings.extend(assumed.map(|it| format!("in the baseline, {it}")));
        }
        Some(Baseline::Differs) => warnings.push(format!(
            "the baseline does not fit {name}, and is left as it is"
        )),
    }
    Ok([current, earlier])
}

/// Of an inline function, or from another dump of the same source file.
fn other_copies(snapshot: &Snapshot, caller: &Caller) -> Vec<Definition> {
    let others = (snapshot.modules.iter()).filter(|it| !std::ptr::eq(&***it, caller.module));
    let definitions = others.flat_map(|module| Definition::all_in(module, None));
    (definitions.filter(|it| it.function().guid == caller.function.guid)).collect()
}

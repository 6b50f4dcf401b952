//! Matches a sample profile. It goes by names without their suffixes, and by debug locations or probes.

mod claims;
mod projection;
mod staleness;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use crate::analysis::model::{
    Catalog, Cause, CounterSet, Function, FunctionCfg, Mismatch, SampledCfg, Sampling, Status,
};
use crate::digits::{grouped, total};
use crate::guid::Guid;
use crate::ir::Module;
use crate::lean::require_whole;
use crate::pgo::sample_loader::SampleLoader;
use crate::profile::ctx::CtxProfile;
use crate::profile::sample::SampleProfile;
use claims::{Claim, Claims};
use projection::Projection;

/// A profile up to this size is decoded whole. Of a larger one, only the functions that have IR are.
const MOST_WHOLE: u64 = 2_000_000;
const MOST_FUNCTIONS_WHOLE: usize = 20_000;
/// Of those that are not decoded. The rest are summed under [`OTHERS`].
const MOST_LISTED: usize = 1000;
const OTHERS: Guid = Guid(0);

pub(in crate::analysis) struct Matched {
    pub functions: Vec<Function>,
    pub contexts: CtxProfile,
    pub sampling: Sampling,
}

pub(in crate::analysis) fn match_samples(
    modules: &[Arc<Module>],
    profile: &SampleProfile,
) -> Matched {
    require_whole();
    let catalog = Catalog::new(modules, None);
    let claims = Claims::new(&catalog, profile);
    let mut rest = profile.samples_by_function();
    let is_whole = profile.size() <= MOST_WHOLE && rest.len() <= MOST_FUNCTIONS_WHOLE;
    let wanted: HashSet<Guid> = if is_whole {
        rest.iter().map(|it| it.0).collect()
    } else {
        claims.wanted()
    };
    let tree = profile.select(&|it| wanted.contains(&it));
    rest.retain(|it| !wanted.contains(&it.0));
    let (records, others) = flat_records(rest);
    let mut chosen = claims.choose(&tree);
    let mut projection = Projection::new(&tree, profile.traits, &chosen, records);

    let inlined = chosen.values().flat_map(|it| &it.locations.inlined);
    let inlined = inlined.map(|it| it.1).collect();
    let mut functions = Vec::new();
    let mut owners = HashMap::new();
    for (id, definitions) in &catalog.definitions {
        let mut function = Function::defined(
            definitions[0].function().guid,
            &definitions[0],
            Status::NotInProfile,
        );
        match claims.guid(id).filter(|it| projection.has(*it)) {
            Some(guid) if chosen.get(&guid).is_some_and(|it| it.id == id) => {
                let claim = chosen.remove(&guid).expect("it was just found");
                let definition = claim.definition;
                function =
                    Function::defined(guid, definition, fit(claim, guid, profile, &mut projection));
                owners.insert(guid, functions.len());
            }
            Some(_) => {
                let evidence =
                    "the profile has one record for it and for another function of its name";
                function.explanation = Some(Cause::Namesake.because(evidence));
            }
            None => {}
        }
        functions.push(function);
    }
    let taken = HashSet::<_>::from_iter(functions.iter().map(|it| it.guid));
    let mut unfollowed = std::mem::take(&mut projection.unfollowed);
    let contexts = projection.contexts;
    let mut strangers = BTreeSet::from_iter(contexts.preorder().map(|it| contexts.guid(it)));
    strangers.extend(contexts.flat_records().iter().map(|it| it.guid));
    for call in unfollowed.values_mut().flatten() {
        match claims
            .defined(call.callee)
            .filter(|_| !owners.contains_key(&call.callee))
        {
            Some(guid) => call.callee = guid,
            None if !taken.contains(&call.callee) => _ = strangers.insert(call.callee),
            None => {}
        }
    }
    let declarations = modules.iter().flat_map(|it| &it.declarations);
    let declared = HashMap::<_, _>::from_iter(declarations.map(|it| (it.guid, &*it.name)));
    for guid in strangers {
        owners.entry(guid).or_insert_with(|| {
            let name = match profile.name(guid).or(declared.get(&guid).copied()) {
                Some(name) => name.to_owned(),
                None if guid == OTHERS && others > 0 => {
                    format!("({} other functions)", grouped(others as u64))
                }
                None => guid.to_string(),
            };
            functions.push(Function::without_ir(guid, name));
            functions.len() - 1
        });
    }
    for context in contexts.preorder() {
        functions[owners[&contexts.guid(context)]]
            .contexts
            .push(context);
    }
    for (record, it) in contexts.flat_records().iter().enumerate() {
        functions[owners[&it.guid]]
            .outside
            .push(CounterSet::Flat { record });
    }
    Matched {
        functions,
        contexts,
        sampling: Sampling {
            unfollowed,
            inlined,
            is_cut: tree.is_cut,
            unlisted: others.saturating_sub(1),
        },
    }
}

/// For the functions that are not decoded. Also gives how many are summed.
fn flat_records(mut functions: Vec<(Guid, u64)>) -> (BTreeMap<Guid, Vec<u64>>, usize) {
    functions.sort_by_key(|it| Reverse(it.1));
    let others = functions.split_off(MOST_LISTED.min(functions.len()));
    functions.extend((!others.is_empty()).then(|| (OTHERS, total(others.iter().map(|it| it.1)))));
    let record = |(guid, samples)| (guid, vec![0, samples]);
    (functions.into_iter().map(record).collect(), others.len())
}

fn fit(claim: Claim, guid: Guid, profile: &SampleProfile, projection: &mut Projection) -> Status {
    let (definition, recorded) = (claim.definition, projection.take(guid));
    let body = match definition.body() {
        Ok(body) => body,
        Err(error) => return Status::Unreadable(error.clone()),
    };
    let judge = || -> Result<_, Mismatch> {
        claim.obstacle.clone().map_or(Ok(()), Err)?;
        staleness::examine(&claim, &recorded, profile)
    };
    judge().map_or_else(Status::Mismatched, |unplaced| {
        let locations = Arc::clone(&claim.locations);
        let mut loader = SampleLoader::new(body, profile.traits.is_probe_based);
        if loader.uses_flow() && loader.has_endless_loop() {
            loader = SampleLoader::new(body, false);
        }
        Status::Matched(Box::new(FunctionCfg::sampled(
            &definition.module,
            body,
            &claim.locations,
            |selects| {
                let mut sampled =
                    SampledCfg::new((loader, locations), recorded.by_context, selects);
                sampled.unplaced = unplaced;
                sampled
            },
        )))
    })
}

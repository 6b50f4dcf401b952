//! Says of each function what, if anything, keeps it from having sound counts.

use std::collections::HashSet;

use super::anomaly::CountAnomaly;
use crate::analysis::model::{Cause, Function, FunctionId, Program, Scope, Status};
use crate::profile::Weighting;

#[derive(Debug)]
pub struct Finding {
    pub function: FunctionId,
    pub cause: Cause,
    /// The sum of the counters that it concerns.
    pub increments: u64,
    /// For the causes that an anomaly shows.
    pub anomaly: Option<CountAnomaly>,
    /// For those that an explanation gives.
    pub evidence: Option<String>,
}

/// At most one for each function, in their order.
#[inline(never)]
pub fn findings(program: &Program) -> Vec<Finding> {
    let is_late = |function: &&Function| function.cfg().is_some_and(|cfg| cfg.is_late);
    // One function can give its whole module away.
    let late = program.functions.values().filter(is_late);
    let late: HashSet<_> = late.map(Function::module_key).collect();
    let moved = program.functions.keys().filter_map(|id| program.moved(id));
    let moved: HashSet<_> = moved.map(|(guid, _)| guid).collect();
    let absences = program.absences();
    let is_mixed = program.is_mixed();
    let finding = |(id, function): (FunctionId, &Function)| {
        let (mut increments, mut anomaly) = (program.increments(id), None);
        let explanation = function.explanation.as_ref().or(absences.get(&id));
        if let Some(it) = explanation.filter(|_| !function.is_corrupt()) {
            // Its record stands for it, with the counts.
            let is_paired = it.cause == Cause::CrateChanged && function.definition.is_some();
            return (!is_paired).then(|| Finding {
                function: id,
                cause: it.cause,
                increments,
                anomaly,
                evidence: Some(it.evidence.clone()),
            });
        }
        let mut evidence = None;
        let cause = match &function.status {
            Status::NoIr if program.profile_kind.is_sampled() && increments == 0 => return None,
            Status::NotInProfile if program.profile_kind.is_sampled() => Cause::NoSamples,
            Status::Matched(cfg) if program.profile_kind.is_sampled() => {
                let unplaced = cfg.sampled.as_ref()?.unplaced.clone()?;
                (increments, evidence) = (unplaced.0, Some(unplaced.1));
                Cause::Unplaced
            }
            Status::Mismatched(mismatch) => mismatch.cause,
            Status::Unreadable(_) => Cause::Malformed,
            Status::NoIr if moved.contains(&function.guid) => return None,
            Status::NoIr if program.sampling.inlined.contains(&function.guid) => Cause::OnlyInlined,
            Status::NoIr => Cause::NoIr,
            Status::NotInProfile => {
                match program.moved(id).and_then(|(to, _)| program.with_guid(to)) {
                    Some(other) if other != id => {
                        increments = program.increments(other);
                        if function.is_relinked {
                            Cause::Linkage
                        } else {
                            Cause::Path
                        }
                    }
                    _ => Cause::NeverRan,
                }
            }
            Status::Matched(cfg) => {
                let counter_sets = program.counter_sets(id, &Scope::Whole);
                let counts = program.counts(cfg, &counter_sets, Weighting::Observed);
                let wraps = || program.profile_kind.has_contexts() && program.wraps(&counter_sets);
                anomaly = (program.anomaly(id, &counter_sets, &counts, Weighting::Observed))
                    .or_else(|| wraps().then_some(CountAnomaly::Wraps));
                match anomaly {
                    Some(CountAnomaly::Overflow(_) | CountAnomaly::Wraps) => Cause::Overflow,
                    _ if cfg.unknown_blocks() > 0 && late.contains(&function.module_key()) => {
                        Cause::Late
                    }
                    Some(CountAnomaly::Unbalanced(_) | CountAnomaly::Contradicted) if is_mixed => {
                        Cause::MixedBuilds
                    }
                    Some(CountAnomaly::Raced) => Cause::Threads,
                    Some(CountAnomaly::Repeated) => Cause::Fork,
                    Some(_) => Cause::Flow,
                    None if increments == 0 => Cause::NeverRan,
                    None => return None,
                }
            }
        };
        Some(Finding {
            function: id,
            cause,
            increments,
            anomaly,
            evidence,
        })
    };
    program.functions.iter().filter_map(finding).collect()
}

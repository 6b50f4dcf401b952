//! Says of each function what, if anything, keeps it from having sound counts.

use std::collections::HashSet;
use std::sync::Arc;

use super::catalog::FunctionId;
use super::cause::Cause;
use super::doubt::Sign;
use super::function::{Function, Status};
use super::program::{Feed, Program};
use super::scope::Scope;
use crate::profile::Weighting;

#[derive(Debug)]
pub struct Finding {
    pub function: FunctionId,
    pub cause: Cause,
    /// The sum of the counters that it concerns.
    pub increments: u64,
    /// For the causes that a sign shows.
    pub sign: Option<Sign>,
    /// For those that an explanation gives.
    pub evidence: Option<String>,
}

/// At most one for each function, in their order.
#[inline(never)]
pub fn findings(program: &Program) -> Vec<Finding> {
    let module = |function: &Function| {
        function
            .definition
            .as_ref()
            .map(|it| Arc::as_ptr(&it.module))
    };
    let is_late = |function: &&Function| function.shape().is_some_and(|shape| shape.is_late);
    // One function can give its whole module away.
    let late: HashSet<_> = program
        .functions
        .values()
        .filter(is_late)
        .map(module)
        .collect();
    let moved: HashSet<_> = program
        .functions
        .keys()
        .filter_map(|id| Some(program.moved(id)?.0))
        .collect();
    let absences = program.absences();
    let is_mixed = program.is_mixed();
    let finding = |(id, function): (FunctionId, &Function)| {
        let (mut increments, mut sign) = (program.increments(id), None);
        let explanation = function.explanation.as_ref().or(absences.get(&id));
        if let Some(it) = explanation.filter(|_| !function.is_corrupt()) {
            // Its record stands for it, with the counts.
            let is_paired = it.cause == Cause::CrateChanged && function.definition.is_some();
            return (!is_paired).then(|| Finding {
                function: id,
                cause: it.cause,
                increments,
                sign,
                evidence: Some(it.evidence.clone()),
            });
        }
        let cause = match &function.status {
            Status::Mismatched(mismatch) => mismatch.cause,
            Status::Unreadable(_) => Cause::Malformed,
            Status::NoIr if moved.contains(&function.guid) => return None,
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
            Status::Matched(shape) => {
                let samples = program.samples(id, &Scope::Whole);
                let counts = program.counts(shape, &samples, Weighting::Observed);
                sign = (program.sign(id, &samples, &counts, Weighting::Observed)).or_else(|| {
                    (program.feed == Feed::Contextual && program.wraps(&samples))
                        .then_some(Sign::Wraps)
                });
                match sign {
                    Some(Sign::Overflow(_) | Sign::Wraps) => Cause::Overflow,
                    _ if shape.unknown_blocks() > 0 && late.contains(&module(function)) => {
                        Cause::Late
                    }
                    Some(Sign::Unbalanced(_) | Sign::Contradicted) if is_mixed => {
                        Cause::MixedBuilds
                    }
                    Some(Sign::Raced) => Cause::Threads,
                    Some(Sign::Repeated) => Cause::Fork,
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
            sign,
            evidence: None,
        })
    };
    program.functions.iter().filter_map(finding).collect()
}

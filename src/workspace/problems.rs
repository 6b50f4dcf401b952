//! How much of the profile matched, and why the rest did not.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::code::{Code, head};
use super::error::Error;
use super::focus::problem;
use super::lookup::Run;
use super::outline::Outline;
use super::snapshot::Snapshot;
use super::warnings::describe;
use crate::analysis::{Cause, Finding, ProfileKind, Severity, Status, findings};
use crate::draw::number::counted;
use crate::draw::number::{grouped, percent, plural, share, total};
use crate::draw::sampled::unit;

const LONGEST_NAME: usize = 120;
const APART: &str = "The profile and the IR have no function in common. Take both from one build.";

/// `irheat check --json` prints these fields by name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// No problem is a mismatch.
    pub is_match: bool,
    /// How many functions the profile has, and how many of them fit their IR.
    pub profiled: usize,
    pub matched: usize,
    /// The sum of the profile's counters, and the part of it in functions that fit.
    pub counts: u64,
    pub matched_counts: u64,
    /// From 0 to 1: of the counts, or if those are all zero, of the functions.
    pub matched_share: f64,
    /// The hottest first.
    pub problems: Vec<Problem>,
    /// The sums are of samples. Those that land on no instruction have not matched.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_sampled: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub cause: Cause,
    pub severity: Severity,
    pub title: String,
    pub cure: String,
    pub counts: u64,
    /// How many functions have it, listed or not.
    pub affected: usize,
    /// How many more there are, as one stands for the coldest of a large sample profile.
    #[serde(default)]
    pub unlisted: usize,
    /// The hottest first.
    pub functions: Vec<Affected>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Affected {
    pub name: String,
    pub short_name: String,
    pub module: String,
    pub guid: String,
    /// What `--function` takes to this one alone.
    pub key: String,
    pub counts: u64,
    pub evidence: String,
}

impl Diagnosis {
    pub fn percent(&self) -> String {
        match self.counts {
            0 => percent(self.matched as u64, self.profiled as u64),
            _ => percent(self.matched_counts, self.counts),
        }
    }

    /// How many functions fit, and yet have unknown counts because of when their IR was dumped.
    pub fn late(&self) -> Option<usize> {
        self.problems
            .iter()
            .find(|it| it.cause == Cause::Late)
            .map(|it| it.affected)
    }

    pub fn summary(&self) -> String {
        let (matched, profiled) = (
            grouped(self.matched as u64),
            plural(self.profiled, "function"),
        );
        let unit = unit(self.is_sampled);
        match self.counts {
            0 => format!(
                "{matched} of the profile's {profiled} matched, and all its {unit} are zero"
            ),
            _ => format!(
                "{} of the profile's {unit} matched, in {matched} of its {profiled}{}",
                self.percent(),
                self.late().map_or(String::new(), |it| format!(
                    ", but the IR of {} was dumped too late to place all of them",
                    grouped(it as u64)
                ))
            ),
        }
    }
}

impl Problem {
    pub fn extent(&self, whole: &Diagnosis) -> String {
        let functions = plural(self.affected + self.unlisted, "function");
        match self.counts {
            0 => functions,
            counts => format!(
                "{functions}, {} of the {}",
                percent(counts, whole.counts),
                unit(whole.is_sampled)
            ),
        }
    }
}

/// Lists at most `limit` functions under each cause.
pub fn check(snapshot: &Snapshot, limit: usize) -> Result<Diagnosis, Error> {
    snapshot.require_ir()?;
    snapshot.require_profile()?;
    Ok(diagnose(snapshot.run(), limit))
}

pub(crate) fn diagnose(run: &Run, limit: usize) -> Diagnosis {
    let ids = || run.functions.keys();
    let fitting = || ids().filter(|&id| run.functions[id].cfg().is_some());
    let profiled =
        ids().filter(|&id| run.functions[id].is_profiled()).count() + run.sampling.unlisted;
    let (matched, counts) = (fitting().count(), total(ids().map(|id| run.increments(id))));
    let matched_counts = total(fitting().map(|id| run.placed_increments(id)));
    let mut by_cause: BTreeMap<Cause, Vec<Finding>> = BTreeMap::new();
    for finding in findings(run) {
        by_cause.entry(finding.cause).or_default().push(finding);
    }
    let has_mismatch = by_cause
        .keys()
        .any(|it| it.severity() == Severity::Mismatch);
    let is_classic = run.profile_kind == ProfileKind::Classic;
    let mut problems = Vec::new();
    for (cause, mut findings) in by_cause {
        findings.sort_by_key(|finding| Reverse(finding.increments));
        let listed = findings.iter().take(limit).map(|it| affected(run, it));
        let (severity, cure) = match cause == Cause::NoIr && matched == 0 && !has_mismatch {
            true => (Severity::Mismatch, APART.to_owned()),
            false => (cause.severity(), cause.cure(is_classic)),
        };
        problems.push(Problem {
            cause,
            severity,
            title: cause.title(is_classic).to_owned(),
            cure,
            counts: total(findings.iter().map(|finding| finding.increments)),
            affected: findings.len(),
            unlisted: if cause == Cause::NoIr {
                run.sampling.unlisted
            } else {
                0
            },
            functions: listed.collect(),
        });
    }
    problems.sort_by_key(|problem| Reverse(problem.counts));
    Diagnosis {
        is_match: matched > 0 && !has_mismatch,
        is_sampled: run.profile_kind.is_sampled(),
        profiled,
        matched,
        counts,
        matched_counts,
        matched_share: match counts {
            0 => share(matched as u64, profiled as u64),
            _ => share(matched_counts, counts),
        },
        problems,
    }
}

fn affected(run: &Run, finding: &Finding) -> Affected {
    let (id, function) = (finding.function, &run.functions[finding.function]);
    Affected {
        name: function.name.clone(),
        short_name: run.short_name(id).to_owned(),
        module: function.module_name().to_owned(),
        guid: function.guid.to_string(),
        key: run.key(id),
        counts: finding.increments,
        evidence: evidence(run, finding),
    }
}

fn evidence(run: &Run, finding: &Finding) -> String {
    let (id, function) = (finding.function, &run.functions[finding.function]);
    if let Some(evidence) = &finding.evidence {
        return evidence.clone();
    }
    match (&function.status, finding.anomaly) {
        (Status::Mismatched(mismatch), _) => mismatch.evidence.clone(),
        (Status::Unreadable(_), _) => problem(function).unwrap_or_default(),
        (Status::NoIr, _) if run.profile_kind.is_sampled() => format!(
            "the profile has {} of it",
            counted(finding.increments, "sample")
        ),
        (Status::NoIr, _) => {
            let record = function.record(&run.profile);
            let namesake = run.with_guid(function.guid).filter(|&other| other != id);
            match (
                record,
                namesake.filter(|&other| run.functions[other].cfg().is_some()),
            ) {
                (Some(record), Some(_)) => format!("another copy of it, with hash {}", record.hash),
                (Some(record), None) => {
                    format!("the profile has `{}`", head(&record.name, LONGEST_NAME))
                }
                (None, _) => format!(
                    "the profile has GUID {} in {}",
                    function.guid,
                    match function.contexts.len() {
                        0 => "no context".to_owned(),
                        contexts => plural(contexts, "context"),
                    }
                ),
            }
        }
        (Status::NotInProfile, _) => (run.moved(id))
            .map_or("the profile has no record of it", |(_, evidence)| evidence)
            .to_owned(),
        (Status::Matched(cfg), _) if finding.cause == Cause::Late => {
            let blocks = Code::new(run, id).map_or(0, |code| code.blocks().len());
            format!(
                "{} of its {} are unknown",
                grouped(cfg.unknown_blocks() as u64),
                plural(blocks, "block")
            )
        }
        (Status::Matched(_), Some(anomaly)) => describe(run, id, anomaly),
        (Status::Matched(_), None) => "all its counters are zero".to_owned(),
    }
}

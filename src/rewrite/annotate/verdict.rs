//! What a classic profile puts in a function's header.

use std::collections::HashMap;

use cranelift_entity::Keys;

use super::Annotator;
use crate::flow::TooTangled;
use crate::ir::{Function, read_modules};
use crate::pgo::BranchProbabilityAnalysis;
use crate::rewrite::spelling::escape;
use crate::rewrite::summary::Thresholds;

const MISMATCH: &str = "!\"instr_prof_hash_mismatch\"";

pub(super) enum Verdict {
    OtherHash,
    NeverRan,
    Ran {
        entries: u64,
        /// The count of each block of the output, if all are known.
        blocks: Option<Vec<u64>>,
    },
}

impl Annotator<'_> {
    /// Comes last, as the entry counts depend on all the weights.
    pub(super) fn write_verdicts(&mut self, thresholds: Thresholds) {
        let corrected = self.corrected_entry_counts();
        for (function, verdict) in std::mem::take(&mut self.verdicts) {
            match verdict {
                Verdict::OtherHash => self.mark_mismatch(function),
                Verdict::NeverRan => {
                    if thresholds.has_first_counts {
                        self.make_cold(function);
                    }
                    self.set_entry_count(function, 0);
                }
                Verdict::Ran { entries, blocks } => {
                    let most = blocks.and_then(|it| it.into_iter().max());
                    let entries = entries.max((most != Some(0)).into());
                    if entries >= thresholds.hot {
                        self.add_attribute(function, "inlinehint");
                    } else if most.is_some_and(|most| most <= thresholds.cold) {
                        self.make_cold(function);
                    }
                    let corrected = *corrected.get(&*function.name).unwrap_or(&Ok(entries));
                    let entries = corrected.unwrap_or_else(|why| {
                        self.warn(function, &format!("keeps its measured entry count: {why}"));
                        entries
                    });
                    self.set_entry_count(function, entries);
                    self.keep_profile_name(function);
                }
            }
        }
    }

    /// The optimiser derives blocks' counts from the entry count and the weights. Where those would
    /// not add up to what was measured, the entry count is scaled so that they do.
    fn corrected_entry_counts(&self) -> HashMap<String, Result<u64, TooTangled>> {
        let counts = self.verdicts.iter().filter_map(|verdict| match verdict {
            (function, Verdict::Ran { blocks, .. }) => Some((&*function.name, blocks.as_ref()?)),
            _ => None,
        });
        let counts: HashMap<&str, &Vec<u64>> = counts.collect();
        if counts.is_empty() || self.module.is_partial {
            return HashMap::new();
        }
        let weighted = read_modules(&self.module.file, &self.splice.clone().finish());
        let mut corrected = HashMap::new();
        for module in weighted.iter().flatten() {
            let probability_analysis = BranchProbabilityAnalysis::new(module);
            corrected.extend(module.functions.iter().filter_map(|function| {
                let measured = counts.get(&*function.name)?;
                let bfi = probability_analysis.run(function, module.body(function).ok()?);
                let count = bfi.map(|bfi| {
                    let blocks = Keys::with_len(bfi.frequencies.len());
                    correct(measured, blocks.map(|it| bfi.count(it, measured[0].max(1))))
                });
                Some((function.name.clone(), count.transpose()?))
            }));
        }
        corrected
    }

    fn mark_mismatch(&mut self, function: &Function) {
        let module = self.module;
        let old = module.attachment(function.suffix, "!annotation");
        let old = old.and_then(|it| module.operands(it.value));
        let old = old.iter().flatten();
        let old = old.map(|it| module.slice(it.span()));
        let mut notes: Vec<&str> = old.collect();
        if !notes.contains(&MISMATCH) {
            notes.push(MISMATCH);
            (self.splice).attach(function.suffix, " ", "!annotation", notes.join(", "));
        }
    }

    fn make_cold(&mut self, function: &Function) {
        match self.module.has_attribute(function, "hot") {
            true => self.warn(function, "is declared hot, but is cold in the profile"),
            false => self.add_attribute(function, "cold"),
        }
    }

    fn add_attribute(&mut self, function: &Function, attribute: &str) {
        if self.module.has_attribute(function, attribute) {
            return;
        }
        let mut tokens = self.module.tokens(function.suffix);
        while tokens.eat("unnamed_addr") || tokens.eat("local_unnamed_addr") {}
        if tokens.eat("addrspace") && tokens.eat("(") {
            tokens.skip_bracket();
        }
        (self.splice).insert(tokens.position(), format!(" {attribute}"));
    }

    /// Link-time optimisation renames local functions, which `VP` nodes name all the same.
    fn keep_profile_name(&mut self, function: &Function) {
        let own = function.profile_name().map(|it| it.as_bytes().to_vec());
        let name = own.unwrap_or_else(|| self.module.pgo_name(function));
        let old = self.module.attachment(function.suffix, "!PGOFuncName");
        if String::from_utf8_lossy(&name) != function.name && old.is_none() {
            let operand = format!("!\"{}\"", escape(&name));
            (self.splice).attach(function.suffix, " ", "!PGOFuncName", operand);
        }
    }
}

/// `None` if the entry count may stay.
fn correct(measured: &[u64], derived: impl Iterator<Item = u64>) -> Option<u64> {
    let total: f64 = measured.iter().map(|&count| count as f64).sum();
    let ratio = total / derived.map(|count| count as f64).sum::<f64>();
    let is_off = total > 0.0 && (ratio <= 0.999 || ratio >= 1.001);
    is_off.then(|| ((measured[0] as f64 * ratio + 0.5) as u64).max(1))
}

//! The module flag that tells the optimiser which counts are hot.

use std::collections::HashMap;

use itertools::Itertools;

use super::splice::Splice;
use crate::ir::Module;
use crate::pgo::instrumentation::SECOND_PASS;
use crate::profile::sample::SampleProfile;
use crate::profile::{Profile, Weighting};

/// In millionths of the total count.
const CUTOFFS: [u32; 16] = [
    10_000, 100_000, 200_000, 300_000, 400_000, 500_000, 600_000, 700_000, 800_000, 900_000,
    950_000, 990_000, 999_000, 999_900, 999_990, 999_999,
];
/// The positions of 99% and of 99.9999%.
const HOT_CUTOFF: usize = 11;
const COLD_CUTOFF: usize = 15;

#[derive(Debug, Clone, Copy)]
pub(super) struct Thresholds {
    /// The least count that is hot, and the greatest that is cold.
    pub hot: u64,
    pub cold: u64,
    /// Whether any function's first counter is above zero.
    pub has_first_counts: bool,
}

/// It covers each function in the profile, other modules' included.
pub(super) fn set_summary(
    splice: &mut Splice,
    module: &Module,
    profile: &Profile,
    weighting: Weighting,
) -> Thresholds {
    let (flat, records) = (
        profile.contexts().flatten(weighting),
        profile.classic_records(),
    );
    let first_pass = records.iter().map(|it| it.hash & SECOND_PASS).min();
    let classic = (records.iter()).filter(|it| Some(it.hash & SECOND_PASS) == first_pass);
    let lists = flat.values().chain(classic.map(|it| &it.counters));
    let mut summary = Summary {
        format: "InstrProf",
        ..Summary::default()
    };
    for counters in lists {
        summary.add(counters.first().copied().unwrap_or(0), counters);
        summary.most_internal = counters
            .iter()
            .skip(1)
            .fold(summary.most_internal, |a, &b| a.max(b));
    }
    let (node, thresholds) = summary.node(splice);
    set_flag(splice, module, &node);
    thresholds
}

/// A module that has a summary keeps it.
pub(super) fn set_sample_summary(splice: &mut Splice, module: &Module, profile: &SampleProfile) {
    if flags(module).any(|it| it.1) {
        return;
    }
    let mut summary = Summary {
        format: "SampleProfile",
        is_partial: profile.traits.is_partial,
        ..Summary::default()
    };
    profile.visit_flattened(!profile.traits.has_stored_summary, |_, function| {
        summary.add(function.head, function.lines.values())
    });
    let (node, _) = summary.node(splice);
    set_flag(splice, module, &node);
}

/// Each flag's reference, and whether it is the summary.
fn flags(module: &Module) -> impl Iterator<Item = (&str, bool)> {
    let items = module.flags.and_then(|it| module.tokens(it).items());
    items.into_iter().flatten().map(|item| {
        let operands = module.operands(item.last.span()).unwrap_or_default();
        let key = operands.get(1).map(|it| it.last.text);
        (item.last.text, key == Some("!\"ProfileSummary\""))
    })
}

fn set_flag(splice: &mut Splice, module: &Module, summary: &str) {
    let flag = splice.node(format!("i32 1, !\"ProfileSummary\", {summary}"));
    let Some(span) = module.flags else {
        return splice.append_line(&format!("!llvm.module.flags = !{{{flag}}}"));
    };
    let others = flags(module).filter(|it| !it.1).map(|it| it.0);
    let list: Vec<&str> = others.chain([&*flag]).collect();
    splice.replace(span, list.join(", ") + "}");
}

#[derive(Default)]
struct Summary {
    format: &'static str,
    /// How often each count occurs.
    frequencies: HashMap<u64, u64>,
    total: u64,
    most_internal: u64,
    most_entries: u64,
    functions: u64,
    is_partial: bool,
}

impl Summary {
    fn add<'a>(&mut self, entries: u64, counts: impl IntoIterator<Item = &'a u64>) {
        self.functions += 1;
        self.most_entries = self.most_entries.max(entries);
        for &count in counts {
            *self.frequencies.entry(count).or_default() += 1;
            self.total = self.total.wrapping_add(count);
        }
    }

    fn node(&self, splice: &mut Splice) -> (String, Thresholds) {
        let descending = Vec::from_iter(
            self.frequencies
                .iter()
                .map(|(&a, &b)| (a, b))
                .sorted()
                .rev(),
        );
        let figures = [
            ("TotalCount", self.total),
            ("MaxCount", descending.first().map_or(0, |it| it.0)),
            ("MaxInternalCount", self.most_internal),
            ("MaxFunctionCount", self.most_entries),
            ("NumCounts", self.frequencies.values().sum()),
            ("NumFunctions", self.functions),
            ("IsPartialProfile", self.is_partial.into()),
        ];
        let mut fields = vec![splice.node(format!("!\"ProfileFormat\", !\"{}\"", self.format))];
        for (name, figure) in figures {
            fields.push(splice.node(format!("!\"{name}\", i64 {}", figure.cast_signed())));
        }
        fields.push(splice.node("!\"PartialProfileRatio\", double 0.000000e+00".to_owned()));
        let details = detailed_summary(&descending, self.total);
        // No count is both.
        let hot = details[HOT_CUTOFF].1.max(1);
        let thresholds = Thresholds {
            hot,
            cold: details[COLD_CUTOFF].1.min(hot - 1),
            has_first_counts: self.most_entries > 0,
        };
        let details = details.map(|(cutoff, least, taken)| {
            let least = least.cast_signed();
            splice.node(format!("i32 {cutoff}, i64 {least}, i32 {taken}"))
        });
        let details = splice.node(details.join(", "));
        fields.push(splice.node(format!("!\"DetailedSummary\", {details}")));
        (splice.node(fields.join(", ")), thresholds)
    }
}

/// For each cutoff, the least count and the number of counts that it takes to reach it.
fn detailed_summary(descending: &[(u64, u64)], total: u64) -> [(u32, u64, u64); CUTOFFS.len()] {
    let mut runs = descending.iter();
    let (mut sum, mut least, mut taken) = (0u64, 0u64, 0);
    CUTOFFS.map(|cutoff| {
        let wanted = u128::from(total) * u128::from(cutoff) / 1_000_000;
        while u128::from(sum) < wanted
            && let Some(&(count, times)) = runs.next()
        {
            least = count;
            taken += times;
            sum = sum.wrapping_add(least.wrapping_mul(times));
        }
        (cutoff, least, taken)
    })
}

//! The module flag that tells the optimiser which counts are hot.

use super::splice::Splice;
use crate::ir::Module;
use crate::pgo::instrumentation::SECOND_PASS;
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
    let (summary, thresholds) = summary_node(splice, &Vec::from_iter(lists.map(Vec::as_slice)));
    set_flag(splice, module, &summary);
    thresholds
}

fn set_flag(splice: &mut Splice, module: &Module, summary: &str) {
    let flag = splice.node(format!("i32 1, !\"ProfileSummary\", {summary}"));
    let Some(flags) = module.flags else {
        return splice.append_line(&format!("!llvm.module.flags = !{{{flag}}}"));
    };
    let others = module.tokens(flags).items().unwrap_or_default().into_iter();
    let others = others.map(|item| item.last).filter(|reference| {
        let operands = module.operands(reference.span()).unwrap_or_default();
        (operands.get(1)).is_none_or(|key| key.last.text != "!\"ProfileSummary\"")
    });
    let list: Vec<&str> = others.map(|other| other.text).chain([&*flag]).collect();
    splice.replace(flags, list.join(", ") + "}");
}

fn summary_node(splice: &mut Splice, flat: &[&[u64]]) -> (String, Thresholds) {
    let mut counts: Vec<u64> = flat.concat();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    let total = (counts.iter()).fold(0u64, |sum, &count| sum.wrapping_add(count));
    let internal = flat.iter().flat_map(|counters| counters.iter().skip(1));
    let entries = flat.iter().filter_map(|counters| counters.first());
    let most_entries = entries.max().copied().unwrap_or(0);
    let figures = [
        ("TotalCount", total),
        ("MaxCount", counts.first().copied().unwrap_or(0)),
        ("MaxInternalCount", internal.max().copied().unwrap_or(0)),
        ("MaxFunctionCount", most_entries),
        ("NumCounts", counts.len() as u64),
        ("NumFunctions", flat.len() as u64),
        ("IsPartialProfile", 0),
    ];
    let mut fields = vec![splice.node("!\"ProfileFormat\", !\"InstrProf\"".to_owned())];
    for (name, figure) in figures {
        fields.push(splice.node(format!("!\"{name}\", i64 {}", figure.cast_signed())));
    }
    fields.push(splice.node("!\"PartialProfileRatio\", double 0.000000e+00".to_owned()));
    let details = detailed_summary(&counts, total);
    // No count is both.
    let hot = details[HOT_CUTOFF].1.max(1);
    let thresholds = Thresholds {
        hot,
        cold: details[COLD_CUTOFF].1.min(hot - 1),
        has_first_counts: most_entries > 0,
    };
    let details = details.map(|(cutoff, least, taken)| {
        let least = least.cast_signed();
        splice.node(format!("i32 {cutoff}, i64 {least}, i32 {taken}"))
    });
    let details = splice.node(details.join(", "));
    fields.push(splice.node(format!("!\"DetailedSummary\", {details}")));
    (splice.node(fields.join(", ")), thresholds)
}

/// For each cutoff, the least count and the number of counts that it takes to reach it.
fn detailed_summary(descending: &[u64], total: u64) -> [(u32, u64, usize); CUTOFFS.len()] {
    let mut runs = descending.chunk_by(|a, b| a == b);
    let (mut sum, mut least, mut taken) = (0u64, 0u64, 0);
    CUTOFFS.map(|cutoff| {
        let wanted = u128::from(total) * u128::from(cutoff) / 1_000_000;
        while u128::from(sum) < wanted
            && let Some(run) = runs.next()
        {
            least = run[0];
            taken += run.len();
            sum = sum.wrapping_add(least.wrapping_mul(run.len() as u64));
        }
        (cutoff, least, taken)
    })
}

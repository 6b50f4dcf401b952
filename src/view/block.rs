//! One block in full, and the search for blocks.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::listing::{Line, lines};
use super::scene::Scene;
use super::sums::{Sum, sums};
use crate::analysis::{Basis, Bounded, Counts, EdgeId};
use crate::draw::number::counted;
use crate::draw::ranged;
use crate::draw::sampled;
use crate::ir::BlockId;
use crate::share::excerpt::{BlockBelief, BlockRemark, Reading};
use crate::workspace::{Blame, Code, Outline, blame};

const MOST_LINES: usize = 300;
const MOST_ARMS: usize = 300;
const MOST_BLAMES: usize = 5;
const MOST_REMARKS: usize = 12;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BlockCard {
    pub label: String,
    /// Its source line with its function, then each call that it was inlined through.
    pub origins: Vec<[String; 2]>,
    pub count: Option<Bounded>,
    pub basis: Basis,
    /// For a sample profile, what it records for the block, if anything.
    pub samples: Option<String>,
    /// If its count or an arm's is a range, the calls that it comes from, the nearest first.
    pub blames: Vec<Blame>,
    pub hidden_blames: usize,
    pub remarks: Vec<BlockRemark>,
    pub hidden_remarks: usize,
    /// How LLVM's count compares with the run's.
    pub belief: Option<String>,
    /// For a branch, the most taken first.
    pub arms: Vec<Arm>,
    pub hidden_arms: usize,
    /// Empty unless the counters are on show.
    pub sums: Vec<Sum>,
    /// Each with a note: for a select, how often it is true. Empty if a link leaves them out.
    pub lines: Vec<(Line, String)>,
    pub hidden_lines: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    pub name: String,
    pub target: BlockId,
    pub target_title: String,
    pub count: Option<Bounded>,
    pub share: String,
}

pub(super) fn card(outline: &dyn Outline, scene: &Scene, block: BlockId) -> BlockCard {
    let counts = scene.shown.counts.as_ref();
    let selects: HashMap<_, usize> = outline.selects().into_iter().zip(0..).collect();
    let note = |at: usize| {
        let (counts, select) = (counts?, *selects.get(&(block, at))?);
        let [taken, other] = (*counts.selects.get(select)?)?;
        let other = Bounded::new(other, counts.ranges.selects.get(&select).copied());
        let whole = Some(other + taken.into()).filter(|it| it.count > 0)?;
        Some(format!("true {}", ranged::percent(taken.into(), whole)))
    };
    let is_ranged = |it: &&Counts| {
        it.ranges.blocks.contains_key(&block) || it.arms_margin(outline.graph(), block) > 0
    };
    let culprits = counts
        .filter(is_ranged)
        .map(|it| it.ranges.culprits_of(outline.graph(), block));
    let culprits = culprits.unwrap_or_default();
    let instructions = outline.instructions(block).into_iter().enumerate();
    let mut lines: Vec<_> = instructions
        .flat_map(|(at, text)| lines(text, block, true).map(move |line| (line, at)))
        .map(|(line, at)| (line, note(at).unwrap_or_default()))
        .collect();
    let mut arms = arms(outline, &scene.reading, counts, block);
    let blames = culprits
        .iter()
        .take(MOST_BLAMES)
        .map(|it| blame(outline, it));
    let remarks = scene
        .optimisation
        .remarks
        .iter()
        .filter(|it| it.block == block)
        .unique_by(|it| &it.message);
    let mut given = HashSet::new();
    let advised_once = |it: &BlockRemark| BlockRemark {
        advice: it.advice.clone().filter(|it| given.insert(it.clone())),
        ..it.clone()
    };
    BlockCard {
        label: outline.label(block),
        hidden_remarks: remarks.clone().skip(MOST_REMARKS).count(),
        remarks: remarks.take(MOST_REMARKS).map(advised_once).collect(),
        belief: scene
            .optimisation
            .beliefs
            .iter()
            .find(|it| it.block == block)
            .map(BlockBelief::sentence),
        origins: outline.origins(block),
        count: counts.and_then(|counts| counts.block(block)),
        blames: blames.collect(),
        hidden_blames: culprits.len().saturating_sub(MOST_BLAMES),
        basis: scene.bases[block],
        samples: counts.and_then(|it| {
            Some(it.samples.as_ref()?[block].map_or_else(
                || "The profile has no record of it, so this count is a guess.".to_owned(),
                |it| format!("The profile has {} here.", counted(it, "sample")),
            ))
        }),
        hidden_arms: arms.drain(arms.len().min(MOST_ARMS)..).count(),
        arms,
        sums: sums(outline, scene, block),
        hidden_lines: lines.drain(lines.len().min(MOST_LINES)..).count(),
        lines,
    }
}

fn arms(
    outline: &dyn Outline,
    reading: &Reading,
    counts: Option<&Counts>,
    block: BlockId,
) -> Vec<Arm> {
    let graph = outline.graph();
    if !graph.is_branch(block) {
        return Vec::new();
    }
    let whole: Option<Bounded> = graph.outgoing(block).map(|edge| counts?.edge(edge)).sum();
    let arm = |(edge, name): (EdgeId, String)| {
        let (count, target) = (counts.and_then(|c| c.edge(edge)), graph.target(edge));
        let share =
            count.zip(whole).map(
                |(count, whole)| match counts.is_some_and(Counts::is_sampled) {
                    true => sampled::share_with_interval(count.count, whole.count),
                    false => ranged::percent(count, whole),
                },
            );
        Arm {
            name: reading.arms.get(&target).cloned().unwrap_or(name),
            target,
            target_title: outline.title(target),
            count,
            share: share.unwrap_or_default(),
        }
    };
    let mut arms = Vec::from_iter(outline.arms(block).into_iter().map(arm));
    if arms.len() > 2 {
        arms.sort_by_key(|arm| Reverse(arm.count.map(Bounded::heat)));
    }
    arms
}

/// The blocks with this in their label or in a callee, inlined or not; or with code from a line
/// such as `12`, `:12` or `file.c:12`.
pub(super) fn find(code: &Code, search: &str) -> Vec<BlockId> {
    let search = search.trim().to_lowercase();
    if search.is_empty() {
        return Vec::new();
    }
    let (file, line) = search.rsplit_once(':').unwrap_or(("", &search));
    let line: Option<u32> = line.parse().ok();
    let holds = |text: &str, part: &str| text.to_lowercase().contains(part);
    let is_match = |&block: &BlockId| match line {
        Some(line) => {
            let mut lines = code.all_lines(block).flatten();
            code.body.blocks[block].label == search
                || lines.any(|found| found.line == line && holds(&found.file.path, file))
        }
        None => {
            holds(&code.label(block), &search)
                || code.callees(block).any(|callee| holds(&callee, &search))
                || code
                    .inlined(block)
                    .is_some_and(|name| holds(&name, &search))
        }
    };
    code.body.blocks.keys().filter(is_match).collect()
}

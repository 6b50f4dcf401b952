//! What the optimiser did with the function on screen: remarks, beliefs, and the work of one pass.

use std::collections::HashMap;

use cranelift_entity::EntityRef;
use itertools::Itertools;

use super::calls::CallSite;
use super::stages::Found;
use crate::analysis::Counts;
use crate::draw::number::{counted, grouped, plural};
use crate::draw::{Figure, Paint, Ratio, ranged};
use crate::ir::BlockId;
use crate::share::Stage;
use crate::share::excerpt::{BlockBelief, Optimisation, PassPoint, PassTimeline};
use crate::workspace::{Code, Focus, FunctionPasses, PassStep, Snapshot, dispute};

/// Of the branches that lose most.
const MOST_CONSEQUENCES: usize = 3;
/// A link holds them all.
const MOST_REMARKS: usize = 1000;

/// `losses` are those of the function's branches, the largest first.
pub(super) fn optimisation(
    snapshot: &Snapshot,
    found: &Found,
    whole: &Focus,
    code: &Code,
    losses: &[(BlockId, u64)],
) -> Optimisation {
    let stage = found.view.stage;
    if let Some((passes, Stage::Pass(at))) = found.passes().map(|it| (it, stage)) {
        return Optimisation {
            is_believed: true,
            timeline: Some(timeline(passes, at, code)),
            ..Optimisation::default()
        };
    }
    let (index, counts) = (snapshot.remark_index(), whole.counts.as_ref());
    let mut remarks = index.map_or(Vec::new(), |it| {
        it.on_blocks(code, counts, !whole.run.profile_kind.has_counters())
    });
    remarks.retain(|it| counts.is_none_or(|counts| !counts.never_ran(it.block)));
    remarks.truncate(MOST_REMARKS);
    let consequence = |&branch: &(BlockId, u64)| {
        Some((
            branch.0,
            dispute(snapshot, whole, code, branch)?.consequence?,
        ))
    };
    let beliefs = (stage == Stage::Optimised)
        .then(|| snapshot.beliefs()?.0.get(&whole.id))
        .flatten();
    Optimisation {
        remarks,
        consequences: losses
            .iter()
            .take(index.map_or(0, |_| MOST_CONSEQUENCES))
            .filter_map(consequence)
            .collect(),
        beliefs: beliefs
            .into_iter()
            .flatten()
            .filter(|it| it.believed > 0 || !it.ran.is_zero())
            .cloned()
            .collect(),
        is_believed: stage != Stage::Ran,
        timeline: None,
    }
}

fn timeline(passes: &FunctionPasses, at: usize, code: &Code) -> PassTimeline {
    let point = |step: &PassStep| PassPoint {
        name: step.pass.clone(),
        blocks: step.blocks,
        cost: step.cost,
        damage: step
            .verdict()
            .map_or(0, |_| (1000.0 * step.damage).round() as u16),
    };
    PassTimeline {
        passes: passes.steps.iter().map(point).collect(),
        at,
        changed: passes.changed_blocks(at, (code.module, code.body)),
        evidence: passes.steps[at].verdict(),
    }
}

impl BlockBelief {
    pub fn ratio(&self) -> Ratio {
        Ratio {
            believed: self.believed,
            ran: self.ran.count,
            is_approximate: !self.is_sure || !self.ran.is_exact(),
        }
    }

    pub fn sentence(&self) -> String {
        let copies = match self.copies {
            1 => String::new(),
            copies => format!(" in its {} copies", grouped(copies as u64)),
        };
        let caveat = if self.is_sure {
            ""
        } else {
            " The optimiser may have changed how often it really runs."
        };
        let believed = counted(self.believed, "time");
        format!(
            "LLVM believes that {} runs {believed}{copies}. In the run it was {}.{caveat}",
            self.subject,
            ranged::count(Some(self.ran))
        )
    }
}

impl Optimisation {
    /// The words for the counts of a later stage than the run.
    pub(super) fn stage_name(&self) -> String {
        match &self.timeline {
            Some(it) => format!(
                "believed after {}, {} of {}",
                it.passes[it.at].name,
                it.at + 1,
                plural(it.passes.len(), "change")
            ),
            None => "as optimised, believed".to_owned(),
        }
    }

    pub(super) fn mark(
        &self,
        paint: &mut Paint,
        figure: &Figure,
        counts: Option<&Counts>,
        shows_beliefs: bool,
    ) {
        let misses = self
            .remarks
            .iter()
            .filter(|it| it.is_miss && counts.is_none_or(|counts| !counts.never_ran(it.block)));
        for (node, outcomes) in misses
            .filter_map(|it| Some((figure.node_of(it.block)?, &it.outcome)))
            .into_group_map()
        {
            let more = outcomes.iter().unique().count() - 1;
            paint.nodes[node].missed = outcomes[0].clone()
                + &if more > 0 {
                    format!(" +{more}")
                } else {
                    String::new()
                };
        }
        for node in self
            .timeline
            .iter()
            .flat_map(|it| &it.changed)
            .filter_map(|&it| figure.node_of(it))
        {
            paint.nodes[node].is_changed = true;
        }
        if shows_beliefs {
            let by_block = HashMap::<_, _>::from_iter(self.beliefs.iter().map(|it| (it.block, it)));
            for (node, paint) in figure.nodes.iter().zip(&mut paint.nodes) {
                let beliefs = node.blocks.iter().filter_map(|it| by_block.get(it));
                paint.show_ratio(
                    beliefs
                        .max_by_key(|it| (it.is_sure, it.own_error()))
                        .map(|it| it.ratio()),
                );
            }
            for (block, paint) in paint.blocks.iter_mut().enumerate() {
                paint.show_ratio(by_block.get(&BlockId::new(block)).map(|it| it.ratio()));
            }
            paint.show_ratio_legend();
        }
    }

    /// Tells each target what became of its call.
    pub(super) fn tell_fates(&self, sites: &mut [CallSite]) {
        let by_call = self
            .remarks
            .iter()
            .filter_map(|it| Some(((it.block, it.callee.as_deref()?), it)))
            .into_group_map();
        for site in sites {
            for target in &mut site.targets {
                let all = site
                    .block
                    .zip(target.name.as_deref())
                    .and_then(|it| by_call.get(&it));
                let mut remarks = Vec::from_iter(all.into_iter().flatten());
                // A block may call one function from several lines.
                if remarks
                    .iter()
                    .any(|it| site.place.split(' ').next() == Some(&it.place))
                {
                    remarks.retain(|it| site.place.split(' ').next() == Some(&it.place));
                }
                let outcomes = remarks
                    .iter()
                    .rev()
                    .map(|it| &it.outcome)
                    .unique()
                    .join(", ");
                let outcome = outcomes.replace("inlined, not inlined", "inlined in places");
                target.fate = (!remarks.is_empty()).then(|| {
                    [
                        outcome,
                        remarks.iter().map(|it| &it.message).unique().join("\n"),
                    ]
                });
            }
        }
    }
}

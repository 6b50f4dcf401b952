//! An excerpt's shape alone: its graphs and counts, with no instruction, name or path.

use super::{
    BlockBelief, Blocks, Excerpt, Extract, Optimisation, PassTimeline, ScopeCounts, Split,
};
use crate::analysis::ProfileKind;
use crate::share::{RewriteKind, RewriteSummary};

/// The conditions that are LLVM's own words. A switch's cases are the program's.
const KEYWORDS: [&str; 5] = ["true", "false", "normal", "unwind", "default"];

// Each part lists what it keeps, so that a field that is added later is left out until it is named.
impl Excerpt {
    pub fn shape_only(self) -> Self {
        let functions = self.functions.into_iter().zip(1..);
        let functions = functions.map(|(it, number)| it.shape_only(number));
        let rewrites = self.rewrites.into_iter().map(RewriteSummary::shape_only);
        Self {
            functions: functions.collect(),
            rewrites: rewrites.collect(),
        }
    }
}

impl RewriteSummary {
    fn shape_only(self) -> Self {
        let object = match self.kind {
            RewriteKind::Promote => "an indirect call",
            RewriteKind::Forward => "a constant copy",
        };
        let warning = "some of the new counts may be assumed";
        Self {
            kind: self.kind,
            object: object.to_owned(),
            warnings: Vec::from_iter(self.warnings.first().map(|_| warning.to_owned())),
        }
    }
}

impl Extract {
    fn shape_only(self, number: usize) -> Self {
        let split = |split: Split| Split {
            weighting: split.weighting,
            grouping: split.grouping,
            block: split.block,
            groups: split.groups,
            rest: split.rest.map(ScopeCounts::shape_only),
            losses: split.losses,
        };
        let has_counts = self.scopes.iter().all(|it| it.counts.is_some());
        let scopes = self.scopes.into_iter().map(ScopeCounts::shape_only);
        Self {
            name: format!("function {number}"),
            gap: self.gap.map(|gap| match self.profile_kind {
                // It says that they are inferred, and names nothing.
                ProfileKind::Weights if has_counts => gap,
                _ => "some or all of its counts are unknown or inferred".to_owned(),
            }),
            profile_kind: self.profile_kind,
            after: self.after,
            twin: self.twin,
            overlay: self.overlay,
            optimisation: self.optimisation.shape_only(),
            blocks: self.blocks.shape_only(),
            scopes: scopes.collect(),
            splits: self.splits.into_iter().map(split).collect(),
            ..Self::default()
        }
    }
}

impl Optimisation {
    fn shape_only(self) -> Self {
        let belief = |it: BlockBelief| BlockBelief {
            subject: "an instruction of this block".to_owned(),
            ..it
        };
        let timeline = |it: PassTimeline| PassTimeline {
            passes: it.passes,
            at: it.at,
            changed: it.changed,
            evidence: None,
        };
        Self {
            is_believed: self.is_believed,
            beliefs: self.beliefs.into_iter().map(belief).collect(),
            timeline: self.timeline.map(timeline),
            ..Self::default()
        }
    }
}

impl Blocks {
    fn shape_only(self) -> Self {
        let mut conditions = self.conditions;
        for condition in conditions.iter_mut().flatten() {
            if !KEYWORDS.contains(&condition.as_str()) {
                condition.clear();
            }
        }
        Self {
            successors: self.successors,
            sizes: self.sizes,
            basis: self.basis,
            cold: self.cold,
            conditions,
            selects: self.selects,
            ..Self::default()
        }
    }
}

impl ScopeCounts {
    fn shape_only(self) -> Self {
        Self {
            // Only counts with a trail have callers in their name.
            name: match self.trail {
                Some(_) => format!("group {}", self.context.as_deref().unwrap_or_default()),
                None => self.name,
            },
            context: self.context,
            is_baseline: self.is_baseline,
            weighting: self.weighting,
            contexts: self.contexts,
            entries: self.entries,
            recorded: self.recorded,
            cost: self.cost,
            doubt: self.doubt.map(|_| "its counts are in doubt".to_owned()),
            sampling: self.sampling,
            counts: self.counts,
            unpaired: self.unpaired,
            is_absent: self.is_absent,
            run_costs: self.run_costs,
            counters: self.counters,
            ..Self::default()
        }
    }
}

//! Repaints a figure by how two sets of counts differ.

use super::colour::ShiftScale;
use super::node::{Fold, Kind};
use super::number::{self, compact, percent, share, total};
use super::paint::{EdgePaint, Paint, branch_share, sum, widths};
use super::ranged::about;
use super::{Diagram, Shade};
use crate::analysis::{Bounded, Counts};
use crate::ir::BlockId;

impl Diagram {
    /// Recolours `paint`, which shows `after`, by how each block's runs per entry changed. A sampler
    /// seldom sees an entry, so with samples it is by each block's percentage of all block runs.
    pub fn compare(&self, paint: &mut Paint, before: &Counts, after: &Counts) {
        let by_shares = before.is_sampled() || after.is_sampled();
        let paired = || {
            after
                .blocks
                .keys()
                .filter_map(|it| before.blocks[it].zip(after.blocks[it]))
        };
        let wholes = [
            total(paired().map(|it| it.0)),
            total(paired().map(|it| it.1)),
        ];
        let percentage = |counts: &Counts, whole: u64, block: BlockId| {
            Some((
                100.0 * share(counts.blocks[block].filter(|_| whole > 0)?, whole),
                false,
            ))
        };
        let per_entry = |counts: &Counts, block: BlockId| {
            let entries = counts.entries.filter(|&entries| entries > 0)?;
            let count = counts.block(block)?;
            let entry = counts.block(BlockId::ENTRY);
            let has_ranged_entries = entry.is_some_and(|it| !it.is_exact());
            let is_ranged = block != BlockId::ENTRY
                && !count.is_zero()
                && (has_ranged_entries || !count.is_exact());
            Some((share(count.count, entries), is_ranged))
        };
        let frequencies = |block: BlockId| match by_shares {
            true => (
                percentage(before, wholes[0], block),
                percentage(after, wholes[1], block),
            ),
            false => (per_entry(before, block), per_entry(after, block)),
        };
        let nodes = paint.nodes.iter_mut().zip(&self.figure.nodes);
        let nodes = nodes.filter(|it| !matches!(it.1.kind, Kind::Folded(Fold::Arms(_))));
        let blocks = paint.blocks.iter_mut().zip(after.blocks.keys());
        let all = nodes.map(|(paint, node)| (paint, node.block)).chain(blocks);
        let (painted, pairs): (Vec<_>, Vec<_>) = all
            .map(|(paint, block)| (paint, frequencies(block)))
            .unzip();
        let pairs = pairs.into_iter();
        let scale = ShiftScale::new(pairs.clone().filter_map(|(a, b)| Some(b?.0 - a?.0)));
        let text = |(frequency, is_ranged)| match by_shares {
            true if frequency < 0.05 => about(frequency > 0.0, "0%".to_owned()),
            true => format!("{frequency:.*}%", usize::from(frequency < 9.95)),
            false => about(is_ranged, compact(frequency)),
        };
        for (node, pair) in painted.into_iter().zip(pairs) {
            (node.shade, node.text) = match pair {
                (_, None) => (Shade::Unknown, number::count(None)),
                (None, Some(b)) => (Shade::Unknown, format!("? → {}", text(b))),
                (Some((0.0, false)), Some((0.0, false))) => (Shade::Zero, "0".to_owned()),
                (Some(a), Some(b)) => (scale.shade(b.0 - a.0), [a, b].map(text).join(" → ")),
            };
        }
        paint.is_sampled = by_shares;
        paint.legend = Some(scale.legend(if by_shares {
            "Change in share of block runs, in points"
        } else {
            "Change in runs per entry"
        }));
        let [old_links, new_links] = [before, after].map(|counts| self.link_counts(counts));
        self.compare_links(
            &mut paint.links,
            &old_links,
            &new_links,
            [before, after].map(Counts::is_sampled),
        );
        let trips = (self.trips(before, &old_links)).zip(self.trips(after, &new_links));
        for (caption, (old, new)) in paint.loops.iter_mut().zip(trips) {
            if old != new {
                *caption = format!("loop × {} → {}", old.figure(), new.figure());
            }
        }
    }

    /// An edge is as wide as on its busier side, and a branch that moved shows both its shares.
    /// A switch has room only for the difference, in points.
    fn compare_links(
        &self,
        links: &mut [EdgePaint],
        before: &[Option<Bounded>],
        after: &[Option<Bounded>],
        are_sampled: [bool; 2],
    ) {
        let widths = widths(before);
        for node in 0..self.graph.node_count() {
            let outgoing = self.graph.outgoing(node);
            let wholes = [before, after].map(|counts| sum(&counts[outgoing.clone()]));
            let is_idle = |link: usize| {
                [before, after]
                    .iter()
                    .all(|it| it[link].is_some_and(Bounded::is_zero))
            };
            let is_crowded = outgoing.clone().filter(|&it| !is_idle(it)).count() > 2;
            for link in outgoing {
                let paint = &mut links[link];
                paint.is_cold &= before[link].is_some_and(Bounded::is_zero);
                paint.width = paint.width.max(widths[link]);
                if let ([Some(old), Some(new)], Some(a), Some(b)) =
                    (wholes, before[link], after[link])
                    && old.count > 0
                    && new.count > 0
                {
                    let shares = [
                        branch_share(a, old, are_sampled[0]),
                        branch_share(b, new, are_sampled[1]),
                    ];
                    let points =
                        (100.0 * (share(b.count, new.count) - share(a.count, old.count))).round();
                    if is_crowded && points != 0.0 {
                        let is_ranged =
                            !old.is_exact() || !new.is_exact() || shares.concat().contains('≈');
                        paint.label = about(is_ranged, format!("{points:+}").replace('-', "−"));
                    } else if !is_crowded
                        && percent(a.count, old.count) != percent(b.count, new.count)
                    {
                        paint.label = shares.join(" → ").replacen('%', "", 1);
                    }
                }
            }
        }
    }
}

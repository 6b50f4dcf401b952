//! The flame graph of a profile that has no contexts, from its call graph.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;

use super::call_graph::{Call, CallGraph, part};
use super::flame::{Frame, FrameQuery, Sieve, steps};
use crate::analysis::model::{Cost, FunctionId, Program};

impl CallGraph {
    pub fn frames(&self, program: &Program, query: FrameQuery) -> Vec<Frame> {
        let mut next = SecondaryMap::<_, Vec<(FunctionId, &Call)>>::new();
        let mut top_shares = SecondaryMap::with_default(1.0);
        for call in self.calls.iter().filter(|it| it.share > 0.0) {
            let [from, to] = if query.invert {
                [call.callee, call.caller]
            } else {
                [call.caller, call.callee]
            };
            next[from].push((to, call));
            top_shares[call.callee] -= if query.invert { 0.0 } else { call.share };
        }
        let mut leads_to_sought = SecondaryMap::new();
        let mut pending = Vec::from_iter(query.sought.iter().copied());
        let mut before = SecondaryMap::<_, Vec<FunctionId>>::new();
        next.iter()
            .for_each(|(from, all)| all.iter().for_each(|it| before[it.0].push(from)));
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut leads_to_sought[id], true) {
                pending.extend(&before[id]);
            }
        }
        let zoom = query
            .zoom
            .map_or_else(Vec::new, |it| steps(it, query.invert));
        let (mut sieve, mut frames) = (Sieve::new(zoom.len()), Vec::new());
        // Each part is a function, the share of its calls that the frame stands for, its cost and its entries.
        let mut split = |mut parts: Vec<(FunctionId, f64, Cost, u64)>,
                         above: Option<(usize, &Frame)>| {
            let depth = above.map_or(0, |it| it.1.depth + 1);
            let zoomed = zoom
                .get(depth)
                .filter(|step| parts.iter().any(|it| it.0 == step.1));
            parts.retain(|it| it.2.instructions > 0 && zoomed.is_none_or(|step| step.1 == it.0));
            parts.sort_by_key(|it| Reverse(it.2.instructions));
            let (mut left, span, whole) = match above.filter(|_| zoomed.is_none()) {
                Some((_, frame)) => (frame.left, frame.width, frame.cost.instructions as f64),
                None => (
                    0.0,
                    1.0,
                    parts.iter().map(|it| it.2.instructions as f64).sum(),
                ),
            };
            let frames = parts.into_iter().map(|(function, share, cost, entries)| {
                let width = span * cost.instructions as f64 / whole;
                left += width;
                (
                    Frame {
                        parent: above.map(|it| it.0),
                        depth,
                        left: left - width,
                        width,
                        function,
                        site: 0,
                        cost,
                        entries,
                    },
                    share,
                )
            });
            Vec::from_iter(
                frames.filter(|it| sieve.keeps(&it.0, || leads_to_sought[it.0.function])),
            )
        };
        let scaled = |count: u64, share: f64| (count as f64 * share).round() as u64;
        let top = |id| {
            (
                id,
                top_shares[id],
                part(
                    if query.invert {
                        self.own[id]
                    } else {
                        self.totals[id]
                    },
                    top_shares[id],
                ),
                scaled(self.entries[id], top_shares[id]),
            )
        };
        let mut stack = split(program.functions.keys().map(top).collect(), None);
        while let Some((frame, share)) = stack.pop() {
            let parts = next[frame.function]
                .iter()
                .map(|&(id, call)| match query.invert {
                    true => (
                        id,
                        share,
                        part(frame.cost, call.share),
                        scaled(frame.entries, call.share),
                    ),
                    false => (
                        id,
                        share * call.share,
                        part(self.totals[id], share * call.share),
                        scaled(call.count.count, share),
                    ),
                });
            stack.extend(split(parts.collect(), Some((frames.len(), &frame))));
            frames.push(frame);
        }
        frames
    }
}

//! The frames of a flame graph that are wide enough to see.

use std::collections::{BTreeMap, BTreeSet};

use super::node_weights::{NodeWeight, NodeWeights};
use crate::analysis::model::{CallTree, Cost, FunctionId, Origin, Pattern, Program};
use crate::profile::Weighting;

/// As a share of the width. About a pixel.
const NARROWEST: f64 = 1.0 / 1500.0;
const DEEPEST: usize = 512;
const MOST_THIN_FRAMES: usize = 3000;

/// Keeps the frames that are wide enough to see, and some thinner ones that a search has found.
pub(super) struct Sieve {
    deepest: usize,
    thin_frames: usize,
}

impl Sieve {
    pub fn new(zoom_depth: usize) -> Self {
        Self {
            deepest: zoom_depth + DEEPEST,
            thin_frames: 0,
        }
    }

    pub fn keeps(&mut self, frame: &Frame, leads_to_sought: impl FnOnce() -> bool) -> bool {
        let is_found =
            frame.width < NARROWEST && self.thin_frames < MOST_THIN_FRAMES && leads_to_sought();
        self.thin_frames += usize::from(is_found);
        frame.depth < self.deepest && (frame.width >= NARROWEST || is_found)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct FrameQuery<'a> {
    pub fold_recursion: bool,
    /// Starts from each function's own cost, and goes on to its callers.
    pub invert: bool,
    /// The frame that fills the width.
    pub zoom: Option<&'a Pattern>,
    pub weighting: Weighting,
    /// Their frames are kept, however thin.
    pub sought: &'a BTreeSet<FunctionId>,
}

#[derive(Debug, Clone)]
pub struct Frame {
    /// The position of the frame above it, which comes earlier.
    pub parent: Option<usize>,
    pub depth: usize,
    /// As shares of the width.
    pub left: f64,
    pub width: f64,
    pub function: FunctionId,
    /// The call site between it and the frame above.
    pub site: u32,
    /// With its callees'; or inverted, the part of the top frame's own cost that came this way.
    pub cost: Cost,
    pub entries: u64,
}

/// A node's weight, as it is followed to the frame now at `node`.
#[derive(Clone, Copy)]
struct Strand {
    node: usize,
    weight: NodeWeight,
}

struct Pending {
    frame: Frame,
    strands: Vec<Strand>,
}

pub fn frames(program: &Program, query: FrameQuery) -> Vec<Frame> {
    let tree = program.tree(query.fold_recursion);
    let weights = NodeWeights::new(program, tree, query.weighting, !query.invert);
    let strand = |node: usize| Strand {
        node,
        weight: weights.of(node),
    };
    let tops = (0..tree.node_count()).filter(|&node| query.invert || tree.parent(node).is_none());
    let tops = tops.map(|node| (0, strand(node)));
    let next = |from: Strand| {
        let caller = tree.parent(from.node).filter(|_| query.invert);
        let up = caller.map(|node| (tree.site(from.node), Strand { node, ..from }));
        let down = (!query.invert).then(|| tree.children(from.node));
        let down = down.into_iter().flatten();
        down.map(|node| (tree.site(node), strand(node))).chain(up)
    };
    let zoom = query.zoom.map_or_else(Vec::new, |p| steps(p, query.invert));
    let mut frames = Vec::new();
    let (leads, mut sieve) = (leads_to_sought(tree, query), Sieve::new(zoom.len()));
    let mut keeps = |it: &Pending| {
        sieve.keeps(&it.frame, || {
            it.strands
                .iter()
                .any(|it| leads.get(it.node) == Some(&true))
        })
    };
    let mut stack = split(tree, tops, None, zoom.first());
    stack.retain(&mut keeps);
    while let Some(Pending { frame, strands }) = stack.pop() {
        let whole = total(&strands).weight;
        let onward = strands.into_iter().flat_map(next);
        let above = Some((frames.len(), &frame, whole));
        stack.extend(
            split(tree, onward, above, zoom.get(frame.depth + 1))
                .into_iter()
                .filter(&mut keeps),
        );
        frames.push(frame);
    }
    frames
}

/// By node, whether it or a frame below it is sought. Empty if nothing is.
fn leads_to_sought(tree: CallTree, query: FrameQuery) -> Vec<bool> {
    let nodes = 0..if query.sought.is_empty() {
        0
    } else {
        tree.node_count()
    };
    let mut leads = Vec::from_iter(
        nodes
            .clone()
            .map(|it| query.sought.contains(&tree.function(it))),
    );
    let calls = nodes.filter_map(|node| Some((tree.parent(node)?, node)));
    match query.invert {
        true => calls.for_each(|(caller, callee)| leads[callee] |= leads[caller]),
        false => calls
            .rev()
            .for_each(|(caller, callee)| leads[caller] |= leads[callee]),
    }
    leads
}

/// The (site, function) of each frame from the top down to the pattern's.
pub(super) fn steps(pattern: &Pattern, invert: bool) -> Vec<(u32, FunctionId)> {
    let sites = pattern.calls.iter().map(|&(site, _)| site);
    let functions = pattern.functions();
    match (invert, pattern.origin) {
        (false, Origin::Root) => [0].into_iter().chain(sites).zip(functions).collect(),
        (true, Origin::Anywhere) => (sites.chain([0]).rev()).zip(functions.rev()).collect(),
        _ => Vec::new(),
    }
}

fn total(strands: &[Strand]) -> NodeWeight {
    strands.iter().map(|strand| strand.weight).sum()
}

/// Sorts strands into the frames below `above`, the widest at the left. If one of them is
/// `zoomed`, it alone is kept and fills the width.
#[inline(never)]
fn split(
    tree: CallTree,
    strands: impl Iterator<Item = (u32, Strand)>,
    above: Option<(usize, &Frame, f64)>,
    zoomed: Option<&(u32, FunctionId)>,
) -> Vec<Pending> {
    let mut by_call: BTreeMap<(u32, FunctionId), Vec<Strand>> = BTreeMap::new();
    for (site, strand) in strands {
        let call = (site, tree.function(strand.node));
        by_call.entry(call).or_default().push(strand);
    }
    let zoomed = zoomed.filter(|call| by_call.contains_key(call));
    let mut parts: Vec<_> = (by_call.into_iter())
        .filter(|(call, _)| zoomed.is_none_or(|zoomed| zoomed == call))
        .map(|(call, strands)| (call, total(&strands), strands))
        .collect();
    parts.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
    let (mut left, span, whole) = match above.filter(|_| zoomed.is_none()) {
        Some((_, frame, whole)) => (frame.left, frame.width, whole),
        None => (0.0, 1.0, parts.iter().map(|part| part.1.weight).sum()),
    };
    let pending = |((site, function), weight, strands): (_, NodeWeight, _)| {
        let width = span * weight.weight / whole;
        left += width;
        let frame = Frame {
            parent: above.map(|(position, ..)| position),
            depth: above.map_or(0, |(_, frame, _)| frame.depth + 1),
            left: left - width,
            width,
            function,
            site,
            cost: weight.cost,
            entries: weight.entries,
        };
        Pending { frame, strands }
    };
    parts.into_iter().map(pending).collect()
}

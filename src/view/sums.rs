//! The counters that add up to a block's count, and to each of its edges'.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::scene::Scene;
use crate::analysis::overlay::{CounterOverlay, Role, Term};
use crate::analysis::{Bounded, EdgeId};
use crate::draw::number::grouped;
use crate::draw::ranged;
use crate::ir::BlockId;
use crate::profile::Weighting;
use crate::workspace::Outline;

const MOST_EDGES: usize = 40;
const MOST_TERMS: usize = 24;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum {
    /// `block`, or what leads along the edge.
    pub name: String,
    /// The block that the edge leads to.
    pub target: Option<BlockId>,
    /// What the placement made of it.
    pub role: String,
    /// `#0 − #2`, and if there are counts, `60 − 20 = 40`.
    pub terms: String,
    pub values: String,
}

/// The block's, and then its edges'. A selected edge comes first among those.
pub(super) fn sums(outline: &dyn Outline, scene: &Scene, block: BlockId) -> Vec<Sum> {
    let Some(overlay) = &scene.overlay else {
        return Vec::new();
    };
    let (graph, sums) = (outline.graph(), overlay.sums());
    let counts = (scene.shown.counts.as_ref()).filter(|_| !scene.counters.is_empty());
    let sum = |name, target, role, terms: Option<Vec<Term>>, count: Option<Option<Bounded>>| {
        let counter = |index: usize| scene.counters.get(index).copied().unwrap_or(0);
        let value = |index| grouped(counter(index));
        let values = terms.as_deref().zip(count).map(|(terms, count)| {
            let term = |&(index, times): &Term| i128::from(times) * i128::from(counter(index));
            let sum: i128 = terms.iter().map(term).fold(0, i128::saturating_add);
            // An estimate is rounded, and LLVM's weighting wraps.
            let is_the_sum = scene.shown.weighting != Weighting::Observed
                && count.is_none_or(Bounded::is_exact)
                || count.is_none_or(|it| {
                    it.is_exact() && i128::from(it.count) == sum.clamp(0, u64::MAX.into())
                });
            match (terms, ranged::count(count)) {
                (_, count) if !is_the_sum => format!(
                    "{}, corrected to {count} for calls that did not return once",
                    spell(terms, value)
                ),
                ([(_, 1)] | [], count) => count,
                (_, count) => format!("{} = {count}", spell(terms, value)),
            }
        });
        let terms = terms.map(|terms| spell(&terms, |index| format!("#{index}")));
        Sum {
            name,
            target,
            role,
            terms: terms.unwrap_or_else(|| "not determined by the counters".to_owned()),
            values: values.unwrap_or_default(),
        }
    };
    let terms = sums.node(overlay.nodes[block]);
    let count = counts.map(|it| it.block(block));
    let own = sum("block".to_owned(), None, String::new(), terms, count);
    let mut edges = outline.arms(block);
    if edges.len() > MOST_EDGES {
        edges.sort_by_key(|&(edge, _)| scene.view.edge != Some([block, graph.target(edge)]));
    }
    let edges = edges.into_iter().take(MOST_EDGES).map(|(edge, name)| {
        let terms = sums.overlay_edges(&overlay.edges[edge]);
        let (target, count) = (Some(graph.target(edge)), counts.map(|it| it.edge(edge)));
        sum(name, target, role(overlay, edge), terms, count)
    });
    [own].into_iter().chain(edges).collect()
}

/// A switch may reach one block by several arms, each with a role of its own.
fn role(overlay: &CounterOverlay, edge: EdgeId) -> String {
    let name = |&overlay_edge: &usize| match overlay.overlay_edges[overlay_edge].2 {
        Role::Tree => "tree",
        Role::Counted(_) => "counted",
        Role::Split(_) => "split",
        Role::Unsplittable => "unsplittable",
    };
    let names = overlay.edges[edge].iter().map(name);
    names.sorted().dedup().join(", ")
}

fn spell(terms: &[Term], name: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for &(index, times) in terms.iter().take(MOST_TERMS) {
        text += match (text.is_empty(), times < 0) {
            (true, false) => "",
            (true, true) => "−",
            (false, false) => " + ",
            (false, true) => " − ",
        };
        text.extend((times.abs() > 1).then(|| format!("{} × ", times.abs())));
        text += &name(index);
    }
    match terms.len() {
        0 => "0".to_owned(),
        1..=MOST_TERMS => text,
        all => format!("{text} and {} more", all - MOST_TERMS),
    }
}

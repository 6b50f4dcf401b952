//! A count as a sum of counters.
//!
//! Cut a tree edge, and the tree falls in two. What crosses one way must come back the other, and
//! all else that crosses has a counter.

use std::collections::BTreeMap;

use super::CounterOverlay;

/// A counter's index, and how many times it is added. Never 0 times.
pub type Term = (usize, i64);

/// Answers for one overlay.
pub struct Sums {
    /// Each overlay edge's ends and counter. Then for each node an overlay edge through it, from its top, numbered
    /// as twice the node, to its bottom.
    overlay_edges: Vec<([usize; 2], Option<usize>)>,
    first_node: usize,
    uncounted: Vec<Vec<usize>>,
}

impl CounterOverlay {
    pub fn sums(&self) -> Sums {
        let between = self.overlay_edges.iter().map(|overlay_edge| {
            let [from, to] = self.ends(overlay_edge);
            ([2 * from + 1, 2 * to], overlay_edge.2.counter())
        });
        let through = (0..=self.overlay_edges.len()).map(|node| ([2 * node, 2 * node + 1], None));
        let overlay_edges: Vec<_> = between.chain(through).collect();
        let mut uncounted = vec![Vec::new(); 2 * self.overlay_edges.len() + 2];
        for (at, &(ends, counter)) in overlay_edges.iter().enumerate() {
            for end in ends.into_iter().filter(|_| counter.is_none()) {
                uncounted[end].push(at);
            }
        }
        Sums {
            overlay_edges,
            first_node: self.overlay_edges.len(),
            uncounted,
        }
    }
}

impl Sums {
    /// `None` if the counters do not determine it.
    pub fn node(&self, node: usize) -> Option<Vec<Term>> {
        self.overlay_edges(&[self.first_node + node])
    }

    pub fn overlay_edges(&self, overlay_edges: &[usize]) -> Option<Vec<Term>> {
        let mut terms: BTreeMap<usize, i64> = BTreeMap::new();
        for &overlay_edge in overlay_edges {
            let parts = match self.overlay_edges[overlay_edge] {
                (_, Some(counter)) => vec![(counter, 1)],
                _ => self.across(overlay_edge)?.collect(),
            };
            for (counter, times) in parts {
                *terms.entry(counter).or_default() += times;
            }
        }
        let mut terms: Vec<Term> = terms.into_iter().filter(|term| term.1 != 0).collect();
        terms.sort_by_key(|term| term.1 < 0);
        Some(terms)
    }

    fn across(&self, cut: usize) -> Option<impl Iterator<Item = Term>> {
        let [from, to] = self.overlay_edges[cut].0;
        let mut is_beyond = vec![false; self.uncounted.len()];
        let mut pending = vec![to];
        while let Some(point) = pending.pop() {
            if !std::mem::replace(&mut is_beyond[point], true) {
                let onward = self.uncounted[point].iter().filter(|&&it| it != cut);
                pending.extend(onward.flat_map(|&it| self.overlay_edges[it].0));
            }
        }
        let is_cut = !is_beyond[from];
        let term = move |&([from, to], counter): &([usize; 2], Option<usize>)| {
            let times = i64::from(is_beyond[from]) - i64::from(is_beyond[to]);
            Some((counter?, times))
        };
        is_cut.then(|| self.overlay_edges.iter().filter_map(term))
    }
}

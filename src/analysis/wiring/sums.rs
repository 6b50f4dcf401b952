//! A count as a sum of counters.
//!
//! Cut a tree edge, and the tree falls in two. What crosses one way must come back the other, and
//! all else that crosses has a counter.

use std::collections::BTreeMap;

use super::Wiring;

/// A counter's index, and how many times it is added. Never 0 times.
pub type Term = (usize, i64);

/// Answers for one wiring.
pub struct Sums {
    /// Each lead's ends and counter. Then for each node a lead through it, from its top, numbered
    /// as twice the node, to its bottom.
    leads: Vec<([usize; 2], Option<usize>)>,
    first_node: usize,
    uncounted: Vec<Vec<usize>>,
}

impl Wiring {
    pub fn sums(&self) -> Sums {
        let between = self.leads.iter().map(|lead| {
            let [from, to] = self.ends(lead);
            ([2 * from + 1, 2 * to], lead.2.counter())
        });
        let through = (0..=self.leads.len()).map(|node| ([2 * node, 2 * node + 1], None));
        let leads: Vec<_> = between.chain(through).collect();
        let mut uncounted = vec![Vec::new(); 2 * self.leads.len() + 2];
        for (at, (ends, _)) in leads
            .iter()
            .enumerate()
            .filter(|(_, lead)| lead.1.is_none())
        {
            ends.iter().for_each(|&end| uncounted[end].push(at));
        }
        Sums {
            leads,
            first_node: self.leads.len(),
            uncounted,
        }
    }
}

impl Sums {
    /// `None` if the counters do not determine it.
    pub fn node(&self, node: usize) -> Option<Vec<Term>> {
        self.leads(&[self.first_node + node])
    }

    pub fn leads(&self, leads: &[usize]) -> Option<Vec<Term>> {
        let mut terms: BTreeMap<usize, i64> = BTreeMap::new();
        for &lead in leads {
            match self.leads[lead] {
                (_, Some(counter)) => *terms.entry(counter).or_default() += 1,
                _ => {
                    for (counter, times) in self.across(lead)? {
                        *terms.entry(counter).or_default() += times;
                    }
                }
            }
        }
        let mut terms: Vec<Term> = terms.into_iter().filter(|term| term.1 != 0).collect();
        terms.sort_by_key(|term| term.1 < 0);
        Some(terms)
    }

    fn across(&self, cut: usize) -> Option<impl Iterator<Item = Term>> {
        let [from, to] = self.leads[cut].0;
        let mut is_beyond = vec![false; self.uncounted.len()];
        let mut pending = vec![to];
        while let Some(point) = pending.pop() {
            if !std::mem::replace(&mut is_beyond[point], true) {
                let leads = self.uncounted[point].iter().filter(|&&lead| lead != cut);
                pending.extend(leads.flat_map(|&lead| self.leads[lead].0));
            }
        }
        let is_cut = !is_beyond[from];
        let terms = self.leads.iter().filter_map(move |&([from, to], counter)| {
            Some((
                counter?,
                i64::from(is_beyond[from]) - i64::from(is_beyond[to]),
            ))
        });
        is_cut.then_some(terms)
    }
}

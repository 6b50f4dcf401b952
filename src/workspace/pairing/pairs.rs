//! A one-to-one pairing of two lists, made in rounds from the surest evidence to the weakest.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

/// What to do with several items of each list that have one key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    Leave,
    /// If both lists have equally many.
    InOrder,
}

/// Side 0 is the earlier list, and side 1 the later.
pub(super) struct Pairs {
    partners: [Vec<Option<usize>>; 2],
}

/// What lies between two pairs that are in the same order in both lists.
pub(super) struct Gap {
    pub items: [Range<usize>; 2],
    pub above: Option<[usize; 2]>,
    pub below: Option<[usize; 2]>,
}

impl Pairs {
    pub fn new(lengths: [usize; 2]) -> Self {
        Self {
            partners: lengths.map(|length| vec![None; length]),
        }
    }

    pub fn partner(&self, side: usize, item: usize) -> Option<usize> {
        self.partners[side][item]
    }

    /// In the order of the earlier list.
    pub fn iter(&self) -> impl Iterator<Item = [usize; 2]> {
        let partners = self.partners[0].iter().enumerate();
        partners.filter_map(|(old, &new)| Some([old, new?]))
    }

    /// Does nothing, and says so, if either has a partner.
    pub fn join(&mut self, [old, new]: [usize; 2]) -> bool {
        let are_free = self.partners[0][old].is_none() && self.partners[1][new].is_none();
        if are_free {
            (self.partners[0][old], self.partners[1][new]) = (Some(new), Some(old));
        }
        are_free
    }

    /// Pairs the free items that have equal keys. `key` takes a side and an item.
    pub fn join_by<K: Hash + Eq>(&mut self, ties: Ties, key: impl Fn(usize, usize) -> Option<K>) {
        let all = self.partners.each_ref().map(|list| 0..list.len());
        self.join_among(&all, ties, key);
    }

    pub fn join_among<K: Hash + Eq>(
        &mut self,
        items: &[Range<usize>; 2],
        ties: Ties,
        key: impl Fn(usize, usize) -> Option<K>,
    ) {
        let free = |side: usize| {
            let partners = &self.partners[side];
            items[side].clone().filter(|&item| partners[item].is_none())
        };
        if free(0).next().is_none() || free(1).next().is_none() {
            return;
        }
        let mut by_key: HashMap<K, [Vec<usize>; 2]> = HashMap::new();
        for side in 0..2 {
            for item in free(side) {
                if let Some(key) = key(side, item) {
                    by_key.entry(key).or_default()[side].push(item);
                }
            }
        }
        for [old, new] in by_key.into_values() {
            if old.len() == new.len() && (old.len() == 1 || ties == Ties::InOrder) {
                for pair in old.into_iter().zip(new) {
                    self.join(pair.into());
                }
            }
        }
    }

    /// The gaps between the most pairs that are in one order in both lists, as in a patience diff.
    pub fn gaps(&self) -> Vec<Gap> {
        let pairs = Vec::from_iter(self.iter());
        // For each length, the pair that ends a rising run of that length lowest.
        let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::new());
        for (at, pair) in pairs.iter().enumerate() {
            let length = ends.partition_point(|&end| pairs[end][1] < pair[1]);
            previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
            match ends.get_mut(length) {
                Some(end) => *end = at,
                None => ends.push(at),
            }
        }
        let run = std::iter::successors(ends.last().copied(), |&at| previous[at]);
        let mut below = None;
        let gap = |above: Option<[usize; 2]>| {
            let below = std::mem::replace(&mut below, above);
            let items = [0, 1].map(|side| {
                let end = below.map_or(self.partners[side].len(), |it| it[side]);
                above.map_or(0, |it| it[side] + 1)..end
            });
            Gap {
                items,
                above,
                below,
            }
        };
        let gaps = run.map(|at| Some(pairs[at])).chain([None]).map(gap);
        gaps.filter(|gap| gap.items.iter().all(|it| !it.is_empty()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(lists: [&str; 2], ties: Ties) -> Pairs {
        let mut pairs = Pairs::new(lists.map(str::len));
        pairs.join_by(ties, |side, item| Some(lists[side].as_bytes()[item]));
        pairs
    }

    #[test]
    fn ties_pair_only_in_equal_numbers() {
        let pairs = |ties| Vec::from_iter(paired(["abbcc", "bbac"], ties).iter());
        assert_eq!(pairs(Ties::Leave), [[0, 2]]);
        assert_eq!(pairs(Ties::InOrder), [[0, 2], [1, 0], [2, 1]]);
    }

    #[test]
    fn an_item_that_moved_bounds_no_gap() {
        let gaps = paired(["ma1bc2", "a34bc5m"], Ties::Leave).gaps();
        let items = Vec::from_iter(gaps.into_iter().map(|gap| gap.items));
        assert_eq!(items, [[5..6, 5..7], [2..3, 1..3]]);
    }
}

//! Stacks the sideways runs in one channel so that no two lie on top of each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use itertools::Itertools;

use super::place::GRID;

const RUN_GAP: i64 = 8;
/// Off the grid, so that a detour's vertical part is on no other line.
pub const DETOUR: i64 = GRID + GRID / 2;

/// Lines that come down into a channel at several x and leave it together at one.
pub struct Net {
    /// Ascending, and not empty.
    pub entries: Vec<i64>,
    pub exit: i64,
}

/// Tracks are numbered from the top. Where the two differ, the net steps from one to the other at
/// `DETOUR` to the right of its exit.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tracks {
    pub entry: usize,
    pub exit: usize,
}

impl Net {
    fn span(&self, exit: i64) -> (i64, i64) {
        let (first, last) = (self.entries[0], self.entries[self.entries.len() - 1]);
        (first.min(exit), last.max(exit))
    }

    /// Of two nets that go the same way, the one that exits further on must be above to not cross.
    fn precedence(&self) -> (bool, i64) {
        let (left, right) = self.span(self.exit);
        let goes_right = self.exit - left > right - self.exit;
        (goes_right, if goes_right { -self.exit } else { self.exit })
    }
}

/// Takes nets in the order of their exits.
pub fn assign(nets: &[Net]) -> Vec<Tracks> {
    let mut tracks = vec![Tracks::default(); nets.len()];
    if nets.len() < 2 {
        return tracks;
    }
    // A net that enters where another exits must turn off before the other arrives.
    let mut must_be_above = vec![Vec::new(); nets.len()];
    let mut awaited = vec![0; nets.len()];
    for (index, net) in nets.iter().enumerate() {
        for &entry in &net.entries {
            let first = nets.partition_point(|other| other.exit < entry - GRID);
            let near = (first..nets.len()).take_while(|&other| nets[other].exit <= entry + GRID);
            for other in near.filter(|&other| other != index) {
                must_be_above[index].push(other);
                awaited[other] += 1;
            }
        }
    }

    let queued = |index: usize| Reverse((nets[index].precedence(), index));
    let mut ready = BinaryHeap::from_iter(awaited.iter().positions(|&it| it == 0).map(queued));
    let mut has_entered = vec![false; nets.len()];
    let mut candidates = 0..nets.len();
    let mut skyline = Skyline::default();
    loop {
        let index = if let Some(Reverse((_, index))) = ready.pop() {
            let net = &nets[index];
            if has_entered[index] {
                tracks[index].exit = skyline.stack((net.exit, net.exit + DETOUR));
                continue;
            }
            let entry = skyline.stack(net.span(net.exit));
            tracks[index] = Tracks { entry, exit: entry };
            index
        } else if let Some(index) = candidates.find(|&index| !has_entered[index]) {
            // The rest wait for each other, so this one enters now and exits on a later track.
            tracks[index].entry = skyline.stack(nets[index].span(nets[index].exit + DETOUR));
            index
        } else {
            return tracks;
        };
        has_entered[index] = true;
        for &other in &must_be_above[index] {
            awaited[other] -= 1;
            if awaited[other] == 0 {
                ready.push(queued(other));
            }
        }
    }
}

/// The first free track from each x on.
#[derive(Default)]
struct Skyline(BTreeMap<i64, usize>);

impl Skyline {
    /// Takes the first track below every run that `span` overlaps.
    fn stack(&mut self, (left, right): (i64, i64)) -> usize {
        let right = right + RUN_GAP;
        let beyond = self.free_at(right);
        let mut track = self.free_at(left);
        while let Some((&x, &free)) = self.0.range(left..right).next() {
            track = track.max(free);
            self.0.remove(&x);
        }
        self.0.extend([(left, track + 1), (right, beyond)]);
        track
    }

    fn free_at(&self, x: i64) -> usize {
        self.0.range(..=x).next_back().map_or(0, |(_, &free)| free)
    }
}

//! A function's blocks, made of nested branches, switches, loops and early exits.

use fastrand::Rng;

/// Keeps nested loops from overflowing a count.
const MOST_RUNS: u64 = 1 << 24;

/// How often a block runs, in terms of an earlier one.
#[derive(Clone, Copy)]
enum Runs {
    OnEntry,
    Like(usize),
    /// It heads a loop that follows this block.
    Repeating(usize),
    /// It takes about this share of what the branch's earlier arms have left.
    Arm(usize, f64),
    LastArm(usize),
}

pub struct Block {
    pub successors: Vec<usize>,
    /// It can run.
    pub is_warm: bool,
    runs: Runs,
}

impl Block {
    /// The other blocks' counts follow from these.
    pub fn has_counter(&self) -> bool {
        matches!(
            self.runs,
            Runs::OnEntry | Runs::Repeating(_) | Runs::Arm(..)
        )
    }
}

pub struct Body {
    pub blocks: Vec<Block>,
}

impl Body {
    /// Has a few blocks more than `size`, at most.
    pub fn new(size: usize, random: &mut Rng) -> Self {
        let mut body = Self { blocks: Vec::new() };
        let entry = body.add(&[], Runs::OnEntry);
        let last = body.extend(entry, size, random);
        let is_end = |&block: &usize| body.blocks[block].successors.is_empty();
        let ends: Vec<usize> = (0..body.blocks.len()).filter(is_end).collect();
        if ends != [last] {
            body.add(&ends, Runs::Like(entry));
        }
        body
    }

    /// Each block's count in one context.
    pub fn run(&self, entries: u64, random: &mut Rng) -> Vec<u64> {
        let mut counts: Vec<u64> = Vec::with_capacity(self.blocks.len());
        let mut left: Vec<u64> = Vec::with_capacity(self.blocks.len());
        for block in &self.blocks {
            let count = match block.runs {
                Runs::OnEntry => entries,
                Runs::Like(other) => counts[other],
                Runs::Repeating(before) if counts[before] > MOST_RUNS => counts[before],
                Runs::Repeating(before) => counts[before] * random.u64(1..6),
                Runs::Arm(branch, share) => {
                    let count = (left[branch] as f64 * share * (0.5 + random.f64())) as u64;
                    left[branch] -= count;
                    count
                }
                Runs::LastArm(branch) => left[branch],
            };
            counts.push(count);
            left.push(count);
        }
        counts
    }

    fn add(&mut self, predecessors: &[usize], runs: Runs) -> usize {
        let block = self.blocks.len();
        for &predecessor in predecessors {
            self.blocks[predecessor].successors.push(block);
        }
        let is_warm = match runs {
            Runs::OnEntry => true,
            Runs::Arm(from, share) => share > 0.0 && self.blocks[from].is_warm,
            Runs::Like(from) | Runs::Repeating(from) | Runs::LastArm(from) => {
                self.blocks[from].is_warm
            }
        };
        self.blocks.push(Block {
            successors: Vec::new(),
            is_warm,
            runs,
        });
        block
    }

    /// Adds statements after `last` until there are `end` blocks, and gives the new last one.
    fn extend(&mut self, mut last: usize, end: usize, random: &mut Rng) -> usize {
        while self.blocks.len() < end {
            let room = (end - self.blocks.len()).div_ceil(2);
            last = match random.u8(..20) {
                0..4 => self.repeat(last, random.usize(..room), random),
                4..8 => {
                    self.add(&[last], Runs::Arm(last, 0.0));
                    self.add(&[last], Runs::LastArm(last))
                }
                8 if room > 4 => self.branch(last, random.usize(3..room.min(20)), room, random),
                _ => self.branch(last, 2, room, random),
            };
        }
        last
    }

    fn repeat(&mut self, before: usize, size: usize, random: &mut Rng) -> usize {
        let header = self.add(&[before], Runs::Repeating(before));
        let latch = self.extend(header, header + size, random);
        self.blocks[latch].successors.push(header);
        self.add(&[latch], Runs::Like(before))
    }

    fn branch(&mut self, from: usize, arms: usize, room: usize, random: &mut Rng) -> usize {
        let mut ends = Vec::new();
        for arm in 1..=arms {
            let runs = match random.bool() {
                _ if arm == arms => Runs::LastArm(from),
                true => Runs::Arm(from, 0.0),
                false => Runs::Arm(from, random.f64() * 0.6),
            };
            let first = self.add(&[from], runs);
            ends.push(self.extend(first, first + random.usize(..=room / arms), random));
        }
        self.add(&ends, Runs::Like(from))
    }
}

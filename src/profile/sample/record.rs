//! One top-level entry of a file, as every format decodes it.

use super::location::Location;
use super::names::Name;

/// The attribute of an inlined copy whose samples are in the function's own entry as well.
pub(super) const DUPLICATED_INTO_BASE: u32 = 4;

/// A function in a record: a caller in its context, its own function, or one inlined into that.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Frame {
    /// A position in [`Record::frames`], before this one's.
    pub parent: Option<usize>,
    /// In the parent.
    pub site: Location,
    pub name: Name,
    /// False for a caller in a context.
    pub has_body: bool,
    pub total: u64,
    pub head: u64,
    pub checksum: u64,
    pub attributes: u32,
}

/// One is filled again and again, so that a pass over a file allocates next to nothing.
#[derive(Debug, Default)]
pub(super) struct Record {
    pub frames: Vec<Frame>,
    /// Each with its frame.
    pub lines: Vec<(usize, Location, u64)>,
    pub targets: Vec<(usize, Location, Name, u64)>,
    pub has_context: bool,
}

impl Record {
    pub fn clear(&mut self) {
        self.frames.clear();
        self.lines.clear();
        self.targets.clear();
        self.has_context = false;
    }

    pub fn push(&mut self, parent: Option<usize>, site: Location, name: Name) -> usize {
        self.frames.push(Frame {
            parent,
            site,
            name,
            ..Frame::default()
        });
        self.frames.len() - 1
    }

    pub fn set_body(&mut self, frame: usize, total: u64, head: u64) {
        let frame = &mut self.frames[frame];
        (frame.has_body, frame.total, frame.head) = (true, total, head);
    }

    pub fn locations_mut(&mut self) -> impl Iterator<Item = &mut Location> {
        let sites = self.frames.iter_mut().map(|it| &mut it.site);
        let lines = self.lines.iter_mut().map(|it| &mut it.1);
        sites
            .chain(lines)
            .chain(self.targets.iter_mut().map(|it| &mut it.1))
    }

    /// By frame, whether another record has its samples too.
    pub fn duplicates(&self) -> Vec<bool> {
        let mut duplicates = Vec::with_capacity(self.frames.len());
        for frame in &self.frames {
            let is_marked = frame.attributes & DUPLICATED_INTO_BASE != 0 && !self.has_context;
            duplicates.push(frame.parent.is_some_and(|it| is_marked || duplicates[it]));
        }
        duplicates
    }

    /// By frame, LLVM's `getHeadSamplesEstimate`.
    pub fn head_estimates(&self) -> Vec<u64> {
        let mut starts = vec![Start::default(); self.frames.len()];
        for &(frame, location, samples) in &self.lines {
            starts[frame].add_line(location, samples);
        }
        let mut estimates = vec![0; self.frames.len()];
        for (at, frame) in self.frames.iter().enumerate().rev() {
            estimates[at] = match frame.head {
                head @ 1.. if self.has_context => head,
                _ => starts[at].estimate(frame.total),
            };
            if let Some(parent) = frame.parent.filter(|_| !self.has_context) {
                keep_first(&mut starts[parent].call, frame.site, estimates[at]);
            }
        }
        estimates
    }
}

/// The samples at a function's first line, and at its first inlined call.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Start {
    line: Option<(Location, u64)>,
    call: Option<(Location, u64)>,
}

impl Start {
    pub fn add_line(&mut self, location: Location, samples: u64) {
        keep_first(&mut self.line, location, samples);
    }

    pub fn estimate(self, total: u64) -> u64 {
        // Of equals, the call comes first.
        let first = self.call.into_iter().chain(self.line).min_by_key(|it| it.0);
        first.map_or(0, |it| it.1).max((total > 0).into())
    }
}

fn keep_first(first: &mut Option<(Location, u64)>, location: Location, samples: u64) {
    match first {
        Some((known, sum)) if *known == location => *sum = sum.saturating_add(samples),
        Some((known, _)) if *known < location => {}
        _ => *first = Some((location, samples)),
    }
}

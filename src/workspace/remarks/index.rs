//! The remarks that the page shows, and the blocks that they sit on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use super::places::{ends_alike, symbol};
use super::{RankedRemark, Topic, plain, remarks_by_loop};
use crate::analysis::{Bounded, Counts, FunctionId};
use crate::ir::{BlockId, Callee, Kind, SourceLine};
use crate::lean::require_whole;
use crate::remarks::RemarkKind;
use crate::share::excerpt::BlockRemark;
use crate::workspace::{Code, Outline, Query, Snapshot, file_name, head};

/// In characters.
const LONGEST_MESSAGE: usize = 400;

/// A miss of some [`Topic`], or what a pass did do.
#[derive(Debug)]
pub(crate) struct IndexedRemark {
    /// `None` for a success.
    pub topic: Option<Topic>,
    pub advice: Option<&'static str>,
    pub count: Option<u64>,
    /// The count is a range, or only what LLVM believed.
    pub is_approximate: bool,
    pub function: String,
    pub home: Option<(FunctionId, BlockId)>,
    file: String,
    position: [u32; 2],
    /// The kind of work that it is about.
    work: Option<Topic>,
    pass: String,
    callee: Option<String>,
    message: String,
}

impl IndexedRemark {
    fn new(row: RankedRemark) -> Option<Self> {
        let work = Topic::of_pass(row.pass);
        // The others come by the thousand, for single loads and stores, or are only advice.
        let is_telling = work != Some(Topic::NotHoisted) && !matches!(row.pass, "gvn" | "TTI");
        (row.topic.is_some() || row.kind == RemarkKind::Passed && is_telling).then(|| Self {
            topic: row.topic,
            advice: row.advice,
            count: row.count,
            is_approximate: row.is_hotness || row.low.is_some(),
            function: symbol(row.function).to_owned(),
            home: row.home,
            file: row.file.unwrap_or_default().to_owned(),
            position: [row.line, row.column].map(Option::unwrap_or_default),
            work,
            pass: row.pass.to_owned(),
            callee: row.callee.map(|it| symbol(it).to_owned()),
            message: row.message.to_owned(),
        })
    }

    /// Those that are one finding, such as the reasons for which a loop is not vectorised, have the same.
    pub fn subject(&self) -> impl Hash + Eq {
        let function = (self.position[0] == 0).then_some(&self.function);
        (
            self.topic,
            &self.file,
            self.position,
            function,
            &self.callee,
        )
    }

    /// `file.c:12`, or nothing.
    pub fn place(&self) -> Option<String> {
        (self.position[0] > 0).then(|| format!("{}:{}", file_name(&self.file), self.position[0]))
    }

    pub fn message(&self) -> String {
        let message = plain(&self.message, self.callee.as_deref(), &self.function);
        let message = message
            .strip_prefix("loop not vectorized: ")
            .unwrap_or(&message);
        // The block tells where the call is, and its offsets mean nothing to a reader.
        head(
            message.split(" at callsite ").next().unwrap_or_default(),
            LONGEST_MESSAGE,
        )
    }

    fn outcome(&self) -> &str {
        match (self.topic, self.work) {
            (Some(miss), _) => miss.words(),
            (None, Some(work)) => work.words().trim_start_matches("not "),
            (None, None) => &self.pass,
        }
    }

    fn is_inlining(&self) -> bool {
        self.work == Some(Topic::NotInlined)
    }
}

#[derive(Debug)]
pub(crate) struct RemarkIndex {
    /// The hottest first.
    pub all: Vec<IndexedRemark>,
    by_line: HashMap<u32, Vec<usize>>,
    edited_files: BTreeSet<String>,
}

impl Snapshot {
    /// `None` if no file holds remarks.
    pub(crate) fn remark_index(&self) -> Option<&RemarkIndex> {
        let make = || {
            let rows = remarks_by_loop(self, &Query::new()).into_iter().flatten();
            let all = Vec::from_iter(rows.filter_map(IndexedRemark::new));
            let mut by_line = HashMap::<_, Vec<_>>::new();
            for (at, remark) in all.iter().enumerate() {
                by_line.entry(remark.position[0]).or_default().push(at);
            }
            RemarkIndex {
                all,
                by_line,
                edited_files: self.edited_files().clone(),
            }
        };
        (!self.remarks.is_empty()).then(|| self.optimiser.remarks.get_or_init(make))
    }
}

impl RemarkIndex {
    /// The line is of the optimised code, or else of the code that ran.
    fn on_line(
        &self,
        line: &SourceLine,
        is_optimised: bool,
    ) -> impl Iterator<Item = (usize, &IndexedRemark)> {
        let is_same = is_optimised || !self.edited_files.contains(file_name(&line.file.path));
        let all = self
            .by_line
            .get(&line.line)
            .filter(|_| is_same)
            .into_iter()
            .flatten()
            .map(|&at| (at, &self.all[at]));
        all.filter(|it| ends_alike(&line.file.path, &it.1.file))
    }

    /// Whether the call of `callee` that is written here was inlined. `None` if the remarks do not say, or differ.
    pub(super) fn was_inlined(&self, line: &SourceLine, callee: &str) -> Option<bool> {
        let is_its = |it: &&IndexedRemark| {
            it.is_inlining()
                && it.position[1] == line.column
                && it.callee.as_deref() == Some(callee)
        };
        let mut outcomes = self
            .on_line(line, false)
            .map(|it| it.1)
            .filter(is_its)
            .map(|it| it.topic.is_none());
        outcomes
            .next()
            .filter(|&first| outcomes.all(|it| it == first))
    }

    /// Those about the function's code, wherever it was written: the misses first, and each kind by heat. In code
    /// that `is_optimised`, a call that is still there was not inlined, whatever became of its other copies.
    pub fn on_blocks(
        &self,
        code: &Code,
        counts: Option<&Counts>,
        is_optimised: bool,
    ) -> Vec<BlockRemark> {
        require_whole();
        let heat = |block| {
            counts
                .and_then(|it| it.block(block))
                .map_or(0, Bounded::heat)
        };
        // A remark about a call sits on each copy of that. Any other sits on the one block that fits best.
        let mut seats = BTreeMap::new();
        for block in code.blocks() {
            for instruction in code.located(block) {
                for (depth, line) in code.module.lines_outward(instruction).enumerate() {
                    for (at, remark) in self.on_line(&line, is_optimised) {
                        let (is_exact, is_success) =
                            (remark.position[1] == line.column, remark.topic.is_none());
                        let is_its_call = depth == 0
                            && is_exact
                            && match instruction.kind {
                                Kind::Call(Callee::Direct(name)) => {
                                    remark.callee.as_deref()
                                        == Some(symbol(&code.module.symbol(name)))
                                }
                                Kind::Call(Callee::Indirect) => remark.callee.is_some(),
                                _ => false,
                            };
                        let (copy, rank) = match (is_its_call, &remark.callee) {
                            (true, _) if is_optimised && is_success && remark.is_inlining() => {
                                continue;
                            }
                            (true, _) => (Some(block), (true, 0)),
                            (false, Some(_)) if depth > 0 && is_exact && is_success => {
                                (None, (true, 0))
                            }
                            (false, None) if depth == 0 => (None, (is_exact, heat(block))),
                            _ => continue,
                        };
                        let best = seats
                            .entry((is_success, at, copy))
                            .or_insert((rank, Reverse(block)));
                        *best = (rank, Reverse(block)).max(*best);
                    }
                }
            }
        }
        let seated = |((_, at, copy), (_, Reverse(block))): ((_, usize, Option<_>), (_, _))| {
            let remark = &self.all[at];
            BlockRemark {
                block,
                place: remark.place().unwrap_or_default(),
                outcome: remark.outcome().to_owned(),
                is_miss: remark.topic.is_some(),
                callee: copy
                    .and(remark.callee.as_ref())
                    .map(|it| code.run.name_for(it)),
                message: remark.message(),
                advice: remark.advice.map(str::to_owned),
            }
        };
        seats.into_iter().map(seated).collect()
    }
}

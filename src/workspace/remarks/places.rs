//! How often places in the source ran, wherever they had been inlined when the counters were placed.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::analysis::{Bounded, FunctionId, Scope};
use crate::flow::Interval;
use crate::ir::{BlockId, Callee, Kind};
use crate::profile::Weighting;
use crate::workspace::{Code, Focus, Outline, Run};

/// A file as a remark names it, with a line and a column.
pub(super) type Place<'a> = (&'a str, [u32; 2]);

/// Without the suffix by which ThinLTO keeps a local function apart.
pub(super) fn symbol(name: &str) -> &str {
    name.split(".llvm.").next().unwrap_or(name)
}

/// One copy of a place's code.
#[derive(PartialEq, Eq, Hash)]
struct Instance<'a> {
    path: String,
    function: &'a str,
    /// Tells apart two local functions of one name.
    module: &'a str,
    inlined_at: Vec<[u32; 2]>,
    subject: Subject<'a>,
}

/// What a remark is about. All the code of a macro has one place, and its parts may run very differently often.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject<'a> {
    Call(Cow<'a, str>),
    Load,
    Any,
}

/// By line and column. A copy has the count of its busiest block, or `None` if that is unknown.
pub(super) struct PlaceCounts<'a>(HashMap<[u32; 2], HashMap<Instance<'a>, Busiest>>);

#[derive(Clone, Copy)]
struct Busiest {
    count: Option<Bounded>,
    home: (FunctionId, BlockId),
}

impl Busiest {
    fn join(&mut self, other: Self, subject: &Subject) {
        if other.count.map(Bounded::heat) > self.count.map(Bounded::heat) {
            self.home = other.home;
        }
        self.count = self.count.zip(other.count).map(|(a, b)| match subject {
            Subject::Call(_) => a + b,
            // Nothing tells which of the loads is meant.
            Subject::Load => Bounded::new(
                a.max(b).count,
                Some(Interval {
                    low: a.range.low.min(b.range.low),
                    ..a.max(b).range
                }),
            ),
            Subject::Any => a.max(b),
        });
    }
}

impl<'a> PlaceCounts<'a> {
    pub fn new<'b>(
        run: &'a Run,
        weighting: Weighting,
        wanted: impl Iterator<Item = Place<'b>>,
    ) -> Self {
        let mut places =
            HashMap::<_, HashMap<_, Busiest>>::from_iter(wanted.map(|it| (it.1, HashMap::new())));
        for (id, function) in &run.functions {
            let Some((counts, code)) = Focus::new(run, id, Scope::Whole, weighting)
                .counts
                .zip(Code::new(run, id).ok())
            else {
                continue;
            };
            for (block, instruction) in code
                .blocks()
                .flat_map(|block| code.located(block).map(move |it| (block, it)))
            {
                let copies = code
                    .module
                    .line_and_column(instruction)
                    .and_then(|it| places.get_mut(&it));
                let mut lines = code.module.lines_outward(instruction);
                if let Some((copies, line)) = copies.and_then(|it| Some((it, lines.next()?))) {
                    let inlined_at = Vec::from_iter(lines.map(|it| [it.line, it.column]));
                    let narrow = match instruction.kind {
                        Kind::Call(Callee::Direct(name)) => Some(Subject::Call(
                            symbol(&code.module.symbol(name)).to_owned().into(),
                        )),
                        _ => (code.module.opcode(instruction) == "load").then_some(Subject::Load),
                    };
                    for subject in narrow.into_iter().chain([Subject::Any]) {
                        let instance = Instance {
                            path: line.file.path.clone(),
                            function: symbol(&function.name),
                            module: function.module_name(),
                            inlined_at: inlined_at.clone(),
                            subject: subject.clone(),
                        };
                        let own = Busiest {
                            count: counts.block(block),
                            home: (id, block),
                        };
                        copies
                            .entry(instance)
                            .and_modify(|it| it.join(own, &subject))
                            .or_insert(own);
                    }
                }
            }
        }
        Self(places)
    }

    /// In these functions, or if they got the code only later, in all that had it. With the block of its busiest copy.
    pub fn count(
        &self,
        (file, position): Place,
        subject: Subject,
        functions: &HashSet<&str>,
    ) -> Option<(Option<Bounded>, (FunctionId, BlockId))> {
        let mut copies = Vec::from_iter(
            self.0
                .get(&position)?
                .iter()
                .filter(|it| ends_alike(&it.0.path, file)),
        );
        let is_known = copies.iter().any(|it| it.0.subject == subject);
        copies.retain(|it| {
            it.0.subject
                == if is_known {
                    subject.clone()
                } else {
                    Subject::Any
                }
        });
        if copies.iter().any(|it| functions.contains(it.0.function)) {
            copies.retain(|it| functions.contains(it.0.function));
        }
        let busiest = copies
            .iter()
            .map(|it| it.1)
            .max_by_key(|it| (it.count.map(Bounded::heat), Reverse(it.home)))?;
        Some((copies.iter().map(|it| it.1.count).sum(), busiest.home))
    }
}

/// The two builds may have been made in different folders.
pub(super) fn ends_alike(path: &str, file: &str) -> bool {
    let [ours, theirs] = [path, file].map(|it| it.rsplit(['/', '\\']).filter(|&it| it != "."));
    ours.zip(theirs)
        .take(2)
        .take_while(|it| it.0 != ".." && it.1 != "..")
        .all(|(a, b)| a == b)
}

//! Pairs the source places of two versions of a function.
//!
//! An edit moves lines and columns, and the source text is seldom at hand. So the places of each
//! source function are aligned as a diff aligns lines, by the code that came from them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::pairs::{Pairs, Ties};
use super::signature::{self, hash};
use crate::ir::{BlockId, Checksum, Instruction, Kind, SourceLine};
use crate::workspace::code::{Code, file_name};

/// A line and a column. Those of one source function sort as its text does.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Point {
    file: String,
    line: u32,
    column: u32,
}

/// What came from a point.
#[derive(Default)]
struct Product {
    checksum: Option<Checksum>,
    signatures: BTreeSet<u64>,
    /// A branch or a call says more about a point than a load does.
    is_telling: bool,
}

type Points = BTreeMap<Point, Product>;
/// Takes a side and an item.
type Key<'a> = &'a dyn Fn(usize, usize) -> Option<u64>;

/// Gives the points that both versions have a common number.
pub(super) struct Places {
    /// By side, then by source function.
    numbers: [HashMap<(String, Point), usize>; 2],
    /// Both versions have debug info.
    pub are_known: bool,
}

impl Places {
    pub fn new(codes: [&Code; 2]) -> Self {
        let [old, mut new] = codes.map(points);
        let mut places = Self {
            numbers: Default::default(),
            are_known: !old.is_empty() && !new.is_empty(),
        };
        for (function, old) in old {
            let new = new.remove(&function).unwrap_or_default();
            let lists = [old, new].map(Vec::from_iter);
            let (pairs, first) = (align(&lists), places.numbers[0].len());
            let numbers =
                HashMap::<usize, usize>::from_iter(pairs.iter().map(|it| it[0]).zip(first..));
            for (side, list) in lists.into_iter().enumerate() {
                for (at, (point, _)) in list.into_iter().enumerate() {
                    if let Some(partner) = pairs.partner(side, at) {
                        let number = numbers[&[at, partner][side]];
                        places.numbers[side].insert((function.clone(), point), number);
                    }
                }
            }
        }
        places
    }

    /// The same on both sides for code from one place, inlined through the same calls. `None` if
    /// it has no place, or the other side lacks that.
    pub fn key(&self, side: usize, lines: &[SourceLine]) -> Option<Vec<usize>> {
        let number = |line: &SourceLine| {
            let key = (line.function.clone(), point(line));
            self.numbers[side].get(&key).copied()
        };
        let numbers: Option<Vec<usize>> = lines.iter().map(number).collect();
        numbers.filter(|it| !it.is_empty())
    }
}

fn point(line: &SourceLine) -> Point {
    Point {
        file: file_name(&line.file.path).to_owned(),
        line: line.line,
        column: line.column,
    }
}

/// By source function, inlined or not.
fn points(code: &Code) -> BTreeMap<String, Points> {
    let mut all: BTreeMap<String, Points> = BTreeMap::new();
    for block in code.body.blocks.keys() {
        for instruction in code.located(block) {
            let (mut signature, mut is_telling) = product(code, block, instruction);
            for line in code.module.source_lines(instruction) {
                let points = all.entry(line.function.clone()).or_default();
                let product = points.entry(point(&line)).or_default();
                product.checksum = line.file.checksum;
                product.signatures.extend(signature);
                product.is_telling |= is_telling;
                // The next line is that of the call which was inlined.
                (signature, is_telling) = (Some(hash(&line.function)), true);
            }
        }
    }
    all
}

/// An instruction's signature, and whether it is telling. Jumps come and go as edges are split.
fn product(code: &Code, block: BlockId, instruction: &Instruction) -> (Option<u64>, bool) {
    let is_last = std::ptr::eq(instruction, code.terminator(block));
    match code.cfg.graph.outgoing(block).len() {
        2.. if is_last => (Some(signature::of_terminator(code, block)), true),
        _ if is_last || !instruction.has_cost() => (None, false),
        _ => (
            Some(signature::of_instruction(code, instruction)),
            matches!(instruction.kind, Kind::Call(_)),
        ),
    }
}

fn align(lists: &[Vec<(Point, Product)>; 2]) -> Pairs {
    let mut pairs = Pairs::new(lists.each_ref().map(Vec::len));
    let at = |side: usize, item: usize| &lists[side][item];
    let checksums = (lists.each_ref())
        .map(|list| HashSet::<Checksum>::from_iter(list.iter().filter_map(|it| it.1.checksum)));
    // In a file that has not changed, a point pairs with itself or not at all.
    let unchanged = |side: usize, item: usize| {
        let checksum = at(side, item).1.checksum;
        checksum.filter(|it| checksums[1 - side].contains(it))
    };
    pairs.join_by(Ties::Leave, |side, item| {
        let point = &at(side, item).0;
        Some((unchanged(side, item)?, point.line, point.column))
    });
    let edited = |side, item| unchanged(side, item).is_none().then(|| at(side, item));

    let lines = lists.each_ref().map(|list| line_signatures(list));
    let by_line = |side, item| edited(side, item).map(|_| lines[side][item]);
    let by_code = |side, item| {
        let (_, product) = edited(side, item)?;
        product.is_telling.then(|| hash(&product.signatures))
    };
    let rounds: [(Ties, Key); 4] = [
        (Ties::Leave, &by_line),
        (Ties::InOrder, &by_line),
        (Ties::Leave, &by_code),
        (Ties::InOrder, &by_code),
    ];
    for (ties, key) in rounds {
        for gap in pairs.gaps() {
            pairs.join_among(&gap.items, ties, key);
        }
    }
    // What is left was edited where it stands: as far from a pair as it was, or in the same column.
    for gap in pairs.gaps() {
        let firsts = [0, 1].map(|side| gap.items[side].start);
        let origins = [gap.above, gap.below, Some(firsts)];
        let count = if origins[..2] == [None; 2] { 3 } else { 2 };
        for origin in origins[..count].iter().flatten() {
            pairs.join_among(&gap.items, Ties::Leave, |side, item| {
                let (point, product) = edited(side, item)?;
                let distance = point.line.wrapping_sub(at(side, origin[side]).0.line);
                Some((distance, point.column, product.is_telling))
            });
        }
    }
    for gap in pairs.gaps() {
        pairs.join_among(&gap.items, Ties::InOrder, |side, item| {
            Some(hash(&edited(side, item)?.1.signatures))
        });
    }
    pairs
}

/// For each point, all the code of its line and where in that line it stands. Indenting the line
/// changes neither.
fn line_signatures(points: &[(Point, Product)]) -> Vec<u64> {
    let lines = points.chunk_by(|(a, _), (b, _)| (a.line, &a.file) == (b.line, &b.file));
    let signatures = lines.flat_map(|line| {
        let offset = |point: &Point| point.column - line[0].0.column;
        let parts = line.iter().map(|it| (offset(&it.0), &it.1.signatures));
        let whole = hash(Vec::from_iter(parts));
        (0..line.len()).map(move |position| hash((whole, position)))
    });
    signatures.collect()
}

//! Finds the side of a loop's branch that keeps itself from being taken next time round, as in
//! `if (++n >= 10) n = 0;`. It answers to `computeUnlikelySuccessors` in `BranchProbabilityInfo.cpp`.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use cranelift_entity::EntityRef;

use super::evaluate::{apply, compare};
use super::values::Values;
use crate::flow::{Effort, NaturalLoops};
use crate::ir::syntax::{Constant, Operation, Pair, Value};
use crate::ir::{BlockId, ByBlock};

/// What it costs to read one, beside following an edge.
const STEPS_PER_INSTRUCTION: usize = 10;

pub(super) struct Resets<'a> {
    values: &'a Values<'a>,
    loops: &'a NaturalLoops,
    effort: &'a Effort,
    phis: OnceCell<Phis<'a>>,
}

/// What flows into a function's phis, each of which goes by the index of its instruction.
struct Phis<'a> {
    /// The phis that each phi takes, and from which block.
    sources: HashMap<usize, Vec<(usize, BlockId)>>,
    /// For each block, the phis that it gives a constant.
    constants: ByBlock<Vec<(usize, Constant<'a>)>>,
}

impl<'a> Resets<'a> {
    pub fn new(values: &'a Values<'a>, loops: &'a NaturalLoops, effort: &'a Effort) -> Self {
        Self {
            values,
            loops,
            effort,
            phis: OnceCell::new(),
        }
    }

    /// The successors that give the compared variable a value with which the branch goes the
    /// other way.
    pub fn unlikely(&self, block: BlockId) -> Vec<BlockId> {
        self.find(block).unwrap_or_default()
    }

    fn find(&self, block: BlockId) -> Option<Vec<BlockId>> {
        let header = self.loops.innermost(block.index())?;
        let comparison = self.values.comparison(block)?;
        let Value::Constant(limit) = comparison.right else {
            return None;
        };
        let phis = self.phis.get_or_init(|| Phis::new(self.values));
        let successors = self.values.body.blocks[block].successors.iter().copied();
        let sides: Vec<(BlockId, bool)> = (successors.zip([true, false]))
            .filter(|&(it, _)| {
                self.loops.contains(header, it.index()) && !phis.constants[it].is_empty()
            })
            .collect();
        if sides.is_empty() {
            return None;
        }
        let (variable, steps) = self.derivation(comparison.left, header, phis)?;
        let outcome = |start: Constant<'a>| {
            let value = steps.iter().rfold(start, apply);
            compare(self.values.symbols, comparison, value, limit)
        };
        let undoes_itself = |&(successor, side): &(BlockId, bool)| {
            let constants = &phis.constants[successor];
            let work = constants.len().saturating_mul(steps.len() + 1);
            if self.effort.spend(work).is_err() {
                return false;
            }
            let resets: HashSet<usize> = (constants.iter())
                .filter(|&&(_, constant)| outcome(constant) == Some(!side))
                .map(|&(phi, _)| phi)
                .collect();
            !resets.is_empty() && self.takes_any(variable, &resets, header, phis)
        };
        let unlikely = sides.into_iter().filter(undoes_itself);
        Some(unlikely.map(|(successor, _)| successor).collect())
    }

    /// The phi that a value comes from within a loop, and the arithmetic with constants that leads
    /// there, last step first.
    fn derivation(
        &self,
        mut value: Value<'a>,
        header: usize,
        phis: &Phis,
    ) -> Option<(usize, Vec<Pair<'a>>)> {
        let mut steps = Vec::new();
        // The bound ends a cycle, which only malformed IR has.
        while steps.len() < self.values.body.instructions.len() {
            self.effort.spend(STEPS_PER_INSTRUCTION).ok()?;
            let origin = self.values.origin(value);
            let origin = origin.filter(|it| self.loops.contains(header, it.block.index()))?;
            if phis.sources.contains_key(&origin.instruction) {
                return Some((origin.instruction, steps));
            }
            match self.values.operation(value)? {
                Operation::Binary(step) if matches!(step.right, Value::Constant(_)) => {
                    value = step.left;
                    steps.push(step);
                }
                _ => break,
            }
        }
        None
    }

    /// Whether a phi is one of `wanted`, or can take its value from one along the loop's edges.
    fn takes_any(&self, start: usize, wanted: &HashSet<usize>, header: usize, phis: &Phis) -> bool {
        let (mut pending, mut seen) = (vec![start], HashSet::from([start]));
        while let Some(phi) = pending.pop() {
            if wanted.contains(&phi) {
                return true;
            }
            if self.effort.spend(phis.sources[&phi].len()).is_err() {
                break;
            }
            for &(source, block) in &phis.sources[&phi] {
                if self.loops.contains(header, block.index()) && seen.insert(source) {
                    pending.push(source);
                }
            }
        }
        false
    }
}

impl<'a> Phis<'a> {
    fn new(values: &Values<'a>) -> Self {
        let (module, body) = (values.symbols.module(), values.body);
        let blocks: HashMap<_, _> = body
            .blocks
            .iter()
            .map(|(id, it)| (&*it.label, id))
            .collect();
        let incoming = |index: usize| Some((index, module.incoming(&body.instructions[index])?));
        let all: Vec<_> = (body.blocks.values())
            .flat_map(|block| block.instructions.clone().map_while(incoming))
            .collect();
        let is_phi = |index: &usize| all.binary_search_by_key(index, |phi| phi.0).is_ok();
        let mut sources = HashMap::with_capacity(all.len());
        let mut constants = ByBlock::from(vec![Vec::new(); body.blocks.len()]);
        for (phi, incoming) in &all {
            let sources: &mut Vec<_> = sources.entry(*phi).or_default();
            for &(value, label) in incoming {
                let Some(&block) = blocks.get(&*label.name()) else {
                    continue;
                };
                let source = values.origin(value).map(|origin| origin.instruction);
                sources.extend(source.filter(is_phi).map(|source| (source, block)));
                if let Value::Constant(constant) = value {
                    constants[block].push((*phi, constant));
                }
            }
        }
        Self { sources, constants }
    }
}

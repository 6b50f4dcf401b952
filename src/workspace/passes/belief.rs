//! What LLVM believes of one function at one moment: how often its branches and its witnesses run.
//!
//! A witness is an instruction whose count no pass can change: a call with side effects, or a volatile or
//! atomic access.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use crate::ir::syntax::{Attributes, Symbols};
use crate::ir::{BlockId, Body, Callee, Function, Instruction, Kind, Module, Terminator};
use crate::pgo::BranchProbabilityAnalysis;
use crate::workspace::{INDIRECT_CALL, place};

#[derive(Debug, Clone, Default)]
pub(super) struct Belief {
    pub blocks: usize,
    /// `None` if the function has no entry count, and then all that follows is empty.
    pub entries: Option<u64>,
    pub cost: u64,
    pub busiest_block: u64,
    /// By their places, which are empty without debug info, and by what they do.
    pub witnesses: BTreeMap<(String, String), Witness>,
    /// By their places, or else by their blocks' labels.
    pub branches: BTreeMap<String, Branch>,
}

/// All the copies of one.
#[derive(Debug, Clone, Default)]
pub(super) struct Witness {
    pub count: u64,
    pub copies: usize,
    /// The nearest branch above its first copy.
    pub branch: Option<String>,
    /// That of its busiest copy, with its count.
    pub block: (u64, BlockId),
}

/// How often its copies run.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Branch {
    pub with_weights: u64,
    pub without_weights: u64,
    /// That of its busiest copy without weights, with its count.
    pub block: (u64, BlockId),
}

/// Whether each callee may have side effects. A dump of one function does not say, so this outlasts a dump.
pub(crate) type Effects = HashMap<String, bool>;

pub(crate) struct Reader<'a> {
    module: &'a Module,
    symbols: Symbols<'a>,
    probabilities: BranchProbabilityAnalysis<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            symbols: Symbols::new(module),
            probabilities: BranchProbabilityAnalysis::new(module),
        }
    }

    pub(super) fn belief(&self, function: &Function, body: &Body, effects: &mut Effects) -> Belief {
        let mut belief = Belief {
            blocks: body.blocks.len(),
            ..Belief::default()
        };
        let entries = self.module.entry_count(function);
        let Some((entries, frequencies)) =
            entries.and_then(|it| Some((it, self.probabilities.run(function, body).ok()?)))
        else {
            return belief;
        };
        belief.entries = Some(entries);
        let deciding = deciding_branches(body);
        for (id, block) in &body.blocks {
            let count = frequencies.count(id, entries);
            let add = |sum: &mut u64| *sum = sum.saturating_add(count);
            belief.busiest_block = belief.busiest_block.max(count);
            for instruction in body
                .instructions_of(block)
                .iter()
                .filter(|it| it.has_cost())
            {
                add(&mut belief.cost);
                if let Some(effect) = self.effect(instruction, effects) {
                    let key = (self.place(instruction).unwrap_or_default(), effect);
                    let witness = belief.witnesses.entry(key).or_insert_with(|| Witness {
                        branch: deciding.get(&id).map(|&it| self.branch_name(body, it)),
                        ..Witness::default()
                    });
                    add(&mut witness.count);
                    witness.copies += 1;
                    witness.block = witness.block.max((count, id));
                }
            }
            if is_weighable(body, id) {
                let branch = belief
                    .branches
                    .entry(self.branch_name(body, id))
                    .or_default();
                // `!"unknown"` is a pass's way to say that it has no weights to give.
                match self
                    .module
                    .attachment(body.terminator_of(block).attachments(), "!prof")
                {
                    Some(_) => add(&mut branch.with_weights),
                    None => {
                        add(&mut branch.without_weights);
                        branch.block = branch.block.max((count, id));
                    }
                }
            }
        }
        belief
    }

    /// What a witness does.
    pub fn effect(&self, instruction: &Instruction, effects: &mut Effects) -> Option<String> {
        match instruction.kind {
            Kind::Call(Callee::Direct(_)) => {
                let callee = self.symbols.callee(instruction)?;
                let name = callee.name().into_owned();
                if self.symbols.get(callee).is_some() {
                    let attributes = self.symbols.call_attributes(instruction);
                    effects.insert(name.clone(), !attributes.contains(Attributes::READONLY));
                }
                // A call with neither a result nor an effect would have been deleted.
                let has_effects = effects
                    .get(&name)
                    .copied()
                    .unwrap_or(self.module.result(instruction).is_none());
                has_effects.then_some(name)
            }
            Kind::Call(Callee::Indirect) => Some(INDIRECT_CALL.to_owned()),
            _ => match self.module.opcode_and_operands(instruction) {
                (opcode @ ("atomicrmw" | "cmpxchg"), _) => Some(format!("{opcode} access")),
                (opcode @ ("load" | "store"), operands) => {
                    let is_unordered = operands.clone().any(|it| it.text == "unordered");
                    let manner = operands
                        .take(1)
                        .find(|it| matches!(it.text, "volatile" | "atomic"));
                    manner
                        .filter(|_| !is_unordered)
                        .map(|it| format!("{} {opcode}", it.text))
                }
                _ => None,
            },
        }
    }

    fn branch_name(&self, body: &Body, id: BlockId) -> String {
        let block = &body.blocks[id];
        self.place(body.terminator_of(block))
            .unwrap_or_else(|| format!("%{}", block.label))
    }

    /// With the calls that it was inlined through. `None` for line 0, which merged code has.
    fn place(&self, instruction: &Instruction) -> Option<String> {
        self.module
            .line_and_column(instruction)
            .filter(|it| it[0] > 0)?;
        let spelled = self
            .module
            .lines_outward(instruction)
            .map(|it| match it.column {
                0 => place(&it),
                column => format!("{}:{column}", place(&it)),
            });
        Some(Vec::from_iter(spelled).join(" in "))
    }
}

/// It has weights, if the function has a profile. A computed `goto` and a call may lack them.
fn is_weighable(body: &Body, id: BlockId) -> bool {
    let block = &body.blocks[id];
    matches!(block.terminator, Terminator::Branch | Terminator::Switch)
        && block.successors.len() > 1
}

/// For each block, the first branch that leads straight to it, or to the block that it follows.
fn deciding_branches(body: &Body) -> HashMap<BlockId, BlockId> {
    let mut deciding = HashMap::new();
    for (id, block) in &body.blocks {
        let branch = Some(id)
            .filter(|&it| is_weighable(body, it))
            .or(deciding.get(&id).copied());
        for (&successor, branch) in block.successors.iter().cartesian_product(branch) {
            deciding.entry(successor).or_insert(branch);
        }
    }
    deciding
}

//! Sets the counts that LLVM believes of the optimised code against those of the run.
//!
//! An instruction is known by its place and by what it does, and is summed over its copies, wherever inlining and
//! unrolling have put them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;

use super::passes::{BeliefReader, Effects};
use super::stages::with_frame;
use super::{Code, Files, Focus, Outline, Run, Snapshot, counterpart, file_name, place_of};
use crate::analysis::{Bounded, FunctionId, Scope};
use crate::demangle::brief;
use crate::guid::Guid;
use crate::ir::{BlockId, Callee, Instruction, Kind, Linkage, Module};
use crate::lean::require_whole;
use crate::profile::Weighting;
use crate::share::excerpt::BlockBelief;

/// The loop may now do several of its old turns in one.
const WIDENED: [&str; 2] = ["llvm.loop.isvectorized", "llvm.loop.unroll."];

/// By the functions of the optimised run. A block has at most one.
#[derive(Debug, Default)]
pub(crate) struct Beliefs(pub BTreeMap<FunctionId, Vec<BlockBelief>>);

impl Snapshot {
    /// It takes the optimised build, and a run that was counted.
    pub(crate) fn has_beliefs(&self) -> bool {
        self.has_optimised_run() && !self.run().profile_kind.is_sampled()
    }

    pub(crate) fn beliefs(&self) -> Option<&Beliefs> {
        let optimised = self.optimised_run().filter(|_| self.has_beliefs())?;
        Some(
            self.optimiser
                .beliefs
                .get_or_init(|| Beliefs::new(self, self.run(), optimised)),
        )
    }
}

impl BlockBelief {
    /// How many runs LLVM is wrong by at the least, over all the copies.
    pub fn error(&self) -> u64 {
        self.believed.abs_diff(self.ran.range.clamp(self.believed))
    }

    /// This copy's part of the error.
    pub fn own_error(&self) -> u64 {
        match self.believed {
            0 => self.error() / self.copies.max(1) as u64,
            all => (self.error() as f64 * self.own as f64 / all as f64) as u64,
        }
    }
}

/// What is counted.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Action {
    Call(String),
    ComputedJump,
    /// The optimiser may rightly make it run less often.
    Branch,
}

/// An instruction that does one of those.
struct Instance<'a> {
    block: BlockId,
    instruction: &'a Instruction,
    action: Action,
    /// The hash of its action with its innermost frame, with two frames, and so on.
    keys: Vec<u64>,
}

fn instances<'a>(code: &Code<'a>, function: &str) -> Vec<Instance<'a>> {
    let instance = |block, instruction: &'a Instruction| {
        let is_last = || std::ptr::eq(instruction, code.terminator(block));
        let action = match instruction.kind {
            Kind::Call(Callee::Direct(name)) => Action::Call(code.module.symbol(name).into_owned()),
            _ if !is_last() || !code.is_choice(block) => return None,
            _ if code.module.opcode(instruction) == "indirectbr" => Action::ComputedJump,
            _ => Action::Branch,
        };
        let mut hasher = DefaultHasher::new();
        (file_name(code.module.label()), &action).hash(&mut hasher);
        let keys = match action {
            // All of a function's share one block, which has no place.
            Action::ComputedJump => {
                function.hash(&mut hasher);
                vec![hasher.finish()]
            }
            _ if code
                .module
                .line_and_column(instruction)
                .is_none_or(|it| it[0] == 0) =>
            {
                Vec::new()
            }
            _ => Vec::from_iter(code.module.lines_outward(instruction).scan(
                hasher.finish(),
                |key, line| {
                    // In a file that was edited between the builds, nothing matches.
                    *key = with_frame(*key, &line)
                        ^ line.file.checksum.map_or(0, |it| Guid::of(it.bytes()).0);
                    Some(*key)
                },
            )),
        };
        Some(Instance {
            block,
            instruction,
            action,
            keys,
        })
    };
    code.blocks()
        .flat_map(|block| code.work(block).filter_map(move |it| instance(block, it)))
        .collect()
}

/// The instructions of one key.
#[derive(Default)]
struct Original {
    /// `None` if it cannot be compared.
    ran: Option<Bounded>,
    /// How many of them ran.
    busy: usize,
    believed: u64,
    copies: usize,
}

fn modules_that_ran(files: &Files) -> impl Iterator<Item = &Arc<Module>> {
    files
        .modules
        .iter()
        .filter(|it| !it.is_optimised() && it.passes.is_none())
}

fn originals(files: &Files, run: &Run) -> HashMap<u64, Original> {
    let definitions = modules_that_ran(files)
        .flat_map(|it| &it.functions)
        .map(|it| &it.name)
        .counts();
    let mut all = Vec::new();
    for (id, function) in &run.functions {
        let (Some(counts), Ok(code)) = (
            Focus::new(run, id, Scope::Whole, Weighting::Estimated).counts,
            Code::new(run, id),
        ) else {
            continue;
        };
        // Each module that has a copy is told of all the program's runs.
        let is_shared = function.linkage() == Some(Linkage::Shared)
            && definitions.get(&function.name) > Some(&1);
        let counted = |it: Instance| (it.keys, counts.block(it.block), is_shared);
        all.extend(instances(&code, &function.name).into_iter().map(counted));
    }
    // The instances of a template have the same places, and may have been inlined differently before the run. So a
    // copy with more frames cannot be told from a later copy of one with fewer, and is summed with that.
    let (whole, mut originals) = (
        HashSet::<u64>::from_iter(all.iter().flat_map(|it| it.0.last().copied())),
        HashMap::new(),
    );
    for (keys, count, is_shared) in all {
        if let Some(key) = keys.into_iter().find(|it| whole.contains(it)) {
            let original = originals.entry(key).or_insert(Original {
                ran: Some(0.into()),
                ..Original::default()
            });
            original.ran = original
                .ran
                .zip(count)
                .filter(|_| !is_shared)
                .map(|(a, b)| a + b);
            original.busy += usize::from(!count.is_some_and(Bounded::is_zero));
        }
    }
    originals
}

/// For a callee that the module had a body of. Inlining takes entries from it, and leaves no call to count.
fn may_be_inlined(ran: &Run, optimised: &Run, code: &Code, callee: &str) -> bool {
    let entries = |run, id| Focus::new(run, id, Scope::Whole, Weighting::Estimated).entries();
    let own = optimised
        .seen_from(code.module, callee)
        .filter(|&it| optimised.functions[it].module_label() == code.module.label());
    own.is_none_or(|id| {
        counterpart(optimised, id, ran).is_none_or(|it| entries(ran, it) != entries(optimised, id))
    })
}

fn is_widened(code: &Code, branch: &Instruction) -> bool {
    let module = code.module;
    let properties = module
        .attachment(branch.attachments(), "!llvm.loop")
        .and_then(|it| module.operands(it.value));
    let mut tags = properties
        .into_iter()
        .flatten()
        .filter_map(|it| Some(module.operands(it.span())?.first()?.first));
    tags.any(|tag| WIDENED.iter().any(|it| tag.name().starts_with(it)))
}

impl Beliefs {
    fn new(files: &Files, ran: &Run, optimised: &Run) -> Self {
        require_whole();
        let mut originals = originals(files, ran);
        let bodies = modules_that_ran(files).flat_map(|module| {
            module
                .functions
                .iter()
                .map(|it| (file_name(module.label()), &*it.name))
        });
        let bodies = HashSet::<_>::from_iter(bodies);
        let (mut readers, mut is_opaque) = (HashMap::new(), HashMap::new());
        let (mut copies, mut merged) = (Vec::new(), HashSet::new());
        for (id, function) in &optimised.functions {
            let counts = Focus::new(optimised, id, Scope::Whole, Weighting::Observed).counts;
            let (Some(counts), Ok(code), Some(definition)) =
                (counts, Code::new(optimised, id), &function.definition)
            else {
                continue;
            };
            let module = Arc::as_ptr(&definition.module);
            let reader = readers
                .entry(module)
                .or_insert_with(|| BeliefReader::new(code.module));
            for Instance {
                block,
                instruction,
                action,
                keys,
            } in instances(&code, &function.name)
            {
                let count = counts.blocks[block].unwrap_or(0);
                let Some(&key) = keys.iter().find(|it| originals.contains_key(it)) else {
                    // It may stand for a copy of another call, whose sum then falls short.
                    merged.extend(
                        (count > 0 && action != Action::Branch).then_some((module, action)),
                    );
                    continue;
                };
                let is_comparable = match &action {
                    Action::Call(callee) => *is_opaque
                        .entry((module, callee.clone()))
                        .or_insert_with(|| {
                            reader.effect(instruction, &mut Effects::new()).is_some()
                                && !(bodies.contains(&(file_name(code.module.label()), &**callee))
                                    && may_be_inlined(ran, optimised, &code, callee))
                        }),
                    Action::ComputedJump => true,
                    Action::Branch => !is_widened(&code, instruction),
                };
                originals.entry(key).and_modify(|it| {
                    (it.believed, it.copies) = (it.believed.saturating_add(count), it.copies + 1);
                    it.ran = it.ran.filter(|_| is_comparable);
                });
                copies.push((
                    id,
                    block,
                    key,
                    count,
                    (module, action),
                    place_of(code.module, instruction),
                ));
            }
        }
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for (id, block, key, own, action, place) in copies {
            let Original {
                ran,
                busy,
                believed,
                copies,
            } = originals[&key];
            let Some(ran) = ran.filter(|_| copies >= busy) else {
                continue;
            };
            let is_sure = action.1 != Action::Branch && !merged.contains(&action);
            let subject = match action.1 {
                Action::Call(callee) => format!("the call of {}", brief(&callee)),
                Action::ComputedJump => "the computed jump".to_owned(),
                Action::Branch => "the branch".to_owned(),
            };
            let subject = subject + &place.map(|it| format!(" at {it}")).unwrap_or_default();
            all.entry(id).or_default().push(BlockBelief {
                block,
                subject,
                own,
                believed,
                ran,
                copies,
                is_sure,
            });
        }
        for beliefs in all.values_mut() {
            beliefs.sort_by_key(|it| (it.block, !it.is_sure, u64::MAX - it.own_error()));
            beliefs.dedup_by_key(|it| it.block);
        }
        Self(all)
    }
}

//! Solves each context once, on the assumption that every call returns.

use cranelift_entity::{EntityRef, EntitySet};

use crate::analysis::model::{FunctionId, Program};

/// A function's contexts lie far apart in memory. So many are copied together first, and the waits for them overlap.
const BATCH: usize = 64;

pub(super) struct Sweep {
    /// By context, that of its known blocks.
    pub costs: Vec<u64>,
    /// The functions with a context whose counters contradict each other. A sum can hide that.
    pub negative: EntitySet<FunctionId>,
}

impl Program {
    pub(super) fn sweep(&self) -> &Sweep {
        self.analysis(Sweep::new)
    }
}

impl Sweep {
    /// A function at a time, so that the processor learns its plan's branches.
    fn new(program: &Program) -> Self {
        let contexts = program.contexts();
        let mut sweep = Self {
            costs: vec![0; contexts.context_count()],
            negative: EntitySet::new(),
        };
        let (mut lists, mut gathered, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
        for (id, function) in &program.functions {
            let Some(cfg) = function.cfg() else {
                continue;
            };
            for batch in function.contexts.chunks(BATCH) {
                lists.clear();
                lists.extend(batch.iter().map(|&it| contexts.counters(it)));
                gathered.clear();
                lists.iter().for_each(|it| gathered.extend_from_slice(it));
                let mut rest = &gathered[..];
                for (context, list) in batch.iter().zip(&lists) {
                    let counters = rest.split_off(..list.len()).unwrap_or_default();
                    let (cost, went_negative) = cfg.replay(counters, &mut scratch);
                    sweep.costs[context.index()] = cost;
                    if went_negative && counters.len() > 1 {
                        sweep.negative.insert(id);
                    }
                }
            }
        }
        sweep
    }
}

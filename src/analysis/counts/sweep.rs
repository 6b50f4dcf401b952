//! Solves each context once, on the assumption that every call returns.

use cranelift_entity::EntitySet;

use crate::analysis::model::{FunctionId, Program};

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
    /// In the profile's own order, as a function's contexts lie far apart in memory.
    fn new(program: &Program) -> Self {
        let (contexts, mut negative, mut scratch) =
            (program.contexts(), EntitySet::new(), Vec::new());
        let costs = contexts.preorder().map(|context| {
            let (id, counters) = (program.function_of(context), contexts.counters(context));
            let Some(cfg) = program.functions[id].cfg() else {
                return 0;
            };
            let (cost, went_negative) = cfg.replay(counters, &mut scratch);
            if went_negative && counters.len() > 1 {
                negative.insert(id);
            }
            cost
        });
        Self {
            costs: costs.collect(),
            negative,
        }
    }
}

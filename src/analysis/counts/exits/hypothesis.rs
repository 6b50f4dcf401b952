//! What may have happened that no counter records.
//!
//! Code without counts is taken to return until the profile contradicts that. The hypotheses are
//! tried from the narrowest on, and the first that the counts allow is kept.

use super::calls::{Behaviour, Call};
use super::graph::{CallGraph, Others};
use crate::analysis::model::{Effect, ProfileKind};

/// What code without counts may have done besides return.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Hypothesis {
    /// It called a function that was left early, as `qsort` or a signal may.
    pub calls_back: bool,
    /// It threw or jumped by itself.
    pub throws: bool,
    /// It ended the process.
    pub exits: bool,
    /// Loops lost the counts that they kept in registers, a coroutine was never destroyed, or a
    /// parent wrote no profile after its `fork`.
    pub has_losses: bool,
    /// Any function may have callers that are not known.
    pub is_open: bool,
}

impl Hypothesis {
    /// For counts that contradict all others.
    pub const LAST_RESORT: Self = Self {
        calls_back: true,
        throws: false,
        exits: false,
        has_losses: true,
        is_open: true,
    };

    pub fn all() -> impl Iterator<Item = Self> {
        let libraries = [
            [false, false, false],
            [true, false, false],
            [false, true, false],
            [true, true, false],
            [false, false, true],
            [true, true, true],
        ];
        libraries
            .into_iter()
            .flat_map(|[calls_back, throws, exits]| {
                [false, true].map(|has_losses| Self {
                    calls_back,
                    throws,
                    exits,
                    has_losses,
                    is_open: false,
                })
            })
    }

    /// Whether a call into code without counts may be left by an exception, and whether otherwise.
    pub fn leaves(self, call: &Call, others: Others) -> [bool; 2] {
        let (may_call_back, may_exit) = match call.behaviour {
            _ if others == Others::AnyTarget => return [true; 2],
            Behaviour::Returns {
                may_call_back,
                may_exit,
            } => (may_call_back, may_exit),
            _ => (call.is_indirect, call.is_indirect),
        };
        let is_passed = self.calls_back && may_call_back;
        [
            is_passed || (self.throws && call.may_unwind),
            is_passed || (self.throws && may_call_back) || (self.exits && may_exit),
        ]
    }
}

/// What holds for the whole program.
pub(super) struct Circumstances {
    /// How many it started, if that is known.
    pub threads: u64,
    /// A signal's handler may have run between any two instructions.
    pub is_interruptible: bool,
    /// Something ran whose calls are not known.
    pub lacks_ir: bool,
    /// `main` has counts, and so has every function that it can call.
    pub starts_in_main: bool,
    /// How often `main` seems to have been entered, and at least 1.
    pub runs: u64,
    pub forks: bool,
    pub ends_threads: bool,
    /// A function that has no counters ends in `longjmp`, and may have been called through a pointer.
    pub hides_jumps: bool,
}

impl Circumstances {
    pub fn new(graph: &CallGraph) -> Self {
        let program = graph.program;
        let ran = |effect| program.library_calls(effect).next().is_some();
        let main = graph.index.linker.main().map(|id| &program.functions[id]);
        let main = main.and_then(|it| graph.solved(*it.outside.first()?));
        let starts = program.library_calls(Effect::StartsThread);
        Self {
            threads: starts.fold(0, |sum, it| it.count.saturating_add(sum)),
            is_interruptible: ran(Effect::HandlesSignal) && !ran(Effect::RaisesSignal),
            lacks_ir: program.functions.iter().any(|(id, it)| {
                it.cfg().is_none_or(|cfg| cfg.is_late) && program.increments(id) > 0
            }),
            starts_in_main: main.is_some() && program.profile_kind == ProfileKind::Classic,
            runs: main.and_then(|it| it.entries).unwrap_or(0).max(1),
            forks: ran(Effect::Forks),
            ends_threads: ran(Effect::EndsThread),
            hides_jumps: program.profile_kind == ProfileKind::Contextual
                && graph.index.has_hidden_jump(),
        }
    }

    /// Whether a function may have been left from any of its blocks.
    pub fn leaves_anywhere(&self, hypothesis: Hypothesis) -> bool {
        (hypothesis.calls_back && self.is_interruptible) || (hypothesis.exits && self.threads > 0)
    }
}

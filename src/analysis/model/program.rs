//! Modules and a profile, matched function by function.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use cranelift_entity::{EntityRef, PrimaryMap};
use serde::{Deserialize, Serialize};

use super::analyses::{Analyses, AnalysisResult};
use super::catalog::FunctionId;
use super::cause::Cause;
use super::function::{Function, Move};
use super::sampled_cfg::Unfollowed;
use crate::demangle::{Symbol, short_names};
use crate::guid::Guid;
use crate::profile::Profile;
use crate::profile::ctx::{ContextId, CtxProfile};
use crate::profile::instr::Placement;

/// Where a program's counts come from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProfileKind {
    #[default]
    Contextual,
    Classic,
    /// The IR's own `!prof` metadata.
    Weights,
    Nothing,
    /// A sample profile, whose contexts may be whole or only inline stacks.
    Samples,
}

impl ProfileKind {
    /// Its counts can be told apart by who called.
    pub fn has_contexts(self) -> bool {
        match self {
            Self::Contextual | Self::Samples => true,
            Self::Classic | Self::Weights | Self::Nothing => false,
        }
    }

    /// Its counts come from counters that the program incremented.
    pub fn has_counters(self) -> bool {
        match self {
            Self::Contextual | Self::Classic => true,
            Self::Weights | Self::Nothing | Self::Samples => false,
        }
    }

    /// Its counts are a sample of the run, so they are uncertain, and zero does not mean never.
    pub fn is_sampled(self) -> bool {
        match self {
            Self::Samples => true,
            Self::Contextual | Self::Classic | Self::Weights | Self::Nothing => false,
        }
    }

    /// Its contexts have counters, under roots that can be weighted, and a rewrite can carry them over.
    pub fn has_counted_contexts(self) -> bool {
        self.has_contexts() && self.has_counters()
    }
}

/// What a sample profile has besides the samples of functions.
#[derive(Debug, Default)]
pub struct Sampling {
    pub(crate) unfollowed: HashMap<ContextId, Vec<Unfollowed>>,
    /// Some contexts have lost their callers, as there were too many.
    pub is_cut: bool,
    /// How many more functions the profile has than the program, as one stands for the coldest.
    pub unlisted: usize,
    /// The functions of which the IR has an inlined copy.
    pub(crate) inlined: HashSet<Guid>,
}

#[derive(Debug)]
pub struct Program {
    pub profile_kind: ProfileKind,
    /// Empty if there is none. For samples, their contexts as they lie over this IR.
    pub profile: Arc<Profile>,
    pub sampling: Sampling,
    /// Those with IR, in the order of their modules; then the others, by GUID.
    pub functions: PrimaryMap<FunctionId, Function>,
    by_guid: HashMap<Guid, FunctionId>,
    /// The local functions that have another path in the profile, by their GUIDs in the IR.
    moves: BTreeMap<Guid, Move>,

    by_context: Vec<FunctionId>,

    analyses: Analyses,
}

impl Program {
    #[inline(never)]
    pub(crate) fn of(
        functions: Vec<Function>,
        moves: BTreeMap<Guid, Move>,
        profile: Option<Arc<Profile>>,
    ) -> Self {
        let functions = PrimaryMap::from_iter(functions);
        let contexts = profile
            .as_ref()
            .map_or(0, |it| it.contexts().context_count());
        let mut by_context = vec![FunctionId::new(0); contexts];
        for (id, function) in &functions {
            for context in &function.contexts {
                by_context[context.index()] = id;
            }
        }
        Self {
            profile_kind: match profile.as_deref() {
                Some(Profile::Sample(_)) => ProfileKind::Samples,
                Some(Profile::Classic(_)) => ProfileKind::Classic,
                Some(Profile::Contextual(_)) => ProfileKind::Contextual,
                None if functions.values().any(Function::is_profiled) => ProfileKind::Weights,
                None => ProfileKind::Nothing,
            },
            profile: profile.unwrap_or_default(),
            by_guid: functions
                .iter()
                .rev()
                .map(|(id, it)| (it.guid, id))
                .collect(),
            functions,
            moves,

            by_context,
            sampling: Sampling::default(),
            analyses: Analyses::default(),
        }
    }

    pub(crate) fn unfollowed(
        &self,
        context: ContextId,
    ) -> impl Iterator<Item = (u32, FunctionId, u64)> {
        let calls = self.sampling.unfollowed.get(&context).into_iter().flatten();
        calls.filter_map(|it| Some((it.site, self.with_guid(it.callee)?, it.calls)))
    }

    /// Empty unless the profile has contexts.
    pub fn contexts(&self) -> &CtxProfile {
        self.profile.contexts()
    }

    /// Runs an analysis once. Its result's type is its key, so each has a type of its own.
    pub(crate) fn analysis<T: AnalysisResult>(&self, run: fn(&Self) -> T) -> &T {
        self.analyses.cell().get_or_init(|| run(self))
    }

    pub(crate) fn invalidate_analyses(&mut self) {
        self.analyses = Analyses::default();
    }

    /// Whether the profile holds runs of more than one build, so that calls and entries disagree.
    pub fn is_mixed(&self) -> bool {
        (self.functions.values()).any(|it| it.is_explained_by(Cause::MixedBuilds))
    }

    /// The flags that the profile's counters were placed under.
    pub(crate) fn placement(&self) -> Option<Placement> {
        (self.profile_kind.has_counters()).then(|| self.profile.placement())
    }

    /// How its path differs in the profile, with the GUID that it has there.
    pub fn moved(&self, id: FunctionId) -> Option<(Guid, &str)> {
        let definition = self.functions[id].definition.as_ref()?;
        let found = self.moves.get(&definition.function().guid)?;
        Some((found.to, found.evidence.as_deref()?))
    }

    /// The first, if several have it.
    pub fn with_guid(&self, guid: Guid) -> Option<FunctionId> {
        self.by_guid.get(&guid).copied()
    }

    pub fn function_of(&self, context: ContextId) -> FunctionId {
        self.by_context[context.index()]
    }

    /// Unique among this program's functions.
    pub fn short_name(&self, id: FunctionId) -> &str {
        &self.analysis(ShortNames::new).0[id]
    }
}

struct ShortNames(PrimaryMap<FunctionId, String>);

impl ShortNames {
    fn new(program: &Program) -> Self {
        let functions = || program.functions.values();
        let arguments = Vec::from_iter(functions().map(Function::hashed_arguments));
        let symbols = functions()
            .zip(&arguments)
            .map(|(function, arguments)| Symbol {
                name: &function.name,
                module: function.module_label(),
                file: function.dump_name(),
                arguments: arguments.as_deref().unwrap_or_default(),
            });
        Self(short_names(&Vec::from_iter(symbols)).into())
    }
}

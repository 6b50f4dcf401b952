//! One function in some of its contexts: what most questions are about.

use super::error::{Error, bail, fault};
use super::lookup::Run;
use super::snapshot::Snapshot;
use crate::analysis::{
    Basis, Cause, Cost, CounterSet, Counts, Function, FunctionId, Origin, ProfileKind, Scope,
    Status,
};
use crate::ir::BlockId;
use crate::profile::Weighting;

/// Which function and contexts a question is about. The default is every function, over the whole
/// run, with [`Weighting::Estimated`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    pub(crate) function: Option<String>,
    pub(crate) context: Option<String>,
    pub(crate) weighting: Weighting,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            function: None,
            context: None,
            weighting: Weighting::Estimated,
        }
    }
}

impl Query {
    /// The default query.
    pub fn new() -> Self {
        Self::default()
    }

    /// One function, by its IR name, its demangled name or its GUID.
    #[must_use]
    pub fn function(mut self, name: impl Into<String>) -> Self {
        self.function = Some(name.into());
        self
    }

    /// One context or a group of them, as the command's `--context` takes it.
    #[must_use]
    pub fn context(mut self, path: impl Into<String>) -> Self {
        self.context = Some(path.into());
        self
    }

    /// How the roots are scaled.
    #[must_use]
    pub fn weighting(mut self, weighting: Weighting) -> Self {
        self.weighting = weighting;
        self
    }
}

pub(crate) struct Focus<'a> {
    pub run: &'a Run,
    pub id: FunctionId,
    pub scope: Scope,
    pub weighting: Weighting,
    pub counter_sets: Vec<CounterSet>,
    /// `None` unless the profile fits the function.
    pub counts: Option<Counts>,
}

impl<'a> Focus<'a> {
    pub fn new(run: &'a Run, id: FunctionId, scope: Scope, weighting: Weighting) -> Self {
        let counter_sets = run.counter_sets(id, &scope);
        Self::over(run, id, scope, counter_sets, weighting)
    }

    /// The same function in other contexts, whose counter sets are known.
    pub fn part(&self, scope: Scope, counter_sets: Vec<CounterSet>) -> Self {
        Self::over(self.run, self.id, scope, counter_sets, self.weighting)
    }

    fn over(
        run: &'a Run,
        id: FunctionId,
        scope: Scope,
        counter_sets: Vec<CounterSet>,
        weighting: Weighting,
    ) -> Self {
        let cfg = run.functions[id].cfg();
        Self {
            counts: cfg.map(|cfg| run.counts(cfg, &counter_sets, weighting)),
            run,
            id,
            scope,
            weighting,
            counter_sets,
        }
    }

    pub fn of(run: &'a Run, query: &Query) -> Result<Self, Error> {
        let mut scope = run.scope(query.context.as_deref())?;
        let id = match (&mut scope, &query.function) {
            (Scope::Contexts(pattern), None) => pattern.function(),
            (Scope::Contexts(pattern), Some(name)) => {
                if !run.find_all(name)?.contains(&pattern.function()) {
                    if pattern.origin != Origin::Root || !pattern.calls.is_empty() {
                        let end = run.short_name(pattern.function());
                        bail!("the context ends in `{end}`, not in `{name}`");
                    }
                    // A root by itself stands for all that is under it.
                    (pattern.origin, pattern.top) = (Origin::Under(pattern.top), run.find(name)?);
                }
                pattern.function()
            }
            (_, Some(name)) => run.find(name)?,
            (Scope::Outside, None) => {
                bail!("the context `outside` needs a function as well");
            }
            (_, None) => bail!("expected a function or a context's path"),
        };
        let focus = Self::new(run, id, scope, query.weighting);
        match &query.context {
            Some(context) if focus.counter_sets.is_empty() => Err(fault!(
                "the profile has no counts of `{}` for the context `{context}`{}",
                run.short_name(id),
                false_root(run, &focus.scope).unwrap_or_default()
            )),
            _ => Ok(focus),
        }
    }

    pub fn whole(&self) -> Self {
        Self::new(self.run, self.id, Scope::Whole, self.weighting)
    }

    pub fn function(&self) -> &'a Function {
        &self.run.functions[self.id]
    }

    /// `None` if the profile lacks the function, or it takes IR to tell.
    pub fn entries(&self) -> Option<u64> {
        let run = self.run;
        let is_recorded = run.profile.placement().counts_entry
            && run.profile_kind != ProfileKind::Weights
            && self.function().is_profiled()
            && !self.function().is_corrupt();
        match &self.counts {
            Some(counts) if !run.profile_kind.has_contexts() => counts.entries,
            _ => is_recorded.then(|| run.entries(&self.counter_sets, self.weighting)),
        }
    }

    /// Its contexts in a few words, which also say if the counts are inferred.
    pub fn scope_name(&self) -> String {
        let is_redone = self.function().cfg().is_some_and(|cfg| cfg.is_redone());
        let is_marked = is_redone && self.scope == Scope::Whole;
        self.run.describe(&self.scope) + if is_marked { ", inferred" } else { "" }
    }

    /// Empty unless they give the counts.
    pub fn counters(&self) -> Vec<u64> {
        let known = self.counts.as_ref().map_or(&[][..], |_| &self.counter_sets);
        self.run.counters(known, self.weighting)
    }

    pub fn basis(&self, block: BlockId) -> Basis {
        match self.function().cfg().map(|cfg| cfg.basis(block)) {
            None | Some(Basis::Unknown) => Basis::Unknown,
            Some(_) if self.function().is_explained_by(Cause::Sampled) => Basis::Inferred,
            Some(basis) => basis,
        }
    }

    pub fn cost(&self) -> Cost {
        let known = self.counts.as_ref().zip(self.function().cfg());
        known.map_or(Cost::UNKNOWN, |(counts, cfg)| {
            self.run.cost_from(counts, cfg, &self.counter_sets)
        })
    }
}

/// What the query names, or else every function that has IR, or without IR, every function.
pub(crate) fn focuses<'a>(snapshot: &'a Snapshot, query: &Query) -> Result<Vec<Focus<'a>>, Error> {
    if !snapshot.has_profile() {
        snapshot.require_ir()?;
    }
    let run = snapshot.run();
    let whole = |id| Focus::new(run, id, Scope::Whole, query.weighting);
    let is_listed =
        |&id: &FunctionId| run.functions[id].definition.is_some() || snapshot.modules.is_empty();
    match (&query.function, &query.context) {
        (_, Some(_)) => Ok(vec![Focus::of(run, query)?]),
        (Some(name), None) => Ok(run.find_all(name)?.into_iter().map(whole).collect()),
        (None, None) => Ok(run.functions.keys().filter(is_listed).map(whole).collect()),
    }
}

/// The end of a message, if the scope starts from a function that is no root.
fn false_root(run: &Run, scope: &Scope) -> Option<String> {
    let Scope::Contexts(pattern) = scope else {
        return None;
    };
    let start = match pattern.origin {
        Origin::Root => pattern.top,
        Origin::Under(root) => root,
        Origin::Anywhere => return None,
    };
    let mut roots = run.contexts().roots().iter();
    (roots.all(|root| run.function_of(root.context) != start))
        .then(|| format!(": `{}` is not a root", run.short_name(start)))
}

/// Why a function that the profile has gets no counts, or none that can be taken as they are.
pub(crate) fn problem(function: &Function) -> Option<String> {
    match (&function.status, &function.definition) {
        (Status::Mismatched(it), _) if function.is_corrupt() => Some(format!(
            "its counts are corrupt, and left out: {}",
            it.evidence
        )),
        (Status::Matched(_), _) => (function.explanation.as_ref())
            .map(|it| format!("its counts are in doubt: {}", it.evidence)),
        (Status::NoIr, _) => (function.explanation.as_ref())
            .map(|it| format!("these counts are from another build: {}", it.evidence)),
        (Status::Mismatched(it), _) => Some(format!("the profile does not fit: {}", it.evidence)),
        // The IR is sound, but past a limit.
        (Status::Unreadable(cause), Some(it)) if it.body().is_ok() => Some(cause.to_string()),
        (Status::Unreadable(cause), Some(definition)) => Some(format!(
            "its IR is malformed: {}",
            Error::in_module(&definition.module, cause)
        )),
        _ => None,
    }
}

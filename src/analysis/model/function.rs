//! One function, as the IR and the profile together know it.

use std::sync::Arc;

use super::catalog::Definition;
use super::cause::{Cause, Mismatch};
use super::counter_set::CounterSet;
use super::function_cfg::FunctionCfg;
use crate::demangle;
use crate::demangle::hashes_its_arguments;
use crate::guid::Guid;
use crate::ir::{Body, Linkage, Module};
use crate::profile::Profile;
use crate::profile::ctx::ContextId;
use crate::profile::instr::InstrProfRecord;
use crate::syntax::SyntaxError;

#[derive(Debug)]
pub enum Status {
    Matched(Box<FunctionCfg>),
    /// Not the same as "never ran": the profile may have been collected elsewhere.
    NotInProfile,
    /// The profile has it, but no loaded module defines it.
    NoIr,
    Mismatched(Mismatch),
    Unreadable(SyntaxError),
}

/// A local function that the profile has under another GUID.
#[derive(Debug, Clone)]
pub struct Move {
    /// The function's GUID in the profile.
    pub to: Guid,
    /// [`Cause::Path`] or [`Cause::Linkage`].
    pub cause: Cause,
    /// `None` if the path is the same, and only written down in another way.
    pub evidence: Option<String>,
}

#[derive(Debug)]
pub struct Function {
    /// As in the profile, if that has the function.
    pub guid: Guid,
    /// As in the IR, or else in a classic profile. Failing both, the GUID.
    pub name: String,
    pub definition: Option<Definition>,
    /// Without a definition, a local function's source file, if the profile names it.
    pub(crate) path: String,
    pub status: Status,
    /// In preorder.
    pub contexts: Vec<ContextId>,
    /// Its flat, unhandled and classic records.
    pub outside: Vec<CounterSet>,
    /// What its status leaves out: why its counts are in doubt, or why IR and record do not meet.
    pub explanation: Option<Mismatch>,
    /// It is local in only one of the IR and the profile.
    pub is_relinked: bool,
}

impl Function {
    pub(crate) fn without_ir(guid: Guid, name: String) -> Self {
        Self {
            guid,
            name,
            definition: None,
            path: String::new(),
            status: Status::NoIr,
            contexts: Vec::new(),
            outside: Vec::new(),
            explanation: None,
            is_relinked: false,
        }
    }

    pub(crate) fn defined(guid: Guid, definition: &Definition, status: Status) -> Self {
        Self {
            definition: Some(definition.clone()),
            status,
            ..Self::without_ir(guid, definition.function().name.clone())
        }
    }

    pub fn cfg(&self) -> Option<&FunctionCfg> {
        match &self.status {
            Status::Matched(cfg) => Some(cfg),
            _ => None,
        }
    }

    /// `None` without IR that can be read.
    pub fn code(&self) -> Option<(&Definition, &Body)> {
        let definition = self.definition.as_ref()?;
        Some((definition, definition.body().ok()?))
    }

    pub fn is_profiled(&self) -> bool {
        !matches!(self.status, Status::NotInProfile)
    }

    pub fn is_explained_by(&self, cause: Cause) -> bool {
        (self.explanation.as_ref()).is_some_and(|it| it.cause == cause)
    }

    /// Its contexts, and then its records.
    pub fn counter_sets(&self) -> impl Iterator<Item = CounterSet> {
        let contexts = self.contexts.iter().copied().map(CounterSet::Context);
        contexts.chain(self.outside.iter().copied())
    }

    /// Its definition, if the profile fits that.
    pub(crate) fn fitted(&self) -> Option<&Definition> {
        self.cfg().and(self.definition.as_ref())
    }

    pub fn record<'a>(&self, profile: &'a Profile) -> Option<&'a InstrProfRecord> {
        self.outside.first()?.classic(profile)
    }

    pub(crate) fn linkage(&self) -> Option<Linkage> {
        Some(self.definition.as_ref()?.function().linkage)
    }

    /// Tells modules apart.
    pub(crate) fn module_key(&self) -> Option<*const Module> {
        Some(Arc::as_ptr(&self.definition.as_ref()?.module))
    }

    /// Its counts are set aside, as no run can have made them.
    pub fn is_corrupt(&self) -> bool {
        matches!(&self.status, Status::Mismatched(it) if it.cause == Cause::Overflow)
    }

    pub fn module_name(&self) -> &str {
        self.definition
            .as_ref()
            .map_or(&self.path, |d| d.module.name())
    }

    /// What people call its module.
    pub fn module_label(&self) -> &str {
        (self.definition.as_ref()).map_or(&self.path, |it| it.module.label())
    }

    /// It is the C `main` that rustc writes, which a user who says `main` does not mean.
    pub fn is_rust_entry(&self) -> bool {
        self.definition
            .as_ref()
            .is_some_and(Definition::is_rust_entry)
    }

    /// The crate that it is written in, which for a generic's instance need not be its module's.
    pub fn crate_name(&self) -> Option<String> {
        let module = self
            .definition
            .as_ref()
            .map(|it| &it.module)
            .filter(|it| it.is_from_rustc() && !self.is_rust_entry());
        demangle::crate_name(&self.name).or_else(|| Some(module?.label().to_owned()))
    }

    /// The same as [`Self::module_name`], unless LLVM made that name up.
    pub fn dump_name(&self) -> &str {
        let name = self.module_name();
        let is_made_up = name.ends_with("-after.ll") || name.ends_with("-before.ll");
        if is_made_up {
            self.module_label()
        } else {
            name
        }
    }

    /// A generic's arguments as the debug info names them, if its symbol does not.
    pub fn hashed_arguments(&self) -> Option<String> {
        let definition = self.definition.as_ref();
        let definition = definition.filter(|_| hashes_its_arguments(&self.name))?;
        let name = definition.module.name_in_source(definition.function())?;
        Some(name[name.find('<')?..].to_owned())
    }
}

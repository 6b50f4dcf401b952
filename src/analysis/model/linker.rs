//! Tells which of a program's functions a symbol stands for.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::catalog::{Definition, FunctionId};
use super::program::Program;
use crate::ir::{Linkage, Module, Span};

pub(crate) struct Linker<'a> {
    program: &'a Program,
    pub modules: Vec<&'a Module>,
    locals: HashMap<(*const Module, &'a str), FunctionId>,
    /// Several have one name if their copies have counters of their own.
    exported: HashMap<&'a str, Vec<FunctionId>>,
    /// How many local functions have each name.
    namesakes: HashMap<&'a str, usize>,
    address_taken: OnceCell<HashSet<FunctionId>>,
}

/// The functions that a direct call may enter.
#[derive(Debug, Clone, Default)]
pub(crate) struct Resolved {
    pub functions: Vec<FunctionId>,
    /// There is just one, and no copy of it can have been called in its place.
    pub is_sure: bool,
}

impl<'a> Linker<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut linker = Self {
            program,
            modules: Vec::new(),
            locals: HashMap::new(),
            exported: HashMap::new(),
            namesakes: HashMap::new(),
            address_taken: OnceCell::new(),
        };
        let mut seen = HashSet::new();
        for (id, function) in &program.functions {
            let Some(definition) = &function.definition else {
                continue;
            };
            let (module, name) = (Arc::as_ptr(&definition.module), function.name.as_str());
            if seen.insert(module) {
                linker.modules.push(&definition.module);
            }
            if definition.function().linkage == Linkage::Local {
                linker.locals.insert((module, name), id);
                *linker.namesakes.entry(name).or_default() += 1;
            } else {
                linker.exported.entry(name).or_default().push(id);
            }
        }
        for module in linker.modules.clone() {
            for alias in module.alias_names() {
                if let Some(functions) = linker.exported.get(module.resolve(alias)).cloned() {
                    linker.exported.entry(alias).or_insert(functions);
                }
            }
        }
        linker
    }

    /// `name` is the span of a callee in `caller`.
    pub fn resolve(&self, caller: &Definition, name: Span) -> Resolved {
        let name = caller.module.symbol(name);
        let functions = self.lookup(&caller.module, &name).to_vec();
        let is_sure = |definition: &Definition| match definition.function().linkage {
            // The linker may have kept another module's copy, which calls that module's own.
            Linkage::Local => {
                caller.function().linkage != Linkage::Shared
                    || self.namesakes[&*definition.function().name] == 1
            }
            // The calls that are not inlined go to a library's copy, which counts nothing.
            _ => !definition.is_external_copy(),
        };
        Resolved {
            is_sure: !caller.stands_for_several
                && matches!(functions[..], [only]
                if self.program.functions[only].definition.as_ref().is_some_and(is_sure)),
            functions,
        }
    }

    fn lookup<'b>(&'b self, module: &'b Module, name: &'b str) -> &'b [FunctionId] {
        let name = module.resolve(name);
        match self.locals.get(&(std::ptr::from_ref(module), name)) {
            Some(local) => std::slice::from_ref(local),
            None => self.exported.get(name).map_or(&[], Vec::as_slice),
        }
    }

    /// Whether no other function can be meant by its name.
    pub fn is_unique(&self, id: FunctionId) -> bool {
        let copies = self.exported.get(&*self.program.functions[id].name);
        copies.is_none_or(|it| it.len() == 1 || !it.contains(&id))
    }

    pub fn main(&self) -> Option<FunctionId> {
        let mains = self.exported.get("main")?.iter().copied();
        mains.min_by_key(|&id| self.program.functions[id].cfg().is_none())
    }

    /// Whether anything names it but direct calls and instrumentation.
    pub fn is_address_taken(&self, id: FunctionId) -> bool {
        let taken = || self.modules.iter().flat_map(|it| self.taken_in(it));
        let taken = self.address_taken.get_or_init(|| taken().collect());
        taken.contains(&id)
    }

    fn taken_in(&self, module: &'a Module) -> Vec<FunctionId> {
        let defined = module.functions.iter().map(|it| &it.name);
        let names = defined.chain(module.declarations.iter().map(|it| &it.name));
        let mentions = module.mentions_beside_calls();
        // One mention is its definition or its declaration.
        let taken =
            names.filter(|&name| mentions.as_ref().is_none_or(|it| it.get(name) > Some(&1)));
        taken
            .flat_map(|name| self.lookup(module, name))
            .copied()
            .collect()
    }
}

//! Lists the distinct functions that several modules define.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use cranelift_entity::{PrimaryMap, entity_impl};

use crate::guid::Guid;
use crate::ir::{Function, Linkage, Module};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "function");

/// One module's definition of a function.
#[derive(Debug, Clone)]
pub struct Definition {
    pub module: Arc<Module>,
    index: usize,
}

impl Definition {
    pub fn all_in(module: &Arc<Module>) -> impl Iterator<Item = Self> {
        (0..module.functions.len()).map(|index| Self {
            module: Arc::clone(module),
            index,
        })
    }

    pub fn function(&self) -> &Function {
        &self.module.functions[self.index]
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.module, &other.module) && self.index == other.index
    }
}

#[derive(Debug, Default)]
pub(super) struct Catalog {
    /// Each function's definitions, in the order of their modules. Never empty.
    pub definitions: PrimaryMap<FunctionId, Vec<Definition>>,
    /// Several share a GUID when local functions of one name come from source files of one name.
    pub by_guid: HashMap<Guid, Vec<FunctionId>>,
    /// What each name that other modules can call stands for, through any alias.
    exported: HashMap<String, Guid>,
}

impl Catalog {
    pub fn new(modules: &[Arc<Module>]) -> Self {
        let mut catalog = Self::default();
        let mut twins = HashMap::new();
        for module in modules {
            for definition in Definition::all_in(module) {
                let function = definition.function();
                let is_same = |&id: &FunctionId| {
                    let other = &catalog.definitions[id][0].module;
                    function.linkage != Linkage::Local
                        || *(twins.entry((Arc::as_ptr(module), Arc::as_ptr(other))))
                            .or_insert_with(|| are_twins(module, other))
                };
                let ids = catalog.by_guid.entry(function.guid).or_default();
                match ids.iter().copied().find(is_same) {
                    Some(id) => catalog.definitions[id].push(definition),
                    None => ids.push(catalog.definitions.push(vec![definition])),
                }
            }
            catalog.export(module);
        }
        catalog
    }

    fn export(&mut self, module: &Module) {
        let defined = guids_by_name(module);
        let public = (module.functions.iter()).filter(|f| f.linkage != Linkage::Local);
        for name in public.map(|f| &*f.name).chain(module.alias_names()) {
            if let Some(&guid) = defined.get(module.resolve(name)) {
                self.exported.entry(name.to_owned()).or_insert(guid);
            }
        }
    }

    pub fn exported(&self, name: &str) -> Option<Guid> {
        self.exported.get(name).copied()
    }

    pub fn first_definition(&self, guid: Guid) -> Option<&Function> {
        let id = *self.by_guid.get(&guid)?.first()?;
        Some(self.definitions[id][0].function())
    }
}

pub(super) fn guids_by_name(module: &Module) -> HashMap<&str, Guid> {
    let functions = module.functions.iter();
    functions.map(|f| (f.name.as_str(), f.guid)).collect()
}

/// Whether two modules are one source file at different stages. Two files that were linked
/// together cannot both define a strong symbol.
fn are_twins(a: &Module, b: &Module) -> bool {
    let strong = |module: &Module| -> HashSet<Guid> {
        let functions = module.functions.iter();
        let strong = functions.filter(|function| function.linkage == Linkage::Strong);
        strong.map(|function| function.guid).collect()
    };
    let (a, b) = (strong(a), strong(b));
    a == b || !a.is_disjoint(&b)
}

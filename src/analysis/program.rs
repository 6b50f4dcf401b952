//! Modules and a profile, matched function by function.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use cranelift_entity::{EntityRef, PrimaryMap};

use super::catalog::{Catalog, Definition, FunctionId};
use super::cost::Cost;
use super::counts::Sample;
use super::fit::{Fitter, Footprint, footprints};
use super::names::{Symbol, short_names};
use super::shape::Shape;
use super::tree::CallTree;
use crate::guid::Guid;
use crate::ir::Module;
use crate::profile::{ContextId, Profile};
use crate::syntax::SyntaxError;

#[derive(Debug)]
pub enum Status {
    Matched(Box<Shape>),
    /// Not the same as "never ran": the profile may have been collected elsewhere.
    NotInProfile,
    /// The profile has it, but no loaded module defines it.
    NoIr,
    /// Says how the profile and the IR differ.
    Mismatched(String),
    Unreadable(SyntaxError),
}

#[derive(Debug)]
pub struct Function {
    pub guid: Guid,
    /// As in the IR. Without a definition or a declaration, the GUID.
    pub name: String,
    pub definition: Option<Definition>,
    pub status: Status,
    /// In preorder.
    pub contexts: Vec<ContextId>,
    /// Its flat and unhandled records.
    pub outside: Vec<Sample>,
}

impl Function {
    pub fn shape(&self) -> Option<&Shape> {
        match &self.status {
            Status::Matched(shape) => Some(shape),
            _ => None,
        }
    }

    pub fn is_profiled(&self) -> bool {
        !matches!(self.status, Status::NotInProfile)
    }

    pub fn module_name(&self) -> &str {
        self.definition.as_ref().map_or("", |d| &d.module.file)
    }
}

#[derive(Debug)]
pub struct Program {
    pub profile: Arc<Profile>,
    /// Those with IR, in the order of their modules; then the others, by GUID.
    pub functions: PrimaryMap<FunctionId, Function>,
    by_guid: HashMap<Guid, FunctionId>,
    short_names: OnceLock<Vec<String>>,
    trees: [OnceLock<CallTree>; 2],
    pub(super) context_costs: OnceLock<Vec<Cost>>,
}

impl Program {
    /// Reads the bodies of the functions that the profile has, and no others.
    pub fn new(modules: &[Arc<Module>], profile: Arc<Profile>) -> Self {
        let catalog = Catalog::new(modules);
        let fitter = Fitter::new(&catalog, modules);
        let footprints = footprints(&profile);
        let mut program = Self {
            profile,
            functions: PrimaryMap::new(),
            by_guid: HashMap::new(),
            short_names: OnceLock::new(),
            trees: Default::default(),
            context_costs: OnceLock::new(),
        };
        for definitions in catalog.definitions.values() {
            let first = definitions[0].function();
            let (definition, status) = match footprints.get(&first.guid) {
                None => (&definitions[0], Status::NotInProfile),
                Some(_) if catalog.by_guid[&first.guid].len() > 1 => {
                    let reason = "a local function of another module has the same name, source \
                                  file name and so GUID, and the profile adds their counts up";
                    (&definitions[0], Status::Mismatched(reason.to_owned()))
                }
                Some(footprint) => best_fit(&fitter, definitions, footprint),
            };
            let name = definition.function().name.clone();
            program.add(first.guid, name, Some(definition.clone()), status);
        }
        program.add_functions_without_ir(modules, &footprints);
        program.hand_out_samples();
        program
    }

    fn add(&mut self, guid: Guid, name: String, definition: Option<Definition>, status: Status) {
        let id = self.functions.push(Function {
            guid,
            name,
            definition,
            status,
            contexts: Vec::new(),
            outside: Vec::new(),
        });
        self.by_guid.entry(guid).or_insert(id);
    }

    fn add_functions_without_ir(
        &mut self,
        modules: &[Arc<Module>],
        footprints: &HashMap<Guid, Footprint>,
    ) {
        let mut names: BTreeMap<Guid, String> = (footprints.keys())
            .filter(|guid| !self.by_guid.contains_key(guid))
            .map(|&guid| (guid, guid.to_string()))
            .collect();
        for declaration in modules.iter().flat_map(|module| &module.declarations) {
            if let Some(name) = names.get_mut(&declaration.guid) {
                name.clone_from(&declaration.name);
            }
        }
        for (guid, name) in names {
            self.add(guid, name, None, Status::NoIr);
        }
    }

    fn hand_out_samples(&mut self) {
        let profile = &self.profile;
        for context in profile.contexts() {
            let id = self.by_guid[&profile.guid(context)];
            self.functions[id].contexts.push(context);
        }
        for sample in Sample::all_outside(profile) {
            let id = self.by_guid[&sample.guid(profile)];
            self.functions[id].outside.push(sample);
        }
    }

    pub fn with_guid(&self, guid: Guid) -> Option<FunctionId> {
        self.by_guid.get(&guid).copied()
    }

    pub fn function_of(&self, context: ContextId) -> FunctionId {
        self.by_guid[&self.profile.guid(context)]
    }

    /// Unique among this program's functions.
    pub fn short_name(&self, id: FunctionId) -> &str {
        let names = self.short_names.get_or_init(|| {
            let symbols = self.functions.values().map(|function| Symbol {
                name: &function.name,
                module: function.module_name(),
            });
            short_names(&symbols.collect::<Vec<_>>())
        });
        &names[id.index()]
    }

    pub fn tree(&self, fold_recursion: bool) -> &CallTree {
        self.trees[usize::from(fold_recursion)].get_or_init(|| CallTree::new(self, fold_recursion))
    }
}

/// Copies of an inline function may have been optimised differently, and the linker kept one.
fn best_fit<'a>(
    fitter: &Fitter,
    definitions: &'a [Definition],
    footprint: &Footprint,
) -> (&'a Definition, Status) {
    let doubt = |status: &Status| match status {
        Status::Matched(shape) => shape.unknown_blocks(),
        _ => usize::MAX,
    };
    let mut best = (&definitions[0], fitter.fit(&definitions[0], footprint));
    for definition in &definitions[1..] {
        if doubt(&best.1) == 0 {
            break;
        }
        let status = fitter.fit(definition, footprint);
        if doubt(&status) < doubt(&best.1) {
            best = (definition, status);
        }
    }
    best
}

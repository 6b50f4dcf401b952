//! Lists the distinct functions that several modules define.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use itertools::Itertools;

use crate::flow::TooTangled;
use crate::guid::Guid;
use crate::ir::{Body, Function, Instrumentation, Linkage, Module};
use crate::pgo::instrumentation::{Placed, Placer, SECOND_PASS};
use crate::profile::Profile;
use crate::syntax::SyntaxError;

/// The attributes for which LLVM gives a function no counters, and where each comes from.
const OPT_OUTS: [(&str, &str); 3] = [
    (
        "skipprofile",
        "as `-fprofile-function-groups` and `-fprofile-list` make it",
    ),
    (
        "noprofile",
        "as `no_profile_instrument_function` and `-fprofile-list` make it",
    ),
    ("naked", "so it has no room for counters"),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "function");

/// One module's definition of a function.
#[derive(Debug, Clone)]
pub struct Definition {
    pub module: Arc<Module>,
    index: usize,
    /// Where its counters would be, if it has none and there is a profile.
    pub(crate) placement: Option<Result<Arc<Placed>, TooTangled>>,
    /// Several Rust programs define it with blocks of the same sizes, as they all do the C `main`, and the profile
    /// adds them up. They may differ in whom they call.
    pub(crate) stands_for_several: bool,
}

impl Definition {
    /// Says so if an attribute has kept counters out of it.
    pub(crate) fn opt_out(&self) -> Option<String> {
        let (module, function) = (&self.module, self.function());
        if module.instrumentation(function) != Instrumentation::None {
            return None;
        }
        let (attribute, origin) = OPT_OUTS
            .iter()
            .find(|it| module.has_attribute(function, it.0))?;
        Some(format!("it is `{attribute}`, {origin}"))
    }

    /// With a profile, the functions of a module that has no counters get them placed.
    pub fn all_in(module: &Arc<Module>, profile: Option<&Profile>) -> Vec<Self> {
        let is_bare = || {
            (module.functions.iter()).all(|it| module.instrumentation(it) == Instrumentation::None)
        };
        let has_weights = |function| module.entry_count(function).is_some();
        let placer = profile.filter(|_| is_bare()).map(|profile| {
            let mut records = profile.classic_records().iter();
            let is_second_pass = module.functions.iter().any(has_weights)
                && records.any(|it| it.hash & SECOND_PASS != 0);
            (Placer::new(module), profile.placement(), is_second_pass)
        });
        let place = |function| {
            let (placer, options, is_second_pass) = placer.as_ref()?;
            let body = || module.body(function).ok();
            match is_second_pass {
                true => placer.place_again(function, body()?, *options).transpose(),
                // Weights from an earlier profile would lead to another tree than the build's.
                false if has_weights(function) => None,
                false => placer.place(function, body()?, *options).transpose(),
            }
        };
        let definition = |(index, function)| Self {
            module: Arc::clone(module),
            index,
            stands_for_several: false,
            placement: place(function).map(|placed| placed.map(Arc::new)),
        };
        module
            .functions
            .iter()
            .enumerate()
            .map(definition)
            .collect()
    }

    pub fn function(&self) -> &Function {
        &self.module.functions[self.index]
    }

    pub fn body(&self) -> Result<&Body, &SyntaxError> {
        self.module.body(self.function())
    }

    pub(crate) fn is_external_copy(&self) -> bool {
        (self.module).has_linkage(self.function(), "available_externally")
    }

    /// The C `main` that starts Rust's runtime. One that a user writes has a place in the source.
    pub(crate) fn is_rust_entry(&self) -> bool {
        let (module, function) = (&self.module, self.function());
        function.name == "main"
            && module.is_from_rustc()
            && module.name_in_source(function).is_none()
    }

    pub(crate) fn placed(&self) -> Option<&Placed> {
        self.placement.as_ref()?.as_deref().ok()
    }

    /// Whether the two are of different programs, as two `main`s are. One source file may have been
    /// dumped twice: at two stages, or under two paths.
    pub(crate) fn rivals(&self, other: &Self) -> bool {
        fn marks(it: &Definition) -> (Option<&[u8]>, usize) {
            // `cargo test` compiles a crate twice, under two hashes.
            let name = match it.module.is_from_rustc() {
                true => it.module.label().as_bytes(),
                false => &it.module.source_filename,
            };
            let mut path = name.rsplit(|it| b"/\\".contains(it));
            let body = it.body();
            (path.next(), body.map_or(0, |it| it.instructions.len()))
        }
        self.function().linkage == Linkage::Strong
            && self.module.source_filename != other.module.source_filename
            && marks(self) != marks(other)
    }

    /// The hash that its classic counters have, or would have.
    pub(crate) fn hash(&self) -> Option<u64> {
        match self.module.instrumentation(self.function()) {
            Instrumentation::Classic(hash) => Some(hash),
            _ => Some(self.placed()?.hash),
        }
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.module, &other.module) && self.index == other.index
    }
}

#[derive(Debug, Default)]
pub(crate) struct Catalog {
    /// Each function's definitions, in the order of their modules. Never empty.
    pub definitions: PrimaryMap<FunctionId, Vec<Definition>>,
    /// Several share a GUID when local functions of one name come from source files of one name, or
    /// when copies have classic counters under different hashes, and so records of their own.
    pub by_guid: HashMap<Guid, Vec<FunctionId>>,
    /// Filled only for a classic profile.
    pub hashes: SecondaryMap<FunctionId, Option<u64>>,
    /// What each name that other modules can call stands for, through any alias.
    exported: HashMap<String, Guid>,
    /// The GUIDs that differ in the profile.
    changed: HashMap<Guid, Guid>,
}

impl Catalog {
    #[inline(never)]
    pub fn new(modules: &[Arc<Module>], profile: Option<&Profile>) -> Self {
        let is_classic = profile.is_some_and(|it| it.classic().is_some());
        let mut catalog = Self::default();
        let mut twins = HashMap::new();
        for module in modules {
            for definition in Definition::all_in(module, profile) {
                let function = definition.function();
                let hash = is_classic.then(|| definition.hash()).flatten();
                let is_same = |&id: &FunctionId| {
                    let other = &catalog.definitions[id][0].module;
                    let is_one = function.linkage != Linkage::Local
                        || *(twins.entry((Arc::as_ptr(module), Arc::as_ptr(other))))
                            .or_insert_with(|| are_twins(module, other));
                    is_one && hash.zip(catalog.hashes[id]).is_none_or(|(a, b)| a == b)
                };
                let ids = catalog.by_guid.entry(function.guid).or_default();
                let id = ids.iter().copied().find(is_same).unwrap_or_else(|| {
                    ids.push(catalog.definitions.next_key());
                    catalog.definitions.push(Vec::new())
                });
                catalog.definitions[id].push(definition);
                catalog.hashes[id] = catalog.hashes[id].or(hash);
            }
            catalog.export(module);
        }
        // The linker takes a strong definition over any weak one, and never sees an external copy.
        let ran = OnceCell::new();
        let is_strong = |it: &Definition| it.function().linkage == Linkage::Strong;
        for definitions in catalog.definitions.values_mut() {
            if definitions.iter().any(is_strong) {
                definitions.retain(is_strong);
                if definitions.len() > 1 && definitions.iter().all(|it| it.module.is_from_rustc()) {
                    choose_among_programs(definitions, ran.get_or_init(|| guids_that_ran(profile)));
                }
            } else if definitions.len() > 1 && !definitions.iter().all(Definition::is_external_copy)
            {
                definitions.retain(|it| !it.is_external_copy());
            }
        }
        catalog
    }

    fn export(&mut self, module: &Module) {
        let defined = self.guids_by_name(module);
        let public = (module.functions.iter()).filter(|f| f.linkage != Linkage::Local);
        for name in public.map(|f| &*f.name).chain(module.alias_names()) {
            if let Some(&guid) = defined.get(module.resolve(name)) {
                self.exported.entry(name.to_owned()).or_insert(guid);
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.values().flatten()
    }

    /// Gives a function a GUID that no other has.
    pub fn change_guid(&mut self, from: Guid, to: Guid) {
        let ids = self.by_guid.remove(&from);
        self.by_guid.extend(ids.map(|ids| (to, ids)));
        self.changed.insert(from, to);
    }

    /// The GUID that the profile has for it.
    pub fn guid(&self, function: &Function) -> Guid {
        *self.changed.get(&function.guid).unwrap_or(&function.guid)
    }

    /// How many functions have its GUID, itself included.
    pub fn namesakes(&self, function: &Function) -> usize {
        self.by_guid[&self.guid(function)].len()
    }

    pub fn guids_by_name<'a>(&self, module: &'a Module) -> HashMap<&'a str, Guid> {
        let functions = module.functions.iter();
        functions.map(|f| (f.name.as_str(), self.guid(f))).collect()
    }

    pub fn exported(&self, name: &str) -> Option<Guid> {
        let guid = self.exported.get(name)?;
        Some(*self.changed.get(guid).unwrap_or(guid))
    }

    pub fn first_definition(&self, guid: Guid) -> Option<&Function> {
        let id = *self.by_guid.get(&guid)?.first()?;
        Some(self.definitions[id][0].function())
    }
}

fn guids_that_ran(profile: Option<&Profile>) -> HashSet<Guid> {
    let records = profile.into_iter().flat_map(Profile::classic_records);
    records
        .filter(|it| it.counters.iter().any(|&it| it > 0))
        .map(|it| it.guid)
        .collect()
}

/// A workspace's programs may each define one unmangled name. Those that never ran have no claim to its counts.
fn choose_among_programs(definitions: &mut Vec<Definition>, ran: &HashSet<Guid>) {
    let has_run = |it: &Definition| {
        it.module
            .functions
            .iter()
            .any(|it| it.name.starts_with('_') && ran.contains(&it.guid))
    };
    match definitions.iter().any(has_run) {
        true => definitions.retain(has_run),
        false => definitions.truncate(1),
    }
    let sizes = |it: &Definition| {
        let body = it.body().ok()?;
        Some(Vec::from_iter(body.blocks.values().map(|it| {
            body.instructions_of(it)
                .iter()
                .filter(|it| it.has_cost())
                .count()
        })))
    };
    if definitions.len() > 1
        && (definitions[0].is_rust_entry() || definitions.iter().map(sizes).all_equal())
    {
        definitions.truncate(1);
        definitions[0].stands_for_several = true;
    }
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

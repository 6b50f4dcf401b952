//! Pairs the functions of two versions of a program by name.

use std::cell::OnceCell;

use super::pairs::{Pairs, Ties};
use super::signature;
use crate::analysis::FunctionId;
use crate::demangle::stable_name;
use crate::ir::SourceLine;
use crate::lean::require_whole;
use crate::workspace::code::{Code, file_name};
use crate::workspace::lookup::Run;

/// How many of a path's last steps may be needed to tell two files of one name apart.
const MOST_STEPS: usize = 8;

/// The function of `other` that this one is.
pub fn counterpart(run: &Run, id: FunctionId, other: &Run) -> Option<FunctionId> {
    let name = stable_name(&run.functions[id].name);
    let mut pairs = pair_namesakes([run, other], &name).into_iter();
    let found = pairs.find(|pair| pair[0] == id).map(|pair| pair[1]);
    found.or_else(|| by_guid(run, id, other))
}

/// Each function that has IR on some side: those of `after` in their order, and then the rest.
pub fn function_pairs(before: &Run, after: &Run) -> Vec<[Option<FunctionId>; 2]> {
    let runs = [before, after];
    let mut partners = runs.map(|_| cranelift_entity::SecondaryMap::new());
    for name in after.stable_names() {
        for [old, new] in pair_namesakes(runs, name) {
            (partners[0][old], partners[1][new]) = (Some(new), Some(old));
        }
    }
    let partner =
        |side: usize, id| partners[side][id].or_else(|| by_guid(runs[side], id, runs[1 - side]));
    let has_ir = |side: usize, id: FunctionId| runs[side].functions[id].definition.is_some();
    let later = after.functions.keys().filter(|&id| has_ir(1, id));
    let earlier = before.functions.keys().filter(|&id| has_ir(0, id));
    let earlier = earlier.map(|id| [Some(id), partner(0, id)]);
    (later.map(|id| [partner(1, id), Some(id)]))
        .chain(earlier.filter(|[_, new]| !new.is_some_and(|id| has_ir(1, id))))
        .collect()
}

/// A contextual profile has no name for a function that has no IR.
fn by_guid(run: &Run, id: FunctionId, other: &Run) -> Option<FunctionId> {
    let function = &run.functions[id];
    let lacks_ir = |&it: &FunctionId| {
        function.definition.is_none() || other.functions[it].definition.is_none()
    };
    other.with_guid(function.guid).filter(lacks_ir)
}

/// One of several functions that may have one name.
struct Candidate<'a> {
    run: &'a Run,
    id: FunctionId,
    origin: OnceCell<Option<SourceLine>>,
}

impl Candidate<'_> {
    /// A line of its own source, with the name that debug info gives it.
    fn origin(&self) -> Option<&SourceLine> {
        let find = || {
            let (definition, body) = self.run.functions[self.id].code()?;
            let mut instructions = body.instructions.iter();
            instructions.find_map(|it| definition.module.source_lines(it).pop())
        };
        self.origin.get_or_init(find).as_ref()
    }

    fn path_ending(&self, steps: usize) -> Option<Vec<String>> {
        let module = &self.run.functions[self.id].definition.as_ref()?.module;
        let path = match self.origin() {
            Some(line) => line.file.path.as_str().into(),
            None => module.source_path(),
        };
        let ending = path.rsplit(['/', '\\']).take(steps);
        Some(ending.map(str::to_owned).collect())
    }
}

/// Local functions may share a name, and so may the instances of a Rust generic without their hashes.
fn pair_namesakes(runs: [&Run; 2], name: &str) -> Vec<[FunctionId; 2]> {
    require_whole();
    let lists = runs.map(|run| {
        let candidate = |&id: &FunctionId| Candidate {
            run,
            id,
            origin: OnceCell::new(),
        };
        Vec::from_iter(run.namesakes(name).iter().map(candidate))
    });
    let function = |side: usize, at: usize| &runs[side].functions[lists[side][at].id];
    let defined = |side, at| Some(function(side, at)).filter(|it| it.definition.is_some());
    let mut pairs = Pairs::new(lists.each_ref().map(Vec::len));
    pairs.join_by(Ties::Leave, |side, at| {
        let definition = function(side, at).definition.as_ref()?;
        Some(std::ptr::from_ref(definition.function()))
    });
    pairs.join_by(Ties::Leave, |side, at| {
        defined(side, at).map(|it| (&it.name, it.guid))
    });
    // Debug info names a generic's arguments, which a legacy Rust symbol only hashes.
    let has_origins = OnceCell::new();
    let instance = |side: usize, at: usize| {
        let has_origin = |list: &Vec<Candidate>| list.iter().any(|it| it.origin().is_some());
        let has_origins = *has_origins.get_or_init(|| lists.iter().all(has_origin));
        let origin = lists[side][at].origin().filter(|_| has_origins);
        defined(side, at).map(|_| origin.map(|it| &it.function))
    };
    for steps in (0..=MOST_STEPS).rev() {
        pairs.join_by(Ties::Leave, |side, at| {
            Some((instance(side, at)?, lists[side][at].path_ending(steps)?))
        });
    }
    pairs.join_by(Ties::Leave, |side, at| {
        let module = file_name(defined(side, at)?.module_name());
        Some((instance(side, at)?, module))
    });
    for signature in [signature::of_function, signature::of_opcodes] {
        pairs.join_by(Ties::Leave, |side, at| {
            let code = Code::new(runs[side], lists[side][at].id).ok()?;
            Some((instance(side, at)?, signature(&code)))
        });
    }
    pairs.join_by(Ties::Leave, instance);
    pairs.join_by(Ties::InOrder, |side, at| Some(&function(side, at).name));
    let ids = |pair: [usize; 2]| [0, 1].map(|side| lists[side][pair[side]].id);
    pairs.iter().map(ids).collect()
}

//! Picks one dump of each module and function in a log.

use std::collections::{HashMap, HashSet};

use super::dump::{Dump, Stage};
use super::history::{History, Staged, compilations};
use crate::ir::function::Linkage;
use crate::ir::syntax::Token;

/// What becomes one module.
#[derive(Debug)]
pub(super) struct Choice<'a> {
    /// A module, or single functions in the log's order. Never empty.
    pub used: Vec<Staged<'a>>,
    /// How many dumps they were chosen from.
    pub modules: usize,
    pub functions: usize,
    pub source_filename: Option<Token<'a>>,
}

/// One compilation of a source file, of which whole modules were dumped.
struct Unit<'a> {
    history: History<'a>,
    /// What any of its dumps defines.
    names: HashSet<&'a str>,
    /// The dumps of its single functions.
    functions: Vec<Staged<'a>>,
}

impl<'a> Unit<'a> {
    /// No pass adds a function that other modules can call, and none takes them all away.
    fn goes_on_with(&self, dump: Staged) -> bool {
        let strong = |dump: &Dump<'a>| dump.definitions().any(|it| it.1 == Linkage::Strong);
        let mut exported = (dump.0.definitions().filter(|it| it.1 == Linkage::Strong)).peekable();
        let is_same_source = match exported.peek() {
            Some(_) => exported.all(|(name, _)| self.names.contains(name.text)),
            None => !self.history.dumps.last().is_some_and(|it| strong(it.0)),
        };
        let is_copy = dump.0.code() == self.history.first().code();
        is_copy || is_same_source && !self.history.starts_over(dump)
    }

    /// Whether these dumps, next to `module` in the log, are of its functions. Some of those may
    /// have been inlined and deleted.
    fn has(&self, functions: &[Dump], module: &Dump) -> bool {
        let mut known = (functions.iter()).map(|it| self.names.contains(it.function_name()));
        match functions[0].job == module.job {
            true => known.any(|is_known| is_known),
            false => known.all(|is_known| is_known),
        }
    }
}

/// The choices come in the log's order.
pub(super) fn choose<'a>(dumps: &'a [Dump<'a>]) -> Vec<Choice<'a>> {
    // The usual file is spared the search for counters.
    if let [only] = dumps
        && only.is_module
    {
        return vec![whole(&History::new((only, Stage::Plain)), 0)];
    }
    let (mut units, modules) = units(dumps);
    let mut choices = Vec::new();
    for loose in assign_functions(dumps, &mut units, &modules) {
        choices.extend(single_functions(&loose, None));
    }
    for unit in &units {
        let has_counters = |dumps: &[Staged]| dumps.iter().any(|it| it.1 == Stage::Counted);
        // A whole module is worth more than a function of another moment, but not than counters.
        match has_counters(&unit.functions) && !has_counters(&unit.history.dumps) {
            true => choices.extend(single_functions(&unit.functions, Some(unit))),
            false => choices.push(whole(&unit.history, unit.functions.len())),
        }
    }
    choices.sort_by_key(|choice| choice.used[0].0.span.start());
    choices
}

fn whole<'a>(history: &History<'a>, functions: usize) -> Choice<'a> {
    Choice {
        used: vec![history.choice()],
        modules: history.dumps.len(),
        functions,
        source_filename: history.first().source_filename,
    }
}

fn single_functions<'a>(dumps: &[Staged<'a>], unit: Option<&Unit<'a>>) -> Vec<Choice<'a>> {
    let choice = |histories: Vec<History<'a>>| {
        let mut used: Vec<Staged> = histories.iter().map(History::choice).collect();
        used.sort_by_key(|it| it.0.span.start());
        Choice {
            used,
            modules: unit.map_or(0, |unit| unit.history.dumps.len()),
            functions: histories.iter().map(|it| it.dumps.len()).sum(),
            source_filename: unit.and_then(|unit| unit.history.first().source_filename),
        }
    };
    compilations(dumps).into_iter().map(choice).collect()
}

/// Also gives each dump of a module, with the index of its unit.
fn units<'a>(dumps: &'a [Dump<'a>]) -> (Vec<Unit<'a>>, Vec<(&'a Dump<'a>, usize)>) {
    let (mut units, mut modules) = (Vec::<Unit>::new(), Vec::new());
    let mut latest: HashMap<_, usize> = HashMap::new();
    for dump in dumps.iter().filter(|dump| dump.is_module) {
        let staged = (dump, dump.stage());
        let name = dump.source_filename.map(|name| name.text);
        let index = match latest.get(&name) {
            Some(&index) if units[index].goes_on_with(staged) => {
                units[index].history.push(staged);
                index
            }
            _ => {
                units.push(Unit {
                    history: History::new(staged),
                    names: HashSet::new(),
                    functions: Vec::new(),
                });
                units.len() - 1
            }
        };
        let defined = dump.definitions().map(|(name, _)| name.text);
        (units[index].names).extend(defined.chain(dump.aliases.iter().copied()));
        latest.insert(name, index);
        modules.push((dump, index));
    }
    (units, modules)
}

/// Gives single functions to the module before or after them. Returns the stretches of neither.
fn assign_functions<'a>(
    dumps: &'a [Dump<'a>],
    units: &mut [Unit<'a>],
    modules: &[(&Dump, usize)],
) -> Vec<Vec<Staged<'a>>> {
    let mut unassigned = Vec::new();
    for (position, gap) in dumps.split(|dump| dump.is_module).enumerate() {
        let before = position.checked_sub(1).map(|it| modules[it]);
        let after = modules.get(position).copied();
        let is_within_unit = before.zip(after).is_some_and(|(a, b)| a.1 == b.1);
        let mut loose = Vec::new();
        for stretch in gap.chunk_by(|a, b| a.job == b.job) {
            let mut neighbours: Vec<_> = before.into_iter().chain(after).collect();
            neighbours.sort_by_key(|(module, _)| module.job != stretch[0].job);
            let owner = (neighbours.into_iter())
                .find(|&(module, unit)| is_within_unit || units[unit].has(stretch, module));
            let staged = stretch.iter().map(|dump| (dump, dump.stage()));
            match owner {
                Some((_, unit)) => units[unit].functions.extend(staged),
                None => loose.extend(staged),
            }
        }
        unassigned.push(loose);
    }
    unassigned
}

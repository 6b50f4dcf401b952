//! Between what users type and a program's functions and contexts.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::error::{Error, bail, fault};
use super::pairing::LastOrigins;
use crate::analysis::{CallGraph, FunctionId, Origin, Paths, Pattern, ProfileKind, Program, Scope};
use crate::demangle;
use crate::draw::clip;
use crate::guid::Guid;
use crate::ir::Module;
use crate::profile::{Profile, Weighting};
use crate::share::{ContextPath, OUTSIDE, Start};

/// A longer name would make a path harder to read than a GUID does.
const LONGEST_KEY: usize = 48;
const MOST_CANDIDATES: usize = 8;
/// In a path that stands for many contexts, each of which has to be followed along it.
const MOST_CALLS: usize = 1000;

/// A program whose functions can be found by name.
#[derive(Debug)]
pub(crate) struct Run {
    program: Program,
    by_name: HashMap<String, Vec<FunctionId>>,

    by_stable_name: OnceLock<HashMap<String, Vec<FunctionId>>>,
    /// By weighting.
    call_graphs: [OnceLock<CallGraph>; 3],
    pub last_origins: LastOrigins,
}

impl Deref for Run {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.program
    }
}

fn by(program: &Program, name: fn(&str) -> String) -> HashMap<String, Vec<FunctionId>> {
    (program.functions.keys()).into_group_map_by(|&id| name(&program.functions[id].name))
}

impl Run {
    pub fn new(modules: &[Arc<Module>], profile: Option<Arc<Profile>>, paths: Paths) -> Self {
        let program = Program::screened(modules, profile, paths);
        let by_name = by(&program, str::to_owned);
        Self {
            program,
            by_name,
            by_stable_name: OnceLock::new(),
            call_graphs: Default::default(),
            last_origins: LastOrigins::default(),
        }
    }

    pub fn call_graph(&self, weighting: Weighting) -> &CallGraph {
        self.call_graphs[weighting as usize].get_or_init(|| CallGraph::new(self, weighting))
    }

    /// Why the profile lacks a function, if there is more to say than that it did not run.
    pub fn absence(&self, id: FunctionId) -> Option<String> {
        let explanation = self.functions[id].explanation.as_ref();
        let found = explanation.or_else(|| self.absences().get(&id));
        Some(format!("its counts are unknown: {}", found?.evidence))
    }

    /// Text that [`Self::find`] takes to this function alone, and that is safe in a path.
    pub fn key(&self, id: FunctionId) -> String {
        let function = &self.functions[id];
        let name = &function.name;
        let is_plain = name.len() <= LONGEST_KEY
            && name.starts_with(|first: char| !first.is_ascii_digit())
            && (name.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte))
            && name != OUTSIDE
            && !function.is_rust_entry()
            && !name.contains("...");
        if is_plain && self.by_name[name].len() == 1 {
            name.clone()
        } else if self.with_guid(function.guid) == Some(id) {
            function.guid.to_string()
        } else {
            self.short_name(id).to_owned()
        }
    }

    /// `None` unless just one function has it.
    pub fn with_symbol(&self, symbol: &str) -> Option<FunctionId> {
        self.by_name.get(symbol)?.iter().copied().exactly_one().ok()
    }

    /// The short name for a symbol, which need not be one of the program's functions.
    pub fn name_for(&self, symbol: &str) -> String {
        self.with_symbol(symbol).map_or_else(
            || demangle::brief(symbol),
            |id| self.short_name(id).to_owned(),
        )
    }

    fn by_stable_name(&self) -> &HashMap<String, Vec<FunctionId>> {
        (self.by_stable_name).get_or_init(|| by(self, demangle::stable_name))
    }

    /// In no order. See [`demangle::stable_name`].
    pub fn stable_names(&self) -> impl Iterator<Item = &String> {
        self.by_stable_name().keys()
    }

    /// The functions that have this stable name.
    pub fn namesakes(&self, name: &str) -> &[FunctionId] {
        self.by_stable_name().get(name).map_or(&[], Vec::as_slice)
    }

    /// The function that a symbol stands for in a module: its own, or else one that is not local.
    pub fn seen_from(&self, module: &Module, symbol: &str) -> Option<FunctionId> {
        let mut namesakes = self.by_name.get(symbol)?.iter().copied();
        let own = namesakes.clone().find(|&id| {
            let definition = self.functions[id].definition.as_ref();
            definition.is_some_and(|it| std::ptr::eq(&*it.module, module))
        });
        own.or_else(|| namesakes.find(|&id| self.functions[id].guid == Guid::of(symbol.as_bytes())))
    }

    /// By GUID, IR name, short name or demangled name, in that order. Never empty.
    pub fn find_all(&self, text: &str) -> Result<Vec<FunctionId>, Error> {
        let text = text.trim();
        let by_guid = text
            .parse()
            .ok()
            .and_then(|guid: Guid| self.with_guid(guid));
        let symbol = text.strip_prefix('@').unwrap_or(text);
        let those = |is_it: &dyn Fn(FunctionId) -> bool| {
            let found: Vec<_> = self
                .functions
                .keys()
                .filter(|&id| {
                    is_it(id)
                        && (self.short_name(id) == text && text != "main"
                            || !self.functions[id].is_rust_entry())
                })
                .collect();
            (!found.is_empty()).then_some(found)
        };
        (by_guid.map(|id| vec![id]))
            .or_else(|| {
                self.by_name
                    .get(symbol)
                    .filter(|it| !self.functions[it[0]].is_rust_entry())
                    .cloned()
            })
            .or_else(|| those(&|id| self.short_name(id) == text))
            .or_else(|| those(&|id| demangle::is_called(&self.functions[id].name, text)))
            .or_else(|| those(&|id| self.answers_with_file(id, text)))
            // A profile alone has no names, but a public function's GUID follows from its name.
            .or_else(|| {
                self.with_guid(Guid::of(symbol.as_bytes()))
                    .map(|id| vec![id])
            })
            .ok_or_else(|| {
                let lower = text.to_lowercase();
                let similar = those(&|id| self.short_name(id).to_lowercase().contains(&lower));
                let hint = similar.map(|ids| format!("; these come close:{}", self.list(&ids)));
                let hint = hint.unwrap_or_else(|| match text.contains('/') {
                    true => "; in a path, each call is written `/SITE:CALLEE`".to_owned(),
                    false => String::new(),
                });
                fault!("no function is called `{text}`{hint}")
            })
    }

    /// Whether the text is `NAME (FILE)`, with the end of the path of the function's IR. Stored views
    /// name local functions so.
    fn answers_with_file(&self, id: FunctionId, text: &str) -> bool {
        fn parts(name: &str) -> Option<(&str, &str)> {
            name.strip_suffix(')')?.rsplit_once(" (")
        }
        (parts(text).zip(parts(self.short_name(id)))).is_some_and(|((name, file), (own, _))| {
            name == own && Path::new(self.functions[id].module_name()).ends_with(file)
        })
    }

    /// Of several that answer to the name, takes the only one that the profile has.
    pub fn find(&self, text: &str) -> Result<FunctionId, Error> {
        let found = self.find_all(text)?;
        let is_profiled = |&id: &_| self.functions[id].is_profiled();
        let profiled: Vec<FunctionId> = found.iter().copied().filter(is_profiled).collect();
        let rivals = if profiled.is_empty() {
            &found
        } else {
            &profiled
        };
        match rivals[..] {
            [id] => Ok(id),
            _ => Err(fault!(
                "several functions are called `{text}`; name one by its GUID:{}",
                self.list(rivals)
            )),
        }
    }

    fn list(&self, ids: &[FunctionId]) -> String {
        let line = |&id: &FunctionId| {
            let name = clip(self.short_name(id), 100);
            format!("\n  {:>20}  {name}", self.functions[id].guid.0)
        };
        let more = ids.len().checked_sub(MOST_CANDIDATES + 1);
        let lines = ids.iter().take(MOST_CANDIDATES).map(line);
        (lines.chain(more.map(|more| format!("\n  and {} more", more + 1)))).collect()
    }

    /// `None` stands for the whole run.
    pub fn scope(&self, context: Option<&str>) -> Result<Scope, Error> {
        use ProfileKind::{Classic, Weights};
        match context {
            None => Ok(Scope::Whole),
            Some(_) if matches!(self.profile_kind, Classic | Weights) => {
                Err(Error::new("only a contextual profile has contexts"))
            }
            Some(OUTSIDE) => Ok(Scope::Outside),
            Some(text) => self.pattern(text).map(Scope::Contexts),
        }
    }

    pub fn pattern(&self, text: &str) -> Result<Pattern, Error> {
        let path = ContextPath::parse(text);
        if path.calls.len() > MOST_CALLS && (path.is_folded || path.start != Start::Root) {
            bail!("a path with `...` or `~` is over the limit of {MOST_CALLS} calls");
        }
        let call = |(site, callee): &(u32, String)| Ok((*site, self.find(callee)?));
        Ok(Pattern {
            is_folded: path.is_folded,
            origin: match &path.start {
                Start::Root => Origin::Root,
                Start::Under(root) => Origin::Under(self.find(root)?),
                Start::Anywhere => Origin::Anywhere,
            },
            top: self.find(&path.top)?,
            calls: path.calls.iter().map(call).collect::<Result<_, _>>()?,
        })
    }

    pub fn path(&self, pattern: &Pattern) -> ContextPath {
        let call = |&(site, callee): &(u32, FunctionId)| (site, self.key(callee));
        ContextPath {
            is_folded: pattern.is_folded,
            start: match pattern.origin {
                Origin::Root => Start::Root,
                Origin::Under(root) => Start::Under(self.key(root)),
                Origin::Anywhere => Start::Anywhere,
            },
            top: self.key(pattern.top),
            calls: pattern.calls.iter().map(call).collect(),
        }
    }

    /// The text that [`Self::scope`] takes.
    pub fn context(&self, scope: &Scope) -> Option<String> {
        match scope {
            Scope::Whole => None,
            Scope::Outside => Some(OUTSIDE.to_owned()),
            Scope::Contexts(pattern) => Some(self.path(pattern).to_string()),
        }
    }

    /// A scope in a few words: the root, or the last callers.
    pub fn describe(&self, scope: &Scope) -> String {
        const MOST_CALLERS: usize = 3;
        let pattern = match scope {
            Scope::Whole if self.profile_kind == ProfileKind::Weights => {
                return "inferred from weights".to_owned();
            }
            Scope::Whole => return "whole run".to_owned(),
            Scope::Outside => return "outside any context".to_owned(),
            Scope::Contexts(pattern) => pattern,
        };
        let name = |(caller, _)| self.short_name(caller);
        let mut callers: Vec<&str> = pattern.call_sites().map(name).collect();
        if callers.len() > MOST_CALLERS {
            callers.splice(1..=callers.len() - MOST_CALLERS, ["…"]);
        }
        match pattern.origin {
            Origin::Under(root) if callers.is_empty() => self.short_name(root).to_owned(),
            Origin::Under(root) => {
                format!("{} › … › {}", self.short_name(root), callers.join(" › "))
            }
            Origin::Root if callers.is_empty() => "as a root".to_owned(),
            Origin::Anywhere if callers.is_empty() => "all contexts".to_owned(),
            Origin::Root | Origin::Anywhere => callers.join(" › "),
        }
    }
}

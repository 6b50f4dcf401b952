//! Which counters a function has: contextual or classic, under what name, and for what hash.

use std::collections::HashMap;

use memchr::memmem;

use super::call::subject;
use super::lexer::{Lexer, Span, Token, TokenKind};
use super::module::{Function, Linkage, Module};
use crate::guid::Guid;

const LABEL_PREFIX: &str = "__profn_";
/// What LLVM turns into `_` when it names a global after a local function.
const UNSAFE_IN_LABEL: [char; 8] = ['-', ':', ';', '<', '>', '/', '"', '\''];

/// A global that holds the name by which a classic profile knows a function.
#[derive(Debug, Clone)]
pub(super) struct CounterLabel {
    global: String,
    profile_name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Instrumentation {
    None,
    Contextual,
    /// With the hash of the control-flow graph that the counters were placed on.
    Classic(u64),
    /// The intrinsics have become loads and stores.
    Lowered,
}

/// The name of the global that a classic build gives to a local function of this profile name.
pub fn counter_label(profile_name: &str) -> String {
    LABEL_PREFIX.to_owned() + &profile_name.replace(UNSAFE_IN_LABEL, "_")
}

/// What tells a function's own counters from those of functions that were inlined into it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Owner<'a> {
    pub name: &'a str,
    pub linkage: Linkage,
    /// The global that its classic counters name, where that is known.
    pub label: Option<&'a str>,
}

impl Owner<'_> {
    /// Whether an intrinsic whose first argument is this global counts for this function.
    pub fn owns(self, global: &str) -> bool {
        let name = unmarked(self.name);
        match (self.label, global.strip_prefix(LABEL_PREFIX)) {
            (_, None) => global == self.name,
            (Some(label), _) => global == label,
            (None, Some(rest)) if self.linkage == Linkage::Local => rest
                .strip_suffix(&name.replace(UNSAFE_IN_LABEL, "_"))
                .is_some_and(|path| path.is_empty() || path.ends_with('_')),
            (None, Some(rest)) => rest == name,
        }
    }

    /// What the first of its own counters in `code` names, and the hash that it gives.
    pub fn first_counter(self, text: &str, code: Span) -> Option<(Token<'_>, u64)> {
        counters(text, code).find(|(global, _)| self.owns(&global.name()))
    }

    pub fn instrumentation(self, text: &str, code: Span) -> Instrumentation {
        let mentions = |name| text[code.range()].contains(name);
        match self.first_counter(text, code) {
            Some((global, hash)) if global.name().starts_with(LABEL_PREFIX) => {
                Instrumentation::Classic(hash)
            }
            Some(_) => Instrumentation::Contextual,
            None if mentions("__profc_") || mentions("@__llvm_ctx_profile_") => {
                Instrumentation::Lowered
            }
            None => Instrumentation::None,
        }
    }
}

/// A leading `\01` only tells the code generator to add no prefix.
fn unmarked(name: &str) -> &str {
    name.strip_prefix('\x01').unwrap_or(name)
}

/// The global and the hash of each counter in `code`.
fn counters(text: &str, code: Span) -> impl Iterator<Item = (Token<'_>, u64)> {
    let found = memmem::find_iter(text[code.range()].as_bytes(), "@llvm.instrprof.increment");
    let mut position = code.start();
    found.filter_map(move |offset| {
        let start = Some(code.start() + offset).filter(|&start| start >= position)?;
        let mut tokens = Lexer::new(text, Span::new(start, code.end()));
        let arguments = (tokens.nth(1)?.text == "(").then(|| tokens.items());
        position = tokens.position();
        let arguments = arguments??;
        let hash = arguments.get(1)?.last.text.parse::<Guid>().ok()?.0;
        Some((subject(text, arguments.first()?)?, hash))
    })
}

impl Function {
    pub(super) fn owner(&self) -> Owner<'_> {
        Owner {
            name: &self.name,
            linkage: self.linkage,
            label: self.label.as_ref().map(|label| &*label.global),
        }
    }

    /// The name that a classic profile has for it, if the module says.
    pub fn profile_name(&self) -> Option<&str> {
        Some(&self.label.as_ref()?.profile_name)
    }
}

impl Module {
    /// Looks at the first of the function's own counters, and decodes nothing else.
    pub fn instrumentation(&self, function: &Function) -> Instrumentation {
        (function.owner()).instrumentation(&self.text, function.body_span())
    }

    /// The global that the function's counters name, for a dump that does not define it.
    pub fn undefined_label(&self, function: &Function) -> Option<String> {
        let (global, _) = (function.owner()).first_counter(&self.text, function.body_span())?;
        let global = global.name().into_owned();
        (function.label.is_none() && global.starts_with(LABEL_PREFIX)).then_some(global)
    }

    /// Ties each function to its `@__profn_…` global. The name in there decides the GUID, as flags
    /// and older compilers spell a local function's path in other ways.
    pub(super) fn read_counter_labels(&mut self) {
        let mut labels: HashMap<String, (CounterLabel, Guid)> = HashMap::new();
        for (label, guid) in self.globals.iter().filter_map(|&it| self.label_in(it)) {
            let whole = &label.profile_name;
            // A local function's name follows its path: after `;`, or before LLVM 18 after `:`.
            let separator = if whole.contains(';') { ';' } else { ':' };
            for (at, _) in whole.match_indices(separator) {
                let name = whole[at + 1..].to_owned();
                labels.entry(name).or_insert((label.clone(), guid));
            }
            labels.insert(whole.clone(), (label, guid));
        }
        for function in &mut self.functions {
            if let Some((label, guid)) = labels.remove(unmarked(&function.name)) {
                (function.label, function.guid) = (Some(label), guid);
            }
        }
    }

    fn label_in(&self, global: Span) -> Option<(CounterLabel, Guid)> {
        let mut tokens = self.tokens(global);
        let global = (tokens.next()?.name()).into_owned();
        global.strip_prefix(LABEL_PREFIX)?;
        let text = tokens.find(|token| token.kind == TokenKind::String)?;
        let label = CounterLabel {
            global,
            profile_name: text.name().into_owned(),
        };
        Some((label, Guid::of(&text.bytes())))
    }
}

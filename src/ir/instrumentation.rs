//! Which counters a function has: contextual or classic, under what name, and for what hash.

use std::collections::HashMap;

use memchr::memmem;

use super::call::subject;
use super::lexer::{Span, Token, TokenKind};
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

impl Function {
    /// Whether an intrinsic whose first argument is this global counts for this function.
    pub(super) fn owns(&self, global: &str) -> bool {
        let name = self.name.trim_start_matches('\x01');
        match (&self.label, global.strip_prefix(LABEL_PREFIX)) {
            (_, None) => global == self.name,
            (Some(label), _) => global == label.global,
            // A dump of single functions leaves the globals out.
            (None, Some(rest)) if self.linkage == Linkage::Local => rest
                .strip_suffix(&name.replace(UNSAFE_IN_LABEL, "_"))
                .is_some_and(|path| path.is_empty() || path.ends_with('_')),
            (None, Some(rest)) => rest == name,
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
        let mentions = |name: &str| self.mentions(function, name).next().is_some();
        match self.first_counter(function) {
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

    /// The global that the function's counters name, for a dump that does not define it.
    pub fn undefined_label(&self, function: &Function) -> Option<String> {
        let (global, _) = self.first_counter(function)?;
        function.label.is_none().then(|| global.name().into_owned())
    }

    fn mentions(&self, function: &Function, text: &str) -> impl Iterator<Item = usize> {
        let body = function.body_span();
        let found = memmem::find_iter(self.slice(body).as_bytes(), text.as_bytes()).into_owned();
        found.map(move |offset| body.start() + offset)
    }

    fn first_counter(&self, function: &Function) -> Option<(Token<'_>, u64)> {
        let counter = |start: usize| {
            let mut tokens = self.tokens(Span::new(start, function.span.end()));
            tokens.nth(1).filter(|token| token.text == "(")?;
            let arguments = tokens.items()?;
            let global = subject(&self.text, arguments.first()?)?;
            let hash = arguments.get(1)?.last.text.parse::<Guid>().ok()?.0;
            function.owns(&global.name()).then_some((global, hash))
        };
        (self.mentions(function, "@llvm.instrprof.increment")).find_map(counter)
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
            if let Some((label, guid)) = labels.remove(function.name.trim_start_matches('\x01')) {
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

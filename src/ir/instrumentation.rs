//! Which counters a function has: contextual or classic, under what name, and for what hash.

use std::borrow::Cow;
use std::collections::HashMap;

use memchr::{memchr2, memmem, memrchr};

use super::bytes::end_of_line;
use super::call::first_global;
use super::function::{Function, Linkage};
use super::module::Module;
use super::syntax::{Lexer, Span, Token, TokenKind, end_of_string};
use crate::demangle::unescaped;
use crate::guid::Guid;

pub(super) const LABEL_PREFIX: &str = "__profn_";
const COUNTERS_PREFIX: &str = "__profc_";
/// What LLVM turns into `_` when it names a global after a local function.
const UNSAFE_IN_LABEL: [char; 8] = ['-', ':', ';', '<', '>', '/', '"', '\''];
/// Far more than a path has. The bound keeps a name that is all separators cheap.
const SEPARATORS_IN_PATH: usize = 8;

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
    /// The global that its classic counters name, unless that is the prefix and its bare name.
    pub label: Option<&'a str>,
}

impl Owner<'_> {
    /// Whether an intrinsic whose first argument is this global counts for this function.
    pub fn owns(self, global: &str) -> bool {
        match (self.label, global.strip_prefix(LABEL_PREFIX)) {
            (_, None) => global == self.name,
            (Some(label), _) => global == label,
            (None, Some(rest)) => rest == unescaped(self.name),
        }
    }

    /// What the first of its own counters in `code` names, and the hash that it gives.
    pub fn first_counter(self, text: &str, code: Span) -> Option<(Token<'_>, u64)> {
        counters(text, code).find(|(global, _)| self.owns(&global.name()))
    }

    pub fn instrumentation(self, text: &str, code: Span) -> Instrumentation {
        let mentions = |name| occurrences(text, code, name).next();
        match self.first_counter(text, code) {
            Some((global, hash)) if global.name().starts_with(LABEL_PREFIX) => {
                Instrumentation::Classic(hash)
            }
            Some(_) => Instrumentation::Contextual,
            None => match mentions(COUNTERS_PREFIX).or_else(|| mentions("@__llvm_ctx_profile_")) {
                Some(_) => Instrumentation::Lowered,
                None => Instrumentation::None,
            },
        }
    }
}

/// The label of a local function, told from its code alone.
pub(super) fn label_in_code(
    name: &str,
    linkage: Linkage,
    text: &str,
    code: Span,
) -> Option<String> {
    if linkage != Linkage::Local {
        return None;
    }
    let globals = counters(text, code).map(|(global, _)| global.name());
    named_after(name, LABEL_PREFIX, globals)
}

/// The global that holds a local function's counters, once they are lowered.
pub(super) fn lowered_counters(name: &str, text: &str, code: Span) -> Option<String> {
    let globals = Lexer::new(text, code).filter(|token| token.kind == TokenKind::Global);
    named_after(name, COUNTERS_PREFIX, globals.map(Token::name))
}

/// A prefix, a path, `_` and the name. Once `my_f` is inlined into `f`, two globals end so. The
/// right one has a file's name, and nothing after that.
fn named_after<'a>(
    name: &str,
    prefix: &str,
    globals: impl Iterator<Item = Cow<'a, str>>,
) -> Option<String> {
    let ending = format!("_{}", unescaped(name).replace(UNSAFE_IN_LABEL, "_"));
    let ranked = globals.filter_map(|global| {
        let path = global.strip_prefix(prefix)?.strip_suffix(&ending)?;
        Some(((!path.contains('.'), path.len()), global))
    });
    ranked.min().map(|(_, global)| global.into_owned())
}

/// Where `word` stands in `code`, outside comments and strings.
fn occurrences(text: &str, code: Span, word: &'static str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    // All before this is dealt with, and it is in no comment or string.
    let mut position = code.start();
    let found = memmem::find_iter(&bytes[code.range()], word).map(move |it| code.start() + it);
    found.filter(move |&start| {
        let Some(skipped) = bytes.get(position..start) else {
            return false;
        };
        position += memrchr(b'\n', skipped).unwrap_or(0);
        while let Some(at) = (bytes.get(position..start)).and_then(|it| memchr2(b';', b'"', it)) {
            position = match bytes[position + at] {
                b';' => end_of_line(bytes, position + at),
                _ => end_of_string(bytes, position + at),
            };
        }
        // A global's name may be quoted.
        let is_code = position <= start || bytes[..start].ends_with(b"@\"");
        position = position.max(start);
        is_code
    })
}

/// The global and the hash of each counter in `code`.
fn counters(text: &str, code: Span) -> impl Iterator<Item = (Token<'_>, u64)> {
    let found = occurrences(text, code, "@llvm.instrprof.increment");
    let mut position = code.start();
    found.filter_map(move |start| {
        let start = Some(start).filter(|&start| start >= position)?;
        let mut tokens = Lexer::new(text, Span::new(start, code.end()));
        let arguments = (tokens.nth(1)?.text == "(").then(|| tokens.items());
        position = tokens.position();
        let arguments = arguments??;
        let hash = arguments.get(1)?.last.text.parse::<Guid>().ok()?.0;
        Some((first_global(text, arguments.first()?.span())?, hash))
    })
}

impl Function {
    pub(super) fn owner(&self) -> Owner<'_> {
        Owner {
            name: &self.name,
            label: self.label.as_deref(),
        }
    }

    /// The name that a classic profile has for it, if the module says.
    pub fn profile_name(&self) -> Option<&str> {
        self.profile_name.as_deref()
    }
}

impl Module {
    /// Looks at the first of the function's own counters, and decodes nothing else.
    pub fn instrumentation(&self, function: &Function) -> Instrumentation {
        self.code(function).map_or(Instrumentation::None, |code| {
            function.owner().instrumentation(code.text, code.span)
        })
    }

    /// The global that the function's counters name, for a dump that does not define it.
    pub fn undefined_label(&self, function: &Function) -> Option<String> {
        let code = self.code(function).ok()?;
        let (global, _) = function.owner().first_counter(code.text, code.span)?;
        let global = global.name().into_owned();
        (function.profile_name.is_none() && global.starts_with(LABEL_PREFIX)).then_some(global)
    }

    /// The version and the flags with which the module's classic counters were placed.
    pub fn raw_profile_version(&self) -> Option<u64> {
        let mut globals = self.globals.iter().map(|&global| self.tokens(global));
        let mut tokens = globals.find(|it| it.clone().eat("@__llvm_profile_raw_version"))?;
        tokens.find_map(|token| token.text.parse().ok())
    }

    /// Ties each function to its `@__profn_…` global. The name in there decides the GUID, as flags
    /// and older compilers spell a local function's path in other ways.
    pub(super) fn read_counter_labels(&mut self) {
        let names = self.functions.iter().map(|it| unescaped(&it.name));
        let by_name: HashMap<&str, usize> = names.zip(0..).collect();
        let tie = |&global: &Span| {
            let mut tokens = self.tokens(global);
            let label = (tokens.next()).filter(|it| it.name().starts_with(LABEL_PREFIX))?;
            let text = tokens.find(|token| token.kind == TokenKind::String)?;
            let name = text.name().into_owned();
            // A local function's name follows its path: after `;`, or before LLVM 18 after `:`.
            let local = (name.match_indices([';', ':']).take(SEPARATORS_IN_PATH + 1))
                .filter_map(|(at, _)| by_name.get(&name[at + 1..]))
                .find(|&&index| self.functions[index].linkage == Linkage::Local);
            let index = *by_name.get(&*name).or(local)?;
            let guid = Guid::of(&text.bytes());
            Some((index, label.name().into_owned(), name, guid))
        };
        let ties: Vec<_> = self.globals.iter().filter_map(tie).collect();
        for (index, label, name, guid) in ties {
            let function = &mut self.functions[index];
            (function.label, function.profile_name) = (Some(label), Some(name));
            function.guid = guid;
        }
    }

    /// The same for dumps that leave the globals out.
    pub(super) fn infer_counter_labels(&mut self) {
        for function in self.functions.iter_mut().filter(|it| it.label.is_none()) {
            let code = function.body_span();
            function.label = label_in_code(&function.name, function.linkage, &self.text, code);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Kind, read_modules};

    /// A function with one counter for each of these globals. The hash is the counter's position.
    fn function(header: &str, globals: &[&str]) -> String {
        let counter = |(hash, global)| {
            format!("  call void @llvm.instrprof.increment({global}, i64 {hash}, i32 1, i32 0)\n")
        };
        let counters: String = globals.iter().enumerate().map(counter).collect();
        format!("define {header}() {{\n{counters}  ret void\n}}\n")
    }

    fn module(parts: &[&str]) -> Module {
        read_modules("a.ll", &parts.concat()).unwrap().remove(0)
    }

    fn own_counters(module: &Module, index: usize) -> Vec<bool> {
        let body = module.body(&module.functions[index]).unwrap();
        let markers = body.instructions.iter().filter_map(|it| match it.kind {
            Kind::Increment(marker) => Some(marker.is_own),
            _ => None,
        });
        markers.collect()
    }

    #[test]
    fn the_label_gives_the_name_and_the_guid_in_any_spelling() {
        for (header, name) in [
            ("void @f", "f"),
            ("void @\"\\01f\"", "f"),
            ("linkonce_odr void @f", "f"),
            ("internal void @f", "f"),
            ("internal void @f", "other/a.c;f"),
            ("internal void @f", "a.c:f"),
            ("internal void @f", "C:/odd;dir/a.c:f"),
            ("internal void @\"\\01-[A f:]\"", "a.m:-[A f:]"),
        ] {
            let module = module(&[
                "source_filename = \"a.c\"\n",
                &format!("@__profn_x = private constant [1 x i8] c\"{name}\"\n"),
                &function(header, &["ptr @__profn_inlined", "ptr @__profn_x"]),
            ]);
            let function = &module.functions[0];
            assert_eq!(function.profile_name(), Some(name));
            assert_eq!(function.guid, Guid::of(name.as_bytes()));
            assert_eq!(
                module.instrumentation(function),
                Instrumentation::Classic(1)
            );
            assert_eq!(module.undefined_label(function), None);
            assert_eq!(own_counters(&module, 0), [false, true]);
        }
    }

    #[test]
    fn a_name_that_only_ends_alike_is_another_functions() {
        let module = module(&[
            "source_filename = \"a.c\"
            @__profn_a.c_my_f = private constant [8 x i8] c\"a.c;my_f\"
            @__profn_a.c_g = private constant [5 x i8] c\"a.c;g\"\n",
            &function("internal void @f", &["ptr @__profn_a.c_my_f"]),
            &function("void @g", &["ptr @__profn_a.c_g"]),
        ]);
        for function in &module.functions {
            assert_eq!(function.profile_name(), None);
            assert_eq!(module.instrumentation(function), Instrumentation::None);
        }
    }

    #[test]
    fn without_globals_the_label_is_told_from_the_code() {
        let typed =
            "i8* getelementptr inbounds ([9 x i8], [9 x i8]* @__profn_d_a.c_f, i32 0, i32 0)";
        let inlined = ["ptr @__profn_my_f", "ptr @__profn_d_a.c_my_f"];
        let module = module(&[
            &function("internal void @f", &[inlined[0], inlined[1], typed]),
            &function("void @my_f", &[inlined[1], inlined[0]]),
        ]);
        assert_eq!(own_counters(&module, 0), [false, false, true]);
        assert_eq!(own_counters(&module, 1), [false, true]);
        let label = module.undefined_label(&module.functions[0]);
        assert_eq!(label, Some(counter_label("d/a.c;f")));
    }

    #[test]
    fn tells_the_kinds_of_counter_apart() {
        let module = module(&[
            &function("void @own", &["ptr @own"]),
            &function("void @host", &["ptr @own"]),
            "define void @told() {\n  ; @llvm.instrprof.increment(ptr @told, i64 1) @__profc_told\n  ret void\n}\n",
            "define void @late() {\n  store i64 1, ptr @__profc_late\n  ret void\n}",
        ]);
        let kinds = module.functions.iter().map(|it| module.instrumentation(it));
        let expected = [
            Instrumentation::Contextual,
            Instrumentation::None,
            Instrumentation::None,
            Instrumentation::Lowered,
        ];
        assert_eq!(kinds.collect::<Vec<_>>(), expected);
        assert_eq!(module.undefined_label(&module.functions[0]), None);
    }
}

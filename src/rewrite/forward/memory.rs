//! What is known of the memory at a global variable or an argument.

use super::index::Index;
use crate::ir::Span;

/// The linker may take another module's definition in the place of one with such a linkage.
const REPLACEABLE: [&str; 9] = [
    "external",
    "extern_weak",
    "available_externally",
    "weak",
    "weak_odr",
    "linkonce",
    "linkonce_odr",
    "common",
    "appending",
];
const BOUND_LOCALLY: [&str; 5] = ["private", "internal", "dso_local", "hidden", "protected"];
/// LLVM aligns a larger variable to this, unless it is told otherwise.
const LARGE: u64 = 16;
const TYPED_ARGUMENTS: [&str; 3] = ["byval", "byref", "sret"];

#[derive(Debug, Clone, Copy)]
pub(super) struct Memory {
    pub is_constant: bool,
    pub space: u32,
    pub readable: u64,
    pub align: u64,
    /// What to replace by `, align N`, if its alignment may be raised.
    pub align_place: Option<Span>,
}

impl Memory {
    pub fn of_variable(index: &Index, statement: Span) -> Option<Self> {
        let module = index.module;
        let fields = module.tokens(statement).fields();
        let (&first, options) = fields.split_first()?;
        let is_kind = |word| matches!(word, "global" | "constant");
        let kind = module
            .tokens(first)
            .outermost()
            .find(|it| is_kind(it.token.text))?;
        let (kind, value_type) = (kind.token, kind.rest);
        let prefix = module.tokens(Span::new(first.start(), kind.start));
        let says = |words: &[&str]| prefix.clone().has_any(words);
        let option = |word| options.iter().position(|&it| module.tokens(it).eat(word));

        let layout = index.layout(value_type);
        let is_ours = !says(&REPLACEABLE);
        let stated = option("align");
        let align = match (stated, layout) {
            (Some(at), _) => module.tokens(options[at]).number_after("align")?,
            (None, Some(it)) if is_ours && it.size() > LARGE => it.preferred_align.max(LARGE),
            (None, Some(it)) if is_ours => it.preferred_align,
            (None, layout) => layout.map_or(1, |it| it.align),
        };
        // Padding could break up a table that is gathered in a section.
        let is_packed = stated.is_some() && option("section").is_some();
        let has_attributes =
            (module.tokens(statement).last()).is_some_and(|it| it.text.starts_with('#'));
        let can_raise = is_ours
            && !(is_packed || has_attributes || says(&["thread_local"]))
            && (says(&BOUND_LOCALLY) || !index.target.copies_exported_variables());
        Some(Self {
            is_constant: kind.text == "constant",
            space: prefix.clone().address_space()?,
            readable: (layout.filter(|_| !says(&["extern_weak"]))).map_or(0, |it| it.size()),
            align,
            align_place: can_raise.then(|| match stated {
                Some(at) => Span::new(fields[at].end(), options[at].end()),
                None => Span::new(first.end(), first.end()),
            }),
        })
    }

    pub fn of_argument(index: &Index, parameter: Span) -> Option<Self> {
        let tokens = || index.module.tokens(parameter);
        let says = |words: &[&str]| tokens().has_any(words);
        let by_type = || {
            let mut rest = tokens().after(&TYPED_ARGUMENTS)?;
            rest.eat("(").then(|| index.layout(rest))?
        };
        let unless_null = tokens().number_after("dereferenceable_or_null");
        let readable = tokens()
            .number_after("dereferenceable")
            .or_else(|| by_type().map(|it| it.size()))
            .or(unless_null.filter(|_| says(&["nonnull"])));
        Some(Self {
            is_constant: says(&["noalias"]) && says(&["readonly", "readnone"]),
            space: tokens().address_space()?,
            readable: readable.unwrap_or(0),
            align: tokens().number_after("align").unwrap_or(1),
            align_place: None,
        })
    }
}

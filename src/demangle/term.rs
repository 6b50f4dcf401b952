//! The structure of a demangled C++ or Rust name, read one level at a time as it is needed.

use std::cell::{Cell, OnceCell};

use super::tokens::{inside, is_word, split_outside, split_token};

pub(super) const ANONYMOUS_NAMESPACE: &str = "(anonymous namespace)";

/// A function's name, a type or a value.
#[derive(Default)]
pub(super) struct Term<'a> {
    pub text: &'a str,
    /// Whether the list that holds this term spells it out.
    pub revealed: Cell<bool>,
    /// Whether it tells names apart, and does not just lead to a term that does.
    pub is_telling: Cell<bool>,
    segments: OnceCell<Vec<Segment<'a>>>,
}

/// One step of a path, or a word, a mark or a bracketed group between paths.
#[derive(Default)]
pub(super) struct Segment<'a> {
    /// Empty for a group, and for a Rust `impl`.
    pub name: &'a str,
    /// Template arguments. For a Rust `impl`, the type and then any trait.
    pub arguments: Option<List<'a>>,
    /// A function's parameters, or the contents of a group.
    pub parameters: Option<List<'a>>,
    /// Whether `::` follows.
    pub is_scope: bool,
    pub revealed: Cell<bool>,
}

pub(super) struct List<'a> {
    /// With its brackets.
    pub text: &'a str,
    pub items: Vec<Term<'a>>,
    /// A method's `const` and `&&`.
    pub qualifiers: &'a str,
    pub revealed: Cell<bool>,
}

impl<'a> Term<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text: text.trim(),
            ..Self::default()
        }
    }

    pub fn segments(&self) -> &[Segment<'a>] {
        self.segments.get_or_init(|| {
            let mut rest = self.text;
            std::iter::from_fn(|| Segment::read(&mut rest)).collect()
        })
    }

    /// The last path, which leaves out a function's return type.
    pub fn path(&self) -> &[Segment<'a>] {
        let segments = self.segments();
        let earlier = &segments[..segments.len().saturating_sub(1)];
        let before_path = earlier.iter().rposition(|segment| !segment.is_scope);
        &segments[before_path.map_or(0, |at| at + 1)..]
    }
}

impl<'a> Segment<'a> {
    fn read(rest: &mut &'a str) -> Option<Self> {
        let start = *rest;
        let token = take_token(rest)?;
        let mut segment = Self::default();
        if token.starts_with('<') {
            segment.arguments = Some(List::of_impl(token));
        } else if token.starts_with(['(', '[']) && token != ANONYMOUS_NAMESPACE {
            segment.parameters = Some(List::new(token, ""));
        } else {
            if token == "operator" && rest.starts_with(' ') {
                // A conversion's name is a type, which lasts until the empty parameter list.
                *rest = &rest[rest.find("()").unwrap_or(rest.len())..];
            }
            segment.name = &start[..start.len() - rest.len()];
            if token.starts_with(|c| is_word(c) || c == '{') {
                segment.read_lists(rest);
            }
        }
        // The class in a pointer to member is no scope that could be left out.
        segment.is_scope = rest.starts_with("::") && !rest.starts_with("::*");
        if segment.is_scope {
            take_token(rest);
        }
        Some(segment)
    }

    fn read_lists(&mut self, rest: &mut &'a str) {
        while rest.starts_with("[abi:") {
            take_token(rest);
        }
        if rest.starts_with("::<") && !rest.starts_with("::<impl ") {
            *rest = &rest["::".len()..];
        } else if rest.starts_with(" <") && self.name.starts_with("operator") {
            *rest = &rest[" ".len()..];
        }
        if rest.starts_with('<') {
            self.arguments = take_token(rest).map(|group| List::new(group, ""));
        }
        if rest.starts_with('(') {
            self.parameters = take_token(rest).map(|group| List::new(group, take_qualifiers(rest)));
        }
    }

    /// Rust's `<Type>`, `<Type as Trait>` or `<impl Trait for Type>`.
    pub fn as_impl(&self) -> Option<&List<'a>> {
        self.arguments.as_ref().filter(|_| self.name.is_empty())
    }

    pub fn is_lambda(&self) -> bool {
        self.name.starts_with("{lambda") || self.name.starts_with("$_")
    }

    /// Whether this is a lambda, a closure or the like, which only its scope gives a meaning.
    pub fn is_unnamed(&self) -> bool {
        self.name.starts_with('{') || self.is_lambda()
    }
}

impl<'a> List<'a> {
    fn new(group: &'a str, qualifiers: &'a str) -> Self {
        let mut items = Vec::new();
        let mut rest = inside(group);
        while !rest.is_empty() {
            let (item, after) = split_outside(rest, ",").unwrap_or((rest, ""));
            items.push(Term::new(item));
            rest = after;
        }
        Self {
            text: group,
            items,
            qualifiers,
            revealed: Cell::new(false),
        }
    }

    fn of_impl(group: &'a str) -> Self {
        let text = inside(group);
        let (this, of_trait) = match text.strip_prefix("impl ") {
            Some(text) => split_outside(text, " for ").map_or((text, ""), |(of, this)| (this, of)),
            None => split_outside(text, " as ").unwrap_or((text, "")),
        };
        let mut items = vec![Term::new(this)];
        items.extend((!of_trait.is_empty()).then(|| Term::new(of_trait)));
        Self {
            text: group,
            items,
            qualifiers: "",
            revealed: Cell::new(false),
        }
    }
}

fn take_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (token, after) = split_token(rest)?;
    *rest = after;
    Some(token)
}

fn take_qualifiers<'a>(rest: &mut &'a str) -> &'a str {
    let start = *rest;
    while let Some(("const" | "volatile" | "restrict" | "&", after)) =
        split_token(rest.trim_start())
    {
        *rest = after;
    }
    start[..start.len() - rest.len()].trim_start()
}

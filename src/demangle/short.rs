//! Gives each function the shortest name that no other has.

use std::collections::HashSet;

use itertools::Itertools;

use super::Symbol;
use super::difference::Difference;
use super::itanium::{self, Detail};
use super::mangling::{Language, Mangled, unescaped, without_unique_ids};
use super::outline;
use super::term::{Segment, Term};

/// A name with more details than this is harder to use than one with a number.
const MOST_DETAILS: usize = 6;

/// The shortest natural form of a name, with no regard to other names.
pub fn brief(symbol: &str) -> String {
    let source = Source::new(symbol, "");
    let term = Term::new(&source.demangled);
    source.reveal_class(&term, &HashSet::new());
    source.outline(&term)
}

/// For each symbol, in order, the least that tells it from the others. No two are the same.
#[inline(never)]
pub fn short_names(symbols: &[Symbol]) -> Vec<String> {
    let sources = symbols.iter().map(|it| Source::new(it.name, it.arguments));
    let sources = sources.collect_vec();
    let terms = Vec::from_iter(sources.iter().map(|source| Term::new(&source.demangled)));
    let functions = || sources.iter().zip(&terms);
    let classes = HashSet::from_iter(functions().filter_map(|(it, term)| it.class(term.path())));
    functions().for_each(|(source, term)| source.reveal_class(term, &classes));
    let mut names = Vec::from_iter(functions().map(|(source, term)| source.outline(term)));

    reveal_differences(&terms, &sources, &mut names);
    for group in collisions(0..names.len(), &names) {
        add_variants(&group, symbols, &mut names);
    }
    for group in collisions(0..names.len(), &names) {
        add_modules(&group, symbols, &mut names);
    }
    number_the_rest(&mut names);
    names
}

fn add_modules(group: &[usize], symbols: &[Symbol], names: &mut [String]) {
    let mut modules = Vec::from_iter(group.iter().map(|&index| symbols[index].module));
    if modules.iter().all_equal() {
        modules = group.iter().map(|&index| symbols[index].file).collect();
    }
    if !modules.iter().all_equal() {
        for (&index, module) in group.iter().zip(super::distinct_endings(&modules)) {
            if !module.is_empty() {
                names[index] += &format!(" ({module})");
            }
        }
    }
}

/// A symbol's name in the source, as far as it is known.
struct Source {
    /// Empty if the symbol is not mangled.
    demangled: String,
    /// What is shown as it stands: the suffix of a clone, or all of a symbol that is not mangled.
    verbatim: String,
    is_cpp: bool,
}

impl Source {
    fn new(symbol: &str, arguments: &str) -> Self {
        let turbofish = if arguments.is_empty() { "" } else { "::" };
        let read = Mangled::new(symbol).and_then(|it| {
            let name = it.demangle(Detail::ForOutline)? + turbofish + arguments;
            Some((name, it.suffix, it.language != Language::Rust))
        });
        let (demangled, verbatim, is_cpp) =
            read.unwrap_or((String::new(), unescaped(symbol), false));
        Self {
            demangled,
            verbatim: without_unique_ids(verbatim),
            is_cpp,
        }
    }

    fn outline(&self, term: &Term) -> String {
        outline::of_function(term) + &self.verbatim
    }

    /// A method reads naturally with its class, and a function without its namespace.
    fn reveal_class(&self, term: &Term, classes: &HashSet<&str>) {
        let path = term.path();
        // A lambda goes by the function that it is in.
        let unnamed = path.iter().position(Segment::is_unnamed);
        let path = &path[..unnamed.filter(|&at| at > 0).unwrap_or(path.len())];
        if let [.., scope, _] = path {
            let is_class = self.class(path).is_some()
                || scope.as_impl().is_some()
                || scope.name.starts_with(char::is_uppercase)
                || (self.is_cpp && classes.contains(scope.name));
            scope.revealed.set(is_class);
        }
    }

    /// C++ mangling does not tell a class from a namespace, but some methods give their class away.
    fn class<'a>(&self, path: &[Segment<'a>]) -> Option<&'a str> {
        let [outer @ .., scope, function] = path else {
            return None;
        };
        // No namespace is inside a template or a function.
        let in_class = |scope: &Segment| scope.arguments.is_some() || scope.parameters.is_some();
        let is_method = outer.iter().chain([scope]).any(in_class)
            || function.name.trim_start_matches('~') == scope.name
            || (function.parameters.as_ref()).is_some_and(|list| !list.qualifiers.is_empty())
            || ["operator()", "operator[]", "operator->", "operator="].contains(&function.name);
        (self.is_cpp && is_method).then_some(scope.name)
    }
}

/// The groups of two or more among `indices` that have the same name, in order of first member.
fn collisions(indices: impl IntoIterator<Item = usize>, names: &[String]) -> Vec<Vec<usize>> {
    let groups = indices.into_iter().into_group_map_by(|&it| &names[it]);
    let shared = groups.into_values().filter(|group| group.len() > 1);
    shared.sorted_unstable().collect()
}

fn reveal_differences(terms: &[Term], sources: &[Source], names: &mut [String]) {
    let groups = collisions(0..names.len(), names);
    let mut pending: Vec<_> = groups.into_iter().map(|group| (group, 0)).collect();
    while let Some((group, details)) = pending.pop() {
        let members: Vec<_> = group.iter().map(|&index| &terms[index]).collect();
        let Some(difference) = Difference::find(&members) else {
            continue;
        };
        for (&index, term) in group.iter().zip(members) {
            difference.reveal_in(term);
            names[index] = sources[index].outline(term);
        }
        if details + 1 < MOST_DETAILS {
            let groups = collisions(group, names).into_iter();
            pending.extend(groups.map(|group| (group, details + 1)));
        }
    }
}

/// The variants of a constructor or destructor demangle alike, and their symbols first differ in
/// the digit that says which is which.
fn add_variants(group: &[usize], symbols: &[Symbol], names: &mut [String]) {
    let cpp = |&index: &usize| {
        let mangled = Mangled::new(symbols[index].name).filter(|m| m.language == Language::Cpp);
        mangled.map_or("", |mangled| mangled.name)
    };
    let first = cpp(&group[0]);
    let mismatch = |other: &str| first.bytes().zip(other.bytes()).position(|(a, b)| a != b);
    let Some(digit) = group.iter().map(cpp).filter_map(mismatch).min() else {
        return;
    };
    let variant = |index| itanium::variant(cpp(index), digit);
    let variants: Option<Vec<_>> = group.iter().map(variant).collect();
    for (&index, variant) in group.iter().zip(variants.unwrap_or_default()) {
        names[index] += &format!(" [{variant}]");
    }
}

fn number_the_rest(names: &mut [String]) {
    let groups = collisions(0..names.len(), names);
    let mut taken: HashSet<_> = names.iter().cloned().collect();
    for group in groups {
        let stem = names[group[0]].clone();
        let numbered = (2..).map(|number| format!("{stem} #{number}"));
        let free = numbered.filter(|name| taken.insert(name.clone()));
        for (&index, name) in group[1..].iter().zip(free) {
            names[index] = name;
        }
    }
}

//! Prints a term with only the details that have been revealed.

use itertools::Itertools;

use super::term::{ANONYMOUS_NAMESPACE, List, Segment, Term};
use super::tokens::{inside, is_word};

/// Nobody reads brackets nested deeper than this, and the limit bounds the recursion.
pub(super) const DEEPEST: usize = 8;

/// A list whose items take no more characters than this is clearer whole than with gaps.
const SHORT_LIST: usize = 16;

/// Template arguments that are nearly always left to their defaults in the source.
const DEFAULTS: [&str; 6] = [
    "allocator",
    "char_traits",
    "default_delete",
    "equal_to",
    "hash",
    "less",
];

/// The outline of a function's name.
pub(super) fn of_function(term: &Term) -> String {
    write_term(term, 0)
}

/// The outline of an argument or a parameter.
pub(super) fn of_item(term: &Term) -> String {
    write_term(term, 1)
}

/// The outline of one step of a path.
pub(super) fn of_segment(segment: &Segment) -> String {
    match segment.as_impl() {
        // An `impl` differs in its list.
        Some(_) => String::new(),
        None => write_name(segment, 1),
    }
}

fn write_term(term: &Term, depth: usize) -> String {
    if depth > DEEPEST {
        return "…".to_owned();
    }
    let segments = term.segments();
    let mut out = String::new();
    let mut in_shown_path = false;
    for (index, segment) in segments.iter().enumerate() {
        let next = segments.get(index + 1);
        let encloses_unnamed = next.is_some_and(Segment::is_unnamed);
        let is_shown =
            in_shown_path || !segment.is_scope || segment.revealed.get() || encloses_unnamed;
        if !is_shown {
            continue;
        }
        let is_lambda_body =
            segment.name == "operator()" && index > 0 && segments[index - 1].is_lambda();
        if is_lambda_body && out.ends_with("::") {
            out.truncate(out.len() - "::".len());
        } else {
            out += &write_name(segment, depth);
        }
        if let Some(list) = &segment.arguments
            && list.revealed.get()
            && segment.as_impl().is_none()
        {
            out += if out.ends_with('<') { " " } else { "" };
            out += &write_list(list, false, depth);
        }
        if let Some(list) = &segment.parameters {
            // Without its parameters a function is still that function, but a type is another type.
            let is_type = segment.name.is_empty() || (depth > 0 && !segment.is_scope);
            if is_type || list.revealed.get() {
                out += &write_list(list, is_type, depth);
            }
        }
        in_shown_path = segment.is_scope;
        out += if segment.is_scope { "::" } else { "" };
    }
    out
}

fn write_name(segment: &Segment, depth: usize) -> String {
    let name = segment.name;
    if let Some(list) = segment.as_impl() {
        write_impl(list, depth)
    } else if name == ANONYMOUS_NAMESPACE {
        "(anonymous)".to_owned()
    } else if name.starts_with("{{") {
        inside(name).to_owned()
    } else if name.starts_with("$_") {
        format!("{{lambda {name}}}")
    } else if let Some((_, number)) = name.rsplit_once('#').filter(|_| segment.is_lambda()) {
        format!("{{lambda#{number}")
    } else if let Some(target) = name.strip_prefix("operator ") {
        format!("operator {}", write_term(&Term::new(target), depth + 1))
    } else {
        char_alias(segment).unwrap_or(name).to_owned()
    }
}

/// `string` for `basic_string<char>`, and likewise for views and streams.
fn char_alias<'a>(segment: &Segment<'a>) -> Option<&'a str> {
    let list = segment.arguments.as_ref()?;
    let is_standard = matches!(&list.items[..], [first, traits, ..]
        if first.text == "char" && is_default(traits));
    let alias = segment.name.strip_prefix("basic_");
    alias.filter(|_| is_standard && !list.revealed.get())
}

fn is_default(item: &Term) -> bool {
    let is_template = |last: &Segment| last.arguments.is_some() && DEFAULTS.contains(&last.name);
    item.text.starts_with("std::") && item.segments().last().is_some_and(is_template)
}

fn write_impl(list: &List, depth: usize) -> String {
    let this = write_term(&list.items[0], depth + 1);
    let is_path = || list.items[0].path().len() == list.items[0].segments().len();
    match list.items.get(1).filter(|of_trait| of_trait.revealed.get()) {
        Some(of_trait) => format!("<{this} as {}>", write_term(of_trait, depth + 1)),
        None if this.starts_with(is_word) && is_path() => this,
        None => format!("<{this}>"),
    }
}

fn write_list(list: &List, whole: bool, depth: usize) -> String {
    let (open, close) = match list.text.bytes().next() {
        Some(b'<') => ('<', '>'),
        Some(b'[') => ('[', ']'),
        _ => ('(', ')'),
    };
    let gap = if list.qualifiers.is_empty() { "" } else { " " };
    let enclose = |text: String| format!("{open}{text}{close}{gap}{}", list.qualifiers);
    if let Some(inner) = deeply_wrapped(list).filter(|_| !whole) {
        return enclose(format!("…{}…", write_term(inner, depth + 1)));
    }
    let mut items = &list.items[..];
    while let ('<', [others @ .., last]) = (open, items)
        && !others.is_empty()
        && !last.revealed.get()
        && is_default(last)
    {
        items = others;
    }
    let texts = Vec::from_iter(items.iter().map(|item| write_term(item, depth + 1)));
    if whole || texts.len() <= 1 || texts.iter().map(String::len).sum::<usize>() <= SHORT_LIST {
        return enclose(texts.join(", "));
    }
    let shown =
        (items.iter().zip(&texts)).map(|(item, text)| if item.revealed.get() { text } else { "…" });
    enclose(shown.dedup_by(|&a, &b| a == "…" && b == "…").join(", "))
}

/// The one telling term in `list`, if two or more others wrap it. Spelling those out would push the
/// function's own name out of sight.
fn deeply_wrapped<'t, 'a>(list: &'t List<'a>) -> Option<&'t Term<'a>> {
    let mut term = only_revealed([list])?;
    let mut wrappers = 0;
    while !term.is_telling.get() {
        let lists = (term.segments().iter()).flat_map(|it| [&it.arguments, &it.parameters]);
        term = only_revealed(lists.flatten())?;
        wrappers += 1;
    }
    (wrappers >= 2).then_some(term)
}

fn only_revealed<'t, 'a>(lists: impl IntoIterator<Item = &'t List<'a>>) -> Option<&'t Term<'a>> {
    let items = lists.into_iter().flat_map(|list| &list.items);
    items.filter(|item| item.revealed.get()).exactly_one().ok()
}

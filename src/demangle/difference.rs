//! Finds the one detail that best tells apart names whose outlines are the same.

use std::cmp::Reverse;
use std::iter::repeat;

use itertools::Itertools;

use super::outline::{self, DEEPEST};
use super::term::{List, Segment, Term};

/// Keeps the search linear when one of very many names is very long.
const WIDEST: usize = 24;

/// A place in a term.
#[derive(Clone, Copy)]
struct Step {
    /// Counted from the end, where names with different numbers of scopes line up.
    segment: usize,
    list: Option<Kind>,
    item: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Arguments,
    Parameters,
}

/// A detail in which some of the names differ.
pub(super) struct Difference {
    /// From the innermost term outwards.
    steps: Vec<Step>,
    /// How many values the detail takes.
    values: usize,
    /// Roughly how many characters it adds to all the names together.
    length: usize,
}

impl Difference {
    pub fn find(terms: &[&Term]) -> Option<Self> {
        find(terms, 0)
    }

    pub fn reveal_in(&self, term: &Term) {
        let mut innermost = term;
        self.steps.iter().rev().try_for_each(|step| {
            segment_of(innermost, step.segment)?.revealed.set(true);
            let list = list_of(innermost, step.segment, step.list?)?;
            list.revealed.set(true);
            innermost = list.items.get(step.item?)?;
            innermost.revealed.set(true);
            Some(())
        });
        innermost.is_telling.set(true);
    }

    /// The difference at `step`, if the names' `labels` for it are not all the same.
    fn among<L: AsRef<str>>(step: Step, labels: &[Option<L>]) -> Option<Self> {
        let labels = labels.iter().map(|label| label.as_ref().map(L::as_ref));
        let length = labels.clone().flatten().map(str::len).sum();
        let values = labels.unique().count();
        (values > 1).then(|| Self {
            steps: vec![step],
            values,
            length,
        })
    }
}

fn find(terms: &[&Term], depth: usize) -> Option<Difference> {
    if depth >= DEEPEST || terms.iter().map(|term| term.text).all_equal() {
        return None;
    }
    let longest = terms.iter().map(|term| term.segments().len()).max()?;
    let segments = longest.min(WIDEST);
    let by_name = |segment| {
        let name = |term: &&Term<'_>| segment_of(term, segment).map(outline::of_segment);
        let step = Step {
            segment,
            list: None,
            item: None,
        };
        Difference::among(step, &terms.iter().map(name).collect_vec())
    };
    let by_lists = |segment| {
        let is_open = |kind| list_of(terms[0], segment, kind).is_some_and(|it| it.revealed.get());
        // Parameters tend to repeat the arguments, so keep to whichever is shown already.
        let kinds = [Kind::Arguments, Kind::Parameters].into_iter();
        let differences =
            kinds.flat_map(|kind| repeat(!is_open(kind)).zip(in_list(terms, segment, kind, depth)));
        let best = differences.min_by_key(|(opens_list, it)| {
            (*opens_list, Reverse(it.values), it.steps.len(), it.length)
        });
        best.map(|(_, found)| found)
    };
    // A class's arguments come before a method's own, so that all its methods name it alike.
    let mut scopes_first = (1..segments).chain([0]);
    (0..segments)
        .find_map(by_name)
        .or_else(|| scopes_first.find_map(by_lists))
}

fn in_list(terms: &[&Term], segment: usize, kind: Kind, depth: usize) -> Vec<Difference> {
    let lists = terms.iter().map(|term| list_of(term, segment, kind));
    let lists = lists.collect_vec();
    let step = Step {
        segment,
        list: Some(kind),
        item: None,
    };
    let in_item = |index| {
        let step = Step {
            item: Some(index),
            ..step
        };
        let items: Vec<_> = lists.iter().map(|&list| list?.items.get(index)).collect();
        if items.iter().map(|it| it.map(|it| it.text)).all_equal() {
            return None;
        }
        let outlines = items.iter().map(|item| item.map(outline::of_item));
        let outlines = outlines.collect_vec();
        Difference::among(step, &outlines).or_else(|| {
            let mut inner = find(&items.into_iter().flatten().collect::<Vec<_>>(), depth + 1)?;
            inner.steps.push(step);
            inner.length += outlines.iter().flatten().map(String::len).sum::<usize>();
            Some(inner)
        })
    };
    let qualifiers: Vec<_> = lists.iter().map(|&list| Some(list?.qualifiers)).collect();
    let longest = lists.iter().flatten().map(|list| list.items.len()).max();
    let in_items = (0..longest.unwrap_or(0).min(WIDEST)).filter_map(in_item);
    let by_qualifiers = Difference::among(step, &qualifiers).filter(|_| kind == Kind::Parameters);
    in_items.chain(by_qualifiers).collect()
}

fn segment_of<'t, 'a>(term: &'t Term<'a>, from_end: usize) -> Option<&'t Segment<'a>> {
    term.segments().iter().nth_back(from_end)
}

fn list_of<'t, 'a>(term: &'t Term<'a>, segment: usize, kind: Kind) -> Option<&'t List<'a>> {
    let segment = segment_of(term, segment)?;
    match kind {
        Kind::Arguments => segment.arguments.as_ref(),
        Kind::Parameters => segment.parameters.as_ref(),
    }
}

//! Finds the one detail that best tells apart names whose outlines are the same.

use std::cmp::Reverse;
use std::collections::HashSet;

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
            let segment = segment_of(innermost, step.segment)?;
            segment.revealed.set(true);
            let list = list_of(segment, step.list?)?;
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
        let values = labels.collect::<HashSet<_>>().len();
        (values > 1).then(|| Self {
            steps: vec![step],
            values,
            length,
        })
    }
}

fn find(terms: &[&Term], depth: usize) -> Option<Difference> {
    if depth >= DEEPEST || terms.iter().all(|term| term.text == terms[0].text) {
        return None;
    }
    let segments = terms
        .iter()
        .map(|term| term.segments().len())
        .max()?
        .min(WIDEST);
    let by_name = |segment| {
        let name = |term: &&Term<'_>| segment_of(term, segment).map(outline::of_segment);
        let names: Vec<_> = terms.iter().map(name).collect();
        Difference::among(
            Step {
                segment,
                list: None,
                item: None,
            },
            &names,
        )
    };
    let by_lists = |segment| {
        let is_open = |kind| {
            let list = segment_of(terms[0], segment).and_then(|segment| list_of(segment, kind));
            list.is_some_and(|list| list.revealed.get())
        };
        // Parameters tend to repeat the arguments, so keep to whichever is shown already.
        let differences = [Kind::Arguments, Kind::Parameters]
            .into_iter()
            .flat_map(|kind| {
                let found = in_list(terms, segment, kind, depth).into_iter();
                found.map(move |found| (!is_open(kind), found))
            });
        let best = differences.min_by_key(|(opens_list, found)| {
            (
                *opens_list,
                Reverse(found.values),
                found.steps.len(),
                found.length,
            )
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
    let lists: Vec<_> = terms
        .iter()
        .map(|term| list_of(segment_of(term, segment)?, kind))
        .collect();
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
        if items
            .iter()
            .all(|item| item.map(|i| i.text) == items[0].map(|i| i.text))
        {
            return None;
        }
        let outlines: Vec<_> = items
            .iter()
            .map(|item| item.map(outline::of_item))
            .collect();
        Difference::among(step, &outlines).or_else(|| {
            let mut inner = find(&items.into_iter().flatten().collect::<Vec<_>>(), depth + 1)?;
            inner.steps.push(step);
            inner.length += outlines.iter().flatten().map(String::len).sum::<usize>();
            Some(inner)
        })
    };
    let qualifiers: Vec<_> = lists.iter().map(|&list| Some(list?.qualifiers)).collect();
    let items = lists
        .iter()
        .flatten()
        .map(|list| list.items.len())
        .max()
        .unwrap_or(0);
    let in_items = (0..items.min(WIDEST)).filter_map(in_item);
    let by_qualifiers = Difference::among(step, &qualifiers).filter(|_| kind == Kind::Parameters);
    in_items.chain(by_qualifiers).collect()
}

fn segment_of<'t, 'a>(term: &'t Term<'a>, from_end: usize) -> Option<&'t Segment<'a>> {
    term.segments().iter().nth_back(from_end)
}

fn list_of<'t, 'a>(segment: &'t Segment<'a>, kind: Kind) -> Option<&'t List<'a>> {
    match kind {
        Kind::Arguments => segment.arguments.as_ref(),
        Kind::Parameters => segment.parameters.as_ref(),
    }
}

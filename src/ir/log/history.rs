//! Tells a repeated dump from a namesake in another compilation.

use std::collections::HashMap;

use super::banner::Moment;
use super::dump::{Dump, Stage};

/// A dump and its stage, which takes a search to find.
pub(super) type Staged<'a> = (&'a Dump<'a>, Stage);

/// The dumps of one module or function in one compilation.
#[derive(Debug)]
pub(super) struct History<'a> {
    /// Never empty.
    pub dumps: Vec<Staged<'a>>,
    furthest: Stage,
}

impl<'a> History<'a> {
    pub fn new(first: Staged<'a>) -> Self {
        Self {
            dumps: vec![first],
            furthest: first.1,
        }
    }

    pub fn push(&mut self, dump: Staged<'a>) {
        self.furthest = self.furthest.max(dump.1);
        self.dumps.push(dump);
    }

    pub fn first(&self) -> &'a Dump<'a> {
        self.dumps[0].0
    }

    fn last(&self) -> Staged<'a> {
        self.dumps[self.dumps.len() - 1]
    }

    /// Whether this dump is back where the first one was, though its compilation cannot be.
    pub fn starts_over(&self, (dump, stage): Staged) -> bool {
        let is_back = (dump.moment, stage) == (self.first().moment, self.dumps[0].1);
        let is_new_job = dump.job != self.last().0.job;
        is_back && (dump.moment.comes_once() || stage < self.furthest || is_new_job)
    }

    /// The first dump with counters, which is the nearest to their placement; or else the last.
    pub fn choice(&self) -> Staged<'a> {
        let mut counted = (self.dumps.iter().copied()).filter(|it| it.1 == Stage::Counted);
        let Some(first) = counted.next() else {
            return self.before_first_profile().unwrap_or(self.last());
        };
        let lacks_guids = self.dumps.len() > 1 && first.0.is_contextual() && !first.0.has_guids();
        let named = lacks_guids.then(|| counted.find(|it| it.0.has_guids()));
        let as_early = named.flatten().filter(|it| it.0.has_bodies_of(first.0));
        as_early.unwrap_or(first)
    }

    /// A two-stage build places or reads its counters twice, and the first time is nearest to the source.
    fn before_first_profile(&self) -> Option<Staged<'a>> {
        let is_of_the_pass = |it: &Staged| matches!(it.0.moment, Moment::Before(pass) if pass.starts_with("PGOInstrumentation"));
        (self.dumps.iter().copied())
            .find(is_of_the_pass)
            .filter(|_| is_of_the_pass(&self.last()))
    }
}

/// Sorts dumps of single functions, which name no module, into compilations.
pub(super) fn compilations<'a>(dumps: &[Staged<'a>]) -> Vec<Vec<History<'a>>> {
    let mut all = Vec::new();
    let mut rest = dumps;
    while !rest.is_empty() {
        let (first, others) = rest.split_at(first_compilation(rest));
        let mut functions = Functions::default();
        first.iter().for_each(|&dump| functions.add(dump));
        all.push(functions.histories);
        rest = others;
    }
    all
}

#[derive(Default)]
struct Functions<'a> {
    histories: Vec<History<'a>>,
    by_name: HashMap<&'a str, usize>,
}

impl<'a> Functions<'a> {
    fn add(&mut self, dump: Staged<'a>) {
        let next = self.histories.len();
        match *self.by_name.entry(dump.0.function_name()).or_insert(next) {
            index if index == next => self.histories.push(History::new(dump)),
            index => self.histories[index].push(dump),
        }
    }
}

/// How many dumps come before a second compilation shows. At least one.
fn first_compilation(dumps: &[Staged]) -> usize {
    let mut functions = Functions::default();
    let mut fingerprints = HashMap::new();
    for (index, &dump) in dumps.iter().enumerate() {
        let name = dump.0.function_name();
        let is_other = dump.0.fingerprint(dump.1).is_some_and(|new| {
            let old = fingerprints.insert((name, dump.1), new.clone());
            old.is_some_and(|old| old != new)
        });
        if let Some(&known) = functions.by_name.get(name)
            && let history = &functions.histories[known]
            && (is_other || history.starts_over(dump))
        {
            return index - lead_in(&dumps[..index], history.last(), dump);
        }
        functions.add(dump);
    }
    dumps.len()
}

/// A new compilation shows at `dump`, the namesake of `old`. How many of the dumps just before it
/// are its own too?
fn lead_in(earlier: &[Staged], old: Staged, dump: Staged) -> usize {
    fn phase<'a>((dump, stage): Staged<'a>) -> (Stage, Option<Moment<'a>>) {
        (stage, Some(dump.moment).filter(|it| it.comes_once()))
    }
    let is_alike = |other: Staged| match old.0.job == dump.0.job {
        true => phase(other) == phase(dump),
        false => other.0.job == dump.0.job,
    };
    match is_alike(old) {
        true => 0,
        false => earlier.iter().rev().take_while(|&&it| is_alike(it)).count(),
    }
}

//! Bounds the counts that linear equations leave open, by interval propagation.
//!
//! Each equation narrows each of its variables to what the others allow, until none can. No
//! solution is ever cut off. The bounds are the tightest possible where the equations form a tree,
//! as flow conservation on a spanning tree does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::ops::Range;

use super::Interval;

/// Equations that cannot hold together may narrow each other by one at a time, without end.
const MOST_VISITS: u32 = 256;
const NO_TERM: u32 = u32::MAX;

/// A count, which is never below zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Variable(u32);

impl Variable {
    pub const ZERO: Self = Self(0);
}

/// The equations have no solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Contradiction;

#[derive(Debug, Clone, Copy)]
struct Term {
    variable: Variable,
    is_negative: bool,
    equation: u32,
    /// The last term before it that has the same variable.
    earlier: u32,
}

/// Its terms and its constant add up to zero.
#[derive(Debug)]
struct Equation {
    terms: Range<u32>,
    constant: i128,
    visits: u32,
    is_queued: bool,
}

#[derive(Debug)]
pub struct LinearSystem {
    values: Vec<Interval>,
    /// By variable.
    last_terms: Vec<u32>,
    terms: Vec<Term>,
    equations: Vec<Equation>,
    /// By the work that each has taken so far, so that a long sum waits for the short ones.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    is_contradicted: bool,
}

/// One end of a sum's interval: the finite part, and how many terms have no bound on that side.
#[derive(Default, Clone, Copy)]
struct End(i128, usize);

impl End {
    fn add(&mut self, term: Option<i128>) {
        match term {
            Some(term) => self.0 += term,
            None => self.1 += 1,
        }
    }

    fn without(self, term: Option<i128>) -> Option<i128> {
        (self.1 == usize::from(term.is_none())).then(|| self.0 - term.unwrap_or(0))
    }
}

impl Default for LinearSystem {
    fn default() -> Self {
        Self {
            values: vec![Interval::exactly(0)],
            last_terms: vec![NO_TERM],
            terms: Vec::new(),
            equations: Vec::new(),
            queue: BinaryHeap::new(),
            is_contradicted: false,
        }
    }
}

impl LinearSystem {
    /// The number of variables and terms, which memory and time go by.
    pub fn size(&self) -> usize {
        self.values.len() + self.terms.len()
    }

    pub fn value(&self, variable: Variable) -> Interval {
        self.values[variable.0 as usize]
    }

    pub fn variable(&mut self, value: Interval) -> Variable {
        if value.high == 0 {
            return Variable::ZERO;
        }
        self.values.push(value);
        self.last_terms.push(NO_TERM);
        Variable(self.values.len() as u32 - 1)
    }

    pub fn unknown(&mut self) -> Variable {
        self.variable(Interval::ANY)
    }

    pub fn sum(&mut self, parts: impl IntoIterator<Item = Variable>) -> Variable {
        let parts = parts.into_iter().filter(|&it| self.value(it).high > 0);
        match Vec::from_iter(parts)[..] {
            [] => Variable::ZERO,
            [only] => only,
            ref parts => {
                let total = self.variable(parts.iter().map(|&it| self.value(it)).sum());
                self.equate(&[total], parts);
                total
            }
        }
    }

    /// The two sides have the same sum.
    pub fn equate(&mut self, left: &[Variable], right: &[Variable]) {
        if left == right {
            return;
        }
        let (equation, start) = (self.equations.len() as u32, self.terms.len() as u32);
        let mut constant = 0;
        for (side, is_negative) in [(left, false), (right, true)] {
            for &variable in side {
                let value = self.value(variable);
                if value.is_exact() {
                    constant += i128::from(value.low) * if is_negative { -1 } else { 1 };
                    continue;
                }
                let last = &mut self.last_terms[variable.0 as usize];
                self.terms.push(Term {
                    variable,
                    is_negative,
                    equation,
                    earlier: std::mem::replace(last, self.terms.len() as u32),
                });
            }
        }
        let terms = start..self.terms.len() as u32;
        let is_settled = terms.len() < 2;
        self.equations.push(Equation {
            terms,
            constant,
            visits: 0,
            is_queued: true,
        });
        if !is_settled {
            return self.queue.push(Reverse((0, equation)));
        }
        // Most equations have one unknown at most. They are used at once, and take no memory.
        self.visit(equation);
        self.equations.pop();
        if let Some(term) = self.terms.pop_if(|term| term.equation == equation) {
            self.last_terms[term.variable.0 as usize] = term.earlier;
        }
    }

    /// Says whether that narrowed it. A bound that leaves no value is a contradiction, and is
    /// otherwise ignored.
    pub fn restrict(&mut self, variable: Variable, bounds: Interval) -> bool {
        let old = self.value(variable);
        let new = Interval {
            low: old.low.max(bounds.low),
            high: old.high.min(bounds.high),
        };
        self.is_contradicted |= new.low > new.high;
        if new.low > new.high || new == old {
            return false;
        }
        self.values[variable.0 as usize] = new;
        let term = |position: u32| self.terms.get(position as usize);
        let last = term(self.last_terms[variable.0 as usize]);
        for found in successors(last, |it| term(it.earlier)) {
            let equation = &mut self.equations[found.equation as usize];
            if !std::mem::replace(&mut equation.is_queued, true) {
                let work = u64::from(equation.visits) * equation.terms.len() as u64;
                self.queue.push(Reverse((work, found.equation)));
            }
        }
        true
    }

    /// Narrows every variable, and stops at the first contradiction.
    pub fn propagate(&mut self) -> Result<(), Contradiction> {
        while !self.is_contradicted && self.step() {}
        match self.is_contradicted {
            true => Err(Contradiction),
            false => Ok(()),
        }
    }

    /// The same, but it drops each equation that it finds cannot hold, and goes on.
    pub fn propagate_what_holds(&mut self) {
        while self.step() {}
    }

    fn step(&mut self) -> bool {
        let next = self.queue.pop();
        next.map(|Reverse((_, equation))| self.visit(equation))
            .is_some()
    }

    /// An equation that fails stays marked as queued, and so is never visited again.
    #[inline(never)]
    fn visit(&mut self, index: u32) {
        let equation = &mut self.equations[index as usize];
        equation.visits += 1;
        let (terms, visits) = (equation.terms.clone(), equation.visits);
        let [mut least, mut most] = [End(equation.constant, 0); 2];
        for position in terms.clone() {
            let [low, high] = self.ends(self.terms[position as usize]);
            least.add(low);
            most.add(high);
        }
        if visits > MOST_VISITS || (least.1 == 0 && least.0 > 0) || (most.1 == 0 && most.0 < 0) {
            self.is_contradicted = true;
            return;
        }
        for position in terms {
            let term = self.terms[position as usize];
            let [low, high] = self.ends(term);
            let others = [least.without(low), most.without(high)];
            let [low, high] = match term.is_negative {
                true => others,
                false => [others[1], others[0]].map(|end| end.map(|it| -it)),
            };
            let count = |end: i128| end.clamp(0, u64::MAX.into()) as u64;
            let bounds = Interval {
                low: low.map_or(0, count),
                high: high.map_or(u64::MAX, count),
            };
            self.restrict(term.variable, bounds);
        }
        self.equations[index as usize].is_queued = false;
    }

    /// The least and the most that a term adds.
    fn ends(&self, term: Term) -> [Option<i128>; 2] {
        let value = self.value(term.variable);
        let low = i128::from(value.low);
        let high = value.is_bounded().then_some(i128::from(value.high));
        match term.is_negative {
            true => [high.map(|it| -it), Some(-low)],
            false => [Some(low), high],
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_total_bounds_its_parts_and_the_parts_each_other() {
        let mut system = LinearSystem::default();
        let [small, rest] = [Interval::at_most(3), Interval::ANY].map(|it| system.variable(it));
        let total = system.variable(Interval::exactly(10));
        system.equate(&[total], &[small, rest]);
        assert_eq!(system.propagate(), Ok(()));
        assert_eq!(system.value(rest), Interval { low: 7, high: 10 });
        system.restrict(rest, Interval::at_most(7));
        assert_eq!(system.propagate(), Ok(()));
        assert_eq!(system.value(small), Interval::exactly(3));
    }

    #[test]
    fn counts_that_each_exceed_the_other_are_a_contradiction() {
        let mut system = LinearSystem::default();
        let [a, b] = [system.unknown(), system.unknown()];
        let one = system.variable(Interval::exactly(1));
        system.equate(&[a], &[b, one]);
        system.equate(&[b], &[a, one]);
        assert_eq!(system.propagate(), Err(Contradiction));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn never_cuts_off_a_solution(
            truths in vec((0..20u64, 0..4u64, proptest::option::of(0..4u64)), 8),
            equations in vec((vec(0..8usize, 1..4), vec(0..8usize, 1..4)), 0..10),
        ) {
            let mut system = LinearSystem::default();
            let variables = Vec::from_iter(truths.iter().map(|&(truth, below, above)| {
                let high = above.map_or(u64::MAX, |it| truth + it);
                system.variable(Interval { low: truth.saturating_sub(below), high })
            }));
            for (left, right) in &equations {
                let side = |own: &[usize], other: &[usize], system: &mut LinearSystem| {
                    let rest = Interval::exactly(other.iter().map(|&it| truths[it].0).sum());
                    Vec::from_iter(own.iter().map(|&it| variables[it]).chain([system.variable(rest)]))
                };
                let sides = [side(left, right, &mut system), side(right, left, &mut system)];
                system.equate(&sides[0], &sides[1]);
            }
            prop_assert_eq!(system.propagate(), Ok(()));
            for (&variable, &(truth, ..)) in variables.iter().zip(&truths) {
                prop_assert_eq!(system.value(variable).clamp(truth), truth);
            }
        }
    }
}

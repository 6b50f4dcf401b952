//! Finds the YAML in what `opt -passes='print<ctx-prof-analysis>'` prints at its fullest level.

use std::ops::Range;

use crate::profile::lines::Lines;
use crate::syntax::SyntaxError;

pub(super) fn is_printout(text: &str) -> bool {
    Lines::new(text).peek() == Some("Function Info:")
}

/// The part between the list of functions and the sums, both of which add nothing to it.
pub(super) fn yaml_range(text: &str) -> Result<Range<usize>, SyntaxError> {
    const BEFORE: &str = "Current Profile:";
    let mut lines = Lines::new(text);
    let mut find = |heading: &str| {
        while lines.eat(|line| (line != heading).then_some(())).is_some() {}
        let offset = lines.offset();
        lines.read(&format!("`{heading}`"), Some).map(|_| offset)
    };
    Ok(find(BEFORE)? + BEFORE.len()..find("Flat Profile:")?)
}

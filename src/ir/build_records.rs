//! Reads what a module records of how its counters were built.

use super::guarantees::{CounterGuarantees, Sampling, clang_version};
use super::module::Module;
use super::syntax::Span;

impl Module {
    /// All are false unless the module says otherwise.
    pub fn counter_guarantees(&self) -> CounterGuarantees {
        self.guarantees
    }

    /// `None` unless the module says that its counters are sampled.
    pub fn counter_sampling(&self) -> Option<Sampling> {
        self.sampling
    }

    /// irheat's own lines, which LLVM would not have written.
    pub fn guarantee_comments(&self) -> &[Span] {
        &self.build_records.comments
    }

    pub(super) fn read_build_records(&mut self) {
        let records = &self.build_records;
        if let Some(&comment) = records.comments.last() {
            let line = self.slice(comment);
            (self.guarantees, self.sampling) = (
                CounterGuarantees::of_comment(line),
                Sampling::of_comment(line),
            );
            return;
        }
        let compilers = self.listed_strings(records.compilers, None);
        let clang = compilers.iter().map(|it| clang_version(it)).min().flatten();
        let mut lines = self.listed_strings(records.command_lines, None);
        if lines.is_empty() {
            lines = self.listed_strings(records.units, Some("flags"));
        }
        // Without this flag, the profile is from some other build.
        let foreign = (lines.iter_mut()).filter(|it| !it.contains(" -fprofile-generate"));
        foreign.for_each(String::clear);
        let commands = || lines.iter().map(|line| Vec::from_iter(line.split(' ')));
        let each = commands().map(|it| CounterGuarantees::of_command(&it, clang));
        self.guarantees = each.reduce(CounterGuarantees::and).unwrap_or_default();
        self.sampling = commands().find_map(|it| Sampling::of_command(&it));
    }

    /// For each node in a list, the string in its `field`, or else in its first operand.
    fn listed_strings(&self, list: Option<Span>, field: Option<&str>) -> Vec<String> {
        let string = |node: Span| {
            let operands = self.operands(node)?;
            let found = (operands.iter()).find(|it| field.is_none_or(|f| it.first.text == f))?;
            Some(found.last.name().into_owned())
        };
        let nodes = list.and_then(|it| self.operands(it)).unwrap_or_default();
        let strings = nodes.iter().map(|node| string(node.last.span()));
        strings.map(Option::unwrap_or_default).collect()
    }
}

//! Writes the text format, in the order that `llvm-profdata` does.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::{self, Write};
use std::iter::successors;

use itertools::Itertools;

use super::location::Location;
use super::model::SampleProfile;
use super::tree::{FunctionSamples, SampleTree};
use crate::guid::Guid;

/// `tree` is of `profile`, which has its names.
pub fn write_text(
    profile: &SampleProfile,
    tree: &SampleTree,
    has_contexts: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let writer = Writer { profile, tree };
    let is_record = |&node: &usize| {
        let ((parent, ..), samples) = &tree.nodes[node];
        samples.has_body && (has_contexts || parent.is_none())
    };
    let mut records = Vec::from_iter((0..tree.nodes.len()).filter(is_record));
    records.sort_by(|&a, &b| {
        let by_total = tree.nodes[b].1.total.cmp(&tree.nodes[a].1.total);
        by_total.then_with(|| writer.context(a).cmp(&writer.context(b)))
    });
    for node in records {
        let mut context = writer.context(node);
        let (own, _) = context.pop().unwrap_or_default();
        let callers = String::from_iter(context.iter().map(|(name, at)| format!("{name}:{at} @ ")));
        let FunctionSamples { total, head, .. } = tree.nodes[node].1;
        match has_contexts {
            true => writeln!(out, "[{callers}{own}]:{total}:{head}")?,
            false => writeln!(out, "{own}:{total}:{head}")?,
        }
        writer.write_body(node, has_contexts, out)?;
    }
    Ok(())
}

struct Writer<'a> {
    profile: &'a SampleProfile,
    tree: &'a SampleTree,
}

enum Step {
    Inlined(usize),
    Lines(usize),
    Marks(usize),
}

impl Writer<'_> {
    fn name(&self, guid: Guid) -> Cow<'_, str> {
        (self.profile.name(guid)).map_or_else(|| guid.to_string().into(), Cow::Borrowed)
    }

    /// From the root down, each function with where it calls the next.
    fn context(&self, node: usize) -> Vec<(Cow<'_, str>, Location)> {
        let mut site = Location::default();
        let upwards = successors(Some(node), |&it| self.tree.nodes[it].0.0).map(|it| {
            let (_, own_site, guid) = self.tree.nodes[it].0;
            (self.name(guid), std::mem::replace(&mut site, own_site))
        });
        let mut frames = Vec::from_iter(upwards);
        frames.reverse();
        frames
    }

    fn write_body(&self, record: usize, has_contexts: bool, out: &mut dyn Write) -> io::Result<()> {
        let (mut steps, mut indent) = (vec![Step::Lines(record)], String::new());
        let call = |&node: &usize| {
            let (_, site, guid) = self.tree.nodes[node].0;
            (site, self.name(guid))
        };
        while let Some(step) = steps.pop() {
            match step {
                Step::Inlined(node) => {
                    let (site, name) = call(&node);
                    writeln!(
                        out,
                        "{indent}{site}: {name}:{}",
                        self.tree.nodes[node].1.total
                    )?;
                    steps.push(Step::Lines(node));
                }
                Step::Lines(node) => {
                    indent.push(' ');
                    self.write_lines(&self.tree.nodes[node].1, &indent, out)?;
                    let inlined = self.tree.children(Some(node)).filter(|_| !has_contexts);
                    steps.push(Step::Marks(node));
                    steps.extend(inlined.sorted_by_key(call).rev().map(Step::Inlined));
                }
                Step::Marks(node) => {
                    let samples = &self.tree.nodes[node].1;
                    if self.profile.traits.is_probe_based {
                        writeln!(out, "{indent}!CFGChecksum: {}", samples.checksum)?;
                    }
                    if samples.attributes != 0 {
                        writeln!(out, "{indent}!Attributes: {}", samples.attributes)?;
                    }
                    indent.pop();
                }
            }
        }
        Ok(())
    }

    fn write_lines(
        &self,
        function: &FunctionSamples,
        indent: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for (&location, samples) in &function.lines {
            write!(out, "{indent}{location}: {samples}")?;
            let targets = function.targets_at(location);
            for (Reverse(calls), name) in
                targets.map(|it| (Reverse(it.1), self.name(it.0))).sorted()
            {
                write!(out, " {name}:{calls}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

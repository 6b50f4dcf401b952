//! Writes one function's new blocks, and points its branches and phis at them.

use std::collections::HashMap;

use itertools::Itertools;

use super::Change;
use super::names::Names;
use crate::flow::Graph;
use crate::ir::{BlockId, Instruction, Kind, Module, Span, Token};
use crate::pgo::instrumentation::Part;
use crate::rewrite::renaming::Renaming;
use crate::rewrite::splice::{Splice, copied_attachment};

/// What a new block holds besides its phis and its branch.
#[derive(Debug, Clone, Default)]
pub(in crate::rewrite) struct Filling {
    /// Each takes the debug location of the branch.
    pub instructions: Vec<String>,
    /// For the branch, each after a comma.
    pub attachments: String,
}

/// By a node and the label of a block, the new blocks between them, as they were made.
type Detours<'a> = HashMap<(usize, &'a str), Vec<usize>>;

pub(super) struct Editor<'a> {
    pub module: &'a Module,
    pub renaming: &'a Renaming<'a>,

    pub change: &'a Change<'a>,
    pub graph: &'a Graph,
    pub names: &'a Names,
    pub filling: &'a dyn Fn(usize) -> Filling,
}

/// Where the entries of phis come from, now that blocks have been added.
struct Sources<'a> {
    /// The node that has the terminator of the block with this label.
    nodes: HashMap<&'a str, usize>,
    detours: Detours<'a>,
}

impl Sources<'_> {
    /// For each entry of a phi in `node`.
    fn of(&self, node: usize, entries: &[(Span, Token)]) -> Vec<Option<usize>> {
        let mut seen: HashMap<&str, usize> = HashMap::new();
        let source = |(_, label): &(Span, Token)| {
            let (&label, &direct) = self.nodes.get_key_value(&*label.name())?;
            let earlier = *seen.entry(label).and_modify(|it| *it += 1).or_default();
            let detour = (self.detours.get(&(node, label))).and_then(|it| it.get(earlier));
            Some(detour.copied().unwrap_or(direct))
        };
        entries.iter().map(source).collect()
    }
}

impl<'a> Editor<'a> {
    pub fn edit(&self, splice: &mut Splice) {
        let Change { body, placed, .. } = *self.change;
        let sources = self.sources();
        let mut end = self.change.function.suffix.end();
        for (node, &part) in placed.parts.iter().enumerate() {
            match part {
                Part::Whole(block) | Part::Rest(block) => {
                    self.edit_code(splice, node, block, &sources);
                    end = body.terminator_of(&body.blocks[block]).span.end();
                }
                Part::IndirectDoor(block) => self.divide(splice, node, block, &sources),
                Part::DirectDoor(block) => {
                    let phis = self.door_phis(node, block, &sources);
                    let branch = self.branch(node, &self.attachments_of_door(block));
                    splice.insert(end, format!("\n\n{}\n  {phis}{branch}", self.heading(node)));
                }
                Part::Split => {
                    let branch = self.branch(node, &self.attachments_of_split(node));
                    splice.insert(end, format!("\n\n{}\n  {branch}", self.heading(node)));
                }
            }
            if let Part::Whole(block) | Part::IndirectDoor(block) = part {
                self.edit_label(splice, node, block);
            }
        }
    }

    fn sources(&self) -> Sources<'a> {
        let Change { body, placed, .. } = *self.change;
        let (graph, mut detours) = (self.graph, Detours::new());
        for &(node, _) in &placed.instrumented.counters {
            if let Some((block, to)) = self.split_from(node).zip(graph.successors(node).next()) {
                let key = (to, body.blocks[block].label.as_str());
                detours.entry(key).or_default().push(node);
            }
        }
        let nodes = placed.instrumented.nodes.iter();
        let nodes = nodes
            .map(|(block, &node)| (&*body.blocks[block].label, node))
            .collect();
        Sources { nodes, detours }
    }

    /// The block whose edge this node splits, if it does.
    fn split_from(&self, node: usize) -> Option<BlockId> {
        let placed = self.change.placed;
        let from = self.graph.predecessors(node).next();
        placed.parts[from.filter(|_| placed.parts[node] == Part::Split)?].code()
    }

    fn edit_label(&self, splice: &mut Splice, node: usize, block: BlockId) {
        let Change { function, body, .. } = *self.change;
        match (self.module).heading(function, body, body.blocks[block].instructions.start) {
            Some((label, Some(list))) => {
                splice.replace(Span::new(label.start, list.end()), self.heading(node))
            }
            Some((label, None)) => {
                splice.replace(label.span(), self.names.labels[node][1..].to_owned())
            }
            None => {}
        }
    }

    /// The line that starts a block, with the comment that LLVM would put there.
    fn heading(&self, node: usize) -> String {
        let labels = &self.names.labels;
        let mut predecessors = self.graph.predecessors(node).map(|it| &labels[it]);
        let label = format!("{}:", &labels[node][1..]);
        format!("{label:<49} ; preds = {}", predecessors.join(", "))
    }

    fn edit_code(&self, splice: &mut Splice, node: usize, block: BlockId, sources: &Sources) {
        let Change { body, placed, .. } = *self.change;
        let phis = self.module.phis_of(body, block);
        let mut redirected: Vec<(Token, usize)> = Vec::new();
        let mut code = body.blocks[block].instructions.clone();
        if placed.parts[node] == Part::Rest(block) {
            code.start = phis.end;
        } else {
            let phis = body.instructions[phis].iter();
            for phi in phis.filter_map(|it| self.module.phi(it)) {
                let entries = phi.entries.iter().zip(sources.of(node, &phi.entries));
                redirected.extend(entries.filter_map(|(entry, from)| Some((entry.1, from?))));
            }
        }
        // These are in the order of the slots, but for a `catchswitch`, whose targets never change.
        let targets = self.module.labels(body.terminator_of(&body.blocks[block]));
        redirected.extend(targets.zip(self.graph.successors(node)));
        redirected.retain(|&(_, to)| !matches!(placed.parts[to], Part::Whole(_)));

        for instruction in &body.instructions[code] {
            for (old, new) in self
                .renaming
                .edits(Some(self.change.function), instruction.span)
            {
                if (redirected.binary_search_by_key(&old.start(), |it| it.0.start)).is_err() {
                    splice.replace(old, new.to_owned());
                }
            }
        }
        for (label, to) in redirected {
            splice.replace(label.span(), self.names.labels[to].clone());
        }
    }

    /// Puts the indirect door and the start of the rest in the place of the block's phis.
    fn divide(&self, splice: &mut Splice, node: usize, block: BlockId, sources: &Sources) {
        let Change { body, placed, .. } = *self.change;
        let phis = self.module.phis_of(body, block);
        let rest = placed.instrumented.nodes[block];
        let mut text = self.door_phis(node, block, sources);
        text += &self.branch(node, &self.attachments_of_door(block));
        text += &format!("\n\n{}\n  ", self.heading(rest));
        let direct = self.graph.predecessors(rest).last();
        let [indirect, direct] = [node, direct.unwrap_or(node)].map(|it| &self.names.labels[it]);
        for index in phis.clone() {
            let (instruction, names) = (&body.instructions[index], &self.names.phis[&index]);
            if let Some(phi) = self.module.phi(instruction) {
                text += &format!(
                    "{} = phi {} [ {}, {indirect} ], [ {}, {direct} ]{}\n  ",
                    names.merged,
                    self.module.slice(phi.of_type),
                    names.indirect,
                    names.direct,
                    copied_attachment(self.module, instruction, "!dbg"),
                );
            }
        }
        let [start, end] = [phis.start, phis.end].map(|it| body.instructions[it].span.start());
        splice.replace(Span::new(start, end), text);
    }

    /// Each door has those entries of the block's phis that come in by it.
    fn door_phis(&self, node: usize, block: BlockId, sources: &Sources) -> String {
        let Change { body, placed, .. } = *self.change;
        let is_direct = placed.parts[node] == Part::DirectDoor(block);
        let indirect_door = placed.instrumented.nodes[block] - 1;
        let jump = self.graph.predecessors(indirect_door).next();
        let mut text = String::new();
        for index in self.module.phis_of(body, block) {
            let (instruction, names) = (&body.instructions[index], &self.names.phis[&index]);
            let Some(mut phi) = self.module.phi(instruction) else {
                continue;
            };
            let at = (sources.of(indirect_door, &phi.entries).iter()).position(|&it| it == jump);
            let indirect = at.map(|at| phi.entries.swap_remove(at));
            let (name, head, entries, attachments) = if is_direct {
                let attachments = self.module.slice(instruction.attachments()).to_owned();
                (&names.direct, phi.head, phi.entries, attachments)
            } else {
                let location = copied_attachment(self.module, instruction, "!dbg");
                let entries = Vec::from_iter(indirect);
                (&names.indirect, phi.of_type, entries, location)
            };
            let entry = |(&(value, label), from): (&(Span, Token), Option<usize>)| {
                let label = from.map_or(label.text, |it| &self.names.labels[it]);
                format!(
                    "[ {}, {label} ]",
                    self.renaming.text(self.change.function, value)
                )
            };
            let entries = entries.iter().zip(sources.of(node, &entries)).map(entry);
            let (head, entries) = (self.module.slice(head), Vec::from_iter(entries).join(", "));
            text += &format!("{name} = phi {head} {entries}{attachments}\n  ");
        }
        text
    }

    /// The debug location, and what else the branch takes over.
    fn attachments_of_door(&self, block: BlockId) -> [String; 2] {
        let body = self.change.body;
        let code = &body.instructions[self.module.phis_of(body, block).end..];
        let first = code.iter().find(|it| it.kind != Kind::DebugRecord);
        let location = first.map(|it| location_without_step(self.module, it));
        [location.unwrap_or_default(), String::new()]
    }

    fn attachments_of_split(&self, node: usize) -> [String; 2] {
        let body = self.change.body;
        let terminator = (self.split_from(node)).map(|it| body.terminator_of(&body.blocks[it]));
        let copy = |kind| terminator.map(|it| copied_attachment(self.module, it, kind));
        ["!dbg", "!llvm.loop"].map(|kind| copy(kind).unwrap_or_default())
    }

    /// All of a new block but its phis.
    fn branch(&self, node: usize, [location, inherited]: &[String; 2]) -> String {
        let filling = (self.filling)(node);
        let code = filling.instructions.iter();
        let code: String = code.map(|it| format!("{it}{location}\n  ")).collect();
        let to = self.graph.successors(node).next();
        let to = &self.names.labels[to.unwrap_or(node)];
        let attachments = filling.attachments;
        format!("{code}br label {to}{location}{inherited}{attachments}")
    }
}

/// An instruction's `!dbg`, less the fields that make a debugger stop there.
fn location_without_step(module: &Module, instruction: &Instruction) -> String {
    let location = module.attachment(instruction.attachments(), "!dbg");
    let fields = (location.and_then(|it| module.operands(it.value))).unwrap_or_default();
    let kept = (fields.iter()).filter(|it| !matches!(it.first.text, "atomGroup" | "atomRank"));
    let kept = Vec::from_iter(kept.map(|it| module.slice(it.span())));
    match kept.len() == fields.len() {
        true => copied_attachment(module, instruction, "!dbg"),
        false => format!(", !dbg !DILocation({})", kept.join(", ")),
    }
}

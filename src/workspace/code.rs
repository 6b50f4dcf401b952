//! A function's IR, and the words for its blocks, edges and calls.

use std::collections::HashMap;

use super::Error;
use super::lookup::Run;
use crate::analysis::{FunctionId, Probes, Shape};
use crate::draw::BlockText;
use crate::ir::{Body, Callee, Instruction, Kind, Module, SourceLine, Span};

const PREVIEW_LINES: usize = 6;
const PREVIEW_WIDTH: usize = 64;
const MOST_CASES: usize = 3;

pub(super) struct Code<'a> {
    pub run: &'a Run,
    pub module: &'a Module,
    pub body: &'a Body,
    /// From `define` through the closing brace.
    pub span: Span,
    /// For its graph and its sites. It knows no counters.
    pub shape: Shape,
}

impl<'a> Code<'a> {
    pub fn new(run: &'a Run, id: FunctionId) -> Result<Self, Error> {
        let Some(definition) = &run.functions[id].definition else {
            let name = run.short_name(id);
            return Err(Error::new(format!("none of the modules defines `{name}`")));
        };
        let (module, function) = (&*definition.module, definition.function());
        let body = module.body(function);
        let body = body.map_err(|cause| Error::in_module(module, cause))?;
        Ok(Self {
            run,
            module,
            body,
            span: function.span,
            shape: Shape::new(module, body, &Probes::default(), 0),
        })
    }

    pub fn work(&self, block: usize) -> impl Iterator<Item = &'a Instruction> + use<'a> {
        let instructions = self.body.instructions_of(&self.body.blocks[block]);
        instructions.iter().filter(|i| i.is_work())
    }

    /// The source lines of each instruction. A phi is left out: it runs with its block, but has
    /// the line of an assignment in another.
    pub fn origins(&self, block: usize) -> impl Iterator<Item = Vec<SourceLine>> {
        let is_phi = |i: &Instruction| {
            self.module
                .tokens(i.span)
                .nth(2)
                .is_some_and(|t| t.text == "phi")
        };
        (self.work(block).filter(move |i| !is_phi(i))).map(|i| self.module.source_lines(i))
    }

    /// Innermost first. A branch is known by its condition, any other block by how it starts.
    pub fn lines(&self, block: usize) -> Vec<SourceLine> {
        let is_branch = self.shape.graph.outgoing(block).len() > 1;
        let branch = is_branch.then(|| self.body.terminator_of(&self.body.blocks[block]));
        let branch = branch.map(|branch| self.module.source_lines(branch));
        let mut lines = branch.into_iter().chain(self.origins(block));
        lines.find(|lines| !lines.is_empty()).unwrap_or_default()
    }

    /// `file.c:12`, in the function's own source.
    pub fn place(&self, block: usize) -> Option<String> {
        self.lines(block).last().map(place)
    }

    pub fn title(&self, block: usize) -> String {
        self.place(block).unwrap_or_else(|| self.label(block))
    }

    pub fn label(&self, block: usize) -> String {
        format!("%{}", self.body.blocks[block].label)
    }

    pub fn callee(&self, callee: Callee) -> Option<String> {
        match callee {
            Callee::Direct(name) => {
                let symbol = self.module.tokens(name).next()?.name();
                Some(self.run.name_for(self.module.resolve(&symbol)))
            }
            Callee::Indirect => Some("indirect call".to_owned()),
            Callee::Intrinsic(_) | Callee::Other => None,
        }
    }

    pub fn callees(&self, block: usize) -> impl Iterator<Item = String> {
        self.work(block).filter_map(|i| match i.kind {
            Kind::Call(callee) => self.callee(callee),
            _ => None,
        })
    }

    /// The function that the block's code was inlined from.
    pub fn inlined(&self, block: usize) -> Option<String> {
        let lines = self.lines(block);
        lines
            .first()
            .filter(|_| lines.len() > 1)
            .map(|line| line.function.clone())
    }

    pub fn text(&self, block: usize) -> BlockText {
        let lines = self.lines(block);
        let subtitle = (self.callees(block).next())
            .or_else(|| self.inlined(block).map(|name| format!("in {name}")))
            .or_else(|| lines.last().map(|_| self.label(block)));
        BlockText {
            label: self.body.blocks[block].label.clone(),
            title: lines.last().map_or_else(|| self.label(block), place),
            subtitle: subtitle.unwrap_or_default(),
            preview: self.preview(block),
        }
    }

    /// The block's first instructions, and its last.
    fn preview(&self, block: usize) -> Vec<String> {
        let line = |instruction: &&Instruction| {
            let code = self.module.slice(instruction.code());
            head(code.lines().next().unwrap_or(code), PREVIEW_WIDTH)
        };
        let work: Vec<&Instruction> = self.work(block).collect();
        if work.len() <= PREVIEW_LINES {
            return work.iter().map(line).collect();
        }
        let gap = format!("… {} more", work.len() + 1 - PREVIEW_LINES);
        let first = work[..PREVIEW_LINES - 2].iter().map(line);
        first.chain([gap]).chain(work.last().map(line)).collect()
    }

    /// What leads along each of a block's edges: `true`, `case 1, 2`, or else the target's label.
    pub fn arm_names(&self, block: usize) -> Vec<String> {
        let source = &self.body.blocks[block];
        let mut conditions: HashMap<usize, Vec<&str>> = HashMap::new();
        let all = self.module.successor_conditions(self.body, source);
        for (&successor, condition) in source.successors.iter().zip(all) {
            conditions.entry(successor).or_default().push(condition);
        }
        let name = |successor: usize| match &conditions[&successor][..] {
            ["", ..] => format!("to {}", self.label(successor)),
            [first, ..] if first.starts_with(char::is_alphabetic) => (*first).to_owned(),
            cases if cases.len() > MOST_CASES => {
                format!("case {} and {} more", cases[0], cases.len() - 1)
            }
            cases => format!("case {}", cases.join(", ")),
        };
        self.shape.graph.successors(block).map(name).collect()
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(super) fn place(line: &SourceLine) -> String {
    format!("{}:{}", file_name(&line.path), line.line)
}

/// Where a function makes the call that the profile knows by this number.
pub(super) fn site_place(run: &Run, caller: FunctionId, site: u32) -> String {
    let line = || {
        let function = &run.functions[caller];
        let site = function.shape()?.sites.iter().find(|s| s.index == site)?;
        let definition = function.definition.as_ref()?;
        let body = definition.module.body(definition.function()).ok()?;
        let call = &body.instructions[site.instruction];
        definition.module.source_lines(call).pop()
    };
    line().map_or_else(|| format!("call {site}"), |line| place(&line))
}

/// At most `limit` characters from the start.
pub(super) fn head(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

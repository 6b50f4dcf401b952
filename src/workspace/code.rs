//! A function's IR, as the source of its outline.

use std::collections::HashMap;

use super::error::{Error, bail};
use super::lookup::Run;
use super::outline::Outline;
use crate::analysis::{Cfg, FunctionCfg, FunctionId, Site};
use crate::ir::{BlockId, Body, ByBlock, Callee, Instruction, Kind, Module, SourceLine, Span};
use crate::profile::sample::Location;

pub(crate) const INDIRECT_CALL: &str = "indirect call";
const MOST_CASES: usize = 3;

pub(crate) struct Code<'a> {
    pub run: &'a Run,
    pub module: &'a Module,
    pub body: &'a Body,
    /// From `define` through the closing brace.
    pub span: Span,
    /// For its graph and its sites. It knows no counters.
    pub cfg: FunctionCfg,
}

impl<'a> Code<'a> {
    pub fn new(run: &'a Run, id: FunctionId) -> Result<Self, Error> {
        let Some(definition) = &run.functions[id].definition else {
            let name = run.short_name(id);
            bail!("none of the modules defines `{name}`");
        };
        let (module, function) = (&*definition.module, definition.function());
        let body = module.body(function);
        let body = body.map_err(|cause| Error::in_module(module, cause))?;
        Ok(Self {
            run,
            module,
            body,
            span: function.span,
            cfg: FunctionCfg::bare(module, body),
        })
    }

    pub fn work(&self, block: BlockId) -> impl Iterator<Item = &'a Instruction> + use<'a> {
        let instructions = self.body.instructions_of(&self.body.blocks[block]);
        instructions.iter().filter(|i| i.is_work())
    }

    pub fn terminator(&self, block: BlockId) -> &'a Instruction {
        self.body.terminator_of(&self.body.blocks[block])
    }

    /// The instructions whose lines are the block's. A phi is left out: it runs with its block, but
    /// has the line of an assignment in another.
    pub fn located(&self, block: BlockId) -> impl Iterator<Item = &'a Instruction> {
        self.work(block).filter(|i| self.module.opcode(i) != "phi")
    }

    /// The source lines of each of those.
    pub fn all_lines(&self, block: BlockId) -> impl Iterator<Item = Vec<SourceLine>> {
        self.located(block).map(|i| self.module.source_lines(i))
    }

    /// It ends in a condition, a switch or a computed `goto`, and not in a call that may unwind.
    pub fn is_choice(&self, block: BlockId) -> bool {
        self.cfg.graph.is_branch(block) && !matches!(self.terminator(block).kind, Kind::Call(_))
    }

    /// Innermost first. A branch is known by its condition, any other block by its first call, or else by how it starts.
    pub fn lines(&self, block: BlockId) -> Vec<SourceLine> {
        let branch = self.is_choice(block).then(|| self.terminator(block));
        let calls = self
            .work(block)
            .filter(|it| matches!(it.kind, Kind::Call(Callee::Direct(_) | Callee::Indirect)));
        let others = self.located(block).filter(|it| it.has_cost());
        let mut lines =
            itertools::chain!(branch, calls, others).map(|it| self.module.source_lines(it));
        lines.find(|lines| !lines.is_empty()).unwrap_or_default()
    }

    pub fn callee(&self, callee: Callee) -> Option<String> {
        match callee {
            Callee::Direct(name) => {
                let symbol = self.module.symbol(name);
                Some(self.run.name_for(self.module.resolve(&symbol)))
            }
            Callee::Indirect => Some(INDIRECT_CALL.to_owned()),
            Callee::Intrinsic(_) | Callee::Other => None,
        }
    }

    /// The function that a direct call reaches, if the program has it.
    pub fn called(&self, callee: Callee) -> Option<FunctionId> {
        let Callee::Direct(name) = callee else {
            return None;
        };
        let symbol = self.module.symbol(name);
        self.run
            .seen_from(self.module, self.module.resolve(&symbol))
    }

    pub fn callees(&self, block: BlockId) -> impl Iterator<Item = String> {
        self.work(block).filter_map(|i| match i.kind {
            Kind::Call(callee) => self.callee(callee),
            _ => None,
        })
    }

    /// The function that the block's code was inlined from.
    pub fn inlined(&self, block: BlockId) -> Option<String> {
        let lines = self.lines(block);
        lines
            .first()
            .filter(|_| lines.len() > 1)
            .map(|line| line.function.clone())
    }
}

impl Outline for Code<'_> {
    fn graph(&self) -> &Cfg {
        &self.cfg.graph
    }

    fn sizes(&self) -> &ByBlock<u64> {
        &self.cfg.sizes
    }

    fn name(&self, block: BlockId) -> String {
        self.body.blocks[block].label.clone()
    }

    fn place(&self, block: BlockId) -> Option<String> {
        own_line(&self.lines(block)).map(place)
    }

    fn topic(&self, block: BlockId) -> Option<String> {
        (self.callees(block).next()).or_else(|| Some(format!("in {}", self.inlined(block)?)))
    }

    fn conditions(&self, block: BlockId) -> Vec<String> {
        let source = &self.body.blocks[block];
        let mut conditions: HashMap<BlockId, Vec<&str>> = HashMap::new();
        let all = self.module.successor_conditions(self.body, source);
        for (&successor, condition) in source.successors.iter().zip(all) {
            conditions.entry(successor).or_default().push(condition);
        }
        let name = |successor: BlockId| match &conditions[&successor][..] {
            ["", ..] => String::new(),
            [first, ..] if first.starts_with(char::is_alphabetic) => (*first).to_owned(),
            cases if cases.len() > MOST_CASES => {
                format!("case {} and {} more", cases[0], cases.len() - 1)
            }
            cases => format!("case {}", cases.join(", ")),
        };
        self.cfg.graph.successors(block).map(name).collect()
    }

    fn origins(&self, block: BlockId) -> Vec<[String; 2]> {
        let origin = |line: SourceLine| [place(&line), line.function];
        self.lines(block).into_iter().map(origin).collect()
    }

    fn instructions(&self, block: BlockId) -> Vec<&str> {
        self.work(block)
            .map(|i| self.module.slice(i.code()))
            .collect()
    }

    fn call(&self, instruction: usize) -> Option<[String; 2]> {
        let call = self.body.instructions.get(instruction)?;
        let callee = match call.kind {
            Kind::Call(callee) => self.callee(callee),
            _ => None,
        };
        let place = place_of(self.module, call);
        Some([place, callee].map(Option::unwrap_or_default))
    }

    fn selects(&self) -> Vec<(BlockId, usize)> {
        let in_block = |block: BlockId| {
            let work = self.work(block).enumerate();
            work.filter(|(_, i)| matches!(i.kind, Kind::Select))
                .map(move |(at, _)| (block, at))
        };
        self.blocks().flat_map(in_block).collect()
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn place(line: &SourceLine) -> String {
    format!("{}:{}", file_name(&line.file.path), line.line)
}

pub(crate) fn place_of(module: &Module, instruction: &Instruction) -> Option<String> {
    own_line(&module.source_lines(instruction)).map(place)
}

/// The position of the innermost line that is not in another library than the function's own.
pub(crate) fn own_frame(lines: &[SourceLine]) -> usize {
    let is_own = |line: &SourceLine| !line.file.is_foreign_to(&lines[lines.len() - 1].file);
    lines.iter().position(is_own).unwrap_or(0)
}

pub(crate) fn own_line(lines: &[SourceLine]) -> Option<&SourceLine> {
    lines.get(own_frame(lines))
}

/// Where a function makes the call that the profile knows by this number.
pub(crate) fn site_place(run: &Run, caller: FunctionId, site: u32) -> String {
    let place = || {
        let (function, (definition, body)) =
            (&run.functions[caller], run.functions[caller].code()?);
        let (module, call) = (&definition.module, &function.cfg()?.site(site)?);
        let lines = |call: &Site| module.source_lines(&body.instructions[call.instruction]);
        let own = lines(call);
        let [inner, outer] = [own_line(&own)?, own.last()?];
        // A macro, or a function that is inlined twice, makes several calls from one line.
        let name = |call: &Site| match call.callee {
            Callee::Direct(name) => module.slice(name),
            _ => "",
        };
        let others = function
            .cfg()?
            .sites
            .iter()
            .filter(|it| it.index != site && name(it) == name(call));
        let alike = others
            .map(lines)
            .filter(|it| own_line(it).map(place) == Some(place(inner)));
        let outer_lines = Vec::from_iter(alike.filter_map(|it| Some(it.last()?.line)));
        Some(if outer_lines.is_empty() {
            place(inner)
        } else if outer_lines.contains(&outer.line) {
            format!("{} #{}", place(inner), Location::spell_site(site))
        } else {
            format!("{} via {}", place(inner), outer.line)
        })
    };
    // The optimiser leaves a call with no line when it merges two.
    let has_no_line =
        run.profile_kind.is_sampled() && Location::new(site as u16, 0).is_before_function();
    place().unwrap_or_else(|| match has_no_line {
        true => "a call with no line".to_owned(),
        false => format!("call {}", Location::spell_site(site)),
    })
}

pub(crate) fn call_place(run: &Run, caller: FunctionId, instruction: usize) -> Option<String> {
    let (definition, body) = run.functions[caller].code()?;
    place_of(&definition.module, &body.instructions[instruction])
}

/// At most `limit` characters from the start.
pub(crate) fn head(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

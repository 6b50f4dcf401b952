//! Reads a function's blocks as a program: what each says, and which inlined call it belongs to.

mod cases;
mod expression;
mod inlining;

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::code::{Code, head, own_frame, place};
use super::outline::Outline;
use super::source_files::choose_source;
use crate::draw::number::plural;
use crate::draw::{Phrase, abridge};
use crate::ir::syntax::Words;
use crate::ir::{BlockId, ByBlock, Kind, SourceFile, SourceLine, Terminator};
use crate::share::excerpt::{InlinedCall, Reading};
use inlining::Inlining;

/// In characters. No node or row has room for more.
const LONGEST_PHRASE: usize = 72;
const LONGEST_NAME: usize = 120;

pub(crate) fn reading(
    code: &Code,
    sources: &BTreeMap<String, String>,
    is_cold: &ByBlock<bool>,
) -> Reading {
    let callee = |it| Some(abridge(&code.callee(it)?, LONGEST_PHRASE / 2));
    let mut reader = Reader {
        code,
        words: Words::new(code.module, code.body, &callee),
        sources,
        texts: HashMap::new(),
    };
    let lines: ByBlock<_> = code.blocks().map(|block| reader.lines(block)).collect();
    let inlining = Inlining::new(code.graph(), &lines, is_cold);
    let mut phrases = BTreeMap::new();
    for block in code.blocks() {
        let (line, inlined) = inlining.shown(block, &lines[block]);
        let mut phrase = reader.phrase(line, block);
        phrase.note = inlined.map(|it| head(it, LONGEST_NAME)).unwrap_or_default();
        phrases.insert(block, (phrase, line));
    }
    let calls = inlining.calls.iter().map(|call| InlinedCall {
        parent: call.parent,
        name: head(&call.name, LONGEST_NAME),
        is_foreign: call.is_foreign,
        site: reader.quote(call.site, false).unwrap_or_else(|| Phrase {
            place: place(call.site),
            ..Phrase::plain(abridge(&call.name, LONGEST_PHRASE / 2) + "()")
        }),
    });
    let calls = Vec::from_iter(calls);
    Reading {
        call_of: inlining
            .call_of
            .values()
            .filter(|_| !calls.is_empty())
            .map(|it| it.map_or(0, |it| it + 1))
            .collect(),
        calls,
        arms: code
            .graph()
            .branches()
            .flat_map(|block| reader.arms(block, &lines[block]))
            .collect(),
        phrases: reader.told_apart(phrases, is_cold, &lines),
    }
}

struct Reader<'a> {
    code: &'a Code<'a>,
    words: Words<'a>,
    sources: &'a BTreeMap<String, String>,
    /// Empty for a file that is missing, or is not the one that was compiled.
    texts: HashMap<SourceFile, Vec<&'a str>>,
}

impl<'a> Reader<'a> {
    /// As [`Code::lines`], but a branch has the column of its comparison where that is more exact.
    fn lines(&self, block: BlockId) -> Vec<SourceLine> {
        let (own, branch) = (self.code.lines(block), self.code.terminator(block));
        let is_condition = self.code.body.blocks[block].terminator == Terminator::Branch;
        let tested = self
            .words
            .tested_by(branch)
            .filter(|_| is_condition && self.code.graph().is_branch(block));
        let tested = tested
            .map(|it| self.code.module.source_lines(it))
            .unwrap_or_default();
        // The comparison may be in a call that the condition makes.
        let tested = &tested[tested.len().saturating_sub(own.len())..];
        let is_near =
            |(a, b): (&SourceLine, &SourceLine)| a.file == b.file && a.line.abs_diff(b.line) <= 3;
        match tested.len() == own.len()
            && tested.first().zip(own.first()).is_some_and(is_near)
            && tested.get(1..) == own.get(1..)
        {
            true => tested.to_vec(),
            false => own,
        }
    }

    fn text(&mut self, file: &SourceFile) -> &[&'a str] {
        let sources = self.sources;
        self.texts.entry(file.clone()).or_insert_with(|| {
            let chosen = choose_source(sources, file).filter(|it| !it.differs);
            chosen.map_or(Vec::new(), |it| it.text.lines().collect())
        })
    }

    fn quote(&mut self, line: &SourceLine, is_tested: bool) -> Option<Phrase> {
        let text = self.text(&line.file).get(line.line as usize - 1)?;
        let phrase = Phrase {
            parts: expression::split(text, line.column, is_tested),
            place: place(line),
            note: String::new(),
            is_source: true,
        };
        // A brace alone says nothing.
        let is_telling = phrase.text().contains(char::is_alphanumeric);
        is_telling.then(|| Phrase {
            parts: phrase.clipped(LONGEST_PHRASE),
            ..phrase
        })
    }

    fn phrase(&mut self, line: Option<&SourceLine>, block: BlockId) -> Phrase {
        let quoted = line.and_then(|it| self.quote(it, self.code.is_choice(block)));
        quoted.unwrap_or_else(|| Phrase {
            place: line.map(place).unwrap_or_default(),
            ..Phrase::plain(head(&self.in_words(block), LONGEST_PHRASE))
        })
    }

    fn in_words(&self, block: BlockId) -> String {
        let (code, terminator) = (self.code, self.code.terminator(block));
        let condition = self.words.condition(terminator).unwrap_or_default();
        let call = code
            .callees(block)
            .next()
            .map(|it| abridge(&it, LONGEST_PHRASE / 2) + "()");
        match (code.module.opcode(terminator), call) {
            ("switch", _) => format!("switch {condition}"),
            ("indirectbr", _) => "goto *…".to_owned(),
            ("br", _) if code.is_choice(block) => format!("if {condition}"),
            (_, Some(call)) => call,
            ("ret", _) => "return".to_owned(),
            ("br", _) => {
                let work = code
                    .work(block)
                    .filter(|it| it.has_cost() && !matches!(it.kind, Kind::Call(_)));
                let opcodes = work
                    .map(|it| code.module.opcode(it))
                    .filter(|&it| it != "br" && it != "getelementptr");
                match Vec::from_iter(opcodes.unique().take(3)) {
                    few if few.is_empty() && code.sizes()[block] <= 1 => "jump".to_owned(),
                    few if few.is_empty() => plural(code.sizes()[block] as usize, "instruction"),
                    few => few.join(", "),
                }
            }
            (other, _) => other.to_owned(),
        }
    }

    /// Blocks of one line get their columns, and those of one column, as from a macro, words from their IR.
    fn told_apart(
        &self,
        phrases: BTreeMap<BlockId, (Phrase, Option<&SourceLine>)>,
        is_cold: &ByBlock<bool>,
        lines: &ByBlock<Vec<SourceLine>>,
    ) -> BTreeMap<BlockId, Phrase> {
        // A function that is inlined twice reads the same both times, and rightly so.
        let line = |block: BlockId, phrase: &Phrase| {
            let calls = lines[block].iter().skip(own_frame(&lines[block]) + 1);
            (
                phrase.place.clone(),
                Vec::from_iter(calls.map(|it| (it.line, it.column))),
            )
        };
        let drawn = || {
            phrases
                .iter()
                .filter(|it| !is_cold[*it.0])
                .map(|(&block, it)| (line(block, &it.0), it.0.parts.clone()))
        };
        let (places, texts) = (drawn().map(|it| it.0).counts(), drawn().counts());
        let told = |(block, (mut phrase, shown)): (BlockId, (Phrase, Option<&SourceLine>))| {
            let (others, key) = (usize::from(!is_cold[block]), line(block, &phrase));
            if phrase.is_source
                && phrase.note.is_empty()
                && texts.get(&(key.clone(), phrase.parts.clone())) > Some(&others)
            {
                phrase.note = head(&self.in_words(block), LONGEST_PHRASE / 3 - 1);
            }
            if let Some(line) = shown.filter(|it| it.column > 0 && places.get(&key) > Some(&others))
            {
                phrase.place += &format!(":{}", line.column);
            }
            (block, phrase)
        };
        phrases.into_iter().map(told).collect()
    }

    /// By the blocks that they start at. A name that two arms would get is given to neither.
    fn arms(&mut self, block: BlockId, lines: &[SourceLine]) -> Vec<(BlockId, String)> {
        let code = self.code;
        let opcode = code.module.opcode(code.terminator(block));
        let mut name = |(target, condition): (BlockId, String)| {
            let name = match opcode {
                "indirectbr" => cases::own_label(&code.name(target))?,
                "switch" if condition.starts_with("case") => {
                    let switch = lines.first()?;
                    let in_switchs_frame =
                        |it: Vec<SourceLine>| it.into_iter().nth_back(lines.len() - 1);
                    // A `match` first binds its pattern's names, on its own line.
                    let graph = code.graph();
                    let next = |&it: &BlockId| {
                        // Its own next block, or the header of a loop that it enters.
                        let is_own = |&to: &BlockId| {
                            graph
                                .incoming(to)
                                .map(|edge| graph.source(edge))
                                .all(|from| from == it || from >= to)
                        };
                        graph.successors(it).find(is_own)
                    };
                    let start = std::iter::successors(Some(target), next)
                        .take(3)
                        .flat_map(|it| code.all_lines(it))
                        .filter_map(in_switchs_frame)
                        .find(|it| it.file == switch.file && it.line > switch.line)?;
                    let label = cases::label(
                        self.text(&start.file)
                            .get(switch.line as usize..start.line as usize)?,
                    )?;
                    if condition.contains(',') || condition.ends_with("more") {
                        label + ", …"
                    } else {
                        label
                    }
                }
                _ => return None,
            };
            Some((target, name))
        };
        let mut named = Vec::from_iter(
            code.graph()
                .successors(block)
                .zip(code.conditions(block))
                .filter_map(&mut name),
        );
        let uses = named.iter().map(|it| it.1.clone()).counts();
        named.retain(|it| uses[&it.1] == 1);
        named
    }
}

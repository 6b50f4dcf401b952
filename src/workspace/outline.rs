//! What the views need to know of a function's blocks, whether from its IR or from a link.

use cranelift_entity::Keys;

use super::code::head;
use crate::analysis::{Cfg, EdgeId};
use crate::draw::Phrase;
use crate::ir::{BlockId, ByBlock};
use crate::share::excerpt::Reading;

const PREVIEW_LINES: usize = 6;
const PREVIEW_WIDTH: usize = 120;

pub(crate) trait Outline {
    fn graph(&self) -> &Cfg;

    /// Each block's number of instructions that have a cost.
    fn sizes(&self) -> &ByBlock<u64>;

    /// The label without its `%`.
    fn name(&self, block: BlockId) -> String;

    /// `file.c:12`. For another library's inlined code, the line that calls it.
    fn place(&self, block: BlockId) -> Option<String>;

    /// Whom it calls, or else where it was inlined from.
    fn topic(&self, block: BlockId) -> Option<String>;

    /// What leads along each of its edges: `true`, `case 1, 2`, or nothing.
    fn conditions(&self, block: BlockId) -> Vec<String>;

    /// Its source line with its function, then each call that it was inlined through.
    fn origins(&self, block: BlockId) -> Vec<[String; 2]>;

    /// Without instrumentation or attachments. Empty if a link leaves them out.
    fn instructions(&self, block: BlockId) -> Vec<&str>;

    /// Each select's block, and its position among that block's instructions.
    fn selects(&self) -> Vec<(BlockId, usize)>;

    /// The place and the callee of an instruction that is to blame for a range. Either may be empty.
    fn call(&self, instruction: usize) -> Option<[String; 2]>;

    fn blocks(&self) -> Keys<BlockId> {
        self.graph().blocks()
    }

    fn label(&self, block: BlockId) -> String {
        format!("%{}", self.name(block))
    }

    fn title(&self, block: BlockId) -> String {
        self.place(block).unwrap_or_else(|| self.label(block))
    }

    /// Each edge's condition, or else its target's label.
    fn arm_names(&self, block: BlockId) -> Vec<String> {
        let mut conditions = self.conditions(block).into_iter();
        let name = |successor: BlockId| {
            let condition = conditions.next().filter(|condition| !condition.is_empty());
            condition.unwrap_or_else(|| format!("to {}", self.label(successor)))
        };
        self.graph().successors(block).map(name).collect()
    }

    fn arms(&self, block: BlockId) -> Vec<(EdgeId, String)> {
        self.graph()
            .outgoing(block)
            .zip(self.arm_names(block))
            .collect()
    }

    /// Its first instructions, and its last.
    fn preview(&self, block: BlockId) -> Vec<String> {
        preview(&self.instructions(block))
    }

    /// A link may lack the phrase, and still has the place.
    fn phrase(&self, reading: &Reading, block: BlockId) -> Phrase {
        let fallback = || Phrase {
            note: self.topic(block).unwrap_or_default(),
            ..Phrase::plain(self.title(block))
        };
        reading
            .phrases
            .get(&block)
            .cloned()
            .unwrap_or_else(fallback)
    }
}

fn preview(instructions: &[&str]) -> Vec<String> {
    let line = |code: &&str| head(code.lines().next().unwrap_or(code), PREVIEW_WIDTH);
    match instructions.len() {
        0 => vec!["(left out of the link)".to_owned()],
        1..=PREVIEW_LINES => instructions.iter().map(line).collect(),
        count => {
            let gap = format!("… {} more", count + 1 - PREVIEW_LINES);
            let first = instructions[..PREVIEW_LINES - 2].iter().map(line);
            first
                .chain([gap])
                .chain(instructions.last().map(line))
                .collect()
        }
    }
}

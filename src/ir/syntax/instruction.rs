//! The parts of an instruction that need no more than a glance at its tokens.

use std::borrow::Cow;
use std::iter::{once, repeat};

use super::lexer::{Lexer, Span, Token, TokenKind};
use crate::ir::{Block, Body, Callee, Instruction, Kind, Module, Terminator};

const PADS: [&str; 4] = ["landingpad", "catchswitch", "catchpad", "cleanuppad"];

impl Module {
    /// The name of the value that an instruction defines.
    pub fn result(&self, instruction: &Instruction) -> Option<Token<'_>> {
        let first = self.tokens(instruction.span).next();
        first.filter(|token| token.kind == TokenKind::Local)
    }

    /// From the opcode up to the attachments.
    pub fn after_result(&self, instruction: &Instruction) -> Lexer<'_> {
        let mut tokens = self.tokens(instruction.code());
        if self.result(instruction).is_some() {
            tokens.nth(1);
        }
        tokens
    }

    pub fn opcode(&self, instruction: &Instruction) -> &str {
        self.opcode_and_operands(instruction).0
    }

    pub fn opcode_and_operands(&self, instruction: &Instruction) -> (&str, Lexer<'_>) {
        let mut tokens = self.after_result(instruction);
        (tokens.next().map_or("", |it| it.text), tokens)
    }

    /// What a callee's span spells, without sigil, quotes or escapes.
    pub fn symbol(&self, name: Span) -> Cow<'_, str> {
        self.tokens(name).next().map_or("".into(), Token::name)
    }

    /// The condition of a `select`, unless it is a vector.
    pub fn select_condition(&self, select: &Instruction) -> Option<Span> {
        let mut tokens = self.tokens(select.code());
        let first = tokens.find(|it| it.is_integer_type() || it.kind == TokenKind::Open)?;
        first.is_integer_type().then(|| tokens.operand())?
    }

    /// The opcode of the instruction by which a block receives exceptions, if it does.
    pub fn pad(&self, body: &Body, block: &Block) -> Option<&str> {
        let code = (body.instructions_of(block).iter()).filter(|it| it.kind != Kind::DebugRecord);
        let first = code.map(|it| self.opcode(it)).find(|&it| it != "phi");
        first.filter(|opcode| PADS.contains(opcode))
    }

    pub fn is_suspend(&self, instruction: &Instruction) -> bool {
        matches!(instruction.kind, Kind::Call(Callee::Intrinsic(name)) if self.slice(name) == "@llvm.coro.suspend")
    }

    /// Whether a `landingpad` is entered by exceptions of any type.
    pub fn catches_all(&self, landing_pad: &Instruction) -> bool {
        (self.tokens(landing_pad.code())).any(|it| matches!(it.text, "cleanup" | "null"))
    }

    /// The blocks that a terminator names, in the order of its text.
    pub fn labels(&self, terminator: &Instruction) -> impl Iterator<Item = Token<'_>> + use<'_> {
        let tokens = self.tokens(terminator.code());
        let pairs = tokens.clone().zip(tokens.skip(1));
        let pairs = pairs.filter(|(word, it)| word.text == "label" && it.kind == TokenKind::Local);
        pairs.map(|(_, label)| label)
    }

    /// The value that follows the instruction's first integer type: the condition of a `select`,
    /// `br` or `switch`, or the source of a `zext`.
    pub fn first_operand(&self, instruction: &Instruction) -> Option<Token<'_>> {
        let mut tokens = self.tokens(instruction.code());
        tokens.find(|token| token.is_integer_type())?;
        tokens.next()
    }

    /// What selects each of a block's successors: `true`, `default`, a case's value, `unwind`.
    pub fn successor_conditions(&self, body: &Body, block: &Block) -> Vec<&str> {
        match (block.terminator, block.successors.len()) {
            (Terminator::Branch, 2) => vec!["true", "false"],
            (Terminator::Invoke, 2) => vec!["normal", "unwind"],
            (Terminator::Switch, count) => {
                let tokens: Vec<Token> = self.tokens(body.terminator_of(block).code()).collect();
                let cases = tokens.windows(3).filter(|three| three[2].text == "label");
                let values = cases.skip(1).map(|three| three[0].text);
                let conditions = once("default").chain(values).chain(repeat(""));
                conditions.take(count).collect()
            }
            (_, count) => vec![""; count],
        }
    }
}

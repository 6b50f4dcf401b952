//! Reads a function's body into blocks and instructions.

use foldhash::{HashMap, HashMapExt};

use super::body::{Block, BlockId, Body, ByBlock, Callee, Instruction, Kind, Terminator};
use super::call::decode_call;
use super::function::Function;
use super::opcodes::{is_new, terminator};
use super::statement::statement;
use super::syntax::{Lexer, Span, Token, TokenKind};
use crate::syntax::SyntaxError;

/// `span` is what lies between the braces.
pub(super) fn decode(text: &str, span: Span, function: &Function) -> Result<Body, SyntaxError> {
    let mut decoder = Decoder {
        text: &text[..span.end()],
        function,
        body: Body::default(),
        open_block: None,
        next_number: function.first_number,
        targets: Vec::new(),
    };
    let mut position = span.start();
    while let Some(token) = Lexer::new(text, Span::new(position, span.end())).next() {
        position = match text[token.end()..].starts_with(':') {
            true => decoder.label(token)?,
            false => decoder.instruction(token)?,
        };
    }
    decoder.finish()
}

struct Decoder<'a> {
    text: &'a str,
    function: &'a Function,
    body: Body,
    /// The label and the first instruction of the block that has no terminator yet.
    open_block: Option<(String, usize)>,
    next_number: u32,
    /// For each block, its successors as they are written.
    targets: Vec<Vec<Token<'a>>>,
}

impl<'a> Decoder<'a> {
    fn label(&mut self, label: Token) -> Result<usize, SyntaxError> {
        self.expect_no_open_block(label.start)?;
        if let Ok(number) = label.text.parse::<u32>() {
            self.next_number = number.saturating_add(1);
        }
        self.open_block = Some((label.label().into_owned(), self.body.instructions.len()));
        Ok(label.end() + 1)
    }

    fn expect_no_open_block(&self, offset: usize) -> Result<(), SyntaxError> {
        match &self.open_block {
            Some((label, _)) => {
                let expected = format!("expected a terminator to end block `{label}`");
                Err(SyntaxError::new(offset, expected))
            }
            None => Ok(()),
        }
    }

    fn instruction(&mut self, first: Token<'a>) -> Result<usize, SyntaxError> {
        let extent = statement(self.text, first.start);
        if !extent.is_balanced {
            let expected = "expected this instruction's brackets to match";
            return Err(SyntaxError::new(first.start, expected));
        }
        if first.text.starts_with("uselistorder") {
            return Ok(extent.end);
        }
        if self.open_block.is_none() {
            self.open_block = Some((self.next_number.to_string(), self.body.instructions.len()));
            self.next_number = self.next_number.saturating_add(1);
        }
        if let Some(number) = first.number() {
            self.next_number = number.saturating_add(1);
        }
        let rest = Span::new(first.end(), extent.attachments.max(first.end()));
        let mut tokens = Lexer::new(self.text, rest);
        let is_as_printed =
            first.kind == TokenKind::Local || self.text[..first.start].ends_with("\n  ");
        let opcode = opcode(first, &mut tokens)
            .filter(|opcode| is_as_printed || !is_prose(opcode, tokens.clone()))
            .ok_or_else(|| SyntaxError::new(first.start, "expected an instruction or a label"))?;
        let kind = match opcode {
            "call" | "invoke" | "callbr" => decode_call(tokens.clone(), self.text, self.function)?,
            "select" => Kind::Select,
            _ if opcode.starts_with('#') => Kind::DebugRecord,
            _ => Kind::Other,
        };
        self.body.instructions.push(Instruction {
            span: Span::new(first.start, extent.end),
            attachments_start: extent.attachments as u32,
            kind,
            is_free: is_free(opcode, kind, self.text),
        });
        let is_new_terminator = || self.ends_block(extent.end) && is_new(opcode);
        let terminator =
            terminator(opcode).or_else(|| is_new_terminator().then_some(Terminator::Other));
        if let Some(terminator) = terminator {
            self.close_block(terminator, tokens, first.start)?;
        }
        Ok(extent.end)
    }

    /// Whether a label, or the function's end, comes next.
    fn ends_block(&self, position: usize) -> bool {
        // Most lines are spared the lexer.
        if self.text[position..].starts_with("\n  %") {
            return false;
        }
        let next = Lexer::new(self.text, Span::new(position, self.text.len())).next();
        next.is_none_or(|it| self.text[it.end()..].starts_with(':'))
    }

    fn close_block(
        &mut self,
        terminator: Terminator,
        mut tokens: Lexer<'a>,
        offset: usize,
    ) -> Result<(), SyntaxError> {
        let mut targets = Vec::new();
        let mut unwinds = false;
        while let Some(token) = tokens.next() {
            match token.text {
                "label" => targets.extend(tokens.next().filter(|t| t.kind == TokenKind::Local)),
                "unwind" => unwinds = tokens.peek().is_some_and(|next| next.text == "label"),
                _ => {}
            }
        }
        match (terminator, targets.len()) {
            (Terminator::Branch, 0 | 3..) | (Terminator::Switch, 0) | (Terminator::Invoke, ..2) => {
                let expected = "expected `label %name` for each successor";
                return Err(SyntaxError::new(offset, expected));
            }
            // Its unwind destination is written last, but is its first successor.
            (Terminator::CatchSwitch, 1..) if unwinds => targets.rotate_right(1),
            _ => {}
        }
        self.targets.push(targets);
        let end = self.body.instructions.len();
        let block = self.open_block.take().map(|(label, start)| Block {
            label,
            instructions: start..end,
            terminator,
            successors: Vec::new(),
        });
        self.body.blocks.extend(block);
        Ok(())
    }

    fn finish(self) -> Result<Body, SyntaxError> {
        let end = self.text.len();
        self.expect_no_open_block(end)?;
        if self.body.blocks.is_empty() {
            return Err(SyntaxError::new(end, "expected a block"));
        }
        let mut by_label = HashMap::with_capacity(self.body.blocks.len());
        for (index, block) in &self.body.blocks {
            if by_label.insert(block.label.as_str(), index).is_some() {
                let offset = self.body.instructions[block.instructions.start].span;
                let expected = format!("expected only one block named `{}`", block.label);
                return Err(SyntaxError::new(offset.start(), expected));
            }
        }
        let resolve = |target: &Token| {
            by_label.get(&*target.name()).copied().ok_or_else(|| {
                let expected = format!("expected a block named {} in this function", target.text);
                SyntaxError::new(target.start, expected)
            })
        };
        let successors: Vec<Vec<BlockId>> = (self.targets.iter())
            .map(|targets| targets.iter().map(resolve).collect())
            .collect::<Result<_, _>>()?;
        // Copied to their exact sizes, as an allocator need not give back what is shrunk.
        let mut blocks = ByBlock::with_capacity(successors.len());
        for ((_, block), successors) in self.body.blocks.into_iter().zip(successors) {
            blocks.push(Block {
                successors,
                ..block
            });
        }
        let instructions = self.body.instructions.clone();
        Ok(Body {
            blocks,
            instructions,
        })
    }
}

/// Reads on from an instruction's first token, through the result and the opcode.
fn opcode<'a>(mut token: Token<'a>, tokens: &mut Lexer<'a>) -> Option<&'a str> {
    if token.kind == TokenKind::Local {
        token = tokens.eat("=").then(|| tokens.next())??;
    }
    if matches!(token.text, "tail" | "musttail" | "notail") {
        token = tokens.next()?;
    }
    let is_word = token.text.starts_with(|c: char| c.is_ascii_lowercase());
    (is_word || token.text.starts_with('#')).then_some(token.text)
}

/// Whether an instruction only informs the optimiser or the register allocator.
fn is_free(opcode: &str, kind: Kind, text: &str) -> bool {
    let Kind::Call(Callee::Intrinsic(name)) = kind else {
        return matches!(opcode, "phi" | "alloca" | "freeze" | "bitcast");
    };
    let name = &text[name.start()..name.end()];
    name.starts_with("@llvm.lifetime.")
        || name.starts_with("@llvm.invariant.")
        || matches!(
            name,
            "@llvm.assume" | "@llvm.experimental.noalias.scope.decl" | "@llvm.pseudoprobe"
        )
}

/// An opcode that is new to us passes if it is laid out as LLVM would, or works on a value or a type.
fn is_prose(opcode: &str, mut operands: Lexer) -> bool {
    let is_operand = |token: Token| {
        matches!(token.kind, TokenKind::Local | TokenKind::Global)
            || matches!(token.text, "void" | "ptr" | "half" | "float" | "double")
            || token.is_integer_type()
    };
    !matches!(opcode, "unreachable" | "fence" | "ret" | "resume")
        && !opcode.starts_with('#')
        && !operands.any(is_operand)
}

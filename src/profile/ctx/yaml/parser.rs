//! Walks YAML's lists and mappings, in block and in flow style, as the caller asks for them.

use super::lexer::Lexer;
use crate::profile::lines::unfinished_line;
use crate::profile::number;
use crate::syntax::SyntaxError;

/// A list or mapping that has been entered and not finished.
#[derive(Clone, Copy)]
enum Collection {
    /// With the column of its dashes.
    BlockList(usize),
    /// With the column of its keys.
    BlockMapping(usize),
    /// With its closing bracket.
    Flow(u8),
    /// A list that is left blank, or is `null`.
    Absent,
}

/// After `enter_list`, call `next_item` until it says that the list is over, and read one value
/// after each other call. Mappings go the same way, with a `key` before each value.
pub(super) struct Parser<'a> {
    lexer: Lexer<'a>,
    open: Vec<Collection>,
    /// Whether the innermost collection has had no item yet.
    at_first_item: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            lexer: Lexer::new(text),
            open: Vec::new(),
            at_first_item: false,
        }
    }

    /// Where the next token starts.
    pub fn offset(&self) -> usize {
        self.lexer.offset()
    }

    pub fn at_list(&self) -> bool {
        self.lexer.peek() == Some(b'[') || self.lexer.at_dash()
    }

    pub fn enter_list(&mut self) -> Result<(), SyntaxError> {
        let is_null = |word| matches!(word, "null" | "Null" | "NULL" | "~").then_some(());
        let column = self.lexer.column();
        let list = if self.lexer.peek().is_none() {
            // YAML would call this list blank, but more likely the rest of the file is lost.
            return Err(self.lexer.cut_off("a list"));
        } else if self.value_is_blank() {
            Collection::Absent
        } else if self.lexer.eat(b'[') {
            Collection::Flow(b']')
        } else if self.lexer.at_dash() && !self.in_flow() {
            Collection::BlockList(column)
        } else if self.lexer.eat_scalar(is_null).is_some() {
            Collection::Absent
        } else {
            return Err(self.lexer.expected("a list"));
        };
        self.enter(list);
        Ok(())
    }

    pub fn enter_mapping(&mut self) -> Result<(), SyntaxError> {
        let column = self.lexer.column();
        if self.value_is_blank() || self.at_list() {
            return Err(self.lexer.expected("a mapping"));
        } else if self.lexer.eat(b'{') {
            self.enter(Collection::Flow(b'}'));
        } else if self.in_flow() {
            return Err(self.lexer.expected("`{`"));
        } else {
            self.enter(Collection::BlockMapping(column));
        }
        Ok(())
    }

    /// Moves to the next item of the innermost collection, or leaves it and returns false.
    pub fn next_item(&mut self) -> Result<bool, SyntaxError> {
        let is_first = std::mem::take(&mut self.at_first_item);
        let has_item = match self.open.last().copied() {
            None | Some(Collection::Absent) => false,
            Some(Collection::Flow(closer)) => self.next_flow_item(closer, is_first)?,
            Some(Collection::BlockMapping(column)) => self.block_goes_on(column, is_first)?,
            Some(Collection::BlockList(column)) => {
                self.block_goes_on(column, is_first)?
                    && self.lexer.at_dash()
                    && self.lexer.eat(b'-')
            }
        };
        if !has_item {
            self.open.pop();
        }
        Ok(has_item)
    }

    /// Reads a key that `parse` knows, and its colon. `choices` is for the error message.
    pub fn key<T>(
        &mut self,
        parse: impl FnOnce(&'a str) -> Option<T>,
        choices: impl FnOnce() -> String,
    ) -> Result<T, SyntaxError> {
        let Some(key) = self.lexer.eat_scalar(parse) else {
            return Err(self.lexer.expected(&choices()));
        };
        if !self.lexer.eat(b':') {
            return Err(self.lexer.expected("`:`"));
        }
        Ok(key)
    }

    pub fn number(&mut self) -> Result<u64, SyntaxError> {
        if self.value_is_blank() {
            return Err(self.lexer.expected("a number"));
        }
        let number = self.lexer.eat_scalar(number::parse);
        if number.is_some() && self.lexer.ended_in_word() && !self.in_flow() {
            return Err(unfinished_line(self.offset()));
        }
        number.ok_or_else(|| self.lexer.expected("a whole number from 0 to 2^64 - 1"))
    }

    pub fn finish(mut self) -> Result<(), SyntaxError> {
        self.lexer.eat_marker("...");
        match self.lexer.peek() {
            Some(_) => Err(self.lexer.expected("the end of the profile")),
            None => Ok(()),
        }
    }

    fn enter(&mut self, collection: Collection) {
        self.open.push(collection);
        self.at_first_item = true;
    }

    fn in_flow(&self) -> bool {
        matches!(self.open.last(), Some(Collection::Flow(_)))
    }

    /// Whether the next token is too far left to be the value of the current item.
    fn value_is_blank(&self) -> bool {
        let least_column = match self.open.last() {
            // A list may stand in the column of its key.
            Some(&Collection::BlockMapping(column)) if self.lexer.at_dash() => column,
            Some(Collection::BlockMapping(column) | Collection::BlockList(column)) => column + 1,
            _ => return false,
        };
        self.lexer.column() < least_column
    }

    fn next_flow_item(&mut self, closer: u8, is_first: bool) -> Result<bool, SyntaxError> {
        let is_separated = is_first || self.lexer.eat(b',');
        if self.lexer.eat(closer) {
            Ok(false)
        } else if is_separated {
            Ok(true)
        } else {
            let closer = char::from(closer);
            Err(self.lexer.expected(&format!("`,` or `{closer}`")))
        }
    }

    fn block_goes_on(&self, column: usize, is_first: bool) -> Result<bool, SyntaxError> {
        let lexer = &self.lexer;
        if !lexer.starts_line() && is_first {
            Ok(true)
        } else if !is_first && lexer.at_document_end() {
            Ok(false)
        } else if !lexer.starts_line() {
            Err(lexer.expected("the end of the line"))
        } else if lexer.column() < column {
            Ok(false)
        } else if lexer.is_indented_with_tab() {
            let message = "expected spaces as indentation, found a tab";
            Err(SyntaxError::new(lexer.offset(), message))
        } else if lexer.column() > column {
            let found = lexer.column();
            let message = format!("expected an indentation of {column}, found {found}");
            Err(SyntaxError::new(lexer.offset(), message))
        } else {
            Ok(true)
        }
    }
}

//! Finds the instruction that makes a value.

use std::borrow::Cow;
use std::collections::HashMap;

use super::Value;
use crate::ir::body::BlockId;
use crate::ir::{Body, Module};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    pub block: BlockId,
    /// An index of [`Body::instructions`].
    pub instruction: usize,
}

/// The results of a function's instructions, by name.
#[derive(Debug)]
pub struct Origins<'a>(HashMap<Cow<'a, [u8]>, Origin>);

impl<'a> Origins<'a> {
    pub fn new(module: &'a Module, body: &Body) -> Self {
        let mut origins = HashMap::with_capacity(body.instructions.len());
        for (block, instruction) in body.placed_instructions() {
            if let Some(name) = module.result(&body.instructions[instruction]) {
                origins.insert(name.bytes(), Origin { block, instruction });
            }
        }
        Self(origins)
    }

    /// `None` for a parameter or a constant.
    pub fn get(&self, value: Value) -> Option<Origin> {
        match value {
            Value::Local(name) => self.0.get(&*name.bytes()).copied(),
            Value::Constant(_) => None,
        }
    }
}

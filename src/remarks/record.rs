//! The remarks of one file. They repeat their strings many times over, so each is stored once.

use std::ops::Index;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

/// In bytes. A bitstream can name one long string any number of times.
const LONGEST_MESSAGE: usize = 2048;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RemarkKind {
    /// Also a failure to do what a pragma asked for.
    Missed,
    Analysis,
    Passed,
}

/// It means something only with the [`Remarks`] that it came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StringId(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub file: StringId,
    pub line: u32,
    pub column: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Remark {
    pub kind: RemarkKind,
    pub pass: StringId,
    pub name: StringId,
    /// The symbol of the function that the pass was working on.
    pub function: StringId,
    /// Where the code was written, which may be in a function that was inlined.
    pub place: Option<Place>,
    /// How often LLVM believed that place to run.
    pub hotness: Option<u64>,
    /// The values of its arguments, joined.
    pub message: StringId,
    pub callee: Option<StringId>,
}

#[derive(Debug, Default)]
pub struct Remarks {
    strings: IndexSet<Box<str>>,
    /// In the order in which they were written.
    pub records: Vec<Remark>,
}

impl Index<StringId> for Remarks {
    type Output = str;

    fn index(&self, id: StringId) -> &str {
        &self.strings[id.0 as usize]
    }
}

impl Remarks {
    pub(super) fn intern(&mut self, text: &str) -> StringId {
        let known = self.strings.get_index_of(text);
        StringId(known.unwrap_or_else(|| self.strings.insert_full(text.into()).0) as u32)
    }
}

/// Whether an argument of this name holds the function that a call reaches.
pub(super) fn names_callee(key: &str) -> bool {
    matches!(key, "Callee" | "DirectCallee")
}

pub(super) fn append(message: &mut String, value: &str) {
    let room = LONGEST_MESSAGE
        .saturating_sub(message.len())
        .min(value.len());
    let end = (0..=room).rfind(|&it| value.is_char_boundary(it));
    message.push_str(&value[..end.unwrap_or(0)]);
}

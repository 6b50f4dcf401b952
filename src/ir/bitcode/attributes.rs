//! The attributes of functions and calls that are one word. Those of parameters are left out.

use std::collections::BTreeMap;

use super::fields::index;
use crate::bitstream::Cursor;
use crate::syntax::SyntaxError;

/// A group is for the result (0), a parameter, or this.
const WHOLE_FUNCTION: u64 = u32::MAX as u64;
/// The encoding of an attribute that has no value. Those come first in a group.
const BARE: u64 = 0;

#[derive(Debug, Default)]
pub struct Attributes {
    /// The words of each group that is for a whole function.
    pub groups: BTreeMap<u64, Vec<&'static str>>,
    /// Of each list of groups, the one that is among those.
    lists: Vec<Option<u64>>,
}

impl Attributes {
    pub fn read_groups(&mut self, cursor: &mut Cursor) -> Result<(), SyntaxError> {
        while cursor.next_record()?.is_some() {
            if let [id, WHOLE_FUNCTION, attributes @ ..] = cursor.operands() {
                let pairs = attributes.as_chunks().0.iter();
                let bare = pairs.take_while(|[encoding, _]| *encoding == BARE);
                let words = bare.filter_map(|&[_, code]| word(code));
                self.groups.insert(*id, words.collect());
            }
        }
        Ok(())
    }

    pub fn read_lists(&mut self, cursor: &mut Cursor) -> Result<(), SyntaxError> {
        while cursor.next_record()?.is_some() {
            let mut groups = cursor.operands().iter().copied();
            self.lists
                .push(groups.find(|id| self.groups.contains_key(id)));
        }
        Ok(())
    }

    /// Lists are numbered from 1, and 0 is the empty one.
    pub fn group(&self, list: u64) -> Option<u64> {
        *self.lists.get(index(list.checked_sub(1)?))?
    }
}

/// Those that bear on control flow, inlining, size or profiles.
fn word(code: u64) -> Option<&'static str> {
    Some(match code {
        2 => "alwaysinline",
        4 => "inlinehint",
        6 => "minsize",
        7 => "naked",
        10 => "nobuiltin",
        12 => "noduplicate",
        14 => "noinline",
        17 => "noreturn",
        18 => "nounwind",
        19 => "optsize",
        23 => "returns_twice",
        35 => "builtin",
        36 => "cold",
        37 => "optnone",
        43 => "convergent",
        48 => "norecurse",
        61 => "willreturn",
        62 => "nofree",
        66 => "nomerge",
        67 => "null_pointer_is_valid",
        70 => "mustprogress",
        71 => "nocallback",
        72 => "hot",
        73 => "noprofile",
        83 => "presplitcoroutine",
        85 => "skipprofile",
        _ => return None,
    })
}

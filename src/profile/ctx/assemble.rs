//! Makes a tree of contexts from another kind of profile's.

use std::collections::BTreeMap;

use super::model::{CtxProfile, Record, Root};
use super::tree::ContextId;
use crate::guid::Guid;

/// A context's parent, its site there, and its function.
pub type Arrival = (Option<usize>, u32, Guid);

impl CtxProfile {
    /// `contexts` numbers them from 0, in any order. Also gives the id of each number.
    pub fn assemble<const N: usize>(
        contexts: &BTreeMap<Arrival, usize>,
        counters: impl Fn(usize) -> [u64; N],
        flat_records: BTreeMap<Guid, Vec<u64>>,
    ) -> (Self, Vec<ContextId>) {
        let children = |parent: Option<usize>| {
            contexts.range((parent, 0, Guid(0))..=(parent, u32::MAX, Guid(u64::MAX)))
        };
        let mut profile = Self {
            flat_records: Record::list(flat_records),
            ..Self::default()
        };
        let mut ids = vec![ContextId::from_u32(0); contexts.len()];
        let mut open = vec![(None, children(None))];
        while let Some((own, rest)) = open.last_mut() {
            if let Some((&(parent, site, guid), &number)) = rest.next() {
                let context = profile.tree.open(parent.map(|it| ids[it]));
                profile.tree.set_counters(context, &counters(number));
                profile.roots.extend(parent.is_none().then(|| Root {
                    context,
                    total_entries: counters(number)[0],
                    total_is_recorded: false,
                    unhandled: Vec::new(),
                }));
                ids[number] = context;
                open.push((Some((context, site, guid)), children(Some(number))));
            } else {
                if let Some((context, site, guid)) = *own {
                    profile.tree.close(context, site, guid);
                }
                open.pop();
            }
        }
        (profile, ids)
    }
}

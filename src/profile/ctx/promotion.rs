//! The profile's side of promoting indirect calls: more counters, and subtrees at new call sites.

use std::collections::BTreeMap;

use super::builder::{Builder, RecordList};
use super::model::{CtxProfile, Record};
use super::tree::ContextId;
use crate::guid::Guid;
use crate::syntax::SyntaxError;

/// The calls from one function to another that get call sites of their own.
#[derive(Debug)]
pub struct Redirection {
    pub caller: Guid,
    pub target: Guid,
    /// From each old site to one that the caller does not use yet.
    pub sites: BTreeMap<u32, u32>,
}

impl CtxProfile {
    /// `grow` gives each of the caller's lists of counters its successor. It also gets the target's
    /// entries by old site, or `None` for a record, which holds no calls.
    ///
    /// Fails only if the result is too large.
    pub fn redirect(
        &self,
        calls: &Redirection,
        mut grow: impl FnMut(&[u64], Option<&BTreeMap<u32, u64>>) -> Vec<u64>,
    ) -> Result<Self, SyntaxError> {
        let new_site = |context| {
            let is_moved = self.guid(context) == calls.target
                && (self.parent(context)).is_some_and(|it| self.guid(it) == calls.caller);
            calls.sites.get(&self.site(context)).filter(|_| is_moved)
        };
        let mut builder = Builder::default();
        let mut contexts = self.preorder().peekable();
        let mut path: Vec<ContextId> = Vec::new();
        while let Some(context) = contexts.next() {
            builder.open(0)?;
            path.push(context);
            if self.guid(context) == calls.caller {
                let moved = self.children(context).filter(|&it| new_site(it).is_some());
                let entries = moved.map(|it| (self.site(it), self.entries(it))).collect();
                builder.set_counters(&grow(self.counters(context), Some(&entries)), 0)?;
            } else {
                builder.set_counters(self.counters(context), 0)?;
            }
            let next_parent = contexts.peek().and_then(|&next| self.parent(next));
            while let Some(done) = path.pop_if(|open| Some(*open) != next_parent) {
                if path.is_empty() {
                    let root = &self.roots[self.root_of(done)];
                    let total = root.total_is_recorded.then_some(root.total_entries);
                    let unhandled = grown(&root.unhandled, calls.caller, |it| grow(it, None))?;
                    builder.close_root(self.guid(done), total, unhandled)?;
                } else {
                    let site = new_site(done).copied().unwrap_or(self.site(done));
                    builder.close(site, self.guid(done))?;
                }
            }
        }
        let flat = grown(&self.flat_records, calls.caller, |it| grow(it, None))?;
        builder.finish(flat)
    }
}

fn grown(
    records: &[Record],
    caller: Guid,
    mut grow: impl FnMut(&[u64]) -> Vec<u64>,
) -> Result<RecordList, SyntaxError> {
    let mut list = RecordList::default();
    for Record { guid, counters } in records {
        let counters = match *guid == caller {
            true => grow(counters),
            false => counters.clone(),
        };
        list.insert(Some(*guid), Some(counters), 0)?;
    }
    Ok(list)
}

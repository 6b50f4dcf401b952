//! Takes contexts in a file's order, checks them, and ends with a profile in canonical order.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use super::model::{CtxProfile, Record, Root};
use super::tree::{CAPACITY, ContextId, Tree, reserve};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

/// A context whose end has not been read.
struct Open {
    context: ContextId,
    offset: usize,
    first_child: usize,
    first_counter: usize,
}

/// A finished context, until its siblings are known too.
struct Closed {
    context: ContextId,
    offset: usize,
}

/// Each `open` is matched by one of `close`, `close_root` and `discard`. Offsets place errors.
#[derive(Default)]
pub(super) struct Builder {
    tree: Tree,
    roots: Vec<Root>,
    open: Vec<Open>,
    closed: Vec<Closed>,
    /// Per context, how far behind its parent it will be once siblings are sorted.
    distances: Vec<u32>,
    file_size: usize,
}

impl Builder {
    /// With the file's size, the columns can grow to about their final length in a few steps.
    /// Doubling would leave as much again in holes, which WebAssembly never gives back.
    pub fn for_file_of(file_size: usize) -> Self {
        Self {
            file_size,
            ..Self::default()
        }
    }

    /// How much a column of some length will yet grow, if the file goes on as it has up to `offset`.
    fn forecast(&self, offset: usize) -> impl Fn(usize) -> usize + use<> {
        let ahead = self.file_size.saturating_sub(offset) as f64 / offset.max(1) as f64;
        // Early on the sample is small, so it aims at a sixteenth of the file and looks again.
        let ratio = if ahead > 32.0 {
            (ahead / 16.0).min(16.0)
        } else {
            ahead
        };
        move |length| (length as f64 * (ratio * 1.05).max(0.25)) as usize
    }

    /// Starts a callee of the innermost open context, or a root if none is open.
    #[inline(never)]
    pub fn open(&mut self, offset: usize) -> Result<(), SyntaxError> {
        check_capacity(self.tree.len() + 1, offset)?;
        let more = self.forecast(offset);
        self.tree.reserve_context(&more);
        reserve(&mut self.distances, 1, &more);
        let parent = self.open.last().map(|parent| parent.context);
        self.open.push(Open {
            context: self.tree.open(parent),
            offset,
            first_child: self.closed.len(),
            first_counter: self.tree.counter_count(),
        });
        self.distances.push(0);
        Ok(())
    }

    /// The counters may come before, between or after the callees.
    pub fn set_counters(&mut self, counters: &[u64], offset: usize) -> Result<(), SyntaxError> {
        check_counters(counters, offset)?;
        check_capacity(self.tree.counter_count() + counters.len(), offset)?;
        self.tree
            .reserve_counters(counters.len(), self.forecast(offset));
        self.tree.set_counters(self.innermost(), counters);
        Ok(())
    }

    /// The entry count of the innermost context, once it has counters.
    pub fn entries(&self) -> Option<u64> {
        self.tree.counters(self.innermost()).first().copied()
    }

    #[inline(never)]
    pub fn close(&mut self, site: u32, guid: Guid) -> Result<(), SyntaxError> {
        let open = self.pop();
        let (context, offset) = (open.context, open.offset);
        if self.tree.counters(context).is_empty() {
            return Err(missing("Counters", offset));
        }
        self.tree.close(context, site, guid);
        self.sort_siblings(open.first_child, 1, "the targets of a call site")?;
        self.closed.push(Closed { context, offset });
        Ok(())
    }

    pub fn close_root(
        &mut self,
        guid: Guid,
        total_entries: Option<u64>,
        unhandled: RecordList,
    ) -> Result<(), SyntaxError> {
        self.roots.push(Root {
            context: self.innermost(),
            total_entries: total_entries.or(self.entries()).unwrap_or(0),
            total_is_recorded: total_entries.is_some(),
            unhandled: Record::list(unhandled.0),
        });
        self.close(0, guid)
    }

    /// Forgets the innermost context and all below it.
    pub fn discard(&mut self) {
        let open = self.pop();
        self.tree.truncate(open.context.index(), open.first_counter);
        self.distances.truncate(open.context.index());
        self.closed.truncate(open.first_child);
    }

    #[inline(never)]
    pub fn finish(mut self, flat_records: RecordList) -> Result<CtxProfile, SyntaxError> {
        self.sort_siblings(0, 0, "the roots")?;
        // Parents come first, so one sweep turns distances into positions.
        let mut positions = self.distances;
        for index in 0..positions.len() {
            if let Some(parent) = self.tree.parent(ContextId::new(index)) {
                positions[index] += positions[parent.index()];
            }
        }
        for root in &mut self.roots {
            root.context = ContextId::from_u32(positions[root.context.index()]);
        }
        self.tree.reorder(&positions);
        self.roots.sort_unstable_by_key(|root| root.context);
        Ok(CtxProfile {
            tree: self.tree,
            roots: self.roots,
            flat_records: Record::list(flat_records.0),
            ..CtxProfile::default()
        })
    }

    fn innermost(&self) -> ContextId {
        self.open.last().expect("a context is open").context
    }

    fn pop(&mut self) -> Open {
        self.open.pop().expect("a context is open")
    }

    /// Takes the closed contexts from `first` on and lays their subtrees out from `distance`.
    fn sort_siblings(
        &mut self,
        first: usize,
        mut distance: u32,
        group: &str,
    ) -> Result<(), SyntaxError> {
        let tree = &self.tree;
        let call = |sibling: &Closed| (tree.site(sibling.context), tree.guid(sibling.context));
        self.closed[first..].sort_unstable_by_key(|sibling| (call(sibling), sibling.context));
        let mut previous = None;
        for sibling in self.closed.drain(first..) {
            if previous.replace(call(&sibling)) == Some(call(&sibling)) {
                return Err(repeated(tree.guid(sibling.context), group, sibling.offset));
            }
            self.distances[sibling.context.index()] = distance;
            distance += tree.subtree_size(sibling.context);
        }
        Ok(())
    }
}

/// The flat records of a profile, or the unhandled ones of a root, as they are read.
#[derive(Default)]
pub(super) struct RecordList(BTreeMap<Guid, Vec<u64>>);

impl RecordList {
    pub fn insert(
        &mut self,
        guid: Option<Guid>,
        counters: Option<Vec<u64>>,
        offset: usize,
    ) -> Result<(), SyntaxError> {
        let guid = guid.ok_or_else(|| missing("Guid", offset))?;
        let counters = counters.ok_or_else(|| missing("Counters", offset))?;
        check_counters(&counters, offset)?;
        match self.0.insert(guid, counters) {
            Some(_) => Err(repeated(guid, "the records of a list", offset)),
            None => Ok(()),
        }
    }
}

/// The entry that starts at `offset` lacks a field.
pub(super) fn missing(field: &str, offset: usize) -> SyntaxError {
    SyntaxError::new(offset, format!("expected `{field}` in this entry"))
}

fn repeated(guid: Guid, group: &str, offset: usize) -> SyntaxError {
    let message = format!("expected distinct GUIDs among {group}, found {guid} twice");
    SyntaxError::new(offset, message)
}

fn check_counters(counters: &[u64], offset: usize) -> Result<(), SyntaxError> {
    if counters.is_empty() {
        return Err(SyntaxError::new(offset, "expected at least one counter"));
    }
    Ok(())
}

fn check_capacity(count: usize, offset: usize) -> Result<(), SyntaxError> {
    if count > CAPACITY {
        let message = format!("expected at most {CAPACITY} contexts and as many counters");
        return Err(SyntaxError::new(offset, message));
    }
    Ok(())
}

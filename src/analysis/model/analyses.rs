//! Keeps one result of each type, as LLVM's `AnalysisManager` does, so that a program need not know
//! the analyses above it.

use std::any::{Any, TypeId};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

pub(crate) trait AnalysisResult: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<T: Any + Send + Sync + UnwindSafe + RefUnwindSafe> AnalysisResult for T {}

/// A list that only grows, so that it can lend its results while others are added.
#[derive(Default)]
pub(super) struct Analyses(OnceLock<Box<Entry>>);

struct Entry {
    of_type: TypeId,
    cell: Box<dyn AnalysisResult>,
    next: Analyses,
}

impl Analyses {
    pub fn cell<T: AnalysisResult>(&self) -> &OnceLock<T> {
        let (of_type, mut list) = (TypeId::of::<T>(), self);
        loop {
            let entry = list.0.get_or_init(|| {
                let (cell, next) = (Box::new(OnceLock::<T>::new()), Self::default());
                Box::new(Entry {
                    of_type,
                    cell,
                    next,
                })
            });
            if entry.of_type == of_type
                && let Some(cell) = (&*entry.cell as &dyn Any).downcast_ref()
            {
                return cell;
            }
            list = &entry.next;
        }
    }
}

impl std::fmt::Debug for Analyses {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Analyses")
    }
}

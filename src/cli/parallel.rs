//! Spreads work on a list over the processors.

use std::panic::resume_unwind;
use std::thread::{self, Builder, ScopedJoinHandle};

const MOST_THREADS: usize = 4;

/// Each item with its outcome, in order. Only a few are made ahead, as each may be large.
pub(super) fn map<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> impl Iterator<Item = (&T, R)> {
    let at_once = thread::available_parallelism().map_or(1, |it| it.get().min(MOST_THREADS));
    items.chunks(at_once).flat_map(move |batch| {
        let work = &work;
        thread::scope(|scope| {
            let start = |item| Builder::new().spawn_scoped(scope, move || work(item)).ok();
            let threads = Vec::from_iter([None].into_iter().chain(batch[1..].iter().map(start)));
            // The first has no thread, and nor has one that the system refused.
            let finish = |(item, thread): (_, Option<ScopedJoinHandle<R>>)| match thread {
                Some(thread) => (item, thread.join().unwrap_or_else(|it| resume_unwind(it))),
                None => (item, work(item)),
            };
            Vec::from_iter(batch.iter().zip(threads).map(finish))
        })
    })
}

/// Does `work` while another thread fills a cache that it will need. Without that, it is only slower.
pub(super) fn ahead<T>(fill: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        _ = Builder::new().spawn_scoped(scope, fill);
        work()
    })
}

//! Text that grows by a piece at a time, while the earlier pieces are borrowed.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

#[derive(Debug)]
pub struct Piece {
    /// The address of its first byte.
    pub start: usize,
    pub text: Box<str>,
    /// The function whose numbering of metadata it follows.
    pub function: Option<usize>,
}

#[derive(Debug)]
pub struct Pieces {
    /// Filled from the front, so by ascending address.
    slots: Box<[OnceLock<Piece>]>,
    /// The addresses that no piece has yet.
    free: Mutex<Range<usize>>,
}

impl Pieces {
    pub fn new(most: usize, free: Range<usize>) -> Self {
        Self {
            slots: (0..most).map(|_| OnceLock::new()).collect(),
            free: Mutex::new(free),
        }
    }

    /// `print` is told the address and the room that there is. Text that it then finds a fault in
    /// takes its room all the same, which bounds the work for the whole module.
    pub fn add<T>(
        &self,
        function: Option<usize>,
        print: impl FnOnce(usize, usize) -> (String, T),
    ) -> T {
        let mut free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let start = free.start.min(free.end);
        let (text, outcome) = print(start, free.len());
        // The gap keeps a span that is empty, at a piece's end, out of the next piece.
        free.start = start.saturating_add(text.len() + 1);
        let text = text.into();
        self.slots[self.slots.partition_point(|slot| slot.get().is_some())].get_or_init(|| Piece {
            start,
            text,
            function,
        });
        outcome
    }

    pub fn room(&self) -> usize {
        (self.free.lock().unwrap_or_else(PoisonError::into_inner)).len()
    }

    /// `None` for an address below all pieces.
    pub fn at(&self, address: usize) -> Option<&Piece> {
        let is_reached = |slot: &OnceLock<Piece>| slot.get().is_some_and(|it| it.start <= address);
        let reached = &self.slots[..self.slots.partition_point(is_reached)];
        reached.last()?.get()
    }
}

//! Room for the heap to grow before it is first collected.

use std::cell::Cell;
use std::mem::MaybeUninit;

use boa_gc::{Finalize, Gc, Trace, empty_trace};

/// Boa collects at 1 MB, and then whenever the heap has grown by under half, which is every few milliseconds.
const BALLAST_BYTES: usize = 12 << 20;
const PIECE_BYTES: usize = 2 << 20;

/// Never written, so it takes no memory.
struct Ballast(#[expect(dead_code, reason = "only its size counts")] MaybeUninit<[u8; PIECE_BYTES]>);

impl Finalize for Ballast {}

// SAFETY: it holds nothing.
unsafe impl Trace for Ballast {
    empty_trace!();
}

/// Raises this thread's threshold for collection. Boa has no setting for that, but never lowers it again.
pub(crate) fn reserve() {
    thread_local!(static DONE: Cell<bool> = const { Cell::new(false) });
    if !DONE.replace(true) {
        let pieces = (0..BALLAST_BYTES / PIECE_BYTES).map(|_| Gc::new(Ballast(MaybeUninit::uninit())));
        // An unoptimised build moves each piece through the stack, and a thread has only 2 MB of its own.
        crate::with_large_stack(|| drop(pieces.collect::<Vec<_>>()));
        boa_gc::force_collect();
    }
}

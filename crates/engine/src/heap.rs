//! How far the heap grows before it is collected.
//!
//! A collection visits every live object, so a large program wants few. But garbage that outgrows the processor's
//! caches costs several times as much to make and to free, so a small one runs nearly twice as fast with many.

use std::cell::Cell;
use std::mem::MaybeUninit;

use boa_gc::{Finalize, Gc, Trace, empty_trace};

/// Boa would start at 1 MB, which is passed before a page has loaded.
const SMALL_BYTES: usize = 2 << 20;
const LARGE_BYTES: usize = 12 << 20;
/// How much source text makes a program large.
const LARGE_SOURCE_BYTES: usize = 256 << 10;
const PIECE_BYTES: usize = 256 << 10;

thread_local! {
    static RESERVED_BYTES: Cell<usize> = const { Cell::new(0) };
    static SOURCE_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Ballast(#[expect(dead_code, reason = "only its size counts")] MaybeUninit<[u8; PIECE_BYTES]>);

impl Finalize for Ballast {}

// SAFETY: it holds nothing.
unsafe impl Trace for Ballast {
    empty_trace!();
}

/// Puts off this thread's collections until its heap has `bytes`. Boa has no setting for that, but its threshold
/// follows the most that was ever live, and never falls.
pub fn reserve_heap(bytes: usize) {
    if RESERVED_BYTES.get() < bytes {
        RESERVED_BYTES.set(bytes);
        let pieces = (0..bytes / PIECE_BYTES).map(|_| Gc::new(Ballast(MaybeUninit::uninit())));
        // An unoptimised build moves each piece through the stack, and a thread has only 2 MB of its own.
        crate::with_large_stack(|| drop(pieces.collect::<Vec<_>>()));
        boa_gc::force_collect();
    }
}

/// Makes room for a program that is about to grow by `bytes` of source text.
pub(crate) fn reserve_for_source(bytes: usize) {
    SOURCE_BYTES.set(SOURCE_BYTES.get() + bytes);
    reserve_heap(if SOURCE_BYTES.get() < LARGE_SOURCE_BYTES { SMALL_BYTES } else { LARGE_BYTES });
}

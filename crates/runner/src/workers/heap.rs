//! Keeps Boa's collector out of short-lived processes.
//!
//! A collection writes to every live object, so in a forked process it also copies every page of the shared heap.

use boa_gc::{Finalize, Gc, Trace};

const PIECE_BYTES: usize = 256 << 10;

/// Most test files end before the heap has grown this far.
const BALLAST_BYTES: usize = 48 << 20;

#[derive(Trace, Finalize)]
struct Piece {
    #[unsafe_ignore_trace]
    _bytes: [u8; PIECE_BYTES],
}

/// Boa has no setting for when it collects. But its threshold follows the most that was ever live, and never falls.
/// This takes some milliseconds, so it pays only where several files gain.
pub(super) fn postpone_collection() {
    drop((0..BALLAST_BYTES / PIECE_BYTES).map(|_| Gc::new(Piece { _bytes: [0; PIECE_BYTES] })).collect::<Vec<_>>());
    boa_gc::force_collect();
}

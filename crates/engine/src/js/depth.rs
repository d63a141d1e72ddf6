//! A limit on recursion in Rust over what scripts made, which Boa's count of calls does not see.

use std::cell::Cell;

use boa_engine::JsResult;

use super::stack_overflow;
use crate::mends::limits::MAX_NESTING;

thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });

/// One level of recursion, until it is dropped.
#[must_use]
pub struct Level(());

/// Enters a level of recursion, or throws the `RangeError` that V8 would for data that is cyclic or too deep.
#[inline]
pub fn descend() -> JsResult<Level> {
    if DEPTH.get() >= MAX_NESTING {
        return Err(stack_overflow());
    }
    DEPTH.set(DEPTH.get() + 1);
    Ok(Level(()))
}

impl Drop for Level {
    #[inline]
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

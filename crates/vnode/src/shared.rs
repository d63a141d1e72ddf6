//! A reference-counted pointer that may hold garbage-collected values.
//!
//! A render makes thousands of short-lived nodes. On Boa's heap each would bring the next full collection closer;
//! counted, they are freed as soon as the next render replaces them.
//!
//! Boa finds its roots by counting the handles that its heap holds: an object with more handles than that is held
//! from Rust. `Shared` applies the same rule to itself, and shows its contents to the collector only when *all* its
//! handles were met in the heap. Otherwise the contents go uncounted, which makes them roots.
//!
//! A cycle must pass through a `Gc` to be collected.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use boa_gc::{Finalize, Trace, Tracer};

/// Like `Rc<T>`, but traceable.
pub struct Shared<T>(Rc<Counted<T>>);

/// Like `Weak<T>`.
pub struct WeakShared<T>(std::rc::Weak<Counted<T>>);

impl<T> WeakShared<T> {
    /// The value, if it still lives.
    pub fn upgrade(&self) -> Option<Shared<T>> {
        self.0.upgrade().map(Shared)
    }
}

impl<T> Clone for WeakShared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

struct Counted<T> {
    /// Handles met so far in this collection. Each is later traced, finalized or dropped, which resets the count.
    met: Cell<u32>,
    /// The contents were counted, and must now be either traced or finalized, once.
    owed: Cell<bool>,
    value: T,
}

impl<T> Shared<T> {
    /// Moves `value` behind a new pointer.
    pub fn new(value: T) -> Self {
        Self(Rc::new(Counted { met: Cell::new(0), owed: Cell::new(false), value }))
    }

    /// Identifies the value for as long as it lives.
    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    /// A handle that does not keep the value alive.
    pub fn downgrade(&self) -> WeakShared<T> {
        WeakShared(Rc::downgrade(&self.0))
    }

    fn settle(&self) -> bool {
        self.0.met.set(0);
        self.0.owed.replace(false)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T: Default> Default for Shared<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

/// Compares identity.
impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T> Drop for Shared<T> {
    fn drop(&mut self) {
        // The value of a dead weak entry is dropped without being traced or finalized.
        self.0.met.set(0);
    }
}

impl<T> Finalize for Shared<T> {}

// SAFETY: the contents are counted at most once in a collection, and only when every handle is in the heap. All
// marking precedes all finalizing, so counted contents are traced if any owner lives, and finalized if none does.
unsafe impl<T: Trace> Trace for Shared<T> {
    unsafe fn trace(&self, tracer: &mut Tracer) {
        if self.settle() {
            // SAFETY: the collector is marking.
            unsafe { self.0.value.trace(tracer) }
        }
    }

    unsafe fn trace_non_roots(&self) {
        let met = self.0.met.get() + 1;
        self.0.met.set(met);
        if met as usize == Rc::strong_count(&self.0) {
            self.0.owed.set(true);
            // SAFETY: the collector is counting.
            unsafe { self.0.value.trace_non_roots() }
        }
    }

    fn run_finalizer(&self) {
        if self.settle() {
            self.0.value.run_finalizer();
        }
    }
}

#[cfg(test)]
mod tests {
    use boa_gc::{Gc, GcRefCell, WeakGc, force_collect};

    use super::*;

    #[derive(Trace, Finalize, Default)]
    struct Owner(GcRefCell<Option<Shared<Gc<Owner>>>>);

    fn owner_of(shared: &Shared<Gc<Owner>>) -> Gc<Owner> {
        Gc::new(Owner(GcRefCell::new(Some(shared.clone()))))
    }

    fn lives(weak: &WeakGc<Owner>) -> bool {
        force_collect();
        force_collect();
        weak.upgrade().is_some()
    }

    #[test]
    fn contents_live_until_the_last_owner_goes() {
        let shared = Shared::new(Gc::new(Owner::default()));
        let weak = WeakGc::new(&shared);
        let (first, second) = (owner_of(&shared), owner_of(&shared));
        drop(first);
        assert!(lives(&weak));
        drop(shared);
        assert!(lives(&weak));
        drop(second);
        assert!(!lives(&weak));
    }

    #[test]
    fn a_cycle_lives_only_while_rust_holds_it() {
        let shared = Shared::new(Gc::new(Owner::default()));
        let weak = WeakGc::new(&shared);
        let owner: &Owner = &shared;
        *owner.0.borrow_mut() = Some(shared.clone());
        assert!(lives(&weak));
        drop(shared);
        assert!(!lives(&weak));
    }

    #[test]
    fn dead_owners_release_a_survivor() {
        let survivor = Gc::new(Owner::default());
        let weak = WeakGc::new(&survivor);
        let shared = Shared::new(survivor.clone());
        drop((owner_of(&shared), owner_of(&shared), shared));
        assert!(lives(&weak));
        drop(survivor);
        assert!(!lives(&weak));
    }
}

//! A traced variable.

use boa_gc::{Finalize, GcRef, GcRefCell, GcRefMut, Trace};

/// A cell that is read by cloning, so that no borrow is held while a script runs.
#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Slot<T: Trace + 'static>(GcRefCell<T>);

impl<T: Trace> Slot<T> {
    #[inline]
    pub(crate) fn new(value: T) -> Self {
        Self(GcRefCell::new(value))
    }

    #[inline]
    pub(crate) fn get(&self) -> T
    where
        T: Clone,
    {
        self.0.borrow().clone()
    }

    #[inline]
    pub(crate) fn replace(&self, value: T) -> T {
        std::mem::replace(&mut self.0.borrow_mut(), value)
    }

    #[inline]
    pub(crate) fn set(&self, value: T) {
        self.replace(value);
    }

    #[inline]
    pub(crate) fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }

    #[inline]
    pub(crate) fn borrow(&self) -> GcRef<'_, T> {
        self.0.borrow()
    }

    #[inline]
    pub(crate) fn borrow_mut(&self) -> GcRefMut<'_, T> {
        self.0.borrow_mut()
    }
}

impl<T: Trace + Clone> Slot<Option<T>> {
    /// The value, which `make` supplies the first time.
    #[inline]
    pub(crate) fn or_make<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let value = make()?;
        self.set(Some(value.clone()));
        Ok(value)
    }

    /// Like [`Self::or_make`], for what cannot fail.
    #[inline]
    pub(crate) fn or_init(&self, make: impl FnOnce() -> T) -> T {
        let Ok(value) = self.or_make(|| Ok::<_, std::convert::Infallible>(make()));
        value
    }
}

/// A property key as a function's capture. Keys hold nothing that is collected.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Traced(#[unsafe_ignore_trace] pub(crate) boa_engine::property::PropertyKey);

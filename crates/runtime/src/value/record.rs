//! An object literal that is not made yet.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, js_string};
use boa_gc::{Finalize, Trace, custom_trace};
use smallvec::SmallVec;
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::{Fields, Value};
use crate::cx::Cx;
use crate::util::{Slot, same_key};

/// Entries are searched one by one, so an object with more than this is made.
const MAX_ENTRIES: usize = 48;

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) key: PropertyKey,
    pub(crate) field: Fields,
    pub(crate) value: Value,
}

impl Entry {
    pub(crate) fn new(key: PropertyKey, value: Value) -> Self {
        Self { field: Fields::of(&key), key, value }
    }
}

#[derive(Clone, Default, Finalize)]
pub(crate) struct Entries {
    pub(super) fields: Fields,
    items: SmallVec<[Entry; 2]>,
}

// SAFETY: only the values can hold anything collected, and each is marked.
unsafe impl Trace for Entries {
    custom_trace!(this, mark, {
        for entry in &this.items {
            mark(&entry.value);
        }
    });
}

impl Entries {
    #[inline]
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { fields: Fields::NONE, items: SmallVec::with_capacity(capacity) }
    }

    #[inline]
    pub(crate) fn has(&self, fields: Fields) -> bool {
        self.fields.has(fields)
    }

    /// Adds an entry whose key is not there yet.
    #[inline]
    pub(crate) fn push(&mut self, entry: Entry) {
        self.fields = self.fields | entry.field;
        self.items.push(entry);
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> Option<&Entry> {
        self.items.get(index)
    }

    #[inline]
    pub(super) fn get(&self, key: &PropertyKey) -> Option<&Value> {
        self.items.iter().find(|entry| same_key(&entry.key, key)).map(|entry| &entry.value)
    }

    #[inline]
    pub(super) fn field(&self, field: Fields) -> Option<&Value> {
        self.has(field).then(|| self.items.iter().find(|entry| entry.field == field))?.map(|entry| &entry.value)
    }

    pub(super) fn to_object(&self, cx: &mut Cx) -> JsResult<JsObject> {
        let object = js::object(cx);
        self.fill(&object, cx)?;
        Ok(object)
    }

    fn fill(&self, object: &JsObject, cx: &mut Cx) -> JsResult<()> {
        self.items.iter().try_for_each(|entry| entry.value.to_js(cx).map(|value| js::put(object, &entry.key, value)))
    }
}

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
enum State {
    Lazy(Entries),
    Made(JsObject),
}

#[derive(Clone, PartialEq, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Record(Shared<Slot<State>>);

impl Default for Record {
    fn default() -> Self {
        Self::new(Entries::default())
    }
}

impl Record {
    #[inline]
    pub(crate) fn new(entries: Entries) -> Self {
        Self(Shared::new(Slot::new(State::Lazy(entries))))
    }

    /// An object literal with distinct keys.
    pub(crate) fn of<const N: usize>(items: [(PropertyKey, Value); N]) -> Self {
        let mut entries = Entries::with_capacity(N);
        items.into_iter().for_each(|(key, value)| entries.push(Entry::new(key, value)));
        Self::new(entries)
    }

    /// [`Self::of`], where each key is one of [`Fields`].
    #[inline]
    pub(crate) fn of_fields<const N: usize>(items: [(Fields, Value); N]) -> Self {
        let mut entries = Entries::with_capacity(N);
        items.into_iter().for_each(|(field, value)| entries.push(Entry { key: field.key(), field, value }));
        Self::new(entries)
    }

    #[inline]
    pub(super) fn entries<T>(&self, read: impl FnOnce(&Entries) -> T) -> Option<T> {
        if let State::Lazy(entries) = &*self.0.borrow() { Some(read(entries)) } else { None }
    }

    pub(super) fn made(&self) -> Option<JsObject> {
        if let State::Made(object) = &*self.0.borrow() { Some(object.clone()) } else { None }
    }

    pub(super) fn to_object(&self, cx: &mut Cx) -> JsResult<JsObject> {
        if let Some(object) = self.made() {
            return Ok(object);
        }
        let object = js::object(cx);
        if let State::Lazy(entries) = self.0.replace(State::Made(object.clone())) {
            entries.fill(&object, cx)?;
        }
        Ok(object)
    }

    /// Gives `value` back where only a real object can take it.
    pub(super) fn try_set(&self, key: &PropertyKey, value: Value) -> Option<Value> {
        let State::Lazy(entries) = &mut *self.0.borrow_mut() else { return Some(value) };
        if let Some(entry) = entries.items.iter_mut().find(|entry| same_key(&entry.key, key)) {
            entry.value = value;
        } else if entries.items.len() < MAX_ENTRIES
            && matches!(key, PropertyKey::String(name) if !js::same_text(name, &js_string!("__proto__")))
        {
            entries.push(Entry::new(key.clone(), value));
        } else {
            return Some(value);
        }
        None
    }

    /// [`Self::try_set`], for one of [`Fields`].
    #[inline]
    pub(super) fn try_set_field(&self, field: Fields, value: Value) -> Option<Value> {
        let State::Lazy(entries) = &mut *self.0.borrow_mut() else { return Some(value) };
        match entries.items.iter_mut().find(|entry| entry.field == field) {
            Some(entry) => entry.value = value,
            None => entries.push(Entry { key: field.key(), field, value }),
        }
        None
    }

    /// Deletes `key` and gives the value that it had, unless there is a real object.
    pub(super) fn try_take(&self, key: &PropertyKey) -> Option<Option<Value>> {
        let State::Lazy(entries) = &mut *self.0.borrow_mut() else { return None };
        let entry = entries.items.iter().position(|entry| same_key(&entry.key, key)).map(|at| entries.items.remove(at));
        Some(entry.map(|entry| {
            entries.fields = entries.fields.without(entry.field);
            entry.value
        }))
    }
}

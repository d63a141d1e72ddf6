//! A [`Value`] as an object, whether or not it is made yet.

use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, JsValue};
use vuelet_engine::js;

use super::{Entries, Fields, Record, Value};
use crate::cx::Cx;
use crate::util::{Js, field_of, fields_in, for_in, lacks};

impl Value {
    /// Reads the entries of an object that is still in Rust.
    #[inline]
    fn entries<T>(&self, read: impl FnOnce(&Entries) -> T) -> Option<T> {
        match self {
            Self::Const(entries) => Some(read(entries)),
            Self::Record(record) => record.entries(read),
            _ => None,
        }
    }

    /// Whether this is an object that no script has seen.
    pub(crate) fn is_lazy(&self) -> bool {
        self.entries(|_| ()).is_some()
    }

    /// `self?.[key]`.
    #[inline]
    pub(crate) fn get(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<Self> {
        match self.entries(|entries| entries.get(key).cloned()) {
            Some(value) => Ok(value.unwrap_or_default()),
            None if !self.is_def() => Ok(Self::UNDEFINED),
            None => self.to_js(cx)?.at(key, cx).map(Self::Js),
        }
    }

    /// `self?.[key]`, as scripts see it.
    pub(crate) fn get_js(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<JsValue> {
        self.get(key, cx)?.into_js(cx)
    }

    /// [`Self::fields`], where no script has to be asked.
    #[inline]
    pub(crate) fn known_fields(&self) -> Option<Fields> {
        self.entries(|entries| entries.fields)
    }

    /// The [`Fields`] that this may have.
    #[inline]
    pub(crate) fn fields(&self, cx: &mut Cx) -> JsResult<Fields> {
        match self.known_fields() {
            Some(fields) => Ok(fields),
            None if !self.is_def() => Ok(Fields::NONE),
            None if let Self::Js(value) = self => fields_in(value, cx),
            None => fields_in(&self.to_js(cx)?, cx),
        }
    }

    /// [`Self::field`], where no script has to be asked.
    #[inline]
    pub(crate) fn known_field(&self, field: Fields) -> Option<Self> {
        self.entries(|entries| entries.field(field).cloned().unwrap_or_default())
    }

    /// [`Self::get`], for one of [`Fields`].
    #[inline]
    pub(crate) fn field(&self, field: Fields, cx: &mut Cx) -> JsResult<Self> {
        match self.known_field(field) {
            Some(value) => Ok(value),
            None if !self.is_def() => Ok(Self::UNDEFINED),
            None => self.read_field(field, cx),
        }
    }

    fn read_field(&self, field: Fields, cx: &mut Cx) -> JsResult<Self> {
        Ok(Self::Js(match self {
            Self::Js(value) if let Some(object) = value.as_object() => field_of(&object, field, cx)?,
            _ => self.to_js(cx)?.at(field.key(), cx)?,
        }))
    }

    /// `hasOwn(self, key)`.
    pub(crate) fn owns(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<bool> {
        self.entries(|entries| entries.get(key).is_some()).map_or_else(|| self.to_js(cx)?.owns(key, cx), Ok)
    }

    /// `self[key]`, if that is an own property.
    pub(crate) fn own(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<Option<Self>> {
        match self.entries(|entries| entries.get(key).cloned()) {
            Some(value) => Ok(value),
            None => self.owns(key, cx)?.then(|| self.get(key, cx)).transpose(),
        }
    }

    /// [`Self::own`], which it then deletes.
    pub(crate) fn take(&mut self, key: &PropertyKey, cx: &mut Cx) -> JsResult<Option<Self>> {
        if let Self::Record(record) = self
            && let Some(value) = record.try_take(key)
        {
            return Ok(value);
        }
        self.own(key, cx)?.map(|value| self.delete(key, cx).map(|()| value)).transpose()
    }

    /// `key in self`.
    pub(crate) fn has(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<bool> {
        self.entries(|entries| entries.get(key).is_some()).map_or_else(|| self.to_js(cx)?.has(key, cx), Ok)
    }

    /// Makes this safe to write to: a constant becomes a copy, and nothing becomes `{}`.
    #[inline]
    pub(crate) fn make_mut(&mut self) -> &mut Self {
        match self {
            Self::Record(_) => {}
            Self::Const(entries) => *self = Record::new(Entries::clone(entries)).into(),
            _ if !self.is_truthy() => *self = Record::default().into(),
            _ => {}
        }
        self
    }

    /// `self[key] = value`, after [`Self::make_mut`].
    pub(crate) fn set(&mut self, key: &PropertyKey, value: impl Into<Self>, cx: &mut Cx) -> JsResult<()> {
        let value = match self.make_mut() {
            Self::Record(record) => record.try_set(key, value.into()),
            _ => Some(value.into()),
        };
        let Some(value) = value else { return Ok(()) };
        let value = value.to_js(cx)?;
        let object = self.to_js(cx)?;
        match object.as_object() {
            // With nothing to inherit a setter from, this spares the walk along the prototypes.
            Some(object) if lacks(&object, Fields::of(key), cx) && object.is_extensible(cx)? => {
                js::put(&object, key, value)
            }
            _ => object.assign(key, value, cx)?,
        }
        Ok(())
    }

    /// [`Self::set`], for one of [`Fields`].
    #[inline]
    pub(crate) fn set_field(&mut self, field: Fields, value: Self, cx: &mut Cx) -> JsResult<()> {
        let value = match self.make_mut() {
            Self::Record(record) => record.try_set_field(field, value),
            _ => Some(value),
        };
        value.map_or(Ok(()), |value| self.set(&field.key(), value, cx))
    }

    /// `self[key] ||= {}`, ready to be written to.
    pub(crate) fn child_mut(&mut self, key: &PropertyKey, cx: &mut Cx) -> JsResult<Self> {
        let mut child = self.get(key, cx)?;
        if matches!(child, Self::Const(_)) || !child.is_truthy() {
            self.set(key, child.make_mut().clone(), cx)?;
        }
        Ok(child)
    }

    /// `delete self[key]`, after [`Self::make_mut`].
    pub(crate) fn delete(&mut self, key: &PropertyKey, cx: &mut Cx) -> JsResult<()> {
        match self.make_mut() {
            Self::Record(record) if record.try_take(key).is_some() => Ok(()),
            other => other.make(cx)?.delete_property_or_throw(key.clone(), cx).map(drop),
        }
    }

    /// `for (key in self)`.
    #[inline]
    pub(crate) fn for_each(
        &self,
        cx: &mut Cx,
        mut visit: impl FnMut(&PropertyKey, Self, &mut Cx) -> JsResult<()>,
    ) -> JsResult<()> {
        if !self.is_def() {
            return Ok(());
        }
        let mut index = 0;
        while let Some(entry) = self.entries(|entries| entries.at(index).cloned()) {
            let Some(entry) = entry else { return Ok(()) };
            visit(&entry.key, entry.value, cx)?;
            index += 1;
        }
        // A visit may have handed the object to a script, which leaves the rest to this loop.
        let object = self.to_js(cx)?;
        for_in(&object, cx)?.iter().skip(index).try_for_each(|key| visit(key, object.at(key, cx)?.into(), cx))
    }

    /// The keys that [`Self::for_each`] visits, without reading their values.
    pub(crate) fn keys(&self, cx: &mut Cx) -> JsResult<Vec<PropertyKey>> {
        let lazy = self.entries(|entries| (0..).map_while(|index| Some(entries.at(index)?.key.clone())).collect());
        lazy.map_or_else(|| Ok(for_in(&self.to_js(cx)?, cx)?.to_vec()), Ok)
    }

    /// Whether there are no such keys.
    pub(crate) fn is_empty(&self, cx: &mut Cx) -> JsResult<bool> {
        let lazy = self.entries(|entries| entries.at(0).is_none());
        lazy.map_or_else(|| Ok(!self.is_def() || self.keys(cx)?.is_empty()), Ok)
    }

    /// Vue's `extend(self, from)`.
    pub(crate) fn extend(&mut self, from: &Self, cx: &mut Cx) -> JsResult<()> {
        self.make_mut();
        from.for_each(cx, |key, value, cx| self.set(key, value, cx))
    }

    /// `extend({}, self)`.
    pub(crate) fn copy(&self, cx: &mut Cx) -> JsResult<Self> {
        let mut copy = Self::UNDEFINED;
        copy.extend(self, cx)?;
        Ok(copy)
    }
}

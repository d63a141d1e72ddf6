//! A [`Value`] as an array, whether or not it is made yet.

use std::collections::VecDeque;

use boa_engine::JsResult;
use vuelet_engine::js;

use super::Value;
use crate::cx::Cx;
use crate::util::{Js, k};

impl Value {
    /// Reads the elements of an array that is still in Rust.
    #[inline]
    pub(crate) fn known_items<T>(&self, read: impl FnOnce(&VecDeque<Self>) -> T) -> Option<T> {
        if let Self::List(list) = self { list.items(read) } else { None }
    }

    /// A copy of the elements of an array, or none.
    pub(crate) fn items(&self, cx: &mut Cx) -> JsResult<Vec<Self>> {
        if let Some(items) = self.known_items(|items| items.iter().cloned().collect()) {
            return Ok(items);
        }
        let Some(array) = self.to_js(cx)?.as_object() else { return Ok(Vec::new()) };
        Ok(js::elements(&array, cx)?.into_iter().map(Self::Js).collect())
    }

    /// `self[index]`, of an array.
    pub(crate) fn item(&self, index: usize, cx: &mut Cx) -> JsResult<Self> {
        match self {
            Self::List(list) if let Some(item) = list.items(|items| items.get(index).cloned()) => Ok(item.into()),
            _ => self.get(&index.into(), cx),
        }
    }

    /// `self[index] = item`, of an array.
    pub(crate) fn set_item(&self, index: usize, item: Self, cx: &mut Cx) -> JsResult<()> {
        let item = if let Self::List(list) = self { list.try_set(index, item) } else { Some(item) };
        item.map_or(Ok(()), |item| self.clone().set(&index.into(), item, cx))
    }

    /// `[].concat(self)`.
    pub(crate) fn spread(self, cx: &mut Cx) -> JsResult<Vec<Self>> {
        if self.is_array(cx) { self.items(cx) } else { Ok(vec![self]) }
    }

    /// `self.includes(item)`.
    pub(crate) fn includes(&self, item: &Self, cx: &mut Cx) -> JsResult<bool> {
        match self {
            Self::List(list) if let Some(found) = list.try_includes(item) => Ok(found),
            _ => Ok(self.to_js(cx)?.invoke(k!("includes"), &[item.to_js(cx)?], cx)?.to_boolean()),
        }
    }

    /// `self.push(item)`.
    pub(crate) fn push(&self, item: Self, cx: &mut Cx) -> JsResult<()> {
        let item = if let Self::List(list) = self { list.try_push(item) } else { Some(item) };
        let Some(item) = item else { return Ok(()) };
        let item = item.to_js(cx)?;
        self.to_js(cx)?.invoke(k!("push"), &[item], cx).map(drop)
    }

    /// Takes `item` out of an array.
    pub(crate) fn remove(&self, item: &Self, cx: &mut Cx) -> JsResult<()> {
        match self {
            Self::List(list) if list.try_remove(item) => Ok(()),
            _ => crate::util::remove(&self.to_js(cx)?, &item.to_js(cx)?, cx),
        }
    }

    /// `self.splice(index, 1)`.
    pub(crate) fn remove_at(&self, index: usize, cx: &mut Cx) -> JsResult<()> {
        match self {
            Self::List(list) if list.try_remove_at(index) => Ok(()),
            _ => self.to_js(cx)?.invoke(k!("splice"), &[index.into(), 1.into()], cx).map(drop),
        }
    }
}

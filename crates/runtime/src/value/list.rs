//! An array that is not made yet.

use std::collections::VecDeque;

use boa_engine::{JsObject, JsResult};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::Value;
use super::roster::Roster;
use crate::cx::Cx;
use crate::util::{Slot, k};

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
enum State {
    /// A deque, because `$children` is emptied from the front.
    Lazy {
        items: VecDeque<Value>,
        from_v_for: bool,
        #[unsafe_ignore_trace]
        roster: Option<Box<Roster>>,
    },
    Made(JsObject),
}

#[derive(Clone, PartialEq, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct List(Shared<Slot<State>>);

impl<T: Into<Value>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::new(items.into_iter().map(Into::into).collect())
    }
}

impl List {
    pub(crate) fn new(items: Vec<Value>) -> Self {
        Self(Shared::new(Slot::new(State::Lazy { items: items.into(), from_v_for: false, roster: None })))
    }

    /// The result of `v-for`, whose nodes get default keys when it is nested.
    pub(crate) fn of_v_for(items: Vec<Value>) -> Self {
        Self(Shared::new(Slot::new(State::Lazy { items: items.into(), from_v_for: true, roster: None })))
    }

    pub(super) fn items<T>(&self, read: impl FnOnce(&VecDeque<Value>) -> T) -> Option<T> {
        if matches!(&*self.0.borrow(), State::Lazy { roster: Some(roster), .. } if roster.needs_sweep()) {
            self.drop_roster();
        }
        if let State::Lazy { items, .. } = &*self.0.borrow() { Some(read(items)) } else { None }
    }

    /// `_isVList`, while the list is in Rust.
    pub(crate) fn is_from_v_for(&self) -> Option<bool> {
        if let State::Lazy { from_v_for, .. } = &*self.0.borrow() { Some(*from_v_for) } else { None }
    }

    pub(super) fn made(&self) -> Option<JsObject> {
        if let State::Made(array) = &*self.0.borrow() { Some(array.clone()) } else { None }
    }

    pub(super) fn to_array(&self, cx: &mut Cx) -> JsResult<JsObject> {
        if let Some(array) = self.made() {
            return Ok(array);
        }
        let items = Value::List(self.clone()).items(cx)?;
        let items = items.iter().map(|item| item.to_js(cx)).collect::<JsResult<Vec<_>>>()?;
        let array = js::array(items, cx);
        if let State::Lazy { from_v_for: true, .. } = self.0.replace(State::Made(array.clone())) {
            js::put(&array, k!("_isVList"), true);
        }
        Ok(array)
    }

    /// Gives `item` back once there is a real array.
    pub(super) fn try_push(&self, item: Value) -> Option<Value> {
        let State::Lazy { items, roster, .. } = &mut *self.0.borrow_mut() else { return Some(item) };
        if let Some(mut outdated) = roster.take_if(|roster| !roster.add(&item)) {
            outdated.sweep(items);
        }
        items.push_back(item);
        None
    }

    pub(super) fn try_set(&self, index: usize, item: Value) -> Option<Value> {
        self.drop_roster();
        let State::Lazy { items, .. } = &mut *self.0.borrow_mut() else { return Some(item) };
        items.resize(items.len().max(index + 1), Value::UNDEFINED);
        items[index] = item;
        None
    }

    pub(super) fn try_remove_at(&self, index: usize) -> bool {
        self.drop_roster();
        let State::Lazy { items, .. } = &mut *self.0.borrow_mut() else { return false };
        items.remove(index);
        true
    }

    pub(super) fn try_includes(&self, item: &Value) -> Option<bool> {
        let State::Lazy { items, roster, .. } = &mut *self.0.borrow_mut() else { return None };
        *roster = roster.take().or_else(|| Roster::of(items));
        Some(roster.as_ref().map_or_else(|| items.iter().any(|other| other.same(item)), |roster| roster.has(item)))
    }

    pub(super) fn try_remove(&self, item: &Value) -> bool {
        let State::Lazy { items, roster, .. } = &mut *self.0.borrow_mut() else { return false };
        if roster.is_none() {
            if items.pop_back_if(|last| last.same(item)).or_else(|| items.pop_front_if(|it| it.same(item))).is_some() {
                return true;
            }
            *roster = Roster::of(items);
        }
        if let Some(roster) = roster {
            roster.remove(item, items);
        } else if let Some(index) = items.iter().position(|other| other.same(item)) {
            items.remove(index);
        }
        true
    }

    fn drop_roster(&self) {
        if let State::Lazy { items, roster, .. } = &mut *self.0.borrow_mut()
            && let Some(mut roster) = roster.take()
        {
            roster.sweep(items);
        }
    }
}

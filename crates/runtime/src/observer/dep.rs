//! `Dep`: something that watchers subscribe to.

use std::cell::Cell;

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace, custom_trace};
use smallvec::SmallVec;
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::Watcher;
use crate::cx::Cx;
use crate::report::{Report, trace};
use crate::util::{Js, Slot, k};

#[derive(Clone, Default, PartialEq, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Dep(Shared<State>);

#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct State {
    subs: Slot<Subs>,
    /// What scripts see, and may add members to.
    view: Slot<Option<JsObject>>,
    /// The last watcher run that depended on this, which need not do so again.
    #[unsafe_ignore_trace]
    last_run: Cell<u64>,
    /// For an array's dep, the last run that depended on all its elements.
    #[unsafe_ignore_trace]
    last_deep_run: Cell<u64>,
}

/// A watcher keeps the index of its place, so that it leaves in constant time.
#[derive(Default, Finalize)]
struct Subs {
    places: SmallVec<[Place; 1]>,
    first_free: Option<u32>,
}

enum Place {
    /// The number orders the subscriptions.
    Taken(Watcher, u64),
    Free(Option<u32>),
}

// SAFETY: only the watchers are collected, and each is marked.
unsafe impl Trace for Subs {
    custom_trace!(this, mark, {
        for place in &this.places {
            if let Place::Taken(watcher, _) = place {
                mark(watcher);
            }
        }
    });
}

/// What changed, for `onTrigger`, `renderTriggered` and traces.
pub(crate) struct Change<'a> {
    pub(crate) kind: &'static str,
    pub(crate) target: &'a JsObject,
    pub(crate) key: &'a PropertyKey,
    /// The new value and the old.
    pub(crate) values: Option<(&'a JsValue, &'a JsValue)>,
}

impl Change<'_> {
    pub(crate) fn to_event(&self, watcher: &Watcher, cx: &mut Cx) -> JsResult<JsValue> {
        let event = js::object(cx);
        js::put(&event, k!("effect"), watcher.to_object(cx)?);
        js::put(&event, k!("target"), self.target.clone());
        js::put(&event, k!("type"), js::string(self.kind));
        js::put(&event, k!("key"), self.key);
        if let Some((new, old)) = self.values {
            js::put(&event, k!("newValue"), new.clone());
            js::put(&event, k!("oldValue"), old.clone());
        }
        Ok(event.into())
    }
}

impl Dep {
    pub(super) fn address(&self) -> usize {
        self.0.address()
    }

    pub(super) fn add_sub(&self, watcher: Watcher, order: u64) -> u32 {
        let subs = &mut *self.0.subs.borrow_mut();
        let Some(index) = subs.first_free else {
            subs.places.push(Place::Taken(watcher, order));
            return subs.places.len() as u32 - 1;
        };
        if let Place::Free(next) = std::mem::replace(&mut subs.places[index as usize], Place::Taken(watcher, order)) {
            subs.first_free = next;
        }
        index
    }

    pub(super) fn remove_sub(&self, index: u32) {
        let subs = &mut *self.0.subs.borrow_mut();
        subs.places[index as usize] = Place::Free(subs.first_free.replace(index));
    }

    pub(super) fn view(&self) -> &Slot<Option<JsObject>> {
        &self.0.view
    }

    /// Numbers the subscriptions anew, by the id of each one's watcher.
    pub(super) fn reorder(&self, order: impl Fn(u64) -> Option<u64>) {
        for place in &mut self.0.subs.borrow_mut().places {
            if let Place::Taken(watcher, number) = place {
                *number = order(watcher.id()).unwrap_or(*number);
            }
        }
    }

    /// The subscribers, oldest first.
    pub(super) fn subs(&self) -> SmallVec<[(Watcher, u64); 4]> {
        let taken = |place: &Place| match place {
            Place::Taken(watcher, order) => Some((watcher.clone(), *order)),
            Place::Free(_) => None,
        };
        let mut subs: SmallVec<[_; 4]> = self.0.subs.borrow().places.iter().filter_map(taken).collect();
        subs.sort_unstable_by_key(|(_, order)| *order);
        subs
    }

    /// Subscribes the running watcher, if there is one.
    #[inline]
    pub(crate) fn depend(&self, cx: &Cx) {
        if let Some(watcher) = &*cx.rt.target.borrow()
            && self.0.last_run.replace(watcher.run_id()) != watcher.run_id()
        {
            watcher.add_dep(self, cx);
        }
    }

    /// [`Self::depend`], telling a debugging watcher what was read.
    #[inline]
    pub(crate) fn track(&self, target: &JsObject, key: &PropertyKey, cx: &mut Cx) -> JsResult<()> {
        self.depend(cx);
        Watcher::on_track("get", target, key, cx)
    }

    /// Whether the running watcher has yet to depend on the elements of this dep's array.
    pub(super) fn first_deep_visit(&self, cx: &Cx) -> bool {
        let run = cx.rt.target.borrow().as_ref().map(Watcher::run_id);
        run.is_some_and(|run| self.0.last_deep_run.replace(run) != run)
    }

    pub(crate) fn notify(&self, change: Option<&Change<'_>>, cx: &mut Cx) -> JsResult<()> {
        self.0.last_deep_run.set(0);
        let mut subs = self.subs();
        if subs.is_empty() {
            return Ok(());
        }
        if subs.len() > 1 && !cx.rt.config.flag(k!("async"), cx)? {
            subs.sort_unstable_by_key(|(watcher, _)| watcher.id());
        }
        if let Some(change) = change {
            trace(cx, |_| {
                let (kind, target, key) = (change.kind, change.target.clone().into(), change.key.to_string());
                Ok(Report::Changed {
                    kind,
                    target,
                    key,
                    values: change.values.map(|(new, old)| (new.clone(), old.clone())),
                })
            })?;
        }
        subs.iter().try_for_each(|(watcher, _)| {
            if let Some(change) = change {
                watcher.on_trigger(change, cx)?;
            }
            watcher.update(cx)
        })
    }
}

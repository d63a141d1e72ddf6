//! `Watcher`: evaluates something, and runs again when what it read changes.

use std::cell::Cell;
use std::ops::Deref;

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Gc, Trace, custom_trace};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use vuelet_engine::js;

use super::{Change, Dep, queue_watcher, traverse};
use crate::cx::Cx;
use crate::instance::{Vm, update_component};
use crate::util::{Js, Slot, handle_error, invoke_with_error_handling, is_object, k, text_of, undefined, warn};

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) enum Getter {
    /// Renders and patches the watcher's instance.
    Render,
    Function(JsValue),
    /// A dotted path from the instance.
    Path(JsString),
}

/// When a watcher runs after a change.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Flush {
    #[default]
    Queued,
    /// When its value is next asked for.
    Lazy,
    Sync,
    /// Queued, or before the first render if its instance is still being set up.
    Pre,
    /// Queued behind the others.
    Post,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct WatcherOptions {
    pub(crate) flush: Flush,
    pub(crate) deep: bool,
    /// Its errors are reported, not thrown.
    pub(crate) user: bool,
    /// What it changes while it runs does not queue it again.
    pub(crate) no_recurse: bool,
    /// A script has set `sync` on a lazy watcher, which changes nothing else.
    pub(crate) sync_in_name: bool,
}

/// The callbacks that few watchers have.
#[derive(Clone, Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Extras {
    pub(crate) before: JsValue,
    pub(crate) on_track: JsValue,
    pub(crate) on_trigger: JsValue,
    pub(crate) on_stop: JsValue,
    /// Replaces [`Watcher::run`].
    pub(crate) run: JsValue,
    pub(crate) view: Option<JsObject>,
}

const FIRST_SUBSCRIPTIONS: usize = 7;

struct Subscription {
    dep: Dep,
    place: u32,
    run: u64,
}

#[derive(Default, Finalize)]
struct Subscriptions {
    all: IndexMap<usize, Subscription, FxBuildHasher>,
    /// A run mostly reads what the last one did, in the same order, so this is tried before the table.
    next: usize,
}

// SAFETY: only the deps can hold anything collected, and each is marked.
unsafe impl Trace for Subscriptions {
    custom_trace!(this, mark, {
        for subscription in this.all.values() {
            mark(&subscription.dep);
        }
    });
}

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct State {
    id: u64,
    pub(crate) vm: Option<Vm>,
    pub(super) getter: Slot<Getter>,
    pub(crate) callback: Slot<JsValue>,
    pub(crate) value: Slot<JsValue>,
    deps: Slot<Subscriptions>,
    extras: Slot<Option<Box<Extras>>>,
    #[unsafe_ignore_trace]
    pub(super) options: Cell<WatcherOptions>,
    #[unsafe_ignore_trace]
    run: Cell<u64>,
    #[unsafe_ignore_trace]
    pub(crate) active: Cell<bool>,
    #[unsafe_ignore_trace]
    pub(super) dirty: Cell<bool>,
    #[unsafe_ignore_trace]
    pub(super) queued: Cell<bool>,
}

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Watcher(Gc<State>);

impl Deref for Watcher {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl PartialEq for Watcher {
    fn eq(&self, other: &Self) -> bool {
        Gc::ptr_eq(&self.0, &other.0)
    }
}

impl Getter {
    /// The getter for what `$watch` was given.
    pub(crate) fn of(source: &JsValue, vm: Option<&Vm>, cx: &mut Cx) -> JsResult<Self> {
        if source.is_callable() {
            return Ok(Self::Function(source.clone()));
        }
        let path = source.to_string(cx)?;
        if !is_path(&path) {
            let path = js::text(&path);
            let message = format!(
                "Failed watching path: \"{path}\" Watcher only accepts simple dot-delimited paths. For full control, \
                 use a function instead."
            );
            warn(&message, vm, cx)?;
        }
        Ok(Self::Path(path))
    }
}

fn is_path(path: &JsString) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || matches!(c, '.' | '$' | '_') || vuelet_compiler::is_name_letter(c);
    path.iter().all(|unit| char::from_u32(unit.into()).is_some_and(is_part))
}

fn follow(path: &JsString, mut value: JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    if !is_path(path) {
        return Ok(undefined());
    }
    if !path.contains(b'.') {
        return value.at(path, cx);
    }
    for segment in js::text(path).split('.') {
        if !value.to_boolean() {
            return Ok(undefined());
        }
        value = value.at(segment, cx)?;
    }
    Ok(value)
}

impl Watcher {
    /// A watcher that has not run yet, recorded in the scope that will stop it.
    pub(crate) fn new(vm: Option<&Vm>, getter: Getter, options: WatcherOptions, cx: &Cx) -> Self {
        let watcher = Self(Gc::new(State {
            id: cx.rt.serials.next(),
            vm: vm.cloned(),
            getter: Slot::new(getter),
            callback: Slot::default(),
            value: Slot::default(),
            deps: Slot::default(),
            extras: Slot::default(),
            options: Cell::new(options),
            run: Cell::new(cx.rt.serials.next() + 1),
            active: Cell::new(true),
            dirty: Cell::new(options.flush == Flush::Lazy),
            queued: Cell::new(false),
        }));
        let active = cx.rt.active_scope.get();
        let scope = match vm {
            Some(vm) if active.as_ref().is_none_or(|scope| scope.vm().is_some()) => Some(vm.scope.clone()),
            _ => active,
        };
        if let Some(scope) = scope {
            scope.record(&watcher);
        }
        watcher
    }

    /// A watcher by a script's options, which has run unless it is lazy.
    pub(crate) fn start(
        vm: Option<&Vm>,
        source: &JsValue,
        callback: &JsValue,
        given: &JsValue,
        user: bool,
        cx: &mut Cx,
    ) -> JsResult<Self> {
        let mut options = WatcherOptions { user, deep: given.flag(k!("deep"), cx)?, ..WatcherOptions::default() };
        for (key, flush) in [(k!("sync"), Flush::Sync), (k!("lazy"), Flush::Lazy)] {
            options.flush = if given.flag(key, cx)? { flush } else { options.flush };
        }
        let watcher = Self::new(vm, Getter::of(source, vm, cx)?, options, cx);
        watcher.callback.set(callback.clone());
        watcher.debug_with(given, cx)?;
        if let Some(before) = given.truthy(k!("before"), cx)? {
            watcher.set_extras(|extras| extras.before = before);
        }
        if options.flush != Flush::Lazy {
            watcher.value.set(watcher.get(cx)?);
        }
        Ok(watcher)
    }

    pub(crate) fn id(&self) -> u64 {
        self.0.id
    }

    #[inline]
    pub(crate) fn run_id(&self) -> u64 {
        self.0.run.get()
    }

    pub(super) fn vm_value(&self) -> JsValue {
        self.vm.as_ref().map_or(JsValue::null(), Vm::value)
    }

    pub(crate) fn set_extras(&self, change: impl FnOnce(&mut Extras)) {
        change(self.extras.borrow_mut().get_or_insert_default());
    }

    #[inline]
    pub(super) fn extra(&self, pick: impl FnOnce(&Extras) -> &JsValue) -> Option<JsValue> {
        self.extras.borrow().as_deref().map(pick).filter(|callback| callback.to_boolean()).cloned()
    }

    pub(crate) fn to_object(&self, cx: &mut Cx) -> JsResult<JsObject> {
        if let Some(view) = self.extras.borrow().as_ref().and_then(|extras| extras.view.clone()) {
            return Ok(view);
        }
        let view = super::views::watcher(self, cx)?;
        self.set_extras(|extras| extras.view = Some(view.clone()));
        Ok(view)
    }

    /// How messages name the watcher.
    pub(crate) fn expression(&self, cx: &mut Cx) -> JsResult<String> {
        match self.getter.get() {
            Getter::Render => Ok("updateComponent".into()),
            Getter::Function(function) => text_of(&function, cx),
            Getter::Path(path) => Ok(js::text(&path)),
        }
    }

    /// Evaluates the getter, and depends on what it reads and nothing else.
    pub(crate) fn get(&self, cx: &mut Cx) -> JsResult<JsValue> {
        let WatcherOptions { deep, user, .. } = self.options.get();
        let result = cx.with(&cx.rt.target, Some(self.clone()), |cx| {
            let vm = self.vm_value();
            let evaluate = |cx: &mut Cx| match (self.getter.get(), &self.vm) {
                (Getter::Render, Some(vm)) => update_component(vm, cx).map(|()| undefined()),
                (Getter::Render, None) => Ok(undefined()),
                (Getter::Function(getter), _) => js::call(&getter, &vm, std::slice::from_ref(&vm), cx),
                (Getter::Path(path), _) => follow(&path, vm.clone(), cx),
            };
            match if user { cx.contained(evaluate) } else { evaluate(cx) } {
                Err(error) if user => {
                    let info = format!("getter for watcher \"{}\"", self.expression(cx)?);
                    handle_error(error, &vm, &info, cx).map(|()| undefined())
                }
                Ok(value) if deep => traverse(&value, cx).map(|()| value),
                result => result,
            }
        });
        // A run ends here and not where the next starts, so one that is interrupted by another of the same watcher
        // keeps only what it reads afterwards, as in Vue.
        self.unsubscribe_before(self.0.run.replace(cx.rt.serials.next() + 1));
        result
    }

    pub(super) fn add_dep(&self, dep: &Dep, cx: &Cx) {
        let run = self.run_id();
        let subscribe =
            || Subscription { dep: dep.clone(), place: dep.add_sub(self.clone(), cx.rt.serials.next()), run };
        let Subscriptions { all, next } = &mut *self.deps.borrow_mut();
        if all.get_index(*next).is_none_or(|(&address, _)| address != dep.address()) {
            // Growing from nothing in small steps would cost more than the rest of a first run.
            if all.capacity() == 0 {
                all.reserve(FIRST_SUBSCRIPTIONS);
            }
            let entry = all.entry(dep.address());
            *next = entry.index();
            entry.or_insert_with(subscribe);
        }
        all[*next].run = run;
        *next += 1;
    }

    fn unsubscribe_before(&self, run: u64) {
        let mut deps = self.deps.borrow_mut();
        deps.next = 0;
        if deps.all.values().any(|subscription| subscription.run < run) {
            deps.all.retain(|_, subscription| {
                if subscription.run < run {
                    subscription.dep.remove_sub(subscription.place);
                }
                subscription.run >= run
            });
        }
    }

    pub(super) fn deps(&self) -> Vec<Dep> {
        self.deps.borrow().all.values().map(|subscription| subscription.dep.clone()).collect()
    }

    /// Makes the running watcher depend on all that this one does.
    pub(super) fn depend(&self, cx: &Cx) {
        if cx.rt.target.borrow().as_ref().is_some_and(|target| target != self) {
            self.deps.borrow().all.values().for_each(|subscription| subscription.dep.depend(cx));
        }
    }

    /// Called when a dependency changes.
    pub(crate) fn update(&self, cx: &mut Cx) -> JsResult<()> {
        match (self.options.get().flush, &self.vm) {
            (Flush::Lazy, _) => self.dirty.set(true),
            (Flush::Sync, _) => self.run(cx)?,
            (Flush::Pre, Some(vm)) if cx.rt.current_instance.get().as_ref() == Some(vm) && !vm.is_mounted.get() => {
                vm.add_pre_watcher(self);
            }
            _ => queue_watcher(self, cx)?,
        }
        Ok(())
    }

    pub(crate) fn run(&self, cx: &mut Cx) -> JsResult<()> {
        if !self.active.get() {
            return Ok(());
        }
        if let Some(run) = self.extra(|extras| &extras.run) {
            return js::call(&run, &undefined(), &[], cx).map(drop);
        }
        let value = self.get(cx)?;
        if value.strict_equals(&self.value.borrow()) && !is_object(&value) && !self.options.get().deep {
            return Ok(());
        }
        let old = self.value.replace(value.clone());
        if self.options.get().user {
            let (callback, vm) = (self.callback.get().into(), self.vm_value());
            let info = |cx: &mut Cx| Ok(format!("callback for watcher \"{}\"", self.expression(cx)?));
            invoke_with_error_handling(&callback, &vm, &[value.into(), old.into()], &vm, info, cx)?;
        } else if let Some(callback) = self.callback.get().as_callable() {
            callback.call(&self.vm_value(), &[value, old], cx)?;
        }
        Ok(())
    }

    pub(super) fn evaluate(&self, cx: &mut Cx) -> JsResult<()> {
        self.value.set(self.get(cx)?);
        self.dirty.set(false);
        Ok(())
    }

    /// Reads the computed value `target[key]`.
    pub(crate) fn computed_value(&self, target: &JsObject, key: &PropertyKey, cx: &mut Cx) -> JsResult<JsValue> {
        if self.dirty.get() {
            self.evaluate(cx)?;
        }
        Self::on_track("get", target, key, cx)?;
        self.depend(cx);
        Ok(self.value.get())
    }

    /// Tells the running watcher's `onTrack` what it read.
    #[inline]
    pub(super) fn on_track(kind: &'static str, target: &JsObject, key: &PropertyKey, cx: &mut Cx) -> JsResult<()> {
        if cx.rt.has_trackers.get() { Self::tell_tracker(kind, target, key, cx) } else { Ok(()) }
    }

    #[cold]
    fn tell_tracker(kind: &'static str, target: &JsObject, key: &PropertyKey, cx: &mut Cx) -> JsResult<()> {
        let running = cx.rt.target.borrow().as_ref().and_then(|it| Some((it.extra(|it| &it.on_track)?, it.clone())));
        let Some((callback, watcher)) = running else { return Ok(()) };
        let event = Change { kind, target, key, values: None }.to_event(&watcher, cx)?;
        js::call(&callback, &undefined(), &[event], cx).map(drop)
    }

    pub(super) fn on_trigger(&self, change: &Change<'_>, cx: &mut Cx) -> JsResult<()> {
        let Some(callback) = self.extra(|extras| &extras.on_trigger) else { return Ok(()) };
        let event = change.to_event(self, cx)?;
        js::call(&callback, &undefined(), &[event], cx).map(drop)
    }

    /// Takes `onTrack` and `onTrigger` from a script's options.
    pub(crate) fn debug_with(&self, options: &JsValue, cx: &mut Cx) -> JsResult<()> {
        let (on_track, on_trigger) = (options.at(k!("onTrack"), cx)?, options.at(k!("onTrigger"), cx)?);
        if on_track.to_boolean() || on_trigger.to_boolean() {
            cx.rt.has_trackers.set(true);
            self.set_extras(|extras| (extras.on_track, extras.on_trigger) = (on_track, on_trigger));
        }
        Ok(())
    }

    pub(crate) fn teardown(&self, cx: &mut Cx) -> JsResult<()> {
        if let Some(vm) = self.vm.as_ref().filter(|vm| !vm.is_being_destroyed.get()) {
            vm.scope.forget(self);
        }
        if !self.active.replace(false) {
            return Ok(());
        }
        self.deps.take().all.values().for_each(|subscription| subscription.dep.remove_sub(subscription.place));
        self.extra(|extras| &extras.on_stop).map_or(Ok(()), |stop| js::call(&stop, &undefined(), &[], cx).map(drop))
    }

    /// The function that `$watch` and `watch` return.
    pub(crate) fn to_stopper(&self, cx: &Cx) -> JsValue {
        cx.closure(0, self.clone(), |_, _, watcher, cx| watcher.teardown(cx).map(|()| undefined())).into()
    }
}

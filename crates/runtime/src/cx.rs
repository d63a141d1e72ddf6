//! One copy of Vue: the state that Vue keeps at module level, and the context that all its code takes.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::{Deref, DerefMut};
use std::rc::{Rc, Weak};

use boa_engine::{Context, JsObject, JsResult, JsSymbol, JsValue, NativeFunction, js_string};
use boa_gc::{Finalize, Trace};
use rustc_hash::FxHashMap;
use vuelet_browser::Browser;
use vuelet_engine::js;

use crate::composition::EffectScope;
use crate::instance::Vm;
use crate::observer::{Scheduler, Watcher};
use crate::render::CompiledTemplates;
use crate::util::{Getters, KeysCache, Memo, Names, Slot, Ticks};
use crate::value::Builtins;

/// Builds an object that a runtime has one of.
type Build = fn(&mut Cx) -> JsResult<JsObject>;

/// Owned by the Boa context. Functions refer to it weakly, so that dropping the context frees it.
pub(crate) struct Runtime {
    this: Weak<Self>,
    pub(crate) browser: Browser,
    pub(crate) vue: OnceCell<JsObject>,
    pub(crate) config: JsObject,
    pub(crate) strategies: JsObject,
    /// Vue's frozen `emptyObject`.
    pub(crate) empty: JsObject,
    /// The hidden key under which a function carries Rust data.
    pub(crate) mark: JsSymbol,
    pub(crate) has_compiler: Cell<bool>,
    /// The Composition API has been imported under the name that it had before Vue 2.7.
    pub(crate) has_setup_plugin: Cell<bool>,
    pub(crate) templates: CompiledTemplates,
    pub(crate) names: Names,
    pub(crate) keys: KeysCache,
    pub(crate) memo: Memo,
    pub(crate) getters: Getters,
    pub(crate) builtins: Builtins,
    pub(crate) members: OnceCell<Vec<JsObject>>,
    pub(crate) vnode_members: OnceCell<Vec<JsObject>>,
    pub(crate) component_hooks: OnceCell<Rc<crate::value::Entries>>,
    pub(crate) data_accessors: RefCell<FxHashMap<boa_engine::property::PropertyKey, JsObject>>,
    singletons: RefCell<FxHashMap<usize, JsObject>>,

    /// `Dep.target`.
    pub(crate) target: Slot<Option<Watcher>>,
    pub(crate) should_observe: Cell<bool>,
    pub(crate) scheduler: Scheduler,
    pub(crate) ticks: Ticks,
    /// How many components are being mounted, each inside the last.
    pub(crate) mount_depth: Cell<u32>,
    /// The instance being patched.
    pub(crate) active_instance: Slot<Option<Vm>>,
    /// The instance whose hook, `setup` or render function is running.
    pub(crate) current_instance: Slot<Option<Vm>>,
    pub(crate) rendering_instance: Slot<Option<Vm>>,
    /// The last object that was found to be an instance, or to stand for one.
    pub(crate) last_receiver: Slot<Option<(JsObject, Vm)>>,
    pub(crate) active_scope: Slot<Option<EffectScope>>,
    pub(crate) is_updating_child: Cell<bool>,
    /// A mount, flush or destruction is under way.
    pub(crate) is_nested: Cell<bool>,
    /// A transition has started, so elements may carry its callbacks.
    pub(crate) has_transitions: Cell<bool>,
    /// Something has a scoped style, so elements may need its id.
    pub(crate) has_scope_ids: Cell<bool>,
    /// A watcher has had `onTrack`.
    pub(crate) has_trackers: Cell<bool>,
    /// A mismatch with the markup of a server has been explained.
    pub(crate) hydration_bailed: Cell<bool>,
    pub(crate) uids: Counter,
    pub(crate) cids: Counter,
    pub(crate) serials: Counter,
    /// Counts warnings and tips.
    pub(crate) complaints: Counter,
}

/// Hands out 0, 1, 2 and so on.
#[derive(Default)]
pub(crate) struct Counter(Cell<u64>);

impl Counter {
    pub(crate) fn next(&self) -> u64 {
        self.0.replace(self.0.get() + 1)
    }

    pub(crate) fn count(&self) -> u64 {
        self.0.get()
    }
}

impl Runtime {
    pub(crate) fn new(cx: &mut Context) -> Rc<Self> {
        Rc::new_cyclic(|this| Self {
            this: this.clone(),
            browser: Browser::of(cx),
            vue: OnceCell::new(),
            config: js::object(cx),
            strategies: JsObject::with_null_proto(),
            empty: js::object(cx),
            mark: JsSymbol::new(Some(js_string!("vuelet"))).expect("symbols never run out"),
            has_compiler: Cell::new(false),
            has_setup_plugin: Cell::default(),
            templates: CompiledTemplates::default(),
            names: Names::default(),
            keys: KeysCache::default(),
            memo: Memo::default(),
            getters: Getters::default(),
            builtins: Builtins::default(),
            members: OnceCell::new(),
            vnode_members: OnceCell::new(),
            component_hooks: OnceCell::new(),
            data_accessors: RefCell::default(),
            singletons: RefCell::default(),
            target: Slot::default(),
            should_observe: Cell::new(true),
            scheduler: Scheduler::default(),
            ticks: Ticks::default(),
            mount_depth: Cell::new(0),
            active_instance: Slot::default(),
            current_instance: Slot::default(),
            rendering_instance: Slot::default(),
            last_receiver: Slot::default(),
            active_scope: Slot::default(),
            is_updating_child: Cell::new(false),
            is_nested: Cell::new(false),
            has_transitions: Cell::new(false),
            has_scope_ids: Cell::new(false),
            has_trackers: Cell::new(false),
            hydration_bailed: Cell::new(false),
            uids: Counter::default(),
            cids: Counter::default(),
            serials: Counter::default(),
            complaints: Counter::default(),
        })
    }

    pub(crate) fn enter<'a>(&'a self, js: &'a mut Context) -> Cx<'a> {
        Cx { rt: self, js }
    }

    pub(crate) fn handle(&self) -> Handle {
        Handle(self.this.clone())
    }
}

/// How a function or listener finds its runtime again.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Handle(#[unsafe_ignore_trace] Weak<Runtime>);

impl Handle {
    #[inline]
    pub(crate) fn enter<T>(&self, js: &mut Context, work: impl FnOnce(&mut Cx) -> JsResult<T>) -> JsResult<T> {
        let runtime = self.0.upgrade().ok_or_else(|| js::error("This Vue belongs to a page that was closed"))?;
        work(&mut runtime.enter(js))
    }
}

/// A Boa context, and the Vue that is running in it.
pub(crate) struct Cx<'a> {
    pub(crate) rt: &'a Runtime,
    js: &'a mut Context,
}

impl Deref for Cx<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.js
    }
}

impl DerefMut for Cx<'_> {
    fn deref_mut(&mut self) -> &mut Context {
        self.js
    }
}

/// A native function of Vue's: `(this, arguments, context)`.
pub(crate) type Native = fn(&JsValue, &[JsValue], &mut Cx) -> JsResult<JsValue>;

impl Cx<'_> {
    /// A function whose `body` is handed `captures`.
    pub(crate) fn closure<T: Trace + 'static>(
        &self,
        length: usize,
        captures: T,
        body: impl Fn(&JsValue, &[JsValue], &T, &mut Cx) -> JsResult<JsValue> + Copy + 'static,
    ) -> JsObject {
        self.named_closure(js_string!(), length, captures, body)
    }

    pub(crate) fn named_closure<T: Trace + 'static>(
        &self,
        name: boa_engine::JsString,
        length: usize,
        captures: T,
        body: impl Fn(&JsValue, &[JsValue], &T, &mut Cx) -> JsResult<JsValue> + Copy + 'static,
    ) -> JsObject {
        let body = NativeFunction::from_copy_closure_with_captures(
            move |this, args, (handle, captures): &(Handle, T), js| {
                handle.enter(js, |cx| body(this, args, captures, cx))
            },
            (self.rt.handle(), captures),
        );
        js::native_function(name, length, body, self)
    }

    pub(crate) fn function(&self, name: &str, length: usize, body: Native) -> JsObject {
        self.named_closure(name.into(), length, (), move |this, args, (), cx| body(this, args, cx))
    }

    /// A function that scripts can call with `new`. `body` initialises `this`, or returns the instance.
    pub(crate) fn constructor(&mut self, name: &str, length: usize, body: Native) -> JsResult<JsObject> {
        let construct = move |this: &JsValue, _: &JsValue, args: &[JsValue], handle: &Handle, js: &mut Context| {
            handle.enter(js, |cx| body(this, args, cx))
        };
        js::constructible(name, length, self.rt.handle(), construct, self)
    }

    /// Adds enumerable methods, each given as a name, a length and a body.
    pub(crate) fn methods(&self, target: &JsObject, methods: &[(&str, usize, Native)]) {
        for &(name, length, body) in methods {
            js::put(target, name, self.function(name, length, body));
        }
    }

    /// Adds accessors that are not enumerable. Each body is a getter without an argument and a setter with one.
    pub(crate) fn accessors(&self, target: &JsObject, accessors: &[(&str, Native)]) {
        for &(name, body) in accessors {
            let function = self.function(name, 0, body);
            js::define_accessor(target, name, Some(function.clone()), Some(function), js::HIDDEN);
        }
    }

    /// The object that `build` makes, once for this runtime.
    pub(crate) fn singleton(&mut self, build: Build) -> JsResult<JsObject> {
        let key = build as usize;
        if let Some(object) = self.rt.singletons.borrow().get(&key) {
            return Ok(object.clone());
        }
        let object = build(self)?;
        self.rt.singletons.borrow_mut().insert(key, object.clone());
        Ok(object)
    }

    /// Runs `work` with `slot` holding `value`, and restores it whatever the outcome.
    #[inline]
    pub(crate) fn with<V: Trace, T>(&mut self, slot: &Slot<V>, value: V, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = slot.replace(value);
        let result = work(self);
        slot.set(outer);
        result
    }

    /// Runs user code whose error Vue will handle. See [`js::contained`].
    #[inline]
    pub(crate) fn contained<T>(&mut self, work: impl FnOnce(&mut Cx) -> JsResult<T>) -> JsResult<T> {
        let runtime = self.rt;
        js::contained(self.js, |js| work(&mut runtime.enter(js)))
    }

    /// Runs `work` without collecting dependencies.
    #[inline]
    pub(crate) fn untracked<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with(&self.rt.target, None, work)
    }

    /// Runs `work` as part of one mount, flush or destruction.
    #[inline]
    pub(crate) fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.rt.is_nested.replace(true);
        let result = work(self);
        self.rt.is_nested.set(outer);
        if !outer {
            self.rt.memo.forget();
        }
        result
    }

    /// Runs `work` with new values made reactive, or not.
    #[inline]
    pub(crate) fn observing<T>(&mut self, observe: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.rt.should_observe.replace(observe);
        let result = work(self);
        self.rt.should_observe.set(outer);
        result
    }
}

//! The state of an instance. Scripts see it through the accessors in `members`.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Gc, Trace};
use vuelet_engine::js;

use crate::composition::EffectScope;
use crate::cx::Cx;
use crate::observer::{Dep, Reactive, Watcher};
use crate::options::resolve_asset;
use crate::util::{Js, Keys, Known, Name, Question, Slot, k, known, same_key};
use crate::value::Value;
use crate::vdom::{Listeners, ScopedSlots, Slots, VNode};

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Vm(Gc<Instance>);

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Instance {
    /// What scripts have as `this`.
    pub(crate) object: JsObject,
    pub(crate) scope: EffectScope,
    /// `$options`; until `has_own_options`, the constructor's options that it will inherit from.
    pub(super) options: Slot<JsValue>,
    /// What a child's `$options` gets from its placeholder, beside `_parentVnode`.
    pub(crate) options_parent: Slot<JsValue>,
    pub(crate) props_data: Slot<Value>,
    pub(crate) parent_listeners: Slot<Value>,
    pub(crate) render_children: Slot<Value>,
    pub(crate) component_tag: Slot<Value>,
    /// The `render` and `staticRenderFns` of its `template`, until there is a `$options` to put them in.
    pub(super) compiled: Slot<Option<JsObject>>,
    pub(crate) scope_id: Slot<Option<JsString>>,

    pub(crate) data: Slot<JsValue>,
    pub(crate) parent: Slot<JsValue>,
    pub(crate) parent_vm: Slot<Option<Vm>>,
    pub(crate) children: Slot<Value>,
    pub(crate) refs: Slot<Value>,
    pub(crate) events: Slot<Value>,
    /// What its parent listens to.
    pub(super) bound_listeners: Slot<Option<Listeners<Value>>>,
    pub(crate) el: Slot<Value>,
    pub(crate) watcher: Slot<Option<Watcher>>,
    /// `_vnode`: the root of what it rendered.
    pub(crate) vnode: Slot<Option<VNode>>,
    /// `$vnode`: what stands for it in its parent's tree.
    pub(crate) placeholder: Slot<Option<VNode>>,
    pub(crate) pending_inserts: Slot<Vec<VNode>>,
    pub(crate) static_trees: Slot<Value>,
    pub(crate) slots: Slot<Slots>,
    pub(crate) scoped_slots: Slot<Option<ScopedSlots>>,
    pub(super) attrs: Inherited,
    pub(super) listeners: Inherited,
    pub(super) props: Slot<Keyed<Reactive>>,
    pub(super) computed: Slot<Keyed<Watcher>>,
    pub(super) rare: Slot<Option<Box<Rare>>>,

    #[unsafe_ignore_trace]
    pub(super) has_own_options: Cell<bool>,
    /// A script has replaced `_c` or another helper, so templates must call them.
    #[unsafe_ignore_trace]
    pub(crate) has_custom_helpers: Cell<bool>,
    /// A script has looked at what its placeholder gave it, and could tell an old one from a new.
    #[unsafe_ignore_trace]
    pub(crate) has_seen_placeholder: Cell<bool>,
    #[unsafe_ignore_trace]
    pub(crate) has_setup: Cell<bool>,
    #[unsafe_ignore_trace]
    pub(super) has_hook_event: Cell<bool>,
    /// `$mount` was asked to hydrate, and the first patch is still to come.
    #[unsafe_ignore_trace]
    pub(super) is_hydrating: Cell<bool>,
    #[unsafe_ignore_trace]
    pub(crate) inactive: Cell<Option<bool>>,
    #[unsafe_ignore_trace]
    pub(super) direct_inactive: Cell<bool>,
    #[unsafe_ignore_trace]
    pub(crate) is_mounted: Cell<bool>,
    #[unsafe_ignore_trace]
    pub(crate) is_destroyed: Cell<bool>,
    #[unsafe_ignore_trace]
    pub(crate) is_being_destroyed: Cell<bool>,
}

/// `$attrs` or `$listeners`.
#[derive(Default, Trace, Finalize)]
pub(super) struct Inherited {
    pub(super) value: Slot<Value>,
    pub(super) dep: Slot<Option<Dep>>,
}

/// Props or computed values, in the order of their keys.
#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct Keyed<T: Trace + 'static> {
    #[unsafe_ignore_trace]
    pub(super) keys: Option<Rc<Keys>>,
    pub(super) items: Vec<T>,
}

impl<T: Trace> Default for Keyed<T> {
    fn default() -> Self {
        Self { keys: None, items: Vec::new() }
    }
}

impl<T: Trace + Clone> Keyed<T> {
    /// The item for `key`, which is most likely at `hint`.
    #[inline]
    pub(super) fn find(&self, key: &PropertyKey, hint: usize) -> Option<T> {
        let keys = self.keys.as_ref()?;
        let index = if keys.get(hint).is_some_and(|it| same_key(it, key)) {
            hint
        } else {
            keys.iter().position(|other| other == key)?
        };
        self.items.get(index).cloned()
    }

    pub(super) fn entries(&self) -> Vec<(PropertyKey, T)> {
        self.keys.iter().flat_map(|keys| keys.iter().cloned()).zip(self.items.iter().cloned()).collect()
    }
}

/// What is made only when a script asks for it.
#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Rare {
    pub(super) render_proxy: Option<JsValue>,
    pub(super) create_element: Option<JsValue>,
    pub(super) create_compiled: Option<JsValue>,
    pub(super) props: Option<JsValue>,
    /// `_props` was assigned, and no longer shows the props in Rust.
    pub(super) props_replaced: bool,
    pub(super) computed_watchers: Option<JsValue>,
    pub(super) pre_watchers: Vec<Watcher>,
    pub(crate) interceptor: Option<JsObject>,
}

impl Deref for Vm {
    type Target = Instance;

    #[inline]
    fn deref(&self) -> &Instance {
        &self.0
    }
}

impl PartialEq for Vm {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Gc::ptr_eq(&self.0, &other.0)
    }
}

impl Vm {
    pub(super) fn new(object: JsObject, scope: EffectScope) -> Self {
        let vm = Self(Gc::new(Instance {
            object,
            scope,
            options: Slot::default(),
            options_parent: Slot::default(),
            props_data: Slot::default(),
            parent_listeners: Slot::default(),
            render_children: Slot::default(),
            component_tag: Slot::default(),
            compiled: Slot::default(),
            scope_id: Slot::default(),
            data: Slot::default(),
            parent: Slot::default(),
            parent_vm: Slot::default(),
            children: Slot::default(),
            refs: Slot::default(),
            events: Slot::default(),
            bound_listeners: Slot::default(),
            el: Slot::default(),
            watcher: Slot::default(),
            vnode: Slot::default(),
            placeholder: Slot::default(),
            pending_inserts: Slot::default(),
            static_trees: Slot::new(Value::NULL),
            slots: Slot::default(),
            scoped_slots: Slot::default(),
            attrs: Inherited::default(),
            listeners: Inherited::default(),
            props: Slot::default(),
            computed: Slot::default(),
            rare: Slot::default(),
            has_own_options: Cell::default(),
            has_custom_helpers: Cell::default(),
            has_seen_placeholder: Cell::default(),
            has_setup: Cell::default(),
            has_hook_event: Cell::default(),
            is_hydrating: Cell::default(),
            inactive: Cell::default(),
            direct_inactive: Cell::default(),
            is_mounted: Cell::default(),
            is_destroyed: Cell::default(),
            is_being_destroyed: Cell::default(),
        }));
        vm.scope.set_vm(&vm);
        vm
    }

    /// The instance that `value` is, proxies or inherits from. Its `_scope` is the link, since a script may have made
    /// the object itself.
    #[inline]
    pub(crate) fn of(value: &JsValue, cx: &mut Cx) -> JsResult<Option<Self>> {
        let Some(object) = value.as_object() else { return Ok(None) };
        // Calls on one instance come in runs.
        if let Some((_, vm)) = cx.rt.last_receiver.borrow().as_ref().filter(|(known, _)| *known == object) {
            return Ok(Some(vm.clone()));
        }
        let vm = Self::behind(&object, cx)?;
        cx.rt.last_receiver.set(vm.clone().map(|vm| (object, vm)));
        Ok(vm)
    }

    /// [`Self::of`], for an instance of any Vue.
    pub(crate) fn behind(object: &JsObject, cx: &mut Context) -> JsResult<Option<Self>> {
        Ok(EffectScope::from_value(&object.at(k!("_scope"), cx)?).and_then(|scope| scope.vm()))
    }

    /// The receiver of an instance method.
    #[inline]
    pub(crate) fn this(value: &JsValue, cx: &mut Cx) -> JsResult<Self> {
        Self::of(value, cx)?
            .ok_or_else(|| js::type_error("A method of Vue was called on something that is no instance"))
    }

    #[inline]
    pub(crate) fn value(&self) -> JsValue {
        self.object.clone().into()
    }

    /// `$options[name]`, for all but what the placeholder supplies.
    #[inline]
    pub(crate) fn option(&self, name: Known, cx: &mut Cx) -> JsResult<JsValue> {
        let options = self.options.get();
        match self.has_own_options.get().then(|| options.as_object()).flatten() {
            Some(own) => cx.own_or_stable(&own, name)?.into_js(cx),
            None => cx.stable(&options, name),
        }
    }

    /// What its options register under `name`, or `undefined`.
    pub(crate) fn component(&self, name: &Name, cx: &mut Cx) -> JsResult<JsValue> {
        let find = |cx: &mut Cx| resolve_asset(&self.option(known!("components"), cx)?, name, cx);
        let Some(stamp) = self.registry_stamp(cx) else { return find(cx) };
        let known = cx.rt.memo.values.about(&self.options.get(), Question::Registered(name.id, stamp), cx, find)?;
        // A miss is not trusted, since a hook may have registered the component meanwhile.
        if known.is_undefined() { find(cx) } else { Ok(known) }
    }

    /// What is learnt of the components that it uses holds while this stays the same: for the flush, or for one render
    /// if it has options of its own. Test utils register stubs, and clear the cache of constructors, even during that.
    #[inline]
    pub(crate) fn registry_stamp(&self, cx: &Cx) -> Option<u64> {
        if !self.has_own_options.get() {
            return Some(0);
        }
        let is_under_test = self.has_custom_helpers.get() || self.rare(|rare| rare.interceptor.clone()).is_some();
        cx.rt.target.borrow().as_ref().filter(|_| !is_under_test).map(Watcher::run_id)
    }

    /// `$options.render` or `$options.staticRenderFns`.
    pub(crate) fn render_option(&self, name: Known, cx: &mut Cx) -> JsResult<JsValue> {
        match self.compiled.get() {
            Some(compiled) => cx.stable(&compiled.into(), name),
            None => self.option(name, cx),
        }
    }

    /// `vm[method](...args)`, which a plugin or a test may have replaced.
    #[inline]
    pub(crate) fn call(&self, method: Known, args: &[Value], cx: &mut Cx) -> JsResult<Value> {
        let method = cx.own_or_stable(&self.object, method)?;
        self.expect_calls(cx);
        method.call(&self.value(), args, cx)
    }

    /// Spares the next [`Self::of`] its search.
    #[inline]
    pub(crate) fn expect_calls(&self, cx: &Cx) {
        if !cx.rt.last_receiver.borrow().as_ref().is_some_and(|(known, _)| *known == self.object) {
            cx.rt.last_receiver.set(Some((self.object.clone(), self.clone())));
        }
    }

    #[inline]
    pub(crate) fn rare<T>(&self, read: impl FnOnce(&Rare) -> Option<T>) -> Option<T> {
        self.rare.borrow().as_deref().and_then(read)
    }

    pub(crate) fn rare_mut<T>(&self, write: impl FnOnce(&mut Rare) -> T) -> T {
        write(self.rare.borrow_mut().get_or_insert_default())
    }

    pub(crate) fn add_pre_watcher(&self, watcher: &Watcher) {
        self.rare_mut(|rare| {
            if !rare.pre_watchers.contains(watcher) {
                rare.pre_watchers.push(watcher.clone());
            }
        });
    }

    pub(super) fn set_parent(&self, parent: JsValue, cx: &mut Cx) -> JsResult<()> {
        self.parent_vm.set(Self::of(&parent, cx)?);
        self.parent.set(parent);
        Ok(())
    }

    pub(super) fn child_vms(&self, cx: &mut Cx) -> JsResult<Vec<Self>> {
        let children = self.children.get().items(cx)?;
        children.iter().filter_map(Value::as_js).filter_map(|child| Self::of(child, cx).transpose()).collect()
    }
}

/// The object in `slot`, which is made on first use.
pub(crate) fn record_in(slot: &Slot<Value>) -> Value {
    slot.borrow_mut().make_mut().clone()
}

/// The array in `slot`, which is made on first use.
pub(crate) fn list_in(slot: &Slot<Value>) -> Value {
    let mut value = slot.borrow_mut();
    if !value.is_truthy() {
        *value = crate::value::List::new(Vec::new()).into();
    }
    value.clone()
}

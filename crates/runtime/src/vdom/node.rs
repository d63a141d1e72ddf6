//! What a virtual node holds beside its tag, text and children.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::{Backend, Data, Platform, Shared};

use crate::cx::Cx;
use crate::instance::Vm;
use crate::modules::DomListeners;
use crate::render::Origin;
use crate::util::{Slot, k};
use crate::value::{Fields, Value};

pub(crate) struct Web;

impl Platform for Web {
    type Node = vuelet_browser::Node;
    type Data = NodeData;
}

pub(crate) type VNode = vuelet_vnode::VNode<Web>;

#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct NodeData {
    /// `vnode.data`.
    pub(crate) data: Value,
    pub(crate) key: JsValue,
    pub(crate) context: Option<RenderContext>,
    pub(crate) ns: Option<JsString>,
    pub(crate) component_options: Value,
    pub(crate) instance: Option<Vm>,
    pub(crate) view: Option<JsObject>,
    /// The class that was last written to the element.
    pub(crate) class: Option<JsString>,
    /// The listeners that this node has on the element.
    pub(crate) listeners: Option<DomListeners>,
    pub(crate) rare: Option<Box<Rare>>,
    #[unsafe_ignore_trace]
    pub(crate) origin: Origin,
    /// For the root of a block that the next render may keep, what the block's steps gave.
    pub(crate) inputs: Option<Box<[Value]>>,
}

#[derive(Clone, Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Rare {
    pub(crate) fn_context: Option<RenderContext>,
    pub(crate) fn_options: JsValue,
    pub(crate) fn_scope_id: JsValue,
    pub(crate) async_factory: JsValue,
    pub(crate) async_meta: Value,
    /// `vnode.children`, once a script has it.
    pub(crate) children: JsValue,
    /// The listeners of the node that this is a clone of, until its own are bound.
    pub(crate) twin_listeners: Option<DomListeners>,
}

impl NodeData {
    pub(crate) fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    pub(crate) fn rare<T: Default>(&self, read: impl FnOnce(&Rare) -> T) -> T {
        self.rare.as_deref().map(read).unwrap_or_default()
    }
}

impl Data for NodeData {
    #[inline]
    fn is_defined(&self) -> bool {
        self.data.is_def()
    }

    #[inline]
    fn is_keyed(&self) -> bool {
        !self.key.is_null_or_undefined()
    }

    #[inline]
    fn same_identity(&self, other: &Self) -> bool {
        let factory = |data: &Self| data.rare(|rare| rare.async_factory.clone());
        ((self.key.is_undefined() && other.key.is_undefined()) || self.key.strict_equals(&other.key))
            && ((self.rare.is_none() && other.rare.is_none()) || factory(self).strict_equals(&factory(other)))
    }

    fn for_clone(&self) -> Self {
        let mut clone = Self {
            data: self.data.clone(),
            key: self.key.clone(),
            context: self.context.clone(),
            ns: self.ns.clone(),
            component_options: self.component_options.clone(),
            rare: self.rare.as_deref().map(|rare| Box::new(Rare { children: JsValue::undefined(), ..rare.clone() })),
            ..Self::default()
        };
        if self.listeners.is_some() {
            clone.rare_mut().twin_listeners.clone_from(&self.listeners);
        }
        clone
    }

    #[inline]
    fn inherit(&mut self, old: &Self) {
        self.class.clone_from(&old.class);
        self.listeners.clone_from(&old.listeners);
    }

    fn inherit_static(&mut self, old: &Self) {
        self.instance.clone_from(&old.instance);
        // Vue looks for the listeners in the node's own data, and under `v-once` in a loop that never had them.
        self.listeners.take_if(|_| !self.data.same(&old.data));
    }
}

/// `vnode.context`: the instance that rendered a node. Each functional component has one of its own, over its parent.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct RenderContext {
    pub(crate) vm: Vm,
    /// What scripts see, where that is not the instance itself.
    own: Option<Shared<Slot<Option<JsObject>>>>,
}

impl PartialEq for RenderContext {
    fn eq(&self, other: &Self) -> bool {
        self.vm == other.vm
            && match (&self.own, &other.own) {
                (Some(a), Some(b)) => a == b || a.get().is_some_and(|a| b.get() == Some(a)),
                (a, b) => a.is_none() && b.is_none(),
            }
    }
}

impl RenderContext {
    #[inline]
    pub(crate) fn of(vm: &Vm) -> Self {
        Self { vm: vm.clone(), own: None }
    }

    pub(crate) fn is_instance(&self) -> bool {
        self.own.is_none()
    }

    /// The context of a functional component that is rendered in this one.
    pub(super) fn for_functional(&self) -> Self {
        Self { vm: self.vm.clone(), own: Some(self.own.clone().unwrap_or_default()) }
    }

    pub(crate) fn from_js(value: &JsValue, cx: &mut Cx) -> JsResult<Option<Self>> {
        let own = |vm: &Vm| value.as_object().filter(|it| *it != vm.object).map(|it| Shared::new(Slot::new(Some(it))));
        Ok(Vm::of(value, cx)?.map(|vm| Self { own: own(&vm), vm }))
    }

    pub(crate) fn to_js(&self) -> JsValue {
        let Some(own) = &self.own else { return self.vm.value() };
        let make = || {
            let object = JsObject::from_proto_and_data(self.vm.object.clone(), OrdinaryObject);
            js::put(&object, k!("_original"), self.vm.value());
            object
        };
        own.or_init(make).into()
    }
}

/// Short ways to the members of a [`VNode`].
pub(crate) trait Node: Sized {
    fn data(&self) -> Value;
    /// `vnode.data ||= {}`, ready to be written to.
    fn data_mut(&self) -> Value;
    fn key(&self) -> JsValue;
    fn tag(&self) -> Option<JsString>;
    fn context(&self) -> Option<RenderContext>;
    fn vm(&self) -> Option<Vm>;
    fn component_options(&self) -> Value;
    fn instance(&self) -> Option<Vm>;
    /// The root of what the node's component rendered.
    fn component_root(&self) -> Option<Self>;
    fn is_async_placeholder(&self) -> bool;
    fn children(&self, cx: &mut Cx) -> JsResult<Vec<Self>>;
    /// `cloneVNode`.
    fn cloned(&self, cx: &mut Cx) -> JsResult<Self>;

    /// Whether the data may have one of `fields`.
    fn may_have(&self, fields: Fields, cx: &mut Cx) -> JsResult<bool>;

    /// One member of the data.
    fn field(&self, field: Fields, cx: &mut Cx) -> JsResult<Value>;
}

impl Node for VNode {
    #[inline]
    fn data(&self) -> Value {
        self.get().data.data.clone()
    }

    #[inline]
    fn may_have(&self, fields: Fields, cx: &mut Cx) -> JsResult<bool> {
        let known = self.get().data.data.known_fields();
        Ok(known.map_or_else(|| self.data().fields(cx), Ok)?.has(fields))
    }

    #[inline]
    fn field(&self, field: Fields, cx: &mut Cx) -> JsResult<Value> {
        let known = self.get().data.data.known_field(field);
        known.map_or_else(|| self.data().field(field, cx), Ok)
    }

    fn data_mut(&self) -> Value {
        self.get_mut().data.data.make_mut().clone()
    }

    fn key(&self) -> JsValue {
        self.get().data.key.clone()
    }

    fn tag(&self) -> Option<JsString> {
        self.get().tag.clone()
    }

    fn context(&self) -> Option<RenderContext> {
        self.get().data.context.clone()
    }

    #[inline]
    fn vm(&self) -> Option<Vm> {
        self.get().data.context.as_ref().map(|context| context.vm.clone())
    }

    fn component_options(&self) -> Value {
        self.get().data.component_options.clone()
    }

    #[inline]
    fn instance(&self) -> Option<Vm> {
        self.get().data.instance.clone()
    }

    #[inline]
    fn component_root(&self) -> Option<Self> {
        self.get().data.instance.as_ref()?.vnode.get()
    }

    fn is_async_placeholder(&self) -> bool {
        let fields = self.get();
        fields.is_comment && fields.data.rare(|rare| rare.async_factory.to_boolean())
    }

    fn children(&self, cx: &mut Cx) -> JsResult<Vec<Self>> {
        if self.get().children_lent {
            cx.read_children(self)?;
        }
        Ok(self.get().children.clone().unwrap_or_default())
    }

    fn cloned(&self, cx: &mut Cx) -> JsResult<Self> {
        if self.get().children_lent {
            cx.read_children(self)?;
        }
        Ok(self.shallow_clone())
    }
}

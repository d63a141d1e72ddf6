//! A virtual node as scripts see it. The object is made on first sight, and each property reads or writes the node.

use boa_engine::property::PropertyKey;
use boa_engine::{JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Fields;

use super::listeners::reveal_invokers;
use super::node::Rare;
use super::{Node, RenderContext, VNode, Web};
use crate::cx::{Cx, Native};
use crate::instance::Vm;
use crate::util::{Js, accessor, k, to_string, undefined};
use crate::value::Value;

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct View {
    vnode: VNode,
    /// It has every member as an own property, as Vue's nodes do.
    is_complete: bool,
}

struct Member {
    key: fn() -> PropertyKey,
    get: fn(&VNode, &mut Cx) -> JsResult<JsValue>,
    set: fn(&VNode, &JsValue, &mut Cx) -> JsResult<()>,
}

/// A member that is stored as `$place`, with the conversions to and from what scripts see.
macro_rules! member {
    ($name:tt, |$fields:ident| $place:expr, $to_js:expr, $from_js:expr) => {
        Member {
            key: || k!($name),
            get: |vnode, cx| {
                let stored = {
                    let $fields = &mut *vnode.get_mut();
                    $place.clone()
                };
                $to_js(stored, cx)
            },
            set: |vnode, value, cx| {
                let value = $from_js(value, cx)?;
                let $fields = &mut *vnode.get_mut();
                $place = value;
                Ok(())
            },
        }
    };
}

macro_rules! flag {
    ($name:tt, $field:ident) => {
        member!($name, |it| it.$field, |flag: bool, _| Ok(flag.into()), |value: &JsValue, _| JsResult::Ok(
            value.to_boolean()
        ))
    };
}

macro_rules! rare {
    ($name:tt, $field:ident, $to_js:expr, $from_js:expr) => {
        Member {
            key: || k!($name),
            get: |vnode, cx| {
                let stored = vnode.get().data.rare(|rare: &Rare| rare.$field.clone());
                $to_js(stored, cx)
            },
            set: |vnode, value, cx| {
                let value = $from_js(value, cx)?;
                vnode.get_mut().data.rare_mut().$field = value;
                Ok(())
            },
        }
    };
}

fn show(value: impl Into<Value>, cx: &mut Cx) -> JsResult<JsValue> {
    value.into().to_js(cx)
}

fn keep<T: From<JsValue>>(value: &JsValue, _: &mut Cx) -> JsResult<T> {
    Ok(value.clone().into())
}

fn string(value: &JsValue, cx: &mut Cx) -> JsResult<Option<JsString>> {
    (!value.is_null_or_undefined()).then(|| to_string(value, cx)).transpose()
}

fn show_context(context: Option<RenderContext>, _: &mut Cx) -> JsResult<JsValue> {
    Ok(context.map_or(undefined(), |context| context.to_js()))
}

/// In Vue's order.
const MEMBERS: &[Member] = &[
    member!("tag", |it| it.tag, show, string),
    Member {
        key: || k!("data"),
        get: show_data,
        set: |vnode, value, _| {
            vnode.get_mut().data.data = value.clone().into();
            Ok(())
        },
    },
    Member { key: || k!("children"), get: lend_children, set: replace_children },
    member!("text", |it| it.text, show, string),
    member!("elm", |it| it.elm, show, |value, _| JsResult::Ok(vuelet_browser::Node::from_value(value))),
    member!("ns", |it| it.data.ns, show, string),
    member!("context", |it| it.data.context, show_context, RenderContext::from_js),
    rare!("fnContext", fn_context, show_context, RenderContext::from_js),
    rare!("fnOptions", fn_options, show, keep),
    rare!("fnScopeId", fn_scope_id, show, |value, cx: &mut Cx| {
        cx.rt.has_scope_ids.set(true);
        keep(value, cx)
    }),
    member!("key", |it| it.data.key, show, keep),
    member!("componentOptions", |it| it.data.component_options, show, keep),
    member!(
        "componentInstance",
        |it| it.data.instance,
        |vm: Option<Vm>, cx| show(vm.map(|vm| vm.value()), cx),
        |value, cx: &mut Cx| Vm::of(value, cx)
    ),
    Member {
        key: || k!("parent"),
        get: |vnode, cx| show(vnode.parent(), cx),
        set: |vnode, value, cx| View::adopt(&value.clone().into(), cx).map(|it| vnode.get_mut().parent = it.into()),
    },
    Member { key: || k!("raw"), get: |_, _| Ok(false.into()), set: |_, _, _| Ok(()) },
    flag!("isStatic", is_static),
    flag!("isRootInsert", is_root_insert),
    flag!("isComment", is_comment),
    flag!("isCloned", is_cloned),
    flag!("isOnce", is_once),
    rare!("asyncFactory", async_factory, show, keep),
    rare!("asyncMeta", async_meta, show, keep),
    flag!("isAsyncPlaceholder", is_async_placeholder),
];

fn show_data(vnode: &VNode, cx: &mut Cx) -> JsResult<JsValue> {
    if !vnode.data().is_lazy() {
        return vnode.data().to_js(cx);
    }
    let (data, listeners) = (vnode.data_mut(), vnode.get().data.listeners.clone());
    if let Some(listeners) = listeners {
        reveal_invokers(&mut data.get(&k!("on"), cx)?, &listeners, cx)?;
    }
    data.to_js(cx)
}

fn lend_children(vnode: &VNode, cx: &mut Cx) -> JsResult<JsValue> {
    if vnode.get().children_lent {
        return Ok(vnode.get().data.rare(|rare| rare.children.clone()));
    }
    let Some(children) = vnode.get().children.clone() else { return Ok(undefined()) };
    let views = children.iter().map(|child| View::of(child, cx)).collect::<JsResult<Vec<_>>>()?;
    let array = JsValue::from(js::array(views, cx));
    replace_children(vnode, &array, cx).map(|()| array)
}

pub(super) fn replace_children(vnode: &VNode, children: &JsValue, _: &mut Cx) -> JsResult<()> {
    let mut fields = vnode.get_mut();
    fields.children_lent = true;
    fields.data.rare_mut().children = children.clone();
    // The patcher reads the array when it needs the list, but asks first whether there is one.
    fields.children = children.is_object().then(|| fields.children.take().unwrap_or_default());
    Ok(())
}

/// Brings a node's children up to date with the array that a script holds.
pub(super) fn read_children(vnode: &VNode, cx: &mut Cx) -> JsResult<()> {
    let Some(array) = vnode.get().data.rare(|rare| rare.children.as_object()) else { return Ok(()) };
    let mut children = Vec::new();
    for (index, item) in js::elements(&array, cx)?.into_iter().enumerate() {
        let is_copy = View::vnode(&item).is_none();
        if let Some(child) = View::adopt(&item.into(), cx)? {
            // A copy gives way to a real node, or the next reading would make another.
            if is_copy {
                array.assign(index, View::of(&child, cx)?, cx)?;
            }
            children.push(child);
        }
    }
    vnode.get_mut().children = Some(children);
    Ok(())
}

/// For each of [`MEMBERS`], whether a copy of the node needs it.
fn set_members(it: &Fields<Web>) -> [bool; MEMBERS.len()] {
    let (data, rare) = (&it.data, it.data.rare.as_deref());
    let functional = rare.is_some_and(|rare| rare.fn_context.is_some());
    let is_async = rare.is_some_and(|rare| !rare.async_factory.is_undefined());
    [
        it.tag.is_some(),
        !data.data.is_undefined(),
        it.children.is_some(),
        it.text.is_some(),
        it.elm.is_some(),
        data.ns.is_some(),
        data.context.is_some(),
        functional,
        functional,
        rare.is_some_and(|rare| !rare.fn_scope_id.is_undefined()),
        !data.key.is_undefined(),
        true,
        data.instance.is_some(),
        it.parent.get().is_some(),
        false,
        it.is_static,
        false,
        it.is_comment,
        it.is_cloned,
        it.is_once,
        is_async,
        is_async,
        false,
    ]
}

/// The function that gets and sets each of [`MEMBERS`].
fn accessors<'a>(cx: &Cx<'a>) -> &'a [JsObject] {
    let make = |member: &'static Member| {
        cx.closure(0, (), move |this, args, (), cx| {
            let mut chain = std::iter::successors(this.as_object(), JsObject::prototype);
            match (chain.find_map(|object| View::vnode(&object.into())), args.first()) {
                (Some(vnode), None) => (member.get)(&vnode, cx),
                (None, None) => Ok(undefined()),
                (Some(vnode), Some(value)) => {
                    (member.set)(&vnode, value, cx)?;
                    View::of(&vnode, cx).map(|_| undefined())
                }
                // A script is filling in a copy that it made from the prototype.
                (None, Some(value)) => {
                    this.to_object(cx)?.create_data_property((member.key)(), value.clone(), cx).map(|_| undefined())
                }
            }
        })
    };
    cx.rt.vnode_members.get_or_init(|| MEMBERS.iter().map(make).collect())
}

impl View {
    /// Members are own properties, because libraries copy nodes and test for one with `hasOwn`. They cost more than
    /// the node, so during a render only those that are set are; the rest are read through the prototype.
    pub(crate) fn of(vnode: &VNode, cx: &mut Cx) -> JsResult<JsObject> {
        let (known, complete) = (vnode.get().data.view.clone(), cx.rt.rendering_instance.borrow().is_none());
        let view = match known {
            Some(view) if view.downcast_ref::<Self>().is_some_and(|it| it.is_complete) => return Ok(view),
            Some(view) => view,
            None => js::object_with(cx.singleton(prototype)?, Self { vnode: vnode.clone(), is_complete: false }, cx),
        };
        let is_set = set_members(&vnode.get());
        for ((member, function), is_set) in MEMBERS.iter().zip(accessors(cx)).zip(is_set) {
            if complete || is_set {
                accessor(&view, (member.key)(), function.clone());
            }
        }
        view.downcast_mut::<Self>().iter_mut().for_each(|it| it.is_complete = complete);
        vnode.get_mut().data.view = Some(view.clone());
        Ok(view)
    }

    #[inline]
    pub(crate) fn vnode(value: &JsValue) -> Option<VNode> {
        Some(value.as_object()?.downcast_ref::<Self>()?.vnode.clone())
    }

    /// The node that `value` is, or one like it if it is a script's own copy.
    #[inline]
    pub(crate) fn adopt(value: &Value, cx: &mut Cx) -> JsResult<Option<VNode>> {
        match value.as_vnode() {
            None if value.is_object() || value.is_function() => Self::copy(&value.to_js(cx)?, cx).map(Some),
            vnode => Ok(vnode),
        }
    }

    /// [`Self::adopt`], only for what is `instanceof VNode`.
    pub(crate) fn instance(value: &Value, cx: &mut Cx) -> JsResult<Option<VNode>> {
        match (value.as_vnode(), value.as_js().and_then(JsValue::as_object)) {
            (None, Some(object)) if object.prototype() == Some(cx.singleton(prototype)?) => Self::adopt(value, cx),
            (vnode, _) => Ok(vnode),
        }
    }

    fn copy(object: &JsValue, cx: &mut Cx) -> JsResult<VNode> {
        let vnode = VNode::new(Fields::<Web>::default());
        for member in MEMBERS {
            let value = object.at((member.key)(), cx)?;
            if !value.is_undefined() {
                (member.set)(&vnode, &value, cx)?;
            }
        }
        Ok(vnode)
    }
}

fn prototype(cx: &mut Cx) -> JsResult<JsObject> {
    let construct: Native = |_, args, cx| {
        let keys = ["tag", "data", "children", "text", "elm", "context", "componentOptions", "asyncFactory"];
        let given = js::object_from(keys.into_iter().zip(args.iter().cloned()), cx);
        js::put(&given, k!("key"), js::arg(args, 1).at(k!("key"), cx)?);
        View::of(&View::copy(&given.into(), cx)?, cx).map(Into::into)
    };
    let prototype = cx.constructor("VNode", 8, construct)?.at(k!("prototype"), cx)?.to_object(cx)?;
    for (member, function) in MEMBERS.iter().zip(accessors(cx)) {
        js::define_accessor(&prototype, (member.key)(), Some(function.clone()), Some(function.clone()), js::HIDDEN);
    }
    cx.accessors(&prototype, &[("child", |this, _, cx| this.at(k!("componentInstance"), cx))]);
    Ok(prototype)
}

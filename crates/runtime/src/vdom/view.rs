//! A virtual node as scripts see it. The object is made on first sight, and each property reads or writes the node.

use boa_engine::property::PropertyKey;
use boa_engine::{JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Fields;

use super::node::Rare;
use super::{Node, RenderContext, VNode, Web};
use crate::cx::{Cx, Handle};
use crate::instance::Vm;
use crate::util::{Js, accessor, k, to_string, undefined};
use crate::value::Value;

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct View(VNode);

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
        get: |vnode, cx| show(if vnode.data().is_truthy() { vnode.data_mut() } else { vnode.data() }, cx),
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
    rare!("fnScopeId", fn_scope_id, show, keep),
    member!("key", |it| it.data.key, show, keep),
    member!("componentOptions", |it| it.data.component_options, show, keep),
    member!(
        "componentInstance",
        |it| it.data.instance,
        |vm: Option<Vm>, cx| show(vm.map(|vm| vm.value()), cx),
        |value, cx: &mut Cx| Vm::of(value, cx)
    ),
    member!("parent", |it| it.parent, show, |value: &JsValue, cx| View::adopt(&value.clone().into(), cx)),
    Member { key: || k!("raw"), get: |_, _| Ok(false.into()), set: |_, _, _| Ok(()) },
    flag!("isStatic", is_static),
    flag!("isRootInsert", is_root_insert),
    flag!("isComment", is_comment),
    flag!("isCloned", is_cloned),
    flag!("isOnce", is_once),
    rare!("asyncFactory", async_factory, show, keep),
    rare!("asyncMeta", async_meta, show, keep),
    Member { key: || k!("isAsyncPlaceholder"), get: |_, _| Ok(false.into()), set: |_, _, _| Ok(()) },
];

fn lend_children(vnode: &VNode, cx: &mut Cx) -> JsResult<JsValue> {
    if vnode.get().children_lent {
        return Ok(vnode.get().data.rare(|rare| rare.children.clone()));
    }
    let Some(children) = vnode.get().children.clone() else { return Ok(undefined()) };
    let views = children.iter().map(|child| View::of(child, cx)).collect::<JsResult<Vec<_>>>()?;
    let array = JsValue::from(js::array(views, cx));
    replace_children(vnode, &array, cx).map(|()| array)
}

fn replace_children(vnode: &VNode, children: &JsValue, _: &mut Cx) -> JsResult<()> {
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

impl View {
    pub(crate) fn of(vnode: &VNode, cx: &mut Cx) -> JsResult<JsObject> {
        if let Some(view) = vnode.get().data.view.clone() {
            return Ok(view);
        }
        let view = js::object_with(cx.singleton(prototype)?, Self(vnode.clone()), cx);
        let make = |member: &'static Member| {
            cx.closure(0, (), move |this, args, (), cx| {
                let mut chain = std::iter::successors(this.as_object(), JsObject::prototype);
                match (chain.find_map(|object| Self::vnode(&object.into())), args.first()) {
                    (Some(vnode), None) => (member.get)(&vnode, cx),
                    (Some(vnode), Some(value)) => (member.set)(&vnode, value, cx).map(|()| undefined()),
                    (None, _) => Ok(undefined()),
                }
            })
        };
        let functions = cx.rt.vnode_members.get_or_init(|| MEMBERS.iter().map(make).collect());
        // They are own properties because libraries copy nodes, and test for one with `hasOwn`.
        for (member, function) in MEMBERS.iter().zip(functions) {
            accessor(&view, (member.key)(), function.clone());
        }
        vnode.get_mut().data.view = Some(view.clone());
        Ok(view)
    }

    #[inline]
    pub(crate) fn vnode(value: &JsValue) -> Option<VNode> {
        Some(value.as_object()?.downcast_ref::<Self>()?.0.clone())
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
    let construct = |_: &JsValue, _: &JsValue, args: &[JsValue], handle: &Handle, js: &mut _| {
        handle.enter(js, |cx| {
            let keys = ["tag", "data", "children", "text", "elm", "context", "componentOptions", "asyncFactory"];
            let given = js::object_from(keys.into_iter().zip(args.iter().cloned()), cx);
            js::put(&given, k!("key"), js::arg(args, 1).at(k!("key"), cx)?);
            View::of(&View::copy(&given.into(), cx)?, cx).map(Into::into)
        })
    };
    let prototype =
        js::constructible("VNode", 8, cx.rt.handle(), construct, cx)?.at(k!("prototype"), cx)?.to_object(cx)?;
    cx.accessors(&prototype, &[("child", |this, _, cx| this.at(k!("componentInstance"), cx))]);
    Ok(prototype)
}

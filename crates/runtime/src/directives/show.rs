//! `v-show`.

use boa_engine::{JsObject, JsResult, JsValue, js_string};
use vuelet_browser::Node as Elm;

use super::hook_args;
use crate::cx::Cx;
use crate::modules::transition::{enter, leave};
use crate::util::{Js, k, undefined};
use crate::value::{Builtin, Fields, Value, arg};
use crate::vdom::{Node, VNode};

pub(super) static BIND: Builtin = Builtin::new("bind", 3, |_, args, cx| {
    let (el, binding, vnode) = hook_args(args, cx)?;
    let display = Elm::from_object(&el)
        .map_or(Ok(undefined()), |elm| cx.rt.browser.style_value(&elm, &js_string!("display"), cx))?;
    let original = if display.as_string() == Some(js_string!("none")) { js_string!().into() } else { display };
    el.assign(k!("__vOriginalDisplay"), original, cx)?;
    let visible = binding.get(&k!("value"), cx)?.is_truthy();
    let animated = if visible { with_transition(vnode, cx)? } else { None };
    toggle(&el, visible, animated, cx)
});

pub(super) static UPDATE: Builtin = Builtin::new("update", 3, |_, args, cx| {
    let (el, binding, vnode) = hook_args(args, cx)?;
    let visible = binding.get(&k!("value"), cx)?.is_truthy();
    if visible == binding.get(&k!("oldValue"), cx)?.is_truthy() {
        return Ok(Value::UNDEFINED);
    }
    toggle(&el, visible, with_transition(vnode, cx)?, cx)
});

pub(super) static UNBIND: Builtin = Builtin::new("unbind", 5, |_, args, cx| {
    if arg(args, 4).is_truthy() { Ok(Value::UNDEFINED) } else { toggle(&hook_args(args, cx)?.0, true, None, cx) }
});

/// The node that has the element's transition, which may be the root of a component.
fn with_transition(vnode: VNode, cx: &mut Cx) -> JsResult<Option<VNode>> {
    for vnode in std::iter::successors(Some(vnode), Node::component_root) {
        if vnode.field(Fields::TRANSITION, cx)?.is_truthy() {
            return Ok(Some(vnode));
        }
    }
    Ok(None)
}

fn toggle(el: &JsObject, visible: bool, animated: Option<VNode>, cx: &mut Cx) -> JsResult<Value> {
    let Some(vnode) = animated else { return set_display(el, visible, cx).map(Into::into) };
    vnode.data_mut().set(&k!("show"), true, cx)?;
    let apply = cx.closure(0, el.clone(), move |_, _, el, cx| set_display(el, visible, cx));
    if visible { enter(&vnode, Some(&apply), cx) } else { leave(&vnode, apply, cx) }.map(|()| Value::UNDEFINED)
}

fn set_display(el: &JsObject, visible: bool, cx: &mut Cx) -> JsResult<JsValue> {
    let display = if visible { el.at(k!("__vOriginalDisplay"), cx)? } else { js_string!("none").into() };
    Elm::from_object(el).map_or(Ok(()), |elm| cx.rt.browser.set_style(&elm, &js_string!("display"), &display, cx))?;
    Ok(undefined())
}

//! The built-in components. Their options are ordinary objects, since test utils and libraries read and extend them.

mod keep_alive;
mod transition;
mod transition_group;

use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use crate::cx::Cx;
use crate::instance::Vm;
use crate::util::{Js, component_name, k};
use crate::value::{Fields, Value};
use crate::vdom::{Node, VNode, View};

pub(crate) fn built_in(cx: &mut Cx) -> JsObject {
    let registry = JsObject::with_null_proto();
    js::put(&registry, k!("KeepAlive"), keep_alive::options(cx));
    js::put(&registry, k!("Transition"), transition::options(cx));
    js::put(&registry, k!("TransitionGroup"), transition_group::options(cx));
    registry
}

/// A `props` option, from each name and the names of its types.
fn props<'a>(table: impl IntoIterator<Item = (&'a str, &'a [&'a str])>, cx: &mut Cx) -> JsObject {
    let (props, global) = (js::object(cx), cx.global_object());
    for (name, types) in table {
        let mut types: Vec<_> = types.iter().filter_map(|&kind| global.at(kind, cx).ok()).collect();
        js::put(&props, name, if types.len() == 1 { types.remove(0) } else { js::array(types, cx).into() });
    }
    props
}

fn nodes(list: &Value, cx: &mut Cx) -> JsResult<Vec<VNode>> {
    list.items(cx)?.iter().filter_map(|item| View::adopt(item, cx).transpose()).collect()
}

fn default_slot(vm: &Vm, cx: &mut Cx) -> JsResult<Vec<VNode>> {
    nodes(&vm.slots.get().get(&k!("default"), cx)?, cx)
}

fn first_component(children: &[VNode]) -> Option<&VNode> {
    children.iter().find(|child| child.component_options().is_def() || child.is_async_placeholder())
}

/// The options of the component that `vnode` stands for.
fn options_of(vnode: &VNode, cx: &mut Cx) -> JsResult<JsValue> {
    vnode.component_options().field(Fields::CTOR, cx)?.into_js(cx)?.at(k!("options"), cx)
}

/// The name of the component that `vnode` stands for, or else its tag in the template.
fn name_of(vnode: &VNode, cx: &mut Cx) -> JsResult<JsValue> {
    component_name(&options_of(vnode, cx)?, cx)?
        .map_or_else(|| vnode.component_options().field(Fields::TAG, cx)?.into_js(cx), Ok)
}

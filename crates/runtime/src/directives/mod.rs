//! The built-in directives.

mod model;
mod show;

use boa_engine::{JsObject, JsResult};
use vuelet_engine::js;

use crate::cx::Cx;
use crate::value::{Builtin, Value, arg};
use crate::vdom::{VNode, View};

pub(crate) fn built_in(cx: &Cx) -> JsObject {
    let registry = JsObject::with_null_proto();
    let directives: [(&str, &[&'static Builtin]); 2] = [
        ("model", &[&model::INSERTED, &model::COMPONENT_UPDATED]),
        ("show", &[&show::BIND, &show::UPDATE, &show::UNBIND]),
    ];
    for (name, hooks) in directives {
        let definition = js::object(cx);
        hooks.iter().for_each(|hook| hook.install(&definition, cx));
        js::put(&registry, name, definition);
    }
    registry
}

/// The element, binding and node that a hook is called with.
fn hook_args(args: &[Value], cx: &mut Cx) -> JsResult<(JsObject, Value, VNode)> {
    let vnode = View::adopt(&arg(args, 2), cx)?.ok_or_else(|| js::type_error("A directive's hook needs its node"))?;
    Ok((arg(args, 0).to_js(cx)?.to_object(cx)?, arg(args, 1), vnode))
}

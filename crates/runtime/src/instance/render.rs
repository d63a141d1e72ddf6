//! `_render` and `$createElement`.

use boa_engine::{JsObject, JsResult, js_string};
use vuelet_engine::js;

use super::members::Member;
use super::{Vm, with_instance};
use crate::composition::sync_setup_slots;
use crate::cx::Cx;
use crate::render::Template;
use crate::util::{handle_error, known, warn};
use crate::value::{Builtin, Fields, Value, values};
use crate::vdom::{Node, Normalization, RenderContext, ScopedSlots, VNode, View, create_from_args};

/// `_c` or `$createElement`.
pub(super) fn creator(vm: &Vm, normalization: Normalization, cx: &mut Cx) -> JsResult<JsObject> {
    Ok(cx.closure(4, RenderContext::of(vm), move |_, args, context, cx| {
        create_from_args(context, &values(args), normalization, cx)?.into_js(cx)
    }))
}

pub(super) static RENDER: Builtin = Builtin::new("_render", 0, |this, _, cx| {
    let vm = Vm::this(this, cx)?;
    if let Some(placeholder) = vm.placeholder.get().filter(|_| vm.is_mounted.get()) {
        let given = placeholder.data().field(Fields::SCOPED_SLOTS, cx)?;
        let slots = ScopedSlots::normalize(vm.parent_vm.get(), given, vm.own_slots(), vm.scoped_slots.get(), cx)?;
        vm.scoped_slots.set(Some(slots));
        sync_setup_slots(&vm, cx)?;
    }
    let result =
        cx.with(&cx.rt.rendering_instance, Some(vm.clone()), |cx| with_instance(Some(&vm), cx, |cx| render(&vm, cx)))?;
    let root = root_of(result, &vm, cx)?.unwrap_or_else(|| VNode::comment(js_string!()));
    root.get_mut().parent = vm.placeholder.get().into();
    Ok(root.into())
});

/// Runs the render function. If it throws, the instance keeps what it had, unless it has `renderError`.
fn render(vm: &Vm, cx: &mut Cx) -> JsResult<Value> {
    let function = vm.render_option(known!("render"), cx)?;
    let error = match cx.contained(|cx| vm.call_render(&function, Member::CreateElement, cx)) {
        Ok(result) => return Ok(result),
        Err(error) => js::error_value(error, cx),
    };
    handle_error(boa_engine::JsError::from_opaque(error.clone()), &vm.value(), "render", cx)?;
    let fallback = vm.option(known!("renderError"), cx)?;
    if fallback.to_boolean() {
        match cx.contained(|cx| {
            js::call(&fallback, &vm.render_proxy(cx)?, &[Member::CreateElement.get(vm, cx)?, error], cx)
        }) {
            Ok(result) => return Ok(result.into()),
            Err(error) => handle_error(error, &vm.value(), "renderError", cx)?,
        }
    }
    Ok(vm.vnode.get().into())
}

fn root_of(mut result: Value, vm: &Vm, cx: &mut Cx) -> JsResult<Option<VNode>> {
    if result.is_array(cx)
        && let [only] = result.items(cx)?.as_slice()
    {
        result = only.clone();
    }
    if result.is_array(cx) {
        let message =
            "Multiple root nodes returned from render function. Render function should return a single root node.";
        warn(message, Some(vm), cx)?;
    }
    View::instance(&result, cx)
}

impl Vm {
    fn call_render(&self, function: &boa_engine::JsValue, creator: Member, cx: &mut Cx) -> JsResult<Value> {
        if let Some(template) = Template::behind(function, cx)?
            && let Some(result) = template.render(
                self,
                matches!(creator, Member::CreateElement).then(|| self.vnode.get()).flatten(),
                cx,
            )?
        {
            return Ok(result);
        }
        let mut args = vec![creator.get(self, cx)?];
        args.extend(matches!(creator, Member::CreateCompiled).then(|| self.value()));
        js::call(function, &self.render_proxy(cx)?, &args, cx).map(Into::into)
    }

    /// Runs one of `staticRenderFns`.
    pub(crate) fn render_static(&self, function: &boa_engine::JsValue, cx: &mut Cx) -> JsResult<Value> {
        self.call_render(function, Member::CreateCompiled, cx)
    }
}

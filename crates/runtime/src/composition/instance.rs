//! The functions that act on the current instance.

use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_browser::Node as Elm;
use vuelet_engine::js;

use super::Api;
use super::watch::watch;
use crate::cx::Cx;
use crate::instance::{Hook, Vm, resolve_provided};
use crate::observer::Flush;
use crate::options::merge_hooks;
use crate::util::{Js, for_in, k, text_of, undefined, warn};
use crate::value::values;
use crate::vdom::{Normalization, RenderContext, create_from_args};

pub(super) const API: Api = &[
    ("getCurrentInstance", 0, |_, _, cx| {
        Ok(cx
            .rt
            .current_instance
            .get()
            .map_or(JsValue::null(), |vm| js::object_from([(k!("proxy"), vm.value())], cx).into()))
    }),
    ("h", 3, h),
    ("provide", 2, |_, args, cx| {
        let Some(vm) = current("provide() can only be used inside setup().", cx)? else { return Ok(undefined()) };
        resolve_provided(&vm, cx)?.assign(js::arg(args, 0).to_property_key(cx)?, js::arg(args, 1).clone(), cx)?;
        Ok(undefined())
    }),
    ("inject", 3, inject),
    ("useCssModule", 1, use_css_module),
    ("useCssVars", 1, use_css_vars),
];

/// The current instance. Without one, warns with `message`.
fn current(message: &str, cx: &mut Cx) -> JsResult<Option<Vm>> {
    let vm = cx.rt.current_instance.get();
    if vm.is_none() { warn(message, None, cx).map(|()| None) } else { Ok(vm) }
}

pub(super) fn install_hooks(vue: &JsObject, cx: &Cx) {
    for hook in Hook::ALL.into_iter().filter(|hook| !matches!(hook, Hook::BeforeCreate | Hook::Created)) {
        let function = cx.closure(2, (), move |_, args, (), cx| inject_hook(hook, args, cx).map(|()| undefined()));
        js::put(vue, function_name(hook), function);
    }
}

fn function_name(hook: Hook) -> String {
    match hook {
        Hook::BeforeDestroy => "onBeforeUnmount".into(),
        Hook::Destroyed => "onUnmounted".into(),
        _ => format!("on{}", vuelet_compiler::capitalize(hook.name())),
    }
}

fn inject_hook(hook: Hook, args: &[JsValue], cx: &mut Cx) -> JsResult<()> {
    let target =
        if js::arg(args, 1).is_undefined() { cx.rt.current_instance.get() } else { Vm::of(js::arg(args, 1), cx)? };
    let Some(vm) = target else {
        let message = format!(
            "{} is called when there is no active component instance to be associated with. Lifecycle injection APIs can \
             only be used during execution of setup().",
            function_name(hook)
        );
        return warn(&message, None, cx);
    };
    let options = vm.own_options(cx)?;
    let hooks = merge_hooks(options.at(hook.key(), cx)?, js::arg(args, 0).clone(), cx)?;
    options.assign(hook.key(), hooks, cx)
}

fn h(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let message = "globally imported h() can only be invoked when there is an active component instance, e.g. \
                   synchronously in a component's render or setup function.";
    let Some(vm) = current(message, cx)? else { return js::get_value(&JsValue::null(), k!("$vnode"), cx) };
    create_from_args(&RenderContext::of(&vm), &values(args), Normalization::Always, cx)?.into_js(cx)
}

fn inject(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let Some(vm) = current("inject() can only be used inside setup() or functional components.", cx)? else {
        return Ok(undefined());
    };
    let (provided, key) = (vm.parent.get().at(k!("_provided"), cx)?, js::arg(args, 0).to_property_key(cx)?);
    match args.get(1) {
        _ if provided.has(&key, cx)? => provided.at(key, cx),
        Some(factory) if js::arg(args, 2).to_boolean() && factory.is_callable() => {
            js::call(factory, &vm.value(), &[], cx)
        }
        Some(default) => Ok(default.clone()),
        None => warn(&format!("injection \"{}\" not found.", text_of(js::arg(args, 0), cx)?), None, cx)
            .map(|()| undefined()),
    }
}

fn use_css_module(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let name = if js::arg(args, 0).is_undefined() { "$style".into() } else { js::string_arg(args, 0, cx)? };
    if let Some(vm) = current("useCssModule must be called inside setup()", cx)? {
        match vm.object.truthy(&name, cx)? {
            Some(module) => return Ok(module),
            None => warn(&format!("Current instance does not have CSS module named \"{name}\"."), None, cx)?,
        }
    }
    Ok(cx.rt.empty.clone().into())
}

/// What `v-bind()` in a `<style>` compiles to: keeps custom properties on the root element.
fn use_css_vars(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let Some(vm) = current("useCssVars is called without current active component instance.", cx)? else {
        return Ok(undefined());
    };
    let effect = cx.closure(0, (vm, js::arg(args, 0).clone()), |_, _, (vm, getter), cx| {
        let variables = js::call(getter, &undefined(), &[vm.value(), vm.object.at(k!("_setupProxy"), cx)?], cx)?;
        let el = vm.object.at(k!("$el"), cx)?;
        if let Some(elm) = Elm::from_value(&el)
            && el.at(k!("nodeType"), cx)?.as_number() == Some(1.0)
        {
            for name in for_in(&variables, cx)?.iter() {
                cx.rt.browser.set_style_property(
                    &elm,
                    &format!("--{name}").into(),
                    &variables.at(name, cx)?,
                    false,
                    cx,
                )?;
            }
        }
        Ok(undefined())
    });
    watch(&effect.into(), &undefined(), &undefined(), Some(Flush::Post), cx).map(|_| undefined())
}

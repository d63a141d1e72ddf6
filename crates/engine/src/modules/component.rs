//! Attaches a single-file component's template and styles to the options that its script exports.

use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use super::{interop, registry};
use crate::js;

/// `(module, extras, template, styleVariables)`, where the last two are `{ render, staticRenderFns }` or `null`.
pub(super) fn attach(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let exports = js::get_value(js::arg(args, 0), js_string!("exports"), cx)?;
    let options = match interop::default_export(&exports, cx)?.as_object() {
        Some(class) if class.is_callable() => js::get(&class, js_string!("options"), cx)?.as_object().unwrap_or(class),
        Some(options) => options,
        None => {
            let options = js::object(cx);
            js::put(&exports.to_object(cx)?, js_string!("default"), options.clone());
            options
        }
    };
    if let Some(template) = js::arg(args, 2).as_object() {
        for key in [js_string!("render"), js_string!("staticRenderFns")] {
            js::set(&options, &key, js::get(&template, &key, cx)?, cx)?;
        }
    }
    let (modules, plain): (Vec<_>, Vec<_>) = js::entries(&js::arg(args, 1).to_object(cx)?, cx)?
        .into_iter()
        .partition(|(key, _)| js::eq(&js::key_string(key), "cssModules"));
    for (key, value) in plain {
        js::set(&options, key, value, cx)?;
    }
    for (_, modules) in modules {
        inject_css_modules(&options, modules.to_object(cx)?, cx)?;
    }
    if let Some(variables) = js::arg(args, 3).as_object() {
        bind_style_variables(&options, js::get(&variables, js_string!("render"), cx)?, cx)?;
    }
    Ok(JsValue::undefined())
}

fn assign(target: &JsValue, modules: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let target = target.to_object(cx)?;
    for (name, classes) in js::entries(modules, cx)? {
        js::set(&target, name, classes, cx)?;
    }
    Ok(JsValue::undefined())
}

/// Gives `$style` and its kin to each instance, or to a functional component's render context.
fn inject_css_modules(options: &JsObject, modules: JsObject, cx: &mut Context) -> JsResult<()> {
    if js::get(options, js_string!("functional"), cx)?.to_boolean() {
        let captures = (modules, js::get(options, js_string!("render"), cx)?);
        let render = |this: &JsValue, args: &[JsValue], (modules, render): &(JsObject, JsValue), cx: &mut Context| {
            assign(js::arg(args, 1), modules, cx)?;
            js::call(render, this, args, cx)
        };
        return js::set(options, js_string!("render"), js::closure("render", 2, captures, render, cx), cx);
    }
    let inject = js::closure("injectStyles", 0, modules, |vm, _, modules, cx| assign(vm, modules, cx), cx);
    let hooks = Some(js::get(options, js_string!("beforeCreate"), cx)?).filter(JsValue::to_boolean);
    let all: Vec<JsValue> = hooks.into_iter().chain([inject.into()]).collect();
    let hooks = js::call_method(&js::array::<JsValue>([], cx).into(), js_string!("concat"), &all, cx)?;
    js::set(options, js_string!("beforeCreate"), hooks, cx)
}

/// Makes `setup` begin with `useCssVars`, for the styles' `v-bind()`s.
fn bind_style_variables(options: &JsObject, values: JsValue, cx: &mut Context) -> JsResult<()> {
    let getter = js::closure("", 1, values, |_, args, values, cx| js::call(values, js::arg(args, 0), &[], cx), cx);
    let captures = (registry::require_builtin(cx, "vue")?, getter, js::get(options, js_string!("setup"), cx)?);
    let setup = |this: &JsValue, args: &[JsValue], it: &(JsValue, JsObject, JsValue), cx: &mut Context| {
        js::call_method(&it.0, js_string!("useCssVars"), &[it.1.clone().into()], cx)?;
        it.2.as_callable().map_or(Ok(JsValue::undefined()), |setup| setup.call(this, args, cx))
    };
    js::set(options, js_string!("setup"), js::closure("setup", 2, captures, setup, cx), cx)
}

//! Telling components from other values, looking them up by name, and compiling their templates.

use boa_engine::{Context, JsResult, JsString, JsValue};
use vuelet_compiler::capitalize;
use vuelet_engine::{js, modules};

use super::values::{assign, deeper, entries, error, global, is_plain_object};

pub(super) fn is_constructor(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.is_callable() && has!(cx, value, "cid"))
}

pub(super) fn is_async(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.is_callable() && !has!(cx, value, "cid"))
}

pub(super) fn is_component(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    if !is_plain_object(value, cx)? {
        return is_constructor(value, cx);
    }
    let render = get!(cx, value, "render");
    Ok(render.is_callable()
        || has!(cx, value, "extends")
        || has!(cx, value, "_Ctor")
        || get!(cx, value, "template").is_string()
        || (get!(cx, value, "setup").is_callable() && !render.to_boolean()))
}

pub(super) fn is_functional(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(has!(cx, options_of(value, cx)?, "functional") && is_component(value, cx)?)
}

/// The options of a constructor; anything else stands for itself.
pub(super) fn options_of(component: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    Ok(if is_constructor(component, cx)? { get!(cx, component, "options") } else { component.clone() })
}

/// Unlike Vue's, it lowers the first letter too.
pub(super) fn camelize(name: &str) -> String {
    vuelet_compiler::uncapitalize(&vuelet_compiler::camelize(name))
}

/// What `registry` holds under `name`, in any of its spellings. Its own entries come before inherited ones.
pub(super) fn resolve(name: &JsValue, registry: &JsValue, cx: &mut Context) -> JsResult<Option<JsValue>> {
    let (Some(name), Some(registry)) = (name.as_string(), registry.as_object()) else { return Ok(None) };
    let camel = camelize(&js::text(&name));
    let spellings = [name, JsString::from(camel.as_str()), capitalize(&camel).into()];
    for spelling in &spellings {
        if registry.has_own_property(spelling.clone(), cx)? {
            return Ok(truthy!(cx, js::get(&registry, spelling, cx)?));
        }
    }
    for spelling in &spellings {
        if let Some(found) = truthy!(cx, js::get(&registry, spelling, cx)?) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// `{ render, staticRenderFns }` for a template.
pub(super) fn compile(template: JsValue, options: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let compiler = modules::require_builtin(cx, "vue-template-compiler")?;
    Ok(call!(cx, compiler, "compileToFunctions", template, options))
}

/// Gives a component that has no render function, and those it registers or extends, one from their templates.
pub(super) fn compile_if_needed(component: &JsValue, cx: &mut Context) -> JsResult<()> {
    let has_source =
        has!(cx, component, "template") || has!(cx, component, "extends") || has!(cx, component, "extendOptions");
    if has_source && !has!(cx, component, "render") && !has!(cx, component, "functional") {
        compile_all(component, 0, cx)?;
    }
    Ok(())
}

fn compile_all(component: &JsValue, depth: usize, cx: &mut Context) -> JsResult<()> {
    let depth = deeper(depth)?;
    if let Some(mut template) = truthy!(cx, component, "template") {
        if template.as_string().is_some_and(|text| text.code_unit_at(0) == Some(b'#'.into())) {
            let element = call!(cx, global("document", cx)?, "querySelector", template.clone());
            if element.is_null() {
                return Err(error(&format!("Cannot find element{}", js::to_text(&template, cx)?)));
            }
            template = get!(cx, element, "innerHTML");
            set!(cx, component, "template", template.clone());
        }
        let compiled = compile(template, JsValue::undefined(), cx)?;
        assign(&[component.clone(), compiled, object!(cx, "name": get!(cx, component, "name"))], cx)?;
    }
    for (_, child) in entries(&get!(cx, component, "components"), cx)? {
        if !get!(cx, child, "render").to_boolean() {
            compile_all(&child, depth, cx)?;
        }
    }
    if let Some(base) = truthy!(cx, component, "extends") {
        compile_all(&base, depth, cx)?;
    }
    if has!(cx, component, "extendOptions") && !has!(cx, component, "options", "render") {
        compile_all(&get!(cx, component, "options"), depth, cx)?;
    }
    Ok(())
}

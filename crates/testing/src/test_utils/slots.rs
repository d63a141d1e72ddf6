//! The `slots` and `scopedSlots` mounting options.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::console::{self, Level};
use vuelet_engine::js;

use super::component::compile;
use super::values::{closure, construct, entries, merged, one_or_many};

/// The children that fill the slots.
pub(super) fn vnodes(vm: &JsValue, slots: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let mut nodes = Vec::new();
    for (name, slot) in entries(slots, cx)? {
        let name = js::key_string(&name);
        for content in one_or_many(slot, cx)? {
            if let Some(markup) = content.as_string() {
                let template =
                    format!("<div><template slot={}>{}</template></div>", js::text(&name), js::text(&markup));
                nodes.push(js::get_value(&get!(cx, render_in(vm, &template, cx)?, "children"), 0, cx)?);
                continue;
            }
            let node = call!(cx, vm, "$createElement", content);
            if !has!(cx, node, "data") {
                set!(cx, node, "data", object!(cx));
            }
            set!(cx, get!(cx, node, "data"), "slot", name.clone());
            nodes.push(node);
        }
    }
    Ok(js::array(nodes, cx).into())
}

/// Renders `template` as if it were `vm`'s own.
fn render_in(vm: &JsValue, template: &str, cx: &mut Context) -> JsResult<JsValue> {
    let compiled = compile(js::string(template), JsValue::undefined(), cx)?;
    let options = get!(cx, vm, "$options");
    let (functions, trees) = (get!(cx, options, "staticRenderFns"), get!(cx, vm, "_staticTrees"));
    set!(cx, options, "staticRenderFns", get!(cx, compiled, "staticRenderFns"));
    set!(cx, vm, "_staticTrees", js::array::<JsValue>([], cx));
    let node =
        js::call(&get!(cx, compiled, "render"), &get!(cx, vm, "_renderProxy"), &[get!(cx, vm, "$createElement")], cx);
    set!(cx, options, "staticRenderFns", functions);
    set!(cx, vm, "_staticTrees", trees);
    node
}

#[derive(Trace, Finalize)]
struct ScopedSlot {
    render: JsValue,
    helpers: JsValue,
    /// What the template calls its props, as written; `None` for a function.
    scope: Option<String>,
}

/// The `scopedSlots` of the component's vnode.
pub(super) fn scoped(option: &JsValue, vue: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let slots = js::object(cx);
    let Some(option) = option.as_object() else { return Ok(slots.into()) };
    let helpers = render_helpers(vue, cx)?;
    for name in js::for_in_keys(&option, cx)? {
        let mut slot =
            ScopedSlot { render: js::get(&option, &name, cx)?, helpers: helpers.clone().into(), scope: None };
        if !slot.render.is_callable() {
            let source = slot.render.as_string().ok_or_else(|| js::type_error("slot.match is not a function"))?;
            let (template, scope) = split_scope(&js::text(&source));
            let options = object!(cx, "warn": js::function("warn", 1, warn_unless_of_root, cx));
            slot.render = get!(cx, compile(js::string(&template), options, cx)?, "render");
            slot.scope = Some(scope);
        }
        js::put(&slots, name, closure("", slot, render_scoped, cx));
    }
    Ok(slots.into())
}

/// Scoped slots render outside any component, with the helpers of a spare instance.
fn render_helpers(vue: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    let spare = get!(cx, construct(vue, &[], cx)?, "_renderProxy");
    let helpers = js::object(cx);
    for name in "_c _o _n _s _l _t _q _i _m _f _k _b _v _e _u _g $createElement $set".split(' ') {
        js::put(&helpers, name, js::get_value(&spare, name, cx)?);
    }
    Ok(helpers)
}

fn warn_unless_of_root(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if !js::string_arg(args, 0, cx)?.contains("Cannot use <template> as component root element") {
        console::call(cx, Level::Error, &args[..1])?;
    }
    Ok(JsValue::undefined())
}

fn render_scoped(_: &JsValue, args: &[JsValue], slot: &ScopedSlot, cx: &mut Context) -> JsResult<JsValue> {
    let props = js::arg(args, 0).clone();
    let (names, args) = match &slot.scope {
        None => (JsValue::undefined(), vec![props]),
        Some(pattern) if pattern.starts_with('{') && pattern.ends_with('}') => (props, Vec::new()),
        Some(name) => (js::object_from([(name, props)], cx).into(), Vec::new()),
    };
    let rendered = js::call(&slot.render, &merged(&[&slot.helpers, &names], cx)?, &args, cx)?;
    Ok(one_or_many(rendered, cx)?.into_iter().next().unwrap_or_default())
}

/// The template to compile, and the name or pattern that it gives its props.
///
/// As in the original, a value runs to the last quote on its line, and `v-slot` is only taken off a `<template>`
/// that ends on the line where it starts.
fn split_scope(source: &str) -> (String, String) {
    let capture = |pattern: &str| {
        let found = regress::Regex::new(pattern).ok()?.find(source)?;
        found.group(1)
    };
    if source.contains(" slot-scope=\"")
        && let Some(scope) = capture(r#"<[^>]+ slot-scope="(.+)""#)
    {
        return (source.to_owned(), source[scope].to_owned());
    }
    let Some(scope) = capture(r#"<template v-slot(?::.+)?="(.+)""#).or_else(|| capture(r#"<template #.*="(.+)""#))
    else {
        return (source.to_owned(), "props".to_owned());
    };
    let mut template = source.to_owned();
    if let Some(attributes) = capture("<template([^>]+)>.+</template>") {
        template.replace_range(attributes, "");
    }
    (template, source[scope].to_owned())
}

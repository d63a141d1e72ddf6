//! Warnings, tips and component traces.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use super::{Js, k, text_of, undefined};
use crate::cx::Cx;
use crate::instance::Vm;
use crate::report::{Report, report};

/// Warns about `vm`, or else about the current instance.
pub(crate) fn warn(message: &str, vm: Option<&Vm>, cx: &mut Cx) -> JsResult<()> {
    warn_js(message, &vm.map_or(undefined(), Vm::value), cx)
}

/// [`warn`], for an instance as scripts pass it.
pub(crate) fn warn_js(message: &str, vm: &JsValue, cx: &mut Cx) -> JsResult<()> {
    cx.rt.complaints.next();
    let current = || cx.rt.current_instance.get().map_or(JsValue::null(), |vm| vm.value());
    let vm = if vm.is_undefined() { current() } else { vm.clone() };
    let trace = component_trace(&vm, cx)?;
    if let Some(handler) = cx.rt.config.truthy(k!("warnHandler"), cx)? {
        js::call(&handler, &JsValue::null(), &[js::string(message), vm, js::string(&trace)], cx)?;
    } else if !cx.rt.config.flag(k!("silent"), cx)? {
        console(k!("error"), js::string(&format!("[Vue warn]: {message}{trace}")), cx)?;
    }
    report(cx, |_| Ok(Report::Warning { message: message.into(), trace }))
}

pub(crate) fn tip(message: &str, vm: Option<&Vm>, cx: &mut Cx) -> JsResult<()> {
    cx.rt.complaints.next();
    if cx.rt.config.flag(k!("silent"), cx)? {
        return Ok(());
    }
    let trace = component_trace(&vm.map_or(undefined(), Vm::value), cx)?;
    console(k!("warn"), js::string(&format!("[Vue tip]: {message}{trace}")), cx)
}

pub(super) fn console(method: PropertyKey, message: JsValue, cx: &mut Context) -> JsResult<()> {
    cx.global_object().at(k!("console"), cx)?.invoke(method, &[message], cx).map(drop)
}

/// The name in a component's options.
pub(crate) fn component_name(options: &impl Js, cx: &mut Context) -> JsResult<Option<JsValue>> {
    for key in [k!("name"), k!("__name"), k!("_componentTag")] {
        if let Some(name) = options.truthy(key, cx)? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// `<TodoItem> at file`, for an instance, a constructor or options.
pub(crate) fn format_component_name(vm: &JsValue, cx: &mut Context) -> JsResult<String> {
    if vm.at(k!("$root"), cx)?.strict_equals(vm) {
        return Ok("<Root>".into());
    }
    let options = if vm.is_callable() && vm.defined(k!("cid"), cx)?.is_some() {
        vm.at(k!("options"), cx)?
    } else if !vm.flag(k!("_isVue"), cx)? {
        vm.clone()
    } else if let Some(options) = vm.truthy(k!("$options"), cx)? {
        options
    } else {
        vm.at(k!("constructor"), cx)?.at(k!("options"), cx)?
    };
    let file = options.truthy(k!("__file"), cx)?.map(|file| text_of(&file, cx)).transpose()?;
    let name = match component_name(&options, cx)? {
        Some(name) => Some(text_of(&name, cx)?),
        None => file.as_ref().and_then(|file| Some(file.strip_suffix(".vue")?.rsplit(['/', '\\']).next()?.into())),
    };
    let name = name.map_or("Anonymous".into(), |name| classify(&name));
    Ok(file.map_or_else(|| format!("<{name}>"), |file| format!("<{name}> at {file}")))
}

fn classify(name: &str) -> String {
    let capitalize = |word: &str| match word.chars().next() {
        Some(first) => first.to_ascii_uppercase().to_string() + &word[first.len_utf8()..],
        None => String::new(),
    };
    name.split(['-', '_']).map(capitalize).collect()
}

/// The "found in" part of a warning.
pub(super) fn component_trace(vm: &JsValue, cx: &mut Context) -> JsResult<String> {
    if !vm.to_boolean() {
        return Ok(String::new());
    }
    if !(vm.flag(k!("_isVue"), cx)? && vm.flag(k!("$parent"), cx)?) {
        return Ok(format!("\n\n(found in {})", format_component_name(vm, cx)?));
    }
    // Each line has a name, its constructor, and how many more of the same stand directly above it.
    let mut lines: Vec<(String, JsValue, usize)> = Vec::new();
    let mut next = Some(vm.clone());
    while let Some(vm) = next {
        let constructor = vm.at(k!("constructor"), cx)?;
        match lines.last_mut() {
            Some((_, last, repeats)) if last.strict_equals(&constructor) => *repeats += 1,
            _ => lines.push((format_component_name(&vm, cx)?, constructor, 0)),
        }
        next = vm.truthy(k!("$parent"), cx)?;
    }
    let mut trace = String::from("\n\nfound in\n");
    for (depth, (name, _, repeats)) in lines.iter().enumerate() {
        let indent = if depth == 0 { "---> ".into() } else { " ".repeat(5 + depth * 2) };
        trace += &format!("\n{indent}{name}");
        if *repeats > 0 && depth + 1 < lines.len() {
            trace += &format!("... ({repeats} recursive calls)");
        }
    }
    Ok(trace)
}

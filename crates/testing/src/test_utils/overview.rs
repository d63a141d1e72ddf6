//! `wrapper.overview()`, which logs a component's markup, state and events.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::console::{self, Level};
use vuelet_engine::js;

use super::values::{entries, error, global, items};
use super::wrapper::Wrapper;

pub(super) fn overview(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    wrapper.utils().warn_deprecated("overview", "", cx)?;
    wrapper.warn_if_destroyed(cx)?;
    let vm = wrapper.vm().ok_or_else(|| error("wrapper.overview() can only be called on a Vue instance"))?;
    let visibility = if call!(cx, wrapper.this, "isVisible").to_boolean() { "Visible" } else { "Not visible" };
    let indent = |line: &str| format!("{}{line}\n", if line.trim().is_empty() { "" } else { "    " });
    let html: String = js::to_text(&call!(cx, wrapper.this, "html"), cx)?.lines().map(indent).collect();
    let data = unquoted(get!(cx, vm, "$data"), 4, cx)?;

    // The original shows the first computed property only.
    let computed = js::object(cx);
    if let Some((key, _)) = entries(&get!(cx, vm, "_computedWatchers"), cx)?.first() {
        js::put(&computed, key, js::get_value(vm, key, cx)?);
    }
    let computed = unquoted(computed.into(), 4, cx)?;

    let emitted = js::object(cx);
    for (name, calls) in entries(&call!(cx, wrapper.this, "emitted"), cx)? {
        let mut lines = Vec::new();
        for (index, call) in items(&calls, cx)?.iter().enumerate() {
            let shown: JsResult<Vec<_>> = items(call, cx)?.into_iter().map(|value| argument(value, cx)).collect();
            lines.push(js::string(&format!("{index}: [ {} ]", shown?.join(", "))));
        }
        js::put(&emitted, name, js::array(lines, cx));
    }
    let emitted = unquoted(emitted.into(), 4, cx)?;

    let text = format!(
        "\nWrapper ({visibility}):\n\nHtml:\n{html}\nData: {data}\n\nComputed: {computed}\n\nEmitted: {emitted}\n"
    );
    console::call(cx, Level::Log, &[js::string(&text)])?;
    Ok(JsValue::undefined())
}

fn argument(value: JsValue, cx: &mut Context) -> JsResult<String> {
    match value.type_of() {
        "undefined" => Ok(String::new()),
        "object" => Ok(unquoted(value, 0, cx)?.replace(',', ", ")),
        _ => js::to_text(&value, cx),
    }
}

/// JSON without its quotes.
fn unquoted(value: JsValue, indent: u32, cx: &mut Context) -> JsResult<String> {
    let json = call!(cx, global("JSON", cx)?, "stringify", value, JsValue::null(), indent);
    Ok(js::to_text(&json, cx)?.replace('"', ""))
}

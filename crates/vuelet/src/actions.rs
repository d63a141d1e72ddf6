//! What a user does to an element, as the events that a browser fires. The Rust API and `--script` steps share these.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::{event_loop, js};

/// The `keyCode` of the keys that do not type a character.
const KEY_CODES: [(&str, u32); 14] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Insert", 45),
    ("Delete", 46),
];

/// Dispatches an event, lets Vue update as it would before the next one, and tells whether nothing prevented it.
pub(crate) fn trigger(element: &JsValue, kind: &str, fields: &JsValue, cx: &mut Context) -> JsResult<bool> {
    let interface = match kind {
        "click" | "dblclick" | "contextmenu" => "MouseEvent",
        "focus" | "blur" | "focusin" | "focusout" => "FocusEvent",
        _ if kind.starts_with("mouse") => "MouseEvent",
        _ if kind.starts_with("key") => "KeyboardEvent",
        _ => "Event",
    };
    let bubbles = !matches!(kind, "focus" | "blur" | "mouseenter" | "mouseleave" | "load" | "error" | "scroll");
    let fields = fields.as_object().map(|fields| js::entries(&fields, cx)).transpose()?.unwrap_or_default();
    let init =
        js::object_from([("bubbles", bubbles.into()), ("cancelable", true.into()), ("composed", true.into())], cx);
    fields.iter().for_each(|(key, value)| js::put(&init, key, value.clone()));

    let constructor = js::get(&cx.global_object(), interface, cx)?.to_object(cx)?;
    let event = constructor.construct(&[js::string(kind), init.into()], None, cx)?;
    for (key, value) in fields {
        if !event.has_property(key.clone(), cx)? {
            js::put(&event, &key, value);
        }
    }
    let proceeds = js::call_method(element, "dispatchEvent", &[event.into()], cx)?.to_boolean();
    event_loop::drain_microtasks(cx);
    Ok(proceeds)
}

fn fire(element: &JsValue, kind: &str, cx: &mut Context) -> JsResult<bool> {
    trigger(element, kind, &JsValue::undefined(), cx)
}

fn matches(element: &JsValue, selector: &str, cx: &mut Context) -> JsResult<bool> {
    Ok(js::call_method(element, "matches", &[js::string(selector)], cx)?.to_boolean())
}

fn focus(element: &JsValue, cx: &mut Context) -> JsResult<()> {
    if js::get_value(element, "focus", cx)?.is_callable() {
        js::call_method(element, "focus", &[], cx)?;
        event_loop::drain_microtasks(cx);
    }
    Ok(())
}

pub(crate) fn click(element: &JsValue, cx: &mut Context) -> JsResult<()> {
    if matches(element, ":disabled, button:disabled *", cx)? {
        return Ok(());
    }
    if fire(element, "mousedown", cx)? {
        focus(element, cx)?;
    }
    fire(element, "mouseup", cx)?;
    fire(element, "click", cx).map(drop)
}

pub(crate) fn type_text(element: &JsValue, text: &str, cx: &mut Context) -> JsResult<()> {
    if !matches(element, "input, textarea, select", cx)? {
        return Err(js::type_error("Only an <input>, a <textarea> or a <select> can be typed into"));
    } else if matches(element, ":disabled, [readonly]", cx)? {
        return Err(js::error("The field is disabled or read-only"));
    }
    focus(element, cx)?;
    js::set(&element.to_object(cx)?, "value", js::string(text), cx)?;
    if js::get_value(element, "selectedIndex", cx)?.as_number() == Some(-1.0) {
        return Err(js::error(format!("The <select> has no option with the value {text:?}")));
    }
    fire(element, "input", cx)?;
    fire(element, "change", cx).map(drop)
}

pub(crate) fn set_checked(element: &JsValue, checked: bool, cx: &mut Context) -> JsResult<()> {
    if !matches(element, "input[type=checkbox], input[type=radio]", cx)? {
        return Err(js::type_error("Only a checkbox or a radio button can be checked"));
    }
    if js::get_value(element, "checked", cx)?.to_boolean() == checked { Ok(()) } else { click(element, cx) }
}

pub(crate) fn press(element: &JsValue, key: &str, cx: &mut Context) -> JsResult<()> {
    let character = key.parse::<char>().ok();
    let named = KEY_CODES.iter().find(|(name, _)| *name == key).map(|&(_, code)| code);
    let code = named.or(character.map(|character| character.to_ascii_uppercase().into())).unwrap_or(0);
    let fields =
        js::object_from([("key", js::string(key)), ("keyCode", code.into()), ("which", code.into())], cx).into();

    let is_typed = trigger(element, "keydown", &fields, cx)?
        && (key == "Enter" || character.is_some())
        && trigger(element, "keypress", &fields, cx)?;
    if is_typed
        && key == "Enter"
        && matches(element, "input", cx)?
        && let form = js::get_value(element, "form", cx)?
        && form.is_object()
    {
        js::call_method(&form, "requestSubmit", &[], cx)?;
    }
    trigger(element, "keyup", &fields, cx).map(drop)
}

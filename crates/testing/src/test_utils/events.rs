//! `wrapper.trigger()`.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use super::element::{attribute, tag_name};
use super::event_types::event_type;
use super::values::{construct, entries, error, global, is_instance, merged};
use super::wrapper::Wrapper;

/// The modifiers of `keydown.enter` and the like, with their `keyCode` and `key`.
const KEYS: [(&str, u8, &str); 15] = [
    ("backspace", 8, "Backspace"),
    ("tab", 9, "Tab"),
    ("enter", 13, "Enter"),
    ("esc", 27, "Esc"),
    ("space", 32, " "),
    ("pageup", 33, "PageUp"),
    ("pagedown", 34, "PageDown"),
    ("end", 35, "End"),
    ("home", 36, "Home"),
    ("left", 37, "ArrowLeft"),
    ("up", 38, "ArrowUp"),
    ("right", 39, "ArrowRight"),
    ("down", 40, "ArrowDown"),
    ("insert", 45, "Insert"),
    ("delete", 46, "Delete"),
];

const CAN_BE_DISABLED: [&str; 9] =
    ["BUTTON", "COMMAND", "FIELDSET", "INPUT", "KEYGEN", "OPTGROUP", "OPTION", "SELECT", "TEXTAREA"];

pub(super) fn trigger(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    wrapper.warn_if_destroyed(cx)?;
    let name =
        js::text(&js::arg(args, 0).as_string().ok_or_else(|| error("wrapper.trigger() must be passed a string"))?);
    let options = if js::arg(args, 1).is_undefined() { object!(cx) } else { args[1].clone() };
    if get!(cx, options, "target").to_boolean() {
        return Err(error(
            "you cannot set the target value of an event. See the notes section of the docs for more \
             details—https://vue-test-utils.vuejs.org/api/wrapper/trigger.html",
        ));
    }
    let element = wrapper.element(cx)?;
    if !(attribute(wrapper, "disabled", cx)?.to_boolean()
        && CAN_BE_DISABLED.contains(&tag_name(&element, cx)?.as_str()))
    {
        if name == "focus" && !super::is_before([1, 1, 4], cx) && is_instance(&element, "HTMLElement", cx)? {
            call!(cx, element, "focus");
        } else {
            call!(cx, element, "dispatchEvent", create_event(&name, &options, cx)?);
        }
    }
    wrapper.utils().next_tick(cx)
}

fn create_event(name: &str, options: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let mut parts = name.split('.');
    let (name, modifier) = (parts.next().unwrap_or_default(), parts.next());
    let code = match KEYS.iter().find(|(key, ..)| Some(*key) == modifier) {
        Some(&(_, code, _)) => code.into(),
        None => truthy!(cx, options, "keyCode").unwrap_or(get!(cx, options, "code")),
    };
    let number = js::to_text(&code, cx)?.parse().ok();
    let key = match KEYS.iter().find(|(_, code, _)| Some(*code) == number) {
        Some((.., key)) => js::string(key),
        None => get!(cx, options, "key"),
    };
    let kind = event_type(name);
    let fixed = object!(cx, "bubbles": kind.bubbles, "cancelable": kind.cancelable, "keyCode": code.clone(), "code": code, "key": key);
    let mut interface = global(kind.interface, cx)?;
    if !interface.is_callable() {
        interface = global("Event", cx)?;
    }
    // Tests remove `Event` to get a plain event, on which any property can be set.
    let event = if global("Event", cx)?.is_callable() {
        construct(&interface, &[js::string(name), merged(&[options, &fixed], cx)?], cx)?
    } else {
        let event = call!(cx, global("document", cx)?, "createEvent", js::string("Event"));
        call!(cx, event, "initEvent", js::string(name), kind.bubbles, kind.cancelable);
        let named = KEYS.iter().find(|(key, ..)| Some(*key) == modifier);
        set!(cx, event, "keyCode", named.map_or(JsValue::undefined(), |&(_, code, _)| code.into()));
        event
    };

    // What the constructor does not know of becomes a property of the event.
    let target = event.to_object(cx)?;
    let known = target.prototype().unwrap_or_else(|| js::object(cx));
    for (key, value) in entries(options, cx)? {
        if !known.has_own_property(key.clone(), cx)? {
            js::set(&target, key, value, cx)?;
        }
    }
    Ok(event)
}

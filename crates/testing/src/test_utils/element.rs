//! The methods of a wrapper that read its element or fill it in.

use boa_engine::{Context, JsResult, JsValue, js_string};
use vuelet_engine::js;

use super::values::{entries, error, global, is_instance, is_text, items};
use super::wrapper::Wrapper;

/// The wrapper's element, after the warning that is due if its component is gone.
fn live_element(wrapper: &Wrapper, cx: &mut Context) -> JsResult<JsValue> {
    wrapper.warn_if_destroyed(cx)?;
    wrapper.element(cx)
}

pub(super) fn attributes(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let list = get!(cx, live_element(wrapper, cx)?, "attributes");
    let by_name = js::object(cx);
    for index in 0..get!(cx, list, "length").to_u32(cx)? {
        let attribute = call!(cx, list, "item", index);
        js::put(&by_name, get!(cx, attribute, "localName").to_property_key(cx)?, get!(cx, attribute, "value"));
    }
    member_or_all(by_name.into(), js::arg(args, 0), cx)
}

/// `key ? all[key] : all`.
pub(super) fn member_or_all(all: JsValue, key: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if key.to_boolean() { js::get_value(&all, key.to_property_key(cx)?, cx) } else { Ok(all) }
}

pub(super) fn attribute(wrapper: &Wrapper, name: &str, cx: &mut Context) -> JsResult<JsValue> {
    attributes(wrapper, &[js::string(name)], cx)
}

pub(super) fn classes(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let attribute = truthy!(cx, call!(cx, live_element(wrapper, cx)?, "getAttribute", js_string!("class")));
    let attribute = attribute.map(|attribute| js::to_text(&attribute, cx)).transpose()?;
    // The classes of a CSS module go by the names that the source has for them.
    let mut aliases = Vec::new();
    if let Some(vm) = wrapper.vm() {
        for (name, generated) in entries(&get!(cx, vm, "$style"), cx)? {
            if generated.to_boolean() {
                aliases.push((js::to_text(&generated, cx)?, js::key_string(&name)));
            }
        }
    }
    let mut classes = attribute.iter().flat_map(|attribute| attribute.split(' ')).map(|class| {
        let alias = aliases.iter().rfind(|(generated, _)| generated.split(' ').next() == Some(class));
        alias.map_or_else(|| js::string(class), |(_, name)| name.clone().into())
    });
    Ok(match js::arg(args, 0) {
        wanted if wanted.to_boolean() => classes.any(|class| class.strict_equals(wanted)).into(),
        _ => js::array(classes, cx).into(),
    })
}

pub(super) fn html(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let markup = get!(cx, live_element(wrapper, cx)?, "outerHTML").as_string().unwrap_or_default();
    Ok(js::string(&vuelet_dom::pretty::pretty(&js::text(&markup))))
}

pub(super) fn text(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    Ok(call!(cx, get!(cx, live_element(wrapper, cx)?, "textContent"), "trim"))
}

pub(super) fn is_visible(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (mut element, mut child) = (live_element(wrapper, cx)?, JsValue::undefined());
    while element.is_object() {
        if !is_displayed(&element, cx)? || call!(cx, element, "hasAttribute", js_string!("hidden")).to_boolean() {
            return Ok(false.into());
        }
        // A closed `<details>` shows only its summary.
        if is_text(&get!(cx, element, "nodeName"), "DETAILS")
            && !is_text(&get!(cx, child, "nodeName"), "SUMMARY")
            && !call!(cx, element, "hasAttribute", js_string!("open")).to_boolean()
        {
            return Ok(false.into());
        }
        (element, child) = (get!(cx, element, "parentElement"), element);
    }
    Ok(true.into())
}

fn is_displayed(element: &JsValue, cx: &mut Context) -> JsResult<bool> {
    if !is_instance(element, "HTMLElement", cx)? && !is_instance(element, "SVGElement", cx)? {
        return Ok(false);
    }
    let style = match has!(cx, element, "isConnected") && !super::is_before([1, 3, 2], cx) {
        true => call!(cx, global("window", cx)?, "getComputedStyle", element.clone()),
        false => get!(cx, element, "style"),
    };
    let (visibility, opacity) = (get!(cx, style, "visibility"), get!(cx, style, "opacity"));
    Ok(!(is_text(&get!(cx, style, "display"), "none")
        || is_text(&visibility, "hidden")
        || is_text(&visibility, "collapse")
        || is_text(&opacity, "0")
        || opacity.as_number() == Some(0.0)))
}

pub(super) fn tag_name(element: &JsValue, cx: &mut Context) -> JsResult<String> {
    js::to_text(&get!(cx, element, "tagName"), cx)
}

/// `checkbox` or `radio`, if the element is such an input.
fn checkable_type(wrapper: &Wrapper, element: &JsValue, cx: &mut Context) -> JsResult<Option<&'static str>> {
    let (kind, is_input) = (attribute(wrapper, "type", cx)?, tag_name(element, cx)? == "INPUT");
    Ok(["checkbox", "radio"].into_iter().find(|name| is_input && is_text(&kind, name)))
}

pub(super) fn set_checked(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let element = live_element(wrapper, cx)?;
    let checked = if js::arg(args, 0).is_undefined() { Some(true) } else { args[0].as_boolean() };
    let checked = checked.ok_or_else(|| error("wrapper.setChecked() must be passed a boolean"))?;
    let is_radio = match checkable_type(wrapper, &element, cx)? {
        Some(kind) => kind == "radio",
        None => return Err(error("wrapper.setChecked() cannot be called on this element")),
    };
    if is_radio && !checked {
        return Err(error(
            "wrapper.setChecked() cannot be called with parameter false on a <input type=\"radio\" /> element.",
        ));
    }
    if get!(cx, element, "checked").as_boolean() == Some(checked) {
        return wrapper.utils().next_tick(cx);
    }
    // The original leaves it to `v-model` to check a radio button.
    js::set(&element.to_object(cx)?, if is_radio { "selected" } else { "checked" }, checked, cx)?;
    Ok(call!(cx, wrapper.this, "trigger", js_string!("change")))
}

pub(super) fn set_selected(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let option = live_element(wrapper, cx)?;
    match tag_name(&option, cx)?.as_str() {
        "OPTION" if has!(cx, option, "selected") => return wrapper.utils().next_tick(cx),
        "OPTION" => set!(cx, option, "selected", true),
        "SELECT" => {
            return Err(error("wrapper.setSelected() cannot be called on select. Call it on one of its options"));
        }
        _ => return Err(error("wrapper.setSelected() cannot be called on this element")),
    }
    let mut select = get!(cx, option, "parentElement");
    if tag_name(&select, cx)? == "OPTGROUP" {
        select = get!(cx, select, "parentElement");
    }
    Ok(call!(cx, wrapper.wrap(&select, cx)?, "trigger", js_string!("change")))
}

pub(super) fn set_value(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (element, value) = (live_element(wrapper, cx)?, js::arg(args, 0));
    if let Some(kind) = checkable_type(wrapper, &element, cx)? {
        return Err(error(&format!(
            "wrapper.setValue() cannot be called on a <input type=\"{kind}\" /> element. Use wrapper.setChecked() instead"
        )));
    }
    let changes = match tag_name(&element, cx)?.as_str() {
        "SELECT" if js::is_array(value, cx) => {
            let chosen = items(value, cx)?;
            for option in items(&get!(cx, element, "options"), cx)? {
                set!(cx, option, "selected", chosen.contains(&get!(cx, option, "value")));
            }
            true
        }
        "SELECT" => {
            set!(cx, element, "value", value.clone());
            true
        }
        "INPUT" | "TEXTAREA" => {
            set!(cx, element, "value", value.clone());
            call!(cx, wrapper.this, "trigger", js_string!("input"));
            has!(cx, element, "_vModifiers", "lazy")
        }
        "OPTION" => {
            return Err(error(
                "wrapper.setValue() cannot be called on an <option> element. Use wrapper.setSelected() instead",
            ));
        }
        _ => return Err(error("wrapper.setValue() cannot be called on this element")),
    };
    if changes {
        call!(cx, wrapper.this, "trigger", js_string!("change"));
    }
    wrapper.utils().next_tick(cx)
}

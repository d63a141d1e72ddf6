//! Brings the short forms of options into their one long form.

use boa_engine::{JsResult, JsValue};
use vuelet_compiler::{is_built_in_tag, is_name_letter, is_reserved_tag};
use vuelet_engine::js;

use crate::cx::Cx;
use crate::util::{Js, extend, for_in, is_plain_object, k, warn, warn_js};

pub(crate) fn validate_component_name(name: &str, cx: &mut Cx) -> JsResult<()> {
    let is_part = |c: char| c.is_ascii_digit() || matches!(c, '-' | '.' | '_') || is_name_letter(c);
    if !(name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_part)) {
        let message = format!(
            "Invalid component name: \"{name}\". Component names should conform to valid custom element name in html5 \
             specification."
        );
        warn(&message, None, cx)?;
    }
    if is_built_in_tag(name) || is_reserved_tag(name) {
        warn(&format!("Do not use built-in or reserved HTML elements as component id: {name}"), None, cx)?;
    }
    Ok(())
}

pub(super) fn normalize(options: &JsValue, vm: &JsValue, cx: &mut Cx) -> JsResult<()> {
    if let Some(props) = Some(js::get_value(options, k!("props"), cx)?).filter(JsValue::to_boolean) {
        let props = normalize_props(&props, vm, cx)?;
        options.assign(k!("props"), props, cx)?;
    }
    if let Some(inject) = options.truthy(k!("inject"), cx)? {
        let inject = normalize_inject(&inject, vm, cx)?;
        options.assign(k!("inject"), inject, cx)?;
    }
    let directives = options.at(k!("directives"), cx)?;
    for key in for_in(&directives, cx)?.iter() {
        let directive = directives.at(key, cx)?;
        if directive.is_callable() {
            directives.assign(key, directive_definition(directive, cx), cx)?;
        }
    }
    Ok(())
}

/// A function is short for a directive's `bind` and `update`.
pub(crate) fn directive_definition(directive: JsValue, cx: &Cx) -> JsValue {
    if !directive.is_callable() {
        return directive;
    }
    js::object_from([(k!("bind"), directive.clone()), (k!("update"), directive)], cx).into()
}

fn normalize_props(props: &JsValue, vm: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let normalized = js::object(cx);
    if js::is_array(props, cx) {
        for name in js::elements(&props.to_object(cx)?, cx)?.iter().rev() {
            match name.as_string() {
                Some(name) => {
                    let definition = js::object_from([(k!("type"), JsValue::null())], cx);
                    js::put(&normalized, cx.rt.names.get(&name).camel(), definition);
                }
                None => warn("props must be strings when using array syntax.", None, cx)?,
            }
        }
    } else if is_plain_object(props, cx)? {
        let keys = for_in(props, cx)?;
        for name in keys.names(cx) {
            let mut definition = props.at(&name.key, cx)?;
            if !is_plain_object(&definition, cx)? {
                definition = js::object_from([(k!("type"), definition)], cx).into();
            }
            js::put(&normalized, name.camel(), definition);
        }
    } else {
        warn_of_type("props", "an Array or an Object", props, vm, cx)?;
    }
    Ok(normalized.into())
}

fn normalize_inject(inject: &JsValue, vm: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let normalized = js::object(cx);
    let from = |source: JsValue, cx: &Cx| JsValue::from(js::object_from([(k!("from"), source)], cx));
    if js::is_array(inject, cx) {
        for key in js::elements(&inject.to_object(cx)?, cx)? {
            js::put(&normalized, key.to_property_key(cx)?, from(key, cx));
        }
    } else if is_plain_object(inject, cx)? {
        for key in for_in(inject, cx)?.iter() {
            let given = inject.at(key, cx)?;
            let definition = if is_plain_object(&given, cx)? {
                let definition = from(key.into(), cx);
                extend(&definition, &given, cx)?;
                definition
            } else {
                from(given, cx)
            };
            js::put(&normalized, key, definition);
        }
    } else {
        warn_of_type("inject", "an Array or an Object", inject, vm, cx)?;
    }
    Ok(normalized.into())
}

pub(super) fn warn_of_type(option: &str, expected: &str, value: &JsValue, vm: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let got = js::type_tag(value, cx)?;
    warn_js(&format!("Invalid value for option \"{option}\": expected {expected}, but got {got}."), vm, cx)
}

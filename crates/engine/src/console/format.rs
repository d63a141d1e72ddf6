//! Node's `util.format`.

use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::{InspectOptions, inspect};
use crate::js;

/// What `console.log(...args)` prints, with `%s` and the other placeholders filled in.
pub fn format(args: &[JsValue], cx: &mut Context) -> JsResult<String> {
    let mut values = args.iter();
    let mut words = Vec::new();
    if let Some(template) = args.first().and_then(JsValue::as_string).filter(|_| args.len() > 1) {
        values.next();
        let template = js::text(&template);
        let mut chars = template.chars().peekable();
        let mut text = String::new();
        while let Some(char) = chars.next() {
            match chars.next_if(|&next| char == '%' && (next == '%' || (values.len() > 0 && "sdifjoOc".contains(next))))
            {
                None | Some('%') => text.push(char),
                Some(kind) => text += &fill(kind, values.next().unwrap_or(&JsValue::undefined()), cx)?,
            }
        }
        words.push(text);
    }
    for value in values {
        words.push(
            value.as_string().map_or_else(|| inspect(value, &InspectOptions::default(), cx), |it| Ok(js::text(&it)))?,
        );
    }
    Ok(words.join(" "))
}

fn fill(kind: char, value: &JsValue, cx: &mut Context) -> JsResult<String> {
    let show =
        |value: &JsValue, depth, cx: &mut Context| inspect(value, &InspectOptions { depth, ..Default::default() }, cx);
    let call_global =
        |name, cx: &mut Context| js::call_method(&cx.global_object().into(), name, std::slice::from_ref(value), cx);
    match kind {
        's' => match value.as_object() {
            Some(object) if object.is_callable() || has_custom_to_string(&object, cx)? => js::to_text(value, cx),
            _ if value.is_string() => js::to_text(value, cx),
            _ => show(value, 0, cx),
        },
        'd' | 'i' if value.is_bigint() => show(value, 0, cx),
        'd' | 'i' | 'f' if value.is_symbol() => Ok("NaN".to_owned()),
        'd' => show(&value.to_number(cx)?.into(), 0, cx),
        'i' => show(&call_global("parseInt", cx)?, 0, cx),
        'f' => show(&call_global("parseFloat", cx)?, 0, cx),
        'j' => match js::call_json("stringify", std::slice::from_ref(value), cx) {
            Err(error) if error.to_string().contains("circular structure") => Ok("[Circular]".to_owned()),
            json => js::to_text(&json?, cx),
        },
        'o' => inspect(value, &InspectOptions { depth: 4, show_hidden: true, ..Default::default() }, cx),
        'O' => show(value, 2, cx),
        _ => Ok(String::new()),
    }
}

fn has_custom_to_string(object: &JsObject, cx: &mut Context) -> JsResult<bool> {
    let method = js::get(object, "toString", cx)?.as_object();
    Ok(method.is_some_and(|method| method.is::<boa_engine::builtins::function::OrdinaryFunction>()))
}

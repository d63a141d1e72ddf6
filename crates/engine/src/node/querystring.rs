//! `querystring`.

use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::with_functions;
use crate::js::{self, Native};

const FUNCTIONS: &[(&str, Native)] = &[
    ("parse", parse),
    ("decode", parse),
    ("stringify", stringify),
    ("encode", stringify),
    ("escape", |_, args, cx| Ok(js::string(&escape(js::arg(args, 0), cx)?))),
    ("unescape", |_, args, cx| Ok(js::string(&unescape(&js::string_arg(args, 0, cx)?.replace('+', "%2B"))))),
];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    Ok(with_functions(js::object(cx), FUNCTIONS, cx))
}

fn escape(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    let is_printable =
        !(value.is_object() || value.is_null_or_undefined() || value.as_number().is_some_and(|it| !it.is_finite()));
    let encode = js::get(&cx.global_object(), "encodeURIComponent", cx)?;
    js::to_text(&js::call(&encode, value, &[if is_printable { value.clone() } else { js::string("") }], cx)?, cx)
}

fn unescape(text: &str) -> String {
    let field = format!("={}", text.replace('&', "%26"));
    url::form_urlencoded::parse(field.as_bytes()).map(|(_, value)| value).collect()
}

fn separators(args: &[JsValue]) -> [String; 2] {
    [(1, "&"), (2, "=")]
        .map(|(index, usual)| js::arg(args, index).as_string().map_or(usual.to_owned(), |it| js::text(&it)))
}

pub(super) fn parse(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (query, [between, equals]) = (js::arg(args, 0).as_string().unwrap_or_default(), separators(args));
    let parsed = JsObject::with_null_proto();
    for pair in js::text(&query).split(&between).filter(|pair| !pair.is_empty()) {
        let (key, value) = pair.split_once(&equals).unwrap_or((pair, ""));
        let (key, value) = (unescape(key), js::string(&unescape(value)));
        match js::get(&parsed, &key, cx)? {
            list if list.is_object() => drop(js::call_method(&list, "push", &[value], cx)?),
            first if first.is_string() => js::put(&parsed, key, js::array([first, value], cx)),
            _ => js::put(&parsed, key, value),
        }
    }
    Ok(parsed.into())
}

pub(super) fn stringify(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let [between, equals] = separators(args);
    let mut pairs = Vec::new();
    for (key, value) in js::arg(args, 0).as_object().map_or(Ok(Vec::new()), |it| js::entries(&it, cx))? {
        let key = escape(&js::key_string(&key).into(), cx)?;
        for item in value.as_object().filter(JsObject::is_array).map_or(Ok(vec![value]), |it| js::elements(&it, cx))? {
            pairs.push(format!("{key}{equals}{}", escape(&item, cx)?));
        }
    }
    Ok(js::string(&pairs.join(&between)))
}

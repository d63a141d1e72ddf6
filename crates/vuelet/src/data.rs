//! Rust's values to JavaScript's and back, as JSON.

use boa_engine::{Context, JsResult, JsValue};
use serde::Serialize;
use vuelet_engine::js;

use crate::{Error, Result};

pub(crate) fn parse(json: &str, cx: &mut Context) -> JsResult<JsValue> {
    js::call_json("parse", &[js::string(json)], cx)
}

/// What JSON cannot hold, such as `undefined`, becomes `null`.
pub(crate) fn stringify(value: JsValue, cx: &mut Context) -> JsResult<String> {
    let json = js::call_json("stringify", &[value], cx)?;
    Ok(json.as_string().map_or_else(|| "null".to_owned(), |json| js::text(&json)))
}

/// The JSON of a struct or a map. `()` and `None` stand for an empty one.
pub(crate) fn object_json(value: impl Serialize) -> Result<String> {
    match serde_json::to_string(&value)? {
        json if json.starts_with('{') => Ok(json),
        json if json == "null" => Ok("{}".to_owned()),
        json => Err(Error::Invalid(format!("props and data must be an object, not {json}"))),
    }
}

//! Node's `util.format`.

use boa_engine::{Context, JsResult, JsValue};

use super::{InspectOptions, inspect};
use crate::js;

/// What `console.log(...args)` prints.
pub fn format(args: &[JsValue], cx: &mut Context) -> JsResult<String> {
    let show = |value: &JsValue| match value.as_string() {
        Some(string) => Ok(js::text(&string)),
        None => inspect(value, &InspectOptions::default(), cx),
    };
    Ok(args.iter().map(show).collect::<JsResult<Vec<_>>>()?.join(" "))
}

//! Mock functions, spies and mocked modules.

mod automock;
pub(crate) mod function;
pub(crate) mod modules;
pub(crate) mod spy;

use boa_engine::{Context, JsResult, JsValue, js_string};

use crate::value::Inspect;

pub(crate) fn is_mock(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.prop(js_string!("_isMockFunction"), cx)?.is_true())
}

//! Node's `util.inspect`.

use boa_engine::{Context, JsResult, JsValue};

/// The options of `util.inspect`.
#[derive(Debug, Clone)]
pub struct InspectOptions {
    /// How many levels of objects are opened; `usize::MAX` for all.
    pub depth: usize,
}

impl Default for InspectOptions {
    fn default() -> Self {
        Self { depth: 2 }
    }
}

/// `value` as Node shows it.
pub fn inspect(value: &JsValue, _options: &InspectOptions, _cx: &mut Context) -> JsResult<String> {
    Ok(value.display().to_string())
}

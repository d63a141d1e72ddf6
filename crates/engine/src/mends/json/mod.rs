//! `JSON`. Boa's parser rejects valid text and compiles the rest as a script; its printer can overflow the stack.

mod parse;
mod stringify;

use boa_engine::Context;

use super::replace;

pub(super) fn install(cx: &mut Context) {
    let json = cx.intrinsics().objects().json();
    replace(&json, "parse", parse::parse, cx);
    replace(&json, "stringify", stringify::stringify, cx);
    // These belong to Boa's own printer, and Node 20 has neither.
    for name in ["isRawJSON", "rawJSON"] {
        json.delete_property_or_throw(boa_engine::JsString::from(name), cx).expect("built-ins are configurable");
    }
}

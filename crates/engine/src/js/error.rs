//! Errors to throw.

use std::borrow::Cow;

use boa_engine::error::EngineError;
use boa_engine::{Context, JsError, JsNativeError, JsValue};

const STACK_OVERFLOW: &str = "Maximum call stack size exceeded";

/// An `Error`.
pub fn error(message: impl Into<Cow<'static, str>>) -> JsError {
    JsNativeError::error().with_message(message).into()
}

/// A `TypeError`.
pub fn type_error(message: impl Into<Cow<'static, str>>) -> JsError {
    JsNativeError::typ().with_message(message).into()
}

/// A `RangeError`.
pub fn range_error(message: impl Into<Cow<'static, str>>) -> JsError {
    JsNativeError::range().with_message(message).into()
}

/// What V8 throws for recursion without end.
pub fn stack_overflow() -> JsError {
    range_error(STACK_OVERFLOW)
}

/// A `ReferenceError`.
pub fn reference_error(message: impl Into<Cow<'static, str>>) -> JsError {
    JsNativeError::reference().with_message(message).into()
}

/// A `SyntaxError`.
pub fn syntax_error(message: impl Into<Cow<'static, str>>) -> JsError {
    JsNativeError::syntax().with_message(message).into()
}

/// What `catch` would receive. Unlike `into_opaque` it cannot fail: Boa's recursion limit becomes a `RangeError`.
pub fn error_value(error: JsError, cx: &mut Context) -> JsValue {
    let value = error.into_opaque(cx).unwrap_or_else(|error| {
        let native = match error.as_engine() {
            Some(EngineError::RuntimeLimit(_)) => JsNativeError::range().with_message(STACK_OVERFLOW),
            _ => JsNativeError::error().with_message(error.to_string()),
        };
        native.into_opaque(cx).into()
    });
    crate::errors::reword(&value, cx);
    value
}

/// A `DOMException`; or, in a context without a browser, an `Error` with that `name`.
pub fn dom_exception(name: &str, message: &str, cx: &mut Context) -> JsError {
    let class = super::get(&cx.global_object(), "DOMException", cx).ok().and_then(|it| it.as_constructor());
    let exception = class.and_then(|it| it.construct(&[super::string(message), super::string(name)], None, cx).ok());
    let exception = exception.unwrap_or_else(|| {
        let error = JsNativeError::error().with_message(message.to_owned()).into_opaque(cx);
        super::hidden(&error, "name", super::string(name));
        error
    });
    JsError::from_opaque(exception.into())
}

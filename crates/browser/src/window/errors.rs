//! How a window hears of uncaught errors, and reports what jsdom leaves out.

use boa_engine::{Context, JsResult, JsValue, js_string};
use vuelet_engine::console::{self, Level};
use vuelet_engine::{UncaughtKind, js, set_uncaught_hook};

use crate::Event;
use crate::bindings::member;
use crate::events::{ERROR_EVENT, Target};

/// An uncaught exception becomes an `error` event, and counts as handled if that is cancelled.
pub(super) fn install(cx: &mut Context) {
    set_uncaught_hook(cx, |uncaught, cx| {
        uncaught.kind == UncaughtKind::Exception
            && fire_error(js::error_value(uncaught.error.clone(), cx), cx).is_ok_and(|goes_on| !goes_on)
    });
}

/// Fires `error` on the window, and tells whether no listener cancelled it.
pub fn fire_error(error: JsValue, cx: &mut Context) -> JsResult<bool> {
    let message = match member(&error, "message", cx)?.filter(JsValue::is_string) {
        Some(message) => message,
        None => js::string(&format!("uncaught exception: {}", console::inspect(&error, &Default::default(), cx)?)),
    };
    let event = Event::new(&ERROR_EVENT, "error", cx).cancelable().with("message", message).with("error", error);
    event.with("filename", js::string(super::url(cx).as_str())).dispatch(Target::window(cx), cx)
}

/// Whether a script listens for `error` on the window.
pub fn has_error_listener(cx: &mut Context) -> bool {
    Target::window(cx).listeners(cx, |listeners| listeners.has_callback(&js_string!("error"))) == Some(true)
}

/// Logs the error that jsdom logs for a feature that it lacks.
pub(crate) fn not_implemented(feature: &str, cx: &mut Context) -> JsResult<()> {
    let error = js::error_value(js::error(format!("Not implemented: {feature}")), cx);
    js::put(&error.to_object(cx)?, "type", js_string!("not implemented"));
    console::call(cx, Level::Error, &[error])
}

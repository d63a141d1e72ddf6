//! Errors as V8 presents them, and reports that point at the user's own code.

mod stack;
pub(crate) mod uncaught;
mod wording;

use boa_engine::builtins::error::Error;
use boa_engine::{Context, JsError, JsValue};

use crate::console::{InspectOptions, inspect};
use crate::{js, modules};
pub(crate) use stack::settle_stack;
pub use stack::{Frame, current_frames, error_frames};
pub(crate) use wording::reword;

pub(crate) fn install(cx: &mut Context) {
    stack::install(cx);
    wording::install(cx);
}

/// The report of an error for a person: its message, a code frame of the user's file, and the stack.
pub fn describe_error(cx: &mut Context, error: &JsError) -> String {
    let value = js::error_value(error.clone(), cx);
    let Some(object) = value.as_object().filter(|object| object.is::<Error>()) else {
        return match value.as_string() {
            Some(text) => js::text(&text),
            None => inspect(&value, &InspectOptions::default(), cx).unwrap_or_else(|_| value.display().to_string()),
        };
    };
    let mut report = js::to_text(&value, cx).unwrap_or_else(|_| "Error".to_owned());
    let mut frames = error_frames(&value, cx);
    if frames.is_empty() {
        // Boa's recursion limit has no error object, and only prints where it struck.
        frames = stack::parse_frames(error.to_string().lines(), "", cx).collect();
    }
    if let Some(code) = Frame::to_blame(&frames).and_then(|frame| modules::code_frame(cx, &frame.location)) {
        report += &format!("\n\n{}\n", code.trim_end());
    }
    report.extend(frames.iter().take(stack::DEFAULT_LIMIT).map(|frame| format!("\n    at {frame}")));
    let cause = js::get(&object, "cause", cx).ok().filter(|cause: &JsValue| !cause.is_undefined());
    if let Some(cause) = cause.and_then(|cause| inspect(&cause, &InspectOptions::default(), cx).ok()) {
        report += &format!("\nCaused by: {cause}");
    }
    report
}

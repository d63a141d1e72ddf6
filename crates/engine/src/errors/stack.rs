//! `error.stack` in V8's format.
//!
//! Boa records the frames when an error is made. Mapping them to the user's files costs time, so the text is
//! built when a script first looks, and from then on is the own data property that it is in V8.

use std::fmt;

use boa_engine::builtins::error::Error;
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use super::reword;
use crate::js;
use crate::mends::builtin;
use crate::modules::{self, Location};

/// What `Error.stackTraceLimit` starts as.
pub(super) const DEFAULT_LIMIT: usize = 10;

/// Boa's getter of `stack`, which is the only way to the frames of an error.
struct RawStack(JsObject);

/// A call in progress.
#[derive(Debug, Clone)]
pub struct Frame {
    /// The function's name; empty if it has none.
    pub function: String,
    /// Where it had got to, in the user's own source.
    pub location: Location,
}

impl Frame {
    /// The innermost of `frames` that is not in a package, or else the innermost.
    pub fn to_blame(frames: &[Self]) -> Option<&Self> {
        frames.iter().find(|frame| !frame.location.file.contains("node_modules")).or(frames.first())
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let location = &self.location;
        match self.function.as_str() {
            "" => write!(f, "{location}"),
            function => write!(f, "{function} ({location})"),
        }
    }
}

/// One line of Boa's trace, with its position in the code that Boa ran.
pub(super) struct RawFrame<'a> {
    function: &'a str,
    pub(super) path: &'a str,
    pub(super) line: u32,
    pub(super) column: u32,
}

impl<'a> RawFrame<'a> {
    /// `None` for a native function, and for code that came from no file.
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let (function, place) = line.strip_prefix("    at ")?.strip_suffix(')')?.split_once(" (")?;
        let mut parts = place.rsplitn(3, ':');
        let (column, line) = (parts.next()?.parse().unwrap_or(1), parts.next()?.parse().unwrap_or(1));
        let path = parts.next().filter(|path| !path.ends_with(" at "))?;
        Some(Self { function: if function == "<main>" { "" } else { function }, path, line, column })
    }

    /// `unknown` is the name that this frame failed to find, if that is what happened.
    fn locate(&self, unknown: Option<&str>, cx: &Context) -> Frame {
        let Self { function, path, line, column } = *self;
        let location = unknown.and_then(|name| modules::locate_reference(cx, path, line, column, name));
        let location = location.or_else(|| modules::locate(cx, path, line, column));
        Frame {
            function: function.to_owned(),
            location: location.unwrap_or(Location { file: path.into(), line, column }),
        }
    }
}

pub(super) fn install(cx: &mut Context) {
    let error = cx.intrinsics().constructors().error();
    let (constructor, prototype) = (error.constructor(), error.prototype());
    cx.insert_data(RawStack(builtin(&prototype, "stack")));
    js::accessor(&prototype, "stack", get_stack, Some(set_stack), js::HIDDEN, cx);
    js::method(&constructor, "captureStackTrace", 2, capture_stack_trace, js::HIDDEN, cx);
    js::put(&constructor, "stackTraceLimit", DEFAULT_LIMIT);
}

/// Boa's trace of `error`, innermost call first.
pub(super) fn raw_stack(error: &JsValue, cx: &mut Context) -> String {
    let getter = cx.get_data::<RawStack>().map(|RawStack(getter)| getter.clone());
    let stack = getter.and_then(|getter| getter.call(error, &[], cx).ok()?.as_string());
    stack.map(|stack| js::text(&stack)).unwrap_or_default()
}

fn current_raw_stack(cx: &mut Context) -> String {
    let error = cx.intrinsics().constructors().error().constructor().construct(&[], None, cx);
    error.map(|error| raw_stack(&error.into(), cx)).unwrap_or_default()
}

/// The frames in `lines` of Boa's trace of an error with this `message`.
pub(super) fn parse_frames<'a>(
    lines: impl Iterator<Item = &'a str>,
    message: &str,
    cx: &Context,
) -> impl Iterator<Item = Frame> {
    let mut unknown = message.strip_suffix(" is not defined");
    lines.filter_map(RawFrame::parse).map(move |frame| frame.locate(unknown.take(), cx))
}

/// The scripts' calls that were in progress when `error` was made, innermost first.
pub fn error_frames(error: &JsValue, cx: &mut Context) -> Vec<Frame> {
    let message =
        js::get_value(error, js_string!("message"), cx).and_then(|it| js::to_text(&it, cx)).unwrap_or_default();
    parse_frames(raw_stack(error, cx).lines(), &message, cx).collect()
}

/// The scripts' calls in progress, innermost first.
pub fn current_frames(cx: &mut Context) -> Vec<Frame> {
    parse_frames(current_raw_stack(cx).lines(), "", cx).collect()
}

fn format_stack<'a>(
    name: &JsValue,
    error: &JsObject,
    lines: impl Iterator<Item = &'a str>,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let name = if name.is_undefined() { "Error".to_owned() } else { js::to_text(name, cx)? };
    let message = js::get(error, js_string!("message"), cx)?;
    let message = if message.is_undefined() { String::new() } else { js::to_text(&message, cx)? };
    let mut stack = if name.is_empty() || message.is_empty() { name + &message } else { format!("{name}: {message}") };
    let constructor = cx.intrinsics().constructors().error().constructor();
    let Some(limit) = js::get(&constructor, js_string!("stackTraceLimit"), cx)?.as_number() else {
        return Ok(JsValue::undefined());
    };
    for frame in parse_frames(lines, &message, cx).take(limit as usize) {
        stack += &format!("\n    at {frame}");
    }
    Ok(js::string(&stack))
}

fn own_stack(error: &JsObject) -> Option<JsValue> {
    error.borrow().properties().get(&js_string!("stack").into()).map(|it| it.value().cloned().unwrap_or_default())
}

fn build_stack(error: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let value = error.clone().into();
    reword(&value, cx);
    // V8 writes the first line before a subclass's constructor can give the instance a name of its own.
    let name = js::get(&error.prototype().unwrap_or_else(|| error.clone()), js_string!("name"), cx)?;
    format_stack(&name, error, raw_stack(&value, cx).lines(), cx)
}

/// If `value` is an error, gives it its own `stack`.
pub(crate) fn settle_stack(value: &JsValue, cx: &mut Context) -> JsResult<()> {
    let Some(error) = value.as_object().filter(|it| it.is::<Error>() && own_stack(it).is_none()) else { return Ok(()) };
    let stack = build_stack(&error, cx)?;
    if !error.is_extensible(cx)? {
        return Ok(());
    }
    // In V8 it is the first key.
    let mut later = Vec::new();
    for key in error.own_property_keys(cx)?.into_iter().rev() {
        let property = error.borrow().properties().get(&key).filter(|it| it.configurable() == Some(true));
        if let Some(property) = property {
            error.delete_property_or_throw(key.clone(), cx)?;
            later.push((key, property));
        }
    }
    js::hidden(&error, js_string!("stack"), stack);
    for (key, property) in later.into_iter().rev() {
        error.insert_property(key, property);
    }
    Ok(())
}

fn get_stack(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let Some(error) = this.as_object().filter(JsObject::is::<Error>) else { return Ok(JsValue::undefined()) };
    settle_stack(this, cx)?;
    own_stack(&error).map_or_else(|| build_stack(&error, cx), Ok)
}

fn set_stack(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    match this.as_object() {
        Some(error) if error.is::<Error>() => js::hidden(&error, js_string!("stack"), js::arg(args, 0).clone()),
        Some(heir) => drop(heir.create_data_property(js_string!("stack"), js::arg(args, 0).clone(), cx)?),
        None => {}
    }
    Ok(JsValue::undefined())
}

fn capture_stack_trace(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let target = js::arg(args, 0);
    let target = target.as_object().ok_or_else(|| js::type_error(format!("Invalid argument {}", target.display())))?;
    let trace = current_raw_stack(cx);
    // Boa's trace knows functions by name only.
    let above = match js::arg(args, 1).as_callable() {
        Some(function) => {
            let start = format!("    at {} (", js::to_text(&js::get(&function, js_string!("name"), cx)?, cx)?);
            trace.lines().position(|line| line.starts_with(&start)).map_or(0, |at| at + 1)
        }
        None => 0,
    };
    let stack = format_stack(&js::get(&target, js_string!("name"), cx)?, &target, trace.lines().skip(above), cx)?;
    let property = boa_engine::property::PropertyDescriptor::builder().value(stack).writable(true).configurable(true);
    target.define_property_or_throw(js_string!("stack"), property.enumerable(false), cx)?;
    Ok(JsValue::undefined())
}

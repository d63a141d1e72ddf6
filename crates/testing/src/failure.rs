//! Turns what a test threw into a [`Failure`].

use boa_engine::{Context, JsError, JsResult, JsValue};
use vuelet_engine::{Frame, js};

use crate::pretty::{self, Options};
use crate::results::{Failure, Position};
use crate::value::Inspect;

/// The file name of the functions that stand in for mocks. Stacks leave it out.
pub(crate) const INTERNAL_FILE: &str = "vuelet:jest";

/// A value as it is quoted in the runner's own errors.
pub(crate) fn quote(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    pretty::format(value, &Options::default().with_depth(3), cx)
}

/// `site` is an error made where the test or hook was defined. It locates values that have no stack of their own.
pub(crate) fn from_value(thrown: &JsValue, site: &JsValue, cx: &mut Context) -> Failure {
    let message = message(thrown, cx).unwrap_or_else(|_| format!("thrown: [unprintable {}]", thrown.type_of()));
    let stack = Some(frames(thrown, cx)).filter(|own| !own.is_empty()).unwrap_or_else(|| frames(site, cx));
    let is_users =
        |position: &Position| position.file.is_absolute() && !position.file.iter().any(|part| part == "node_modules");
    Failure { message, position: stack.lines().filter_map(parse_frame).find(is_users), stack }
}

pub(crate) fn from_error(error: JsError, cx: &mut Context) -> Failure {
    from_value(&js::error_value(error, cx), &JsValue::undefined(), cx)
}

fn message(thrown: &JsValue, cx: &mut Context) -> JsResult<String> {
    let (stack, message) = (thrown.prop("stack", cx)?.as_text(), thrown.prop("message", cx)?);
    let message = if message.to_boolean() { Some(message.text(cx)?) } else { None };
    Ok(match (stack, message) {
        (Some(stack), Some(message)) if !stack.contains(&message) => thrown.error_text(cx)?,
        (Some(stack), _) => split(&stack).0.to_owned(),
        (None, Some(message)) => message,
        (None, None) => format!("Error: thrown: {}", quote(thrown, cx)?),
    })
}

/// A stack's opening text, and the frames that end it.
fn split(stack: &str) -> (&str, &str) {
    let mut head = stack;
    while let Some((before, _)) = head.rsplit_once('\n').filter(|(_, line)| line.starts_with("    at ")) {
        head = before;
    }
    (head, &stack[head.len()..])
}

/// The `    at …` lines of an error's stack.
pub(crate) fn frames(error: &JsValue, cx: &mut Context) -> String {
    let stack = error.prop("stack", cx).ok().and_then(|stack| stack.as_text()).unwrap_or_default();
    split(&stack)
        .1
        .lines()
        .filter(|line| !line.is_empty() && !line.contains(INTERNAL_FILE))
        .collect::<Vec<_>>()
        .join("\n")
}

fn parse_frame(line: &str) -> Option<Position> {
    let place = line.trim_start().strip_prefix("at ")?;
    let place = place.strip_suffix(')').and_then(|named| named.split_once(" (")).map_or(place, |(_, place)| place);
    let mut parts = place.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Position { file: parts.next()?.into(), line, column })
}

/// The calls in progress, but for our own.
pub(crate) fn callers(cx: &mut Context) -> impl Iterator<Item = Frame> + use<> {
    vuelet_engine::current_frames(cx).into_iter().filter(|frame| !frame.location.file.starts_with(INTERNAL_FILE))
}

/// Where each call was when `error` was made, innermost first.
pub(crate) fn positions(error: &JsValue, cx: &mut Context) -> Vec<Position> {
    let places = vuelet_engine::error_frames(error, cx).into_iter().map(|frame| frame.location);
    places.map(|place| Position { file: place.file.into(), line: place.line, column: place.column }).collect()
}

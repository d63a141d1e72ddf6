//! The CSS side of a transition: classes, frames, and waiting for the end.

use std::cell::Cell;

use boa_engine::{JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use crate::cx::Cx;
use crate::util::{Js, Slot, call_global, k, remove, text_of, undefined};

/// `requestAnimationFrame` as it was when Vue was loaded: timers that are faked later do not stop transitions.
pub(crate) fn frame_requester(cx: &mut Cx) -> JsResult<JsObject> {
    let global = cx.global_object();
    global.truthy(k!("requestAnimationFrame"), cx)?.map_or_else(|| global.at(k!("setTimeout"), cx), Ok)?.to_object(cx)
}

pub(super) fn next_frame(callback: JsObject, cx: &mut Cx) -> JsResult<()> {
    fn request(callback: JsObject, cx: &mut Cx) -> JsResult<JsValue> {
        cx.singleton(frame_requester)?.call(&cx.global_object().into(), &[callback.into()], cx)
    }
    request(cx.closure(0, callback, |_, _, callback, cx| request(callback.clone(), cx)), cx).map(drop)
}

/// Calls `classList.add` or `classList.remove` with each name in `class`.
pub(crate) fn change_class(el: &JsObject, method: &str, class: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let names = if class.to_boolean() { text_of(class, cx)? } else { String::new() };
    if names.trim().is_empty() {
        return Ok(());
    }
    let list = el.at(k!("classList"), cx)?;
    names.split_whitespace().try_for_each(|name| list.invoke(method, &[js::string(name)], cx).map(drop))?;
    if !list.flag(k!("length"), cx)? {
        el.invoke(k!("removeAttribute"), &[js::string("class")], cx)?;
    }
    Ok(())
}

/// Adds a class that the class module will keep.
pub(crate) fn add_transition_class(el: &JsObject, class: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let classes = el.ensure(k!("_transitionClasses"), |cx| js::array::<JsValue>([], cx), cx)?;
    if classes.invoke(k!("includes"), std::slice::from_ref(class), cx)?.to_boolean() {
        return Ok(());
    }
    classes.invoke(k!("push"), std::slice::from_ref(class), cx)?;
    change_class(el, "add", class, cx)
}

pub(crate) fn remove_transition_class(el: &JsObject, class: &JsValue, cx: &mut Cx) -> JsResult<()> {
    if let Some(classes) = el.truthy(k!("_transitionClasses"), cx)? {
        remove(&classes, class, cx)?;
    }
    change_class(el, "remove", class, cx)
}

/// The longer of an element's CSS transition and animation.
pub(crate) struct Timing {
    /// The event that ends it.
    event: &'static str,
    ms: f64,
    /// How many end events there will be.
    count: usize,
    pub(crate) has_transform: bool,
}

/// Each kind, with the start of its style properties and its end event.
type Kinds = [(&'static str, &'static str, &'static str); 2];

const STANDARD: Kinds = [("transition", "transition", "transitionend"), ("animation", "animation", "animationend")];
const WEBKIT: Kinds =
    [("transition", "WebkitTransition", "webkitTransitionEnd"), ("animation", "WebkitAnimation", "webkitAnimationEnd")];

/// Vue uses WebKit's names in a window that has only their handlers, as that of jsdom 24 has.
fn kinds(cx: &mut Cx) -> JsResult<Kinds> {
    let window = cx.global_object();
    let is_webkit = window.at(k!("ontransitionend"), cx)?.is_undefined()
        && !window.at(k!("onwebkittransitionend"), cx)?.is_undefined();
    Ok(if is_webkit { WEBKIT } else { STANDARD })
}

pub(crate) fn transition_end_event(cx: &mut Cx) -> JsResult<JsValue> {
    kinds(cx).map(|[(.., event), _]| js::string(event))
}

pub(crate) fn timing(el: &JsObject, expected: &JsValue, cx: &mut Cx) -> JsResult<Option<Timing>> {
    let styles = call_global(k!("getComputedStyle"), &[el.clone().into()], cx)?;
    let kinds = kinds(cx)?;
    let mut read = |name: String| styles.truthy(name, cx)?.map_or(Ok(String::new()), |value| text_of(&value, cx));
    let mut longest: Option<Timing> = None;
    let expected =
        expected.as_string().map(|kind| js::text(&kind)).filter(|kind| kind == "transition" || kind == "animation");
    for (kind, style, event) in kinds.into_iter().filter(|(kind, ..)| expected.as_ref().is_none_or(|it| it == kind)) {
        let (delays, durations) = (read(format!("{style}Delay"))?, read(format!("{style}Duration"))?);
        let ends = durations.split(", ").zip(delays.split(", ").cycle()).map(|(it, delay)| to_ms(it) + to_ms(delay));
        let ms = ends.fold(0.0, f64::max);
        if ms > 0.0 && longest.as_ref().is_none_or(|other| ms >= other.ms) {
            let properties = if kind == "transition" { read(format!("{style}Property"))? } else { String::new() };
            let is_transform = |name: &str| matches!(name.rsplit([' ', '-']).next(), Some("transform" | "all"));
            let has_transform = properties.split(',').any(is_transform);
            longest = Some(Timing { event, ms, count: durations.split(", ").count(), has_transform });
        }
    }
    Ok(longest)
}

/// Vue takes every time for seconds, and allows a decimal comma.
fn to_ms(time: &str) -> f64 {
    let mut number = time.chars();
    number.next_back();
    JsString::from(number.as_str().replacen(',', ".", 1)).to_number() * 1000.0
}

#[derive(Trace, Finalize)]
struct Wait {
    el: JsObject,
    event: JsValue,
    done: JsValue,
    listener: Slot<JsValue>,
    #[unsafe_ignore_trace]
    remaining: Cell<usize>,
}

impl Wait {
    fn end(&self, cx: &mut Cx) -> JsResult<JsValue> {
        self.el.invoke(k!("removeEventListener"), &[self.event.clone(), self.listener.get()], cx)?;
        js::call(&self.done, &undefined(), &[], cx)
    }
}

/// Calls `done` at the last end event, or when that is overdue.
pub(super) fn when_transition_ends(el: &JsObject, expected: &JsValue, done: JsValue, cx: &mut Cx) -> JsResult<()> {
    let Some(Timing { event, ms, count, .. }) = timing(el, expected, cx)? else {
        return js::call(&done, &undefined(), &[], cx).map(drop);
    };
    let event = js::string(event);
    let wait =
        Shared::new(Wait { el: el.clone(), event, done, listener: Slot::default(), remaining: Cell::new(count) });
    let listener = cx.closure(1, wait.clone(), |_, args, wait, cx| {
        let is_ours = js::arg(args, 0).at(k!("target"), cx)?.as_object().as_ref() == Some(&wait.el);
        wait.remaining.set(wait.remaining.get().saturating_sub(is_ours.into()));
        if is_ours && wait.remaining.get() == 0 { wait.end(cx) } else { Ok(undefined()) }
    });
    wait.listener.set(listener.into());
    let overdue = cx.closure(
        0,
        wait.clone(),
        |_, _, wait, cx| if wait.remaining.get() > 0 { wait.end(cx) } else { Ok(undefined()) },
    );
    call_global(k!("setTimeout"), &[overdue.into(), (ms + 1.0).into()], cx)?;
    el.invoke(k!("addEventListener"), &[wait.event.clone(), wait.listener.get()], cx).map(drop)
}

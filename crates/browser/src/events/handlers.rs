//! Handlers such as `onclick`, as properties and as attributes.

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction};
use vuelet_dom::{Dom, Tag};
use vuelet_engine::{eval_script, js, report_uncaught};

use super::listeners::Action;
use super::{ERROR_EVENT, EVENT_TARGET, Event, Target};
use crate::Browser;
use crate::bindings::{IntoJs, This};

/// The handlers of elements, documents and the window in every version of jsdom.
#[rustfmt::skip]
const GLOBAL: &[&str] = &[
    "onabort", "onblur", "oncancel", "oncanplay", "oncanplaythrough", "onchange", "onclick", "onclose", "oncontextmenu",
    "oncuechange", "ondblclick", "ondrag", "ondragend", "ondragenter", "ondragleave", "ondragover", "ondragstart",
    "ondrop", "ondurationchange", "onemptied", "onended", "onerror", "onfocus", "oninput", "oninvalid", "onkeydown",
    "onkeypress", "onkeyup", "onload", "onloadeddata", "onloadedmetadata", "onloadstart", "onmousedown", "onmouseenter",
    "onmouseleave", "onmousemove", "onmouseout", "onmouseover", "onmouseup", "onpause", "onplay", "onplaying",
    "onprogress", "onratechange", "onreset", "onresize", "onscroll", "onsecuritypolicyviolation", "onseeked",
    "onseeking", "onselect", "onstalled", "onsubmit", "onsuspend", "ontimeupdate", "ontoggle", "onvolumechange",
    "onwaiting", "onwheel",
];

/// Those that jsdom 20 lacks. Libraries take `ontouchstart` to mean a touch screen.
#[rustfmt::skip]
const RECENT: &[&str] = &[
    "onbeforeinput", "onbeforematch", "onbeforetoggle", "oncontextlost", "oncontextrestored", "oncopy", "oncut",
    "onformdata", "onpaste", "onscrollend", "onslotchange", "onwebkitanimationend", "onwebkitanimationiteration",
    "onwebkitanimationstart", "onwebkittransitionend", "ontouchstart", "ontouchend", "ontouchmove", "ontouchcancel",
    "onauxclick",
];

/// The handlers of the window, which `<body>` shares.
#[rustfmt::skip]
pub(crate) const WINDOW: &[&str] = &[
    "onafterprint", "onbeforeprint", "onbeforeunload", "onhashchange", "onlanguagechange", "onmessage",
    "onmessageerror", "onoffline", "ononline", "onpagehide", "onpageshow", "onpopstate", "onrejectionhandled",
    "onstorage", "onunhandledrejection", "onunload",
];

/// Global handlers that `<body>` also shares with the window.
const SHARED_WITH_BODY: &[&str] = &["onblur", "onerror", "onfocus", "onload", "onresize", "onscroll"];

/// Defines the handlers that HTML and SVG elements, documents and the window all have.
pub(crate) fn define_global(holder: &JsObject, cx: &Context) {
    define(holder, GLOBAL, cx);
    if !Browser::of(cx).options().legacy_jsdom {
        define(holder, RECENT, cx);
    }
}

/// Defines handler properties, given with their `on`, for an event target or its prototype.
pub(crate) fn define(holder: &JsObject, names: &[&'static str], cx: &Context) {
    for &name in names {
        // There are hundreds, so one function is both getter and setter.
        let body = NativeFunction::from_copy_closure(move |this, args, cx| access(name, this, args.first(), cx));
        let name = JsString::from(name);
        let function = js::native_function(name.clone(), 0, body, cx);
        js::define_accessor(holder, name, Some(function.clone()), Some(function), js::PLAIN);
    }
}

fn access(name: &str, this: &JsValue, value: Option<&JsValue>, cx: &mut Context) -> JsResult<JsValue> {
    let mut target = Target::from_this(this, &EVENT_TARGET, cx).ok_or_else(|| js::type_error("Illegal invocation"))?;
    if is_body(&target) && is_shared_with_body(name) {
        target = Target::window(cx);
    }
    let kind = JsString::from(&name[2..]);
    let Some(value) = value else {
        sync_with_attribute(&target, &kind, cx);
        return Ok(stored(&target, &kind, cx).0.into_js(cx));
    };
    let handler = Action::Handler(value.as_object(), attribute(&target, &kind, cx));
    target.change_listeners(cx, |listeners| listeners.set_handler(&kind, handler, false));
    Ok(JsValue::undefined())
}

fn is_body(target: &Target) -> bool {
    target.node().is_some_and(|node| matches!(node.dom().tag(node.id()), Tag::Body | Tag::Frameset))
}

fn is_shared_with_body(name: &str) -> bool {
    WINDOW.contains(&name) || SHARED_WITH_BODY.contains(&name)
}

fn stored(target: &Target, kind: &JsString, cx: &mut Context) -> (Option<JsObject>, Option<JsString>) {
    match target.listeners(cx, |listeners| listeners.handler(kind)).flatten() {
        Some(Action::Handler(handler, source)) => (handler, source),
        _ => (None, None),
    }
}

/// The source of the target's handler in markup.
fn attribute(target: &Target, kind: &JsString, cx: &Context) -> Option<JsString> {
    let is_window = *target == Target::window(cx);
    let element = if is_window { Browser::of(cx).document().related(Dom::body)? } else { target.node()?.clone() };
    let dom = element.dom();
    let is_named =
        |name: &JsString| name.len() == kind.len() + 2 && name.iter().eq("on".encode_utf16().chain(kind.iter()));
    let found = dom.attributes(element.id()).iter().find(|attribute| is_named(&attribute.name))?;
    let name = js::text(&found.name);
    let applies = match is_window {
        true => is_shared_with_body(&name),
        false if is_body(target) && is_shared_with_body(&name) => false,
        false => GLOBAL.contains(&name.as_str()) || RECENT.contains(&name.as_str()),
    };
    // Documents made by scripts, such as a sanitizer's, run no code.
    (applies && dom.owner_document(element.id()) == element.browser().0.document).then(|| found.value.clone())
}

/// Compiles the handler's attribute if that has changed. Doing so on use keeps `setAttribute` free of the check.
pub(super) fn sync_with_attribute(target: &Target, kind: &JsString, cx: &mut Context) {
    let source = attribute(target, kind, cx);
    if source == stored(target, kind, cx).1 {
        return;
    }
    let compiled = source.as_ref().map(|source| compile(target, kind, source, cx));
    let handler = compiled.and_then(|compiled| compiled.map_err(|error| report_uncaught(cx, error)).ok());
    target.change_listeners(cx, |listeners| listeners.set_handler(kind, Action::Handler(handler, source), true));
}

/// The code sees the members of its element, of that element's form and of the document as variables.
fn compile(target: &Target, kind: &JsString, source: &JsString, cx: &mut Context) -> JsResult<JsObject> {
    let mut scopes = Vec::new();
    if let Some(node) = target.node() {
        let element = node.wrapper(cx);
        scopes.push(node.browser().document().wrapper(cx));
        scopes.extend(js::get(&element, "form", cx)?.as_object());
        scopes.push(element);
    }
    let kind = js::text(kind);
    let parameters = if kind == "error" && scopes.is_empty() { "event, source, lineno, colno, error" } else { "event" };
    let withs: String = (0..scopes.len()).map(|index| format!("with(this[{index}])")).collect();
    let code = format!("(function(){{{withs}return function on{kind}({parameters}) {{\n{}\n}}}})", js::text(source));
    let factory = eval_script(cx, &code, &format!("on{kind} attribute"))?;
    js::call(&factory, &js::array(scopes, cx).into(), &[], cx)?.to_object(cx)
}

/// Calls a handler, whose result can cancel the event.
pub(super) fn call(handler: Option<&JsObject>, this: &JsValue, event: &Event, cx: &mut Context) -> JsResult<()> {
    let Some(handler) = handler.filter(|handler| handler.is_callable()) else { return Ok(()) };
    let kind = js::text(&event.state().kind);
    let is_window = this.as_object() == Some(cx.global_object());
    let cancels = if is_window && kind == "error" && event.state().interface.inherits(&ERROR_EVENT) {
        let names = ["message", "filename", "lineno", "colno", "error"];
        let args = names.into_iter().map(|name| js::get(&event.object(), name, cx)).collect::<JsResult<Vec<_>>>()?;
        handler.call(this, &args, cx)?.as_boolean() == Some(true)
    } else {
        let result = handler.call(this, &[event.object().into()], cx)?;
        if kind == "beforeunload" { !result.is_null_or_undefined() } else { result.as_boolean() == Some(false) }
    };
    event.state_mut().canceled |= cancels;
    Ok(())
}

//! `XMLHttpRequest`.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::event_loop::{self, TimerId};
use vuelet_engine::js;

use super::blob::Blob;
use super::encoding::{array_buffer, utf8};
use super::fetch::{normalize_method, resolve_url};
use super::headers::{combined, is_token};
use super::routes::{self, Outcome, Request, Response};
use super::{PROGRESS_HANDLERS, body, fire_progress};
use crate::bindings::{Args, Builder, Error, Fallible, Interface};
use crate::events::{EVENT, EVENT_TARGET, Event, handlers};

const UNSENT: u32 = 0;
const OPENED: u32 = 1;
const HEADERS_RECEIVED: u32 = 2;
const LOADING: u32 = 3;
const DONE: u32 = 4;

const RESPONSE_TYPES: [&str; 6] = ["", "text", "json", "arraybuffer", "blob", "document"];

/// One request, from `open` on.
#[derive(Default)]
struct Exchange {
    request: Option<Request>,
    is_sync: bool,
    is_sent: bool,
    timer: Option<TimerId>,
    response: Option<Response>,
}

#[derive(Default, Trace, Finalize, JsData)]
struct State {
    ready: u32,
    #[unsafe_ignore_trace]
    exchange: Exchange,
    /// Goes up when an exchange is given up, so that what is still to come of it is dropped.
    serial: u32,
    response_type: String,
    /// `response`, which keeps its identity once made.
    parsed: Option<JsValue>,
    mime_type: Option<String>,
    timeout: u32,
    with_credentials: bool,
    upload: Option<JsObject>,
}

type Xhr = JsObject<State>;

pub(super) static XHR_EVENT_TARGET: Interface =
    Interface::new("XMLHttpRequestEventTarget", Some(&EVENT_TARGET), |builder| {
        handlers::define(&builder.class.prototype, PROGRESS_HANDLERS, builder.cx);
        handlers::define(&builder.class.prototype, &["ontimeout"], builder.cx);
    });

pub(super) static XHR_UPLOAD: Interface = Interface::new("XMLHttpRequestUpload", Some(&XHR_EVENT_TARGET), |_| {});

pub(super) static XHR: Interface = Interface::new("XMLHttpRequest", Some(&XHR_EVENT_TARGET), members)
    .constructor(0, |new_target, _, cx| js::instance_for(new_target, State::default(), cx).map(Into::into));

fn read<R>(this: &Xhr, read: impl FnOnce(&State) -> R) -> R {
    read(this.borrow().data())
}

fn change<R>(this: &Xhr, change: impl FnOnce(&mut State) -> R) -> R {
    change(this.borrow_mut().data_mut())
}

fn from_response<R: Default>(this: &Xhr, part: impl FnOnce(&Response) -> R) -> R {
    read(this, |state| state.exchange.response.as_ref().map(part).unwrap_or_default())
}

fn header(this: &Xhr, name: &str) -> Option<String> {
    from_response(this, |response| combined(response.headers.clone()).remove(&name.to_ascii_lowercase()))
}

fn invalid_state() -> Error {
    Error::dom("InvalidStateError", "The object is in an invalid state.")
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Xhr>();
    m.method("open", 2, open);
    m.method("setRequestHeader", 2, set_request_header);
    m.method("send", 0, send);
    m.method("abort", 0, |this, _, cx| Ok(abort(this, cx)?));
    m.method("getResponseHeader", 1, |this, args, cx| Ok(header(this, &args.text(0, cx)?)));
    m.method("getAllResponseHeaders", 0, |this, _, _| {
        let headers = from_response(this, |response| combined(response.headers.clone()));
        Ok(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect::<String>())
    });
    m.method("overrideMimeType", 1, |this, args, cx| {
        let mime_type = args.text(0, cx)?;
        change(this, |state| state.mime_type = Some(mime_type));
        Ok(())
    });
    m.getter("readyState", |this, _| Ok(read(this, |state| state.ready)));
    m.getter("status", |this, _| Ok(from_response(this, |response| response.status)));
    m.getter("statusText", |this, _| Ok(from_response(this, Response::status_text)));
    m.getter("responseURL", |this, _| {
        let url = |it: &Exchange| Some(it.response.as_ref().and(it.request.as_ref())?.url.clone());
        Ok(read(this, |state| url(&state.exchange)).unwrap_or_default())
    });
    m.getter("response", |this, cx| Ok(response(this, cx)?));
    m.getter("responseText", |this, _| if is_text(this) { Ok(text(this)) } else { Err(invalid_state()) });
    m.getter("responseXML", |this, cx| match read(this, |state| state.response_type.clone()).as_str() {
        "" => Ok(document(this, false, cx)?),
        "document" => Ok(response(this, cx)?),
        _ => Err(invalid_state()),
    });
    m.getter("upload", |this, cx| Ok(upload(this, cx)));
    m.accessor(
        "responseType",
        |this, _| Ok(read(this, |state| state.response_type.clone())),
        |this, value, cx| {
            let kind = js::to_text(value, cx)?;
            if read(this, |state| state.ready >= LOADING) {
                return Err(invalid_state());
            }
            if RESPONSE_TYPES.contains(&kind.as_str()) {
                change(this, |state| state.response_type = kind);
            }
            Ok(())
        },
    );
    m.accessor(
        "timeout",
        |this, _| Ok(read(this, |state| state.timeout)),
        |this, value, cx| Ok(value.to_u32(cx).map(|ms| change(this, |state| state.timeout = ms))?),
    );
    m.accessor(
        "withCredentials",
        |this, _| Ok(read(this, |state| state.with_credentials)),
        |this, value, _| {
            change(this, |state| state.with_credentials = value.to_boolean());
            Ok(())
        },
    );
    handlers::define(&builder.class.prototype, &["onreadystatechange"], builder.cx);
    builder.constants(["UNSENT", "OPENED", "HEADERS_RECEIVED", "LOADING", "DONE"].into_iter().zip(UNSENT..));
}

fn upload(this: &Xhr, cx: &mut Context) -> JsObject {
    let upload = read(this, |state| state.upload.clone()).unwrap_or_else(|| XHR_UPLOAD.instance(OrdinaryObject, cx));
    change(this, |state| state.upload.insert(upload).clone())
}

fn is_text(this: &Xhr) -> bool {
    read(this, |state| matches!(state.response_type.as_str(), "" | "text"))
}

fn text(this: &Xhr) -> JsValue {
    let has_begun = read(this, |state| state.ready >= LOADING);
    from_response(this, |response| has_begun.then(|| utf8(&response.body))).unwrap_or_else(|| js::string(""))
}

fn mime_type(this: &Xhr) -> String {
    read(this, |state| state.mime_type.clone()).or_else(|| header(this, "content-type")).unwrap_or_default()
}

fn document(this: &Xhr, allows_html: bool, cx: &mut Context) -> JsResult<JsValue> {
    let kind = match mime_type(this) {
        kind if kind.contains("xml") => "application/xml",
        kind if kind.starts_with("text/html") && allows_html => "text/html",
        _ => return Ok(JsValue::null()),
    };
    let parser = js::intrinsic("DOMParser", cx)?.construct(&[], None, cx)?;
    js::call_method(&parser.into(), "parseFromString", &[text(this), js::string(kind)], cx)
}

fn response(this: &Xhr, cx: &mut Context) -> JsResult<JsValue> {
    if is_text(this) {
        return Ok(text(this));
    }
    if let Some(parsed) = read(this, |state| state.parsed.clone()) {
        return Ok(parsed);
    }
    let is_done = read(this, |state| state.ready == DONE);
    let Some(bytes) = from_response(this, |response| is_done.then(|| response.body.clone())) else {
        return Ok(JsValue::null());
    };
    let parsed = match read(this, |state| state.response_type.clone()).as_str() {
        "json" => js::call_json("parse", &[utf8(&bytes)], cx).unwrap_or(JsValue::null()),
        "blob" => Blob::new(&bytes, &mime_type(this)).into_value(cx),
        "document" => document(this, true, cx)?,
        _ => array_buffer(&bytes, cx)?,
    };
    Ok(change(this, |state| state.parsed.insert(parsed).clone()))
}

fn enter(this: &Xhr, ready: u32, cx: &mut Context) -> JsResult<()> {
    change(this, |state| state.ready = ready);
    Event::new(&EVENT, "readystatechange", cx).dispatch(this.clone().upcast(), cx).map(drop)
}

fn give_up(this: &Xhr, cx: &Context) {
    change(this, |state| {
        state.exchange.timer.into_iter().for_each(|timer| event_loop::clear_timer(cx, timer));
        (state.exchange, state.parsed, state.serial) = (Exchange::default(), None, state.serial + 1);
    });
}

fn open(this: &Xhr, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    let (method, url) = (normalize_method(args.text(0, cx)?), resolve_url(&args.text(1, cx)?, cx));
    let (method, url) =
        method.zip(url).ok_or_else(|| Error::dom("SyntaxError", "The string did not match the expected pattern."))?;
    give_up(this, cx);
    change(this, |state| {
        state.exchange.request = Some(Request { method, url, headers: Vec::new(), body: Vec::new() });
        state.exchange.is_sync = args.len() > 2 && !args.at(2).to_boolean();
    });
    if read(this, |state| state.ready) != OPENED {
        enter(this, OPENED, cx)?;
    }
    Ok(())
}

/// Changes the request, which must be open and not yet sent.
fn prepare<R>(this: &Xhr, prepare: impl FnOnce(&mut Request) -> R) -> Fallible<R> {
    change(this, |state| {
        let is_open = state.ready == OPENED && !state.exchange.is_sent;
        state.exchange.request.as_mut().filter(|_| is_open).map(prepare).ok_or_else(invalid_state)
    })
}

fn set_request_header(this: &Xhr, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    let (name, value) = (args.text(0, cx)?.to_ascii_lowercase(), args.text(1, cx)?.trim_ascii().to_owned());
    if !is_token(&name) || value.contains(['\0', '\r', '\n']) {
        return Err(Error::dom("SyntaxError", "The string did not match the expected pattern."));
    }
    prepare(this, |request| request.headers.push((name, value)))
}

fn send(this: &Xhr, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    let body = (!args.at(0).is_null_or_undefined()).then(|| body::extract(args.at(0), cx)).transpose()?;
    let request = prepare(this, |request| {
        let mut headers = combined(std::mem::take(&mut request.headers));
        if let Some((bytes, kind)) = body.filter(|_| !matches!(request.method.as_str(), "GET" | "HEAD")) {
            request.body = bytes;
            headers.extend(
                kind.filter(|_| !headers.contains_key("content-type")).map(|kind| ("content-type".to_owned(), kind)),
            );
        }
        request.headers = headers.into_iter().collect();
        request.clone()
    })?;
    change(this, |state| state.exchange.is_sent = true);
    let (attempt, timeout) = read(this, |state| ((this.clone(), state.serial), state.timeout));
    if read(this, |state| state.exchange.is_sync) {
        let outcome = routes::send_now(&request, cx);
        let failed = outcome.is_err();
        receive(&attempt, outcome, cx)?;
        return if failed {
            Err(Error::dom("NetworkError", format!("Failed to load '{}'.", request.url)))
        } else {
            Ok(())
        };
    }
    fire_progress(&this.clone().upcast(), "loadstart", 0, 0, cx)?;
    if !request.body.is_empty() {
        fire_progress(&upload(this, cx), "loadstart", 0, request.body.len(), cx)?;
    }
    if !is_current(&attempt) {
        return Ok(());
    }
    if timeout > 0 {
        let waiting = this.clone();
        let timer = event_loop::set_timeout(cx, timeout.into(), move |cx| fail(&waiting, "timeout", cx));
        change(this, |state| state.exchange.timer = Some(timer));
    }
    routes::send(request, attempt, receive, cx);
    Ok(())
}

fn is_current((this, serial): &(Xhr, u32)) -> bool {
    read(this, |state| state.serial == *serial)
}

fn receive(attempt: &(Xhr, u32), outcome: Outcome, cx: &mut Context) -> JsResult<()> {
    let (this, target) = (&attempt.0, attempt.0.clone().upcast());
    let response = match outcome {
        _ if !is_current(attempt) => return Ok(()),
        Ok(response) => response,
        Err(_) => return fail(this, "error", cx),
    };
    let (size, sent) =
        (response.body.len(), read(this, |state| state.exchange.request.as_ref().map_or(0, |it| it.body.len())));
    change(this, |state| {
        state.exchange.timer.take().into_iter().for_each(|timer| event_loop::clear_timer(cx, timer));
        state.exchange.response = Some(response);
    });
    if !read(this, |state| state.exchange.is_sync) {
        for kind in ["progress", "load", "loadend"].into_iter().filter(|_| sent > 0) {
            fire_progress(&upload(this, cx), kind, sent, sent, cx)?;
        }
        // Any listener may abort the request, or open another.
        for ready in [HEADERS_RECEIVED, LOADING] {
            if is_current(attempt) {
                enter(this, ready, cx)?;
            }
        }
        if is_current(attempt) {
            fire_progress(&target, "progress", size, size, cx)?;
        }
    }
    if !is_current(attempt) {
        return Ok(());
    }
    enter(this, DONE, cx)?;
    ["load", "loadend"].into_iter().try_for_each(|kind| fire_progress(&target, kind, size, size, cx))
}

fn fail(this: &Xhr, kind: &str, cx: &mut Context) -> JsResult<()> {
    give_up(this, cx);
    enter(this, DONE, cx)?;
    [kind, "loadend"].into_iter().try_for_each(|kind| fire_progress(&this.clone().upcast(), kind, 0, 0, cx))
}

fn abort(this: &Xhr, cx: &mut Context) -> JsResult<()> {
    if read(this, |state| state.exchange.is_sent && state.ready != DONE) {
        fail(this, "abort", cx)?;
    }
    if read(this, |state| state.ready == DONE) {
        give_up(this, cx);
        change(this, |state| state.ready = UNSENT);
    }
    Ok(())
}

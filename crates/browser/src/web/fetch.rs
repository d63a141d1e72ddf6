//! `fetch`, `Request` and `Response`.

use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsData, JsError, JsNativeError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::body::{self, Message};
use super::headers::{Headers, is_token};
use super::routes::{self, Outcome};
use super::settled;
use crate::bindings::{Args, Builder, Interface, member};
use crate::window;

/// The settings of a request that only a network would act on, and their defaults.
const SETTINGS: [(&str, &str); 7] = [
    ("cache", "default"),
    ("credentials", "same-origin"),
    ("integrity", ""),
    ("mode", "cors"),
    ("redirect", "follow"),
    ("referrer", "about:client"),
    ("referrerPolicy", ""),
];

#[derive(Trace, Finalize, JsData)]
struct Request {
    message: Message,
    method: String,
    url: String,
    signal: Option<JsValue>,
    settings: [Option<JsValue>; SETTINGS.len()],
}

#[derive(Trace, Finalize, JsData)]
struct Response {
    message: Message,
    /// 0 for a network error.
    status: u16,
    status_text: String,
    url: String,
}

impl AsMut<Message> for Request {
    fn as_mut(&mut self) -> &mut Message {
        &mut self.message
    }
}

impl AsMut<Message> for Response {
    fn as_mut(&mut self) -> &mut Message {
        &mut self.message
    }
}

pub(super) static REQUEST: Interface =
    Interface::new("Request", None, request_members).constructor(1, |new_target, args, cx| {
        let request = Request::new(&Args::new(args, &REQUEST, "").require(1)?, cx)?;
        Ok(js::instance_for(new_target, request, cx)?.into())
    });

pub(super) static RESPONSE: Interface =
    Interface::new("Response", None, response_members).constructor(0, |new_target, args, cx| {
        let response = Response::new(js::arg(args, 0), None, js::arg(args, 1), cx)?;
        Ok(js::instance_for(new_target, response, cx)?.into())
    });

/// The standard methods in upper case, others as they are; `None` if it is no method.
pub(super) fn normalize_method(method: String) -> Option<String> {
    let upper = method.to_ascii_uppercase();
    let is_standard = matches!(upper.as_str(), "DELETE" | "GET" | "HEAD" | "OPTIONS" | "POST" | "PUT");
    is_token(&method).then_some(if is_standard { upper } else { method })
}

/// `address` relative to the page, without its fragment.
pub(super) fn resolve_url(address: &str, cx: &mut Context) -> Option<String> {
    Some(window::base_url(cx).join(address).ok()?[..url::Position::AfterQuery].to_owned())
}

impl Request {
    fn plain(method: String, url: String, message: Message) -> Self {
        Self { message, method, url, signal: None, settings: Default::default() }
    }

    fn duplicate(&self, cx: &mut Context) -> JsResult<Self> {
        let Self { message, method, url, signal, settings } = self;
        let message = message.duplicate(cx)?;
        Ok(Self {
            message,
            method: method.clone(),
            url: url.clone(),
            signal: signal.clone(),
            settings: settings.clone(),
        })
    }

    fn new(args: &[JsValue], cx: &mut Context) -> JsResult<Self> {
        let (input, init) = (js::arg(args, 0), js::arg(args, 1));
        let mut request = match input.as_object().and_then(|input| input.downcast::<Self>().ok()) {
            Some(model) => model.borrow().data().duplicate(cx)?,
            None => {
                let address = js::to_text(input, cx)?;
                let url = resolve_url(&address, cx)
                    .ok_or_else(|| js::type_error(format!("Failed to parse URL from {address}")))?;
                Self::plain("GET".to_owned(), url, Message::new(Headers::default(), None, cx))
            }
        };
        if let Some(method) = member(init, "method", cx)? {
            let method = js::to_text(&method, cx)?;
            let invalid = || js::type_error(format!("'{method}' is not a valid HTTP method."));
            request.method = normalize_method(method.clone()).ok_or_else(invalid)?;
        }
        let headers = match member(init, "headers", cx)? {
            Some(headers) => Headers::from_init(&headers, cx)?,
            None => Headers::new(&request.message.header_list()),
        };
        request.message = match member(init, "body", cx)? {
            Some(body) => Message::with_body(headers, &body, cx)?,
            None => Message::new(headers, request.message.body.take(), cx),
        };
        if request.message.body.is_some() && matches!(request.method.as_str(), "GET" | "HEAD") {
            return Err(js::type_error("Request with GET/HEAD method cannot have body."));
        }
        request.signal = member(init, "signal", cx)?.or(request.signal.take()).filter(JsValue::is_object);
        for (setting, (name, _)) in request.settings.iter_mut().zip(SETTINGS) {
            *setting = member(init, name, cx)?.or(setting.take());
        }
        Ok(request)
    }
}

fn request_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Request>>();
    m.getter("method", |this, _| Ok(this.borrow().data().method.clone()));
    m.getter("url", |this, _| Ok(this.borrow().data().url.clone()));
    m.getter("signal", |this, cx| {
        if this.borrow().data().signal.is_none() {
            let controller = js::intrinsic("AbortController", cx)?.construct(&[], None, cx)?;
            let signal = js::get(&controller, "signal", cx)?;
            this.borrow_mut().data_mut().signal = Some(signal);
        }
        Ok(this.borrow().data().signal.clone())
    });
    for (index, (name, default)) in SETTINGS.into_iter().enumerate() {
        m.getter(name, move |this, _| {
            Ok(this.borrow().data().settings[index].clone().unwrap_or_else(|| js::string(default)))
        });
    }
    m.method("clone", 0, |this, _, cx| Ok(REQUEST.instance(this.borrow().data().duplicate(cx)?, cx)));
    body::members::<Request>(builder);
}

impl Response {
    fn new(body: &JsValue, kind: Option<&str>, init: &JsValue, cx: &mut Context) -> JsResult<Self> {
        let status = member(init, "status", cx)?.map_or(Ok(200), |status| status.to_uint16(cx))?;
        if !(200..600).contains(&status) {
            return Err(js::range_error("init[\"status\"] must be in the range of 200 to 599, inclusive."));
        }
        if matches!(status, 204 | 205 | 304) && !body.is_null_or_undefined() {
            return Err(js::type_error(format!("Response constructor: Invalid response status code {status}")));
        }
        let status_text =
            member(init, "statusText", cx)?.map(|text| js::to_text(&text, cx)).transpose()?.unwrap_or_default();
        let mut headers = Headers::from_init(&member(init, "headers", cx)?.unwrap_or_default(), cx)?;
        headers.imply_type(kind.map(str::to_owned));
        Ok(Self { message: Message::with_body(headers, body, cx)?, status, status_text, url: String::new() })
    }

    fn bare(status: u16, headers: &[(String, String)], cx: &mut Context) -> JsValue {
        let message = Message::new(Headers::new(headers), None, cx);
        RESPONSE.instance(Self { message, status, status_text: String::new(), url: String::new() }, cx).into()
    }
}

fn response_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Response>>();
    m.getter("status", |this, _| Ok(this.borrow().data().status));
    m.getter("statusText", |this, _| Ok(this.borrow().data().status_text.clone()));
    m.getter("ok", |this, _| Ok((200..300).contains(&this.borrow().data().status)));
    m.getter("url", |this, _| Ok(this.borrow().data().url.clone()));
    m.getter("type", |this, _| {
        Ok(match this.borrow().data() {
            Response { status: 0, .. } => "error",
            Response { url, .. } if url.is_empty() => "default",
            _ => "basic",
        })
    });
    m.fixed(&["redirected"], false);
    m.method("clone", 0, |this, _, cx| {
        let this = this.borrow();
        let Response { message, status, status_text, url } = this.data();
        let copy = Response {
            message: message.duplicate(cx)?,
            status: *status,
            status_text: status_text.clone(),
            url: url.clone(),
        };
        Ok(RESPONSE.instance(copy, cx))
    });
    body::members::<Response>(builder);
    let statics: [(&str, usize, js::Native); _] = [
        ("error", 0, |_, _, cx| Ok(Response::bare(0, &[], cx))),
        ("json", 1, |_, args, cx| {
            let text = js::call_json("stringify", std::slice::from_ref(js::arg(args, 0)), cx)?;
            Ok(RESPONSE.instance(Response::new(&text, Some("application/json"), js::arg(args, 1), cx)?, cx).into())
        }),
        ("redirect", 1, |_, args, cx| {
            let url = resolve_url(&js::string_arg(args, 0, cx)?, cx).ok_or_else(|| js::type_error("Invalid URL"))?;
            let status = if js::arg(args, 1).is_undefined() { 302 } else { args[1].to_uint16(cx)? };
            Ok(Response::bare(status, &[("location".to_owned(), url)], cx))
        }),
    ];
    for (name, length, body) in statics {
        js::method(&builder.class.constructor, name, length, body, js::PLAIN, builder.cx);
    }
}

/// `request` as a script's route sees it.
pub(super) fn request_object(request: &routes::Request, cx: &mut Context) -> JsValue {
    let message =
        Message::new(Headers::new(&request.headers), Some(request.body.clone()).filter(|body| !body.is_empty()), cx);
    REQUEST.instance(Request::plain(request.method.clone(), request.url.clone(), message), cx).into()
}

/// What a route means by answering with `value`, if that is a `Response`. It can be used any number of times.
pub(super) fn response_of(value: &JsValue) -> Option<Outcome> {
    let object = value.as_object()?;
    let response = object.downcast_ref::<Response>()?;
    let (headers, body) = (response.message.header_list(), response.message.body.clone().unwrap_or_default());
    Some(match response.status {
        0 => Err(js::error("The route answered with a network error")),
        status => Ok(routes::Response { status, headers, body }),
    })
}

pub(super) fn fetch(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    start(args, cx).or_else(|error| settled(Err(error), cx)).map(Into::into)
}

fn start(args: &[JsValue], cx: &mut Context) -> JsResult<JsObject> {
    let request = Request::new(args, cx)?;
    let (promise, resolvers) = JsPromise::new_pending(cx);
    if let Some(signal) = &request.signal {
        if js::get_value(signal, "aborted", cx)?.to_boolean() {
            return Err(JsError::from_opaque(js::get_value(signal, "reason", cx)?));
        }
        let abort = |signal: &JsValue, _: &[JsValue], reject: &JsValue, cx: &mut Context| {
            js::call(reject, &JsValue::undefined(), &[js::get_value(signal, "reason", cx)?], cx)
        };
        let listener = js::closure("", 0, resolvers.reject.clone().into(), abort, cx);
        js::call_method(signal, "addEventListener", &[js::string("abort"), listener.into()], cx)?;
    }
    let (headers, body) = (request.message.header_list(), request.message.body.clone().unwrap_or_default());
    let sent = routes::Request { method: request.method.clone(), url: request.url.clone(), headers, body };
    routes::send(sent, (resolvers, request.url.clone()), finish, cx);
    Ok(promise.into())
}

fn finish((resolvers, url): &(ResolvingFunctions, String), outcome: Outcome, cx: &mut Context) -> JsResult<()> {
    let (settle, value) = match outcome {
        Ok(answer) => {
            let (status, status_text) = (answer.status, answer.status_text().to_owned());
            let message = Message::new(Headers::new(&answer.headers), Some(answer.body), cx);
            (&resolvers.resolve, RESPONSE.instance(Response { message, status, status_text, url: url.clone() }, cx))
        }
        Err(cause) => {
            let cause = JsError::from_opaque(js::error_value(cause, cx));
            (&resolvers.reject, JsNativeError::typ().with_message("Failed to fetch").with_cause(cause).into_opaque(cx))
        }
    };
    settle.call(&JsValue::undefined(), &[value.into()], cx).map(drop)
}

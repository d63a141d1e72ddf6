//! The routes that answer `fetch` and `XMLHttpRequest`.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use url::{Position, Url};
use vuelet_engine::console::{self, Level};
use vuelet_engine::{event_loop, js};

use super::{body, fetch};

/// What the page asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// Such as `GET`.
    pub method: String,
    /// The whole URL, without its fragment.
    pub url: String,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    /// Empty if there is none.
    pub body: Vec<u8>,
}

/// What a route answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// Such as 200.
    pub status: u16,
    /// Names may be in any case.
    pub headers: Vec<(String, String)>,
    /// The bytes of the body.
    pub body: Vec<u8>,
}

impl Response {
    /// A 200 with `body`.
    pub fn new(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, headers: vec![("content-type".to_owned(), content_type.to_owned())], body: body.into() }
    }

    pub(super) fn status_text(&self) -> &'static str {
        http::StatusCode::from_u16(self.status).ok().and_then(|status| status.canonical_reason()).unwrap_or_default()
    }
}

#[derive(Clone)]
enum Answer {
    Native(Rc<dyn Fn(&Request) -> Response>),
    Script(JsValue),
}

#[derive(Default)]
struct Routes(RefCell<Vec<(String, Answer)>>);

/// Answers the requests that match `pattern`, which is an optional method and a URL or path, as in
/// `POST /api/users/*`. `*` matches anything; a path matches on every host; and the query is compared only if
/// the pattern has one. Of several routes that match, the last added wins.
pub fn add_route(cx: &mut Context, pattern: &str, answer: impl Fn(&Request) -> Response + 'static) {
    js::state::<Routes>(cx).0.borrow_mut().push((pattern.to_owned(), Answer::Native(Rc::new(answer))));
}

/// `vuelet.route(pattern, answer)`. The answer is a `Response`, a body, or data to send as JSON; or a function
/// from the `Request` to one of these, which may be `async`. If it throws, the request fails as a network error.
pub(super) fn route(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let pattern = js::arg(args, 0).as_string().filter(|_| args.len() > 1);
    let pattern =
        pattern.ok_or_else(|| js::type_error("vuelet.route takes a pattern, such as 'GET /api/*', and an answer"))?;
    js::state::<Routes>(cx).0.borrow_mut().push((js::text(&pattern), Answer::Script(args[1].clone())));
    Ok(JsValue::undefined())
}

fn matches(pattern: &str, request: &Request) -> bool {
    let with_method = pattern.split_once(' ').filter(|(method, _)| method.bytes().all(|it| it.is_ascii_alphabetic()));
    let (method, pattern) = with_method.unwrap_or((&request.method, pattern));
    let Ok(url) = Url::parse(&request.url) else { return false };
    let start = if pattern.starts_with('/') { Position::BeforePath } else { Position::BeforeScheme };
    let text = &url[start..if pattern.contains('?') { Position::AfterQuery } else { Position::AfterPath }];
    let decoded = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
    method.eq_ignore_ascii_case(&request.method) && (matches_glob(pattern, text) || matches_glob(pattern, &decoded))
}

fn matches_glob(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}

/// What became of a request; an error is why there is no response.
pub(super) type Outcome = JsResult<Response>;

/// An outcome, or a script's promise of an answer.
enum Reply {
    Now(Outcome),
    Later(JsPromise),
}

fn ask(request: &Request, cx: &mut Context) -> Reply {
    let routes = js::state::<Routes>(cx);
    let answer = routes.0.borrow().iter().rev().find(|route| matches(&route.0, request)).map(|route| route.1.clone());
    let value = match answer {
        Some(Answer::Native(answer)) => return Reply::Now(Ok(answer(request))),
        Some(Answer::Script(answer)) if answer.is_callable() => {
            js::call(&answer, &JsValue::undefined(), &[fetch::request_object(request, cx)], cx)
        }
        Some(Answer::Script(answer)) => Ok(answer),
        None => {
            let problem = format!("No route answers {} {}", request.method, request.url);
            console::write(cx, Level::Error, &format!("{problem}; supply one with --route or vuelet.route()."));
            Err(js::error(problem))
        }
    };
    match value.as_ref().ok().and_then(JsValue::as_promise) {
        Some(promise) => Reply::Later(promise),
        None => Reply::Now(value.and_then(|value| to_response(&value, cx))),
    }
}

fn to_response(answer: &JsValue, cx: &mut Context) -> Outcome {
    if let Some(response) = fetch::response_of(answer) {
        return response;
    }
    if answer.is_undefined() {
        return Ok(Response { status: 204, headers: Vec::new(), body: Vec::new() });
    }
    if answer.is_string() || super::blob::Blob::of(answer).is_some() || super::encoding::bytes_of(answer, cx)?.is_some()
    {
        let (bytes, kind) = body::extract(answer, cx)?;
        return Ok(Response::new(kind.as_deref().unwrap_or("application/octet-stream"), bytes));
    }
    Ok(Response::new(
        "application/json",
        js::to_text(&js::call_json("stringify", std::slice::from_ref(answer), cx)?, cx)?,
    ))
}

/// The outcome of a synchronous request, which cannot wait for a promise.
pub(super) fn send_now(request: &Request, cx: &mut Context) -> Outcome {
    let outcome = match ask(request, cx) {
        Reply::Now(outcome) => outcome,
        Reply::Later(promise) => match promise.state() {
            PromiseState::Fulfilled(answer) => to_response(&answer, cx),
            _ => Err(js::error("A synchronous request cannot wait for its route")),
        },
    };
    delivered(outcome, request.method == "HEAD")
}

/// A route that names no method answers `HEAD` too, which gets no body.
fn delivered(outcome: Outcome, is_head: bool) -> Outcome {
    outcome.map(|response| if is_head { Response { body: Vec::new(), ..response } } else { response })
}

/// Asks the routes in a later task, and hands `done` the outcome along with `state`.
pub(super) fn send<T: Trace + Clone + 'static>(
    request: Request,
    state: T,
    done: fn(&T, Outcome, &mut Context) -> JsResult<()>,
    cx: &Context,
) {
    #[derive(Trace, Finalize)]
    struct Waiting<T: Trace + 'static>(T, bool);

    event_loop::queue_task(cx, move |cx| {
        let is_head = request.method == "HEAD";
        let promise = match ask(&request, cx) {
            Reply::Now(outcome) => return done(&state, delivered(outcome, is_head), cx),
            Reply::Later(promise) => promise,
        };
        let reaction = |is_answer| {
            let react =
                move |_: &JsValue, args: &[JsValue], Waiting(state, is_answer): &Waiting<T>, cx: &mut Context| {
                    let value = js::arg(args, 0);
                    let outcome =
                        if *is_answer { to_response(value, cx) } else { Err(JsError::from_opaque(value.clone())) };
                    done(state, delivered(outcome, is_head), cx).map(|()| JsValue::undefined())
                };
            js::closure("", 1, Waiting(state.clone(), is_answer), react, cx).into()
        };
        js::when_settled(promise.into(), &[reaction(true), reaction(false)], cx).map(drop)
    });
}

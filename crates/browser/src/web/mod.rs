//! URLs, bytes and requests. A request is answered by a route, and never reaches a network.

mod blob;
mod body;
mod encoding;
mod fetch;
mod file_reader;
mod form_data;
mod headers;
mod pairs;
mod routes;
mod url;
mod web_socket;
mod xhr;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js;

use crate::bindings::Interface;
use crate::events::{Event, PROGRESS_EVENT};
pub use routes::{Request, Response, add_route};

pub(crate) static INTERFACES: &[&Interface] = &[
    &blob::BLOB,
    &blob::FILE,
    &encoding::TEXT_DECODER,
    &encoding::TEXT_ENCODER,
    &fetch::REQUEST,
    &fetch::RESPONSE,
    &file_reader::FILE_READER,
    &form_data::FORM_DATA,
    &headers::HEADERS,
    &url::URL,
    &url::URL_SEARCH_PARAMS,
    &web_socket::WEB_SOCKET,
    &xhr::XHR,
    &xhr::XHR_EVENT_TARGET,
    &xhr::XHR_UPLOAD,
];

pub(crate) fn install(cx: &mut Context) {
    let functions: [(&str, js::Native); _] =
        [("atob", encoding::atob), ("btoa", encoding::btoa), ("fetch", fetch::fetch)];
    for (name, body) in functions {
        js::method(&cx.global_object(), name, 1, body, js::PLAIN, cx);
    }
    let api = |cx: &mut Context| {
        let route = js::function("route", 2, routes::route, cx);
        Ok(js::object_from([("route", route.into())], cx).into())
    };
    js::lazy_global("vuelet", api, cx);
}

/// The handlers of something that loads.
const PROGRESS_HANDLERS: &[&str] = &["onloadstart", "onprogress", "onload", "onabort", "onerror", "onloadend"];

fn fire_progress(target: &JsObject, kind: &str, loaded: usize, total: usize, cx: &mut Context) -> JsResult<()> {
    let event = Event::new(&PROGRESS_EVENT, kind, cx).with("lengthComputable", total > 0);
    event.with("loaded", loaded).with("total", total).dispatch(target.clone(), cx).map(drop)
}

/// The items of `value`, or `None` if it is not iterable.
fn sequence(value: &JsValue, cx: &mut Context) -> JsResult<Option<Vec<JsValue>>> {
    if !value.is_object() || js::get_value(value, boa_engine::JsSymbol::iterator(), cx)?.is_null_or_undefined() {
        return Ok(None);
    }
    let array = cx.intrinsics().constructors().array().constructor().into();
    js::elements(&js::call_method(&array, "from", std::slice::from_ref(value), cx)?.to_object(cx)?, cx).map(Some)
}

/// A promise that has already settled as `result`.
fn settled(result: JsResult<JsValue>, cx: &mut Context) -> JsResult<JsObject> {
    Ok(boa_engine::object::builtins::JsPromise::from_result(result, cx)?.into())
}

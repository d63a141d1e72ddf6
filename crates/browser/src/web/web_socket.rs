//! `WebSocket`. There is no network, so each one fails to connect.

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use url::Url;
use vuelet_engine::{event_loop, js};

use crate::bindings::{Builder, Error, Interface};
use crate::dom_exception;
use crate::events::{CLOSE_EVENT, EVENT, EVENT_TARGET, Event, handlers};

const CONNECTING: u32 = 0;
const CLOSING: u32 = 2;
const CLOSED: u32 = 3;
/// The code of a connection that ended without a closing handshake.
const ABNORMAL_CLOSURE: u32 = 1006;

#[derive(Trace, Finalize, JsData)]
struct Socket {
    url: JsString,
    state: u32,
}

pub(super) static WEB_SOCKET: Interface =
    Interface::new("WebSocket", Some(&EVENT_TARGET), members).constructor(1, construct);

fn construct(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let address = js::string_arg(args, 0, cx)?;
    let Some(url) = Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "ws" | "wss")) else {
        return Err(dom_exception("SyntaxError", &format!("The URL '{address}' is invalid."), cx));
    };
    let socket = js::instance_for(new_target, Socket { url: url.as_str().into(), state: CONNECTING }, cx)?;
    let failing = socket.clone();
    event_loop::queue_task(cx, move |cx| {
        js::this_data::<Socket>(&failing.clone().into())?.borrow_mut().data_mut().state = CLOSED;
        Event::new(&EVENT, "error", cx).dispatch(failing.clone(), cx)?;
        Event::new(&CLOSE_EVENT, "close", cx).with("code", ABNORMAL_CLOSURE).dispatch(failing.clone(), cx).map(drop)
    });
    Ok(socket.into())
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Socket>>();
    builder.constants(["CONNECTING", "OPEN", "CLOSING", "CLOSED"].into_iter().zip(0..));
    m.getter("url", |this, _| Ok(this.borrow().data().url.clone()));
    m.getter("readyState", |this, _| Ok(this.borrow().data().state));
    m.fixed(&["bufferedAmount"], 0_u32);
    m.fixed(&["extensions", "protocol"], "");
    m.method("send", 1, |this, _, _| match this.borrow().data().state {
        CONNECTING => Err(Error::dom("InvalidStateError", "Still in CONNECTING state.")),
        _ => Ok(()),
    });
    m.method("close", 0, |this, _, _| {
        let mut socket = this.borrow_mut();
        socket.data_mut().state = socket.data().state.max(CLOSING);
        Ok(())
    });
    handlers::define(&builder.class.prototype, &["onopen", "onerror", "onclose", "onmessage"], builder.cx);
}

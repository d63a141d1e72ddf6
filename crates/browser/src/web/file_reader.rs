//! `FileReader`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use boa_engine::{Context, JsData, JsObject, JsResult, JsStr, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use encoding_rs::{Encoding, UTF_8};
use vuelet_engine::event_loop::{self, TimerId};
use vuelet_engine::js;

use super::blob::{BLOB, Blob};
use super::encoding::array_buffer;
use super::{PROGRESS_HANDLERS, fire_progress};
use crate::bindings::{Args, Builder, Error, Fallible, Interface};
use crate::events::{EVENT_TARGET, handlers};

const EMPTY: u32 = 0;
const LOADING: u32 = 1;
const DONE: u32 = 2;

#[derive(Default, Trace, Finalize, JsData)]
struct Reader {
    state: u32,
    result: Option<JsValue>,
    #[unsafe_ignore_trace]
    timer: Option<TimerId>,
}

/// Makes the result from the blob and the arguments.
type Convert = fn(&Blob, Args<'_>, &mut Context) -> JsResult<JsValue>;

pub(super) static FILE_READER: Interface = Interface::new("FileReader", Some(&EVENT_TARGET), members)
    .constructor(0, |new_target, _, cx| js::instance_for(new_target, Reader::default(), cx).map(Into::into));

fn members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Reader>>();
    let readers: [(&str, Convert); _] = [
        ("readAsArrayBuffer", |blob, _, cx| array_buffer(&blob.bytes, cx)),
        ("readAsBinaryString", |blob, _, _| Ok(JsString::from(JsStr::latin1(&blob.bytes)).into())),
        ("readAsText", |blob, args, cx| {
            let encoding = Encoding::for_label(args.text(1, cx)?.as_bytes()).unwrap_or(UTF_8);
            Ok(js::string(&encoding.decode(&blob.bytes).0))
        }),
        ("readAsDataURL", |blob, _, _| {
            let kind = if blob.kind.is_empty() { "application/octet-stream" } else { &blob.kind };
            Ok(js::string(&format!("data:{kind};base64,{}", BASE64_STANDARD.encode(&blob.bytes))))
        }),
    ];
    for (name, convert) in readers {
        m.method(name, 1, move |this, args, cx| read(this, args, convert, cx));
    }
    m.method("abort", 0, |this, _, cx| Ok(abort(this, cx)?));
    m.getter("readyState", |this, _| Ok(this.borrow().data().state));
    m.getter("result", |this, _| Ok(this.borrow().data().result.clone()));
    m.fixed(&["error"], None::<bool>);
    handlers::define(&builder.class.prototype, PROGRESS_HANDLERS, builder.cx);
    builder.constants([("EMPTY", EMPTY), ("LOADING", LOADING), ("DONE", DONE)]);
}

fn read(this: &JsObject<Reader>, args: Args<'_>, convert: Convert, cx: &mut Context) -> Fallible<()> {
    let blob = args.instance::<JsObject<Blob>>(0, &BLOB, cx)?.borrow().data().clone();
    if this.borrow().data().state == LOADING {
        return Err(Error::dom("InvalidStateError", "The object is in an invalid state."));
    }
    let (result, size, reader) = (convert(&blob, args, cx)?, blob.bytes.len(), this.clone());
    let timer = event_loop::set_timeout(cx, 1.0, move |cx| {
        let target = reader.clone().upcast();
        fire_progress(&target, "loadstart", 0, 0, cx)?;
        fire_progress(&target, "progress", size, size, cx)?;
        if reader.borrow().data().state != LOADING {
            return Ok(());
        }
        *reader.borrow_mut().data_mut() = Reader { state: DONE, result: Some(result), timer: None };
        ["load", "loadend"].into_iter().try_for_each(|kind| fire_progress(&target, kind, size, size, cx))
    });
    *this.borrow_mut().data_mut() = Reader { state: LOADING, result: None, timer: Some(timer) };
    Ok(())
}

fn abort(this: &JsObject<Reader>, cx: &mut Context) -> JsResult<()> {
    this.borrow_mut().data_mut().result = None;
    let Some(timer) = this.borrow_mut().data_mut().timer.take() else { return Ok(()) };
    event_loop::clear_timer(cx, timer);
    this.borrow_mut().data_mut().state = DONE;
    ["abort", "loadend"].into_iter().try_for_each(|kind| fire_progress(&this.clone().upcast(), kind, 0, 0, cx))
}

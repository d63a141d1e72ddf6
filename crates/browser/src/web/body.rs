//! The bodies of requests and responses.

use boa_engine::object::NativeObject;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::blob::Blob;
use super::encoding::{array_buffer, bytes_of, utf8};
use super::form_data::{FORM_DATA, FormData};
use super::headers::Headers;
use super::settled;
use super::url::{SearchParams, parse_query};
use crate::bindings::Builder;

/// What a `Request` and a `Response` both have.
#[derive(Trace, Finalize)]
pub(super) struct Message {
    pub(super) headers: JsObject<Headers>,
    pub(super) body: Option<Vec<u8>>,
    is_used: bool,
}

/// The bytes that `value` is sent as, and the content type that they imply.
pub(super) fn extract(value: &JsValue, cx: &mut Context) -> JsResult<(Vec<u8>, Option<String>)> {
    let object = value.as_object();
    if let Some(form) = object.as_ref().and_then(JsObject::downcast_ref::<FormData>) {
        let (bytes, kind) = form.multipart();
        return Ok((bytes, Some(kind)));
    }
    if let Some(params) = object.as_ref().and_then(JsObject::downcast_ref::<SearchParams>) {
        return Ok((params.query().into(), Some("application/x-www-form-urlencoded;charset=UTF-8".to_owned())));
    }
    Ok(match (Blob::of(value), bytes_of(value, cx)?) {
        (Some(blob), _) => (blob.bytes.to_vec(), Some(blob.kind.clone()).filter(|kind| !kind.is_empty())),
        (_, Some(bytes)) => (bytes, None),
        _ => (js::to_text(value, cx)?.into(), Some("text/plain;charset=UTF-8".to_owned())),
    })
}

impl Message {
    pub(super) fn new(headers: Headers, body: Option<Vec<u8>>, cx: &mut Context) -> Self {
        Self { headers: headers.into_object(cx), body, is_used: false }
    }

    /// With the body that a script gave, if it gave one.
    pub(super) fn with_body(mut headers: Headers, body: &JsValue, cx: &mut Context) -> JsResult<Self> {
        let (body, kind) = (!body.is_null_or_undefined()).then(|| extract(body, cx)).transpose()?.unzip();
        headers.imply_type(kind.flatten());
        Ok(Self::new(headers, body, cx))
    }

    pub(super) fn header_list(&self) -> Vec<(String, String)> {
        self.headers.borrow().data().to_list()
    }

    fn check_unused(&self) -> JsResult<()> {
        if self.is_used { Err(js::type_error("Body is unusable: Body has already been read")) } else { Ok(()) }
    }

    pub(super) fn duplicate(&self, cx: &mut Context) -> JsResult<Self> {
        self.check_unused()?;
        Ok(Self::new(Headers::new(&self.header_list()), self.body.clone(), cx))
    }

    /// The body and its content type. A body can be read once.
    fn consume(&mut self) -> JsResult<(Vec<u8>, String)> {
        self.check_unused()?;
        self.is_used = self.body.is_some();
        Ok((self.body.clone().unwrap_or_default(), self.headers.borrow().data().content_type().unwrap_or_default()))
    }
}

fn form_data(bytes: &[u8], kind: &str, cx: &mut Context) -> JsResult<JsValue> {
    let form = match kind.split_once("boundary=") {
        Some((_, boundary)) => FormData::parse(bytes, boundary.trim_matches('"'), cx),
        None => kind.starts_with("application/x-www-form-urlencoded").then(|| FormData::new(parse_query(bytes))),
    };
    Ok(FORM_DATA.instance(form.ok_or_else(|| js::type_error("Failed to parse body as FormData."))?, cx).into())
}

pub(super) fn members<T: NativeObject + AsMut<Message>>(builder: &Builder<'_>) {
    type Read = fn(&[u8], &str, &mut Context) -> JsResult<JsValue>;
    let readers: [(&str, Read); _] = [
        ("text", |bytes, _, _| Ok(utf8(bytes))),
        ("json", |bytes, _, cx| js::call_json("parse", &[utf8(bytes)], cx)),
        ("arrayBuffer", |bytes, _, cx| array_buffer(bytes, cx)),
        ("blob", |bytes, kind, cx| Ok(Blob::new(bytes, kind).into_value(cx))),
        ("formData", form_data),
    ];
    let m = builder.of::<JsObject<T>>();
    for (name, read) in readers {
        m.method(name, 0, move |this, _, cx| {
            let body = this.borrow_mut().data_mut().as_mut().consume();
            Ok(settled(body.and_then(|(bytes, kind)| read(&bytes, &kind, cx)), cx)?)
        });
    }
    m.getter("headers", |this, _| Ok(this.borrow_mut().data_mut().as_mut().headers.clone().upcast()));
    m.getter("bodyUsed", |this, _| Ok(this.borrow_mut().data_mut().as_mut().is_used));
}

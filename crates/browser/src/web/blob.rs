//! `Blob` and `File`.

use std::rc::Rc;

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::encoding::{array_buffer, bytes_of, utf8};
use super::{sequence, settled};
use crate::bindings::{Args, Builder, Interface, member};

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_empty_trace)]
pub(super) struct Blob {
    pub(super) bytes: Rc<[u8]>,
    pub(super) kind: String,
    /// A file's name, and when it was last modified.
    pub(super) file: Option<(String, f64)>,
}

impl Blob {
    pub(super) fn new(bytes: &[u8], kind: &str) -> Self {
        let is_printable = kind.bytes().all(|byte| (0x20..0x7F).contains(&byte));
        Self {
            bytes: bytes.into(),
            kind: if is_printable { kind.to_ascii_lowercase() } else { String::new() },
            file: None,
        }
    }

    pub(super) fn of(value: &JsValue) -> Option<Self> {
        value.as_object()?.downcast_ref::<Self>().map(|blob| blob.clone())
    }

    /// The same contents as a file that was modified just now.
    pub(super) fn named(mut self, name: String, cx: &Context) -> Self {
        self.file = Some((name, cx.clock().system_time_millis() as f64));
        self
    }

    pub(super) fn into_value(self, cx: &mut Context) -> JsValue {
        if self.file.is_some() { &FILE } else { &BLOB }.instance(self, cx).into()
    }

    fn from_parts(args: Args<'_>, options: &JsValue, cx: &mut Context) -> JsResult<Self> {
        let parts = match args.given(0) {
            Some(parts) => sequence(parts, cx)?.ok_or_else(|| args.error("parameter 1 is not an iterable object."))?,
            None => Vec::new(),
        };
        let mut bytes = Vec::new();
        for part in &parts {
            match (Self::of(part), bytes_of(part, cx)?) {
                (Some(blob), _) => bytes.extend_from_slice(&blob.bytes),
                (_, Some(buffer)) => bytes.extend(buffer),
                _ => bytes.extend(js::to_text(part, cx)?.bytes()),
            }
        }
        let kind = member(options, "type", cx)?.map(|kind| js::to_text(&kind, cx)).transpose()?;
        Ok(Self::new(&bytes, &kind.unwrap_or_default()))
    }
}

pub(super) static BLOB: Interface = Interface::new("Blob", None, members).constructor(0, |new_target, args, cx| {
    let blob = Blob::from_parts(Args::new(args, &BLOB, ""), js::arg(args, 1), cx)?;
    Ok(js::instance_for(new_target, blob, cx)?.into())
});

pub(super) static FILE: Interface = Interface::new("File", Some(&BLOB), |builder| {
    let m = builder.of::<JsObject<Blob>>();
    m.getter("name", |this, _| Ok(this.borrow().data().file.clone().map(|file| file.0)));
    m.getter("lastModified", |this, _| Ok(this.borrow().data().file.as_ref().map(|file| file.1)));
})
.constructor(2, |new_target, args, cx| {
    let args = Args::new(args, &FILE, "").require(2)?;
    let mut blob = Blob::from_parts(args, args.at(2), cx)?.named(args.text(1, cx)?, cx);
    if let (Some(file), Some(modified)) = (&mut blob.file, member(args.at(2), "lastModified", cx)?) {
        file.1 = modified.to_number(cx)? as i64 as f64;
    }
    Ok(js::instance_for(new_target, blob, cx)?.into())
});

fn members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Blob>>();
    let bytes = |this: &JsObject<Blob>| this.borrow().data().bytes.clone();
    m.getter("size", move |this, _| Ok(bytes(this).len()));
    m.getter("type", |this, _| Ok(this.borrow().data().kind.clone()));
    m.method("slice", 0, move |this, args, cx| {
        let bytes = bytes(this);
        let mut position = |index, default: usize| {
            let at = args.given(index).map_or(Ok(default as f64), |at| at.to_number(cx))?;
            JsResult::Ok((if at < 0.0 { bytes.len() as f64 + at } else { at } as usize).min(bytes.len()))
        };
        let range = position(0, 0)?..position(1, bytes.len())?;
        let kind = args.given(2).map(|kind| js::to_text(kind, cx)).transpose()?.unwrap_or_default();
        Ok(Blob::new(bytes.get(range).unwrap_or_default(), &kind).into_value(cx))
    });
    m.method("text", 0, move |this, _, cx| Ok(settled(Ok(utf8(&bytes(this))), cx)?));
    m.method("arrayBuffer", 0, move |this, _, cx| Ok(settled(array_buffer(&bytes(this), cx), cx)?));
}

//! `Headers`.

use std::collections::BTreeMap;

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::pairs::{self, Pair, Pairs};
use crate::bindings::Interface;

#[derive(Default, Trace, Finalize, JsData)]
pub(super) struct Headers(Vec<Pair>);

pub(super) static HEADERS: Interface = Interface::new("Headers", None, pairs::members::<Headers>)
    .constructor(0, |new_target, args, cx| {
        Ok(js::instance_for(new_target, Headers::from_init(js::arg(args, 0), cx)?, cx)?.into())
    });

/// Headers as they are read: in lower case and in order, with the values of each name joined.
pub(super) fn combined(headers: impl IntoIterator<Item = (String, String)>) -> BTreeMap<String, String> {
    let mut combined = BTreeMap::new();
    for (name, value) in headers {
        combined.entry(name.to_ascii_lowercase()).and_modify(|old| *old = format!("{old}, {value}")).or_insert(value);
    }
    combined
}

impl Headers {
    pub(super) fn new(headers: &[(String, String)]) -> Self {
        Self(headers.iter().map(|(name, value)| (name.to_ascii_lowercase(), js::string(value))).collect())
    }

    pub(super) fn from_init(init: &JsValue, cx: &mut Context) -> JsResult<Self> {
        if init.is_undefined() {
            Ok(Self::default())
        } else {
            pairs::from_init::<Self>(&init.to_object(cx)?, cx).map(Self)
        }
    }

    pub(super) fn into_object(self, cx: &mut Context) -> JsObject<Self> {
        let prototype = HEADERS.class(cx).prototype;
        JsObject::new(cx.root_shape(), prototype, self)
    }

    pub(super) fn to_list(&self) -> Vec<(String, String)> {
        combined(self.0.iter().map(|(name, value)| (name.clone(), pairs::text(value)))).into_iter().collect()
    }

    pub(super) fn content_type(&self) -> Option<String> {
        self.0.iter().find(|pair| pair.0 == "content-type").map(|pair| pairs::text(&pair.1))
    }

    /// Gives the content type that a body implies, unless one is set.
    pub(super) fn imply_type(&mut self, kind: Option<String>) {
        if let (None, Some(kind)) = (self.content_type(), kind) {
            self.0.push(("content-type".to_owned(), js::string(&kind)));
        }
    }
}

/// Whether `text` can name a header or a method.
pub(super) fn is_token(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

impl Pairs for Headers {
    fn list(&mut self) -> &mut Vec<Pair> {
        &mut self.0
    }

    fn visible(&mut self) -> Vec<Pair> {
        self.to_list().into_iter().map(|(name, value)| (name, js::string(&value))).collect()
    }

    fn name(name: &JsValue, cx: &mut Context) -> JsResult<String> {
        match js::to_text(name, cx)? {
            name if is_token(&name) => Ok(name.to_ascii_lowercase()),
            name => Err(js::type_error(format!("\"{name}\" is an invalid header name."))),
        }
    }

    fn value(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        match js::string_arg(args, 0, cx)?.trim_ascii() {
            value if value.contains(['\0', '\r', '\n']) => {
                Err(js::type_error(format!("\"{value}\" is an invalid header value.")))
            }
            value => Ok(js::string(value)),
        }
    }
}

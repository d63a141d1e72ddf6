//! Arguments and results.

use std::ops::Deref;

use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue};
use vuelet_dom::{Namespace, NodeId};
use vuelet_engine::js;

use super::{Interface, This};
use crate::{Browser, Node, nodes};

/// The arguments of a method.
#[derive(Clone, Copy)]
pub(crate) struct Args<'a> {
    values: &'a [JsValue],
    interface: &'static Interface,
    method: &'static str,
}

impl Deref for Args<'_> {
    type Target = [JsValue];

    fn deref(&self) -> &[JsValue] {
        self.values
    }
}

impl<'a> Args<'a> {
    /// The arguments of `interface`'s `method`; an empty name stands for the constructor.
    pub(crate) fn new(values: &'a [JsValue], interface: &'static Interface, method: &'static str) -> Self {
        Self { values, interface, method }
    }

    /// Refuses fewer than `count` arguments.
    pub(crate) fn require(self, count: usize) -> JsResult<Self> {
        if self.len() >= count {
            return Ok(self);
        }
        let plural = if count == 1 { "" } else { "s" };
        Err(self.error(&format!("{count} argument{plural} required, but only {} present.", self.len())))
    }

    /// A `TypeError` that names the method.
    pub(crate) fn error(self, problem: &str) -> JsError {
        js::type_error(match self.method {
            "" => format!("Failed to construct '{}': {problem}", self.interface.name),
            method => format!("Failed to execute '{method}' on '{}': {problem}", self.interface.name),
        })
    }

    /// The argument, or `undefined`.
    pub(crate) fn at(self, index: usize) -> &'a JsValue {
        js::arg(self.values, index)
    }

    /// The argument, unless it is `undefined`.
    pub(crate) fn given(self, index: usize) -> Option<&'a JsValue> {
        self.values.get(index).filter(|value| !value.is_undefined())
    }

    pub(crate) fn string(self, index: usize, cx: &mut Context) -> JsResult<JsString> {
        self.at(index).to_string(cx)
    }

    pub(crate) fn text(self, index: usize, cx: &mut Context) -> JsResult<String> {
        js::to_text(self.at(index), cx)
    }

    /// An `unsigned long`.
    pub(crate) fn index(self, index: usize, cx: &mut Context) -> JsResult<usize> {
        Ok(self.at(index).to_u32(cx)? as usize)
    }

    pub(crate) fn namespace(self, index: usize, cx: &mut Context) -> JsResult<Namespace> {
        let uri = nullable_string(self.at(index), cx)?;
        Ok(uri.map_or(Namespace::None, |uri| Namespace::from_uri(&js::text(&uri))))
    }

    /// An argument that must be an instance of `interface`.
    pub(crate) fn instance<T: This>(
        self,
        index: usize,
        interface: &'static Interface,
        cx: &mut Context,
    ) -> JsResult<T> {
        T::from_this(self.at(index), interface, cx)
            .ok_or_else(|| self.error(&format!("parameter {} is not of type '{}'.", index + 1, interface.name)))
    }

    pub(crate) fn node(self, index: usize, cx: &mut Context) -> JsResult<Node> {
        self.instance(index, &nodes::NODE, cx)
    }

    pub(crate) fn nullable_node(self, index: usize, cx: &mut Context) -> JsResult<Option<Node>> {
        if self.at(index).is_null_or_undefined() { Ok(None) } else { self.node(index, cx).map(Some) }
    }
}

/// A member of a dictionary of options, unless it or the dictionary is missing.
pub(crate) fn member(dictionary: &JsValue, name: &str, cx: &mut Context) -> JsResult<Option<JsValue>> {
    let Some(dictionary) = dictionary.as_object() else { return Ok(None) };
    Ok(Some(js::get(&dictionary, name, cx)?).filter(|value| !value.is_undefined()))
}

/// A `DOMString?`.
pub(crate) fn nullable_string(value: &JsValue, cx: &mut Context) -> JsResult<Option<JsString>> {
    if value.is_null_or_undefined() { Ok(None) } else { value.to_string(cx).map(Some) }
}

/// A string for which `null`, but not `undefined`, is empty.
pub(crate) fn string_or_empty(value: &JsValue, cx: &mut Context) -> JsResult<JsString> {
    if value.is_null() { Ok(JsString::default()) } else { value.to_string(cx) }
}

/// What a member can return. `None` is `null`, and a node is its wrapper.
pub(crate) trait IntoJs {
    fn into_js(self, cx: &mut Context) -> JsValue;
}

macro_rules! into_js {
    ($($source:ty),* => |$value:pat_param, $cx:pat_param| $body:expr) => {$(
        impl IntoJs for $source {
            fn into_js(self, $cx: &mut Context) -> JsValue {
                let $value = self;
                $body
            }
        }
    )*};
}

into_js!(JsValue => |value, _| value);
into_js!(() => |(), _| JsValue::undefined());
into_js!(bool, u8, u16, u32, i32, usize, f64, JsString, JsObject => |value, _| value.into());
into_js!(&str => |text, _| js::string(text));
into_js!(String => |text, _| js::string(&text));
into_js!(Node => |node, cx| node.wrapper(cx).into());
into_js!(NodeId => |id, cx| Browser::of(cx).node(id).into_js(cx));

impl<T: IntoJs> IntoJs for Option<T> {
    fn into_js(self, cx: &mut Context) -> JsValue {
        self.map_or(JsValue::null(), |value| value.into_js(cx))
    }
}

impl<T: IntoJs> IntoJs for Vec<T> {
    fn into_js(self, cx: &mut Context) -> JsValue {
        let values: Vec<JsValue> = self.into_iter().map(|value| value.into_js(cx)).collect();
        js::array(values, cx).into()
    }
}

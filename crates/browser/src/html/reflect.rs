//! Properties that mirror an attribute: <https://html.spec.whatwg.org/#reflect>.
//!
//! Each method takes names separated by spaces. The attribute is the name in lower case, or what follows an `=`.

use std::ops::RangeInclusive;

use boa_engine::{Context, JsResult, JsString, JsValue};
use url::Url;
use vuelet_dom::parse_integer;
use vuelet_dom::text::JsText;
use vuelet_engine::js;

use crate::bindings::{Error, Fallible, IntoJs, Members, nullable_string, string_or_empty};
use crate::{Node, lists, window};

/// Any `long`.
pub(super) const SIGNED: RangeInclusive<i32> = i32::MIN..=i32::MAX;
/// An `unsigned long`.
pub(super) const UNSIGNED: RangeInclusive<i32> = 0..=i32::MAX;

/// The name of an attribute, held by value so that the closures of a member can copy it.
#[derive(Clone, Copy)]
struct Attribute([u8; 23], u8);

impl Attribute {
    fn new(name: &str) -> Self {
        let mut bytes = [0; 23];
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        bytes.make_ascii_lowercase();
        Self(bytes, name.len() as u8)
    }

    fn name(&self) -> &str {
        std::str::from_utf8(&self.0[..self.1.into()]).unwrap_or_default()
    }
}

/// The value of one of the element's attributes.
pub(super) fn attr(element: &Node, name: &str) -> Option<JsString> {
    element.dom().attr(element.id(), name).cloned()
}

/// Sets an attribute to `value` as a string.
pub(super) fn set_attr(element: &Node, name: &str, value: &JsValue, cx: &mut Context) -> Fallible<()> {
    let value = value.to_string(cx)?;
    element.dom_mut().set_attr(element.id(), name, Some(value));
    Ok(())
}

/// An address, resolved against the page's.
pub(super) fn resolve(address: &JsString, cx: &mut Context) -> Option<Url> {
    window::base_url(cx).join(&address.utf8()).ok()
}

/// An address as a property shows it: resolved, or as written if it is not valid.
pub(super) fn resolved_text(address: JsString, cx: &mut Context) -> JsString {
    resolve(&address, cx).map_or(address, |url| url.as_str().into())
}

impl Members<'_, Node> {
    fn reflect<R: IntoJs>(
        &self,
        names: &'static str,
        get: impl Fn(Option<JsString>, &mut Context) -> R + Copy + 'static,
        set: impl Fn(&JsValue, &mut Context) -> Fallible<Option<JsString>> + Copy + 'static,
    ) -> &Self {
        for name in names.split_ascii_whitespace() {
            let (member, attribute) = name.split_once('=').unwrap_or((name, name));
            let attribute = Attribute::new(attribute);
            self.accessor(
                member,
                move |node, cx| Ok(get(attr(node, attribute.name()), cx)),
                move |node, value, cx| {
                    let value = set(value, cx)?;
                    node.dom_mut().set_attr(node.id(), attribute.name(), value);
                    Ok(())
                },
            );
        }
        self
    }

    pub(super) fn strings(&self, names: &'static str) -> &Self {
        self.reflect(names, |value, _| value.unwrap_or_default(), as_string)
    }

    /// Strings for which `null` is empty.
    pub(super) fn legacy_strings(&self, names: &'static str) -> &Self {
        self.reflect(names, |value, _| value.unwrap_or_default(), |value, cx| Ok(Some(string_or_empty(value, cx)?)))
    }

    /// Strings for which `null` is no attribute.
    pub(super) fn nullable_strings(&self, names: &'static str) -> &Self {
        self.reflect(names, |value, _| value, |value, cx| Ok(nullable_string(value, cx)?))
    }

    pub(super) fn flags(&self, names: &'static str) -> &Self {
        self.reflect(names, |value, _| value.is_some(), |value, _| Ok(value.to_boolean().then(JsString::default)))
    }

    pub(super) fn urls(&self, names: &'static str) -> &Self {
        self.reflect(names, |value, cx| value.map(|address| resolved_text(address, cx)).unwrap_or_default(), as_string)
    }

    /// Addresses that are the page's own when they are missing or empty.
    pub(super) fn page_urls(&self, names: &'static str) -> &Self {
        self.reflect(names, |value, cx| resolved_text(value.unwrap_or_default(), cx), as_string)
    }

    /// Reads as one of `keywords`, the first of which is the default.
    pub(super) fn keywords(&self, names: &'static str, keywords: &'static [&'static str]) -> &Self {
        let get = move |value: Option<JsString>, _: &mut Context| {
            *value
                .and_then(|value| keywords.iter().find(|keyword| value.is_ignore_case(keyword)))
                .unwrap_or(&keywords[0])
        };
        self.reflect(names, get, as_string)
    }

    /// Integers that are `default` outside `range`.
    pub(super) fn integers(&self, names: &'static str, default: i32, range: RangeInclusive<i32>) -> &Self {
        let (min, max) = range.into_inner();
        let valid = move |number: Option<i32>| number.filter(|number| (min..=max).contains(number)).unwrap_or(default);
        self.reflect(
            names,
            move |value, _| valid(integer(value)),
            move |value, cx| Ok(Some(valid(Some(value.to_i32(cx)?)).into())),
        )
    }

    /// Integers for which less than `min` reads as `default`, and is an error to assign.
    pub(super) fn limited_integers(&self, names: &'static str, default: i32, min: i32) -> &Self {
        self.reflect(
            names,
            move |value, _| integer(value).filter(|number| *number >= min).unwrap_or(default),
            move |value, cx| match value.to_i32(cx)? {
                number if number < min => Err(index_size_error()),
                number => Ok(Some(number.into())),
            },
        )
    }

    /// Counts of table cells: 1 by default, and read within `range`.
    pub(super) fn spans(&self, names: &'static str, range: RangeInclusive<i32>) -> &Self {
        let (min, max) = range.into_inner();
        self.reflect(
            names,
            move |value, _| integer(value).filter(|number| *number >= 0).map_or(1, |number| number.clamp(min, max)),
            |value, cx| Ok(Some(Some(value.to_i32(cx)?).filter(|number| *number >= 0).unwrap_or(1).into())),
        )
    }

    /// A `DOMTokenList`, to which assigning sets the attribute.
    pub(super) fn tokens(&self, member: &'static str, attribute: &'static str) -> &Self {
        self.accessor(
            member,
            move |node, cx| Ok(lists::tokens(node, attribute, cx)?),
            move |node, value, cx| set_attr(node, attribute, value, cx),
        );
        self
    }

    /// The element's text, as `title.text` has it.
    pub(super) fn text(
        &self,
        member: &'static str,
        read: fn(&vuelet_dom::Dom, vuelet_dom::NodeId) -> JsString,
    ) -> &Self {
        self.accessor(
            member,
            move |node, _| Ok(read(&node.dom(), node.id())),
            |node, value, cx| {
                let text = value.to_string(cx)?;
                node.dom_mut().set_text_content(node.id(), text);
                Ok(())
            },
        );
        self
    }
}

fn as_string(value: &JsValue, cx: &mut Context) -> Fallible<Option<JsString>> {
    Ok(Some(value.to_string(cx)?))
}

fn integer(value: Option<JsString>) -> Option<i32> {
    parse_integer(&value?.utf8())?.try_into().ok()
}

pub(super) fn index_size_error() -> Error {
    Error::dom("IndexSizeError", "The index is not in the allowed range.")
}

/// A `double` that is assigned to `member` of `interface`.
pub(super) fn finite(value: &JsValue, interface: &str, member: &str, cx: &mut Context) -> JsResult<f64> {
    let problem = "The provided value is not a finite floating-point value.";
    let refuse = || js::type_error(format!("Failed to set the '{member}' property on '{interface}': {problem}"));
    Some(value.to_number(cx)?).filter(|number| number.is_finite()).ok_or_else(refuse)
}

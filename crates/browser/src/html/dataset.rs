//! `element.dataset`.

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::text::JsText;

use crate::Node;
use crate::bindings::exotic::{self, Exotic};
use crate::bindings::{Error, Fallible, Interface};

pub(super) static DOM_STRING_MAP: Interface = Interface::new("DOMStringMap", None, |_| {});

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct Dataset(Node);

pub(super) fn of(element: &Node, cx: &mut Context) -> JsResult<JsObject> {
    element.cached("dataset", || exotic::instance(&DOM_STRING_MAP, Dataset(element.clone()), cx))
}

/// `fooBar` for `data-foo-bar`.
fn key(attribute: &str) -> Option<String> {
    let mut parts = attribute.strip_prefix("data-")?.split('-');
    let mut key = parts.next()?.to_owned();
    for part in parts {
        match part.chars().next().filter(char::is_ascii_lowercase) {
            Some(first) => key.extend(std::iter::once(first.to_ascii_uppercase()).chain(part[1..].chars())),
            None => key.extend(["-", part]),
        }
    }
    Some(key)
}

/// `data-foo-bar` for `fooBar`; `None` for a key that no attribute has.
fn attribute(name: &JsString) -> Option<JsString> {
    let name = name.utf8();
    let mut attribute = String::from("data-");
    for c in name.chars() {
        attribute.extend(c.is_ascii_uppercase().then_some('-').into_iter().chain([c.to_ascii_lowercase()]));
    }
    (key(&attribute)? == name).then(|| attribute.into())
}

impl Exotic for Dataset {
    const NAMES_ARE_DATA: bool = true;

    fn names(&self, _: &mut Context) -> Vec<JsString> {
        self.0.dom().attributes(self.0.id()).iter().filter_map(|it| key(&it.name.utf8())).map(JsString::from).collect()
    }

    fn named(&self, name: &JsString, _: &mut Context) -> Option<JsValue> {
        self.0.dom().get_attribute(self.0.id(), &attribute(name)?).cloned().map(JsValue::from)
    }

    fn set_named(&self, name: JsString, value: &JsValue, cx: &mut Context) -> Fallible<()> {
        let value = value.to_string(cx)?;
        let attribute = attribute(&name)
            .ok_or_else(|| Error::dom("SyntaxError", format!("'{}' is not a valid property name", name.utf8())))?;
        Ok(self.0.dom_mut().set_attribute(self.0.id(), attribute, value)?)
    }

    fn delete_named(&self, name: &JsString, _: &mut Context) {
        if let Some(attribute) = attribute(name) {
            self.0.dom_mut().remove_attribute(self.0.id(), &attribute);
        }
    }
}

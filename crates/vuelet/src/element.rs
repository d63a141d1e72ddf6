//! Reading an element, and acting on it.

use std::fmt;

use boa_engine::{Context, JsResult, JsValue};
use serde::Serialize;
use serde::de::DeserializeOwned;
use vuelet_browser::Node;
use vuelet_engine::js;

use crate::{Error, Page, Result, actions, data};

/// An element of a page. Each action fires the events that a user's would, and waits for Vue to update.
#[derive(Clone)]
pub struct Element {
    node: Node,
    page: Page,
}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Element").field(&self.html()).finish()
    }
}

fn invalid(error: vuelet_dom::DomError) -> Error {
    Error::Invalid(error.to_string())
}

impl Element {
    pub(crate) fn new(page: &Page, node: Node) -> Self {
        Self { node, page: page.clone() }
    }

    pub(crate) fn first(page: &Page, root: &Node, selector: &str) -> Result<Self> {
        let found = root.dom().query_selector(root.id(), &selector.into()).map_err(invalid)?;
        found.map(|id| Self::new(page, root.browser().node(id))).ok_or_else(|| Error::NoMatch(selector.to_owned()))
    }

    pub(crate) fn all(page: &Page, root: &Node, selector: &str) -> Result<Vec<Self>> {
        let found = root.dom().query_selector_all(root.id(), &selector.into()).map_err(invalid)?;
        Ok(found.into_iter().map(|id| Self::new(page, root.browser().node(id))).collect())
    }

    /// The first element inside that matches a CSS selector.
    pub fn find(&self, selector: &str) -> Result<Self> {
        Self::first(&self.page, &self.node, selector)
    }

    /// All the elements inside that match a CSS selector.
    pub fn find_all(&self, selector: &str) -> Result<Vec<Self>> {
        Self::all(&self.page, &self.node, selector)
    }

    /// Whether it matches a CSS selector.
    pub fn matches(&self, selector: &str) -> Result<bool> {
        let (dom, id) = (self.node.dom(), self.node.id());
        Ok(dom.is_element(id) && dom.matches(id, &selector.into()).map_err(invalid)?)
    }

    /// Its `outerHTML`.
    pub fn html(&self) -> String {
        js::text(&self.node.dom().outer_html(self.node.id()))
    }

    /// Its `textContent`, trimmed.
    pub fn text(&self) -> String {
        js::text(&self.node.dom().text_content(self.node.id())).trim().to_owned()
    }

    /// The value of an attribute.
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.node.dom().get_attribute(self.node.id(), &name.into()).map(js::text)
    }

    /// The value of a DOM property, such as `value` or `checked`.
    pub fn property<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.page.read(|cx| js::get(&self.node.wrapper(cx), name, cx))
    }

    /// Presses and releases the mouse button on it. A disabled control ignores this.
    pub fn click(&self) -> Result<()> {
        self.act(actions::click)
    }

    /// Focuses a field and replaces its value, firing `input` and `change`. On a `<select>`, picks that option.
    pub fn type_text(&self, text: &str) -> Result<()> {
        self.act(|element, cx| actions::type_text(element, text, cx))
    }

    /// Clicks a checkbox or radio button, unless it is in that state already.
    pub fn set_checked(&self, checked: bool) -> Result<()> {
        self.act(|element, cx| actions::set_checked(element, checked, cx))
    }

    /// Presses and releases a key, by its `KeyboardEvent.key` name. `Enter` in a field submits its form.
    pub fn press(&self, key: &str) -> Result<()> {
        self.act(|element, cx| actions::press(element, key, cx))
    }

    /// Dispatches one event, with `fields` such as `shiftKey`, or `()` for none.
    pub fn trigger(&self, event: &str, fields: impl Serialize) -> Result<()> {
        let fields = data::object_json(fields)?;
        self.act(|element, cx| actions::trigger(element, event, &data::parse(&fields, cx)?, cx).map(drop))
    }

    fn act(&self, action: impl FnOnce(&JsValue, &mut Context) -> JsResult<()>) -> Result<()> {
        self.page.enter(|cx| action(&self.node.wrapper(cx).into(), cx))
    }
}

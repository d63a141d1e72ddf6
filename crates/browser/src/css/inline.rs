//! `element.style`, and the same for patch without making an object of it.

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, js_string};
use vuelet_dom::Property;
use vuelet_engine::js;

use super::declaration::Declarations;
use crate::bindings::Members;
use crate::{Browser, Node};

pub(crate) fn define_style(members: &Members<'_, Node>) {
    members.accessor(
        "style",
        |node, cx| Ok(style_object(node, cx)?),
        |node, text, cx| Ok(js::set(&style_object(node, cx)?, "cssText", text.clone(), cx)?),
    );
}

fn style_object(element: &Node, cx: &mut Context) -> JsResult<JsObject> {
    element.cached("style", || Declarations::Inline(element.clone()).into_object(cx))
}

/// `element.style`, if a script has had it or replaced it, and so may be spying on it.
fn exposed_style(element: &Node, cx: &mut Context) -> JsResult<Option<JsValue>> {
    let is_replaced = |wrapper: JsObject| wrapper.borrow().properties().contains_key(&js_string!("style").into());
    if element.slot("style").is_some()
        || element.existing_wrapper().is_some_and(is_replaced)
        || !element.dom().is_element(element.id())
    {
        return element.wrapper(cx).get(js_string!("style"), cx).map(Some);
    }
    Ok(None)
}

impl Browser {
    /// `name in element.style`, for a CSS property.
    pub fn has_style(&self, name: &str) -> bool {
        Property::from_member(self.dom().profile(), name).is_some()
    }

    /// `element.style[name]`.
    pub fn style_value(&self, element: &Node, name: &JsString, cx: &mut Context) -> JsResult<JsValue> {
        match exposed_style(element, cx)? {
            Some(style) => js::get_value(&style, name.clone(), cx),
            None => Ok(Declarations::Inline(element.clone()).get(name).unwrap_or_default()),
        }
    }

    /// `element.style[name] = value`.
    pub fn set_style(&self, element: &Node, name: &JsString, value: &JsValue, cx: &mut Context) -> JsResult<()> {
        match exposed_style(element, cx)? {
            Some(style) => return js::set(&style.to_object(cx)?, name.clone(), value.clone(), cx),
            None => Declarations::Inline(element.clone()).set(name, value, cx)?,
        };
        self.after_change(cx);
        Ok(())
    }

    /// `element.style.setProperty(name, value)`, with the priority `"important"` if asked.
    pub fn set_style_property(
        &self,
        element: &Node,
        name: &JsString,
        value: &JsValue,
        important: bool,
        cx: &mut Context,
    ) -> JsResult<()> {
        if let Some(style) = exposed_style(element, cx)? {
            let args = [name.clone().into(), value.clone(), js::string("important")];
            return js::call_method(&style, "setProperty", &args[..2 + usize::from(important)], cx).map(drop);
        }
        Declarations::Inline(element.clone()).set_property(name, value, important, cx)?;
        self.after_change(cx);
        Ok(())
    }
}

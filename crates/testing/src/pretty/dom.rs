//! Prints DOM nodes as markup with one attribute per line, and DOM collections as lists.

use boa_engine::{Context, JsResult, JsValue, js_string};

use super::Printer;
use crate::value::{Inspect, record};

const ELEMENT: i32 = 1;
const TEXT: i32 = 3;
const COMMENT: i32 = 8;
const FRAGMENT: i32 = 11;

fn node_type(value: &JsValue, cx: &mut Context) -> JsResult<Option<i32>> {
    Ok(value.prop(js_string!("nodeType"), cx)?.as_i32())
}

pub(super) fn is_node(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    let Some(node_type) = node_type(value, cx)? else { return Ok(false) };
    let Some(class) = value.class_name(cx)? else { return Ok(false) };
    Ok(match node_type {
        ELEMENT => {
            let family = |prefix: &str| prefix.is_empty() || prefix.starts_with("HTML") || prefix.starts_with("SVG");
            class.strip_suffix("Element").is_some_and(family) || is_custom_element(value, cx)?
        }
        TEXT => class == "Text",
        COMMENT => class == "Comment",
        FRAGMENT => class == "DocumentFragment",
        _ => false,
    })
}

fn is_custom_element(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.prop("tagName", cx)?.as_string().is_some_and(|name| name.contains(b'-'))
        || value.invoke("hasAttribute", &[js_string!("is").into()], cx).is_ok_and(|has| has.to_boolean()))
}

pub(super) fn is_collection(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.class_name(cx)?.is_some_and(|class| {
        matches!(class.as_str(), "DOMStringMap" | "NamedNodeMap" | "NodeList")
            || class.starts_with("HTML") && class.ends_with("Collection")
    }))
}

fn escape_markup(text: &str) -> String {
    text.replace('<', "&lt;").replace('>', "&gt;")
}

fn attributes(map: &JsValue, cx: &mut Context) -> JsResult<Vec<(String, JsValue)>> {
    let attributes = map.items(cx)?;
    attributes
        .iter()
        .map(|attribute| Ok((attribute.prop("name", cx)?.text(cx)?, attribute.prop("value", cx)?)))
        .collect()
}

impl Printer<'_> {
    pub(super) fn node(&mut self, node: &JsValue) -> JsResult<()> {
        let name = match node_type(node, self.cx)? {
            Some(kind @ (TEXT | COMMENT)) => {
                let data = escape_markup(&node.prop("data", self.cx)?.text(self.cx)?);
                self.push(&if kind == TEXT { data } else { format!("<!--{data}-->") });
                return Ok(());
            }
            Some(FRAGMENT) => "DocumentFragment".to_owned(),
            _ => node.prop("tagName", self.cx)?.text(self.cx)?.to_lowercase(),
        };
        if self.depth >= self.options.max_depth {
            self.push(&format!("<{name} … />"));
            return Ok(());
        }
        self.deeper(&name, |printer| printer.element(node, &name))
    }

    fn element(&mut self, node: &JsValue, name: &str) -> JsResult<()> {
        let options = self.options;
        let mut attributes = attributes(&node.prop("attributes", self.cx)?, self.cx)?;
        attributes.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16()));
        self.push(&format!("<{name}"));
        self.indented(|printer| {
            attributes.iter().try_for_each(|(name, value)| {
                printer.new_line(&options.spacing_inner);
                printer.push(&format!("{name}="));
                printer.value(value)
            })
        })?;
        if !attributes.is_empty() {
            self.new_line(&options.spacing_outer);
        }
        let children = node.prop("childNodes", self.cx)?.items(self.cx)?;
        if children.is_empty() {
            self.push(if attributes.is_empty() || options.min { " />" } else { "/>" });
            return Ok(());
        }
        self.push(">");
        self.indented(|printer| {
            children.iter().try_for_each(|child| {
                printer.new_line(&options.spacing_outer);
                printer.value(child)
            })
        })?;
        self.new_line(&options.spacing_outer);
        self.push(&format!("</{name}>"));
        Ok(())
    }

    pub(super) fn collection(&mut self, collection: &JsValue) -> JsResult<()> {
        let name = collection.class_name(self.cx)?.unwrap_or_default();
        self.deeper(&name, |printer| {
            printer.class_name(&name, "");
            match name.as_str() {
                "DOMStringMap" => printer.properties(collection),
                "NamedNodeMap" => {
                    let attributes = record(attributes(collection, printer.cx)?, printer.cx);
                    printer.properties(&attributes)
                }
                _ => {
                    let items = collection.items(printer.cx)?;
                    printer.values(["[", "]"], &items)
                }
            }
        })
    }
}

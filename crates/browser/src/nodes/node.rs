//! `Node`.

use std::cmp::Ordering;

use boa_engine::{Context, JsString, JsValue};
use vuelet_dom::text::JsText;
use vuelet_dom::{Dom, Namespace, NodeData, NodeId};

use super::mixins::insert;
use crate::bindings::{Builder, Error, Fallible, Interface, Members, member, nullable_string};
use crate::events::EVENT_TARGET;
use crate::{Node, custom_elements, lists, window};

pub(crate) static NODE: Interface = Interface::new("Node", Some(&EVENT_TARGET), members);

const CONSTANTS: [(&str, u32); 18] = [
    ("ELEMENT_NODE", 1),
    ("ATTRIBUTE_NODE", 2),
    ("TEXT_NODE", 3),
    ("CDATA_SECTION_NODE", 4),
    ("ENTITY_REFERENCE_NODE", 5),
    ("ENTITY_NODE", 6),
    ("PROCESSING_INSTRUCTION_NODE", 7),
    ("COMMENT_NODE", 8),
    ("DOCUMENT_NODE", 9),
    ("DOCUMENT_TYPE_NODE", 10),
    ("DOCUMENT_FRAGMENT_NODE", 11),
    ("NOTATION_NODE", 12),
    ("DOCUMENT_POSITION_DISCONNECTED", DISCONNECTED),
    ("DOCUMENT_POSITION_PRECEDING", PRECEDING),
    ("DOCUMENT_POSITION_FOLLOWING", FOLLOWING),
    ("DOCUMENT_POSITION_CONTAINS", CONTAINS),
    ("DOCUMENT_POSITION_CONTAINED_BY", CONTAINED_BY),
    ("DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC", IMPLEMENTATION_SPECIFIC),
];
const DISCONNECTED: u32 = 1;
const PRECEDING: u32 = 2;
const FOLLOWING: u32 = 4;
const CONTAINS: u32 = 8;
const CONTAINED_BY: u32 = 16;
const IMPLEMENTATION_SPECIFIC: u32 = 32;

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Node>();
    m.method("getRootNode", 0, |node, args, cx| {
        let composed = member(args.at(0), "composed", cx)?.is_some_and(|value| value.to_boolean());
        Ok(if composed { node.dom().composed_root(node.id()) } else { node.dom().root(node.id()) })
    });
    m.method("hasChildNodes", 0, |node, _, _| Ok(node.dom().first_child(node.id()).is_some()));
    m.method("normalize", 0, |node, _, _| {
        node.dom_mut().normalize(node.id());
        Ok(())
    });
    m.method("cloneNode", 0, |node, args, cx| {
        let document = node.dom().owner_document(node.id());
        clone(node, document, args.at(0).to_boolean(), cx)
    });
    m.method("isEqualNode", 1, |node, args, cx| {
        Ok(args.nullable_node(0, cx)?.is_some_and(|other| node.dom().is_equal_node(node.id(), other.id())))
    });
    m.method("isSameNode", 1, |node, args, cx| Ok(args.nullable_node(0, cx)?.as_ref() == Some(node)));
    m.method("compareDocumentPosition", 1, |node, args, cx| {
        let other = args.node(0, cx)?;
        Ok(position(&node.dom(), node.id(), other.id()))
    });
    m.method("contains", 1, |node, args, cx| {
        Ok(args.nullable_node(0, cx)?.is_some_and(|other| node.dom().contains(node.id(), other.id())))
    });
    namespace_members(&m);
    child_members(&m);
    m.read("nodeType", Dom::node_type);
    m.read("nodeName", Dom::node_name);
    m.getter("baseURI", |_, cx| Ok(String::from(window::base_url(cx))));
    m.read("isConnected", Dom::is_connected);
    m.read("ownerDocument", |dom, id| Some(dom.owner_document(id)).filter(|&document| document != id));
    m.read("parentNode", Dom::parent);
    m.read("parentElement", Dom::parent_element);
    m.getter("childNodes", |node, cx| {
        Ok(node.cached("childNodes", || lists::children(node, lists::Children::Nodes, cx))?)
    });
    m.read("firstChild", Dom::first_child);
    m.read("lastChild", Dom::last_child);
    m.read("previousSibling", Dom::previous_sibling);
    m.read("nextSibling", Dom::next_sibling);
    m.accessor(
        "nodeValue",
        |node, _| Ok(node.dom().character_data(node.id()).cloned()),
        |node, value, cx| {
            let text = nullable_string(value, cx)?.unwrap_or_default();
            node.dom_mut().set_character_data(node.id(), text);
            Ok(())
        },
    );
    m.accessor("textContent", text_content, set_text_content);
    builder.constants(CONSTANTS);
}

fn child_members(m: &Members<'_, Node>) {
    m.method("insertBefore", 2, |parent, args, cx| {
        let (node, child) = (args.node(0, cx)?, args.nullable_node(1, cx)?);
        insert(parent, &node, child.as_ref().map(Node::id), cx)?;
        Ok(args.at(0).clone())
    });
    m.method("appendChild", 1, |parent, args, cx| {
        insert(parent, &args.node(0, cx)?, None, cx)?;
        Ok(args.at(0).clone())
    });
    m.method("replaceChild", 2, |parent, args, cx| {
        let (node, child) = (args.node(0, cx)?, args.node(1, cx)?);
        parent.dom_mut().replace_child(parent.id(), node.id(), child.id())?;
        Ok(child)
    });
    m.method("removeChild", 1, |parent, args, cx| {
        let child = args.node(0, cx)?;
        parent.dom_mut().remove_child(parent.id(), child.id())?;
        Ok(child)
    });
}

fn namespace_members(m: &Members<'_, Node>) {
    m.method("lookupPrefix", 1, |node, args, cx| {
        let uri = nullable_string(args.at(0), cx)?;
        Ok(bindings(node).into_iter().filter(|binding| uri.is_some() && binding.1 == uri).find_map(|binding| binding.0))
    });
    m.method("lookupNamespaceURI", 1, |node, args, cx| Ok(namespace_of(node, non_empty(args.at(0), cx)?)));
    m.method("isDefaultNamespace", 1, |node, args, cx| Ok(namespace_of(node, None) == non_empty(args.at(0), cx)?));
}

fn non_empty(value: &JsValue, cx: &mut Context) -> Fallible<Option<JsString>> {
    Ok(nullable_string(value, cx)?.filter(|text| !text.is_empty()))
}

fn namespace_of(node: &Node, prefix: Option<JsString>) -> Option<JsString> {
    bindings(node).into_iter().find(|binding| binding.0 == prefix)?.1
}

/// The prefixes in scope, innermost first, each with its URI.
fn bindings(node: &Node) -> Vec<(Option<JsString>, Option<JsString>)> {
    let dom = node.dom();
    let start = dom.document(node.id()).and_then(|_| dom.document_element(node.id())).unwrap_or(node.id());
    let mut bindings = Vec::new();
    for element in dom.inclusive_ancestors(start).filter_map(|id| dom.element(id)) {
        bindings.extend(element.namespace().uri().map(|uri| (element.prefix().cloned(), Some(uri))));
        for attribute in element.attributes().iter().filter(|it| it.namespace == Namespace::Xmlns) {
            let prefix = (!attribute.name.is("xmlns")).then(|| attribute.local_name());
            bindings.push((prefix, Some(attribute.value.clone()).filter(|uri| !uri.is_empty())));
        }
    }
    bindings
}

/// `cloneNode` and `importNode`.
pub(super) fn clone(node: &Node, document: NodeId, deep: bool, cx: &mut Context) -> Fallible<Node> {
    if matches!(node.dom().data(node.id()), NodeData::ShadowRoot { .. }) {
        return Err(Error::dom("NotSupportedError", "ShadowRoot nodes are not clonable."));
    }
    let copy = node.dom_mut().clone_node(node.id(), document, deep);
    let copy = node.browser().node(copy);
    custom_elements::upgrade_tree(&copy, cx);
    Ok(copy)
}

fn position(dom: &Dom, id: NodeId, other: NodeId) -> u32 {
    match dom.tree_order(id, other) {
        None => DISCONNECTED | IMPLEMENTATION_SPECIFIC | FOLLOWING,
        Some(Ordering::Equal) => 0,
        Some(Ordering::Less) if dom.contains(id, other) => FOLLOWING | CONTAINED_BY,
        Some(Ordering::Less) => FOLLOWING,
        Some(Ordering::Greater) if dom.contains(other, id) => PRECEDING | CONTAINS,
        Some(Ordering::Greater) => PRECEDING,
    }
}

fn text_content(node: &Node, _: &mut Context) -> Fallible<Option<JsString>> {
    let dom = node.dom();
    Ok((!matches!(dom.data(node.id()), NodeData::Document(_) | NodeData::Doctype(_)))
        .then(|| dom.text_content(node.id())))
}

fn set_text_content(node: &Node, value: &JsValue, cx: &mut Context) -> Fallible<()> {
    let text = nullable_string(value, cx)?.unwrap_or_default();
    node.dom_mut().set_text_content(node.id(), text);
    Ok(())
}

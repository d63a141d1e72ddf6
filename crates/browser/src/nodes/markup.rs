//! Between nodes and markup: `innerHTML` and its kin, `DOMParser` and `XMLSerializer`.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsResult, JsString, JsValue};
use vuelet_dom::{Dom, Namespace, NodeId, QualifiedName, Tag};
use vuelet_engine::js;

use super::{ELEMENT, document, mixins};
use crate::bindings::{Args, Error, Fallible, Interface, Members, string_or_empty};
use crate::{Browser, Node};

pub(super) static DOM_PARSER: Interface =
    Interface::new("DOMParser", None, |it| it.of::<Browser>().method("parseFromString", 2, parse_from_string))
        .constructor(0, construct_plain);

pub(super) static XML_SERIALIZER: Interface = Interface::new("XMLSerializer", None, |builder| {
    builder.of::<Browser>().method("serializeToString", 1, |browser, args, cx| {
        let node = args.node(0, cx)?;
        Ok(browser.dom().outer_xml(node.id()))
    });
})
.constructor(0, construct_plain);

fn construct_plain(new_target: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    js::instance_for(new_target, OrdinaryObject, cx).map(Into::into)
}

fn parse_from_string(browser: &Browser, args: Args<'_>, cx: &mut Context) -> Fallible<Node> {
    let (source, kind) = (args.text(0, cx)?, args.text(1, cx)?);
    let document = document::create(browser, &kind);
    match kind.as_str() {
        "text/html" => browser.dom_mut().parse_document(document.id(), &source, false)?,
        "text/xml" | "application/xml" | "application/xhtml+xml" | "image/svg+xml" => {
            let mut dom = browser.dom_mut();
            if let Err(error) = dom.parse_xml(document.id(), &source) {
                let namespace = Namespace::from_uri("http://www.mozilla.org/newlayout/xml/parsererror.xml");
                let report = dom.create_element_ns(document.id(), QualifiedName::new(namespace, "parsererror".into()));
                dom.set_text_content(report, error.message.into());
                dom.replace_all(document.id(), Some(report));
            }
        }
        _ => {
            return Err(args
                .error(&format!("parameter 2 '{kind}' is not a valid enumeration value for SupportedType"))
                .into());
        }
    }
    Ok(document)
}

/// `html` as new content for `context`; `<html>` and nodes that are not elements count as `<body>`.
pub(crate) fn parse_fragment(context: &Node, html: &str) -> Fallible<Node> {
    let mut dom = context.dom_mut();
    let id = if dom.tag(context.id()) == Tag::Html { dom.owner_document(context.id()) } else { context.id() };
    let fragment = dom.parse_fragment(id, html)?;
    Ok(context.browser().node(fragment))
}

pub(super) fn inner_html(m: &Members<'_, Node>) {
    m.accessor(
        "innerHTML",
        |node, _| Ok(inner_markup(&node.dom(), node.id())),
        |node, value, cx| {
            let html = string_or_empty(value, cx)?;
            node.dom_mut().set_inner_html(node.id(), &html)?;
            Ok(())
        },
    );
}

fn inner_markup(dom: &Dom, id: NodeId) -> JsString {
    if dom.in_html_document(id) {
        return dom.inner_html(id);
    }
    JsString::from(&dom.children(id).map(|child| dom.outer_xml(child)).collect::<Vec<_>>()[..])
}

pub(super) fn element_members(m: &Members<'_, Node>) {
    inner_html(m);
    m.accessor(
        "outerHTML",
        |element, _| {
            let dom = element.dom();
            Ok(if dom.in_html_document(element.id()) {
                dom.outer_html(element.id())
            } else {
                dom.outer_xml(element.id())
            })
        },
        |element, value, cx| {
            let html = js::text(&string_or_empty(value, cx)?);
            let Some(parent) = element.related(Dom::parent) else { return Ok(()) };
            if parent.dom().document(parent.id()).is_some() {
                return Err(Error::dom(
                    "NoModificationAllowedError",
                    "Modifications are not allowed for this document",
                ));
            }
            let fragment = parent.dom_mut().parse_fragment(parent.id(), &html)?;
            Ok(parent.dom_mut().replace_child(parent.id(), fragment, element.id())?)
        },
    );
    m.method("insertAdjacentElement", 2, |element, args, cx| {
        let (position, node) = (args.text(0, cx)?, args.instance::<Node>(1, &ELEMENT, cx)?);
        let Some((parent, child)) = adjacent(element, &position)? else { return Ok(None) };
        mixins::insert(&parent, &node, child, cx)?;
        Ok(Some(node))
    });
    m.method("insertAdjacentText", 2, |element, args, cx| {
        let (position, text) = (args.text(0, cx)?, args.string(1, cx)?);
        let Some((parent, child)) = adjacent(element, &position)? else { return Ok(()) };
        let node = element.browser().create(|dom| dom.create_text(dom.owner_document(parent.id()), text));
        mixins::insert(&parent, &node, child, cx)
    });
    m.method("insertAdjacentHTML", 2, |element, args, cx| {
        let (position, html) = (args.text(0, cx)?, args.text(1, cx)?);
        let place = adjacent(element, &position)?.filter(|(parent, _)| parent.dom().document(parent.id()).is_none());
        let message = "Cannot insert HTML adjacent to parent-less nodes or children of document nodes.";
        let (parent, child) = place.ok_or_else(|| Error::dom("NoModificationAllowedError", message))?;
        mixins::insert(&parent, &parse_fragment(&parent, &html)?, child, cx)
    });
}

/// The parent and the next sibling that `position` stands for.
fn adjacent(element: &Node, position: &str) -> Fallible<Option<(Node, Option<NodeId>)>> {
    let (dom, id) = (element.dom(), element.id());
    Ok(match position.to_ascii_lowercase().as_str() {
        "beforebegin" => element.related(Dom::parent).map(|parent| (parent, Some(id))),
        "afterbegin" => Some((element.clone(), dom.first_child(id))),
        "beforeend" => Some((element.clone(), None)),
        "afterend" => element.related(Dom::parent).map(|parent| (parent, dom.next_sibling(id))),
        _ => {
            let message = r#"Must provide one of "beforebegin", "afterbegin", "beforeend", or "afterend"."#;
            return Err(Error::dom("SyntaxError", message));
        }
    })
}

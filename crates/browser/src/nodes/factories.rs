//! How documents make nodes, and `DOMImplementation`.

use boa_engine::{Context, JsData, JsObject, JsString};
use boa_gc::{Finalize, Trace};
use vuelet_dom::text::{JsText, ascii_lowercase};
use vuelet_dom::{Attribute, Doctype, Namespace, NodeData, QualifiedName, validate_name, validate_qualified_name};
use vuelet_engine::js;

use super::{DOCUMENT, DOCUMENT_TYPE, attr, document, node};
use crate::bindings::{Args, Builder, Error, Fallible, Interface, Members, string_or_empty};
use crate::{Node, custom_elements, events, loading};

pub(super) static DOM_IMPLEMENTATION: Interface = Interface::new("DOMImplementation", None, implementation_members);
pub(super) static XML_DOCUMENT: Interface = Interface::new("XMLDocument", Some(&DOCUMENT), |_| {});

#[derive(Trace, Finalize, JsData)]
struct Implementation(Node);

pub(super) fn document_members(m: &Members<'_, Node>) {
    m.method("createElement", 1, |document, args, cx| {
        let name = args.string(0, cx)?;
        let element = document.dom_mut().create_element(document.id(), name)?;
        Ok(created(document.browser().node(element), cx))
    });
    m.method("createElementNS", 2, |document, args, cx| {
        let name = QualifiedName::parse(args.namespace(0, cx)?, &args.string(1, cx)?)?;
        Ok(created(document.browser().create(|dom| dom.create_element_ns(document.id(), name)), cx))
    });
    m.method("createDocumentFragment", 0, |document, _, _| Ok(document.dom_mut().create_fragment(document.id())));
    m.method("createTextNode", 1, |document, args, cx| {
        Ok(args.string(0, cx).map(|text| document.dom_mut().create_text(document.id(), text))?)
    });
    m.method("createComment", 1, |document, args, cx| {
        Ok(args.string(0, cx).map(|text| document.dom_mut().create_comment(document.id(), text))?)
    });
    m.method("createCDATASection", 1, |document, args, cx| {
        let text = without(args.string(0, cx)?, "]]>", "CDATA section")?;
        if document.dom().in_html_document(document.id()) {
            return Err(Error::dom("NotSupportedError", "Cannot create CDATA sections in HTML documents"));
        }
        Ok(document.dom_mut().create_cdata(document.id(), text))
    });
    m.method("createProcessingInstruction", 2, |document, args, cx| {
        let (target, data) = (args.string(0, cx)?, without(args.string(1, cx)?, "?>", "Processing instruction")?);
        validate_name(&target)?;
        Ok(document.dom_mut().create_processing_instruction(document.id(), target, data))
    });
    m.method("importNode", 1, |document, args, cx| {
        node::clone(&movable(args, "import", cx)?, document.id(), args.at(1).to_boolean(), cx)
    });
    m.method("adoptNode", 1, |document, args, cx| {
        let node = movable(args, "adopt", cx)?;
        if document.dom().parent_or_host(node.id()) == document.dom().parent(node.id()) {
            document.dom_mut().adopt(document.id(), node.id());
        }
        Ok(node)
    });
    m.method("createAttribute", 1, |document, args, cx| {
        let name = args.string(0, cx)?;
        validate_name(&name)?;
        let name = if document.dom().in_html_document(document.id()) { ascii_lowercase(name) } else { name };
        Ok(attr::create(document, Attribute { namespace: Namespace::None, name, value: JsString::default() }, cx))
    });
    m.method("createAttributeNS", 2, |document, args, cx| {
        let (namespace, name) = (args.namespace(0, cx)?, args.string(1, cx)?);
        let namespace = QualifiedName::parse(namespace, &name)?.namespace;
        Ok(attr::create(document, Attribute { namespace, name, value: JsString::default() }, cx))
    });
    m.method("createEvent", 1, |_, args, cx| Ok(events::create_event(&args.text(0, cx)?, cx)?.object()));
    m.getter("implementation", |document, cx| {
        document.cached("implementation", || Ok(DOM_IMPLEMENTATION.instance(Implementation(document.clone()), cx)))
    });
}

fn created(element: Node, cx: &mut Context) -> Node {
    loading::note_if_script(&element);
    custom_elements::upgrade_tree(&element, cx);
    element
}

fn without(text: JsString, end: &str, what: &str) -> Fallible<JsString> {
    if text.utf8().contains(end) {
        return Err(Error::dom("InvalidCharacterError", format!("{what} data cannot contain the string \"{end}\"")));
    }
    Ok(text)
}

fn movable(args: Args<'_>, verb: &str, cx: &mut Context) -> Fallible<Node> {
    let node = args.node(0, cx)?;
    let refused = match node.dom().data(node.id()) {
        NodeData::Document(_) => Some("document node"),
        NodeData::ShadowRoot { .. } => Some("shadow root"),
        _ => None,
    };
    refused.map_or(Ok(node), |what| Err(Error::dom("NotSupportedError", format!("Cannot {verb} a {what}"))))
}

fn implementation_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Implementation>>();
    m.method("createDocumentType", 3, |this, args, cx| {
        let doctype =
            Doctype { name: args.string(0, cx)?, public_id: args.string(1, cx)?, system_id: args.string(2, cx)? };
        validate_qualified_name(&doctype.name)?;
        let document = this.borrow().data().0.clone();
        Ok(document.dom_mut().create_doctype(document.id(), doctype))
    });
    m.method("createDocument", 2, |_, args, cx| {
        let (namespace, name) = (args.namespace(0, cx)?, string_or_empty(args.at(1), cx)?);
        let doctype =
            (!args.at(2).is_null_or_undefined()).then(|| args.instance::<Node>(2, &DOCUMENT_TYPE, cx)).transpose()?;
        let content_type = match namespace {
            Namespace::Html => "application/xhtml+xml",
            Namespace::Svg => "image/svg+xml",
            _ => "application/xml",
        };
        let name = (!name.is_empty()).then(|| QualifiedName::parse(namespace, &name)).transpose()?;
        let document = document::create(&crate::Browser::of(cx), content_type);
        let root = name.map(|name| document.dom_mut().create_element_ns(document.id(), name));
        for child in doctype.iter().map(Node::id).chain(root) {
            document.dom_mut().insert_before(document.id(), child, None)?;
        }
        Ok(document.constructed_by(&XML_DOCUMENT.class(cx).into(), cx)?)
    });
    m.method("createHTMLDocument", 0, |_, args, cx| {
        let title = args.given(0).map(|title| js::to_text(title, cx)).transpose()?;
        let document = document::create(&crate::Browser::of(cx), "text/html");
        document.dom_mut().parse_document(document.id(), "<!DOCTYPE html>", false)?;
        if let Some(title) = title {
            document::set_title(&document, title.into())?;
        }
        Ok(document)
    });
    m.method("hasFeature", 0, |_, _, _| Ok(true));
}

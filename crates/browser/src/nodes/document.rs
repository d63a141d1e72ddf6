//! `Document`.

use boa_engine::{Context, JsString, JsValue};
use vuelet_dom::text::{JsText, collapse_whitespace};
use vuelet_dom::{Dom, Element, NodeId, Tag};
use vuelet_engine::js;

use super::character_data::doctype;
use super::{NODE, factories, mixins, shadow};
use crate::bindings::{Builder, Error, Fallible, Interface, Members};
use crate::events::handlers;
use crate::{Browser, Node, lists, loading, ranges, window};

pub(crate) static DOCUMENT: Interface = Interface::new("Document", Some(&NODE), members)
    .constructor(0, |new_target, _, cx| create(&Browser::of(cx), "application/xml").constructed_by(new_target, cx));

/// An empty document that has no window.
pub(super) fn create(browser: &Browser, content_type: &str) -> Node {
    let document = browser.create(|dom| dom.create_document(content_type == "text/html"));
    document.set_slot("contentType", js::string(content_type));
    document
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Node>();
    mixins::element_searches(&m);
    mixins::element_by_id(&m);
    mixins::parent_node(&m);
    factories::document_members(&m);
    m.getter("styleSheets", |document, cx| Ok(crate::css::style_sheets(document, cx)?));
    ranges::document_members(&m);
    loading::document_members(&m);
    window_members(&m);
    structure_members(&m);
    collection_members(&m);
    for name in ["clear", "captureEvents", "releaseEvents"] {
        m.method(name, 0, |_, _, _| Ok(()));
    }
    m.read("compatMode", |dom, id| {
        let is_quirky = dom.in_html_document(id) && !dom.children(id).any(|child| doctype(dom, child).is_some());
        if is_quirky { "BackCompat" } else { "CSS1Compat" }
    });
    m.fixed(&["characterSet", "charset", "inputEncoding"], "UTF-8");
    m.getter("contentType", |document, _| {
        let default = if document.dom().in_html_document(document.id()) { "text/html" } else { "application/xml" };
        Ok(document.slot("contentType").unwrap_or_else(|| js::string(default)))
    });
    m.fixed(&["referrer"], "");
    m.getter("lastModified", |_, cx| {
        let now = cx.intrinsics().constructors().date().constructor().construct(&[], None, cx)?.into();
        let mut part = |name| js::call_method(&now, name, &[], cx)?.to_i32(cx);
        let date = format!("{:02}/{:02}/{}", part("getMonth")? + 1, part("getDate")?, part("getFullYear")?);
        Ok(format!("{date} {:02}:{:02}:{:02}", part("getHours")?, part("getMinutes")?, part("getSeconds")?))
    });
    m.getter("activeElement", |document, cx| {
        Ok(crate::html::focus::detached_active(cx).or_else(|| document.related(shadow::active_element)))
    });
    m.method("hasFocus", 0, |document, _, _| {
        let dom = document.dom();
        Ok(dom.focused().is_some_and(|focused| dom.owner_document(focused) == document.id()))
    });
    handlers::define_global(&builder.class.prototype, builder.cx);
    handlers::define(&builder.class.prototype, &["onreadystatechange", "onvisibilitychange"], builder.cx);
}

/// What only the window's own document has.
fn window_members(m: &Members<'_, Node>) {
    for name in ["URL", "documentURI"] {
        m.getter(name, |document, cx| {
            Ok(if document.is_page() { window::url(cx).into() } else { "about:blank".to_owned() })
        });
    }
    m.getter("defaultView", |document, cx| Ok(document.is_page().then(|| cx.global_object())));
    m.accessor(
        "location",
        |document, cx| Ok(document.is_page().then(|| window::location(cx))),
        |document, href, cx| if document.is_page() { window::set_href(href, cx) } else { Ok(()) },
    );
    m.accessor(
        "cookie",
        |document, cx| Ok(if document.is_page() { window::cookies::read(cx) } else { String::new() }),
        |document, value, cx| {
            if document.is_page() { window::cookies::write(&js::to_text(value, cx)?, cx) } else { Ok(()) }
        },
    );
    m.getter("hidden", |document, _| Ok(!document.is_page()));
    m.getter("visibilityState", |document, _| Ok(if document.is_page() { "visible" } else { "prerender" }));
}

fn structure_members(m: &Members<'_, Node>) {
    m.read("doctype", |dom, id| dom.children(id).find(|&child| doctype(dom, child).is_some()));
    m.read("documentElement", Dom::document_element);
    m.read("head", Dom::head);
    m.accessor("body", |document, _| Ok(document.related(Dom::body)), set_body);
    m.accessor(
        "title",
        |document, _| {
            let dom = document.dom();
            Ok(title(&dom, document.id()).map(|title| collapse_whitespace(&dom.child_text(title))).unwrap_or_default())
        },
        |document, value, cx| set_title(document, value.to_string(cx)?),
    );
    m.accessor(
        "dir",
        |document, cx| match document.related(Dom::document_element) {
            Some(root) => Ok(js::get(&root.wrapper(cx), "dir", cx)?),
            None => Ok(js::string("")),
        },
        |document, value, cx| match document.related(Dom::document_element) {
            Some(root) => Ok(js::set(&root.wrapper(cx), "dir", value.clone(), cx)?),
            None => Ok(()),
        },
    );
}

fn title(dom: &Dom, document: NodeId) -> Option<NodeId> {
    dom.descendants(document).find(|&id| dom.tag(id) == Tag::Title)
}

pub(super) fn set_title(document: &Node, text: JsString) -> Fallible<()> {
    let mut dom = document.dom_mut();
    let element = match (title(&dom, document.id()), dom.head(document.id())) {
        (Some(element), _) => element,
        (None, Some(head)) => {
            let element = dom.create_element(document.id(), "title".into())?;
            dom.insert(head, element, None);
            element
        }
        (None, None) => return Ok(()),
    };
    dom.set_text_content(element, text);
    Ok(())
}

fn set_body(document: &Node, value: &JsValue, _: &mut Context) -> Fallible<()> {
    let refuse = |message| Error::dom("HierarchyRequestError", message);
    let body = Node::from_value(value).filter(|body| matches!(body.dom().tag(body.id()), Tag::Body | Tag::Frameset));
    let body = body.ok_or_else(|| refuse("Cannot set the body to null or a non-body/frameset element"))?;
    let mut dom = document.dom_mut();
    let root = dom.document_element(document.id());
    let root = root.ok_or_else(|| refuse("Cannot set the body when there is no document element"))?;
    match dom.body(document.id()) {
        Some(old) if old == body.id() => Ok(()),
        Some(old) => Ok(dom.replace_child(root, body.id(), old)?),
        None => Ok(dom.insert_before(root, body.id(), None)?),
    }
}

fn collection_members(m: &Members<'_, Node>) {
    let collection = |name, test: fn(&Element) -> bool| {
        m.getter(name, move |document, cx| Ok(document.cached(name, || mixins::collection(document, test, cx))?));
    };
    collection("images", |it| it.tag() == Tag::Img);
    collection("embeds", |it| it.tag() == Tag::Embed);
    collection("plugins", |it| it.tag() == Tag::Embed);
    collection("links", |it| matches!(it.tag(), Tag::A | Tag::Area) && it.attr("href").is_some());
    collection("forms", |it| it.tag() == Tag::Form);
    collection("scripts", |it| it.tag() == Tag::Script);
    collection("anchors", |it| it.tag() == Tag::A && it.attr("name").is_some());
    collection("applets", |_| false);
    m.method("getElementsByName", 1, |document, args, cx| {
        let name = args.text(0, cx)?;
        let find = move |dom: &Dom, root| {
            dom.descendants(root).filter(|&id| dom.attr(id, "name").is_some_and(|it| it.is(&name))).collect()
        };
        Ok(lists::live(&lists::NODE_LIST, document, find, cx)?)
    });
}

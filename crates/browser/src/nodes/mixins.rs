//! The members that several kinds of node share.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_dom::text::{JsText, ascii_lowercase};
use vuelet_dom::{Dom, Element, Namespace, NodeId};

use crate::bindings::{Args, Fallible, Members};
use crate::{Node, lists, loading};

/// A script's insertion of `node` before `child`.
pub(super) fn insert(parent: &Node, node: &Node, child: Option<NodeId>, cx: &mut Context) -> Fallible<()> {
    parent.dom_mut().insert_before(parent.id(), node.id(), child)?;
    loading::run_if_new_script(node, cx);
    Ok(())
}

/// The arguments as one node, with strings made into text.
fn gather(context: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<Node> {
    let browser = context.browser();
    let document = context.dom().owner_document(context.id());
    let mut convert = |value: &JsValue| match Node::from_value(value) {
        Some(node) => Ok(node),
        None => value.to_string(cx).map(|text| browser.create(|dom| dom.create_text(document, text))),
    };
    let mut nodes = args.iter().map(&mut convert).collect::<JsResult<Vec<_>>>()?;
    if nodes.len() == 1 {
        return Ok(nodes.remove(0));
    }
    let fragment = browser.create(|dom| dom.create_fragment(document));
    nodes.iter().try_for_each(|node| browser.dom_mut().insert_before(fragment.id(), node.id(), None))?;
    Ok(fragment)
}

/// The nearest sibling in one direction that is not among the arguments.
fn sibling_outside(node: &Node, args: Args<'_>, step: fn(&Dom, NodeId) -> Option<NodeId>) -> Option<Node> {
    let given: Vec<Node> = args.iter().filter_map(Node::from_value).collect();
    std::iter::successors(node.related(step), |node| node.related(step)).find(|node| !given.contains(node))
}

/// `ChildNode`.
pub(super) fn child_node(m: &Members<'_, Node>) {
    m.method("before", 0, |node, args, cx| {
        let Some(parent) = node.related(Dom::parent) else { return Ok(()) };
        let previous = sibling_outside(node, args, Dom::previous_sibling);
        let added = gather(node, args, cx)?;
        let next = previous.map_or_else(|| parent.related(Dom::first_child), |it| it.related(Dom::next_sibling));
        insert(&parent, &added, next.map(|next| next.id()), cx)
    });
    m.method("after", 0, |node, args, cx| {
        let Some(parent) = node.related(Dom::parent) else { return Ok(()) };
        let next = sibling_outside(node, args, Dom::next_sibling);
        insert(&parent, &gather(node, args, cx)?, next.map(|next| next.id()), cx)
    });
    m.method("replaceWith", 0, |node, args, cx| {
        let Some(parent) = node.related(Dom::parent) else { return Ok(()) };
        let next = sibling_outside(node, args, Dom::next_sibling);
        let added = gather(node, args, cx)?;
        if node.related(Dom::parent).as_ref() == Some(&parent) {
            return Ok(node.dom_mut().replace_child(parent.id(), added.id(), node.id())?);
        }
        insert(&parent, &added, next.map(|next| next.id()), cx)
    });
    m.method("remove", 0, |node, _, _| {
        node.dom_mut().remove(node.id());
        Ok(())
    });
}

/// `NonDocumentTypeChildNode`.
pub(super) fn element_siblings(m: &Members<'_, Node>) {
    m.read("previousElementSibling", Dom::previous_element);
    m.read("nextElementSibling", Dom::next_element);
}

/// `ParentNode`.
pub(super) fn parent_node(m: &Members<'_, Node>) {
    m.method("prepend", 0, |parent, args, cx| {
        let added = gather(parent, args, cx)?;
        let first = parent.dom().first_child(parent.id());
        insert(parent, &added, first, cx)
    });
    m.method("append", 0, |parent, args, cx| insert(parent, &gather(parent, args, cx)?, None, cx));
    m.method("replaceChildren", 0, |parent, args, cx| {
        let added = gather(parent, args, cx)?;
        parent.dom().check_insert(parent.id(), added.id(), None)?;
        parent.dom_mut().replace_all(parent.id(), Some(added.id()));
        Ok(())
    });
    m.method("querySelector", 1, |root, args, cx| {
        let selector = args.string(0, cx)?;
        Ok(root.dom().query_selector(root.id(), &selector)?)
    });
    m.method("querySelectorAll", 1, |root, args, cx| {
        let selector = args.string(0, cx)?;
        let found = root.dom().query_selector_all(root.id(), &selector)?;
        Ok(lists::fixed(found, cx))
    });
    m.getter("children", |node, cx| {
        Ok(node.cached("children", || lists::children(node, lists::Children::Elements, cx))?)
    });
    m.read("firstElementChild", |dom, id| dom.child_elements(id).next());
    m.read("lastElementChild", Dom::last_element_child);
    m.read("childElementCount", |dom, id| dom.census(id).elements as usize);
}

/// `NonElementParentNode`.
pub(super) fn element_by_id(m: &Members<'_, Node>) {
    m.method("getElementById", 1, |root, args, cx| {
        let id = args.string(0, cx)?;
        Ok(root.dom().element_by_id(root.id(), &id))
    });
}

/// A live collection of the elements below `root` that pass `test`.
pub(super) fn collection(
    root: &Node,
    test: impl Fn(&Element) -> bool + 'static,
    cx: &mut Context,
) -> JsResult<JsObject> {
    let find = move |dom: &Dom, root| dom.descendants(root).filter(|&id| dom.element(id).is_some_and(&test)).collect();
    lists::live(&lists::HTML_COLLECTION, root, find, cx)
}

/// `getElementsByTagName` and its kin.
pub(super) fn element_searches(m: &Members<'_, Node>) {
    m.method("getElementsByTagName", 1, |root, args, cx| {
        let name = args.string(0, cx)?;
        let html_name =
            if root.dom().in_html_document(root.id()) { ascii_lowercase(name.clone()) } else { name.clone() };
        let test =
            move |it: &Element| name.is("*") || it.qualified_name() == *if it.is_html() { &html_name } else { &name };
        Ok(collection(root, test, cx)?)
    });
    m.method("getElementsByTagNameNS", 2, |root, args, cx| {
        let (namespace, name) = (args.namespace(0, cx)?, args.string(1, cx)?);
        let any_namespace = namespace == Namespace::from_uri("*");
        let test = move |it: &Element| {
            (any_namespace || *it.namespace() == namespace) && (name.is("*") || *it.local_name() == name)
        };
        Ok(collection(root, test, cx)?)
    });
    m.method("getElementsByClassName", 1, |root, args, cx| {
        let classes: Vec<String> = args.text(0, cx)?.split_ascii_whitespace().map(str::to_owned).collect();
        Ok(collection(root, move |it| !classes.is_empty() && classes.iter().all(|class| it.has_class(class)), cx)?)
    });
}

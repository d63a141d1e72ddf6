//! `DocumentFragment`, `ShadowRoot` and slots.

use vuelet_dom::{Dom, NodeData, NodeId, ShadowMode, Tag};
use vuelet_engine::js;

use super::{NODE, markup, mixins};
use crate::bindings::{Interface, Members, member};
use crate::{Browser, Node, custom_elements};

pub(crate) static DOCUMENT_FRAGMENT: Interface = Interface::new("DocumentFragment", Some(&NODE), |builder| {
    let m = builder.of::<Node>();
    mixins::element_by_id(&m);
    mixins::parent_node(&m);
})
.constructor(0, |new_target, _, cx| {
    let browser = Browser::of(cx);
    browser.create(|dom| dom.create_fragment(browser.0.document)).constructed_by(new_target, cx)
});

pub(crate) static SHADOW_ROOT: Interface = Interface::new("ShadowRoot", Some(&DOCUMENT_FRAGMENT), |builder| {
    let m = builder.of::<Node>();
    m.read("mode", |dom, id| if is_open(dom, id) { "open" } else { "closed" });
    m.read("host", Dom::parent_or_host);
    markup::inner_html(&m);
    m.read("activeElement", active_element);
});

pub(super) fn element_members(m: &Members<'_, Node>) {
    m.method("attachShadow", 1, |host, args, cx| {
        let mode = match js::to_text(&member(args.at(0), "mode", cx)?.unwrap_or_default(), cx)?.as_str() {
            "open" => ShadowMode::Open,
            "closed" => ShadowMode::Closed,
            _ => return Err(args.error("parameter 1 needs a mode, which is 'open' or 'closed'.").into()),
        };
        let root = host.dom_mut().attach_shadow(host.id(), mode)?;
        let root = host.browser().node(root);
        custom_elements::watch_tree(&root, cx);
        Ok(root)
    });
    m.read("shadowRoot", |dom, id| dom.element(id)?.shadow_root().filter(|&root| is_open(dom, root)));
    m.read("assignedSlot", open_assigned_slot);
}

fn is_open(dom: &Dom, root: NodeId) -> bool {
    matches!(dom.data(root), NodeData::ShadowRoot { mode: ShadowMode::Open, .. })
}

/// The `<slot>` in its parent's shadow tree where the node is shown.
pub(crate) fn assigned_slot(dom: &Dom, id: NodeId) -> Option<NodeId> {
    let root = dom.element(dom.parent(id)?)?.shadow_root().filter(|_| dom.is_element(id) || dom.is_text(id))?;
    let name = |id, attribute| dom.attr(id, attribute).filter(|name| !name.is_empty());
    dom.descendants(root).find(|&slot| dom.tag(slot) == Tag::Slot && name(slot, "name") == name(id, "slot"))
}

pub(super) fn open_assigned_slot(dom: &Dom, id: NodeId) -> Option<NodeId> {
    assigned_slot(dom, id).filter(|&slot| is_open(dom, dom.root(slot)))
}

/// `activeElement` of a document or shadow root: the focused element, or the host of it that is in `root`'s tree.
pub(super) fn active_element(dom: &Dom, root: NodeId) -> Option<NodeId> {
    let mut hosts = std::iter::successors(dom.focused(), |&id| dom.parent_or_host(dom.root(id)));
    hosts.find(|&id| dom.root(id) == root).or_else(|| dom.document(root).and_then(|_| dom.body(root)))
}

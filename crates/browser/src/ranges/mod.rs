//! Positions in a tree and ways through it: ranges, the selection, `NodeIterator` and `TreeWalker`.

mod range;
mod selection;
mod traversal;

pub(crate) use self::selection::selection;
pub(crate) use self::traversal::node_filter;
use crate::Node;
use crate::bindings::{Interface, Members};

/// The interfaces that become globals.
pub(crate) static INTERFACES: &[&Interface] = &[
    &range::ABSTRACT_RANGE,
    &range::RANGE,
    &range::STATIC_RANGE,
    &selection::SELECTION,
    &traversal::NODE_ITERATOR,
    &traversal::TREE_WALKER,
];

pub(crate) fn document_members(m: &Members<'_, Node>) {
    m.method("createRange", 0, |document, _, cx| Ok(range::Range::at_start_of(document).into_object(cx)));
    m.method("createNodeIterator", 1, |_, args, cx| traversal::create_node_iterator(args, cx));
    m.method("createTreeWalker", 1, |_, args, cx| traversal::create_tree_walker(args, cx));
    m.method("getSelection", 0, |document, _, cx| Ok(document.is_page().then(|| selection(cx))));
}

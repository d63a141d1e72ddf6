//! Moving about the tree. No walk recurses, so depth costs no stack.

use std::cmp::Ordering;
use std::iter::successors;

use crate::{Dom, NodeData, NodeId, Tag};

impl Dom {
    /// `parentNode`.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).parent
    }

    /// `firstChild`.
    #[inline]
    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).first_child
    }

    /// `lastChild`.
    #[inline]
    pub fn last_child(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).last_child
    }

    /// `previousSibling`.
    #[inline]
    pub fn previous_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).previous
    }

    /// `nextSibling`.
    #[inline]
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next
    }

    /// `parentElement`.
    pub fn parent_element(&self, id: NodeId) -> Option<NodeId> {
        self.parent(id).filter(|&parent| self.is_element(parent))
    }

    /// `previousElementSibling`.
    pub fn previous_element(&self, id: NodeId) -> Option<NodeId> {
        successors(self.previous_sibling(id), |&id| self.previous_sibling(id)).find(|&id| self.is_element(id))
    }

    /// `nextElementSibling`.
    pub fn next_element(&self, id: NodeId) -> Option<NodeId> {
        successors(self.next_sibling(id), |&id| self.next_sibling(id)).find(|&id| self.is_element(id))
    }

    /// `lastElementChild`.
    pub fn last_element_child(&self, id: NodeId) -> Option<NodeId> {
        successors(self.last_child(id), |&id| self.previous_sibling(id)).find(|&id| self.is_element(id))
    }

    /// The children, first to last.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(id), |&id| self.next_sibling(id))
    }

    /// The children that are elements.
    pub fn child_elements(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(id).filter(|&id| self.is_element(id))
    }

    /// The first child that is this HTML element.
    pub fn child_with_tag(&self, id: NodeId, tag: Tag) -> Option<NodeId> {
        self.children(id).find(|&id| self.tag(id) == tag)
    }

    /// The parent, its parent and so on.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.parent(id), |&id| self.parent(id))
    }

    /// The node, then its ancestors.
    pub fn inclusive_ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.parent(id))
    }

    /// The nearest ancestor that is this HTML element.
    pub fn ancestor_with_tag(&self, id: NodeId, tag: Tag) -> Option<NodeId> {
        self.ancestors(id).find(|&id| self.tag(id) == tag)
    }

    /// Everything below the node, in tree order.
    pub fn descendants(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(root), move |&id| self.following(id, root))
    }

    /// The node, then its descendants.
    pub fn subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(root), move |&id| self.following(id, root))
    }

    /// The node and all that it keeps alive: descendants, template contents and shadow trees. Not in tree order.
    pub fn owned_subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = smallvec::SmallVec::<[NodeId; 16]>::from_slice(&[root]);
        std::iter::from_fn(move || {
            let id = pending.pop()?;
            let node = self.node(id);
            pending.extend(node.next.filter(|_| id != root));
            pending.extend(node.first_child);
            if let NodeData::Element(element) = &node.data {
                pending.extend(element.template_content().into_iter().chain(element.shadow_root()));
            }
            Some(id)
        })
    }

    /// The next node in tree order that is still inside `root`.
    #[inline]
    pub fn following(&self, id: NodeId, root: NodeId) -> Option<NodeId> {
        self.first_child(id).or_else(|| self.following_subtree(id, root))
    }

    /// Like [`Dom::following`], skipping the node's descendants.
    #[inline]
    pub fn following_subtree(&self, mut id: NodeId, root: NodeId) -> Option<NodeId> {
        while id != root {
            let node = self.node(id);
            if node.next.is_some() {
                return node.next;
            }
            id = node.parent?;
        }
        None
    }

    /// The previous node in tree order that is still inside `root`.
    pub fn preceding(&self, id: NodeId, root: NodeId) -> Option<NodeId> {
        if id == root {
            return None;
        }
        successors(self.previous_sibling(id), |&id| self.last_child(id)).last().or_else(|| self.parent(id))
    }

    /// The content of a `<template>`.
    #[inline]
    pub fn template_content(&self, id: NodeId) -> Option<NodeId> {
        self.element(id)?.template_content()
    }

    /// The parent, or the element that holds a shadow root or template content.
    pub fn parent_or_host(&self, id: NodeId) -> Option<NodeId> {
        match *self.data(id) {
            NodeData::ShadowRoot { host, .. } => Some(host),
            NodeData::Fragment { host } => host,
            _ => self.parent(id),
        }
    }

    /// The node, then its ancestors, going on from a shadow root to its host.
    pub fn composed_ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| match *self.data(id) {
            NodeData::ShadowRoot { host, .. } => Some(host),
            _ => self.parent(id),
        })
    }

    /// `getRootNode()`.
    pub fn root(&self, id: NodeId) -> NodeId {
        self.ancestors(id).last().unwrap_or(id)
    }

    /// `getRootNode({ composed: true })`.
    pub fn composed_root(&self, id: NodeId) -> NodeId {
        self.composed_ancestors(id).last().unwrap_or(id)
    }

    /// The node at the top of all parents and hosts: the one to give to [`Dom::free`].
    pub fn owning_root(&self, id: NodeId) -> NodeId {
        successors(Some(id), |&id| self.parent_or_host(id)).last().unwrap_or(id)
    }

    /// `isConnected`.
    pub fn is_connected(&self, id: NodeId) -> bool {
        self.composed_root(id) == self.owner_document(id)
    }

    /// Whether `id` is `ancestor` or lies below it.
    pub fn contains(&self, ancestor: NodeId, id: NodeId) -> bool {
        self.inclusive_ancestors(id).any(|id| id == ancestor)
    }

    /// How many siblings come before the node.
    pub fn child_index(&self, id: NodeId) -> usize {
        successors(self.previous_sibling(id), |&id| self.previous_sibling(id)).count()
    }

    /// Which node comes first in tree order; `None` if they are in different trees.
    pub fn tree_order(&self, a: NodeId, b: NodeId) -> Option<Ordering> {
        let [a, b] = [a, b].map(|id| self.inclusive_ancestors(id).collect::<Vec<_>>());
        if a.last() != b.last() {
            return None;
        }
        Some(match a.iter().rev().zip(b.iter().rev()).find(|(x, y)| x != y) {
            Some((&x, &y)) => self.child_index(x).cmp(&self.child_index(y)),
            None => a.len().cmp(&b.len()),
        })
    }

    /// `documentElement`.
    pub fn document_element(&self, document: NodeId) -> Option<NodeId> {
        self.child_elements(document).next()
    }

    /// `document.head`.
    pub fn head(&self, document: NodeId) -> Option<NodeId> {
        self.child_with_tag(self.child_with_tag(document, Tag::Html)?, Tag::Head)
    }

    /// `document.body`.
    pub fn body(&self, document: NodeId) -> Option<NodeId> {
        self.children(self.child_with_tag(document, Tag::Html)?)
            .find(|&id| matches!(self.tag(id), Tag::Body | Tag::Frameset))
    }
}

//! Every change to the shape or text of a tree.
//!
//! The DOM's own methods (`insert_before`, `replace_child`, `remove_child`) check their arguments. `insert`, `remove`
//! and `replace_all` trust the caller. Removed nodes stay alive until they are freed.

use boa_string::JsString;
use smallvec::SmallVec;

use crate::{Dom, DomError, DomResult, NodeData, NodeId};

type Nodes = SmallVec<[NodeId; 4]>;

impl Dom {
    /// `insertBefore`, and with no `child`, `appendChild`.
    #[inline]
    pub fn insert_before(&mut self, parent: NodeId, node: NodeId, child: Option<NodeId>) -> DomResult<()> {
        self.check_insert(parent, node, child)?;
        self.insert(parent, node, child);
        Ok(())
    }

    /// `removeChild`.
    pub fn remove_child(&mut self, parent: NodeId, child: NodeId) -> DomResult<()> {
        if self.parent(child) != Some(parent) {
            return Err(DomError::new("NotFoundError", "The node to be removed is not a child of this node."));
        }
        self.remove(child);
        Ok(())
    }

    /// `replaceChild`: puts `node` where `child` is.
    pub fn replace_child(&mut self, parent: NodeId, node: NodeId, child: NodeId) -> DomResult<()> {
        self.check_placement(parent, node, Some(child), Some(child))?;
        let next =
            self.next_sibling(child).and_then(|next| if next == node { self.next_sibling(node) } else { Some(next) });
        let previous = self.previous_sibling(child);
        let added = self.take_nodes(node);
        let removed = self.parent(child).map(|_| child);
        if removed.is_some() {
            self.detach(parent, child);
        }
        added.iter().for_each(|&node| self.attach(parent, node, next));
        self.record_children(parent, &added, removed.as_slice(), previous, next);
        Ok(())
    }

    /// Moves `node`, or a fragment's children, into `parent` before `child`. [`Dom::check_insert`] must hold.
    #[inline]
    pub fn insert(&mut self, parent: NodeId, node: NodeId, child: Option<NodeId>) {
        let child = if child == Some(node) { self.next_sibling(node) } else { child };
        if self.observers.is_idle() && !self.is_fragment(node) {
            self.remove(node);
            return self.attach(parent, node, child);
        }
        let added = self.take_nodes(node);
        added.iter().for_each(|&node| self.attach(parent, node, child));
        if let Some(&first) = added.first() {
            self.record_children(parent, &added, &[], self.previous_sibling(first), child);
        }
    }

    /// Takes the node out of its parent, if it has one.
    #[inline]
    pub fn remove(&mut self, node: NodeId) {
        let &crate::tree::Node { parent: Some(parent), previous, next, .. } = self.node(node) else { return };
        self.detach(parent, node);
        self.record_children(parent, &[], &[node], previous, next);
    }

    /// Makes `node` (or a fragment's children) the only content of `parent`, and returns the former children.
    pub fn replace_all(&mut self, parent: NodeId, node: Option<NodeId>) -> Vec<NodeId> {
        let added = node.map(|node| self.take_nodes(node)).unwrap_or_default();
        let removed: Vec<NodeId> = self.children(parent).collect();
        removed.iter().for_each(|&child| self.detach(parent, child));
        added.iter().for_each(|&node| self.attach(parent, node, None));
        self.record_children(parent, &added, &removed, None, None);
        removed
    }

    /// Sets `textContent`, and returns the former children.
    pub fn set_text_content(&mut self, id: NodeId, text: JsString) -> Vec<NodeId> {
        if self.is_element(id) || self.is_fragment(id) {
            let node = (!text.is_empty()).then(|| self.create_text(self.owner_document(id), text));
            return self.replace_all(id, node);
        }
        self.set_character_data(id, text);
        Vec::new()
    }

    /// Sets the text of a text node, comment, CDATA section or processing instruction; other nodes ignore it.
    #[inline]
    pub fn set_character_data(&mut self, id: NodeId, text: JsString) {
        if !self.tracked.is_idle()
            && let Some(old) = self.character_data(id)
        {
            self.track_text_change(id, 0, old.len(), text.len());
        }
        self.write_character_data(id, text);
    }

    /// Leaves ranges to the caller.
    #[inline]
    pub(crate) fn write_character_data(&mut self, id: NodeId, text: JsString) {
        let (NodeData::Text(data)
        | NodeData::Comment(data)
        | NodeData::CData(data)
        | NodeData::ProcessingInstruction { data, .. }) = &mut self.node_mut(id).data
        else {
            return;
        };
        let old = std::mem::replace(data, text);
        self.version += 1;
        self.record_text(id, old);
    }

    /// `normalize`: joins adjacent text nodes and drops empty ones. Returns the removed nodes.
    pub fn normalize(&mut self, root: NodeId) -> Vec<NodeId> {
        let is_text = |dom: &Self, id| matches!(dom.data(id), NodeData::Text(_));
        let mut removed = Vec::new();
        for id in self.descendants(root).filter(|&id| is_text(self, id)).collect::<Vec<_>>() {
            let start = removed.len();
            if self.parent(id).is_none() {
                continue;
            } else if self.text_content(id).is_empty() {
                removed.push(id);
            } else {
                let run = std::iter::successors(Some(id), |&id| self.next_sibling(id).filter(|&id| is_text(self, id)));
                let text = self.join_text(run.inspect(|&node| removed.extend((node != id).then_some(node))));
                if removed.len() > start {
                    self.set_character_data(id, text);
                }
            }
            removed[start..].iter().for_each(|&id| self.remove(id));
        }
        removed
    }

    /// `adoptNode`: takes the node out of its parent and gives it to `document`.
    pub fn adopt(&mut self, document: NodeId, node: NodeId) {
        self.remove(node);
        let mut pending = vec![(node, document)];
        while let Some((id, document)) = pending.pop() {
            self.node_mut(id).document = document;
            let shadow_root = self.element(id).and_then(|element| element.shadow_root());
            pending.extend(self.children(id).chain(shadow_root).map(|id| (id, document)));
            if let Some(content) = self.template_content(id) {
                pending.push((content, self.template_document(document)));
            }
        }
    }

    /// The nodes that inserting `node` adds, taken from where they were.
    fn take_nodes(&mut self, node: NodeId) -> Nodes {
        if self.is_fragment(node) {
            return self.replace_all(node, None).into();
        }
        self.remove(node);
        Nodes::from_slice(&[node])
    }

    #[inline]
    fn attach(&mut self, parent: NodeId, node: NodeId, before: Option<NodeId>) {
        let document = self.owner_document(parent);
        if self.owner_document(node) != document {
            self.adopt(document, node);
        }
        self.link(parent, node, before);
        if !self.tracked.is_idle() {
            self.track_insertion(parent, node);
        }
        self.controls_inserted(parent, node);
    }

    fn detach(&mut self, parent: NodeId, node: NodeId) {
        if !self.tracked.is_idle() {
            self.track_removal(parent, node);
        }
        if self.focused.is_some_and(|focused| self.composed_ancestors(focused).any(|id| id == node)) {
            self.focused = None;
        }
        let entry = self.node_mut(node);
        let (previous, next) = (entry.previous.take(), entry.next.take());
        entry.parent = None;
        let is_element = matches!(entry.data, NodeData::Element(_));
        self.node_mut(parent).census.count(-1, is_element);
        match previous {
            Some(previous) => self.node_mut(previous).next = next,
            None => self.node_mut(parent).first_child = next,
        }
        match next {
            Some(next) => self.node_mut(next).previous = previous,
            None => self.node_mut(parent).last_child = previous,
        }
        self.version += 1;
        self.controls_removed(parent, node);
    }

    /// Only joins the links: no records, no form state.
    #[inline]
    pub(crate) fn link(&mut self, parent: NodeId, node: NodeId, before: Option<NodeId>) {
        let previous = match before {
            Some(before) => self.node_mut(before).previous.replace(node),
            None => self.node_mut(parent).last_child.replace(node),
        };
        match previous {
            Some(previous) => self.node_mut(previous).next = Some(node),
            None => self.node_mut(parent).first_child = Some(node),
        }
        let entry = self.node_mut(node);
        (entry.parent, entry.previous, entry.next) = (Some(parent), previous, before);
        let is_element = matches!(entry.data, NodeData::Element(_));
        self.node_mut(parent).census.count(1, is_element);
        self.version += 1;
    }
}

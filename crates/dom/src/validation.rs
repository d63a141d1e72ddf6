//! Which insertions leave a well-formed tree: <https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity>.

use std::iter::successors;

use crate::text::JsText;
use crate::{Dom, DomError, DomResult, NodeData, NodeId};

impl Dom {
    /// Checks that `node` may go into `parent` before `child`.
    #[inline]
    pub fn check_insert(&self, parent: NodeId, node: NodeId, child: Option<NodeId>) -> DomResult<()> {
        self.check_placement(parent, node, child, None)
    }

    /// `replaced` is the child that makes way, if any.
    pub(crate) fn check_placement(
        &self,
        parent: NodeId,
        node: NodeId,
        child: Option<NodeId>,
        replaced: Option<NodeId>,
    ) -> DomResult<()> {
        let name = |id| self.node_name(id).utf8().into_owned();
        let in_document = self.document(parent).is_some();
        if !(self.is_element(parent) || self.is_fragment(parent) || in_document) {
            return Err(DomError::hierarchy(format!("Node can't be inserted in a {} parent.", name(parent))));
        }
        let is_leaf = self.first_child(node).is_none() && self.element(node).is_none_or(|it| it.rare.is_none());
        if node == parent || !is_leaf && successors(Some(parent), |&id| self.parent_or_host(id)).any(|id| id == node) {
            return Err(DomError::hierarchy("The operation would yield an incorrect node tree."));
        }
        if child.is_some_and(|child| self.parent(child) != Some(parent)) {
            return Err(DomError::new("NotFoundError", "The child can not be found in the parent."));
        }
        let problem = match self.data(node) {
            NodeData::Document(_) => format!("{} node can't be inserted in parent node.", name(node)),
            NodeData::Text(_) if in_document => {
                format!("{} node can't be inserted in {} parent.", name(node), name(parent))
            }
            NodeData::Doctype(_) if !in_document => {
                format!("{} node can't be inserted in {} parent.", name(node), name(parent))
            }
            _ if in_document && !self.fits_document(parent, node, child, replaced) => {
                format!("Invalid insertion of {} node in {} node.", name(node), name(parent))
            }
            _ => return Ok(()),
        };
        Err(DomError::hierarchy(problem))
    }

    /// A document holds no text, and at most one doctype followed by at most one element.
    fn fits_document(&self, document: NodeId, node: NodeId, child: Option<NodeId>, replaced: Option<NodeId>) -> bool {
        let before = self.children(document).take_while(|&id| Some(id) != child);
        let after = successors(child, |&id| self.next_sibling(id));
        let added: Vec<NodeId> = if self.is_fragment(node) { self.children(node).collect() } else { vec![node] };
        let kinds: Vec<&NodeData> = before
            .chain(added)
            .chain(after.filter(|&id| Some(id) != replaced))
            .map(|id| self.data(id))
            .filter(|data| !matches!(data, NodeData::Comment(_) | NodeData::ProcessingInstruction { .. }))
            .collect();
        matches!(
            kinds[..],
            [] | [NodeData::Doctype(_) | NodeData::Element(_)] | [NodeData::Doctype(_), NodeData::Element(_)]
        )
    }
}

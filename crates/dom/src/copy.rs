//! Copying nodes, and telling whether two are alike.

use crate::{Attribute, Dom, NodeData, NodeId, QualifiedName};

impl Dom {
    /// A copy of the node that belongs to `document` (or, for a document, to itself).
    pub fn clone_node(&mut self, id: NodeId, document: NodeId, deep: bool) -> NodeId {
        let root = self.clone_one(id, document);
        let mut pending = if deep { vec![(id, root)] } else { Vec::new() };
        while let Some((source, copy)) = pending.pop() {
            pending.extend(self.template_content(source).zip(self.template_content(copy)));
            let mut next = self.first_child(source);
            while let Some(child) = next {
                let child_copy = self.clone_one(child, self.owner_document(copy));
                self.link(copy, child_copy, None);
                self.controls_inserted(copy, child_copy);
                pending.push((child, child_copy));
                next = self.next_sibling(child);
            }
        }
        root
    }

    fn clone_one(&mut self, id: NodeId, document: NodeId) -> NodeId {
        let data = match self.data(id) {
            NodeData::Element(element) => {
                let (prefix, local_name) = (element.prefix().cloned(), element.local_name.clone());
                let name = QualifiedName { namespace: element.namespace.clone(), prefix, local_name };
                let attributes = element.attributes.clone();
                let copy = self.add_element(document, element.tag, name);
                self.element_mut(copy).attributes = attributes;
                self.index_id(copy);
                self.copy_control(id, copy);
                return copy;
            }
            NodeData::Document(source) => {
                let quirks = source.quirks;
                let copy = self.create_document(source.is_html);
                self.set_quirks(copy, quirks);
                return copy;
            }
            NodeData::Text(text) => NodeData::Text(text.clone()),
            NodeData::Comment(text) => NodeData::Comment(text.clone()),
            NodeData::CData(text) => NodeData::CData(text.clone()),
            NodeData::ProcessingInstruction { target, data } => {
                NodeData::ProcessingInstruction { target: target.clone(), data: data.clone() }
            }
            NodeData::Doctype(doctype) => NodeData::Doctype(doctype.clone()),
            NodeData::Fragment { .. } | NodeData::ShadowRoot { .. } => NodeData::Fragment { host: None },
        };
        self.add(document, data)
    }

    /// `isEqualNode`.
    pub fn is_equal_node(&self, a: NodeId, b: NodeId) -> bool {
        // Two walks in tree order have the same shape if they agree on where children start and siblings end.
        let shape = |id, root| (self.first_child(id).is_some(), id != root && self.next_sibling(id).is_some());
        self.subtree(a).zip(self.subtree(b)).all(|(x, y)| {
            shape(x, a) == shape(y, b)
                && match (self.data(x), self.data(y)) {
                    (NodeData::Element(x), NodeData::Element(y)) => {
                        let in_y = |it: &Attribute| {
                            y.attribute_ns(&it.namespace, &it.local_name()).map(|found| &found.value) == Some(&it.value)
                        };
                        (&x.namespace, x.qualified_name(), x.attributes.len())
                            == (&y.namespace, y.qualified_name(), y.attributes.len())
                            && x.attributes.iter().all(in_y)
                    }
                    (NodeData::Doctype(x), NodeData::Doctype(y)) => x == y,
                    _ => self.node_name(x) == self.node_name(y) && self.character_data(x) == self.character_data(y),
                }
        })
    }
}

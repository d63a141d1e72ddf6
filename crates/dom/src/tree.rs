//! The arena: making, reading and freeing nodes.

use boa_string::JsString;
use rustc_hash::FxHashMap;
use slotmap::{Key as _, SecondaryMap, SlotMap};

use crate::Profile;
use crate::ids::Ids;
use crate::node::Rare;
use crate::observers::Observers;
use crate::ranges::Tracked;
use crate::selectors::SelectorCache;
use crate::style::Styles;
use crate::text::{TextBuilder, ascii_lowercase, ascii_uppercase};
use crate::{Doctype, Document, DomError, DomResult, Element, Namespace, NodeData, QualifiedName, ShadowMode, Tag};

slotmap::new_key_type! { struct Key; }

/// Names a node of one [`Dom`]. It is never reused; using it after [`Dom::free`] panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(Key);

impl NodeId {
    /// A small number that no other live node has, for side tables. A freed node's index is reused.
    #[inline]
    pub fn index(self) -> usize {
        self.0.data().as_ffi() as u32 as usize
    }
}

/// A value for each of some nodes, found without hashing.
#[derive(Debug)]
pub struct NodeMap<V>(SecondaryMap<Key, V>);

impl<V> Default for NodeMap<V> {
    fn default() -> Self {
        Self(SecondaryMap::new())
    }
}

impl<V> NodeMap<V> {
    /// The node's value.
    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&V> {
        self.0.get(id.0)
    }

    /// The node's value, to change.
    #[inline]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut V> {
        self.0.get_mut(id.0)
    }

    /// Sets the node's value, and returns the former one.
    #[inline]
    pub fn insert(&mut self, id: NodeId, value: V) -> Option<V> {
        self.0.insert(id.0, value)
    }

    /// Takes the node's value out.
    #[inline]
    pub fn remove(&mut self, id: NodeId) -> Option<V> {
        self.0.remove(id.0)
    }

    /// Every entry.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &V)> {
        self.0.iter().map(|(key, value)| (NodeId(key), value))
    }
}

/// What is known of a node's children without walking them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    /// How many there are.
    pub nodes: u32,
    /// How many of them are elements.
    pub elements: u32,
    /// Steps with each child that is added or removed.
    pub version: u32,
}

impl Census {
    #[inline]
    pub(crate) fn count(&mut self, change: i32, is_element: bool) {
        self.nodes = self.nodes.wrapping_add_signed(change);
        self.elements = self.elements.wrapping_add_signed(change * i32::from(is_element));
        self.version = self.version.wrapping_add(1);
    }
}

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) parent: Option<NodeId>,
    pub(crate) first_child: Option<NodeId>,
    pub(crate) last_child: Option<NodeId>,
    pub(crate) previous: Option<NodeId>,
    pub(crate) next: Option<NodeId>,
    pub(crate) document: NodeId,
    pub(crate) census: Census,
    pub(crate) data: NodeData,
}

/// Every node of a page.
#[derive(Default)]
pub struct Dom {
    nodes: SlotMap<Key, Node>,
    pub(crate) version: u64,
    pub(crate) observers: Observers,
    pub(crate) tracked: Tracked,
    pub(crate) focused: Option<NodeId>,
    pub(crate) selector_cache: SelectorCache,
    pub(crate) ids: Ids,
    pub(crate) target_fragment: JsString,
    /// By name, the radio buttons that were checked, so that checking one need not search the tree.
    pub(crate) checked_radios: FxHashMap<JsString, Vec<NodeId>>,
    pub(crate) styles: Styles,
    pub(crate) toggled_details: Vec<NodeId>,
    profile: Profile,
}

impl Dom {
    /// An arena with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// An arena that follows the given generation of jsdom.
    pub fn with_profile(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }

    /// The generation of jsdom that this arena follows.
    pub fn profile(&self) -> Profile {
        self.profile
    }

    #[inline]
    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    #[inline]
    pub(crate) fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }

    #[inline]
    pub(crate) fn add(&mut self, document: NodeId, data: NodeData) -> NodeId {
        let (census, parent, first_child, last_child) = (Census::default(), None, None, None);
        let node = Node { parent, first_child, last_child, previous: None, next: None, document, census, data };
        NodeId(self.nodes.insert(node))
    }

    /// How many nodes are alive.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every node that has neither parent nor host, documents included.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.all_nodes().filter(|&id| self.parent_or_host(id).is_none())
    }

    pub(crate) fn all_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.keys().map(NodeId)
    }

    /// Whether the node has not been freed.
    pub(crate) fn is_alive(&self, id: NodeId) -> bool {
        self.nodes.contains_key(id.0)
    }

    /// Grows with every change to a tree, an attribute or text; live collections cache against it.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The counts of the node's children.
    pub fn census(&self, id: NodeId) -> Census {
        self.node(id).census
    }

    /// An empty HTML or XML document.
    pub fn create_document(&mut self, is_html: bool) -> NodeId {
        let data = NodeData::Document(Box::new(Document { is_html, quirks: false, template_document: None }));
        let id = self.add(NodeId(Key::null()), data);
        self.node_mut(id).document = id;
        id
    }

    /// `createElement`: checks the name and, in an HTML document, lower-cases it.
    #[inline]
    pub fn create_element(&mut self, document: NodeId, name: JsString) -> DomResult<NodeId> {
        if !self.in_html_document(document) {
            crate::validate_name(&name)?;
            return Ok(self.create_element_ns(document, QualifiedName::new(Namespace::None, name)));
        }
        let tag = Tag::of(&name);
        if tag != Tag::Unknown {
            return Ok(self.add_element(document, tag, QualifiedName::new(Namespace::Html, name)));
        }
        crate::validate_name(&name)?;
        Ok(self.create_element_ns(document, QualifiedName::new(Namespace::Html, ascii_lowercase(name))))
    }

    /// An element with exactly this name.
    pub fn create_element_ns(&mut self, document: NodeId, name: QualifiedName) -> NodeId {
        let tag = if name.namespace == Namespace::Html { Tag::of(&name.local_name) } else { Tag::Foreign };
        self.add_element(document, tag, name)
    }

    #[inline]
    pub(crate) fn add_element(&mut self, document: NodeId, tag: Tag, name: QualifiedName) -> NodeId {
        let QualifiedName { namespace, prefix, local_name } = name;
        let rare = prefix.map(|prefix| Box::new(Rare { prefix: Some(prefix), ..Rare::default() }));
        let id =
            self.add(document, NodeData::Element(Element { tag, namespace, local_name, attributes: Vec::new(), rare }));
        if tag == Tag::Template {
            let owner = self.template_document(document);
            let content = self.add(owner, NodeData::Fragment { host: Some(id) });
            self.rare_mut(id).template_content = Some(content);
        } else if tag == Tag::Style {
            self.styles.sheets.push((id, None));
        }
        id
    }

    /// The inert document that owns the content of `document`'s templates.
    pub(crate) fn template_document(&mut self, document: NodeId) -> NodeId {
        if let Some(inert) = self.document(document).and_then(|data| data.template_document) {
            return inert;
        }
        let inert = self.create_document(self.in_html_document(document));
        for id in [document, inert] {
            if let NodeData::Document(data) = &mut self.node_mut(id).data {
                data.template_document = Some(inert);
            }
        }
        inert
    }

    /// A text node.
    #[inline]
    pub fn create_text(&mut self, document: NodeId, text: JsString) -> NodeId {
        self.add(document, NodeData::Text(text))
    }

    /// A comment.
    #[inline]
    pub fn create_comment(&mut self, document: NodeId, text: JsString) -> NodeId {
        self.add(document, NodeData::Comment(text))
    }

    /// A CDATA section.
    pub fn create_cdata(&mut self, document: NodeId, text: JsString) -> NodeId {
        self.add(document, NodeData::CData(text))
    }

    /// A processing instruction.
    pub fn create_processing_instruction(&mut self, document: NodeId, target: JsString, data: JsString) -> NodeId {
        self.add(document, NodeData::ProcessingInstruction { target, data })
    }

    /// An empty document fragment.
    pub fn create_fragment(&mut self, document: NodeId) -> NodeId {
        self.add(document, NodeData::Fragment { host: None })
    }

    /// A doctype.
    pub fn create_doctype(&mut self, document: NodeId, doctype: Doctype) -> NodeId {
        self.add(document, NodeData::Doctype(Box::new(doctype)))
    }

    /// `attachShadow`.
    pub fn attach_shadow(&mut self, host: NodeId, mode: ShadowMode) -> DomResult<NodeId> {
        use Tag::*;
        let can_host = |element: &&Element| match element.tag {
            Article | Aside | Blockquote | Body | Div | Footer | Header | Main | Nav | P | Section | Span => true,
            H1 | H2 | H3 | H4 | H5 | H6 => true,
            tag => tag == Unknown && element.local_name.contains(b'-'),
        };
        let problem = match self.element(host).filter(can_host).map(Element::shadow_root) {
            None => "This element does not support attachShadow.",
            Some(Some(_)) => "Shadow root cannot be created on a host which already hosts a shadow tree.",
            Some(None) => {
                let root = self.add(self.owner_document(host), NodeData::ShadowRoot { host, mode });
                self.rare_mut(host).shadow_root = Some(root);
                return Ok(root);
            }
        };
        Err(DomError::new("NotSupportedError", problem))
    }

    /// The node's kind and data.
    #[inline]
    pub fn data(&self, id: NodeId) -> &NodeData {
        &self.node(id).data
    }

    /// The node's data, if it is an element.
    #[inline]
    pub fn element(&self, id: NodeId) -> Option<&Element> {
        if let NodeData::Element(element) = self.data(id) { Some(element) } else { None }
    }

    /// For callers that have established that the node is an element.
    #[inline]
    pub(crate) fn element_mut(&mut self, id: NodeId) -> &mut Element {
        match &mut self.node_mut(id).data {
            NodeData::Element(element) => element,
            other => unreachable!("not an element: {other:?}"),
        }
    }

    pub(crate) fn rare_mut(&mut self, id: NodeId) -> &mut Rare {
        self.element_mut(id).rare_mut()
    }

    /// The node's data, if it is a document.
    #[inline]
    pub fn document(&self, id: NodeId) -> Option<&Document> {
        if let NodeData::Document(document) = self.data(id) { Some(document) } else { None }
    }

    /// Whether the node is an element.
    #[inline]
    pub fn is_element(&self, id: NodeId) -> bool {
        self.element(id).is_some()
    }

    /// Whether the node is text or a CDATA section.
    pub fn is_text(&self, id: NodeId) -> bool {
        matches!(self.data(id), NodeData::Text(_) | NodeData::CData(_))
    }

    /// Whether the node is a document fragment or a shadow root.
    #[inline]
    pub(crate) fn is_fragment(&self, id: NodeId) -> bool {
        matches!(self.data(id), NodeData::Fragment { .. } | NodeData::ShadowRoot { .. })
    }

    /// Which HTML element the node is; [`Tag::Foreign`] for every other node.
    #[inline]
    pub fn tag(&self, id: NodeId) -> Tag {
        self.element(id).map_or(Tag::Foreign, Element::tag)
    }

    /// The document that owns the node; a document owns itself.
    #[inline]
    pub fn owner_document(&self, id: NodeId) -> NodeId {
        self.node(id).document
    }

    /// Whether the node's document is HTML rather than XML.
    #[inline]
    pub fn in_html_document(&self, id: NodeId) -> bool {
        self.document(self.owner_document(id)).is_some_and(|document| document.is_html)
    }

    /// `nodeType`.
    pub fn node_type(&self, id: NodeId) -> u8 {
        match self.data(id) {
            NodeData::Element(_) => 1,
            NodeData::Text(_) => 3,
            NodeData::CData(_) => 4,
            NodeData::ProcessingInstruction { .. } => 7,
            NodeData::Comment(_) => 8,
            NodeData::Document(_) => 9,
            NodeData::Doctype(_) => 10,
            NodeData::Fragment { .. } | NodeData::ShadowRoot { .. } => 11,
        }
    }

    /// `nodeName`, and an element's `tagName`.
    pub fn node_name(&self, id: NodeId) -> JsString {
        match self.data(id) {
            NodeData::Element(it) if it.is_html() && self.in_html_document(id) => ascii_uppercase(&it.qualified_name()),
            NodeData::Element(element) => element.qualified_name(),
            NodeData::Text(_) => "#text".into(),
            NodeData::CData(_) => "#cdata-section".into(),
            NodeData::ProcessingInstruction { target, .. } => target.clone(),
            NodeData::Comment(_) => "#comment".into(),
            NodeData::Document(_) => "#document".into(),
            NodeData::Doctype(doctype) => doctype.name.clone(),
            NodeData::Fragment { .. } | NodeData::ShadowRoot { .. } => "#document-fragment".into(),
        }
    }

    /// The text of a text node, comment, CDATA section or processing instruction.
    #[inline]
    pub fn character_data(&self, id: NodeId) -> Option<&JsString> {
        match self.data(id) {
            NodeData::Text(data) | NodeData::Comment(data) | NodeData::CData(data) => Some(data),
            NodeData::ProcessingInstruction { data, .. } => Some(data),
            _ => None,
        }
    }

    /// The node's own character data, or else the text of its descendants.
    pub fn text_content(&self, id: NodeId) -> JsString {
        self.character_data(id).cloned().unwrap_or_else(|| self.join_text(self.descendants(id)))
    }

    /// The text of the node's text children.
    pub fn child_text(&self, id: NodeId) -> JsString {
        self.join_text(self.children(id))
    }

    pub(crate) fn join_text(&self, nodes: impl Iterator<Item = NodeId>) -> JsString {
        let mut texts = nodes.filter(|&id| self.is_text(id)).filter_map(|id| self.character_data(id));
        match (texts.next(), texts.next()) {
            (Some(first), Some(second)) => {
                let mut out = TextBuilder::default();
                [first, second].into_iter().chain(texts).for_each(|text| out.push(text));
                out.finish()
            }
            (only, _) => only.cloned().unwrap_or_default(),
        }
    }

    pub(crate) fn set_quirks(&mut self, document: NodeId, quirks: bool) {
        if let NodeData::Document(data) = &mut self.node_mut(document).data {
            data.quirks = quirks;
        }
    }

    /// Frees a tree that has no parent or host, with its template contents and shadow trees, and reports each node.
    ///
    /// Free a document only when no node outside its tree still belongs to it.
    pub fn free(&mut self, root: NodeId, mut freed: impl FnMut(NodeId)) {
        debug_assert_eq!(self.parent_or_host(root), None);
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            let Some(node) = self.nodes.remove(id.0) else { continue };
            pending.extend(node.next);
            pending.extend(node.first_child);
            if let NodeData::Element(element) = &node.data {
                pending.extend(element.template_content().into_iter().chain(element.shadow_root()));
                match element.tag {
                    Tag::Input => self.forget_radio(id, element.attr("name")),
                    Tag::Style => self.styles.sheets.retain(|(owner, _)| *owner != id),
                    _ => {}
                }
            }
            self.observers.forget(id);
            self.focused.take_if(|focused| *focused == id);
            freed(id);
        }
    }
}

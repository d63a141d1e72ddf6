//! What each kind of node holds.

use boa_string::JsString;

use crate::forms::Control;
use crate::names::{join_prefix, split_prefix};
use crate::text::JsText;
use crate::{Namespace, NodeId, Style, Tag};

/// The kind of a node, with its own data.
#[derive(Debug)]
pub enum NodeData {
    Element(Element),
    Text(JsString),
    Comment(JsString),
    CData(JsString),
    ProcessingInstruction {
        target: JsString,
        data: JsString,
    },
    Document(Box<Document>),
    Doctype(Box<Doctype>),
    /// A document fragment; `host` is the `<template>` whose content it is.
    Fragment {
        host: Option<NodeId>,
    },
    ShadowRoot {
        host: NodeId,
        mode: ShadowMode,
    },
}

/// Whether scripts can reach a shadow root from its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShadowMode {
    Open,
    Closed,
}

/// The state of a document node.
#[derive(Debug)]
pub struct Document {
    /// False for an XML document, whose names keep their case.
    pub is_html: bool,
    /// Whether the parser chose quirks mode.
    pub quirks: bool,
    /// The inert document that owns the content of this one's templates. Free it only with this one.
    pub template_document: Option<NodeId>,
}

/// A `<!DOCTYPE>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doctype {
    pub name: JsString,
    pub public_id: JsString,
    pub system_id: JsString,
}

/// An element's name, attributes and state.
#[derive(Debug)]
pub struct Element {
    pub(crate) tag: Tag,
    pub(crate) namespace: Namespace,
    pub(crate) local_name: JsString,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) rare: Option<Box<Rare>>,
}

/// What few elements have, kept apart so that nodes stay small.
#[derive(Debug, Default)]
pub(crate) struct Rare {
    pub(crate) prefix: Option<JsString>,
    pub(crate) template_content: Option<NodeId>,
    pub(crate) shadow_root: Option<NodeId>,
    pub(crate) control: Control,
    pub(crate) style: Option<Box<Style>>,
}

impl Element {
    /// Which HTML element this is.
    #[inline]
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// The element's namespace.
    pub fn namespace(&self) -> &Namespace {
        &self.namespace
    }

    /// Whether it is in the HTML namespace.
    #[inline]
    pub fn is_html(&self) -> bool {
        self.tag != Tag::Foreign
    }

    /// The name without its prefix.
    pub fn local_name(&self) -> &JsString {
        &self.local_name
    }

    /// The namespace prefix.
    #[inline]
    pub fn prefix(&self) -> Option<&JsString> {
        self.rare.as_ref()?.prefix.as_ref()
    }

    /// `prefix:local`, in its own case.
    pub fn qualified_name(&self) -> JsString {
        join_prefix(self.prefix(), &self.local_name)
    }

    /// The attributes, in the order in which they were added.
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// The value of the attribute with this exact ASCII name and no namespace.
    #[inline]
    pub fn attr(&self, name: &str) -> Option<&JsString> {
        let found = self.attributes.iter().find(|it| it.name.is(name) && it.namespace == Namespace::None);
        found.map(|attribute| &attribute.value)
    }

    /// Whether `class` lists this name.
    pub fn has_class(&self, name: &str) -> bool {
        self.attr("class").is_some_and(|classes| classes.utf8().split_ascii_whitespace().any(|class| class == name))
    }

    /// The content of a `<template>`.
    pub fn template_content(&self) -> Option<NodeId> {
        self.rare.as_ref()?.template_content
    }

    /// The attached shadow root, open or closed.
    pub fn shadow_root(&self) -> Option<NodeId> {
        self.rare.as_ref()?.shadow_root
    }

    pub(crate) fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }
}

/// One attribute of an element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub namespace: Namespace,
    /// The qualified name.
    pub name: JsString,
    pub value: JsString,
}

impl Attribute {
    /// The name without its prefix. Outside a namespace a colon is an ordinary character.
    pub fn local_name(&self) -> JsString {
        if self.namespace == Namespace::None { self.name.clone() } else { split_prefix(&self.name).1 }
    }

    /// The namespace prefix.
    pub fn prefix(&self) -> Option<JsString> {
        if self.namespace == Namespace::None { None } else { split_prefix(&self.name).0 }
    }
}

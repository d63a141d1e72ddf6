//! The interfaces of nodes: <https://dom.spec.whatwg.org/#nodes>.

mod attr;
mod character_data;
mod document;
mod element;
mod factories;
mod markup;
mod mixins;
mod node;
mod shadow;

pub(crate) use self::character_data::{CDATA_SECTION, COMMENT, DOCUMENT_TYPE, PROCESSING_INSTRUCTION, TEXT};
pub(crate) use self::document::DOCUMENT;
pub(crate) use self::element::ELEMENT;
pub(crate) use self::markup::parse_fragment;
pub(crate) use self::node::NODE;
pub(crate) use self::shadow::{DOCUMENT_FRAGMENT, SHADOW_ROOT, assigned_slot};
use crate::bindings::Interface;

/// The interfaces that become globals.
pub(crate) static INTERFACES: &[&Interface] = &[
    &NODE,
    &ELEMENT,
    &DOCUMENT,
    &DOCUMENT_FRAGMENT,
    &DOCUMENT_TYPE,
    &SHADOW_ROOT,
    &TEXT,
    &COMMENT,
    &CDATA_SECTION,
    &PROCESSING_INSTRUCTION,
    &character_data::CHARACTER_DATA,
    &attr::ATTR,
    &attr::NAMED_NODE_MAP,
    &factories::DOM_IMPLEMENTATION,
    &factories::XML_DOCUMENT,
    &markup::DOM_PARSER,
    &markup::XML_SERIALIZER,
];

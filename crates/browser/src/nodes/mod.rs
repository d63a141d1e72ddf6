//! The interfaces of nodes.

use vuelet_dom::{Dom, NodeId};

use crate::bindings::Interface;
use crate::events::EVENT_TARGET;

pub(crate) static NODE: Interface = Interface::new("Node", Some(&EVENT_TARGET), |_| {});
pub(crate) static ELEMENT: Interface = Interface::new("Element", Some(&NODE), |_| {});
pub(crate) static TEXT: Interface = Interface::new("Text", Some(&NODE), |_| {});
pub(crate) static COMMENT: Interface = Interface::new("Comment", Some(&NODE), |_| {});
pub(crate) static CDATA_SECTION: Interface = Interface::new("CDATASection", Some(&NODE), |_| {});
pub(crate) static PROCESSING_INSTRUCTION: Interface = Interface::new("ProcessingInstruction", Some(&NODE), |_| {});
pub(crate) static DOCUMENT: Interface = Interface::new("Document", Some(&NODE), |_| {});
pub(crate) static DOCUMENT_TYPE: Interface = Interface::new("DocumentType", Some(&NODE), |_| {});
pub(crate) static DOCUMENT_FRAGMENT: Interface = Interface::new("DocumentFragment", Some(&NODE), |_| {});
pub(crate) static SHADOW_ROOT: Interface = Interface::new("ShadowRoot", Some(&NODE), |_| {});
pub(crate) fn assigned_slot(_: &Dom, _: NodeId) -> Option<NodeId> {
    None
}

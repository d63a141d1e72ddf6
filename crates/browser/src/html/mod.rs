//! The interfaces of HTML and SVG elements.

pub(crate) mod activation;

use boa_engine::Context;
use vuelet_dom::Element;

use crate::bindings::Interface;
use crate::nodes;

/// The interfaces that become globals.
pub(crate) static INTERFACES: &[&Interface] = &[];

/// Defines this module's other globals.
pub(crate) fn install(_: &mut Context) {}

/// The interface of the element's wrapper.
pub(crate) fn interface_for(_: &Element) -> &'static Interface {
    &nodes::ELEMENT
}

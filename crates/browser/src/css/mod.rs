//! Styles as scripts see them.

use boa_engine::Context;

use crate::bindings::Interface;

/// The interfaces that become globals.
pub(crate) static INTERFACES: &[&Interface] = &[];

/// Defines this module's other globals.
pub(crate) fn install(_: &mut Context) {}

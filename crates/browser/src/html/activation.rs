//! What a click does by default.

use boa_engine::{Context, JsResult};

use crate::{Event, Node};

/// A click that is under way on an element with a default action.
pub(crate) struct Activation;

impl Activation {
    /// Runs before the listeners. `None` if a click does nothing on this node.
    pub(crate) fn begin(_: &Node) -> Option<Self> {
        None
    }

    /// Runs after the listeners.
    pub(crate) fn finish(self, _: &Event, _canceled: bool, _: &mut Context) -> JsResult<()> {
        Ok(())
    }
}

//! Events, their targets and their dispatch: <https://dom.spec.whatwg.org/#events>.

mod abort;
mod classes;
mod dispatch;
mod event;
pub(crate) mod handlers;
mod listeners;
mod target;

pub(crate) use classes::*;
pub use event::Event;
pub(crate) use listeners::Listeners;
pub use listeners::{Callback, ListenerOptions, NativeListener};
pub(crate) use target::{EVENT_TARGET, Target};

use crate::bindings::Interface;

/// The interfaces of this module, other than [`EVENT_CLASSES`].
pub(crate) static INTERFACES: &[&Interface] = &[&EVENT_TARGET, &abort::ABORT_CONTROLLER, &abort::ABORT_SIGNAL];

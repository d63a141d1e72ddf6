//! Virtual nodes and Vue 2's patch algorithm.
//!
//! The patcher knows nothing of JavaScript or of any DOM: a [`Platform`] names the types that a [`VNode`] carries,
//! and a [`Backend`] supplies the node operations and hooks.

mod backend;
mod children;
mod hydrate;
mod patch;
mod shared;
mod vnode;

pub use backend::{Backend, Init, Removal};
pub use hydrate::{Content, hydrate};
pub use patch::patch;
pub use shared::{Shared, WeakShared};
pub use vnode::{Data, Fields, Parent, Platform, VNode};

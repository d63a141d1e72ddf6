//! Virtual nodes as Vue makes them, and the hooks that patch calls.

mod async_component;
mod backend;
mod class;
mod create_component;
mod create_element;
mod functional;
mod hooks;
mod hydration;
mod invoker;
mod listeners;
mod node;
mod normalize;
mod slots;
mod view;

pub(crate) use async_component::default_export;
pub(crate) use backend::empty_node_at;
pub(crate) use class::{Class, constructor_of};
pub(crate) use create_element::{Children, Tag, create_element, create_from_args, plain_element, traverse_binding};
pub(crate) use functional::functional_context_class;
pub(crate) use hooks::{merge_hook, merge_vnode_hook};
pub(crate) use hydration::{bail_out, take_server_mark};
pub(crate) use invoker::Invoker;
pub(crate) use listeners::{EventName, Listeners, Target, add_again, hide_invokers, update_listeners};
pub(crate) use node::{Node, NodeData, RenderContext, VNode, Web};
pub(crate) use normalize::{Normalization, Normalizer};
pub(crate) use slots::{ScopedSlots, Slots};
pub(crate) use view::View;

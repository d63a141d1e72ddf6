//! What the patcher is handed: node operations and hooks.

use std::cell::Cell;
use std::hash::Hash;

use boa_gc::{Finalize, Trace, custom_trace};
use boa_string::JsString;

use crate::{Content, Platform, Shared, VNode};

/// What a node's `init` hook made of it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Init {
    /// It is no component.
    Element,
    /// A new component was mounted.
    Created,
    /// A kept-alive component came back.
    Reactivated,
}

/// Node operations and hooks. Hooks are called only for nodes with data, and the defaults do nothing.
#[expect(unused_variables, reason = "the defaults name their parameters for implementors")]
pub trait Backend<P: Platform> {
    /// What an operation or hook can fail with.
    type Error;
    /// A key as a lookup table sees it.
    type Key: Hash + Eq;

    /// Makes the element of `vnode`. `in_pre` is true inside `v-pre`.
    fn create_element(&mut self, vnode: &VNode<P>, tag: &JsString, in_pre: bool) -> Result<P::Node, Self::Error>;
    /// Makes a text node.
    fn create_text(&mut self, text: &JsString) -> Result<P::Node, Self::Error>;
    /// Makes a comment.
    fn create_comment(&mut self, text: &JsString) -> Result<P::Node, Self::Error>;
    /// Adds `node` as the last child.
    fn append_child(&mut self, parent: &P::Node, node: &P::Node) -> Result<(), Self::Error>;
    /// Inserts or moves `node`, to the end if there is no `next`.
    fn insert_before(&mut self, parent: &P::Node, node: &P::Node, next: Option<&P::Node>) -> Result<(), Self::Error>;
    /// Detaches `node`.
    fn remove_child(&mut self, parent: &P::Node, node: &P::Node) -> Result<(), Self::Error>;
    /// The parent of `node`.
    fn parent_node(&mut self, node: &P::Node) -> Result<Option<P::Node>, Self::Error>;
    /// The node after `node`.
    fn next_sibling(&mut self, node: &P::Node) -> Result<Option<P::Node>, Self::Error>;
    /// Replaces the text of `node`.
    fn set_text_content(&mut self, node: &P::Node, text: &JsString) -> Result<(), Self::Error>;
    /// The key of a keyed node.
    fn key(&mut self, vnode: &VNode<P>) -> Result<Self::Key, Self::Error>;

    /// May refuse to create the children of a node that has `depth` ancestors in its component.
    fn check_depth(&mut self, depth: usize) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Reports a node whose key an earlier sibling has.
    fn duplicate_key(&mut self, vnode: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Reports that the old node with a repeated key has gone to a sibling. Unless this fails, a new one is made.
    fn key_is_taken(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Whether one `<input>` element can serve both nodes.
    fn same_input_type(&mut self, a: &VNode<P>, b: &VNode<P>) -> Result<bool, Self::Error> {
        Ok(true)
    }
    /// Whether the element has `v-pre`.
    fn is_pre(&mut self, vnode: &VNode<P>) -> Result<bool, Self::Error> {
        Ok(false)
    }
    /// Whether a leave transition is under way on `node`.
    fn is_leaving(&mut self, node: &P::Node) -> Result<bool, Self::Error> {
        Ok(false)
    }
    /// Takes back the current state of lent children.
    fn read_children(&mut self, vnode: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Tells the holder of lent children that one was replaced.
    fn child_replaced(&mut self, vnode: &VNode<P>, index: usize, child: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Mounts the node's component, if it has one, and sets its `elm`. When `hydrating`, it has one already.
    fn init(&mut self, vnode: &VNode<P>, hydrating: bool) -> Result<Init, Self::Error> {
        Ok(Init::Element)
    }
    /// The current root of the node's component.
    fn component_root(&mut self, vnode: &VNode<P>) -> Option<VNode<P>> {
        None
    }
    /// Keeps the insert hooks of a component's first patch until its placeholder is inserted.
    fn defer_inserts(&mut self, placeholder: &VNode<P>, queue: Vec<VNode<P>>) {}
    /// Gives back what [`Backend::defer_inserts`] kept.
    fn deferred_inserts(&mut self, placeholder: &VNode<P>) -> Vec<VNode<P>> {
        Vec::new()
    }
    /// Sets up a new element or mounted component, and tells whether it wants [`Backend::insert`]. A component that
    /// rendered no element is not `patchable`.
    fn create(&mut self, vnode: &VNode<P>, patchable: bool) -> Result<bool, Self::Error> {
        Ok(false)
    }
    /// Restarts the node's transition, if it has one, when a kept-alive component comes back.
    fn activate(&mut self, vnode: &VNode<P>) -> Result<bool, Self::Error> {
        Ok(false)
    }
    /// Runs once the whole patch is in the tree.
    fn insert(&mut self, vnode: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Runs before a node is patched.
    fn prepatch(&mut self, old: &VNode<P>, vnode: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Updates an element, before its children.
    fn update(&mut self, old: &VNode<P>, vnode: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Runs after the children are patched.
    fn postpatch(&mut self, old: &VNode<P>, vnode: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Moves a placeholder onto the element that replaced its component's root.
    fn rebind(&mut self, placeholder: &VNode<P>, elm: Option<P::Node>, patchable: bool) -> Result<(), Self::Error> {
        placeholder.get_mut().elm = elm;
        Ok(())
    }
    /// Runs for the top of a removed tree, and may [`Removal::hold`] it in place.
    fn remove(&mut self, vnode: &VNode<P>, removal: &Removal<P>) -> Result<(), Self::Error> {
        Ok(())
    }
    /// Runs for every node of a removed tree, parents first.
    fn destroy(&mut self, vnode: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Hydration: whether `vnode` can take over `node`. A text that does is brought up to date.
    fn claim(&mut self, node: &P::Node, vnode: &VNode<P>, in_pre: bool) -> Result<bool, Self::Error> {
        Ok(false)
    }
    /// Hydration: the first child of `node`.
    fn first_child(&mut self, node: &P::Node) -> Option<P::Node> {
        None
    }
    /// Hydration: how the content of `node` is to be matched.
    fn content(&mut self, node: &P::Node, vnode: &VNode<P>) -> Result<Content, Self::Error> {
        Ok(Content::Children)
    }
    /// Hydration: reports that the children of `node` are not those of `vnode`.
    fn mismatched_children(&mut self, node: &P::Node, vnode: &VNode<P>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Hydration: whether the element still needs [`Backend::create`].
    fn needs_create(&mut self, vnode: &VNode<P>) -> Result<bool, Self::Error> {
        Ok(true)
    }
    /// Hydration: whether the node stands for an async component that has not arrived.
    fn is_loading(&mut self, vnode: &VNode<P>) -> bool {
        false
    }
    /// Hydration: whether the async component of the node has arrived.
    fn has_loaded(&mut self, vnode: &VNode<P>) -> Result<bool, Self::Error> {
        Ok(true)
    }
    /// Hydration: whether the node is what an async component shows when it fails.
    fn failed_to_load(&mut self, vnode: &VNode<P>) -> Result<bool, Self::Error> {
        Ok(false)
    }
}

/// The removal of one node, which happens when the last hold on it is released.
pub struct Removal<P: Platform>(Shared<Held<P::Node>>);

struct Held<N> {
    elm: N,
    holds: Cell<isize>,
}

impl<P: Platform> Removal<P> {
    pub(crate) fn new(elm: P::Node) -> Self {
        Self(Shared::new(Held { elm, holds: Cell::new(1) }))
    }

    /// Delays the removal until a matching [`Removal::release`].
    pub fn hold(&self) -> Self {
        self.0.holds.set(self.0.holds.get() + 1);
        Self(self.0.clone())
    }

    /// Gives up one hold.
    pub fn release<B: Backend<P>>(&self, backend: &mut B) -> Result<(), B::Error> {
        self.0.holds.set(self.0.holds.get() - 1);
        if self.0.holds.get() == 0 { remove_node(backend, &self.0.elm) } else { Ok(()) }
    }
}

pub(crate) fn remove_node<P: Platform, B: Backend<P>>(backend: &mut B, node: &P::Node) -> Result<(), B::Error> {
    // `v-html` or a script may have removed it already.
    backend.parent_node(node)?.map_or(Ok(()), |parent| backend.remove_child(&parent, node))
}

impl<N> Finalize for Held<N> {}
impl<P: Platform> Finalize for Removal<P> {}

// SAFETY: the only member that can hold a collected value is marked.
unsafe impl<N: Trace> Trace for Held<N> {
    custom_trace!(this, mark, mark(&this.elm));
}

// SAFETY: the only member is marked.
unsafe impl<P: Platform> Trace for Removal<P> {
    custom_trace!(this, mark, mark(&this.0));
}

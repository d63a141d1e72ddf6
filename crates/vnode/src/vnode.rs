//! The virtual node.

use boa_gc::{Finalize, GcRef, GcRefCell, GcRefMut, Trace, custom_trace};
use boa_string::JsString;

use crate::{Shared, WeakShared};

/// The types that a [`VNode`] carries.
pub trait Platform: Sized + 'static {
    /// A node of the real tree.
    type Node: Clone + PartialEq + Trace;
    /// Everything that only the hooks read: the key, attributes, component options and so on.
    type Data: Data;
}

/// What the patcher needs to know of a node's data.
pub trait Data: Default + Trace {
    /// Whether the node has a data object, without which no hook runs.
    fn is_defined(&self) -> bool;
    /// Whether the node has a key.
    fn is_keyed(&self) -> bool;
    /// Whether keys, and whatever else fixes a node's identity, agree.
    fn same_identity(&self, other: &Self) -> bool;
    /// The data of a clone.
    fn for_clone(&self) -> Self;
    /// Takes over what `old` knew of the element that now becomes this node's.
    fn inherit(&mut self, old: &Self);
    /// Takes over `old`'s component as well, since a static node is not patched.
    fn inherit_static(&mut self, old: &Self);
}

/// For a component's root, its placeholder in the parent's tree.
///
/// The link is weak because the root may be one of the placeholder's own slot nodes, as in `<transition>`.
pub struct Parent<P: Platform>(Option<WeakShared<GcRefCell<Fields<P>>>>);

impl<P: Platform> Parent<P> {
    /// The placeholder.
    pub fn get(&self) -> Option<VNode<P>> {
        self.0.as_ref()?.upgrade().map(VNode)
    }
}

impl<P: Platform> From<Option<VNode<P>>> for Parent<P> {
    fn from(placeholder: Option<VNode<P>>) -> Self {
        Self(placeholder.map(|it| it.0.downgrade()))
    }
}

/// The members of a [`VNode`], under Vue's names.
pub struct Fields<P: Platform> {
    pub tag: Option<JsString>,
    pub text: Option<JsString>,
    pub children: Option<Vec<VNode<P>>>,
    pub elm: Option<P::Node>,
    pub parent: Parent<P>,
    pub data: P::Data,
    pub is_comment: bool,
    pub is_static: bool,
    pub is_cloned: bool,
    pub is_once: bool,
    pub is_root_insert: bool,
    /// It stands for an async component whose markup the server rendered, and waits to hydrate it.
    pub is_async_placeholder: bool,
    /// The backend has lent the children out, and may hold a newer list.
    pub children_lent: bool,
    /// It stands for a fresh node, so a copy that the patcher makes of it does not count as a clone.
    pub is_kept: bool,
    /// A render has put it in the new tree as well as the old, and a component in it is still owed its update.
    pub is_stale: bool,
    /// A later render must not keep it: a clone took its place, or it may share its key.
    pub is_spent: bool,
}

impl<P: Platform> Default for Fields<P> {
    fn default() -> Self {
        Self {
            tag: None,
            text: None,
            children: None,
            elm: None,
            parent: Parent(None),
            data: P::Data::default(),
            is_comment: false,
            is_static: false,
            is_cloned: false,
            is_once: false,
            is_root_insert: true,
            is_async_placeholder: false,
            children_lent: false,
            is_kept: false,
            is_stale: false,
            is_spent: false,
        }
    }
}

impl<P: Platform> Finalize for Fields<P> {}

// SAFETY: every member that can hold a collected value is marked.
unsafe impl<P: Platform> Trace for Fields<P> {
    custom_trace!(this, mark, {
        mark(&this.children);
        mark(&this.elm);

        mark(&this.data);
    });
}

/// A handle to a virtual node. Equality is identity.
pub struct VNode<P: Platform>(Shared<GcRefCell<Fields<P>>>);

impl<P: Platform> VNode<P> {
    /// Makes a node.
    #[inline]
    pub fn new(fields: Fields<P>) -> Self {
        Self(Shared::new(GcRefCell::new(fields)))
    }

    /// Makes a text node.
    pub fn text(text: JsString) -> Self {
        Self::new(Fields { text: Some(text), ..Fields::default() })
    }

    /// Makes a comment, which also stands for "nothing rendered".
    pub fn comment(text: JsString) -> Self {
        Self::new(Fields { text: Some(text), is_comment: true, ..Fields::default() })
    }

    /// Reads the members. Release them before calling any hook.
    #[inline]
    pub fn get(&self) -> GcRef<'_, Fields<P>> {
        self.0.borrow()
    }

    /// Writes the members. Release them before calling any hook.
    #[inline]
    pub fn get_mut(&self) -> GcRefMut<'_, Fields<P>> {
        self.0.borrow_mut()
    }

    /// The real node, once there is one.
    pub fn elm(&self) -> Option<P::Node> {
        self.get().elm.clone()
    }

    /// The placeholder of the component that this node is the root of.
    pub fn parent(&self) -> Option<Self> {
        self.get().parent.get()
    }

    /// Vue's `cloneVNode`: a shallow copy with its own list of children.
    pub fn shallow_clone(&self) -> Self {
        let this = self.get();
        Self::new(Fields {
            tag: this.tag.clone(),
            text: this.text.clone(),
            children: this.children.clone(),
            elm: this.elm.clone(),
            data: this.data.for_clone(),
            is_comment: this.is_comment,
            is_static: this.is_static,
            is_cloned: true,
            ..Fields::default()
        })
    }

    #[inline]
    pub(crate) fn child(&self, index: usize) -> Option<Self> {
        self.get().children.as_ref()?.get(index).cloned()
    }

    pub(crate) fn has_data(&self) -> bool {
        self.get().data.is_defined()
    }
}

impl<P: Platform> Clone for VNode<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<P: Platform> PartialEq for VNode<P> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<P: Platform> Finalize for VNode<P> {}

// SAFETY: the only member is marked.
unsafe impl<P: Platform> Trace for VNode<P> {
    custom_trace!(this, mark, mark(&this.0));
}

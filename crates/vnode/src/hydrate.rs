//! `hydrate`: takes over a tree that a server rendered, in place of creating one.

use crate::patch::Patcher;
use crate::{Backend, Data, Init, Platform, VNode};

/// What a node's own content is to the real node that it takes over.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Content {
    /// Its children have to be matched one by one.
    Children,
    /// It is given as markup, which the real node has or has not.
    Markup {
        /// Whether the real node has that markup.
        matches: bool,
    },
}

/// Gives `vnode` the real tree under `elm`, and returns the root. If that tree does not match, it is replaced:
/// `bail_out` gives the node that stands for it.
pub fn hydrate<P: Platform, B: Backend<P>>(
    backend: &mut B,
    elm: &P::Node,
    vnode: &VNode<P>,
    bail_out: impl FnOnce(&mut B) -> Result<VNode<P>, B::Error>,
) -> Result<Option<P::Node>, B::Error> {
    let mut patcher = Patcher::new(backend);
    if patcher.hydrate(elm, vnode, false)? {
        return patcher.finish(vnode, true).map(|()| Some(elm.clone()));
    }
    let old = bail_out(patcher.backend)?;
    patcher.replace(&old, vnode)?;
    patcher.finish(vnode, false).map(|()| vnode.elm())
}

impl<P: Platform, B: Backend<P>> Patcher<'_, P, B> {
    fn hydrate(&mut self, elm: &P::Node, vnode: &VNode<P>, in_pre: bool) -> Result<bool, B::Error> {
        vnode.get_mut().elm = Some(elm.clone());
        vnode.get_mut().data.inherit(&P::Data::default());
        if self.backend.is_loading(vnode) {
            vnode.get_mut().is_async_placeholder = true;
            return Ok(true);
        }
        let in_pre = in_pre || (vnode.has_data() && self.backend.is_pre(vnode)?);
        if !self.backend.claim(elm, vnode, in_pre)? {
            return Ok(false);
        }
        if vnode.has_data() && self.backend.init(vnode, true)? != Init::Element {
            return self.init_component(vnode).map(|()| true);
        }
        if let Some(count) = self.count_children(vnode)?
            && !self.hydrate_children(elm, vnode, count, in_pre)?
        {
            return Ok(false);
        }
        if vnode.has_data() && self.backend.needs_create(vnode)? && self.backend.create(vnode, true)? {
            self.inserted.push(vnode.clone());
        }
        Ok(true)
    }

    fn hydrate_children(
        &mut self,
        elm: &P::Node,
        vnode: &VNode<P>,
        count: usize,
        in_pre: bool,
    ) -> Result<bool, B::Error> {
        let mut next = self.backend.first_child(elm);
        if next.is_none() {
            self.check_duplicate_keys(vnode, count)?;
            return self.add_vnodes(elm, None, vnode, 0..count, true).map(|()| true);
        }
        if let Content::Markup { matches } = self.backend.content(elm, vnode)? {
            return Ok(matches);
        }
        for child in (0..count).filter_map(|index| vnode.child(index)) {
            // Keys are not checked here, so the next patch has to see them.
            let is_keyed = child.get().data.is_keyed();
            child.get_mut().is_spent |= is_keyed;
            match &next {
                Some(node) if self.hydrate(node, &child, in_pre)? => next = self.backend.next_sibling(node)?,
                _ => return self.backend.mismatched_children(elm, vnode).map(|()| false),
            }
        }
        if next.is_some() { self.backend.mismatched_children(elm, vnode).map(|()| false) } else { Ok(true) }
    }

    /// Hydrates the real tree that has waited under `old` for an async component.
    pub(crate) fn take_over(&mut self, old: &VNode<P>, vnode: &VNode<P>) -> Result<(), B::Error> {
        if !self.backend.has_loaded(vnode)? {
            let mut fields = vnode.get_mut();
            (fields.elm, fields.is_async_placeholder) = (old.elm(), true);
            return Ok(());
        }
        old.elm().map_or(Ok(()), |elm| self.hydrate(&elm, vnode, false).map(drop))
    }
}

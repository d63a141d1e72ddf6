//! `patch`, `createElm` and `patchVnode`, with hooks in the order of Vue 2.7.16's `core/vdom/patch.ts`.

use boa_string::{JsStr, JsString};

use crate::backend::remove_node;
use crate::{Backend, Data, Init, Platform, Removal, VNode};

/// Makes the real tree match `vnode`, and returns its root.
///
/// Without `old` the tree is created; without `vnode` it is destroyed and left in place. `remove_only` leaves the
/// root's children in their old order, so that leaving ones keep their place in a `<transition-group>`.
pub fn patch<P: Platform, B: Backend<P>>(
    backend: &mut B,
    old: Option<&VNode<P>>,
    vnode: Option<&VNode<P>>,
    remove_only: bool,
) -> Result<Option<P::Node>, B::Error> {
    let mut patcher = Patcher::new(backend);
    let Some(vnode) = vnode else {
        return old.map_or(Ok(()), |old| patcher.destroy(old)).map(|()| None);
    };
    match old {
        None => patcher.create_elm(vnode, None, None, false)?,
        Some(old) if patcher.same_vnode(old, vnode)? => patcher.patch_vnode(old, vnode, remove_only)?,
        Some(old) => patcher.replace(old, vnode)?,
    }
    patcher.finish(vnode, old.is_none())?;
    Ok(vnode.elm())
}

pub(crate) struct Patcher<'a, P: Platform, B> {
    pub(crate) backend: &'a mut B,
    pub(crate) inserted: Vec<VNode<P>>,
    depth: usize,
    pre_depth: usize,
}

impl<'a, P: Platform, B: Backend<P>> Patcher<'a, P, B> {
    pub(crate) fn new(backend: &'a mut B) -> Self {
        Self { backend, inserted: Vec::new(), depth: 0, pre_depth: 0 }
    }

    /// Runs the insert hooks, or after a component's first patch leaves them to its placeholder.
    pub(crate) fn finish(self, root: &VNode<P>, is_first: bool) -> Result<(), B::Error> {
        match root.parent() {
            Some(placeholder) if is_first => self.backend.defer_inserts(&placeholder, self.inserted),
            _ => self.inserted.iter().try_for_each(|vnode| self.backend.insert(vnode))?,
        }
        Ok(())
    }

    pub(crate) fn same_vnode(&mut self, old: &VNode<P>, vnode: &VNode<P>) -> Result<bool, B::Error> {
        let is_input = {
            let (a, b) = (old.get(), vnode.get());
            if !a.data.same_identity(&b.data) {
                return Ok(false);
            }
            if a.is_comment != b.is_comment || a.data.is_defined() != b.data.is_defined() || a.tag != b.tag {
                let is_waiting = a.is_async_placeholder;
                drop((a, b));
                return Ok(is_waiting && !self.backend.failed_to_load(vnode)?);
            }
            a.tag.as_ref().is_some_and(|tag| tag.as_str() == JsStr::latin1(b"input"))
        };
        if is_input { self.backend.same_input_type(old, vnode) } else { Ok(true) }
    }

    pub(crate) fn create_elm(
        &mut self,
        vnode: &VNode<P>,
        parent: Option<&P::Node>,
        next: Option<&P::Node>,
        nested: bool,
    ) -> Result<(), B::Error> {
        let (tag, text, is_comment, has_data) = {
            let mut fields = vnode.get_mut();
            fields.is_root_insert = !nested;
            fields.data.inherit(&P::Data::default());
            (fields.tag.clone(), fields.text.clone(), fields.is_comment, fields.data.is_defined())
        };
        if has_data && self.create_component(vnode, parent, next)? {
            return Ok(());
        }
        let Some(tag) = tag else {
            let text = text.unwrap_or_else(|| JsString::from("undefined"));
            let elm = if is_comment { self.backend.create_comment(&text)? } else { self.backend.create_text(&text)? };
            self.insert(parent, &elm, next)?;
            vnode.get_mut().elm = Some(elm);
            return Ok(());
        };
        let pre = usize::from(has_data && self.backend.is_pre(vnode)?);
        self.pre_depth += pre;
        let elm = self.backend.create_element(vnode, &tag, self.pre_depth > 0)?;
        vnode.get_mut().elm = Some(elm.clone());
        if let Some(count) = self.count_children(vnode)? {
            self.check_duplicate_keys(vnode, count)?;
            self.backend.check_depth(self.depth)?;
            self.depth += 1;
            self.add_vnodes(&elm, None, vnode, 0..count, true)?;
            self.depth -= 1;
        } else if let Some(text) = text {
            let text = self.backend.create_text(&text)?;
            self.backend.append_child(&elm, &text)?;
        }
        if has_data && self.backend.create(vnode, true)? {
            self.inserted.push(vnode.clone());
        }
        self.pre_depth -= pre;
        self.insert(parent, &elm, next)
    }

    fn create_component(
        &mut self,
        vnode: &VNode<P>,
        parent: Option<&P::Node>,
        next: Option<&P::Node>,
    ) -> Result<bool, B::Error> {
        let init = self.backend.init(vnode, false)?;
        if init == Init::Element {
            return Ok(false);
        }
        self.init_component(vnode)?;
        let Some(elm) = vnode.elm() else { return Ok(true) };
        self.insert(parent, &elm, next)?;
        if init == Init::Reactivated {
            let mut inner = vnode.clone();
            while let Some(root) = self.backend.component_root(&inner) {
                if root.has_data() && self.backend.activate(&root)? {
                    self.inserted.push(root);
                    break;
                }
                inner = root;
            }
            self.insert(parent, &elm, next)?;
        }
        Ok(true)
    }

    pub(crate) fn init_component(&mut self, vnode: &VNode<P>) -> Result<(), B::Error> {
        self.inserted.append(&mut self.backend.deferred_inserts(vnode));
        let patchable = self.is_patchable(vnode);
        if self.backend.create(vnode, patchable)? {
            self.inserted.push(vnode.clone());
        }
        Ok(())
    }

    fn insert(&mut self, parent: Option<&P::Node>, elm: &P::Node, next: Option<&P::Node>) -> Result<(), B::Error> {
        match (parent, next) {
            (Some(parent), None) => self.backend.append_child(parent, elm),
            (Some(parent), Some(next)) if self.backend.parent_node(next)?.as_ref() == Some(parent) => {
                self.backend.insert_before(parent, elm, Some(next))
            }
            _ => Ok(()),
        }
    }

    /// Whether the node ends in an element, through any components.
    fn is_patchable(&mut self, vnode: &VNode<P>) -> bool {
        match self.backend.component_root(vnode) {
            Some(root) => self.is_patchable(&root),
            None => vnode.get().tag.is_some(),
        }
    }

    pub(crate) fn patch_vnode(&mut self, old: &VNode<P>, vnode: &VNode<P>, remove_only: bool) -> Result<(), B::Error> {
        if old == vnode {
            return self.patch_kept(vnode);
        }
        if old.get().is_async_placeholder {
            return self.take_over(old, vnode);
        }
        let (has_data, has_children, new_text) = {
            let (old, mut new) = (old.get(), vnode.get_mut());
            new.elm.clone_from(&old.elm);
            new.data.inherit(&old.data);
            if new.is_static && old.is_static && (new.is_cloned || new.is_once) {
                new.data.inherit_static(&old.data);
                return Ok(());
            }
            let new_text = match &new.text {
                text if *text == old.text => None,
                text => Some(text.clone().unwrap_or_default()),
            };
            (new.data.is_defined(), new.text.is_none() && (new.children.is_some() || old.children.is_some()), new_text)
        };
        if has_data {
            self.backend.prepatch(old, vnode)?;
            if self.is_patchable(vnode) {
                self.backend.update(old, vnode)?;
            }
        }
        if (has_children || new_text.is_some())
            && let Some(elm) = vnode.elm()
        {
            if let Some(text) = new_text {
                self.backend.set_text_content(&elm, &text)?;
            }
            if has_children {
                self.update_children(&elm, old, vnode, remove_only)?;
            }
        }
        if has_data { self.backend.postpatch(old, vnode) } else { Ok(()) }
    }

    /// Patches a node that is in both trees. Nothing in it has changed, but its components' hooks still run.
    #[inline]
    pub(crate) fn patch_kept(&mut self, vnode: &VNode<P>) -> Result<(), B::Error> {
        if vnode.get().is_stale { self.update_stale(vnode) } else { Ok(()) }
    }

    fn update_stale(&mut self, vnode: &VNode<P>) -> Result<(), B::Error> {
        let is_stale = std::mem::take(&mut vnode.get_mut().is_stale);
        if is_stale && self.backend.component_root(vnode).is_some() {
            self.backend.prepatch(vnode, vnode)?;
            return if self.is_patchable(vnode) { self.backend.update(vnode, vnode) } else { Ok(()) };
        }
        (0..).map_while(|index| vnode.child(index)).try_for_each(|child| self.update_stale(&child))
    }

    pub(crate) fn replace(&mut self, old: &VNode<P>, vnode: &VNode<P>) -> Result<(), B::Error> {
        let (mut parent, mut next, mut leaving) = (None, None, false);
        if let Some(elm) = old.elm() {
            parent = self.backend.parent_node(&elm)?;
            next = self.backend.next_sibling(&elm)?;
            leaving = self.backend.is_leaving(&elm)?;
        }
        self.create_elm(vnode, parent.as_ref().filter(|_| !leaving), next.as_ref(), false)?;
        let patchable = self.is_patchable(vnode);
        let mut ancestor = vnode.parent();
        while let Some(placeholder) = ancestor {
            self.backend.rebind(&placeholder, vnode.elm(), patchable)?;
            ancestor = placeholder.parent();
        }
        if parent.is_some() { self.remove_vnode(old) } else { self.destroy(old) }
    }

    pub(crate) fn remove_vnode(&mut self, vnode: &VNode<P>) -> Result<(), B::Error> {
        match vnode.elm() {
            Some(elm) if vnode.has_data() => {
                let removal = Removal::new(elm);
                self.invoke_remove_hooks(vnode, &removal)?;
                removal.release(self.backend)?;
            }
            Some(elm) => remove_node(self.backend, &elm)?,
            None => {}
        }
        self.destroy(vnode)
    }

    fn invoke_remove_hooks(&mut self, vnode: &VNode<P>, removal: &Removal<P>) -> Result<(), B::Error> {
        if let Some(root) = self.backend.component_root(vnode).filter(VNode::has_data) {
            self.invoke_remove_hooks(&root, removal)?;
        }
        self.backend.remove(vnode, removal)
    }

    fn destroy(&mut self, vnode: &VNode<P>) -> Result<(), B::Error> {
        if vnode.has_data() {
            self.backend.destroy(vnode)?;
        }
        let count = self.count_children(vnode)?.unwrap_or(0);
        (0..count).filter_map(|index| vnode.child(index)).try_for_each(|child| self.destroy(&child))
    }
}

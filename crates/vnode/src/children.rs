//! `updateChildren`: the keyed diff, from both ends of both lists.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::patch::Patcher;
use crate::{Backend, Data, Platform, VNode};

/// One node of each kind that was looked for without a key, and the first old index that can still hold its like.
type Searches<P> = Vec<(VNode<P>, usize)>;

impl<P: Platform, B: Backend<P>> Patcher<'_, P, B> {
    #[inline]
    pub(crate) fn count_children(&mut self, vnode: &VNode<P>) -> Result<Option<usize>, B::Error> {
        if vnode.get().children_lent {
            self.backend.read_children(vnode)?;
        }
        Ok(vnode.get().children.as_ref().map(Vec::len))
    }

    pub(crate) fn check_duplicate_keys(&mut self, vnode: &VNode<P>, count: usize) -> Result<(), B::Error> {
        if count < 2 {
            return Ok(());
        }
        let keyed = vnode.get().children.iter().flatten().filter(|child| child.get().data.is_keyed()).count();
        if keyed < 2 {
            return Ok(());
        }
        let mut seen = FxHashSet::with_capacity_and_hasher(keyed, Default::default());
        for child in (0..count).filter_map(|index| vnode.child(index)).filter(|child| child.get().data.is_keyed()) {
            if !seen.insert(self.backend.key(&child)?) {
                child.get_mut().is_spent = true;
                self.backend.duplicate_key(&child)?;
            }
        }
        Ok(())
    }

    /// A node that was rendered before is swapped for a clone, so that the old tree keeps its `elm`.
    fn unused(&mut self, owner: &VNode<P>, index: usize, child: VNode<P>) -> Result<VNode<P>, B::Error> {
        if child.get().elm.is_none() {
            return Ok(child);
        }
        self.count_children(&child)?;
        let clone = child.shallow_clone();
        child.get_mut().is_spent = true;
        if (child.get().is_kept || owner.get().is_kept) && !child.get().is_static {
            let mut fields = clone.get_mut();
            (fields.is_kept, fields.is_cloned) = (true, false);
        }
        if let Some(slot) = owner.get_mut().children.as_mut().and_then(|children| children.get_mut(index)) {
            *slot = clone.clone();
        }
        if owner.get().children_lent {
            self.backend.child_replaced(owner, index, &clone)?;
        }
        Ok(clone)
    }

    pub(crate) fn add_vnodes(
        &mut self,
        parent: &P::Node,
        next: Option<&P::Node>,
        owner: &VNode<P>,
        range: Range<usize>,
        nested: bool,
    ) -> Result<(), B::Error> {
        for index in range {
            let Some(child) = owner.child(index) else { break };
            let child = self.unused(owner, index, child)?;
            self.create_elm(&child, Some(parent), next, nested)?;
        }
        Ok(())
    }

    /// Patches `old` into the child at `index` if they are the same node, and tells whether they were.
    fn try_patch(&mut self, old: &VNode<P>, owner: &VNode<P>, index: usize) -> Result<bool, B::Error> {
        let Some(child) = owner.child(index) else { return Ok(false) };
        if child == *old {
            return self.patch_kept(old).map(|()| true);
        }
        if !self.same_vnode(old, &child)? {
            return Ok(false);
        }
        let child = self.unused(owner, index, child)?;
        self.patch_vnode(old, &child, false)?;
        Ok(true)
    }

    pub(crate) fn update_children(
        &mut self,
        parent: &P::Node,
        old_owner: &VNode<P>,
        owner: &VNode<P>,
        remove_only: bool,
    ) -> Result<(), B::Error> {
        let mut old = 0..self.count_children(old_owner)?.unwrap_or(0);
        let mut new = 0..self.count_children(owner)?.unwrap_or(0);
        self.check_duplicate_keys(owner, new.end)?;
        // These are built only when a node is found away from the ends.
        let mut by_key = None;
        let mut moved = FxHashSet::default();
        let mut searches = Searches::new();
        let unmoved = |moved: &FxHashSet<usize>, index| {
            old_owner.child(index).filter(|_| moved.is_empty() || !moved.contains(&index))
        };

        while !old.is_empty() && !new.is_empty() {
            let Some(first) = unmoved(&moved, old.start) else {
                old.start += 1;
                continue;
            };
            if self.try_patch(&first, owner, new.start)? {
                old.start += 1;
                new.start += 1;
                continue;
            }
            let Some(last) = unmoved(&moved, old.end - 1) else {
                old.end -= 1;
                continue;
            };
            if self.try_patch(&last, owner, new.end - 1)? {
                old.end -= 1;
                new.end -= 1;
            } else if self.try_patch(&first, owner, new.end - 1)? {
                let next = last.elm().map(|elm| self.backend.next_sibling(&elm)).transpose()?.flatten();
                self.move_before(parent, &first, next, remove_only)?;
                old.start += 1;
                new.end -= 1;
            } else if self.try_patch(&last, owner, new.start)? {
                self.move_before(parent, &last, first.elm(), remove_only)?;
                old.end -= 1;
                new.start += 1;
            } else {
                let Some(wanted) = owner.child(new.start) else { break };
                let by_key = match &mut by_key {
                    Some(by_key) => by_key,
                    None => by_key.insert(self.index_by_key(old_owner, old.clone())?),
                };
                let mut found = None;
                if wanted.get().data.is_keyed() {
                    // Where keys repeat, this may be a node that was patched or moved already.
                    found = by_key.get(&self.backend.key(&wanted)?).copied();
                    if found.is_some_and(|index| moved.contains(&index)) {
                        self.backend.key_is_taken()?;
                    }
                } else {
                    let next = self.resume(&mut searches, &wanted)?;
                    *next = old.start.max(*next);
                    while found.is_none() && *next < old.end - 1 {
                        match unmoved(&moved, *next) {
                            Some(candidate) if self.same_vnode(&wanted, &candidate)? => found = Some(*next),
                            _ => *next += 1,
                        }
                    }
                }
                match found.and_then(|index| Some((index, unmoved(&moved, index)?))) {
                    Some((index, node)) if self.try_patch(&node, owner, new.start)? => {
                        moved.insert(index);
                        self.move_before(parent, &node, first.elm(), remove_only)?;
                    }
                    _ => self.add_vnodes(parent, first.elm().as_ref(), owner, new.start..new.start + 1, false)?,
                }
                new.start += 1;
            }
        }
        if !new.is_empty() {
            let next = owner.child(new.end).and_then(|child| child.elm());
            self.add_vnodes(parent, next.as_ref(), owner, new, false)?;
        }
        old.filter_map(|index| unmoved(&moved, index)).try_for_each(|child| self.remove_vnode(&child))
    }

    /// Where the search for a node like `wanted` goes on. Vue starts each one again, which is quadratic.
    fn resume<'a>(&mut self, searches: &'a mut Searches<P>, wanted: &VNode<P>) -> Result<&'a mut usize, B::Error> {
        // A placeholder is the same as nodes that differ from each other, so it shares no search.
        let shares = |vnode: &VNode<P>| !vnode.get().is_async_placeholder;
        let mut position = 0;
        while let Some((earlier, _)) = searches.get(position)
            && !(shares(earlier) && shares(wanted) && self.same_vnode(wanted, earlier)?)
        {
            position += 1;
        }
        if position == searches.len() {
            searches.push((wanted.clone(), 0));
        }
        Ok(&mut searches[position].1)
    }

    fn index_by_key(&mut self, owner: &VNode<P>, range: Range<usize>) -> Result<FxHashMap<B::Key, usize>, B::Error> {
        let mut indexes = FxHashMap::with_capacity_and_hasher(range.len(), Default::default());
        for index in range {
            if let Some(child) = owner.child(index).filter(|child| child.get().data.is_keyed()) {
                indexes.insert(self.backend.key(&child)?, index);
            }
        }
        Ok(indexes)
    }

    fn move_before(
        &mut self,
        parent: &P::Node,
        vnode: &VNode<P>,
        next: Option<P::Node>,
        remove_only: bool,
    ) -> Result<(), B::Error> {
        match vnode.elm() {
            Some(elm) if !remove_only => self.backend.insert_before(parent, &elm, next.as_ref()),
            _ => Ok(()),
        }
    }
}

//! Ranges, and the places of node iterators, which follow every change to the tree:
//! <https://dom.spec.whatwg.org/#ranges>.

use std::cell::Cell;
use std::cmp::Ordering;
use std::iter::successors;
use std::rc::{Rc, Weak};

use boa_string::JsString;

use crate::text::TextBuilder;
use crate::{Dom, DomError, DomResult, NodeData, NodeId};

/// A place between two children of a node, or between two code units of its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boundary {
    pub node: NodeId,
    pub offset: usize,
}

/// What a range covers. Both ends are in one tree, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: Boundary,
    pub end: Boundary,
}

impl Span {
    /// An empty span.
    pub fn at(point: Boundary) -> Self {
        Self { start: point, end: point }
    }
}

/// Where a `NodeIterator` stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IteratorPlace {
    pub root: NodeId,
    pub reference: NodeId,
    pub is_before: bool,
}

/// What becomes of the nodes that lie wholly in a span.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Taking {
    Copies,
    Moves,
    Removes,
}

/// Each is followed until its owner drops it.
#[derive(Default)]
pub(crate) struct Tracked {
    spans: Vec<Weak<Cell<Span>>>,
    iterators: Vec<Weak<Cell<IteratorPlace>>>,
}

impl Tracked {
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.spans.is_empty() && self.iterators.is_empty()
    }

    fn move_boundaries(&self, mut change: impl FnMut(Boundary) -> Boundary) {
        for span in self.spans.iter().filter_map(Weak::upgrade) {
            span.update(|span| Span { start: change(span.start), end: change(span.end) });
        }
    }
}

fn track<T>(list: &mut Vec<Weak<Cell<T>>>, value: T) -> Rc<Cell<T>> {
    let cell = Rc::new(Cell::new(value));
    list.retain(|other| other.strong_count() > 0);
    list.push(Rc::downgrade(&cell));
    cell
}

impl Dom {
    /// A span that follows changes. Do not free its trees: see [`Dom::tracked_nodes`].
    pub fn track_span(&mut self, span: Span) -> Rc<Cell<Span>> {
        track(&mut self.tracked.spans, span)
    }

    /// The place of a new iterator, which steps back when its node is removed.
    pub fn track_iterator(&mut self, root: NodeId) -> Rc<Cell<IteratorPlace>> {
        track(&mut self.tracked.iterators, IteratorPlace { root, reference: root, is_before: true })
    }

    /// A node of each tree that a span or iterator is in.
    pub fn tracked_nodes(&self) -> impl Iterator<Item = NodeId> {
        let spans = self.tracked.spans.iter().filter_map(Weak::upgrade).map(|span| span.get().start.node);
        spans.chain(self.tracked.iterators.iter().filter_map(Weak::upgrade).map(|place| place.get().root))
    }

    #[cold]
    pub(crate) fn track_insertion(&self, parent: NodeId, node: NodeId) {
        self.tracked.move_boundaries(|it| {
            let is_later = it.node == parent && self.next_sibling(node).is_some() && it.offset > self.child_index(node);
            Boundary { offset: it.offset + usize::from(is_later), ..it }
        });
    }

    /// Called while the node is still in place.
    #[cold]
    pub(crate) fn track_removal(&mut self, parent: NodeId, node: NodeId) {
        self.tracked.spans.retain(|span| span.strong_count() > 0);
        self.tracked.iterators.retain(|place| place.strong_count() > 0);
        self.tracked.move_boundaries(|it| match it.node == parent {
            true => Boundary { offset: it.offset - usize::from(it.offset > self.child_index(node)), ..it },
            false if self.contains(node, it.node) => Boundary { node: parent, offset: self.child_index(node) },
            false => it,
        });
        for place in self.tracked.iterators.iter().filter_map(Weak::upgrade) {
            let IteratorPlace { root, reference, is_before } = place.get();
            if self.contains(node, reference) && !self.contains(node, root) {
                let next = self.following_subtree(node, root).filter(|_| is_before);
                let reference = next.or_else(|| self.preceding(node, root)).unwrap_or(parent);
                place.set(IteratorPlace { root, reference, is_before: next.is_some() });
            }
        }
    }

    /// `removed` code units at `offset` have given way to `added` ones.
    pub(crate) fn track_text_change(&self, id: NodeId, offset: usize, removed: usize, added: usize) {
        self.tracked.move_boundaries(|it| match it.node == id && it.offset > offset {
            true if it.offset > offset + removed => Boundary { offset: it.offset + added - removed, ..it },
            true => Boundary { offset, ..it },
            false => it,
        });
    }

    /// The number of code units in the node's text, or else of its children.
    pub fn node_length(&self, id: NodeId) -> usize {
        self.character_data(id).map_or_else(|| self.children(id).count(), JsString::len)
    }

    /// `substringData`.
    pub fn substring_data(&self, id: NodeId, offset: usize, count: usize) -> DomResult<JsString> {
        let text = self.character_data(id).filter(|text| offset <= text.len());
        let text = text.ok_or_else(|| DomError::new("IndexSizeError", "The index is not in the allowed range."))?;
        Ok(text.slice(offset, offset.saturating_add(count).min(text.len())))
    }

    /// `replaceData`.
    pub fn replace_data(&mut self, id: NodeId, offset: usize, count: usize, text: &JsString) -> DomResult<()> {
        let removed = self.substring_data(id, offset, count)?.len();
        let (head, tail) =
            (self.substring_data(id, 0, offset)?, self.substring_data(id, offset + removed, usize::MAX)?);
        self.track_text_change(id, offset, removed, text.len());
        self.write_character_data(id, JsString::from(&[head, text.clone(), tail]));
        Ok(())
    }

    /// `splitText`.
    pub fn split_text(&mut self, id: NodeId, offset: usize) -> DomResult<NodeId> {
        let tail = self.substring_data(id, offset, usize::MAX)?;
        let tail = self.create_text(self.owner_document(id), tail);
        if let Some(parent) = self.parent(id) {
            self.insert(parent, tail, self.next_sibling(id));
            self.tracked.move_boundaries(|it| match it.node == id && it.offset > offset {
                true => Boundary { node: tail, offset: it.offset - offset },
                false if it.node == parent && it.offset == self.child_index(tail) => {
                    Boundary { offset: it.offset + 1, ..it }
                }
                false => it,
            });
        }
        self.replace_data(id, offset, usize::MAX, &JsString::default())?;
        Ok(tail)
    }

    /// Which boundary comes first; `None` if they are in different trees.
    pub fn compare_boundaries(&self, a: Boundary, b: Boundary) -> Option<Ordering> {
        let against_descendant = |outer: Boundary, inner: NodeId| {
            let child = self.child_towards(outer.node, inner)?;
            Some(if self.child_index(child) < outer.offset { Ordering::Greater } else { Ordering::Less })
        };
        if a.node == b.node {
            return Some(a.offset.cmp(&b.offset));
        }
        against_descendant(a, b.node)
            .or_else(|| against_descendant(b, a.node).map(Ordering::reverse))
            .or_else(|| self.tree_order(a.node, b.node))
    }

    /// The child of `ancestor` that is or holds `id`.
    fn child_towards(&self, ancestor: NodeId, id: NodeId) -> Option<NodeId> {
        self.inclusive_ancestors(id).find(|&id| self.parent(id) == Some(ancestor))
    }

    /// `commonAncestorContainer`.
    pub fn common_ancestor(&self, span: Span) -> NodeId {
        self.inclusive_ancestors(span.start.node)
            .find(|&id| self.contains(id, span.end.node))
            .unwrap_or(span.start.node)
    }

    /// The text of the text nodes in the span.
    pub fn span_text(&self, Span { start, end }: Span) -> JsString {
        let root = self.root(start.node);
        let after =
            |it: Boundary| self.children(it.node).nth(it.offset).or_else(|| self.following_subtree(it.node, root));
        let first = if self.character_data(start.node).is_some() { Some(start.node) } else { after(start) };
        let (stop, mut out) = (after(end), TextBuilder::default());
        for id in successors(first, |&id| self.following(id, root)).take_while(|&id| Some(id) != stop) {
            if let Some(text) = self.character_data(id).filter(|_| self.is_text(id)) {
                let from = if id == start.node { start.offset } else { 0 };
                out.push(&text.slice(from, if id == end.node { end.offset } else { text.len() }));
            }
        }
        out.finish()
    }

    /// `cloneContents`.
    pub fn clone_span(&mut self, span: Span) -> DomResult<NodeId> {
        self.span_fragment(span, Taking::Copies)
    }

    /// `extractContents`: the fragment, and the place where its content was.
    pub fn extract_span(&mut self, span: Span) -> DomResult<(NodeId, Boundary)> {
        self.empty_span(span, Taking::Moves)
    }

    /// `deleteContents`: the place where the content was.
    pub fn delete_span(&mut self, span: Span) -> DomResult<Boundary> {
        Ok(self.empty_span(span, Taking::Removes)?.1)
    }

    fn empty_span(&mut self, span: Span, taking: Taking) -> DomResult<(NodeId, Boundary)> {
        let ancestor = self.common_ancestor(span);
        let kept = self.child_towards(ancestor, span.start.node);
        let rest = kept.map_or(span.start, |kept| Boundary { node: ancestor, offset: self.child_index(kept) + 1 });
        Ok((self.span_fragment(span, taking)?, rest))
    }

    fn span_fragment(&mut self, span: Span, taking: Taking) -> DomResult<NodeId> {
        let (ancestor, fragment) =
            (self.common_ancestor(span), self.create_fragment(self.owner_document(span.start.node)));
        if self.character_data(ancestor).is_none() {
            self.copy_children(ancestor, Some(span.start), Some(span.end), fragment, taking)?;
        } else if span.start != span.end {
            self.copy_part(ancestor, Some(span.start), Some(span.end), fragment, taking)?;
        }
        Ok(fragment)
    }

    /// Appends to `into` a copy of `id` with the content between the boundaries; a missing one is the node's own edge.
    fn copy_part(
        &mut self,
        id: NodeId,
        start: Option<Boundary>,
        end: Option<Boundary>,
        into: NodeId,
        taking: Taking,
    ) -> DomResult<()> {
        let copy = self.clone_node(id, self.owner_document(id), false);
        self.insert(into, copy, None);
        if self.character_data(id).is_none() {
            return self.copy_children(id, start, end, copy, taking);
        }
        let offset = start.map_or(0, |start| start.offset);
        let count = end.map_or(usize::MAX, |end| end.offset - offset);
        self.set_character_data(copy, self.substring_data(id, offset, count)?);
        if taking != Taking::Copies { self.replace_data(id, offset, count, &JsString::default()) } else { Ok(()) }
    }

    fn copy_children(
        &mut self,
        id: NodeId,
        start: Option<Boundary>,
        end: Option<Boundary>,
        into: NodeId,
        taking: Taking,
    ) -> DomResult<()> {
        let [first, last] = [start, end].map(|edge| self.child_towards(id, edge?.node));
        let from = first.map_or(start.map_or(0, |start| start.offset), |first| self.child_index(first) + 1);
        let to = last.map_or(end.map_or(usize::MAX, |end| end.offset), |last| self.child_index(last));
        let whole: Vec<NodeId> = self.children(id).take(to).skip(from).collect();
        if taking != Taking::Removes && whole.iter().any(|&child| matches!(self.data(child), NodeData::Doctype(_))) {
            return Err(DomError::hierarchy("Invalid document type element."));
        }
        first.map_or(Ok(()), |first| self.copy_part(first, start, None, into, taking))?;
        for child in whole {
            match taking {
                Taking::Copies => {
                    let copy = self.clone_node(child, self.owner_document(child), true);
                    self.insert(into, copy, None);
                }
                Taking::Moves => self.insert(into, child, None),
                Taking::Removes => self.remove(child),
            }
        }
        last.map_or(Ok(()), |last| self.copy_part(last, None, end, into, taking))
    }

    /// `insertNode`: returns the place after what it inserted.
    pub fn insert_at(&mut self, at: Boundary, node: NodeId) -> DomResult<Boundary> {
        let splits = self.is_text(at.node);
        let parent = if splits { self.parent(at.node) } else { Some(at.node) };
        let parent = parent.filter(|_| at.node != node).ok_or_else(|| DomError::hierarchy("Invalid start node."))?;
        let next = if splits { Some(at.node) } else { self.children(parent).nth(at.offset) };
        self.check_insert(parent, node, next)?;
        let next = if splits { Some(self.split_text(at.node, at.offset)?) } else { next };
        let next = if next == Some(node) { self.next_sibling(node) } else { next };
        self.insert(parent, node, next);
        Ok(Boundary {
            node: parent,
            offset: next.map_or_else(|| self.node_length(parent), |next| self.child_index(next)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_follows_insertions_and_removals() {
        let mut dom = Dom::new();
        let document = dom.create_document(true);
        let root = dom.parse_fragment(document, "<a></a><b>text</b><i></i>").unwrap();
        let [a, b, _] = dom.children(root).collect::<Vec<_>>()[..] else { panic!("three children") };
        let in_root = |offset| Boundary { node: root, offset };
        let span =
            dom.track_span(Span { start: Boundary { node: dom.first_child(b).unwrap(), offset: 2 }, end: in_root(3) });

        dom.remove(b);
        assert_eq!(span.get(), Span { start: in_root(1), end: in_root(2) });
        dom.insert(root, b, Some(a));
        assert_eq!(span.get(), Span { start: in_root(2), end: in_root(3) });
        drop(span);
        assert_eq!(dom.tracked_nodes().count(), 0);
    }
}

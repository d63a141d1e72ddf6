//! `getElementById`, through an index once searching has cost more than one would.

use std::cell::{Cell, RefCell};

use boa_string::JsString;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Dom, NodeId};

/// With more holders of one id than this, a search of the tree finds the first sooner.
const MAX_HOLDERS: usize = 8;

#[derive(Default)]
pub(crate) struct Ids {
    /// Each element that has an id, in any tree, among others that had it once.
    index: RefCell<Option<FxHashMap<JsString, SmallVec<[NodeId; 1]>>>>,
    /// Nodes searched while there is no index, and entries added while there is one.
    spent: Cell<usize>,
}

impl Ids {
    #[inline]
    pub(crate) fn is_kept(&mut self) -> bool {
        self.index.get_mut().is_some()
    }

    /// Adds to what was spent, and starts again at 0 if that is now over `budget`.
    fn overspend(&self, cost: usize, budget: usize) -> bool {
        let spent = self.spent.get() + cost;
        self.spent.set(if spent > budget { 0 } else { spent });
        spent > budget
    }
}

impl Dom {
    /// The first element below `root` with this id.
    pub fn element_by_id(&self, root: NodeId, id: &JsString) -> Option<NodeId> {
        let has_id = |node: &NodeId| self.attr(*node, "id") == Some(id) && !id.is_empty();
        let mut index = self.ids.index.borrow_mut();
        if let Some(index) = &*index {
            let holders = index.get(id)?;
            let is_below = |node: &NodeId| self.inclusive_ancestors(*node).skip(1).any(|ancestor| ancestor == root);
            let mut found = holders.iter().copied().filter(|&node| self.is_alive(node)).filter(has_id).filter(is_below);
            if holders.len() <= MAX_HOLDERS
                && let (only, None) = (found.next(), found.next())
            {
                return only;
            }
        }
        let mut searched = 0;
        let found = self.descendants(root).inspect(|_| searched += 1).find(has_id);
        if index.is_none() && self.ids.overspend(searched, 2 * self.node_count()) {
            let index = index.insert(FxHashMap::default());
            for (node, id) in self.all_nodes().filter_map(|node| Some((node, self.attr(node, "id")?))) {
                index.entry(id.clone()).or_default().push(node);
            }
        }
        found
    }

    /// Notes the element's id, if there is an index. One that could be mostly out of date is dropped.
    pub(crate) fn index_id(&self, node: NodeId) {
        let mut index = self.ids.index.borrow_mut();
        let Some((entries, id)) = index.as_mut().and_then(|entries| Some((entries, self.attr(node, "id")?))) else {
            return;
        };
        let holders = entries.entry(id.clone()).or_default();
        if holders.len() <= MAX_HOLDERS && !holders.contains(&node) {
            holders.push(node);
        }
        if self.ids.overspend(1, 2 * self.node_count()) {
            *index = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_index_and_the_counts_agree_with_the_tree() {
        let (mut dom, mut random) = (Dom::new(), StdRng::seed_from_u64(1));
        let document = dom.create_document(true);
        let mut nodes = vec![dom.create_element(document, "p".into()).unwrap()];
        for _ in 0..20_000 {
            let [a, b] = [0; 2].map(|_| nodes[random.random_range(0..nodes.len())]);
            let id = JsString::from(random.random_range(0..30).to_string());
            match random.random_range(0..12) {
                0 if nodes.len() < 80 => nodes.push(dom.clone_node(a, document, false)),
                1..4 => drop(dom.insert_before(a, b, None)),
                4..8 => dom.set_attr(a, "id", Some(id.clone())),
                8 => dom.set_attr(a, "id", None),
                9 => drop(dom.set_text_content(a, "text".into())),
                10 if a != nodes[0] && dom.first_child(a).is_none() => {
                    dom.remove(a);
                    dom.free(a, |freed| nodes.retain(|&node| node != freed));
                    continue;
                }
                _ => {}
            }
            let root = dom.inclusive_ancestors(b).last().unwrap();
            let first = dom.descendants(root).find(|&node| dom.attr(node, "id") == Some(&id));
            assert_eq!(dom.element_by_id(root, &id), first);
            assert_eq!(dom.census(a).nodes as usize, dom.children(a).count());
            assert_eq!(dom.census(a).elements as usize, dom.child_elements(a).count());
        }
    }
}

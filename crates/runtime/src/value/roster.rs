//! Finding and removing members of a long list without searching it, for `$children` and the refs of a `v-for`.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use vuelet_browser::Node;
use vuelet_dom::NodeId;

use super::Value;

/// An object's address is its own for as long as the list holds it.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Node(NodeId),
    Object(*const ()),
}

impl Identity {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Elm(node) => Some(Self::Node(node.id())),
            Value::Js(value) if let Some(node) = Node::from_value(value) => Some(Self::Node(node.id())),
            Value::Js(value) => Some(Self::Object(std::ptr::from_ref(value.as_object()?.as_ref()).cast())),
            _ => None,
        }
    }
}

/// Who is in a list of distinct objects. Those that leave stay in it until [`Roster::sweep`].
#[derive(Default)]
pub(super) struct Roster {
    present: FxHashSet<Identity>,
    gone: FxHashSet<Identity>,
}

impl Roster {
    /// `None` if the list is short, or is not one of distinct objects.
    pub(super) fn of(items: &VecDeque<Value>) -> Option<Box<Self>> {
        const SHORT: usize = 64;
        let mut roster = Self::default();
        (items.len() > SHORT && items.iter().all(|item| roster.add(item))).then(|| Box::new(roster))
    }

    /// Tells whether the roster still holds: not if the list already has `item`, even as one that left.
    pub(super) fn add(&mut self, item: &Value) -> bool {
        Identity::of(item).is_some_and(|id| !self.gone.contains(&id) && self.present.insert(id))
    }

    pub(super) fn has(&self, item: &Value) -> bool {
        Identity::of(item).is_some_and(|id| self.present.contains(&id))
    }

    pub(super) fn remove(&mut self, item: &Value, items: &mut VecDeque<Value>) {
        self.gone.extend(Identity::of(item).and_then(|id| self.present.take(&id)));
        if self.gone.len() > self.present.len() {
            self.sweep(items);
        }
    }

    pub(super) fn needs_sweep(&self) -> bool {
        !self.gone.is_empty()
    }

    pub(super) fn sweep(&mut self, items: &mut VecDeque<Value>) {
        let gone = std::mem::take(&mut self.gone);
        items.retain(|item| !Identity::of(item).is_some_and(|id| gone.contains(&id)));
    }
}

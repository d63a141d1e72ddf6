//! The registrations and record queues behind `MutationObserver`. With no registration, a change costs one test.

use std::collections::BTreeMap;

use boa_string::JsString;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Attribute, Dom, Namespace, NodeId};

/// Names an observer. The caller picks the number, in order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObserverId(pub u32);

/// The options of `observe`, with their defaults already worked out.
#[derive(Clone, Debug, Default)]
pub struct ObserveOptions {
    pub child_list: bool,
    pub attributes: bool,
    pub character_data: bool,
    pub subtree: bool,
    pub attribute_old_value: bool,
    pub character_data_old_value: bool,
    pub attribute_filter: Option<Vec<JsString>>,
}

/// One change, as an observer is told of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MutationRecord {
    pub target: NodeId,
    pub mutation: Mutation,
    /// Present only if the observer asked for it.
    pub old_value: Option<JsString>,
}

/// What changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mutation {
    ChildList { added: Vec<NodeId>, removed: Vec<NodeId>, previous: Option<NodeId>, next: Option<NodeId> },
    Attribute { local_name: JsString, namespace: Namespace },
    CharacterData,
}

#[derive(Default)]
pub(crate) struct Observers {
    registered: FxHashMap<NodeId, Vec<(ObserverId, ObserveOptions)>>,
    queues: BTreeMap<ObserverId, Vec<MutationRecord>>,
}

impl Observers {
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.registered.is_empty()
    }

    #[inline]
    pub(crate) fn forget(&mut self, node: NodeId) {
        if !self.is_idle() {
            self.registered.remove(&node);
        }
    }
}

impl Dom {
    /// Starts observing `target`, or replaces the observer's options for it.
    pub fn observe(&mut self, observer: ObserverId, target: NodeId, options: ObserveOptions) {
        let registered = self.observers.registered.entry(target).or_default();
        registered.retain(|(other, _)| *other != observer);
        registered.push((observer, options));
    }

    /// Ends all of the observer's registrations and drops its records.
    pub fn disconnect(&mut self, observer: ObserverId) {
        self.observers.queues.remove(&observer);
        self.observers.registered.retain(|_, registered| {
            registered.retain(|(other, _)| *other != observer);
            !registered.is_empty()
        });
    }

    /// Whether any observer has records waiting.
    #[inline]
    pub fn has_records(&self) -> bool {
        !self.observers.queues.is_empty()
    }

    /// The observers that have records waiting, oldest first.
    pub fn observers_with_records(&self) -> Vec<ObserverId> {
        self.observers.queues.keys().copied().collect()
    }

    /// Empties the observer's queue.
    pub fn take_records(&mut self, observer: ObserverId) -> Vec<MutationRecord> {
        self.observers.queues.remove(&observer).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn record_children(
        &mut self,
        target: NodeId,
        added: &[NodeId],
        removed: &[NodeId],
        previous: Option<NodeId>,
        next: Option<NodeId>,
    ) {
        if !self.observers.is_idle() && added.len() + removed.len() > 0 {
            let mutation = || Mutation::ChildList { added: added.to_vec(), removed: removed.to_vec(), previous, next };
            self.record(target, None, |options| options.child_list.then_some(false), mutation);
        }
    }

    #[inline]
    pub(crate) fn record_text(&mut self, target: NodeId, old: JsString) {
        if !self.observers.is_idle() {
            let interest =
                |options: &ObserveOptions| options.character_data.then_some(options.character_data_old_value);
            self.record(target, Some(&old), interest, || Mutation::CharacterData);
        }
    }

    pub(crate) fn record_attribute(&mut self, target: NodeId, attribute: &Attribute, old: Option<&JsString>) {
        if self.observers.is_idle() {
            return;
        }
        let listed =
            |filter: &Vec<JsString>| attribute.namespace == Namespace::None && filter.contains(&attribute.name);
        let interest = |options: &ObserveOptions| {
            (options.attributes && options.attribute_filter.as_ref().is_none_or(listed))
                .then_some(options.attribute_old_value)
        };
        let mutation =
            || Mutation::Attribute { local_name: attribute.local_name(), namespace: attribute.namespace.clone() };
        self.record(target, old, interest, mutation);
    }

    /// `interest` says whether a registration wants the record, and if so, whether with the old value.
    fn record(
        &mut self,
        target: NodeId,
        old: Option<&JsString>,
        interest: impl Fn(&ObserveOptions) -> Option<bool>,
        mutation: impl Fn() -> Mutation,
    ) {
        let mut interested = SmallVec::<[(ObserverId, bool); 4]>::new();
        for node in self.inclusive_ancestors(target) {
            for (observer, options) in self.observers.registered.get(&node).into_iter().flatten() {
                let Some(wants_old) = interest(options).filter(|_| node == target || options.subtree) else { continue };
                match interested.iter_mut().find(|(other, _)| other == observer) {
                    Some(entry) => entry.1 |= wants_old,
                    None => interested.push((*observer, wants_old)),
                }
            }
        }
        for (observer, wants_old) in interested {
            let record = MutationRecord { target, mutation: mutation(), old_value: old.filter(|_| wants_old).cloned() };
            self.observers.queues.entry(observer).or_default().push(record);
        }
    }
}

//! Keeps the nodes of the last render that would come out the same, so that they are neither built nor patched.
//!
//! Every expression is still evaluated, in Vue's order. A node is kept when the steps of its [block](super::block)
//! gave what it was built from. That cannot be told from a fresh node, because:
//! - it is in the tree of the instance that renders it, never among what a component is handed as slots;
//! - it has no data that a patch acts on when unchanged, such as `domProps`, styles or directives;
//! - no script has seen it;
//! - a component in it is still updated from its placeholder, as [`is_stale`](vuelet_vnode::Fields::is_stale) asks.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use boa_engine::JsResult;
use boa_engine::property::PropertyKey;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::block::{Inert, Step};
use crate::cx::Cx;
use crate::util::{Name, has_changed, is_nan};
use crate::value::{Fields, Value};
use crate::vdom::{Node, RenderContext, VNode, constructor_of, hide_invokers};

/// The place in a template that made a node.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Origin(u64);

impl Origin {
    pub(super) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Whether `node` could stand in for a fresh one.
#[inline]
pub(super) fn is_unseen(node: &VNode) -> bool {
    let fields = node.get();
    fields.data.view.is_none() && !fields.is_spent
}

/// How the steps of a block compare with the last render's.
#[derive(Default)]
pub(super) struct Changes {
    /// The steps that gave something new, in order.
    changed: SmallVec<[u32; 4]>,
    /// A hole has a component that is owed its update.
    pub(super) is_stale: bool,
}

impl Changes {
    #[inline]
    pub(super) fn between(steps: &[Step], old: &[Value], new: &[Value]) -> Self {
        let mut changes = Self::default();
        for (index, (step, pair)) in steps.iter().zip(old.iter().zip(new)).enumerate() {
            let is_same = match (step, pair) {
                (Step::Input(_, inert), (Value::Js(old), Value::Js(new))) => {
                    inert.admits(new) && !has_changed(old, new)
                }
                (Step::Display(_), (Value::Js(old), Value::Js(new))) => !has_changed(old, new),
                (Step::Hole(_), (old, new)) => changes.same_nodes(old, new),
                (step, _) => matches!(step, Step::Traverse(_)),
            };
            if !is_same {
                changes.changed.push(index as u32);
            }
        }
        changes
    }

    fn same_nodes(&mut self, old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::VNode(old), Value::VNode(new)) => {
                self.is_stale |= new.get().is_stale;
                old == new && !new.get().is_spent
            }
            (Value::List(_), Value::List(_)) => {
                // Every node is visited, since any may be stale.
                let mut compare = |old: &VecDeque<Value>, new: &VecDeque<Value>| {
                    let same = old.iter().zip(new).filter(|(old, new)| self.same_nodes(old, new)).count();
                    same == old.len() && same == new.len()
                };
                old.known_items(|old| new.known_items(|new| compare(old, new))).flatten() == Some(true)
            }
            _ => !old.is_def() && !new.is_def(),
        }
    }

    /// Whether the `len` steps from `start` all gave the same.
    #[inline]
    pub(super) fn spares(&self, start: usize, len: usize) -> bool {
        let first = self.changed.partition_point(|&index| (index as usize) < start);
        self.changed.get(first).is_none_or(|&index| index as usize >= start + len)
    }
}

/// Whether a placeholder that was just made could be kept: its attributes that were no props must be inert too.
pub(super) fn is_inert_placeholder(node: &VNode, cx: &mut Cx) -> JsResult<bool> {
    let is_own = node.get().data.component_options.is_lazy() && node.get().data.rare.is_none();
    let mut is_inert = is_own;
    if is_own {
        node.field(Fields::ATTRS, cx)?.for_each(cx, |_, value, _| {
            is_inert &= value.as_js().is_some_and(|value| Inert::Attribute.admits(value));
            Ok(())
        })?;
    }
    Ok(is_inert)
}

/// Makes an unchanged placeholder ready for another patch, unless it would now be another or a script could tell.
pub(super) fn renew_placeholder(node: &VNode, name: &Name, context: &RenderContext, cx: &mut Cx) -> JsResult<bool> {
    let is_unwatched = node.instance().is_some_and(|vm| {
        !(vm.has_seen_placeholder.get() || vm.has_setup.get() || vm.is_destroyed.get()) && vm.vnode.borrow().is_some()
    });
    if !is_unwatched || node.get().is_stale || context.is_intercepted() {
        return Ok(false);
    }
    let (options, constructor) =
        (node.component_options(), constructor_of(context.vm.component(name, cx)?, &context.vm, cx)?);
    if !options.field(Fields::CTOR, cx)?.same(&constructor.into()) {
        return Ok(false);
    }
    // The patch may yet give the node to another instance, which needs invokers of its own.
    hide_invokers(&options.field(Fields::LISTENERS, cx)?, cx)?;
    node.get_mut().is_stale = true;
    Ok(true)
}

/// The nodes that filled a hole last time, which the new ones are matched against as they are rendered.
#[derive(Default)]
pub(crate) struct Previous<'a> {
    nodes: &'a [VNode],
    next: usize,
    by_key: Option<Box<FxHashMap<PropertyKey, usize>>>,
}

/// Adds the nodes in `value` and its lists to `nodes`.
#[inline]
pub(super) fn flatten(value: &Value, nodes: &mut SmallVec<[VNode; 2]>) {
    match value {
        Value::VNode(node) => nodes.push(node.clone()),
        _ => drop(value.known_items(|items| {
            nodes.reserve(items.len());
            items.iter().for_each(|item| flatten(item, nodes));
        })),
    }
}

impl<'a> Previous<'a> {
    /// How far past a node that has gone the next is looked for.
    const LOOK_AHEAD: usize = 3;

    #[inline]
    pub(super) fn new(nodes: &'a [VNode]) -> Self {
        Self { nodes, next: 0, by_key: None }
    }

    /// Passes over the node that stood where something else was just rendered.
    #[inline]
    pub(super) fn skip(&mut self) {
        self.next += 1;
    }

    /// The node that the block at `origin` made last time, with this key and in this context.
    #[inline]
    pub(super) fn find(
        &mut self,
        origin: Origin,
        key: &Value,
        context: &RenderContext,
        cx: &mut Cx,
    ) -> JsResult<Option<&'a VNode>> {
        // To the patcher, `NaN` is not the key that it was.
        let (nodes, Some(key)) = (self.nodes, key.as_js().filter(|key| !is_nan(key))) else { return Ok(None) };
        let matches = |node: &VNode| {
            let data = &node.get().data;
            data.origin == origin
                && data.context.as_ref().is_none_or(|it| it == context)
                && !has_changed(&data.key, key)
        };
        let mut index = nodes.iter().skip(self.next).take(Self::LOOK_AHEAD).position(matches).map(|at| self.next + at);
        if index.is_none() && nodes.len() > 1 && (key.is_string() || key.is_number()) {
            let by_key = self.by_key.get_or_insert_with(|| {
                let keys =
                    nodes.iter().map(Node::key).enumerate().filter(|(_, key)| key.is_string() || key.is_number());
                Box::new(keys.filter_map(|(index, key)| Some((key.to_property_key(cx).ok()?, index))).collect())
            });
            index = by_key.get(&key.to_property_key(cx)?).copied().filter(|&index| matches(&nodes[index]));
        }
        self.next = index.unwrap_or(self.next) + 1;
        Ok(index.map(|index| &nodes[index]).filter(|node| node.get().data.inputs.is_some() && is_unseen(node)))
    }
}

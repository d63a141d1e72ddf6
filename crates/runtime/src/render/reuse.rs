//! Keeps the nodes of the last render that would come out the same, so that they are neither built nor patched.
//!
//! Every expression is still evaluated, in Vue's order. An element is kept when what they gave is what it was built
//! from and all its children were kept. That cannot be told from a fresh node, because:
//! - only plain elements under a template's root qualify, never what a component is handed;
//! - it has no data that a patch acts on when unchanged, such as `domProps`, styles or directives;
//! - no script has seen it.

use std::sync::atomic::{AtomicU64, Ordering};

use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, JsString, JsValue};
use rustc_hash::FxHashMap;

use super::program::Op;
use crate::cx::Cx;
use crate::util::to_display_string;
use crate::value::{Fields, Value};
use crate::vdom::{Node, NodeData, VNode};

/// The place in a template that made a node.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Origin(u64);

impl Origin {
    pub(super) const TEXT: Self = Self(1);

    pub(super) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(2);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Which values of an expression make no work for a patch while they stay the same.
#[derive(Clone, Copy)]
pub(super) enum Inert {
    /// An object can change inside.
    Primitive,
    /// A missing attribute is removed again on each patch.
    Attribute,
    /// Anything else is warned of on each patch.
    Function,
    /// A variable that a handler closes over.
    Anything,
}

impl Inert {
    #[inline]
    pub(super) fn admits(self, value: &JsValue) -> bool {
        match self {
            Self::Primitive => !value.is_object(),
            Self::Attribute => !value.is_object() && !value.is_null_or_undefined(),
            Self::Function => value.is_callable(),
            Self::Anything => true,
        }
    }
}

/// The expressions in an element's data, in order.
pub(super) type Inputs = Vec<(Op, Inert)>;

/// Moves the expressions out of `data`, if it is the kind that allows its element to be kept.
pub(super) fn extract_inputs(data: &mut Op, captures: &dyn Fn(usize) -> Vec<usize>) -> Option<Inputs> {
    let allowed = |key: &PropertyKey, field: Fields, is_literal: bool, is_constant: bool| {
        field.has(Fields::KEY | Fields::STATIC_CLASS | Fields::CLASS)
            || (field.has(Fields::ATTRS | Fields::ON) && is_literal)
            || (is_constant && (field == Fields::REF || *key == crate::util::k!("refInFor")))
    };
    let mut inputs = Inputs::new();
    match data {
        Op::Const(Value::Const(entries)) => {
            let inert = |entry: &crate::value::Entry| {
                allowed(&entry.key, entry.field, matches!(entry.value, Value::Const(_)), true)
            };
            (0..).map_while(|index| entries.at(index)).all(inert).then_some(inputs)
        }
        Op::Const(_) => Some(inputs),
        Op::Object(entries) => {
            let inert = |(key, field, value): &(_, _, Op)| {
                allowed(
                    key,
                    *field,
                    matches!(value, Op::Object(_) | Op::Const(Value::Const(_))),
                    matches!(value, Op::Const(_)),
                )
            };
            if !entries.iter().all(inert) {
                return None;
            }
            for (_, field, value) in entries {
                match (*field, value) {
                    (Fields::ATTRS, Op::Object(attrs)) => {
                        attrs.iter_mut().for_each(|(_, _, value)| take(value, Inert::Attribute, &mut inputs));
                    }
                    (Fields::ON, value) => take_within(value, Inert::Function, &mut inputs, captures),
                    (Fields::CLASS, value) => take_within(value, Inert::Primitive, &mut inputs, captures),
                    (_, value) => take(value, Inert::Primitive, &mut inputs),
                }
            }
            Some(inputs)
        }
        _ => None,
    }
}

fn take(op: &mut Op, inert: Inert, inputs: &mut Inputs) {
    if !matches!(op, Op::Const(_)) {
        inputs.push((std::mem::replace(op, Op::Input(inputs.len())), inert));
    }
}

fn take_within(op: &mut Op, inert: Inert, inputs: &mut Inputs, captures: &dyn Fn(usize) -> Vec<usize>) {
    match op {
        Op::Object(entries) => entries.iter_mut().for_each(|(_, _, op)| take_within(op, inert, inputs, captures)),
        Op::Array(items) => items.iter_mut().for_each(|op| take_within(op, inert, inputs, captures)),
        Op::Handler(script) => inputs.extend(captures(*script).into_iter().map(|it| (Op::Local(it), Inert::Anything))),
        _ => take(op, inert, inputs),
    }
}

/// The nodes that stood in one list last time, which the new list is matched against as it is rendered.
#[derive(Default)]
pub(super) struct Previous<'a> {
    nodes: &'a [VNode],
    next: usize,
    by_key: Option<FxHashMap<PropertyKey, usize>>,
}

impl<'a> Previous<'a> {
    /// How far past a node that has gone the next is looked for.
    const LOOK_AHEAD: usize = 3;

    #[inline]
    pub(super) fn new(nodes: &'a [VNode]) -> Self {
        Self { nodes, next: 0, by_key: None }
    }

    #[inline]
    fn find_near(&mut self, matches: impl Fn(&VNode) -> bool) -> Option<&'a VNode> {
        let offset = self.nodes.iter().skip(self.next).take(Self::LOOK_AHEAD).position(matches)?;
        self.next += offset + 1;
        self.nodes.get(self.next - 1)
    }

    /// Passes over the node that stood where something else was just rendered.
    #[inline]
    pub(super) fn skip(&mut self) {
        self.next += 1;
    }

    /// The node that `origin` made last time with this key.
    #[inline]
    pub(super) fn element(&mut self, origin: Origin, key: &JsValue, cx: &mut Cx) -> JsResult<Option<&'a VNode>> {
        let matches = |node: &VNode| {
            let data = &node.get().data;
            data.origin == origin && ((key.is_undefined() && data.key.is_undefined()) || data.key.strict_equals(key))
        };
        if let Some(found) = self.find_near(matches) {
            return Ok(Some(found));
        }
        if !(key.is_string() || key.is_number()) || self.nodes.len() <= Self::LOOK_AHEAD {
            self.skip();
            return Ok(None);
        }
        let nodes = self.nodes;
        let by_key = self.by_key.get_or_insert_with(|| {
            let keys = nodes.iter().map(Node::key).enumerate().filter(|(_, key)| key.is_string() || key.is_number());
            keys.filter_map(|(index, key)| Some((key.to_property_key(cx).ok()?, index))).collect()
        });
        let index = by_key.get(&key.to_property_key(cx)?).copied().filter(|&index| matches(&nodes[index]));
        self.next = index.map_or(self.next, |index| index + 1);
        Ok(index.map(|index| &nodes[index]))
    }

    /// The next node, if it is from an `origin` that always makes the same.
    #[inline]
    pub(super) fn fixed(&mut self, origin: Origin) -> Option<VNode> {
        // A row of a nested `v-for` was given a key by its index, which may have changed.
        let kept = self.next_if(|data| data.origin == origin && data.inputs.is_some() && data.key.is_undefined())?;
        self.skip();
        Some(kept)
    }

    #[inline]
    fn next_if(&self, matches: impl FnOnce(&NodeData) -> bool) -> Option<VNode> {
        self.nodes.get(self.next).filter(|old| old.get().data.view.is_none() && matches(&old.get().data)).cloned()
    }

    /// The text node of `{{ value }}`. A number that has not changed is not formatted again.
    #[inline]
    pub(super) fn display(&mut self, value: JsValue, cx: &mut Cx) -> JsResult<VNode> {
        let Some(number) = value.as_number() else { return Ok(self.text(to_display_string(&value, cx)?)) };
        let shows = |inputs: &[JsValue]| inputs.first().and_then(JsValue::as_number) == Some(number);
        if let Some(kept) =
            self.next_if(|data| data.origin == Origin::TEXT && data.inputs.as_deref().is_some_and(shows))
        {
            self.skip();
            return Ok(kept);
        }
        let node = self.text(to_display_string(&value, cx)?);
        node.get_mut().data.inputs = Some([value].into());
        Ok(node)
    }

    /// A text node, which is the last one if that said the same.
    #[inline]
    pub(super) fn text(&mut self, text: JsString) -> VNode {
        let kept =
            self.next_if(|data| data.origin == Origin::TEXT).filter(|old| old.get().text.as_ref() == Some(&text));
        self.skip();
        kept.unwrap_or_else(|| {
            let node = VNode::text(text);
            node.get_mut().data.origin = Origin::TEXT;
            node
        })
    }
}

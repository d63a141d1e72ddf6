//! Patch's modules: each keeps one side of an element in step with `vnode.data`.

mod attrs;
mod class;
mod directives;
mod dom_props;
mod events;
mod refs;
mod style;
pub(crate) mod transition;

use std::rc::Rc;

use boa_engine::{JsResult, js_string};
use vuelet_browser::Node as Elm;

pub(crate) use attrs::AttributeKind;
pub(crate) use events::DomListeners;
pub(crate) use refs::register_ref;

use crate::cx::Cx;
use crate::render::Origin;
use crate::value::{Fields, Record, Value};
use crate::vdom::{Node, NodeData, VNode, View, add_again};

/// One element's step from its old data to its new.
struct Step<'a> {
    vnode: &'a VNode,
    elm: Elm,
    data: Value,
    /// `undefined` for a new element.
    old: Value,
}

/// Runs the modules for an element that is new, or was `old`.
pub(crate) fn update(old: Option<&VNode>, vnode: &VNode, cx: &mut Cx) -> JsResult<()> {
    let (data, old_data) = (vnode.data(), old.map(Node::data).unwrap_or_default());
    let fields = data.fields(cx)? | old_data.fields(cx)?;
    // Styles are set again on every render, and so is a class that a transition has added to.
    let is_unchanged = match (&data, &old_data) {
        (Value::Const(a), Value::Const(b)) => Rc::ptr_eq(a, b),
        // A template hands the old data on only if it is inert. A clone has no origin.
        (Value::Record(a), Value::Record(b)) => {
            a == b && data.is_lazy() && vnode.get().data.origin != Origin::default()
        }
        _ => false,
    };
    if is_unchanged && !fields.has(Fields::STATIC_STYLE | Fields::STYLE) && !cx.rt.has_transitions.get() {
        return Ok(());
    }
    let Some(elm) = vnode.elm() else { return Ok(()) };
    let step = Step { vnode, elm, data, old: old_data };
    if fields.has(Fields::ATTRS) {
        attrs::update(&step, cx)?;
    }
    if fields.has(Fields::CLASS | Fields::STATIC_CLASS) {
        class::update(&step, cx)?;
    }
    if fields.has(Fields::ON) {
        // Vue sets a placeholder up twice if its component replaces the root that it was to hydrate.
        let bound = old.is_none().then(|| vnode.get().data.listeners.clone()).flatten();
        bound.map_or(Ok(()), |bound| add_again(&step.elm, &bound, cx))?;
        events::update(vnode, &step.elm, step.data.field(Fields::ON, cx)?, cx)?;
    }
    if fields.has(Fields::DOM_PROPS) {
        dom_props::update(&step, cx)?;
    }
    if fields.has(Fields::STYLE | Fields::STATIC_STYLE) {
        style::update(&step, cx)?;
    }
    if old.is_none() && (fields.has(Fields::TRANSITION) || cx.rt.has_transitions.get()) {
        transition::create(vnode, cx)?;
    }
    if fields.has(Fields::REF) {
        refs::update(old, vnode, cx)?;
    }
    if fields.has(Fields::DIRECTIVES) { directives::update(old, Some(vnode), cx) } else { Ok(()) }
}

pub(crate) fn destroy(vnode: &VNode, cx: &mut Cx) -> JsResult<()> {
    if vnode.get().data.listeners.is_some()
        && let Some(elm) = vnode.elm()
    {
        events::update(vnode, &elm, Value::UNDEFINED, cx)?;
    }
    let fields = vnode.data().fields(cx)?;
    // Under `v-once` in a loop, a later render's nodes never get elements, and Vue trips over their listeners.
    if fields.has(Fields::ON) && vnode.get().elm.is_none() && !vnode.field(Fields::ON, cx)?.keys(cx)?.is_empty() {
        return Err(vuelet_engine::js::type_error(
            "Cannot read properties of undefined (reading 'removeEventListener')",
        ));
    }
    if fields.has(Fields::REF) {
        register_ref(vnode, true, cx)?;
    }
    if fields.has(Fields::DIRECTIVES) { directives::update(Some(vnode), None, cx) } else { Ok(()) }
}

/// What hooks get as the old node of a new element, or the new node of one that goes.
pub(crate) fn empty_node(cx: &mut Cx) -> JsResult<Value> {
    let view = cx.singleton(|cx| {
        let data = NodeData { data: Record::default().into(), ..NodeData::default() };
        let fields =
            vuelet_vnode::Fields { tag: Some(js_string!()), data, children: Some(Vec::new()), ..Default::default() };
        View::of(&VNode::new(fields), cx)
    });
    view.map(Into::into)
}

impl Step<'_> {
    /// `data[field]`. An observed object is swapped for a copy, or the next update could not tell what changed.
    fn snapshot(&self, field: Fields, cx: &mut Cx) -> JsResult<Value> {
        let value = self.data.field(field, cx)?;
        if !value.as_js().is_some_and(|value| value.is_object())
            || (!value.field(Fields::OBSERVER, cx)?.is_def() && !value.field(Fields::ATTR_PROXY, cx)?.is_truthy())
        {
            return Ok(value);
        }
        let copy = value.copy(cx)?;
        self.vnode.data_mut().set(&field.key(), copy.clone(), cx).map(|()| copy)
    }

    /// The nodes that share the element, from the innermost component's root to the outermost placeholder.
    fn chain(&self) -> smallvec::SmallVec<[VNode; 2]> {
        if self.vnode.instance().is_none() && self.vnode.parent().is_none() {
            return smallvec::smallvec![self.vnode.clone()];
        }
        let mut chain: smallvec::SmallVec<_> =
            std::iter::successors(Some(self.vnode.clone()), Node::component_root).collect();
        chain.reverse();
        chain.extend(std::iter::successors(self.vnode.parent(), VNode::parent));
        chain
    }

    /// Whether either side has a value for one of `fields`.
    fn has_any(&self, fields: [Fields; 2], cx: &mut Cx) -> JsResult<bool> {
        for data in [&self.data, &self.old] {
            for field in fields {
                if data.field(field, cx)?.is_def() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

//! The part of a plan that makes nodes.

use boa_engine::{JsResult, JsValue};
use smallvec::SmallVec;

use super::closure::Env;
use super::lists::render_list;
use super::program::{Element, Op};
use super::reuse::Previous;
use crate::cx::Cx;
use crate::util::undefined;
use crate::value::{Args, Entries, Entry, Fields, List, Record, Value};
use crate::vdom::{Children, Normalization, Normalizer, Tag, VNode, create_element};

impl Env {
    /// Renders a template's root. That is always a new node, since it belongs to the instance's placeholder too.
    pub(super) fn root(&self, op: &Op, old: Option<VNode>, cx: &mut Cx) -> JsResult<Value> {
        match op {
            Op::Conditional(parts) => self.root(self.branch(parts, cx)?, old, cx),
            Op::Element(element) => self.element(element, &mut Previous::new(old.as_slice()), false, cx),
            _ => self.eval(op, cx),
        }
    }

    /// Renders one entry of a list of children.
    #[inline]
    pub(super) fn child(&self, op: &Op, previous: &mut Previous<'_>, cx: &mut Cx) -> JsResult<Value> {
        match op {
            Op::Element(element) if let Some(kept) = element.fixed_origin().and_then(|it| previous.fixed(it)) => {
                Ok(kept.into())
            }
            Op::Element(element) => self.element(element, previous, true, cx),
            Op::Text(text) if let Op::Display(value) = &**text => {
                previous.display(self.js(value, cx)?, cx).map(Into::into)
            }
            Op::Text(text) => Ok(previous.text(self.text(text, cx)?).into()),
            _ => self.other_child(op, previous, cx),
        }
    }

    fn other_child(&self, op: &Op, previous: &mut Previous<'_>, cx: &mut Cx) -> JsResult<Value> {
        Ok(match op {
            Op::Conditional(parts) => self.child(self.branch(parts, cx)?, previous, cx)?,
            Op::Array(items) => items.iter().map(|it| self.child(it, previous, cx)).collect::<JsResult<List>>()?.into(),
            Op::Loop(source, function) => {
                let mut rows = Vec::new();
                self.rows(source, *function, previous, cx, |row, _| {
                    rows.push(row);
                    Ok(())
                })?;
                List::of_v_for(rows).into()
            }
            _ => {
                previous.skip();
                self.eval(op, cx)?
            }
        })
    }

    #[inline]
    fn rows(
        &self,
        source: &Op,
        function: usize,
        previous: &mut Previous<'_>,
        cx: &mut Cx,
        mut take: impl FnMut(Value, &mut Cx) -> JsResult<()>,
    ) -> JsResult<()> {
        let function = &self.template.program().functions[function];
        render_list(&self.js(source, cx)?, cx, |args, cx| {
            take(self.enter(function, args, cx)?.child(&function.body, previous, cx)?, cx)
        })
    }

    fn element(&self, element: &Element, previous: &mut Previous<'_>, may_keep: bool, cx: &mut Cx) -> JsResult<Value> {
        let tag = match &element.tag {
            Ok(name) => Tag::Name(name),
            Err(tag) => Tag::Value(self.eval(tag, cx)?),
        };
        let (mut inputs, mut data, mut is_inert) = (Args::new(), None, may_keep);
        match &element.inputs {
            Some(expressions) => {
                for (expression, inert) in expressions {
                    let value = self.eval(expression, cx)?;
                    is_inert &= value.as_js().is_some_and(|value| inert.admits(value));
                    inputs.push(value);
                }
            }
            None => (data, is_inert) = (Some(self.eval(&element.data, cx)?), false),
        }
        let old = match element.origin {
            Some(origin) => previous.element(origin, &key_of(element, &inputs, data.as_ref(), cx)?, cx)?,
            None => {
                previous.skip();
                None
            }
        };
        let (old_children, unchanged) = old.map_or((SmallVec::new(), None), |old| {
            let fields = old.get();
            let same = |(old, new): (&JsValue, &Value)| new.as_js().is_some_and(|new| JsValue::same_value(old, new));
            let is_same = is_inert
                && fields.data.view.is_none()
                && fields.data.inputs.as_ref().is_some_and(|before| before.iter().zip(&inputs).all(same));
            let is_needed = !(fields.children_lent || (is_same && element.is_constant));
            let children: SmallVec<[VNode; 8]> =
                fields.children.iter().filter(|_| is_needed).flatten().cloned().collect();
            (children, is_same.then_some(old))
        });
        if let Some(old) = unchanged.filter(|_| element.is_constant) {
            return Ok(old.clone().into());
        }
        let children = self.children(element, &mut Previous::new(&old_children), cx)?;
        if let Some(old) = unchanged.filter(|_| are_kept(&children, &old_children)) {
            return Ok(old.clone().into());
        }

        let data = data.map_or_else(|| self.build(&element.data, &inputs, cx), Ok)?;
        let created = create_element(&self.context, tag, data, children, cx)?;
        if let (Value::VNode(vnode), Some(origin)) = (&created, element.origin) {
            let data = &mut vnode.get_mut().data;
            data.origin = origin;
            data.inputs = is_inert.then(|| inputs.iter().filter_map(Value::as_js).cloned().collect());
        }
        Ok(created)
    }

    #[inline]
    fn children(&self, element: &Element, previous: &mut Previous<'_>, cx: &mut Cx) -> JsResult<Children> {
        let mode = if self.context.is_intercepted() { Normalization::Always } else { element.normalization };
        let mut children = Normalizer::new(mode);
        match &element.children {
            Op::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    children.push(self.child(item, previous, cx)?, index, cx)?;
                }
            }
            Op::Loop(source, function) if mode == Normalization::None => {
                self.rows(source, *function, previous, cx, |row, cx| children.push(row, 0, cx))?;
            }
            Op::Const(none) => return Ok(Children::Raw(none.clone(), mode)),
            other => return Ok(Children::Raw(self.other_child(other, previous, cx)?, mode)),
        }
        Ok(Children::Normalized(children.nodes))
    }

    /// Builds a literal whose expressions have been evaluated.
    fn build(&self, op: &Op, inputs: &[Value], cx: &mut Cx) -> JsResult<Value> {
        Ok(match op {
            Op::Input(index) => inputs[*index].clone(),
            Op::Array(items) => {
                items.iter().map(|item| self.build(item, inputs, cx)).collect::<JsResult<List>>()?.into()
            }
            Op::Object(members) => {
                let mut entries = Entries::with_capacity(members.len());
                for (key, field, value) in members {
                    entries.push(Entry { key: key.clone(), field: *field, value: self.build(value, inputs, cx)? });
                }
                Record::new(entries).into()
            }
            _ => self.eval(op, cx)?,
        })
    }

    /// Evaluates an object or array literal.
    pub(super) fn literal(&self, op: &Op, cx: &mut Cx) -> JsResult<Value> {
        self.build(op, &[], cx)
    }
}

#[inline]
fn key_of(element: &Element, inputs: &[Value], data: Option<&Value>, cx: &mut Cx) -> JsResult<JsValue> {
    let key = match (data, &element.data) {
        (Some(data), _) | (None, Op::Const(data)) => data.field(Fields::KEY, cx)?,
        (None, Op::Object(members)) => match members.iter().find(|(_, field, _)| *field == Fields::KEY) {
            Some((_, _, Op::Input(index))) => inputs[*index].clone(),
            Some((_, _, Op::Const(key))) => key.clone(),
            _ => Value::UNDEFINED,
        },
        _ => Value::UNDEFINED,
    };
    Ok(if let Value::Js(key) = key { key } else { undefined() })
}

/// Several keyed children are never kept as a whole, since each patch checks them for duplicates.
#[inline]
fn are_kept(children: &Children, old: &[VNode]) -> bool {
    match children {
        Children::Normalized(nodes) => {
            nodes.as_slice() == old && old.iter().filter(|node| !node.get().data.key.is_undefined()).nth(1).is_none()
        }
        Children::Raw(children, _) => !children.is_def() && old.is_empty(),
    }
}

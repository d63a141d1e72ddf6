//! The part of a plan that makes nodes.

use boa_engine::{JsResult, JsString, js_string};
use smallvec::SmallVec;

use super::block::{Block, Content, Element, Kind, Part, Step};
use super::closure::Env;
use super::helpers::{RESOLVE_SCOPED_SLOTS, render_slot};
use super::lists::render_list;
use super::program::Op;
use super::reuse::{Changes, Previous, flatten, is_inert_placeholder, is_unseen, renew_placeholder};
use crate::cx::Cx;
use crate::util::{to_display_string, undefined};
use crate::value::{Args, Entries, Entry, Fields, List, Record, Value};
use crate::vdom::{
    Children, Node, Normalization, Normalizer, Tag, VNode, create_element, plain_element, traverse_binding,
};

/// What one run of a block's steps gave.
struct Run<'a> {
    inputs: &'a [Value],
    changes: Changes,
}

impl Env {
    /// Renders a template's root. That is always a new node, since it belongs to the instance's placeholder too.
    pub(super) fn root(&self, op: &Op, old: Option<VNode>, cx: &mut Cx) -> JsResult<Value> {
        match op {
            Op::Conditional(parts) => self.root(self.branch(parts, cx)?, old, cx),
            Op::Block(block) => self.block(block, &mut Previous::new(old.as_slice()), false, cx),
            _ => self.eval(op, cx),
        }
    }

    /// Renders what stands among children.
    pub(super) fn child(&self, op: &Op, previous: &mut Previous<'_>, cx: &mut Cx) -> JsResult<Value> {
        Ok(match op {
            Op::Block(block) => self.block(block, previous, true, cx)?,
            Op::Conditional(parts) => self.child(self.branch(parts, cx)?, previous, cx)?,
            Op::Array(items) => {
                let mut nodes = Vec::with_capacity(items.len());
                items.iter().try_for_each(|item| self.child(item, previous, cx).map(|node| nodes.push(node)))?;
                List::new(nodes).into()
            }
            Op::Loop(source, function) => {
                let (function, mut rows) = (&self.template.program().functions[*function], Vec::new());
                render_list(&self.js(source, cx)?, cx, |args, cx| {
                    self.enter(function, args, cx)?.child(&function.body, previous, cx).map(|row| rows.push(row))
                })?;
                List::of_v_for(rows).into()
            }
            Op::Slot(args) => {
                let args = self.args(args, cx)?;
                self.context.vm.expect_calls(cx);
                render_slot(&self.context.vm.value(), &args, previous, cx)?
            }
            _ => {
                previous.skip();
                self.eval(op, cx)?
            }
        })
    }

    fn block(&self, block: &Block, previous: &mut Previous<'_>, may_keep: bool, cx: &mut Cx) -> JsResult<Value> {
        let Block { root, steps } = block;
        let element = if let Kind::Element(element) = &root.kind { Some(&**element) } else { None };
        let (own, inner) = steps.split_at(element.map_or(0, |it| it.own_len));
        let mut inputs = SmallVec::<[Value; 8]>::with_capacity(steps.len());
        own.iter().try_for_each(|step| self.step(step, &mut inputs, None, cx))?;
        let key = element.map(|it| it.key(&inputs)).unwrap_or_default();
        let is_plain = element.is_none_or(|it| it.is_plain() && !names_component(it, &inputs));
        let is_placeholder = !is_plain && element.is_some_and(|it| it.has_inputs);
        let old = previous.find(root.origin, &key, &self.context, cx)?.filter(|_| is_plain || is_placeholder);
        inner.iter().try_for_each(|step| self.step(step, &mut inputs, old, cx))?;

        // A step may have shown the old node to a script.
        let old = old.filter(|old| is_unseen(old));
        let changes = old.and_then(|old| Some(Changes::between(steps, old.get().data.inputs.as_ref()?, &inputs)));
        let run = Run { inputs: &inputs, changes: changes.unwrap_or_default() };
        if let Some(old) = old.filter(|_| may_keep && run.changes.spares(0, root.len))
            && self.renew(old, element, &run, cx)?
        {
            old.get_mut().is_kept = true;
            return Ok(old.clone().into());
        }

        let complaints = cx.rt.complaints.count();
        let created = match element {
            Some(element) => self.root_element(element, &run, old, cx)?,
            None => self.part(root, 0, &run, None, cx)?,
        };
        if let Value::VNode(node) = &created
            && (is_plain
                || (is_placeholder && cx.rt.complaints.count() == complaints && is_inert_placeholder(node, cx)?))
        {
            let data = &mut node.get_mut().data;
            (data.origin, data.inputs) = (root.origin, Some(inputs.into_boxed_slice()));
        }
        Ok(created)
    }

    /// Readies the unchanged root of a block for the new tree, if it can be kept.
    #[inline]
    fn renew(&self, old: &VNode, element: Option<&Element>, run: &Run<'_>, cx: &mut Cx) -> JsResult<bool> {
        match element {
            Some(Element { has_inputs: false, .. }) => Ok(false),
            Some(Element { tag: Some(name), .. }) if !name.is_reserved_tag() => {
                renew_placeholder(old, name, &self.context, cx)
            }
            _ => {
                old.get_mut().is_stale = run.changes.is_stale;
                Ok(true)
            }
        }
    }

    #[inline]
    fn step(&self, step: &Step, inputs: &mut SmallVec<[Value; 8]>, old: Option<&VNode>, cx: &mut Cx) -> JsResult<()> {
        let value = match step {
            Step::Input(Op::Local(index), _) => self.locals[*index].clone(),
            Step::Input(op, _) => self.eval(op, cx)?,
            Step::Display(op) => match self.js(op, cx)? {
                object if object.is_object() => to_display_string(&object, cx)?.into(),
                primitive => primitive.into(),
            },
            Step::Hole(op) => {
                let mut nodes = SmallVec::new();
                if let Some(before) = old.map(VNode::get).as_ref().and_then(|old| old.data.inputs.as_ref()) {
                    flatten(&before[inputs.len()], &mut nodes);
                }
                self.child(op, &mut Previous::new(&nodes), cx)?
            }
            Step::Traverse(classes) => {
                classes.iter().try_for_each(|back| traverse_binding(&inputs[inputs.len() - back], cx))?;
                Value::UNDEFINED
            }
        };
        inputs.push(value);
        Ok(())
    }

    fn root_element(&self, element: &Element, run: &Run<'_>, old: Option<&VNode>, cx: &mut Cx) -> JsResult<Value> {
        let tag = element.tag.as_ref().map_or_else(|| Tag::Value(run.inputs[0].clone()), Tag::Name);
        let children = match &element.children {
            Content::None => Children::Raw(Value::UNDEFINED, Normalization::None),
            Content::Hole => Children::Raw(run.inputs[element.own_len].clone(), self.normalization(element)),
            Content::Parts(parts) => Children::Normalized(self.parts(element, parts, 0, run, old, cx)?),
        };
        let data = self.data(element, 0, run, old, cx)?;
        create_element(&self.context, tag, data, children, cx)
    }

    /// The data of the element whose steps begin at `start`. If that is the `old` data, the patch skips the modules.
    #[inline]
    fn data(
        &self,
        element: &Element,
        start: usize,
        run: &Run<'_>,
        old: Option<&VNode>,
        cx: &mut Cx,
    ) -> JsResult<Value> {
        match old.filter(|_| element.has_inputs && element.is_plain() && run.changes.spares(start, element.own_len)) {
            Some(old) => Ok(old.data()),
            None => self.build(&element.data, &run.inputs[start..], cx),
        }
    }

    #[inline]
    fn normalization(&self, element: &Element) -> Normalization {
        if self.context.is_intercepted() { Normalization::Always } else { element.normalization }
    }

    /// The children of the element whose steps begin at `start`, and that was `old`.
    fn parts(
        &self,
        element: &Element,
        parts: &[Part],
        start: usize,
        run: &Run<'_>,
        old: Option<&VNode>,
        cx: &mut Cx,
    ) -> JsResult<Vec<VNode>> {
        let mut children = Normalizer::new(self.normalization(element), parts.len());
        let (mut start, mut next) = (start + element.own_len, 0);
        for (index, part) in parts.iter().enumerate() {
            let old = old.filter(|_| !matches!(part.kind, Kind::Hole)).and_then(|old| {
                let old = old.get();
                let rest = &old.children.as_ref()?[next..];
                let offset = rest.iter().position(|child| child.get().data.origin == part.origin)?;
                next += offset + 1;
                Some(rest[offset].clone()).filter(is_unseen)
            });
            children.push(self.part(part, start, run, old, cx)?, index, cx)?;
            start += part.len;
        }
        Ok(children.nodes)
    }

    #[inline]
    fn part(&self, part: &Part, start: usize, run: &Run<'_>, mut old: Option<VNode>, cx: &mut Cx) -> JsResult<Value> {
        let inputs = &run.inputs[start..];
        if let Some(old) = old.take_if(|_| run.changes.spares(start, part.len)) {
            old.get_mut().is_kept = true;
            old.get_mut().is_stale = run.changes.is_stale;
            return Ok(old.into());
        }
        let node = match &part.kind {
            Kind::Hole => return Ok(inputs[0].clone()),
            Kind::Comment => VNode::comment(js_string!()),
            Kind::Text(pieces) => VNode::text(join(pieces, inputs, cx)?),
            Kind::Element(element) => {
                let children = match &element.children {
                    Content::Parts(parts) => Some(self.parts(element, parts, start, run, old.as_ref(), cx)?),
                    _ => None,
                };
                let (name, data) = (element.tag.as_ref(), self.data(element, start, run, old.as_ref(), cx)?);
                plain_element(&self.context, name.expect("it is plain"), data, undefined(), children, cx)?
            }
        };
        node.get_mut().data.origin = part.origin;
        Ok(node.into())
    }

    /// Builds a literal. The expressions that were moved out of it gave `inputs`.
    pub(super) fn build(&self, op: &Op, inputs: &[Value], cx: &mut Cx) -> JsResult<Value> {
        Ok(match op {
            Op::Const(value) => value.clone(),
            Op::Input(index) => inputs[*index].clone(),
            Op::Array(items) => List::new(self.build_all(items, inputs, cx)?.into_vec()).into(),
            Op::ScopedSlots(args) => (RESOLVE_SCOPED_SLOTS.body)(&undefined(), &self.build_all(args, inputs, cx)?, cx)?,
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

    #[inline]
    pub(super) fn build_all(&self, ops: &[Op], inputs: &[Value], cx: &mut Cx) -> JsResult<Args> {
        let mut values = Args::with_capacity(ops.len());
        ops.iter().try_for_each(|op| self.build(op, inputs, cx).map(|value| values.push(value))).map(|()| values)
    }
}

/// Whether `is` may turn a plain element into a component.
#[inline]
fn names_component(element: &Element, inputs: &[Value]) -> bool {
    match &element.data {
        Op::Input(index) => inputs[*index].known_fields().is_none_or(|fields| fields.has(Fields::IS)),
        Op::Const(data) => data.known_fields().is_some_and(|fields| fields.has(Fields::IS)),
        _ => false,
    }
}

fn join(pieces: &[Option<JsString>], inputs: &[Value], cx: &mut Cx) -> JsResult<JsString> {
    let mut inputs = inputs.iter().filter_map(Value::as_js);
    let mut text = |piece: &Option<JsString>| match piece {
        Some(text) => Ok(text.clone()),
        None => inputs.next().map_or(Ok(js_string!()), |value| to_display_string(value, cx)),
    };
    match pieces {
        [only] => text(only),
        _ => Ok(JsString::from(pieces.iter().map(text).collect::<JsResult<SmallVec<[_; 6]>>>()?.as_slice())),
    }
}

//! `normalizeChildren`: from what a render function gives to a flat list of nodes.

use boa_engine::{JsResult, JsString, js_string};

use super::{VNode, View};
use crate::cx::Cx;
use crate::util::{is_primitive, k, to_string};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Normalization {
    /// The compiler has seen to it, but for the arrays that functional components return.
    None,
    /// Also turns primitives into text, joins adjacent texts, and keys the nodes of nested `v-for` lists.
    Always,
}

pub(crate) struct Normalizer {
    mode: Normalization,
    pub(crate) nodes: Vec<VNode>,
}

impl Normalizer {
    #[inline]
    pub(crate) fn new(mode: Normalization, capacity: usize) -> Self {
        Self { mode, nodes: Vec::with_capacity(capacity) }
    }

    /// The nodes that `children` stands for, if it is a list or a primitive.
    pub(crate) fn all(children: &Value, mode: Normalization, cx: &mut Cx) -> JsResult<Option<Vec<VNode>>> {
        if let Some(text) = children.as_js().filter(|value| is_primitive(value)) {
            return Ok(Some(vec![VNode::text(to_string(text, cx)?)]));
        }
        if !children.is_array(cx) {
            return Ok(None);
        }
        let items = children.items(cx)?;
        let mut normalizer = Self::new(mode, items.len());
        items.into_iter().enumerate().try_for_each(|(index, item)| normalizer.push(item, index, cx))?;
        Ok(Some(normalizer.nodes))
    }

    /// Adds the child that stands at `index` in the outermost list.
    #[inline]
    pub(crate) fn push(&mut self, child: Value, index: usize, cx: &mut Cx) -> JsResult<()> {
        match child {
            Value::VNode(vnode) => self.push_node(vnode, None),
            child => self.push_at(child, &mut smallvec::smallvec![index], false, cx)?,
        }
        Ok(())
    }

    fn push_at(&mut self, child: Value, path: &mut Path, in_v_for: bool, cx: &mut Cx) -> JsResult<()> {
        if child.is_array(cx) {
            let _level = vuelet_engine::js::descend()?;
            let from_v_for = match &child {
                Value::List(list) if let Some(known) = list.is_from_v_for() => known,
                _ => child.get(&k!("_isVList"), cx)?.is_true(),
            };
            let items = child.items(cx)?;
            self.nodes.reserve(items.len());
            for (index, item) in items.into_iter().enumerate() {
                path.push(index);
                self.push_at(item, path, from_v_for, cx)?;
                path.pop();
            }
        } else if let Some(vnode) = View::adopt(&child, cx)? {
            self.push_node(vnode, in_v_for.then_some(path));
        } else if let Some(value) = child.as_js().filter(|value| child.is_def() && !value.is_boolean()) {
            let text = to_string(value, cx)?;
            if !self.join(&text) && !text.is_empty() {
                self.nodes.push(VNode::text(text));
            }
        }
        Ok(())
    }

    /// `row` is the path of a node that a `v-for` made.
    #[inline]
    fn push_node(&mut self, vnode: VNode, row: Option<&Path>) {
        if self.mode == Normalization::Always {
            if self.nodes.last().is_some_and(is_text) && text_of(&vnode).is_some_and(|text| self.join(&text)) {
                return;
            }
            let mut fields = vnode.get_mut();
            if let Some(path) = row.filter(|_| fields.tag.is_some() && fields.data.key.is_null_or_undefined()) {
                let path: String = path.iter().map(|index| format!("_{index}")).collect();
                fields.data.key = JsString::from(format!("__vlist{path}__")).into();
            }
        }
        self.nodes.push(vnode);
    }

    /// Appends `text` to the last node, if that is text.
    fn join(&mut self, text: &JsString) -> bool {
        let Some((last, before)) = self.nodes.last_mut().and_then(|last| text_of(last).map(|text| (last, text))) else {
            return false;
        };
        *last = VNode::text(js_string!(&before, text));
        true
    }
}

type Path = smallvec::SmallVec<[usize; 4]>;

#[inline]
fn is_text(vnode: &VNode) -> bool {
    let fields = vnode.get();
    fields.text.is_some() && !fields.is_comment
}

#[inline]
fn text_of(vnode: &VNode) -> Option<JsString> {
    is_text(vnode).then(|| vnode.get().text.clone())?
}

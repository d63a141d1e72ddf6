//! A block: an element of a template, with the plain elements and texts that are always inside it.
//!
//! Its expressions are pulled out into a list of steps, in Vue's order. A render runs the steps first, and then builds
//! only the parts whose steps gave something new. What can come and go, or acts when it is made, is a *hole* in the
//! block, and a block of its own.
//!
//! ```html
//! <tr :key="row.id"><td>{{ row.label }}</td><td><icon v-if="row.on"/></td></tr>
//! ```
//!
//! has the steps `row.id`, `row.label`, and the hole `row.on ? _c("icon") : _e()`.

use std::rc::Rc;

use boa_engine::property::PropertyKey;
use boa_engine::{JsString, JsValue};

use super::program::Op;
use super::reuse::Origin;
use crate::util::{Name, is_nan, k};
use crate::value::{Entry, Fields, Value};
use crate::vdom::Normalization;

pub(super) struct Block {
    pub(super) root: Part,
    pub(super) steps: Vec<Step>,
}

pub(super) enum Step {
    Input(Op, Inert),
    /// `{{ … }}`. An object is turned into its text at once.
    Display(Op),
    Hole(Op),
    /// Where an inner element ends, Vue depends on all that its `class` holds. These steps, counted back, gave that.
    Traverse(Vec<usize>),
}

/// Which values of an expression make no work for a patch while they stay the same.
#[derive(Clone, Copy)]
pub(super) enum Inert {
    Nothing,
    /// An object can change inside.
    Primitive,
    /// A missing attribute is removed again on each patch, and `NaN` is set again.
    Attribute,
    /// Anything else is warned of on each patch.
    Function,
    /// A prop, or a variable that a function closes over.
    Anything,
}

pub(super) struct Part {
    pub(super) origin: Origin,
    /// How many steps are its own or inside it. An [`Op::Input`] counts from the first of them.
    pub(super) len: usize,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Element(Box<Element>),
    /// `None` stands for the next step.
    Text(Vec<Option<JsString>>),
    Comment,
    Hole,
}

pub(super) struct Element {
    /// `None` if the first step gives it.
    pub(super) tag: Option<Rc<Name>>,
    pub(super) data: Op,
    /// How many steps come before its children.
    pub(super) own_len: usize,
    pub(super) children: Content,
    pub(super) normalization: Normalization,
    /// Whether the expressions in its data are steps, which tell whether it can be kept.
    pub(super) has_inputs: bool,
}

pub(super) enum Content {
    None,
    Parts(Vec<Part>),
    /// One hole gives the whole list.
    Hole,
}

/// The variables that a function literal may read.
pub(super) type Captures<'a> = &'a dyn Fn(&Op) -> Vec<usize>;

impl Inert {
    #[inline]
    pub(super) fn admits(self, value: &JsValue) -> bool {
        match self {
            Self::Nothing => false,
            Self::Primitive => !value.is_object(),
            Self::Attribute => !value.is_object() && !value.is_null_or_undefined() && !is_nan(value),
            Self::Function => value.is_callable(),
            Self::Anything => true,
        }
    }
}

impl Element {
    /// Whether its tag is one of HTML or SVG.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.tag.as_ref().is_some_and(|name| name.is_reserved_tag())
    }

    fn member(&self, wanted: Fields) -> Option<&Op> {
        let Op::Object(members) = &self.data else { return None };
        members.iter().find(|(_, field, _)| *field == wanted).map(|(_, _, op)| op)
    }

    /// Its key, if that can be read without building its data.
    #[inline]
    pub(super) fn key(&self, inputs: &[Value]) -> Value {
        let data = match (&self.data, self.member(Fields::KEY)) {
            (_, Some(Op::Input(index))) => return inputs[*index].clone(),
            (_, Some(Op::Const(key))) => return key.clone(),
            (Op::Input(index), _) => &inputs[*index],
            (Op::Const(data), _) => data,
            _ => return Value::UNDEFINED,
        };
        data.known_field(Fields::KEY).unwrap_or_default()
    }

    /// Whether making it has no effect, and no key of its has to be checked against others.
    fn can_be_inner(&self) -> bool {
        let is_keyed = self.member(Fields::KEY).is_some()
            || matches!(&self.data, Op::Const(Value::Const(data)) if data.has(Fields::KEY));
        self.is_plain() && self.has_inputs && !is_keyed && !matches!(self.children, Content::Hole)
    }
}

impl Block {
    fn new(kind: Kind, steps: Vec<Step>) -> Self {
        Self { root: Part { origin: Origin::unique(), len: steps.len(), kind }, steps }
    }

    pub(super) fn comment() -> Self {
        Self::new(Kind::Comment, Vec::new())
    }

    /// `_v(text)`.
    pub(super) fn text(text: Op) -> Self {
        let mut steps = Vec::new();
        let piece = |piece| {
            let value = match piece {
                Op::Const(text) if let Some(text) = text.as_string() => return Some(text),
                Op::Display(value) => *value,
                other => Op::Stringify(Box::new(other)),
            };
            steps.push(Step::Display(value));
            None
        };
        let pieces = if let Op::Concat(pieces) = text { pieces } else { vec![text] }.into_iter().map(piece).collect();
        Self::new(Kind::Text(pieces), steps)
    }

    /// `_c(tag, data, children, normalization)`.
    pub(super) fn element(
        tag: Result<Rc<Name>, Op>,
        mut data: Op,
        children: Op,
        normalization: Normalization,
        captures: Captures<'_>,
    ) -> Self {
        let mut inputs = Inputs { steps: Vec::new(), captures };
        let tag = tag.map_err(|tag| inputs.steps.push(Step::Input(tag, Inert::Nothing))).ok();
        let has_children = !matches!(&children, Op::Const(none) if !none.is_def());
        // What a component is handed as slots is always new, since scripts can find it in `$slots`.
        let has_inputs = match tag.as_ref().map(|name| name.is_reserved_tag()) {
            Some(is_plain) if is_plain || !has_children => inputs.extract(&mut data, is_plain),
            _ => false,
        };
        if !has_inputs {
            inputs.take(&mut data, Inert::Nothing);
        }
        let (own_len, mut steps) = (inputs.steps.len(), inputs.steps);
        let children = match children {
            _ if !has_children => Content::None,
            Op::Array(items) => Content::Parts(items.into_iter().map(|item| inner_part(item, &mut steps)).collect()),
            other => {
                steps.push(Step::Hole(other));
                Content::Hole
            }
        };
        Self::new(Kind::Element(Box::new(Element { tag, data, own_len, children, normalization, has_inputs })), steps)
    }
}

/// Makes a child part of the block whose `steps` these are.
fn inner_part(child: Op, steps: &mut Vec<Step>) -> Part {
    match child {
        Op::Block(mut block) if !matches!(&block.root.kind, Kind::Element(element) if !element.can_be_inner()) => {
            let mut classes = Vec::new();
            if let Kind::Element(element) = &block.root.kind {
                element.member(Fields::CLASS).inspect(|class| inputs_in(class, &mut classes));
            }
            if !classes.is_empty() {
                block.steps.push(Step::Traverse(classes.into_iter().map(|index| block.root.len - index).collect()));
                block.root.len += 1;
            }
            steps.append(&mut block.steps);
            block.root
        }
        other => {
            steps.push(Step::Hole(other));
            Part { origin: Origin::default(), len: 1, kind: Kind::Hole }
        }
    }
}

fn inputs_in(op: &Op, found: &mut Vec<usize>) {
    match op {
        Op::Input(index) => found.push(*index),
        Op::Object(members) => members.iter().for_each(|(_, _, op)| inputs_in(op, found)),
        Op::Array(items) => items.iter().for_each(|op| inputs_in(op, found)),
        _ => {}
    }
}

/// Collects the expressions in an element's data.
struct Inputs<'a> {
    steps: Vec<Step>,
    captures: Captures<'a>,
}

impl Inputs<'_> {
    /// Moves the expressions out of `data`, if it is the kind that a patch does nothing for while it stays the same.
    fn extract(&mut self, data: &mut Op, is_plain: bool) -> bool {
        let literals = match is_plain {
            true => Fields::ATTRS | Fields::ON,
            false => Fields::ATTRS | Fields::ON | Fields::NATIVE_ON | Fields::MODEL,
        };
        let is_inert = |key: &PropertyKey, field: Fields, value: &Op| match value {
            _ if field.has(Fields::KEY | Fields::STATIC_CLASS | Fields::CLASS) => true,
            Op::Object(_) | Op::Const(Value::Const(_)) => field.has(literals),
            Op::Const(_) => field == Fields::REF || *key == k!("refInFor"),
            Op::ScopedSlots(args) => !is_plain && args.iter().all(is_literal),
            _ => false,
        };
        let members = match data {
            Op::Const(Value::Const(entries)) => {
                let is_inert = |it: &Entry| is_inert(&it.key, it.field, &Op::Const(it.value.clone()));
                return (0..).map_while(|index| entries.at(index)).all(is_inert);
            }
            Op::Object(members) if members.iter().all(|(key, field, value)| is_inert(key, *field, value)) => members,
            other => return matches!(other, Op::Const(_)),
        };
        for (_, field, value) in members {
            match (*field, value) {
                // Which attributes of a component are props is known only when it is made.
                (Fields::ATTRS | Fields::MODEL, Op::Object(members)) => {
                    let inert = if is_plain { Inert::Attribute } else { Inert::Anything };
                    for (key, _, value) in members {
                        match value {
                            Op::Handler(_) if *field == Fields::MODEL && *key == k!("callback") => {
                                self.within(value, inert)
                            }
                            _ => self.take(value, inert),
                        }
                    }
                }
                (Fields::ON | Fields::NATIVE_ON, value) => self.within(value, Inert::Function),
                (Fields::CLASS | Fields::SCOPED_SLOTS, value) => self.within(value, Inert::Primitive),
                (_, value) => self.take(value, Inert::Primitive),
            }
        }
        true
    }

    fn take(&mut self, op: &mut Op, inert: Inert) {
        if !matches!(op, Op::Const(_)) {
            self.steps.push(Step::Input(std::mem::replace(op, Op::Input(self.steps.len())), inert));
        }
    }

    /// Takes the expressions inside literals. A function literal stays, and stands for the variables that it reads.
    fn within(&mut self, op: &mut Op, inert: Inert) {
        match op {
            Op::Object(members) => members.iter_mut().for_each(|(_, _, op)| self.within(op, inert)),
            Op::Array(items) | Op::ScopedSlots(items) => items.iter_mut().for_each(|op| self.within(op, inert)),
            Op::Handler(_) | Op::Function(_) => {
                let captured = (self.captures)(op).into_iter();
                self.steps.extend(captured.map(|local| Step::Input(Op::Local(local), Inert::Anything)));
            }
            _ => self.take(op, inert),
        }
    }
}

fn is_literal(op: &Op) -> bool {
    match op {
        Op::Object(members) => members.iter().all(|(_, _, op)| is_literal(op)),
        Op::Array(items) => items.iter().all(is_literal),
        _ => matches!(op, Op::Const(_) | Op::Function(_) | Op::Handler(_)),
    }
}

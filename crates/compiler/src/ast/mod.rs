//! A parsed template. Fields have the names of Vue's own AST, and serialise in its shape.

pub(crate) mod attrs;
mod serialize;

use std::borrow::Cow;
use std::ops::{Index, IndexMut, Range};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

pub use attrs::{RawAttr, RawAttrs};

use crate::js;

/// The `slot_scope` of a `v-slot` that takes no parameter.
pub(crate) const EMPTY_SLOT_SCOPE: &str = "_empty_";

/// A range of bytes in a template or in code.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// The span from `start` up to `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The span as an index into text.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// A template's elements. Index it with an [`ElementId`].
#[derive(Debug, Default)]
pub struct Ast<'a> {
    /// The first element, if there is any.
    pub root: Option<ElementId>,
    pub(crate) elements: Vec<Element<'a>>,
}

/// An element's place in its [`Ast`], valid for as long as that is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ElementId(u32);

impl<'a> Ast<'a> {
    pub(crate) fn add(
        &mut self,
        tag: &'a str,
        raw_attrs: RawAttrs<'a>,
        parent: Option<ElementId>,
        span: Span,
    ) -> ElementId {
        let is_reserved = crate::is_reserved_tag(tag);
        self.elements.push(Element { tag, is_reserved, raw_attrs, parent, span, ..Element::default() });
        ElementId(self.elements.len() as u32 - 1)
    }

    /// The elements around `id`, nearest first.
    pub fn ancestors(&self, id: ElementId) -> impl Iterator<Item = &Element<'a>> {
        self.self_and_ancestors(id).skip(1)
    }

    pub(crate) fn self_and_ancestors(&self, id: ElementId) -> impl Iterator<Item = &Element<'a>> {
        std::iter::successors(Some(&self[id]), |element| element.parent.map(|parent| &self[parent]))
    }
}

impl<'a> Index<ElementId> for Ast<'a> {
    type Output = Element<'a>;

    fn index(&self, id: ElementId) -> &Element<'a> {
        &self.elements[id.0 as usize]
    }
}

impl IndexMut<ElementId> for Ast<'_> {
    fn index_mut(&mut self, id: ElementId) -> &mut Self::Output {
        &mut self.elements[id.0 as usize]
    }
}

/// A child of an element.
#[derive(Debug)]
pub enum Node<'a> {
    /// An element.
    Element(ElementId),
    /// Text, with or without interpolations.
    Text(Text<'a>),
    /// A comment, under the `comments` option.
    Comment(Text<'a>),
}

impl Node<'_> {
    /// The element that this is, if it is one.
    pub fn element(&self) -> Option<ElementId> {
        match self {
            Self::Element(id) => Some(*id),
            _ => None,
        }
    }
}

/// A run of text.
#[derive(Debug)]
pub struct Text<'a> {
    /// The text, with entities decoded.
    pub text: Cow<'a, str>,
    /// Its parts, if it has interpolations.
    pub tokens: Vec<Token<'a>>,
    /// Where it stands.
    pub span: Span,
    /// Whether Vue knows where it stands, and so tells in its messages.
    pub(crate) is_located: bool,
}

impl Text<'_> {
    pub(crate) fn location(&self) -> Option<Span> {
        self.is_located.then_some(self.span)
    }

    /// The code that joins the tokens.
    pub(crate) fn expression(&self) -> String {
        let parts = self.tokens.iter().map(|token| match token {
            Token::Text(text) => js::quote(text),
            Token::Binding(binding) => format!("_s({})", binding.code),
        });
        parts.collect::<Vec<_>>().join("+")
    }
}

/// A part of interpolated text.
#[derive(Debug)]
pub enum Token<'a> {
    /// Literal text.
    Text(Cow<'a, str>),
    /// What stands between delimiters, with its filters turned into calls.
    Binding(Expr<'a>),
}

/// JavaScript, and the part of the template that it was made from.
#[derive(Debug, Clone, Default)]
pub struct Expr<'a> {
    /// The code.
    pub code: Cow<'a, str>,
    /// An attribute's value, or the inside of an interpolation.
    pub span: Span,
}

impl<'a> Expr<'a> {
    pub(crate) fn new(code: impl Into<Cow<'a, str>>, span: Span) -> Self {
        Self { code: code.into(), span }
    }

    pub(crate) fn map(&self, change: impl FnOnce(&str) -> Cow<'_, str>) -> Self {
        Self { code: js::map_cow(&self.code, change), span: self.span }
    }

    pub(crate) fn non_empty(self) -> Option<Self> {
        (!self.code.is_empty()).then_some(self)
    }
}

/// The words after the dots in a directive's name, in the order that JavaScript lists them.
pub type Modifiers<'a> = IndexSet<&'a str, FxBuildHasher>;

/// An element, with its attributes sorted by what they mean.
#[derive(Debug, Default)]
pub struct Element<'a> {
    /// The tag name, as written.
    pub tag: &'a str,
    /// From the start tag to the end tag.
    pub span: Span,
    /// The element that holds this one.
    pub parent: Option<ElementId>,
    /// The children, except scoped slots and `v-else` branches.
    pub children: Vec<Node<'a>>,
    /// The attributes, as written.
    pub raw_attrs: RawAttrs<'a>,
    /// `svg` or `math`.
    pub ns: Option<&'static str>,
    /// Whether the element needs no data object.
    pub plain: bool,
    /// Whether it has `v-pre`, or is inside an element that has.
    pub pre: bool,
    /// Whether it has `v-once`.
    pub once: bool,
    /// Its `v-for`.
    pub v_for: Option<Box<For<'a>>>,
    /// Its `v-if`, then the `v-else-if` and `v-else` that follow.
    pub if_conditions: Vec<IfCondition<'a>>,
    /// Its `v-else-if`.
    pub elseif: Option<Expr<'a>>,
    /// Whether it has `v-else`.
    pub is_else: bool,
    /// Its `key`.
    pub key: Option<Expr<'a>>,
    /// Its `ref`.
    pub reference: Option<Expr<'a>>,
    /// Whether the `ref` is inside a `v-for`.
    pub ref_in_for: bool,
    /// The name of a `<slot>`.
    pub slot_name: Option<Expr<'a>>,
    /// The slot that it fills.
    pub slot_target: Option<Expr<'a>>,
    /// Whether that slot's name is computed.
    pub slot_target_dynamic: bool,
    /// The parameter of the scoped slot that it fills.
    pub slot_scope: Option<Cow<'a, str>>,
    /// The scoped slots that it is given, by the code for their names.
    pub scoped_slots: IndexMap<Cow<'a, str>, ElementId, FxBuildHasher>,
    /// Its `is`.
    pub component: Option<Expr<'a>>,
    /// Whether it has `inline-template`.
    pub inline_template: bool,
    /// Its `class`, with white space condensed.
    pub static_class: Option<Cow<'a, str>>,
    /// Its `:class`.
    pub class_binding: Option<Expr<'a>>,
    /// Its `style`, as JSON.
    pub static_style: Option<String>,
    /// Its `:style`.
    pub style_binding: Option<Expr<'a>>,
    /// What becomes `attrs`.
    pub attrs: Vec<Binding<'a>>,
    /// What becomes `domProps`.
    pub props: Vec<Binding<'a>>,
    /// What becomes `on` and `nativeOn`.
    pub handlers: Vec<Handler<'a>>,
    /// The other directives.
    pub directives: Vec<Directive<'a>>,
    /// Whether it never changes.
    pub is_static: bool,
    /// Whether it is hoisted into a static render function.
    pub static_root: bool,
    /// Whether it is static or `v-once`, inside a `v-for`.
    pub static_in_for: bool,
    pub(crate) is_reserved: bool,
    pub(crate) forbidden: bool,
    pub(crate) has_bindings: bool,
    /// Whether its attributes have been sorted, which never happens under `v-pre`.
    pub(crate) processed: bool,
}

impl Element<'_> {
    /// The range that Vue gives in messages about the element. It has none for the elements that it makes up.
    pub(crate) fn location(&self) -> Option<Span> {
        self.raw_attrs.is_located().then_some(self.span)
    }

    pub(crate) fn has_if(&self) -> bool {
        !self.if_conditions.is_empty()
    }

    /// Its `v-for`, unless that has nothing to loop over.
    pub(crate) fn looped(&self) -> Option<&For<'_>> {
        self.v_for.as_deref().filter(|v_for| !v_for.source.code.is_empty())
    }

    pub(crate) fn is_scoped_slot(&self) -> bool {
        self.slot_scope.as_ref().is_some_and(|scope| !scope.is_empty())
    }

    pub(crate) fn maybe_component(&self) -> bool {
        self.component.is_some() || !self.is_reserved
    }
}

/// `v-for="(alias, iterator1, iterator2) in source"`.
#[derive(Debug, Clone)]
pub struct For<'a> {
    /// What is looped over.
    pub source: Expr<'a>,
    /// The name or pattern for each item.
    pub alias: Cow<'a, str>,
    /// The name for its index or key.
    pub iterator1: Option<Cow<'a, str>>,
    /// The name for its index in an object.
    pub iterator2: Option<Cow<'a, str>>,
}

/// One branch of a `v-if` chain.
#[derive(Debug, Clone)]
pub struct IfCondition<'a> {
    /// The condition; `v-else` has none.
    pub exp: Option<Expr<'a>>,
    /// What is rendered when it holds.
    pub block: ElementId,
}

/// An attribute or a DOM property.
#[derive(Debug, Clone)]
pub struct Binding<'a> {
    /// The name, or the code for it if it is `dynamic`.
    pub name: Cow<'a, str>,
    /// The code for the value, or the value itself if it is `literal`.
    pub value: Expr<'a>,
    /// Whether the name is computed.
    pub dynamic: bool,
    /// Whether the value is plain text.
    pub literal: bool,
}

impl<'a> Binding<'a> {
    pub(crate) fn new(name: impl Into<Cow<'a, str>>, value: Expr<'a>) -> Self {
        Self { name: name.into(), value, dynamic: false, literal: false }
    }
}

/// An event listener.
#[derive(Debug, Default)]
pub struct Handler<'a> {
    /// The event's name with Vue's markers (`!`, `~`, `&`), or the code for it if it is `dynamic`.
    pub name: Cow<'a, str>,
    /// A method's path, a function or statements.
    pub value: Expr<'a>,
    /// The modifiers that the name does not stand for. `Some` if any was written.
    pub modifiers: Option<Modifiers<'a>>,
    /// Whether the name is computed.
    pub dynamic: bool,
    /// Whether it has `.native`.
    pub native: bool,
    /// Whether it runs before the event's other handlers, as that of `v-model` does.
    pub important: bool,
}

/// `v-name:arg.modifiers="value"`.
#[derive(Debug)]
pub struct Directive<'a> {
    /// The name, without `v-`.
    pub name: Cow<'a, str>,
    /// The whole attribute name.
    pub raw_name: &'a str,
    /// The value, which may be empty.
    pub value: Expr<'a>,
    /// The argument, which may be empty, or the code for it if it `is_dynamic_arg`.
    pub arg: Cow<'a, str>,
    /// Whether the argument is computed.
    pub is_dynamic_arg: bool,
    /// The modifiers.
    pub modifiers: Modifiers<'a>,
}

//! An element's attributes as written.
//!
//! Vue keeps them three times: in `attrsList`, which each stage shortens; in `attrsMap`, where the last of a name
//! wins; and in `rawAttrsMap`, for ranges. One list with a flag serves for all three here.

use super::{Expr, Span};
use crate::js;
use crate::parser::filter::parse_filters;

/// An attribute as written.
#[derive(Debug, Clone)]
pub struct RawAttr<'a> {
    /// The name, with any prefix and modifiers.
    pub name: &'a str,
    /// The value, with entities decoded.
    pub value: Expr<'a>,
    /// The range that Vue gives it, which after one space is from the name to the closing quote.
    pub span: Span,
    /// Whether a stage of the parser has dealt with it.
    pub(crate) taken: bool,
}

/// The attributes of one element.
#[derive(Debug, Default)]
pub struct RawAttrs<'a> {
    list: Vec<RawAttr<'a>>,
    /// A Bloom filter of the names: most look-ups are for a name that is not there.
    names: u64,
    is_located: bool,
}

#[inline(always)]
fn name_bit(name: &str) -> u64 {
    let bytes = name.as_bytes();
    let ends = usize::from(bytes.first().copied().unwrap_or(0)) + 3 * usize::from(bytes.last().copied().unwrap_or(0));
    1 << ((ends + 7 * bytes.len()) % 64)
}

impl<'a> RawAttrs<'a> {
    pub(crate) fn new(list: Vec<RawAttr<'a>>, is_located: bool) -> Self {
        Self { names: list.iter().fold(0, |names, attr| names | name_bit(attr.name)), list, is_located }
    }

    /// All of them, in order.
    pub fn iter(&self) -> std::slice::Iter<'_, RawAttr<'a>> {
        self.list.iter()
    }

    /// The last attribute of this name.
    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<&RawAttr<'a>> {
        if self.names & name_bit(name) == 0 { None } else { self.list.iter().rfind(|attr| attr.name == name) }
    }

    pub(crate) fn is_located(&self) -> bool {
        self.is_located
    }

    /// The attribute's value, unless that is empty.
    #[inline(always)]
    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        self.get(name).map(|attr| &*attr.value.code).filter(|value| !value.is_empty())
    }

    /// The range that Vue gives in messages about the attribute.
    pub(crate) fn location(&self, name: &str) -> Option<Span> {
        self.get(name).filter(|_| self.is_located).map(|attr| attr.span)
    }

    pub(crate) fn binding_location(&self, names: Spellings) -> Option<Span> {
        self.location(names.short).or_else(|| self.location(names.long)).or_else(|| self.location(names.plain))
    }

    #[inline(always)]
    pub(crate) fn is_bound(&self, names: Spellings) -> bool {
        self.value(names.short).is_some() || self.value(names.long).is_some()
    }

    /// Those that no stage has dealt with.
    pub(crate) fn remaining(&self) -> impl Iterator<Item = &RawAttr<'a>> {
        self.list.iter().filter(|attr| !attr.taken)
    }

    pub(crate) fn push(&mut self, name: &'a str, value: Expr<'a>) {
        self.names |= name_bit(name);
        self.list.push(RawAttr { name, span: value.span, value, taken: false });
    }

    /// Gives the last value of this name, and deals with the first attribute that has it.
    #[inline(always)]
    pub(crate) fn take(&mut self, name: &str) -> Option<Expr<'a>> {
        let value = self.get(name)?.value.clone();
        self.take_first(|candidate| candidate == name);
        Some(value)
    }

    pub(crate) fn take_first(&mut self, test: impl Fn(&str) -> bool) -> Option<&RawAttr<'a>> {
        let attr = self.list.iter_mut().find(|attr| !attr.taken && test(attr.name))?;
        attr.taken = true;
        Some(attr)
    }

    /// Takes the code that `:name` or `v-bind:name` binds.
    #[inline(always)]
    pub(crate) fn take_bound(&mut self, names: Spellings) -> Option<Expr<'a>> {
        let value = self.take(names.short).and_then(Expr::non_empty).or_else(|| self.take(names.long))?;
        Some(value.map(parse_filters))
    }

    /// Takes the code for an attribute's value, bound or not.
    #[inline(always)]
    pub(crate) fn take_binding(&mut self, names: Spellings) -> Option<Expr<'a>> {
        match self.take_bound(names) {
            Some(bound) => bound.non_empty(),
            None => self.take(names.plain).map(|value| Expr::new(js::quote(&value.code), value.span)),
        }
    }
}

/// The three ways to write an attribute that can be bound.
#[derive(Clone, Copy)]
pub(crate) struct Spellings {
    pub(crate) plain: &'static str,
    pub(crate) short: &'static str,
    pub(crate) long: &'static str,
}

macro_rules! bindable {
    ($name:literal) => {
        $crate::ast::attrs::Spellings { plain: $name, short: concat!(":", $name), long: concat!("v-bind:", $name) }
    };
}
pub(crate) use bindable;

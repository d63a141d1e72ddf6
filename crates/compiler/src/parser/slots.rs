//! Content for slots, in the old syntax (`slot`, `slot-scope`) and the new (`v-slot`), and `<slot>` itself.

use super::Parser;
use super::attrs::unbracket;
use crate::ast::attrs::bindable;
use crate::ast::{Binding, EMPTY_SLOT_SCOPE, Element, ElementId, Expr, Node, RawAttr, RawAttrs};

const MIXED_SYNTAX: &str = "Unexpected mixed usage of different slot syntaxes.";

impl<'a> Parser<'a, '_> {
    pub(super) fn process_slot_content(&mut self, id: ElementId) {
        self.process_slot_scope(id);
        let element = &mut self.ast[id];
        if let Some(mut target) = element.raw_attrs.take_binding(bindable!("slot")) {
            // The attribute stays, for native shadow DOM.
            if element.tag != "template" && !element.is_scoped_slot() {
                element.attrs.push(Binding::new("slot", target.clone()));
            }
            if target.code == "\"\"" {
                target.code = "\"default\"".into();
            }
            element.slot_target = Some(target);
            element.slot_target_dynamic = element.raw_attrs.is_bound(bindable!("slot"));
        }
        match element.raw_attrs.take_first(|name| strip_v_slot(name).is_some()).cloned() {
            Some(attr) if element.tag == "template" => self.v_slot_on_template(id, &attr),
            Some(attr) => self.v_slot_on_component(id, &attr),
            None => {}
        }
    }

    fn process_slot_scope(&mut self, id: ElementId) {
        let Element { tag, raw_attrs, slot_scope, .. } = &mut self.ast[id];
        let scope = if *tag != "template" {
            raw_attrs.take("slot-scope").and_then(Expr::non_empty).inspect(|_| {
                if raw_attrs.value("v-for").is_some() {
                    let msg = format!(
                        "Ambiguous combined usage of slot-scope and v-for on <{tag}> (v-for takes higher priority). \
                         Use a wrapper <template> for the scoped slot to make it clearer."
                    );
                    self.report.tip(msg, raw_attrs.location("slot-scope"));
                }
            })
        } else if let Some(scope) = raw_attrs.take("scope").and_then(Expr::non_empty) {
            self.report.tip(
                "the \"scope\" attribute for scoped slots have been deprecated and replaced by \"slot-scope\" since \
                 2.5. The new \"slot-scope\" attribute can also be used on plain elements in addition to <template> \
                 to denote scoped slots.",
                raw_attrs.location("scope"),
            );
            Some(scope)
        } else {
            raw_attrs.take("slot-scope")
        };
        *slot_scope = scope.map(|scope| scope.code);
    }

    fn v_slot_on_template(&mut self, id: ElementId, attr: &RawAttr<'a>) {
        let element = &self.ast[id];
        if element.slot_target.is_some() || element.is_scoped_slot() {
            self.report.error(MIXED_SYNTAX, element.location());
        }
        if element.parent.is_some_and(|parent| !could_be_component(&self.ast[parent])) {
            let msg = "<template v-slot> can only appear at the root level inside the receiving component";
            self.report.error(msg, element.location());
        }
        self.fill_slot(id, attr);
    }

    /// The component's children move into a `<template>` of their own.
    fn v_slot_on_component(&mut self, id: ElementId, attr: &RawAttr<'a>) {
        let element = &self.ast[id];
        if !could_be_component(element) {
            self.report.error("v-slot can only be used on components or <template>.", Some(attr.span));
        }
        if element.slot_target.is_some() || element.is_scoped_slot() {
            self.report.error(MIXED_SYNTAX, element.location());
        }
        if !element.scoped_slots.is_empty() {
            self.report.error(
                "To avoid scope ambiguity, the default slot should also use <template> syntax when there are other \
                 named slots.",
                Some(attr.span),
            );
        }
        let container = self.ast.add("template", RawAttrs::default(), Some(id), element.span);
        self.fill_slot(container, attr);
        let children = self.take_unscoped_children(id);
        for child in children.iter().filter_map(Node::element) {
            self.ast[child].parent = Some(container);
        }
        self.ast[container].children = children;
        let name = self.ast[container].slot_target.clone().unwrap_or_default().code;
        self.ast[id].scoped_slots.insert(name, container);
        self.ast[id].plain = false;
    }

    fn fill_slot(&mut self, id: ElementId, attr: &RawAttr<'a>) {
        let mut name = strip_v_slot(attr.name).unwrap_or_default();
        if attr.name == "#" {
            self.report.error("v-slot shorthand syntax requires a slot name.", Some(attr.span));
        } else if name.is_empty() {
            name = "default";
        }
        let (element, dynamic) = (&mut self.ast[id], unbracket(name));
        element.slot_target_dynamic = dynamic.is_some();
        let code = dynamic.map_or_else(|| ["\"", name, "\""].concat().into(), std::borrow::Cow::from);
        element.slot_target = Expr::new(code, attr.span).non_empty();
        element.slot_scope = Some(attr.value.clone().non_empty().map_or(EMPTY_SLOT_SCOPE.into(), |scope| scope.code));
    }

    pub(super) fn process_slot_outlet(&mut self, id: ElementId) {
        let element = &mut self.ast[id];
        if element.tag != "slot" {
            return;
        }
        element.slot_name = element.raw_attrs.take_binding(bindable!("name"));
        if element.key.is_some() {
            self.report.error(
                "`key` does not work on <slot> because slots are abstract outlets and can possibly expand into \
                 multiple elements. Use the key on a wrapping element instead.",
                element.raw_attrs.binding_location(bindable!("key")),
            );
        }
    }
}

/// The slot's name in `v-slot`, `v-slot:name` or `#name`.
fn strip_v_slot(name: &str) -> Option<&str> {
    name.strip_prefix('#').or_else(|| name.strip_prefix("v-slot:")).or((name == "v-slot").then_some(""))
}

/// Like `maybe_component`, for an element whose `is` has yet to be read.
fn could_be_component(element: &Element) -> bool {
    let attrs = &element.raw_attrs;
    attrs.is_bound(bindable!("is")) || !attrs.value("is").map_or(element.is_reserved, crate::is_reserved_tag)
}

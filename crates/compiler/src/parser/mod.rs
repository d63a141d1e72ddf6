//! Template to AST: `<p v-if="a">x</p><p v-else>y</p>` becomes one element with two `if_conditions`.
//!
//! This file builds the tree; its neighbours give attributes their meaning. Together they follow [Vue's parser].
//!
//! [Vue's parser]: https://github.com/vuejs/vue/blob/v2.7.16/src/compiler/parser/index.ts

mod attrs;
mod element;
mod entities;
pub(crate) mod filter;
pub(crate) mod html;
mod slots;
mod structural;
pub(crate) mod style;
mod text;

use std::borrow::Cow;

pub(crate) use attrs::{is_directive, strip_on};

use crate::ast::{Ast, Binding, ElementId, IfCondition, Node, RawAttr, RawAttrs, Span, Text, Token};
use crate::message::{Message, Report};
use crate::options::{Options, Whitespace};
use crate::{js, limits};

/// Parses `template`, unless it is past a limit.
pub(crate) fn parse<'a>(template: &'a str, options: &Options, report: &mut Report) -> Result<Ast<'a>, Message> {
    let source = template.trim_end_matches(js::is_space);
    let start = source.len() - js::trim_start(source).len();
    let mut ast = Ast::default();
    ast.elements.reserve((source.len() / 80).min(1024));
    let stack = Vec::with_capacity(16);
    let mut parser = Parser { source, options, report, ast, stack, in_v_pre: false, in_pre: false, warned: false };
    html::parse_html(source, start, Some(options), &mut parser)?;
    Ok(parser.ast)
}

struct Parser<'a, 'b> {
    source: &'a str,
    options: &'b Options,
    report: &'b mut Report,
    ast: Ast<'a>,
    stack: Vec<ElementId>,
    in_v_pre: bool,
    in_pre: bool,
    /// Only the first fault in the template's roots is reported.
    warned: bool,
}

impl<'a> html::Sink<'a> for Parser<'a, '_> {
    fn start(&mut self, tag: &'a str, attrs: Vec<RawAttr<'a>>, unary: bool, span: Span) -> Result<(), Message> {
        limits::check_element(self.stack.len() + 1, attrs.len(), span)?;
        for attr in attrs.iter().filter(|attr| is_directive(attr.name) || attr.name.ends_with("scope")) {
            limits::check_expression(attr.name, attr.span)?;
            limits::check_expression(&attr.value.code, attr.span)?;
        }
        let parent = self.stack.last().copied();
        let mut id = self.create_element(tag, RawAttrs::new(attrs, true), parent, span);
        self.ast[id].ns = parent.and_then(|parent| self.ast[parent].ns).or_else(|| crate::tag_namespace(tag));
        self.check_start_tag(id);
        if tag == "input" {
            id = self.expand_dynamic_input(id).unwrap_or(id);
        }

        let element = &mut self.ast[id];
        if !self.in_v_pre && element.raw_attrs.take("v-pre").is_some() {
            (element.pre, self.in_v_pre) = (true, true);
        }
        self.in_pre |= tag == "pre";
        if self.in_v_pre {
            let literal = |attr: &RawAttr<'a>| Binding { literal: true, ..Binding::new(attr.name, attr.value.clone()) };
            element.attrs.retain(|attr| attr.dynamic);
            element.attrs.extend(element.raw_attrs.remaining().map(literal));
            element.plain |= element.attrs.is_empty() && !element.pre;
        } else if !element.processed {
            self.process_for(id);
            self.process_if(id);
            self.ast[id].once = self.ast[id].raw_attrs.take("v-once").is_some();
        }

        if self.ast.root.is_none() {
            self.ast.root = Some(id);
            self.check_root_constraints(id);
        }
        if unary {
            self.close_element(id);
        } else {
            self.stack.push(id);
        }
        Ok(())
    }

    fn end(&mut self, span: Span) {
        if let Some(id) = self.stack.pop() {
            self.ast[id].span.end = span.end;
            self.close_element(id);
        }
    }

    fn chars(&mut self, span: Span, is_located: bool) -> Result<(), Message> {
        let written = &self.source[span.range()];
        let Some(&parent) = self.stack.last() else {
            self.text_outside_root(written, is_located.then_some(span.start));
            return Ok(());
        };
        let text = self.normalize_text(written, parent);
        let children = &mut self.ast[parent].children;
        if text.is_empty() || (text == " " && children.last().is_some_and(is_one_space)) {
            return Ok(());
        }
        let is_literal = self.in_v_pre || text == " ";
        let tokens = if is_literal { Vec::new() } else { text::parse_text(&text, self.source, span, self.options) };
        for token in &tokens {
            if let Token::Binding(binding) = token {
                limits::check_expression(&binding.code, binding.span)?;
            }
        }
        children.push(Node::Text(Text { text, tokens, span, is_located }));
        Ok(())
    }

    fn comment(&mut self, text: &'a str, span: Span) {
        if let Some(&parent) = self.stack.last().filter(|_| self.options.comments) {
            let comment = Text { text: text.into(), tokens: Vec::new(), span, is_located: true };
            self.ast[parent].children.push(Node::Comment(comment));
        }
    }

    fn warn(&mut self, message: Message) {
        self.report.errors.push(message);
    }
}

impl<'a> Parser<'a, '_> {
    fn create_element(
        &mut self,
        tag: &'a str,
        attrs: RawAttrs<'a>,
        parent: Option<ElementId>,
        span: Span,
    ) -> ElementId {
        for (index, attr) in attrs.iter().enumerate() {
            let earlier = attrs.iter().take(index).rfind(|earlier| earlier.name == attr.name);
            if earlier.is_some_and(|earlier| !earlier.value.code.is_empty()) {
                self.report.error(format!("duplicate attribute: {}", attr.name), Some(attr.span));
            }
        }
        self.ast.add(tag, attrs, parent, span)
    }

    fn check_start_tag(&mut self, id: ElementId) {
        let element = &mut self.ast[id];
        for RawAttr { name, span, .. } in element.raw_attrs.iter() {
            if let Some(bracket) = name.bytes().position(|byte| byte == b'[')
                && html::word_length(name, b'/') < name.len()
            {
                let after = |text: &str| {
                    let skipped = self.source[span.start..].chars().take(text.chars().count());
                    span.start + skipped.map(char::len_utf8).sum::<usize>()
                };
                self.report.error(
                    "Invalid dynamic argument expression: attribute names cannot contain spaces, quotes, <, >, / or =.",
                    Some(Span::new(after(&name[..bracket]), after(name))),
                );
            }
        }
        element.forbidden = match element.tag {
            "script" => element.raw_attrs.value("type").is_none_or(|kind| kind == "text/javascript"),
            tag => tag == "style",
        };
        if element.forbidden {
            let msg = format!(
                "Templates should only be responsible for mapping the state to the UI. Avoid placing tags with \
                 side-effects in your templates, such as <{}>, as they will not be parsed.",
                element.tag
            );
            self.report.errors.push(Message::at(msg, element.span.start));
        }
    }

    fn close_element(&mut self, id: ElementId) {
        self.trim_ending_whitespace(id);
        if !self.in_v_pre && !self.ast[id].processed {
            self.process_element(id);
        }
        match self.stack.last() {
            Some(_) if self.ast[id].forbidden => {}
            Some(&parent) => self.append(parent, id),
            None => self.append_to_root(id),
        }

        // Scoped slots stayed among the children so that a `v-else` could find them.
        if !self.ast[id].scoped_slots.is_empty() {
            self.ast[id].children = self.take_unscoped_children(id);
        }
        self.trim_ending_whitespace(id);
        self.in_v_pre &= !self.ast[id].pre;
        self.in_pre &= self.ast[id].tag != "pre";
    }

    fn take_unscoped_children(&mut self, id: ElementId) -> Vec<Node<'a>> {
        let mut children = std::mem::take(&mut self.ast[id].children);
        children.retain(|child| child.element().is_none_or(|child| !self.ast[child].is_scoped_slot()));
        children
    }

    fn append(&mut self, parent: ElementId, id: ElementId) {
        let element = &self.ast[id];
        if element.elseif.is_some() || element.is_else {
            return self.process_if_conditions(id, parent);
        }
        if element.is_scoped_slot() {
            let name = element.slot_target.as_ref().map_or("\"default\"".into(), |target| target.code.clone());
            self.ast[parent].scoped_slots.insert(name, id);
        }
        self.ast[parent].children.push(Node::Element(id));
    }

    /// A later root has to continue the first one's `v-if`.
    fn append_to_root(&mut self, id: ElementId) {
        let Some(root) = self.ast.root.filter(|&root| root != id) else { return };
        let element = &self.ast[id];
        if self.ast[root].has_if() && (element.elseif.is_some() || element.is_else) {
            let condition = IfCondition { exp: element.elseif.clone(), block: id };
            self.check_root_constraints(id);
            self.ast[root].if_conditions.push(condition);
        } else {
            self.warn_once(Message::at(
                "Component template should contain exactly one root element. If you are using v-if on multiple \
                 elements, use v-else-if to chain them instead.",
                element.location().map(|span| span.start),
            ));
        }
    }

    fn check_root_constraints(&mut self, id: ElementId) {
        let element = &self.ast[id];
        if let tag @ ("slot" | "template") = element.tag {
            let msg = format!("Cannot use <{tag}> as component root element because it may contain multiple nodes.");
            self.warn_once(Message::at(msg, element.span.start));
        } else if element.raw_attrs.get("v-for").is_some() {
            let msg = "Cannot use v-for on stateful component root element because it renders multiple elements.";
            self.warn_once(Message::new(msg, element.raw_attrs.location("v-for")));
        }
    }

    fn text_outside_root(&mut self, text: &str, start: Option<usize>) {
        if text == js::trim_start(self.source) {
            self.warn_once(Message::at("Component template requires a root element, rather than just text.", start));
        } else if let text = js::trim(text)
            && !text.is_empty()
        {
            self.warn_once(Message::at(format!("text \"{text}\" outside root element will be ignored."), start));
        }
    }

    fn warn_once(&mut self, message: Message) {
        if !std::mem::replace(&mut self.warned, true) {
            self.report.errors.push(message);
        }
    }

    fn normalize_text(&self, text: &'a str, parent: ElementId) -> Cow<'a, str> {
        let parent = &self.ast[parent];
        if !self.in_pre && js::trim_start(text).is_empty() {
            let is_kept = match self.options.whitespace {
                Some(Whitespace::Condense) => !text.contains(['\r', '\n']),
                Some(Whitespace::Preserve) => true,
                None => self.options.preserve_whitespace,
            };
            return if is_kept && !parent.children.is_empty() { " " } else { "" }.into();
        }
        let is_raw = matches!(parent.tag, "script" | "style");
        let text = if is_raw { text.into() } else { entities::decode_text(text, self.options.build) };
        if !self.in_pre && self.options.whitespace == Some(Whitespace::Condense) {
            js::map_cow(&text, |text| js::condense(text, |c| c.is_ascii_whitespace()))
        } else {
            text
        }
    }

    fn trim_ending_whitespace(&mut self, id: ElementId) {
        let children = &mut self.ast[id].children;
        while !self.in_pre && children.last().is_some_and(is_one_space) {
            children.pop();
        }
    }
}

fn is_one_space(node: &Node) -> bool {
    matches!(node, Node::Text(text) | Node::Comment(text) if text.text == " ")
}

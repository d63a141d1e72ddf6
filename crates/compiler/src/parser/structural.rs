//! `v-for` and `v-if`, written or implied.

use std::borrow::Cow;

use super::Parser;
use crate::ast::attrs::bindable;
use crate::ast::{ElementId, Expr, For, IfCondition, Node, RawAttrs};
use crate::js::{self, is_space, trim};

impl<'a> Parser<'a, '_> {
    pub(super) fn process_for(&mut self, id: ElementId) {
        let element = &mut self.ast[id];
        let Some(value) = element.raw_attrs.take("v-for").and_then(Expr::non_empty) else { return };
        element.v_for = parse_for(&value).map(Box::new);
        if element.v_for.is_none() {
            self.report.error(format!("Invalid v-for expression: {}", value.code), element.raw_attrs.location("v-for"));
        }
    }

    pub(super) fn process_if(&mut self, id: ElementId) {
        let element = &mut self.ast[id];
        if let exp @ Some(_) = element.raw_attrs.take("v-if").and_then(Expr::non_empty) {
            element.if_conditions.push(IfCondition { exp, block: id });
        } else {
            element.is_else = element.raw_attrs.take("v-else").is_some();
            element.elseif = element.raw_attrs.take("v-else-if").and_then(Expr::non_empty);
        }
    }

    /// Adds a `v-else` or `v-else-if` to the chain of the element before it.
    pub(super) fn process_if_conditions(&mut self, id: ElementId, parent: ElementId) {
        let previous = self.previous_element(parent).filter(|&previous| self.ast[previous].has_if());
        let element = &self.ast[id];
        if let Some(previous) = previous {
            let condition = IfCondition { exp: element.elseif.clone(), block: id };
            return self.ast[previous].if_conditions.push(condition);
        }
        let (name, value) = match &element.elseif {
            Some(condition) => ("v-else-if", format!("=\"{}\"", condition.code)),
            None => ("v-else", String::new()),
        };
        let msg = format!("{name}{value} used on element <{}> without corresponding v-if.", element.tag);
        self.report.error(msg, element.raw_attrs.location(name));
    }

    /// The last child element. The text after it is dropped.
    fn previous_element(&mut self, parent: ElementId) -> Option<ElementId> {
        let children = &mut self.ast[parent].children;
        loop {
            match children.last()? {
                Node::Element(id) => return Some(*id),
                Node::Text(text) | Node::Comment(text) if text.text != " " => {
                    let msg = format!("text \"{}\" between v-if and v-else(-if) will be ignored.", trim(&text.text));
                    self.report.error(msg, text.location());
                }
                _ => {}
            }
            children.pop();
        }
    }

    /// Turns `<input v-model="a" :type="b">` into a chain with a branch for checkboxes, radio buttons and the rest.
    pub(super) fn expand_dynamic_input(&mut self, id: ElementId) -> Option<ElementId> {
        let attrs = &mut self.ast[id].raw_attrs;
        attrs.value("v-model")?;
        let bound = if attrs.is_bound(bindable!("type")) { attrs.take_binding(bindable!("type")) } else { None };
        let kind = bound.or_else(|| {
            let object = attrs.get("v-bind").filter(|_| attrs.value("type").is_none())?.value.clone().non_empty()?;
            Some(Expr::new(format!("({}).type", object.code), object.span))
        })?;
        let condition = attrs.take("v-if").and_then(Expr::non_empty);
        let is_else = attrs.take("v-else").is_some();
        let elseif = attrs.take("v-else-if").and_then(Expr::non_empty);

        let also = condition.as_ref().map_or(String::new(), |condition| format!("&&({})", condition.code));
        let test = |name: &str| Some(Expr::new(format!("({})==='{name}'{also}", kind.code), kind.span));
        let checkbox = self.input_branch(id, true, "type", Expr::new("checkbox", kind.span));
        let radio = self.input_branch(id, false, "type", Expr::new("radio", kind.span));
        let other = self.input_branch(id, false, ":type", kind.clone());

        let first = &mut self.ast[checkbox];
        first.if_conditions = vec![
            IfCondition { exp: test("checkbox"), block: checkbox },
            IfCondition { exp: test("radio"), block: radio },
            IfCondition { exp: condition, block: other },
        ];
        first.is_else = is_else;
        first.elseif = elseif.filter(|_| !is_else);
        Some(checkbox)
    }

    /// The first branch carries the `v-for` of the whole chain.
    fn input_branch(&mut self, input: ElementId, is_first: bool, name: &'a str, value: Expr<'a>) -> ElementId {
        let input = &self.ast[input];
        let attrs = RawAttrs::new(input.raw_attrs.remaining().cloned().collect(), false);
        let id = self.create_element(input.tag, attrs, input.parent, input.span);
        if is_first {
            self.process_for(id);
        } else {
            self.ast[id].raw_attrs.take("v-for");
        }
        self.ast[id].raw_attrs.push(name, value);
        self.process_element(id);
        id
    }
}

fn parse_for<'a>(value: &Expr<'a>) -> Option<For<'a>> {
    let code = &*value.code;
    let keyword = code.match_indices(['i', 'o']).map(|(at, _)| at).find(|&at| {
        let after = code[at..].strip_prefix("in").or_else(|| code[at..].strip_prefix("of"));
        after.is_some_and(|after| after.starts_with(is_space)) && code[..at].ends_with(is_space)
    })?;
    let part = |index: usize| -> Option<Cow<'a, str>> {
        split_aliases(&code[..keyword])[index]?;
        Some(js::map_cow(&value.code, |code| split_aliases(&code[..keyword])[index].unwrap_or_default().into()))
    };
    let source = value.map(|code| trim(&code[keyword + 2..]).into());
    Some(For { source, alias: part(0)?, iterator1: part(1), iterator2: part(2) })
}

/// Splits `({ a, b }, key, index)` into its pattern and up to two plain names.
fn split_aliases(text: &str) -> [Option<&str>; 3] {
    let text = trim(text);
    let text = text.strip_prefix('(').unwrap_or(text);
    let text = text.strip_suffix(')').unwrap_or(text);
    let names = text.rfind(['}', ']']).map_or(0, |bracket| bracket + 1);
    let Some((comma, _)) = text[names..].rmatch_indices(',').take(2).last() else { return [Some(text), None, None] };
    let (alias, iterators) = (&text[..names + comma], &text[names + comma + 1..]);
    let (first, second) = iterators.split_once(',').unwrap_or((iterators, ""));
    [Some(trim(alias)), Some(trim(first)), (!second.is_empty()).then(|| trim(second))]
}

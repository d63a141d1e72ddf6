//! Lists of children, and text.

use super::{Generator, Opened, Output};
use crate::ast::{Element, ElementId, Node, Text, Token};

impl Generator<'_, '_> {
    /// Writes the last arguments of `_c`: the children, and how much flattening they need.
    pub(super) fn children_argument(&mut self, id: ElementId) {
        self.out.push(",");
        self.children(id);
        let normalization = match self.only_loop(id) {
            Some(child) if self.ast[child].maybe_component() => ",1",
            Some(_) => ",0",
            None if self.any_branch(id, renders_list) => ",2",
            None if self.any_branch(id, |branch| branch.maybe_component()) => ",1",
            None => "",
        };
        self.out.push(normalization);
    }

    pub(super) fn children_or(&mut self, id: ElementId, nothing: &str) {
        if self.ast[id].children.is_empty() { self.out.push(nothing) } else { self.children(id) }
    }

    pub(super) fn children(&mut self, id: ElementId) {
        if let Some(child) = self.only_loop(id) {
            return self.element(child, Opened::default());
        }
        for index in 0..self.ast[id].children.len() {
            self.out.push(if index == 0 { "[" } else { "," });
            match &self.ast[id].children[index] {
                &Node::Element(child) => self.element(child, Opened::default()),
                Node::Text(text) => write_text(&mut self.out, text),
                Node::Comment(comment) => {
                    self.out.push("_e(");
                    self.out.push_quoted(&comment.text);
                    self.out.push(")");
                }
            }
        }
        self.out.push("]");
    }

    /// The only child, if its `v-for` already makes a flat list.
    fn only_loop(&self, id: ElementId) -> Option<ElementId> {
        let [Node::Element(child)] = self.ast[id].children[..] else { return None };
        let element = &self.ast[child];
        (element.looped().is_some() && !matches!(element.tag, "template" | "slot")).then_some(child)
    }

    fn any_branch(&self, id: ElementId, test: impl Fn(&Element) -> bool) -> bool {
        let mut children = self.ast[id].children.iter().filter_map(Node::element).map(|child| &self.ast[child]);
        children
            .any(|child| test(child) || child.if_conditions.iter().any(|condition| test(&self.ast[condition.block])))
    }
}

fn renders_list(element: &Element) -> bool {
    element.v_for.is_some() || matches!(element.tag, "template" | "slot")
}

fn write_text(out: &mut Output, text: &Text) {
    if text.text == " " {
        return out.push("_v(\" \")");
    }
    out.push("_v(");
    if text.tokens.is_empty() {
        let start = out.code.len();
        out.push_quoted(&text.text);
        out.escape_separators(start);
    }
    for (index, token) in text.tokens.iter().enumerate() {
        out.push(if index > 0 { "+" } else { "" });
        match token {
            Token::Text(text) => out.push_quoted(text),
            Token::Binding(binding) => out.wrap("_s(", binding, ")"),
        }
    }
    out.push(")");
}

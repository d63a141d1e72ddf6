//! Marks the trees that never change: in `<p>{{ a }}<b><i>x</i></b></p>`, the `<b>` becomes a static root.
//!
//! Follows [Vue's optimizer](https://github.com/vuejs/vue/blob/v2.7.16/src/compiler/optimizer.ts).

use crate::ast::{Ast, Element, ElementId, Node};

pub(crate) fn optimize(ast: &mut Ast) {
    if let Some(root) = ast.root {
        mark_static(ast, root);
        mark_static_roots(ast, root, false);
    }
}

fn mark_static(ast: &mut Ast, id: ElementId) -> bool {
    let element = &ast[id];
    let mut is_static = element.pre || (is_plain_markup(element) && !is_direct_child_of_template_for(ast, id));
    // What a component is given for its slots is never hoisted: it may change those nodes.
    if element.is_reserved || element.tag == "slot" || element.raw_attrs.get("inline-template").is_some() {
        for index in 0..element.children.len() {
            is_static &= match &ast[id].children[index] {
                &Node::Element(child) => mark_static(ast, child),
                Node::Text(text) | Node::Comment(text) => text.tokens.is_empty(),
            };
        }
        for index in 1..ast[id].if_conditions.len() {
            is_static &= mark_static(ast, ast[id].if_conditions[index].block);
        }
    }
    ast[id].is_static = is_static;
    is_static
}

fn mark_static_roots(ast: &mut Ast, id: ElementId, in_for: bool) {
    let element = &mut ast[id];
    element.static_in_for = in_for && (element.is_static || element.once);
    // Hoisting an element that holds one text at most would cost more than it saves.
    element.static_root = element.is_static
        && match &element.children[..] {
            [] | [Node::Comment(_)] => false,
            [Node::Text(text)] => !text.tokens.is_empty(),
            _ => true,
        };
    if element.static_root {
        return;
    }
    let children_in_for = in_for || element.looped().is_some();
    for index in 0..element.children.len() {
        if let Some(child) = ast[id].children[index].element() {
            mark_static_roots(ast, child, children_in_for);
        }
    }
    for index in 1..ast[id].if_conditions.len() {
        mark_static_roots(ast, ast[id].if_conditions[index].block, in_for);
    }
}

/// Whether this is an HTML element with nothing but literal attributes.
fn is_plain_markup(element: &Element) -> bool {
    element.is_reserved
        && !(element.has_bindings || element.once || element.is_else || element.inline_template || element.forbidden)
        && !(element.has_if() || (element.tag == "template" && element.processed))
        && element.ns.is_none()
        && element.v_for.is_none()
        && element.elseif.is_none()
        && element.key.is_none()
        && element.reference.is_none()
        && element.slot_scope.is_none()
        && element.slot_target.is_none()
        && element.component.is_none()
        && element.class_binding.is_none()
        && element.style_binding.is_none()
        && element.scoped_slots.is_empty()
        && element.props.is_empty()
}

fn is_direct_child_of_template_for(ast: &Ast, id: ElementId) -> bool {
    ast.ancestors(id).take_while(|parent| parent.tag == "template").any(|parent| parent.looped().is_some())
}

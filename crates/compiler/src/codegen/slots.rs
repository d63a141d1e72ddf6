//! `<slot>`, and the scoped slots that a component is given.

use super::data::write_bindings;
use super::{Generator, MarkKind, Opened};
use crate::ast::{Ast, Binding, EMPTY_SLOT_SCOPE, Element, ElementId, Expr, Node};
use crate::js;
use crate::util::camelize;

impl Generator<'_, '_> {
    pub(super) fn slot(&mut self, id: ElementId) {
        self.out.push("_t(");
        match &self.ast[id].slot_name {
            Some(name) => self.out.push_expr(name),
            None => self.out.push("\"default\""),
        }
        let has_fallback = !self.ast[id].children.is_empty();
        if has_fallback {
            self.out.push(",function(){return ");
            let start = self.out.code.len();
            self.marked(MarkKind::SlotFallback, id, |this| this.children(id));
            if let [Node::Text(text)] = &self.ast[id].children[..] {
                self.out.mark(MarkKind::FallbackText, start, text.span);
            }
            self.out.push("}");
        }

        let element = &self.ast[id];
        let object = element.raw_attrs.get("v-bind").and_then(|attr| attr.value.clone().non_empty());
        if !has_fallback && (object.is_some() || !element.attrs.is_empty()) {
            self.out.push(",null");
        }
        if !element.attrs.is_empty() {
            let props = element.attrs.iter().map(|attr| Binding { name: camelize(&attr.name), ..attr.clone() });
            self.out.push(",");
            write_bindings(&mut self.out, props.collect::<Vec<_>>().iter());
        }
        if let Some(object) = object {
            self.out.wrap(if element.attrs.is_empty() { ",null," } else { "," }, &object, "");
        }
        self.out.push(")");
    }

    pub(super) fn scoped_slots(&mut self, id: ElementId) {
        self.ast[id].scoped_slots.sort_by_key(|name, _| js::key_rank(name));
        self.out.push("scopedSlots:_u([");
        let start = self.out.code.len();
        for index in 0..self.ast[id].scoped_slots.len() {
            self.out.push(if index > 0 { "," } else { "" });
            self.scoped_slot(self.ast[id].scoped_slots[index], Opened::default());
        }
        if needs_force_update(self.ast, id) {
            self.out.push("],null,true),");
        } else if self.ast.self_and_ancestors(id).any(Element::has_if) {
            // Two branches can share one component instance; the hash tells it that its slots changed.
            let key = hash(&self.out.code[start..]);
            self.out.push("],null,false,");
            self.out.push_number(key);
            self.out.push("),");
        } else {
            self.out.push("]),");
        }
    }

    fn scoped_slot(&mut self, id: ElementId, opened: Opened) {
        let element = &self.ast[id];
        let is_legacy = element.raw_attrs.value("slot-scope").is_some();
        if element.has_if() && !opened.v_if && !is_legacy {
            return self.v_if(id, opened, Self::scoped_slot, "null");
        } else if element.looped().is_some() && !opened.v_for {
            return self.v_for(id, opened, Self::scoped_slot);
        }

        let scope = match element.slot_scope.as_deref() {
            Some(EMPTY_SLOT_SCOPE) => "",
            scope => scope.unwrap_or("undefined"),
        };
        let ending = if scope.is_empty() { "},proxy:true}" } else { "}}" };
        let default = Expr::new("\"default\"", element.span);
        self.out.wrap("{key:", element.slot_target.as_ref().unwrap_or(&default), ",fn:function(");
        self.out.extend([scope, "){return "]);
        let content = |this: &mut Self| this.marked(MarkKind::Element, id, |this| this.children_or(id, "undefined"));
        if element.tag != "template" {
            self.element(id, opened);
        } else if let Some(condition) = element.if_conditions.first().and_then(|first| first.exp.as_ref())
            && is_legacy
        {
            self.out.wrap("(", condition, ")?");
            self.marked(MarkKind::Branch, id, content);
            self.out.push(":");
            self.marked(MarkKind::NoBranch, id, |this| this.out.push("undefined"));
        } else {
            content(self);
        }
        self.out.push(ending);
    }
}

/// Whether the slots can change in a way that the component would not notice by itself.
fn needs_force_update(ast: &Ast, id: ElementId) -> bool {
    let binds_variables = |element: &Element| {
        element.looped().is_some()
            || (element.is_scoped_slot() && element.slot_scope.as_deref() != Some(EMPTY_SLOT_SCOPE))
    };
    let is_unstable = |&slot: &ElementId| {
        ast[slot].slot_target_dynamic || ast[slot].has_if() || ast[slot].looped().is_some() || contains_slot(ast, slot)
    };
    ast[id].looped().is_some()
        || ast[id].scoped_slots.values().any(is_unstable)
        || ast.ancestors(id).any(binds_variables)
}

fn contains_slot(ast: &Ast, id: ElementId) -> bool {
    ast[id].tag == "slot" || ast[id].children.iter().filter_map(Node::element).any(|child| contains_slot(ast, child))
}

/// djb2, from the last UTF-16 code unit to the first.
fn hash(code: &str) -> u32 {
    code.chars().rev().fold(5381, |hash, c| {
        c.encode_utf16(&mut [0; 2]).iter().rev().fold(hash, |hash: u32, &unit| hash.wrapping_mul(33) ^ u32::from(unit))
    })
}

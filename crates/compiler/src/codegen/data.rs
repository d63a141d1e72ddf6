//! An element's data object.

use std::mem;

use super::model::ComponentModel;
use super::{Generator, MarkKind, Output, events};
use crate::ast::{Binding, Directive, Element, ElementId, Expr, Node};
use crate::message::Message;

/// What the directives that are compiled away leave to be written.
#[derive(Default)]
struct Expansion<'d, 'a> {
    runtime: Vec<&'d Directive<'a>>,
    bind: Option<&'d Directive<'a>>,
    on: Option<&'d Directive<'a>>,
    model: Option<ComponentModel<'a>>,
}

impl<'a> Generator<'a, '_> {
    pub(super) fn data(&mut self, id: ElementId) {
        let directives = mem::take(&mut self.ast[id].directives);
        let Expansion { runtime, bind, on, model } = self.expand_directives(id, &directives);
        let has_dynamic_attrs = self.ast[id].attrs.iter().any(|attr| attr.dynamic);
        for (is_wrapped, call) in [(on.is_some(), "_g("), (bind.is_some(), "_b("), (has_dynamic_attrs, "_b(")] {
            if is_wrapped {
                self.out.push(call);
            }
        }

        self.out.push("{");
        write_directives(&mut self.out, &runtime);
        write_fields(&mut self.out, &self.ast[id]);
        if !self.ast[id].scoped_slots.is_empty() {
            self.scoped_slots(id);
        }
        if let Some(model) = model {
            model.write(&mut self.out);
        }
        if self.ast[id].inline_template {
            self.inline_template(id);
        }
        self.out.close_list("}");

        let (out, element) = (&mut self.out, &self.ast[id]);
        if has_dynamic_attrs {
            out.extend([",\"", element.tag, "\","]);
            write_bindings(out, element.attrs.iter().filter(|attr| attr.dynamic));
            out.push(")");
        }
        if let Some(Directive { value, modifiers, .. }) = bind {
            out.extend([",'", element.tag]);
            out.wrap("',", value, if modifiers.contains("prop") { ",true" } else { ",false" });
            out.push(if modifiers.contains("sync") { ",true)" } else { ")" });
        }
        if let Some(on) = on {
            out.wrap(",", &on.value, ")");
        }
        self.ast[id].directives = directives;
    }

    fn expand_directives<'d>(&mut self, id: ElementId, directives: &'d [Directive<'a>]) -> Expansion<'d, 'a> {
        let mut expansion = Expansion::default();
        for directive in directives {
            let Expr { code, span } = &directive.value;
            match &*directive.name {
                "bind" => expansion.bind = Some(directive),
                "on" => {
                    if !directive.modifiers.is_empty() {
                        let msg = "v-on without argument does not support modifiers.";
                        self.report.warnings.push(Message::new(msg, Some(*span)));
                    }
                    expansion.on = Some(directive);
                }
                name @ ("text" | "html") if !code.is_empty() => {
                    let prop = if name == "text" { "textContent" } else { "innerHTML" };
                    self.ast[id].props.push(Binding::new(prop, Expr::new(["_s(", code, ")"].concat(), *span)));
                }
                "text" | "html" | "cloak" => {}
                "model" => match self.model(id, directive) {
                    Some(model) => expansion.model = Some(model),
                    None => expansion.runtime.push(directive),
                },
                _ => expansion.runtime.push(directive),
            }
        }
        expansion
    }

    fn inline_template(&mut self, id: ElementId) {
        let element = &self.ast[id];
        if !matches!(element.children[..], [Node::Element(_)]) {
            let msg = "Inline-template components must have exactly one child element.";
            self.report.errors.push(Message::at(msg, element.location().map(|span| span.start)));
        }
        let Some(root) = element.children.first().and_then(Node::element) else { return };
        let outer = mem::take(&mut self.state);
        self.out.push("inlineTemplate:{render:function(){");
        self.render_function(Some(root));
        self.out.push("},staticRenderFns:[");
        for function in mem::replace(&mut self.state, outer).static_render_fns {
            self.out.push("function(){");
            self.out.append(function);
            self.out.push("},");
        }
        self.out.close_list("]},");
    }
}

fn write_directives(out: &mut Output, directives: &[&Directive]) {
    if directives.is_empty() {
        return;
    }
    out.push("directives:[");
    for Directive { name, raw_name, value, arg, is_dynamic_arg, modifiers } in directives {
        out.extend(["{name:\"", name, "\",rawName:\"", raw_name, "\""]);
        if !value.code.is_empty() {
            out.wrap(",value:(", value, "),expression:");
            out.push_quoted(&value.code);
        }
        if !arg.is_empty() {
            let quote = if *is_dynamic_arg { "" } else { "\"" };
            out.extend([",arg:", quote, arg, quote]);
        }
        if !modifiers.is_empty() {
            out.push(",modifiers:{");
            for modifier in modifiers {
                out.push_quoted(modifier);
                out.push(":true,");
            }
            out.close_list("}");
        }
        out.push("},");
    }
    out.close_list("],");
}

/// Writes the fields that hold no other elements.
fn write_fields(out: &mut Output, element: &Element) {
    if let Some(key) = &element.key {
        out.wrap("key:", key, ",");
    }
    if let Some(reference) = &element.reference {
        out.wrap("ref:", reference, if element.ref_in_for { ",refInFor:true," } else { "," });
    }
    if element.pre {
        out.push("pre:true,");
    }
    if element.component.is_some() {
        out.extend(["tag:\"", element.tag, "\","]);
    }
    if let Some(class) = &element.static_class {
        out.push("staticClass:");
        out.push_quoted(class);
        out.push(",");
    }
    if let Some(class) = &element.class_binding {
        out.wrap("class:", class, ",");
    }
    if let Some(style) = &element.static_style {
        out.extend(["staticStyle:", style, ","]);
    }
    if let Some(style) = &element.style_binding {
        out.wrap("style:(", style, "),");
    }
    if element.attrs.iter().any(|attr| !attr.dynamic) {
        out.push("attrs:");
        write_bindings(out, element.attrs.iter().filter(|attr| !attr.dynamic));
        out.push(",");
    }
    if !element.props.is_empty() {
        out.push("domProps:");
        write_bindings(out, element.props.iter());
        out.push(",");
    }
    if !element.handlers.is_empty() {
        events::write_handlers(out, &element.handlers, false);
        events::write_handlers(out, &element.handlers, true);
    }
    if let Some(target) = element.slot_target.as_ref().filter(|_| !element.is_scoped_slot()) {
        out.wrap("slot:", target, ",");
    }
}

/// Writes `{"a":1}`, or `_d({"a":1},[b,2])` if some names are computed.
pub(super) fn write_bindings<'x>(out: &mut Output, bindings: impl Iterator<Item = &'x Binding<'x>> + Clone) {
    let has_dynamic = bindings.clone().any(|binding| binding.dynamic);
    out.push(if has_dynamic { "_d({" } else { "{" });
    for binding in bindings.clone().filter(|binding| !binding.dynamic) {
        out.extend(["\"", &binding.name, "\":"]);
        write_value(out, binding);
    }
    out.close_list("}");
    if has_dynamic {
        out.push(",[");
        for binding in bindings.filter(|binding| binding.dynamic) {
            out.extend([&binding.name, ","]);
            write_value(out, binding);
        }
        out.close_list("])");
    }
}

fn write_value(out: &mut Output, Binding { value, literal, .. }: &Binding) {
    let start = out.code.len();
    if *literal {
        out.push_quoted(&value.code);
    } else {
        out.push(&value.code);
    }
    out.escape_separators(start);
    if !literal && !value.code.is_empty() {
        out.mark(MarkKind::Expression, start, value.span);
    }
    out.push(",");
}

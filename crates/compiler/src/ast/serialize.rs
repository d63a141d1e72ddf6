//! The AST in the shape that vue-template-compiler returns, without its cycles: an element has no `parent`, and its
//! own entry in `ifConditions` has no `block`. Offsets count bytes of the template.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Ast, Binding, Element, ElementId, Expr, Handler, Modifiers, Node, Token};
use crate::{js, limits};

impl Serialize for Ast<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.root.map(|root| self.element_value(root)).serialize(serializer)
    }
}

impl Ast<'_> {
    fn node_value(&self, node: &Node) -> Value {
        let (mut value, text) = match node {
            Node::Element(id) => return self.element_value(*id),
            Node::Comment(text) => (json!({ "type": 3, "isComment": true }), text),
            Node::Text(text) if text.tokens.is_empty() => (json!({ "type": 3 }), text),
            Node::Text(text) => {
                let tokens = text.tokens.iter().map(|token| match token {
                    Token::Text(text) => json!(text),
                    Token::Binding(binding) => json!({ "@binding": binding.code }),
                });
                (json!({ "type": 2, "expression": text.expression(), "tokens": Value::from_iter(tokens) }), text)
            }
        };
        value["text"] = json!(text.text);
        value["start"] = json!(text.span.start);
        value["end"] = json!(text.span.end);
        value
    }

    fn element_value(&self, id: ElementId) -> Value {
        limits::descend(|| {
            let element = &self[id];
            let mut fields = own_fields(element);
            let conditions = element.if_conditions.iter().map(|condition| {
                let mut value = json!({ "exp": code(&condition.exp) });
                if condition.block != id {
                    value["block"] = self.element_value(condition.block);
                }
                value
            });
            insert_if_set(&mut fields, "ifConditions", conditions.collect());
            let slots = element.scoped_slots.iter().map(|(name, &slot)| (name.as_ref(), self.element_value(slot)));
            insert_if_set(&mut fields, "scopedSlots", slots.collect());
            fields.insert("children".into(), element.children.iter().map(|child| self.node_value(child)).collect());
            fields.into()
        })
    }
}

fn own_fields(element: &Element) -> Map<String, Value> {
    let attrs_list = element.raw_attrs.remaining().map(|attr| json!({ "name": attr.name, "value": attr.value.code }));
    let mut fields = Map::from_iter([
        ("type".into(), json!(1)),
        ("tag".into(), json!(element.tag)),
        ("start".into(), json!(element.span.start)),
        ("end".into(), json!(element.span.end)),
        ("attrsList".into(), attrs_list.collect()),
        ("attrsMap".into(), element.raw_attrs.iter().map(|attr| (attr.name, json!(attr.value.code))).collect()),
        ("plain".into(), json!(element.plain)),
        ("static".into(), json!(element.is_static)),
        ("staticRoot".into(), json!(element.static_root)),
    ]);
    let v_for = element.v_for.as_deref();
    let directives = element.directives.iter().map(|directive| {
        json!({
            "name": directive.name,
            "rawName": directive.raw_name,
            "value": directive.value.code,
            "arg": (!directive.arg.is_empty()).then_some(&directive.arg),
            "isDynamicArg": directive.is_dynamic_arg,
            "modifiers": modifiers(&directive.modifiers),
        })
    });
    let optional = [
        ("staticInFor", json!(element.static_in_for)),
        ("ns", json!(element.ns)),
        ("pre", json!(element.pre)),
        ("once", json!(element.once)),
        ("for", json!(v_for.map(|v_for| &v_for.source.code))),
        ("alias", json!(v_for.map(|v_for| &v_for.alias))),
        ("iterator1", json!(v_for.map(|v_for| &v_for.iterator1))),
        ("iterator2", json!(v_for.map(|v_for| &v_for.iterator2))),
        ("if", element.if_conditions.first().map_or(Value::Null, |condition| code(&condition.exp))),
        ("elseif", code(&element.elseif)),
        ("else", json!(element.is_else)),
        ("key", code(&element.key)),
        ("ref", code(&element.reference)),
        ("refInFor", json!(element.ref_in_for)),
        ("slotName", code(&element.slot_name)),
        ("slotTarget", code(&element.slot_target)),
        ("slotTargetDynamic", json!(element.slot_target_dynamic)),
        ("slotScope", json!(element.slot_scope)),
        ("component", code(&element.component)),
        ("inlineTemplate", json!(element.inline_template)),
        ("staticClass", json!(element.static_class.as_deref().map(js::quote))),
        ("classBinding", code(&element.class_binding)),
        ("staticStyle", json!(element.static_style)),
        ("styleBinding", code(&element.style_binding)),
        ("hasBindings", json!(element.has_bindings)),
        ("attrs", element.attrs.iter().filter(|attr| !attr.dynamic).map(binding).collect()),
        ("dynamicAttrs", element.attrs.iter().filter(|attr| attr.dynamic).map(binding).collect()),
        ("props", element.props.iter().map(binding).collect()),
        ("events", events(element, false)),
        ("nativeEvents", events(element, true)),
        ("directives", directives.collect()),
    ];
    for (name, value) in optional {
        insert_if_set(&mut fields, name, value);
    }
    fields
}

fn insert_if_set(fields: &mut Map<String, Value>, name: &str, value: Value) {
    let is_empty = value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty);
    if !is_empty && !matches!(value, Value::Null | Value::Bool(false)) {
        fields.insert(name.into(), value);
    }
}

fn code(expr: &Option<Expr>) -> Value {
    json!(expr.as_ref().map(|expr| &expr.code))
}

fn binding(binding: &Binding) -> Value {
    let value = if binding.literal { js::quote(&binding.value.code).into() } else { binding.value.code.clone() };
    json!({ "name": binding.name, "value": value, "dynamic": binding.dynamic })
}

fn modifiers(modifiers: &Modifiers) -> Value {
    modifiers.iter().map(|&name| (name, true)).collect()
}

fn events(element: &Element, native: bool) -> Value {
    let handler = |handler: &&Handler| {
        let mut value = json!({ "value": handler.value.code, "dynamic": handler.dynamic });
        if let Some(set) = &handler.modifiers {
            value["modifiers"] = modifiers(set);
        }
        value
    };
    let handlers = crate::codegen::events::in_order(&element.handlers, native);
    let events = handlers.chunk_by(|a, b| a.name == b.name).map(|group| match group {
        [only] => (only.name.as_ref(), handler(only)),
        _ => (group[0].name.as_ref(), group.iter().map(handler).collect()),
    });
    events.collect()
}

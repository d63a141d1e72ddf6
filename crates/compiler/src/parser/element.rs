//! The attributes that mean something to Vue itself: `key`, `ref`, `is`, `class` and `style`.

use super::Parser;
use super::style::style_to_json;
use super::text::has_interpolation;
use crate::ast::attrs::bindable;
use crate::ast::{ElementId, Expr};
use crate::js;

impl<'a> Parser<'a, '_> {
    /// Sorts the attributes of an element whose children are known.
    pub(super) fn process_element(&mut self, id: ElementId) {
        self.process_key(id);
        let element = &mut self.ast[id];
        element.processed = true;
        element.plain =
            element.key.is_none() && element.scoped_slots.is_empty() && element.raw_attrs.remaining().next().is_none();

        element.reference = element.raw_attrs.take_binding(bindable!("ref"));
        if element.reference.is_some() {
            let in_for = self.ast.self_and_ancestors(id).any(|element| element.v_for.is_some());
            self.ast[id].ref_in_for = in_for;
        }
        self.process_slot_content(id);
        self.process_slot_outlet(id);

        let class = self.take_static(id, "class");
        let style = self.take_static(id, "style");
        let element = &mut self.ast[id];
        element.component = element.raw_attrs.take_binding(bindable!("is"));
        element.inline_template = element.raw_attrs.take("inline-template").is_some();
        element.static_class = class.map(|class| class.map(|class| js::condense(js::trim(class), js::is_space)).code);
        element.class_binding = element.raw_attrs.take_bound(bindable!("class")).and_then(Expr::non_empty);
        element.static_style = style.map(|style| style_to_json(&style.code));
        element.style_binding = element.raw_attrs.take_bound(bindable!("style")).and_then(Expr::non_empty);
        self.process_attrs(id);
    }

    fn process_key(&mut self, id: ElementId) {
        let Some(key) = self.ast[id].raw_attrs.take_binding(bindable!("key")) else { return };
        let element = &self.ast[id];
        let location = || element.raw_attrs.binding_location(bindable!("key"));
        if element.tag == "template" {
            self.report.error("<template> cannot be keyed. Place the key on real elements instead.", location());
        }
        if let Some(v_for) = element.looped()
            && v_for.iterator2.as_ref().filter(|name| !name.is_empty()).or(v_for.iterator1.as_ref()) == Some(&key.code)
            && element.parent.is_some_and(|parent| self.ast[parent].tag == "transition-group")
        {
            let msg =
                "Do not use v-for index as key on <transition-group> children, this is the same as not using keys.";
            self.report.tip(msg, location());
        }
        self.ast[id].key = Some(key);
    }

    #[inline(always)]
    fn take_static(&mut self, id: ElementId, name: &str) -> Option<Expr<'a>> {
        let attrs = &mut self.ast[id].raw_attrs;
        let value = attrs.take(name)?.non_empty()?;
        if has_interpolation(&value.code, self.options) {
            self.report.error(interpolation_in_attribute(name, &value.code, name), attrs.location(name));
        }
        Some(value)
    }
}

pub(super) fn interpolation_in_attribute(name: &str, value: &str, example: &str) -> String {
    format!(
        "{name}=\"{value}\": Interpolation inside attributes has been removed. Use v-bind or the colon shorthand \
         instead. For example, instead of <div {example}=\"{{{{ val }}}}\">, use <div :{example}=\"val\">."
    )
}

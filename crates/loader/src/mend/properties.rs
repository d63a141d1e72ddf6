//! Boa's inline caches go stale: after a change to a prototype, a lazy getter or a write to an array's `length`, a
//! warm `o.k` reads the wrong slot. Computed keys are never cached, so every access and pattern gets one.
//!
//! In assignments and arrow parameters, Boa takes a computed key only before a plain target. And `...rest` keeps the
//! key of a nested pattern. In both cases the value is first read into a variable, and reaches its target as the
//! default of a key that no object has:
//!
//! ```js
//! { n: { m } = d }
//! { ["n"]: t, __vuelet_none: { ["m"]: m } = t !== void 0 ? t : d }
//! ```

use oxc::{
    ast::ast::*,
    ast_visit::Visit,
    span::{GetSpan, Span},
};

use super::Mender;
use crate::{helper::ENTRY, text::is_word_byte};

/// One `key: target = default` of an object pattern.
struct Entry<'e, 'a> {
    span: Span,
    key: Span,
    /// What makes the key a computed one.
    brackets: (&'static str, &'static str),
    target: Span,
    default: Option<&'e Expression<'a>>,
}

fn brackets(key: &PropertyKey<'_>, computed: bool) -> (&'static str, &'static str) {
    match key {
        _ if computed => ("", ""),
        PropertyKey::StaticIdentifier(_) => NAME,
        _ => ("[", "]"),
    }
}

const NAME: (&str, &str) = ("[\"", "\"]");

impl<'a> Mender<'a, '_> {
    pub(super) fn mend_member(&mut self, it: &StaticMemberExpression<'_>) {
        let dot = Span::new(it.object.span().end, it.property.span.start);
        self.out.edits.replace(dot, if it.optional { "?.[\"" } else { NAME.0 });
        self.out.edits.close(it.property.span.end, NAME.1);
    }

    pub(super) fn mend_binding_pattern(&mut self, it: &ObjectPattern<'a>) {
        let in_arrow = self.frame.is_arrow && !self.frame.has_body;
        let is_assigned = self.frame.assigned.iter().any(|pattern| pattern.contains_inclusive(it.span));
        for property in &it.properties {
            let (target, default) = match &property.value {
                BindingPattern::AssignmentPattern(value) => (&value.left, Some(&value.right)),
                value => (value, None),
            };
            let is_nested = !target.is_binding_identifier();
            let detours = (in_arrow && is_nested != default.is_some()) || (is_nested && it.rest.is_some());
            let variable = match is_assigned {
                true => (is_nested || default.is_some()).then(|| self.temporary(ENTRY).to_owned()),
                false => detours.then(|| format!("__value{}_{}", self.source.len(), property.span.start)),
            };
            let (key, brackets) = (property.key.span(), brackets(&property.key, property.computed));
            let entry = Entry { span: property.span, key, brackets, target: target.span(), default };
            self.mend_entry(&entry, variable.as_deref(), |this| {
                this.visit_property_key(&property.key);
                this.visit_binding_pattern(target);
            });
        }
    }

    pub(super) fn mend_assignment_pattern(&mut self, it: &ObjectAssignmentTarget<'a>) {
        // A rest that is a member keeps all computed keys.
        let keeps_names = it.rest.as_ref().is_some_and(|rest| rest.target.is_member_expression());
        let unless_kept = |brackets| if keeps_names { ("", "") } else { brackets };
        for property in &it.properties {
            match property {
                AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                    let (name, default) = (it.binding.span, it.init.as_ref());
                    let entry = Entry { span: it.span, key: name, brackets: unless_kept(NAME), target: name, default };
                    let variable = default.map(|_| self.temporary(ENTRY));
                    self.mend_entry(&entry, variable, |this| this.note_write(&it.binding.name));
                }
                AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                    let (target, default) = match &it.binding {
                        AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => (&it.binding, Some(&it.init)),
                        target => (target.to_assignment_target(), None),
                    };
                    let detours = target.is_assignment_target_pattern() || default.is_some();
                    let (key, brackets) = (it.name.span(), unless_kept(brackets(&it.name, it.computed)));
                    let entry = Entry { span: it.span, key, brackets, target: target.span(), default };
                    let variable = detours.then(|| self.temporary(ENTRY));
                    self.mend_entry(&entry, variable, |this| {
                        this.visit_property_key(&it.name);
                        this.visit_assignment_target(target);
                    });
                }
            }
        }
        if let Some(rest) = &it.rest {
            self.visit_assignment_target_rest(rest);
        }
    }

    fn mend_entry(&mut self, entry: &Entry<'_, 'a>, variable: Option<&str>, walk: impl FnOnce(&mut Self)) {
        let edits = &mut self.out.edits;
        if entry.key == entry.target {
            let (open, close) = entry.brackets;
            edits.open(entry.key.start, format!("{open}{}{close}:", entry.key.source_text(self.source)));
        } else {
            edits.open(entry.key.start, entry.brackets.0);
            edits.close(entry.key.end, entry.brackets.1);
        }
        if let Some(variable) = variable {
            edits.open(entry.target.start, format!("{variable},__vuelet_none:"));
        }
        walk(self);
        match (variable, entry.default) {
            (Some(it), Some(default)) => self.out.edits.open(default.span().start, format!("{it}!==void 0?{it}:")),
            (Some(it), None) => self.out.edits.close(entry.span.end, format!("={it}")),
            (None, _) => {}
        }
        let Some(default) = entry.default else { return };
        // A function takes the name of its target only if it is the whole default.
        let name = entry.target.source_text(self.source);
        let is_named =
            variable.is_some() && default.is_anonymous_function_definition() && name.bytes().all(is_word_byte);
        if is_named {
            self.out.edits.open(default.span().start, format!("{{{name}:"));
        }
        self.visit_expression(default);
        if is_named {
            self.out.edits.close(default.span().end, format!("}}[\"{name}\"]"));
        }
    }
}

//! The attributes that are left: literal ones, `v-bind`, `v-on` and other directives.

use std::borrow::Cow;

use super::Parser;
use super::element::interpolation_in_attribute;
use super::filter::parse_filters;
use super::text::has_interpolation;
use crate::ast::{Binding, Directive, ElementId, Expr, Handler, Modifiers, RawAttr, RawAttrs};
use crate::codegen::model::assignment_code;
use crate::js::{self, map_cow};
use crate::util::{camelize, hyphenate, must_use_prop};

pub(crate) fn is_directive(name: &str) -> bool {
    matches!(name.as_bytes(), [b'@' | b':' | b'#', ..] | [b'v', b'-', ..])
}

/// What follows `@` or `v-on:`.
pub(crate) fn strip_on(name: &str) -> Option<&str> {
    name.strip_prefix('@').or_else(|| name.strip_prefix("v-on:"))
}

fn strip_bind(name: &str) -> Option<&str> {
    name.strip_prefix(':').or_else(|| name.strip_prefix("v-bind:"))
}

/// The code in a dynamic argument, `[code]`.
pub(super) fn unbracket(argument: &str) -> Option<&str> {
    argument.strip_prefix('[')?.strip_suffix(']').filter(|code| !code.contains(js::is_line_terminator))
}

/// The argument from byte `start` of `name`, and whether it was in brackets.
fn argument<'a>(name: &Cow<'a, str>, start: usize) -> (Cow<'a, str>, bool) {
    let dynamic = unbracket(&name[start..]).is_some();
    let bracket = usize::from(dynamic);
    (map_cow(name, |name| name[start + bracket..name.len() - bracket].into()), dynamic)
}

/// Splits `v-on:[a.b].stop.once` into `v-on:[a.b]` and its modifiers.
fn split_modifiers(name: &str) -> (Cow<'_, str>, Modifiers<'_>) {
    let mut modifiers = Modifiers::default();
    let tail = name.bytes().rposition(|byte| byte == b']').unwrap_or(0);
    let Some(dot) = name.bytes().skip(tail).position(|byte| byte == b'.') else { return (name.into(), modifiers) };
    let mut bare = Cow::from(&name[..tail + dot]);
    for word in name[tail + dot + 1..].split('.') {
        if word.is_empty() {
            bare += ".";
        } else {
            modifiers.insert(word);
        }
    }
    modifiers.sort_by_key(|word| js::key_rank(word));
    (bare, modifiers)
}

impl<'a> Parser<'a, '_> {
    pub(super) fn process_attrs(&mut self, id: ElementId) {
        let attrs = std::mem::take(&mut self.ast[id].raw_attrs);
        for attr in attrs.remaining() {
            if !is_directive(attr.name) {
                self.literal_attr(id, attr);
                continue;
            }
            self.ast[id].has_bindings = true;
            let (name, modifiers) = split_modifiers(attr.name);
            if let Some(rest) = strip_bind(&name) {
                self.v_bind(id, &attrs, attr, argument(&name, name.len() - rest.len()), &modifiers);
            } else if let Some(rest) = strip_on(&name) {
                self.v_on(id, attr, argument(&name, name.len() - rest.len()), modifiers);
            } else {
                self.directive(id, &attrs, attr, name, modifiers);
            }
        }
        self.ast[id].raw_attrs = attrs;
    }

    fn literal_attr(&mut self, id: ElementId, attr: &RawAttr<'a>) {
        if has_interpolation(&attr.value.code, self.options) {
            self.report.error(interpolation_in_attribute(attr.name, &attr.value.code, "id"), Some(attr.span));
        }
        let element = &mut self.ast[id];
        element.attrs.push(Binding { literal: true, ..Binding::new(attr.name, attr.value.clone()) });
        // The attribute alone does not mute a video that a script made.
        if attr.name == "muted" && element.tag == "video" && element.component.is_none() {
            element.props.push(Binding::new("muted", Expr::new("true", attr.span)));
        }
    }

    fn v_bind(
        &mut self,
        id: ElementId,
        attrs: &RawAttrs,
        attr: &RawAttr<'a>,
        (mut name, dynamic): (Cow<'a, str>, bool),
        modifiers: &Modifiers,
    ) {
        let value = attr.value.map(parse_filters);
        if value.code.is_empty() {
            let msg = format!("The value for a v-bind expression cannot be empty. Found in \"v-bind:{name}\"");
            self.report.error(msg, None);
        }
        let is_prop = modifiers.contains("prop");
        if is_prop && !dynamic {
            name = map_cow(&name, camelize);
            if name == "innerHtml" {
                name = "innerHTML".into();
            }
        }
        if modifiers.contains("camel") && !dynamic {
            name = map_cow(&name, camelize);
        }

        let element = &mut self.ast[id];
        if modifiers.contains("sync") {
            let assignment = Expr::new(assignment_code(&value.code, "$event"), value.span);
            let mut listen = |name: String| {
                let handler = Handler { name: name.into(), value: assignment.clone(), dynamic, ..Handler::default() };
                element.handlers.push(handler);
            };
            if dynamic {
                listen(format!("\"update:\"+({name})"));
            } else {
                let (camel, hyphenated) = (camelize(&name), hyphenate(&name));
                listen(format!("update:{camel}"));
                if hyphenated != camel {
                    listen(format!("update:{hyphenated}"));
                }
            }
        }
        let is_prop =
            is_prop || (element.component.is_none() && must_use_prop(element.tag, attrs.value("type"), &name));
        let list = if is_prop { &mut element.props } else { &mut element.attrs };
        list.push(Binding { dynamic, ..Binding::new(name, value) });
    }

    fn v_on(
        &mut self,
        id: ElementId,
        attr: &RawAttr<'a>,
        (mut name, dynamic): (Cow<'a, str>, bool),
        mut modifiers: Modifiers<'a>,
    ) {
        let has_modifiers = !modifiers.is_empty();
        if modifiers.contains("prevent") && modifiers.contains("passive") {
            let msg = "passive and prevent can't be used together. Passive handler can't prevent default event.";
            self.report.error(msg, Some(attr.span));
        }
        // Browsers fire `click` for the left button only.
        let buttons = [("right", "contextmenu"), ("middle", "mouseup")];
        if let Some((button, event)) = buttons.into_iter().find(|(button, _)| modifiers.contains(button)) {
            if dynamic {
                name = format!("({name})==='click'?'{event}':({name})").into();
            } else if name == "click" {
                name = event.into();
                if button == "right" {
                    modifiers.shift_remove(button);
                }
            }
        }
        for (modifier, marker) in [("capture", '!'), ("once", '~'), ("passive", '&')] {
            if modifiers.shift_remove(modifier) {
                name = if dynamic { format!("_p({name},\"{marker}\")") } else { format!("{marker}{name}") }.into();
            }
        }
        let native = modifiers.shift_remove("native");
        let value = attr.value.map(|code| js::trim(code).into());
        let modifiers = has_modifiers.then_some(modifiers);
        self.ast[id].handlers.push(Handler { name, value, modifiers, dynamic, native, important: false });
    }

    fn directive(
        &mut self,
        id: ElementId,
        attrs: &RawAttrs,
        attr: &RawAttr<'a>,
        full_name: Cow<'a, str>,
        modifiers: Modifiers<'a>,
    ) {
        let start = if full_name.starts_with('#') { 1 } else { 2 };
        let last_line = full_name.rfind(js::is_line_terminator).unwrap_or(0);
        let colon = full_name[last_line..].find(':').map(|at| last_line + at).filter(|at| at + 1 < full_name.len());
        let (arg, is_dynamic_arg) = colon.map(|colon| argument(&full_name, colon + 1)).unwrap_or_default();
        let name = map_cow(&full_name, |name| name[start..colon.unwrap_or(name.len())].into());
        if name == "model" {
            self.check_for_alias_model(id, attrs, &attr.value.code);
        }
        let value = attr.value.clone();
        self.ast[id].directives.push(Directive { name, raw_name: attr.name, value, arg, is_dynamic_arg, modifiers });
    }

    fn check_for_alias_model(&mut self, id: ElementId, attrs: &RawAttrs, value: &str) {
        let loops = self.ast.self_and_ancestors(id).filter_map(|element| element.looped());
        for _ in loops.filter(|v_for| v_for.alias == value) {
            let msg = format!(
                "<{} v-model=\"{value}\">: You are binding v-model directly to a v-for iteration alias. This will not \
                 be able to modify the v-for source array because writing to the alias is like modifying a function \
                 local variable. Consider using an array of objects and use v-model on an object property instead.",
                self.ast[id].tag
            );
            self.report.error(msg, attrs.location("v-model"));
        }
    }
}

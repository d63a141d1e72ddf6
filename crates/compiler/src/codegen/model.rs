//! `v-model`: a property and a listener on a form control, and a `model` field on a component.

use super::{Generator, MarkKind, Output};
use crate::ast::attrs::bindable;
use crate::ast::{Binding, Directive, Element, ElementId, Expr, Handler};
use crate::js;
use crate::options::Build;

/// The `v-model` of a component.
pub(super) struct ComponentModel<'a> {
    value: Expr<'a>,
    assignment: String,
}

impl ComponentModel<'_> {
    pub(super) fn write(&self, out: &mut Output) {
        out.wrap("model:{value:(", &self.value, "),callback:");
        let start = out.code.len();
        out.extend(["function ($$v) {", &self.assignment, "}"]);
        out.mark(MarkKind::Handler, start, self.value.span);
        out.push(",expression:");
        out.push_quoted(&self.value.code);
        out.push("},");
    }
}

impl<'a> Generator<'a, '_> {
    /// Gives a component's model, or else adds to a control what it needs beside the runtime directive.
    pub(super) fn model(&mut self, id: ElementId, directive: &Directive<'a>) -> Option<ComponentModel<'a>> {
        let element = &mut self.ast[id];
        let (tag, value) = (element.tag, &directive.value.code);
        let input_type = element.raw_attrs.value("type").filter(|_| tag == "input");
        let location = element.raw_attrs.location("v-model");
        if input_type == Some("file") {
            let msg = format!(
                "<{tag} v-model=\"{value}\" type=\"file\">:\nFile inputs are read only. Use a v-on:change listener instead."
            );
            self.report.error(msg, location);
        }

        let model = Model { directive };
        match (tag, input_type) {
            _ if element.component.is_some() => return Some(model.component()),
            ("select", _) => model.select(element),
            (_, Some("checkbox")) => model.checkbox(element),
            (_, Some("radio")) => model.radio(element),
            ("input" | "textarea", _) => {
                let attrs = &element.raw_attrs;
                let bound = ["v-bind:value", ":value"].into_iter().find_map(|name| Some((name, attrs.value(name)?)));
                if let Some((name, bound)) = bound.filter(|_| !attrs.is_bound(bindable!("type"))) {
                    let msg = format!(
                        "{name}=\"{bound}\" conflicts with v-model on the same element because the latter already \
                         expands to a value binding internally"
                    );
                    self.report.error(msg, attrs.location(name));
                }
                model.text(element);
            }
            _ if !element.is_reserved || self.options.build == Build::Node => return Some(model.component()),
            _ => {
                let msg = format!(
                    "<{tag} v-model=\"{value}\">: v-model is not supported on this element type. If you are working \
                     with contenteditable, it's recommended to wrap a library dedicated for that purpose inside a \
                     custom component."
                );
                self.report.error(msg, location);
            }
        }
        None
    }
}

struct Model<'d, 'a> {
    directive: &'d Directive<'a>,
}

impl<'a> Model<'_, 'a> {
    fn has(&self, modifier: &str) -> bool {
        self.directive.modifiers.contains(modifier)
    }

    fn converted(&self, code: &str) -> String {
        if self.has("number") { format!("_n({code})") } else { code.to_owned() }
    }

    fn assign(&self, code: &str) -> String {
        assignment_code(&self.directive.value.code, code)
    }

    fn bind(&self, element: &mut Element<'a>, prop: &'static str, code: String) {
        element.props.push(Binding::new(prop, Expr::new(code, self.directive.value.span)));
    }

    fn listen(&self, element: &mut Element<'a>, event: &'static str, code: &str, important: bool) {
        let value = Expr::new(js::trim(code).to_owned(), self.directive.value.span);
        element.handlers.push(Handler { name: event.into(), value, important, ..Handler::default() });
    }

    fn component(&self) -> ComponentModel<'a> {
        let value = if self.has("trim") { "(typeof $$v === 'string'? $$v.trim(): $$v)" } else { "$$v" };
        ComponentModel { value: self.directive.value.clone(), assignment: self.assign(&self.converted(value)) }
    }

    fn select(&self, element: &mut Element<'a>) {
        let code = format!(
            "var $$selectedVal = Array.prototype.filter.call($event.target.options,function(o){{return o.selected}})\
             .map(function(o){{var val = \"_value\" in o ? o._value : o.value;return {}}}); {}",
            self.converted("val"),
            self.assign("$event.target.multiple ? $$selectedVal : $$selectedVal[0]")
        );
        self.listen(element, "change", &code, true);
    }

    fn checkbox(&self, element: &mut Element<'a>) {
        let model = &self.directive.value.code;
        let mut binding = |names, default| element.raw_attrs.take_binding(names).map_or(default, |value| value.code);
        let value = binding(bindable!("value"), "null".into());
        let on = binding(bindable!("true-value"), "true".into());
        let off = binding(bindable!("false-value"), "false".into());

        let is_on = if on == "true" { format!("({model})") } else { format!("_q({model},{on})") };
        self.bind(element, "checked", format!("Array.isArray({model})?_i({model},{value})>-1:{is_on}"));
        let code = format!(
            "var $$a={model},$$el=$event.target,$$c=$$el.checked?({on}):({off});if(Array.isArray($$a)){{\
             var $$v={},$$i=_i($$a,$$v);if($$el.checked){{$$i<0&&({})}}else{{$$i>-1&&({})}}}}else{{{}}}",
            self.converted(&value),
            self.assign("$$a.concat([$$v])"),
            self.assign("$$a.slice(0,$$i).concat($$a.slice($$i+1))"),
            self.assign("$$c")
        );
        self.listen(element, "change", &code, true);
    }

    fn radio(&self, element: &mut Element<'a>) {
        let value = element.raw_attrs.take_binding(bindable!("value"));
        let value = self.converted(value.as_ref().map_or("null", |value| &value.code));
        self.bind(element, "checked", format!("_q({},{value})", self.directive.value.code));
        self.listen(element, "change", &self.assign(&value), true);
    }

    fn text(&self, element: &mut Element<'a>) {
        let (event, guard) = if self.has("lazy") {
            ("change", "")
        } else if element.raw_attrs.value("type") == Some("range") {
            // The runtime picks the event for this token.
            ("__r", "")
        } else {
            ("input", "if($event.target.composing)return;")
        };
        let value = self.converted(if self.has("trim") { "$event.target.value.trim()" } else { "$event.target.value" });
        self.bind(element, "value", format!("({})", self.directive.value.code));
        self.listen(element, event, &[guard, &self.assign(&value)].concat(), true);
        if self.has("trim") || self.has("number") {
            self.listen(element, "blur", "$forceUpdate()", false);
        }
    }
}

/// Code that assigns `value` to `target`: `a=…`, `$set(a, "b", …)` or `$set(a, b, …)`.
pub(crate) fn assignment_code(target: &str, value: &str) -> String {
    let path = js::trim(target);
    if path.ends_with(']') && path.contains('[') {
        let (open, close) = last_brackets(path.as_bytes());
        let key = path.get(open + 1..close).unwrap_or_default();
        ["$set(", &path[..open], ", ", key, ", ", value, ")"].concat()
    } else if let Some((object, key)) = path.rsplit_once('.') {
        ["$set(", object, ", \"", key, "\", ", value, ")"].concat()
    } else {
        [target, "=", value].concat()
    }
}

/// Where the last outermost `[` and `]` are. As in Vue, the first character is not looked at.
fn last_brackets(path: &[u8]) -> (usize, usize) {
    let (mut open, mut close, mut depth, mut quote) = (0, 0, 0, None);
    for (at, &byte) in path.iter().enumerate().skip(1) {
        match byte {
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != byte),
            b'"' | b'\'' => quote = Some(byte),
            b'[' if depth == 0 => (open, depth) = (at, 1),
            b'[' => depth += 1,
            b']' if depth == 1 => (close, depth) = (at, 0),
            b']' if depth > 1 => depth -= 1,
            _ => {}
        }
    }
    (open, close)
}

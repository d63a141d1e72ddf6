//! Finds the expressions that are not JavaScript: `:title="a b"` gives "invalid expression: Unexpected identifier 'b'".
//!
//! Like [Vue's], it does not look into `v-else` branches and scoped slots.
//!
//! [Vue's]: https://github.com/vuejs/vue/blob/v2.7.16/src/compiler/error-detector.ts

mod simple;
mod syntax;
mod v8;

use simple::{is_simple_expression, is_simple_name};
use syntax::Checker;

use crate::ast::{Ast, Element, Node, Span, Text, Token};
use crate::js::{self, is_word, strip_strings};
use crate::message::Report;
use crate::parser::{is_directive, strip_on};

pub(crate) fn detect_errors(ast: &Ast, report: &mut Report) {
    let Some(root) = ast.root else { return };
    let mut detector = Detector { report, checker: Checker::default() };
    detector.check_attrs(&ast[root]);
    let mut stack = vec![ast[root].children.iter()];
    while let Some(children) = stack.last_mut() {
        match children.next() {
            Some(&Node::Element(id)) => {
                detector.check_attrs(&ast[id]);
                stack.push(ast[id].children.iter());
            }
            Some(Node::Text(text)) => detector.check_text(text),
            Some(Node::Comment(_)) => {}
            None => _ = stack.pop(),
        }
    }
}

struct Detector<'r> {
    report: &'r mut Report,
    checker: Checker,
}

/// How a message quotes the template, and the range that it gives.
type Place<'p> = &'p dyn Fn() -> (String, Option<Span>);

impl Detector<'_> {
    fn check_attrs(&mut self, element: &Element) {
        let attrs = &element.raw_attrs;
        for (index, name) in attrs.iter().map(|attr| attr.name).enumerate().filter(|(_, name)| is_directive(name)) {
            let is_repeated = attrs.iter().take(index).any(|earlier| earlier.name == name);
            let Some(value) = attrs.value(name).filter(|_| !is_repeated) else { continue };
            let place: Place = &|| (format!("{name}=\"{value}\""), attrs.location(name));
            if name == "v-for" {
                self.check_for(element, place);
            } else if name == "v-slot" || name.starts_with('#') {
                self.check_parameters(value, place);
            } else {
                if strip_on(name).is_some() {
                    self.check_event(value, place);
                }
                self.check_expression(value, place);
            }
        }
    }

    fn check_text(&mut self, text: &Text) {
        if text
            .tokens
            .iter()
            .any(|token| matches!(token, Token::Binding(binding) if !is_simple_expression(&binding.code)))
        {
            self.check_expression(&text.expression(), &|| (js::trim(&text.text).to_owned(), text.location()));
        }
    }

    fn check_for(&mut self, element: &Element, place: Place) {
        let Some(v_for) = &element.v_for else { return };
        self.check_expression(&v_for.source.code, place);
        let names = [
            ("alias", Some(&v_for.alias)),
            ("iterator", v_for.iterator1.as_ref()),
            ("iterator", v_for.iterator2.as_ref()),
        ];
        for (role, name) in names {
            if let Some(name) = name.filter(|name| !is_simple_name(name))
                && self.checker.function_error("", &format!("var {name}=_")).is_some()
            {
                let (raw, span) = place();
                self.report.error(format!("invalid v-for {role} \"{name}\" in expression: {raw}"), span);
            }
        }
    }

    fn check_event(&mut self, code: &str, place: Place) {
        const OPERATORS: [&str; 3] = ["delete", "typeof", "void"];
        if !code.contains('(') || !OPERATORS.iter().any(|operator| code.contains(operator)) {
            return;
        }
        let code = strip_strings(code);
        let call = words(&code)
            .find(|(at, word)| OPERATORS.contains(word) && js::trim_start(&code[at + word.len()..]).starts_with('('));
        if let Some((start, _)) = call.filter(|&(start, _)| !code[..start].ends_with('$'))
            && let Some(length) = code[start..].find(')')
        {
            let (call, (raw, span)) = (&code[start..=start + length], place());
            let msg = format!("avoid using JavaScript unary operator as property name: \"{call}\" in expression {raw}");
            self.report.error(msg, span);
        }
    }

    fn check_expression(&mut self, code: &str, place: Place) {
        if is_simple_expression(code) {
            return;
        }
        let Some(cause) = self.checker.function_error("", &["return ", code].concat()) else { return };
        let (raw, span) = place();
        let msg = match words(&strip_strings(code)).find(|(_, word)| is_prohibited_keyword(word)) {
            Some((_, word)) => {
                format!("avoid using JavaScript keyword as property name: \"{word}\"\n  Raw expression: {raw}")
            }
            None => format!("invalid expression: {cause} in\n\n    {code}\n\n  Raw expression: {raw}\n"),
        };
        self.report.error(msg, span);
    }

    fn check_parameters(&mut self, code: &str, place: Place) {
        if !is_simple_name(code)
            && let Some(cause) = self.checker.function_error(code, "")
        {
            let (raw, span) = place();
            let msg =
                format!("invalid function parameter expression: {cause} in\n\n    {code}\n\n  Raw expression: {raw}\n");
            self.report.error(msg, span);
        }
    }
}

/// The runs of `\w`, with their offsets.
fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = code.as_bytes();
    let starts =
        (0..bytes.len()).filter(|&at| is_word(bytes[at]) && !bytes[..at].last().is_some_and(|&byte| is_word(byte)));
    starts.map(|at| (at, js::split_while(&code[at..], is_word).0))
}

/// The words that Vue blames when an expression does not parse.
#[rustfmt::skip]
fn is_prohibited_keyword(word: &str) -> bool {
    matches!(word, "arguments" | "await" | "break" | "case" | "catch" | "class" | "const" | "continue" | "debugger"
        | "default" | "delete" | "do" | "else" | "export" | "extends" | "finally" | "for" | "function" | "if" | "import"
        | "let" | "new" | "return" | "super" | "switch" | "throw" | "try" | "var" | "while" | "with" | "yield")
}

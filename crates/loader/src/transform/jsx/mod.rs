//! JSX to calls of `h`, with the result of @vue/babel-preset-jsx 1.4.
//!
//! ```js
//! render() { return <a href="/" onClick={go}>Go {name}</a> }
//! render() { const h = arguments[0]; return h("a", { attrs: { href: "/" }, on: { click: go } }, ["Go ", name]) }
//! ```

mod data;
mod sugar;

use std::cell::Cell;

use oxc::{
    ast::ast::*,
    ast_visit::{Visit, walk},
    semantic::{ScopeFlags, ScopeId, Scoping},
    span::{GetSpan, Span},
};

use crate::{
    error::Fault,
    helper::REQUIRE,
    syntax,
    text::{Map, Writer, quote},
};

/// A piece of generated code.
#[derive(Clone)]
enum Part<'e, 'a> {
    Text(String),
    /// An expression of the user's, which may hold more JSX.
    User(&'e Expression<'a>),
    Element(&'e JSXElement<'a>),
}

type Parts<'e, 'a> = Vec<Part<'e, 'a>>;

fn text<'e, 'a>(text: impl Into<String>) -> Parts<'e, 'a> {
    vec![Part::Text(text.into())]
}

/// `template` with each `@0`, `@1`… replaced by that value.
fn fill<'e, 'a>(template: &str, values: &[&Parts<'e, 'a>]) -> Parts<'e, 'a> {
    let mut pieces = template.split('@');
    let mut parts = text(pieces.next().unwrap_or_default());
    for piece in pieces {
        parts.extend_from_slice(values[usize::from(piece.as_bytes()[0] - b'0')]);
        parts.push(Part::Text(piece[1..].to_owned()));
    }
    parts
}

fn join<'e, 'a>(items: impl IntoIterator<Item = Parts<'e, 'a>>) -> Parts<'e, 'a> {
    items.into_iter().flat_map(|item| fill("@0,", &[&item])).collect()
}

pub(super) fn lower(program: &Program<'_>) -> Result<(String, Map), Fault> {
    let mut elements = Elements::default();
    elements.visit_program(program);
    let mut lowering = Lowering {
        writer: Writer::new(program.source_text),
        source: program.source_text,
        scoping: syntax::scopes(program)?,
        scopes: Vec::new(),
        elements: elements.found,
        has_h: false,
        in_element: false,
        fault: None,
    };
    lowering.visit_program(program);
    lowering.writer.copy_to(program.source_text.len() as u32);
    lowering.fault.map_or(Ok(lowering.writer.finish()), Err)
}

/// Where each element starts, and where the object method around it does.
#[derive(Default)]
struct Elements {
    found: Vec<(u32, u32)>,
    method: u32,
}

impl<'a> Visit<'a> for Elements {
    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        let outer = self.method;
        self.method = if is_method(it) { it.span.start } else { outer };
        walk::walk_object_property(self, it);
        self.method = outer;
    }

    fn visit_jsx_element(&mut self, it: &JSXElement<'a>) {
        self.found.push((it.span.start, self.method));
        walk::walk_jsx_element(self, it);
    }
}

fn is_method(property: &ObjectProperty<'_>) -> bool {
    property.method || property.kind != PropertyKind::Init
}

struct Lowering<'a> {
    writer: Writer<'a>,
    source: &'a str,
    scoping: Scoping,
    scopes: Vec<ScopeId>,
    elements: Vec<(u32, u32)>,
    /// Whether an `h` has been added around the walk.
    has_h: bool,
    in_element: bool,
    fault: Option<Fault>,
}

impl<'a> Lowering<'a> {
    fn is_bound(&self, name: &str) -> bool {
        self.scopes.last().is_some_and(|scope| self.scoping.find_binding(*scope, name.into()).is_some())
    }

    fn elements_in(&self, span: Span) -> &[(u32, u32)] {
        let index = |offset| self.elements.partition_point(|(start, _)| *start < offset);
        &self.elements[index(span.start)..index(span.end)]
    }

    fn with_h(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.has_h, true);
        walk(self);
        self.has_h = outer;
    }

    /// Declares `h` in a method with JSX. In `setup`, which has no `this`, Vue's own `h` serves.
    fn method(&mut self, key: &PropertyKey<'a>, function: &Function<'a>) {
        let declares_h = self.scoping.get_binding(function.scope_id(), "h".into()).is_some();
        let is_exempt = ["setup", "constructor"].iter().any(|name| key.is_specific_static_name(name));
        let needs_h = !declares_h && !is_exempt && !self.in_element && !self.elements_in(function.span).is_empty();
        let Some(body) = function.body.as_ref().filter(|_| needs_h) else {
            return self.visit_function(function, ScopeFlags::Function);
        };
        self.scopes.push(function.scope_id());
        self.visit_formal_parameters(&function.params);
        let h = if key.is_specific_static_name("render") { "arguments[0]" } else { "this.$createElement" };
        self.writer.replace(Span::empty(body.span.start + 1), &format!("const h={h};"));
        self.with_h(|this| this.visit_function_body(body));
        self.scopes.pop();
    }

    /// An arrow function that returns JSX is a functional component. Tells whether `expression` was one.
    fn functional(&mut self, expression: Option<&Expression<'a>>) -> bool {
        let Some(Expression::ArrowFunctionExpression(arrow)) = expression else { return false };
        if arrow.r#async || !self.elements_in(arrow.span).iter().any(|(_, method)| *method <= arrow.span.start) {
            return false;
        }
        let parameters = arrow.params.span;
        let has_parentheses = parameters.source_text(self.source).starts_with('(');
        self.writer.replace(Span::empty(arrow.span.start), "{functional:true,render:");
        self.writer.replace(Span::sized(parameters.start, has_parentheses.into()), "(h,");
        if !has_parentheses {
            self.writer.replace(Span::empty(parameters.end), ")");
        }
        self.with_h(|this| this.visit_arrow_function_expression(arrow));
        self.writer.replace(Span::empty(arrow.span.end), "}");
        true
    }

    fn call<'e>(&self, it: &'e JSXElement<'a>) -> Result<Parts<'e, 'a>, Fault> {
        let name = it.opening_element.name.span().source_text(self.source);
        let is_variable = match it.opening_element.name {
            JSXElementName::MemberExpression(_) => true,
            _ => self.is_bound(name) && !vuelet_compiler::is_reserved_tag(name),
        };
        let mut arguments = vec![text(if is_variable { name.to_owned() } else { quote(name) })];
        arguments.extend(data::of(&it.opening_element, name)?);
        let children = it.children.iter().filter_map(|it| child(it).transpose()).collect::<Result<Vec<_>, _>>()?;
        if !children.is_empty() {
            arguments.push(fill("[@0]", &[&join(children)]));
        }
        let h = if self.has_h || self.is_bound("h") { "h".to_owned() } else { format!("{REQUIRE}(\"vue\").h") };
        Ok(fill("@0(@1)", &[&text(h), &join(arguments)]))
    }

    fn write_element(&mut self, it: &JSXElement<'a>) {
        let parts = self.call(it).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            Vec::new()
        });
        for part in parts {
            match part {
                Part::Text(text) => self.writer.write(it.span.start, &text),
                Part::Element(element) => self.write_element(element),
                Part::User(expression) => {
                    // Parentheses would only be in the way of a function's inferred name and of `this` in a call.
                    let is_tight = matches!(expression, Expression::Identifier(_))
                        || expression.is_member_expression()
                        || expression.is_function();
                    self.writer.write(it.span.start, if is_tight { "" } else { "(" });
                    self.writer.cursor = expression.span().start;
                    self.visit_expression(expression);
                    self.writer.copy_to(expression.span().end);
                    self.writer.write(it.span.start, if is_tight { "" } else { ")" });
                }
            }
        }
    }
}

fn no_fragments(span: Span) -> Fault {
    Fault::new(span.start, "Vue 2 has no fragments")
}

fn child<'e, 'a>(child: &'e JSXChild<'a>) -> Result<Option<Parts<'e, 'a>>, Fault> {
    Ok(match child {
        JSXChild::Text(it) => {
            Some(collapse(&htmlize::unescape(it.value.as_str()))).filter(|it| !it.is_empty()).map(|it| text(quote(&it)))
        }
        JSXChild::Element(it) => Some(vec![Part::Element(it)]),
        JSXChild::ExpressionContainer(it) => it.expression.as_expression().map(|it| vec![Part::User(it)]),
        JSXChild::Spread(it) => Some(fill("...@0", &[&vec![Part::User(&it.expression)]])),
        JSXChild::Fragment(it) => return Err(no_fragments(it.span)),
    })
}

/// Text without the white space around its line breaks; the lines that are left are joined by spaces.
fn collapse(text: &str) -> String {
    let text = text.replace('\t', " ");
    let last = text.matches('\n').count();
    let lines = text.split('\n').enumerate().map(|(index, line)| {
        let line = if index == 0 { line } else { line.trim_start_matches(' ') };
        if index == last { line } else { line.trim_end_matches(' ') }
    });
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

impl<'a> Visit<'a> for Lowering<'a> {
    fn enter_scope(&mut self, _: ScopeFlags, id: &Cell<Option<ScopeId>>) {
        self.scopes.push(id.get().unwrap_or(self.scoping.root_scope_id()));
    }

    fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            Expression::FunctionExpression(function) if is_method(it) => self.method(&it.key, function),
            _ => walk::walk_object_property(self, it),
        }
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.visit_decorators(&it.decorators);
        self.method(&it.key, &it.value);
    }

    fn visit_export_default_declaration(&mut self, it: &ExportDefaultDeclaration<'a>) {
        if !self.functional(it.declaration.as_expression()) {
            walk::walk_export_default_declaration(self, it);
        }
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        let is_capitalized =
            |id: &BindingPattern<'_>| id.get_identifier_name().is_some_and(|it| it.starts_with(char::is_uppercase));
        if !matches!(&it.declarations[..], [only] if is_capitalized(&only.id) && self.functional(only.init.as_ref())) {
            walk::walk_variable_declaration(self, it);
        }
    }

    fn visit_jsx_element(&mut self, it: &JSXElement<'a>) {
        self.writer.copy_to(it.span.start);
        let outer = std::mem::replace(&mut self.in_element, true);
        self.write_element(it);
        self.in_element = outer;
        self.writer.cursor = it.span.end;
    }

    fn visit_jsx_fragment(&mut self, it: &JSXFragment<'a>) {
        self.fault.get_or_insert(no_fragments(it.span));
    }
}

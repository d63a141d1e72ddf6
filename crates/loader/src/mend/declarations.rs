//! Faults of declarations:
//!
//! - In `function f(a, b = 1) { var a }`, the `var` loses the argument. It becomes an assignment to the parameter.
//! - A `let` or `const` of one `case` can be read, uninitialised, from another. A variable that a closure captures is
//!   checked, so one is added.

use oxc::{
    ast::ast::*,
    ast_visit::Visit,
    span::{GetSpan, Span},
};

use super::Mender;

const UNUSED: &str = "__vuelet_unused";

fn names<'a>(pattern: &BindingPattern<'a>) -> impl Iterator<Item = &'a str> {
    pattern.get_binding_identifiers().into_iter().map(|id| id.name.as_str())
}

pub(super) fn declared<'a>(it: &VariableDeclaration<'a>) -> impl Iterator<Item = &'a str> {
    it.declarations.iter().flat_map(|declarator| names(&declarator.id))
}

impl<'a> Mender<'a, '_> {
    pub(super) fn note_parameters(&mut self, it: &FormalParameters<'a>) {
        if it.items.iter().any(|item| item.initializer.is_some() || !item.pattern.is_binding_identifier()) {
            let rest = it.rest.iter().map(|rest| &rest.rest.argument);
            self.frame.parameters = it.items.iter().map(|item| &item.pattern).chain(rest).flat_map(names).collect();
            if it.items.iter().all(|item| item.initializer.is_none()) {
                let mut reads = Reads::default();
                reads.visit_formal_parameters(it);
                self.frame.nested_defaults = it.items.last().map(|last| (last.span.end, reads.0));
            }
        }
    }

    /// Whether `pattern` declares a parameter again. If so, its other names are declared elsewhere.
    fn redeclares(&mut self, it: &VariableDeclaration<'a>, pattern: &BindingPattern<'a>) -> bool {
        let parameters = &self.frame.parameters;
        let found = it.kind.is_var() && !parameters.is_empty() && names(pattern).any(|name| parameters.contains(&name));
        if found {
            self.frame.assigned.push(pattern.span());
            self.frame.variables.extend(names(pattern).filter(|name| !parameters.contains(name)));
        }
        found
    }

    pub(super) fn mend_redeclared_parameters(&mut self, it: &VariableDeclaration<'a>) {
        for declarator in &it.declarations {
            if self.redeclares(it, &declarator.id) {
                self.out.edits.open(declarator.span.start, format!("{UNUSED}="));
            }
        }
    }

    pub(super) fn mend_redeclared_loop_variable(&mut self, it: &VariableDeclaration<'a>) {
        if it.declarations.iter().any(|declarator| self.redeclares(it, &declarator.id)) {
            self.out.edits.replace(Span::sized(it.span.start, 3), "");
        }
    }

    pub(super) fn mend_switch(&mut self, it: &SwitchStatement<'a>) {
        let mut captured = Vec::new();
        for (index, case) in it.cases.iter().enumerate() {
            for statement in &case.consequent {
                let Statement::VariableDeclaration(declaration) = statement else { continue };
                if declaration.kind.is_var() {
                    continue;
                }
                let later = Span::new(case.span.end, it.span.end).source_text(self.source);
                let before = captured.len();
                captured.extend(
                    declared(declaration).filter(|name| later.contains(name) && uses(&it.cases[index + 1..], name)),
                );
                // Boa keeps a copy of each constant in a register, where no check reaches it.
                if captured.len() > before && declaration.kind.is_const() {
                    self.out.edits.replace(Span::sized(statement.span().start, 5), "let");
                }
            }
        }
        if !captured.is_empty() {
            self.out.edits.open(it.span.end - 1, format!(";{{let {UNUSED}=()=>[{}]}}", captured.join(",")));
        }
    }
}

#[derive(Default)]
struct Reads<'a>(Vec<&'a str>);

impl<'a> Visit<'a> for Reads<'a> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.0.push(it.name.as_str());
    }
}

fn uses(cases: &[SwitchCase<'_>], name: &str) -> bool {
    let mut reads = Reads::default();
    cases.iter().for_each(|case| reads.visit_switch_case(case));
    reads.0.contains(&name)
}

//! Live bindings: each use of an import reads the other module's exports, and each write of an exported variable
//! is copied to this module's.

use oxc::{
    allocator::Vec as ArenaVec,
    ast::ast::*,
    ast_visit::{Visit, walk},
    semantic::SymbolId,
    span::GetSpan,
};

use super::{Module, declared, default_id, member};
use crate::{
    helper::{EXPORTS, FIRST, MODULE, THIS_MODULE},
    text::quote,
};

pub(super) fn rewrite<'a>(module: &mut Module<'a>, program: &Program<'a>) {
    let mut references = References { module, written: Vec::new() };
    for statement in &program.body {
        let (declaration, default) = match statement {
            Statement::ExportDeclaration(it) => (Some(&it.declaration), None),
            Statement::ExportDefaultDeclaration(it) => (None, default_id(it)),
            _ if statement.is_module_declaration() => continue,
            _ => (statement.as_declaration(), None),
        };
        references.module.edits.statement_starts(statement.span().start);
        match declaration {
            Some(Declaration::VariableDeclaration(it)) => walk::walk_variable_declaration(&mut references, it),
            _ => references.visit_statement(statement),
        }
        let names = declaration.map(declared).unwrap_or_default().into_iter().chain(default);
        let flags = |symbol: &SymbolId| references.module.scoping.symbol_flags(*symbol);
        let symbols: Vec<_> = names.map(BindingIdentifier::symbol_id).filter(|it| !flags(it).is_function()).collect();
        if let Some(copies) = references.copies(&symbols) {
            references.module.edits.close(statement.span().end, format!(";{copies};"));
        }
    }
}

struct References<'m, 'a> {
    module: &'m mut Module<'a>,
    /// The variables written by the assignment target being walked.
    written: Vec<SymbolId>,
}

impl<'a> References<'_, 'a> {
    fn import(&self, it: &IdentifierReference<'_>) -> Option<String> {
        let symbol = self.module.symbol(it)?;
        let expression = self.module.imports.get(&symbol)?;
        let is_write = self.module.scoping.get_reference(it.reference_id()).is_write();
        Some(if is_write { format!("{MODULE}.readOnly({}).value", quote(&it.name)) } else { expression.clone() })
    }

    /// `exports.a=a,exports.b=b`, for those of `symbols` that are exported.
    fn copies(&self, symbols: &[SymbolId]) -> Option<String> {
        let copies = symbols.iter().flat_map(|symbol| {
            let names = self.module.exported.get(symbol).into_iter().flatten();
            names.map(|name| format!("{}={}", member(EXPORTS, name), self.module.scoping.symbol_name(*symbol)))
        });
        Some(copies.collect::<Vec<_>>().join(",")).filter(|copies| !copies.is_empty())
    }

    /// Walks a target, and gives the copies that must follow a write to it.
    fn target(&mut self, walk: impl FnOnce(&mut Self)) -> Option<String> {
        let outer = std::mem::take(&mut self.written);
        walk(self);
        let written = std::mem::replace(&mut self.written, outer);
        self.copies(&written)
    }

    fn visit_loop(&mut self, left: &ForStatementLeft<'a>, right: &Expression<'a>, body: &Statement<'a>) {
        let copies = self.target(|this| match left {
            ForStatementLeft::VariableDeclaration(it) => walk::walk_variable_declaration(this, it),
            _ => this.visit_for_statement_left(left),
        });
        self.visit_expression(right);
        let Some(copies) = copies else { return self.visit_statement(body) };
        self.module.edits.open(body.span().start, format!("{{{copies};"));
        self.visit_statement(body);
        self.module.edits.close(body.span().end, "}");
    }

    /// An imported function is called with no `this`.
    fn visit_callee(&mut self, callee: &Expression<'a>) {
        match callee.without_parentheses() {
            Expression::Identifier(id) if let Some(import) = self.import(id) => {
                self.module.edits.replace(id.span, format!("(0, {import})"));
            }
            _ => self.visit_expression(callee),
        }
    }

    fn expand_shorthand(&mut self, id: &IdentifierReference<'a>) {
        if self.import(id).is_some() {
            self.module.edits.open(id.span.start, format!("{}: ", id.name));
        }
    }
}

impl<'a> Visit<'a> for References<'_, 'a> {
    fn visit_statements(&mut self, it: &ArenaVec<'a, Statement<'a>>) {
        for statement in it {
            self.module.edits.statement_starts(statement.span().start);
            self.visit_statement(statement);
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if let Some(import) = self.import(it) {
            self.module.edits.replace(it.span, import);
        } else if self.module.scoping.get_reference(it.reference_id()).is_write() {
            self.written.extend(self.module.symbol(it));
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.visit_callee(&it.callee);
        self.visit_arguments(&it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.visit_callee(&it.tag);
        self.visit_template_literal(&it.quasi);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if let (true, Expression::Identifier(id)) = (it.shorthand, &it.value) {
            self.expand_shorthand(id);
        }
        walk::walk_object_property(self, it);
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.expand_shorthand(&it.binding);
        walk::walk_assignment_target_property_identifier(self, it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        let copies = self.target(|this| this.visit_assignment_target(&it.left));
        self.visit_expression(&it.right);
        if let Some(copies) = copies {
            self.module.edits.open(it.span.start, format!("{FIRST}("));
            self.module.edits.close(it.span.end, format!(",{copies})"));
        }
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        if let Some(copies) = self.target(|this| this.visit_simple_assignment_target(&it.argument)) {
            self.module.edits.open(it.span.start, format!("{FIRST}("));
            self.module.edits.close(it.span.end, format!(",{copies})"));
        }
    }

    /// A `var` inside a block can be exported too.
    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        walk::walk_variable_declaration(self, it);
        let ids = it.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers());
        let symbols: Vec<_> = ids.map(BindingIdentifier::symbol_id).collect();
        if let (Some(copies), Some(last)) = (self.copies(&symbols), it.declarations.last()) {
            self.module.edits.close(last.span.end, format!(",__vuelet_unused=({copies})"));
        }
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.visit_loop(&it.left, &it.right, &it.body);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.visit_loop(&it.left, &it.right, &it.body);
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        self.module.edits.replace(it.span, format!("{MODULE}.importMeta({THIS_MODULE})"));
    }
}

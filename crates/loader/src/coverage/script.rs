//! Counters in a script, where istanbul-lib-instrument 6 puts them.
//!
//! ```js
//! if (a) f(b || c)
//! count(0); if (a) { count(1); count(3); f((count(4), b) || (count(5), c)) } else { count(2) }
//! ```

use oxc::{
    allocator::Vec as ArenaVec,
    ast::ast::*,
    ast_visit::{Visit, walk},
    span::{GetSpan, Span},
    syntax::scope::ScopeFlags,
};
use rustc_hash::FxHashMap;

use super::{BranchKind, Coverage};
use crate::{
    Code, helper,
    text::{Edits, Map},
};

/// `program` is the latest text of `code`. What earlier steps generated is not counted.
/// Gives nothing for a file that asks to be ignored.
pub(crate) fn instrument(program: &Program<'_>, code: &Code, coverage: &mut Coverage) -> Option<(String, Map)> {
    let hints = program.comments.iter().filter_map(|comment| {
        let mut words = comment.content_span().source_text(program.source_text).split(|c: char| !c.is_alphabetic());
        let mut next = || words.find(|word| !word.is_empty());
        let hint = (next()? == "istanbul" && next()? == "ignore").then(next)??;
        Some((next_token(program, comment.span.end), hint))
    });
    let mut counters = Counters { code, coverage, edits: Edits::default(), hints: hints.collect(), listed: None };
    if counters.hints.values().any(|hint| *hint == "file") {
        return None;
    }
    counters.visit_program(program);
    Some(counters.edits.apply(program.source_text))
}

/// Where the first thing after `offset` starts that is not white space, a comment or an arrow.
fn next_token(program: &Program<'_>, mut offset: u32) -> u32 {
    loop {
        offset = (program.source_text.len()
            - program.source_text[offset as usize..].trim_start().trim_start_matches("=>").trim_start().len())
            as u32;
        match program.comments.binary_search_by_key(&offset, |comment| comment.span.start) {
            Ok(index) => offset = program.comments[index].span.end,
            Err(_) => return offset,
        }
    }
}

struct Counters<'c> {
    code: &'c Code,
    coverage: &'c mut Coverage,
    edits: Edits,
    /// The word after `istanbul ignore`, by the start of what the comment stands before.
    hints: FxHashMap<u32, &'c str>,
    /// The statement of a list that is being walked, before which another can go.
    listed: Option<Span>,
}

impl<'a> Counters<'_> {
    fn has_hint(&self, span: Span, hint: &str) -> bool {
        self.hints.get(&span.start) == Some(&hint)
    }

    fn is_ignored(&self, span: Span) -> bool {
        self.has_hint(span, "next")
    }

    /// Runs `walk` on an expression that first runs `counter`.
    fn counted(&mut self, span: Span, counter: Option<String>, walk: impl FnOnce(&mut Self)) {
        let Some(counter) = counter else { return walk(self) };
        self.edits.open(span.start, format!("({counter},"));
        walk(self);
        self.edits.close(span.end, ")");
    }

    fn statement_counter(&mut self, span: Span) -> Option<String> {
        Some(self.coverage.statement(self.code.written(span)?))
    }

    fn branch(&mut self, kind: BranchKind, span: Span) -> Option<usize> {
        Some(self.coverage.branch(kind, self.code.written(span)?))
    }

    fn path_counter(&mut self, branch: Option<usize>, span: Span) -> Option<String> {
        Some(self.coverage.path(branch?, self.code.written(span)))
    }

    fn function_counter(&mut self, id: Option<&BindingIdentifier<'a>>, start: u32, body: Span) -> Option<String> {
        let declaration = self.code.written(id.map_or(Span::sized(start, 1), |id| id.span))?;
        let arguments = self.coverage.function(id.map(|id| id.name.as_str()), declaration, self.code.written(body)?);
        Some(format!("{}({arguments})", helper::COUNT))
    }

    /// Each of `paths` is one way through a branch.
    fn choice(&mut self, kind: BranchKind, span: Span, paths: &[&Expression<'a>], first: Option<&Expression<'a>>) {
        let branch = self.branch(kind, span);
        first.inspect(|first| self.visit_expression(first));
        for path in paths {
            if !self.is_ignored(path.span()) {
                let counter = self.path_counter(branch, path.without_parentheses().span());
                self.counted(path.span(), counter, |this| this.visit_expression(path));
            }
        }
    }

    fn initializer(&mut self, value: &Expression<'a>) {
        let counter = self.statement_counter(value.without_parentheses().span());
        self.counted(value.span(), counter, |this| this.visit_expression(value));
    }

    fn function_body(&mut self, body: &FunctionBody<'a>, counter: Option<String>) {
        let start = body.directives.last().map_or(body.span.start + 1, |last| last.span.end);
        counter.inspect(|counter| self.edits.close(start, format!(";{counter};")));
        if !self.is_ignored(body.span) {
            self.visit_statements(&body.statements);
        }
    }

    fn function(&mut self, it: &Function<'a>, start: u32) {
        let Some(body) = &it.body else { return };
        let counter = self.function_counter(it.id.as_ref(), start, body.span);
        self.visit_formal_parameters(&it.params);
        self.function_body(body, counter);
    }

    /// A statement with its counter before it, which only a list or a new block has room for.
    fn statement(&mut self, it: &Statement<'a>) {
        if self.is_ignored(it.span()) {
            return;
        }
        // Nothing may come between a label and its loop.
        let mut inner = it;
        loop {
            let is_counted = !matches!(
                inner,
                Statement::BlockStatement(_) | Statement::EmptyStatement(_) | Statement::WithStatement(_)
            ) && !inner.is_declaration()
                && !inner.is_module_declaration();
            if let Some(counter) = is_counted.then(|| self.statement_counter(inner.span())).flatten() {
                self.edits.open(it.span().start, format!("{counter};"));
            }
            let Statement::LabeledStatement(labeled) = inner else { break };
            inner = &labeled.body;
        }
        self.listed = Some(it.span());
        walk::walk_statement(self, inner);
    }

    fn block(&mut self, it: &Statement<'a>, counter: Option<String>) {
        self.edits.open(it.span().start, format!("{{{};", counter.unwrap_or_default()));
        self.statement(it);
        self.edits.close(it.span().end, "}");
    }
}

fn operands<'e, 'a>(it: &'e Expression<'a>, found: &mut Vec<&'e Expression<'a>>) {
    match it.without_parentheses() {
        Expression::LogicalExpression(it) => [&it.left, &it.right].into_iter().for_each(|side| operands(side, found)),
        _ => found.push(it),
    }
}

impl<'a> Visit<'a> for Counters<'_> {
    fn visit_statements(&mut self, it: &ArenaVec<'a, Statement<'a>>) {
        it.iter().for_each(|statement| self.statement(statement));
    }

    /// Reached only for the body of a loop.
    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.block(it, None);
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        if !self.is_ignored(it.span()) {
            walk::walk_expression(self, it);
        }
    }

    fn visit_ts_enum_declaration(&mut self, _: &TSEnumDeclaration<'a>) {}

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        // Inside a sequence a function would lose its name, so its counter goes before the statement.
        let statement = self.listed.filter(|statement| statement.end == it.span.end);
        for declarator in it.declarations.iter() {
            self.visit_binding_pattern(&declarator.id);
            match (&declarator.init, statement) {
                (Some(init), Some(statement)) if init.is_anonymous_function_definition() => {
                    self.statement_counter(init.span())
                        .inspect(|it| self.edits.open(statement.start, format!("{it};")));
                    self.visit_expression(init);
                }
                (Some(init), _) => self.initializer(init),
                (None, _) => {}
            }
        }
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        it.value.as_ref().filter(|_| !self.is_ignored(it.span)).inspect(|value| self.initializer(value));
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        if !self.is_ignored(it.span) {
            self.function(&it.value, it.span.start);
        }
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            _ if self.is_ignored(it.span) => {}
            Expression::FunctionExpression(function) if it.method || it.kind != PropertyKind::Init => {
                self.function(function, it.span.start);
            }
            _ => walk::walk_object_property(self, it),
        }
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        self.function(it, it.span.start);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let body = it.body.as_expression().map_or(it.body.span(), |value| value.without_parentheses().span());
        let counter = self.function_counter(None, it.span.start, body);
        self.visit_formal_parameters(&it.params);
        match &it.body {
            ArrowFunctionBody::FunctionBody(body) => self.function_body(body, counter),
            value => self.counted(value.span(), counter, |this| this.initializer(value.to_expression())),
        }
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        let Some(default) = &it.initializer else { return self.visit_binding_pattern(&it.pattern) };
        self.choice(BranchKind::DefaultArg, it.span, &[default], None);
        self.visit_binding_pattern(&it.pattern);
    }

    fn visit_assignment_pattern(&mut self, it: &AssignmentPattern<'a>) {
        self.choice(BranchKind::DefaultArg, it.span, &[&it.right], None);
        self.visit_binding_pattern(&it.left);
    }

    fn visit_conditional_expression(&mut self, it: &ConditionalExpression<'a>) {
        self.choice(BranchKind::CondExpr, it.span, &[&it.consequent, &it.alternate], Some(&it.test));
    }

    fn visit_logical_expression(&mut self, it: &LogicalExpression<'a>) {
        let mut paths = Vec::new();
        [&it.left, &it.right].into_iter().for_each(|side| operands(side, &mut paths));
        self.choice(BranchKind::BinaryExpr, it.span, &paths, None);
    }

    fn visit_if_statement(&mut self, it: &IfStatement<'a>) {
        let branch = self.branch(BranchKind::If, it.span);
        let (counts_if, counts_else) = (!self.has_hint(it.span, "if"), !self.has_hint(it.span, "else"));
        let first = counts_if.then(|| self.path_counter(branch, it.span));
        let otherwise = it.alternate.as_ref().and_then(|alternate| self.code.written(alternate.span()));
        let second = branch.filter(|_| counts_else).map(|branch| self.coverage.path(branch, otherwise));
        self.visit_expression(&it.test);
        match first {
            Some(counter) => self.block(&it.consequent, counter),
            // The braces keep a new `else` from an `if` inside.
            None => {
                self.edits.open(it.consequent.span().start, "{");
                self.edits.close(it.consequent.span().end, "}");
            }
        }
        match (&it.alternate, second) {
            (Some(alternate), Some(counter)) => self.block(alternate, Some(counter)),
            (None, Some(counter)) => self.edits.close(it.span.end, format!("else{{{counter}}}")),
            (_, None) => {}
        }
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        let branch = self.branch(BranchKind::Switch, it.span);
        self.visit_expression(&it.discriminant);
        for case in &it.cases {
            if self.is_ignored(case.span) {
                continue;
            }
            let start = case.consequent.first().map_or(case.span.end, |first| first.span().start);
            self.path_counter(branch, case.span).inspect(|counter| self.edits.close(start, format!("{counter};")));
            walk::walk_switch_case(self, case);
        }
    }
}

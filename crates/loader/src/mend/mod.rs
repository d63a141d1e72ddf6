//! Rewrites plain JavaScript so that Boa 0.22 runs it rightly.
//!
//! ```js
//! const { b } = a.x; return a + (a = n % m)
//! const { ["b"]:b } = a["x"]; return __vuelet_first(a) + (a = n % __vuelet_float(m))
//! ```
//!
//! One walk gathers all edits; each file of this folder holds one family of faults. `tests/cases/engine` has a
//! script for each fault.

mod classes;
mod coercion;
mod declarations;
mod dynamic;
mod jumps;
mod names;
mod operators;
mod positions;
mod properties;
mod scopes;
mod this;

use std::mem;

use oxc::{
    allocator::Vec as ArenaVec,
    ast::ast::*,
    ast_visit::{Visit, walk},
    span::{GetSpan, Span},
    syntax::scope::ScopeFlags,
};

use crate::{Dependency, error::Fault, syntax, text::Edits};

/// How deep the tree may be, where a link of a chain such as `a + b + c` costs 1 and any other node `NODE_COST`.
const MAX_DEPTH: u32 = 100_000;
const NODE_COST: u32 = 10;

/// What the walk found.
#[derive(Default)]
pub(crate) struct Mends {
    pub(crate) edits: Edits,
    pub(crate) classes: Vec<(String, Span)>,
    pub(crate) dependencies: Vec<Dependency>,
}

/// What is known of the function being walked.
#[derive(Default)]
struct Frame<'a> {
    is_arrow: bool,
    /// Whether it is a `toString` or a `valueOf`.
    is_converter: bool,
    /// Whether `variables` can be declared: the walk is in the statements of a function.
    has_body: bool,
    /// Whether the walk is in what a `switch` compares.
    is_compared: bool,
    /// Variables to declare at the end of the body.
    variables: Vec<&'a str>,
    /// The names in a parameter list that is not simple.
    parameters: Vec<&'a str>,
    /// If all defaults of such a list are inside patterns: the end of its last parameter, and the names that they read.
    nested_defaults: Option<(u32, Vec<&'a str>)>,
    /// The patterns of `var`s that have become assignments.
    assigned: Vec<Span>,
    targets: Vec<jumps::Target<'a>>,
    operands: Vec<operators::Operand<'a>>,
}

struct Mender<'a, 'f> {
    source: &'a str,
    file: &'f str,
    out: Mends,
    frame: Frame<'a>,
    this: this::This,
    coercion: coercion::Coercion,
    functions: u32,
    depth: u32,
    too_deep: Option<u32>,
    /// The expression whose value its parent drops or only uses as a key.
    unused: Span,
    /// The call that is a link of a longer chain.
    link: Span,
    /// The name that is a shorthand property.
    shorthand: Span,
    marks_calls: bool,
    has_bigints: bool,
    is_strict: bool,
}

/// Finds the mends for `program`. With `marks_calls`, errors in method calls get exact positions.
/// `is_strict` is whether the code around it makes it strict.
pub(crate) fn mend(program: &Program<'_>, file: &str, marks_calls: bool, is_strict: bool) -> Result<Mends, Fault> {
    let mut mender = Mender {
        source: program.source_text,
        file,
        out: Mends::default(),
        frame: Frame::default(),
        this: this::This::default(),
        coercion: coercion::Coercion::default(),
        functions: 0,
        depth: 0,
        too_deep: None,
        unused: Span::default(),
        link: Span::default(),
        shorthand: Span::default(),
        marks_calls,
        has_bigints: program.source_text.contains("BigInt"),
        is_strict: is_strict || program.has_use_strict_directive(),
    };
    if let Some(hashbang) = &program.hashbang {
        mender.out.edits.replace(hashbang.span, "");
    }
    mender.visit_program(program);
    mender.too_deep.map_or(Ok(mender.out), |offset| Err(syntax::too_deep(offset)))
}

impl<'a> Mender<'a, '_> {
    fn nested(&mut self, span: Span, cost: u32, walk: impl FnOnce(&mut Self)) {
        if self.depth > MAX_DEPTH {
            self.too_deep.get_or_insert(span.start);
            return;
        }
        self.depth += cost;
        walk(self);
        self.depth -= cost;
    }

    /// Makes the global variable `name` this function's own, if it can declare any.
    fn temporary(&mut self, name: &'static str) -> &'static str {
        if self.frame.has_body && !self.frame.variables.contains(&name) {
            self.frame.variables.push(name);
        }
        name
    }

    /// Ends a new parenthesis after an expression that the next line did not continue, and keeps that so.
    fn close_parenthesis(&mut self, end: u32, before: &str) {
        let next_line_joins = self.source[end as usize..].trim_start().starts_with(['(', '[', '`']);
        self.out.edits.close(end, format!("{before}){}", if next_line_joins { ";" } else { "" }));
    }

    fn in_frame(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = (mem::take(&mut self.frame), self.is_strict);
        self.functions += 1;
        walk(self);
        self.functions -= 1;
        (self.frame, self.is_strict) = outer;
    }
}

impl<'a> Visit<'a> for Mender<'a, '_> {
    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        let executor = it.arguments.first().and_then(Argument::as_expression).filter(|it| it.is_function());
        let executor = executor.filter(|_| it.callee.is_specific_id("Promise")).map(GetSpan::span);
        executor.inspect(|span| self.out.edits.open(span.start, format!("{}(", crate::helper::EXECUTOR)));
        walk::walk_new_expression(self, it);
        executor.inspect(|span| self.out.edits.close(span.end, ")"));
    }

    fn visit_statements(&mut self, it: &ArenaVec<'a, Statement<'a>>) {
        for statement in it {
            self.out.edits.statement_starts(statement.span().start);
            self.visit_statement(statement);
        }
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.nested(it.span(), NODE_COST, |this| this.mend_statement(it));
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        let is_link = matches!(it, Expression::BinaryExpression(_) | Expression::LogicalExpression(_));
        self.nested(it.span(), if is_link { 1 } else { NODE_COST }, |this| {
            let walk = |this: &mut Self| match this.frame.is_compared {
                true => this.hide_functions(it),
                false => walk::walk_expression(this, it),
            };
            if this.frame.is_converter { this.mend_coercion(it, walk) } else { walk(this) }
        });
    }

    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        self.unused = it.expression.span();
        self.visit_expression(&it.expression);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        if let Some(init) = &it.init {
            self.visit_for_statement_init(init);
        }
        if let Some(test) = &it.test {
            self.visit_expression(test);
        }
        if let Some(update) = &it.update {
            self.unused = update.span();
            self.visit_expression(update);
        }
        self.visit_statement(&it.body);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.with_this(it, |this| {
            this.in_frame(|this| {
                this.frame.is_converter = this.coercion.converter == it.span;
                walk::walk_function(this, it, flags);
            })
        });
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.note_member_name(|name| it.key.is_specific_id(name), it.value.span);
        self.mend_method(it);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.in_frame(|this| {
            this.frame.is_arrow = true;
            this.in_arrow(|this| walk::walk_arrow_function_expression(this, it));
        });
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.note_this();
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.out.classes.push((it.id.as_ref().map(|id| id.name.to_string()).unwrap_or_default(), it.span));
        self.in_frame(|this| {
            this.is_strict = true;
            walk::walk_class(this, it);
        });
    }

    fn visit_formal_parameters(&mut self, it: &FormalParameters<'a>) {
        self.note_parameters(it);
        walk::walk_formal_parameters(self, it);
    }

    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        self.frame.has_body = true;
        self.is_strict |= it.has_use_strict_directive();
        self.visit_statements(&it.statements);
        self.mend_hoisting(it);
        if !self.frame.variables.is_empty() {
            self.out.edits.open(it.span.end - 1, format!(";var {}", self.frame.variables.join(",")));
        }
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        self.mend_redeclared_parameters(it);
        walk::walk_variable_declaration(self, it);
    }

    fn visit_for_statement_left(&mut self, it: &ForStatementLeft<'a>) {
        match it {
            ForStatementLeft::VariableDeclaration(declaration) => {
                self.mend_redeclared_loop_variable(declaration);
                walk::walk_variable_declaration(self, declaration);
            }
            _ => walk::walk_for_statement_left(self, it),
        }
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        self.mend_switch(it);
        self.mend_compared(&it.discriminant);
        for case in &it.cases {
            case.test.iter().for_each(|test| self.mend_compared(test));
            self.visit_statements(&case.consequent);
        }
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.mend_for_in(it);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.visit_for_statement_left(&it.left);
        if it.r#await {
            self.visit_expression(&it.right)
        } else {
            self.mark_iteration(&it.right)
        }
        self.visit_statement(&it.body);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.mark_declarator(it);
    }

    fn visit_array_expression_element(&mut self, it: &ArrayExpressionElement<'a>) {
        match it {
            ArrayExpressionElement::SpreadElement(spread) => self.mark_iteration(&spread.argument),
            _ => walk::walk_array_expression_element(self, it),
        }
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        self.mend_try(it);
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.reword_caught(it);
        walk::walk_catch_clause(self, it);
    }

    fn visit_break_statement(&mut self, it: &BreakStatement<'a>) {
        self.mend_jump(it.span, jumps::Jump::Break(it.label.as_ref().map(|label| label.name.as_str())));
    }

    fn visit_continue_statement(&mut self, it: &ContinueStatement<'a>) {
        self.mend_jump(it.span, jumps::Jump::Continue(it.label.as_ref().map(|label| label.name.as_str())));
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        self.mend_return(it);
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        self.mend_yield(it);
    }

    fn visit_with_statement(&mut self, it: &WithStatement<'a>) {
        // The object would be asked for the variable that marks calls.
        let marks_calls = mem::replace(&mut self.marks_calls, false);
        walk::walk_with_statement(self, it);
        self.marks_calls = marks_calls;
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        self.link = it.object.span();
        self.visit_expression(&it.object);
        self.mend_member(it);
    }

    fn visit_computed_member_expression(&mut self, it: &ComputedMemberExpression<'a>) {
        self.link = it.object.span();
        self.visit_expression(&it.object);
        self.unused = it.expression.span();
        self.visit_expression(&it.expression);
    }

    fn visit_private_field_expression(&mut self, it: &PrivateFieldExpression<'a>) {
        self.link = it.object.span();
        self.visit_expression(&it.object);
    }

    fn visit_object_pattern(&mut self, it: &ObjectPattern<'a>) {
        self.mend_binding_pattern(it);
    }

    fn visit_object_assignment_target(&mut self, it: &ObjectAssignmentTarget<'a>) {
        self.mend_assignment_pattern(it);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(id) = it {
            self.note_write(id.name.as_str());
            return self.mend_written_name(id);
        }
        walk::walk_simple_assignment_target(self, it);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.mend_read_name(it);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.note_member_name(|name| it.key.is_specific_id(name), it.value.span());
        if it.shorthand {
            self.shorthand = it.span;
        }
        walk::walk_object_property(self, it);
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        self.mend_binary(it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.mend_logical_assignment(it);
        self.visit_assignment_target(&it.left);
        if let AssignmentTarget::StaticMemberExpression(member) = &it.left {
            self.note_member_name(|name| member.property.name == name, it.right.span());
        }
        self.mend_right_operand(it.operator.to_binary_operator(), &it.right);
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        self.mend_update(it);
    }

    fn visit_big_int_literal(&mut self, _: &BigIntLiteral<'a>) {
        self.has_bigints = true;
    }

    fn visit_reg_exp_literal(&mut self, it: &RegExpLiteral<'a>) {
        self.mend_regexp(it);
    }

    fn visit_chain_expression(&mut self, it: &ChainExpression<'a>) {
        self.link = it.expression.span();
        walk::walk_chain_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.note_require(it);
        self.mend_async_call(it);
        if !self.mend_direct_eval(it) {
            self.mark_call(it);
        }
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.mend_import(it);
    }
}

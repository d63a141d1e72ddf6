//! Faults of jumps:
//!
//! - One that leaves two `finally` blocks at once can end up at another jump's target.
//! - A returned value waits on the stack, where an exception that the `finally` block catches leaves others on top.
//! - `break label` out of a `for…of` or `for…in`, and an exception out of a `for…in`, leave its iterator on the stack
//!   for the loop around it to use. Only `continue` takes it off.
//!
//! Such a jump first leaves the statement in its way, and goes on from there:
//!
//! ```js
//! try { continue } finally { f() }
//! { done: { exit0: { try { break exit0 } finally { f() } break done } continue } }
//! for (x of y) break outer
//! { done: { exit0: do { for (x of y) continue exit0; break done } while (0); break outer } }
//! ```
//!
//! Also, what a `catch` throws is lost if anything else is thrown and caught while its `finally` runs, so
//! `try {} catch {} finally {}` becomes `try { try {} catch {} } finally {}`. And a generator that is ended at a `yield`
//! leaves the iterators of its loops open, so that becomes a `yield*`, which closes them.

use oxc::{
    ast::ast::{ForInStatement, ReturnStatement, Statement, TryStatement, YieldExpression},
    ast_visit::{Visit, walk},
    span::{GetSpan, Span},
};

use super::Mender;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump<'a> {
    Break(Option<&'a str>),
    Continue(Option<&'a str>),
    Return,
    Throw,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Loop,
    /// A loop with an iterator.
    Iteration,
    Switch,
    /// Any other statement with a label.
    Labeled,
    Catch,
    Finally {
        may_catch: bool,
    },
}

/// A statement around the walk that jumps end at or pass through.
pub(super) struct Target<'a> {
    kind: Kind,
    span: Span,
    label: Option<&'a str>,
    /// The jumps that now stop just outside it.
    exits: Vec<Jump<'a>>,
}

impl<'a> Target<'a> {
    fn ends(&self, jump: Jump<'a>) -> bool {
        match jump {
            Jump::Break(None) => matches!(self.kind, Kind::Loop | Kind::Iteration | Kind::Switch),
            Jump::Continue(None) => matches!(self.kind, Kind::Loop | Kind::Iteration),
            Jump::Break(label) | Jump::Continue(label) => label == self.label,
            Jump::Return | Jump::Throw => false,
        }
    }

    /// The name of its outer label, and of the variable for a value that leaves it.
    fn name(&self) -> String {
        format!("__jump{}", self.span.start)
    }

    /// The statement that takes `jump` as far as just outside.
    fn exit(&mut self, jump: Jump<'a>) -> String {
        if !self.exits.contains(&jump) {
            self.exits.push(jump);
        }
        let index = self.exits.iter().take_while(|exit| **exit != jump).count();
        format!("{} {}_{index};", if self.kind == Kind::Iteration { "continue" } else { "break" }, self.name())
    }
}

impl<'a> Mender<'a, '_> {
    pub(super) fn mend_statement(&mut self, it: &Statement<'a>) {
        let (label, body) = match it {
            Statement::LabeledStatement(it) => (Some(it.label.name.as_str()), &it.body),
            _ => (None, it),
        };
        let kind = match body {
            Statement::ForInStatement(_) | Statement::ForOfStatement(_) => Kind::Iteration,
            Statement::SwitchStatement(_) => Kind::Switch,
            _ if body.is_iteration_statement() => Kind::Loop,
            _ if label.is_some() => Kind::Labeled,
            _ => return walk::walk_statement(self, it),
        };
        self.enter(kind, it.span(), label);
        if kind == Kind::Labeled {
            self.visit_statement(body)
        } else {
            walk::walk_statement(self, body)
        }
        let target = self.frame.targets.pop();
        self.write_exits(target);
    }

    fn enter(&mut self, kind: Kind, span: Span, label: Option<&'a str>) {
        self.frame.targets.push(Target { kind, span, label, exits: Vec::new() });
    }

    /// If `jump` cannot go straight to its target: the name of the first statement in its way, and how it leaves that.
    fn detour(&mut self, jump: Jump<'a>) -> Option<(String, String)> {
        let targets = &mut self.frame.targets;
        let end = targets.iter().rposition(|target| target.ends(jump)).map_or(0, |index| index + 1);
        let passed = &mut targets[end..];
        let is_finally = |target: &Target<'_>| matches!(target.kind, Kind::Finally { .. });
        let finally = passed.iter().rposition(is_finally).filter(|&index| {
            let loses_value = jump == Jump::Return && passed[index].kind == Kind::Finally { may_catch: true };
            loses_value || passed[..index].iter().any(is_finally)
        });
        let breaks = finally.is_some() || matches!(jump, Jump::Break(Some(_)));
        let iteration = passed.iter().rposition(|target| breaks && target.kind == Kind::Iteration);
        let target = &mut passed[finally.max(iteration)?];
        Some((target.name(), target.exit(jump)))
    }

    pub(super) fn mend_jump(&mut self, span: Span, jump: Jump<'a>) {
        if let Some((_, exit)) = self.detour(jump) {
            self.out.edits.replace(span, exit);
        }
    }

    pub(super) fn mend_return(&mut self, it: &ReturnStatement<'a>) {
        let Some(argument) = &it.argument else { return self.mend_jump(it.span, Jump::Return) };
        if let Some((result, exit)) = self.detour(Jump::Return) {
            self.out.edits.replace(Span::new(it.span.start, argument.span().start), format!("{{{result}=(0,"));
            self.out.edits.replace(Span::new(argument.span().end, it.span.end), format!(");{exit}}}"));
        }
        self.visit_expression(argument);
    }

    /// `yield*` closes all open iterators at once, which is too soon if a `finally` is inside one of the loops.
    pub(super) fn mend_yield(&mut self, it: &YieldExpression<'a>) {
        let mut passed = self.frame.targets.iter().skip_while(|target| target.kind != Kind::Iteration).peekable();
        let delegates = !it.delegate
            && passed.peek().is_some()
            && passed.all(|target| !matches!(target.kind, Kind::Finally { .. }));
        if delegates {
            self.out.edits.replace(Span::sized(it.span.start, 5), "yield*function*(v){return yield v}(");
        }
        walk::walk_yield_expression(self, it);
        if delegates {
            self.close_parenthesis(it.span.end, "");
        }
    }

    /// An iterator that an exception leaves behind matters only to an iteration around it.
    pub(super) fn mend_for_in(&mut self, it: &ForInStatement<'a>) {
        let matters = self.frame.targets.iter().rev().skip(1).any(|target| target.kind == Kind::Iteration);
        let own = self.frame.targets.last_mut().filter(|_| matters);
        let Some((name, exit)) = own.map(|own| (own.name(), own.exit(Jump::Throw))) else {
            return walk::walk_for_in_statement(self, it);
        };
        self.out.edits.open(it.body.span().start, "try{");
        walk::walk_for_in_statement(self, it);
        self.out.edits.close(it.span.end, format!("}}catch(e){{{name}=e;{exit}}}"));
    }

    pub(super) fn mend_try(&mut self, it: &TryStatement<'a>) {
        let kind = it.finalizer.as_ref().map_or(Kind::Catch, |finalizer| Kind::Finally {
            may_catch: finalizer.span.source_text(self.source).contains("try"),
        });
        self.enter(kind, it.span, None);
        self.visit_block_statement(&it.block);
        if let Some(handler) = &it.handler {
            self.visit_catch_clause(handler);
        }
        let target = self.frame.targets.pop();
        let Some(finalizer) = &it.finalizer else { return };
        if let Some(handler) = &it.handler {
            self.out.edits.open(it.block.span.start, "{try");
            self.out.edits.close(handler.span.end, "}");
        }
        self.visit_block_statement(finalizer);
        self.write_exits(target);
    }

    fn write_exits(&mut self, target: Option<Target<'a>>) {
        let Some(target) = target.filter(|target| !target.exits.is_empty()) else { return };
        let name = target.name();
        let (open, close) = if target.kind == Kind::Iteration { ("do{", "}while(0);") } else { ("{", "}") };
        let labels: String = (0..target.exits.len()).rev().map(|index| format!("{name}_{index}:{open}")).collect();
        let onward: String = target.exits.iter().map(|jump| format!("{close}{}", self.onward(*jump, &name))).collect();
        self.out.edits.open(target.span.start, format!("{{let {name};{name}:{{{labels}"));
        self.out.edits.close(target.span.end, format!(";break {name}{onward}}}}}"));
    }

    /// The statement that carries `jump` on, with the value in the variable `result`.
    fn onward(&mut self, jump: Jump<'a>, result: &str) -> String {
        if jump == Jump::Throw {
            return format!("throw {result};");
        }
        match (self.detour(jump), jump) {
            (Some((outer, exit)), Jump::Return) => format!("{outer}={result};{exit}"),
            (Some((_, exit)), _) => exit,
            (None, Jump::Break(label)) => format!("break {};", label.unwrap_or_default()),
            (None, Jump::Continue(label)) => format!("continue {};", label.unwrap_or_default()),
            (None, _) => format!("return {result};"),
        }
    }
}

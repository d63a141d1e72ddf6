//! A jump that leaves two `finally` blocks at once can end up at another jump's target. So the inner `try` is left
//! first, and the jump goes on from there:
//!
//! ```js
//! try { continue } finally { f() }
//! { done: { exit0: { try { break exit0 } finally { f() } break done } continue } }
//! ```
//!
//! A returned value waits on the stack, where an exception that the `finally` block catches leaves others on top of it,
//! so such a `return` takes the same way out. And what a `catch` throws is lost if anything else is thrown and caught
//! while its `finally` runs, so `try {} catch {} finally {}` becomes `try { try {} catch {} } finally {}`.

use oxc::{
    ast::ast::{ReturnStatement, Statement, TryStatement},
    ast_visit::{Visit, walk},
    span::{GetSpan, Span},
};

use super::Mender;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump<'a> {
    Break(Option<&'a str>),
    Continue(Option<&'a str>),
    Return,
}

/// A statement around the walk that jumps end at or pass through.
pub(super) enum Target<'a> {
    Loop,
    Switch,
    Label(&'a str),
    /// A `try` with a `finally`: its offset, the jumps that now stop just outside it, and whether the block may catch.
    Finally(u32, Vec<Jump<'a>>, bool),
}

impl<'a> Mender<'a, '_> {
    pub(super) fn with_target(&mut self, it: &Statement<'a>, walk: impl FnOnce(&mut Self)) {
        self.frame.targets.push(match it {
            Statement::SwitchStatement(_) => Target::Switch,
            Statement::LabeledStatement(it) => Target::Label(it.label.name.as_str()),
            _ if it.is_iteration_statement() => Target::Loop,
            _ => return walk(self),
        });
        walk(self);
        self.frame.targets.pop();
    }

    /// If `jump` cannot go straight to its target: the name of the innermost `try`, and the `break` that leaves it.
    fn detour(&mut self, jump: Jump<'a>) -> Option<(String, String)> {
        let passed = self.frame.targets.iter_mut().rev().take_while(|target| match (jump, &**target) {
            (Jump::Break(None), Target::Loop | Target::Switch) | (Jump::Continue(None), Target::Loop) => false,
            (Jump::Break(Some(label)) | Jump::Continue(Some(label)), Target::Label(name)) => label != *name,
            _ => true,
        });
        let mut blocks = passed.filter(|target| matches!(target, Target::Finally(..)));
        let Target::Finally(id, exits, may_catch) = blocks.next()? else { return None };
        if blocks.next().is_none() && !(*may_catch && jump == Jump::Return) {
            return None;
        }
        let index = exits.iter().position(|exit| *exit == jump).unwrap_or_else(|| {
            exits.push(jump);
            exits.len() - 1
        });
        Some((format!("__try{id}"), format!("break __try{id}_{index};")))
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

    pub(super) fn mend_try(&mut self, it: &TryStatement<'a>) {
        let Some(finalizer) = &it.finalizer else { return walk::walk_try_statement(self, it) };
        let may_catch = finalizer.span.source_text(self.source).contains("try");
        self.frame.targets.push(Target::Finally(it.span.start, Vec::new(), may_catch));
        self.visit_block_statement(&it.block);
        if let Some(handler) = &it.handler {
            self.out.edits.open(it.block.span.start, "{try");
            self.visit_catch_clause(handler);
            self.out.edits.close(handler.span.end, "}");
        }
        let target = self.frame.targets.pop();
        self.visit_block_statement(finalizer);
        let Some(Target::Finally(id, exits, _)) = target else { return };
        if exits.is_empty() {
            return;
        }
        let name = format!("__try{id}");
        let labels: String = (0..exits.len()).rev().map(|index| format!("{name}_{index}:{{")).collect();
        let onward: String = exits.iter().map(|jump| format!("{}}}", self.onward(*jump, &name))).collect();
        self.out.edits.open(it.span.start, format!("{{let {name};{name}:{{{labels}"));
        self.out.edits.close(it.span.end, format!("break {name}}}{onward}}}"));
    }

    /// The statement that carries `jump` on from outside a `try`.
    fn onward(&mut self, jump: Jump<'a>, result: &str) -> String {
        match (self.detour(jump), jump) {
            (Some((outer, exit)), Jump::Return) => format!("{outer}={result};{exit}"),
            (Some((_, exit)), _) => exit,
            (None, Jump::Return) => format!("return {result}"),
            (None, Jump::Break(label)) => format!("break {}", label.unwrap_or_default()),
            (None, Jump::Continue(label)) => format!("continue {}", label.unwrap_or_default()),
        }
    }
}

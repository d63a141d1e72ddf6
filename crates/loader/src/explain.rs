//! Boa's type errors name nothing. This finds the expression at an error's position and words the error as V8 would.

use oxc::{
    allocator::Allocator,
    ast::ast::{
        AssignmentExpression, CallExpression, Expression, IdentifierReference, MemberExpression, NewExpression,
        UpdateExpression,
    },
    ast_visit::{Visit, walk},
    span::{GetSpan, SourceType, Span},
};

use crate::syntax;

/// The longest expression that a message quotes in full.
const LONGEST_QUOTE: usize = 80;

#[derive(Clone, Copy, PartialEq)]
enum Failure {
    Nullish,
    NotCallable,
    NotConstructor,
}

pub(crate) fn explain(source: &str, offset: u32, message: &str) -> Option<String> {
    let failure = if message.starts_with("cannot convert 'null' or 'undefined' to object") {
        Failure::Nullish
    } else if message.starts_with("not a callable function") {
        Failure::NotCallable
    } else if message.starts_with("not a constructor") {
        Failure::NotConstructor
    } else {
        return None;
    };
    let allocator = Allocator::default();
    let program = syntax::parse(&allocator, source, SourceType::unambiguous()).ok()?.program;
    let mut search = Search { source, offset, failure, found: None };
    search.visit_program(&program);
    // A library's method calls have no position, and all else that fails this way has been found.
    search.found.or_else(|| (failure == Failure::Nullish).then(|| "Cannot read properties of undefined or null".into()))
}

/// The first use of the variable `name` from `offset` on.
pub(crate) fn next_reference(source: &str, offset: u32, name: &str) -> Option<u32> {
    struct Next<'n>(&'n str, u32, Option<u32>);

    impl<'a> Visit<'a> for Next<'_> {
        fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
            if it.name == self.0 && it.span.start >= self.1 {
                self.2.get_or_insert(it.span.start);
            }
        }
    }

    let (allocator, mut next) = (Allocator::default(), Next(name, offset, None));
    next.visit_program(&syntax::parse(&allocator, source, SourceType::unambiguous()).ok()?.program);
    next.2
}

struct Search<'s> {
    source: &'s str,
    offset: u32,
    failure: Failure,
    found: Option<String>,
}

impl Search<'_> {
    fn quote(&self, span: Span) -> String {
        let lines: String = span.source_text(self.source).lines().map(str::trim).collect();
        match lines.char_indices().nth_back(LONGEST_QUOTE) {
            Some((cut, _)) => format!("…{}", &lines[cut..]),
            None => lines,
        }
    }

    fn access(&mut self, member: &MemberExpression<'_>, verb: &str, doing: &str) {
        let key = match (member.static_property_name(), member) {
            (Some(name), _) => format!("'{name}'"),
            (None, MemberExpression::ComputedMemberExpression(it)) => format!("[{}]", self.quote(it.expression.span())),
            (None, _) => return,
        };
        let object = self.quote(member.object().span());
        self.found = Some(format!("Cannot {verb} properties of undefined or null ({doing} {key} of {object})"));
    }

    fn is_between(&self, start: u32, end: u32) -> bool {
        (start..=end).contains(&self.offset)
    }
}

impl<'a> Visit<'a> for Search<'_> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        if self.is_between(it.span().start, it.span().end) {
            walk::walk_expression(self, it);
        }
    }

    fn visit_member_expression(&mut self, it: &MemberExpression<'a>) {
        let key = match it {
            MemberExpression::ComputedMemberExpression(it) => it.expression.span().start,
            _ => it.span().end - 1,
        };
        if self.failure == Failure::Nullish && self.is_between(it.object().span().end, key) {
            self.access(it, "read", "reading");
        }
        walk::walk_member_expression(self, it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if let Some(member) = it.left.as_member_expression()
            && self.failure == Failure::Nullish
            && it.span.start == self.offset
        {
            let (verb, doing) = if it.operator.is_assign() { ("set", "setting") } else { ("read", "reading") };
            self.access(member, verb, doing);
        }
        walk::walk_assignment_expression(self, it);
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        if let Some(member) = it.argument.as_member_expression()
            && self.failure == Failure::Nullish
            && it.span.start == self.offset
        {
            self.access(member, "read", "reading");
        }
        walk::walk_update_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let arguments = it.arguments.first().map_or(it.span.end, |first| first.span().start) - 1;
        match (self.failure, it.callee.as_member_expression()) {
            (Failure::NotCallable, _) if self.is_between(it.callee.span().end, arguments) => {
                self.found = Some(format!("{} is not a function", self.quote(it.callee.span())));
            }
            // The call was made, so it is a built-in that refuses its argument.
            (Failure::Nullish, _) if self.is_between(it.callee.span().end, arguments) => {
                self.found = Some("Cannot convert undefined or null to object".into());
            }
            // A method's look-up has the position of the whole call: see `mend::positions`.
            (Failure::Nullish, Some(member)) if it.span.start == self.offset => {
                walk::walk_call_expression(self, it);
                return self.access(member, "read", "reading");
            }
            _ => {}
        }
        walk::walk_call_expression(self, it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        if self.failure == Failure::NotConstructor {
            self.found = Some(format!("{} is not a constructor", self.quote(it.callee.span())));
        }
        walk::walk_new_expression(self, it);
    }
}

//! Counters for coverage, and the record of what each one stands for, in Istanbul's terms.

mod istanbul;
mod script;
mod template;

use oxc::span::Span;
use serde::Serialize;

pub use self::istanbul::{BranchCount, Count, FileCoverage, FunctionCount, Place, Point};
pub(crate) use self::{script::instrument, template::instrument_render};
use crate::helper;

/// What makes a choice. In JSON, those of scripts have Istanbul's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum BranchKind {
    /// An `if` statement.
    If,
    /// A `switch` statement.
    Switch,
    /// `?:`.
    CondExpr,
    /// A chain of `&&`, `||` and `??`.
    BinaryExpr,
    /// The default value of a parameter or a pattern.
    DefaultArg,
    /// A `v-if`, `v-else-if` or `v-else`.
    VIf,
    /// A `v-for`.
    VFor,
    /// What a `<slot>` holds.
    SlotFallback,
}

/// The counters of one file. All spans are in the file as the user wrote it.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// What tells this file's counters from the others' in instrumented code.
    pub id: u32,
    /// How often each counter was reached.
    pub counts: Vec<u32>,
    /// The file.
    pub file: String,
    source: String,
    statements: Vec<Counted<Span>>,
    functions: Vec<Function>,
    branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug)]
struct Counted<S> {
    span: S,
    counter: usize,
}

#[derive(Clone, Debug)]
struct Function {
    name: String,
    declaration: Span,
    body: Counted<Span>,
}

#[derive(Clone, Debug)]
struct Branch {
    kind: BranchKind,
    span: Span,
    /// An `else` that is not written has no span.
    paths: Vec<Counted<Option<Span>>>,
}

impl Coverage {
    pub(crate) fn new(id: u32, file: &str, source: &str) -> Self {
        let (file, source) = (file.to_owned(), source.to_owned());
        Self {
            id,
            counts: Vec::new(),
            file,
            source,
            statements: Vec::new(),
            functions: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// A new counter, and the arguments of the call that steps it.
    fn counter<S>(&mut self, span: S) -> (Counted<S>, String) {
        let counter = self.counts.len();
        self.counts.push(0);
        (Counted { span, counter }, format!("{},{counter}", self.id))
    }

    /// Adds a statement, and gives the call that counts it.
    fn statement(&mut self, span: Span) -> String {
        let (counted, arguments) = self.counter(span);
        self.statements.push(counted);
        format!("{}({arguments})", helper::COUNT)
    }

    /// Adds a function, and gives the arguments of the call that counts it.
    fn function(&mut self, name: Option<&str>, declaration: Span, body: Span) -> String {
        let (body, arguments) = self.counter(body);
        let name = name.map_or_else(|| format!("(anonymous_{})", self.functions.len()), str::to_owned);
        self.functions.push(Function { name, declaration, body });
        arguments
    }

    fn branch(&mut self, kind: BranchKind, span: Span) -> usize {
        self.branches.push(Branch { kind, span, paths: Vec::new() });
        self.branches.len() - 1
    }

    /// Adds a way through a branch, and gives the call that counts it.
    fn path(&mut self, branch: usize, span: Option<Span>) -> String {
        let (counted, arguments) = self.counter(span);
        self.branches[branch].paths.push(counted);
        format!("{}({arguments})", helper::COUNT)
    }

    /// `span` without the white space at its ends.
    fn trimmed(&self, span: Span) -> Span {
        let text = span.source_text(&self.source).trim_start();
        Span::sized(span.end - text.len() as u32, text.trim_end().len() as u32)
    }
}

//! Counters for coverage, and the record of what each one stands for, in Istanbul's terms.

mod script;
mod template;

use oxc::span::Span;
use serde_json::{Map, Value, json};

pub(crate) use self::{script::instrument, template::instrument_render};
use crate::{helper, text::line_starts};

/// The counters of one file. All spans are in the file as the user wrote it.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// What tells this file's counters from the others' in instrumented code.
    pub id: u32,
    /// How often each counter was reached.
    pub counts: Vec<u32>,
    file: String,
    source: String,
    statements: Vec<Counted>,
    functions: Vec<Function>,
    branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug)]
struct Counted {
    /// `None` for an `else` that is not written.
    span: Option<Span>,
    counter: usize,
}

#[derive(Clone, Debug)]
struct Function {
    name: String,
    declaration: Span,
    body: Counted,
}

#[derive(Clone, Debug)]
struct Branch {
    kind: &'static str,
    span: Span,
    paths: Vec<Counted>,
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
    fn counter(&mut self, span: Option<Span>) -> (Counted, String) {
        let counter = self.counts.len();
        self.counts.push(0);
        (Counted { span, counter }, format!("{},{counter}", self.id))
    }

    /// Adds a statement, and gives the call that counts it.
    fn statement(&mut self, span: Span) -> String {
        let (counted, arguments) = self.counter(Some(span));
        self.statements.push(counted);
        format!("{}({arguments})", helper::COUNT)
    }

    /// Adds a function, and gives the arguments of the call that counts it.
    fn function(&mut self, name: Option<&str>, declaration: Span, body: Span) -> String {
        let (body, arguments) = self.counter(Some(body));
        let name = name.map_or_else(|| format!("(anonymous_{})", self.functions.len()), str::to_owned);
        self.functions.push(Function { name, declaration, body });
        arguments
    }

    fn branch(&mut self, kind: &'static str, span: Span) -> usize {
        self.branches.push(Branch { kind, span, paths: Vec::new() });
        self.branches.len() - 1
    }

    /// Adds a way through a branch, and gives the call that counts it.
    fn path(&mut self, branch: usize, span: Option<Span>) -> String {
        let (counted, arguments) = self.counter(span);
        self.branches[branch].paths.push(counted);
        format!("{}({arguments})", helper::COUNT)
    }

    /// The file's entry in Istanbul's `coverage-final.json`.
    pub fn to_istanbul(&self) -> Value {
        let (lines, is_ascii): (Vec<usize>, _) = (line_starts(&self.source).collect(), self.source.is_ascii());
        let position = |offset: u32| {
            let offset = self.source.floor_char_boundary(offset as usize);
            let line = lines.partition_point(|start| *start <= offset);
            let before = &self.source[lines[line - 1]..offset];
            json!({ "line": line, "column": if is_ascii { before.len() } else { before.encode_utf16().count() } })
        };
        let range = |span: Option<Span>| match span {
            Some(span) => json!({ "start": position(span.start), "end": position(span.end) }),
            None => json!({ "start": {}, "end": {} }),
        };
        let line = |span: Option<Span>| range(span)["start"]["line"].take();
        let count = |it: &Counted| Value::from(self.counts[it.counter]);
        let branches: Vec<&Branch> = self.branches.iter().filter(|branch| !branch.paths.is_empty()).collect();
        json!({
            "path": self.file,
            "statementMap": numbered(&self.statements, |it| range(it.span)),
            "fnMap": numbered(&self.functions, |it| {
                let (name, body) = (&it.name, it.body.span);
                json!({ "name": name, "decl": range(Some(it.declaration)), "loc": range(body), "line": line(body) })
            }),
            "branchMap": numbered(&branches, |it| {
                let locations: Value = it.paths.iter().map(|path| range(path.span)).collect();
                json!({ "loc": range(Some(it.span)), "type": it.kind, "locations": locations, "line": line(Some(it.span)) })
            }),
            "s": numbered(&self.statements, count),
            "f": numbered(&self.functions, |it| count(&it.body)),
            "b": numbered(&branches, |it| it.paths.iter().map(count).collect()),
        })
    }
}

fn numbered<T>(items: &[T], describe: impl Fn(&T) -> Value) -> Map<String, Value> {
    items.iter().enumerate().map(|(index, item)| (index.to_string(), describe(item))).collect()
}

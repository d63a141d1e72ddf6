//! A file's counts by line and column, and Istanbul's JSON for them.

use std::ops::Range;

use oxc::span::Span;
use serde_json::{Map, Value, json};

use super::{BranchKind, Counted, Coverage};
use crate::text::line_starts;

/// What a file's counters stand for, and their sums over any number of runs.
#[derive(Debug)]
pub struct FileCoverage {
    /// The file.
    pub path: String,
    /// Its text, which offsets point into.
    pub source: String,
    /// Its statements, and the elements of its template.
    pub statements: Vec<Count<Place>>,
    /// Its functions, and the listeners of its template.
    pub functions: Vec<FunctionCount>,
    /// Its choices.
    pub branches: Vec<BranchCount>,
}

/// How often a place was reached.
#[derive(Debug)]
pub struct Count<P> {
    /// Where it is.
    pub place: P,
    /// How often.
    pub count: u64,
    counter: usize,
}

/// How often a function was called.
#[derive(Debug)]
pub struct FunctionCount {
    /// Its name, or a numbered stand-in.
    pub name: String,
    /// Its name's place, or its start.
    pub declaration: Place,
    /// Its body.
    pub body: Count<Place>,
}

/// How often each way through a choice was taken.
#[derive(Debug)]
pub struct BranchCount {
    /// What makes the choice.
    pub kind: BranchKind,
    /// All of it.
    pub place: Place,
    /// Each way. An `else` that is not written has no place.
    pub paths: Vec<Count<Option<Place>>>,
}

/// A stretch of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its first character.
    pub start: Point,
    /// Just past its last.
    pub end: Point,
}

/// A position in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// In bytes.
    pub offset: usize,
    /// From 1.
    pub line: u32,
    /// From 0, in UTF-16 code units.
    pub column: u32,
}

impl Coverage {
    /// What the counters stand for, with nothing counted yet.
    pub fn describe(self) -> FileCoverage {
        let (lines, is_ascii): (Vec<usize>, _) = (line_starts(&self.source).collect(), self.source.is_ascii());
        let point = |offset: u32| {
            let offset = self.source.floor_char_boundary(offset as usize);
            let line = lines.partition_point(|start| *start <= offset);
            let before = &self.source[lines[line - 1]..offset];
            let column = if is_ascii { before.len() } else { before.encode_utf16().count() };
            Point { offset, line: line as u32, column: column as u32 }
        };
        let place = |span: Span| Place { start: point(span.start), end: point(span.end) };
        let count = |it: Counted<Span>| Count { place: place(it.span), count: 0, counter: it.counter };
        let path = |it: Counted<Option<Span>>| Count { place: it.span.map(place), count: 0, counter: it.counter };
        FileCoverage {
            statements: self.statements.into_iter().map(count).collect(),
            functions: (self.functions.into_iter())
                .map(|it| FunctionCount { name: it.name, declaration: place(it.declaration), body: count(it.body) })
                .collect(),
            branches: (self.branches.into_iter().filter(|it| !it.paths.is_empty()))
                .map(|it| BranchCount {
                    kind: it.kind,
                    place: place(it.span),
                    paths: it.paths.into_iter().map(path).collect(),
                })
                .collect(),
            path: self.file,
            source: self.source,
        }
    }
}

impl<P> Count<P> {
    fn add(&mut self, counts: &[u32]) {
        self.count += u64::from(counts.get(self.counter).copied().unwrap_or(0));
    }
}

impl FileCoverage {
    /// Adds the [counts](Coverage::counts) of one run.
    pub fn add(&mut self, counts: &[u32]) {
        self.statements.iter_mut().for_each(|statement| statement.add(counts));
        self.functions.iter_mut().for_each(|function| function.body.add(counts));
        self.branches.iter_mut().flat_map(|branch| &mut branch.paths).for_each(|path| path.add(counts));
    }

    /// Where each line of the source is, without its ending.
    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = line_starts(&self.source).skip(1).chain([self.source.len()]);
        let lines = line_starts(&self.source).zip(ends).filter(|(start, end)| start < end);
        lines.map(|(start, end)| start..start + self.source[start..end].trim_end().len())
    }

    /// The file's entry in Istanbul's `coverage-final.json`.
    pub fn to_istanbul(&self) -> Value {
        let point = |it: Option<Point>| it.map_or(json!({}), |it| json!({ "line": it.line, "column": it.column }));
        let maybe =
            |it: Option<Place>| json!({ "start": point(it.map(|it| it.start)), "end": point(it.map(|it| it.end)) });
        let range = |it: Place| maybe(Some(it));
        json!({
            "path": self.path,
            "statementMap": numbered(&self.statements, |it| range(it.place)),
            "fnMap": numbered(&self.functions, |FunctionCount { name, declaration, body }| {
                json!({ "name": name, "decl": range(*declaration), "loc": range(body.place), "line": body.place.start.line })
            }),
            "branchMap": numbered(&self.branches, |BranchCount { kind, place, paths }| {
                let locations: Value = paths.iter().map(|path| maybe(path.place)).collect();
                json!({ "loc": range(*place), "type": kind, "locations": locations, "line": place.start.line })
            }),
            "s": numbered(&self.statements, |it| it.count.into()),
            "f": numbered(&self.functions, |it| it.body.count.into()),
            "b": numbered(&self.branches, |it| it.paths.iter().map(|path| path.count).collect()),
        })
    }
}

fn numbered<T>(items: &[T], describe: impl Fn(&T) -> Value) -> Map<String, Value> {
    items.iter().enumerate().map(|(index, item)| (index.to_string(), describe(item))).collect()
}

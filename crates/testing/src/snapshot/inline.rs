//! Writes inline snapshots into the source, changing nothing but the matcher's argument.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::{Argument, CallExpression, Expression};
use oxc::ast_visit::{Visit, walk};
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType, Span};

use super::file;
use crate::results::Position;

/// A snapshot waiting to be written at the matcher call that made it.
#[derive(Clone, Debug)]
pub(super) struct Pending {
    pub stack: Vec<Position>,
    pub text: String,
}

/// Undoes the indentation that lines a snapshot up with the code around it.
pub(crate) fn dedent(snapshot: &str) -> String {
    let lines: Vec<&str> = snapshot.split('\n').collect();
    let [first, body @ .., last] = lines.as_slice() else { return snapshot.to_owned() };
    let indent = body.iter().find(|line| !line.trim().is_empty()).map_or("", |line| leading_space(line));
    let indented = !indent.is_empty() && body.iter().all(|line| line.is_empty() || line.starts_with(indent));
    if !indented || !first.trim().is_empty() || !last.trim().is_empty() {
        return snapshot.to_owned();
    }
    let body: Vec<&str> = body.iter().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
    format!("{first}\n{}\n", body.join("\n"))
}

fn leading_space(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// A source file, and the changes to make in it.
struct Source {
    text: String,
    line_starts: Vec<usize>,
    calls: Vec<Call>,
    edits: BTreeMap<u32, (Span, String)>,
}

impl Source {
    fn read(path: &Path) -> Option<Self> {
        let text = fs::read_to_string(path).ok()?;
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Some(Self { line_starts, calls: calls_in(&text, path), text, edits: BTreeMap::new() })
    }

    /// The edit that puts `snapshot` into the call at `position`, if that is a call of an inline snapshot matcher.
    fn edit_at(&self, position: &Position, snapshot: &str) -> Option<(Span, String)> {
        let call = call_at(&self.calls, offset_of(&self.text, &self.line_starts, position)?)?;
        let literal = literal(&self.text, call, snapshot);
        Some((call.argument, if call.follows_argument { format!(", {literal}") } else { literal }))
    }
}

/// Writes each snapshot into the innermost matcher call on its stack, which may be that of a user's own matcher.
pub(super) fn save(snapshots: &[&Pending]) -> Result<(), String> {
    let mut sources: BTreeMap<&Path, Option<Source>> = BTreeMap::new();
    for snapshot in snapshots {
        let repeated = snapshot.stack.iter().find_map(|position| {
            let source = sources.entry(&position.file).or_insert_with(|| Source::read(&position.file)).as_mut()?;
            let edit = source.edit_at(position, &snapshot.text)?;
            Some(source.edits.insert(edit.0.start, edit).is_some())
        });
        if repeated.ok_or("Jest: Couldn't locate all inline snapshots.")? {
            return Err("Jest: Multiple inline snapshots for the same call are not supported.".to_owned());
        }
    }
    for (path, source) in sources {
        let Some(Source { mut text, edits, .. }) = source.filter(|source| !source.edits.is_empty()) else { continue };
        for (span, literal) in edits.values().rev() {
            text.replace_range(span.start as usize..span.end as usize, literal);
        }
        file::replace(path, &text).map_err(|error| format!("Cannot write {}: {error}", path.display()))?;
    }
    Ok(())
}

fn offset_of(source: &str, line_starts: &[usize], position: &Position) -> Option<u32> {
    let start = *line_starts.get((position.line as usize).checked_sub(1)?)?;
    let line = source[start..].trim_start_matches('\u{feff}');
    let mut column = 1;
    let within = line.char_indices().find(|(_, c)| {
        let reached = column >= position.column as usize;
        column += c.len_utf16();
        reached
    });
    u32::try_from(source.len() - line.len() + within?.0).ok()
}

/// The innermost call around `offset`, since a stack frame may point anywhere in a call expression.
fn call_at(calls: &[Call], offset: u32) -> Option<&Call> {
    calls.iter().filter(|call| (call.span.start..call.span.end).contains(&offset)).min_by_key(|call| call.span.size())
}

/// The template literal, indented one step deeper than the line that the matcher's name is on.
fn literal(source: &str, call: &Call, text: &str) -> String {
    let line_start = source[..call.name as usize].rfind('\n').map_or(0, |at| at + 1);
    let indent = leading_space(&source[line_start..]);
    let step = if indent.contains('\t') { "\t" } else { "  " };
    let escaped = file::escape(text);
    let body = escaped.strip_prefix('\n').and_then(|body| body.strip_suffix('\n'));
    // The first line's own indentation could not be told from the added one.
    let literal = match body.filter(|body| !body.trim_start_matches('\n').starts_with(char::is_whitespace)) {
        Some(body) => {
            let shift = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("{indent}{step}{line}\n") };
            format!("`\n{}{indent}`", body.split('\n').map(shift).collect::<String>())
        }
        None => format!("`{escaped}`"),
    };
    if source.contains("\r\n") { literal.replace('\n', "\r\n") } else { literal }
}

/// A call of an inline snapshot matcher.
struct Call {
    span: Span,
    name: u32,
    /// The old snapshot, or the empty place for a new one.
    argument: Span,
    follows_argument: bool,
}

fn calls_in(source: &str, path: &Path) -> Vec<Call> {
    let source_type = SourceType::from_path(path).ok().filter(|kind| kind.is_typescript()).unwrap_or(SourceType::jsx());
    let allocator = Allocator::default();
    let mut calls = Calls(Vec::new());
    calls.visit_program(&Parser::new(&allocator, source, source_type).parse().program);
    calls.0
}

struct Calls(Vec<Call>);

impl<'a> Visit<'a> for Calls {
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Expression::StaticMemberExpression(callee) = &call.callee
            && callee.property.name.contains("InlineSnapshot")
        {
            let is_text =
                |argument: &&Argument| matches!(argument, Argument::StringLiteral(_) | Argument::TemplateLiteral(_));
            let old = call.arguments.iter().find(is_text).map(GetSpan::span);
            let last = call.arguments.last().map(|argument| argument.span().end);
            self.0.push(Call {
                span: call.span,
                name: callee.property.span.start,
                argument: old.unwrap_or(Span::empty(last.unwrap_or(call.span.end - 1))),
                follows_argument: old.is_none() && last.is_some(),
            });
        }
        walk::walk_call_expression(self, call);
    }
}

//! Jest's `.snap` format: a header, then ``exports[`key`] = `text`;`` for each snapshot, in natural order.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::{AssignmentTarget, Expression, Statement};
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType};

const HEADER_START: &str = "// Jest Snapshot v";
const HEADER: &str = "// Jest Snapshot v1, https://goo.gl/fbAQLP";

/// Snapshot texts by key.
pub(super) type Entries = HashMap<String, String>;

/// Why the file's header is not that of the one known version, if it is not.
pub(super) fn header_problem(source: &str) -> Option<String> {
    let first_line = source.trim_start_matches('\u{feff}').lines().next()?;
    match first_line.strip_prefix(HEADER_START).and_then(|rest| rest.split_once(',')) {
        Some(("1", _)) => None,
        Some((version, _)) => Some(format!("Unknown snapshot version.\n\nExpected: v1\nReceived: v{version}")),
        None => Some("Outdated snapshot: No snapshot header found.".to_owned()),
    }
}

/// Reads the entries, or gives the line at which the file stops being a snapshot file.
pub(super) fn parse(source: &str) -> Result<Entries, usize> {
    let line_at = |offset: usize| source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::cjs()).parse();
    if let Some(error) = parsed.diagnostics.first() {
        return Err(line_at(error.labels.first().map_or(0, |label| label.offset() as usize)));
    }
    let statements = parsed.program.body.iter().filter(|statement| !matches!(statement, Statement::EmptyStatement(_)));
    statements.map(|statement| entry(statement).ok_or_else(|| line_at(statement.span().start as usize))).collect()
}

fn entry(statement: &Statement) -> Option<(String, String)> {
    let Statement::ExpressionStatement(statement) = statement else { return None };
    let Expression::AssignmentExpression(assignment) = &statement.expression else { return None };
    let AssignmentTarget::ComputedMemberExpression(target) = &assignment.left else { return None };
    Some((text(&target.expression)?, text(&assignment.right)?))
}

fn text(expression: &Expression) -> Option<String> {
    match expression {
        Expression::StringLiteral(literal) => Some(literal.value.to_string()),
        Expression::TemplateLiteral(literal) => literal.single_quasi().map(|text| text.to_string()),
        _ => None,
    }
}

pub(super) fn print(entries: &Entries) -> String {
    let mut sorted: Vec<(&String, &String)> = entries.iter().collect();
    sorted.sort_by(|a, b| natural_order(a.0, b.0));
    let mut source = format!("{HEADER}\n");
    for (key, text) in sorted {
        source += &format!("\nexports[`{}`] = `{}`;\n", escape(key), escape(text));
    }
    source
}

/// Makes text safe between backticks.
pub(crate) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('`', "\\`").replace("${", "\\${")
}

/// Jest's order of keys: punctuation, then digits, then letters, with numbers compared by value.
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    let (a, b): (Vec<u16>, Vec<u16>) = (a.encode_utf16().collect(), b.encode_utf16().collect());
    let (mut a, mut b) = (a.as_slice(), b.as_slice());
    while let (Some(&x), Some(&y)) = (a.first(), b.first()) {
        let (order, a_len, b_len) = match (number_length(a), number_length(b)) {
            (0, _) | (_, 0) => (rank(x).cmp(&rank(y)), 1, 1),
            (m, n) => (m.cmp(&n).then_with(|| a[..m].cmp(&b[..n])), m, n),
        };
        if order.is_ne() {
            return order;
        }
        (a, b) = (&a[a_len..], &b[b_len..]);
    }
    a.len().cmp(&b.len())
}

/// The length of the number that `units` starts with. A leading zero starts none.
fn number_length(units: &[u16]) -> usize {
    let digits = u16::from(b'0')..=u16::from(b'9');
    if units[0] == *digits.start() { 0 } else { units.iter().take_while(|unit| digits.contains(unit)).count() }
}

fn rank(unit: u16) -> (u8, u16) {
    let class = match u8::try_from(unit) {
        Ok(b'-') => 1,
        Ok(b'0'..=b'9') => 2,
        Ok(b'A'..=b'Z') => 3,
        Ok(b'a'..=b'z') => 4,
        Ok(0..=127) => 0,
        _ => 5,
    };
    (class, unit)
}

/// Writes a file so that a crash or a full disk leaves either the old one or the new one, whole.
pub(super) fn replace(path: &Path, content: &str) -> io::Result<()> {
    // A symbolic link stays one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".vuelet-").make_in(folder, create)?;
    file.write_all(content.as_bytes())?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

//! Lines and columns, worked out only when an error needs them.

use std::fmt::{self, Write};

/// How many characters of a long line a code frame shows on each side of the mark.
const REACH: usize = 100;

/// A place in a user's file. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file's path, or the name that the script was given.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl Location {
    /// The place of the byte `offset` of `text`.
    pub fn at(file: &str, text: &str, offset: u32) -> Self {
        let before = &text[..text.floor_char_boundary(offset as usize)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            file: file.to_owned(),
            line: memchr::memchr_iter(b'\n', before.as_bytes()).count() as u32 + 1,
            column: before[start..].chars().count() as u32 + 1,
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Where lines start as JavaScript counts them: U+2028 and U+2029 end lines too.
pub(crate) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    std::iter::once(0).chain(memchr::memchr3_iter(b'\n', b'\r', 0xE2, bytes).filter_map(|at| match bytes[at..] {
        [0xE2, 0x80, 0xA8 | 0xA9, ..] => Some(at + 3),
        [0xE2, ..] => None,
        _ => Some(at + 1),
    }))
}

/// The byte offset of a position as the engine counts it.
pub(crate) fn offset_at(text: &str, line: u32, column: u32) -> u32 {
    let start = line_starts(text).nth(line.saturating_sub(1) as usize).unwrap_or(text.len());
    let found = text[start..].char_indices().nth(column.saturating_sub(1) as usize);
    found.map_or(text.len(), |(at, _)| start + at) as u32
}

/// The lines around a place, with the place marked, laid out as Jest's failures are.
pub fn code_frame(text: &str, line: u32, column: u32) -> String {
    let (line, column) = (line as usize, (column as usize).saturating_sub(1));
    let lines: Vec<_> = (1..).zip(text.split('\n')).skip(line.saturating_sub(3)).take(line.min(3) + 3).collect();
    let width = lines.last().map_or(1, |(number, _): &(usize, _)| number.to_string().len());
    let skipped = if column > 2 * REACH { column - REACH } else { 0 };
    let mut out = String::new();
    for (number, content) in lines {
        let shown: String = content.chars().skip(skipped).take(3 * REACH).collect();
        let row = format!("{} {number:>width$} | {shown}", if number == line { '>' } else { ' ' });
        let _ = writeln!(out, "{}", row.trim_end());
        if number == line {
            let gap: String = shown.chars().take(column - skipped).map(|c| if c == '\t' { c } else { ' ' }).collect();
            let _ = writeln!(out, "  {:width$} | {gap}^", "");
        }
    }
    out.pop();
    out
}

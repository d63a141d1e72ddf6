//! How inspected entries are quoted, and laid out in lines and columns.

use boa_engine::JsString;
use boa_engine::string::CodePoint;

/// An array with more entries than this may be set in columns.
pub(super) const MAX_UNGROUPED: usize = 6;

pub(super) fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

/// `text` in the first kind of quotes that needs no escaping.
pub(super) fn quote(text: &JsString) -> String {
    let mark = if !text.contains(b'\'') {
        '\''
    } else if !text.contains(b'"') {
        '"'
    } else if !text.contains(b'`') && !text.to_std_string_lossy().contains("${") {
        '`'
    } else {
        '\''
    };
    let mut quoted = String::from(mark);
    for point in text.code_points() {
        match point {
            CodePoint::Unicode('\n') => quoted += "\\n",
            CodePoint::Unicode('\t') => quoted += "\\t",
            CodePoint::Unicode('\r') => quoted += "\\r",
            CodePoint::Unicode('\x08') => quoted += "\\b",
            CodePoint::Unicode('\x0c') => quoted += "\\f",
            CodePoint::Unicode(char) if char == mark || char == '\\' => quoted.extend(['\\', char]),
            CodePoint::Unicode(char) if char.is_control() => quoted += &format!("\\x{:02X}", u32::from(char)),
            CodePoint::Unicode(char) => quoted.push(char),
            CodePoint::UnpairedSurrogate(unit) => quoted += &format!("\\u{unit:04x}"),
        }
    }
    quoted.push(mark);
    quoted
}

/// Sets short entries in rows of aligned columns; `None` if they are better off one to a line.
pub(super) fn columns(
    entries: &[String],
    right_align: bool,
    indent: usize,
    line_width: usize,
    compact: usize,
) -> Option<Vec<String>> {
    let widths: Vec<usize> = entries.iter().map(|entry| width(entry)).collect();
    let total = widths.iter().sum::<usize>() + 2 * widths.len();
    let widest = *widths.iter().max()?;
    let cell = widest + 2;
    if cell * 3 + indent >= line_width || (total <= 5 * cell && widest > 6) {
        return None;
    }
    // Aim at a square block, given that a character is 2.5 times as high as it is wide.
    let bias = (cell as f64 - total as f64 / entries.len() as f64).sqrt();
    let biased = (cell as f64 - 3.0 - bias).max(1.0);
    let square = ((2.5 * biased * entries.len() as f64).sqrt() / biased).round() as usize;
    let count = square.min((line_width - indent) / cell).min(compact * 4).min(15);
    if count <= 1 {
        return None;
    }
    let column_width = |column: usize| widths.iter().skip(column).step_by(count).copied().max().unwrap_or(0);
    let column_widths: Vec<usize> = (0..count).map(column_width).collect();
    let row = |cells: &[String]| {
        let mut row = String::new();
        for (column, cell) in cells.iter().enumerate() {
            let padding = " ".repeat(column_widths[column] - width(cell));
            row += &match (right_align, column + 1 == cells.len()) {
                (true, true) => format!("{padding}{cell}"),
                (true, false) => format!("{padding}{cell}, "),
                (false, true) => cell.clone(),
                (false, false) => format!("{cell}, {padding}"),
            };
        }
        row
    };
    Some(entries.chunks(count).map(row).collect())
}

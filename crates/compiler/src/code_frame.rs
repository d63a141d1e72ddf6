//! Showing a range of a template under an error.

use crate::util::{split_lines, utf16_offset};

/// Lines shown on each side of the first marked one.
const CONTEXT: usize = 2;

/// Vue's `generateCodeFrame`: the numbered lines around the bytes `start..end` of `source`, with those underlined.
pub fn code_frame(source: &str, start: usize, end: usize) -> String {
    let (start, end) = (utf16_offset(source, start) as isize, utf16_offset(source, end) as isize);
    let width = |line: &str| line.encode_utf16().count() as isize;
    let repeat = |text: &str, count: isize| text.repeat(count.max(0) as usize);
    let lines: Vec<&str> = split_lines(source).collect();

    // Vue counts every line break as one character, so its marks drift in CRLF text. So do these.
    let mut passed = 0;
    let Some(first) = lines.iter().position(|line| {
        passed += width(line) + 1;
        passed >= start
    }) else {
        return String::new();
    };

    let mut frame = Vec::new();
    for (index, line) in lines.iter().enumerate().skip(first.saturating_sub(CONTEXT)) {
        if index > first + CONTEXT && end <= passed {
            break;
        }
        frame.push(format!("{:<3}|  {line}", index + 1));
        if index == first {
            let indent = start - (passed - width(line)) + 1;
            let length = if end > passed { width(line) - indent } else { end - start };
            frame.push(format!("   |  {}{}", repeat(" ", indent), repeat("^", length)));
        } else if index > first {
            if end > passed {
                frame.push(format!("   |  {}", repeat("^", width(line).min(end - passed))));
            }
            passed += width(line) + 1;
        }
    }
    frame.join("\n")
}

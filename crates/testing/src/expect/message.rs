//! The parts that failure messages are made of, shared by built-in matchers and `this.utils`.

use boa_engine::{Context, JsResult, JsValue};

use super::equality::is_asymmetric;
use crate::diff::{self, Layout, text};
use crate::paint::{Ink, Paint};
use crate::pretty::{self, Options};
use crate::value::{Inspect, string};

/// A value that prints longer than this is printed again with less depth, then less width.
const MAX_LENGTH: usize = 10_000;
/// Longer strings are not compared character by character.
const MAX_DIFF_LENGTH: usize = 20_000;

pub(crate) fn paint(cx: &Context) -> Paint {
    Paint { enabled: crate::config(cx).colors }
}

/// A value on one line.
pub(crate) fn stringify_within(value: &JsValue, depth: usize, width: usize, cx: &mut Context) -> JsResult<String> {
    let options = Options { max_width: width, ..Options::for_messages().minified().with_depth(depth) };
    let text = pretty::format(value, &options, cx)
        .or_else(|_| pretty::format(value, &Options { call_to_json: false, ..options }, cx))?;
    match (text.len() >= MAX_LENGTH, depth, width) {
        (true, 2.., _) => stringify_within(value, depth / 2, width, cx),
        (true, _, 2..) => stringify_within(value, depth, width / 2, cx),
        _ => Ok(text),
    }
}

/// A value on one line. One that cannot be read must not hide the failure that it is part of.
pub(crate) fn stringify(value: &JsValue, cx: &mut Context) -> String {
    stringify_within(value, 10, 10, cx).unwrap_or_else(|_| format!("[unprintable {}]", value.type_of()))
}

/// A value in colour, with dots for the spaces that end a line.
pub(crate) fn show(value: &JsValue, ink: Ink, cx: &mut Context) -> String {
    paint(cx).with(ink, &map_trailing_space(&stringify(value, cx), |spaces| "·".repeat(spaces.chars().count())))
}

/// Replaces each stretch of white space that reaches the end of a line, but for its last line break.
pub(crate) fn map_trailing_space(text: &str, replace: impl Fn(&str) -> String) -> String {
    let (mut out, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(char::is_whitespace) {
        let after = rest[start..].trim_start();
        let spaces = &rest[start..rest.len() - after.len()];
        let end = if after.is_empty() { spaces.len() } else { spaces.rfind(['\n', '\r']).unwrap_or(0) };
        out += &rest[..start];
        if end > 0 {
            out += &replace(&spaces[..end]);
        }
        out += &spaces[end..];
        rest = after;
    }
    out + rest
}

/// `Name has type: …` and `Name has value: …`.
pub(crate) fn with_type(name: &str, value: &JsValue, shown: &str, cx: &mut Context) -> String {
    match value.type_name(cx) {
        Ok("null" | "undefined") | Err(_) => format!("{name} has value: {shown}"),
        Ok(kind) => format!("{name} has type:  {kind}\n{name} has value: {shown}"),
    }
}

pub(crate) fn matcher_error(hint: &str, general: &str, specific: Option<&str>, paint: Paint) -> String {
    let specific = specific.map(|specific| format!("\n\n{specific}")).unwrap_or_default();
    format!("{hint}\n\n{}: {general}{specific}", paint.bold("Matcher error"))
}

/// Lines of `label: text`, with the texts aligned.
pub(crate) fn rows(rows: &[(&str, &str)]) -> String {
    let width = rows.iter().map(|(label, _)| label.chars().count() + 1).max().unwrap_or(0);
    let lines: Vec<String> =
        rows.iter().map(|(label, text)| format!("{:width$} {text}", format!("{label}:"))).collect();
    lines.join("\n")
}

/// `three apples`.
pub(crate) fn pluralize(word: &str, count: f64) -> String {
    const WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen";
    let spelled = WORDS.split(' ').zip(0..).find(|&(_, value)| f64::from(value) == count);
    let number = spelled.map_or(count.to_string(), |(word, _)| word.to_owned());
    format!("{number} {word}{}", if count == 1.0 { "" } else { "s" })
}

/// The first line of a message, such as `expect(received).not.toBe(expected)`. The arguments come in colour.
#[derive(Default)]
pub(crate) struct Hint<'a> {
    pub name: &'a str,
    pub received: String,
    pub arguments: Vec<String>,
    pub comment: &'a str,
    pub is_not: bool,
    pub promise: &'a str,
}

impl Hint<'_> {
    pub(crate) fn print(&self, paint: Paint) -> String {
        let (mut out, mut dim) = (String::new(), "expect".to_owned());
        let mut bright = |dim: &mut String, before: &str, text: &str| {
            out += &paint.dim(&(std::mem::take(dim) + before));
            out += text;
        };
        if !self.received.is_empty() {
            bright(&mut dim, "(", &self.received);
            dim.push(')');
        }
        for modifier in [self.promise, if self.is_not { "not" } else { "" }] {
            if !modifier.is_empty() {
                bright(&mut dim, ".", modifier);
            }
        }
        if self.name.contains('.') {
            dim += self.name;
        } else {
            bright(&mut dim, ".", self.name);
        }
        dim.push('(');
        for (index, argument) in self.arguments.iter().enumerate() {
            bright(&mut dim, if index == 0 { "" } else { ", " }, argument);
        }
        dim.push(')');
        if !self.comment.is_empty() {
            dim += &format!(" // {}", self.comment);
        }
        out + &paint.dim(&dim)
    }
}

/// Whether a value prints over several lines that are worth comparing.
pub(crate) fn has_lines(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(matches!(value.type_name(cx)?, "object" | "array" | "map" | "set") && !is_asymmetric(value, cx)?)
}

/// Whether two values are alike enough for a diff of their lines.
pub(crate) fn comparable(expected: &JsValue, received: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(expected.type_name(cx)? == received.type_name(cx)?
        && has_lines(received, cx)?
        && !(expected.inherits_from_error(cx) && received.inherits_from_error(cx)))
}

/// A diff of two values where one helps, and otherwise both on a line each.
pub(crate) fn difference(values: [&JsValue; 2], labels: [&str; 2], expand: bool, cx: &mut Context) -> JsResult<String> {
    let ([expected, received], paint) = (values, paint(cx));
    let layout = Layout::new(paint, expand).counted(labels);
    let mut shown = [expected.clone(), received.clone()];
    if let (Some(a), Some(b)) = (expected.as_text(), received.as_text())
        && !(a.is_empty() || b.is_empty() || a == b)
    {
        if a.contains('\n') || b.contains('\n') {
            let short = a.len().max(b.len()) <= MAX_DIFF_LENGTH;
            return Ok(text::strings(&a, &b, &if short { layout.showing_whitespace() } else { layout }));
        }
        shown = text::highlight(&a, &b, paint).map(|text| string(&text));
    } else if comparable(expected, received, cx)? {
        let [a, b] = diff::hide_matches(expected, received, cx)?;
        let has_both =
            |diff: &String| diff.contains(&format!("- {}", labels[0])) && diff.contains(&format!("+ {}", labels[1]));
        if let Some(diff) = diff::values(&a, &b, &layout, cx)?.filter(has_both) {
            return Ok(diff);
        }
    }
    let received = match stringify(expected, cx) == stringify(received, cx) {
        true => "serializes to the same string".to_owned(),
        false => show(&shown[1], Ink::Received, cx),
    };
    Ok(rows(&[(labels[0], &show(&shown[0], Ink::Expected, cx)), (labels[1], &received)]))
}

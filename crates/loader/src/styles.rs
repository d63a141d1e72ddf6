//! The little that scripts can see of a style sheet: the classes of a CSS module, and a component's `v-bind()`s.

use serde_json::{Map, Value};

use crate::text::is_word_byte;

/// The class names of `css`, in CSS or a language with nesting, each with the name that `rename` gives it.
pub(crate) fn classes(css: &str, rename: impl Fn(&str) -> String) -> Map<String, Value> {
    let css = without_comments(css);
    let mut found = Map::new();
    // For each open block, the last class of each of its selectors, which `&-suffix` extends.
    let mut parents: Vec<Vec<String>> = Vec::new();
    let is_indented = !css.contains('{');
    for part in css.split_inclusive(|c| if is_indented { c == '\n' } else { matches!(c, '{' | '}' | ';') }) {
        if part.ends_with('}') {
            parents.pop();
        }
        if !(part.ends_with('{') || is_indented && part.trim_start().starts_with(['.', '&'])) {
            continue;
        }
        let mut last = Vec::new();
        for selector in part.split(',').filter(|_| !part.trim_start().starts_with('@')) {
            let mut names = Vec::new();
            for (at, mark) in selector.match_indices(['.', '&']) {
                let rest = &selector[at + 1..];
                let name = &rest[..rest.bytes().take_while(|&byte| is_word_byte(byte) || byte == b'-').count()];
                let in_attribute = selector[..at].rfind('[') > selector[..at].rfind(']');
                if mark == "&" {
                    names = parents.last().into_iter().flatten().map(|parent| format!("{parent}{name}")).collect();
                } else if !in_attribute && name.starts_with(|c: char| !c.is_ascii_digit()) {
                    names = vec![name.to_owned()];
                }
                found.extend(names.iter().map(|name| (name.clone(), rename(name).into())));
            }
            last.append(&mut names);
        }
        parents.push(last);
    }
    found
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    let head = parts.next().unwrap_or_default();
    let text: String =
        [head].into_iter().chain(parts.map(|part| part.split_once("*/").map_or("", |it| it.1))).collect();
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// Eight hexadecimal digits that stand for `text`, the same on every machine (FNV-1a).
pub(crate) fn short_hash(text: &str) -> String {
    format!(
        "{:08x}",
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    )
}

/// The expression inside each `v-bind()` of `css`.
pub(crate) fn bound_expressions(css: &str) -> Vec<String> {
    let css = without_comments(css);
    let expressions = css.split("v-bind(").skip(1).filter_map(|rest| {
        let mut depth = 1;
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        })?;
        let inner = rest[..end].trim();
        Some(['"', '\''].iter().find_map(|quote| inner.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(inner))
    });
    expressions.map(str::to_owned).collect()
}

//! Cutting CSS text into declarations and values. It stays text, and mistakes spread as far as they do in jsdom.

/// One `name: value` pair, as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    pub important: bool,
}

/// The characters of `text` that are outside quotes and comments, each with its offset and its depth in parentheses.
/// A quoted string counts as its opening quote, and one that never ends as NUL.
pub(super) fn structure(text: &str) -> impl Iterator<Item = (usize, u8, usize)> {
    let bytes = text.as_bytes();
    let (mut next, mut depth) = (0, 0_usize);
    std::iter::from_fn(move || {
        let (at, byte) = (next, *bytes.get(next)?);
        next += 1;
        let end = match byte {
            b'"' | b'\'' => {
                (next..bytes.len()).find(|&end| bytes[end] == byte && bytes[end - 1] != b'\\').map(|end| end + 1)
            }
            b'/' if bytes.get(next) == Some(&b'*') => text[at + 2..].find("*/").map(|end| at + end + 4),
            _ => Some(next),
        };
        next = end.unwrap_or(bytes.len());
        depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        Some((at, if end.is_some() { byte } else { 0 }, depth))
    })
}

/// The text without its comments; `None` if a string or comment never ends.
pub(super) fn strip_comments(text: &str) -> Option<String> {
    let mut out = String::with_capacity(text.len());
    let mut kept_from = Some(0);
    for (at, byte, _) in structure(text) {
        if byte == 0 {
            return None;
        }
        let start = *kept_from.get_or_insert(at);
        if byte == b'/' && text[at..].starts_with("/*") {
            out.push_str(&text[start..at]);
            kept_from = None;
        }
    }
    out.extend(kept_from.map(|start| &text[start..]));
    Some(out)
}

/// The declarations of a block; of those with one name, the last value in the first place. `None` if it is unreadable.
pub(super) fn parse_declarations(text: &str) -> Option<Vec<Declaration>> {
    let text = strip_comments(text)?;
    let mut declarations: Vec<Declaration> = Vec::new();
    let mut rest = &text[..];
    // A name runs to the next colon and a value is never empty, so a stray semicolon spoils what follows it.
    while let Some((colon, ..)) = structure(rest).find(|&(_, byte, _)| byte == b':') {
        let (name, tail) = (rest[..colon].trim(), &rest[colon + 1..]);
        let start = tail.find(|c: char| !c.is_ascii_whitespace() && c != ';')?;
        let mut marks =
            structure(tail).filter(|&(at, byte, depth)| at > start && matches!(byte, b';' | b'}') && depth == 0);
        let end = marks.next().map_or(tail.len(), |(at, ..)| at);
        let value = &tail[..end];
        if tail[end..].starts_with('}') || structure(value).last().is_some_and(|(.., depth)| depth > 0) {
            return None;
        }
        let important = structure(value)
            .find(|&(at, byte, depth)| byte == b'!' && depth == 0 && value[at..].starts_with("!important"));
        let value =
            important.map_or(value.into(), |(at, ..)| [&value[..at], &value[at + "!important".len()..]].concat());
        let declaration =
            Declaration { name: name.to_owned(), value: value.trim().to_owned(), important: important.is_some() };
        match declarations.iter_mut().find(|other| other.name == name) {
            Some(other) => *other = declaration,
            None => declarations.push(declaration),
        }
        rest = tail[end..].strip_prefix(';').unwrap_or_default();
    }
    Some(declarations)
}

/// The parts of a value between separators that are outside quotes and parentheses, trimmed.
pub(super) fn split(text: &str, is_separator: impl Fn(u8) -> bool) -> Vec<&str> {
    let ends = structure(text).filter(|&(_, byte, depth)| depth == 0 && is_separator(byte)).map(|(at, ..)| at);
    let mut start = 0;
    ends.chain([text.len()]).map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim()).collect()
}

/// The space-separated parts of a value.
pub(super) fn words(text: &str) -> Vec<&str> {
    let mut words = split(text, |byte| byte.is_ascii_whitespace());
    words.retain(|word| !word.is_empty());
    words
}

/// The comma-separated parts of a value.
pub(super) fn items(text: &str) -> Vec<&str> {
    split(text, |byte| byte == b',')
}

/// The name and arguments of `name(arguments)`.
pub(super) fn call(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?.split_once('(')
}

/// The text between matching quotes.
pub(super) fn unquote(text: &str) -> Option<&str> {
    ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote)))
}

/// The address in `url(address)`, if it needs no quotes.
pub(super) fn url(text: &str) -> Option<&str> {
    let address = call(text).filter(|(name, _)| *name == "url")?.1.trim_start();
    let address = unquote(address).unwrap_or(address);
    let is_special =
        |(at, c)| matches!(c, '(' | ')' | ' ' | '\t' | '\n' | '\'' | '"') && !address[..at].ends_with('\\');
    (!address.char_indices().any(is_special)).then_some(address)
}

/// A number as JavaScript prints it.
pub(super) fn number(value: f64) -> String {
    ryu_js::Buffer::new().format(value).to_owned()
}

/// The value rounded to a number of significant digits.
pub(super) fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

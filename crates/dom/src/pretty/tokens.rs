//! Splits markup into words and parts of tags. Marks of template languages, such as `{% … %}`, are never split.

use super::tag::keeps_content;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// `<div`, `</div` or `{{#if`.
    Open,
    /// `>`, `/>` or `}}`.
    Close,
    Attribute,
    Equals,
    Value,
    Comment,
    Text,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) line_breaks: usize,
    /// The blanks between the last line break, or the last token, and this one.
    pub(super) blanks: &'a str,
}

impl Token<'_> {
    pub(super) fn follows_space(&self) -> bool {
        self.line_breaks > 0 || !self.blanks.is_empty()
    }
}

pub(super) fn tokenize(mut rest: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut tag, mut inside) = ("", false);
    loop {
        let (space, after) = rest.split_at(rest.bytes().take_while(|&byte| is_blank(byte)).count());
        if after.is_empty() {
            return tokens;
        }
        let previous = tokens.last().map(|token| token.kind);
        let (kind, length) = match (inside, tag.starts_with('<')) {
            (true, true) => in_tag(after, previous),
            (true, false) if after.starts_with("}}") => (Kind::Close, 2),
            (true, false) => (Kind::Text, after.find("}}").unwrap_or(after.len())),
            (false, is_element) => in_content(after, (is_element && previous == Some(Kind::Close)).then(|| &tag[1..])),
        };
        let text;
        (text, rest) = after.split_at(length);
        match kind {
            Kind::Open => (tag, inside) = (text, true),
            Kind::Close => inside = false,
            _ => {}
        }
        let blanks = space.rsplit('\n').next().unwrap_or_default();
        tokens.push(Token { kind, text, line_breaks: space.matches('\n').count(), blanks });
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

fn in_tag(text: &str, previous: Option<Kind>) -> (Kind, usize) {
    match text.as_bytes() {
        [b'=', ..] => (Kind::Equals, 1),
        [quote @ (b'"' | b'\''), ..] => (Kind::Value, text.len().min(run(text, 1, true, |byte| byte == *quote) + 1)),
        [b'>', ..] => (Kind::Close, 1),
        [b'/', b'>', ..] => (Kind::Close, 2),
        [b'/', ..] => (Kind::Text, word(text)),
        _ => {
            let kind = if previous == Some(Kind::Equals) { Kind::Value } else { Kind::Attribute };
            (kind, run(text, 0, true, |byte| is_blank(byte) || matches!(byte, b'=' | b'/' | b'>')))
        }
    }
}

/// `element` names the tag that has just ended, if one has.
fn in_content(text: &str, element: Option<&str>) -> (Kind, usize) {
    if text.starts_with("{{!") {
        return (Kind::Comment, template_mark(text, true).unwrap_or(text.len()));
    }
    if text.starts_with("{{") {
        return (Kind::Open, text.find([' ', '\t', '\n', '}']).unwrap_or(text.len()));
    }
    let length = element.map(|name| raw_content(text, name)).filter(|&length| length > 0).unwrap_or_else(|| word(text));
    if length > 0 {
        return (Kind::Text, length);
    }
    if let Some(length) = comment(text) {
        return (Kind::Comment, length);
    }
    let name = if text.starts_with("</") { 2 } else { 1 };
    (Kind::Open, run(text, name, true, |byte| is_blank(byte) || matches!(byte, b'/' | b'>')))
}

fn raw_content(text: &str, element: &str) -> usize {
    let name = element.to_lowercase();
    let is_code = name == "script" || name == "style";
    if is_code && let Some(length) = comment(text) {
        return length;
    }
    if !is_code && !keeps_content(&name) {
        return 0;
    }
    let closes = |&at: &usize| {
        text[at + 2..].split_at_checked(name.len()).is_some_and(|(found, after)| {
            found.eq_ignore_ascii_case(&name) && after.trim_start_matches([' ', '\t', '\n']).starts_with('>')
        })
    };
    text.match_indices("</").map(|(at, _)| at).find(closes).unwrap_or(text.len())
}

fn word(text: &str) -> usize {
    run(text, 0, false, |byte| is_blank(byte) || byte == b'<')
}

/// Where the run from `at` ends, stepping over template marks. `{{` ends it unless `moustaches` are stepped over too.
fn run(text: &str, mut at: usize, moustaches: bool, ends: impl Fn(u8) -> bool) -> usize {
    while let Some(&byte) = text.as_bytes().get(at) {
        if matches!(byte, b'<' | b'{') {
            if let Some(length) = template_mark(&text[at..], moustaches) {
                at += length;
                continue;
            }
            if text[at..].starts_with("{{") {
                break;
            }
        }
        if ends(byte) {
            break;
        }
        at += 1;
    }
    at
}

fn template_mark(text: &str, moustaches: bool) -> Option<usize> {
    if let Some(body) = text.strip_prefix("<%")
        && let Some(first) = body.chars().next().filter(|&first| first != '%')
    {
        let start = 2 + first.len_utf8();
        let end = text[start..].match_indices("%>").find(|&(at, _)| at > 0 && text.as_bytes()[start + at - 1] != b'%');
        return Some(end.map_or(text.len(), |(at, _)| start + at + 2));
    }
    let marks = [("{{!--", "--}}"), ("{{", "}}"), ("<?=", "?>"), ("<?php", "?>"), ("{#", "#}"), ("{%", "%}")];
    delimited(text, &marks[if moustaches { 0 } else { 2 }..])
}

fn comment(text: &str) -> Option<usize> {
    let length = delimited(text, &[("<!--", "-->"), ("<![cdata[", "]]>"), ("<![", "]>"), ("<?", "?>")])?;
    if &text[..length] == "<!-- beautify ignore:start -->" {
        return delimited(text, &[(&text[..length], "<!-- beautify ignore:end -->")]);
    }
    Some(length)
}

/// The length of the first of these spans that `text` starts with. One that is never closed takes the rest.
fn delimited(text: &str, spans: &[(&str, &str)]) -> Option<usize> {
    spans.iter().find_map(|(open, close)| {
        let body = text.strip_prefix(open)?;
        Some(body.find(close).map_or(text.len(), |at| open.len() + at + close.len()))
    })
}

//! Interpolations: `a {{ b }}` becomes the tokens `"a "` and `b`.

use std::borrow::Cow;

use super::filter::parse_filters;
use crate::ast::{Expr, Span, Token};
use crate::js::{self, map_cow};
use crate::options::Options;

/// Finds what stands between each pair of delimiters.
struct Interpolations<'t> {
    text: &'t str,
    at: usize,
    open: &'t str,
    close: &'t str,
    /// Only Vue's default delimiters can hold a CRLF.
    allows_crlf: bool,
}

impl<'t> Interpolations<'t> {
    fn new(text: &'t str, options: &'t Options) -> Self {
        let (open, close) = options.delimiters.as_ref().map_or(("{{", "}}"), |(open, close)| (open, close));
        Self { text, at: 0, open, close, allows_crlf: options.delimiters.is_none() }
    }

    fn next_open(&self) -> Option<usize> {
        let rest = &self.text.as_bytes()[self.at..];
        let Some(&first) = self.open.as_bytes().first() else { return Some(self.at) };
        memchr::memchr_iter(first, rest).find(|&at| rest[at..].starts_with(self.open.as_bytes())).map(|at| self.at + at)
    }
}

impl Iterator for Interpolations<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        'search: loop {
            let start = self.next_open()? + self.open.len();
            for (offset, c) in self.text[start..].char_indices() {
                let end = start + offset + c.len_utf8();
                let rest = &self.text[end..];
                if c != '\n' && js::is_line_terminator(c) && !(c == '\r' && self.allows_crlf && rest.starts_with('\n'))
                {
                    self.at = end;
                    continue 'search;
                }
                if rest.as_bytes().first() == self.close.as_bytes().first() && rest.starts_with(self.close) {
                    self.at = end + self.close.len();
                    return Some(Span::new(start, end));
                }
            }
            return None;
        }
    }
}

pub(super) fn has_interpolation(text: &str, options: &Options) -> bool {
    Interpolations::new(text, options).next().is_some()
}

/// The tokens of `text`, if it has an interpolation. `text` is what the `span` of `source` was decoded to.
pub(super) fn parse_text<'a>(text: &Cow<'a, str>, source: &str, span: Span, options: &Options) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let literal = |start, end| (start < end).then(|| Token::Text(map_cow(text, |text| text[start..end].into())));
    let interpolations = Interpolations::new(text, options);
    let (open, close) = (interpolations.open.len(), interpolations.close.len());
    // Decoding moves interpolations, so their places come from a second search of the source.
    let mut originals = matches!(text, Cow::Owned(_)).then(|| Interpolations::new(&source[span.range()], options));
    let mut copied = 0;
    for inside in interpolations {
        tokens.extend(literal(copied, inside.start - open));
        let place = originals.as_mut().map_or(Some(inside), Iterator::next).map_or(span, |place| {
            let written = &source[span.start + place.start..span.start + place.end];
            let start = span.start + place.end - js::trim_start(written).len();
            Span::new(start, start + js::trim(written).len())
        });
        let code = map_cow(text, |text| parse_filters(js::trim(&text[inside.range()])));
        tokens.push(Token::Binding(Expr::new(code, place)));
        copied = inside.end + close;
    }
    if !tokens.is_empty() {
        tokens.extend(literal(copied, text.len()));
    }
    tokens
}

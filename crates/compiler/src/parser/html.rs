//! The tokenizer. Unlike an HTML5 parser it keeps the case of names and never moves an element.
//!
//! It accepts what [Vue's] does, including what that makes of broken markup.
//!
//! [Vue's]: https://github.com/vuejs/vue/blob/v2.7.16/src/compiler/parser/html-parser.ts

use memchr::{memchr, memchr_iter, memchr2, memrchr};
use rustc_hash::FxHashMap;

use super::entities::decode_attr;
use crate::ast::{Expr, RawAttr, Span};
use crate::js::{self, is_space, is_word, split_while};
use crate::limits::MAX_ELEMENT_DEPTH;
use crate::message::Message;
use crate::options::Options;
use crate::util::{can_be_left_open_tag, is_non_phrasing_tag, is_unary_tag};

/// What receives the tokens. An error stops the tokenizer.
pub(crate) trait Sink<'a> {
    fn start(&mut self, tag: &'a str, attrs: Vec<RawAttr<'a>>, unary: bool, span: Span) -> Result<(), Message>;
    fn end(&mut self, span: Span);
    /// `is_located` is false where Vue loses track of the text's position.
    fn chars(&mut self, span: Span, is_located: bool) -> Result<(), Message>;
    fn comment(&mut self, text: &'a str, span: Span);
    fn warn(&mut self, message: Message);
}

/// Tokenizes `source` from `start`. Without `options`, it knows nothing of void elements and implied end tags.
pub(crate) fn parse_html<'a>(
    source: &'a str,
    start: usize,
    options: Option<&Options>,
    sink: &mut impl Sink<'a>,
) -> Result<(), Message> {
    let last_angle = memrchr(b'>', source.as_bytes()).unwrap_or(0);
    let (stack, deep_tags) = (Vec::with_capacity(16), FxHashMap::default());
    Tokenizer { source, at: start, options, sink, stack, deep_tags, last_angle, argument_stop: 0 }.run()
}

struct Tokenizer<'a, 'b, S> {
    source: &'a str,
    at: usize,
    options: Option<&'b Options>,
    sink: &'b mut S,
    stack: Vec<(&'a str, Span)>,
    // The rest spares searches that would fail again and again on broken input.
    /// How many of each tag are open past `MAX_ELEMENT_DEPTH`, as the void elements of a `.vue` file can be.
    deep_tags: FxHashMap<String, usize>,
    /// The last `>`.
    last_angle: usize,
    /// The `]` or `=` that the latest search for the end of a dynamic argument found.
    argument_stop: usize,
}

impl<'a, S: Sink<'a>> Tokenizer<'a, '_, S> {
    fn run(&mut self) -> Result<(), Message> {
        while self.at < self.source.len() {
            let before = self.at;
            match self.open_tag().filter(|tag| is_any_of(tag, &["script", "style", "textarea"])) {
                Some(tag) => self.raw_text(tag)?,
                None if self.markup()? => {}
                None => self.text()?,
            }
            if self.at == before {
                self.sink.chars(Span::new(before, self.source.len()), false)?;
                if self.stack.is_empty() {
                    let msg = format!("Mal-formatted tag at end of template: \"{}\"", self.rest());
                    self.sink.warn(Message::at(msg, self.source.len()));
                }
                break;
            }
        }
        self.abandon_from(0, Span::new(self.at, self.at));
        Ok(())
    }

    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn open_tag(&self) -> Option<&'a str> {
        self.stack.last().map(|&(tag, _)| tag)
    }

    fn offset_of(&self, rest: &str) -> usize {
        self.source.len() - rest.len()
    }

    /// Reads a tag, comment or doctype, if one is next. A start tag that never ends is dropped as far as it goes.
    fn markup(&mut self) -> Result<bool, Message> {
        let (start, rest) = (self.at, self.rest());
        match rest.as_bytes() {
            [b'<', b'!', ..] => Ok(self.declaration()),
            [b'<', b'/', ..] => {
                let Some(tag) = self.end_tag_at(start) else { return Ok(false) };
                self.at += memchr(b'>', rest.as_bytes()).map_or(rest.len(), |angle| angle + 1);
                self.end_tag(tag, Span::new(start, self.at)).map(|()| true)
            }
            [b'<', ..] => self.start_tag(),
            _ => Ok(false),
        }
    }

    fn declaration(&mut self) -> bool {
        let (start, rest) = (self.at, self.rest());
        let length = if rest.starts_with("<!--") {
            rest.find("-->").map(|close| {
                self.sink.comment(&rest[close.min(4)..close.max(4)], Span::new(start, start + close + 3));
                close + 3
            })
        } else if rest.starts_with("<![") {
            rest.find("]>").map(|close| close + 2)
        } else if rest.get(..10).is_some_and(|word| word.eq_ignore_ascii_case("<!doctype ")) && start < self.last_angle
        {
            rest.find('>').filter(|&close| close > 10).map(|close| close + 1)
        } else {
            None
        };
        self.at += length.unwrap_or(0);
        length.is_some()
    }

    fn end_tag_at(&self, at: usize) -> Option<&'a str> {
        qualified_name(self.source[at..].strip_prefix("</")?).filter(|_| at < self.last_angle)
    }

    fn opens_markup(&self, at: usize) -> bool {
        match &self.source.as_bytes()[at..] {
            [b'<', b'/', ..] => self.end_tag_at(at).is_some(),
            [b'<', b'!', b'-', b'-', ..] | [b'<', b'!', b'[', ..] => true,
            [b'<', initial, ..] => is_name_start(*initial),
            _ => false,
        }
    }

    /// Reads up to the next markup, or else up to the last `<`.
    fn text(&mut self) -> Result<(), Message> {
        let start = self.at;
        let mut end = self.source.len();
        for angle in memchr_iter(b'<', self.rest().as_bytes()) {
            end = start + angle;
            if self.opens_markup(end) {
                break;
            }
        }
        self.at = end;
        if end > start { self.sink.chars(Span::new(start, end), true) } else { Ok(()) }
    }

    fn raw_text(&mut self, tag: &'a str) -> Result<(), Message> {
        let rest = self.rest().as_bytes();
        let close = memchr_iter(b'<', rest).find(|&angle| match &rest[angle..] {
            [b'<', b'/', name @ ..] => {
                name.get(..tag.len()).is_some_and(|name| name.eq_ignore_ascii_case(tag.as_bytes()))
            }
            _ => false,
        });
        let mut end_tag = Span::new(self.at, self.at);
        if let Some(close) = close
            && let Some(angle) = memchr(b'>', &rest[close..])
        {
            end_tag = Span::new(self.at + close, self.at + close + angle + 1);
            self.skip_first_newline(tag);
            self.sink.chars(Span::new(self.at, end_tag.start), false)?;
            self.at = end_tag.end;
        }
        self.end_tag(tag, end_tag)
    }

    fn skip_first_newline(&mut self, tag: &str) {
        if self.rest().starts_with('\n') && is_any_of(tag, &["pre", "textarea"]) {
            self.at += 1;
        }
    }

    fn start_tag(&mut self) -> Result<bool, Message> {
        let start = self.at;
        let Some(tag) = qualified_name(&self.rest()[1..]) else { return Ok(false) };
        self.at += 1 + tag.len();
        let mut attrs = Vec::new();
        let self_closing = loop {
            let rest = js::trim_start(self.rest());
            if let Some(after) = rest.strip_prefix('>').or_else(|| rest.strip_prefix("/>")) {
                self.at = self.offset_of(after);
                break rest.starts_with('/');
            }
            let Some(attr) = self.attribute(tag, rest) else { return Ok(false) };
            self.at = attr.span.end;
            attrs.push(attr);
        };

        let (span, here) = (Span::new(start, self.at), Span::new(self.at, self.at));
        let expect_html = self.options.is_some();
        if expect_html && self.open_tag() == Some("p") && is_non_phrasing_tag(tag) {
            self.close_top(here);
        }
        if expect_html && self.open_tag() == Some(tag) && can_be_left_open_tag(tag) {
            self.close_top(here);
        }
        let unary = self_closing || (expect_html && is_unary_tag(tag));
        if !unary {
            if self.stack.len() >= MAX_ELEMENT_DEPTH {
                *self.deep_tags.entry(tag.to_lowercase()).or_default() += 1;
            }
            self.stack.push((tag, span));
        }
        self.sink.start(tag, attrs, unary, span)?;
        self.skip_first_newline(tag);
        Ok(true)
    }

    fn attribute(&mut self, tag: &str, text: &'a str) -> Option<RawAttr<'a>> {
        let argument = self.dynamic_argument(text).unwrap_or(0);
        let name = &text[..argument + word_length(&text[argument..], b'/')];
        if name.is_empty() {
            return None;
        }
        let name_end = self.offset_of(text) + name.len();
        let (value, end) =
            self.attribute_value(&text[name.len()..]).unwrap_or((Span::new(name_end, name_end), name_end));
        let decode_newlines = self.options.is_some_and(|options| match (tag, name) {
            ("a", "href") => options.should_decode_newlines_for_href,
            _ => options.should_decode_newlines,
        });
        let value = Expr::new(decode_attr(&self.source[value.range()], decode_newlines), value);
        // Vue's range skips one character, however much white space there is.
        let start = self.source.ceil_char_boundary(self.at + 1);
        Some(RawAttr { name, value, span: Span::new(start, end), taken: false })
    }

    /// The length of a prefix like `:[any thing]`, which may hold what other names cannot.
    fn dynamic_argument(&mut self, text: &str) -> Option<usize> {
        let after_prefix = match text.as_bytes() {
            [b'@' | b':' | b'#', ..] => &text[1..],
            [b'v', b'-', ..] => {
                let (name, rest) = split_while(&text[2..], |byte| is_word(byte) || byte == b'-');
                rest.strip_prefix(':').filter(|_| !name.is_empty())?
            }
            _ => return None,
        };
        let argument = after_prefix.strip_prefix('[').filter(|rest| !rest.is_empty() && !rest.starts_with('='))?;
        let (bytes, from) = (self.source.as_bytes(), self.offset_of(argument) + 1);
        if self.argument_stop < from {
            self.argument_stop = memchr2(b']', b'=', &bytes[from..]).map_or(bytes.len(), |stop| from + stop);
        }
        (bytes.get(self.argument_stop) == Some(&b']')).then(|| self.argument_stop + 1 - self.offset_of(text))
    }

    /// The value after an attribute's name, and where the attribute ends.
    fn attribute_value(&self, text: &str) -> Option<(Span, usize)> {
        let text = js::trim_start(js::trim_start(text).strip_prefix('=')?);
        let start = self.offset_of(text);
        match *text.as_bytes().first()? {
            quote @ (b'"' | b'\'') => {
                let close = 1 + memchr(quote, &text.as_bytes()[1..])?;
                let after = split_while(&text[close..], |byte| byte == quote).1;
                Some((Span::new(start + 1, start + close), self.offset_of(after)))
            }
            _ => {
                let end = start + word_length(text, b'`');
                (end > start).then_some((Span::new(start, end), end))
            }
        }
    }

    fn end_tag(&mut self, tag: &'a str, span: Span) -> Result<(), Message> {
        let is_deep = self.stack.len() > MAX_ELEMENT_DEPTH && self.deep_tags.get(&tag.to_lowercase()) > Some(&0);
        let candidates = if is_deep { &self.stack } else { &self.stack[..self.stack.len().min(MAX_ELEMENT_DEPTH)] };
        let matches = |open: &str| {
            open.eq_ignore_ascii_case(tag) || (!tag.is_ascii() && open.to_lowercase() == tag.to_lowercase())
        };
        if let Some(position) = candidates.iter().rposition(|(open, _)| matches(open)) {
            self.abandon_from(position + 1, span);
            self.close_top(span);
        } else if tag.eq_ignore_ascii_case("br") {
            self.sink.start(tag, Vec::new(), true, span)?;
        } else if tag.eq_ignore_ascii_case("p") {
            self.sink.start(tag, Vec::new(), false, span)?;
            self.sink.end(span);
        }
        Ok(())
    }

    /// Closes the elements from `depth` down, which lack their end tags.
    fn abandon_from(&mut self, depth: usize, span: Span) {
        while let Some(&(tag, start_tag)) = self.stack[depth..].last() {
            self.sink.warn(Message::new(format!("tag <{tag}> has no matching end tag."), Some(start_tag)));
            self.close_top(span);
        }
    }

    fn close_top(&mut self, span: Span) {
        if let Some((tag, _)) = self.stack.pop()
            && self.stack.len() >= MAX_ELEMENT_DEPTH
        {
            self.deep_tags.entry(tag.to_lowercase()).and_modify(|count| *count -= 1);
        }
        self.sink.end(span);
    }
}

fn is_any_of(tag: &str, names: &[&str]) -> bool {
    names.iter().any(|name| tag.eq_ignore_ascii_case(name))
}

/// The length of an attribute's name or bare value: up to white space, a quote, `<`, `>`, `=` or `also`.
#[inline]
pub(super) fn word_length(text: &str, also: u8) -> usize {
    let ends_word = |c| matches!(c, '"' | '\'' | '<' | '>' | '=') || c == also as char || is_space(c);
    let (ascii, rest) = split_while(text, |byte| byte.is_ascii() && !ends_word(byte as char));
    if rest.as_bytes().first().is_none_or(u8::is_ascii) {
        ascii.len()
    } else {
        text.find(ends_word).unwrap_or(text.len())
    }
}

/// The tag name, with any `prefix:`, that `text` starts with.
fn qualified_name(text: &str) -> Option<&str> {
    let first = name_length(text)?;
    let second = text[first..].strip_prefix(':').and_then(name_length);
    Some(&text[..first + second.map_or(0, |length| length + 1)])
}

fn name_length(text: &str) -> Option<usize> {
    is_name_start(*text.as_bytes().first()?).then(|| text.find(|c| !is_name_part(c)).unwrap_or(text.len()))
}

fn is_name_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

/// The characters of a custom element's name, within the Basic Multilingual Plane.
fn is_name_part(c: char) -> bool {
    if c.is_ascii() {
        return is_word(c as u8) || c == '-' || c == '.';
    }
    crate::is_name_letter(c)
}

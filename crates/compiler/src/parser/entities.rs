//! Character references in attribute values and text.

use std::borrow::Cow;

use crate::options::Build;

/// What Vue decodes in attribute values. It decodes the last two only on request.
const ATTRIBUTE_ENTITIES: [(&str, char); 7] =
    [("lt;", '<'), ("gt;", '>'), ("quot;", '"'), ("amp;", '&'), ("#39;", '\''), ("#10;", '\n'), ("#9;", '\t')];

pub(super) fn decode_attr(value: &str, decode_newlines: bool) -> Cow<'_, str> {
    let entities = &ATTRIBUTE_ENTITIES[..if decode_newlines { 7 } else { 5 }];
    let mut decoded = String::new();
    let mut copied = 0;
    for ampersand in memchr::memchr_iter(b'&', value.as_bytes()) {
        if let Some((name, c)) = entities.iter().find(|(name, _)| value[ampersand + 1..].starts_with(name)) {
            decoded.push_str(&value[copied..ampersand]);
            decoded.push(*c);
            copied = ampersand + 1 + name.len();
        }
    }
    if copied == 0 { value.into() } else { (decoded + &value[copied..]).into() }
}

pub(super) fn decode_text(text: &str, build: Build) -> Cow<'_, str> {
    if build == Build::Browser && memchr::memchr3(b'<', b'\r', 0, text.as_bytes()).is_some() {
        text_content(&text.replace("\r\n", "\n").replace('\r', "\n")).into()
    } else {
        htmlize::unescape(text)
    }
}

/// The `textContent` of an element whose `innerHTML` is set to `html`.
fn text_content(html: &str) -> String {
    let mut text = String::new();
    let mut rest = html;
    while let Some(angle) = rest.find('<') {
        text.push_str(&htmlize::unescape(&rest[..angle]));
        rest = skip_markup(&rest[angle..]).unwrap_or_else(|| {
            text.push('<');
            &rest[angle + 1..]
        });
    }
    (text + &htmlize::unescape(rest)).replace('\0', "")
}

/// What follows the tag or comment that `html` starts with. One that never ends takes all the rest.
fn skip_markup(html: &str) -> Option<&str> {
    let after = |close: &str| html[2..].split_once(close).map_or("", |(_, rest)| rest);
    match &html.as_bytes()[1..] {
        [b'!', b'-', b'-', ..] => Some(after("-->")),
        [initial, ..] | [b'/', initial, ..] if initial.is_ascii_alphabetic() => Some(skip_tag(html)),
        [b'!' | b'?', ..] | [b'/', _, ..] => Some(after(">")),
        _ => None,
    }
}

fn skip_tag(mut html: &str) -> &str {
    while let Some(stop) = html.find(['>', '=']) {
        let rest = &html[stop + 1..];
        if html.as_bytes()[stop] == b'>' {
            return rest;
        }
        html = rest.trim_ascii_start();
        if let Some(quote @ ('"' | '\'')) = html.chars().next() {
            html = html[1..].split_once(quote).map_or("", |(_, rest)| rest);
        }
    }
    ""
}

//! Character references in attribute values and text.

use std::borrow::Cow;

use html5ever::tendril::TendrilSink;
use html5ever::{ParseOpts, QualName, local_name, ns};
use markup5ever_rcdom::{NodeData, RcDom};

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
    let is_markup = |at: usize| !text[at..].starts_with("< ");
    if build == Build::Browser && memchr::memchr3_iter(b'<', b'\r', 0, text.as_bytes()).any(is_markup) {
        text_content(text).into()
    } else {
        htmlize::unescape(text)
    }
}

/// The `textContent` of a `<div>` whose `innerHTML` is set to `html`.
fn text_content(html: &str) -> String {
    let mut options = ParseOpts::default();
    options.tokenizer.discard_bom = false;
    let div = QualName::new(None, ns!(html), local_name!("div"));
    let dom = html5ever::parse_fragment(RcDom::default(), options, div, Vec::new(), true).one(html);
    let (mut text, mut stack) = (String::new(), vec![dom.document.clone()]);
    while let Some(node) = stack.pop() {
        if let NodeData::Text { contents } = &node.data {
            text.push_str(&contents.borrow());
        }
        stack.extend(node.children.borrow().iter().rev().cloned());
    }
    text
}

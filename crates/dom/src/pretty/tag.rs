//! What the layout knows about each tag.

use super::embedded::Language;
use super::is_space;
use super::tokens::{Kind, Token};

const INLINE: &[&str] = &[
    "a", "abbr", "acronym", "area", "audio", "b", "bdi", "bdo", "big", "br", "button", "canvas", "cite", "code",
    "data", "datalist", "del", "dfn", "em", "embed", "i", "iframe", "img", "input", "ins", "kbd", "keygen", "label",
    "map", "mark", "math", "meter", "noscript", "object", "output", "progress", "q", "ruby", "s", "samp", "select",
    "small", "span", "strike", "strong", "sub", "sup", "svg", "template", "text", "textarea", "time", "tt", "u", "var",
    "video", "wbr",
];
const VOID: &[&str] = &[
    "!doctype", "?xml", "area", "base", "basefont", "br", "col", "embed", "hr", "img", "input", "isindex", "keygen",
    "link", "menuitem", "meta", "param", "source", "track", "wbr",
];

fn is_verbatim(name: &str) -> bool {
    matches!(name, "code" | "pre" | "em" | "strong" | "span")
}

pub(super) fn keeps_content(name: &str) -> bool {
    name == "textarea" || is_verbatim(name)
}

/// An open element that a start tag ends, unless one of the others lies in between.
type Implied = (&'static str, &'static [&'static str]);

/// The elements whose end tag may be left out before the start tag `name`; the first one found is ended.
pub(super) fn implied_ends(name: &str) -> &'static [Implied] {
    const TABLE: &[&str] = &["table"];
    const ROW: &[&str] = &["table", "thead", "tbody", "tfoot", "tr"];
    match name {
        "body" => &[("head", &[])],
        "li" => &[("li", &["ol", "ul"])],
        "dd" | "dt" => &[("dt", &["dl"]), ("dd", &["dl"])],
        "rp" | "rt" => &[("rt", &["ruby", "rtc"]), ("rp", &["ruby", "rtc"])],
        "optgroup" => &[("optgroup", &["select"])],
        "option" => &[("option", &["select", "datalist", "optgroup"])],
        "colgroup" => &[("caption", TABLE)],
        "thead" => &[("caption", TABLE), ("colgroup", TABLE)],
        "tbody" | "tfoot" => &[("caption", TABLE), ("colgroup", TABLE), ("thead", TABLE), ("tbody", TABLE)],
        "tr" => &[("caption", TABLE), ("colgroup", TABLE), ("tr", &["table", "thead", "tbody", "tfoot"])],
        "td" | "th" => &[("td", ROW), ("th", ROW)],
        _ => &[],
    }
}

/// A start tag, an end tag, a comment or a `{{ }}` mark.
#[derive(Default)]
pub(super) struct Tag {
    /// In lower case, with the slash of an end tag.
    pub(super) label: String,
    pub(super) is_moustache: bool,
    pub(super) is_inline: bool,
    /// True for an end tag, and for a tag that ends itself.
    pub(super) ends: bool,
    /// Neither starts nor ends content.
    pub(super) is_empty: bool,
    /// The tag itself is kept as written, like its content.
    pub(super) is_verbatim: bool,
    pub(super) keeps_content: bool,
    /// Its `>` is still to come.
    pub(super) is_unfinished: bool,
    pub(super) indents: bool,
    pub(super) language: Option<Language>,
}

impl Tag {
    /// `close` is the token that finishes it, if any does.
    pub(super) fn new(open: &Token, close: Option<&Token>) -> Self {
        let is_comment = open.kind == Kind::Comment;
        let moustache = open.text.strip_prefix("{{");
        let block = moustache.and_then(|text| text.strip_prefix(['#', '^']));
        let (text, end) = match moustache {
            Some(text) => (block.filter(|name| !name.is_empty()).unwrap_or(text), '}'),
            None => (&open.text[1..], '>'),
        };
        let label = text.split(|c| is_space(c) || c == end).next().unwrap_or_default().to_lowercase();
        let starts = !label.starts_with('/');
        let ends = !starts
            || close.is_some_and(|close| close.text == "/>")
            || (moustache.is_some() && block.is_none())
            || VOID.binary_search(&label.as_str()).is_ok();
        let is_empty = is_comment || (starts && ends);
        let is_verbatim = !is_comment && is_verbatim(&label);
        let mut tag = Self {
            is_moustache: moustache.is_some(),
            ends,
            is_empty,
            is_verbatim,
            keeps_content: is_verbatim || (!is_empty && keeps_content(&label)),
            is_unfinished: !is_comment,
            label,
            ..Self::default()
        };
        tag.is_inline = tag.is_moustache || INLINE.binary_search(&tag.name()).is_ok();
        tag
    }

    pub(super) fn name(&self) -> &str {
        self.label.strip_prefix('/').unwrap_or(&self.label)
    }
}

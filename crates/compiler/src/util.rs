//! The tables and name conversions that Vue's compiler and runtime share.

use std::borrow::Cow;

use crate::js::is_word;

/// Defines a predicate for a set of names.
macro_rules! name_set {
    ($(#[$doc:meta])* $vis:vis $name:ident: $($word:literal)+) => {
        $(#[$doc])*
        $vis fn $name(name: &str) -> bool {
            matches!(name, $($word)|+)
        }
    };
}

name_set! {
    /// Whether Vue knows the tag, in this case, as HTML.
    pub is_html_tag:
    "a" "abbr" "address" "area" "article" "aside" "audio" "b" "base" "bdi" "bdo" "blockquote" "body" "br" "button"
    "canvas" "caption" "cite" "code" "col" "colgroup" "content" "data" "datalist" "dd" "del" "details" "dfn" "dialog"
    "div" "dl" "dt" "element" "em" "embed" "fieldset" "figcaption" "figure" "footer" "form" "h1" "h2" "h3" "h4" "h5"
    "h6" "head" "header" "hgroup" "hr" "html" "i" "iframe" "img" "input" "ins" "kbd" "label" "legend" "li" "link"
    "main" "map" "mark" "menu" "menuitem" "meta" "meter" "nav" "noscript" "object" "ol" "optgroup" "option" "output"
    "p" "param" "picture" "pre" "progress" "q" "rp" "rt" "rtc" "ruby" "s" "samp" "script" "section" "select" "shadow"
    "small" "source" "span" "strong" "style" "sub" "summary" "sup" "table" "tbody" "td" "template" "textarea" "tfoot"
    "th" "thead" "time" "title" "tr" "track" "u" "ul" "var" "video" "wbr"
}

name_set! {
    is_lower_case_svg:
    "animate" "circle" "clippath" "cursor" "defs" "desc" "ellipse" "filter" "font-face" "foreignobject" "g" "glyph"
    "image" "line" "marker" "mask" "missing-glyph" "path" "pattern" "polygon" "polyline" "rect" "svg" "switch"
    "symbol" "text" "textpath" "tspan" "use" "view"
}

name_set! {
    /// Whether the tag never has an end tag.
    pub is_unary_tag:
    "area" "base" "br" "col" "embed" "frame" "hr" "img" "input" "isindex" "keygen" "link" "meta" "param" "source"
    "track" "wbr"
}

name_set! {
    /// Whether the tag closes an open element of its own kind.
    pub(crate) can_be_left_open_tag: "colgroup" "dd" "dt" "li" "options" "p" "source" "td" "tfoot" "th" "thead" "tr"
}

name_set! {
    /// Whether the tag closes an open `<p>`.
    pub(crate) is_non_phrasing_tag:
    "address" "article" "aside" "base" "blockquote" "body" "caption" "col" "colgroup" "dd" "details" "dialog" "div"
    "dl" "dt" "fieldset" "figcaption" "figure" "footer" "form" "h1" "h2" "h3" "h4" "h5" "h6" "head" "header" "hgroup"
    "hr" "html" "legend" "li" "menuitem" "meta" "optgroup" "option" "param" "rp" "rt" "source" "style" "summary"
    "tbody" "td" "tfoot" "th" "thead" "title" "tr" "track"
}

name_set! {
    /// Whether the attribute is either present or absent.
    pub is_boolean_attr:
    "allowfullscreen" "async" "autofocus" "autoplay" "checked" "compact" "controls" "declare" "default"
    "defaultchecked" "defaultmuted" "defaultselected" "defer" "disabled" "enabled" "formnovalidate" "hidden"
    "indeterminate" "inert" "ismap" "itemscope" "loop" "multiple" "muted" "nohref" "noresize" "noshade" "novalidate"
    "nowrap" "open" "pauseonexit" "readonly" "required" "reversed" "scoped" "seamless" "selected" "sortable"
    "truespeed" "typemustmatch" "visible"
}

name_set! {
    /// Whether the attribute is spelled out as `"true"` or `"false"`.
    pub is_enumerated_attr: "contenteditable" "draggable" "spellcheck"
}

name_set! {
    /// Whether an `<input>` of this type holds plain text, so that it can be patched into another that does.
    pub is_text_input_type: "email" "number" "password" "search" "tel" "text" "url"
}

/// Whether the tag, in any case, is one of the SVG elements that Vue knows.
pub fn is_svg(tag: &str) -> bool {
    if tag.bytes().any(|byte| byte.is_ascii_uppercase()) {
        is_lower_case_svg(&tag.to_ascii_lowercase())
    } else {
        is_lower_case_svg(tag)
    }
}

/// Whether the tag names an element, and so cannot name a component.
pub fn is_reserved_tag(tag: &str) -> bool {
    is_html_tag(tag) || is_svg(tag)
}

/// Whether the tag, in any case, is `slot` or `component`.
pub fn is_built_in_tag(tag: &str) -> bool {
    tag.eq_ignore_ascii_case("slot") || tag.eq_ignore_ascii_case("component")
}

/// The namespace that the tag opens: `svg` or `math`.
pub fn tag_namespace(tag: &str) -> Option<&'static str> {
    if is_svg(tag) { Some("svg") } else { (tag == "math").then_some("math") }
}

/// Whether binding `attr` sets a DOM property, on this tag with this `type` attribute.
pub fn must_use_prop(tag: &str, input_type: Option<&str>, attr: &str) -> bool {
    match attr {
        "value" => {
            matches!(tag, "input" | "textarea" | "option" | "select" | "progress") && input_type != Some("button")
        }
        "selected" => tag == "option",
        "checked" => tag == "input",
        "muted" => tag == "video",
        _ => false,
    }
}

/// Turns `my-name` into `myName`.
pub fn camelize(name: &str) -> Cow<'_, str> {
    if !name.contains('-') {
        return name.into();
    }
    let mut camel = String::with_capacity(name.len());
    let mut chars = name.chars().peekable();
    while let Some(c) = chars.next() {
        let initial = chars.next_if(|&next| c == '-' && next.is_ascii() && is_word(next as u8));
        camel.push(initial.map_or(c, |initial| initial.to_ascii_uppercase()));
    }
    camel.into()
}

/// Turns `myName` into `my-name`.
pub fn hyphenate(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return name.into();
    }
    let mut hyphenated = String::with_capacity(name.len() + 4);
    let mut in_word = false;
    for c in name.chars() {
        if in_word && c.is_ascii_uppercase() {
            hyphenated.push('-');
        }
        hyphenated.push(c);
        in_word = c.is_ascii() && is_word(c as u8);
    }
    hyphenated.to_lowercase().into()
}

/// Turns `name` into `Name`.
pub fn capitalize(name: &str) -> String {
    let mut chars = name.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Turns `Name` into `name`.
pub fn uncapitalize(name: &str) -> String {
    let mut chars = name.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}

/// Converts a byte offset in `source` to the offset that JavaScript would give.
pub fn utf16_offset(source: &str, offset: usize) -> usize {
    source[..source.floor_char_boundary(offset)].encode_utf16().count() + offset.saturating_sub(source.len())
}

/// Splits at LF and CRLF, keeping an empty last line.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().chain((text.is_empty() || text.ends_with('\n')).then_some(""))
}

/// Whether Vue takes `c` for a letter in the name of a tag or component, or in a watched path.
pub fn is_name_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
        || matches!(c as u32, 0xb7 | 0xc0..=0xd6 | 0xd8..=0xf6 | 0xf8..=0x37d | 0x37f..=0x1fff | 0x200c..=0x200d
        | 0x203f..=0x2040 | 0x2070..=0x218f | 0x2c00..=0x2fef | 0x3001..=0xd7ff | 0xf900..=0xfdcf | 0xfdf0..=0xfffd)
}

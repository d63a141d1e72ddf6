//! The text of `<style>` and `<script>` elements.

use super::tokens::{Kind, Token};
use super::{css, layout};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    Css,
    Html,
    Script,
}

impl Language {
    /// What the element `name`, whose start tag has these tokens, holds. An unknown `type` makes it plain text.
    pub(super) fn of(name: &str, tag: &[Token]) -> Option<Self> {
        let usual = match name {
            "script" => Self::Script,
            "style" => Self::Css,
            _ => return None,
        };
        let attribute = tag.iter().position(|token| token.kind == Kind::Attribute && token.text == "type");
        let Some([_, Token { kind: Kind::Equals, .. }, Token { kind: Kind::Value, text: media_type, .. }, ..]) =
            attribute.map(|at| &tag[at..])
        else {
            return Some(usual);
        };
        let is = |subtypes: &[&str]| {
            ["text/", "application/", "dojo/"].iter().filter_map(|kind| media_type.split_once(kind)).any(|(_, rest)| {
                subtypes.iter().any(|subtype| rest.strip_prefix("x-").unwrap_or(rest).starts_with(subtype))
            })
        };
        if media_type.contains("text/css") {
            Some(Self::Css)
        } else if is(&["javascript", "ecmascript", "jscript", "livescript", "ld+json", "json", "method", "aspect"]) {
            Some(Self::Script)
        } else {
            is(&["html"]).then_some(Self::Html)
        }
    }
}

/// The lines of `token`, each starting with `margin`; `None` where it must stay as it is.
pub(super) fn lay_out(language: Language, token: &Token, margin: &str) -> Option<String> {
    let text = without_last_break(token.text);
    let lay_out = |code: &str| match language {
        Language::Css => css::lay_out(&format!("{margin}{code}")),
        Language::Html => layout::lay_out(&format!("{margin}{code}")),
        Language::Script => {
            let lines =
                code.split('\n').map(|line| format!("{margin}{}", line.strip_prefix(token.blanks).unwrap_or(line)));
            lines.collect::<Vec<_>>().join("\n")
        }
    };
    if language == Language::Html || !(text.starts_with("<!--") || text.starts_with("<![CDATA[")) {
        return Some(lay_out(text));
    }
    // Code that is wrapped in a comment or a CDATA section has the marks on lines of their own.
    let close = ["-->", "]]>"].into_iter().find(|close| text.ends_with(close))?;
    let inner = &text[..text.len() - close.len()];
    let open = if text.starts_with("<!--") { inner.find('\n').unwrap_or(inner.len()) } else { "<![CDATA[".len() };
    let (open, code) = inner.split_at_checked(open)?;
    Some(match without_last_break(code.trim_start_matches([' ', '\t', '\n'])) {
        "" => format!("{margin}{open}\n{margin}{close}"),
        code => format!("{margin}{open}\n{}\n{margin}{close}", lay_out(code)),
    })
}

fn without_last_break(text: &str) -> &str {
    text.trim_end_matches([' ', '\t']).strip_suffix('\n').unwrap_or(text)
}

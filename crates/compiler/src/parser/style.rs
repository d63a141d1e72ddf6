//! The `style` attribute.

use indexmap::IndexMap;

use crate::js::{self, is_line_terminator, trim};

/// The properties and values in inline CSS, as Vue's `parseStyleText` lists them.
pub fn parse_style_text(css: &str) -> Vec<(&str, &str)> {
    let mut style = IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
    let (mut start, mut next_paren) = (0, 0);
    for end in memchr::memchr_iter(b';', css.as_bytes()).chain([css.len()]) {
        if next_paren <= end {
            next_paren = css[end..].find(['(', ')']).map_or(css.len(), |at| end + at);
        }
        // A semicolon inside `url(…)` ends nothing.
        if !css[next_paren..].starts_with(')') {
            style.extend(declaration(&css[start..end]));
            start = end + 1;
        }
    }
    let mut style: Vec<_> = style.into_iter().collect();
    style.sort_by_key(|(name, _)| js::key_rank(name));
    style
}

/// Vue reads a value only up to the end of its line.
fn declaration(text: &str) -> Option<(&str, &str)> {
    text.match_indices(':').find_map(|(colon, _)| {
        let value = text[colon + 1..].split(is_line_terminator).next().filter(|value| !value.is_empty())?;
        Some((trim(&text[..colon]), trim(value)))
    })
}

pub(super) fn style_to_json(css: &str) -> String {
    let mut json = String::from("{");
    for (index, (name, value)) in parse_style_text(css).into_iter().enumerate() {
        json.push_str(if index > 0 { "," } else { "" });
        js::push_quoted(&mut json, name);
        json.push(':');
        js::push_quoted(&mut json, value);
    }
    json + "}"
}

//! Inline styles as jsdom 20 (cssstyle 2.3) keeps them, faults included: stored snapshots depend on them.

use std::borrow::Cow;

use super::families::{
    self, BORDER, BORDER_PARTS, BORDER_SIDES, FONT_SIZES, LINE_STYLES, LINE_WIDTHS, SYSTEM_FONTS, among,
};
use super::syntax::{call, number, url, words};
use super::{Style, StyleValue, color, values};
use crate::text::split_number;

const BACKGROUND: [&str; 5] =
    ["background-color", "background-image", "background-repeat", "background-attachment", "background-position"];
const FONT: [&str; 6] = ["font-family", "font-size", "font-style", "font-variant", "font-weight", "line-height"];

fn longhands(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "background" => Some(&BACKGROUND),
        "font" => Some(&FONT),
        _ => families::longhands(name),
    }
}

pub(super) fn read<'a>(style: &'a Style, name: &str) -> Cow<'a, str> {
    match (style.value(&stored_name(name)), longhands(name)) {
        ("", Some(longhands)) => style.join(longhands).into(),
        (own, _) => own.into(),
    }
}

/// Only the prefixed colours get their leading hyphen back.
fn stored_name(name: &str) -> Cow<'_, str> {
    if name.starts_with("webkit") && is_color_property(name) { format!("-{name}").into() } else { name.into() }
}

fn is_color_property(name: &str) -> bool {
    families::is_checked_color(name)
        || matches!(
            name,
            "text-line-through-color"
                | "text-overline-color"
                | "text-underline-color"
                | "webkit-match-nearest-mail-blockquote-color"
        )
}

/// Whether the property checks its value, and this has `calc()`, `ch` or a colour with an opacity that it refused.
pub(super) fn is_new_since_14(name: &'static str, text: &str) -> bool {
    let is_new = |word: &str| {
        is_flat_calc(word)
            || quantity(word).is_some_and(|(_, unit)| unit == "ch")
            || (name.starts_with("border") && word.starts_with("rgba("))
            || (word.starts_with('#') && matches!(word.len(), 5 | 9))
    };
    let is_checked = longhands(name).is_some()
        || families::sides(name).is_some()
        || families::spacing(name).is_some()
        || families::border_part(name).is_some()
        || parse(name, "?").is_none_or(|kept| kept != "?");
    is_checked && words(text).into_iter().any(is_new)
}

pub(super) fn assign_value(style: &mut Style, name: &'static str, value: StyleValue) {
    let needs_text =
        || families::sides(name).is_some() || families::border_part(name).is_some_and(|(_, part)| part > 0);
    match value {
        StyleValue::Undefined => {}
        StyleValue::Null if needs_text() => {}
        StyleValue::Null => assign(style, name, "", false),
        StyleValue::Text(text) => assign(style, name, text, false),
        StyleValue::Falsy(text) => assign(style, name, text, true),
    }
}

fn assign(style: &mut Style, name: &'static str, text: &str, falsy: bool) {
    if let Some(longhands) = longhands(name) {
        assign_shorthand(style, name, longhands, text);
    } else if let Some(sides) = families::sides(name) {
        let lower = text.to_ascii_lowercase();
        let is_global = !name.starts_with("border") && among(&lower, "inherit initial unset");
        let parts = if text.is_empty() || is_global {
            Some(vec![lower])
        } else {
            words(text).into_iter().map(|word| side(name, word)).collect()
        };
        style.put_sides(name, sides, &parts.unwrap_or_default());
    } else if let Some((shorthand, sides)) = families::spacing(name) {
        if let Some(value) = side(shorthand, text) {
            style.put(name, &value);
            style.merge_sides(shorthand, sides, false);
        }
    } else if let Some((index, part)) = families::border_part(name) {
        if part == 1 && text == "none" {
            style.remove_all(&BORDER_PARTS[index][..2]);
        } else if text.is_empty() || side(BORDER[part], text).is_some() {
            style.store(name.into(), text, false, falsy);
        }
    } else if let Some(value) = parse(name, text) {
        let stored = stored_name(name);
        style.store(stored, &value, false, falsy && matches!(value, Cow::Borrowed(_)));
    }
}

fn assign_shorthand(style: &mut Style, name: &'static str, longhands: &[&'static str], text: &str) {
    let lower = text.to_ascii_lowercase();
    let text = match (name, lower.trim()) {
        ("border", "none") => "",
        ("flex", "none") => "0 0 auto",
        ("flex", "initial") => "0 1 auto",
        ("flex", "auto") => {
            style.remove_all(&longhands[..2]);
            return style.put("flex-basis", "auto");
        }
        _ => text,
    };
    match distribute(longhands, text) {
        Some(parts) => style.put_shorthand(name, longhands, &parts),
        None if name == "font" && among(&lower, SYSTEM_FONTS) => style.put(name, text),
        None => {}
    }
    if name == "border" {
        let border = style.value(name).to_owned();
        BORDER_SIDES.into_iter().for_each(|side| style.imply(side, &border));
    }
}

/// Gives each word to every longhand that takes it; a later word displaces an earlier one.
fn distribute(longhands: &[&'static str], text: &str) -> Option<Vec<(&'static str, String)>> {
    if text.is_empty() {
        return Some(longhands.iter().map(|&name| (name, String::new())).collect());
    }
    let mut parts: Vec<(&'static str, String)> = Vec::new();
    for (position, word) in words(text).into_iter().enumerate().filter(|_| !text.eq_ignore_ascii_case("inherit")) {
        let mut takers = longhands.iter().filter(|name| takes(name, word, position)).peekable();
        takers.peek()?;
        for &name in takers {
            match parts.iter_mut().find(|(given, _)| *given == name) {
                Some((_, part)) => *part = word.into(),
                None => parts.push((name, word.into())),
            }
        }
    }
    Some(parts)
}

fn takes(longhand: &str, word: &str, position: usize) -> bool {
    let lower = word.to_ascii_lowercase();
    match longhand {
        "flex-grow" => position == 0 && plain_number(word).is_some(),
        "flex-shrink" => position == 1 && plain_number(word).is_some(),
        "font-family" => word.split(',').any(|family| !family.is_empty() && is_plain_word(family)),
        "font-size" => is_distance(&lower) || among(&lower, FONT_SIZES),
        "font-style" => among(&lower, "normal italic oblique inherit"),
        "font-variant" => among(&lower, "normal small-caps inherit"),
        "font-weight" => among(&lower, "normal bold bolder lighter 100 200 300 400 500 600 700 800 900 inherit"),
        "line-height" => {
            among(&lower, "normal inherit") || is_distance(word) || word.contains('.') && plain_number(word).is_some()
        }
        _ if BORDER.contains(&longhand) => side(longhand, word).is_some(),
        _ => match families::border_part(longhand) {
            Some((_, part)) => side(BORDER[part], word).is_some(),
            None => parse(longhand, word).is_some(),
        },
    }
}

/// One side of a margin, padding or border.
fn side(shorthand: &str, word: &str) -> Option<String> {
    let lower = word.to_ascii_lowercase();
    let valid = match shorthand {
        "border-color" => parse_color(word).is_some(),
        "border-style" => among(word, LINE_STYLES),
        _ if word == "0" => return Some("0px".into()),
        "border-width" => is_distance(word) && !word.ends_with('%') || among(&lower, LINE_WIDTHS),
        _ => is_distance(word) || shorthand == "margin" && lower == "auto",
    };
    valid.then_some(lower)
}

/// What a longhand stores for a value; borrowed where the property checks nothing.
fn parse<'a>(name: &str, text: &'a str) -> Option<Cow<'a, str>> {
    let lower = || text.to_ascii_lowercase();
    let as_written = |keywords| (among(&lower(), keywords) || lower() == "inherit").then(|| text.to_owned());
    let parsed = match name {
        "background-attachment" => as_written("scroll fixed"),
        "background-repeat" => as_written("repeat repeat-x repeat-y no-repeat"),
        "border-collapse" => as_written("collapse separate"),
        "border-spacing" => (!text.is_empty() && text.split_whitespace().count() <= 2).then(|| text.into()),
        "background-position" => {
            let (parts, keywords) = (words(text), "top center bottom left right");
            let is_pair = parts.len() == 2
                && (parts.iter().all(|part| is_distance(part)) || parts.iter().all(|part| among(part, keywords)));
            if is_pair || is_distance(text) { Some(text.into()) } else { as_written(keywords) }
        }
        _ if text.is_empty() => return Some(text.into()),
        "width" | "height" | "flex-basis" => as_written("auto").map(|_| lower()).or_else(|| measure(text)),
        "top" | "right" | "bottom" | "left" => measure(text),
        "font-size" => Some(lower()).filter(|size| among(size, FONT_SIZES)).or_else(|| measure(text)),
        "opacity" | "flex-grow" | "flex-shrink" => plain_number(text).map(number),
        "clear" => as_written("none left right both").map(|_| lower()),
        "clip" => as_written("auto").map(|_| lower()).or_else(|| values::rect(&lower(), measure)),
        "background-image" => url(text).map(|address| format!("url({address})")).or_else(|| as_written("none")),
        "background-color" => parse_color(text).or_else(|| as_written("transparent")),
        _ if is_color_property(name) => parse_color(text),
        _ => return Some(text.into()),
    };
    parsed.map(Cow::Owned)
}

/// A number with no exponent and no bare point, and its unit.
fn quantity(text: &str) -> Option<(f64, &str)> {
    let (value, unit) = split_number(text)?;
    let digits = &text[..text.len() - unit.len()];
    (!digits.contains(['e', 'E']) && !digits.ends_with('.')).then_some((value, unit))
}

fn plain_number(text: &str) -> Option<f64> {
    quantity(text).filter(|(_, unit)| unit.is_empty()).map(|(value, _)| value)
}

/// A length or percentage; a bare zero is neither.
fn is_distance(text: &str) -> bool {
    quantity(text).is_some_and(|(_, unit)| among(unit, "px % em rem in cm mm pt pc ex vh vw ch"))
}

/// Only a `calc()` with no parentheses inside is known as one.
fn is_flat_calc(text: &str) -> bool {
    call(text).is_some_and(|(name, inner)| name == "calc" && !inner.contains(')'))
}

fn measure(text: &str) -> Option<String> {
    if text == "0" { Some("0px".into()) } else { (is_distance(text) || is_flat_calc(text)).then(|| text.into()) }
}

fn is_plain_word(text: &str) -> bool {
    !(plain_number(text).is_some()
        || is_distance(text)
        || is_flat_calc(text)
        || url(text).is_some()
        || parse_color(text).is_some())
}

fn parse_color(text: &str) -> Option<String> {
    if let Some((channels, alpha)) = color::hex(text) {
        return Some(color::format(channels, alpha.map(|byte| color::fixed(byte / 255.0, 3))));
    }
    let Some((name, arguments)) = call(text) else {
        let lower = text.to_ascii_lowercase();
        return (color::is_named(&lower) || among(&lower, color::CSS2_SYSTEM_COLORS)).then(|| text.into());
    };
    let is_hsl = matches!(name, "hsl" | "hsla");
    if !is_hsl && arguments.trim() != arguments {
        return None;
    }
    let parts = arguments.split(',').map(|part| quantity(part.trim())).collect::<Option<Vec<_>>>()?;
    let (&[a, b, c], rest) = parts.split_first_chunk()?;
    let alpha = match (name, rest) {
        ("rgb" | "hsl" | "hsla", []) => 1.0,
        ("rgba", &[(alpha, "")]) => alpha.clamp(0.0, 1.0),
        ("hsl" | "hsla", &[(alpha, "")]) => {
            if alpha == 0.0 {
                1.0
            } else {
                alpha
            }
        }
        _ => return None,
    };
    let channels = match [a.1, b.1, c.1] {
        ["", "%", "%"] if is_hsl => hsl(a.0, b.0.trunc() / 100.0, c.0.trunc() / 100.0),
        ["%", "%", "%"] if !is_hsl => [a, b, c].map(|(percent, _)| (percent * 255.0 / 100.0).floor().clamp(0.0, 255.0)),
        ["", "", ""] if !is_hsl && !arguments.split(',').take(3).any(|part| part.contains('.')) => {
            [a, b, c].map(|(value, _)| value.clamp(0.0, 255.0))
        }
        _ => return None,
    };
    Some(color::format(channels, (alpha != 1.0).then_some(alpha)))
}

/// The hue is wrongly taken to count sixths of a turn, so nearly every colour comes out grey.
fn hsl(hue: f64, saturation: f64, lightness: f64) -> [f64; 3] {
    let high =
        if lightness <= 0.5 { lightness * (saturation + 1.0) } else { lightness + saturation - lightness * saturation };
    let low = lightness * 2.0 - high;
    [hue + 2.0, hue, hue - 2.0].map(|hue| {
        let hue = if (0.0..6.0).contains(&hue) { hue } else { hue - 6.0_f64.copysign(hue) };
        let share = if hue < 1.0 { hue } else { (4.0 - hue).clamp(0.0, 1.0) };
        ((low + (high - low) * share) * 255.0 + 0.5).floor()
    })
}

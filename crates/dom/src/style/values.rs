//! The values that jsdom 24 accepts for each longhand, and how it prints them.

use std::borrow::Cow;

use super::families::{self, FONT_SIZES, LINE_STYLES, LINE_WIDTHS, among};
use super::syntax::{call, items, number, unquote, url, words};
use super::{calc, color};
use crate::text::split_number;

#[derive(Clone, Copy, PartialEq)]
enum Accept {
    Number,
    Length,
    LengthOrPercent,
}

pub(super) fn has_var(text: &str) -> bool {
    text.match_indices("var(")
        .any(|(at, _)| at == 0 || text[..at].ends_with(|c: char| c.is_whitespace() || "*/(".contains(c)))
}

/// One of `keywords`, a keyword that every property takes, or a `var()`.
pub(super) fn keyword(text: &str, keywords: &str) -> Option<String> {
    if text.starts_with("var(") {
        return Some(text.into());
    }
    Some(text.to_ascii_lowercase())
        .filter(|word| among(word, keywords) || among(word, "initial inherit unset revert revert-layer"))
}

fn is_length_unit(unit: &str) -> bool {
    among(unit, "px em rem vw vh cm mm in pc pt q ch lh cap ex ic rch rlh rcap rex ric")
        || among(unit.strip_prefix(['d', 'l', 's']).unwrap_or(unit), "vb vh vi vw vmax vmin")
}

fn amount(text: &str, accept: Accept, signed: bool) -> Option<String> {
    let Some((value, unit)) = split_number(text) else {
        return if calc::is_math(text) { Some(calc::simplify(text)) } else { has_var(text).then(|| text.into()) };
    };
    let has_leading_zero = matches!(text.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'9', ..]);
    let unit = unit.to_ascii_lowercase();
    let unit = match (accept, &*unit) {
        _ if has_var(text) => return Some(text.into()),
        _ if has_leading_zero || value < 0.0 && !signed => return None,
        (Accept::Number, unit) => Some(unit).filter(|unit| unit.is_empty())?,
        (_, "") if value == 0.0 => "px",
        (Accept::LengthOrPercent, "%") => "%",
        (_, unit) => Some(unit).filter(|unit| is_length_unit(unit))?,
    };
    Some(number(value) + unit)
}

fn distance(text: &str, signed: bool, keywords: &str) -> Option<String> {
    amount(text, Accept::LengthOrPercent, signed).or_else(|| keyword(text, keywords))
}

/// The canonical text of one longhand's value, or of one side's; `None` if the property refuses it.
pub(super) fn parse<'a>(name: &str, text: &'a str) -> Option<Cow<'a, str>> {
    let parsed = match name {
        _ if text.is_empty() => return Some(text.into()),
        "width" | "height" => distance(text, false, "auto min-content max-content fit-content"),
        "top" | "right" | "bottom" | "left" | "margin" => distance(text, true, "auto"),
        "padding" => distance(text, false, ""),
        "opacity" => opacity(text),
        "float" => keyword(text, "left right none inline-start inline-end"),
        "clear" => keyword(
            text,
            "inline-start inline-end block-start block-end left right top bottom both-inline both-block both none",
        ),
        "clip" => keyword(text, "auto")
            .or_else(|| rect(&text.to_ascii_lowercase(), |side| amount(side, Accept::LengthOrPercent, true))),
        "background-attachment" => keyword(text, "fixed scroll local"),
        "background-repeat" => keyword(text, "repeat repeat-x repeat-y no-repeat space round"),
        "background-image" => keyword(text, "none")
            .or_else(|| Some(items(text).into_iter().map(image).collect::<Option<Vec<_>>>()?.join(", "))),
        "background-position" => match words(text)[..] {
            [x, y] => distance(x, true, "left center right")
                .zip(distance(y, true, "top center bottom"))
                .map(|(x, y)| format!("{x} {y}")),
            _ => distance(text, true, "left center right top bottom"),
        },
        "border-collapse" => keyword(text, "collapse separate"),
        "border-spacing" => keyword(text, "").or_else(|| {
            let lengths =
                words(text).into_iter().map(|word| amount(word, Accept::Length, true)).collect::<Option<Vec<_>>>()?;
            (lengths.len() <= 2).then(|| lengths.join(" "))
        }),
        "border-style" => keyword(text, LINE_STYLES),
        "border-width" => keyword(text, LINE_WIDTHS).or_else(|| amount(text, Accept::Length, false)),
        "flex-grow" | "flex-shrink" => amount(text, Accept::Number, false),
        "flex-basis" => distance(text, true, "content auto min-content max-content"),
        "font-size" => distance(text, false, FONT_SIZES).or_else(|| keyword(text, "xxx-large")),
        "font-style" => keyword(text, "normal italic oblique"),
        "font-variant" => weight(text).or_else(|| keyword(text, "normal none small-caps")),
        "font-weight" => weight(text).or_else(|| keyword(text, "normal bold lighter bolder")),
        "font-family" => font_families(text),
        "line-height" => amount(text, Accept::Number, false).or_else(|| distance(text, false, "normal")),
        _ if name == "border-color" || families::is_checked_color(name) => {
            keyword(text, "").or_else(|| color::parse(text)).or_else(|| has_var(text).then(|| text.into()))
        }
        _ => match families::border_part(name) {
            Some((_, part)) => return parse(families::BORDER[part], text),
            None => return Some(text.into()),
        },
    };
    parsed.map(Cow::Owned)
}

/// `rect(top, right, bottom, left)`.
pub(super) fn rect(text: &str, side: impl Fn(&str) -> Option<String>) -> Option<String> {
    let sides = call(text)
        .filter(|(name, _)| *name == "rect")?
        .1
        .split(',')
        .map(|it| side(it.trim()))
        .collect::<Option<Vec<_>>>()?;
    (sides.len() == 4).then(|| format!("rect({})", sides.join(", ")))
}

fn opacity(text: &str) -> Option<String> {
    match split_number(text) {
        Some((value, "")) => Some(number(value.clamp(0.0, 1.0))),
        Some((value, "%")) => Some(number(value.clamp(0.0, 100.0)) + "%"),
        // jsdom reads whatever else passes for a number, such as `var(--x)`, as a float.
        _ => amount(text, Accept::Number, true).map(|_| "NaN".into()).or_else(|| keyword(text, "")),
    }
}

fn weight(text: &str) -> Option<String> {
    amount(text, Accept::Number, false).filter(|weight| weight.parse().is_ok_and(|weight: f64| weight <= 1000.0))
}

/// The first family must be valid; later ones that are not are left out.
fn font_families(text: &str) -> Option<String> {
    let generic =
        "serif sans-serif cursive fantasy monospace system-ui math ui-serif ui-sans-serif ui-monospace ui-rounded";
    let is_word = |word: &str, opens: fn(&u8) -> bool, continues: fn(&u8) -> bool| match word.as_bytes() {
        [] | [_] => false,
        [first, rest @ ..] => opens(first) && rest.iter().all(|byte| continues(byte) || *byte == b'-'),
    };
    let is_capitalized = |word: &str| is_word(word, u8::is_ascii_uppercase, u8::is_ascii_alphanumeric);
    let is_lower = |word: &str| is_word(word, u8::is_ascii_lowercase, u8::is_ascii_lowercase);
    let mut families = items(text).into_iter().map(|family| {
        let is_name = !family.is_empty() && family.split_whitespace().all(is_capitalized)
            || is_lower(family.strip_prefix('-').unwrap_or(family));
        let quoted = unquote(family).map(|name| format!("\"{}\"", name.replace('"', "\\\"")));
        quoted
            .or_else(|| keyword(family, generic))
            .or_else(|| (is_name && family != "undefined").then(|| family.into()))
    });
    let first = families.next()??;
    Some(std::iter::once(first).chain(families.flatten()).collect::<Vec<_>>().join(", "))
}

fn image(text: &str) -> Option<String> {
    if text.eq_ignore_ascii_case("none") || is_gradient(&text.to_ascii_lowercase()) {
        return Some(text.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    url(text).map(|address| format!("url(\"{}\")", address.replace('\\', "")))
}

fn is_gradient(text: &str) -> bool {
    let Some((name, arguments)) = call(text) else { return false };
    let is_offset = |word: &&str| split_number(word).is_some();
    let is_stop = |item: &&str| match &words(item)[..] {
        [first, offsets @ ..] => color::parse(first).is_some() && offsets.len() <= 2 && offsets.iter().all(is_offset),
        [] => false,
    };
    let items = items(arguments);
    let is_direction = match name.strip_prefix("repeating-").unwrap_or(name) {
        "linear-gradient" => {
            items[0].starts_with("to ")
                || items[0].starts_with("in ")
                || split_number(items[0]).is_some_and(|angle| !angle.1.is_empty() && color::degrees(angle).is_some())
        }
        "radial-gradient" | "conic-gradient" => !is_stop(&items[0]),
        _ => return false,
    };
    let stops = &items[usize::from(is_direction)..];
    stops.len() >= 2 && stops.iter().all(|item| is_stop(item) || is_offset(item))
}

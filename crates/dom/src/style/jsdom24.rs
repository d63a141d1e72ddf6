//! How a write to one property affects the others in jsdom 24 (cssstyle 4.6), faults included.

use std::borrow::Cow;

use super::families::{self, BORDER, BORDER_PARTS, BORDER_SIDES, FLEX, SYSTEM_FONTS};
use super::syntax::{items, split, words};
use super::values::{has_var, keyword, parse};
use super::{Style, StyleValue};

const BACKGROUND: [&str; 5] =
    ["background-image", "background-position", "background-repeat", "background-attachment", "background-color"];
const FONT: [&str; 6] = ["font-style", "font-variant", "font-weight", "font-size", "line-height", "font-family"];

type Parts = Vec<(&'static str, String)>;

fn longhands(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "background" => Some(&BACKGROUND),
        "font" => Some(&FONT),
        _ => families::longhands(name),
    }
}

pub(super) fn text(value: StyleValue<'_>) -> &str {
    match value {
        StyleValue::Text(text) | StyleValue::Falsy(text) => text.trim(),
        StyleValue::Null => "",
        StyleValue::Undefined => "undefined",
    }
}

pub(super) fn read<'a>(style: &'a Style, name: &str) -> Cow<'a, str> {
    let own = style.value(name);
    if let Some(sides) = families::sides(name).filter(|_| !name.starts_with("border")) {
        let values = sides.map(|side| style.value(side));
        let [top, right, bottom, left] = values;
        let count = match (right == left, top == bottom, top == right) {
            _ if values.iter().any(|value| value.is_empty() || has_var(value)) => return own.into(),
            (true, true, true) => 1,
            (true, true, false) => 2,
            (true, false, false) => 3,
            _ => 4,
        };
        return values[..count].join(" ").into();
    }
    match longhands(name).filter(|_| !has_var(own)) {
        None => own.into(),
        Some(longhands) if longhands.iter().any(|name| has_var(style.value(name))) => "".into(),
        Some(_) if name == "font" => font_text(style).into(),
        Some(longhands) => Some(style.join(longhands)).filter(|text| !text.is_empty()).map_or(own.into(), Cow::Owned),
    }
}

pub(super) fn assign(style: &mut Style, name: &'static str, text: &str) {
    let is_none = text.eq_ignore_ascii_case("none");
    let text = if is_none && matches!(name, "border" | "border-style") { "" } else { text };
    if has_var(text) && assign_var(style, name, text) {
        return;
    }
    if let Some(longhands) = longhands(name) {
        match name {
            "background" if is_none => {
                style.remove_all(longhands);
                style.put(name, "none");
            }
            "font" => assign_font(style, text),
            "flex" => drop(flex_text(text).map(|text| assign_shorthand(style, name, longhands, &text))),
            _ => assign_shorthand(style, name, longhands, text),
        }
    } else if let Some(sides) = families::sides(name) {
        let parts = if text.is_empty() { vec![text] } else { words(text) };
        if let Some(parts) =
            parts.into_iter().map(|part| parse(name, part).map(Cow::into_owned)).collect::<Option<Vec<_>>>()
        {
            style.put_sides(name, sides, &parts);
        }
    } else if let Some((shorthand, sides)) = families::spacing(name) {
        if let Some(value) = parse(shorthand, text) {
            assign_spacing(style, name, &value, shorthand, sides);
        }
    } else if let Some(value) = parse(name, text) {
        let is_blank = matches!(&*value, "none" | "hidden") || value.is_empty() && name == "border-top-style";
        match BORDER_PARTS.iter().find(|parts| is_blank && parts[1] == name) {
            Some(parts) => style.remove_all(parts),
            None => style.put(name, &value),
        }
    }
}

/// A value with `var()` cannot be split, so it displaces the relatives of its property. False if there are none.
fn assign_var(style: &mut Style, name: &'static str, text: &str) -> bool {
    if let Some((side, part)) = families::border_part(name) {
        style.remove_all(&["border", BORDER_SIDES[side], BORDER[part]]);
        return false;
    } else if let Some(longhands) = longhands(name) {
        style.remove_all(longhands);
        if name == "flex" || BORDER_SIDES.contains(&name) {
            style.remove(if name == "flex" { name } else { "border" });
        }
    } else if let Some(parent) = ["background", "border", "flex", "font"]
        .into_iter()
        .find(|it| longhands(it).is_some_and(|all| all.contains(&name)))
    {
        style.remove(parent);
    } else if let Some(sides) = families::sides(name) {
        style.put_sides(name, sides, &[String::new()]);
    } else if let Some((shorthand, _)) = families::spacing(name) {
        style.remove(shorthand);
    } else {
        return false;
    }
    style.put(name, text);
    true
}

/// Gives each word to the first longhand that takes it and has none yet.
fn distribute(longhands: &[&'static str], text: &str) -> Option<Parts> {
    if text.is_empty() {
        return Some(longhands.iter().map(|&name| (name, String::new())).collect());
    }
    if let Some(keyword) = keyword(text, "") {
        return (keyword == "inherit").then(Vec::new);
    }
    let mut parts = Parts::new();
    for word in words(text) {
        let mut free = longhands.iter().filter(|name| !parts.iter().any(|(taken, _)| taken == *name));
        let part = free.find_map(|&name| Some((name, parse(name, word)?.into_owned())))?;
        parts.push(part);
    }
    Some(parts)
}

fn assign_shorthand(style: &mut Style, name: &'static str, longhands: &[&'static str], text: &str) {
    let Some(parts) = distribute(longhands, text) else { return };
    style.put_shorthand(name, longhands, &parts);
    if name == "border" {
        BORDER_SIDES.into_iter().for_each(|side| style.imply(side, text));
    }
}

fn assign_spacing(
    style: &mut Style,
    name: &'static str,
    value: &str,
    shorthand: &'static str,
    sides: [&'static str; 4],
) {
    style.put(name, value);
    let important = style.is_important(shorthand);
    if sides.iter().all(|side| style.is_important(side) == important) && style.merge_sides(shorthand, sides, important)
    {
        return;
    }
    style.remove(shorthand);
    for side in sides {
        let value = style.value(side).to_owned();
        style.store(side.into(), &value, side != name && (important || style.is_important(side)), false);
    }
}

/// All three parts of `flex`.
fn flex_text(text: &str) -> Option<String> {
    let expanded = match keyword(text, "auto none").as_deref() {
        Some("auto") => "1 1 auto",
        Some("none") => "0 0 auto",
        Some("initial") => "0 1 auto",
        Some(_) => return None,
        None => {
            let parts = distribute(&FLEX, text)?;
            let part = |(name, default)| {
                parts.iter().find(|(given, _)| *given == name).map_or(default, |(_, part)| part.as_str())
            };
            return Some(FLEX.into_iter().zip(["1", "1", "0%"]).map(part).collect::<Vec<_>>().join(" "));
        }
    };
    Some(expanded.into())
}

fn font_text(style: &Style) -> String {
    let mut parts: Vec<String> = Vec::new();
    for (name, value) in FONT.map(|name| (name, style.value(name))) {
        if !matches!(value, "" | "normal") && !parts.iter().any(|part| part == value) {
            parts.push(if name == "line-height" { format!("/ {value}") } else { value.into() });
        }
    }
    parts.join(" ")
}

fn assign_font(style: &mut Style, text: &str) {
    if text.is_empty() {
        style.remove_all(&FONT);
        style.remove("font");
    } else if keyword(text, SYSTEM_FONTS).is_some() {
        style.remove("font");
    } else if let Some(values) = parse_font(text) {
        FONT.into_iter().zip(&values).for_each(|(name, value)| style.put(name, value));
        style.put("font", &font_text(style));
    }
}

/// The value of each of [`FONT`].
fn parse_font(text: &str) -> Option<[String; 6]> {
    let items = items(text);
    let halves = split(items[0], |byte| byte == b'/');
    let mut font = ["normal", "normal", "normal", "", "normal", ""].map(String::from);
    let mut before = words(halves[0]);
    // Each word before the family is tried against all of these longhands.
    let (family, takers) = if let Some(after) = halves.get(1) {
        let (line_height, family) = after.split_once(' ')?;
        font[4] = parse("line-height", line_height)?.into();
        (family.to_owned(), [0, 1, 2, 3])
    } else {
        let size = before.iter().rposition(|word| parse("font-size", word).is_some())?;
        let family = before.split_off(size + 1).join(" ");
        font[3] = parse("font-size", before.pop()?)?.into();
        before.reverse();
        (family, [0, 1, 2, 4])
    };
    for word in before.into_iter().filter(|word| *word != "normal") {
        for index in takers {
            if let Some(value) = parse(FONT[index], word) {
                font[index] = value.into();
            }
        }
    }
    let families =
        std::iter::once(&*family).chain(items[1..].iter().copied()).map(|family| parse("font-family", family));
    font[5] = families.collect::<Option<Vec<_>>>()?.join(", ");
    (!font[3].is_empty()).then_some(font)
}

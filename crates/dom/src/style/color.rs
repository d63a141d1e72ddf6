//! Colours, as jsdom 24 reads and prints them.

use cssparser::color::parse_named_color;

use super::families::among;
use super::syntax::{call, items, number, significant, split, words};
use crate::text::split_number;

pub(super) const CSS2_SYSTEM_COLORS: &str = "activeborder activecaption appworkspace background buttonface buttonhighlight \
    buttonshadow buttontext captiontext graytext highlight highlighttext inactiveborder inactivecaption \
    inactivecaptiontext infobackground infotext menu menutext scrollbar threeddarkshadow threedface threedhighlight \
    threedlightshadow threedshadow window windowframe windowtext";

const CSS4_SYSTEM_COLORS: &str = "accentcolor accentcolortext activetext buttonborder canvas canvastext field fieldtext \
    linktext mark marktext selecteditem selecteditemtext visitedtext";

/// Whether a lower-case word is a colour of CSS itself, rather than of the system.
pub(super) fn is_named(word: &str) -> bool {
    matches!(word, "transparent" | "currentcolor") || parse_named_color(word).is_ok()
}

/// `rgb(…)`, or `rgba(…)` where there is an alpha.
pub(super) fn format(channels: [f64; 3], alpha: Option<f64>) -> String {
    let channels = channels.map(number).join(", ");
    alpha.map_or_else(|| format!("rgb({channels})"), |alpha| format!("rgba({channels}, {})", number(alpha)))
}

/// The channels of `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, from 0 to 255.
pub(super) fn hex(text: &str) -> Option<([f64; 3], Option<f64>)> {
    let digits: Vec<u32> = text.strip_prefix('#')?.chars().map(|c| c.to_digit(16)).collect::<Option<_>>()?;
    let bytes: Vec<f64> = match digits.len() {
        3 | 4 => digits.iter().map(|digit| f64::from(digit * 17)).collect(),
        6..=8 => digits.chunks_exact(2).map(|pair| f64::from(pair[0] * 16 + pair[1])).collect(),
        _ => return None,
    };
    Some(([bytes[0], bytes[1], bytes[2]], bytes.get(3).copied()))
}

/// Rounds to a number of decimal places.
pub(super) fn fixed(value: f64, places: i32) -> f64 {
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places)
}

/// The canonical text of a colour.
pub(super) fn parse(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    if let Some((channels, alpha)) = hex(&text).filter(|_| text.len() != 8) {
        // The shortest decimal that stands for the same byte.
        let shortest = |byte: f64| {
            Some(fixed(byte / 255.0, 2)).filter(|it| (it * 255.0).round() == byte).unwrap_or(fixed(byte / 255.0, 3))
        };
        return Some(format(channels, alpha.filter(|byte| *byte < 255.0).map(shortest)));
    }
    match call(&text) {
        None => {
            (is_named(&text) || among(&text, CSS2_SYSTEM_COLORS) || among(&text, CSS4_SYSTEM_COLORS)).then_some(text)
        }
        Some(("color-mix", _)) => Some(text),
        Some((name, arguments)) if among(name, "rgb rgba hsl hsla hwb lab lch oklab oklch color") => {
            let is_srgb = name.starts_with(['r', 'h']);
            if !is_srgb || arguments.contains("var(") || arguments.starts_with("from ") {
                Some(text)
            } else {
                parse_srgb(name, arguments)
            }
        }
        Some(_) => None,
    }
}

/// A specified colour as `getComputedStyle` shows it.
pub(super) fn computed(text: &str) -> String {
    match parse_named_color(text) {
        Ok((red, green, blue)) => format([red, green, blue].map(f64::from), None),
        Err(()) if text == "transparent" => format([0.0; 3], Some(0.0)),
        Err(()) => text.to_owned(),
    }
}

fn parse_srgb(name: &str, arguments: &str) -> Option<String> {
    let mut parts = items(arguments);
    let has_commas = parts.len() > 1;
    if !has_commas {
        let halves = split(arguments, |byte| byte == b'/');
        parts = words(halves[0]);
        parts.extend(Some(&halves[1..]).filter(|_| parts.len() == 3)?);
    }
    let component = |part| if part == "none" && !has_commas { Some((0.0, "")) } else { split_number(part) };
    let parts: Vec<(f64, &str)> = parts.into_iter().map(component).collect::<Option<_>>()?;
    let scaled = |(value, unit): (f64, &str), full: f64| match unit {
        "%" => Some((value / 100.0).clamp(0.0, 1.0)),
        "" => Some((value / full).clamp(0.0, 1.0)),
        _ => None,
    };
    let (&[a, b, c], alpha) = parts.split_first_chunk().filter(|(_, rest)| rest.len() <= 1)?;
    let alpha = fixed(alpha.first().map_or(Some(1.0), |&alpha| scaled(alpha, 1.0))?, 3);
    let is_rgb = name.starts_with('r');
    if has_commas && (name == "hwb" || b.1 != c.1 || b.1 != if is_rgb { a.1 } else { "%" }) {
        return None;
    }
    let channels = if is_rgb {
        [scaled(a, 255.0)?, scaled(b, 255.0)?, scaled(c, 255.0)?]
    } else {
        let (hue, b, c) = (degrees(a)?, scaled(b, 100.0)?, scaled(c, 100.0)?);
        match name {
            "hwb" if b + c >= 1.0 => [b / (b + c); 3],
            "hwb" => hsl(hue, 1.0, 0.5).map(|channel| channel * (1.0 - b - c) + b),
            _ => hsl(hue, b, c),
        }
    };
    Some(format(channels.map(|channel| significant(channel * 255.0, 10).round()), (alpha < 1.0).then_some(alpha)))
}

/// An angle in degrees; a bare number is one already.
pub(super) fn degrees((value, unit): (f64, &str)) -> Option<f64> {
    match unit {
        "" | "deg" => Some(value),
        "grad" => Some(value * 0.9),
        "rad" => Some(value.to_degrees()),
        "turn" => Some(value * 360.0),
        _ => None,
    }
}

/// <https://drafts.csswg.org/css-color-4/#hsl-to-rgb>
fn hsl(hue: f64, saturation: f64, lightness: f64) -> [f64; 3] {
    [0.0, 8.0, 4.0].map(|offset| {
        let k = (offset + hue / 30.0).rem_euclid(12.0);
        lightness - saturation * lightness.min(1.0 - lightness) * (k - 3.0).min(9.0 - k).clamp(-1.0, 1.0)
    })
}

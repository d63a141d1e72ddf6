//! Which longhands and keywords belong together, in either profile.

pub(super) const BORDER: [&str; 3] = ["border-width", "border-style", "border-color"];
pub(super) const BORDER_SIDES: [&str; 4] = ["border-top", "border-right", "border-bottom", "border-left"];
pub(super) const FLEX: [&str; 3] = ["flex-grow", "flex-shrink", "flex-basis"];

/// For each of [`BORDER_SIDES`], its share of each of [`BORDER`].
pub(super) const BORDER_PARTS: [[&str; 3]; 4] = [
    ["border-top-width", "border-top-style", "border-top-color"],
    ["border-right-width", "border-right-style", "border-right-color"],
    ["border-bottom-width", "border-bottom-style", "border-bottom-color"],
    ["border-left-width", "border-left-style", "border-left-color"],
];

pub(super) const LINE_STYLES: &str = "none hidden dotted dashed solid double groove ridge inset outset";
pub(super) const LINE_WIDTHS: &str = "thin medium thick";
pub(super) const FONT_SIZES: &str = "xx-small x-small small medium large x-large xx-large larger smaller";
pub(super) const SYSTEM_FONTS: &str = "caption icon menu message-box small-caption status-bar";

/// Whether `word` is one of the space-separated `words`.
pub(super) fn among(word: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|other| other == word)
}

/// The four longhands of a shorthand that takes a value for each side.
pub(super) fn sides(name: &str) -> Option<[&'static str; 4]> {
    match name {
        "margin" => Some(["margin-top", "margin-right", "margin-bottom", "margin-left"]),
        "padding" => Some(["padding-top", "padding-right", "padding-bottom", "padding-left"]),
        _ => BORDER.iter().position(|other| *other == name).map(|part| BORDER_PARTS.map(|side| side[part])),
    }
}

/// The shorthand and all four sides, for one side of a margin or padding.
pub(super) fn spacing(name: &str) -> Option<(&'static str, [&'static str; 4])> {
    let shorthand = ["margin", "padding"].into_iter().find(|shorthand| name.starts_with(shorthand))?;
    sides(shorthand).filter(|sides| sides.contains(&name)).map(|sides| (shorthand, sides))
}

/// The side and part of a longhand such as `border-top-width`.
pub(super) fn border_part(name: &str) -> Option<(usize, usize)> {
    BORDER_PARTS.iter().enumerate().find_map(|(side, parts)| Some((side, parts.iter().position(|part| *part == name)?)))
}

/// The longhands of `border`, a side of it, or `flex`.
pub(super) fn longhands(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "border" => Some(&BORDER),
        "flex" => Some(&FLEX),
        _ => BORDER_SIDES.iter().position(|side| *side == name).map(|side| &BORDER_PARTS[side][..]),
    }
}

/// Whether both profiles check that the property is a colour. Many other colours go unchecked.
pub(super) fn is_checked_color(name: &str) -> bool {
    let Some(subject) = name.strip_suffix("-color") else { return name == "color" };
    match subject.trim_start_matches('-').strip_prefix("webkit-") {
        Some(subject) => among(
            subject,
            "border-after border-before border-end border-start column-rule tap-highlight text-emphasis text-fill text-stroke",
        ),
        None => among(subject, "background flood lighting outline stop"),
    }
}

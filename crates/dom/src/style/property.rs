//! The CSS properties that each profile knows. Declarations of any other are dropped.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::Profile;

/// Three paragraphs of names: known to jsdom 24 alone, to both, and to jsdom 20 alone.
const NAMES: &str = include_str!("properties.txt");

static JSDOM24: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| Property::all(Profile::Jsdom24).map(Property::name).collect());
static JSDOM20: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| Property::all(Profile::Jsdom20).map(Property::name).collect());

/// A known property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Property(pub(super) &'static str);

impl Property {
    /// Every property of the profile. jsdom 20 spells `-webkit-` without its first hyphen.
    pub fn all(profile: Profile) -> impl Iterator<Item = Self> {
        let is_old = profile != Profile::Jsdom24;
        // A checkout may have given the file CRLF line ends.
        let paragraphs = NAMES.split("\n\n").flat_map(|text| text.split("\r\n\r\n"));
        let names = paragraphs.skip(usize::from(is_old)).take(2).flat_map(str::split_ascii_whitespace);
        names.map(move |name| Self(if is_old { name.trim_start_matches('-') } else { name }))
    }

    /// The property with this lower-case, hyphenated name.
    pub fn from_name(profile: Profile, name: &str) -> Option<Self> {
        let known = if profile != Profile::Jsdom24 { &JSDOM20 } else { &JSDOM24 };
        known.get(name).map(|name| Self(name))
    }

    /// The property behind a member of `element.style`, such as `fontSize`, `font-size` or `webkitTransform`.
    pub fn from_member(profile: Profile, member: &str) -> Option<Self> {
        if member.contains('-') || !member.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return Self::from_name(profile, member);
        }
        let mut name = String::with_capacity(member.len() + 4);
        if profile == Profile::Jsdom24 && member.starts_with("webkit") {
            name.push('-');
        }
        for c in member.chars() {
            name.extend(c.is_ascii_uppercase().then_some('-'));
            name.push(c.to_ascii_lowercase());
        }
        if name == "css-float" { Some(Self("css-float")) } else { Self::from_name(profile, &name) }
    }

    /// The hyphenated name.
    pub fn name(self) -> &'static str {
        self.0
    }
}

//! A block of declarations, as behind `element.style`, and the ways in which shorthands write to it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::syntax::parse_declarations;
use super::{Property, jsdom20, jsdom24};
use crate::Profile;

/// What a script assigned. jsdom 20 tells some values apart that read the same as text.
#[derive(Clone, Copy, Debug)]
pub enum StyleValue<'a> {
    Text(&'a str),
    /// The text of `0`, `NaN` or `false`.
    Falsy(&'a str),
    Null,
    Undefined,
}

#[derive(Clone, Debug)]
struct Entry {
    name: Cow<'static, str>,
    value: String,
    important: bool,
    falsy: bool,
}

/// The declarations of one element, or a computed style.
#[derive(Clone, Debug, Default)]
pub struct Style {
    profile: Profile,
    /// Includes the longhands of shorthands, which can be read but are not listed.
    entries: Vec<Entry>,
    listed: Vec<Cow<'static, str>>,
    change: Change,
}

/// What the `style` attribute has yet to be told.
#[derive(Clone, Debug, Default)]
enum Change {
    #[default]
    None,
    Current,
    /// jsdom writes the attribute before it applies a priority, so the text lags until the next change.
    Earlier(String),
}

impl Style {
    /// A block with no declarations.
    pub fn new(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }

    /// The generation of jsdom that the block follows.
    pub fn profile(&self) -> Profile {
        self.profile
    }

    /// The names that `length` counts.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.listed.iter().map(|name| &**name)
    }

    /// `getPropertyValue`.
    pub fn value(&self, name: &str) -> &str {
        self.entry(name).map_or("", |entry| &entry.value)
    }

    /// Whether the declaration is `!important`.
    pub fn is_important(&self, name: &str) -> bool {
        self.entry(name).is_some_and(|entry| entry.important)
    }

    /// Reads `style[property]`, which puts a shorthand together from its longhands.
    pub fn get(&self, property: Property) -> Cow<'_, str> {
        match (property.0, self.profile) {
            ("css-float", _) => self.value("float").into(),
            (name, Profile::Jsdom24) => jsdom24::read(self, name),
            (name, _) => jsdom20::read(self, name),
        }
    }

    /// Assigns `style[property]`. A value that the property does not accept is ignored.
    pub fn set(&mut self, property: Property, value: StyleValue) {
        match (property.0, self.profile) {
            ("css-float", _) => self.put("float", jsdom24::text(value)),
            (name, Profile::Jsdom24) => jsdom24::assign(self, name, jsdom24::text(value)),
            ("font-size", Profile::Jsdom14) if let StyleValue::Text(text) = value => self.put("font-size", text),
            (name, Profile::Jsdom14) if jsdom20::is_new_since_14(name, jsdom24::text(value)) => {}
            (name, _) => jsdom20::assign_value(self, name, value),
        }
    }

    /// `setProperty`.
    pub fn set_property(&mut self, name: &str, value: StyleValue, important: bool) {
        let is_old = self.profile != Profile::Jsdom24;
        let text = match value {
            StyleValue::Undefined if is_old => return,
            StyleValue::Text(text) if is_old => text,
            _ => jsdom24::text(value),
        };
        if text.is_empty() {
            if let Some(property) = Property::from_member(self.profile, name).filter(|_| !is_old) {
                self.set(property, value);
            }
            self.remove(name);
        } else if name.starts_with("--") && self.profile != Profile::Jsdom14 {
            self.store(
                name.to_owned().into(),
                text,
                important && is_old,
                is_old && matches!(value, StyleValue::Falsy(_)),
            );
        } else if let Some(property) = Property::from_name(self.profile, &name.to_ascii_lowercase()) {
            self.set(property, value);
            if important != self.is_important(property.0) {
                if matches!(self.change, Change::Current) {
                    self.change = Change::Earlier(self.css_text());
                }
                self.entries
                    .iter_mut()
                    .filter(|entry| entry.name == property.0)
                    .for_each(|entry| entry.important = important);
            }
        }
    }

    /// `removeProperty`; returns the former value.
    pub fn remove(&mut self, name: &str) -> String {
        let Some(index) = self.entries.iter().position(|entry| entry.name == name) else { return String::new() };
        if let Some(position) = self.listed.iter().position(|listed| listed == name) {
            self.listed.remove(position);
            self.change = Change::Current;
        }
        self.entries.swap_remove(index).value
    }

    /// `cssText`.
    pub fn css_text(&self) -> String {
        let mut text = String::with_capacity(self.listed.len() * 24);
        let entries: FxHashMap<&str, &Entry> = self.entries.iter().map(|entry| (&*entry.name, entry)).collect();
        for name in self.names() {
            let entry = entries.get(name);
            let end = if entry.is_some_and(|entry| entry.important) { " !important; " } else { "; " };
            text.extend([name, ": ", entry.map_or("", |entry| &entry.value), end]);
        }
        text.pop();
        text
    }

    /// Sets `cssText`.
    pub fn set_css_text(&mut self, text: &str) {
        *self = Self::new(self.profile);
        if let Some(declarations) = parse_declarations(text) {
            declarations.iter().for_each(|it| self.set_property(&it.name, StyleValue::Text(&it.value), it.important));
            self.change = Change::Current;
        }
    }

    /// The new text of the `style` attribute, if it needs one.
    pub(super) fn take_change(&mut self) -> Option<String> {
        match std::mem::take(&mut self.change) {
            Change::None => None,
            Change::Current => Some(self.css_text()),
            Change::Earlier(text) => Some(text),
        }
    }

    pub(super) fn forget_change(&mut self) {
        self.change = Change::None;
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    /// Declares a value that has been checked; an empty one removes the declaration.
    pub(super) fn put(&mut self, name: &'static str, value: &str) {
        self.store(name.into(), value, false, false);
    }

    pub(super) fn store(&mut self, name: Cow<'static, str>, value: &str, important: bool, falsy: bool) {
        if value.is_empty() {
            self.remove(&name);
            return;
        }
        let index = self.entries.iter().position(|entry| entry.name == name);
        let old = index.map(|index| &self.entries[index]);
        // jsdom 20 takes a falsy value for an absent one, and lists its name a second time.
        let is_new = old.is_none_or(|old| old.falsy) || !self.listed.contains(&name);
        if is_new
            || self.profile != Profile::Jsdom24
            || old.is_some_and(|old| old.value != value || old.important != important)
        {
            self.change = Change::Current;
        }
        self.listed.extend(is_new.then(|| name.clone()));
        let entry = Entry { name, value: value.to_owned(), important, falsy };
        match index {
            Some(index) => self.entries[index] = entry,
            None => self.entries.push(entry),
        }
    }

    /// Makes a longhand readable without listing it.
    pub(super) fn imply(&mut self, name: &'static str, value: &str) {
        self.remove(name);
        if !value.is_empty() {
            self.entries.push(Entry { name: name.into(), value: value.to_owned(), important: false, falsy: false });
        }
    }

    pub(super) fn remove_all(&mut self, names: &[&str]) {
        names.iter().for_each(|name| drop(self.remove(name)));
    }

    /// The longhands that have a value, as the text of their shorthand.
    pub(super) fn join(&self, longhands: &[&str]) -> String {
        longhands.iter().map(|name| self.value(name)).filter(|value| !value.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Sets a shorthand from the parts that were given; the other longhands are cleared.
    pub(super) fn put_shorthand(
        &mut self,
        name: &'static str,
        longhands: &[&'static str],
        parts: &[(&'static str, String)],
    ) {
        for (longhand, part) in parts {
            self.set(Property(longhand), StyleValue::Text(part));
            let checked = self.value(longhand).to_owned();
            self.imply(longhand, &checked);
        }
        for longhand in longhands.iter().filter(|longhand| !parts.iter().any(|(given, _)| given == *longhand)) {
            self.remove(longhand);
        }
        self.remove(name);
        let text = self.get(Property(name)).into_owned();
        self.put(name, &text);
    }

    /// Sets a shorthand of one to four values: top, right, bottom and left.
    pub(super) fn put_sides(&mut self, name: &'static str, sides: [&'static str; 4], parts: &[String]) {
        let picks = match parts.len() {
            1 => [0, 0, 0, 0],
            2 => [0, 1, 0, 1],
            3 => [0, 1, 2, 1],
            4 => [0, 1, 2, 3],
            _ => return,
        };
        self.put(name, &parts.join(" "));
        sides.into_iter().zip(picks).for_each(|(side, pick)| self.imply(side, &parts[pick]));
    }

    /// Lists the shorthand in place of its sides, if all four are set; says whether they are.
    pub(super) fn merge_sides(&mut self, name: &'static str, sides: [&'static str; 4], important: bool) -> bool {
        if sides.iter().any(|side| self.value(side).is_empty()) {
            return false;
        }
        let parts = sides.map(|side| self.value(side).to_owned());
        sides.into_iter().zip(&parts).for_each(|(side, part)| self.imply(side, part));
        self.store(name.into(), &parts.join(" "), important, false);
        true
    }
}

//! The types of `<input>`, and which features apply to each.

use boa_string::JsString;

use crate::text::JsText;

/// An input's `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputType {
    Text,
    Checkbox,
    Radio,
    Hidden,
    Search,
    Tel,
    Url,
    Email,
    Password,
    Date,
    Month,
    Week,
    Time,
    DateTime,
    Number,
    Range,
    Color,
    File,
    Submit,
    Image,
    Reset,
    Button,
}

use InputType::*;

/// In the order of the variants.
const NAMES: [(&str, InputType); 22] = [
    ("text", Text),
    ("checkbox", Checkbox),
    ("radio", Radio),
    ("hidden", Hidden),
    ("search", Search),
    ("tel", Tel),
    ("url", Url),
    ("email", Email),
    ("password", Password),
    ("date", Date),
    ("month", Month),
    ("week", Week),
    ("time", Time),
    ("datetime-local", DateTime),
    ("number", Number),
    ("range", Range),
    ("color", Color),
    ("file", File),
    ("submit", Submit),
    ("image", Image),
    ("reset", Reset),
    ("button", Button),
];

impl InputType {
    pub(super) fn from_attribute(value: Option<&JsString>) -> Self {
        value
            .and_then(|value| NAMES.iter().find(|(name, _)| value.is_ignore_case(name)))
            .map_or(Text, |&(_, kind)| kind)
    }

    /// The keyword.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// Whether it is a checkbox or a radio button.
    pub fn is_checkable(self) -> bool {
        matches!(self, Checkbox | Radio)
    }

    /// Whether it holds free text.
    pub fn is_text(self) -> bool {
        self.has_selection() || self == Email
    }

    /// Whether scripts can read and set its selection range.
    pub fn has_selection(self) -> bool {
        matches!(self, Text | Search | Url | Tel | Password)
    }

    /// Whether `min`, `max`, `step` and `valueAsNumber` apply.
    pub fn is_numeric(self) -> bool {
        self.has_date() || matches!(self, DateTime | Number | Range)
    }

    /// Whether `valueAsDate` applies.
    pub fn has_date(self) -> bool {
        matches!(self, Date | Month | Week | Time)
    }

    /// Whether a user types into it, so that `readonly` applies.
    pub fn is_editable(self) -> bool {
        self.is_text() || self.is_numeric() && self != Range
    }

    /// Whether its `value` is the attribute itself.
    pub(super) fn reflects_value(self) -> bool {
        matches!(self, Hidden | Submit | Image | Reset | Button | Checkbox | Radio)
    }

    /// Whether it has a value of its own, for which the attribute is only the default.
    pub(super) fn owns_value(self) -> bool {
        !self.reflects_value() && self != File
    }
}

//! The pseudo-classes that depend on an element's state.

use crate::text::JsText;
use crate::{Dom, InputType, NodeId, Tag, Validity};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum State {
    Active,
    Checked,
    Default,
    Defined,
    Dir(String),
    Disabled(bool),
    Focus,
    FocusWithin,
    InRange(bool),
    Indeterminate,
    Lang(String),
    Link,
    /// A state that needs a user, a screen or a media player.
    Never,
    Open(bool),
    Paused,
    PlaceholderShown,
    Required(bool),
    Target,
    Valid(bool),
    Writable(bool),
}

impl State {
    pub(super) fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "active" => Self::Active,
            "checked" => Self::Checked,
            "default" => Self::Default,
            "defined" => Self::Defined,
            "disabled" | "enabled" => Self::Disabled(name == "disabled"),
            "focus" | "focus-visible" => Self::Focus,
            "focus-within" => Self::FocusWithin,
            "in-range" | "out-of-range" => Self::InRange(name == "in-range"),
            "indeterminate" => Self::Indeterminate,
            "link" | "any-link" => Self::Link,
            "open" | "closed" => Self::Open(name == "open"),
            "paused" => Self::Paused,
            "placeholder-shown" => Self::PlaceholderShown,
            "required" | "optional" => Self::Required(name == "required"),
            "target" => Self::Target,
            "valid" | "invalid" => Self::Valid(name == "valid"),
            "read-write" | "read-only" => Self::Writable(name == "read-write"),
            "hover" | "visited" | "autofill" | "-webkit-autofill" | "modal" | "fullscreen" | "picture-in-picture" => {
                Self::Never
            }
            "popover" | "popover-open" | "playing" | "seeking" | "buffering" | "stalled" | "muted"
            | "volume-locked" => Self::Never,
            "current" | "past" | "future" => Self::Never,
            _ => return None,
        })
    }

    pub(super) fn holds(&self, dom: &Dom, id: NodeId) -> bool {
        let tag = dom.tag(id);
        let has = |name| dom.has_attr(id, name);
        let input = (tag == Tag::Input).then(|| dom.input_type(id));
        let is_checkable = input.is_some_and(InputType::is_checkable);
        let is_field = matches!(tag, Tag::Input | Tag::Select | Tag::Textarea);
        let active = || dom.focused().or_else(|| dom.body(dom.owner_document(id)));
        let inherited = |name| {
            dom.inclusive_ancestors(id).find_map(|id| dom.attr(id, name)).map(|value| value.utf8().to_ascii_lowercase())
        };
        match self {
            Self::Active => active() == Some(id),
            Self::Checked => (is_checkable || tag == Tag::Option) && dom.is_checked(id),
            Self::Default if dom.is_submit_button(id) => {
                dom.form_owner(id).and_then(|form| dom.default_button(form)) == Some(id)
            }
            Self::Default => is_checkable && has("checked") || tag == Tag::Option && has("selected"),
            Self::Defined => tag != Tag::Unknown || dom.element(id).is_some_and(|it| !it.local_name.contains(b'-')),
            Self::Dir(direction) => (inherited("dir").as_deref() == Some("rtl")) == (direction == "rtl"),
            Self::Disabled(wanted) => match tag {
                Tag::Option | Tag::Optgroup => dom.is_option_disabled(id) == *wanted,
                Tag::Fieldset => (has("disabled") || dom.is_disabled(id)) == *wanted,
                _ => (is_field || tag == Tag::Button) && dom.is_disabled(id) == *wanted,
            },
            Self::Focus => dom.focused() == Some(id),
            Self::FocusWithin => active().is_some_and(|active| dom.contains(id, active)),
            Self::InRange(wanted) => {
                input.is_some_and(|kind| kind == InputType::Range || kind.is_numeric() && (has("min") || has("max")))
                    && dom.will_validate(id)
                    && dom.validity(id).intersects(Validity::RANGE_UNDERFLOW | Validity::RANGE_OVERFLOW) != *wanted
            }
            Self::Indeterminate => match input {
                Some(InputType::Checkbox) => dom.is_indeterminate(id),
                Some(InputType::Radio) => has("name") && !dom.radio_group(id).into_iter().any(|id| dom.is_checked(id)),
                _ => tag == Tag::Progress && !has("value"),
            },
            Self::Lang(range) => {
                inherited("lang").is_some_and(|lang| format!("-{lang}-").contains(&format!("-{range}-")))
            }
            Self::Link => matches!(tag, Tag::A | Tag::Area) && has("href"),
            Self::Never => false,
            Self::Open(wanted) => matches!(tag, Tag::Details | Tag::Dialog) && has("open") == *wanted,
            Self::Paused => matches!(tag, Tag::Audio | Tag::Video),
            // jsdom looks at the focus here, and not at the value.
            Self::PlaceholderShown => {
                (tag == Tag::Textarea || input.is_some_and(|kind| kind.is_text() || kind == InputType::Number))
                    && has("placeholder")
                    && dom.focused() != Some(id)
            }
            Self::Required(wanted) => (is_field || tag == Tag::Button) && dom.is_required(id) == *wanted,
            Self::Target => {
                !dom.target_fragment.is_empty()
                    && dom.attr(id, "id") == Some(&dom.target_fragment)
                    && dom.is_connected(id)
            }
            Self::Valid(wanted) => match tag {
                Tag::Form => {
                    !has("novalidate") && dom.form_controls(id).into_iter().any(|id| dom.is_invalid(id)) != *wanted
                }
                Tag::Fieldset => dom.descendants(id).any(|id| dom.is_invalid(id)) != *wanted,
                _ => dom.will_validate(id) && !has("formnovalidate") && dom.is_invalid(id) != *wanted,
            },
            Self::Writable(wanted) if tag == Tag::Textarea || input.is_some() => {
                (input.is_none_or(InputType::is_editable) && dom.is_mutable(id)) == *wanted
            }
            Self::Writable(wanted) => inherited("contenteditable").is_some_and(|value| value != "false") == *wanted,
        }
    }
}

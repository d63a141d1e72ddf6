//! Constraint validation: <https://html.spec.whatwg.org/#constraints>.

use boa_string::JsString;

use super::InputType;
use crate::text::JsText;
use crate::{Dom, NodeId, Tag};

bitflags::bitflags! {
    /// The constraints that a control fails. Lengths and bad input count only for what a user typed, so never here.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Validity: u8 {
        const VALUE_MISSING = 1;
        const TYPE_MISMATCH = 1 << 1;
        const PATTERN_MISMATCH = 1 << 2;
        const RANGE_UNDERFLOW = 1 << 3;
        const RANGE_OVERFLOW = 1 << 4;
        const STEP_MISMATCH = 1 << 5;
        const CUSTOM_ERROR = 1 << 6;
    }
}

impl Dom {
    /// `willValidate`.
    pub fn will_validate(&self, id: NodeId) -> bool {
        let applies = match self.tag(id) {
            Tag::Input => {
                !matches!(self.input_type(id), InputType::Hidden | InputType::Reset | InputType::Button)
                    && !self.is_read_only(id)
            }
            Tag::Select | Tag::Textarea => !self.is_read_only(id),
            Tag::Button => self.is_submit_button(id),
            _ => false,
        };
        applies && !self.is_disabled(id) && self.ancestor_with_tag(id, Tag::Datalist).is_none()
    }

    /// Whether the node is a control that is validated and fails.
    pub fn is_invalid(&self, id: NodeId) -> bool {
        self.will_validate(id) && !self.validity(id).is_empty()
    }

    /// `setCustomValidity`.
    pub fn set_custom_validity(&mut self, id: NodeId, message: JsString) {
        self.control_mut(id).custom_validity = message;
    }

    /// `validationMessage`.
    pub fn validation_message(&self, id: NodeId) -> JsString {
        if !self.is_invalid(id) {
            return JsString::default();
        }
        self.custom_validity(id).cloned().unwrap_or_else(|| "Constraints not satisfied".into())
    }

    fn custom_validity(&self, id: NodeId) -> Option<&JsString> {
        self.control(id).map(|control| &control.custom_validity).filter(|message| !message.is_empty())
    }

    /// The constraints that the control fails.
    pub fn validity(&self, id: NodeId) -> Validity {
        let mut validity = if self.tag(id) == Tag::Input { self.value_validity(id) } else { Validity::empty() };
        validity.set(Validity::VALUE_MISSING, self.is_value_missing(id));
        validity.set(Validity::CUSTOM_ERROR, self.custom_validity(id).is_some());
        validity
    }

    /// Whether the control has `required`, and is of a kind that heeds it.
    pub(crate) fn is_required(&self, id: NodeId) -> bool {
        let applies = match (self.tag(id), self.input_type(id)) {
            (Tag::Input, kind) => kind.is_editable() || kind.is_checkable() || kind == InputType::File,
            (tag, _) => matches!(tag, Tag::Select | Tag::Textarea),
        };
        applies && self.has_attr(id, "required")
    }

    fn is_value_missing(&self, id: NodeId) -> bool {
        match (self.tag(id), self.input_type(id)) {
            (Tag::Input, InputType::Radio) => {
                let group = self.radio_group(id);
                group.iter().any(|&id| self.is_required(id)) && !group.iter().any(|&id| self.is_checked(id))
            }
            _ if !self.is_required(id) => false,
            (Tag::Input, InputType::Checkbox) => !self.is_checked(id),
            (Tag::Select, _) => self.options(id).enumerate().find(|&(_, option)| self.is_checked(option)).is_none_or(
                |(index, option)| {
                    index == 0
                        && self.is_drop_down(id)
                        && self.parent(option) == Some(id)
                        && self.value(option).is_empty()
                },
            ),
            (_, kind) => (kind == InputType::File || self.is_mutable(id)) && self.value(id).is_empty(),
        }
    }

    fn value_validity(&self, id: NodeId) -> Validity {
        let mut validity = Validity::empty();
        let (kind, value) = (self.input_type(id), self.stored_value(id));
        if kind.is_text() && !value.is_empty() {
            let text = value.utf8();
            let is_list = kind == InputType::Email && self.has_attr(id, "multiple");
            let items: Vec<&str> = if is_list { text.split(',').map(str::trim_ascii).collect() } else { vec![&text] };
            let wrong_type = match kind {
                InputType::Url => url::Url::parse(&text).is_err(),
                InputType::Email => !items.iter().all(|item| is_email(item)),
                _ => false,
            };
            let pattern = self.attr(id, "pattern").and_then(|pattern| compile_pattern(&pattern.utf8()));
            validity.set(Validity::TYPE_MISMATCH, wrong_type);
            validity.set(
                Validity::PATTERN_MISMATCH,
                pattern.is_some_and(|pattern| items.iter().any(|item| pattern.find(item).is_none())),
            );
        } else if let Some(number) = self.value_as_number(id) {
            let (min, max) = self.limits(id);
            let (under, over) = (min.is_some_and(|min| number < min), max.is_some_and(|max| number > max));
            // A range of times may span midnight; then only the gap between its ends is outside it.
            let wraps = kind == InputType::Time && min.zip(max).is_some_and(|(min, max)| max < min);
            validity.set(Validity::RANGE_UNDERFLOW, under && (over || !wraps));
            validity.set(Validity::RANGE_OVERFLOW, over && (under || !wraps));
            validity.set(Validity::STEP_MISMATCH, self.steps(id).is_some_and(|steps| !steps.allows(number)));
        }
        validity
    }
}

/// A pattern that is not a regular expression by itself is ignored.
fn compile_pattern(pattern: &str) -> Option<regress::Regex> {
    regress::Regex::with_flags(pattern, "u")
        .and_then(|_| regress::Regex::with_flags(&format!("^(?:{pattern})$"), "u"))
        .ok()
}

fn is_email(text: &str) -> bool {
    let is_label = |label: &str| {
        (1..64).contains(&label.len())
            && label.trim_matches('-') == label
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    text.split_once('@').is_some_and(|(user, domain)| {
        !user.is_empty()
            && user.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".!#$%&'*+/=?^_`{|}~-".contains(&byte))
            && domain.split('.').all(is_label)
    })
}

//! The value, checkedness and text selection of `<input>` and `<textarea>`.

use std::collections::hash_map::Entry;

use boa_string::JsString;

use super::InputType;
use crate::text::{JsText, TextBuilder, ascii_lowercase};
use crate::{Dom, DomError, DomResult, NodeId, Tag};

/// The selected part of a text control, in UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextSelection {
    pub start: usize,
    pub end: usize,
    pub direction: SelectionDirection,
}

/// Which end of a text selection moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SelectionDirection {
    #[default]
    None,
    Forward,
    Backward,
}

impl Dom {
    /// An input's `type`.
    pub fn input_type(&self, id: NodeId) -> InputType {
        InputType::from_attribute(self.attr(id, "type"))
    }

    pub(super) fn stored_value(&self, id: NodeId) -> JsString {
        self.control(id).map(|control| control.value.clone()).unwrap_or_default()
    }

    pub(super) fn input_value(&self, id: NodeId) -> JsString {
        let kind = self.input_type(id);
        if !kind.reflects_value() {
            return self.stored_value(id);
        }
        self.attr(id, "value")
            .cloned()
            .unwrap_or_else(|| if kind.is_checkable() { "on".into() } else { JsString::default() })
    }

    pub(super) fn set_input_value(&mut self, id: NodeId, value: JsString) -> DomResult<()> {
        match self.input_type(id) {
            InputType::File if value.is_empty() => {}
            InputType::File => {
                let message = "This input element accepts a filename, which may only be programmatically set to the empty string.";
                return Err(DomError::new("InvalidStateError", message));
            }
            kind if kind.reflects_value() => self.set_attr(id, "value", Some(value)),
            _ => self.write_text(id, self.sanitize(id, value)),
        }
        Ok(())
    }

    pub(super) fn textarea_value(&self, id: NodeId) -> JsString {
        let written = self.control(id).filter(|control| control.dirty_value);
        written.map_or_else(|| normalize_newlines(self.child_text(id)), |control| control.value.clone())
    }

    /// Stores a value from a script; a change puts the cursor at its end.
    pub(super) fn write_text(&mut self, id: NodeId, value: JsString) {
        let changed = self.value(id) != value;
        let control = self.control_mut(id);
        if changed {
            control.selection = TextSelection { start: value.len(), end: value.len(), ..TextSelection::default() };
        }
        (control.value, control.dirty_value) = (value, true);
    }

    /// <https://html.spec.whatwg.org/#value-sanitization-algorithm>
    fn sanitize(&self, id: NodeId, value: JsString) -> JsString {
        match self.input_type(id) {
            InputType::Email if self.has_attr(id, "multiple") => {
                value.utf8().split(',').map(str::trim_ascii).collect::<Vec<_>>().join(",").into()
            }
            InputType::Email | InputType::Url => strip_newlines(value).utf8().trim_ascii().into(),
            InputType::Color => {
                let is_color = value.len() == 7
                    && value
                        .utf8()
                        .strip_prefix('#')
                        .is_some_and(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
                if is_color { ascii_lowercase(value) } else { "#000000".into() }
            }
            kind if kind.is_text() => strip_newlines(value),
            kind if kind.is_numeric() => self.sanitize_numeric(id, kind, value),
            _ => value,
        }
    }

    fn take_default_value(&mut self, id: NodeId) {
        let default =
            self.attr(id, "value").filter(|_| self.input_type(id) != InputType::File).cloned().unwrap_or_default();
        let value = self.sanitize(id, default);
        let control = self.control_mut(id);
        (control.value, control.dirty_value) = (value, false);
    }

    fn take_default_checkedness(&mut self, id: NodeId) {
        self.set_checked(id, self.has_attr(id, "checked"));
        self.control_mut(id).dirty_checked = false;
    }

    pub(super) fn reset_input(&mut self, id: NodeId) {
        self.take_default_value(id);
        self.take_default_checkedness(id);
    }

    pub(super) fn input_attribute_changed(&mut self, id: NodeId, name: &JsString, old: Option<&JsString>) {
        let (dirty_value, dirty_checked) =
            self.control(id).map_or((false, false), |it| (it.dirty_value, it.dirty_checked));
        match &*name.utf8() {
            "value" if !dirty_value => self.take_default_value(id),
            "checked" if !dirty_checked => self.take_default_checkedness(id),
            "name" => {
                self.forget_radio(id, old);
                self.uncheck_other_radios(id);
            }
            "type" => self.type_changed(id, InputType::from_attribute(old)),
            _ => {}
        }
    }

    fn type_changed(&mut self, id: NodeId, old: InputType) {
        self.uncheck_other_radios(id);
        let (new, value) = (self.input_type(id), self.stored_value(id));
        if new == old {
            return;
        }
        if old.owns_value() && new.reflects_value() && !value.is_empty() {
            self.set_attr(id, "value", Some(value));
        } else if old.owns_value() && new.owns_value() {
            self.control_mut(id).value = self.sanitize(id, value);
        } else if !new.reflects_value() {
            self.take_default_value(id);
        }
        if new.has_selection() && !old.has_selection() {
            self.control_mut(id).selection = TextSelection::default();
        }
    }

    /// Sets an input's `checked`.
    pub fn set_checked(&mut self, id: NodeId, checked: bool) {
        let control = self.control_mut(id);
        (control.checked, control.dirty_checked) = (checked, true);
        self.uncheck_other_radios(id);
    }

    pub(super) fn uncheck_other_radios(&mut self, id: NodeId) {
        let Some(name) = self.radio_name(id).filter(|_| self.is_checked(id)).cloned() else { return };
        let mut checked = self.checked_radios.remove(&name).unwrap_or_default();
        checked.retain(|&other| other != id && self.is_checked(other) && self.radio_name(other) == Some(&name));
        let scope = self.radio_scope(id);
        for &other in &checked {
            if self.radio_scope(other) == scope {
                self.control_mut(other).checked = false;
            }
        }
        checked.push(id);
        self.checked_radios.insert(name, checked);
    }

    /// For an input that is freed, or no longer has this name.
    pub(crate) fn forget_radio(&mut self, id: NodeId, name: Option<&JsString>) {
        if let Some(Entry::Occupied(mut checked)) = name.map(|name| self.checked_radios.entry(name.clone())) {
            checked.get_mut().retain(|&other| other != id);
            if checked.get().is_empty() {
                checked.remove();
            }
        }
    }

    fn radio_name(&self, id: NodeId) -> Option<&JsString> {
        let is_radio = self.tag(id) == Tag::Input && self.input_type(id) == InputType::Radio;
        self.attr(id, "name").filter(|name| is_radio && !name.is_empty())
    }

    fn radio_scope(&self, id: NodeId) -> NodeId {
        self.ancestor_with_tag(id, Tag::Form).unwrap_or_else(|| self.root(id))
    }

    /// The radio buttons of the same name and form as this one, itself included.
    pub(crate) fn radio_group(&self, id: NodeId) -> Vec<NodeId> {
        let Some(name) = self.radio_name(id) else { return vec![id] };
        let scope = self.radio_scope(id);
        self.subtree(scope)
            .filter(|&other| self.radio_name(other) == Some(name) && self.radio_scope(other) == scope)
            .collect()
    }

    /// A checkbox's `indeterminate`.
    pub fn is_indeterminate(&self, id: NodeId) -> bool {
        self.control(id).is_some_and(|control| control.indeterminate)
    }

    /// Sets a checkbox's `indeterminate`.
    pub fn set_indeterminate(&mut self, id: NodeId, indeterminate: bool) {
        self.control_mut(id).indeterminate = indeterminate;
    }

    /// The selected part of a text control.
    pub fn text_selection(&self, id: NodeId) -> TextSelection {
        self.control(id).map(|control| control.selection).unwrap_or_default()
    }

    /// Selects part of a text control, within the length of its value.
    pub fn set_text_selection(&mut self, id: NodeId, selection: TextSelection) {
        let end = selection.end.min(self.value(id).len());
        self.control_mut(id).selection = TextSelection { start: selection.start.min(end), end, ..selection };
    }
}

fn strip_newlines(value: JsString) -> JsString {
    if !value.contains(b'\n') && !value.contains(b'\r') {
        return value;
    }
    let mut out = TextBuilder::default();
    out.push_escaped(&value, |byte| matches!(byte, b'\n' | b'\r').then_some(""));
    out.finish()
}

pub(super) fn normalize_newlines(value: JsString) -> JsString {
    if value.contains(b'\r') {
        value.map_valid_segments(|text| text.replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        value
    }
}

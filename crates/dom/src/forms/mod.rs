//! Form controls: the state that they hold beside their attributes, and how it follows changes to the tree.

mod input;
mod input_type;
mod numeric;
mod select;
mod validity;

use boa_string::JsString;

pub use self::input::{SelectionDirection, TextSelection};
pub use self::input_type::InputType;
pub use self::numeric::{parse_float, parse_integer};
pub use self::validity::Validity;
use crate::text::JsText;
use crate::{Dom, NodeId, Tag};

/// The state of one control. A dirty value or checkedness no longer follows its attribute.
#[derive(Clone, Debug, Default)]
pub(crate) struct Control {
    value: JsString,
    dirty_value: bool,
    /// Checkedness, or an option's selectedness.
    checked: bool,
    dirty_checked: bool,
    indeterminate: bool,
    selection: TextSelection,
    custom_validity: JsString,
    /// Of a select: an option that was, when it was noted, the only selected one.
    sole_selected: Option<NodeId>,
}

impl Dom {
    fn control(&self, id: NodeId) -> Option<&Control> {
        self.element(id)?.rare.as_ref().map(|rare| &rare.control)
    }

    fn control_mut(&mut self, id: NodeId) -> &mut Control {
        self.version += 1;
        &mut self.rare_mut(id).control
    }

    /// Brings a control up to date after one of its attributes changed from `old`.
    #[inline]
    pub(crate) fn control_attribute_changed(&mut self, id: NodeId, tag: Tag, name: &JsString, old: Option<&JsString>) {
        match tag {
            Tag::Input => self.input_attribute_changed(id, name, old),
            Tag::Option if name.is("selected") => self.selected_attribute_changed(id),
            Tag::Select if name.is("multiple") || name.is("size") => self.reset_selectedness(id),
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn controls_inserted(&mut self, parent: NodeId, node: NodeId) {
        if matches!(self.tag(parent), Tag::Select | Tag::Optgroup) {
            self.option_inserted(parent, node);
        }
        if !self.checked_radios.is_empty() && self.is_element(node) && self.ancestor_with_tag(node, Tag::Form).is_some()
        {
            let checked: Vec<NodeId> =
                self.subtree(node).filter(|&id| self.tag(id) == Tag::Input && self.is_checked(id)).collect();
            checked.into_iter().for_each(|id| self.uncheck_other_radios(id));
        }
    }

    #[inline]
    pub(crate) fn controls_removed(&mut self, parent: NodeId, node: NodeId) {
        if matches!(self.tag(parent), Tag::Select | Tag::Optgroup) {
            self.option_removed(parent, node);
        }
    }

    /// Gives a clone the value and checkedness of its source.
    pub(crate) fn copy_control(&mut self, source: NodeId, copy: NodeId) {
        if self.tag(source) == Tag::Option && self.has_attr(source, "selected") {
            self.control_mut(copy).checked = true;
        } else if let (Tag::Input | Tag::Textarea, Some(source)) = (self.tag(source), self.control(source).cloned()) {
            let Control { value, dirty_value, checked, dirty_checked, .. } = source;
            *self.control_mut(copy) = Control { value, dirty_value, checked, dirty_checked, ..Control::default() };
            self.uncheck_other_radios(copy);
        }
    }

    /// Whether a control is disabled, by its own attribute or by a fieldset around it.
    pub fn is_disabled(&self, id: NodeId) -> bool {
        matches!(self.tag(id), Tag::Button | Tag::Input | Tag::Select | Tag::Textarea) && self.has_attr(id, "disabled")
            || self.inclusive_ancestors(id).zip(self.ancestors(id)).any(|(child, parent)| {
                self.tag(parent) == Tag::Fieldset
                    && self.has_attr(parent, "disabled")
                    && self.child_with_tag(parent, Tag::Legend) != Some(child)
            })
    }

    /// Whether a user could change the control.
    pub(crate) fn is_mutable(&self, id: NodeId) -> bool {
        !self.is_disabled(id) && !self.is_read_only(id)
    }

    fn is_read_only(&self, id: NodeId) -> bool {
        self.has_attr(id, "readonly") && (self.tag(id) != Tag::Input || self.input_type(id).is_editable())
    }

    /// The form that a control belongs to.
    pub fn form_owner(&self, id: NodeId) -> Option<NodeId> {
        match self.attr(id, "form") {
            Some(name) => self.first_with_id(id, name).filter(|&form| self.tag(form) == Tag::Form),
            None => self.ancestor_with_tag(id, Tag::Form),
        }
    }

    /// The first element with this id in the tree that holds `id`, its root included.
    pub fn first_with_id(&self, id: NodeId, name: &JsString) -> Option<NodeId> {
        self.subtree(self.root(id)).find(|&id| self.attr(id, "id") == Some(name)).filter(|_| !name.is_empty())
    }

    /// Whether a form or fieldset lists the element among its controls.
    pub fn is_listed(&self, id: NodeId) -> bool {
        use Tag::*;
        matches!(self.tag(id), Button | Fieldset | Input | Object | Output | Select | Textarea)
    }

    /// The listed elements that belong to a form, image buttons included.
    pub fn form_controls(&self, form: NodeId) -> Vec<NodeId> {
        self.descendants(self.root(form))
            .filter(|&id| self.is_listed(id) && self.form_owner(id) == Some(form))
            .collect()
    }

    /// A `<button>`'s `type`.
    pub fn button_type(&self, id: NodeId) -> &'static str {
        let kind = self
            .attr(id, "type")
            .and_then(|kind| ["reset", "button"].into_iter().find(|name| kind.is_ignore_case(name)));
        kind.unwrap_or("submit")
    }

    /// Whether activating the element submits its form.
    pub fn is_submit_button(&self, id: NodeId) -> bool {
        match self.tag(id) {
            Tag::Button => self.button_type(id) == "submit",
            Tag::Input => matches!(self.input_type(id), InputType::Submit | InputType::Image),
            _ => false,
        }
    }

    /// A form's first submit button.
    pub(crate) fn default_button(&self, form: NodeId) -> Option<NodeId> {
        self.form_controls(form).into_iter().find(|&id| self.is_submit_button(id))
    }

    /// Whether a `<label>` can stand for the element.
    pub fn is_labelable(&self, id: NodeId) -> bool {
        use Tag::*;
        match self.tag(id) {
            Input => self.input_type(id) != InputType::Hidden,
            tag => matches!(tag, Button | Meter | Output | Progress | Select | Textarea),
        }
    }

    /// The control that a `<label>` stands for.
    pub fn labeled_control(&self, label: NodeId) -> Option<NodeId> {
        match self.attr(label, "for") {
            Some(name) => self.first_with_id(label, name).filter(|&id| self.is_labelable(id)),
            None => self.descendants(label).find(|&id| self.is_labelable(id)),
        }
    }

    /// Returns a control to what its attributes say, as a form's reset does.
    pub fn reset_control(&mut self, id: NodeId) {
        match self.tag(id) {
            Tag::Input => self.reset_input(id),
            Tag::Select => self.reset_select(id),
            Tag::Textarea => self.control_mut(id).dirty_value = false,
            Tag::Output => {
                let default = self.output_default_value(id);
                self.control_mut(id).dirty_value = false;
                self.set_text_content(id, default);
            }
            _ => {}
        }
    }

    /// An `<output>`'s `defaultValue`: its text from before a script first set its value.
    pub fn output_default_value(&self, id: NodeId) -> JsString {
        self.control(id)
            .filter(|control| control.dirty_value)
            .map_or_else(|| self.text_content(id), |control| control.value.clone())
    }

    /// Sets an `<output>`'s `defaultValue`.
    pub fn set_output_default_value(&mut self, id: NodeId, value: JsString) {
        match self.control_mut(id) {
            control if control.dirty_value => control.value = value,
            _ => drop(self.set_text_content(id, value)),
        }
    }

    /// The `value` of a form control or option.
    pub fn value(&self, id: NodeId) -> JsString {
        match self.tag(id) {
            Tag::Input => self.input_value(id),
            Tag::Textarea => self.textarea_value(id),
            Tag::Select => {
                self.options(id).find(|&id| self.is_checked(id)).map(|id| self.value(id)).unwrap_or_default()
            }
            Tag::Option => self.attr(id, "value").cloned().unwrap_or_else(|| self.option_text(id)),
            Tag::Output => self.text_content(id),
            _ => self.attr(id, "value").cloned().unwrap_or_default(),
        }
    }

    /// Sets what [`Dom::value`] reads. Only a file input can refuse.
    pub fn set_value(&mut self, id: NodeId, value: JsString) -> crate::DomResult<()> {
        match self.tag(id) {
            Tag::Input => return self.set_input_value(id, value),
            Tag::Textarea => self.write_text(id, input::normalize_newlines(value)),
            Tag::Select => self.select_where(id, |dom, _, option| dom.value(option) == value),
            Tag::Output => {
                let default = self.output_default_value(id);
                let control = self.control_mut(id);
                (control.value, control.dirty_value) = (default, true);
                self.set_text_content(id, value);
            }
            _ => self.set_attr(id, "value", Some(value)),
        }
        Ok(())
    }

    /// An input's checkedness, or an option's selectedness.
    pub fn is_checked(&self, id: NodeId) -> bool {
        self.control(id).is_some_and(|control| control.checked)
    }
}

//! Which options of a `<select>` are selected.

use boa_string::JsString;

use super::parse_integer;
use crate::text::{JsText, collapse_whitespace};
use crate::{Dom, NodeId, Tag};

impl Dom {
    /// A select's options, those in groups included.
    pub fn options(&self, select: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(select).flat_map(|child| self.options_in(child))
    }

    /// The option itself, or the options of a group.
    fn options_in(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let grouped = (self.tag(id) == Tag::Optgroup).then(|| self.children(id));
        std::iter::once(id).chain(grouped.into_iter().flatten()).filter(|&id| self.tag(id) == Tag::Option)
    }

    /// The select that lists an option.
    pub fn option_select(&self, option: NodeId) -> Option<NodeId> {
        self.select_at(self.parent(option)?)
    }

    fn select_at(&self, parent: NodeId) -> Option<NodeId> {
        let select = if self.tag(parent) == Tag::Optgroup { self.parent(parent)? } else { parent };
        (self.tag(select) == Tag::Select).then_some(select)
    }

    /// An option's `text`.
    pub fn option_text(&self, option: NodeId) -> JsString {
        let outside_scripts = |&id: &NodeId| self.parent(id).is_some_and(|parent| self.tag(parent) != Tag::Script);
        collapse_whitespace(&self.join_text(self.descendants(option).filter(outside_scripts)))
    }

    /// Whether an option or its group is disabled.
    pub(crate) fn is_option_disabled(&self, option: NodeId) -> bool {
        let group = self.parent(option).filter(|&parent| self.tag(parent) == Tag::Optgroup);
        self.has_attr(option, "disabled") || group.is_some_and(|group| self.has_attr(group, "disabled"))
    }

    /// The position of the first selected option.
    pub fn selected_index(&self, select: NodeId) -> Option<usize> {
        self.options(select).position(|option| self.is_checked(option))
    }

    /// Selects only the option at `index`, or none.
    pub fn set_selected_index(&mut self, select: NodeId, index: Option<usize>) {
        self.select_where(select, |_, position, _| Some(position) == index);
    }

    pub(super) fn select_where(&mut self, select: NodeId, wanted: impl Fn(&Self, usize, NodeId) -> bool) {
        self.control_mut(select).sole_selected = None;
        for (position, option) in self.options(select).collect::<Vec<_>>().into_iter().enumerate() {
            if wanted(self, position, option) {
                let control = self.control_mut(option);
                (control.checked, control.dirty_checked) = (true, true);
            } else if self.is_checked(option) {
                self.control_mut(option).checked = false;
            }
        }
    }

    /// Sets an option's `selected`.
    pub fn set_selected(&mut self, option: NodeId, selected: bool) {
        self.control_mut(option).dirty_checked = true;
        self.set_selectedness(option, selected);
    }

    /// Changes whether an option is selected, without making it ignore its `selected` attribute.
    pub fn set_selectedness(&mut self, option: NodeId, selected: bool) {
        self.control_mut(option).checked = selected;
        match self.option_select(option).filter(|&select| !self.has_attr(select, "multiple")) {
            Some(select) if selected => self.select_only(select, option),
            Some(select) if !self.is_settled(select) => self.reset_selectedness(select),
            _ => {}
        }
    }

    pub(super) fn selected_attribute_changed(&mut self, option: NodeId) {
        if !self.control(option).is_some_and(|control| control.dirty_checked) {
            self.set_selectedness(option, self.has_attr(option, "selected"));
        }
    }

    pub(super) fn reset_select(&mut self, select: NodeId) {
        for option in self.options(select).collect::<Vec<_>>() {
            let selected = self.has_attr(option, "selected");
            let control = self.control_mut(option);
            (control.checked, control.dirty_checked) = (selected, false);
        }
        self.reset_selectedness(select);
    }

    /// Whether the select is a drop-down, which shows one option and so wants one selected.
    pub(super) fn is_drop_down(&self, select: NodeId) -> bool {
        let size = self.attr(select, "size").and_then(|size| parse_integer(&size.utf8())).filter(|size| *size >= 0);
        !self.has_attr(select, "multiple") && size.is_none_or(|size| size == 1)
    }

    /// <https://html.spec.whatwg.org/#selectedness-setting-algorithm>
    pub(super) fn reset_selectedness(&mut self, select: NodeId) {
        self.control_mut(select).sole_selected = None;
        if !self.has_attr(select, "multiple") {
            match self.options(select).filter(|&option| self.is_checked(option)).last() {
                Some(option) => self.select_only(select, option),
                None => self.select_first(select),
            }
        }
    }

    fn select_only(&mut self, select: NodeId, option: NodeId) {
        let others: Vec<NodeId> =
            self.options(select).filter(|&other| other != option && self.is_checked(other)).collect();
        others.into_iter().for_each(|other| self.control_mut(other).checked = false);
        self.control_mut(select).sole_selected = Some(option);
    }

    /// For a select in which nothing is selected.
    fn select_first(&mut self, select: NodeId) {
        let first =
            self.options(select).find(|&option| !self.is_option_disabled(option)).filter(|_| self.is_drop_down(select));
        if let Some(option) = first {
            self.control_mut(option).checked = true;
        }
        self.control_mut(select).sole_selected = first;
    }

    /// Whether exactly one option is known to be selected. It spares each insertion a look at all the others.
    fn is_settled(&self, select: NodeId) -> bool {
        let sole = self.control(select).and_then(|control| control.sole_selected);
        sole.is_some_and(|option| {
            self.is_alive(option) && self.is_checked(option) && self.option_select(option) == Some(select)
        })
    }

    pub(super) fn option_inserted(&mut self, parent: NodeId, node: NodeId) {
        if let Some(select) = self.select_at(parent).filter(|_| self.is_element(node))
            && (self.options_in(node).any(|option| self.is_checked(option))
                || self.is_drop_down(select) && !self.is_settled(select))
        {
            self.reset_selectedness(select);
        }
    }

    pub(super) fn option_removed(&mut self, parent: NodeId, node: NodeId) {
        let Some(select) = self.select_at(parent).filter(|&select| self.is_element(node) && self.is_drop_down(select))
        else {
            return;
        };
        if self.control(select).and_then(|control| control.sole_selected) == Some(node) {
            self.select_first(select);
        } else if !self.is_settled(select) {
            self.reset_selectedness(select);
        }
    }
}

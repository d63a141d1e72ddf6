//! Which element has the focus, and which can take it.

use crate::text::JsText;
use crate::{Dom, InputType, Namespace, NodeId, Tag, parse_integer};

impl Dom {
    /// The element that has the focus. Removing it or an ancestor clears this.
    pub fn focused(&self) -> Option<NodeId> {
        self.focused
    }

    /// Moves the focus, without checks or events.
    pub fn set_focused(&mut self, element: Option<NodeId>) {
        self.focused = element;
    }

    /// Whether `focus()` has an effect on the element.
    pub fn is_focusable(&self, id: NodeId) -> bool {
        self.is_connected(id) && self.is_focusable_kind(id)
    }

    /// Whether it would have if the element were in the document.
    pub fn is_focusable_kind(&self, id: NodeId) -> bool {
        let Some(element) = self.element(id) else { return false };
        let by_kind = match element.tag {
            Tag::Input if self.input_type(id) == InputType::Hidden => false,
            Tag::Input | Tag::Select | Tag::Textarea | Tag::Button => !self.is_disabled(id),
            Tag::Iframe => true,
            Tag::Summary => self.summarized_details(id).is_some(),
            _ => element.local_name.is("a") && self.has_attr(id, "href"),
        };
        let has_tab_index = element.attr("tabindex").is_some_and(|index| parse_integer(&index.utf8()).is_some());
        match element.namespace {
            Namespace::Html => by_kind || has_tab_index || self.has_attr(id, "contenteditable"),
            Namespace::Svg => by_kind || has_tab_index,
            _ => false,
        }
    }

    /// The `<details>` that a `<summary>` opens and closes.
    pub fn summarized_details(&self, summary: NodeId) -> Option<NodeId> {
        self.parent(summary).filter(|&parent| {
            self.tag(parent) == Tag::Details && self.child_with_tag(parent, Tag::Summary) == Some(summary)
        })
    }
}

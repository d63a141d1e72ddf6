//! Our elements, as the `selectors` crate asks about them.

use std::fmt;

use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::MatchingContext;
use selectors::matching::ElementSelectorFlags;

use super::grammar::{Grammar, Name, PseudoClass};
use super::states::State;
use crate::text::JsText;
use crate::{Dom, Element, Namespace, NodeData, NodeId, Tag};

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    dom: &'a Dom,
    id: NodeId,
    element: &'a Element,
}

impl<'a> Subject<'a> {
    #[inline]
    pub(super) fn new(dom: &'a Dom, id: NodeId) -> Option<Self> {
        dom.element(id).map(|element| Self { dom, id, element })
    }
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.element.fmt(f)
    }
}

impl selectors::Element for Subject<'_> {
    type Impl = Grammar;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.element)
    }

    fn parent_element(&self) -> Option<Self> {
        Self::new(self.dom, self.dom.parent(self.id)?)
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        Self::new(self.dom, self.dom.previous_element(self.id)?)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        Self::new(self.dom, self.dom.next_element(self.id)?)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.dom.children(self.id).find_map(|id| Self::new(self.dom, id))
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.element.is_html() && self.dom.in_html_document(self.id)
    }

    fn has_local_name(&self, name: &Name) -> bool {
        self.element.local_name == name.string
    }

    fn has_namespace(&self, uri: &Name) -> bool {
        self.element.namespace == Namespace::from_uri(&uri.text)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.element.local_name == other.element.local_name && self.element.namespace == other.element.namespace
    }

    fn attr_matches(
        &self,
        namespace: &NamespaceConstraint<&Name>,
        name: &Name,
        test: &AttrSelectorOperation<&Name>,
    ) -> bool {
        self.element.attributes.iter().any(|attribute| {
            // No prefix can be declared, so a specific namespace is always the empty one. As in jsdom,
            // `[xlink\:href]` then matches by the qualified name.
            let named = match namespace {
                NamespaceConstraint::Any => attribute.local_name() == name.string,
                NamespaceConstraint::Specific(_) => attribute.name == name.string,
            };
            named && test.eval_str(&attribute.value.utf8())
        })
    }

    fn has_attr_in_no_namespace(&self, name: &Name) -> bool {
        self.element.attributes.iter().any(|attribute| attribute.name == name.string)
    }

    fn match_non_ts_pseudo_class(&self, class: &PseudoClass, _: &mut MatchingContext<Grammar>) -> bool {
        class.state.holds(self.dom, self.id)
    }

    fn match_pseudo_element(&self, _: &Name, _: &mut MatchingContext<Grammar>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_link(&self) -> bool {
        State::Link.holds(self.dom, self.id)
    }

    fn is_html_slot_element(&self) -> bool {
        self.element.tag == Tag::Slot
    }

    // jsdom keeps ids case-sensitive in quirks mode.
    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.element.attr("id") == Some(&id.string)
    }

    fn has_class(&self, name: &Name, case: CaseSensitivity) -> bool {
        let classes = self.element.attr("class").filter(|classes| classes.len() >= name.string.len());
        classes.is_some_and(|classes| {
            classes.utf8().split_ascii_whitespace().any(|class| case.eq(class.as_bytes(), name.text.as_bytes()))
        })
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn is_empty(&self) -> bool {
        self.dom
            .children(self.id)
            .all(|child| !matches!(self.dom.data(child), NodeData::Element(_) | NodeData::Text(_)))
    }

    fn is_root(&self) -> bool {
        self.dom.parent(self.id).is_some_and(|parent| self.dom.document(parent).is_some())
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}

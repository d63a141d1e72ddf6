//! Reading and changing attributes. Readers accept any node; writers need an element.

use boa_string::JsString;

use crate::names::join_prefix;
use crate::text::{JsText, ascii_lowercase};
use crate::{Attribute, Dom, DomResult, Element, Namespace, NodeId, QualifiedName, Tag};

impl Element {
    /// The attribute with this namespace and local name.
    pub fn attribute_ns(&self, namespace: &Namespace, local_name: &JsString) -> Option<&Attribute> {
        self.position_ns(namespace, local_name).map(|index| &self.attributes[index])
    }

    fn position_ns(&self, namespace: &Namespace, local_name: &JsString) -> Option<usize> {
        self.attributes.iter().position(|it| it.namespace == *namespace && it.local_name() == *local_name)
    }
}

impl Dom {
    /// The node's attributes, in order.
    #[inline]
    pub fn attributes(&self, id: NodeId) -> &[Attribute] {
        self.element(id).map_or(&[], Element::attributes)
    }

    /// The value of the attribute with this exact ASCII name and no namespace.
    #[inline]
    pub fn attr(&self, id: NodeId, name: &str) -> Option<&JsString> {
        self.element(id)?.attr(name)
    }

    /// Whether [`Dom::attr`] finds the attribute.
    #[inline]
    pub fn has_attr(&self, id: NodeId, name: &str) -> bool {
        self.attr(id, name).is_some()
    }

    /// Sets or, with `None`, removes the attribute that [`Dom::attr`] reads.
    pub fn set_attr(&mut self, id: NodeId, name: &str, value: Option<JsString>) {
        let index = self.attributes(id).iter().position(|it| it.name.is(name) && it.namespace == Namespace::None);
        match (index, value) {
            (Some(index), Some(value)) => self.change_attribute(id, index, value),
            (None, Some(value)) => {
                self.append_attribute(id, Attribute { namespace: Namespace::None, name: name.into(), value })
            }
            (Some(index), None) => drop(self.remove_attribute_at(id, index)),
            (None, None) => {}
        }
    }

    /// `name` as the element stores it: lower case on an HTML element of an HTML document.
    #[inline]
    fn attribute_name(&self, id: NodeId, name: JsString) -> JsString {
        if self.element(id).is_some_and(Element::is_html) && self.in_html_document(id) {
            ascii_lowercase(name)
        } else {
            name
        }
    }

    /// Where `getAttribute(name)` finds its attribute.
    pub fn attribute_index(&self, id: NodeId, name: &JsString) -> Option<usize> {
        let attributes = Some(self.attributes(id)).filter(|attributes| !attributes.is_empty())?;
        let name = self.attribute_name(id, name.clone());
        attributes.iter().position(|attribute| attribute.name == name)
    }

    /// `getAttribute`.
    pub fn get_attribute(&self, id: NodeId, name: &JsString) -> Option<&JsString> {
        self.attribute_index(id, name).map(|index| &self.attributes(id)[index].value)
    }

    /// `setAttribute`.
    #[inline]
    pub fn set_attribute(&mut self, id: NodeId, name: JsString, value: JsString) -> DomResult<()> {
        crate::validate_name(&name)?;
        self.set_attribute_unchecked(id, self.attribute_name(id, name), value);
        Ok(())
    }

    /// `setAttribute` for a name that is already valid and in the right case.
    #[inline]
    fn set_attribute_unchecked(&mut self, id: NodeId, name: JsString, value: JsString) {
        match self.attributes(id).iter().position(|attribute| attribute.name == name) {
            Some(index) => self.change_attribute(id, index, value),
            None => self.append_attribute(id, Attribute { namespace: Namespace::None, name, value }),
        }
    }

    /// `removeAttribute`; returns what it removed.
    pub fn remove_attribute(&mut self, id: NodeId, name: &JsString) -> Option<Attribute> {
        self.attribute_index(id, name).map(|index| self.remove_attribute_at(id, index))
    }

    /// `setAttributeNS`.
    pub fn set_attribute_ns(&mut self, id: NodeId, name: QualifiedName, value: JsString) {
        match self.element_mut(id).position_ns(&name.namespace, &name.local_name) {
            Some(index) => self.change_attribute(id, index, value),
            None => {
                let qualified = join_prefix(name.prefix.as_ref(), &name.local_name);
                self.append_attribute(id, Attribute { namespace: name.namespace, name: qualified, value });
            }
        }
    }

    /// `removeAttributeNS`; returns what it removed.
    pub fn remove_attribute_ns(
        &mut self,
        id: NodeId,
        namespace: &Namespace,
        local_name: &JsString,
    ) -> Option<Attribute> {
        self.element(id)?.position_ns(namespace, local_name).map(|index| self.remove_attribute_at(id, index))
    }

    /// Whether a `<details>` has opened or closed since [`Dom::take_toggled_details`].
    #[inline]
    pub fn has_toggled_details(&self) -> bool {
        !self.toggled_details.is_empty()
    }

    /// The `<details>` elements that are owed a `toggle` event.
    pub fn take_toggled_details(&mut self) -> Vec<NodeId> {
        std::mem::take(&mut self.toggled_details).into_iter().filter(|&id| self.is_alive(id)).collect()
    }

    #[inline]
    fn append_attribute(&mut self, id: NodeId, attribute: Attribute) {
        let attributes = &mut self.element_mut(id).attributes;
        let index = attributes.len();
        // Most elements have one attribute, and a vector would start with room for four.
        attributes.reserve_exact(usize::from(index == 0));
        attributes.push(attribute);
        self.attribute_written(id, index, None);
    }

    #[inline]
    fn change_attribute(&mut self, id: NodeId, index: usize, value: JsString) {
        let old = std::mem::replace(&mut self.element_mut(id).attributes[index].value, value);
        self.attribute_written(id, index, Some(&old));
    }

    #[inline]
    fn attribute_written(&mut self, id: NodeId, index: usize, old: Option<&JsString>) {
        self.version += 1;
        if self.ids.is_kept() && self.attributes(id)[index].name.is("id") {
            self.index_id(id);
        }
        let element = self.element_mut(id);
        if element.rare.is_some()
            || matches!(element.tag, Tag::Input | Tag::Option | Tag::Select | Tag::Details)
            || !self.observers.is_idle()
        {
            let attribute = self.attributes(id)[index].clone();
            self.attribute_changed(id, &attribute, old);
        }
    }

    /// Tells observers, and whatever state follows the attribute.
    fn attribute_changed(&mut self, id: NodeId, attribute: &Attribute, old: Option<&JsString>) {
        self.record_attribute(id, attribute, old);
        if attribute.name.is("style") {
            self.style_attribute_changed(id, old);
        } else if self.tag(id) == Tag::Details
            && attribute.name.is("open")
            && old.is_some() != self.has_attr(id, "open")
        {
            self.toggled_details.push(id);
        }
        self.control_attribute_changed(id, self.tag(id), &attribute.name, old);
    }

    fn remove_attribute_at(&mut self, id: NodeId, index: usize) -> Attribute {
        let attribute = self.element_mut(id).attributes.remove(index);
        self.version += 1;
        self.attribute_changed(id, &attribute, Some(&attribute.value));
        attribute
    }
}

//! What patch calls, as methods of [`Browser`].
//!
//! Each goes straight to the tree, until a script replaces the member that Vue would have called: see
//! [`Browser::refresh_spies`].

mod spies;
mod trail;

use boa_engine::{Context, JsResult, JsString, JsValue};
use vuelet_dom::{Dom, DomResult, Namespace, NodeId, QualifiedName};
use vuelet_engine::js;

use self::spies::Member;
pub(crate) use self::spies::{Spies, watch_prototype};
pub use self::trail::Operation;
pub(crate) use self::trail::Trail;
use crate::bindings::{Error, IntoJs, nullable_string};
use crate::events::Target;
use crate::{Browser, Callback, ListenerOptions, Node};

impl Browser {
    /// `document.createElement`.
    #[inline]
    pub fn create_element(&self, tag: &JsString, cx: &mut Context) -> JsResult<Node> {
        self.create_in_page(Member::CreateElement, &[tag], cx, |dom, document| {
            dom.create_element(document, tag.clone())
        })
    }

    /// `document.createElementNS`, with the namespace's URI.
    pub fn create_element_ns(&self, namespace: &JsString, tag: &JsString, cx: &mut Context) -> JsResult<Node> {
        self.create_in_page(Member::CreateElementNs, &[namespace, tag], cx, |dom, document| {
            Ok(dom.create_element_ns(document, QualifiedName::parse(from_uri(namespace), tag)?))
        })
    }

    /// `document.createTextNode`.
    #[inline]
    pub fn create_text_node(&self, text: &JsString, cx: &mut Context) -> JsResult<Node> {
        self.create_in_page(Member::CreateTextNode, &[text], cx, |dom, document| {
            Ok(dom.create_text(document, text.clone()))
        })
    }

    /// `document.createComment`.
    #[inline]
    pub fn create_comment(&self, text: &JsString, cx: &mut Context) -> JsResult<Node> {
        self.create_in_page(Member::CreateComment, &[text], cx, |dom, document| {
            Ok(dom.create_comment(document, text.clone()))
        })
    }

    /// `parent.appendChild(child)`.
    #[inline]
    pub fn append_child(&self, parent: &Node, child: &Node, cx: &mut Context) -> JsResult<()> {
        self.change(Member::AppendChild, parent, &[child], &[], cx, |dom| {
            dom.insert_before(parent.id(), child.id(), None)
        })
    }

    /// `parent.insertBefore(child, reference)`.
    #[inline]
    pub fn insert_before(
        &self,
        parent: &Node,
        child: &Node,
        reference: Option<&Node>,
        cx: &mut Context,
    ) -> JsResult<()> {
        let nodes = match reference {
            Some(reference) => &[child, reference][..],
            None => &[child],
        };
        self.change(Member::InsertBefore, parent, nodes, &[], cx, |dom| {
            dom.insert_before(parent.id(), child.id(), reference.map(Node::id))
        })
    }

    /// `parent.removeChild(child)`.
    #[inline]
    pub fn remove_child(&self, parent: &Node, child: &Node, cx: &mut Context) -> JsResult<()> {
        self.change(Member::RemoveChild, parent, &[child], &[], cx, |dom| dom.remove_child(parent.id(), child.id()))
    }

    /// `node.parentNode`.
    #[inline]
    pub fn parent_node(&self, node: &Node, cx: &mut Context) -> JsResult<Option<Node>> {
        if self.is_spied(Member::ParentNode, node) {
            return Ok(Node::from_value(&Member::ParentNode.get(node, cx)?));
        }
        Ok(node.related(Dom::parent))
    }

    /// `node.nextSibling`.
    #[inline]
    pub fn next_sibling(&self, node: &Node, cx: &mut Context) -> JsResult<Option<Node>> {
        if self.is_spied(Member::NextSibling, node) {
            return Ok(Node::from_value(&Member::NextSibling.get(node, cx)?));
        }
        Ok(node.related(Dom::next_sibling))
    }

    /// `element.tagName`.
    pub fn tag_name(&self, element: &Node, cx: &mut Context) -> JsResult<JsString> {
        if self.is_spied(Member::TagName, element) {
            return Member::TagName.get(element, cx)?.to_string(cx);
        }
        Ok(self.dom().node_name(element.id()))
    }

    /// `node.textContent = text`.
    #[inline]
    pub fn set_text_content(&self, node: &Node, text: &JsString, cx: &mut Context) -> JsResult<()> {
        self.change(
            Member::TextContent,
            node,
            &[],
            &[text],
            cx,
            |dom| Ok(dom.set_text_content(node.id(), text.clone())),
        )
    }

    /// `element.getAttribute(name)`.
    #[inline]
    pub fn get_attribute(&self, element: &Node, name: &JsString, cx: &mut Context) -> JsResult<Option<JsString>> {
        if self.is_spied(Member::GetAttribute, element) {
            return nullable_string(&Member::GetAttribute.call(element, &[], &[name], cx)?, cx);
        }
        Ok(self.dom().get_attribute(element.id(), name).cloned())
    }

    /// `element.setAttribute(name, value)`.
    #[inline]
    pub fn set_attribute(&self, element: &Node, name: &JsString, value: &JsString, cx: &mut Context) -> JsResult<()> {
        self.change_element(Member::SetAttribute, element, &[name, value], cx, |dom| {
            dom.set_attribute(element.id(), name.clone(), value.clone())
        })
    }

    /// `element.removeAttribute(name)`.
    #[inline]
    pub fn remove_attribute(&self, element: &Node, name: &JsString, cx: &mut Context) -> JsResult<()> {
        self.change_element(Member::RemoveAttribute, element, &[name], cx, |dom| {
            Ok(dom.remove_attribute(element.id(), name))
        })
    }

    /// `element.setAttributeNS(namespace, name, value)`.
    pub fn set_attribute_ns(
        &self,
        element: &Node,
        namespace: &JsString,
        name: &JsString,
        value: &JsString,
        cx: &mut Context,
    ) -> JsResult<()> {
        self.change_element(Member::SetAttributeNs, element, &[namespace, name, value], cx, |dom| {
            QualifiedName::parse(from_uri(namespace), name)
                .map(|it| dom.set_attribute_ns(element.id(), it, value.clone()))
        })
    }

    /// `element.removeAttributeNS(namespace, local_name)`.
    pub fn remove_attribute_ns(
        &self,
        element: &Node,
        namespace: &JsString,
        local_name: &JsString,
        cx: &mut Context,
    ) -> JsResult<()> {
        self.change_element(Member::RemoveAttributeNs, element, &[namespace, local_name], cx, |dom| {
            Ok(dom.remove_attribute_ns(element.id(), &from_uri(namespace), local_name))
        })
    }

    /// `node.addEventListener(kind, callback, { capture, passive })`.
    #[inline]
    pub fn add_listener(
        &self,
        node: &Node,
        kind: &JsString,
        callback: Callback,
        options: ListenerOptions,
        cx: &mut Context,
    ) -> JsResult<()> {
        self.record(Member::AddEventListener, node, &[], &[kind]);
        if self.is_spied(Member::AddEventListener, node) {
            let options =
                js::object_from([("capture", options.capture.into()), ("passive", options.passive.into())], cx);
            let args = [kind.clone().into(), callback.to_object(cx).into(), options.into()];
            return Member::AddEventListener.call_with(node, &args, cx).map(drop);
        }
        node.attach(|attached| attached.listeners.add(kind, callback, options));
        Ok(())
    }

    /// `node.removeEventListener(kind, callback, capture)`.
    #[inline]
    pub fn remove_listener(
        &self,
        node: &Node,
        kind: &JsString,
        callback: &Callback,
        capture: bool,
        cx: &mut Context,
    ) -> JsResult<()> {
        self.record(Member::RemoveEventListener, node, &[], &[kind]);
        if self.is_spied(Member::RemoveEventListener, node) {
            let args = [kind.clone().into(), callback.to_object(cx).into(), capture.into()];
            return Member::RemoveEventListener.call_with(node, &args, cx).map(drop);
        }
        Target::Node(node.clone()).change_listeners(cx, |listeners| listeners.remove(kind, callback, capture));
        Ok(())
    }

    #[inline]
    fn create_in_page(
        &self,
        member: Member,
        strings: &[&JsString],
        cx: &mut Context,
        create: impl FnOnce(&mut Dom, NodeId) -> DomResult<NodeId>,
    ) -> JsResult<Node> {
        let node = if self.0.spies.has(member) {
            let result = member.call(&self.document(), &[], strings, cx)?;
            Node::from_value(&result)
                .ok_or_else(|| js::type_error(format!("document.{} did not return a node", js::text(&member.name()))))?
        } else {
            let id = create(&mut self.dom_mut(), self.0.document);
            self.node(id.map_err(|error| Error::Dom(error).into_js_error(cx))?)
        };
        self.record(member, &node, &[], strings);
        Ok(node)
    }

    #[inline]
    fn change<T>(
        &self,
        member: Member,
        target: &Node,
        nodes: &[&Node],
        strings: &[&JsString],
        cx: &mut Context,
        change: impl FnOnce(&mut Dom) -> DomResult<T>,
    ) -> JsResult<()> {
        self.record(member, target, nodes, strings);
        if self.is_spied(member, target) {
            return member.call(target, nodes, strings, cx).map(drop);
        }
        let result = change(&mut self.dom_mut());
        result.map_err(|error| Error::Dom(error).into_js_error(cx))?;
        self.after_change(cx);
        Ok(())
    }

    /// Like `change`; on any other node the member is missing, and calling it throws as it would in Vue.
    #[inline]
    fn change_element<T>(
        &self,
        member: Member,
        target: &Node,
        strings: &[&JsString],
        cx: &mut Context,
        change: impl FnOnce(&mut Dom) -> DomResult<T>,
    ) -> JsResult<()> {
        if !self.dom().is_element(target.id()) {
            return member.call(target, &[], strings, cx).map(drop);
        }
        self.change(member, target, &[], strings, cx, change)
    }
}

impl Member {
    #[cold]
    fn get(self, target: &Node, cx: &mut Context) -> JsResult<JsValue> {
        target.wrapper(cx).get(self.name(), cx)
    }

    #[cold]
    fn call(self, target: &Node, nodes: &[&Node], strings: &[&JsString], cx: &mut Context) -> JsResult<JsValue> {
        let mut args: Vec<JsValue> = nodes.iter().map(|&node| node.clone().into_js(cx)).collect();
        args.extend(strings.iter().map(|&string| JsValue::from(string.clone())));
        match self {
            Self::TextContent => return target.wrapper(cx).set(self.name(), args.remove(0), true, cx).map(Into::into),
            Self::InsertBefore => args.resize(2, JsValue::null()),
            _ => {}
        }
        self.call_with(target, &args, cx)
    }

    fn call_with(self, target: &Node, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        js::call_method(&target.wrapper(cx).into(), self.name(), args, cx)
    }
}

fn from_uri(uri: &JsString) -> Namespace {
    Namespace::from_uri(&js::text(uri))
}

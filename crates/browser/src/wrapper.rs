//! The JavaScript object of a node.

use boa_engine::object::NativeObject;
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Dom, NodeData, NodeId};
use vuelet_engine::js;

use crate::bindings::{Interface, This};
use crate::{Node, html, nodes};

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct Wrapper {
    node: Node,
    interface: &'static Interface,
}

impl Node {
    /// The node that `value` wraps.
    pub fn from_value(value: &JsValue) -> Option<Self> {
        Self::from_object(&value.as_object()?)
    }

    /// The node that `object` wraps.
    pub fn from_object(object: &JsObject) -> Option<Self> {
        object.downcast_ref::<Wrapper>().map(|wrapper| wrapper.node.clone())
    }

    /// The object that scripts see. It is made on first use, and keeps its identity.
    pub fn wrapper(&self, cx: &mut Context) -> JsObject {
        if let Some(wrapper) = self.existing_wrapper() {
            return wrapper;
        }
        let interface = interface_for(&self.dom(), self.id());
        let wrapper = js::object_with(interface.class(cx).prototype, Wrapper { node: self.clone(), interface }, cx);
        let instance = self.attach(|attached| {
            attached.wrapper = Some(wrapper.clone());
            attached.instance.take()
        });
        instance.into_iter().for_each(|instance| self.set_instance(instance));
        wrapper
    }

    /// Sets `__vue__`, without making a wrapper for it.
    pub fn set_instance(&self, instance: JsValue) {
        match self.existing_wrapper() {
            Some(wrapper) => js::put(&wrapper, js_string!("__vue__"), instance),
            None => self.attach(|attached| attached.instance = Some(instance)),
        }
    }

    /// The wrapper, if a script has already been given it.
    #[inline]
    pub fn existing_wrapper(&self) -> Option<JsObject> {
        self.attached(|attached| attached.wrapper.clone())?
    }

    /// What [`Node::set_slot`] stored under `key`.
    pub(crate) fn slot(&self, key: &str) -> Option<JsValue> {
        self.attached(|attached| attached.slots.iter().find(|slot| slot.0 == key).map(|slot| slot.1.clone()))?
    }

    /// Keeps `value` for as long as the node lives, out of scripts' sight.
    pub(crate) fn set_slot(&self, key: &'static str, value: JsValue) {
        self.attach(|attached| {
            attached.slots.retain(|slot| slot.0 != key);
            attached.slots.push((key, value));
        });
    }

    /// The node's one `T` under `key`.
    pub(crate) fn data<T: NativeObject + Default>(&self, key: &'static str, cx: &Context) -> JsObject<T> {
        self.slot(key).and_then(|value| js::this_data(&value).ok()).unwrap_or_else(|| {
            let data = JsObject::new(cx.root_shape(), None, T::default());
            self.set_slot(key, data.clone().upcast().into());
            data
        })
    }

    /// The wrapper, as the result of `new`: it inherits from `new_target`'s prototype.
    pub(crate) fn constructed_by(&self, new_target: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
        let wrapper = self.wrapper(cx);
        wrapper.set_prototype(js::get_value(new_target, "prototype", cx)?.as_object());
        Ok(wrapper.into())
    }

    /// Whether this is `window.document`.
    pub(crate) fn is_page(&self) -> bool {
        self.id() == self.browser().0.document
    }

    /// The one object of a member such as `classList`, which `make` builds on first use.
    pub(crate) fn cached<E>(
        &self,
        key: &'static str,
        make: impl FnOnce() -> Result<JsObject, E>,
    ) -> Result<JsObject, E> {
        if let Some(object) = self.slot(key).and_then(|value| value.as_object()) {
            return Ok(object);
        }
        make().inspect(|object| self.set_slot(key, object.clone().into()))
    }
}

impl This for Node {
    fn from_this(this: &JsValue, interface: &'static Interface, _: &mut Context) -> Option<Self> {
        let object = this.as_object()?;
        let wrapper = object.downcast_ref::<Wrapper>()?;
        wrapper.interface.inherits(interface).then(|| wrapper.node.clone())
    }
}

fn interface_for(dom: &Dom, id: NodeId) -> &'static Interface {
    match dom.data(id) {
        NodeData::Element(element) => html::interface_for(element),
        NodeData::Text(_) => &nodes::TEXT,
        NodeData::Comment(_) => &nodes::COMMENT,
        NodeData::CData(_) => &nodes::CDATA_SECTION,
        NodeData::ProcessingInstruction { .. } => &nodes::PROCESSING_INSTRUCTION,
        NodeData::Document(_) => &nodes::DOCUMENT,
        NodeData::Doctype(_) => &nodes::DOCUMENT_TYPE,
        NodeData::Fragment { .. } => &nodes::DOCUMENT_FRAGMENT,
        NodeData::ShadowRoot { .. } => &nodes::SHADOW_ROOT,
    }
}

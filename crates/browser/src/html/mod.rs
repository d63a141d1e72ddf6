//! The interfaces of HTML and SVG elements.

pub(crate) mod activation;
mod controls;
mod dataset;
mod element;
mod embedded;
pub(crate) mod focus;
mod form;
mod hyperlink;
mod input;
mod interfaces;
mod media;
mod reflect;
mod select;
mod selection;
mod svg;
mod table;

use boa_engine::property::Attribute;
use boa_engine::{Context, JsResult, JsString, JsValue};
use vuelet_dom::{Dom, Element, Namespace, NodeId, QualifiedName, Tag};
use vuelet_engine::js::{self, ClassBuilder, Native};

pub(crate) use self::activation::queue_toggle_events;
use self::element::HTML_ELEMENT;
pub(crate) use self::form::{CONTROLS_COLLECTION, named_controls};
use crate::bindings::{Interface, Members};
use crate::events::{EVENT, Event};
use crate::{Browser, Node, lists, nodes};

/// The interfaces that become globals, besides those of the table of elements.
pub(crate) static INTERFACES: &[&Interface] = &[
    &HTML_ELEMENT,
    &media::MEDIA,
    &media::AUDIO,
    &media::VIDEO,
    &controls::VALIDITY_STATE,
    &dataset::DOM_STRING_MAP,
    &form::CONTROLS_COLLECTION,
    &form::RADIO_NODE_LIST,
    &input::FILE_LIST,
    &select::OPTIONS_COLLECTION,
    &svg::SVG_ELEMENT,
    &svg::GRAPHICS,
    &svg::SVG,
    &svg::TITLE,
    &svg::ANIMATED_STRING,
];

/// Defines this module's other globals.
pub(crate) fn install(cx: &mut Context) {
    interfaces::ELEMENT_INTERFACES.iter().for_each(|interface| interface.expose(cx));
    let factories: [(&'static str, &'static Interface, Native); 3] = [
        ("Image", &interfaces::IMAGE, |_, args, cx| {
            Ok(construct("img", &["width", "height"], args, cx)?.wrapper(cx).into())
        }),
        ("Audio", &media::AUDIO, media::construct_audio),
        ("Option", &interfaces::OPTION, select::construct_option),
    ];
    for (name, interface, body) in factories {
        let build = move |cx: &mut Context| {
            let factory = ClassBuilder::new(name, 0, body, cx).build().constructor;
            js::define(&factory, "prototype", interface.class(cx).prototype, Attribute::empty());
            Ok(factory.into())
        };
        js::lazy_global(name, build, cx);
    }
}

/// The interface of the element's wrapper.
pub(crate) fn interface_for(element: &Element) -> &'static Interface {
    match (element.tag(), element.namespace()) {
        (Tag::Foreign, Namespace::Svg) => svg::interface_for(element),
        (Tag::Foreign, _) => &nodes::ELEMENT,
        (Tag::Unknown, _) if !element.local_name().contains(b'-') => &interfaces::UNKNOWN,
        (tag, _) => interfaces::interface_for_tag(tag),
    }
}

/// A new HTML element of `owner`'s document.
fn create(dom: &mut Dom, owner: NodeId, name: &str) -> NodeId {
    dom.create_element_ns(dom.owner_document(owner), QualifiedName::new(Namespace::Html, name.into()))
}

/// A new element whose `attributes` are the arguments that were given.
fn construct(name: &str, attributes: &[&str], args: &[JsValue], cx: &mut Context) -> JsResult<Node> {
    let document = Browser::of(cx).document();
    let id = create(&mut document.dom_mut(), document.id(), name);
    let element = document.browser().node(id);
    for (attribute, value) in attributes.iter().zip(args).filter(|(_, value)| !value.is_undefined()) {
        let value = value.to_string(cx)?;
        element.dom_mut().set_attr(id, attribute, Some(value));
    }
    Ok(element)
}

/// A plain event.
fn event(kind: impl Into<JsString>, cx: &mut Context) -> Event {
    Event::new(&EVENT, kind, cx)
}

impl Members<'_, Node> {
    /// A live `HTMLCollection` that is always the same object.
    fn collection(&self, name: &'static str, query: fn(&Dom, NodeId) -> Vec<NodeId>) {
        self.getter(name, move |node, cx| {
            Ok(node.cached(name, || lists::live(&lists::HTML_COLLECTION, node, query, cx))?)
        });
    }
}
